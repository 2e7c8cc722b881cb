/* The functions of formulas. Each term of an exponent has one symbol, of which all its exponentials
 * are powers. Of the other functions, little more is known than their signs. */
#include "formula/functions.h"

#include "number/real/operation.h"

/* The greatest power of a symbol that is worth having in place of a second symbol. */
enum { MOST_UNIT_BITS = 9, MOST_EXP_TERMS = 200 };

void formula_opaque(scalar *y, ring *R, int op, const scalar *operands, long count)
{
    symbol like = {.kind = SYMBOL_FUNCTION, .index = op, .operands = count};
    formula_of_symbol(y, R, ring_symbol(R, like, operands));
}

static bool is_short(scalar ratio)
{
    return scalar_is_rational(ratio) && scalar_bits(ratio) <= MOST_UNIT_BITS;
}

/* The unit of which `term` is a whole multiple. If it has to be finer than the last one for that
 * term, the run is better done again. */
static void find_unit(scalar *unit, ring *R, scalar term)
{
    SCALAR(known);
    SCALAR(ratio);
    for (long s = R->symbols - 1; s >= 0; s--) {
        if (R->symbol[s].kind != SYMBOL_EXP)
            continue;
        symbol_operand(&known, R, s, 0);
        scalar_div(&ratio, term, known);
        if (is_short(ratio)) {
            R->wants_rerun |= !scalar_is_integer(ratio);
            scalar_div(unit, known, scalar_of_integer(&ratio.fraction.den));
            return;
        }
    }
    FACTORISATION(parts, term);
    scalar_mul_si(unit, term, fmpq_sgn(&parts.constant.fraction));
}

/* An integer variable that stands once in the term, or -1. */
static long integer_factor(scalar term, const ring *R)
{
    SYMBOLS(used, symbols_of(term));
    for (long s = 0; s < used.size; s++) {
        if (!used.has[s] || R->symbol[s].kind != SYMBOL_INTEGER)
            continue;
        SCALAR(rest);
        formula_of_symbol(&rest, ring_of(term), s);
        scalar_div(&rest, term, rest);
        if (!formula_depends_on(rest, s))
            return s;
    }
    return -1;
}

static void exp_of_term(scalar *y, ring *R, scalar term)
{
    SCALAR(part);
    SCALAR(multiple);
    long counted = integer_factor(term, R);
    if (counted >= 0) {
        formula_of_symbol(&multiple, R, counted);
        scalar_div(&part, term, multiple);
        exp_of_term(&part, R, part);
        formula_whole_power(y, R, part, multiple);
        return;
    }
    FACTORISATION(parts, term);
    long s = parts.count == 1 && parts.factor->exponent == 1 ? formula_as_symbol(parts.factor->base)
                                                             : -1;
    if (s >= 0 && R->symbol[s].kind == SYMBOL_FUNCTION && R->symbol[s].index == REAL_LOG &&
        scalar_is_integer(parts.constant)) {
        symbol_operand(&part, R, s, 0);
        formula_whole_power(y, R, part, parts.constant);
        return;
    }
    find_unit(&part, R, term);
    scalar_div(&multiple, term, part);
    formula_of_symbol(&part, R, ring_symbol(R, (symbol){.kind = SYMBOL_EXP, .operands = 1}, &part));
    formula_whole_power(y, R, part, multiple);
}

bool symbol_is_root(const ring *R, long s)
{
    return R->symbol[s].kind == SYMBOL_FUNCTION && R->symbol[s].index == REAL_SQRT;
}

void split_by_root(scalar *a, scalar *b, scalar x, long s)
{
    OWNED(emc_vec_release) emc_vec *c = formula_coefficients(x, s);
    SCALAR(square);
    symbol_operand(&square, ring_of(x), s, 0);
    for (long k = c->length - 1; k >= 2; k--)
        scalar_addmul(c->at + k - 2, c->at[k], square);
    scalar_set(a, c->at[0]);
    scalar_set(b, c->length > 1 ? c->at[1] : SCALAR_ZERO);
}

/* An operand is put in its plainest form, as symbols are told apart by theirs. */
static void cancel_roots(scalar *x)
{
    SYMBOLS(used, symbols_of(*x));
    SCALAR(bottom);
    SCALAR(root);
    SCALAR(b);
    for (long s = used.size - 1; s >= 0 && formula_is_known(*x); s--) {
        if (!used.has[s] || !symbolic_type_of(*x) || !symbol_is_root(ring_of(*x), s))
            continue;
        formula_of_symbol(&root, ring_of(*x), s);
        formula_split(x, &bottom, *x);
        for (scalar *part = x; part; part = part == x ? &bottom : NULL)
            if (formula_degree(*part, s) >= 2) {
                split_by_root(part, &b, *part, s);
                scalar_addmul(part, b, root);
            }
        scalar_div(x, *x, bottom);
    }
}

