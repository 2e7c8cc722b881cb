/* Finite chains in continuous time. Part of <exactmc.h>; the conventions are those of chain.h.
 *
 * What depends on a time t is irrational as a rule, so it takes `digits` as in algebra.h.
 * With r the largest rate of leaving a state, it costs r t sparse steps or
 * log(r t) products of dense matrices, whichever is less. */
#ifndef EXACTMC_CTMC_H
#define EXACTMC_CTMC_H

/* From a generator: its rows sum to 0, and only its diagonal is negative. Cost: n^2. */
emc_status emc_ctmc_new(emc_ctmc **C, const emc_mat *generator, emc_space *states,
                        emc_context *ctx);

/* From transitions in any order. The rates between two states add, and those from a state to itself
 * have no effect. Cost: m log m. */
emc_status emc_ctmc_new_sparse(emc_ctmc **C, emc_space *states, const long *from, const long *to,
                               const emc_vec *rates, emc_context *ctx);

/* From a file of rates, as emc_load reads one of probabilities. */
emc_status emc_load_ctmc(emc_ctmc **C, const char *path, const emc_load_options *options,
                         emc_context *ctx);

emc_ctmc *emc_ctmc_retain(emc_ctmc *C);
void emc_ctmc_release(emc_ctmc *C);

/* The chain I + Q / rate for some rate, borrowed. Ask it for all that has no unit of time: states,
 * classes, stationary and limit laws, balance, hitting probabilities, absorption, lumpability,
 * stationary means and variances, and a loaded model's labels and rates of reward. */
emc_chain *emc_uniformised(const emc_ctmc *C);

emc_status emc_generator(emc_mat **Q, const emc_ctmc *C, emc_context *ctx);

/* The chain of the states that are visited in turn. One that is never left absorbs. Cost: m. */
emc_chain *emc_jump_chain(const emc_ctmc *C);

/* As emc_reverse, emc_lump and emc_stopped. */
emc_status emc_ctmc_reverse(emc_ctmc **R, const emc_ctmc *C, emc_context *ctx);
emc_status emc_ctmc_lump(emc_ctmc **lumped, const emc_ctmc *C, const emc_partition *g,
                         emc_context *ctx);
emc_status emc_ctmc_stopped(emc_ctmc **S, const emc_ctmc *C, const bool *stop, emc_context *ctx);

/* As in passage.h and at the same costs, in units of time: from each state if `start` is NULL, and
 * else as a vector of one entry. f is a rate of reward. */
emc_status emc_ctmc_hitting_time(emc_vec **h, const emc_ctmc *C, const bool *target, bool given_hit,
                                 const emc_vec *start, emc_context *ctx);
emc_status emc_ctmc_hitting_time_variance(emc_vec **h, const emc_ctmc *C, const bool *target,
                                          const emc_vec *start, emc_context *ctx);
emc_status emc_ctmc_hitting_reward(emc_vec **h, const emc_ctmc *C, const bool *target,
                                   const emc_vec *f, const emc_vec *start, emc_context *ctx);

/* The mean time spent in each transient state, from each; mean first passage times; and the mean
 * time between entries to each state, which is infinite if it is transient or never left. */
emc_status emc_ctmc_visits(emc_mat **N, const emc_ctmc *C, emc_context *ctx);
emc_status emc_ctmc_first_passage(emc_mat **M, const emc_ctmc *C, emc_context *ctx);
emc_status emc_ctmc_return_time(emc_vec **times, const emc_ctmc *C, emc_context *ctx);

/* The u with -Q u = f - pi f and pi u = 0; and the limit of T times the variance of the mean of f
 * over a time T. Cost: a sparse solve. */
emc_status emc_ctmc_poisson(emc_vec **u, const emc_ctmc *C, const emc_vec *f, emc_context *ctx);
emc_status emc_ctmc_asymptotic_variance(mpq_t variance, const emc_ctmc *C, const emc_vec *f,
                                        emc_context *ctx);

/* The law of X_t; and the chance of being in the target by time t, from each state or a start. */
emc_status emc_ctmc_marginal(emc_vec **law, emc_ctmc *C, const emc_vec *start, const mpq_t t,
                             long digits, emc_context *ctx);
emc_status emc_ctmc_hitting_prob_within(emc_vec **h, const emc_ctmc *C, const bool *target,
                                        const mpq_t t, const emc_vec *start, long digits,
                                        emc_context *ctx);

/* The total variation distance and the separation of the law of X_t from the stationary law; from
 * the worst state if `start` is NULL. */
emc_status emc_ctmc_distance(mpq_t distance, emc_ctmc *C, const emc_vec *start, const mpq_t t,
                             long digits, emc_context *ctx);
emc_status emc_ctmc_separation(mpq_t separation, emc_ctmc *C, const emc_vec *start, const mpq_t t,
                               long digits, emc_context *ctx);

/* Cov(f(X_0), g(X_t)) under the stationary law; t may be negative. */
emc_status emc_ctmc_crosscov(mpq_t covariance, emc_ctmc *C, const emc_vec *f, const emc_vec *g,
                             const mpq_t t, long digits, emc_context *ctx);

#endif
