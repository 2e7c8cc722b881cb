/* Passage times and covariances in continuous time. */
#include "builtins/continuous.h"

#include "chain/continuous/ctmc.h"

typedef struct {
    emc_ctmc *C;
    bool *target;
    emc_vec *start;
} passage;

static passage arg_passage(call *c, long start)
{
    passage p = {arg_ctmc(c, 0), NULL, NULL};
    p.target = arg_target(c, 1, emc_uniformised(p.C));
    p.start = arg_start(c, start, emc_uniformised(p.C));
    return p;
}

static emc_vec *arg_values(call *c, long i)
{
    return arg_observable(c, i, chain_space(arg_any_chain(c, 0)));
}

static emc_status run_hitting_prob(call *c)
{
    passage p = arg_passage(c, 2);
    bool *avoid = c->argument[3] ? arg_target(c, 3, emc_uniformised(p.C)) : NULL;
    scalar t = arg_scalar(c, 4);
    TRY(c->status);
    OWNED(emc_ctmc_release) emc_ctmc *stopped = NULL;
    if (avoid)
        TRY(emc_ctmc_stopped(&stopped, p.C, avoid, c->ctx));
    const emc_ctmc *C = avoid ? stopped : p.C;
    emc_vec *h;
    if (c->argument[4])
        TRY(ctmc_hitting_prob_within(&h, C, p.target, t, p.start, c->ctx));
    else if (p.start)
        TRY(emc_hitting_prob_from(&h, emc_uniformised(C), p.target, p.start, c->ctx));
    else
        TRY(emc_hitting_prob(&h, emc_uniformised(C), p.target, c->ctx));
    return give_by_start(c, h, p.start);
}

static emc_status run_hitting_time(call *c)
{
    passage p = arg_passage(c, 2);
    bool given_hit = arg_boolean(c, 3);
    emc_vec *h;
    TRY(c->status);
    TRY(emc_ctmc_hitting_time(&h, p.C, p.target, given_hit, p.start, c->ctx));
    return give_by_start(c, h, p.start);
}

static emc_status run_hitting_time_variance(call *c)
{
    passage p = arg_passage(c, 2);
    emc_vec *h;
    TRY(c->status);
    TRY(emc_ctmc_hitting_time_variance(&h, p.C, p.target, p.start, c->ctx));
    return give_by_start(c, h, p.start);
}

static emc_status run_hitting_reward(call *c)
{
    passage p = arg_passage(c, 3);
    emc_vec *f = arg_values(c, 2), *h;
    TRY(c->status);
    TRY(emc_ctmc_hitting_reward(&h, p.C, p.target, f, p.start, c->ctx));
    return give_by_start(c, h, p.start);
}

static emc_status run_visits(call *c)
{
    return emc_ctmc_visits(out_mat(c), arg_ctmc(c, 0), c->ctx);
}

static emc_status run_first_passage(call *c)
{
    return emc_ctmc_first_passage(out_mat(c), arg_ctmc(c, 0), c->ctx);
}

static emc_status run_return_time(call *c)
{
    return emc_ctmc_return_time(out_vec(c), arg_ctmc(c, 0), c->ctx);
}

static emc_status run_mean(call *c)
{
    const emc_vec *f = arg_values(c, 1);
    const vector *pi;
    TRY(c->status);
    TRY(require_vector(c->ctx, f, f->length, "the observable"));
    TRY(chain_pi(&pi, arg_any_chain(c, 0), c->ctx));
    VECTOR(values);
    vector_from_vec(&values, f);
    vector_dot(out_scalar(c), pi, &values);
    return EMC_OK;
}

static emc_status run_variance(call *c)
{
    const emc_vec *f = arg_values(c, 1);
    TRY(c->status);
    return ctmc_crosscov(out_scalar(c), arg_ctmc(c, 0), f, f, SCALAR_ZERO, c->ctx);
}

/* The variance, to divide by. */
static emc_status find_divisor(scalar *variance, call *c, const emc_vec *f)
{
    int sign;
    TRY(ctmc_crosscov(variance, arg_ctmc(c, 0), f, f, SCALAR_ZERO, c->ctx));
    TRY(scalar_sign(&sign, *variance, c->ctx));
    return sign > 0 ? EMC_OK
                    : arg_fail(c, 1,
                               "the observable is constant under the stationary law, so it "
                               "has no correlations");
}

/* The last argument is one lag or a list of them, and the result takes the same shape. With a NULL
 * g, it gives the correlations of f. */
static emc_status give_lagged(call *c, const emc_vec *f, const emc_vec *g)
{
    long i = c->count - 1;
    const emc_vec *lags = arg_is(c, i, VALUE_LIST) ? arg_vec(c, i) : NULL;
    scalar lag = arg_is(c, i, VALUE_LIST) ? SCALAR_ZERO : arg_scalar(c, i);
    TRY(c->status);
    SCALAR(variance);
    if (!g)
        TRY(find_divisor(&variance, c, f));
    emc_vec *values = call_keep_vec(c, emc_vec_new(lags ? lags->length : 1));
    for (long k = 0; k < values->length; k++) {
        scalar *x = values->at + k;
        TRY(ctmc_crosscov(x, arg_ctmc(c, 0), f, g ? g : f, lags ? lags->at[k] : lag, c->ctx));
        if (!g)
            scalar_div(x, *x, variance);
    }
    return call_give(c, lags ? value_from_vec(values) : label_from_scalar(values->at[0]));
}

