/* The statistics that MCMC packages report, and their means. Part of <exactmc.h>. The manual's page
 * on diagnostics defines each. `digits` is as in algebra.h. */
#ifndef EXACTMC_DIAGNOSTICS_H
#define EXACTMC_DIAGNOSTICS_H

/* Each has a size: the length of a batch or of the window, or the lag. */
typedef enum {
    EMC_BATCH_MEANS,
    EMC_OVERLAPPING_BATCH_MEANS,
    EMC_LAG_WINDOW,
    EMC_SAMPLE_AUTOCOV
} emc_statistic;

/* Cost: a pass over the run. */
emc_status emc_run_statistic(mpq_t value, emc_statistic kind, const emc_vec *run, long size,
                             emc_context *ctx);

/* The mean of the statistic on the terms of an average; and that less the asymptotic variance or
 * the autocovariance of those terms. Cost: that of a few variances of averages as long. */
emc_status emc_statistic_mean(mpq_t mean, emc_statistic kind, emc_estimator *e, long size,
                              emc_context *ctx);
emc_status emc_statistic_bias(mpq_t bias, emc_statistic kind, emc_estimator *e, long size,
                              emc_context *ctx);

/* Each of the next five costs a pass over the draws for each lag that it needs or, if that is less,
 * a product of polynomials as long as a run. */

typedef enum {
    EMC_SEQUENCE_POSITIVE,
    EMC_SEQUENCE_MONOTONE,
    EMC_SEQUENCE_CONVEX
} emc_sequence_kind;

emc_status emc_initial_sequence(mpq_t variance, const emc_vec *run, emc_sequence_kind kind,
                                emc_context *ctx);
emc_status emc_windowed_iat(mpq_t time, const emc_vec *run, const mpq_t c, emc_context *ctx);
emc_status emc_ar_ess(mpq_t ess, const emc_vec *run, emc_context *ctx);

/* The draws are those of `runs` runs of one length, one after the other. If every run is constant,
 * *finite is false and `value` is left alone. */
emc_status emc_rhat(mpq_t value, bool *finite, const emc_vec *draws, long runs, bool split,
                    bool rank, long digits, emc_context *ctx);

typedef enum { EMC_ESS_BASIC, EMC_ESS_BULK, EMC_ESS_TAIL } emc_ess_kind;

emc_status emc_sample_ess(mpq_t ess, const emc_vec *draws, long runs, emc_ess_kind kind,
                          long digits, emc_context *ctx);

/* A decimal t with P(|e - mean| > t) <= alpha, for 0 < alpha < 1. Cost: the mean, and on a finite
 * chain 30 walks in doubles, each about as long as the chain takes to mix. */
emc_status emc_estimator_tolerance(mpq_t t, emc_estimator *e, const mpq_t alpha, emc_context *ctx);

/* Independent draws with exactly d's probabilities, as indices into its support. A seed gives the
 * same ones everywhere. Cost: a bisection for each. */
emc_status emc_sample(long *draws, const emc_dist *d, long count, uint64_t seed, emc_context *ctx);

#endif
