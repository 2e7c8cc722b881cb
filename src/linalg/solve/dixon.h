/* Solving by lifting: guess the denominator, read off the numerators, and prove them. */
#ifndef LINALG_SOLVE_DIXON_H
#define LINALG_SOLVE_DIXON_H

#include "linalg/solve/system.h"

/* What one solution suggests about the next, which mostly has the same denominator. */
typedef struct {
    fmpz_t denominator; /* 0 while none is known */
    long gain_bits;     /* by how much the numerators were longer than the right-hand side */
} solution_hint;

/* Solves the integer system for the integer vector b, into a zero vector x. The hint is
 * tried first; if it does not serve, it is replaced. */
emc_status dixon_solve(vector *x, solution_hint *hint, const modular_system *system,
                       solve_side side, const fmpz *b, emc_context *ctx);

#endif
