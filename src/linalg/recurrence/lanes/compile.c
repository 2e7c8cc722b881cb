/* From an operator to the stages of a lane program. */
#include "linalg/recurrence/lanes/program.h"

#include "base/memory.h"

#include <flint/fmpz_vec.h>
#include <math.h>

enum { KNOWN_SCALES = 1021 };

static void stage_init(lane_stage *stage, long rows, long columns, long entries)
{
    *stage = (lane_stage){.rows = rows,
                          .columns = columns,
                          .start = allocate(rows + 1, sizeof *stage->start),
                          .column = allocate(entries, sizeof *stage->column),
                          .weight = allocate(entries, sizeof *stage->weight)};
}

static void stage_init_weights(lane_stage *stage, const sparse_mat *M)
{
    stage_init(stage, M->rows, M->columns, sparse_entries(M));
    for (long i = 0; i <= M->rows; i++)
        stage->start[i] = (int32_t)M->start[i];
    for (long e = 0; e < sparse_entries(M); e++) {
        stage->column[e] = M->column[e];
        stage->weight[e] = (double)M->weight[e];
    }
}

static void stage_init_transposed(lane_stage *stage, const sparse_mat *M)
{
    sparse_columns columns;
    sparse_columns_init(&columns, M);
    stage_init(stage, M->columns, M->rows, sparse_entries(M));
    for (long j = 0; j <= M->columns; j++)
        stage->start[j] = (int32_t)columns.start[j];
    for (long e = 0; e < sparse_entries(M); e++) {
        stage->column[e] = columns.row[e];
        stage->weight[e] = (double)M->weight[columns.place[e]];
    }
    sparse_columns_clear(&columns);
}

static long append_scale(lane_program *L, const fmpz_t scale)
{
    L->scale = reserve(L->scale, &L->scale_capacity, L->scales + 1, sizeof *L->scale);
    fmpz_init_set(L->scale + L->scales, scale);
    return L->scales++;
}

/* Row i is scaled by `total` over its denominator. Rows with one denominator mostly share a scale,
 * through a small table of the last row seen with each hash. Returns NULL if all scales are 1. */
static int32_t *row_scales(lane_program *L, const sparse_mat *M, const fmpz_t total)
{
    long i = 0;
    while (i < M->rows && fmpz_equal(M->denominator + i, total))
        i++;
    if (i == M->rows)
        return NULL;
    int32_t *scale_of = allocate(M->rows, sizeof *scale_of), last[KNOWN_SCALES] = {0};
    INTEGER(scale);
    for (i = 0; i < M->rows; i++) {
        int32_t *seen = last + fmpz_fdiv_ui(M->denominator + i, KNOWN_SCALES);
        if (*seen < i && fmpz_equal(M->denominator + *seen, M->denominator + i)) {
            scale_of[i] = scale_of[*seen];
        } else {
            fmpz_divexact(scale, total, M->denominator + i);
            scale_of[i] = (int32_t)append_scale(L, scale);
        }
        *seen = (int32_t)i;
    }
    return scale_of;
}

/* Buffers are given to nodes as they are first written, and taken back once they have been read. */
typedef struct {
    long *of_node; /* plus 1, or 0 if it has none yet */
    long *readers; /* that each node still has */
    long *spare, spares;
} buffer_plan;

static long take_buffer(lane_program *L, buffer_plan *plan)
{
    return plan->spares ? plan->spare[--plan->spares] : L->buffers++;
}

/* On the left, the row denominators apply before the weights, in a stage of their own. */
static void compile_link(lane_program *L, buffer_plan *plan, operator_passage way, bool forward,
                         int32_t *scale_of)
{
    long source = plan->of_node[way.source] - 1;
    bool adds = plan->of_node[way.target] != 0, prescales = forward && scale_of;
    if (!adds)
        plan->of_node[way.target] = take_buffer(L, plan) + 1;
    lane_stage *stage = L->stage + L->stages;
    if (prescales) {
        sparse_mat *identity = sparse_identity(way.link->factor->rows);
        stage_init_weights(stage, identity);
        sparse_release(identity);
        stage->source = source;
        stage->target = source = take_buffer(L, plan);
        plan->spare[plan->spares++] = source;
        stage++->scale_of = scale_of;
    }
    (forward ? stage_init_transposed : stage_init_weights)(stage, way.link->factor);
    stage->source = source;
    stage->target = L->result = plan->of_node[way.target] - 1;
    stage->adds = adds;
    stage->scale_of = prescales ? NULL : scale_of;
    L->stages += 1 + prescales;
    if (--plan->readers[way.source] == 0)
        plan->spare[plan->spares++] = plan->of_node[way.source] - 1;
}

