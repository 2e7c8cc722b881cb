/* Building and reading sparse matrices. */
#include "linalg/sparse/sparse.h"

#include "base/memory.h"

#include <stdlib.h>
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
    deallocate(A->column);
    deallocate(A->start);
    deallocate(A);
}

static void resize_rows(sparse_builder *builder, long capacity)
{
    sparse_mat *A = builder->matrix;
    A->start = reallocate(A->start, capacity + 1, sizeof *A->start);
    A->denominator = reallocate(A->denominator, capacity, sizeof *A->denominator);
    builder->row_capacity = capacity;
}

static void resize_entries(sparse_builder *builder, long capacity)
{
    sparse_mat *A = builder->matrix;
    A->column = reallocate(A->column, capacity, sizeof *A->column);
    A->weight = reallocate(A->weight, capacity, sizeof *A->weight);
    builder->entry_capacity = capacity;
}

void sparse_builder_init(sparse_builder *builder, long rows, long entries)
{
    *builder = (sparse_builder){.matrix = allocate(1, sizeof(sparse_mat))};
    resize_rows(builder, rows);
    resize_entries(builder, entries);
    builder->matrix->references = 1;
    builder->matrix->start[0] = 0;
}

/* A new entry of the open row, with weight 0. */
static fmpz *open_entry(sparse_builder *builder, long column)
{
    if (builder->entries == builder->entry_capacity)
        resize_entries(builder, builder->entries + builder->entries / 2 + 8);
    builder->matrix->column[builder->entries] = (int32_t)column;
    fmpz *weight = builder->matrix->weight + builder->entries++;
    fmpz_init(weight);
    return weight;
}

void sparse_builder_add(sparse_builder *builder, long column, const fmpz_t weight)
{
    if (!fmpz_is_zero(weight))
        fmpz_set(open_entry(builder, column), weight);
}

typedef struct {
    int32_t column;
    fmpz weight;
} row_entry;

static int compare_columns(const void *a, const void *b)
{
    return ((const row_entry *)a)->column - ((const row_entry *)b)->column;
}

/* Sorts a row, adds up the entries of each column, drops zeros, and returns how many are left. */
static long tidy_row(int32_t *column, fmpz *weight, long length)
{
    row_entry *sorted = allocate(length, sizeof *sorted);
    for (long k = 0; k < length; k++)
        sorted[k] = (row_entry){column[k], weight[k]};
    qsort(sorted, length, sizeof *sorted, compare_columns);
    long kept = 0;
    for (long k = 0; k < length;) {
        column[kept] = sorted[k].column;
        weight[kept] = sorted[k].weight;
        for (k++; k < length && sorted[k].column == column[kept]; k++) {
            fmpz_add(weight + kept, weight + kept, &sorted[k].weight);
            fmpz_clear(&sorted[k].weight);
        }
        kept += !fmpz_is_zero(weight + kept);
    }
    deallocate(sorted);
    return kept;
}

static bool ascends(const int32_t *column, long length)
{
    for (long k = 1; k < length; k++)
        if (column[k] <= column[k - 1])
            return false;
    return true;
}

void sparse_builder_end_row(sparse_builder *builder, const fmpz_t denominator)
{
    sparse_mat *A = builder->matrix;
    if (A->rows == builder->row_capacity)
        resize_rows(builder, A->rows + A->rows / 2 + 4);
    long first = A->start[A->rows], length = builder->entries - first;
    if (!ascends(A->column + first, length))
        length = tidy_row(A->column + first, A->weight + first, length);
    fmpz_init_set(A->denominator + A->rows, denominator);
    cancel_factors_of(A->weight + first, length, A->denominator + A->rows, A->base);
    A->start[++A->rows] = builder->entries = first + length;
}

void sparse_builder_add_row(sparse_builder *builder, const long *columns, const fmpq *entries,
                            long length)
{
    fmpz_t denominator;
    fmpz_init_set_ui(denominator, 1);
    for (long k = 0; k < length; k++)
        include_denominator(denominator, fmpq_denref(entries + k));
    for (long k = 0; k < length; k++) {
        if (fmpq_is_zero(entries + k))
            continue;
        fmpz *weight = open_entry(builder, columns ? columns[k] : k);
        fmpz_divexact(weight, denominator, fmpq_denref(entries + k));
        fmpz_mul(weight, weight, fmpq_numref(entries + k));
    }
    sparse_builder_end_row(builder, denominator);
    fmpz_clear(denominator);
}

sparse_mat *sparse_builder_finish(sparse_builder *builder, long columns)
{
    sparse_mat *A = builder->matrix;
    A->columns = columns;
    if (builder->entries < builder->entry_capacity / 2)
        resize_entries(builder, builder->entries);
    *builder = (sparse_builder){0};
    return A;
}

