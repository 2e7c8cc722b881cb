/* Normal laws and their samplers, with GMP's fractions for numbers. */
#include "gaussian/gibbs.h"

bool emc_normal_equal(const emc_normal *law, const emc_normal *other)
{
    emc_context *ctx = emc_context_new();
    bool equal;
    bool is_proved = normal_equal(&equal, law, other, ctx) == EMC_OK && equal;
    emc_context_free(ctx);
    return is_proved;
}

emc_status emc_chi_square_moment(mpq_t moment, long d, const mpq_t scale, long k, emc_context *ctx)
{
    SCALAR(s);
    SCALAR(x);
    TRY(scalar_import(&s, scale, ctx));
    SCALAR(dimension);
    scalar_set_si(&dimension, d);
    TRY(chi_square_moment(&x, dimension, s, k, ctx));
    return scalar_export(moment, x, ctx);
}

emc_status emc_chi_square_variance(mpq_t variance, long d, const mpq_t scale, emc_context *ctx)
{
    SCALAR(s);
    SCALAR(x);
    TRY(scalar_import(&s, scale, ctx));
    SCALAR(dimension);
    scalar_set_si(&dimension, d);
    TRY(chi_square_variance(&x, dimension, s, ctx));
    return scalar_export(variance, x, ctx);
}

emc_status emc_empirical_bayes(emc_vec **estimate, const emc_vec *x, emc_shrinkage how,
                               emc_context *ctx)
{
    SCALAR(variance);
    if (how.variance)
        TRY(scalar_import(&variance, how.variance, ctx));
    return empirical_bayes(estimate, x, how, how.variance ? variance : SCALAR_ONE, ctx);
}

emc_status emc_shrinkage_risk(mpq_t risk, bool *finite, long d, const mpq_t tau2, const mpq_t c,
                              emc_context *ctx)
{
    SCALAR(prior);
    SCALAR(constant);
    SCALAR(x);
    TRY(scalar_import(&prior, tau2, ctx));
    TRY(scalar_import(&constant, c, ctx));
    SCALAR(dimension);
    scalar_set_si(&dimension, d);
    TRY(shrinkage_risk(&x, dimension, prior, constant, ctx));
    *finite = !scalar_is_infinite(x);
    return *finite ? scalar_export(risk, x, ctx) : EMC_OK;
}

emc_status emc_gaussian_average(emc_estimator **e, emc_gaussian *G, const emc_vec *coefficients,
                                mpq_srcptr constant, emc_schedule times, emc_gaussian_start start,
                                emc_context *ctx)
{
    SCALAR(c);
    if (constant)
        TRY(scalar_import(&c, constant, ctx));
    return gaussian_average(e, G, coefficients, c, times, start, ctx);
}
