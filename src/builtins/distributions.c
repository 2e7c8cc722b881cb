/* Finite distributions. */
#include "builtins/models.h"

#include "builtins/latent.h"
#include "dist/dist.h"
#include "lang/eval/external.h"

/* A list, or a function of the value. Values may repeat, so they do not make a space. */
static emc_vec *arg_weights(call *c, long i, const emc_label *values)
{
    if (c->status || !arg_is(c, i, VALUE_FUNCTION))
        return arg_vec(c, i);
    call_foresee_items(c, i, values);
    emc_label *table = call_keep(c, tuple_new(tuple_length(values)));
    for (long k = 0; k < tuple_length(values); k++) {
        emc_label *weight = call_apply(c, i, tuple_item(values, k));
        if (!weight)
            return NULL;
        tuple_give(table, k, weight);
    }
    emc_vec *weights = NULL;
    arg_check(c, i, value_to_vec(&weights, tuple_seal(table), "the weights", c->ctx));
    return call_keep_vec(c, weights);
}

/* The names may be NULL. */
static emc_status give_named(call *c, emc_dist *d, emc_label *names)
{
    if (names)
        return emc_dist_named(out_object(c, &dist_type), d, names, c->ctx);
    return call_give(c, value_object(&dist_type, emc_dist_retain(d)));
}

static emc_status run_dist(call *c)
{
    emc_label *values = arg_labels(c, 0);
    emc_vec *weights = arg_weights(c, 1, values);
    emc_label *names = arg_labels(c, 2);
    OWNED(emc_dist_release) emc_dist *d = NULL;
    TRY(c->status);
    TRY(emc_dist_new(&d, values, weights, c->ctx));
    return arg_check(c, 2, give_named(c, d, names));
}

static emc_status run_point(call *c)
{
    emc_label *v = arg_label(c, 0);
    return c->status ? c->status : call_give(c, value_object(&dist_type, emc_dist_point(v)));
}

static emc_status run_uniform(call *c)
{
    emc_label *values = arg_labels(c, 0);
    return c->status ? c->status : emc_dist_new(out_object(c, &dist_type), values, NULL, c->ctx);
}

static emc_status run_bernoulli(call *c)
{
    scalar p = arg_scalar(c, 0);
    return c->status ? c->status : dist_binomial(out_object(c, &dist_type), 1, p, c->ctx);
}

static emc_status run_binomial(call *c)
{
    long n = arg_long(c, 0, 0, LONG_MAX);
    scalar p = arg_scalar(c, 1);
    return c->status ? c->status : dist_binomial(out_object(c, &dist_type), n, p, c->ctx);
}

static emc_status run_beta_binomial(call *c)
{
    long n = arg_long(c, 0, 0, LONG_MAX);
    scalar a = arg_scalar(c, 1), b = arg_scalar(c, 2);
    return c->status ? c->status : dist_beta_binomial(out_object(c, &dist_type), n, a, b, c->ctx);
}

emc_label *state_with_first(emc_label *first, const emc_label *rest)
{
    emc_label *state = tuple_new(tuple_length(rest) + 1);
    tuple_give(state, 0, first);
    for (long k = 0; k < tuple_length(rest); k++)
        tuple_give(state, k + 1, label_retain(tuple_item(rest, k)));
    return tuple_seal(state);
}

/* The law of variable i given the earlier ones, in a tuple. A lone one is passed as itself. */
static emc_status conditional_law(emc_dist **law, call *c, long i, void *kernel, emc_label *first,
                                  emc_label *rest)
{
    if (!kernel) {
        *law = emc_dist_retain(arg_dist(c, i));
        return EMC_OK;
    }
    OWNED(emc_label_release)
    emc_label *earlier = first ? state_with_first(label_retain(first), rest) : label_retain(rest);
    return apply_kernel(law, i == 1 ? tuple_item(earlier, 0) : earlier, kernel, c->ctx);
}

emc_status add_variable(emc_dist **model, call *c, long i, emc_label *first)
{
    void *kernel = i > 0 && !value_data(c->argument[i], &dist_type) ? arg_kernel(c, i) : NULL;
    if (!kernel && !arg_dist(c, i))
        return c->status;
    const emc_space *values = emc_dist_support(*model);
    long count = emc_space_size(values);
    emc_dist **laws = call_allocate(c, count, sizeof *laws), *longer = NULL;
    emc_status status = EMC_OK;
    for (long k = 0; status == EMC_OK && k < count; k++)
        status = conditional_law(laws + k, c, i, kernel, first, emc_space_label(values, k));
    if (status == EMC_OK)
        status = emc_dist_extend(&longer, *model, laws, c->ctx);
    for (long k = 0; k < count; k++)
        emc_dist_release(laws[k]);
    emc_dist_release(*model);
    *model = longer;
    return status;
}

