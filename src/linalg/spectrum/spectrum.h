/* Eigenvalues as exact numbers. doc/algorithms/spectra.md has the arguments. */
#ifndef LINALG_SPECTRUM_SPECTRUM_H
#define LINALG_SPECTRUM_SPECTRUM_H

#include "number/vec.h"

/* The imaginary part is a plain 0 just when the eigenvalue is real. */
typedef struct {
    scalar re, im, modulus;
    long family, rank; /* in a family other than 0, all are real and descend as the rank rises */
} eigenvalue;

/* Eigenvalues with multiplicity, in no order. A zeroed spectrum is empty. */
typedef struct {
    eigenvalue *at;
    long count, capacity;
    bool for_radius;     /* then only the largest modulus of what is added need be right */
    bool has_enclosures; /* whether some are known by balls alone, which prove no tie */
} spectrum;

void spectrum_clear(spectrum *S);

/* Adds a real eigenvalue; and re + i im with its conjugate, for a positive im. */
emc_status spectrum_add_real(spectrum *S, scalar x, emc_context *ctx);
void spectrum_add_pair(spectrum *S, scalar re, scalar im, scalar modulus);

/* Adds the eigenvalues of a square matrix with finite entries; or all but one eigenvalue 1 of a
 * matrix that is known to be stochastic and irreducible. */
emc_status spectrum_add_matrix(spectrum *S, const emc_mat *A, emc_context *ctx);
emc_status spectrum_add_stochastic(spectrum *S, const emc_mat *P, emc_context *ctx);

/* The largest modulus, or 0 if there is none. Among fractions, it is one whenever it can be. */
emc_status spectrum_radius(scalar *radius, const spectrum *S, emc_context *ctx);

/* The eigenvalues, descending; it fails if some are not real. */
emc_status spectrum_real_values(emc_vec **values, spectrum *S, emc_context *ctx);

/* Rows [re, im], by descending modulus, then real part, then imaginary part. */
emc_status spectrum_table(emc_mat **table, spectrum *S, emc_context *ctx);

/* For a square matrix with finite entries. */
emc_status matrix_spectral_radius(scalar *radius, const emc_mat *A, emc_context *ctx);

/* Real root i, ascending from 0 and with multiplicity. The constant term comes first. */
emc_status polynomial_real_root(scalar *root, const emc_vec *coefficients, long i,
                                emc_context *ctx);

#endif
