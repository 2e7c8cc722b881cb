/* The risk of a James-Stein rule at a fixed mean. By Stein's lemma it is d + c (c - 2 (d - 2)) I_d,
 * where I_d = E[1 / |X|^2]. As |X|^2 is a Poisson mixture of chi-squares, I_d is
 * M(1, d/2, -theta2/2) / (d - 2), for Kummer's function M. */
#include "gaussian/normal.h"

#include "number/real/computation.h"

/* Past this, the closed form is long and cancels badly. */
enum { LARGEST_ELEMENTARY = 64 };

static void enclose_kummer(arb_ptr output, routine_arguments given, long precision)
{
    BALL(one);
    arb_one(one);
    arb_srcptr input = given.input;
    arb_hypgeom_m(output, one, input, input + 1, 0, precision);
}

static const routine kummer_routine = {.enclose = enclose_kummer, .same_data = same_number_as_data};

static emc_status inverse_square_by_series(scalar *mean, long d, scalar theta2, emc_context *ctx)
{
    if (!scalar_is_rational(theta2) && !scalar_is_real(theta2))
        return fail(ctx, "stein_risk has a formula in theta2 only for an even d up to %d",
                    LARGEST_ELEMENTARY);
    OWNED(computation_release)
    computation *c = computation_new(
        (computation_plan){.routine = &kummer_routine, .inputs = 2, .outputs = 1, .cost = 100});
    scalar_mul_si(c->input, scalar_ratio(1, 2), d);
    scalar_div_si(c->input + 1, theta2, -2);
    scalar_div_si(mean, computation_output(c, 0), d - 2);
    return EMC_OK;
}

/* theta2 I_(k+2) = 1 - (k - 2) I_k, in which (k - 2) I_k stands for exp(-theta2/2) at k = 2. */
static emc_status inverse_square_by_recurrence(scalar *mean, long d, scalar theta2,
                                               emc_context *ctx)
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
        return shrinkage_risk(risk, d, SCALAR_ZERO, c, ctx);
    SCALAR(gain);
    SCALAR(mean);
    if (d % 2 == 0 && d <= LARGEST_ELEMENTARY)
        TRY(inverse_square_by_recurrence(&mean, d, theta2, ctx));
    else
        TRY(inverse_square_by_series(&mean, d, theta2, ctx));
    scalar_set(&gain, c);
    scalar_submul(&gain, scalar_small(2), scalar_small(d - 2));
    scalar_mul(&gain, gain, c);
    scalar_set_si(risk, d);
    scalar_addmul(risk, gain, mean);
    return EMC_OK;
}
