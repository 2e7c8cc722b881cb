/* What follows from the inverse W of I - P + 1 e^T, where e marks a recurrent state. That row of
 * it is pi, and it differs from the fundamental matrix Z by a constant in each column:
 *
 *     Z = W - 1 (pi W - pi),    m_ij = (W_jj - W_ij) / pi_j,    Kemeny's constant = trace W - 1.
 *
 * Unlike that of Z, the matrix to invert is as sparse as P and has entries as short. */
#include "chain/parts.h"

#include "base/memory.h"
#include "base/parallel.h"

/* Receives column j of W, which it may change. Threads read different columns at once. */
typedef void column_reader(void *result, vector *column, long j, const emc_chain *P);

typedef struct {
    void *result;
    column_reader *read;
    const vector_array *columns;
    long first;
    const emc_chain *P;
} column_job;

static void read_column(void *data, long k)
{
    const column_job *job = data;
    job->read(job->result, job->columns->at + k, job->first + k, job->P);
}

/* Reals belong to one thread. */
static void read_batch(void *result, column_reader *read, const vector_array *columns, long first,
                       const emc_chain *P, const emc_context *ctx)
{
    enum { LEAST_SHARED_BITS = 1 << 20 };
    long bits = columns->count * P->size * scalar_bits(vector_scale(columns->at));
    bool is_rational = vector_is_rational(columns->at) && (!P->pi || vector_is_rational(P->pi));
    int threads = is_rational && bits >= LEAST_SHARED_BITS ? context_threads(ctx) : 1;
    parallel_for(columns->count, threads, read_column,
                 &(column_job){result, read, columns, first, P});
}

static emc_status read_columns(void *result, column_reader *read, markov_system *system,
                               const emc_chain *P, bool keeps_all, emc_context *ctx)
{
    enum { BATCH = 64 };
    long n = P->size;
    for (long first = 0; first < n; first += BATCH) {
        SCOPED(vector_array_clear)
        vector_array columns = vector_array_new(FLINT_MIN(BATCH, n - first));
        for (long k = 0; k < columns.count; k++)
            vector_unit(columns.at + k, n, first + k);
        TRY(markov_solve(columns.at, columns.count, system, SOLVE_RIGHT, ctx));
        if (keeps_all)
            TRY(require_room(ctx, (double)n * n, 2.0 * scalar_bits(vector_scale(columns.at)),
                             "the matrix"));
        read_batch(result, read, &columns, first, P, ctx);
        context_progress(ctx, "inverting a matrix", first + columns.count, n);
    }
    return EMC_OK;
}

/* P has one closed class. If that is not all of it, the chain's own factorisation will not do. */
static emc_status read_inverse(void *result, column_reader *read, emc_chain *P, bool keeps_all,
                               emc_context *ctx)
{
    markov_system *recurrent;
    TRY(chain_system(&recurrent, P, ctx));
    OWNED(deallocate) long *all = all_indices(P->size);
    SCOPED(markov_system_clear)
    markov_system whole = {.A = recurrent->A,
                           .set = {P->size, all, all},
                           .anchor = recurrent->set.member[recurrent->anchor]};
    return read_columns(result, read, emc_irreducible(P) ? recurrent : &whole, P, keeps_all, ctx);
}

/* Moves the entries into column j, and releases the vector. */
static void give_column(emc_mat *M, long j, emc_vec *column)
{
    for (long i = 0; i < column->length; i++)
        scalar_swap(mat_at(M, i, j), column->at + i);
    emc_vec_release(column);
}

static void read_fundamental(void *Z, vector *column, long j, const emc_chain *P)
{
    SCALAR(shift);
    SCALAR(pi_j);
    vector_dot(&shift, P->pi, column);
    vector_get(&pi_j, P->pi, j);
    scalar_sub(&shift, shift, pi_j);
    vector_subtract_constant(column, shift);
    give_column(Z, j, vector_to_vec(column, NULL));
}

/* The chain is irreducible, so the anchor is its last state. */
static void read_passage(void *M, vector *column, long j, const emc_chain *P)
{
    OWNED(emc_vec_release) emc_vec *gaps = emc_vec_new(P->size);
    for (long i = 0; i < P->size; i++)
        scalar_sub(gaps->at + i, vector_weight(column, j), vector_weight(column, i));
    vector_from_weights(column, gaps->at, P->size, vector_weight(column, P->size - 1));
    give_column(M, j, vector_to_vec(column, NULL));
}

static void read_diagonal(void *diagonal, vector *column, long j, const emc_chain *P)
{
    (void)P;
    vector_slice((vector *)diagonal + j, column, j, 1);
}

/* A reducible chain has infinite passage times, which no inverse shows. */
static emc_status hit_each_state(emc_mat *M, emc_chain *P, emc_context *ctx)
{
    OWNED(deallocate) bool *target = allocate(P->size, sizeof *target);
    for (long j = 0; j < P->size; j++) {
        emc_vec *times;
        target[j] = true;
        TRY(emc_hitting_time(&times, P, target, ctx));
        target[j] = false;
        give_column(M, j, times);
    }
    return EMC_OK;
}

emc_status emc_fundamental(emc_mat **Z, emc_chain *P, emc_context *ctx)
{
    const vector *pi;
    TRY(require_room(ctx, (double)P->size * P->size, 1, "the fundamental matrix"));
    TRY(chain_pi(&pi, P, ctx));
    OWNED(emc_mat_release) emc_mat *result = emc_mat_new(P->size, P->size);
    TRY(read_inverse(result, read_fundamental, P, true, ctx));
    *Z = TAKE(result);
    return EMC_OK;
}

emc_status emc_first_passage(emc_mat **M, emc_chain *P, emc_context *ctx)
{
    TRY(require_room(ctx, (double)P->size * P->size, 1, "the matrix of times"));
    OWNED(emc_mat_release) emc_mat *result = emc_mat_new(P->size, P->size);
    TRY(emc_irreducible(P) ? read_inverse(result, read_passage, P, true, ctx)
                           : hit_each_state(result, P, ctx));
    *M = TAKE(result);
    return EMC_OK;
}

emc_status chain_kemeny(scalar *constant, emc_chain *P, emc_context *ctx)
{
    TRY(require_irreducible(ctx, P, "Kemeny's constant"));
    SCOPED(vector_array_clear) vector_array diagonal = vector_array_new(P->size);
    TRY(read_inverse(diagonal.at, read_diagonal, P, false, ctx));
    ACCUMULATOR(trace);
    for (long j = 0; j < P->size; j++)
        accumulator_add_quotient(&trace, vector_weight(diagonal.at + j, 0),
                                 vector_scale(diagonal.at + j));
    accumulator_take(constant, &trace);
    scalar_sub(constant, *constant, SCALAR_ONE);
    return EMC_OK;
}
