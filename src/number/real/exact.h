/* Proofs about a real that no ball can give, by running its computation on Calcium's numbers.
 * doc/algorithms/reals.md says what can be proved, and what is trusted. */
#ifndef NUMBER_REAL_EXACT_H
#define NUMBER_REAL_EXACT_H

#include "number/real/computation.h"

typedef enum {
    EXACT_UNKNOWN,
    EXACT_RATIONAL, /* and here is the fraction */
    EXACT_IRRATIONAL,
    EXACT_NONZERO
} exact_finding;

/* Bounds on the products of terms that one question may take. */
#define LITTLE_EFFORT 2e5
#define FULL_EFFORT 3e8

/* Whether x is 0, as EXACT_RATIONAL; and whether it is a fraction. */
exact_finding exact_test_zero(scalar x, double effort, emc_context *ctx);
exact_finding exact_test_rational(scalar *fraction, scalar x, double effort, emc_context *ctx);

/* Narrows the ball of x, if x has been worked out exactly and terms cancelled there. */
void exact_sharpen(arb_t ball, scalar x, long precision);

/* What a computation remembers of such a run; takes NULL. */
void exact_values_free(struct exact_values *values);

#endif
