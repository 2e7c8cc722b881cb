/* A solution to about 80 bits, with a proved bound on each entry, from any approximate solver.
 *
 * Call M the matrix I - P, less the row and column of one state, the root, if P is closed. It has
 * no positive entry off its diagonal. So if some v > 0 has M v > 0, the inverse of M exists and has
 * no negative entry, and a residual r with |r| <= e M v leaves an error of at most e v. */
#ifndef LINALG_ENCLOSE_BOUND_H
#define LINALG_ENCLOSE_BOUND_H

#include "linalg/enclose/approximate.h"

enum { NO_ROOT = -1 };

typedef struct {
    problem_kind kind;
    const float_system *M;
    approximate_solver solver;
    bool is_positive; /* whether the solution is, so that each entry should have its own digits */

    /* The solution, and then the constant of the Poisson equation. At a root it is exact: it picks
     * one of the solutions of a closed chain. */
    twofold *x;

    long root;
    double *scale;      /* the size of the terms of each equation */
    double *v, *margin; /* the margin is at most M v; both are NULL until they are proved */
    double spread;      /* the error of x, relative to its size, for e = 1 */

    twofold *residual, *buffers;
    double *r, *y;
} bounded_solver;

void bounded_solver_init(bounded_solver *B, problem_kind kind, const float_system *M,
                         approximate_solver solver, bool is_positive);
void bounded_solver_clear(bounded_solver *B);

/* Finds a first x for the right-hand side b, which is NULL for 0, and a v to suit it. */
bool bounded_solver_start(bounded_solver *B, const twofold *b);

/* Sets x to 0, for another right-hand side whose entries are in proportion to the scale. */
void bounded_solver_restart(bounded_solver *B, const twofold *b);

/* Improves x until e is at most the goal, or as small as the radii of the data and the roundings
 * allow, and gives x its radii. Returns e; or infinity, if the approximate solver fails. */
double bounded_solver_finish(bounded_solver *B, const twofold *b, double goal);

/* The steps of the proof. The first takes y for v, if it will do. The second gives x the radii that
 * its residual proves, and returns e. */
bool bounded_solver_certify(bounded_solver *B);
double bounded_solver_judge(bounded_solver *B, const twofold *b);

#endif
