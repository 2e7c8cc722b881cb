/* Moments of a distribution, and of a sample. */
#include "dist/dist.h"

/* The vector to take moments of: f, or else the values. */
static emc_status observable(emc_vec **x, const emc_dist *d, const emc_vec *f, emc_context *ctx)
{
    if (f) {
        *x = emc_vec_retain((emc_vec *)f);
        return require_finite_vector(ctx, f, d->prob.length, "the function's values");
    }
    OWNED(emc_label_release) emc_label *values = space_to_tuple(d->support);
    return vec_from_tuple(x, values, "the distribution's support", ctx);
}

/* The values may have unrelated denominators, as conditional means do, so they add as a tree. */
emc_status dist_moment(scalar *moment, const emc_dist *d, const emc_vec *f, long k,
                       emc_context *ctx)
{
    OWNED(emc_vec_release) emc_vec *x = NULL;
    SCALAR(exponent);
    SCALAR(power);
    SCALAR_SUM(sum);
    TRY(observable(&x, d, f, ctx));
    scalar_set_si(&exponent, k);
    for (long i = 0; i < x->length; i++) {
        TRY(scalar_power(&power, x->at[i], exponent, ctx));
        scalar_sum_addmul(&sum, power, vector_weight(&d->prob, i));
    }
    scalar_sum_take(moment, &sum);
    scalar_div(moment, *moment, vector_scale(&d->prob));
    return EMC_OK;
}

emc_status dist_variance(scalar *variance, const emc_dist *d, const emc_vec *f, emc_context *ctx)
{
    SCALAR(mean);
    TRY(dist_moment(&mean, d, f, 1, ctx));
    TRY(scalar_power(&mean, mean, scalar_small(2), ctx));
    TRY(dist_moment(variance, d, f, 2, ctx));
    scalar_sub(variance, *variance, mean);
    return EMC_OK;
}

emc_status sample_autocov(scalar *autocov, const emc_vec *x, long lag, emc_context *ctx)
{
    long n = x->length;
    if (n == 0)
        return fail(ctx, "the sample is empty");
    TRY(require_vector(ctx, x, n, "the sample"));
    VECTOR(centred);
    SCALAR(mean);
    SCALAR(scale);
    vector_from_vec(&centred, x);
    vector_sum(&mean, &centred);
    scalar_div_si(&mean, mean, n);
    vector_subtract_constant(&centred, mean);
    long k = lag > -n && lag < n ? FLINT_ABS(lag) : n;
    scalar_clear(autocov);
    for (long t = k; t < n; t++)
        scalar_addmul(autocov, vector_weight(&centred, t - k), vector_weight(&centred, t));
    scalar_mul(&scale, vector_scale(&centred), vector_scale(&centred));
    scalar_mul_si(&scale, scale, n);
    scalar_div(autocov, *autocov, scale);
    return EMC_OK;
}
