/* Continuous-time chains, with GMP's fractions for numbers. */
#include "chain/continuous/ctmc.h"

#include "number/fraction.h"
#include "number/round.h"

/* So that a bad count of digits is refused before any work. */
static emc_status import_time(scalar *time, const mpq_t t, long digits, emc_context *ctx)
{
    TRY(digits == EMC_EXACT ? EMC_OK : require_digits(ctx, digits));
    return scalar_import(time, t, ctx);
}

static emc_status export_probabilities(emc_vec **result, emc_vec *found, long digits,
                                       emc_context *ctx)
{
    SCOPED(mpq_clear) __mpq_struct rounded;
    mpq_init(&rounded);
    for (long k = 0; k < found->length; k++) {
        TRY(scalar_export_rounded(&rounded, found->at[k], digits, "a probability", ctx));
        TRY(scalar_import(found->at + k, &rounded, ctx));
    }
    *result = emc_vec_retain(found);
    return EMC_OK;
}

emc_status emc_ctmc_marginal(emc_vec **law, emc_ctmc *C, const emc_vec *start, const mpq_t t,
                             long digits, emc_context *ctx)
{
    SCALAR(time);
    OWNED(emc_vec_release) emc_vec *found = NULL;
    TRY(import_time(&time, t, digits, ctx));
    TRY(ctmc_marginal(&found, C, start, time, ctx));
    return export_probabilities(law, found, digits, ctx);
}

emc_status emc_ctmc_hitting_prob_within(emc_vec **h, const emc_ctmc *C, const bool *target,
                                        const mpq_t t, const emc_vec *start, long digits,
                                        emc_context *ctx)
{
    SCALAR(time);
    OWNED(emc_vec_release) emc_vec *found = NULL;
    TRY(import_time(&time, t, digits, ctx));
    TRY(ctmc_hitting_prob_within(&found, C, target, time, start, ctx));
    return export_probabilities(h, found, digits, ctx);
}

emc_status emc_ctmc_distance(mpq_t distance, emc_ctmc *C, const emc_vec *start, const mpq_t t,
                             long digits, emc_context *ctx)
{
    SCALAR(time);
    SCALAR(value);
    TRY(import_time(&time, t, digits, ctx));
    TRY(ctmc_distance(&value, C, start, time, ctx));
    return scalar_export_rounded(distance, value, digits, "the distance", ctx);
}

emc_status emc_ctmc_separation(mpq_t separation, emc_ctmc *C, const emc_vec *start, const mpq_t t,
                               long digits, emc_context *ctx)
{
    SCALAR(time);
    SCALAR(value);
    TRY(import_time(&time, t, digits, ctx));
    TRY(ctmc_separation(&value, C, start, time, ctx));
    return scalar_export_rounded(separation, value, digits, "the separation", ctx);
}

emc_status emc_ctmc_crosscov(mpq_t covariance, emc_ctmc *C, const emc_vec *f, const emc_vec *g,
                             const mpq_t t, long digits, emc_context *ctx)
{
    SCALAR(time);
    SCALAR(value);
    TRY(import_time(&time, t, digits, ctx));
    TRY(ctmc_crosscov(&value, C, f, g, time, ctx));
    return scalar_export_rounded(covariance, value, digits, "the covariance", ctx);
}

emc_status emc_ctmc_asymptotic_variance(mpq_t variance, const emc_ctmc *C, const emc_vec *f,
                                        emc_context *ctx)
{
    SCALAR(value);
    TRY(ctmc_asymptotic_variance(&value, C, f, ctx));
    return scalar_export(variance, value, ctx);
}
