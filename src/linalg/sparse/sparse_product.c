/* Products and sums of sparse matrices and vectors. */
#include "base/memory.h"
#include "linalg/sparse/dense_product.h"

#include <stdlib.h>

#include <flint/fmpz_vec.h>

static bool has_one_denominator(const sparse_mat *A)
{
    for (long i = 1; i < A->rows; i++)
        if (!fmpz_equal(A->denominator + i, A->denominator))
            return false;
    return A->rows > 0;
}

static void add_row_multiple(fmpz *y, const sparse_mat *A, long i, const fmpz_t multiplier)
{
    if (fmpz_is_zero(multiplier))
        return;
    for (long k = A->start[i]; k < A->start[i + 1]; k++)
        fmpz_addmul(y + A->column[k], multiplier, A->weight + k);
}

/* The quotients x_i / d_i over their least common denominator. Cancelling first matters: under a
 * stationary law x_i tends to be a multiple of d_i, and the common multiple of the d_i is huge. */
static void init_over_row_denominators(scaled_vec *quotients, const fmpz *x, const sparse_mat *A)
{
    fmpq *entries = allocate(A->rows, sizeof *entries);
    for (long i = 0; i < A->rows; i++)
        fmpq_set_fmpz_frac(entries + i, x + i, A->denominator + i);
    scaled_vec_init_entries(quotients, entries, A->rows);
    for (long i = 0; i < A->rows; i++)
        fmpq_clear(entries + i);
    deallocate(entries);
}

void sparse_apply_left(scaled_vec *y, const scaled_vec *x, const sparse_mat *A)
{
    bool simple = has_one_denominator(A);
    scaled_vec quotients = {0};
    if (!simple)
        init_over_row_denominators(&quotients, x->numerator, A);
    const fmpz *multipliers = simple ? x->numerator : quotients.numerator;
    _fmpz_vec_zero(y->numerator, y->length);
    for (long i = 0; i < A->rows; i++)
        add_row_multiple(y->numerator, A, i, multipliers + i);
    fmpz_mul(y->denominator, x->denominator, simple ? A->denominator : quotients.denominator);
    scaled_vec_clear(&quotients);
}

/* Leaves the old value's limbs in place, to be used again. */
static void row_dot(fmpz_t dot, const sparse_mat *A, long i, const fmpz *x)
{
    long k = A->start[i], end = A->start[i + 1];
    if (k == end) {
        fmpz_zero(dot);
        return;
    }
    fmpz_mul(dot, x + A->column[k], A->weight + k);
    for (k++; k < end; k++)
        fmpz_addmul(dot, x + A->column[k], A->weight + k);
}

void sparse_apply_right(scaled_vec *y, const sparse_mat *A, const scaled_vec *x)
{
    fmpz_t common, scale;
    fmpz_init_set_ui(common, 1);
    fmpz_init(scale);
    for (long i = 0; i < A->rows; i++) {
        row_dot(y->numerator + i, A, i, x->numerator);
        if (!fmpz_is_zero(y->numerator + i))
            include_denominator(common, A->denominator + i);
    }
    for (long i = 0; i < A->rows; i++) {
        if (fmpz_is_zero(y->numerator + i) || fmpz_equal(common, A->denominator + i))
            continue;
        fmpz_divexact(scale, common, A->denominator + i);
        fmpz_mul(y->numerator + i, y->numerator + i, scale);
    }
    fmpz_mul(y->denominator, x->denominator, common);
    fmpz_clear(common);
    fmpz_clear(scale);
}

/* One row of a product, gathered densely, with the list of the columns that it has touched. */
typedef struct {
    fmpz *sum;
    long *last_row; /* that touched each column, counting from 1 */
    int32_t *touched;
} row_accumulator;

/* Lists the columns in which row i of A B has a term, and returns their count. */
static long touch_columns(row_accumulator *row, const sparse_mat *A, long i, const sparse_mat *B)
{
    long count = 0;
    for (long k = A->start[i]; k < A->start[i + 1] && count < B->columns; k++) {
        for (long m = B->start[A->column[k]]; m < B->start[A->column[k] + 1]; m++) {
            if (row->last_row[B->column[m]] != i + 1)
                row->touched[count++] = B->column[m];
            row->last_row[B->column[m]] = i + 1;
        }
    }
    return count;
}

static int compare_int32(const void *a, const void *b)
{
    return *(const int32_t *)a - *(const int32_t *)b;
}

