/* Sparse rational matrices, as integer weights over a denominator for each row. */
#ifndef LINALG_SPARSE_SPARSE_H
#define LINALG_SPARSE_SPARSE_H

#include "base/vec.h"
#include <flint/fmpz_mat.h>

/* Row i holds weight[k] / denominator[i] in column[k], for start[i] <= k < start[i + 1]. Its
 * columns ascend, no weight is 0, and its denominator is positive and as small as can be. The
 * arrays are filled once, by a builder, and shared from then on. */
typedef struct {
    long references;
    long rows, columns;
    long *start;
    int32_t *column;
    fmpz *weight;
    fmpz *denominator;
    fmpz_t base; /* each prime of a denominator divides it; 0, except in a power */
} sparse_mat;

sparse_mat *sparse_retain(sparse_mat *A);
void sparse_release(sparse_mat *A);
DEFINE_OWNED(sparse_release)

static inline long sparse_entries(const sparse_mat *A)
{
    return A->start[A->rows];
}

/* Builds a matrix row by row. Within a row, entries come in any order; those in one column add. */
typedef struct {
    sparse_mat *matrix; /* the finished rows */
    long entries;       /* with those of the open row */
    long row_capacity, entry_capacity;
} sparse_builder;

/* The counts of rows and entries only say how much room to take at first. */
void sparse_builder_init(sparse_builder *builder, long rows, long entries);
void sparse_builder_add(sparse_builder *builder, long column, const fmpz_t weight);
void sparse_builder_end_row(sparse_builder *builder, const fmpz_t denominator);

/* A whole row of finite rationals, in the given columns or, if those are NULL, in 0..length-1. */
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
sparse_mat *sparse_from_dense(const fmpq_mat_t A);
sparse_mat *sparse_from_row(const scaled_vec *row);
/* Row i is that of W over `common`, and over row_factor[i] too unless that is NULL. */
sparse_mat *sparse_from_weights(const fmpz_mat_t W, const fmpz *row_factor, const fmpz_t common,
                                const fmpz_t base);
emc_mat *sparse_to_mat(const sparse_mat *A);
bool sparse_equal(const sparse_mat *A, const sparse_mat *B);

/* The bits in the largest weight or denominator. */
long sparse_bits(const sparse_mat *A);

/* Initialises `common` to the least common multiple of the rows' denominators. */
void sparse_init_denominator(fmpz_t common, const sparse_mat *A);
/* Initialises W to the weights, with each row brought to the denominator `common` unless that is
 * NULL. */
void sparse_init_weights(fmpz_mat_t W, const sparse_mat *A, const fmpz *common);
/* The vector of 1 / denominator[i]: its numerators bring the rows to one denominator. */
void sparse_init_row_scales(scaled_vec *scales, const sparse_mat *A);

/* Where entry (i, j) is stored, or -1 if it is 0; by bisection. */
long sparse_find(const sparse_mat *A, long i, long j);
void sparse_get(fmpq_t x, const sparse_mat *A, long i, long j);

/* A matrix read by columns: for start[j] <= m < start[j + 1], column j has the entry that is stored
 * at place[m], in row[m]. Rows ascend. */
typedef struct {
    long *start, *place;
    int32_t *row;
} sparse_columns;

void sparse_columns_init(sparse_columns *columns, const sparse_mat *A);
void sparse_columns_clear(sparse_columns *columns);

/* y = x A and y = A x, where y is initialised to the right length and is not x. The denominator
 * of y is that of x times a divisor of the least common multiple of the rows' denominators. */
void sparse_apply_left(scaled_vec *y, const scaled_vec *x, const sparse_mat *A);
void sparse_apply_right(scaled_vec *y, const sparse_mat *A, const scaled_vec *x);

/* A B, and a A + b B, unless the result is past a limit. */
emc_status sparse_multiply(sparse_mat **product, const sparse_mat *A, const sparse_mat *B,
                           emc_context *ctx);
emc_status sparse_combine(sparse_mat **sum, const fmpq_t a, const sparse_mat *A, const fmpq_t b,
                          const sparse_mat *B, emc_context *ctx);

#endif
