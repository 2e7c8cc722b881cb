/* What exactmc/diagnostics.h gives as fractions, in any domain. doc/guides/diagnostics.md has the
 * definitions. */
#ifndef DIAGNOSTICS_DIAGNOSTICS_H
#define DIAGNOSTICS_DIAGNOSTICS_H

#include "number/vector.h"

/* The size is a batch's or a window's length, or the lag of an autocovariance. */
emc_status require_statistic(emc_context *ctx, emc_statistic kind, long size, long draws);
emc_status run_statistic(scalar *value, emc_statistic kind, const emc_vec *run, long size,
                         emc_context *ctx);

/* The statistic's mean on the run of an average, and that less what it estimates. */
emc_status require_run_of_terms(emc_context *ctx, const emc_estimator *e);
emc_status statistic_mean(scalar *mean, emc_statistic kind, emc_estimator *e, long size,
                          emc_context *ctx);
emc_status statistic_bias(scalar *bias, emc_statistic kind, emc_estimator *e, long size,
                          emc_context *ctx);

emc_status initial_sequence(scalar *variance, const emc_vec *run, emc_sequence_kind kind,
                            emc_context *ctx);
emc_status windowed_iat(scalar *time, const emc_vec *run, scalar c, emc_context *ctx);
emc_status ar_ess(scalar *ess, const emc_vec *run, emc_context *ctx);

/* The draws are those of `runs` runs of one length, one after the other. R-hat may be infinite. */
emc_status rhat(scalar *value, const emc_vec *draws, long runs, bool split, bool rank,
                emc_context *ctx);
emc_status sample_ess(scalar *ess, const emc_vec *draws, long runs, emc_ess_kind kind,
                      emc_context *ctx);

emc_status estimator_tolerance(scalar *tolerance, emc_estimator *e, scalar alpha, emc_context *ctx);

#endif
