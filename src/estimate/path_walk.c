#include "estimate/path_walk.h"

#include "base/memory.h"
#include "estimate/path_table.h"

#include <limits.h>
#include <math.h>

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
    stride *strides; /* those met so far; two schedules leave gaps of several lengths */
    long stride_count, stride_capacity;
    long steps, checked_entries;
} walk;

static void walk_clear(walk *w)
{
    for (long k = 0; k < w->stride_count; k++)
        inflow_clear(&w->strides[k].step);
    deallocate(w->strides);
    path_table_clear(&w->table);
}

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
    OWNED(emc_chain_release) emc_chain *power = NULL;
    sparse_mat *matrix;
    TRY(emc_chain_power(&power, w->chain, gap, ctx));
    TRY(chain_matrix(&matrix, power, ctx));
    w->strides = reserve(w->strides, &w->stride_capacity, w->stride_count + 1, sizeof(stride));
    stride *added = w->strides + w->stride_count++;
    added->gap = gap;
    inflow_init(&added->step, matrix);
    *step = &added->step;
    return EMC_OK;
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
    double bits = (double)(packed_bits(&w->table.present.weights) - 1) * growth;
    TRY(require_within(ctx, EMC_MAX_PATHS, final, "the paths, merged by state and sum,"));
    return require_room(ctx, final, bits, "the law");
}

static emc_status arrive(walk *w, const inflow *step, long time, emc_context *ctx)
{
    OWNED(emc_vec_release) emc_vec *gain = emc_vec_new(w->chain->size);
    for (int k = 0; k < w->count; k++)
        if (path_code_time(w->codes + k) == time)
            path_code_pass(w->codes + k, gain,
                           k + 1 < w->count ? w->codes[k + 1].range : SCALAR_ONE);
    for (long i = 0; w->seen && i < gain->length; i++)
        if (w->seen->g->block[i] != w->seen->block[w->steps])
            scalar_set(gain->at + i, SCALAR_INFINITY);
    TRY(path_table_step(&w->table, step, gain, ctx));
    if (w->table.present.entries == 0)
        return fail_impossible(ctx, "the observed values");
    w->steps++;
    context_progress(ctx, "terms", w->codes->passed, w->codes->e->times.N);
    return foresee_table(w, ctx);
}

static emc_status take_first_step(walk *w, long time, emc_context *ctx)
{
    VECTOR(law);
    TRY(estimator_first_law(&law, earliest(w)->e, ctx));
    OWNED(sparse_release) sparse_mat *row = sparse_from_row(&law);
    SCOPED(inflow_clear) inflow step;
    inflow_init(&step, row);
    return arrive(w, &step, time, ctx);
}

emc_status walk_paths(emc_dist **keys, path_code *codes, int count, const observation *seen,
                      emc_context *ctx)
{
    SCOPED(walk_clear)
    walk w = {.chain = codes->e->chain, .codes = codes, .count = count, .seen = seen};
    path_table_init(&w.table, w.chain->size);
    long now = path_code_time(earliest(&w));
    TRY(take_first_step(&w, now, ctx));
    for (long next; (next = path_code_time(earliest(&w))) != LONG_MAX; now = next) {
        const inflow *step = NULL;
        TRY(find_stride(&step, &w, next - now, ctx));
        TRY(arrive(&w, step, next, ctx));
    }
    *keys = path_table_keys(&w.table);
    return EMC_OK;
}
