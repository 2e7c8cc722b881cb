/* Joint laws of a continuous variable and finite ones. */
#include "builtins/latent.h"

#include "builtins/models.h"
#include "builtins/samplers.h"
#include "formula/formula.h"
#include "latent/unit_interval.h"

static void release_mixture(void *d)
{
    emc_mixture_release(d);
}

static emc_status describe_mixture(description *about, void *data, emc_context *ctx)
{
    (void)ctx;
    const emc_mixture *d = data;
    about->function = "mixture";
    description_give(about, "prior", value_from_latent(d->prior), PART_POSITIONAL);
    description_give(about, "values", space_to_tuple(d->values), PART_VERBATIM);
    description_give(about, "weights", value_from_mat(d->weights), PART_POSITIONAL);
    if (d->names)
        description_give(about, "names", label_retain(d->names), PART_NAMED | PART_VERBATIM);
    return EMC_OK;
}

const value_type mixture_type = {.base = {"a law with a continuous variable", release_mixture},
                                 .describe = describe_mixture};

static state_layout layout_of(const emc_mixture *d)
{
    return (state_layout){LATENT_FIRST, d->values};
}

/* The sign of a rational function of a t between 0 and 1, at all but finitely many points. */
static emc_status sign_almost_everywhere(int *sign, scalar x, scalar t, emc_context *ctx)
{
    SCALAR(top);
    SCALAR(bottom);
    formula_split(&top, &bottom, x);
    scalar_mul(&top, top, bottom);
    OWNED(emc_vec_release) emc_vec *p = NULL;
    unit_sign found = UNIT_VARIES;
    TRY(scalar_coefficients(&p, top, t, ctx));
    if (!p)
        return fail(ctx, "the probabilities must be polynomials in t, and cannot depend on %s",
                    scalar_brief(x).text);
    TRY(sign_on_unit_interval(&found, p->at, p->length, ctx));
    if (found == UNIT_VARIES)
        return fail(ctx,
                    "each probability must be one polynomial for all 0 < t < 1, but the sign "
                    "of %s changes there",
                    scalar_brief(x).text);
    *sign = found;
    return EMC_OK;
}

/* The law of the finite variables given t, whose probabilities are formulas. */
static emc_status law_given(emc_dist **model, call *c, scalar t)
{
    *model = emc_dist_point(call_keep(c, tuple_seal(tuple_new(0))));
    emc_label *first = call_keep(c, label_from_scalar(t));
    for (long i = 1; i < c->count; i++)
        TRY(add_variable(model, c, i, first));
    return EMC_OK;
}

emc_status run_latent_joint(call *c, emc_label *names)
{
    emc_latent *prior = arg_object(c, 0, &latent_type);
    if (prior->kind != EMC_BETA) {
        arg_expected(c, 0, "a finite distribution or a beta law");
        context_hint(c->ctx, "probabilities that are polynomials need a variable that is bounded");
        return c->status;
    }
    INDETERMINATE(t, "t", c->ctx);
    indeterminate_set_signs(t, sign_almost_everywhere);
    OWNED(emc_dist_release) emc_dist *given = NULL;
    OWNED(emc_mat_release) emc_mat *weights = NULL;
    TRY(law_given(&given, c, t));
    OWNED(emc_vec_release) emc_vec *probabilities = emc_dist_probs(given);
    long other;
    TRY(coefficient_rows(&weights, &other, probabilities, t, c->ctx));
    if (!weights)
        return fail(c->ctx, "the probability of %s is %s, which is not a polynomial in t",
                    label_brief(emc_space_label(given->support, other)).text,
                    scalar_brief(probabilities->at[other]).text);
    return mixture_new(out_object(c, &mixture_type), prior, given->support, weights, names, c->ctx);
}

static emc_status run_mixture(call *c)
{
    emc_latent *prior = arg_object(c, 0, &latent_type);
    emc_label *listed = arg_labels(c, 1);
    emc_mat *weights = arg_mat(c, 2);
    emc_label *names = arg_labels(c, 3);
    OWNED(emc_space_release) emc_space *values = NULL;
    TRY(c->status);
    TRY(arg_check(c, 1, emc_space_new(&values, listed, c->ctx)));
    return emc_mixture_new(out_object(c, &mixture_type), prior, values, weights, names, c->ctx);
}

