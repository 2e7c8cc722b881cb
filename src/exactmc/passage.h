/* Hitting, absorption and passage times. Part of <exactmc.h>; the conventions are those of
 * chain.h. A target holds one flag for each state. */
#ifndef EXACTMC_PASSAGE_H
#define EXACTMC_PASSAGE_H

/* From each state, with T >= 0 the first time in the target: P(T < inf), E[T], Var(T), and the
 * expected sum of f before T. The last three are infinite where the target may be missed. Cost:
 * n + m, and a sparse solve on each strongly connected set of states outside the target. */
emc_status emc_hitting_prob(emc_vec **h, emc_chain *P, const bool *target, emc_context *ctx);
emc_status emc_hitting_time(emc_vec **h, emc_chain *P, const bool *target, emc_context *ctx);
emc_status emc_hitting_time_variance(emc_vec **h, emc_chain *P, const bool *target,
                                     emc_context *ctx);
emc_status emc_hitting_reward(emc_vec **h, emc_chain *P, const bool *target, const emc_vec *f,
                              emc_context *ctx);

/* The same from a start, as a vector of one entry, which may be infinite. Only the states that the
 * start can reach are solved for. */
emc_status emc_hitting_prob_from(emc_vec **h, emc_chain *P, const bool *target,
                                 const emc_vec *start, emc_context *ctx);
emc_status emc_hitting_time_from(emc_vec **h, emc_chain *P, const bool *target,
                                 const emc_vec *start, emc_context *ctx);
emc_status emc_hitting_time_variance_from(emc_vec **h, emc_chain *P, const bool *target,
                                          const emc_vec *start, emc_context *ctx);
emc_status emc_hitting_reward_from(emc_vec **h, emc_chain *P, const bool *target, const emc_vec *f,
                                   const emc_vec *start, emc_context *ctx);

/* The next three are from each state if `start` is NULL, and else have one entry or row. */

/* E[T | T < inf]. It is infinite at a state that never hits the target, and an error for such a
 * start. Cost: twice that of the probability. */
emc_status emc_hitting_time_given_hit(emc_vec **h, emc_chain *P, const bool *target,
                                      const emc_vec *start, emc_context *ctx);

/* P(T <= steps); and P(T = t) for t = 0..last, along a row. Cost: a marginal; a step for each t. */
emc_status emc_hitting_prob_within(emc_vec **h, emc_chain *P, const bool *target, long steps,
                                   const emc_vec *start, emc_context *ctx);
emc_status emc_passage_probs(emc_mat **probs, emc_chain *P, const bool *target, long last,
                             const emc_vec *start, emc_context *ctx);

/* The chain that stays for ever in the first marked state that it meets. Its chance of hitting a
 * target is that of P doing so without entering a marked state first. Cost: m. */
emc_status emc_stopped(emc_chain **S, emc_chain *P, const bool *stop, emc_context *ctx);

/* From each state, the mean sum of discount^t f(X_t) over t < steps, for a discount from 0 to 1.
 * Cost: a marginal; or for EMC_FOR_EVER, which needs a discount below 1, a sparse solve. */
enum { EMC_FOR_EVER = -1 };
emc_status emc_total_reward(emc_vec **total, emc_chain *P, const emc_vec *f, long steps,
                            const mpq_t discount, emc_context *ctx);

/* With a row for each transient state: the expected visits to each transient state, (I - Q)^-1,
 * and the probability of ending in each closed class. Cost: a solve for each column. */
emc_status emc_visits(emc_mat **N, emc_chain *P, emc_context *ctx);
emc_status emc_absorption(emc_mat **B, emc_chain *P, emc_context *ctx);

/* (I - P + 1 pi)^-1. Cost: an inverse. */
emc_status emc_fundamental(emc_mat **Z, emc_chain *P, emc_context *ctx);

/* Mean first passage times, 0 on the diagonal and infinite where the column's state may be missed.
 * Cost: an inverse for an irreducible chain; at worst, the hitting time of each state. */
emc_status emc_first_passage(emc_mat **M, emc_chain *P, emc_context *ctx);

/* Mean return times, infinite at transient states. Cost: the stationary laws. */
emc_status emc_return_time(emc_vec **times, emc_chain *P, emc_context *ctx);

/* Kemeny's constant, sum_j pi_j m_ij, of an irreducible chain. Cost: an inverse. */
emc_status emc_kemeny(mpq_t constant, emc_chain *P, emc_context *ctx);

#endif