void sparse_builder_clear(sparse_builder *builder)
{
    sparse_mat *A = builder->matrix;
    if (A)
        _fmpz_vec_zero(A->weight + sparse_entries(A), builder->entries - sparse_entries(A));
    sparse_release(A);
    *builder = (sparse_builder){0};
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

sparse_mat *sparse_from_dense(const fmpq_mat_t A)
{
    long rows = fmpq_mat_nrows(A), columns = fmpq_mat_ncols(A);
    sparse_builder builder;
    sparse_builder_init(&builder, rows, rows * columns);
    for (long i = 0; i < rows; i++)
        sparse_builder_add_row(&builder, NULL, columns > 0 ? fmpq_mat_entry(A, i, 0) : NULL,
                               columns);
    return sparse_builder_finish(&builder, columns);
}

sparse_mat *sparse_from_row(const scaled_vec *row)
{
    sparse_builder builder;
    sparse_builder_init(&builder, 1, row->length);
    for (long j = 0; j < row->length; j++)
        sparse_builder_add(&builder, j, row->numerator + j);
    sparse_builder_end_row(&builder, row->denominator);
    return sparse_builder_finish(&builder, row->length);
}

sparse_mat *sparse_from_weights(const fmpz_mat_t W, const fmpz *row_factor, const fmpz_t common,
                                const fmpz_t base)
{
    long rows = fmpz_mat_nrows(W), columns = fmpz_mat_ncols(W);
    fmpz_t denominator;
    fmpz_init_set(denominator, common);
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
    fmpz_clear(denominator);
    return sparse_builder_finish(&builder, columns);
}

/* Entry k, which is in row i. */
static void get_stored(fmpq_t x, const sparse_mat *A, long i, long k)
{
    if (fmpz_is_zero(A->base)) {
        fmpq_set_fmpz_frac(x, A->weight + k, A->denominator + i);
        return;
    }
    fmpz_set(fmpq_numref(x), A->weight + k);
    fmpz_set(fmpq_denref(x), A->denominator + i);
    fraction_reduce(x, A->base);
}

emc_mat *sparse_to_mat(const sparse_mat *A)
{
    emc_mat *dense = emc_mat_new(A->rows, A->columns);
    for (long i = 0; i < A->rows; i++)
        for (long k = A->start[i]; k < A->start[i + 1]; k++)
            get_stored(mat_entry(dense, i, A->column[k]), A, i, k);
    return dense;
}

/* The stored form is canonical. */
bool sparse_equal(const sparse_mat *A, const sparse_mat *B)
{
    return A->rows == B->rows && A->columns == B->columns &&
           memcmp(A->start, B->start, (A->rows + 1) * sizeof *A->start) == 0 &&
           memcmp(A->column, B->column, sparse_entries(A) * sizeof *A->column) == 0 &&
           _fmpz_vec_equal(A->weight, B->weight, sparse_entries(A)) &&
           _fmpz_vec_equal(A->denominator, B->denominator, A->rows);
}

long sparse_bits(const sparse_mat *A)
{
    return FLINT_MAX(max_bits(A->weight, sparse_entries(A)), max_bits(A->denominator, A->rows));
}

void sparse_init_denominator(fmpz_t common, const sparse_mat *A)
{
    fmpz_init_set_ui(common, 1);
    for (long i = 0; i < A->rows; i++)
        include_denominator(common, A->denominator + i);
}

void sparse_init_weights(fmpz_mat_t W, const sparse_mat *A, const fmpz *common)
{
    fmpz_t scale;
    fmpz_init_set_ui(scale, 1);
    fmpz_mat_init(W, A->rows, A->columns);
    for (long i = 0; i < A->rows; i++) {
        if (common)
            fmpz_divexact(scale, common, A->denominator + i);
        for (long k = A->start[i]; k < A->start[i + 1]; k++)
            fmpz_mul(fmpz_mat_entry(W, i, A->column[k]), A->weight + k, scale);
    }
    fmpz_clear(scale);
}

void sparse_init_row_scales(scaled_vec *scales, const sparse_mat *A)
{
    scaled_vec_init(scales, A->rows);
    sparse_init_denominator(scales->denominator, A);
    for (long i = 0; i < A->rows; i++)
        fmpz_divexact(scales->numerator + i, scales->denominator, A->denominator + i);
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

void sparse_get(fmpq_t x, const sparse_mat *A, long i, long j)
{
    long k = sparse_find(A, i, j);
    if (k < 0)
        fmpq_zero(x);
    else
        get_stored(x, A, i, k);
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
