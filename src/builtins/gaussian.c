/* Gibbs samplers of normal laws. */
#include "builtins/gaussian.h"

#include "builtins/estimator.h"
#include "builtins/samplers.h"
#include "gaussian/rate.h"
#include "gaussian/start.h"

static void release_gaussian(void *G)
{
    emc_gaussian_release(G);
}

static emc_label *block_list(const emc_gaussian *G)
{
    emc_label *blocks = tuple_new(G->plan.blocks);
    for (long b = 0; b < G->plan.blocks; b++) {
        emc_label *block = tuple_new(G->update[b].size);
        for (long j = 0; j < G->update[b].size; j++)
            tuple_give(block, j, label_small(G->update[b].coordinate[j]));
        tuple_give(blocks, b, tuple_seal(block));
    }
    return tuple_seal(blocks);
}

static bool has_default_blocks(const emc_gaussian *G)
{
    for (long b = 0; b < G->plan.blocks; b++)
        if (G->update[b].size != 1 || G->update[b].coordinate[0] != b)
            return false;
    return true;
}

static emc_status describe_gaussian(description *d, void *data, emc_context *ctx)
{
    static const char *const scans[] = {"systematic", "random", "permutation"};
    const emc_gaussian *G = data;
    (void)ctx;
    d->function = "gibbs";
    description_give(d, "target", value_object(&normal_type, emc_normal_retain(G->target)),
                     PART_POSITIONAL);
    description_give(d, "scan", emc_label_string(scans[G->plan.kind]),
                     G->plan.kind == EMC_SCAN_SYSTEMATIC ? PART_IMPLIED : PART_NAMED);
    description_give(d, "blocks", block_list(G),
                     PART_VERBATIM | (has_default_blocks(G) ? PART_IMPLIED : PART_NAMED));
    if (G->plan.kind == EMC_SCAN_RANDOM)
        description_give(d, "weights", value_from_vec(G->plan.weights), PART_NAMED);
    return EMC_OK;
}

const value_type gaussian_type = {.base = {"a Gaussian chain", release_gaussian},
                                  .describe = describe_gaussian};

static emc_label *start_value(const start_law *start)
{
    if (!start->covariance)
        return value_from_vec(start->mean);
    return value_object(
        &normal_type, normal_adopt(emc_vec_retain(start->mean), emc_mat_retain(start->covariance)));
}

void describe_gaussian_estimator(description *d, const emc_estimator *e, emc_context *ctx)
{
    emc_gaussian *G = e->f->model.chain;
    SCALAR(constant);
    OWNED(emc_vec_release) emc_vec *coefficients = gaussian_coefficients(&constant, G, e->f->f);
    scalar_simplify(&constant, ctx);
    description_give(d, "chain", value_object(&gaussian_type, emc_gaussian_retain(G)),
                     PART_POSITIONAL);
    description_give(d, "f", value_from_vec(coefficients), PART_POSITIONAL);
    description_give(d, "N", emc_label_integer(e->times.N), PART_VERBATIM);
    if (e->start)
        description_give(d, "start", start_value(e->start), PART_NAMED);
    description_give(d, "constant", label_from_scalar(constant),
                     scalar_is_zero(constant) ? PART_IMPLIED : PART_NAMED);
}

static emc_vec *arg_coefficients(call *c, long i)
{
    if (arg_is(c, i, VALUE_FUNCTION)) {
        arg_expected(c, i, "a list of coefficients, as the chain is Gaussian");
        return NULL;
    }
    return arg_vec(c, i);
}

emc_observable *arg_gaussian_observable(call *c, long i)
{
    emc_gaussian *G = arg_object(c, 0, &gaussian_type);
    emc_vec *coefficients = arg_coefficients(c, i);
    emc_observable *f = NULL;
    if (!c->status && coefficients)
        arg_check(c, i, emc_gaussian_observable(&f, G, coefficients, c->ctx));
    return call_keep_observable(c, f);
}

static emc_gaussian_start arg_gaussian_start(call *c, long i)
{
    emc_gaussian_start start = {0};
    if (arg_is(c, i, VALUE_LIST))
        start.point = arg_vec(c, i);
    else if (c->argument[i] && !(start.law = value_data(c->argument[i], &normal_type)))
        arg_expected(c, i, "a point or a normal law");
    return start;
}

static emc_status run_gibbs(call *c)
{
    emc_normal *target = arg_object(c, 0, &normal_type);
    emc_scan scan = arg_scan(c, 1);
    if (c->status)
        return c->status;
    return emc_gaussian_gibbs(out_object(c, &gaussian_type), target, &scan, c->ctx);
}

static emc_status run_average(call *c)
{
    emc_gaussian *G = arg_object(c, 0, &gaussian_type);
    emc_vec *coefficients = arg_coefficients(c, 1);
    emc_schedule times = arg_schedule(c);
    emc_gaussian_start start = arg_gaussian_start(c, 3);
    scalar constant = arg_scalar(c, 6);
    if (c->status)
        return c->status;
    return gaussian_average(out_object(c, &estimator_type), G, coefficients, constant, times, start,
                            c->ctx);
}

emc_status run_gaussian_termwise(call *c)
{
    long count = 0;
    emc_estimator *e = arg_estimator(c, 0);
    if (arg_is(c, 1, VALUE_FUNCTION))
        return arg_expected(c, 1, "a list of coordinates, as the chain is Gaussian");
    long *given = arg_longs(c, 1, 0, LONG_MAX, &count);
    if (c->status)
        return c->status;
    return arg_check(
        c, 1, emc_gaussian_termwise(out_object(c, &estimator_type), e, given, count, c->ctx));
}

static emc_status run_marginal(call *c)
{
    emc_gaussian *G = arg_object(c, 0, &gaussian_type);
    emc_gaussian_start start = arg_gaussian_start(c, 1);
    long t = arg_long(c, 2, 0, LONG_MAX);
    if (c->status)
        return c->status;
    return emc_gaussian_marginal(out_object(c, &normal_type), G, start, t, c->ctx);
}

static emc_status run_rate(call *c)
{
    emc_gaussian *G = arg_object(c, 0, &gaussian_type);
    call_show_digits(c, arg_digits(c, 1));
    return c->status ? c->status : gaussian_convergence_rate(out_scalar(c), G, c->ctx);
}

#define PAIR "gibbs(normal([0, 0], [[1, 1/2], [1/2, 1]]))"

static const builtin rows[] = {
    {"gibbs", GIBBS_PARAMETERS, &normal_type, run_gibbs,
     "The Gibbs sampler of a normal law. On it an observable is a list of coefficients, a summary "
     "a list of coordinates, and a start a point or a normal law.",
     "autocorr(" PAIR ", [1, 0], 1)", "1/4"},
    {"average", "G, f, N, start=, burn=0, thin=1, constant=0", &gaussian_type, run_average,
     "The mean of f @ X + constant at the N times burn, burn + thin, ... of a Gaussian chain.",
     "variance(average(" PAIR ", [1, 0], 2))", "5/8"},
    {"marginal", "G, start, t", &gaussian_type, run_marginal,
     "The normal law of X_t, for a Gaussian chain with a systematic scan.",
     "marginal(" PAIR ", [0, 4], 1)", "normal([2, 1], [[3/4, 3/8], [3/8, 15/16]])"},
    {"convergence_rate", "G, digits=", &gaussian_type, run_rate,
     "The largest eigenvalue modulus of the map that one step of a Gaussian chain applies to the "
     "mean.",
     "convergence_rate(" PAIR ")", "1/4"},
    {0},
};

const builtin_topic gaussian_topic = {"Gaussian Gibbs samplers", rows};