static void compile_links(lane_program *L, const linear_operator *A, bool forward)
{
    buffer_plan plan = {allocate(A->nodes, sizeof(long)), operator_count_readers(A, forward),
                        allocate(A->nodes + 1, sizeof(long)), 0};
    plan.of_node[operator_passage_at(A, forward, 0).source] = take_buffer(L, &plan) + 1;
    fmpz *node_scale = operator_node_scales(A, forward);
    append_scale(L, node_scale + operator_passage_at(A, forward, A->links - 1).target);
    INTEGER(total);
    for (long k = 0; k < A->links; k++) {
        operator_passage way = operator_passage_at(A, forward, k);
        fmpz_divexact(total, node_scale + way.target, node_scale + way.source);
        fmpz_divexact(total, total, &way.link->coefficient.fraction.den);
        fmpz_mul(total, total, &way.link->coefficient.fraction.num);
        compile_link(L, &plan, way, forward, row_scales(L, way.link->factor, total));
    }
    _fmpz_vec_clear(node_scale, A->nodes);
    deallocate(plan.of_node);
    deallocate(plan.readers);
    deallocate(plan.spare);
}

static void make_dense(lane_stage *stage)
{
    double *weight = allocate((stage->rows + DENSE_ROWS) * stage->columns, sizeof *weight);
    for (long i = 0; i < stage->rows; i++)
        for (long e = stage->start[i]; e < stage->start[i + 1]; e++)
            weight[i * stage->columns + stage->column[e]] = stage->weight[e];
    deallocate(stage->weight);
    deallocate(stage->column);
    stage->weight = weight;
    stage->column = NULL;
}

/* Chooses the layout of each stage, and finds the room, the cost and the largest primes that the
 * stages allow. */
static void finish_stages(lane_program *L)
{
    double heaviest = 1;
    L->buffer_rows = L->size;
    for (lane_stage *stage = L->stage; stage < L->stage + L->stages; stage++) {
        for (long i = 0; i < stage->rows; i++) {
            double sum = 0;
            for (long e = stage->start[i]; e < stage->start[i + 1]; e++)
                sum += fabs(stage->weight[e]);
            heaviest = fmax(heaviest, sum);
        }
        L->buffer_rows = FLINT_MAX(L->buffer_rows, stage->rows);
        double sparse = 2 * (double)stage->start[stage->rows];
        double dense = (double)stage->rows * (double)stage->columns;
        if (dense < sparse)
            make_dense(stage);
        L->cycles += 30 + L->kernel->slowness * (6 * (double)stage->rows + fmin(sparse, dense));
    }
    L->prime_bits = FLINT_MIN(MAX_PRIME_BITS, 51 - (ilogb(fmax(heaviest - 1, 1)) + 1));
}

lane_program *lanes_new(const linear_operator *A, walk_side side)
{
    const lane_kernel *kernel = lane_kernel_choose();
    linear_operator split;
    if (!kernel || !operator_init_short(&split, A))
        return NULL;
    lane_program *L = allocate(1, sizeof *L);
    L->kernel = kernel;
    L->size = operator_rows(A);
    L->stage = allocate(2 * split.links, sizeof *L->stage);
    compile_links(L, &split, side == WALK_LEFT);
    finish_stages(L);
    lanes_bound_growth(L, &split);
    operator_clear(&split);
    double bytes = (double)(L->buffers + 1) * (double)L->buffer_rows * sizeof(residues);
    if (L->prime_bits >= MIN_PRIME_BITS && isfinite(L->head) && bytes <= 0x1p28)
        return L;
    lanes_free(L);
    return NULL;
}

void lanes_free(lane_program *L)
{
    if (!L)
        return;
    for (lane_stage *stage = L->stage; stage < L->stage + L->stages; stage++) {
        deallocate(stage->start);
        deallocate(stage->column);
        deallocate(stage->weight);
        deallocate(stage->scale_of);
    }
    deallocate(L->stage);
    _fmpz_vec_zero(L->scale, L->scales);
    deallocate(L->scale);
    deallocate(L);
}
