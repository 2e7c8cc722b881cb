/* Fractions that stand for reals where no verdict rests on them. */
#ifndef REGRESS_ROUGH_H
#define REGRESS_ROUGH_H

#include "number/round.h"

enum { ROUGH_DIGITS = 40 };

/* x itself, unless it is irrational; and 0 only if x is 0. */
static inline emc_status rough_fraction(scalar *rough, scalar x, emc_context *ctx)
{
    SCALAR(y);
    scalar_set(&y, x);
    scalar_simplify(&y, ctx);
    if (scalar_is_real(y)) {
        DECIMAL(rounded);
        TRY(scalar_round(&rounded, y, ROUGH_DIGITS, ctx));
        scalar_clear(&y);
        TRY(decimal_get_fmpq(&y.fraction, &rounded, ctx));
    }
    scalar_swap(rough, &y);
    return EMC_OK;
}

#endif
