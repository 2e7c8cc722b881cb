/* Correct rounding of any finite scalar, with ties to even. */
#ifndef NUMBER_ROUND_H
#define NUMBER_ROUND_H

#include "number/fraction.h"
#include "number/scalar.h"

/* Declares a decimal that is 0, and is cleared when its block is left. */
#define DECIMAL(name) SCOPED(decimal_clear) decimal name = {{0}, 0}

/* To the nearest multiple of 10^exponent, and to that many significant digits. The caller bounds
 * both, as with require_digits. */
emc_status scalar_round_at(decimal *d, scalar x, long exponent, emc_context *ctx);
emc_status scalar_round(decimal *d, scalar x, long digits, emc_context *ctx);

/* For the rational interface: x rounded to `digits`, or x itself for EMC_EXACT, which fails if it
 * is irrational. `what` names it: "an eigenvalue". */
emc_status scalar_export_rounded(mpq_t result, scalar x, long digits, const char *what,
                                 emc_context *ctx);

static inline emc_status require_rounding(emc_context *ctx, long digits)
{
    return digits == EMC_EXACT ? EMC_OK : require_digits(ctx, digits);
}

#endif
