/* The sign of a polynomial between 0 and 1, its roots aside. */
#ifndef LATENT_UNIT_INTERVAL_H
#define LATENT_UNIT_INTERVAL_H

#include "number/vec.h"

typedef enum { UNIT_NEGATIVE = -1, UNIT_ZERO, UNIT_POSITIVE, UNIT_VARIES } unit_sign;

/* The constant term comes first. It is always decided for fractions. */
emc_status sign_on_unit_interval(unit_sign *sign, const scalar *coefficients, long count,
                                 emc_context *ctx);

#endif
