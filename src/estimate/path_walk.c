#include "estimate/path_walk.h"

#include "base/memory.h"
#include "estimate/path_table.h"

#include <limits.h>
#include <math.h>

#include <flint/fmpz_vec.h>

typedef struct {
    long gap;
    inflow step;
} stride;

typedef struct {
    emc_chain *chain;
    path_code *codes;
    int count;
    const observation *seen;
    path_table table;
    fmpz *gain;
    stride *strides; /* those met so far; two schedules leave gaps of several lengths */
    long stride_count, stride_capacity;
    long steps, checked_entries;
} walk;

static const path_code *earliest(const walk *w)
{
    const path_code *last = w->codes + w->count - 1;
    return path_code_time(last) < path_code_time(w->codes) ? last : w->codes;
}

static emc_status find_stride(const inflow **step, walk *w, long gap, emc_context *ctx)
{
    for (long k = 0; k < w->stride_count; k++) {
        *step = &w->strides[k].step;
        if (w->strides[k].gap == gap)
            return EMC_OK;
    }
    emc_chain *power = NULL;
    sparse_mat *matrix;
    emc_status status = emc_chain_power(&power, w->chain, gap, ctx);
    if (status == EMC_OK)
        status = chain_matrix(&matrix, power, ctx);
    if (status == EMC_OK) {
        w->strides = reserve(w->strides, &w->stride_capacity, w->stride_count + 1, sizeof(stride));
        stride *added = w->strides + w->stride_count++;
        added->gap = gap;
        inflow_init(&added->step, matrix);
        *step = &added->step;
    }
    emc_chain_release(power);
    return status;
}

/* Once the walk is longer than any way through transient states, the table goes on growing at least
 * as fast as it has. Extrapolating that, each time the steps double, refuses a hopeless law early.
 */
static emc_status foresee_table(walk *w, emc_context *ctx)
{
    enum { FIRST_CHECK = 64 };
    long entries = w->table.present.entries, gained = entries - w->checked_entries;
    if ((w->steps & (w->steps - 1)) != 0)
        return EMC_OK;
    w->checked_entries = entries;
    if (w->steps < FLINT_MAX(FIRST_CHECK, 4 * w->chain->size))
        return EMC_OK;
    double growth = fmax(1, (double)w->codes->e->times.N / (double)w->steps);
    double final = (double)entries + (w->seen ? 0 : 2 * (double)gained * (growth - 1));
    double bits = (double)(path_table_bits(&w->table) - 1) * growth;
    emc_status status =
        require_within(ctx, EMC_MAX_PATHS, final, "the paths, merged by state and sum,");
    return status == EMC_OK ? require_room(ctx, final, bits, "the law") : status;
}

static emc_status arrive(walk *w, const inflow *step, long time, emc_context *ctx)
{
    const fmpz_t one = {1};
    long n = w->chain->size;
    _fmpz_vec_zero(w->gain, n);
    for (int k = 0; k < w->count; k++)
        if (path_code_time(w->codes + k) == time)
            path_code_pass(w->codes + k, w->gain, k + 1 < w->count ? w->codes[k + 1].range : one);
    for (long i = 0; w->seen && i < n; i++)
        if (w->seen->g->block[i] != w->seen->block[w->steps])
            fmpz_set_si(w->gain + i, -1);
    emc_status status = path_table_step(&w->table, step, w->gain, ctx);
    if (status == EMC_OK && w->table.present.entries == 0)
        status = fail_impossible(ctx, "the observed values");
    w->steps++;
    context_progress(ctx, "terms", w->codes->passed, w->codes->e->times.N);
    return status == EMC_OK ? foresee_table(w, ctx) : status;
}

static emc_status take_first_step(walk *w, emc_context *ctx)
{
    scaled_vec law = {0};
    emc_status status = estimator_first_law(&law, earliest(w)->e, ctx);
    if (status != EMC_OK)
        return status;
    sparse_mat *row = sparse_from_row(&law);
    inflow step;
    inflow_init(&step, row);
    status = arrive(w, &step, path_code_time(earliest(w)), ctx);
    inflow_clear(&step);
    sparse_release(row);
    scaled_vec_clear(&law);
    return status;
}

static emc_status take_steps(walk *w, emc_context *ctx)
{
    long now = path_code_time(earliest(w));
    emc_status status = take_first_step(w, ctx);
    while (status == EMC_OK && path_code_time(earliest(w)) != LONG_MAX) {
        long next = path_code_time(earliest(w));
        const inflow *step = NULL;
        status = find_stride(&step, w, next - now, ctx);
        if (status == EMC_OK)
            status = arrive(w, step, next, ctx);
        now = next;
    }
    return status;
}

emc_status walk_paths(emc_dist **keys, path_code *codes, int count, const observation *seen,
                      emc_context *ctx)
{
    emc_chain *P = codes->e->chain;
    walk w = {.chain = P, .codes = codes, .count = count, .seen = seen};
    w.gain = _fmpz_vec_init(P->size);
    path_table_init(&w.table, P->size);
    emc_status status = take_steps(&w, ctx);
    if (status == EMC_OK)
        *keys = path_table_keys(&w.table);
    for (long k = 0; k < w.stride_count; k++)
        inflow_clear(&w.strides[k].step);
    deallocate(w.strides);
    path_table_clear(&w.table);
    _fmpz_vec_clear(w.gain, P->size);
    return status;
}
