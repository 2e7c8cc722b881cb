/* Linear systems whose entries are polynomials, by Cramer's rule. */
#ifndef LINALG_SOLVE_POLYNOMIAL_H
#define LINALG_SOLVE_POLYNOMIAL_H

#include "formula/ring.h"
#include "linalg/solve/markov.h"

/* Solves a Markov system with formulas in it, as markov_solve does. False, with x unchanged, where
 * elimination should cost less. */
bool solve_with_formulas(vector *x, const markov_system *system, solve_side side,
                         const emc_context *ctx);

/* Each takes a regular [A b] of polynomials with whole coefficients, and gives det(A) x and then
 * det(A), perhaps all negated; or NULL if that would take too long. The first suits few symbols,
 * and the second few rows. */
emc_vec *cramer_by_interpolation(const emc_mat *system, ring *R, int threads);
emc_vec *cramer_by_minors(const emc_mat *system);

#endif
