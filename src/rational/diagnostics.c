/* Diagnostics, with GMP's fractions for numbers. */
#include "diagnostics/diagnostics.h"

#include "number/round.h"

emc_status emc_run_statistic(mpq_t value, emc_statistic kind, const emc_vec *run, long size,
                             emc_context *ctx)
{
    SCALAR(x);
    TRY(run_statistic(&x, kind, run, size, ctx));
    return scalar_export(value, x, ctx);
}

emc_status emc_statistic_mean(mpq_t mean, emc_statistic kind, emc_estimator *e, long size,
                              emc_context *ctx)
{
    SCALAR(x);
    TRY(statistic_mean(&x, kind, e, size, ctx));
    return scalar_export(mean, x, ctx);
}

emc_status emc_statistic_bias(mpq_t bias, emc_statistic kind, emc_estimator *e, long size,
                              emc_context *ctx)
{
    SCALAR(x);
    TRY(statistic_bias(&x, kind, e, size, ctx));
    return scalar_export(bias, x, ctx);
}

emc_status emc_initial_sequence(mpq_t variance, const emc_vec *run, emc_sequence_kind kind,
                                emc_context *ctx)
{
    SCALAR(x);
    TRY(initial_sequence(&x, run, kind, ctx));
    return scalar_export(variance, x, ctx);
}

emc_status emc_windowed_iat(mpq_t time, const emc_vec *run, const mpq_t c, emc_context *ctx)
{
    SCALAR(factor);
    SCALAR(x);
    TRY(scalar_import(&factor, c, ctx));
    TRY(windowed_iat(&x, run, factor, ctx));
    return scalar_export(time, x, ctx);
}

emc_status emc_ar_ess(mpq_t ess, const emc_vec *run, emc_context *ctx)
{
    SCALAR(x);
    TRY(ar_ess(&x, run, ctx));
    return scalar_export(ess, x, ctx);
}

emc_status emc_rhat(mpq_t value, bool *finite, const emc_vec *draws, long runs, bool split,
                    bool rank, long digits, emc_context *ctx)
{
    SCALAR(x);
    TRY(require_rounding(ctx, digits));
    TRY(rhat(&x, draws, runs, split, rank, ctx));
    *finite = !scalar_is_infinite(x);
    return *finite ? scalar_export_rounded(value, x, digits, "R-hat", ctx) : EMC_OK;
}

emc_status emc_sample_ess(mpq_t ess, const emc_vec *draws, long runs, emc_ess_kind kind,
                          long digits, emc_context *ctx)
{
    SCALAR(x);
    TRY(require_rounding(ctx, digits));
    TRY(sample_ess(&x, draws, runs, kind, ctx));
    return scalar_export_rounded(ess, x, digits, "the effective sample size", ctx);
}

emc_status emc_estimator_tolerance(mpq_t t, emc_estimator *e, const mpq_t alpha, emc_context *ctx)
{
    SCALAR(level);
    SCALAR(x);
    TRY(scalar_import(&level, alpha, ctx));
    TRY(estimator_tolerance(&x, e, level, ctx));
    return scalar_export(t, x, ctx);
}
