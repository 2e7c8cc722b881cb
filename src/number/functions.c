/* Powers and the elementary functions: their domains, and the values that are fractions. */
#include "number/fraction.h"
#include "number/real/operation.h"
#include "number/real/symbolic.h"

static bool take_whole_root(fmpz_t x, long n)
{
    SCALAR(root);
    SCALAR(power);
    fmpz_root(&root.fraction.num, x, n);
    fmpz_pow_ui(&power.fraction.num, &root.fraction.num, n);
    bool is_whole = fmpz_equal(&power.fraction.num, x);
    fmpz_swap(x, &root.fraction.num);
    return is_whole;
}

/* Whether a positive x has an n-th root that is a fraction. Only 1 has one past its own length. */
static bool find_rational_root(scalar *root, scalar x, const fmpz_t n)
{
    if (!scalar_is_rational(x) || (!scalar_is_one(x) && fmpz_cmp_si(n, scalar_bits(x)) > 0))
        return false;
    scalar_set(root, x);
    return scalar_is_one(x) ||
           (take_whole_root(&root->fraction.den, *n) && take_whole_root(&root->fraction.num, *n));
}

static emc_status whole_power(scalar *z, scalar x, scalar k, emc_context *ctx)
{
    SCALAR(result);
    if (scalar_is_rational(x)) {
        TRY(fraction_power(&result.fraction, &x.fraction, &k.fraction.num, ctx));
    } else if (scalar_is_zero(k) || scalar_is_one(k)) {
        scalar_set(&result, scalar_is_zero(k) ? SCALAR_ONE : x);
    } else if (operation_of(x) == REAL_SQRT && k.fraction.num == 2) {
        scalar_set(&result, operand_of(x, 0));
    } else {
        real_operate(&result, OPERATION_POWER, x, k);
    }
    scalar_swap(z, &result);
    return EMC_OK;
}

/* For x > 0. */
static emc_status positive_power(scalar *z, scalar x, scalar y, emc_context *ctx)
{
    SCALAR(root);
    if (scalar_is_one(x))
        scalar_set(z, x);
    else if (scalar_is_rational(y) && find_rational_root(&root, x, &y.fraction.den))
        return whole_power(z, root, scalar_of_integer(&y.fraction.num), ctx);
    else if (scalar_identical(y, scalar_ratio(1, 2)))
        real_operate(z, REAL_SQRT, x, SCALAR_ZERO);
    else
        real_operate(z, OPERATION_POWER, x, y);
    return EMC_OK;
}

emc_status scalar_power(scalar *z, scalar x, scalar y, emc_context *ctx)
{
    if (symbolic_type_of_either(x, y))
        return symbolic_type_of_either(x, y)->power(z, x, y, ctx);
    SCALAR(exponent);
    if (operation_of(x) == REAL_EXP) {
        scalar_mul(&exponent, operand_of(x, 0), y);
        real_exp(z, exponent);
        return EMC_OK;
    }
    if (scalar_is_integer(y) && (scalar_is_rational(x) || fmpz_sgn(&y.fraction.num) >= 0))
        return whole_power(z, x, y, ctx);
    int base_sign, exponent_sign;
    TRY(scalar_sign(&base_sign, x, ctx));
    if (base_sign == 0) {
        TRY(scalar_sign(&exponent_sign, y, ctx));
        return whole_power(z, SCALAR_ZERO, scalar_small(exponent_sign), ctx);
    }
    scalar_set(&exponent, y);
    scalar_simplify(&exponent, ctx);
    if (scalar_is_integer(exponent))
        return whole_power(z, x, exponent, ctx);
    if (base_sign < 0)
        return fail(ctx, "%s is negative, so its powers must be whole, and %s is not",
                    scalar_brief(x).text, scalar_brief(y).text);
    return positive_power(z, x, exponent, ctx);
}

static emc_status square_root(scalar *y, scalar x, emc_context *ctx)
{
    int sign;
    TRY(scalar_sign(&sign, x, ctx));
    if (sign < 0)
        return fail(ctx, "%s is negative, so it has no real square root", scalar_brief(x).text);
    return scalar_power(y, x, scalar_ratio(1, 2), ctx);
}

static emc_status require_domain(emc_context *ctx, real_function function, scalar x)
{
    int sign = 1, against_one = -1;
    if (function == REAL_LOG || function == REAL_NORMAL_QUANTILE)
        TRY(scalar_sign(&sign, x, ctx));
    if (function == REAL_NORMAL_QUANTILE)
        TRY(scalar_compare(&against_one, x, SCALAR_ONE, ctx));
    if (sign > 0 && against_one < 0)
        return EMC_OK;
    return function == REAL_LOG
               ? fail(ctx, "%s is not positive, so it has no logarithm", scalar_brief(x).text)
               : fail(ctx, "a normal quantile needs a probability strictly between 0 and 1, not %s",
                      scalar_brief(x).text);
}

/* The quantile of p near 1 is found from 1 - p, which keeps its digits. */
static void normal_quantile(scalar *y, scalar p)
{
    BALL(ball);
    scalar_enclose(ball, p, FLINT_BITS);
    if (arf_cmp_2exp_si(arb_midref(ball), -1) <= 0) {
        real_operate(y, REAL_NORMAL_QUANTILE, p, SCALAR_ZERO);
        return;
    }
    scalar_sub(y, SCALAR_ONE, p);
    real_operate(y, REAL_NORMAL_QUANTILE, *y, SCALAR_ZERO);
    scalar_neg(y, *y);
}