static emc_status run_autocov(call *c)
{
    const emc_vec *f = arg_values(c, 1);
    return give_lagged(c, f, f);
}

static emc_status run_autocorr(call *c)
{
    return give_lagged(c, arg_values(c, 1), NULL);
}

static emc_status run_crosscov(call *c)
{
    const emc_vec *f = arg_values(c, 1);
    return give_lagged(c, f, arg_values(c, 2));
}

static emc_status run_asymptotic_variance(call *c)
{
    const emc_vec *f = arg_values(c, 1);
    TRY(c->status);
    return ctmc_asymptotic_variance(out_scalar(c), arg_ctmc(c, 0), f, c->ctx);
}

static emc_status run_iat(call *c)
{
    const emc_vec *f = arg_values(c, 1);
    SCALAR(variance);
    TRY(c->status);
    TRY(find_divisor(&variance, c, f));
    scalar *time = out_scalar(c);
    TRY(ctmc_asymptotic_variance(time, arg_ctmc(c, 0), f, c->ctx));
    scalar_div(time, *time, variance);
    return EMC_OK;
}

static emc_status run_poisson(call *c)
{
    const emc_vec *f = arg_values(c, 1);
    return c->status ? c->status : emc_ctmc_poisson(out_vec(c), arg_ctmc(c, 0), f, c->ctx);
}

#define SWITCH "ctmc([[-1, 1], [2, -2]])"
#define DECAY "ctmc([[-3, 1, 2], [0, -4, 4], [0, 0, 0]])"

static const builtin rows[] = {
    {"hitting_prob", "C, target, start=, avoid=, within=", &ctmc_type, run_hitting_prob,
     "The probability of being in the target, ever or by the real time `within`, without entering "
     "`avoid` first.",
     "hitting_prob(" SWITCH ", 1, start=0, within=2)", "1 - exp(-2)"},
    {"hitting_time", "C, target, start=, given_hit=false", &ctmc_type, run_hitting_time,
     "The mean time until the target is hit.", "hitting_time(" DECAY ", 2)", "[5/12, 1/4, 0]"},
    {"hitting_time_variance", "C, target, start=", &ctmc_type, run_hitting_time_variance,
     "The variance of that time.", "hitting_time_variance(" SWITCH ", 0, start=1)", "1/4"},
    {"hitting_reward", "C, target, f, start=", &ctmc_type, run_hitting_reward,
     "The mean integral of f until the target is hit.", "hitting_reward(" DECAY ", 2, [3, 12, 0])",
     "[2, 3, 0]"},
    {"visits", "C", &ctmc_type, run_visits,
     "The mean time spent in each transient state, from each.", "visits(" DECAY ")",
     "[[1/3, 1/12], [0, 1/4]]"},
    {"first_passage", "C", &ctmc_type, run_first_passage, "The mean time from each state to each.",
     "first_passage(" SWITCH ")", "[[0, 1], [1/2, 0]]"},
    {"return_time", "C", &ctmc_type, run_return_time,
     "The mean time between entries to each state; inf if it is transient or never left.",
     "return_time(" SWITCH ")", "[3/2, 3/2]"},
    {"mean", "C, f", &ctmc_type, run_mean, "The mean of f under the stationary law.",
     "mean(" SWITCH ", [0, 1])", "1/3"},
    {"variance", "C, f", &ctmc_type, run_variance, "The variance of f under the stationary law.",
     "variance(" SWITCH ", [0, 1])", "2/9"},
    {"autocov", "C, f, t", &ctmc_type, run_autocov,
     "Cov(f(X_0), f(X_t)) under the stationary law, at a real lag or a list of them.",
     "decimal(autocov(" SWITCH ", [0, 3], [0, 1/3]), 3)", "[2.000, 0.736]"},
    {"autocorr", "C, f, t", &ctmc_type, run_autocorr, "That over the variance.",
     "decimal(autocorr(" SWITCH ", [0, 3], 1/3), 3)", "0.368"},
    {"crosscov", "C, f, g, t", &ctmc_type, run_crosscov,
     "Cov(f(X_0), g(X_t)) under the stationary law; t may be negative, or a list.",
     "crosscov(" SWITCH ", [1, 0], [0, 1], 0)", "-2/9"},
    {"asymptotic_variance", "C, f", &ctmc_type, run_asymptotic_variance,
     "The limit of T times the variance of the mean of f over a time T.",
     "asymptotic_variance(" SWITCH ", [0, 3])", "4/3"},
    {"iat", "C, f", &ctmc_type, run_iat,
     "That over the variance: the integral of the autocorrelation over all lags.",
     "iat(" SWITCH ", [0, 3])", "2/3"},
    {"poisson", "C, f", &ctmc_type, run_poisson,
     "The u with -Q u = f - mean(C, f) whose stationary mean is 0.", "poisson(" SWITCH ", [0, 3])",
     "[-1/3, 2/3]"},
    {0},
};

const builtin_topic continuous_times_topic = {"Times and moments in continuous time", rows};
