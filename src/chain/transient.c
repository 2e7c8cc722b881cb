/* Solving on transient states, block by block. A block of one state needs only a division, so a
 * chain with few cycles costs about one pass over its transitions. */
#include "chain/transient.h"

#include "base/memory.h"

void digraph_init_within(digraph *g, const sparse_mat *A, const bool *inside)
{
    digraph_init(g, A->rows, sparse_entries(A));
    long edges = 0;
    for (long i = 0; i < A->rows; i++) {
        for (long k = A->start[i]; inside[i] && k < A->start[i + 1]; k++)
            g->head[edges++] = A->column[k];
        g->start[i + 1] = edges;
    }
}

void transient_init(transient_system *system, const sparse_mat *A, const bool *inside)
{
    long n = A->rows;
    *system = (transient_system){.A = A, .index = allocate(n, sizeof(long))};
    digraph g;
    digraph_init_within(&g, A, inside);
    OWNED(deallocate) long *block = allocate(n, sizeof *block);
    long count = digraph_components(block, &g);
    digraph_clear(&g);
    for (long i = 0; i < n; i++) {
        system->index[i] = inside[i] ? system->size++ : -1;
        block[i] = inside[i] ? block[i] : -1;
    }
    grouping_init(&system->blocks, block, n, count);
    system->place = grouping_places(&system->blocks, n);
    system->system = allocate(count, sizeof *system->system);
}

void transient_clear(transient_system *system)
{
    for (long b = 0; b < system->blocks.count; b++) {
        if (system->system[b])
            markov_system_clear(system->system[b]);
        deallocate(system->system[b]);
    }
    deallocate(system->system);
    deallocate(system->place);
    deallocate(system->index);
    grouping_clear(&system->blocks);
}

static state_set block_states(const transient_system *system, long b)
{
    return (state_set){group_size(&system->blocks, b), group_members(&system->blocks, b),
                       system->place};
}

/* Empties a sum into x, over the weight of the transitions that leave state i. */
static void divide_by_exit(scalar *x, accumulator *sum, const sparse_mat *A, long i)
{
    long loop = sparse_find(A, i, i);
    SCALAR(leaving);
    scalar_sub(&leaving, sparse_total(A, i), loop < 0 ? SCALAR_ZERO : sparse_weight(A, loop));
    accumulator_take(x, sum);
    scalar_div(x, *x, leaving);
}

static emc_status solve_block(vector *x, long count, transient_system *system, long b,
                              solve_side side, emc_context *ctx)
{
    if (!system->system[b]) {
        system->system[b] = allocate(1, sizeof(markov_system));
        *system->system[b] =
            (markov_system){.A = system->A, .set = block_states(system, b), .anchor = NO_ANCHOR};
    }
    return markov_solve(x, count, system->system[b], side, ctx);
}

/* Adds X[i][j] and what state i gains from the blocks before its own, which are solved; both times
 * the total of its row. */
static void gather_known(accumulator *sum, const emc_mat *X, const transient_system *system,
                         const state_set *set, long i, long j)
{
    const sparse_mat *A = system->A;
    accumulator_addmul(sum, sparse_total(A, i), *mat_at(X, system->index[i], j));
    for (long k = A->start[i]; k < A->start[i + 1]; k++) {
        long row = system->index[A->column[k]];
        if (row >= 0 && !set_contains(set, A->column[k]))
            accumulator_addmul(sum, sparse_weight(A, k), *mat_at(X, row, j));
    }
}

static emc_status solve_lone_state(emc_mat *X, const transient_system *system, const state_set *set,
                                   size_tally *tally, emc_context *ctx)
{
    long i = set->member[0];
    ACCUMULATOR(sum);
    for (long j = 0; j < emc_mat_columns(X); j++) {
        gather_known(&sum, X, system, set, i, j);
        divide_by_exit(mat_at(X, system->index[i], j), &sum, system->A, i);
        TRY(tally_scalar(tally, *mat_at(X, system->index[i], j), ctx));
    }
    return EMC_OK;
}

