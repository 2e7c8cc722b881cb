/* Steps of an operator where it or the vector holds reals: one computation, however many steps. */
#ifndef LINALG_SPARSE_REAL_STEPS_H
#define LINALG_SPARSE_REAL_STEPS_H

#include "linalg/sparse/operator.h"
#include "number/real/computation.h"

/* All the numbers in an operator, for many calls below to share. */
computation *operator_bundle(const linear_operator *A);

/* y = x A^steps if `forward`, else A^steps x; y may be x. The bundle is that of A, or NULL. */
void real_steps(vector *y, const linear_operator *A, computation *bundle, const vector *x,
                bool forward, long steps);

#endif
