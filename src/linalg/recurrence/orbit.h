/* The orbit of a vector under a square operator, as computations: balls come at a cost that hardly
 * grows with the time, and fractions, if they are wanted after all, from the exact engine. */
#ifndef LINALG_RECURRENCE_ORBIT_H
#define LINALG_RECURRENCE_ORBIT_H

#include "linalg/recurrence/recurrence.h"

typedef struct orbit orbit;

/* The vectors x A^k if `forward`, and else A^k x. Only the latter may have a probe, which is
 * otherwise NULL, and whose products with them are the terms. All is copied. */
orbit *orbit_new(const vector *x, const linear_operator *A, bool forward, const vector *probe,
                 power_shape shape, const emc_context *ctx);
void orbit_release(orbit *O);
DEFINE_OWNED(orbit_release)

/* Each is given the cycles of its exact route. The first is for an orbit with no probe. */
void orbit_vector(vector *y, orbit *O, long k, double exact_cost);
void orbit_term(scalar *y, orbit *O, recurrence_order order, long k, double exact_cost);

/* About the cycles that a first ball takes, if the powers of A soon come to rest. */
double orbit_cost(const linear_operator *A, long k);

#endif
