/* Finite distributions. Part of <exactmc.h>. Unless it says otherwise, a function costs a few
 * operations on each value. */
#ifndef EXACTMC_DIST_H
#define EXACTMC_DIST_H

/* The law that gives item i of a tuple the share weights[i] of the total; NULL weights are all
 * equal. Equal values merge, zero weights drop, and first-seen order is kept. */
emc_status emc_dist_new(emc_dist **d, const emc_label *values, const emc_vec *weights,
                        emc_context *ctx);
emc_dist *emc_dist_point(emc_label *value);

/* Laws on 0..n, listed upward. */
emc_status emc_bernoulli(emc_dist **d, const mpq_t p, emc_context *ctx);
emc_status emc_binomial(emc_dist **d, long n, const mpq_t p, emc_context *ctx);
emc_status emc_beta_binomial(emc_dist **d, long n, const mpq_t a, const mpq_t b, emc_context *ctx);

emc_dist *emc_dist_retain(emc_dist *d);
void emc_dist_release(emc_dist *d);

/* The values of positive probability, borrowed, and their probabilities in that order. */
emc_space *emc_dist_support(const emc_dist *d);
emc_vec *emc_dist_probs(const emc_dist *d);

/* Whether both are proved to give each value the same probability, in whatever order. */
bool emc_dist_equal(const emc_dist *d, const emc_dist *e);

/* The probability of a value. It is an error if no value is of its kind and shape. */
emc_status emc_dist_prob(mpq_t p, const emc_dist *d, const emc_label *outcome, emc_context *ctx);

/* An event holds one flag for each value of the support. The first returns false, and leaves p
 * alone, if the probability is not held as a fraction. */
bool emc_dist_event_prob(mpq_t p, const emc_dist *d, const bool *event);
emc_status emc_dist_condition(emc_dist **given, const emc_dist *d, const bool *event,
                              emc_context *ctx);

/* The same law with a name for each coordinate, from a tuple of distinct strings. Conditioning
 * keeps them, a sampler's states have them too, and an audit matches them to columns. */
emc_status emc_dist_named(emc_dist **named, const emc_dist *d, emc_label *names, emc_context *ctx);

/* The law of the other coordinates, in their order, given the values of some. Both are tuples, and
 * a coordinate is an index or a name. */
emc_status emc_dist_observe(emc_dist **given, const emc_dist *d, const emc_label *coordinates,
                            const emc_label *values, emc_context *ctx);

/* The image of d when value i becomes item i of a tuple. */
emc_status emc_dist_map(emc_dist **image, const emc_dist *d, const emc_label *images,
                        emc_context *ctx);

/* Adds a variable to a hierarchical model whose values are tuples: next[i] is its law given value
 * i, and becomes the last coordinate. A model starts as the point mass at the empty tuple. */
emc_status emc_dist_extend(emc_dist **longer, const emc_dist *d, emc_dist *const *next,
                           emc_context *ctx);

/* Total variation distance, of two laws and of two probability vectors. */
emc_status emc_dist_tv(mpq_t distance, const emc_dist *d, const emc_dist *e, emc_context *ctx);
emc_status emc_vec_tv(mpq_t distance, const emc_vec *p, const emc_vec *q, emc_context *ctx);

/* f has an entry for each value of the support. NULL stands for the values themselves, which must
 * be numbers or booleans. A moment is E[f^k], for any integer k. */
emc_status emc_dist_mean(mpq_t mean, const emc_dist *d, const emc_vec *f, emc_context *ctx);
emc_status emc_dist_variance(mpq_t variance, const emc_dist *d, const emc_vec *f, emc_context *ctx);
emc_status emc_dist_moment(mpq_t moment, const emc_dist *d, const emc_vec *f, long k,
                           emc_context *ctx);

#endif
