/* Averages along a chain, and conditioning them term by term. */
#include "builtins/estimator.h"

#include "builtins/gaussian.h"
#include "builtins/latent.h"
#include "builtins/models.h"
#include "dist/dist.h"
#include "estimate/combine.h"
#include "number/count.h"

static void release_estimator(void *e)
{
    emc_estimator_release(e);
}

/* The start is shown as a distribution, since a list of probabilities might also name a state. */
static void describe_finite_parts(description *about, const emc_estimator *e)
{
    OWNED(emc_vec_release) emc_vec *f = vector_to_vec(e->f->f, NULL);
    emc_label *chain = value_object(&chain_type, emc_chain_retain(e->chain));
    description_give(about, "chain", chain, PART_POSITIONAL);
    description_give(about, "f", value_from_vec(f), PART_POSITIONAL);
    description_give(about, "N", label_from_scalar(e->count), PART_VERBATIM);
    if (e->start) {
        emc_dist *start = dist_from_weights(emc_chain_states(e->chain), &e->start->law);
        description_give(about, "start", value_object(&dist_type, start), PART_NAMED);
    }
}

static emc_label *value_from_summary(const emc_partition *g)
{
    emc_label *shown = tuple_new(g->size);
    for (long i = 0; i < g->size; i++)
        tuple_give(shown, i, label_retain(emc_space_label(g->values, g->block[i])));
    return tuple_seal(shown);
}

/* The estimator that was conditioned is shown too, since `ess` still refers to its f. */
static void describe_conditioning(description *about, const emc_estimator *e)
{
    const emc_partition *g = e->path_summary ? e->path_summary : e->term_summary;
    emc_estimator *before = e->path_summary ? estimator_copy(e) : emc_estimator_retain(e->source);
    emc_partition_release(before->path_summary);
    before->path_summary = NULL;
    about->function = e->path_summary ? "pathwise" : "termwise";
    description_give(about, "estimator", value_object(&estimator_type, before), PART_POSITIONAL);
    emc_label *summary = g                     ? value_from_summary(g)
                         : e->term_coordinates ? label_retain(e->term_coordinates)
                                               : emc_label_string("latent");
    description_give(about, "summary", summary, PART_VERBATIM);
}

static emc_status describe_estimator(description *about, void *data, emc_context *ctx)
{
    const emc_estimator *e = data;
    if (e->path_summary || e->source) {
        describe_conditioning(about, e);
        return EMC_OK;
    }
    about->function = "average";
    if (e->chain)
        describe_finite_parts(about, e);
    else if (observable_space(e->f))
        describe_latent_estimator(about, e);
    else
        describe_gaussian_estimator(about, e, ctx);
    int flags = PART_NAMED | PART_VERBATIM;
    description_give(about, "burn", label_from_scalar(e->delay),
                     flags | (e->times.burn == 0 ? PART_IMPLIED : 0));
    description_give(about, "thin", emc_label_integer(e->times.thin),
                     flags | (e->times.thin == 1 ? PART_IMPLIED : 0));
    return EMC_OK;
}

static bool is_finite(const void *e)
{
    return ((const emc_estimator *)e)->chain != NULL;
}

static emc_status combine_estimators(void **sum, scalar a, void *e, scalar b, void *other,
                                     emc_context *ctx)
{
    emc_estimator *made;
    TRY(estimator_combine(&made, a, e, b, other, ctx));
    *sum = made;
    return EMC_OK;
}

const value_type estimator_type = {
    .base = {"an estimator", release_estimator},
    .describe = describe_estimator,
    .combine = combine_estimators,
    .collected_as = "estimator",
    .is_collected = is_finite,
};

static void release_observable(void *f)
{
    emc_observable_release(f);
}

emc_observable *call_keep_observable(call *c, emc_observable *f)
{
    return call_own(c, f, release_observable);
}

emc_estimator *arg_any_estimator(call *c, long i)
{
    return arg_object(c, i, &estimator_type);
}

