/* Signs and comparisons. Balls at rising precision tell unequal numbers apart. When one keeps
 * shrinking around 0, the number is worked out exactly, once; and if that proves nothing, balls are
 * tried for as long as they are affordable. Deferred fractions are settled as soon as that is the
 * cheaper way on. */
#include "number/real/deferred.h"
#include "number/real/exact.h"
#include "number/real/symbolic.h"

#include <math.h>
#include <string.h>

enum {
    FIRST_PRECISION = 64,
    GUARD_BITS = 32,
    SUSPICIOUS_BITS = 128,  /* a ball this narrow around 0 is probably 0 */
    ASK_AT_LAST = 1 << 14,  /* the precision at which even a wide one may be */
    MOST_BLIND = 1 << 16,   /* precision for a number that may be 0 */
    MOST_CERTAIN = 1 << 22, /* and for one that is not */
};

/* Products of limbs that the search for a nonzero digit may take. */
static const double most_blind_work = 2e9;

static bool looks_like_zero(const arb_t ball, long precision, double work)
{
    /* A large computation, such as a determinant, may be tiny, and very dear to do exactly. */
    enum { LARGE_WORK = 5000, PRECISION_FOR_LARGE = 1024 };
    if (work > LARGE_WORK && precision < PRECISION_FOR_LARGE)
        return false;
    return arb_contains_zero(ball) &&
           (precision >= ASK_AT_LAST || mag_cmp_2exp_si(arb_radref(ball), -SUSPICIOUS_BITS) < 0);
}

static emc_status fail_undecided(emc_context *ctx, const arb_t ball)
{
    double digits = -mag_get_d_log2_approx(arb_radref(ball)) * log10(2) - 1;
    if (arb_is_finite(ball) && arb_contains_zero(ball) && digits >= 1)
        context_set_invalid(ctx,
                            "undecided: two numbers agree to %.0f decimal places, but could "
                            "not be proved equal",
                            floor(digits));
    else
        context_set_invalid(ctx, "undecided: a number could not be enclosed closely enough");
    context_hint(ctx,
                 "a comparison with some room, by ~ or near(a, b, tolerance), would be decided");
    return mark_fixed_limit(ctx);
}

static bool may_go_on(long precision, long bits, double work, bool is_nonzero)
{
    if (is_nonzero)
        return precision < MOST_CERTAIN + 4 * bits;
    return precision < MOST_BLIND + 4 * bits &&
           work * pow(4.0 * (double)precision / FLINT_BITS, 1.6) < most_blind_work;
}

static bool is_accurate(const arb_t ball, long bits)
{
    return arb_is_zero(ball) || (arb_is_nonzero(ball) && arb_rel_accuracy_bits(ball) >= bits);
}

/* Settles the deferred fractions under x if the next ball would cost about as much, or is not to be
 * had. Otherwise there is no point in asking whether x is 0. */
static emc_status weigh_settling(bool *is_put_off, scalar x, double work, long precision,
                                 bool has_room, emc_context *ctx)
{
    enum { GROWTH = 16, ALWAYS_TRIED = 1024 };
    double exact = settling_cost(x);
    double next = GROWTH * BALL_CYCLES * work * pow((double)precision / FIRST_PRECISION, 1.4);
    *is_put_off = exact > next && (has_room || precision < ALWAYS_TRIED);
    if (*is_put_off || exact == 0)
        return EMC_OK;
    SCALAR(copy);
    scalar_set(&copy, x);
    return scalar_settle(&copy, ctx);
}

/* Brings the ball of a real to `bits` correct bits, or to exactly 0. */
static emc_status refine(arb_ptr *ball, scalar x, long bits, emc_context *ctx)
{
    bool has_asked = false, is_nonzero = false;
    for (long precision = FLINT_MAX(FIRST_PRECISION, bits + GUARD_BITS);;
         precision *= has_asked || bits <= FIRST_PRECISION ? 4 : 2) {
        double work = 0;
        *ball = real_enclose(x, precision, &work);
        if (is_accurate(*ball, bits))
            return EMC_OK;
        bool is_put_off, has_room = may_go_on(precision, bits, work, arb_is_nonzero(*ball));
        TRY(weigh_settling(&is_put_off, x, work, precision, has_room, ctx));
        if (is_put_off)
            continue;
        *ball = real_enclose(x, precision, &work);
        if (!has_asked && !arb_is_zero(*ball) && looks_like_zero(*ball, precision, work)) {
            exact_finding finding = exact_test_zero(x, FULL_EFFORT, ctx);
            has_asked = true;
            is_nonzero = finding == EXACT_NONZERO;
            if (finding == EXACT_RATIONAL)
                arb_zero(*ball);
        }
        if (!is_accurate(*ball, bits))
            exact_sharpen(*ball, x, precision);
        if (is_accurate(*ball, bits))
            return EMC_OK;
        is_nonzero |= arb_is_nonzero(*ball);
        if ((has_asked || is_nonzero) && !may_go_on(precision, bits, work, is_nonzero))
            return fail_undecided(ctx, *ball);
    }
}

