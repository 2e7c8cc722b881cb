/* Upper bounds on the moment generating function of a sum along a finite chain. */
#ifndef DIAGNOSTICS_TILT_H
#define DIAGNOSTICS_TILT_H

#include "linalg/sparse/operator.h"
#include "number/arb.h"

/* A step B and a first law p, with every number rounded up to a double. */
typedef struct upper_chain upper_chain;

/* The step is borrowed. Freeing takes NULL. */
emc_status upper_chain_new(upper_chain **U, const linear_operator *step, const vector *first,
                           emc_context *ctx);
void upper_chain_free(upper_chain *U);
DEFINE_OWNED(upper_chain_free)

/* A double that is at least the size of every point of the ball, and at least 2^-1000. */
double upper_double(const arb_t x);

/* A ball around a number that is at least p D (B D)^(N-1) 1, the mean of the product of a factor
 * for each of N states in a row. D is the diagonal of those factors, none of them above 2^200. */
void upper_chain_product(arb_t bound, const upper_chain *U, const double *factor, long N);

#endif
