/* Elimination without subtraction in doubles, a dense front at a time. */
#ifndef LINALG_ENCLOSE_MULTIFRONTAL_H
#define LINALG_ENCLOSE_MULTIFRONTAL_H

#include "base/graph.h"
#include "linalg/enclose/approximate.h"

/* A front with k pivots and t neighbours keeps its first k rows, of length k + t, and then the
 * first k entries of its other rows. Above the diagonal are the transitions as they were when their
 * row became the pivot; on it, the reciprocals of the pivots; and below it, the transitions into
 * each pivot, over the pivot. */
typedef struct {
    front_tree tree;
    double **cells; /* of each front */
    double *memory;
    long widest;
    double *law; /* NULL, unless the chain is closed */
} float_factors;

/* For the system of a matrix. Zero the factors first, and clear them in any case. */
emc_status float_factors_plan(float_factors *F, const float_system *M, long last, emc_context *ctx);
void float_factors_find(float_factors *F, const float_system *M, bool is_closed);
void float_factors_clear(float_factors *F);

/* An approximate_solver, on either side, whose data are the factors. */
bool float_factors_solve(double *y, const float_problem *problem, void *factors);

/* Sets F->law, to be 1 at the last pivot and then scaled to sum to 1. */
void float_factors_find_law(float_factors *F);

#endif
