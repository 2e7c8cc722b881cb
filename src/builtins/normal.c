/* Normal and chi-square laws, and empirical Bayes. */
#include "gaussian/normal.h"
#include "base/memory.h"
#include "builtins/gaussian.h"
#include "builtins/latent.h"

static void release_normal(void *law)
{
    emc_normal_release(law);
}

static emc_status describe_normal(description *d, void *law, emc_context *ctx)
{
    (void)ctx;
    d->function = "normal";
    description_give(d, "mean", value_from_vec(emc_normal_mean(law)), PART_POSITIONAL);
    description_give(d, "covariance", value_from_mat(emc_normal_covariance(law)), PART_POSITIONAL);
    return EMC_OK;
}

static emc_status equal_normals(bool *equal, void *a, void *b, emc_context *ctx)
{
    return normal_equal(equal, a, b, ctx);
}

const value_type normal_type = {
    .base = {"a normal law", release_normal}, .describe = describe_normal, .equal = equal_normals};

emc_normal *value_get_normal(const emc_label *v)
{
    const emc_latent *number = value_data(v, &latent_type);
    if (!number || number->kind != EMC_NORMAL)
        return value_data(v, &normal_type) ? emc_normal_retain(value_data(v, &normal_type)) : NULL;
    emc_normal *law = normal_adopt(emc_vec_new(1), emc_mat_new(1, 1));
    scalar_set(law->mean->at, number->parameter[0]);
    scalar_set(mat_at(law->covariance, 0, 0), number->parameter[1]);
    return law;
}

static emc_status run_normal(call *c)
{
    if (!arg_is(c, 0, VALUE_LIST))
        return give_latent(c, EMC_NORMAL);
    emc_vec *mean = arg_vec(c, 0);
    emc_mat *covariance = arg_mat(c, 1);
    if (c->status)
        return c->status;
    return emc_normal_new(out_object(c, &normal_type), mean, covariance, c->ctx);
}

static emc_status run_normal_mean(call *c)
{
    emc_normal *law = arg_object(c, 0, &normal_type);
    return c->status ? c->status : call_give(c, value_from_vec(emc_normal_mean(law)));
}

static emc_status run_covariance(call *c)
{
    emc_normal *law = arg_object(c, 0, &normal_type);
    return c->status ? c->status : call_give(c, value_from_mat(emc_normal_covariance(law)));
}

static emc_status run_transform(call *c)
{
    emc_normal *law = arg_object(c, 0, &normal_type);
    emc_mat *A = arg_mat(c, 1);
    if (c->status)
        return c->status;
    return arg_check(c, 1, emc_normal_transform(out_object(c, &normal_type), law, A, c->ctx));
}

static emc_status run_observe(call *c)
{
    long count = 0;
    emc_normal *law = arg_object(c, 0, &normal_type);
    long *indices = arg_longs(c, 1, 0, LONG_MAX, &count);
    emc_vec *values = arg_vec(c, 2);
    if (c->status)
        return c->status;
    return emc_normal_observe(out_object(c, &normal_type), law, indices, count, values, c->ctx);
}

typedef struct {
    scalar degrees;
    scalar scale;
} chi_square;

static void release_chi_square(void *data)
{
    scalar_clear(&((chi_square *)data)->degrees);
    scalar_clear(&((chi_square *)data)->scale);
    deallocate(data);
}

static emc_status describe_chi_square(description *d, void *data, emc_context *ctx)
{
    (void)ctx;
    const chi_square *law = data;
    d->function = "chi_square";
    description_give(d, "d", label_from_scalar(law->degrees), PART_VERBATIM);
    description_give(d, "scale", label_from_scalar(law->scale),
                     scalar_is_one(law->scale) ? PART_IMPLIED : PART_NAMED);
    return EMC_OK;
}

static emc_status equal_chi_squares(bool *equal, void *a, void *b, emc_context *ctx)
{
    const chi_square *law = a, *other = b;
    TRY(scalar_equal(equal, law->degrees, other->degrees, ctx));
    return *equal ? scalar_equal(equal, law->scale, other->scale, ctx) : EMC_OK;
}

static const value_type chi_square_type = {.base = {"a chi-square law", release_chi_square},
                                           .describe = describe_chi_square,
                                           .equal = equal_chi_squares};

static emc_status run_chi_square(call *c)
{
    scalar degrees = arg_count(c, 0, 1);
    scalar scale = arg_scalar(c, 1);
    int sign;
    TRY(c->status);
    TRY(scalar_sign(&sign, scale, c->ctx));
    if (sign <= 0)
        return arg_expected(c, 1, "positive");
    chi_square *law = allocate(1, sizeof *law);
    *law = (chi_square){SCALAR_ZERO, SCALAR_ZERO};
    scalar_set(&law->degrees, degrees);
    scalar_set(&law->scale, scale);
    return call_give(c, value_object(&chi_square_type, law));
}

static emc_status give_chi_square_moment(call *c, long k)
{
    const chi_square *law = arg_object(c, 0, &chi_square_type);
    if (c->status)
        return c->status;
    return chi_square_moment(out_scalar(c), law->degrees, law->scale, k, c->ctx);
}

static emc_status run_chi_square_mean(call *c)
{
    return give_chi_square_moment(c, 1);
}