void formula_exp(scalar *y, ring *R, scalar given)
{
    SCALAR(x);
    scalar_set(&x, given);
    cancel_roots(&x);
    if (!formula_is_known(x) || formula_length(x) > MOST_EXP_TERMS) {
        formula_give_up(y, R, formula_is_known(x) ? TOO_LONG : formula_of(x)->state);
        return;
    }
    OWNED(formula_free) formula *f = formula_copy(R, x);
    SCALAR(product);
    SCALAR(denominator);
    SCALAR(term);
    product = SCALAR_ONE;
    formula_split(NULL, &denominator, x);
    for (long t = 0; t < f->q->num.length; t++) {
        formula *one = formula_new(R);
        fmpz_mpoly_get_term(&one->q->num, &f->q->num, t, R->polynomials);
        formula_finish(&term, one);
        scalar_div(&term, term, denominator);
        exp_of_term(&term, R, term);
        scalar_mul(&product, product, term);
    }
    scalar_swap(y, &product);
}

void formula_apply(scalar *y, ring *R, real_function function, scalar x)
{
    if (function == REAL_EXP)
        formula_exp(y, R, x);
    else if (formula_is_known(x))
        formula_opaque(y, R, (int)function, &x, 1);
    else
        scalar_set(y, x);
}

static emc_status require_signs(emc_context *ctx, scalar x, sign_set wanted, const char *otherwise)
{
    bool holds;
    TRY(scalar_test(&holds, x, wanted, ctx));
    return holds ? EMC_OK : fail(ctx, "%s is %s", scalar_brief(x).text, otherwise);
}

/* The squares come out from under the root, which is what lets sqrt(p^2) equal abs(p). */
static emc_status square_root(scalar *y, scalar x, emc_context *ctx)
{
    TRY(require_signs(ctx, x, NONNEGATIVE, "negative, so it has no real square root"));
    ring *R = ring_of(x);
    FACTORISATION(parts, x);
    SCALAR(outside);
    SCALAR(inside);
    outside = SCALAR_ONE;
    for (const struct factor *f = parts.factor; f < parts.factor + parts.count; f++) {
        formula_raise(&inside, f->base, (f->exponent - (f->exponent & 1)) / 2);
        scalar_mul(&outside, outside, inside);
    }
    scalar_square(&inside, outside);
    scalar_div(&inside, x, inside);
    if (!symbolic_type_of(inside) || !(ring_known_signs(R, inside) & NEGATIVE)) {
        TRY(scalar_function(&outside, REAL_ABS, outside, ctx));
    } else {
        scalar_set(&outside, SCALAR_ONE);
        scalar_set(&inside, x);
    }
    if (symbolic_type_of(inside))
        formula_apply(&inside, R, REAL_SQRT, inside);
    else if (fmpq_sgn(&inside.fraction) >= 0)
        TRY(scalar_function(&inside, REAL_SQRT, inside, ctx));
    else
        scalar_clear(&inside); /* x is then 0 */
    scalar_mul(y, outside, inside);
    return EMC_OK;
}

/* The logarithm of a power or an exponential, or of any other positive factor. */
static emc_status log_of_factor(scalar *y, scalar x, emc_context *ctx)
{
    ring *R = ring_of(x);
    long s = formula_as_symbol(x);
    SCALAR(base);
    if (s >= 0 && R->symbol[s].kind == SYMBOL_POWER)
        symbol_operand(&base, R, s, 1);
    if (s >= 0 && (R->symbol[s].kind == SYMBOL_EXP || ring_known_signs(R, base) == POSITIVE)) {
        bool is_power = R->symbol[s].kind == SYMBOL_POWER;
        symbol_operand(y, R, s, 0);
        TRY(is_power ? scalar_function(&base, REAL_LOG, base, ctx) : EMC_OK);
        scalar_mul(y, *y, is_power ? base : SCALAR_ONE);
    } else {
        formula_apply(y, R, REAL_LOG, x);
    }
    return EMC_OK;
}

/* The logarithm of a product is a sum, as far as the signs of its factors are known. */
static emc_status logarithm(scalar *y, scalar x, emc_context *ctx)
{
    TRY(require_signs(ctx, x, POSITIVE, "not positive, so it has no logarithm"));
    FACTORISATION(parts, x);
    SCALAR(sum);
    SCALAR(rest);
    SCALAR(term);
    scalar_set(&rest, x);
    for (struct factor *f = parts.factor; f < parts.factor + parts.count; f++) {
        sign_set signs = ring_known_signs(ring_of(x), f->base);
        if (signs != POSITIVE && signs != NEGATIVE)
            continue;
        scalar_mul_si(&f->base, f->base, signs == POSITIVE ? 1 : -1);
        TRY(log_of_factor(&term, f->base, ctx));
        scalar_addmul(&sum, term, scalar_small(f->exponent));
        formula_raise(&term, f->base, f->exponent);
        scalar_div(&rest, rest, term);
    }
    if (symbolic_type_of(rest))
        formula_apply(&term, ring_of(x), REAL_LOG, rest);
    else
        TRY(scalar_function(&term, REAL_LOG, rest, ctx));
    scalar_add(y, sum, term);
    return EMC_OK;
}