emc_estimator *arg_estimator(call *c, long i)
{
    emc_estimator *e = arg_any_estimator(c, i);
    return e && !arg_check(c, i, require_numeric_times(c->ctx, e, call_name(c))) ? e : NULL;
}

emc_status finish_average(call *c, emc_status status, emc_estimator **e)
{
    if (status == EMC_OK) {
        scalar_set(&(*e)->count, arg_count(c, 2, 1));
        scalar_set(&(*e)->delay, arg_count(c, 4, 0));
    }
    return status;
}

emc_schedule arg_schedule(call *c)
{
    enum { STAND_IN = 1 << 20 }; /* so that what grows with N is not tried */
    emc_schedule times;
    scalar count = arg_count(c, 2, 1), delay = arg_count(c, 4, 0);
    times.N = scalar_is_formula(count) ? STAND_IN : scalar_count(count);
    times.burn = scalar_is_formula(delay) ? 1 : scalar_count(delay);
    times.thin = arg_long(c, 5, 1, LONG_MAX);
    return times;
}

static emc_status run_average(call *c)
{
    emc_chain *P = arg_chain(c, 0);
    emc_vec *f = arg_observable(c, 1, chain_space(P));
    emc_schedule times = arg_schedule(c);
    emc_vec *start = arg_start(c, 3, P);
    TRY(c->status);
    emc_estimator **e = out_object(c, &estimator_type);
    return finish_average(c, emc_average(e, P, f, times, start, c->ctx), e);
}

typedef emc_status estimator_number(scalar *x, emc_estimator *e, emc_context *ctx);

static emc_status run_number(call *c, estimator_number *number)
{
    emc_estimator *e = arg_any_estimator(c, 0);
    return c->status ? c->status : number(out_scalar(c), e, c->ctx);
}

static emc_status run_mean(call *c)
{
    return run_number(c, estimator_mean);
}

static emc_status run_variance(call *c)
{
    return run_number(c, estimator_variance);
}

static emc_status run_covariance(call *c)
{
    emc_estimator *e = arg_any_estimator(c, 0), *other = arg_any_estimator(c, 1);
    return c->status ? c->status : estimator_covariance(out_scalar(c), e, other, c->ctx);
}

static emc_status run_bias(call *c)
{
    return run_number(c, estimator_bias);
}

static emc_status run_mse(call *c)
{
    return run_number(c, estimator_mse);
}

static emc_status run_moment(call *c)
{
    emc_estimator *e = arg_any_estimator(c, 0);
    long k = arg_long(c, 1, LONG_MIN, LONG_MAX);
    return c->status ? c->status : estimator_moment(out_scalar(c), e, k, c->ctx);
}

static emc_status run_ess(call *c)
{
    return run_number(c, estimator_ess);
}

static emc_status run_value(call *c)
{
    emc_estimator *e = arg_estimator(c, 0);
    if (c->status || arg_check(c, 0, require_finite_estimator(c->ctx, e, "value")))
        return c->status;
    long length;
    long *path = arg_states(c, 1, e->chain, &length);
    return c->status ? c->status : estimator_value(out_scalar(c), e, path, length, c->ctx);
}

static emc_status run_termwise(call *c)
{
    emc_estimator *e = arg_any_estimator(c, 0);
    if (c->status)
        return c->status;
    if (!e->chain)
        return observable_space(e->f) ? run_latent_termwise(c) : run_gaussian_termwise(c);
    emc_partition *g = arg_summary(c, 1, chain_space(e->chain));
    return c->status ? c->status : emc_termwise(out_object(c, &estimator_type), e, g, c->ctx);
}

static emc_status run_fresh(call *c)
{
    emc_chain *P = arg_chain(c, 0);
    emc_partition *g = arg_summary(c, 1, chain_space(P));
    return c->status ? c->status : emc_fresh(out_boolean(c), P, g, c->ctx);
}

