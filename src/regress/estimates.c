/* Judging Monte Carlo estimates by a proved tolerance. */
#include "diagnostics/diagnostics.h"
#include "estimate/estimator.h"
#include "formats/data.h"
#include "regress/audit/audit.h"

#include <math.h>

/* A sum in floating point is allowed this relative error, which matters where the tolerance is 0.
 */
enum { NOISE_FREE_BITS = 40 };

static void find_rounding(scalar *rounding, const cell *c, scalar value)
{
    SCALAR(noise);
    if (c->kind == CELL_FRACTION)
        return;
    cell printed = *c;
    if (c->kind == CELL_INTEGER)
        printed.exponent = (int)bare_integer_exponent(&c->numerator);
    cell_half_unit(&rounding->fraction, &printed);
    fmpq_abs(&noise.fraction, &value.fraction);
    fmpq_div_2exp(&noise.fraction, &noise.fraction, NOISE_FREE_BITS);
    scalar_add(rounding, *rounding, noise);
}

/* Says how far the estimate is beyond what it is allowed, roughly, and counts it if it is. */
static emc_status judge_estimate(double *excess, double *room, emc_estimates_result *result,
                                 const cell *c, scalar mean, scalar tolerance, emc_context *ctx)
{
    SCALAR(value);
    SCALAR(allowed);
    SCALAR(end);
    int above = 1, below = 0;
    *excess = INFINITY;
    *room = 0;
    if (cell_is_finite(c)) {
        cell_get_fmpq(&value.fraction, c);
        find_rounding(&allowed, c, value);
        *room = fraction_double(&allowed.fraction);
        *excess = fabs(cell_approximate(c) - result->mean) - *room;
        scalar_add(&allowed, allowed, tolerance);
        scalar_sub(&end, value, allowed);
        TRY(scalar_compare(&above, end, mean, ctx));
        scalar_add(&end, value, allowed);
        TRY(scalar_compare(&below, mean, end, ctx));
    }
    result->outside += above > 0 || below > 0;
    return EMC_OK;
}

static double value_of(const cell *c)
{
    return cell_is_finite(c)          ? cell_approximate(c)
           : c->kind == CELL_INFINITE ? copysign(INFINITY, fmpz_sgn(&c->numerator))
                                      : NAN;
}

static emc_status judge_all(emc_estimates_result *result, const data_table *theirs, scalar mean,
                            scalar tolerance, emc_context *ctx)
{
    double most = -INFINITY;
    TRY(scalar_double(&result->mean, mean, ctx));
    TRY(scalar_double(&result->tolerance, tolerance, ctx));
    for (long k = 0; k < result->count; k++) {
        double excess, room;
        TRY(judge_estimate(&excess, &room, result, theirs->cells + k, mean, tolerance, ctx));
        if (k == 0 || excess > most) {
            most = excess;
            result->worst.index = k;
            result->worst.value = value_of(theirs->cells + k);
            result->worst.rounding = room;
        }
    }
    return EMC_OK;
}

emc_status emc_compare_estimates(emc_estimates_result *result, emc_estimator *e, const char *path,
                                 const mpq_t alpha, emc_context *ctx)
{
    if (!result || !e || !path || !alpha)
        return fail(ctx, "no argument of a comparison of estimates can be NULL");
    SCOPED(data_table_clear) data_table theirs = {0};
    SCALAR(level);
    SCALAR(mean);
    SCALAR(tolerance);
    TRY(require_alpha(ctx, alpha));
    TRY(scalar_import(&level, alpha, ctx));
    TRY(data_table_read(&theirs, path, ctx));
    emc_estimates_result found = {.count = theirs.rows * theirs.columns};
    scalar_div_si(&level, level, found.count);
    TRY(estimator_tolerance(&tolerance, e, level, ctx));
    TRY(estimator_mean(&mean, e, ctx));
    TRY(judge_all(&found, &theirs, mean, tolerance, ctx));
    *result = found;
    return EMC_OK;
}