/* The sign of a real if one rough ball shows it, and otherwise 0. */
static int evident_sign(scalar x)
{
    if (!scalar_is_real(x))
        return fmpz_sgn(&x.fraction.num);
    arb_srcptr ball = real_enclose(x, FLINT_BITS, &(double){0});
    return arb_is_positive(ball) - arb_is_negative(ball);
}

static void absolute_value(scalar *y, scalar x)
{
    int sign = evident_sign(x);
    if (sign < 0)
        scalar_neg(y, x);
    else if (sign > 0 || scalar_is_zero(x))
        scalar_set(y, x);
    else
        real_operate(y, REAL_ABS, x, SCALAR_ZERO);
}

/* The one point at which each function is plainly a fraction, and the function that it undoes. */
static const struct {
    scalar argument, value;
    int inverse;
} known[REAL_FUNCTION_COUNT] = {
    [REAL_EXP] = {{{0, 1}}, {{1, 1}}, REAL_LOG},
    [REAL_LOG] = {{{1, 1}}, {{0, 1}}, REAL_EXP},
    [REAL_SIN] = {{{0, 1}}, {{0, 1}}, -1},
    [REAL_COS] = {{{0, 1}}, {{1, 1}}, -1},
    [REAL_TANH] = {{{0, 1}}, {{0, 1}}, -1},
    [REAL_NORMAL_CDF] = {{{0, 1}}, {{1, 2}}, REAL_NORMAL_QUANTILE},
    [REAL_NORMAL_QUANTILE] = {{{1, 2}}, {{0, 1}}, REAL_NORMAL_CDF},
};

static bool is_negated_quantile(scalar x)
{
    return operation_of(x) == OPERATION_SUB && scalar_is_zero(operand_of(x, 0)) &&
           operation_of(operand_of(x, 1)) == REAL_NORMAL_QUANTILE;
}

emc_status scalar_function(scalar *y, real_function function, scalar x, emc_context *ctx)
{
    if (symbolic_type_of(x))
        return symbolic_type_of(x)->function(y, function, x, ctx);
    if (function == REAL_SQRT)
        return square_root(y, x, ctx);
    TRY(require_domain(ctx, function, x));
    if (function == REAL_ABS)
        absolute_value(y, x);
    else if (function == REAL_PI)
        real_operate(y, REAL_PI, SCALAR_ZERO, SCALAR_ZERO);
    else if (scalar_identical(x, known[function].argument))
        scalar_set(y, known[function].value);
    else if (operation_of(x) == known[function].inverse)
        scalar_set(y, operand_of(x, 0));
    else if (function == REAL_NORMAL_CDF && is_negated_quantile(x))
        scalar_sub(y, SCALAR_ONE, operand_of(operand_of(x, 1), 0));
    else if (function == REAL_NORMAL_QUANTILE)
        normal_quantile(y, x);
    else
        real_operate(y, (int)function, x, SCALAR_ZERO);
    return EMC_OK;
}

/* (x + y + side |x - y|) / 2, unless the order is evident. */
static emc_status extreme(scalar *z, scalar x, scalar y, int side, emc_context *ctx)
{
    int order;
    SCALAR(gap);
    if (!scalar_is_real(x) && !scalar_is_real(y)) {
        TRY(scalar_compare(&order, x, y, ctx));
    } else if (scalar_is_infinite(x) || scalar_is_infinite(y)) {
        order = scalar_is_infinite(x) ? 1 : -1;
    } else {
        scalar_sub(&gap, x, y);
        order = evident_sign(gap);
    }
    if (order != 0 || scalar_is_zero(gap)) {
        scalar_set(z, order * side >= 0 ? x : y);
        return EMC_OK;
    }
    TRY(scalar_function(&gap, REAL_ABS, gap, ctx));
    scalar_mul_si(&gap, gap, side);
    scalar_add(&gap, gap, x);
    scalar_add(&gap, gap, y);
    scalar_div_si(z, gap, 2);
    return EMC_OK;
}

emc_status scalar_max(scalar *z, scalar x, scalar y, emc_context *ctx)
{
    return extreme(z, x, y, 1, ctx);
}

emc_status scalar_min(scalar *z, scalar x, scalar y, emc_context *ctx)
{
    return extreme(z, x, y, -1, ctx);
}

emc_status scalar_max_quotient(scalar *weight, scalar *total, scalar x, scalar y, emc_context *ctx)
{
    if (scalar_identical(*total, y))
        return scalar_max(weight, *weight, x, ctx);
    SCALAR(ours);
    SCALAR(theirs);
    if (!scalars_are_rational((scalar[]){*weight, *total, x, y}, 4)) {
        scalar_div(&ours, *weight, *total);
        scalar_div(&theirs, x, y);
        scalar_set(total, SCALAR_ONE);
        return scalar_max(weight, ours, theirs, ctx);
    }
    scalar_mul(&ours, *weight, y);
    scalar_mul(&theirs, x, *total);
    if (fmpq_cmp(&theirs.fraction, &ours.fraction) > 0) {
        scalar_set(weight, x);
        scalar_set(total, y);
    }
    return EMC_OK;
}
