/* Averages along a chain with a latent. A summary is a partition of the values of x or, if it is
 * NULL, the latent itself. */
#ifndef LATENT_AVERAGE_H
#define LATENT_AVERAGE_H

#include "latent/chain.h"

/* As the functions of the same names in exactmc/latent.h, in any domain. `z` may be NULL. */
emc_status latent_average(emc_estimator **e, emc_observable *f, emc_schedule times,
                          const emc_vec *start, const scalar *z, emc_context *ctx);
emc_status latent_residual_variance(scalar *residual, emc_estimator *e, const emc_partition *g,
                                    emc_context *ctx);

/* The probabilities of x at the start of such an estimator, which is not stationary. Its start's
 * `mean` is NULL, or holds z. */
void latent_start_weights(vector *weights, const emc_estimator *e);

/* The average of a function of x along the same run of an augmented chain's base. */
emc_status base_average(emc_estimator **average, const emc_estimator *e, const vector *h,
                        emc_context *ctx);

/* The mean and the variance of f given x; and the stationary ones given each block of g. */
emc_status moments_given_finite(vector *means, vector *variances, const emc_observable *f,
                                emc_context *ctx);
emc_status moments_given_summary(emc_mat **blocks, const emc_observable *f, const emc_partition *g,
                                 emc_context *ctx);

emc_status latent_average_moment(scalar *moment, emc_estimator *e, long k, emc_context *ctx);

/* As estimator_explain. With `is_given` it conditions on g, and otherwise on what e is given. */
emc_status latent_explain(derivation **derived, emc_estimator *e, bool is_given, emc_partition *g,
                          emc_context *ctx);

#endif