emc_status require_number(emc_context *ctx, scalar x, const char *what)
{
    if (!symbolic_type_of(x))
        return EMC_OK;
    context_set_invalid(ctx, "there is no formula here: %s needs a number, not %s", what,
                        scalar_brief(x).text);
    context_hint(ctx, "give the parameters numbers, with -D or a loop");
    return EMC_INVALID;
}

emc_status scalar_approximate(arb_t ball, scalar x, long bits, emc_context *ctx)
{
    arb_ptr refined;
    SCALAR(number);
    if (symbolic_type_of(x)) {
        scalar_set(&number, x);
        symbolic_type_of(x)->simplify(&number);
        TRY(require_number(ctx, x = number, "rounding"));
    }
    if (scalar_is_real(x))
        TRY(refine(&refined, x, bits, ctx));
    scalar_enclose(ball, x, scalar_is_real(x) ? 1 : bits + GUARD_BITS);
    return EMC_OK;
}

static emc_status sign_of_formula(int *sign, scalar x, emc_context *ctx)
{
    bool is_positive, is_zero = false;
    TRY(scalar_test(&is_positive, x, POSITIVE, ctx));
    if (!is_positive)
        TRY(scalar_test(&is_zero, x, ZERO, ctx));
    *sign = is_positive ? 1 : is_zero ? 0 : -1;
    return EMC_OK;
}

emc_status scalar_test(bool *holds, scalar x, sign_set wanted, emc_context *ctx)
{
    if (symbolic_type_of(x))
        return symbolic_type_of(x)->test(holds, x, wanted, ctx);
    int sign;
    TRY(scalar_sign(&sign, x, ctx));
    *holds = wanted & sign_alone(sign);
    return EMC_OK;
}

emc_status scalar_test_difference(bool *holds, scalar x, scalar y, sign_set wanted,
                                  emc_context *ctx)
{
    if (symbolic_type_of_either(x, y) && !scalar_is_infinite(x) && !scalar_is_infinite(y)) {
        SCALAR(difference);
        scalar_sub(&difference, x, y);
        return scalar_test(holds, difference, wanted, ctx);
    }
    int order;
    TRY(scalar_compare(&order, x, y, ctx));
    *holds = wanted & sign_alone(order);
    return EMC_OK;
}

emc_status scalar_sign(int *sign, scalar x, emc_context *ctx)
{
    arb_ptr ball;
    if (symbolic_type_of(x))
        return sign_of_formula(sign, x, ctx);
    if (scalar_is_real(x))
        TRY(refine(&ball, x, 0, ctx));
    *sign = scalar_is_real(x) ? arf_sgn(arb_midref(ball)) : fmpz_sgn(&x.fraction.num);
    return EMC_OK;
}

emc_status scalar_compare(int *order, scalar x, scalar y, emc_context *ctx)
{
    if (scalar_is_rational(x) && scalar_is_rational(y)) {
        int difference = scalar_is_integer(x) && scalar_is_integer(y)
                             ? fmpz_cmp(&x.fraction.num, &y.fraction.num)
                             : fmpq_cmp(&x.fraction, &y.fraction);
        *order = (difference > 0) - (difference < 0);
        return EMC_OK;
    }
    if (scalar_is_infinite(x) || scalar_is_infinite(y)) {
        *order = scalar_is_infinite(x) - scalar_is_infinite(y);
        return EMC_OK;
    }
    SCALAR(difference);
    scalar_sub(&difference, x, y);
    return scalar_sign(order, difference, ctx);
}

