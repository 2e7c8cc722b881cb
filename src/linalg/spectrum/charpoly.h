/* Characteristic polynomials. */
#ifndef LINALG_SPECTRUM_CHARPOLY_H
#define LINALG_SPECTRUM_CHARPOLY_H

#include "number/vec.h"

#include <flint/fmpz_poly.h>

/* Declares an integer polynomial that is 0, and is cleared when its block is left. */
#define POLYNOMIAL(name) SCOPED(polynomial_clear) fmpz_poly_t name = {{0}}

static inline void polynomial_clear(fmpz_poly_t *p)
{
    fmpz_poly_clear(*p);
}

/* A positive multiple of det(xI - A), for a square A of fractions. */
emc_status scaled_charpoly(fmpz_poly_t p, const fmpq_mat_t A, emc_context *ctx);

#endif
