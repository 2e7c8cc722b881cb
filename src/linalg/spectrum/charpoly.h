/* Characteristic polynomials. */
#ifndef LINALG_SPECTRUM_CHARPOLY_H
#define LINALG_SPECTRUM_CHARPOLY_H

#include "linalg/scoped.h"
#include "number/vec.h"

/* A positive multiple of det(xI - A), for a square A of fractions. */
emc_status scaled_charpoly(fmpz_poly_t p, const fmpq_mat_t A, emc_context *ctx);

#endif