/* 1 - 2 / (exp(2x) + 1). */
static void hyperbolic_tangent(scalar *y, scalar x)
{
    ring *R = ring_of(x);
    SCALAR(z);
    scalar_mul_si(&z, x, 2);
    formula_exp(&z, R, z);
    scalar_add(&z, z, SCALAR_ONE);
    scalar_div(&z, scalar_small(2), z);
    scalar_sub(y, SCALAR_ONE, z);
}

emc_status formula_function(scalar *y, real_function function, scalar given, emc_context *ctx)
{
    SCALAR(x);
    scalar_set(&x, given);
    cancel_roots(&x);
    scalar_simplify(&x, ctx);
    TRY(require_known_formula(ctx, x));
    if (!symbolic_type_of(x))
        return scalar_function(y, function, x, ctx);
    SCALAR(other);
    bool is_nonnegative;
    switch (function) {
    case REAL_SQRT:
        return square_root(y, x, ctx);
    case REAL_LOG:
        return logarithm(y, x, ctx);
    case REAL_TANH:
        hyperbolic_tangent(y, x);
        return EMC_OK;
    case REAL_ABS:
        scalar_neg(&other, x);
        is_nonnegative = ring_known_signs(ring_of(x), x) & POSITIVE;
        TRY(is_nonnegative ? scalar_test(&is_nonnegative, x, NONNEGATIVE, ctx) : EMC_OK);
        scalar_set(y, is_nonnegative ? x : other);
        return EMC_OK;
    case REAL_NORMAL_QUANTILE:
        scalar_sub(&other, SCALAR_ONE, x);
        TRY(require_signs(ctx, x, POSITIVE, "not positive, so it has no normal quantile"));
        TRY(require_signs(ctx, other, POSITIVE, "not positive, as 1 - p must be for a quantile"));
        break;
    default:
        break;
    }
    formula_apply(y, ring_of(x), function, x);
    return EMC_OK;
}

/* 0^y. */
static emc_status power_of_zero(scalar *z, scalar y, emc_context *ctx)
{
    int sign;
    TRY(scalar_sign(&sign, y, ctx));
    return scalar_power(z, SCALAR_ZERO, scalar_small(sign), ctx);
}

/* The base is tested for 0 only if its power cannot be written without dividing by it. */
static emc_status whole_power(scalar *z, ring *R, scalar x, scalar y, emc_context *ctx)
{
    bool is_safe = !(ring_known_signs(R, x) & ZERO);
    exponent_form form;
    if (!is_safe)
        TRY(scalar_test(&is_safe, y, NONNEGATIVE, ctx));
    if (is_safe && exponent_in_counts(&form, R, y, ring_known_signs(R, x) & ZERO))
        is_safe = form.is_natural || R->wants_rerun;
    if (!is_safe)
        TRY(scalar_test(&is_safe, x, NONZERO, ctx));
    if (!is_safe)
        return power_of_zero(z, y, ctx);
    formula_whole_power(z, R, x, y);
    return EMC_OK;
}

static emc_status fractional_power(scalar *z, ring *R, scalar x, scalar y, emc_context *ctx)
{
    int sign;
    SCALAR(part);
    TRY(scalar_sign(&sign, x, ctx));
    if (sign == 0)
        return power_of_zero(z, y, ctx);
    if (sign < 0)
        return fail(ctx, "%s is negative, so its powers must be whole, and %s need not be",
                    scalar_brief(x).text, scalar_brief(y).text);
    SCALAR(doubled);
    scalar_mul_si(&doubled, y, 2);
    TRY(scalar_function(&part, formula_is_whole(doubled) ? REAL_SQRT : REAL_LOG, x, ctx));
    formula_adopt(&part, R);
    if (formula_is_whole(doubled))
        return whole_power(z, R, part, doubled, ctx);
    scalar_mul(&part, part, y);
    formula_exp(z, R, part);
    return EMC_OK;
}

emc_status formula_power(scalar *z, scalar x, scalar y, emc_context *ctx)
{
    ring *R = ring_of(symbolic_type_of(x) ? x : y);
    SCALAR(base);
    SCALAR(exponent);
    scalar_set(&base, x);
    scalar_set(&exponent, y);
    scalar_simplify(&exponent, ctx);
    formula_adopt(&base, R);
    formula_adopt(&exponent, R);
    cancel_roots(&exponent);
    SCALAR(both);
    scalar_add(&both, base, exponent); /* which is unknown if they belong to different rings */
    TRY(require_known_formula(ctx, both));
    return (formula_is_whole(exponent) ? whole_power : fractional_power)(z, R, base, exponent, ctx);
}
