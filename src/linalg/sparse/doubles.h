/* Stochastic matrices in doubles, and panels of laws that they move on, each with a proved bound on
 * its error. The bound is on the sum of a row's errors, which a stochastic matrix never stretches.
 */
#ifndef LINALG_SPARSE_DOUBLES_H
#define LINALG_SPARSE_DOUBLES_H

#include "linalg/sparse/sparse.h"

enum { PANEL_LAWS = 32 };

/* Twice the most relative error of an operation. */
#define DOUBLE_ERROR 0x1p-52

/* Held by columns: column j has value[m] in row[m], for start[j] <= m < start[j + 1]. */
typedef struct {
    long size, longest;
    long *start;
    int32_t *row;
    double *value;
    double error;
} double_matrix;

/* Entry j of law w is at[j][w]. */
typedef struct {
    long size;
    double (*at)[PANEL_LAWS];
    void *allocation;
    double error;
} law_panel;

/* The quotient of two positive numbers, at most 1, with an error below 2 DOUBLE_ERROR times itself,
 * or else below DOUBLE_ERROR squared. */
emc_status probability_double(double *p, scalar weight, scalar total, emc_context *ctx);

/* Each of these is zeroed at first, and may be cleared after a failure. */
emc_status double_matrix_init(double_matrix *M, const sparse_mat *A, emc_context *ctx);
void double_matrix_init_square(double_matrix *square, const double_matrix *M, int threads);
void double_matrix_clear(double_matrix *M);

/* The laws that are certain of the states from `first` on; past the last state, of that again. */
void law_panel_init(law_panel *X, long size, long first);
void law_panel_clear(law_panel *X);

/* Y = X M, where Y is not X. */
void law_panel_step(law_panel *Y, const law_panel *X, const double_matrix *M);

#endif