static emc_status run_joint(call *c)
{
    emc_label *names = arg_keyword(c, 0), *plain = NULL;
    if (names)
        TRY(value_to_plain(&plain, names, "the names", c->ctx));
    call_keep(c, plain);
    if (value_data(c->argument[0], &latent_type))
        return run_latent_joint(c, plain);
    OWNED(emc_dist_release)
    emc_dist *model = emc_dist_point(call_keep(c, tuple_seal(tuple_new(0))));
    for (long i = 0; i < c->count; i++)
        TRY(add_variable(&model, c, i, NULL));
    return give_named(c, model, plain);
}

emc_status give_names(call *c, emc_label *names)
{
    if (names)
        return call_give(c, label_retain(names));
    arg_fail(c, 0, "its coordinates have no names");
    context_hint(c->ctx, "give them with names=[...], in dist or joint");
    return c->status;
}

static emc_status run_names(call *c)
{
    const emc_label *model = arg_value(c, 0);
    const value_type *type = value_get_type(model);
    if (!type || !type->states)
        return arg_expected(c, 0, "a distribution or its sampler");
    return give_names(c, emc_space_names(type->states(value_data(model, type))));
}

static emc_status run_observe(call *c)
{
    emc_dist *d = arg_dist(c, 0);
    emc_label *coordinates = arg_labels(c, 1), *values = arg_labels(c, 2);
    TRY(c->status);
    return emc_dist_observe(out_object(c, &dist_type), d, coordinates, values, c->ctx);
}

static emc_status run_support(call *c)
{
    emc_dist *d = arg_dist(c, 0);
    return c->status ? c->status : call_give(c, space_to_tuple(emc_dist_support(d)));
}

static emc_status run_probs(call *c)
{
    emc_dist *d = arg_dist(c, 0);
    if (!c->status)
        *out_vec(c) = emc_dist_probs(d);
    return c->status;
}

static emc_status run_prob(call *c)
{
    emc_dist *d = arg_dist(c, 0);
    if (!arg_is(c, 1, VALUE_FUNCTION)) {
        emc_label *value = arg_label(c, 1);
        return c->status ? c->status : arg_check(c, 1, dist_prob(out_scalar(c), d, value, c->ctx));
    }
    bool *event = arg_predicate(c, 1, dist_space(d));
    if (!c->status)
        dist_event_prob(out_scalar(c), d, event);
    return c->status;
}

static emc_status run_map(call *c)
{
    emc_dist *d = arg_dist(c, 0);
    emc_label *table = arg_table(c, 1, dist_space(d)), *images = NULL;
    if (c->status || arg_check(c, 1, value_to_plain(&images, table, "the images", c->ctx)))
        return c->status;
    return emc_dist_map(out_object(c, &dist_type), d, call_keep(c, images), c->ctx);
}

static emc_status run_condition(call *c)
{
    emc_dist *d = arg_dist(c, 0);
    bool *event = arg_predicate(c, 1, dist_space(d));
    return c->status ? c->status : emc_dist_condition(out_object(c, &dist_type), d, event, c->ctx);
}

static emc_status run_tv(call *c)
{
    if (arg_is(c, 0, VALUE_LIST)) {
        emc_vec *p = arg_vec(c, 0), *q = arg_vec(c, 1);
        return c->status ? c->status : vec_tv(out_scalar(c), p, q, c->ctx);
    }
    emc_dist *d = arg_dist(c, 0), *e = arg_dist(c, 1);
    return c->status ? c->status : dist_tv(out_scalar(c), d, e, c->ctx);
}

static emc_status run_mean(call *c)
{
    emc_dist *d = arg_dist(c, 0);
    emc_vec *f = arg_observable(c, 1, dist_space(d));
    return c->status ? c->status : dist_moment(out_scalar(c), d, f, 1, c->ctx);
}

