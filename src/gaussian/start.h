/* How the start of a Gaussian sampler departs from its stationary law. */
#ifndef GAUSSIAN_START_H
#define GAUSSIAN_START_H

#include "estimate/estimator.h"
#include "gaussian/gibbs.h"

emc_status require_gaussian_start(emc_context *ctx, const emc_gaussian *G,
                                  emc_gaussian_start start);

/* These take a checked start. The first gives its mean less the stationary mean, in a vector of
 * `length` >= d entries, and the second its covariance less the stationary one. */
emc_vec *start_offset(const emc_gaussian *G, emc_gaussian_start start, long length);
emc_mat *start_excess(const emc_gaussian *G, emc_gaussian_start start);

/* The start as estimators take it: NULL if it is proved stationary. */
start_law *gaussian_start_law(const emc_gaussian *G, emc_gaussian_start start, emc_context *ctx);

#endif
