/* Every rounding of a real is a floor, and every floor is one comparison: with the only integer
 * that a narrow ball can hold. So a tie is decided as any other equality is. */
#include "number/round.h"

#include "number/real/deferred.h"
#include "number/real/exact.h"
#include "number/real/operation.h"

#include <float.h>
#include <math.h>

enum { GUARD_BITS = 30 };

/* The power of 2 that bounds a real which is not 0 from below; to within a factor of 4. */
static emc_status find_magnitude(long *bits, const arb_t ball, emc_context *ctx)
{
    if (fmpz_bits(ARF_EXPREF(arb_midref(ball))) > 56) {
        context_set_invalid(ctx, "a number is too %s to round: its exponent has over 16 digits",
                            fmpz_sgn(ARF_EXPREF(arb_midref(ball))) > 0 ? "large" : "small");
        return mark_fixed_limit(ctx);
    }
    *bits = ARF_EXP(arb_midref(ball)) - 2;
    return EMC_OK;
}

static emc_status real_floor(fmpz_t n, bool *is_whole, scalar x, emc_context *ctx)
{
    BALL(ball);
    TRY(scalar_approximate(ball, x, GUARD_BITS, ctx));
    if (arf_cmpabs_2exp_si(arb_midref(ball), 0) > 0) {
        long bits;
        TRY(find_magnitude(&bits, ball, ctx));
        TRY(require_within(ctx, EMC_MAX_BITS, (double)bits, "the rounded number"));
        TRY(scalar_approximate(ball, x, bits + GUARD_BITS, ctx));
    }
    arf_get_fmpz(n, arb_midref(ball), ARF_RND_NEAR);
    int order = arf_cmp_si(arb_midref(ball), 0);
    if (!fmpz_is_zero(n))
        TRY(scalar_compare(&order, x, scalar_of_integer(n), ctx));
    fmpz_sub_ui(n, n, order < 0);
    *is_whole = order == 0;
    return EMC_OK;
}

emc_status scalar_floor(scalar *n, scalar x, emc_context *ctx)
{
    SCALAR(result);
    if (scalar_is_real(x))
        TRY(real_floor(&result.fraction.num, &(bool){0}, x, ctx));
    else
        fmpz_fdiv_q(&result.fraction.num, &x.fraction.num, &x.fraction.den);
    scalar_swap(n, &result);
    return EMC_OK;
}

emc_status scalar_fixed_point(fmpz_t n, scalar weight, scalar total, long precision,
                              emc_context *ctx)
{
    SCALAR(x);
    fmpz_setbit(&x.fraction.num, precision);
    scalar_mul(&x, x, weight);
    if (scalar_is_integer(x) && scalar_is_integer(total)) {
        fmpz_fdiv_q(n, &x.fraction.num, &total.fraction.num);
        return EMC_OK;
    }
    scalar_div(&x, x, total);
    TRY(scalar_floor(&x, x, ctx));
    fmpz_swap(n, &x.fraction.num);
    return EMC_OK;
}

/* The integer nearest to a real over base^exponent. A long power is left as a computation. */
static emc_status round_in_units(fmpz_t n, scalar x, long base, long exponent, emc_context *ctx)
{
    enum { LONGEST_POWER = 400 };
    SCALAR(y);
    if (FLINT_ABS(exponent) <= LONGEST_POWER)
        TRY(scalar_power(&y, scalar_small(base), scalar_small(-exponent), ctx));
    else
        real_operate(&y, OPERATION_POWER, scalar_small(base), scalar_small(-exponent));
    real_operate(&y, OPERATION_MUL, x, y);
    real_operate(&y, OPERATION_ADD, y, scalar_ratio(1, 2));
    bool is_tie;
    TRY(real_floor(n, &is_tie, y, ctx));
    fmpz_sub_ui(n, n, is_tie && fmpz_is_odd(n));
    return EMC_OK;
}

emc_status scalar_round_at(decimal *d, scalar x, long exponent, emc_context *ctx)
{
    if (scalar_is_real(x))
        TRY(round_in_units(d->significand, x, 10, exponent, ctx));
    else
        decimal_round_at(d, &x.fraction, exponent);
    d->exponent = exponent;
    return EMC_OK;
}

/* floor(log10 |x|) or less, and nearly always just that, for a ball without 0. */
static long decimal_magnitude(const arb_t ball)
{
    BALL(logarithm);
    arb_abs(logarithm, ball);
    arb_log_base_ui(logarithm, logarithm, 10, 2 * FLINT_BITS);
    arb_get_lbound_arf(arb_midref(logarithm), logarithm, 2 * FLINT_BITS);
    return arf_get_si(arb_midref(logarithm), ARF_RND_FLOOR);
}

/* Rounds every number in the ball, if they are all strictly nearest to one decimal of that many
 * digits and strictly between the same two powers of 10. */
