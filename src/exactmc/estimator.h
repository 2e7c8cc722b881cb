/* Averages along a chain, and their moments. Part of <exactmc.h>. */
#ifndef EXACTMC_ESTIMATOR_H
#define EXACTMC_ESTIMATOR_H

/* The N >= 1 times burn, burn + thin, ..., burn + (N - 1) thin, with burn >= 0 and thin >= 1. */
typedef struct {
    long N, burn, thin;
} emc_schedule;

/* The mean of f over the scheduled times, when X_0 has the law `start` (NULL: the stationary law).
 * Costs a pass over f: the work is done when a moment is asked for. */
emc_status emc_average(emc_estimator **e, emc_chain *P, const emc_vec *f, emc_schedule times,
                       const emc_vec *start, emc_context *ctx);
emc_estimator *emc_estimator_retain(emc_estimator *e);
void emc_estimator_release(emc_estimator *e);

/* The same average of E[f | g], under the stationary law of a finite chain. Costs a pass over f. */
emc_status emc_termwise(emc_estimator **conditioned, emc_estimator *e, emc_partition *g,
                        emc_context *ctx);

/* a e + b other, for averages over the same times of one run: the plain average of the combined
 * terms. The two may be one. Costs a pass over the terms. */
emc_status emc_estimator_combine(emc_estimator **sum, const mpq_t a, emc_estimator *e,
                                 const mpq_t b, emc_estimator *other, emc_context *ctx);

/* The covariance of two such averages. Costs two variances. */
emc_status emc_estimator_covariance(mpq_t covariance, emc_estimator *e, emc_estimator *other,
                                    emc_context *ctx);

/* Bias is against the stationary mean. The effective sample size is the stationary variance of the
 * original f over the variance of e; where only the latter is 0, *finite is false and `ess` is left
 * alone. Each costs the steps up to the last time or, if that is less, a few times as many steps as
 * there are states and a few products of polynomials with coefficients as long as the result. */
emc_status emc_estimator_mean(mpq_t mean, emc_estimator *e, emc_context *ctx);
emc_status emc_estimator_variance(mpq_t variance, emc_estimator *e, emc_context *ctx);
emc_status emc_estimator_bias(mpq_t bias, emc_estimator *e, emc_context *ctx);
emc_status emc_estimator_mse(mpq_t mse, emc_estimator *e, emc_context *ctx);
emc_status emc_estimator_ess(mpq_t ess, bool *finite, emc_estimator *e, emc_context *ctx);

/* The estimate when a finite chain is in the states with these indices at the N scheduled times.
 * Costs a pass over the path. */
emc_status emc_estimator_value(mpq_t value, emc_estimator *e, const long *path, long length,
                               emc_context *ctx);

#endif
