/* Two ways to add up many numbers. */
#ifndef NUMBER_SUM_H
#define NUMBER_SUM_H

#include "number/scalar.h"

/* For any terms. The entries of a solved system have nearly the same long denominator, and one gcd
 * with a numerator costs more than all the rest, so a run of such terms is added over a common
 * denominator and reduced once. Runs, and reals, are added as a balanced tree: that costs
 * near-linear time, where adding one by one is quadratic. As in a binary counter, partial[k] holds
 * 2^k of them when bit k of `count` is set; the others are not initialised. */
typedef struct {
    fmpq run; /* not reduced */
    unsigned long count;
    scalar partial[FLINT_BITS];
} scalar_sum;

/* Declares an empty sum, which is cleared when its block is left. */
#define SCALAR_SUM(name)                                                                           \
    SCOPED(scalar_sum_clear) scalar_sum name;                                                      \
    (name).run = (fmpq){0, 1}, (name).count = 0

void scalar_sum_clear(scalar_sum *sum);
void scalar_sum_add(scalar_sum *sum, scalar term);
void scalar_sum_addmul(scalar_sum *sum, scalar x, scalar y);

/* Gives the total, and empties the sum. */
void scalar_sum_take(scalar *total, scalar_sum *sum);

/* For when there are many sums at once, and denominators that repeat or divide each other, as those
 * of one solution do. The gcd of two long numbers is dear, so it is put off when two long fractions
 * meet. A long fraction that meets only short ones stays in lowest terms for next to nothing, and
 * never needs that gcd. */
typedef struct {
    scalar sum;
    bool untidy; /* whether the sum may not be in lowest terms, and so is no scalar yet */
} accumulator;

#define ACCUMULATOR(name) SCOPED(accumulator_clear) accumulator name = {SCALAR_ZERO, false}

/* An array of empty ones, to deallocate once they are empty again. */
accumulator *accumulators_new(long count);
void accumulator_clear(accumulator *a);

/* Add weight * x, and weight / total; these are quickest for whole weights and totals. */
void accumulator_addmul(accumulator *a, scalar weight, scalar x);
void accumulator_add_quotient(accumulator *a, scalar weight, scalar total);
void accumulator_divide(accumulator *a, scalar total);

/* Gives the sum, and empties the accumulator. */
void accumulator_take(scalar *sum, accumulator *a);

#endif
