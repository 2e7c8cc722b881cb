/* Chains with a latent that need not be finite, and averages along them. */
#include "builtins/latent.h"

#include "builtins/estimator.h"
#include "builtins/models.h"
#include "builtins/samplers.h"

static void release_latent_chain(void *J)
{
    emc_latent_chain_release(J);
}

static emc_status describe_latent_chain(description *d, void *data, emc_context *ctx)
{
    (void)ctx;
    const emc_latent_chain *J = data;
    if (J->target) {
        describe_gibbs(d, value_object(&mixture_type, emc_mixture_retain(J->target)), &J->plan);
        return EMC_OK;
    }
    emc_label *laws = tuple_new(J->count);
    for (long x = 0; x < J->count; x++)
        tuple_give(laws, x, value_from_latent(J->draw[x]));
    d->function = "augment";
    description_give(d, "chain", value_object(&chain_type, emc_chain_retain(J->base)),
                     PART_POSITIONAL);
    description_give(d, "draw", tuple_seal(laws), PART_POSITIONAL);
    return EMC_OK;
}

const value_type latent_chain_type = {
    .base = {"a chain with a latent that is not finite", release_latent_chain},
    .describe = describe_latent_chain};

emc_status give_latent_augment(call *c, emc_chain *P, const emc_label *laws)
{
    emc_latent **draw = call_allocate(c, P->size, sizeof *draw);
    for (long x = 0; x < P->size; x++) {
        draw[x] = value_data(tuple_item(laws, x), &latent_type);
        if (draw[x])
            continue;
        emc_dist *finite = value_data(tuple_item(laws, x), &dist_type);
        TRY(arg_check(c, 1, emc_latent_from_dist(draw + x, finite, c->ctx)));
        call_own(c, draw[x], latent_type.base.destroy);
    }
    return call_give(c, value_object(&latent_chain_type, emc_latent_augment(P, draw)));
}

state_layout chain_layout(const emc_latent_chain *J)
{
    return (state_layout){J->base ? LATENT_LAST : LATENT_FIRST, J->values};
}

emc_observable *arg_latent_observable(call *c, long i)
{
    emc_latent_chain *J = arg_object(c, 0, &latent_chain_type);
    emc_mat *F = J ? arg_polynomials(c, i, chain_layout(J)) : NULL;
    emc_observable *f = NULL;
    if (F)
        arg_check(c, i, emc_latent_observable(&f, J, F, c->ctx));
    return call_keep_observable(c, f);
}

static emc_label *start_value(const emc_estimator *e)
{
    const emc_latent_chain *J = observable_space(e->f)->chain;
    VECTOR(weights);
    latent_start_weights(&weights, e);
    if (J->base)
        return value_object(&dist_type, dist_from_weights(J->values, &weights));
    long x = 0;
    while (scalar_is_zero(vector_weight(&weights, x)))
        x++;
    return state_with_first(label_from_scalar(e->start->mean->at[0]),
                            emc_space_label(J->values, x));
}

void describe_latent_estimator(description *d, const emc_estimator *e)
{
    emc_latent_chain *J = emc_latent_chain_retain(observable_space(e->f)->chain);
    OWNED(emc_mat_release) emc_mat *F = observable_polynomials(e->f);
    description_give(d, "chain", value_object(&latent_chain_type, J), PART_POSITIONAL);
    description_give(d, "f", value_from_mat(F), PART_POSITIONAL);
    description_give(d, "N", label_from_scalar(e->count), PART_VERBATIM);
    if (e->start)
        description_give(d, "start", start_value(e), PART_NAMED);
}

/* A state [t, x...] of a Gibbs sampler, as the law of x and a view of t. */
static emc_vec *arg_point(call *c, long i, scalar *t, const emc_latent_chain *J)
{
    const emc_label *state = arg_value(c, i);
    if (!state)
        return NULL;
    if (!arg_is(c, i, VALUE_LIST) || tuple_length(state) != J->plan.dimension ||
        value_get_kind(tuple_item(state, 0)) != VALUE_NUMBER ||
        value_is_inf(tuple_item(state, 0))) {
        arg_expected(c, i, "a state: a list of the continuous variable and the finite ones");
        return NULL;
    }
    emc_label *rest = call_keep(c, tuple_new(J->plan.dimension - 1)), *value = NULL;
    for (long k = 1; k < J->plan.dimension; k++)
        tuple_give(rest, k - 1, label_retain(tuple_item(state, k)));
    if (arg_check(c, i, value_to_plain(&value, tuple_seal(rest), "the start", c->ctx)))
        return NULL;
    long x = emc_space_find(J->values, call_keep(c, value));
    if (x < 0) {
        arg_fail(c, i, "the finite variables never take the values %s", label_brief(value).text);
        return NULL;
    }
    emc_vec *start = call_keep_vec(c, emc_vec_new(J->count));
    start->at[x] = SCALAR_ONE;
    *t = value_scalar(tuple_item(state, 0));
    return start;
}

