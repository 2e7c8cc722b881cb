/* The roots of a polynomial with any finite coefficients. */
#ifndef LINALG_SPECTRUM_POLYNOMIAL_H
#define LINALG_SPECTRUM_POLYNOMIAL_H

#include "linalg/spectrum/spectrum.h"

/* The constant term comes first. Unless only the radius is wanted, this is undecided for reals
 * whose roots cannot be told apart. */
emc_status spectrum_add_polynomial(spectrum *S, const emc_vec *coefficients, emc_context *ctx);

#endif
