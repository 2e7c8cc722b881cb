/* The stationary moments of an observable on a chain of any kind. */
#include "builtins/estimator.h"
#include "builtins/gaussian.h"
#include "builtins/latent.h"
#include "builtins/models.h"
#include "estimate/model.h"

/* Argument i as an observable on the chain that is argument 0. */
static emc_observable *arg_on_chain(call *c, long i)
{
    if (value_data(c->argument[0], &gaussian_type))
        return arg_gaussian_observable(c, i, SCALAR_ZERO);
    if (value_data(c->argument[0], &latent_chain_type))
        return arg_latent_observable(c, i);
    emc_chain *P = arg_chain(c, 0);
    emc_vec *values = arg_observable(c, i, chain_space(P));
    emc_observable *f = NULL;
    if (!c->status)
        arg_check(c, i, emc_observable_new(&f, P, values, c->ctx));
    return call_keep_observable(c, f);
}

typedef emc_status observable_number(scalar *x, emc_observable *f, emc_context *ctx);

static emc_status run_number(call *c, observable_number *number)
{
    emc_observable *f = arg_on_chain(c, 1);
    return c->status ? c->status : number(out_scalar(c), f, c->ctx);
}

emc_status run_stationary_mean(call *c)
{
    return run_number(c, observable_mean);
}

emc_status run_stationary_variance(call *c)
{
    return run_number(c, observable_variance);
}

static emc_status run_asymptotic_variance(call *c)
{
    return run_number(c, observable_asymptotic_variance);
}

static emc_status run_iat(call *c)
{
    return run_number(c, observable_iat);
}

/* The last argument is one lag or a list of them, and the result takes the same shape. With a NULL
 * g, it gives the correlations of f. */
static emc_status run_lagged(call *c, emc_observable *f, emc_observable *g)
{
    long i = c->count - 1, count = 1, lag, *lags = &lag;
    if (c->status == EMC_OK && value_is_whole_formula(c->argument[i]))
        return observable_lagged(out_scalar(c), f, g, arg_count(c, i, LONG_MIN), c->ctx);
    bool listed = arg_is(c, i, VALUE_LIST);
    if (listed)
        lags = arg_longs(c, i, LONG_MIN, LONG_MAX, &count);
    else
        lag = arg_long(c, i, LONG_MIN, LONG_MAX);
    if (c->status)
        return c->status;
    OWNED(emc_vec_release) emc_vec *values = NULL;
    TRY(g ? emc_crosscov(&values, f, g, lags, count, c->ctx)
          : emc_autocorr(&values, f, lags, count, c->ctx));
    return call_give(c, listed ? value_from_vec(values) : label_from_scalar(values->at[0]));
}

static emc_status run_autocov(call *c)
{
    emc_observable *f = arg_on_chain(c, 1);
    return run_lagged(c, f, f);
}

static emc_status run_autocorr(call *c)
{
    return run_lagged(c, arg_on_chain(c, 1), NULL);
}

static emc_status run_crosscov(call *c)
{
    emc_observable *f = arg_on_chain(c, 1);
    return run_lagged(c, f, arg_on_chain(c, 2));
}

static emc_status run_autocov_series(call *c)
{
    emc_observable *f = arg_on_chain(c, 1);
    emc_vec *part[2];
    TRY(c->status);
    TRY(emc_autocov_series(part, part + 1, f, c->ctx));
    emc_label *pair = tuple_new(2);
    for (int i = 0; i < 2; i++)
        tuple_give(pair, i, value_from_vec(call_keep_vec(c, part[i])));
    return call_give(c, tuple_seal(pair));
}

static emc_status run_poisson(call *c)
{
    emc_observable *f = arg_on_chain(c, 1);
    return c->status ? c->status : emc_poisson(out_vec(c), f, c->ctx);
}

#define STICKY "chain([[3/4, 1/4], [1/4, 3/4]])"
#define PAIR "gibbs(normal([1, 2], [[1, 1/2], [1/2, 1]]))"
#define RING "chain([[0, 1, 0], [0, 0, 1], [1, 0, 0]])"

static const builtin rows[] = {
    {"mean", "P, f", &chain_type, run_stationary_mean, "The mean of f under the stationary law.",
     "mean(" STICKY ", [1/4, 3/4])", "1/2"},
    {"variance", "P, f", &chain_type, run_stationary_variance,
     "The variance of f under the stationary law.", "variance(" STICKY ", [1/4, 3/4])", "1/16"},
    {"mean", "G, f", &gaussian_type, run_stationary_mean,
     "The stationary mean on a Gaussian chain, where an observable is a linear or quadratic "
     "function, or a list of coefficients.",
     "mean(" PAIR ", [1, 1])", "3"},
    {"variance", "G, f", &gaussian_type, run_stationary_variance,
     "The stationary variance on a Gaussian chain.", "variance(" PAIR ", [1, -1])", "1"},
    {"autocov", "P, f, k", NULL, run_autocov,
     "Cov(f(X_0), f(X_k)) under the stationary law. k may be negative, or a list of lags.",
     "autocov(" STICKY ", [0, 1], 0..2)", "[1/4, 1/8, 1/16]"},
    {"autocorr", "P, f, k", NULL, run_autocorr, "The autocovariance over the variance.",
     "autocorr(" STICKY ", [0, 1], 3)", "1/8"},
    {"crosscov", "P, f, g, k", NULL, run_crosscov,
     "Cov(f(X_0), g(X_k)) under the stationary law. k may be negative, or a list of lags.",
     "crosscov(" RING ", [1, 0, 0], [0, 1, 0], [-1, 1])", "[-1/9, 2/9]"},
    {"autocov_series", "P, f", NULL, run_autocov_series,
     "The numerator and the denominator of the sum of autocov(P, f, k) z^k over k >= 0, in lowest "
     "terms, with constant terms first and the denominator's equal to 1.",
     "autocov_series(" STICKY ", [0, 1])", "[[1/4], [1, -1/2]]"},
    {"asymptotic_variance", "P, f", NULL, run_asymptotic_variance,
     "The limit of N times the variance of an N-term average, for periodic chains too.",
     "asymptotic_variance(" STICKY ", [0, 1])", "3/4"},
    {"iat", "P, f", NULL, run_iat,
     "The integrated autocorrelation time: the asymptotic variance over the variance.",
     "iat(" STICKY ", [0, 1])", "3"},
    {"poisson", "P, f", NULL, run_poisson,
     "The u with u - P u = f - mean(P, f) whose stationary mean is 0.",
     "poisson(" STICKY ", [0, 1])", "[-1, 1]"},
    {0},
};

const builtin_topic moments_topic = {"Stationary moments", rows};
