/* An operator that is applied again and again. Real results remember the steps that made them, and
 * with a stepper they all share one copy of the operator's numbers. */
#ifndef LINALG_SPARSE_STEPPER_H
#define LINALG_SPARSE_STEPPER_H

#include "linalg/sparse/operator.h"

/* Set the operator, which is borrowed, and leave the rest zeroed. */
typedef struct {
    const linear_operator *A;
    struct computation *bundle;
} stepper;

#define STEPPER(name, operator) SCOPED(stepper_clear) stepper name = {operator, NULL }

void stepper_clear(stepper *S);

/* Replace x by x A and by A x. */
void stepper_left(vector *x, stepper *S);
void stepper_right(vector *x, stepper *S);

#endif
