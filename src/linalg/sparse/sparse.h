/* Sparse matrices, as weights over a positive total for each row. Outside linalg/, read those
 * through sparse_weight and sparse_total, and build with sparse_builder_put. */
#ifndef LINALG_SPARSE_SPARSE_H
#define LINALG_SPARSE_SPARSE_H

#include "number/vector.h"

#include <flint/fmpz_mat.h>

/* Row i holds weight[k] / denominator[i] in column[k], for start[i] <= k < start[i + 1]. Its
 * columns ascend, no weight is 0, and its denominator is positive and as small as can be. The
 * arrays are filled once, by a builder, and shared from then on.
 *
 * If some entry is no fraction, `general` stands in for both arrays of integers. A real weight that
 * is stored may be 0 in disguise, unless its sign was tested before it was put. */
typedef struct {
    long references;
    long rows, columns;
    long *start;
    int32_t *column;
    fmpz *weight;
    fmpz *denominator;
    fmpz_t base;     /* each prime of a denominator divides it; 0, except in a power */
    scalar *general; /* NULL, or the weights and then the totals */
} sparse_mat;

sparse_mat *sparse_retain(sparse_mat *A);
void sparse_release(sparse_mat *A);
DEFINE_OWNED(sparse_release)

static inline long sparse_entries(const sparse_mat *A)
{
    return A->start[A->rows];
}

static inline bool sparse_is_rational(const sparse_mat *A)
{
    return !A->general;
}

static inline bool sparse_holds_formula(const sparse_mat *A)
{
    return A->general && scalars_hold_formula(A->general, sparse_entries(A) + A->rows);
}

/* Views of stored weight k, and of what the weights of row i are over. */
static inline scalar sparse_weight(const sparse_mat *A, long k)
{
    return A->general ? A->general[k] : scalar_of_integer(A->weight + k);
}

static inline scalar sparse_total(const sparse_mat *A, long i)
{
    return A->general ? A->general[sparse_entries(A) + i] : scalar_of_integer(A->denominator + i);
}

/* Numbers that are no integers, each with its place. */
typedef struct {
    struct placed_scalar {
        long place;
        scalar value;
    } * item;
    long count, capacity;
} placed_scalars;

/* Builds a matrix row by row. Within a row, entries come in any order; those in one column add. */
typedef struct {
    sparse_mat *matrix; /* the finished rows */
    long entries;       /* with those of the open row */
    long row_capacity, entry_capacity;
    placed_scalars open, weights, totals; /* by column; by entry; by row */
} sparse_builder;

/* Declares a builder, which is cleared when its block is left. */
#define SPARSE_BUILDER(name, rows, entries)                                                        \
    SCOPED(sparse_builder_clear) sparse_builder name;                                              \
    sparse_builder_init(&(name), rows, entries)

/* The counts of rows and entries only say how much room to take at first. */
void sparse_builder_init(sparse_builder *builder, long rows, long entries);
void sparse_builder_put(sparse_builder *builder, long column, scalar weight);
void sparse_builder_close_row(sparse_builder *builder, scalar total);

/* A whole row of finite entries, in the given columns or, if those are NULL, in 0..length-1. */
void sparse_builder_put_row(sparse_builder *builder, const long *columns, const scalar *entries,
                            long length);

/* Puts the weights of row i of A, with `shift` added to their columns, and closes the row. */
void sparse_builder_copy_row(sparse_builder *builder, const sparse_mat *A, long i, long shift);

/* The same for a row that is known to be rational. */
void sparse_builder_add(sparse_builder *builder, long column, const fmpz_t weight);
void sparse_builder_end_row(sparse_builder *builder, const fmpz_t denominator);
void sparse_builder_add_row(sparse_builder *builder, const long *columns, const fmpq *entries,
                            long length);

/* Both leave the builder cleared; clearing it again is harmless. */
sparse_mat *sparse_builder_finish(sparse_builder *builder, long columns);
void sparse_builder_clear(sparse_builder *builder);