static emc_status run_names(call *c)
{
    const emc_mixture *d = arg_object(c, 0, &mixture_type);
    return give_names(c, d->names);
}

static emc_status run_condition(call *c)
{
    const emc_mixture *d = arg_object(c, 0, &mixture_type);
    bool *event = arg_finite_predicate(c, 1, layout_of(d));
    TRY(c->status);
    return emc_mixture_condition(out_object(c, &mixture_type), d, event, c->ctx);
}

static emc_status run_prob(call *c)
{
    const emc_mixture *d = arg_object(c, 0, &mixture_type);
    bool *event = arg_finite_predicate(c, 1, layout_of(d));
    TRY(c->status);
    emc_mat *indicator = call_keep_mat(c, emc_mat_new(emc_space_size(d->values), 1));
    for (long x = 0; x < emc_mat_rows(indicator); x++)
        *mat_at(indicator, x, 0) = scalar_small(event[x]);
    return mixture_mean(out_scalar(c), d, indicator, c->ctx);
}

static emc_status run_mean(call *c)
{
    const emc_mixture *d = arg_object(c, 0, &mixture_type);
    emc_mat *F = arg_polynomials(c, 1, layout_of(d));
    return c->status ? c->status : mixture_mean(out_scalar(c), d, F, c->ctx);
}

static emc_status run_variance(call *c)
{
    const emc_mixture *d = arg_object(c, 0, &mixture_type);
    emc_mat *F = arg_polynomials(c, 1, layout_of(d));
    return c->status ? c->status : mixture_variance(out_scalar(c), d, F, c->ctx);
}

static emc_status run_gibbs(call *c)
{
    emc_mixture *d = arg_object(c, 0, &mixture_type);
    emc_scan scan = arg_scan(c, 1);
    TRY(c->status);
    return emc_mixture_gibbs(out_object(c, &latent_chain_type), d, &scan, c->ctx);
}

#define COINS "joint(beta(2, 4), t -> binomial(3, t))"

static const builtin rows[] = {
    {"mixture", "prior, values, weights, names=", NULL, run_mixture,
     "How joint(beta(a, b), ...) prints: the law of [t, x...] with a density in proportion to the "
     "prior's times a polynomial in t for each x. A row of weights holds its coefficients, "
     "constant "
     "term first.",
     "mean(mixture(beta(1, 1), [[1]], [[0, 1]]), (t, x) -> t)", "2/3"},
    {"names", "d", &mixture_type, run_names, "The names of the coordinates of such a law.",
     "names(joint(beta(1, 1), bernoulli, names=[\"p\", \"heads\"]))", "[\"p\", \"heads\"]"},
    {"condition", "d, predicate", &mixture_type, run_condition,
     "Such a law, given a predicate on its finite variables.",
     "mean(condition(" COINS ", (t, x) -> x == 3), (t, x) -> t)", "5/9"},
    {"prob", "d, event", &mixture_type, run_prob,
     "The probability that a predicate on the finite variables holds.",
     "prob(" COINS ", (t, x) -> x == 3)", "1/14"},
    {"mean", "d, f", &mixture_type, run_mean,
     "The mean of a function that is a polynomial in the continuous variable.",
     "mean(" COINS ", (t, x) -> t * x)", "3/7"},
    {"variance", "d, f", &mixture_type, run_variance, "The variance of such a function.",
     "variance(" COINS ", (t, x) -> x)", "6/7"},
    {"gibbs", GIBBS_PARAMETERS, &mixture_type, run_gibbs,
     "The Gibbs sampler with two blocks: the continuous variable, and then all the finite ones.",
     "autocorr(gibbs(" COINS "), (t, x) -> t, 1)", "1/3"},
    {0},
};

const builtin_topic mixtures_topic = {"Joint laws with a continuous variable", rows};
