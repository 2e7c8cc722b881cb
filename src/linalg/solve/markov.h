/* The linear systems of a transition matrix A on a set of its states, in every domain. Fractions go
 * to the exact solver, or are deferred to enclose/ if only digits are wanted. So do large systems
 * of reals. Small ones, and formulas, go to gth.h: the matrix is still known to be stochastic here,
 * which lets elimination do without subtraction and without a test of any pivot. */
#ifndef LINALG_SOLVE_MARKOV_H
#define LINALG_SOLVE_MARKOV_H

#include "linalg/solve/solve.h"
#include "linalg/sparse/operator.h"
#include "number/real/computation.h"

/* Some states, ascending. State j is among them when member[place[j]] is j. */
typedef struct {
    long size;
    const long *member, *place;
} state_set;

static inline bool set_contains(const state_set *set, long j)
{
    return set->place[j] < set->size && set->member[set->place[j]] == j;
}

enum { NO_ANCHOR = -1 };

/* With NO_ANCHOR, the system is I - A on a set that every state can leave. Otherwise the set is
 * closed and has one closed class, `anchor` is the place of a member of that, and the system is
 * I - A + 1 e^T, where e marks the anchor. Its inverse W has W 1 = 1 and e^T W = pi, so
 * (I - A) W = I - 1 pi.
 *
 * Fill in the first three and zero the rest. What they point to must outlive the system. */
typedef struct {
    const sparse_mat *A;
    state_set set;
    long anchor;

    /* Each is NULL until a solve needs it, and is then kept for the next. */
    linear_solver *solver;
    computation *factors, *enclosed;
} markov_system;

void markov_system_clear(markov_system *system);

/* Replaces each of `count` right-hand sides, over the members, by its solution. It fails only at a
 * limit. The costs are those of solve.h; with reals, those of sparse elimination. */
emc_status markov_solve(vector *x, long count, markov_system *system, solve_side side,
                        emc_context *ctx);

/* Finds the fractions of a system with an anchor, on all the states of P: it replaces x by the
 * solution on the right or, if x is empty, by the stationary law. */
typedef emc_status exact_method(vector *x, const linear_operator *P, long anchor, emc_context *ctx);

/* The stationary law of a system with an anchor, on a set that is one class. If it is deferred, it
 * is settled by that method, unless that is NULL. */
emc_status markov_law(vector *law, markov_system *system, exact_method *exactly, emc_context *ctx);

#endif
