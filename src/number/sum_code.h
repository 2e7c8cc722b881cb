/* Natural numbers that stand for the entries of a vector in sums. The codes of some entries add up
 * to a code from which the sum of the entries can be read, so sums of reals can be merged by
 * comparing integers. Equal sums of fractions have equal codes; those of reals mostly do.
 *
 * Each entry is written as a rational combination of a few generators, and its code has a digit for
 * each generator. Fractions need the one generator 1. */
#ifndef NUMBER_SUM_CODE_H
#define NUMBER_SUM_CODE_H

#include "number/vector.h"

/* A zeroed one is empty. */
typedef struct {
    emc_vec *of_entry;
    scalar range; /* every code of a sum is below it */

    long digits;
    emc_vec *base, *unit; /* of each digit: its bound, and what a step in it adds to the sum */
    scalar origin;        /* the sum whose code is 0 */
} sum_code;

/* For sums of exactly that many terms, which may repeat. */
emc_status sum_code_init(sum_code *code, const vector *v, long terms, emc_context *ctx);
void sum_code_clear(sum_code *code);

void sum_code_read(scalar *sum, const sum_code *code, scalar coded);

#endif
