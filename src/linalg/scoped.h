/* FLINT's objects as variables that are cleared when their block is left. Each starts as 0. */
#ifndef LINALG_SCOPED_H
#define LINALG_SCOPED_H

#include "number/scalar.h"

#include <flint/fmpq_poly.h>
#include <flint/fmpz_mat.h>
#include <flint/fmpz_poly.h>

#define FRACTION(name) SCOPED(scoped_fraction_clear) fmpq_t name = {{0, 1}}
#define POLYNOMIAL(name) SCOPED(polynomial_clear) fmpz_poly_t name = {{0}}

#define RATIONAL_POLYNOMIAL(name)                                                                  \
    SCOPED(rational_polynomial_clear) fmpq_poly_t name;                                            \
    fmpq_poly_init(name)

#define INTEGER_MATRIX(name, rows, columns)                                                        \
    SCOPED(integer_matrix_clear) fmpz_mat_t name;                                                  \
    fmpz_mat_init(name, rows, columns)

static inline void scoped_fraction_clear(fmpq_t *x)
{
    fmpq_clear(*x);
}

static inline void polynomial_clear(fmpz_poly_t *p)
{
    fmpz_poly_clear(*p);
}

static inline void rational_polynomial_clear(fmpq_poly_t *p)
{
    fmpq_poly_clear(*p);
}

static inline void integer_matrix_clear(fmpz_mat_t *A)
{
    fmpz_mat_clear(*A);
}

#endif
