/* The working for one average: its first covariances and means, and their closed forms. */
#include "estimate/derivation.h"

#include "linalg/recurrence/closed_form.h"

enum { LISTED = 12, MAX_SOLVED = 1024 };

/* Cycles that a closed form is worth. */
static const double form_budget = 1e9;

working working_empty(void)
{
    working w = {0};
    w.mean = w.variance = w.stationary_variance = w.asymptotic_variance = SCALAR_ZERO;
    w.bias = w.mse = SCALAR_ZERO;
    return w;
}

void working_clear(working *w)
{
    scalar_clear(&w->mean);
    scalar_clear(&w->variance);
    scalar_clear(&w->stationary_variance);
    scalar_clear(&w->asymptotic_variance);
    scalar_clear(&w->bias);
    scalar_clear(&w->mse);
    emc_vec_release(w->f);
    emc_vec_release(w->covariances);
    emc_vec_release(w->series_top);
    emc_vec_release(w->series_bottom);
    emc_vec_release(w->means);
    emc_mat_release(w->covariance_form.terms);
    emc_mat_release(w->variance_form.terms);
    emc_mat_release(w->mean_form.terms);
}

static emc_status list_first_terms(emc_vec **terms, recurrence *R, long N, emc_context *ctx)
{
    long count = FLINT_MIN(N, LISTED);
    *terms = emc_vec_new(count);
    TRY(recurrence_expect(R, count, count - 1, LISTED * LISTED / 2.0, ctx));
    for (long k = 0; k < count; k++)
        TRY(recurrence_get((*terms)->at + k, R, RECURRENCE_TERM, k, ctx));
    return EMC_OK;
}

static emc_status fill_stationary(working *w, const emc_estimator *e, emc_context *ctx)
{
    OWNED(emc_estimator_release) emc_estimator *stationary = estimator_new_like(e, e->f, NULL);
    recurrence *R;
    TRY(estimator_variance(&w->stationary_variance, stationary, ctx));
    w->has_asymptotic_variance = e->times.thin == 1 && w->f->length <= MAX_SOLVED;
    if (w->has_asymptotic_variance)
        TRY(observable_asymptotic_variance(&w->asymptotic_variance, e->f, ctx));
    TRY(observable_covariances(&R, e->f, e->times.thin, e->times.N, ctx));
    TRY(list_first_terms(&w->covariances, R, e->times.N, ctx));
    TRY(recurrence_try_series(&w->series_top, &w->series_bottom, R, form_budget, ctx));
    TRY(recurrence_closed_form(&w->covariance_form, R, ctx));
    return recurrence_toeplitz_form(&w->variance_form, R, ctx);
}

/* A single term is never thinned, so its sequence would say nothing about this schedule. */
static emc_status fill_from_start(working *w, emc_estimator *e, bool has_pi, emc_context *ctx)
{
    recurrence *R;
    TRY(estimator_means(&R, e, ctx));
    TRY(list_first_terms(&w->means, R, e->times.N, ctx));
    if (e->times.N > 1) {
        TRY(recurrence_plan(R, form_budget, 0, ctx));
        TRY(recurrence_closed_form(&w->mean_form, R, ctx));
    }
    if (!has_pi)
        return EMC_OK;
    TRY(estimator_bias(&w->bias, e, ctx));
    return estimator_mse(&w->mse, e, ctx);
}

emc_status working_fill(working *w, emc_estimator *e, bool has_pi, emc_context *ctx)
{
    w->f = vector_to_vec(e->f->f, ctx);
    TRY(estimator_mean(&w->mean, e, ctx));
    TRY(estimator_variance(&w->variance, e, ctx));
    if (has_pi)
        TRY(fill_stationary(w, e, ctx));
    return e->start ? fill_from_start(w, e, has_pi, ctx) : EMC_OK;
}
