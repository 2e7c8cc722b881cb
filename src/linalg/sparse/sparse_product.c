/* Products and sums of sparse matrices and vectors. */
#include "base/memory.h"
#include "linalg/dense/matrix.h"
#include "linalg/sparse/dense_product.h"
#include "linalg/sparse/real_steps.h"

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
static void over_row_denominators(vector *quotients, const fmpz *x, const sparse_mat *A)
{
    OWNED(emc_vec_release) emc_vec *entries = emc_vec_new(A->rows);
    for (long i = 0; i < A->rows; i++)
        fmpq_set_fmpz_frac(entries->entry + i, x + i, A->denominator + i);
    vector_from_vec(quotients, entries);
}

static void apply_left(vector *y, const vector *x, const sparse_mat *A)
{
    bool simple = has_one_denominator(A);
    VECTOR(quotients);
    if (!simple)
        over_row_denominators(&quotients, x->numerator, A);
    const fmpz *multipliers = simple ? x->numerator : quotients.numerator;
    _fmpz_vec_zero(y->numerator, y->length);
    for (long i = 0; i < A->rows; i++)
        add_row_multiple(y->numerator, A, i, multipliers + i);
    fmpz_mul(y->denominator, x->denominator, simple ? A->denominator : quotients.denominator);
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

static void apply_right(vector *y, const sparse_mat *A, const vector *x)
{
    INTEGER(common);
    INTEGER(scale);
    fmpz_one(common);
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
}

/* A rational y that has the right length keeps its limbs. */
static void apply(vector *y, const sparse_mat *A, const vector *x, bool forward)
{
    if (!sparse_is_rational(A) || !vector_is_rational(x)) {
        operator_link link = {0, 1, SCALAR_ONE, (sparse_mat *)A};
        real_steps(y, &(linear_operator){2, 1, 1, &link}, NULL, x, forward, 1);
        return;
    }
    long length = forward ? A->columns : A->rows;
    VECTOR(image);
    if (y != x && y->numerator && y->length == length)
        vector_swap(&image, y);
    else
        vector_zeros(&image, length);
    if (forward)
        apply_left(&image, x, A);
    else
        apply_right(&image, A, x);
    vector_swap(y, &image);
}

void sparse_apply_left(vector *y, const vector *x, const sparse_mat *A)
{
    apply(y, A, x, true);
}

void sparse_apply_right(vector *y, const sparse_mat *A, const vector *x)
{
    apply(y, A, x, false);
}

/* One row of a product, gathered densely, with the list of the columns that it has touched. */
typedef struct {
    scalar *sum;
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

/* With `whole` as the product, its entries are taken from there. */
static void add_product_row(sparse_builder *builder, row_accumulator *row, const sparse_mat *A,
                            long i, const sparse_mat *B, const emc_mat *whole)
{
    SCALAR(total);
    SCALAR(multiplier);
    bool are_integers = sparse_is_rational(A) && sparse_is_rational(B);
    scalar_set(&total, SCALAR_ONE);
    for (long k = A->start[i]; !whole && k < A->start[i + 1]; k++)
        scalar_include_divisor(&total, sparse_total(B, A->column[k]));
    for (long k = A->start[i]; !whole && k < A->start[i + 1]; k++) {
        long j = A->column[k];
        scalar_divexact(&multiplier, total, sparse_total(B, j));
        scalar_mul(&multiplier, multiplier, sparse_weight(A, k));
        for (long m = B->start[j]; m < B->start[j + 1]; m++) {
            scalar *sum = row->sum + B->column[m];
            if (are_integers)
                fmpz_addmul(&sum->fraction.num, &multiplier.fraction.num, B->weight + m);
            else
                scalar_addmul(sum, multiplier, sparse_weight(B, m));
        }
    }
    long count = touch_columns(row, A, i, B);
    if (count < B->columns)
        qsort(row->touched, count, sizeof *row->touched, compare_int32);
    for (long k = 0; k < count; k++) {
        long j = count < B->columns ? row->touched[k] : k;
        sparse_builder_put(builder, j, whole ? *mat_at(whole, i, j) : row->sum[j]);
        scalar_clear(row->sum + j);
    }
    if (!whole)
        scalar_mul(&total, total, sparse_total(A, i));
    sparse_builder_close_row(builder, total);
}

/* Counts the entries of A B from the patterns alone, and stops as soon as they are too many. */
static emc_status count_product(long *entries, row_accumulator *row, const sparse_mat *A,
                                const sparse_mat *B, emc_context *ctx)
{
    double bits = (double)(sparse_bits(A) + sparse_bits(B));
    *entries = 0;
    for (long i = 0; i < A->rows; i++) {
        *entries += touch_columns(row, A, i, B);
        TRY(require_room(ctx, (double)*entries, bits, "the matrix"));
    }
    for (long j = 0; j < B->columns; j++)
        row->last_row[j] = 0;
    return EMC_OK;
}

static emc_mat *dense_real_product(const sparse_mat *A, const sparse_mat *B)
{
    OWNED(emc_mat_release) emc_mat *left = sparse_to_mat(A);
    OWNED(emc_mat_release) emc_mat *right = sparse_to_mat(B);
    return matrix_times(left, right);
}

emc_status sparse_multiply(sparse_mat **product, const sparse_mat *A, const sparse_mat *B,
                           emc_context *ctx)
{
    bool is_dense = dense_product_pays(A, B);
    if (is_dense && sparse_is_rational(A) && sparse_is_rational(B))
        return dense_product(product, A, B, ctx);
    OWNED(deallocate) scalar *sum = scalars_new(B->columns); /* each row leaves zeros */
    OWNED(deallocate) long *last_row = allocate(B->columns, sizeof *last_row);
    OWNED(deallocate) int32_t *touched = allocate(B->columns, sizeof *touched);
    row_accumulator row = {sum, last_row, touched};
    long entries;
    TRY(count_product(&entries, &row, A, B, ctx));
    OWNED(emc_mat_release) emc_mat *whole = is_dense ? dense_real_product(A, B) : NULL;
    SPARSE_BUILDER(builder, A->rows, entries);
    for (long i = 0; i < A->rows; i++)
        add_product_row(&builder, &row, A, i, B, whole);
    *product = sparse_builder_finish(&builder, B->columns);
    return EMC_OK;
}

/* Merges row i of each matrix, times its multiplier, into the builder's open row. */
static void merge_rows(sparse_builder *builder, long i, scalar a, const sparse_mat *A, scalar b,
                       const sparse_mat *B)
{
    SCALAR(weight);
    long k = A->start[i], m = B->start[i];
    while (k < A->start[i + 1] || m < B->start[i + 1]) {
        long in_a = k < A->start[i + 1] ? A->column[k] : A->columns;
        long in_b = m < B->start[i + 1] ? B->column[m] : B->columns;
        scalar_clear(&weight);
        if (in_a <= in_b)
            scalar_addmul(&weight, a, sparse_weight(A, k++));
        if (in_b <= in_a)
            scalar_addmul(&weight, b, sparse_weight(B, m++));
        sparse_builder_put(builder, FLINT_MIN(in_a, in_b), weight);
    }
}

emc_status sparse_combine(sparse_mat **sum, scalar a, const sparse_mat *A, scalar b,
                          const sparse_mat *B, emc_context *ctx)
{
    long entries = FLINT_MIN(sparse_entries(A) + sparse_entries(B), A->rows * A->columns);
    double bits = (double)FLINT_MAX(sparse_bits(A), sparse_bits(B));
    TRY(require_room(ctx, (double)entries, bits, "the matrix"));
    SPARSE_BUILDER(builder, A->rows, entries);
    SCALAR(of_A);
    SCALAR(of_B);
    VECTOR(shares);
    for (long i = 0; i < A->rows; i++) {
        scalar_div(&of_A, a, sparse_total(A, i));
        scalar_div(&of_B, b, sparse_total(B, i));
        vector_from_weights(&shares, (scalar[]){of_A, of_B}, 2, SCALAR_ONE);
        merge_rows(&builder, i, vector_weight(&shares, 0), A, vector_weight(&shares, 1), B);
        sparse_builder_close_row(&builder, vector_scale(&shares));
    }
    *sum = sparse_builder_finish(&builder, A->columns);
    return EMC_OK;
}
