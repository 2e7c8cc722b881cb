/* What each route would cost, in cycles, from one search of the transitions. A level of the search
 * stands in for a separator of the graph. These figures only ever choose among proved routes. */
#ifndef LINALG_ENCLOSE_COSTS_H
#define LINALG_ENCLOSE_COSTS_H

#include "linalg/solve/markov.h"
#include "linalg/sparse/operator.h"

typedef struct {
    double size, entries;
    double width, depth; /* the most states in a level, and the levels */
    double bits;         /* in the product of the rows' totals, which bounds the determinant */
} system_shape;

/* The first needs no search, and is no cheaper by any route than the second. */
system_shape dense_shape(const sparse_mat *A, const state_set *set);
system_shape searched_shape(const sparse_mat *A, const state_set *set);
system_shape network_shape(const linear_operator *P);

/* The products in an elimination, and the cycles that so many take in doubles. */
double elimination_work(const system_shape *shape);
double factoring_cycles(const system_shape *shape, double work);

/* A step of BiCGSTAB, and all of them. */
double krylov_step_cycles(const system_shape *shape);
double krylov_cycles(const system_shape *shape);

/* For `count` right-hand sides. The second is infinite if the fractions would pass a limit. */
double enclosing_cycles(const system_shape *shape, long count);
double exact_cycles(const system_shape *shape, long count, const emc_context *ctx);

#endif
