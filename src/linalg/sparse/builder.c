/* Building a sparse matrix. Rows of integers go straight into its arrays. Other numbers wait aside
 * until their row is closed; if they are not all fractions, until the matrix is finished. */
#include "linalg/sparse/sparse.h"

#include "base/memory.h"

#include <stdlib.h>

#include <flint/fmpz_vec.h>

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
    INTEGER(denominator);
    fmpz_one(denominator);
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
}

static void place_scalar(placed_scalars *list, long place, scalar value)
{
    list->item = reserve(list->item, &list->capacity, list->count + 1, sizeof *list->item);
    list->item[list->count] = (struct placed_scalar){place, SCALAR_ZERO};
    scalar_set(&list->item[list->count++].value, value);
}

static void placed_scalars_clear(placed_scalars *list)
{
    for (long k = 0; k < list->count; k++)
        scalar_clear(&list->item[k].value);
    deallocate(list->item);
    *list = (placed_scalars){0};
}

void sparse_builder_put(sparse_builder *builder, long column, scalar weight)
{
    if (scalar_is_integer(weight))
        sparse_builder_add(builder, column, &weight.fraction.num);
    else if (!scalar_is_zero(weight))
        place_scalar(&builder->open, column, weight);
}

static int compare_places(const void *a, const void *b)
{
    return (int)(((const struct placed_scalar *)a)->place -
                 ((const struct placed_scalar *)b)->place);
}

/* Takes all of the open row out of the builder, with one weight for each column, ascending. */
static void take_open_row(placed_scalars *row, sparse_builder *builder)
{
    sparse_mat *A = builder->matrix;
    SCOPED(placed_scalars_clear) placed_scalars all = builder->open;
    builder->open = (placed_scalars){0};
    while (builder->entries > sparse_entries(A)) {
        fmpz *weight = A->weight + --builder->entries;
        place_scalar(&all, A->column[builder->entries], scalar_of_integer(weight));
        fmpz_clear(weight);
    }
    if (all.count > 1)
        qsort(all.item, all.count, sizeof *all.item, compare_places);
    for (long k = 0; k < all.count;) {
        struct placed_scalar *first = all.item + k++;
        for (; k < all.count && all.item[k].place == first->place; k++)
            scalar_add(&first->value, first->value, all.item[k].value);
        if (!scalar_is_zero(first->value))
            place_scalar(row, first->place, first->value);
    }
}

/* The arrays of integers get a 1 in place of each real. */
static void close_general_row(sparse_builder *builder, scalar total)
{
    SCOPED(placed_scalars_clear) placed_scalars row = {0};
    take_open_row(&row, builder);
    OWNED(deallocate) scalar *views = allocate(row.count, sizeof *views);
    for (long k = 0; k < row.count; k++)
        views[k] = row.item[k].value;
    VECTOR(entries);
    vector_from_weights(&entries, views, row.count, total);
    for (long k = 0; k < row.count; k++) {
        if (entries.general)
            place_scalar(&builder->weights, builder->entries, views[k]);
        sparse_builder_add(builder, row.item[k].place,
                           entries.general ? &(fmpz){1} : entries.numerator + k);
    }
    if (entries.general)
        place_scalar(&builder->totals, builder->matrix->rows, total);
    sparse_builder_end_row(builder, entries.general ? &(fmpz){1} : entries.denominator);
}

void sparse_builder_close_row(sparse_builder *builder, scalar total)
{
    if (builder->open.count == 0 && scalar_is_integer(total))
        sparse_builder_end_row(builder, &total.fraction.num);
    else
        close_general_row(builder, total);
}

void sparse_builder_put_row(sparse_builder *builder, const long *columns, const scalar *entries,
                            long length)
{
    if (scalars_are_rational(entries, length)) {
        sparse_builder_add_row(builder, columns, (const fmpq *)entries, length);
        return;
    }
    for (long k = 0; k < length; k++)
        sparse_builder_put(builder, columns ? columns[k] : k, entries[k]);
    sparse_builder_close_row(builder, SCALAR_ONE);
}

void sparse_builder_copy_row(sparse_builder *builder, const sparse_mat *A, long i, long shift)
{
    for (long k = A->start[i]; k < A->start[i + 1]; k++)
        sparse_builder_put(builder, shift + A->column[k], sparse_weight(A, k));
    sparse_builder_close_row(builder, sparse_total(A, i));
}

static scalar *general_values(const sparse_builder *builder)
{
    const sparse_mat *A = builder->matrix;
    scalar *weight = scalars_new(builder->entries + A->rows), *total = weight + builder->entries;
    for (long k = 0; k < builder->entries; k++)
        scalar_set(weight + k, sparse_weight(A, k));
    for (long i = 0; i < A->rows; i++)
        scalar_set(total + i, sparse_total(A, i));
    for (long k = 0; k < builder->weights.count; k++)
        scalar_set(weight + builder->weights.item[k].place, builder->weights.item[k].value);
    for (long k = 0; k < builder->totals.count; k++)
        scalar_set(total + builder->totals.item[k].place, builder->totals.item[k].value);
    return weight;
}

sparse_mat *sparse_builder_finish(sparse_builder *builder, long columns)
{
    sparse_mat *A = builder->matrix;
    A->columns = columns;
    if (builder->entries < builder->entry_capacity / 2)
        resize_entries(builder, builder->entries);
    if (builder->totals.count > 0)
        A->general = general_values(builder);
    builder->matrix = NULL;
    sparse_builder_clear(builder);
    return A;
}

void sparse_builder_clear(sparse_builder *builder)
{
    sparse_mat *A = builder->matrix;
    if (A)
        _fmpz_vec_zero(A->weight + sparse_entries(A), builder->entries - sparse_entries(A));
    sparse_release(A);
    placed_scalars_clear(&builder->open);
    placed_scalars_clear(&builder->weights);
    placed_scalars_clear(&builder->totals);
    *builder = (sparse_builder){0};
}
