/* The roots of integer polynomials, as exact numbers. */
#ifndef LINALG_SPECTRUM_ALGEBRAIC_H
#define LINALG_SPECTRUM_ALGEBRAIC_H

#include "linalg/spectrum/roots.h"
#include "linalg/spectrum/spectrum.h"

/* Adds the roots of a polynomial other than 0. A real part or a modulus is a fraction if it can be.
 */
emc_status spectrum_add_algebraic(spectrum *S, const fmpz_poly_t p, emc_context *ctx);

/* Adds center - sqrt(square) and center + sqrt(square), as expressions. */
emc_status spectrum_add_quadratic(spectrum *S, scalar center, scalar square, emc_context *ctx);

typedef struct {
    conjugates *roots;
    long index;
} algebraic_root;

/* The root whose size is the modulus of z, unless that is held in some other way. */
bool algebraic_root_behind(algebraic_root *root, const eigenvalue *z);

/* Whether z and w are such roots, and are proved to have one modulus. */
bool algebraic_moduli_tie(const eigenvalue *z, const eigenvalue *w);

#endif