static emc_status run_chi_square_moment(call *c)
{
    return give_chi_square_moment(c, arg_long(c, 1, LONG_MIN, LONG_MAX));
}

static emc_status run_chi_square_variance(call *c)
{
    const chi_square *law = arg_object(c, 0, &chi_square_type);
    if (c->status)
        return c->status;
    return chi_square_variance(out_scalar(c), law->degrees, law->scale, c->ctx);
}

/* A number stands for that number in each of `length` coordinates. */
static void arg_center(emc_shrinkage *how, call *c, long i, long length)
{
    if (arg_is(c, i, VALUE_STRING)) {
        how->toward_mean = arg_choice(c, i, "mean") == 0;
    } else if (arg_is(c, i, VALUE_LIST)) {
        how->center = arg_vec(c, i);
    } else {
        scalar common = arg_scalar(c, i);
        emc_vec *center = call_keep_vec(c, emc_vec_new(length));
        for (long k = 0; k < length; k++)
            scalar_set(center->at + k, common);
        how->center = center;
    }
}

static emc_status run_empirical_bayes(call *c)
{
    emc_vec *x = arg_vec(c, 0);
    emc_shrinkage how = {.rule = (emc_shrink_rule)arg_choice(c, 1, "umvue|mle")};
    scalar variance = arg_scalar(c, 2);
    arg_center(&how, c, 3, x ? x->length : 0);
    how.positive = arg_boolean(c, 4);
    return c->status ? c->status : empirical_bayes(out_vec(c), x, how, variance, c->ctx);
}

static emc_status run_shrinkage_risk(call *c)
{
    scalar d = arg_count(c, 0, 1);
    scalar tau2 = arg_scalar(c, 1);
    scalar constant = arg_scalar(c, 2);
    return c->status ? c->status : shrinkage_risk(out_scalar(c), d, tau2, constant, c->ctx);
}

static emc_status run_stein_risk(call *c)
{
    long d = arg_long(c, 0, 1, LONG_MAX);
    scalar theta2 = arg_scalar(c, 1);
    scalar constant = arg_scalar(c, 2);
    return c->status ? c->status : stein_risk(out_scalar(c), d, theta2, constant, c->ctx);
}

static const builtin rows[] = {
    {"normal", "mean, covariance", NULL, run_normal,
     "The multivariate normal law; the covariance is symmetric and positive definite.",
     "normal([0, 1], [[2, 1], [1, 2]])", "normal([0, 1], [[2, 1], [1, 2]])"},
    {"mean", "d", &normal_type, run_normal_mean, "The mean of a normal law, as a list.",
     "mean(normal([0, 1], identity(2)))", "[0, 1]"},
    {"covariance", "d", &normal_type, run_covariance, "The covariance matrix of a normal law.",
     "covariance(normal([0, 1], identity(2)))", "[[1, 0], [0, 1]]"},
    {"transform", "d, A", NULL, run_transform,
     "The law of A @ X, for a normal X and a matrix A of full row rank.",
     "transform(normal([0, 1], identity(2)), [[1, 2]])", "normal([2], [[5]])"},
    {"observe", "d, indices, values", &normal_type, run_observe,
     "The law of a normal's other coordinates, given the values of these.",
     "observe(normal([0, 0], [[2, 1], [1, 2]]), [1], [3])", "normal([3/2], [[3/2]])"},
    {"chi_square", "d, scale=1", NULL, run_chi_square,
     "The law of `scale` times a chi-square with d degrees of freedom.", "chi_square(4, scale=1/2)",
     "chi_square(4, scale=1/2)"},
    {"mean", "x", &chi_square_type, run_chi_square_mean, "The mean of a chi-square law.",
     "mean(chi_square(5, scale=2))", "10"},
    {"variance", "x", &chi_square_type, run_chi_square_variance,
     "The variance of a chi-square law.", "variance(chi_square(5, scale=2))", "40"},
    {"moment", "x, k", &chi_square_type, run_chi_square_moment,
     "E[X^k] of a chi-square law with d degrees of freedom, for any integer k > -d/2.",
     "moment(chi_square(5), -1)", "1/3"},
    {"empirical_bayes", "x, rule=\"umvue\", variance=1, center=0, positive=false", NULL,
     run_empirical_bayes,
     "Shrinks x toward a center (a number, a list or \"mean\") by the factor "
     "1 - c * variance / |x - center|^2, which `positive` stops at 0. With d = len(x), c is d for "
     "\"mle\" and d - 2 for \"umvue\", or d - 3 toward the mean.",
     "empirical_bayes([1, 2, 2])", "[8/9, 16/9, 16/9]"},
    {"shrinkage_risk", "d, tau2, c", NULL, run_shrinkage_risk,
     "The mean squared error of (1 - c / |X|^2) X in d dimensions, when theta is N(0, tau2 I) and "
     "X is N(theta, I).",
     "shrinkage_risk(10, 3, 8)", "8"},
    {"stein_risk", "d, theta2, c", NULL, run_stein_risk,
     "The mean squared error of (1 - c / |X|^2) X in d dimensions, when X is N(theta, I) for a "
     "fixed "
     "theta with |theta|^2 = theta2.",
     "stein_risk(10, 0, 8)", "2"},
    {0},
};

const builtin_topic normal_topic = {"Normal laws and empirical Bayes", rows};
