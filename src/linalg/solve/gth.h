/* Elimination without subtraction, after Grassmann, Taksar and Heyman, over any field. */
#ifndef LINALG_SOLVE_GTH_H
#define LINALG_SOLVE_GTH_H

#include "linalg/solve/markov.h"

/* The inputs are each member's total and then its weights. Without an anchor, neither this nor a
 * substitution subtracts. */
emc_status gth_factor(computation **result, const markov_system *system, emc_context *ctx);

/* Replaces a right-hand side by its solution. */
void gth_solve(vector *x, computation *factored, solve_side side);

/* The same on the elements of a field, given the outputs of the factorisation there. */
void gth_substitute(void *values, const computation *factored, const void *outputs, solve_side side,
                    field *K);

/* The sum, over the pivots, of 1 + neighbours^2. */
double gth_work(const computation *factored);

#endif