/* Row i has a single 1, in columns[i]. */
sparse_mat *sparse_selection(const long *columns, long rows, long column_count);
/* Row i has a single 1, in column i + shift, if there is such a column. */
sparse_mat *sparse_diagonal_ones(long rows, long columns, long shift);
sparse_mat *sparse_identity(long size);
sparse_mat *sparse_from_dense(const emc_mat *A);
sparse_mat *sparse_from_row(const vector *row);
sparse_mat *sparse_diagonal(const vector *diagonal);
/* Row i is that of W over `common`, and over row_factor[i] too unless that is NULL. */
sparse_mat *sparse_from_weights(const fmpz_mat_t W, const fmpz *row_factor, const fmpz_t common,
                                const fmpz_t base);
emc_mat *sparse_to_mat(const sparse_mat *A);

/* Whether row i of A and row j of B agree, and whether the matrices do, if no stored weight is 0.
 */
emc_status sparse_rows_equal(bool *equal, const sparse_mat *A, long i, const sparse_mat *B, long j,
                             emc_context *ctx);
emc_status sparse_equal(bool *equal, const sparse_mat *A, const sparse_mat *B, emc_context *ctx);

/* Whether the matrices are held alike, as equal rational ones are. */
bool sparse_identical(const sparse_mat *A, const sparse_mat *B);

/* The bits in the largest weight or denominator. */
long sparse_bits(const sparse_mat *A);

/* The bits in the least common multiple of the rows' totals, which is what a step adds to each
 * number; or a bound that is past `most`. For reals, the bits of a word. */
long sparse_step_bits(const sparse_mat *A, long most);

/* False if it is plain that no power of a square A has all its rows equal. */
bool sparse_may_flatten(const sparse_mat *A);

/* The next two are for rational matrices. */

/* Initialises `common` to the least common multiple of the rows' denominators. */
void sparse_init_denominator(fmpz_t common, const sparse_mat *A);
/* Initialises W to the weights, with each row brought to the denominator `common` unless that is
 * NULL. */
void sparse_init_weights(fmpz_mat_t W, const sparse_mat *A, const fmpz *common);

/* The vector of 1 / total i: its weights bring the rows to one total, which is its scale. */
void sparse_row_scales(vector *scales, const sparse_mat *A);

/* Where entry (i, j) is stored, or -1 if it is 0; by bisection. */
long sparse_find(const sparse_mat *A, long i, long j);
void sparse_entry(scalar *x, const sparse_mat *A, long i, long j);
void sparse_stored_entry(scalar *x, const sparse_mat *A, long i, long k); /* k is in row i */
void sparse_get(fmpq_t x, const sparse_mat *A, long i, long j);           /* of a rational matrix */
void sparse_row(vector *row, const sparse_mat *A, long i); /* its stored entries alone */

/* A matrix read by columns: for start[j] <= m < start[j + 1], column j has the entry that is stored
 * at place[m], in row[m]. Rows ascend. */
typedef struct {
    long *start, *place;
    int32_t *row;
} sparse_columns;

void sparse_columns_init(sparse_columns *columns, const sparse_mat *A);
void sparse_columns_clear(sparse_columns *columns);

/* y = x A and y = A x, where y may be x. Among fractions, the scale of y is that of x times a
 * divisor of the least common multiple of the rows' totals. */
void sparse_apply_left(vector *y, const vector *x, const sparse_mat *A);
void sparse_apply_right(vector *y, const sparse_mat *A, const vector *x);

/* A B, and a A + b B, unless the result is past a limit. */
emc_status sparse_multiply(sparse_mat **product, const sparse_mat *A, const sparse_mat *B,
                           emc_context *ctx);
emc_status sparse_combine(sparse_mat **sum, scalar a, const sparse_mat *A, scalar b,
                          const sparse_mat *B, emc_context *ctx);

#endif
