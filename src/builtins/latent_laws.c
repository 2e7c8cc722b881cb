/* Laws of one number that need not be finite. */
#include "builtins/latent.h"

#include "builtins/models.h"

static void release_latent(void *law)
{
    emc_latent_release(law);
}

static emc_status describe_latent(description *d, void *data, emc_context *ctx)
{
    (void)ctx;
    const emc_latent *law = data;
    const latent_family *family = latent_families + law->kind;
    d->function = family->name;
    for (int i = 0; i < 2 && family->parameter[i]; i++)
        description_give(d, family->parameter[i], label_from_scalar(law->parameter[i]),
                         PART_POSITIONAL);
    return EMC_OK;
}

static emc_status equal_latents(bool *equal, void *a, void *b, emc_context *ctx)
{
    const emc_latent *law = a, *other = b;
    *equal = law->kind == other->kind;
    for (int i = 0; i < 2 && *equal; i++)
        TRY(scalar_equal(equal, law->parameter[i], other->parameter[i], ctx));
    return EMC_OK;
}

const value_type latent_type = {.base = {"a law of one number", release_latent},
                                .describe = describe_latent,
                                .equal = equal_latents};

emc_label *value_from_latent(emc_latent *law)
{
    if (law->finite)
        return value_object(&dist_type, emc_dist_retain(law->finite));
    return value_object(&latent_type, emc_latent_retain(law));
}

emc_status give_latent(call *c, emc_latent_kind kind)
{
    scalar first = arg_scalar(c, 0), second = arg_scalar(c, 1);
    TRY(c->status);
    return latent_new(out_object(c, &latent_type), kind, first, second, c->ctx);
}

static emc_status run_normal(call *c)
{
    return give_latent(c, EMC_NORMAL);
}

static emc_status run_beta(call *c)
{
    return give_latent(c, EMC_BETA);
}

static emc_status run_gamma(call *c)
{
    return give_latent(c, EMC_GAMMA);
}

static emc_status run_poisson(call *c)
{
    return give_latent(c, EMC_POISSON);
}

static emc_status run_geometric(call *c)
{
    return give_latent(c, EMC_GEOMETRIC);
}

/* The mean of the first or the second power of argument 1, or of the number itself. */
static emc_status give_mean_or_variance(call *c, long power)
{
    const emc_latent *law = arg_object(c, 0, &latent_type);
    emc_mat *F = c->argument[1] ? arg_polynomials(c, 1, (state_layout){LATENT_ALONE, NULL})
                                : call_keep_mat(c, emc_mat_new(1, 2));
    TRY(c->status);
    if (!c->argument[1])
        *mat_at(F, 0, 1) = SCALAR_ONE;
    long degree = power * (emc_mat_columns(F) - 1);
    emc_mat *M = call_keep_mat(c, emc_mat_new(1, degree + 1));
    TRY(latent_moments(mat_at(M, 0, 0), law, degree, c->ctx));
    scalar mean = call_keep_vec(c, integrate_rows(F, M))->at[0];
    if (power == 1)
        return call_give(c, label_from_scalar(mean));
    scalar *variance = call_keep_vec(c, integrate_squares(F, M))->at;
    scalar_submul(variance, mean, mean);
    return call_give(c, label_from_scalar(*variance));
}

static emc_status run_mean(call *c)
{
    return give_mean_or_variance(c, 1);
}

static emc_status run_variance(call *c)
{
    return give_mean_or_variance(c, 2);
}

static emc_status run_moment(call *c)
{
    const emc_latent *law = arg_object(c, 0, &latent_type);
    long k = arg_long(c, 1, LONG_MIN, LONG_MAX);
    return c->status ? c->status : latent_moment(out_scalar(c), law, k, c->ctx);
}

static const builtin rows[] = {
    {"normal", "mean, variance", NULL, run_normal, "The normal law of one number.",
     "moment(normal(1, 2), 4)", "25"},
    {"beta", "a, b", NULL, run_beta,
     "The law on 0 < t < 1 with a density in proportion to t^(a - 1) (1 - t)^(b - 1).",
     "mean(beta(2, 4))", "1/3"},
    {"gamma", "shape, rate", NULL, run_gamma,
     "The law on t > 0 with a density in proportion to t^(shape - 1) exp(-rate t).",
     "mean(gamma(3, 2))", "3/2"},
    {"poisson", "rate", NULL, run_poisson, "The Poisson law with this mean.",
     "moment(poisson(2), 3)", "22"},
    {"geometric", "p", NULL, run_geometric,
     "The number of trials of probability p up to the first success, which is at least 1.",
     "variance(geometric(1/3))", "6"},
    {"mean", "d, f=", &latent_type, run_mean,
     "The mean of such a law, or of a polynomial f under it.", "mean(poisson(3), z -> z * (z - 1))",
     "9"},
    {"variance", "d, f=", &latent_type, run_variance,
     "The variance of such a law, or of a polynomial f under it.",
     "variance(normal(0, 1), z -> z^2)", "2"},
    {"moment", "d, k", &latent_type, run_moment,
     "E[X^k] of such a law. For a beta or gamma law k may be negative.", "moment(gamma(3, 2), -1)",
     "1"},
    {0},
};

const builtin_topic latent_laws_topic = {"Laws that are not finite", rows};