static void add_product_row(sparse_builder *builder, row_accumulator *row, const sparse_mat *A,
                            long i, const sparse_mat *B)
{
    fmpz_t common, multiplier;
    fmpz_init_set_ui(common, 1);
    fmpz_init(multiplier);
    for (long k = A->start[i]; k < A->start[i + 1]; k++)
        include_denominator(common, B->denominator + A->column[k]);
    for (long k = A->start[i]; k < A->start[i + 1]; k++) {
        fmpz_divexact(multiplier, common, B->denominator + A->column[k]);
        fmpz_mul(multiplier, multiplier, A->weight + k);
        add_row_multiple(row->sum, B, A->column[k], multiplier);
    }
    long count = touch_columns(row, A, i, B);
    if (count < B->columns)
        qsort(row->touched, count, sizeof *row->touched, compare_int32);
    for (long k = 0; k < count; k++) {
        long j = count < B->columns ? row->touched[k] : k;
        sparse_builder_add(builder, j, row->sum + j);
        fmpz_zero(row->sum + j);
    }
    fmpz_mul(common, common, A->denominator + i);
    sparse_builder_end_row(builder, common);
    fmpz_clear(common);
    fmpz_clear(multiplier);
}

/* Counts the entries of A B from the patterns alone, and stops as soon as they are too many. */
static emc_status count_product(long *entries, row_accumulator *row, const sparse_mat *A,
                                const sparse_mat *B, emc_context *ctx)
{
    double bits = (double)(sparse_bits(A) + sparse_bits(B));
    emc_status status = EMC_OK;
    *entries = 0;
    for (long i = 0; status == EMC_OK && i < A->rows; i++) {
        *entries += touch_columns(row, A, i, B);
        status = require_room(ctx, (double)*entries, bits, "the matrix");
    }
    for (long j = 0; j < B->columns; j++)
        row->last_row[j] = 0;
    return status;
}

emc_status sparse_multiply(sparse_mat **product, const sparse_mat *A, const sparse_mat *B,
                           emc_context *ctx)
{
    if (dense_product_pays(A, B))
        return dense_product(product, A, B, ctx);
    row_accumulator row = {allocate(B->columns, sizeof(fmpz)), allocate(B->columns, sizeof(long)),
                           allocate(B->columns, sizeof(int32_t))};
    long entries;
    emc_status status = count_product(&entries, &row, A, B, ctx);
    if (status == EMC_OK) {
        sparse_builder builder;
        sparse_builder_init(&builder, A->rows, entries);
        for (long i = 0; i < A->rows; i++)
            add_product_row(&builder, &row, A, i, B);
        *product = sparse_builder_finish(&builder, B->columns);
    }
    deallocate(row.sum);
    deallocate(row.last_row);
    deallocate(row.touched);
    return status;
}

/* Merges row i of each matrix, times its integer multiplier, into the builder's open row. */
static void merge_rows(sparse_builder *builder, long i, const fmpz_t a, const sparse_mat *A,
                       const fmpz_t b, const sparse_mat *B)
{
    fmpz_t weight;
    fmpz_init(weight);
    long k = A->start[i], m = B->start[i];
    while (k < A->start[i + 1] || m < B->start[i + 1]) {
        long in_a = k < A->start[i + 1] ? A->column[k] : A->columns;
        long in_b = m < B->start[i + 1] ? B->column[m] : B->columns;
        fmpz_zero(weight);
        if (in_a <= in_b)
            fmpz_addmul(weight, a, A->weight + k++);
        if (in_b <= in_a)
            fmpz_addmul(weight, b, B->weight + m++);
        sparse_builder_add(builder, FLINT_MIN(in_a, in_b), weight);
    }
    fmpz_clear(weight);
}

emc_status sparse_combine(sparse_mat **sum, const fmpq_t a, const sparse_mat *A, const fmpq_t b,
                          const sparse_mat *B, emc_context *ctx)
{
    long entries = FLINT_MIN(sparse_entries(A) + sparse_entries(B), A->rows * A->columns);
    double bits = (double)FLINT_MAX(sparse_bits(A), sparse_bits(B));
    emc_status status = require_room(ctx, (double)entries, bits, "the matrix");
    if (status != EMC_OK)
        return status;
    sparse_builder builder;
    sparse_builder_init(&builder, A->rows, entries);
    emc_vec *scales = emc_vec_new(2);
    for (long i = 0; i < A->rows; i++) {
        fmpq_div_fmpz(scales->entry, a, A->denominator + i);
        fmpq_div_fmpz(scales->entry + 1, b, B->denominator + i);
        scaled_vec multipliers;
        scaled_vec_init_vec(&multipliers, scales);
        merge_rows(&builder, i, multipliers.numerator, A, multipliers.numerator + 1, B);
        sparse_builder_end_row(&builder, multipliers.denominator);
        scaled_vec_clear(&multipliers);
    }
    emc_vec_release(scales);
    *sum = sparse_builder_finish(&builder, A->columns);
    return EMC_OK;
}
