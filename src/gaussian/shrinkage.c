/* Empirical Bayes estimates of normal means, and their Bayes risk. */
#include "gaussian/normal.h"

#include "number/vector.h"

/* The constant of the rule is the dimension less this. */
static long lost_dimensions(emc_shrinkage how)
{
    if (how.rule == EMC_SHRINK_MLE)
        return 0;
    return how.toward_mean ? 3 : 2;
}

static emc_status require_shrinkage(emc_context *ctx, const emc_vec *x, emc_shrinkage how,
                                    scalar variance)
{
    int sign;
    if (how.rule != EMC_SHRINK_UMVUE && how.rule != EMC_SHRINK_MLE)
        return fail(ctx, "%d is not a rule of shrinkage", (int)how.rule);
    if (x->length <= lost_dimensions(how))
        return fail(ctx, "this rule shrinks only with %ld or more observations, and there are %ld",
                    lost_dimensions(how) + 1, x->length);
    TRY(scalar_sign(&sign, variance, ctx));
    if (sign <= 0)
        return fail(ctx, "the variance must be positive");
    TRY(require_vector(ctx, x, x->length, "the list of observations"));
    if (how.center && !how.toward_mean)
        TRY(require_vector(ctx, how.center, x->length, "the center"));
    return EMC_OK;
}

static emc_vec *deviations(const emc_vec *x, emc_shrinkage how)
{
    SCALAR(common);
    SCALAR_SUM(sum);
    for (long i = 0; how.toward_mean && i < x->length; i++)
        scalar_sum_add(&sum, x->at[i]);
    scalar_sum_take(&common, &sum);
    scalar_div_si(&common, common, x->length);
    emc_vec *deviation = emc_vec_new(x->length);
    for (long i = 0; i < x->length; i++)
        scalar_sub(deviation->at + i, x->at[i],
                   how.center && !how.toward_mean ? how.center->at[i] : common);
    return deviation;
}

/* The share of each deviation that is taken away: c variance / |deviation|^2. */
static emc_status shrunk_share(scalar *share, const emc_vec *deviation, emc_shrinkage how,
                               scalar variance, emc_context *ctx)
{
    VECTOR(v);
    SCALAR(norm);
    int sign;
    vector_from_vec(&v, deviation);
    vector_dot(&norm, &v, &v);
    scalar_mul_si(share, variance, deviation->length - lost_dimensions(how));
    if (how.positive)
        TRY(scalar_max(&norm, norm, *share, ctx));
    TRY(scalar_sign(&sign, norm, ctx));
    if (sign == 0)
        return fail(ctx, "the observations equal the center, so the factor divides by 0");
    scalar_div(share, *share, norm);
    return EMC_OK;
}

emc_status empirical_bayes(emc_vec **estimate, const emc_vec *x, emc_shrinkage how, scalar variance,
                           emc_context *ctx)
{
    TRY(require_shrinkage(ctx, x, how, variance));
    OWNED(emc_vec_release) emc_vec *v = deviations(x, how);
    SCALAR(share);
    TRY(shrunk_share(&share, v, how, variance, ctx));
    TRY(require_room(ctx, (double)x->length, (double)scalar_bits(share), "the estimate"));
    for (long i = 0; i < v->length; i++) {
        scalar_mul(v->at + i, v->at[i], share);
        scalar_sub(v->at + i, x->at[i], v->at[i]);
    }
    *estimate = TAKE(v);
    return EMC_OK;
}

/* With z = 1 / (1 + tau2), theta given X is N((1 - z) X, (1 - z) I), so the risk is d (1 - z) plus
 * E[(z - c / |X|^2)^2 |X|^2]. As z |X|^2 is chi-square, E|X|^2 = d / z and E|X|^-2 = z / (d - 2),
 * which leaves d + z c (c / (d - 2) - 2). */
emc_status shrinkage_risk(scalar *risk, scalar d, scalar tau2, scalar c, emc_context *ctx)
{
    bool holds;
    SCALAR(gain);
    TRY(scalar_test(&holds, d, POSITIVE, ctx));
    if (!holds)
        return fail(ctx, "the dimension must be at least 1, not %s", scalar_brief(d).text);
    TRY(scalar_test(&holds, tau2, NONNEGATIVE, ctx));
    if (!holds)
        return fail(ctx, "the prior variance cannot be negative");
    scalar_sub(&gain, d, scalar_small(2));
    TRY(scalar_test(&holds, gain, POSITIVE, ctx));
    if (!holds) {
        TRY(scalar_test(&holds, c, ZERO, ctx));
        scalar_set(risk, holds ? d : SCALAR_INFINITY);
        return EMC_OK;
    }
    SCALAR(spread);
    scalar_add(&spread, tau2, SCALAR_ONE);
    scalar_div(&gain, c, gain);
    scalar_sub(&gain, gain, scalar_small(2));
    scalar_mul(&gain, gain, c);
    scalar_div(&gain, gain, spread);
    scalar_add(risk, d, gain);
    return EMC_OK;
}