static emc_status solve_together(emc_mat *X, transient_system *system, long b, size_tally *tally,
                                 emc_context *ctx)
{
    state_set set = block_states(system, b);
    SCOPED(vector_array_clear) vector_array x = vector_array_new(emc_mat_columns(X));
    OWNED(deallocate) accumulator *sum = accumulators_new(set.size); /* emptied after each use */
    for (long j = 0; j < x.count; j++) {
        for (long p = 0; p < set.size; p++) {
            gather_known(sum + p, X, system, &set, set.member[p], j);
            accumulator_divide(sum + p, sparse_total(system->A, set.member[p]));
        }
        vector_from_accumulators(x.at + j, sum, set.size);
    }
    TRY(solve_block(x.at, x.count, system, b, SOLVE_RIGHT, ctx));
    for (long j = 0; j < x.count; j++) {
        OWNED(emc_vec_release) emc_vec *solution = vector_to_vec(x.at + j, ctx);
        vector_clear(x.at + j);
        for (long p = 0; p < set.size; p++) {
            TRY(tally_scalar(tally, solution->at[p], ctx));
            scalar_swap(mat_at(X, system->index[set.member[p]], j), solution->at + p);
        }
    }
    return EMC_OK;
}

emc_status transient_solve(emc_mat *X, transient_system *system, emc_context *ctx)
{
    size_tally tally = {.what = "the solution"};
    for (long b = 0; b < system->blocks.count; b++) {
        state_set set = block_states(system, b);
        if (set.size == 1)
            TRY(solve_lone_state(X, system, &set, &tally, ctx));
        else if (set.size > 1)
            TRY(solve_together(X, system, b, &tally, ctx));
    }
    return EMC_OK;
}

static void swap_inside(emc_mat *column, emc_vec *x, const transient_system *system)
{
    for (long i = 0; i < x->length; i++)
        if (system->index[i] >= 0)
            scalar_swap(mat_at(column, system->index[i], 0), x->at + i);
}

emc_status transient_solve_vec(emc_vec *x, transient_system *system, emc_context *ctx)
{
    OWNED(emc_mat_release) emc_mat *column = emc_mat_new(system->size, 1);
    swap_inside(column, x, system);
    TRY(transient_solve(column, system, ctx));
    swap_inside(column, x, system);
    return EMC_OK;
}

/* Turns the mass that has entered each state of block b into its visits over its row's total. */
static emc_status find_flows(emc_vec *flow, accumulator *mass, transient_system *system, long b,
                             emc_context *ctx)
{
    state_set set = block_states(system, b);
    if (set.size == 1) {
        divide_by_exit(flow->at, mass + set.member[0], system->A, set.member[0]);
        return EMC_OK;
    }
    OWNED(deallocate) accumulator *entered = accumulators_new(set.size);
    for (long p = 0; p < set.size; p++) {
        entered[p] = mass[set.member[p]];
        mass[set.member[p]] = (accumulator){SCALAR_ZERO, false};
    }
    VECTOR(visits);
    vector_from_accumulators(&visits, entered, set.size);
    TRY(solve_block(&visits, 1, system, b, SOLVE_LEFT, ctx));
    vector_get_entries(flow->at, &visits, ctx);
    for (long p = 0; p < set.size; p++)
        scalar_div(flow->at + p, flow->at[p], sparse_total(system->A, set.member[p]));
    return EMC_OK;
}

static emc_status drain_blocks(accumulator *mass, transient_system *system, emc_context *ctx)
{
    const sparse_mat *A = system->A;
    OWNED(emc_vec_release) emc_vec *flow = emc_vec_new(system->size);
    size_tally tally = {.what = "the solution"};
    for (long b = system->blocks.count - 1; b >= 0; b--) {
        state_set set = block_states(system, b);
        bool reached = false;
        for (long p = 0; p < set.size; p++)
            reached = reached || !scalar_is_zero(mass[set.member[p]].sum);
        if (reached)
            TRY(find_flows(flow, mass, system, b, ctx));
        for (long p = 0; reached && p < set.size; p++) {
            TRY(tally_scalar(&tally, flow->at[p], ctx));
            for (long k = A->start[set.member[p]]; k < A->start[set.member[p] + 1]; k++)
                if (!set_contains(&set, A->column[k]))
                    accumulator_addmul(mass + A->column[k], sparse_weight(A, k), flow->at[p]);
        }
    }
    return EMC_OK;
}

emc_status transient_drain(emc_vec *mass, transient_system *system, emc_context *ctx)
{
    OWNED(deallocate) accumulator *sum = accumulators_new(mass->length);
    for (long i = 0; i < mass->length; i++)
        scalar_swap(&sum[i].sum, mass->at + i);
    emc_status status = drain_blocks(sum, system, ctx);
    for (long i = 0; i < mass->length; i++)
        accumulator_take(mass->at + i, sum + i);
    return status;
}
