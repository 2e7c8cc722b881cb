/* The functions whose values may be irrational, with GMP's fractions for numbers. */
#include "chain/rate.h"
#include "gaussian/normal.h"
#include "gaussian/rate.h"
#include "number/fraction.h"
#include "number/round.h"

#include <math.h>

/* So that a bad count is refused before any work. */
static emc_status apply(mpq_t y, real_function function, const char *name, const mpq_t x,
                        long digits, emc_context *ctx)
{
    SCALAR(argument);
    SCALAR(value);
    TRY(require_rounding(ctx, digits));
    TRY(scalar_import(&argument, x, ctx));

    /* However few its digits, exp(x) takes |x| / log 2 bits as a fraction. */
    if (function == REAL_EXP)
        TRY(require_within(ctx, EMC_MAX_BITS, fabs(fraction_double(&argument.fraction)) / log(2),
                           "the result of exp"));
    TRY(scalar_function(&value, function, argument, ctx));
    SCOPED(text_clear) text_buffer what = {0};
    text_printf(&what, "%s(%s)", name, scalar_brief(argument).text);
    return scalar_export_rounded(y, value, digits, text_view(&what), ctx);
}

emc_status emc_sqrt(mpq_t y, const mpq_t x, long digits, emc_context *ctx)
{
    return apply(y, REAL_SQRT, "sqrt", x, digits, ctx);
}

emc_status emc_exp(mpq_t y, const mpq_t x, long digits, emc_context *ctx)
{
    return apply(y, REAL_EXP, "exp", x, digits, ctx);
}

emc_status emc_log(mpq_t y, const mpq_t x, long digits, emc_context *ctx)
{
    return apply(y, REAL_LOG, "log", x, digits, ctx);
}

emc_status emc_eigenvalues(emc_vec **values, const emc_mat *A, long digits, emc_context *ctx)
{
    SCOPED(spectrum_clear) spectrum S = {0};
    OWNED(emc_vec_release) emc_vec *found = NULL;
    SCOPED(mpq_clear) __mpq_struct rounded;
    mpq_init(&rounded);
    TRY(require_rounding(ctx, digits));
    TRY(spectrum_add_matrix(&S, A, ctx));
    TRY(spectrum_real_values(&found, &S, ctx));
    for (long k = 0; k < found->length; k++) {
        TRY(scalar_export_rounded(&rounded, found->at[k], digits, "an eigenvalue", ctx));
        TRY(scalar_import(found->at + k, &rounded, ctx));
    }
    *values = TAKE(found);
    return EMC_OK;
}

emc_status emc_convergence_rate(mpq_t rate, emc_chain *P, long digits, emc_context *ctx)
{
    SCALAR(value);
    TRY(require_rounding(ctx, digits));
    TRY(chain_convergence_rate(&value, P, ctx));
    return scalar_export_rounded(rate, value, digits, "the rate of convergence", ctx);
}

emc_status emc_gaussian_rate(mpq_t rate, emc_gaussian *G, long digits, emc_context *ctx)
{
    SCALAR(value);
    TRY(require_rounding(ctx, digits));
    TRY(gaussian_convergence_rate(&value, G, ctx));
    return scalar_export_rounded(rate, value, digits, "the rate of convergence", ctx);
}

emc_status emc_stein_risk(mpq_t risk, bool *finite, long d, const mpq_t theta2, const mpq_t c,
                          long digits, emc_context *ctx)
{
    SCALAR(length);
    SCALAR(constant);
    SCALAR(x);
    TRY(require_rounding(ctx, digits));
    TRY(scalar_import(&length, theta2, ctx));
    TRY(scalar_import(&constant, c, ctx));
    TRY(stein_risk(&x, d, length, constant, ctx));
    *finite = !scalar_is_infinite(x);
    return *finite ? scalar_export_rounded(risk, x, digits, "the risk", ctx) : EMC_OK;
}
