/* Distributions, with GMP's fractions for numbers. */
#include "dist/dist.h"
#include "number/real/deferred.h"

emc_status emc_binomial(emc_dist **d, long n, const mpq_t p, emc_context *ctx)
{
    SCALAR(success);
    TRY(scalar_import(&success, p, ctx));
    return dist_binomial(d, n, success, ctx);
}

emc_status emc_bernoulli(emc_dist **d, const mpq_t p, emc_context *ctx)
{
    return emc_binomial(d, 1, p, ctx);
}

emc_status emc_beta_binomial(emc_dist **d, long n, const mpq_t a, const mpq_t b, emc_context *ctx)
{
    SCALAR(alpha);
    SCALAR(beta);
    TRY(scalar_import(&alpha, a, ctx));
    TRY(scalar_import(&beta, b, ctx));
    return dist_beta_binomial(d, n, alpha, beta, ctx);
}

bool emc_dist_equal(const emc_dist *d, const emc_dist *e)
{
    emc_context *ctx = emc_context_new();
    bool equal;
    bool is_proved = dist_equal(&equal, d, e, ctx) == EMC_OK && equal;
    emc_context_free(ctx);
    return is_proved;
}

bool emc_dist_event_prob(mpq_t p, const emc_dist *d, const bool *event)
{
    SCALAR(value);
    dist_event_prob(&value, d, event);
    return scalar_get_fraction(p, value);
}

emc_status emc_dist_prob(mpq_t p, const emc_dist *d, const emc_label *outcome, emc_context *ctx)
{
    SCALAR(value);
    TRY(dist_prob(&value, d, outcome, ctx));
    return scalar_export(p, value, ctx);
}

emc_status emc_dist_tv(mpq_t distance, const emc_dist *d, const emc_dist *e, emc_context *ctx)
{
    SCALAR(value);
    TRY(dist_tv(&value, d, e, ctx));
    return scalar_export(distance, value, ctx);
}

emc_status emc_vec_tv(mpq_t distance, const emc_vec *p, const emc_vec *q, emc_context *ctx)
{
    SCALAR(value);
    TRY(vec_tv(&value, p, q, ctx));
    return scalar_export(distance, value, ctx);
}

emc_status emc_dist_moment(mpq_t moment, const emc_dist *d, const emc_vec *f, long k,
                           emc_context *ctx)
{
    SCALAR(value);
    TRY(dist_moment(&value, d, f, k, ctx));
    return scalar_export(moment, value, ctx);
}

emc_status emc_dist_mean(mpq_t mean, const emc_dist *d, const emc_vec *f, emc_context *ctx)
{
    return emc_dist_moment(mean, d, f, 1, ctx);
}

emc_status emc_dist_variance(mpq_t variance, const emc_dist *d, const emc_vec *f, emc_context *ctx)
{
    SCALAR(value);
    TRY(dist_variance(&value, d, f, ctx));
    return scalar_export(variance, value, ctx);
}

emc_status emc_sample_autocov(mpq_t autocov, const emc_vec *x, long lag, emc_context *ctx)
{
    SCALAR(value);
    TRY(sample_autocov(&value, x, lag, ctx));
    return scalar_export(autocov, value, ctx);
}
