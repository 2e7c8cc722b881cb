/* Linear relations with constant coefficients: finding one from terms, and jumping ahead by it. */
#ifndef LINALG_RECURRENCE_RELATION_H
#define LINALG_RECURRENCE_RELATION_H

#include "number/vec.h"

#include <flint/fmpq.h>
#include <flint/fmpq_poly.h>
#include <flint/fmpz_poly.h>

/* Looks for the monic f of least degree, at most `degree`, with sum_j f_j t[i + j] = 0 wherever the
 * `count` >= 2 degree terms reach. It gives up on coefficients past `bits` bits a degree; if the
 * terms begin an integer sequence that has such an f, and `bits` is infinite, it cannot fail. */
bool relation_find(fmpz_poly_t f, const fmpz *t, long count, long degree, double bits, int threads);

/* Sets g to a divisor of `scale` such that the roots of the monic f over g are still algebraic
 * integers, and f to their polynomial. */
void relation_shrink(fmpz_poly_t f, fmpz_t g, const fmpz_t scale);

/* Replaces r by its square. */
void polynomial_square(fmpz_poly_t r, emc_context *ctx);

/* x^k modulo the monic f, unless its coefficients grow past a limit. */
emc_status relation_power(fmpz_poly_t r, const fmpz_poly_t f, long k, emc_context *ctx);

/* The sequence with sum_k t_k x^(-k-1) = numerator / denominator, read as t_k / scale^k. The
 * fraction is proper and its denominator is monic. */
typedef struct {
    fmpq_poly_t numerator;
    fmpz_poly_t denominator;
    fmpz_t scale;
} rational_sequence;

/* The sequence t_k / (common scale^k), from a relation f of the t_k and the first deg f of them. */
void sequence_init(rational_sequence *s, const fmpz_poly_t f, const fmpz *t, const fmpz_t common,
                   const fmpz_t scale);
void sequence_init_set(rational_sequence *s, const rational_sequence *source);
void sequence_clear(rational_sequence *s);

/* The sum of term k times z^k, as a quotient; constant terms first, the denominator's 1. */
void sequence_series(emc_vec **numerator, emc_vec **denominator, const rational_sequence *s);

/* Replaces s by its partial sums. */
void sequence_accumulate(rational_sequence *s);

/* Removes the part of s that is p(k) (root / scale)^k, for a root that is not 0, and gives p. */
void sequence_split(fmpq_poly_t p, rational_sequence *s, const fmpz_t root);

emc_status sequence_term(fmpq_t x, const rational_sequence *s, long k, emc_context *ctx);

#endif
