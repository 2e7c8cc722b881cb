/* Sums of polynomials times powers of positive numbers, and where they change their sign. */
#ifndef PROVE_CHANGES_H
#define PROVE_CHANGES_H

#include "prove/cells.h"

/* Terms c n^degree base^n. They ascend by base and then by degree, and none is 0. */
typedef struct {
    struct monomial {
        scalar c, base;
        long degree;
    } * term;
    long count, capacity;
    emc_context *ctx;
} power_sum;

#define POWER_SUM(name, context) SCOPED(power_sum_clear) power_sum name = {.ctx = (context)}

void power_sum_clear(power_sum *F);
emc_status power_sum_add(power_sum *F, scalar c, scalar base, long degree);

/* Adds, in ascending order, each n > 0 at which the sign is not that at n - 1. */
emc_status find_sign_changes(number_list *changes, const power_sum *F);

#endif
