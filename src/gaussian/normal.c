/* Multivariate normal laws, their linear images and their conditionals. */
#include "gaussian/normal.h"

#include "base/memory.h"
#include "base/number.h"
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

bool emc_normal_equal(const emc_normal *law, const emc_normal *other)
{
    return law->dimension == other->dimension && vec_equal(law->mean, other->mean) &&
           fmpq_mat_equal(law->covariance->entries, other->covariance->entries);
}

static emc_status require_symmetric(emc_context *ctx, const emc_mat *S)
{
    for (long i = 0; i < emc_mat_rows(S); i++)
        for (long j = i + 1; j < emc_mat_rows(S); j++)
            if (!fmpq_equal(mat_entry(S, i, j), mat_entry(S, j, i)))
                return fail(ctx,
                            "the covariance is not symmetric: entry [%ld][%ld] is %s, but entry "
                            "[%ld][%ld] is %s",
                            i, j, number_brief(mat_entry(S, i, j)).text, j, i,
                            number_brief(mat_entry(S, j, i)).text);
    return EMC_OK;
}

static emc_status require_definite(emc_context *ctx, const emc_mat *S)
{
    fmpq_t minor;
    fmpq_init(minor);
    emc_status status = EMC_OK;
    long order = 0;
    TRY(first_nonpositive_minor(&order, (scalar *)minor, S, ctx));
    if (order > 0)
        status =
            fail(ctx, "the covariance is not positive definite: its leading %ld by %ld minor is %s",
                 order, order, number_brief(minor).text);
    fmpq_clear(minor);
    return status;
}

emc_status emc_normal_new(emc_normal **law, emc_vec *mean, emc_mat *covariance, emc_context *ctx)
{
    emc_status status = require_square(ctx, covariance, "the covariance");
    if (status != EMC_OK)
        return status;
    long dimension = emc_mat_rows(covariance);
    if (dimension == 0)
        return fail(ctx, "a normal law needs at least one coordinate");
    status = require_vector(ctx, mean, dimension, "the mean");
    if (status == EMC_OK)
        status = require_symmetric(ctx, covariance);
    if (status == EMC_OK)
        status = require_definite(ctx, covariance);
    if (status == EMC_OK)
        *law = normal_adopt(emc_vec_retain(mean), emc_mat_retain(covariance));
    return status;
}

emc_status normal_precision(const emc_mat **precision, emc_normal *law, emc_context *ctx)
{
    emc_status status =
        law->precision ? EMC_OK : emc_inverse(&law->precision, law->covariance, ctx);
    if (status == EMC_OK)
        *precision = law->precision;
    return status;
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
    emc_status status = require_map(ctx, A, law->dimension);
    if (status != EMC_OK)
        return status;
    emc_mat *covariance = congruence(A, law->covariance);
    fmpq_t minor;
    fmpq_init(minor);
    long order = 0;
    TRY(first_nonpositive_minor(&order, (scalar *)minor, covariance, ctx));
    if (order > 0)
        status = fail(ctx, "the matrix lacks full row rank: row %ld is %s", order - 1,
                      order > 1 ? "a combination of the rows before it" : "zero");
    else
        *image = normal_adopt(matrix_times_vec(A, law->mean), emc_mat_retain(covariance));
    fmpq_clear(minor);
    emc_mat_release(covariance);
    return status;
}

emc_status require_coordinates(emc_context *ctx, const emc_normal *law, const long *indices,
                               long count, const char *what)
{
    emc_status status =
        count < 0 ? fail(ctx, "%s cannot have %ld coordinates", what, count) : EMC_OK;
    bool *seen = allocate(law->dimension, sizeof *seen);
    for (long k = 0; status == EMC_OK && k < count; k++)
        if (indices[k] < 0 || indices[k] >= law->dimension)
            status = fail(ctx, "%ld, in %s, is not one of the coordinates 0..%ld", indices[k], what,
                          law->dimension - 1);
        else if (seen[indices[k]])
            status = fail(ctx, "coordinate %ld comes twice in %s", indices[k], what);
        else
            seen[indices[k]] = true;
    deallocate(seen);
    return status;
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

/* The coordinates in two groups. */
typedef struct {
    const long *seen, *rest;
    long seen_count, rest_count;
} coordinate_split;

/* `slope` has a row for each coordinate of the rest, and a column for each one seen. */
static emc_vec *conditional_mean(const emc_normal *law, coordinate_split split,
                                 const emc_mat *slope, const emc_vec *values)
{
    emc_vec *surprise = emc_vec_new(split.seen_count);
    for (long k = 0; k < split.seen_count; k++)
        fmpq_sub(surprise->entry + k, values->entry + k, law->mean->entry + split.seen[k]);
    emc_vec *mean = matrix_times_vec(slope, surprise);
    for (long i = 0; i < split.rest_count; i++)
        fmpq_add(mean->entry + i, mean->entry + i, law->mean->entry + split.rest[i]);
    emc_vec_release(surprise);
    return mean;
}

/* The conditional covariance is a Schur complement, which is positive definite as the whole is. */
static emc_status condition(emc_normal **given, const emc_normal *law, coordinate_split split,
                            const emc_vec *values, emc_context *ctx)
{
    const emc_mat *S = law->covariance;
    emc_mat *within = submatrix(S, split.seen, split.seen_count, split.seen, split.seen_count);
    emc_mat *across = submatrix(S, split.seen, split.seen_count, split.rest, split.rest_count);
    emc_mat *solution = NULL;
    emc_status status = emc_solve_matrix(&solution, within, across, ctx);
    if (status == EMC_OK) {
        emc_mat *slope = emc_transpose(solution);
        emc_mat *left = submatrix(S, split.rest, split.rest_count, split.rest, split.rest_count);
        emc_mat *explained = matrix_times(slope, across);
        fmpq_mat_sub(left->entries, left->entries, explained->entries);
        *given = normal_adopt(conditional_mean(law, split, slope, values), left);
        emc_mat_release(explained);
        emc_mat_release(slope);
    }
    emc_mat_release(solution);
    emc_mat_release(across);
    emc_mat_release(within);
    return status;
}

emc_status emc_normal_observe(emc_normal **given, const emc_normal *law, const long *indices,
                              long count, const emc_vec *values, emc_context *ctx)
{
    emc_status status = require_coordinates(ctx, law, indices, count, "the indices");
    if (status == EMC_OK)
        status = require_vector(ctx, values, count, "the list of values");
    if (status != EMC_OK)
        return status;
    if (count == law->dimension)
        return fail(ctx, "all %ld coordinates are observed, so none is left", count);
    long *rest = other_coordinates(law->dimension, indices, count);
    status = condition(given, law, (coordinate_split){indices, rest, count, law->dimension - count},
                       values, ctx);
    deallocate(rest);
    return status;
}
