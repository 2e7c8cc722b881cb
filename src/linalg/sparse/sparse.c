/* Sparse matrices: their life, the plainest ones, and reading them. */
#include "linalg/sparse/sparse.h"

#include "base/memory.h"

#include <string.h>

#include <flint/fmpz_vec.h>

sparse_mat *sparse_retain(sparse_mat *A)
{
    A->references++;
    return A;
}

void sparse_release(sparse_mat *A)
{
    if (!A || --A->references > 0)
        return;
    _fmpz_vec_clear(A->weight, sparse_entries(A));
    _fmpz_vec_clear(A->denominator, A->rows);
    fmpz_clear(A->base);
    scalars_free(A->general, sparse_entries(A) + A->rows);
    deallocate(A->column);
    deallocate(A->start);
    deallocate(A);
}

sparse_mat *sparse_selection(const long *columns, long rows, long column_count)
{
    const fmpz_t one = {1};
    sparse_builder builder;
    sparse_builder_init(&builder, rows, rows);
    for (long i = 0; i < rows; i++) {
        sparse_builder_add(&builder, columns[i], one);
        sparse_builder_end_row(&builder, one);
    }
    return sparse_builder_finish(&builder, column_count);
}

sparse_mat *sparse_diagonal_ones(long rows, long columns, long shift)
{
    const fmpz_t one = {1};
    sparse_builder builder;
    sparse_builder_init(&builder, rows, FLINT_MIN(rows, columns));
    for (long i = 0; i < rows; i++) {
        if (i + shift >= 0 && i + shift < columns)
            sparse_builder_add(&builder, i + shift, one);
        sparse_builder_end_row(&builder, one);
    }
    return sparse_builder_finish(&builder, columns);
}

sparse_mat *sparse_identity(long size)
{
    return sparse_diagonal_ones(size, size, 0);
}

sparse_mat *sparse_from_dense(const emc_mat *A)
{
    long rows = emc_mat_rows(A), columns = emc_mat_columns(A);
    SPARSE_BUILDER(builder, rows, rows * columns);
    for (long i = 0; i < rows; i++)
        sparse_builder_put_row(&builder, NULL, columns > 0 ? mat_at(A, i, 0) : NULL, columns);
    return sparse_builder_finish(&builder, columns);
}

sparse_mat *sparse_from_row(const vector *row)
{
    SPARSE_BUILDER(builder, 1, row->length);
    for (long j = 0; j < row->length; j++)
        sparse_builder_put(&builder, j, vector_weight(row, j));
    sparse_builder_close_row(&builder, vector_scale(row));
    return sparse_builder_finish(&builder, row->length);
}

sparse_mat *sparse_diagonal(const vector *diagonal)
{
    SPARSE_BUILDER(builder, diagonal->length, diagonal->length);
    for (long i = 0; i < diagonal->length; i++) {
        sparse_builder_put(&builder, i, vector_weight(diagonal, i));
        sparse_builder_close_row(&builder, vector_scale(diagonal));
    }
    return sparse_builder_finish(&builder, diagonal->length);
}

sparse_mat *sparse_from_weights(const fmpz_mat_t W, const fmpz *row_factor, const fmpz_t common,
                                const fmpz_t base)
{
    long rows = fmpz_mat_nrows(W), columns = fmpz_mat_ncols(W);
    INTEGER(denominator);
    fmpz_set(denominator, common);
    sparse_builder builder;
    sparse_builder_init(&builder, rows, rows * columns);
    fmpz_set(builder.matrix->base, base);
    for (long i = 0; i < rows; i++) {
        for (long j = 0; j < columns; j++)
            sparse_builder_add(&builder, j, fmpz_mat_entry(W, i, j));
        if (row_factor)
            fmpz_mul(denominator, row_factor + i, common);
        sparse_builder_end_row(&builder, denominator);
    }
    return sparse_builder_finish(&builder, columns);
}

void sparse_stored_entry(scalar *x, const sparse_mat *A, long i, long k)
{
    if (A->general) {
        scalar_div(x, sparse_weight(A, k), sparse_total(A, i));
        return;
    }
    scalar_set(x, scalar_of_integer(A->weight + k));
    fmpz_set(&x->fraction.den, A->denominator + i);
    if (fmpz_is_zero(A->base))
        fmpq_canonicalise(&x->fraction);
    else
        fraction_reduce(&x->fraction, A->base);
}

emc_mat *sparse_to_mat(const sparse_mat *A)
{
    emc_mat *dense = emc_mat_new(A->rows, A->columns);
    for (long i = 0; i < A->rows; i++)
        for (long k = A->start[i]; k < A->start[i + 1]; k++)
            sparse_stored_entry(mat_at(dense, i, A->column[k]), A, i, k);
    return dense;
}

static bool same_columns(const sparse_mat *A, long i, const sparse_mat *B, long j)
{
    long length = A->start[i + 1] - A->start[i];
    return length == B->start[j + 1] - B->start[j] &&
           !memcmp(A->column + A->start[i], B->column + B->start[j], length * sizeof *A->column);
}

static bool rows_identical(const sparse_mat *A, long i, const sparse_mat *B, long j)
{
    bool same =
        same_columns(A, i, B, j) && scalar_identical(sparse_total(A, i), sparse_total(B, j));
    for (long k = A->start[i], m = B->start[j]; same && k < A->start[i + 1]; k++, m++)
        same = scalar_identical(sparse_weight(A, k), sparse_weight(B, m));
    return same;
}

