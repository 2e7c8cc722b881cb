/* Moments of scaled chi-square laws: E[X^k] = (2 scale)^k Gamma(d/2 + k) / Gamma(d/2). */
#include "gaussian/normal.h"

#include <math.h>

static emc_status require_chi_square(emc_context *ctx, scalar d, scalar scale)
{
    int sign;
    TRY(scalar_sign(&sign, d, ctx));
    if (sign <= 0)
        return fail(ctx, "a chi-square needs at least 1 degree of freedom, not %s",
                    scalar_brief(d).text);
    TRY(scalar_sign(&sign, scale, ctx));
    return sign > 0 ? EMC_OK : fail(ctx, "the scale of a chi-square must be positive");
}

/* The product of d + 2j over from <= j < to, by halves. */
static void product_by_twos(scalar *product, scalar d, long from, long to)
{
    if (to - from <= 1) {
        scalar_set(product, to > from ? d : SCALAR_ONE);
        scalar_add(product, *product, scalar_small(to > from ? 2 * from : 0));
        return;
    }
    long middle = from + (to - from) / 2;
    SCALAR(upper);
    product_by_twos(product, d, from, middle);
    product_by_twos(&upper, d, middle, to);
    scalar_mul(product, *product, upper);
}

emc_status chi_square_moment(scalar *moment, scalar d, scalar scale, long k, emc_context *ctx)
{
    TRY(require_chi_square(ctx, d, scale));
    SCALAR(least);
    bool is_finite;
    scalar_mul_si(&least, scalar_small(-2), k);
    TRY(scalar_test_difference(&is_finite, d, least, POSITIVE, ctx));
    if (!is_finite)
        return fail(ctx,
                    "moment %ld of a chi-square with %s degrees of freedom is infinite: "
                    "k must exceed -d/2",
                    k, scalar_brief(d).text);
    double count = fabs((double)k);
    double bits = count * (log2(exp2(scalar_log2(d)) + 2 * count) + (double)scalar_bits(scale));
    TRY(require_room(ctx, 1, bits, "the moment"));
    SCALAR(product);
    product_by_twos(&product, d, FLINT_MIN(k, 0), FLINT_MAX(k, 0));
    TRY(scalar_power(moment, scale, scalar_small(k), ctx));
    (k < 0 ? scalar_div : scalar_mul)(moment, *moment, product);
    return EMC_OK;
}

emc_status chi_square_variance(scalar *variance, scalar d, scalar scale, emc_context *ctx)
{
    TRY(require_chi_square(ctx, d, scale));
    scalar_square(variance, scale);
    scalar_mul(variance, *variance, d);
    scalar_mul_si(variance, *variance, 2);
    return EMC_OK;
}
