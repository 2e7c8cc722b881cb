/* Fraction-free elimination, for systems with very few unknowns or very long weights. */
#ifndef LINALG_SOLVE_BAREISS_H
#define LINALG_SOLVE_BAREISS_H

#include "linalg/solve/solve.h"

#include <flint/fmpz_mat.h>

/* Both triangles of the elimination, whose entries are minors, with the rows in some order. */
typedef struct {
    fmpz_mat_t minors;
    long *row;
} bareiss_factors;

/* False, with nothing to clear, if A is singular. Costs size^3 / 3 steps on minors. */
bool bareiss_init(bareiss_factors *factors, const sparse_mat *A);
void bareiss_clear(bareiss_factors *factors);

/* Solves the integer system for the integer vector b, into x of the right length. */
void bareiss_solve(vector *x, const bareiss_factors *factors, solve_side side, const fmpz *b);

#endif