static emc_status run_cond_mean(call *c)
{
    emc_chain *P = arg_chain(c, 0);
    emc_vec *f = arg_observable(c, 1, chain_space(P));
    emc_partition *g = arg_summary(c, 2, chain_space(P));
    return c->status ? c->status : emc_cond_mean(out_vec(c), P, f, g, c->ctx);
}

static emc_status run_cond_variance(call *c)
{
    emc_chain *P = arg_chain(c, 0);
    emc_vec *f = arg_observable(c, 1, chain_space(P));
    emc_partition *g = arg_summary(c, 2, chain_space(P));
    return c->status ? c->status : emc_cond_variance(out_vec(c), P, f, g, c->ctx);
}

#define STICKY "chain([[3/4, 1/4], [1/4, 3/4]])"
#define FROM_ZERO "average(" STICKY ", [0, 1], 2, start=0)"
#define PAIRS "augment(" STICKY ", x -> bernoulli(1/4 + x/2))"

static const builtin rows[] = {
    {"average", "P, f, N, start=, burn=0, thin=1", NULL, run_average,
     "The mean of f at the N times burn, burn + thin, ..., burn + (N - 1) thin, as an estimator.",
     "mean(average(" STICKY ", [0, 1], 1, start=0, burn=2))", "3/8"},
    {"mean", "e", &estimator_type, run_mean, "The mean of an estimator.", "mean(" FROM_ZERO ")",
     "1/8"},
    {"variance", "e", &estimator_type, run_variance, "The variance of an estimator.",
     "variance(average(" STICKY ", [1/4, 3/4], 4))", "33/1024"},
    {"covariance", "e, other", &estimator_type, run_covariance,
     "The covariance of two averages over the same times of one run. Such averages also add and "
     "scale: e1 - 2 * e2 is an average too.",
     "covariance(" FROM_ZERO ", 2 * " FROM_ZERO ")", "3/32"},
    {"moment", "e, k", &estimator_type, run_moment, "The mean of the k-th power of an estimator.",
     "moment(" FROM_ZERO ", 3)", "1/32"},
    {"bias", "e", NULL, run_bias, "The mean of an estimator, less the stationary mean of f.",
     "bias(" FROM_ZERO ")", "-3/8"},
    {"mse", "e", NULL, run_mse, "The mean squared error: the variance plus the squared bias.",
     "mse(" FROM_ZERO ")", "3/16"},
    {"ess", "e", NULL, run_ess,
     "The effective sample size: the stationary variance of f, as it was before any conditioning, "
     "over the variance of e; inf if only the latter is 0.",
     "ess(average(" STICKY ", [0, 1], 4))", "64/33"},
    {"value", "e, path", NULL, run_value, "The estimate when the N averaged states are these.",
     "value(average(" STICKY ", [1/4, 3/4], 4), [0, 0, 1, 0])", "3/8"},
    {"fresh", "J, g", NULL, run_fresh,
     "Whether the hypothesis of the variance theorem holds: g(X) is a chain, and the law of the "
     "next state given its g does not depend on the present state.",
     "fresh(" PAIRS ", (x, z) -> x)", "true"},
    {"cond_mean", "J, f, g", NULL, run_cond_mean,
     "The stationary mean of f given g, for each state.",
     "cond_mean(" PAIRS ", (x, z) -> z, (x, z) -> x)", "[1/4, 1/4, 3/4, 3/4]"},
    {"cond_variance", "J, f, g", NULL, run_cond_variance,
     "The stationary variance of f given g, for each state.",
     "cond_variance(" PAIRS ", (x, z) -> z, (x, z) -> x)", "[3/16, 3/16, 3/16, 3/16]"},
    {"termwise", "e, g", NULL, run_termwise,
     "The same average with f replaced by its mean given g: the usual Rao-Blackwellized estimator. "
     "It can be worse when latent states persist. On a Gaussian chain, g lists coordinates.",
     "variance(termwise(average(" PAIRS ", (x, z) -> z, 4), (x, z) -> x))", "33/1024"},
    {0},
};

const builtin_topic estimator_topic = {"Estimators and Rao-Blackwellization", rows};