static emc_status run_variance(call *c)
{
    emc_dist *d = arg_dist(c, 0);
    emc_vec *f = arg_observable(c, 1, dist_space(d));
    return c->status ? c->status : dist_variance(out_scalar(c), d, f, c->ctx);
}

static emc_status run_moment(call *c)
{
    emc_dist *d = arg_dist(c, 0);
    long k = arg_long(c, 1, LONG_MIN, LONG_MAX);
    return c->status ? c->status : dist_moment(out_scalar(c), d, NULL, k, c->ctx);
}

static const builtin rows[] = {
    {"dist", "values, weights, names=", NULL, run_dist,
     "The law with these weights, a list or a function of the value. Weights are normalised, equal "
     "values merge, zero weights drop, and first-seen order is kept. `names` names the "
     "coordinates.",
     "dist([5, 7, 5], [1, 1, 2])", "dist([5, 7], [3/4, 1/4])"},
    {"point", "v", NULL, run_point, "The value v with certainty.", "point(3)", "dist([3], [1])"},
    {"uniform", "list", NULL, run_uniform, "Each item of the list with equal weight.",
     "uniform([\"a\", \"b\"])", "dist([\"a\", \"b\"], [1/2, 1/2])"},
    {"bernoulli", "p", NULL, run_bernoulli, "1 with probability p, else 0.", "bernoulli(1/4)",
     "dist([0, 1], [3/4, 1/4])"},
    {"binomial", "n, p", NULL, run_binomial, "The successes in n trials of probability p.",
     "probs(binomial(2, 1/3))", "[4/9, 4/9, 1/9]"},
    {"beta_binomial", "n, a, b", NULL, run_beta_binomial,
     "The successes in n trials whose common probability is drawn from Beta(a, b).",
     "probs(beta_binomial(2, 2, 1))", "[1/6, 1/3, 1/2]"},
    {"joint", "d, ..., names=", NULL, run_joint,
     "A hierarchical model. Each further variable is a distribution, or a function of all the "
     "earlier variables that gives one. Values are lists, last variable fastest. The first may be "
     "a beta law, if the probabilities of the others are polynomials in it.",
     "joint(bernoulli(1/2), a -> uniform(0..a))",
     "dist([[0, 0], [1, 0], [1, 1]], [1/2, 1/4, 1/4])"},
    {"names", "d", NULL, run_names,
     "The names of the coordinates of a distribution, or of the states of its sampler.",
     "names(joint(bernoulli(1/2), bernoulli(1/3), names=[\"a\", \"b\"]))", "[\"a\", \"b\"]"},
    {"support", "d", NULL, run_support, "The values of positive probability.",
     "support(dist([1, 2, 3], [1, 0, 1]))", "[1, 3]"},
    {"probs", "d", NULL, run_probs, "The probabilities, in the order of the support.",
     "probs(bernoulli(1/3))", "[2/3, 1/3]"},
    {"prob", "d, event", NULL, run_prob, "The probability of a value, or that a predicate holds.",
     "prob(uniform(1..6), x -> x > 4)", "1/3"},
    {"map", "d, f", NULL, run_map, "The law of f(X).", "map(uniform(-1..1), x -> x^2)",
     "dist([1, 0], [2/3, 1/3])"},
    {"condition", "d, predicate", NULL, run_condition, "The law given that the predicate holds.",
     "condition(binomial(2, 1/2), x -> x > 0)", "dist([1, 2], [2/3, 1/3])"},
    {"observe", "d, indices, values", &dist_type, run_observe,
     "The law of the other coordinates, given the values of these, each an index or a name.",
     "observe(joint(bernoulli(1/2), a -> uniform(0..a)), [1], [0])",
     "dist([[0], [1]], [2/3, 1/3])"},
    {"tv", "d1, d2", NULL, run_tv,
     "The total variation distance of two distributions, or of two lists of probabilities.",
     "tv(bernoulli(1/2), bernoulli(1/3))", "1/6"},
    {"mean", "d, f=", &dist_type, run_mean, "The mean of a distribution, or of f under it.",
     "mean(uniform(1..6))", "7/2"},
    {"variance", "d, f=", &dist_type, run_variance,
     "The variance of a distribution, or of f under it.", "variance(uniform(1..6))", "35/12"},
    {"moment", "d, k", &dist_type, run_moment, "E[X^k], for an integer k.",
     "moment(uniform(1..3), 2)", "14/3"},
    {0},
};

const builtin_topic distributions_topic = {"Finite distributions", rows};
