/* Latents that need not be finite, with GMP's fractions for numbers. */
#include "latent/average.h"

emc_status emc_latent_new(emc_latent **law, emc_latent_kind kind, const mpq_t first,
                          mpq_srcptr second, emc_context *ctx)
{
    SCALAR(a);
    SCALAR(b);
    TRY(scalar_import(&a, first, ctx));
    if (second)
        TRY(scalar_import(&b, second, ctx));
    return latent_new(law, kind, a, b, ctx);
}

emc_status emc_latent_moment(mpq_t moment, const emc_latent *law, long k, emc_context *ctx)
{
    SCALAR(x);
    TRY(latent_moment(&x, law, k, ctx));
    return scalar_export(moment, x, ctx);
}

emc_status emc_mixture_mean(mpq_t mean, const emc_mixture *d, const emc_mat *f, emc_context *ctx)
{
    SCALAR(x);
    TRY(mixture_mean(&x, d, f, ctx));
    return scalar_export(mean, x, ctx);
}

emc_status emc_mixture_variance(mpq_t variance, const emc_mixture *d, const emc_mat *f,
                                emc_context *ctx)
{
    SCALAR(x);
    TRY(mixture_variance(&x, d, f, ctx));
    return scalar_export(variance, x, ctx);
}

emc_status emc_latent_average(emc_estimator **e, emc_observable *f, emc_schedule times,
                              const emc_vec *start, mpq_srcptr z, emc_context *ctx)
{
    SCALAR(at);
    if (z)
        TRY(scalar_import(&at, z, ctx));
    return latent_average(e, f, times, start, z ? &at : NULL, ctx);
}

emc_status emc_latent_residual_variance(mpq_t residual, emc_estimator *e, const emc_partition *g,
                                        emc_context *ctx)
{
    SCALAR(x);
    TRY(latent_residual_variance(&x, e, g, ctx));
    return scalar_export(residual, x, ctx);
}
