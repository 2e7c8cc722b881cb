/* The dense matrix functions: FLINT's, behind checks of shape and size. */
#include "linalg/dense/matrix.h"

#include "number/fraction.h"
#include "number/sum.h"

#include <math.h>

emc_status require_square(emc_context *ctx, const emc_mat *A, const char *what)
{
    if (emc_mat_rows(A) != emc_mat_columns(A))
        return fail(ctx, "%s must be square, but it is %ld by %ld", what, emc_mat_rows(A),
                    emc_mat_columns(A));
    return require_finite_matrix(ctx, A, what);
}

/* Hadamard's inequality, with each row's length bounded through its largest entry. */
double minor_bits(const fmpq_mat_t A)
{
    double bits = 0;
    INTEGER(common);
    for (long i = 0; i < fmpq_mat_nrows(A); i++) {
        long largest = 0, nonzero = 1;
        fmpz_one(common);
        for (long j = 0; j < fmpq_mat_ncols(A); j++) {
            const fmpq *x = fmpq_mat_entry(A, i, j);
            long size = (long)fmpz_bits(fmpq_numref(x)) - (long)fmpz_bits(fmpq_denref(x)) + 1;
            largest = FLINT_MAX(largest, size);
            nonzero += !fmpq_is_zero(x);
            include_denominator(common, fmpq_denref(x));
        }
        bits += (double)fmpz_bits(common) + (double)largest + log2((double)nonzero) / 2;
    }
    return bits;
}

emc_mat *column_from_vec(const emc_vec *v)
{
    emc_mat *column = emc_mat_new(v->length, 1);
    for (long i = 0; i < v->length; i++)
        scalar_set(mat_at(column, i, 0), v->at[i]);
    return column;
}

emc_vec *column_to_vec(const emc_mat *column)
{
    emc_vec *v = emc_vec_new(emc_mat_rows(column));
    for (long i = 0; i < v->length; i++)
        scalar_set(v->at + i, *mat_at(column, i, 0));
    return v;
}

emc_mat *submatrix(const emc_mat *A, const long *rows, long row_count, const long *columns,
                   long column_count)
{
    emc_mat *part = emc_mat_new(row_count, column_count);
    for (long i = 0; i < row_count; i++)
        for (long j = 0; j < column_count; j++)
            scalar_set(mat_at(part, i, j),
                       *mat_at(A, rows ? rows[i] : i, columns ? columns[j] : j));
    return part;
}

/* A short sum of products stays an expression that can be shown. */
static emc_mat *product_by_entries(const emc_mat *A, const emc_mat *B)
{
    emc_mat *product = emc_mat_new(emc_mat_rows(A), emc_mat_columns(B));
    for (long i = 0; i < emc_mat_rows(A); i++)
        for (long j = 0; j < emc_mat_columns(B); j++)
            for (long k = 0; k < emc_mat_columns(A); k++)
                scalar_addmul(mat_at(product, i, j), *mat_at(A, i, k), *mat_at(B, k, j));
    return product;
}

emc_mat *matrix_times(const emc_mat *A, const emc_mat *B)
{
    enum { SHORT_SUM = 3 };
    if (!mat_is_rational(A) || !mat_is_rational(B))
        return (emc_mat_columns(A) <= SHORT_SUM ? product_by_entries : real_matrix_times)(A, B);
    emc_mat *product = emc_mat_new(emc_mat_rows(A), emc_mat_columns(B));
    fmpq_mat_mul(product->entries, A->entries, B->entries);
    return product;
}

emc_mat *matrix_addmul(const emc_mat *A, const emc_mat *B, scalar c)
{
    emc_mat *sum = submatrix(A, NULL, emc_mat_rows(A), NULL, emc_mat_columns(A));
    for (long i = 0; i < emc_mat_rows(A); i++)
        for (long j = 0; j < emc_mat_columns(A); j++)
            scalar_addmul(mat_at(sum, i, j), c, *mat_at(B, i, j));
    return sum;
}

emc_mat *congruence(const emc_mat *A, const emc_mat *S)
{
    OWNED(emc_mat_release) emc_mat *half = matrix_times(A, S);
    OWNED(emc_mat_release) emc_mat *transpose = emc_transpose(A);
    return matrix_times(half, transpose);
}

emc_vec *matrix_times_vec(const emc_mat *A, const emc_vec *v)
{
    OWNED(emc_mat_release) emc_mat *column = column_from_vec(v);
    OWNED(emc_mat_release) emc_mat *product = matrix_times(A, column);
    return column_to_vec(product);
}

emc_status emc_identity(emc_mat **identity, long n, emc_context *ctx)
{
    if (n < 0)
        return fail(ctx, "the size of a matrix cannot be %ld", n);
    TRY(require_room(ctx, (double)n * (double)n, 1, "the identity matrix"));
    *identity = emc_mat_new(n, n);
    fmpq_mat_one((*identity)->entries);
    return EMC_OK;
}

emc_mat *emc_transpose(const emc_mat *A)
{
    emc_mat *transpose = emc_mat_new(emc_mat_columns(A), emc_mat_rows(A));
    for (long i = 0; i < emc_mat_rows(A); i++)
        for (long j = 0; j < emc_mat_columns(A); j++)
            scalar_set(mat_at(transpose, j, i), *mat_at(A, i, j));
    return transpose;
}

emc_status matrix_det(scalar *det, const emc_mat *A, emc_context *ctx)
{
    TRY(require_square(ctx, A, "the matrix"));
    if (!mat_is_rational(A)) {
        real_matrix_det(det, A);
        return EMC_OK;
    }
    TRY(require_room(ctx, 1, minor_bits(A->entries), "the determinant"));
    scalar_clear(det);
    fmpq_mat_det(&det->fraction, A->entries);
    return EMC_OK;
}

emc_status emc_det(mpq_t det, const emc_mat *A, emc_context *ctx)
{
    SCALAR(value);
    TRY(matrix_det(&value, A, ctx));
    return scalar_export(det, value, ctx);
}
