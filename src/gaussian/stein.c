/* The risk of a James-Stein rule at a fixed mean. By Stein's lemma it is d + c (c - 2 (d - 2)) I_d,
 * where I_d = E[1 / |X|^2]. Here |X|^2 is a chi-square with d + 2K degrees of freedom, for a
 * Poisson K with mean theta2/2. */
#include "gaussian/normal.h"

#include "number/real/computation.h"

#include <math.h>

/* Past this, the closed form is long and cancels badly. */
enum { LARGEST_ELEMENTARY = 64 };

/* J(a) = E[1 / (a + K)] for a Poisson K with mean x, so I_d = J(d/2 - 1) / 2. It lies in (0, 1/a],
 * and a J(a) + x J(a + 1) = 1. That shrinks errors downward where a > x, and upward where a < x.
 * This gives the offset from which so crude a start is forgotten, or 0 if a is too small for one.
 */
static long forgetful_offset(double a, double x, long precision)
{
    long step = x > a ? -1 : 1, offset = 0;
    for (double bits = 0; bits < (double)precision; offset += step) {
        if (a + (double)offset < 2 && step < 0)
            return 0;
        bits += fmin(fabs(log2((a + (double)offset - (step < 0)) / x)), FLINT_BITS);
    }
    return offset;
}

static void enclose_by_recurrence(arb_t J, const arb_t a, const arb_t x, long offset,
                                  long precision)
{
    BALL(at);
    arb_add_si(at, a, offset, precision);
    arb_zero_pm_one(J);
    arb_div(J, J, at, precision);
    while (offset != 0) {
        long step = offset > 0 ? -1 : 1;
        arb_mul(J, J, step < 0 ? x : at, precision);
        arb_sub_ui(J, J, 1, precision);
        arb_neg(J, J);
        arb_add_si(at, a, offset += step, precision);
        arb_div(J, J, step < 0 ? at : x, precision);
    }
}

/* Otherwise J(a) is M(1, a + 1, -x) / a, for Kummer's function, whose series cancels when a is
 * large.
 */
static void enclose_mixture(arb_ptr J, routine_arguments given, long precision)
{
    arb_srcptr a = given.input, x = a + 1;
    double rough = arf_get_d(arb_midref(a), ARF_RND_NEAR);
    long offset =
        rough < LARGEST_ELEMENTARY
            ? 0
            : forgetful_offset(rough, fabs(arf_get_d(arb_midref(x), ARF_RND_NEAR)), precision);
    if (offset != 0) {
        enclose_by_recurrence(J, a, x, offset, precision);
        return;
    }
    BALL(one);
    BALL(b);
    BALL(z);
    arb_one(one);
    arb_add_ui(b, a, 1, precision);
    arb_neg(z, x);
    arb_hypgeom_m(J, one, b, z, 0, precision);
    arb_div(J, J, a, precision);
}

static const routine mixture_routine = {.enclose = enclose_mixture,
                                        .same_data = same_number_as_data};

static emc_status inverse_square_enclosed(scalar *mean, long d, scalar theta2, emc_context *ctx)
{
    TRY(require_number(ctx, theta2, "the risk for an odd d, or one above 64,"));
    OWNED(computation_release)
    computation *c = computation_new(
        (computation_plan){.routine = &mixture_routine, .inputs = 2, .outputs = 1, .cost = 1000});
    scalar_mul_si(c->input, scalar_ratio(1, 2), d - 2);
    scalar_div_si(c->input + 1, theta2, 2);
    scalar_div_si(mean, computation_output(c, 0), 2);
    return EMC_OK;
}

/* theta2 I_(k+2) = 1 - (k - 2) I_k, in which (k - 2) I_k stands for exp(-theta2/2) at k = 2. */
static emc_status inverse_square_elementary(scalar *mean, long d, scalar theta2, emc_context *ctx)
{
    scalar_div_si(mean, theta2, -2);
    TRY(scalar_function(mean, REAL_EXP, *mean, ctx));
    for (long k = 2; k < d; k += 2) {
        scalar_mul_si(mean, *mean, k > 2 ? k - 2 : 1);
        scalar_sub(mean, SCALAR_ONE, *mean);
        scalar_div(mean, *mean, theta2);
    }
    return EMC_OK;
}

emc_status stein_risk(scalar *risk, long d, scalar theta2, scalar c, emc_context *ctx)
{
    int sign;
    TRY(scalar_sign(&sign, theta2, ctx));
    if (sign < 0)
        return fail(ctx, "theta2 is a squared length, and cannot be negative");
    if (sign == 0 || d <= 2)
        return shrinkage_risk(risk, scalar_small(d), SCALAR_ZERO, c, ctx);
    SCALAR(gain);
    SCALAR(mean);
    if (d % 2 == 0 && d <= LARGEST_ELEMENTARY)
        TRY(inverse_square_elementary(&mean, d, theta2, ctx));
    else
        TRY(inverse_square_enclosed(&mean, d, theta2, ctx));
    scalar_set(&gain, c);
    scalar_submul(&gain, scalar_small(2), scalar_small(d - 2));
    scalar_mul(&gain, gain, c);
    scalar_set_si(risk, d);
    scalar_addmul(risk, gain, mean);
    return EMC_OK;
}
