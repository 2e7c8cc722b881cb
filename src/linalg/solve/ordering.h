/* The order and the pattern of fronts.h, pivot by pivot, for a set of states. */
#ifndef LINALG_SOLVE_ORDERING_H
#define LINALG_SOLVE_ORDERING_H

#include "linalg/solve/markov.h"

/* Pivot r is the member with rank r. When it is eliminated, its neighbours are the later pivots
 * later[start[r]], ..., later[start[r + 1] - 1], ascending. */
typedef struct {
    long size;
    long *rank; /* by place in the set */
    long *start, *later;
    double work; /* the sum over the pivots of 1 + neighbours^2 */
} ordering;

/* With the anchor last. Clear the result in any case. */
emc_status ordering_init(ordering *order, const markov_system *system, emc_context *ctx);
void ordering_clear(ordering *order);

#endif
