/* Multivariate normal laws, their linear images and their conditionals. */
#include "gaussian/normal.h"

#include "base/memory.h"
#include "linalg/dense/matrix.h"

emc_normal *normal_adopt(emc_vec *mean, emc_mat *covariance)
{
    emc_normal *law = allocate(1, sizeof *law);
    *law = (emc_normal){
        .references = 1, .dimension = mean->length, .mean = mean, .covariance = covariance};
    return law;
}

emc_normal *emc_normal_retain(emc_normal *law)
{
    law->references++;
    return law;
}

void emc_normal_release(emc_normal *law)
{
    if (!law || --law->references > 0)
        return;
    emc_vec_release(law->mean);
    emc_mat_release(law->covariance);
    emc_mat_release(law->precision);
    deallocate(law);
}

emc_vec *emc_normal_mean(const emc_normal *law)
{
    return law->mean;
}

emc_mat *emc_normal_covariance(const emc_normal *law)
{
    return law->covariance;
}

static scalar parameter(const emc_normal *law, long k)
{
    long d = law->dimension;
    return k < d ? law->mean->at[k] : *mat_at(law->covariance, k / d - 1, k % d);
}

/* A parameter that plainly differs settles it, even after one that would be undecided. */
emc_status normal_equal(bool *equal, const emc_normal *law, const emc_normal *other,
                        emc_context *ctx)
{
    long count = law->dimension * (law->dimension + 1);
    *equal = law->dimension == other->dimension;
    for (long k = 0; *equal && k < count; k++)
        *equal = !scalar_plainly_unequal(parameter(law, k), parameter(other, k));
    for (long k = 0; *equal && k < count; k++)
        TRY(scalar_equal(equal, parameter(law, k), parameter(other, k), ctx));
    return EMC_OK;
}

emc_status require_symmetric(emc_context *ctx, const emc_mat *covariance)
{
    for (long i = 0; i < emc_mat_rows(covariance); i++)
        for (long j = i + 1; j < emc_mat_rows(covariance); j++) {
            bool equal;
            TRY(scalar_equal(&equal, *mat_at(covariance, i, j), *mat_at(covariance, j, i), ctx));
            if (!equal)
                return fail(ctx,
                            "the covariance is not symmetric: entry [%ld][%ld] is %s, but entry "
                            "[%ld][%ld] is %s",
                            i, j, scalar_brief(*mat_at(covariance, i, j)).text, j, i,
                            scalar_brief(*mat_at(covariance, j, i)).text);
        }
    return EMC_OK;
}

static emc_status require_definite(emc_context *ctx, const emc_mat *S)
{
    SCALAR(minor);
    long order;
    TRY(first_nonpositive_minor(&order, &minor, S, ctx));
    if (order == 0)
        return EMC_OK;
    return fail(ctx, "the covariance is not positive definite: its leading %ld by %ld minor is %s",
                order, order, scalar_brief(minor).text);
}

emc_status emc_normal_new(emc_normal **law, emc_vec *mean, emc_mat *covariance, emc_context *ctx)
{
    TRY(require_square(ctx, covariance, "the covariance"));
    long d = emc_mat_rows(covariance);
    if (d == 0)
        return fail(ctx, "a normal law needs at least one coordinate");
    TRY(require_vector(ctx, mean, d, "the mean"));
    TRY(require_symmetric(ctx, covariance));
    TRY(require_definite(ctx, covariance));
    *law = normal_adopt(vec_copy(mean), submatrix(covariance, NULL, d, NULL, d));
    return EMC_OK;
}

emc_status normal_precision(const emc_mat **precision, emc_normal *law, emc_context *ctx)
{
    if (!law->precision)
        TRY(emc_inverse(&law->precision, law->covariance, ctx));
    *precision = law->precision;
    return EMC_OK;
}

