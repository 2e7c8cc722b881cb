/* Observables and estimators, with GMP's fractions for numbers. */
#include "estimate/combine.h"
#include "estimate/observation.h"

emc_status emc_observable_mean(mpq_t mean, emc_observable *f, emc_context *ctx)
{
    SCALAR(x);
    TRY(observable_mean(&x, f, ctx));
    return scalar_export(mean, x, ctx);
}

emc_status emc_observable_variance(mpq_t variance, emc_observable *f, emc_context *ctx)
{
    SCALAR(x);
    TRY(observable_variance(&x, f, ctx));
    return scalar_export(variance, x, ctx);
}

emc_status emc_asymptotic_variance(mpq_t variance, emc_observable *f, emc_context *ctx)
{
    SCALAR(x);
    TRY(observable_asymptotic_variance(&x, f, ctx));
    return scalar_export(variance, x, ctx);
}

emc_status emc_iat(mpq_t time, emc_observable *f, emc_context *ctx)
{
    SCALAR(x);
    TRY(observable_iat(&x, f, ctx));
    return scalar_export(time, x, ctx);
}

emc_status emc_estimator_mean(mpq_t mean, emc_estimator *e, emc_context *ctx)
{
    SCALAR(x);
    TRY(estimator_mean(&x, e, ctx));
    return scalar_export(mean, x, ctx);
}

emc_status emc_estimator_variance(mpq_t variance, emc_estimator *e, emc_context *ctx)
{
    SCALAR(x);
    TRY(estimator_variance(&x, e, ctx));
    return scalar_export(variance, x, ctx);
}

emc_status emc_estimator_bias(mpq_t bias, emc_estimator *e, emc_context *ctx)
{
    SCALAR(x);
    TRY(estimator_bias(&x, e, ctx));
    return scalar_export(bias, x, ctx);
}

emc_status emc_estimator_mse(mpq_t mse, emc_estimator *e, emc_context *ctx)
{
    SCALAR(x);
    TRY(estimator_mse(&x, e, ctx));
    return scalar_export(mse, x, ctx);
}

emc_status emc_estimator_ess(mpq_t ess, bool *finite, emc_estimator *e, emc_context *ctx)
{
    SCALAR(x);
    TRY(estimator_ess(&x, e, ctx));
    *finite = !scalar_is_infinite(x);
    return *finite ? scalar_export(ess, x, ctx) : EMC_OK;
}

emc_status emc_estimator_moment(mpq_t moment, emc_estimator *e, long k, emc_context *ctx)
{
    SCALAR(x);
    TRY(estimator_moment(&x, e, k, ctx));
    return scalar_export(moment, x, ctx);
}

emc_status emc_estimator_value(mpq_t value, emc_estimator *e, const long *path, long length,
                               emc_context *ctx)
{
    SCALAR(x);
    TRY(estimator_value(&x, e, path, length, ctx));
    return scalar_export(value, x, ctx);
}

emc_status emc_residual_variance(mpq_t residual, emc_estimator *e, const emc_partition *g,
                                 emc_context *ctx)
{
    SCALAR(x);
    TRY(estimator_residual_variance(&x, e, g, ctx));
    return scalar_export(residual, x, ctx);
}

emc_status emc_likelihood(mpq_t likelihood, emc_chain *P, const emc_partition *g,
                          const emc_label *observed, const emc_vec *start, emc_context *ctx)
{
    SCALAR(x);
    TRY(observed_likelihood(&x, P, g, observed, start, ctx));
    return scalar_export(likelihood, x, ctx);
}

emc_status emc_estimator_combine(emc_estimator **sum, const mpq_t a, emc_estimator *e,
                                 const mpq_t b, emc_estimator *other, emc_context *ctx)
{
    SCALAR(first);
    SCALAR(second);
    TRY(scalar_import(&first, a, ctx));
    TRY(scalar_import(&second, b, ctx));
    return estimator_combine(sum, first, e, second, other, ctx);
}

emc_status emc_estimator_covariance(mpq_t covariance, emc_estimator *e, emc_estimator *other,
                                    emc_context *ctx)
{
    SCALAR(x);
    TRY(estimator_covariance(&x, e, other, ctx));
    return scalar_export(covariance, x, ctx);
}
