/* I - Q, for the part Q of a transition matrix A on a set of states from each of which the set is
 * left for certain. It is block triangular, with a block for each strongly connected part. */
#ifndef CHAIN_TRANSIENT_H
#define CHAIN_TRANSIENT_H

#include "base/graph.h"
#include "linalg/solve/markov.h"

/* The graph of the transitions out of the marked states. */
void digraph_init_within(digraph *g, const sparse_mat *A, const bool *inside);

/* A zeroed system may be cleared. */
typedef struct {
    const sparse_mat *A;
    long size;              /* of the set */
    long *index;            /* of each state in the set, in state order; -1 outside */
    grouping blocks;        /* of states; no transition leads to a later block */
    long *place;            /* of each state in its block */
    markov_system **system; /* of each block, once it is needed */
} transient_system;

#define TRANSIENT_SYSTEM(name) SCOPED(transient_clear) transient_system name = {0}

/* A must outlive the system. */
void transient_init(transient_system *system, const sparse_mat *A, const bool *inside);
void transient_clear(transient_system *system);

/* Replaces X, which has a row for each state of the set, by (I - Q)^-1 X. */
emc_status transient_solve(emc_mat *X, transient_system *system, emc_context *ctx);

/* The same for the entries, at the set's states, of a vector over all the states of A. */
emc_status transient_solve_vec(emc_vec *x, transient_system *system, emc_context *ctx);

/* Takes a mass at each state of A, and moves what is inside the set to where it leaves the set. */
emc_status transient_drain(emc_vec *mass, transient_system *system, emc_context *ctx);

#endif