static emc_status run_average(call *c)
{
    const emc_latent_chain *J = arg_object(c, 0, &latent_chain_type);
    emc_observable *f = arg_latent_observable(c, 1);
    emc_schedule times = arg_schedule(c);
    scalar t = SCALAR_ZERO;
    emc_vec *start = J->base ? arg_start(c, 3, J->base) : arg_point(c, 3, &t, J);
    TRY(c->status);
    emc_estimator **e = out_object(c, &estimator_type);
    return finish_average(
        c, latent_average(e, f, times, start, start && !J->base ? &t : NULL, c->ctx), e);
}

static emc_partition *arg_summary_for(call *c, long i, const emc_observable *f)
{
    return f ? arg_latent_summary(c, i, chain_layout(observable_space(f)->chain)) : NULL;
}

emc_status run_latent_termwise(call *c)
{
    emc_estimator *e = arg_any_estimator(c, 0);
    emc_partition *g = arg_summary_for(c, 1, e->f);
    TRY(c->status);
    return emc_latent_termwise(out_object(c, &estimator_type), e, g, c->ctx);
}

emc_status run_latent_pathwise(call *c)
{
    emc_estimator *e = arg_any_estimator(c, 0);
    emc_partition *g = arg_summary_for(c, 1, e->f);
    TRY(c->status);
    return emc_latent_pathwise(out_object(c, &estimator_type), e, g, c->ctx);
}

emc_status run_latent_residual_variance(call *c)
{
    emc_estimator *e = arg_any_estimator(c, 0);
    emc_partition *g = arg_summary_for(c, 1, e->f);
    return c->status ? c->status : latent_residual_variance(out_scalar(c), e, g, c->ctx);
}

static emc_partition *arg_finite_summary(call *c, long i, const emc_latent_chain *J)
{
    emc_partition *g = arg_latent_summary(c, i, chain_layout(J));
    if (!g)
        arg_fail(c, i, "this summary must depend on the finite part of the state alone");
    return g;
}

static emc_status run_fresh(call *c)
{
    const emc_latent_chain *J = arg_object(c, 0, &latent_chain_type);
    if (!J->base)
        return arg_expected(c, 0, "finite, or made by augment");
    emc_partition *g = arg_finite_summary(c, 1, J);
    return c->status ? c->status : emc_fresh(out_boolean(c), J->base, g, c->ctx);
}

/* A column of moments_given_summary, for each finite value. */
static emc_status give_conditional(call *c, long column)
{
    emc_latent_chain *J = arg_object(c, 0, &latent_chain_type);
    emc_observable *f = arg_latent_observable(c, 1);
    emc_partition *g = arg_finite_summary(c, 2, J);
    OWNED(emc_mat_release) emc_mat *blocks = NULL;
    const vector *pi;
    TRY(c->status);
    TRY(latent_chain_pi(&pi, J, c->ctx));
    TRY(require_weighty_blocks(c->ctx, pi, g));
    TRY(moments_given_summary(&blocks, f, g, c->ctx));
    emc_vec *by_value = *out_vec(c) = emc_vec_new(J->count);
    for (long x = 0; x < J->count; x++)
        scalar_set(by_value->at + x, *mat_at(blocks, g->block[x], column));
    return EMC_OK;
}

static emc_status run_cond_mean(call *c)
{
    return give_conditional(c, 1);
}

static emc_status run_cond_variance(call *c)
{
    return give_conditional(c, 2);
}

#define NOISY "augment(chain([[3/4, 1/4], [1/4, 3/4]]), x -> normal(x, 1))"

static const builtin rows[] = {
    {"average", "J, f, N, start=, burn=0, thin=1", &latent_chain_type, run_average,
     "The average of a polynomial in the latent. The start of an augmented chain is one of the "
     "chain "
     "under it, and that of a Gibbs sampler is a state.",
     "variance(average(" NOISY ", (x, z) -> z^2, 4))", "289/256"},
    {"mean", "J, f", &latent_chain_type, run_stationary_mean,
     "The stationary mean of a polynomial in the latent.", "mean(" NOISY ", (x, z) -> z^2)", "3/2"},
    {"variance", "J, f", &latent_chain_type, run_stationary_variance,
     "The stationary variance of a polynomial in the latent.", "variance(" NOISY ", (x, z) -> z)",
     "5/4"},
    {"fresh", "J, g", &latent_chain_type, run_fresh,
     "Whether the hypothesis of the variance theorem holds on an augmented chain.",
     "fresh(" NOISY ", (x, z) -> x)", "true"},
    {"cond_mean", "J, f, g", &latent_chain_type, run_cond_mean,
     "The stationary mean of f given g, for each value of the state's finite part.",
     "cond_mean(" NOISY ", (x, z) -> z^2, (x, z) -> x)", "[1, 2]"},
    {"cond_variance", "J, f, g", &latent_chain_type, run_cond_variance,
     "The stationary variance of f given g, for each value of the state's finite part.",
     "cond_variance(" NOISY ", (x, z) -> z^2, (x, z) -> x)", "[2, 6]"},
    {0},
};

const builtin_topic latent_chains_topic = {"Chains with a latent that is not finite", rows};
