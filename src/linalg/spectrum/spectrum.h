/* Eigenvalues, held exactly as the irreducible factors of characteristic polynomials. */
#ifndef LINALG_SPECTRUM_SPECTRUM_H
#define LINALG_SPECTRUM_SPECTRUM_H

#include "base/vec.h"
#include "linalg/spectrum/roots.h"

/* A zeroed spectrum is empty. */
typedef struct {
    conjugates *factor;
    long factors, capacity;
} spectrum;

void spectrum_clear(spectrum *S);

/* Adds the eigenvalues of a square matrix with finite entries. With `except_one`, an eigenvalue 1,
 * which it must have, is set aside. */
emc_status spectrum_add_matrix(spectrum *S, const fmpq_mat_t A, bool except_one, emc_context *ctx);

/* The largest modulus, or 0 for an empty spectrum; `what` names it if it is irrational. */
emc_status spectral_radius(mpq_t radius, spectrum *S, long digits, const char *what,
                           emc_context *ctx);

#endif
