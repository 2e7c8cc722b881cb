/* A few fractions, the units, of which some given ones are sums with small whole coefficients. Then
 * the exponentials of the given ones are monomials of low degree in those of the units, and what is
 * an identity among the monomials is one among the numbers. */
#ifndef NUMBER_REAL_EXPONENTS_H
#define NUMBER_REAL_EXPONENTS_H

#include "number/vec.h"

#include <flint/fmpz_mat.h>

enum { MOST_EXACT_DEGREE = 1 << 17 };

typedef struct {
    emc_vec *units;
    emc_vec *exponents;      /* distinct, positive and ascending */
    fmpz_mat_t coefficients; /* of each unit, in each exponent */
} exponent_basis;

/* Retains the exponents. If they are small multiples of one fraction, that is the only unit, and no
 * relation among them is lost. Otherwise those with small coefficients are kept. */
void exponent_basis_init(exponent_basis *basis, emc_vec *exponents);
void exponent_basis_clear(exponent_basis *basis);

/* Whether x is such a sum, and if so its coefficient of each unit. */
bool exponent_basis_express(long *coefficients, const exponent_basis *basis, const fmpq_t x);

#endif
