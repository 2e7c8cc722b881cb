/* The law at time t, its distance from the stationary law, and the probability of a path. */
#include "chain/parts.h"

#include "chain/far.h"
#include "linalg/recurrence/power.h"

static emc_status require_time(emc_context *ctx, long t)
{
    return t < 0 ? fail(ctx, "a time cannot be negative, but this one is %ld", t) : EMC_OK;
}

emc_status chain_advance(vector *law, emc_chain *P, long t, emc_context *ctx)
{
    if ((P->pi && vector_identical(law, P->pi)) || defer_marginal(law, P, NULL, t, ctx))
        return EMC_OK;
    return operator_power_left(law, &P->step, t, ctx);
}

static emc_status find_marginal(vector *law, emc_chain *P, const emc_vec *start, long t,
                                emc_context *ctx)
{
    TRY(require_time(ctx, t));
    TRY(chain_start(law, P, start, ctx));
    return chain_advance(law, P, t, ctx);
}

emc_status emc_marginal(emc_vec **law, emc_chain *P, const emc_vec *start, long t, emc_context *ctx)
{
    VECTOR(marginal);
    TRY(find_marginal(&marginal, P, start, t, ctx));
    *law = vector_to_vec(&marginal, ctx);
    return EMC_OK;
}

/* The distance of a law from pi is its excess over pi, to which the states that it leaves out add
 * nothing. Gives that for row i of A as a weight over a total, with no gcd taken. */
static emc_status row_excess(scalar *weight, scalar *total, const sparse_mat *A, long i,
                             const vector *pi, emc_context *ctx)
{
    SCALAR(excess);
    SCALAR_SUM(sum);
    for (long k = A->start[i]; k < A->start[i + 1]; k++) {
        scalar_mul(&excess, sparse_weight(A, k), vector_scale(pi));
        scalar_submul(&excess, vector_weight(pi, A->column[k]), sparse_total(A, i));
        TRY(scalar_max(&excess, excess, SCALAR_ZERO, ctx));
        scalar_sum_add(&sum, excess);
    }
    scalar_sum_take(weight, &sum);
    scalar_mul(total, sparse_total(A, i), vector_scale(pi));
    return EMC_OK;
}

emc_status worst_row(scalar *distance, const sparse_mat *A, const vector *pi, emc_context *ctx)
{
    SCALAR(worst);
    SCALAR(worst_total);
    SCALAR(weight);
    SCALAR(total);
    TRY(row_excess(&worst, &worst_total, A, 0, pi, ctx));
    for (long i = 1; i < A->rows; i++) {
        TRY(row_excess(&weight, &total, A, i, pi, ctx));
        TRY(scalar_max_quotient(&worst, &worst_total, weight, total, ctx));
    }
    scalar_mul(&total, scalar_of_integer(A->base), vector_scale(pi));
    scalar_div_smooth(distance, worst, worst_total, total);
    return EMC_OK;
}

emc_status chain_distance(scalar *distance, emc_chain *P, const emc_vec *start, long t,
                          emc_context *ctx)
{
    const vector *pi;
    VECTOR(law);
    TRY(chain_pi(&pi, P, ctx));
    TRY(require_time(ctx, t));
    TRY(chain_start(&law, P, start, ctx));
    if (vector_identical(&law, pi) || !defer_marginal(&law, P, pi, t, ctx)) {
        TRY(chain_advance(&law, P, t, ctx));
        vector_subtract(&law, pi);
    }
    return vector_excess(distance, &law, ctx);
}

emc_status chain_worst_distance(scalar *distance, emc_chain *P, long t, emc_context *ctx)
{
    const vector *pi;
    OWNED(sparse_release) sparse_mat *A = NULL;
    TRY(require_time(ctx, t));
    TRY(chain_pi(&pi, P, ctx));
    if (defer_worst_distance(distance, P, pi, t, ctx))
        return EMC_OK;
    TRY(chain_matrix_power(&A, P, t, ctx));
    return worst_row(distance, A, pi, ctx);
}

/* P_ij, from the matrix A or, if that is NULL, from a step of the network. */
static void get_transition(scalar *p, const emc_chain *P, const sparse_mat *A, long i, long j)
{
    if (A) {
        sparse_entry(p, A, i, j);
        return;
    }
    VECTOR(row);
    vector_unit(&row, P->size, i);
    operator_apply_left(&row, &row, &P->step);
    vector_get(p, &row, j);
}

emc_status chain_path_prob(scalar *p, emc_chain *P, const long *path, long length,
                           const emc_vec *start, emc_context *ctx)
{
    if (length < 1)
        return fail(ctx, "a path needs at least one state");
    for (long t = 0; t < length; t++)
        if (path[t] < 0 || path[t] >= P->size)
            return fail(ctx, "there is no state with index %ld", path[t]);
    sparse_mat *A = NULL;
    VECTOR(law);
    if (chain_has_matrix(P) || length > P->size)
        TRY(chain_matrix(&A, P, ctx));
    TRY(chain_start(&law, P, start, ctx));
    OWNED(emc_vec_release) emc_vec *factors = emc_vec_new(length);
    vector_get(factors->at, &law, path[0]);
    for (long t = 1; t < length; t++)
        get_transition(factors->at + t, P, A, path[t - 1], path[t]);
    return scalars_product(p, factors->at, length, "the probability", ctx);
}
