/* The chain y' = A y + noise, for y = x - mean. It is a Gaussian chain with one update, of all the
 * coordinates, so only its stationary law has to be found. */
#include "gaussian/gibbs.h"

#include "base/memory.h"
#include "linalg/dense/matrix.h"

/* Symmetric elimination: a pivot is positive, or else it is 0 and so is its row. */
static emc_status is_semidefinite(bool *holds, const emc_mat *S, emc_context *ctx)
{
    long d = emc_mat_rows(S);
    OWNED(emc_mat_release) emc_mat *rest = submatrix(S, NULL, d, NULL, d);
    SCALAR(ratio);
    *holds = true;
    for (long k = 0; k < d && *holds; k++) {
        int pivot, sign = 0;
        TRY(scalar_sign(&pivot, *mat_at(rest, k, k), ctx));
        for (long i = k + 1; i < d && pivot == 0 && sign == 0; i++)
            TRY(scalar_sign(&sign, *mat_at(rest, i, k), ctx));
        for (long i = k + 1; i < d && pivot > 0; i++) {
            scalar_div(&ratio, *mat_at(rest, i, k), *mat_at(rest, k, k));
            for (long j = k + 1; j <= i; j++)
                scalar_submul(mat_at(rest, i, j), ratio, *mat_at(rest, j, k));
        }
        *holds = pivot >= 0 && sign == 0;
    }
    return EMC_OK;
}

static emc_status require_noise(emc_context *ctx, const emc_mat *noise, long d)
{
    bool holds;
    TRY(require_square(ctx, noise, "the noise's covariance"));
    if (emc_mat_rows(noise) != d)
        return fail(ctx, "the noise has %ld coordinates, but the chain has %ld",
                    emc_mat_rows(noise), d);
    TRY(require_symmetric(ctx, noise));
    TRY(is_semidefinite(&holds, noise, ctx));
    if (holds)
        return EMC_OK;
    return fail(ctx, d == 1 ? "the noise's variance cannot be negative"
                            : "the noise's covariance is not positive semidefinite");
}

/* The system S - A S A^T = N, in the lower triangle of S. */
static emc_mat *lyapunov_matrix(const emc_mat *A)
{
    long d = emc_mat_rows(A);
    emc_mat *system = emc_mat_new(triangle(d), triangle(d));
    for (long i = 0; i < d; i++)
        for (long j = 0; j <= i; j++) {
            scalar *row = mat_at(system, pair_index(i, j), 0);
            row[pair_index(i, j)] = SCALAR_ONE;
            for (long k = 0; k < d; k++)
                for (long l = 0; l < d && !scalar_is_zero(*mat_at(A, i, k)); l++)
                    scalar_submul(row + pair_index(k, l), *mat_at(A, i, k), *mat_at(A, j, l));
        }
    return system;
}

static emc_status refuse_unstable(emc_context *ctx, long d)
{
    context_set_invalid(ctx, "the autoregression has no stationary normal law");
    context_hint(ctx, d == 1 ? "its coefficient must lie strictly between -1 and 1, and its noise "
                               "must not be 0"
                             : "every eigenvalue of A must have a modulus below 1, and the noise "
                               "must reach every direction");
    return EMC_INVALID;
}

/* If v A = r v, then (1 - |r|^2) v S v* = v N v* >= 0, so a positive definite S shows |r| <= 1. The
 * system has the eigenvalue 1 - |r|^2, so if it is regular then |r| < 1. */
static emc_status stationary_covariance(emc_mat **S, const emc_mat *A, const emc_mat *noise,
                                        emc_context *ctx)
{
    long d = emc_mat_rows(A), order;
    TRY(require_room(ctx, (double)triangle(d) * (double)triangle(d), 0,
                     "the system for the stationary covariance"));
    OWNED(emc_mat_release) emc_mat *system = lyapunov_matrix(A);
    OWNED(emc_vec_release) emc_vec *right = emc_vec_new(triangle(d));
    OWNED(emc_vec_release) emc_vec *solution = NULL;
    for (long k = 0; k < d * d; k++)
        scalar_set(right->at + pair_index(k / d, k % d), *mat_at(noise, k / d, k % d));
    emc_status status = emc_solve(&solution, system, right, ctx);
    if (status == EMC_INVALID)
        return refuse_unstable(ctx, d);
    TRY(status);
    *S = emc_mat_new(d, d);
    for (long k = 0; k < d * d; k++)
        scalar_set(mat_at(*S, k / d, k % d), solution->at[pair_index(k / d, k % d)]);
    SCALAR(minor);
    TRY(first_nonpositive_minor(&order, &minor, *S, ctx));
    return order == 0 ? EMC_OK : refuse_unstable(ctx, d);
}

static void init_update(block_update *update, const emc_mat *A, const emc_mat *noise)
{
    long d = emc_mat_rows(A);
    OWNED(emc_mat_release) emc_mat *transpose = emc_transpose(A);
    SPARSE_BUILDER(builder, d + 1, d * d + 1);
    update->size = d;
    update->coordinate = allocate(d, sizeof *update->coordinate);
    for (long i = 0; i < d; i++) {
        update->coordinate[i] = i;
        sparse_builder_put_row(&builder, NULL, mat_at(transpose, i, 0), d);
    }
    sparse_builder_put_row(&builder, &d, &SCALAR_ONE, 1);
    update->observable = sparse_builder_finish(&builder, d + 1);
    update->noise = submatrix(noise, NULL, d, NULL, d);
}

static emc_status build_chain(emc_gaussian *G, const emc_mat *A, const emc_mat *noise,
                              emc_context *ctx)
{
    OWNED(emc_space_release) emc_space *coordinates = emc_space_range(G->dimension);
    OWNED(emc_label_release) emc_label *block = space_to_tuple(coordinates);
    OWNED(emc_label_release) emc_label *blocks = emc_label_tuple(&block, 1);
    TRY(scan_plan_init(&G->plan, &(emc_scan){.blocks = blocks}, G->dimension, ctx));
    TRY(normal_precision(&G->precision, G->target, ctx));
    G->covariance = pad_with_zeros(G->target->covariance);
    G->update = allocate(1, sizeof *G->update);
    init_update(G->update, A, noise);
    operator_init_sparse(&G->step, G->update->observable);
    return EMC_OK;
}

emc_status emc_autoregression(emc_gaussian **G, const emc_mat *A, const emc_mat *noise,
                              const emc_vec *mean, emc_context *ctx)
{
    TRY(require_square(ctx, A, "the matrix"));
    long d = emc_mat_rows(A);
    if (d == 0)
        return fail(ctx, "an autoregression needs at least one coordinate");
    OWNED(emc_mat_release) emc_mat *identity = NULL;
    OWNED(emc_mat_release) emc_mat *covariance = NULL;
    TRY(noise ? require_noise(ctx, noise, d) : emc_identity(&identity, d, ctx));
    if (mean)
        TRY(require_vector(ctx, mean, d, "the mean"));
    TRY(stationary_covariance(&covariance, A, noise ? noise : identity, ctx));
    OWNED(emc_gaussian_release) emc_gaussian *made = allocate(1, sizeof *made);
    *made = (emc_gaussian){
        .references = 1,
        .dimension = d,
        .is_autoregression = true,
        .target = normal_adopt(mean ? vec_copy(mean) : emc_vec_new(d), TAKE(covariance))};
    TRY(build_chain(made, A, noise ? noise : identity, ctx));
    *G = TAKE(made);
    return EMC_OK;
}