emc_status scalar_equal(bool *equal, scalar x, scalar y, emc_context *ctx)
{
    *equal = scalar_identical(x, y);
    if (*equal || (!scalar_is_real(x) && !scalar_is_real(y)))
        return EMC_OK;
    return scalar_test_difference(equal, x, y, ZERO, ctx);
}

emc_status scalar_products_equal(bool *equal, scalar x, scalar a, scalar y, scalar b,
                                 emc_context *ctx)
{
    SCALAR(left);
    SCALAR(right);
    bool are_fractions = scalar_is_rational(x) && scalar_is_rational(y);
    scalar_mul(&left, are_fractions ? scalar_of_integer(&x.fraction.num) : x, a);
    scalar_mul(&right, are_fractions ? scalar_of_integer(&y.fraction.num) : y, b);
    if (are_fractions && !fmpz_equal(&x.fraction.den, &y.fraction.den)) {
        scalar_mul(&left, left, scalar_of_integer(&y.fraction.den));
        scalar_mul(&right, right, scalar_of_integer(&x.fraction.den));
    }
    return scalar_equal(equal, left, right, ctx);
}

bool is_undecided(const emc_context *ctx, emc_status status)
{
    static const char word[] = "undecided";
    return status == EMC_LIMIT && strncmp(ctx->error.message, word, sizeof word - 1) == 0;
}

bool scalar_plainly_equal(scalar x, scalar y, emc_context *ctx)
{
    if (!scalar_is_real(x) && !scalar_is_real(y))
        return scalar_identical(x, y);
    SCALAR(difference);
    scalar_sub(&difference, x, y);
    if (!scalar_is_real(difference) || symbolic_type_of(difference))
        return scalar_is_zero(difference);
    arb_srcptr ball = real_enclose(difference, FIRST_PRECISION, &(double){0});
    return arb_is_zero(ball) || (arb_contains_zero(ball) &&
                                 exact_test_zero(difference, LITTLE_EFFORT, ctx) == EXACT_RATIONAL);
}

bool scalar_plainly_unequal(scalar x, scalar y)
{
    if (!scalar_is_real(x) && !scalar_is_real(y))
        return !scalar_identical(x, y);
    BALL(of_x);
    BALL(of_y);
    scalar_enclose(of_x, x, FIRST_PRECISION);
    scalar_enclose(of_y, y, FIRST_PRECISION);
    return arb_ne(of_x, of_y);
}

/* The simplest fraction in a ball, if it is far simpler than chance would have it. */
static bool guess_fraction(scalar *guess, const arb_t ball)
{
    enum { MOST_MAGNITUDE = 256, LEAST_SURPRISE = 24 };
    if (!arb_is_finite(ball) || arf_cmpabs_2exp_si(arb_midref(ball), MOST_MAGNITUDE) > 0)
        return false;
    if (arb_contains_zero(ball) || arf_cmpabs_2exp_si(arb_midref(ball), -MOST_MAGNITUDE) < 0)
        return arb_contains_zero(ball);
    BALL(rounded);
    BALL(below);
    BALL(above);
    SCALAR(low);
    SCALAR(high);
    arb_set_round(rounded, ball, 4 * FIRST_PRECISION);
    arb_get_interval_arf(arb_midref(below), arb_midref(above), rounded, 4 * FIRST_PRECISION);
    arf_get_fmpq(&low.fraction, arb_midref(below));
    arf_get_fmpq(&high.fraction, arb_midref(above));
    fmpq_simplest_between(&guess->fraction, &low.fraction, &high.fraction);
    long accuracy = FLINT_MIN(arb_rel_accuracy_bits(ball), 4 * FIRST_PRECISION);
    return (long)(fmpz_bits(&guess->fraction.num) + fmpz_bits(&guess->fraction.den)) <
           accuracy - LEAST_SURPRISE;
}

void scalar_simplify(scalar *x, emc_context *ctx)
{
    SCALAR(guess);
    if (symbolic_type_of(*x))
        symbolic_type_of(*x)->simplify(x);
    if (scalar_is_deferred(*x))
        scalar_settle(x, ctx);
    else if (scalar_is_real(*x) &&
             guess_fraction(&guess, real_enclose(*x, 2 * FIRST_PRECISION, &(double){0})) &&
             scalar_plainly_equal(*x, guess, ctx))
        scalar_swap(x, &guess);
}
