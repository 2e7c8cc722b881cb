/* Elimination without subtraction, after Grassmann, Taksar and Heyman, over any field. */
#ifndef LINALG_SOLVE_GTH_H
#define LINALG_SOLVE_GTH_H

#include "linalg/solve/markov.h"

emc_status gth_factor(computation **result, const markov_system *system, emc_context *ctx);

/* Replaces a right-hand side by its solution. */
void gth_solve(vector *x, computation *factored, solve_side side);

#endif