static bool round_ball(decimal *d, const arb_t ball, long digits, long precision)
{
    if (!arb_is_finite(ball) || arb_contains_zero(ball) ||
        fmpz_bits(ARF_EXPREF(arb_midref(ball))) > 40)
        return false;
    slong binary = ARF_EXP(arb_midref(ball));
    mp_limb_t top;
    ARF_GET_TOP_LIMB(top, arb_midref(ball));
    double leading = (double)top;
    d->exponent =
        (long)floor(log10(leading) + (double)(binary - FLINT_BITS) * log10(2)) - digits + 1;
    BALL(scaled);
    INTEGER(least);
    arb_ui_pow_ui(scaled, 10, FLINT_ABS(d->exponent), precision);
    (d->exponent < 0 ? arb_mul : arb_div)(scaled, ball, scaled, precision);
    arf_get_fmpz(d->significand, arb_midref(scaled), ARF_RND_NEAR);
    arb_sub_fmpz(scaled, scaled, d->significand, precision);
    arb_abs(scaled, scaled);
    arb_mul_2exp_si(scaled, scaled, 1);
    arb_sub_ui(scaled, scaled, 1, precision);
    fmpz_pow_ui(least, &(fmpz){10}, digits - 1);
    if (!arb_is_negative(scaled) || fmpz_cmpabs(d->significand, least) <= 0)
        return false;
    fmpz_mul_ui(least, least, 10);
    return fmpz_cmpabs(d->significand, least) < 0;
}

/* Most numbers are far from a tie, and the ball that they have, or the next, is enough. */
static bool round_quickly(decimal *d, scalar x, long digits)
{
    long precision = FLINT_MAX(FLINT_BITS, (long)((double)digits * log2(10)) + GUARD_BITS);
    const computation *c = computation_of(x);
    return (c->ball && round_ball(d, c->ball + output_index(x), digits, precision)) ||
           round_ball(d, real_enclose(x, precision, &(double){0}), digits, precision);
}

/* The place of the last digit starts low enough, and rises while there are too many digits. */
emc_status scalar_round(decimal *d, scalar x, long digits, emc_context *ctx)
{
    if (scalar_is_real(x) && round_quickly(d, x, digits))
        return EMC_OK;
    BALL(ball);
    if (scalar_is_real(x))
        TRY(scalar_approximate(ball, x, (long)((double)digits * log2(10)) + 2 * GUARD_BITS, ctx));
    if (!scalar_is_real(x) || arb_is_zero(ball)) {
        decimal_round(d, scalar_is_real(x) ? &SCALAR_ZERO.fraction : &x.fraction, digits);
        return EMC_OK;
    }
    TRY(find_magnitude(&(long){0}, ball, ctx));
    SCALAR(ceiling);
    fmpz_pow_ui(&ceiling.fraction.num, &(fmpz){10}, digits);
    long exponent = decimal_magnitude(ball) - digits + 1;
    do
        TRY(scalar_round_at(d, x, exponent++, ctx));
    while (fmpz_cmpabs(d->significand, &ceiling.fraction.num) >= 0);
    return EMC_OK;
}

emc_status scalar_double(double *nearest, scalar x, emc_context *ctx)
{
    if (!scalar_is_real(x)) {
        *nearest = fraction_double(&x.fraction);
        return EMC_OK;
    }
    BALL(ball);
    TRY(scalar_approximate(ball, x, DBL_MANT_DIG + GUARD_BITS, ctx));
    const long least = DBL_MIN_EXP - DBL_MANT_DIG;
    double sign = arf_sgn(arb_midref(ball)) < 0 ? -1 : 1;
    bool is_huge = arf_cmpabs_2exp_si(arb_midref(ball), DBL_MAX_EXP + 1) > 0;
    if (is_huge || arf_cmpabs_2exp_si(arb_midref(ball), least - 2) < 0) {
        *nearest = sign * (is_huge ? INFINITY : 0);
        return EMC_OK;
    }
    long unit;
    TRY(find_magnitude(&unit, ball, ctx));
    unit = FLINT_MAX(unit - DBL_MANT_DIG + 1, least) - 1;
    SCALAR(n);
    do
        TRY(round_in_units(&n.fraction.num, x, 2, ++unit, ctx));
    while (fmpz_bits(&n.fraction.num) > DBL_MANT_DIG);
    *nearest = copysign(ldexp(fmpz_get_d(&n.fraction.num), (int)unit), sign);
    return EMC_OK;
}

emc_status scalar_export_rounded(mpq_t result, scalar x, long digits, const char *what,
                                 emc_context *ctx)
{
    SCALAR(fraction);
    if (digits != EMC_EXACT) {
        DECIMAL(rounded);
        TRY(require_digits(ctx, digits));
        TRY(scalar_round(&rounded, x, digits, ctx));
        TRY(decimal_get_fmpq(&fraction.fraction, &rounded, ctx));
    } else if (!scalar_is_real(x) || scalar_is_deferred(x)) {
        scalar_set(&fraction, x);
    } else if (exact_test_rational(&fraction, x, LITTLE_EFFORT, ctx) != EXACT_RATIONAL) {
        context_set_invalid(ctx, "%s is irrational", what);
        context_hint(ctx, "add digits=D to get it correctly rounded to D significant digits");
        return EMC_INVALID;
    }
    return scalar_export(result, fraction, ctx);
}