static emc_status require_map(emc_context *ctx, const emc_mat *A, long dimension)
{
    if (emc_mat_rows(A) == 0)
        return fail(ctx, "the matrix needs at least one row");
    if (emc_mat_columns(A) != dimension)
        return fail(ctx, "the matrix has %ld columns, but the law has %ld coordinates",
                    emc_mat_columns(A), dimension);
    if (emc_mat_rows(A) > dimension)
        return fail(ctx, "the matrix lacks full row rank: it has %ld rows and only %ld columns",
                    emc_mat_rows(A), dimension);
    return require_finite_matrix(ctx, A, "the matrix");
}

/* A leading minor of A S A^T vanishes just when those rows of A are dependent. */
emc_status emc_normal_transform(emc_normal **image, const emc_normal *law, const emc_mat *A,
                                emc_context *ctx)
{
    TRY(require_map(ctx, A, law->dimension));
    OWNED(emc_mat_release) emc_mat *covariance = congruence(A, law->covariance);
    SCALAR(minor);
    long order;
    TRY(first_nonpositive_minor(&order, &minor, covariance, ctx));
    if (order > 0)
        return fail(ctx, "the matrix lacks full row rank: row %ld is %s", order - 1,
                    order > 1 ? "a combination of the rows before it" : "zero");
    *image = normal_adopt(matrix_times_vec(A, law->mean), TAKE(covariance));
    return EMC_OK;
}

emc_status require_coordinates(emc_context *ctx, const emc_normal *law, const long *indices,
                               long count, const char *what)
{
    if (count < 0)
        return fail(ctx, "%s cannot have %ld coordinates", what, count);
    OWNED(deallocate) bool *seen = allocate(law->dimension, sizeof *seen);
    for (long k = 0; k < count; k++) {
        if (indices[k] < 0 || indices[k] >= law->dimension)
            return fail(ctx, "%ld, in %s, is not one of the coordinates 0..%ld", indices[k], what,
                        law->dimension - 1);
        if (seen[indices[k]])
            return fail(ctx, "coordinate %ld comes twice in %s", indices[k], what);
        seen[indices[k]] = true;
    }
    return EMC_OK;
}

/* The coordinates that are not listed, ascending. */
static long *other_coordinates(long dimension, const long *indices, long count)
{
    long *others = allocate(dimension, sizeof *others);
    for (long k = 0; k < count; k++)
        others[indices[k]] = -1;
    for (long i = 0, found = 0; i < dimension; i++)
        if (others[i] >= 0)
            others[found++] = i;
    return others;
}

/* The rest is regressed on what is seen. Its conditional covariance is a Schur complement, which is
 * positive definite as the whole is. */
emc_status emc_normal_observe(emc_normal **given, const emc_normal *law, const long *indices,
                              long count, const emc_vec *values, emc_context *ctx)
{
    TRY(require_coordinates(ctx, law, indices, count, "the indices"));
    TRY(require_vector(ctx, values, count, "the list of values"));
    long left = law->dimension - count;
    if (left == 0)
        return fail(ctx, "all %ld coordinates are observed, so none is left", count);
    const emc_mat *S = law->covariance;
    OWNED(deallocate) long *rest = other_coordinates(law->dimension, indices, count);
    OWNED(emc_mat_release) emc_mat *within = submatrix(S, indices, count, indices, count);
    OWNED(emc_mat_release) emc_mat *across = submatrix(S, indices, count, rest, left);
    OWNED(emc_mat_release) emc_mat *solution = NULL;
    TRY(emc_solve_matrix(&solution, within, across, ctx));
    OWNED(emc_mat_release) emc_mat *slope = emc_transpose(solution);
    OWNED(emc_mat_release) emc_mat *prior = submatrix(S, rest, left, rest, left);
    OWNED(emc_mat_release) emc_mat *explained = matrix_times(slope, across);

    OWNED(emc_vec_release) emc_vec *surprise = emc_vec_new(count);
    for (long k = 0; k < count; k++)
        scalar_sub(surprise->at + k, values->at[k], law->mean->at[indices[k]]);
    emc_vec *mean = matrix_times_vec(slope, surprise);
    for (long i = 0; i < left; i++)
        scalar_add(mean->at + i, mean->at[i], law->mean->at[rest[i]]);
    *given = normal_adopt(mean, matrix_addmul(prior, explained, scalar_small(-1)));
    return EMC_OK;
}
