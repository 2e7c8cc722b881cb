/* Continuous time from the inside. For a generator Q and a rate that no state is left faster than,
 * I + Q / rate is a chain, which takes its steps at the times of a Poisson process of that rate. So
 * it has the same laws, and its counts of steps over the rate are times. */
#ifndef CHAIN_CONTINUOUS_CTMC_H
#define CHAIN_CONTINUOUS_CTMC_H

#include "chain/chain.h"

struct emc_ctmc {
    long references;
    sparse_mat *rates; /* between different states; all positive */
    emc_vec *exit;     /* the sum of each row of those */
    scalar rate;
    emc_chain *uniformised;

    bool has_sought_eigenvalues;
    emc_vec *eigenvalues; /* if they were sought, and are all fractions */
};

DEFINE_OWNED(emc_ctmc_release)

/* From a square matrix whose stored entries are known to be positive, but for its diagonal, which
 * is ignored. NULL states are 0..n-1. */
emc_ctmc *ctmc_from_rates(emc_space *states, const sparse_mat *rates);

/* I + Q / rate, for rates R with an empty diagonal and a rate that no row's sum exceeds. */
emc_chain *ctmc_uniformise(emc_space *states, const sparse_mat *R, scalar rate);

emc_status ctmc_equal(bool *equal, const emc_ctmc *C, const emc_ctmc *D, emc_context *ctx);

/* Row i of the generator. */
emc_vec *ctmc_generator_row(const emc_ctmc *C, long i);

/* Turns counts of steps of the uniformised chain, which may be infinite, into times. */
void ctmc_steps_to_times(scalar *x, long count, const emc_ctmc *C);

/* Replaces each of `count` vectors by x exp(tQ) if `forward`, and else by exp(tQ) x. */
emc_status ctmc_flow(vector *x, long count, emc_ctmc *C, bool forward, scalar t, emc_context *ctx);

/* Whether stepping to time t is so long that it pays to take the limit out of a vector first: what
 * dies away is followed only until it is negligible. */
bool ctmc_is_far(const emc_ctmc *C, scalar t);

/* What the functions in exactmc/ctmc.h round, in any domain. */
emc_status ctmc_marginal(emc_vec **law, emc_ctmc *C, const emc_vec *start, scalar t,
                         emc_context *ctx);
emc_status ctmc_hitting_prob_within(emc_vec **h, const emc_ctmc *C, const bool *target, scalar t,
                                    const emc_vec *start, emc_context *ctx);
emc_status ctmc_distance(scalar *distance, emc_ctmc *C, const emc_vec *start, scalar t,
                         emc_context *ctx);
emc_status ctmc_separation(scalar *separation, emc_ctmc *C, const emc_vec *start, scalar t,
                           emc_context *ctx);
emc_status ctmc_crosscov(scalar *covariance, emc_ctmc *C, const emc_vec *f, const emc_vec *g,
                         scalar t, emc_context *ctx);
emc_status ctmc_asymptotic_variance(scalar *variance, const emc_ctmc *C, const emc_vec *f,
                                    emc_context *ctx);

#endif
