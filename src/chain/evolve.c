/* The law at time t, its distance from the stationary law, and the probability of a path. */
#include "chain/parts.h"

#include "base/number.h"
#include "base/reduce.h"
#include "linalg/recurrence/power.h"

#include <flint/fmpz_vec.h>

static emc_status require_time(emc_context *ctx, long t)
{
    return t < 0 ? fail(ctx, "a time cannot be negative, but this one is %ld", t) : EMC_OK;
}

emc_status chain_advance(scaled_vec *law, emc_chain *P, long t, emc_context *ctx)
{
    if (P->pi && scaled_vec_equal(law, P->pi))
        return EMC_OK;
    return operator_power_left(law, &P->step, t, ctx);
}

/* Initialises `law`, on success only, to that of X_t. */
static emc_status init_marginal(scaled_vec *law, emc_chain *P, const emc_vec *start, long t,
                                emc_context *ctx)
{
    emc_status status = require_time(ctx, t);
    if (status == EMC_OK)
        status = chain_start(law, P, start, ctx);
    if (status != EMC_OK)
        return status;
    status = chain_advance(law, P, t, ctx);
    if (status != EMC_OK)
        scaled_vec_clear(law);
    return status;
}

emc_status emc_marginal(emc_vec **law, emc_chain *P, const emc_vec *start, long t, emc_context *ctx)
{
    scaled_vec scaled;
    emc_status status = init_marginal(&scaled, P, start, t, ctx);
    if (status != EMC_OK)
        return status;
    *law = scaled_vec_to_vec_parallel(&scaled, ctx);
    scaled_vec_clear(&scaled);
    return EMC_OK;
}

/* The distance from pi of the law with weight[k] / denominator at column[k], or at k if `column` is
 * NULL, is its excess over pi, to which the states that it leaves out add nothing. Raises `worst`
 * to that, with no gcd taken. */
static void raise_to_distance(fmpq_t worst, const scaled_vec *pi, const int32_t *column,
                              const fmpz *weight, long count, const fmpz_t denominator)
{
    fmpz_t excess, sum, common;
    fmpz_init(excess);
    fmpz_init(sum);
    fmpz_init(common);
    for (long k = 0; k < count; k++) {
        fmpz_mul(excess, weight + k, pi->denominator);
        fmpz_submul(excess, pi->numerator + (column ? column[k] : k), denominator);
        if (fmpz_sgn(excess) > 0)
            fmpz_add(sum, sum, excess);
    }
    fmpz_mul(common, denominator, pi->denominator);
    if (fmpz_equal(common, fmpq_denref(worst)))
        fmpz_sub(excess, sum, fmpq_numref(worst));
    else
        fmpz_fmms(excess, sum, fmpq_denref(worst), fmpq_numref(worst), common);
    if (fmpz_sgn(excess) > 0) {
        fmpz_swap(fmpq_numref(worst), sum);
        fmpz_swap(fmpq_denref(worst), common);
    }
    fmpz_clear(excess);
    fmpz_clear(sum);
    fmpz_clear(common);
}

emc_status emc_distance(mpq_t distance, emc_chain *P, const emc_vec *start, long t,
                        emc_context *ctx)
{
    const scaled_vec *pi;
    scaled_vec law;
    emc_status status = chain_pi(&pi, P, ctx);
    if (status == EMC_OK)
        status = init_marginal(&law, P, start, t, ctx);
    if (status != EMC_OK)
        return status;
    fmpq_t x;
    fmpq_init(x);
    raise_to_distance(x, pi, NULL, law.numerator, law.length, law.denominator);
    scaled_vec_clear(&law);
    fmpq_canonicalise(x);
    return number_export(distance, x, EMC_OK);
}

emc_status emc_worst_distance(mpq_t distance, emc_chain *P, long t, emc_context *ctx)
{
    const scaled_vec *pi;
    sparse_mat *A;
    emc_status status = require_time(ctx, t);
    if (status == EMC_OK)
        status = chain_pi(&pi, P, ctx);
    if (status == EMC_OK)
        status = chain_matrix_power(&A, P, t, ctx);
    if (status != EMC_OK)
        return status;
    fmpq_t worst;
    fmpq_init(worst);
    for (long i = 0; i < P->size; i++)
        raise_to_distance(worst, pi, A->column + A->start[i], A->weight + A->start[i],
                          A->start[i + 1] - A->start[i], A->denominator + i);
    fmpz_t base;
    fmpz_init(base);
    fmpz_mul(base, A->base, pi->denominator);
    fraction_reduce(worst, base);
    fmpz_clear(base);
    sparse_release(A);
    return number_export(distance, worst, EMC_OK);
}

/* P_ij, from the matrix A or, if that is NULL, from a step of the network. */
static void get_transition(fmpq_t p, const emc_chain *P, const sparse_mat *A, long i, long j)
{
    if (A) {
        sparse_get(p, A, i, j);
        return;
    }
    scaled_vec row;
    scaled_vec_init(&row, P->size);
    fmpz_one(row.numerator + i);
    operator_apply_left(&row, &row, &P->step);
    scaled_vec_get(p, &row, j);
    scaled_vec_clear(&row);
}

/* Multiplies the entries into the first, in a balanced tree. */
static emc_status multiply_out(emc_vec *factors, emc_context *ctx)
{
    double bits = 0;
    for (long k = 0; k < factors->length; k++)
        bits += (double)fmpz_bits(fmpq_denref(factors->entry + k));
    emc_status status = require_room(ctx, 1, bits, "the probability");
    for (long gap = 1; status == EMC_OK && gap < factors->length; gap *= 2) {
        for (long k = 0; k + gap < factors->length; k += 2 * gap) {
            fmpq_mul(factors->entry + k, factors->entry + k, factors->entry + k + gap);
            fmpq_zero(factors->entry + k + gap);
        }
    }
    return status;
}

emc_status emc_path_prob(mpq_t p, emc_chain *P, const long *path, long length, const emc_vec *start,
                         emc_context *ctx)
{
    if (length < 1)
        return fail(ctx, "a path needs at least one state");
    for (long t = 0; t < length; t++)
        if (path[t] < 0 || path[t] >= P->size)
            return fail(ctx, "there is no state with index %ld", path[t]);
    sparse_mat *A = NULL;
    scaled_vec law;
    bool is_worth_forming = chain_has_matrix(P) || length > P->size;
    emc_status status = is_worth_forming ? chain_matrix(&A, P, ctx) : EMC_OK;
    if (status == EMC_OK)
        status = chain_start(&law, P, start, ctx);
    if (status != EMC_OK)
        return status;
    emc_vec *factors = emc_vec_new(length);
    scaled_vec_get(factors->entry, &law, path[0]);
    for (long t = 1; t < length; t++)
        get_transition(factors->entry + t, P, A, path[t - 1], path[t]);
    status = multiply_out(factors, ctx);
    if (status == EMC_OK)
        fmpq_get_mpq(p, factors->entry);
    emc_vec_release(factors);
    scaled_vec_clear(&law);
    return status;
}
