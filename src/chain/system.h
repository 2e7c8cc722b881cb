/* The linear systems of a transition matrix A on a set of its states. */
#ifndef CHAIN_SYSTEM_H
#define CHAIN_SYSTEM_H

#include "base/graph.h"
#include "chain/arithmetic.h"
#include "linalg/solve/solve.h"

/* The graph of the transitions out of the marked states. */
void digraph_init_within(digraph *g, const sparse_mat *A, const bool *inside);

/* Some states, ascending. State j is among them when member[place[j]] is j. */
typedef struct {
    long size;
    const long *member, *place;
} state_set;

static inline bool set_contains(const state_set *set, long j)
{
    return set->place[j] < set->size && set->member[set->place[j]] == j;
}

/* 0..size-1, as the members and places of the set of all states; to deallocate. */
long *all_indices(long size);

/* Initialises x to the entries of y at the members; and y, of that length, to x at the members. */
void set_gather(scaled_vec *x, const scaled_vec *y, const state_set *set);
void set_scatter(scaled_vec *y, long length, const scaled_vec *x, const state_set *set);

/* Factors I - A on a set that every state can leave. */
emc_status factor_open_set(linear_solver **solver, const sparse_mat *A, const state_set *set,
                           emc_context *ctx);

/* Factors I - A + 1 e^T, where e marks the last member, on a closed set with one closed class.
 * Its inverse W has W 1 = 1 and e^T W = pi, so (I - A) W = I - 1 pi. */
emc_status factor_closed_set(linear_solver **solver, const sparse_mat *A, const state_set *set,
                             emc_context *ctx);

/* I - Q, for the part Q of A on a set of states from each of which the set is left for certain.
 * It is block triangular, with a block for each strongly connected part. */
typedef struct {
    const sparse_mat *A;
    long size;              /* of the set */
    long *index;            /* of each state in the set, in state order; -1 outside */
    grouping blocks;        /* of states; no transition leads to a later block */
    long *place;            /* of each state in its block */
    linear_solver **solver; /* of each block, once it is needed */
} transient_system;

/* A must outlive the system. */
void transient_init(transient_system *system, const sparse_mat *A, const bool *inside);
void transient_clear(transient_system *system);

/* Replaces X, which has a row for each state of the set, by (I - Q)^-1 X. */
emc_status transient_solve(fmpq_mat_t X, transient_system *system, emc_context *ctx);

/* The same for the entries, at the set's states, of a vector over all the states of A. */
emc_status transient_solve_vec(emc_vec *x, transient_system *system, emc_context *ctx);

/* Takes a mass at each state of A, and moves what is inside the set to where it leaves the set. */
emc_status transient_drain(emc_vec *mass, transient_system *system, emc_context *ctx);

#endif
