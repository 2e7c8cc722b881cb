/* Sparse elimination modulo p, on diagonal pivots that cause little fill, for as long as that is
 * cheaper than dense elimination. The rows and columns that are left form the core. */
#ifndef LINALG_SOLVE_MARKOWITZ_H
#define LINALG_SOLVE_MARKOWITZ_H

#include "linalg/solve/panels.h"
#include "linalg/solve/runs.h"

/* In the given order, A = L (D + core) U, with L and U unit triangular and D diagonal. */
typedef struct {
    long size, pivots;
    int32_t *order;   /* the pivots, and then the indices of the core */
    int32_t *inverse; /* by index: the entry of D^-1, or 1 in the core */
    entry_list lower; /* -L, off the diagonal */
    entry_list upper; /* -U, off the diagonal */
    panel_mat core;
} sparse_elimination;

/* A zero on the diagonal is left to the core, so this fails only if the core and its factors would
 * not fit in memory; and early, if that is still so after that many new terms. Clear the result in
 * any case. Costs, for each pivot, the lengths of the rows that it changes. */
emc_status sparse_elimination_init(sparse_elimination *result, const run_mat *A, long size,
                                   modulus p, double most_fill, emc_context *ctx);
void sparse_elimination_clear(sparse_elimination *result);

#endif
