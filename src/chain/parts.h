/* What the files of this folder share with each other alone. */
#ifndef CHAIN_PARTS_H
#define CHAIN_PARTS_H

#include "chain/chain.h"
#include "chain/transient.h"

void chain_classes_free(chain_classes *classes);

/* The k-th closed class. */
static inline state_set closed_set(const chain_classes *classes, long k)
{
    long c = classes->closed[k];
    return (state_set){class_size(classes, c), class_members(classes, c), classes->place};
}

/* 0..size-1, as the members and places of the set of all states; to deallocate. */
long *all_indices(long size);

/* The law that a caller's kernel gives for x. */
emc_status call_kernel(emc_dist **law, emc_kernel_fn *step, emc_label *x, void *data,
                       emc_context *ctx);

/* The system on the states outside the closed classes. */
emc_status chain_transient_init(transient_system *system, emc_chain *P, emc_context *ctx);

/* A chain with as many closed classes as P, whose equations give those of P. If w is stationary for
 * it, w up is for P; if v solves its Poisson equation for up f, then f + down v solves P's for f.
 */
typedef struct chain_core {
    emc_chain *chain;
    linear_operator down, up;
} chain_core;

/* Borrowed; NULL if the chain has no core. */
emc_status chain_get_core(const chain_core **core, emc_chain *P, emc_context *ctx);
void chain_core_free(chain_core *core);

/* The matrix of P^k, for k >= 0; to release. */
emc_status chain_matrix_power(sparse_mat **power, emc_chain *P, long k, emc_context *ctx);

/* Whether chain_matrix has nothing to multiply out. */
static inline bool chain_has_matrix(const emc_chain *P)
{
    return P->matrix || operator_as_sparse(&P->step);
}

/* Refuses early most networks whose matrices have too many entries. */
emc_status require_formable(emc_context *ctx, const emc_chain *P);

/* Whether w P = w is proved with little work. */
bool chain_plainly_preserves(const emc_chain *P, const vector *w, emc_context *ctx);

/* Whether each column of A plainly sums to 1 on a closed set, so that the uniform law is
 * stationary. */
bool has_unit_columns(const sparse_mat *A, const state_set *set, emc_context *ctx);

/* Whether some law on a closed class is in detailed balance. If so, `law` is set to it,
 * over the class's members, unless it is NULL. A law that is too long for the context's patience
 * is not found. */
emc_status find_balanced_law(bool *found, vector *law, const sparse_mat *A, const state_set *set,
                             emc_context *ctx);

typedef enum { NOT_MIXED, MIXED, UNDECIDED } mixing_verdict;

/* The mixing time of a chain that has one, or -1 if doubles cannot prove it. */
emc_status find_mixing_time_in_doubles(long *time, const sparse_mat *A, const vector *pi,
                                       scalar eps, emc_context *ctx);

/* The system on the only closed class, anchored at its last member; borrowed. */
emc_status chain_system(markov_system **system, emc_chain *P, emc_context *ctx);

/* The system of enclose/ on a network, if that is the best way to its law (for a NULL f) or to the
 * solution of its Poisson equation; else NULL. Borrowed. */
computation *chain_network_system(emc_chain *P, const vector *f, const emc_context *ctx);
exact_method solve_as_chain;

#endif
