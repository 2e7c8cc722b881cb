/* Stationary laws, reversal, and how the law of a chain evolves. Part of <exactmc.h>; the
 * conventions are those of chain.h. Whatever needs "the" stationary law fails, naming the closed
 * classes, when there are several. */
#ifndef EXACTMC_STATIONARY_H
#define EXACTMC_STATIONARY_H

/* The stationary law; a row for each closed class. Cost: n + m where the law is uniform, in
 * detailed balance or a sampler's target, and otherwise a sparse solve on each closed class. */
emc_status emc_stationary(emc_vec **pi, emc_chain *P, emc_context *ctx);
emc_status emc_stationaries(emc_mat **laws, emc_chain *P, emc_context *ctx);

/* Whether w P = w, and whether w_i P_ij = w_j P_ji throughout, for weights w. Cost: m; the second
 * forms the sparse matrix. */
emc_status emc_is_stationary(bool *holds, emc_chain *P, const emc_vec *w, emc_context *ctx);
emc_status emc_detailed_balance(bool *holds, emc_chain *P, const emc_vec *w, emc_context *ctx);

/* Whether the stationary law is in detailed balance. Cost: m log m, with no solve. */
emc_status emc_reversible(bool *holds, emc_chain *P, emc_context *ctx);

/* The time reversal of an irreducible chain. Cost: its stationary law, and m. */
emc_status emc_reverse(emc_chain **R, emc_chain *P, emc_context *ctx);

/* The law of X_t. Cost: t steps or, for large t, powering modulo a polynomial of degree <= n. */
emc_status emc_marginal(emc_vec **law, emc_chain *P, const emc_vec *start, long t,
                        emc_context *ctx);

/* The limit of the average of the laws of X_0..X_t, which exists for every chain. Cost: the
 * stationary laws and, if there are several, a solve on the transient states. */
emc_status emc_limit_law(emc_vec **law, emc_chain *P, const emc_vec *start, emc_context *ctx);

/* The total variation distance of the law of X_t from the stationary law: from a start, and from
 * the worst state. Cost: a marginal, and the t-th power of the matrix. */
emc_status emc_distance(mpq_t distance, emc_chain *P, const emc_vec *start, long t,
                        emc_context *ctx);
emc_status emc_worst_distance(mpq_t distance, emc_chain *P, long t, emc_context *ctx);

/* The largest 1 - P(X_t = j) / pi_j where pi_j > 0: from a start or, if that is NULL, from the
 * worst state. Cost: as for the distance. */
emc_status emc_separation(mpq_t separation, emc_chain *P, const emc_vec *start, long t,
                          emc_context *ctx);

/* The least t whose worst distance is at most eps >= 0; *finite says whether there is one. Cost:
 * about 2 log t products of n by n matrices, in fixed point unless a distance ties with eps. */
emc_status emc_mixing_time(mpz_t t, bool *finite, emc_chain *P, const mpq_t eps, emc_context *ctx);

/* The probability that X_0, X_1, ... are the states with these indices. Cost: a look-up a step, or
 * a step of a product. */
emc_status emc_path_prob(mpq_t p, emc_chain *P, const long *path, long length, const emc_vec *start,
                         emc_context *ctx);

#endif