/* A rational row is stored in one way only. */
emc_status sparse_rows_equal(bool *equal, const sparse_mat *A, long i, const sparse_mat *B, long j,
                             emc_context *ctx)
{
    *equal = rows_identical(A, i, B, j);
    if (*equal || (!A->general && !B->general) || !same_columns(A, i, B, j))
        return EMC_OK;
    VECTOR(of_A);
    VECTOR(of_B);
    sparse_row(&of_A, A, i);
    sparse_row(&of_B, B, j);
    return vector_equal(equal, &of_A, &of_B, ctx);
}

emc_status sparse_equal(bool *equal, const sparse_mat *A, const sparse_mat *B, emc_context *ctx)
{
    bool same = A->rows == B->rows && A->columns == B->columns;
    for (long i = 0; same && i < A->rows; i++)
        TRY(sparse_rows_equal(&same, A, i, B, i, ctx));
    *equal = same;
    return EMC_OK;
}

bool sparse_identical(const sparse_mat *A, const sparse_mat *B)
{
    bool same = A->rows == B->rows && A->columns == B->columns;
    for (long i = 0; same && i < A->rows; i++)
        same = rows_identical(A, i, B, i);
    return same;
}

long sparse_bits(const sparse_mat *A)
{
    if (A->general)
        return FLINT_BITS;
    return FLINT_MAX(max_bits(A->weight, sparse_entries(A)), max_bits(A->denominator, A->rows));
}

long sparse_step_bits(const sparse_mat *A, long most)
{
    INTEGER(common);
    fmpz_one(common);
    for (long i = 0; i < A->rows && (long)fmpz_bits(common) <= most; i++)
        include_denominator(common, A->denominator + i);
    return A->general ? FLINT_BITS : (long)fmpz_bits(common);
}

void sparse_init_denominator(fmpz_t common, const sparse_mat *A)
{
    fmpz_init_set_ui(common, 1);
    for (long i = 0; i < A->rows; i++)
        include_denominator(common, A->denominator + i);
}

void sparse_init_weights(fmpz_mat_t W, const sparse_mat *A, const fmpz *common)
{
    INTEGER(scale);
    fmpz_one(scale);
    fmpz_mat_init(W, A->rows, A->columns);
    for (long i = 0; i < A->rows; i++) {
        if (common)
            fmpz_divexact(scale, common, A->denominator + i);
        for (long k = A->start[i]; k < A->start[i + 1]; k++)
            fmpz_mul(fmpz_mat_entry(W, i, A->column[k]), A->weight + k, scale);
    }
}

void sparse_row_scales(vector *scales, const sparse_mat *A)
{
    if (sparse_is_rational(A)) {
        vector_zeros(scales, A->rows);
        sparse_init_denominator(scales->denominator, A);
        for (long i = 0; i < A->rows; i++)
            fmpz_divexact(scales->numerator + i, scales->denominator, A->denominator + i);
        return;
    }
    OWNED(emc_vec_release) emc_vec *inverses = emc_vec_new(A->rows);
    for (long i = 0; i < A->rows; i++)
        scalar_div(inverses->at + i, SCALAR_ONE, sparse_total(A, i));
    vector_from_vec(scales, inverses);
}

long sparse_find(const sparse_mat *A, long i, long j)
{
    long low = A->start[i], high = A->start[i + 1];
    while (low < high) {
        long middle = low + (high - low) / 2;
        if (A->column[middle] < j)
            low = middle + 1;
        else
            high = middle;
    }
    return low < A->start[i + 1] && A->column[low] == j ? low : -1;
}

void sparse_entry(scalar *x, const sparse_mat *A, long i, long j)
{
    long k = sparse_find(A, i, j);
    if (k < 0)
        scalar_clear(x);
    else
        sparse_stored_entry(x, A, i, k);
}

void sparse_get(fmpq_t x, const sparse_mat *A, long i, long j)
{
    sparse_entry((scalar *)x, A, i, j);
}

void sparse_row(vector *row, const sparse_mat *A, long i)
{
    long length = A->start[i + 1] - A->start[i];
    OWNED(deallocate) scalar *views = allocate(length, sizeof *views);
    for (long k = 0; k < length; k++)
        views[k] = sparse_weight(A, A->start[i] + k);
    vector_from_weights(row, views, length, sparse_total(A, i));
}

/* A counting sort, filled from the end so that each start comes to rest at its column's front. */
void sparse_columns_init(sparse_columns *columns, const sparse_mat *A)
{
    columns->start = allocate(A->columns + 1, sizeof *columns->start);
    columns->place = allocate(sparse_entries(A), sizeof *columns->place);
    columns->row = allocate(sparse_entries(A), sizeof *columns->row);
    for (long k = 0; k < sparse_entries(A); k++)
        columns->start[A->column[k]]++;
    for (long j = 0; j < A->columns; j++)
        columns->start[j + 1] += columns->start[j];
    for (long i = A->rows - 1; i >= 0; i--) {
        for (long k = A->start[i]; k < A->start[i + 1]; k++) {
            long m = --columns->start[A->column[k]];
            columns->place[m] = k;
            columns->row[m] = (int32_t)i;
        }
    }
}

void sparse_columns_clear(sparse_columns *columns)
{
    deallocate(columns->start);
    deallocate(columns->place);
    deallocate(columns->row);
}
