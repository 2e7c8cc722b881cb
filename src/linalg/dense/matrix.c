/* The dense matrix functions: FLINT's, behind checks of shape and size. */
#include "linalg/dense/matrix.h"

#include "base/number.h"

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
    fmpz_t common;
    fmpz_init(common);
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
    fmpz_clear(common);
    return bits;
}

void column_init_vec(fmpq_mat_t column, const emc_vec *v)
{
    fmpq_mat_init(column, v->length, 1);
    for (long i = 0; i < v->length; i++)
        fmpq_set(fmpq_mat_entry(column, i, 0), v->entry + i);
}

emc_vec *column_to_vec(const fmpq_mat_t column)
{
    emc_vec *v = emc_vec_new(fmpq_mat_nrows(column));
    for (long i = 0; i < v->length; i++)
        fmpq_set(v->entry + i, fmpq_mat_entry(column, i, 0));
    return v;
}

emc_mat *submatrix(const emc_mat *A, const long *rows, long row_count, const long *columns,
                   long column_count)
{
    emc_mat *part = emc_mat_new(row_count, column_count);
    for (long i = 0; i < row_count; i++)
        for (long j = 0; j < column_count; j++)
            fmpq_set(mat_entry(part, i, j),
                     mat_entry(A, rows ? rows[i] : i, columns ? columns[j] : j));
    return part;
}

emc_mat *matrix_times(const emc_mat *A, const emc_mat *B)
{
    emc_mat *product = emc_mat_new(emc_mat_rows(A), emc_mat_columns(B));
    fmpq_mat_mul(product->entries, A->entries, B->entries);
    return product;
}

emc_mat *congruence(const emc_mat *A, const emc_mat *S)
{
    emc_mat *half = matrix_times(A, S), *transpose = emc_transpose(A);
    emc_mat *product = matrix_times(half, transpose);
    emc_mat_release(transpose);
    emc_mat_release(half);
    return product;
}

emc_vec *matrix_times_vec(const emc_mat *A, const emc_vec *v)
{
    fmpq_mat_t column, product;
    column_init_vec(column, v);
    fmpq_mat_init(product, emc_mat_rows(A), 1);
    fmpq_mat_mul(product, A->entries, column);
    emc_vec *result = column_to_vec(product);
    fmpq_mat_clear(product);
    fmpq_mat_clear(column);
    return result;
}

emc_status emc_identity(emc_mat **identity, long n, emc_context *ctx)
{
    if (n < 0)
        return fail(ctx, "the size of a matrix cannot be %ld", n);
    emc_status status = require_room(ctx, (double)n * (double)n, 1, "the identity matrix");
    if (status != EMC_OK)
        return status;
    *identity = emc_mat_new(n, n);
    fmpq_mat_one((*identity)->entries);
    return EMC_OK;
}

emc_mat *emc_transpose(const emc_mat *A)
{
    emc_mat *transpose = emc_mat_new(emc_mat_columns(A), emc_mat_rows(A));
    fmpq_mat_transpose(transpose->entries, A->entries);
    return transpose;
}

emc_status emc_det(mpq_t det, const emc_mat *A, emc_context *ctx)
{
    emc_status status = require_square(ctx, A, "the matrix");
    if (status == EMC_OK)
        status = require_room(ctx, 1, minor_bits(A->entries), "the determinant");
    if (status != EMC_OK)
        return status;
    fmpq_t value;
    fmpq_init(value);
    fmpq_mat_det(value, A->entries);
    return number_export(det, value, EMC_OK);
}
