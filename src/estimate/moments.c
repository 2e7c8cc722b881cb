/* The stationary moments of an observable. */
#include "estimate/memo.h"

#include "base/number.h"

#include <limits.h>

emc_status emc_observable_mean(mpq_t mean, emc_observable *f, emc_context *ctx)
{
    fmpq_t x;
    fmpq_init(x);
    return number_export(mean, x, observable_mean(x, f, ctx));
}

emc_status emc_observable_variance(mpq_t variance, emc_observable *f, emc_context *ctx)
{
    fmpq_t x;
    fmpq_init(x);
    return number_export(variance, x, observable_variance(x, f, ctx));
}

/* Cov(f(X_0), g(X_k)) for k >= 0, in a sequence that is f's own if g has the same values, and is
 * otherwise new and also left in *owned. */
static emc_status forward_covariances(recurrence **R, recurrence **owned, emc_observable *f,
                                      emc_observable *g, emc_context *ctx)
{
    if (f->memo == g->memo)
        return observable_covariances(R, f, 1, 1, ctx);
    const scaled_vec *u;
    emc_status status = observable_covariance_row(&u, f, ctx);
    if (!status)
        *R = *owned = recurrence_new(u, f->model.type->step(f->model.chain), g->f);
    return status;
}

/* Fills in the covariances at the negative lags, or at the others. */
static emc_status fill_lags(emc_vec *covariances, emc_observable *earlier, emc_observable *later,
                            const long *lags, bool negative, emc_context *ctx)
{
    long count = 0, last = 0;
    double total = 0;
    for (long i = 0; i < covariances->length; i++) {
        if ((lags[i] < 0) != negative)
            continue;
        if (lags[i] == LONG_MIN)
            return fail(ctx, "the lag %ld is out of range", lags[i]);
        count++;
        total += (double)FLINT_ABS(lags[i]);
        last = FLINT_MAX(last, FLINT_ABS(lags[i]));
    }
    if (count == 0)
        return EMC_OK;
    recurrence *R, *owned = NULL;
    emc_status status = forward_covariances(&R, &owned, earlier, later, ctx);
    if (!status)
        status = recurrence_expect(R, count, last, total, ctx);
    for (long i = 0; i < covariances->length && !status; i++)
        if ((lags[i] < 0) == negative)
            status = recurrence_get((scalar *)(covariances->entry + i), R, RECURRENCE_TERM,
                                    FLINT_ABS(lags[i]), ctx);
    recurrence_free(owned);
    return status;
}

emc_status emc_crosscov(emc_vec **covariances, emc_observable *f, emc_observable *g,
                        const long *lags, long count, emc_context *ctx)
{
    if (f->model.chain != g->model.chain)
        return fail(ctx, "the two observables belong to different chains");
    if (count < 0)
        return fail(ctx, "the number of lags is negative");
    emc_vec *result = emc_vec_new(count);
    emc_status status = fill_lags(result, f, g, lags, false, ctx);
    if (!status)
        status = fill_lags(result, g, f, lags, true, ctx);
    if (status)
        emc_vec_release(result);
    else
        *covariances = result;
    return status;
}

emc_status emc_autocov(emc_vec **covariances, emc_observable *f, const long *lags, long count,
                       emc_context *ctx)
{
    return emc_crosscov(covariances, f, f, lags, count, ctx);
}

static emc_status positive_variance(fmpq_t variance, emc_observable *f, const char *what,
                                    emc_context *ctx)
{
    emc_status status = observable_variance(variance, f, ctx);
    if (!status && fmpq_is_zero(variance))
        return fail(ctx, "%s is 0/0: the observable is constant under the stationary law", what);
    return status;
}

emc_status emc_autocorr(emc_vec **correlations, emc_observable *f, const long *lags, long count,
                        emc_context *ctx)
{
    fmpq_t variance;
    fmpq_init(variance);
    emc_status status = positive_variance(variance, f, "the autocorrelation", ctx);
    if (!status)
        status = emc_autocov(correlations, f, lags, count, ctx);
    for (long i = 0; i < count && !status; i++)
        fmpq_div((*correlations)->entry + i, (*correlations)->entry + i, variance);
    fmpq_clear(variance);
    return status;
}

emc_status emc_autocov_series(emc_vec **numerator, emc_vec **denominator, emc_observable *f,
                              emc_context *ctx)
{
    recurrence *R;
    const rational_sequence *sequence;
    emc_status status = observable_covariances(&R, f, 1, 1, ctx);
    if (!status)
        status = recurrence_sequence(&sequence, R, ctx);
    if (!status)
        sequence_series(numerator, denominator, sequence);
    return status;
}

emc_status emc_asymptotic_variance(mpq_t variance, emc_observable *f, emc_context *ctx)
{
    fmpq_t x;
    fmpq_init(x);
    return number_export(variance, x, observable_asymptotic_variance(x, f, ctx));
}

emc_status emc_iat(mpq_t time, emc_observable *f, emc_context *ctx)
{
    fmpq_t variance, x;
    fmpq_init(variance);
    fmpq_init(x);
    emc_status status = positive_variance(variance, f, "the autocorrelation time", ctx);
    if (!status)
        status = observable_asymptotic_variance(x, f, ctx);
    if (!status)
        fmpq_div(x, x, variance);
    fmpq_clear(variance);
    return number_export(time, x, status);
}

emc_status emc_poisson(emc_vec **u, emc_observable *f, emc_context *ctx)
{
    return f->model.type->poisson(u, f->model.chain, f->f, ctx);
}
