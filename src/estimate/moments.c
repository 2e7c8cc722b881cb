/* The stationary moments of an observable. */
#include "estimate/combine.h"
#include "estimate/memo.h"

#include <limits.h>

/* Cov(f(X_0), g(X_k)) for k >= 0, in a sequence that is f's own if g has the same values, and is
 * otherwise new and also left in *owned. */
static emc_status forward_covariances(recurrence **R, recurrence **owned, emc_observable *f,
                                      emc_observable *g, emc_context *ctx)
{
    if (f->memo == g->memo)
        return observable_covariances(R, f, 1, 1, ctx);
    const vector *u;
    TRY(observable_covariance_row(&u, f, ctx));
    *R = *owned = recurrence_new(u, f->model.type->step(f->model.chain), g->f);
    recurrence_set_shape(*R, covariance_shape(f));
    return EMC_OK;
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
    recurrence *R;
    OWNED(recurrence_free) recurrence *owned = NULL;
    TRY(forward_covariances(&R, &owned, earlier, later, ctx));
    TRY(recurrence_expect(R, count, last, total, ctx));
    for (long i = 0; i < covariances->length; i++)
        if ((lags[i] < 0) == negative)
            TRY(recurrence_get(covariances->at + i, R, RECURRENCE_TERM, FLINT_ABS(lags[i]), ctx));
    return EMC_OK;
}

emc_status emc_crosscov(emc_vec **covariances, emc_observable *f, emc_observable *g,
                        const long *lags, long count, emc_context *ctx)
{
    OWNED(emc_observable_release) emc_observable *a = NULL;
    OWNED(emc_observable_release) emc_observable *b = NULL;
    TRY(observables_align(&a, &b, f, g, ctx));
    if (count < 0)
        return fail(ctx, "the number of lags is negative");
    OWNED(emc_vec_release) emc_vec *result = emc_vec_new(count);
    TRY(fill_lags(result, a, b, lags, false, ctx));
    TRY(fill_lags(result, b, a, lags, true, ctx));
    *covariances = TAKE(result);
    return EMC_OK;
}

emc_status emc_autocov(emc_vec **covariances, emc_observable *f, const long *lags, long count,
                       emc_context *ctx)
{
    return emc_crosscov(covariances, f, f, lags, count, ctx);
}

static emc_status positive_variance(scalar *variance, emc_observable *f, const char *what,
                                    emc_context *ctx)
{
    bool is_zero;
    TRY(observable_variance(variance, f, ctx));
    TRY(scalar_test(&is_zero, *variance, ZERO, ctx));
    if (is_zero)
        return fail(ctx, "%s is 0/0: the observable is constant under the stationary law", what);
    return EMC_OK;
}

emc_status emc_autocorr(emc_vec **correlations, emc_observable *f, const long *lags, long count,
                        emc_context *ctx)
{
    SCALAR(variance);
    TRY(positive_variance(&variance, f, "the autocorrelation", ctx));
    TRY(emc_autocov(correlations, f, lags, count, ctx));
    scalar *at = (*correlations)->at;
    for (long i = 0; i < count; i++)
        scalar_div(at + i, lags[i] == 0 ? variance : at[i], variance);
    return EMC_OK;
}

emc_status observable_lagged(scalar *x, emc_observable *f, emc_observable *g, scalar lag,
                             emc_context *ctx)
{
    OWNED(emc_observable_release) emc_observable *earlier = NULL, *later = NULL;
    OWNED(recurrence_free) recurrence *owned = NULL;
    SCALAR(variance);
    SCALAR(steps);
    recurrence *R;
    bool is_forward;
    TRY(g ? EMC_OK : positive_variance(&variance, f, "the autocorrelation", ctx));
    TRY(scalar_test(&is_forward, lag, NONNEGATIVE, ctx));
    TRY(observables_align(is_forward ? &earlier : &later, is_forward ? &later : &earlier, f,
                          g ? g : f, ctx));
    scalar_mul_si(&steps, lag, is_forward ? 1 : -1);
    TRY(forward_covariances(&R, &owned, earlier, later, ctx));
    TRY(recurrence_at(x, R, RECURRENCE_TERM, steps, ctx));
    scalar_div(x, *x, g ? SCALAR_ONE : variance);
    return EMC_OK;
}

emc_status emc_autocov_series(emc_vec **numerator, emc_vec **denominator, emc_observable *f,
                              emc_context *ctx)
{
    recurrence *R;
    TRY(observable_covariances(&R, f, 1, 1, ctx));
    return recurrence_series(numerator, denominator, R, ctx);
}

emc_status observable_iat(scalar *time, emc_observable *f, emc_context *ctx)
{
    SCALAR(variance);
    TRY(positive_variance(&variance, f, "the autocorrelation time", ctx));
    TRY(observable_asymptotic_variance(time, f, ctx));
    scalar_div(time, *time, variance);
    return EMC_OK;
}

emc_status emc_poisson(emc_vec **u, emc_observable *f, emc_context *ctx)
{
    if (!f->model.type->poisson)
        return fail(ctx, "poisson needs a finite chain, or a linear observable of a Gaussian one");
    return f->model.type->poisson(u, f->model.chain, f->f, ctx);
}
