/* The signs of a polynomial from those of polynomials in one symbol fewer. */
#include "prove/range.h"

/* Replaces the coefficients of p(x) by those of p(x + shift). */
static void taylor_shift(emc_vec *c, scalar shift)
{
    for (long i = 0; i < c->length - 1 && !scalar_is_zero(shift); i++)
        for (long k = c->length - 2; k >= i; k--)
            scalar_addmul(c->at + k, c->at[k + 1], shift);
}

static void scale_variable(emc_vec *c, scalar factor)
{
    SCALAR(power);
    power = SCALAR_ONE;
    for (long k = 1; k < c->length; k++) {
        scalar_mul(&power, power, factor);
        scalar_mul(c->at + k, c->at[k], power);
    }
}

/* The signs of the sum of c_k t^k over t > 0, and those at each end that belongs: the first
 * coefficient is the value at 0, and the last stands for infinity. The ends go first, as they are
 * the likeliest to fail. */
static sign_set signs_on_ray(prover *p, const emc_vec *c, bool has_zero, bool has_infinity)
{
    sign_set first = prove_signs(p, c->at[0]);
    sign_set last = first == ANY_SIGN ? first : prove_signs(p, c->at[c->length - 1]);
    sign_set inside = signs_plus(first, last);
    for (long k = 1; k < c->length - 1 && inside != ANY_SIGN; k++)
        inside = signs_plus(inside, prove_signs(p, c->at[k]));
    return inside | (has_zero ? first : 0) | (has_infinity ? last : 0);
}

/* x = limit + side t. */
static sign_set signs_beyond(prover *p, const emc_vec *coefficients, struct limit from, int side)
{
    OWNED(emc_vec_release) emc_vec *c = vec_copy(coefficients);
    taylor_shift(c, from.value);
    scale_variable(c, scalar_small(side));
    return signs_on_ray(p, c, !from.is_strict, false);
}

/* x = low + (high - low) / (1 + t), which gives the coefficients in Bernstein's basis. */
static sign_set signs_between(prover *p, const emc_vec *coefficients, struct limit low,
                              struct limit high)
{
    OWNED(emc_vec_release) emc_vec *c = vec_copy(coefficients);
    SCALAR(width);
    scalar_sub(&width, high.value, low.value);
    taylor_shift(c, low.value);
    scale_variable(c, width);
    for (long k = 0; k < c->length - 1 - k; k++)
        scalar_swap(c->at + k, c->at + c->length - 1 - k);
    taylor_shift(c, SCALAR_ONE);
    return signs_on_ray(p, c, !high.is_strict, !low.is_strict);
}

/* For every x: a x^2 + b x + c keeps the sign of a and c unless b^2 exceeds 4ac. On a quadratic
 * form this is Sylvester's criterion, and asking for c too brings in the other principal minors. */
static sign_set signs_of_quadratic(prover *p, const emc_vec *c)
{
    sign_set of_a = prove_signs(p, c->at[2]);
    if ((of_a & NONZERO) == NONZERO)
        return ANY_SIGN;
    sign_set ends = of_a | (of_a & ZERO ? prove_signs(p, c->at[0]) : 0);
    if ((ends & NONZERO) == NONZERO)
        return ANY_SIGN;
    SCALAR(minor);
    scalar_mul(&minor, c->at[2], c->at[0]);
    scalar_mul_si(&minor, minor, 4);
    scalar_submul(&minor, c->at[1], c->at[1]);
    sign_set of_minor = prove_signs(p, minor);
    return of_minor & NEGATIVE ? ANY_SIGN : (ends & NONZERO) | (of_minor & ZERO);
}

/* An interval around 0 is also tried in two halves. */
static sign_set signs_in_interval(prover *p, const emc_vec *c, const struct limit *low,
                                  const struct limit *high, sign_set of_symbol)
{
    const struct limit zero = {SCALAR_ZERO, !(of_symbol & ZERO)};
    sign_set signs = low && high ? signs_between(p, c, *low, *high)
                     : low       ? signs_beyond(p, c, *low, 1)
                     : high      ? signs_beyond(p, c, *high, -1)
                                 : ANY_SIGN;
    if (signs != ANY_SIGN || (of_symbol & NONZERO) != NONZERO || c->length == 2)
        return signs;
    signs = low ? signs_between(p, c, *low, zero) : signs_beyond(p, c, zero, -1);
    if (signs == ANY_SIGN)
        return signs;
    return signs | (high ? signs_between(p, c, zero, *high) : signs_beyond(p, c, zero, 1));
}

static sign_set signs_in_range(prover *p, const emc_vec *c, const range *known)
{
    const limit_list *lower = &known->lower, *upper = &known->upper;
    sign_set signs = ANY_SIGN;
    for (int i = 0; i < FLINT_MAX(lower->count, 1); i++)
        for (int j = 0; j < FLINT_MAX(upper->count, 1) && !is_one_sign(signs); j++)
            signs &= signs_in_interval(p, c, lower->count ? lower->limit + i : NULL,
                                       upper->count ? upper->limit + j : NULL, known->signs);
    return signs;
}

/* The last variable that is free to be any real number, and stands in x squared; or -1. */
static long free_square(region *r, scalar x)
{
    SYMBOLS(used, symbols_of(x));
    for (long s = used.size - 1; s >= 0; s--)
        if (used.has[s] && r->R->symbol[s].kind == SYMBOL_REAL && formula_degree(x, s) == 2 &&
            region_range(r, s)->lower.count + region_range(r, s)->upper.count == 0)
            return s;
    return -1;
}

sign_set signs_by_elimination(prover *p, scalar x)
{
    long unbounded = free_square(p->r, x);
    long s = unbounded >= 0 ? unbounded : last_moving_symbol(p->r->R, x);
    OWNED(emc_vec_release) emc_vec *c = formula_coefficients(x, s);
    sign_set signs = unbounded >= 0 ? ANY_SIGN : signs_in_range(p, c, region_range(p->r, s));
    if (c->length == 3 && !is_one_sign(signs))
        signs &= signs_of_quadratic(p, c);
    return signs;
}
