/* The chain rule, over the symbols of a formula. */
#include "formula/substitute.h"

#include "formula/functions.h"
#include "number/real/operation.h"

static void partial_of_polynomial(scalar *y, scalar p, long s)
{
    formula *f = formula_new(ring_of(p));
    fmpz_mpoly_derivative(&f->q->num, &formula_of(p)->q->num, s, f->ring->polynomials);
    formula_finish(y, f);
}

/* (p / q)' = (p' - q' p / q) / q. */
static void partial(scalar *y, scalar x, long s)
{
    SCALAR(top);
    SCALAR(bottom);
    SCALAR(slope);
    formula_split(&top, &bottom, x);
    scalar_clear(y);
    if (symbolic_type_of(top))
        partial_of_polynomial(y, top, s);
    if (symbolic_type_of(bottom))
        partial_of_polynomial(&slope, bottom, s);
    scalar_submul(y, slope, x);
    scalar_div(y, *y, bottom);
}

/* The standard normal density. */
static emc_status density(scalar *y, scalar x, emc_context *ctx)
{
    SCALAR(scale);
    TRY(scalar_function(&scale, REAL_PI, SCALAR_ZERO, ctx));
    scalar_mul_si(&scale, scale, 2);
    TRY(scalar_function(&scale, REAL_SQRT, scale, ctx));
    scalar_square(y, x);
    scalar_div_si(y, *y, -2);
    TRY(scalar_function(y, REAL_EXP, *y, ctx));
    scalar_div(y, *y, scale);
    return EMC_OK;
}

/* n x^(n - 1), which is 0 for n = 0 whatever x is. */
static emc_status slope_of_power(scalar *y, scalar x, scalar n, emc_context *ctx)
{
    bool is_needed = true;
    if (ring_known_signs(ring_of(x), x) & ZERO)
        TRY(scalar_test(&is_needed, n, NONZERO, ctx));
    scalar_sub(y, n, SCALAR_ONE);
    TRY(scalar_power(y, x, is_needed ? *y : SCALAR_ZERO, ctx));
    scalar_mul(y, *y, n);
    return EMC_OK;
}

/* The derivative of a symbol's function at x, where it has that value. */
static emc_status slope_of_function(scalar *y, int function, scalar x, scalar value,
                                    emc_context *ctx)
{
    bool is_smooth;
    switch (function) {
    case REAL_EXP:
        scalar_set(y, value);
        return EMC_OK;
    case REAL_SIN:
        return scalar_function(y, REAL_COS, x, ctx);
    case REAL_COS:
        TRY(scalar_function(y, REAL_SIN, x, ctx));
        scalar_neg(y, *y);
        return EMC_OK;
    case REAL_NORMAL_CDF:
        return density(y, x, ctx);
    case REAL_NORMAL_QUANTILE:
        TRY(density(y, value, ctx));
        break;
    case REAL_SQRT:
        TRY(scalar_test(&is_smooth, x, POSITIVE, ctx));
        if (!is_smooth)
            return fail(ctx, "a square root has no derivative at 0");
        scalar_mul_si(y, value, 2);
        break;
    default:
        scalar_set(y, x);
    }
    scalar_div(y, SCALAR_ONE, *y);
    return EMC_OK;
}

/* Divides x by a polynomial, if that brings no new denominator. */
static bool take_factor(scalar *x, scalar factor)
{
    SCALAR(top);
    SCALAR(bottom);
    formula_split(&top, NULL, *x);
    scalar_div(&top, top, factor);
    formula_split(NULL, &bottom, top);
    if (scalar_is_rational(bottom))
        scalar_div(x, *x, factor);
    return scalar_is_rational(bottom);
}

/* Multiplies y by the derivative. With a factor x in y, that of x^n needs no lower power, which
 * would make the count start later again and again. */
static emc_status times_derivative(scalar *y, ring *R, long s, long variable, emc_context *ctx)
{
    const symbol at = R->symbol[s];
    if (at.kind == SYMBOL_REMAINDER) {
        formula_give_up(y, R, WITHOUT_FORMULA);
        return require_known_formula(ctx, *y);
    }
    SCALAR(x);
    SCALAR(value);
    SCALAR(exponent);
    SCALAR(inner);
    symbol_operand(&x, R, s, at.kind == SYMBOL_POWER);
    formula_of_symbol(&value, R, s);
    if (at.operands == 2)
        symbol_operand(&exponent, R, s, at.kind != SYMBOL_POWER);
    if (at.kind == SYMBOL_POWER && take_factor(y, x))
        scalar_mul(&inner, exponent, value);
    else if (at.operands == 2)
        TRY(slope_of_power(&inner, x, exponent, ctx));
    else
        TRY(slope_of_function(&inner, at.kind == SYMBOL_EXP ? REAL_EXP : (int)at.index, x, value,
                              ctx));
    scalar_mul(y, *y, inner);
    TRY(formula_derivative(&inner, x, variable, ctx));
    scalar_mul(y, *y, inner);
    return EMC_OK;
}

emc_status formula_derivative(scalar *y, scalar x, long variable, emc_context *ctx)
{
    TRY(require_known_formula(ctx, x));
    SYMBOLS(used, symbols_of(x));
    SCALAR(sum);
    SCALAR(term);
    for (long s = 0; s < used.size; s++) {
        if (!used.has[s] || !symbol_depends_on(ring_of(x), s, variable))
            continue;
        partial(&term, x, s);
        if (s != variable)
            TRY(times_derivative(&term, ring_of(x), s, variable, ctx));
        scalar_add(&sum, sum, term);
    }
    scalar_swap(y, &sum);
    return require_known_formula(ctx, *y);
}
