/* Finite Markov chains: making them, and their classes. Part of <exactmc.h>.
 *
 * Vectors over states are in state order. A `start` is the law of X_0 as probabilities, or NULL for
 * the stationary law. In costs, n counts the states and m the stored transitions; a product or a
 * mixture stores those of its factors, and forms its own matrix only when that is needed. A chain
 * remembers its classes, stationary laws and factorisations, which is why it is not passed as
 * const. */
#ifndef EXACTMC_CHAIN_H
#define EXACTMC_CHAIN_H

/* From a square matrix whose rows are probabilities. NULL states are 0..n-1. Cost: n^2. */
emc_status emc_chain_new(emc_chain **P, const emc_mat *matrix, emc_space *states, emc_context *ctx);

/* From transitions in any order: from[k] leads to to[k] with probability probs[k]. Those between
 * the same two states add. Cost: m log m. */
emc_status emc_chain_new_sparse(emc_chain **P, emc_space *states, const long *from, const long *to,
                                const emc_vec *probs, emc_context *ctx);

/* Gives the caller a reference to a law that depends on the state x, or fails. */
typedef emc_status emc_kernel_fn(emc_dist **law, emc_label *x, void *data, emc_context *ctx);

/* From the law of the next state: on the given states, or on those that can be reached from
 * `first`, in breadth-first order. Cost: one call a state, and m log m. */
emc_status emc_chain_from_kernel(emc_chain **P, emc_space *states, emc_kernel_fn *step, void *data,
                                 emc_context *ctx);
emc_status emc_explore(emc_chain **P, emc_label *first, emc_kernel_fn *step, void *data,
                       emc_context *ctx);

/* The chain on the possible pairs [x, z], where x follows P and z is drawn afresh given each new
 * x. Cost: one call a state, and linear in the pairs. */
emc_status emc_augment(emc_chain **J, emc_chain *P, emc_kernel_fn *draw, void *data,
                       emc_context *ctx);

/* P then Q; one of `count` chains, drawn at each step by `weights` (NULL: equally); P, or holding
 * with probability 1/2. The chains have the same states in the same order. Cost: linear in n and
 * in the number of factors. */
emc_status emc_chain_product(emc_chain **PQ, emc_chain *P, emc_chain *Q, emc_context *ctx);
emc_status emc_mix(emc_chain **M, emc_chain *const *chains, long count, const emc_vec *weights,
                   emc_context *ctx);
emc_status emc_lazy(emc_chain **L, emc_chain *P, emc_context *ctx);

/* k >= 0 steps of P. Cost: that of k - 1 products, or of powering the matrix if that is less. */
emc_status emc_chain_power(emc_chain **power, emc_chain *P, long k, emc_context *ctx);

emc_chain *emc_chain_retain(emc_chain *P);
void emc_chain_release(emc_chain *P);

/* The number of states; the states, borrowed. */
long emc_chain_size(const emc_chain *P);
emc_space *emc_chain_states(const emc_chain *P);

/* The dense transition matrix. Cost: n^2, and forming a product. */
emc_status emc_chain_matrix(emc_mat **matrix, emc_chain *P, emc_context *ctx);

/* Whether the states, their order and the matrices agree. Cost: forming both sparse matrices. */
emc_status emc_chain_equal(bool *equal, emc_chain *P, emc_chain *Q, emc_context *ctx);

/* w P and P f, for any vectors. Cost: m. */
emc_status emc_chain_apply_left(emc_vec **wP, const emc_vec *w, emc_chain *P, emc_context *ctx);
emc_status emc_chain_apply_right(emc_vec **Pf, emc_chain *P, const emc_vec *f, emc_context *ctx);

/* A start at one state, or drawn from a law on the states. For an augmented chain either may be of
 * x alone, and z is then drawn given x; one that can be read both ways is an error. Cost: n. */
emc_status emc_start_at(emc_vec **start, const emc_chain *P, emc_label *state, emc_context *ctx);
emc_status emc_start_from(emc_vec **start, const emc_chain *P, const emc_dist *law,
                          emc_context *ctx);

/* Communicating classes are numbered from 0 in the order of their first states. The first of these
 * calls costs n + m, and the others are then constant. An index out of range gives -1 or false. */
long emc_class_count(emc_chain *P);
long emc_class_of(emc_chain *P, long state);
bool emc_class_is_closed(emc_chain *P, long index);
bool emc_irreducible(emc_chain *P);

/* All the classes, or the closed ones, as a tuple of tuples of states. Cost: n + m. */
emc_label *emc_classes(emc_chain *P);
emc_label *emc_closed_classes(emc_chain *P);

/* The period of the only closed class; that of a state, which it must be possible to return to.
 * Cost: n + m. */
emc_status emc_period(long *period, emc_chain *P, emc_context *ctx);
emc_status emc_state_period(long *period, emc_chain *P, long state, emc_context *ctx);

/* Whether the law of g(X_1) given X_0 depends on g(X_0) alone; and then the chain of g(X), on g's
 * values. Cost: multiplying the factors by g's indicator matrix. */
emc_status emc_lumpable(bool *lumpable, emc_chain *P, const emc_partition *g, emc_context *ctx);
emc_status emc_lump(emc_chain **lumped, emc_chain *P, const emc_partition *g, emc_context *ctx);

#endif
