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

/* Some steps through an operator, from one side. */
typedef struct journey journey;
journey *journey_new(const linear_operator *A, bool forward, long steps);
void journey_free(void *data);
DEFINE_OWNED(journey_free)

/* Marks the places to which one step leads from those marked in `from`, which may be the same. */
void journey_spread(bool *support, const bool *from, const journey *j);

/* A bundle with that many more places at its end. */
computation *operator_bundle_with(const linear_operator *A, long more);

/* Sets the entries of a square A, which are 0, in rows of `stride` places, from its bundle. */
void operator_form_in_field(void *matrix, long stride, const linear_operator *A,
                            const void *numbers, field *K);

/* Sets y to the outputs of c over a scale, where those are the image of x after one step or more;
 * but to a plain 0 where no route leads. */
void take_supported_outputs(vector *y, computation *c, const linear_operator *A, const vector *x,
                            bool forward, long steps, scalar scale);

/* A copy of A with its deferred fractions settled; to clear even after a failure. */
emc_status operator_init_settled(linear_operator *settled, const linear_operator *A,
                                 emc_context *ctx);

#endif
