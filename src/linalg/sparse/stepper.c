#include "linalg/sparse/stepper.h"

#include "linalg/sparse/real_steps.h"

void stepper_clear(stepper *S)
{
    computation_release(TAKE(S->bundle));
}

static void step(vector *x, stepper *S, bool forward)
{
    bool is_real = !vector_is_rational(x) || !operator_is_rational(S->A);
    if (is_real && !S->bundle)
        S->bundle = operator_bundle(S->A);
    if (is_real)
        real_steps(x, S->A, S->bundle, x, forward, 1);
    else if (forward)
        operator_apply_left(x, x, S->A);
    else
        operator_apply_right(x, S->A, x);
}

void stepper_left(vector *x, stepper *S)
{
    step(x, S, true);
}

void stepper_right(vector *x, stepper *S)
{
    step(x, S, false);
}
