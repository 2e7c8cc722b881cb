/* Solvers in doubles. Nothing that they give is trusted. */
#ifndef LINALG_ENCLOSE_APPROXIMATE_H
#define LINALG_ENCLOSE_APPROXIMATE_H

#include "linalg/enclose/float_system.h"

/* (D - N) y = r on the system's side. For the law, r sums to 0 and any solution will do. For the
 * Poisson equation, y[size] is the constant that is taken from r to make it solvable. */
typedef struct {
    problem_kind kind;
    const float_system *M;
    const double *r;
    const double *scale; /* the residual at i should come under tolerance * scale[i] */
    double tolerance;
} float_problem;

typedef struct {
    bool (*solve)(double *y, const float_problem *problem, void *data); /* false if it gives up */
    void *data;
    const double *law; /* a guess at the stationary law, or NULL */
} approximate_solver;

/* By van der Vorst's BiCGSTAB, with products alone. It gives up when it stagnates, or has no steps
 * left. The room is NULL at first, and is to deallocate. */
typedef struct {
    double steps_left;
    double *room;
} krylov_solver;

bool krylov_solve(double *y, const float_problem *problem, void *solver);

#endif
