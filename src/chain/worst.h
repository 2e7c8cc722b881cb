/* The worst distances of a stochastic operator's powers from its stationary law, as computations.
 */
#ifndef CHAIN_WORST_H
#define CHAIN_WORST_H

#include "linalg/sparse/operator.h"

typedef struct worst_distances worst_distances;

/* Copies A and pi. Releasing takes NULL. */
worst_distances *worst_distances_new(const linear_operator *A, const vector *pi,
                                     const emc_context *ctx);
void worst_distances_release(worst_distances *W);

/* For t >= 1, given the cycles of the exact route. */
void worst_distance_at(scalar *distance, worst_distances *W, long t, double exact_cost);

/* The operations on balls that it takes. */
double worst_distance_cost(const linear_operator *A, long t, const emc_context *ctx);

#endif
