/* The exact solver: a factorisation of a square rational matrix, for any number of solves on
 * either side. Every solution is proved; doc/algorithms/solver.md says how. */
#ifndef LINALG_SOLVE_SOLVE_H
#define LINALG_SOLVE_SOLVE_H

#include "linalg/sparse/sparse.h"

typedef struct linear_solver linear_solver;

typedef enum {
    SOLVE_RIGHT, /* A x = b */
    SOLVE_LEFT   /* x A = b */
} solve_side;

/* Factors the square matrix A, row denominators included, and keeps no reference to it. Fails
 * with EMC_INVALID exactly when A is singular, and with EMC_LIMIT when the factors are too large.
 * Costs one elimination in machine words: sparse while that pays, then size^3 / 3 products. */
emc_status solver_new(linear_solver **solver, const sparse_mat *A, emc_context *ctx);
void solver_free(linear_solver *solver); /* takes NULL */
DEFINE_OWNED(solver_free)

/* In each solve, x is initialised, to any length, and may be b; the solution replaces it. It need
 * not be in lowest terms. A solve fails only at a limit, and then leaves x as it was.
 *
 * Costs a pass over A and its factors for each 27 bits of the solution's numerators, so small
 * solutions come early, and a long b costs as much as a long solution. The solver remembers the
 * denominator that it found, which halves the work of later solves. */
emc_status solver_solve(vector *x, linear_solver *solver, solve_side side, const vector *b,
                        emc_context *ctx);

/* x[j] for each of `count` right-hand sides b[j], which are shared among the threads. The
 * solutions mostly come with equal denominators when the right-hand sides do. */
emc_status solver_solve_many(vector *x, linear_solver *solver, solve_side side, const vector *b,
                             long count, emc_context *ctx);

#endif
