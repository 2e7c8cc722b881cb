/* Powers of x modulo a monic polynomial m. Their coefficients do for the roots of m what powers do
 * for a rational root, with no need to find the roots or to know that they differ. */
#include "formula/functions.h"

enum { MOST_EXPONENT_BITS = 17 };

static emc_vec *product_modulo(const emc_vec *a, const emc_vec *b, const scalar *m)
{
    long d = a->length;
    OWNED(emc_vec_release) emc_vec *full = emc_vec_new(2 * d - 1);
    for (long i = 0; i < d; i++)
        for (long j = 0; j < d && !scalar_is_zero(a->at[i]); j++)
            scalar_addmul(full->at + i + j, a->at[i], b->at[j]);
    for (long i = 2 * d - 2; i >= d; i--)
        for (long j = 0; j < d && !scalar_is_zero(full->at[i]); j++)
            scalar_submul(full->at + i - d + j, full->at[i], m[j]);
    emc_vec *product = emc_vec_new(d);
    for (long i = 0; i < d; i++)
        scalar_swap(product->at + i, full->at + i);
    return product;
}

static void multiply_by(emc_vec **a, const emc_vec *b, const scalar *m)
{
    OWNED(emc_vec_release) emc_vec *before = *a;
    *a = product_modulo(before, b, m);
}

static emc_vec *power_modulo(const emc_vec *a, long k, const scalar *m)
{
    emc_vec *power = emc_vec_new(a->length);
    power->at[0] = SCALAR_ONE;
    for (int bit = (int)FLINT_BIT_COUNT(k) - 1; bit >= 0; bit--) {
        multiply_by(&power, power, m);
        if (k >> bit & 1)
            multiply_by(&power, a, m);
    }
    return power;
}

static emc_vec *power_of_x(const scalar *m, long d, long k)
{
    OWNED(emc_vec_release) emc_vec *x = emc_vec_new(d);
    if (d > 1)
        x->at[1] = SCALAR_ONE;
    else
        scalar_neg(x->at, m[0]);
    return power_modulo(x, k, m);
}

static bool is_constant(const emc_vec *a)
{
    for (long i = 1; i < a->length; i++)
        if (!scalar_is_zero(a->at[i]))
            return false;
    return true;
}

/* x^(multiple count). If x^multiple is a constant, as on a periodic chain, that is a plain power.
 */
static emc_vec *power_to_count(ring *R, const scalar *m, long d, long variable, long multiple)
{
    OWNED(emc_vec_release) emc_vec *operands = emc_vec_new(d + 1);
    OWNED(emc_vec_release) emc_vec *power = power_of_x(m, d, multiple);
    variable_count(operands->at, R, variable);
    if (is_constant(power)) {
        formula_whole_power(power->at, R, power->at[0], operands->at[0]);
        return TAKE(power);
    }
    for (long i = 0; i < d; i++)
        scalar_set(operands->at + 1 + i, m[i]);
    for (long i = 0; i < d; i++) {
        symbol like = {.kind = SYMBOL_REMAINDER, .index = i, .operands = d + 1};
        formula_of_symbol(power->at + i, R, ring_symbol(R, like, operands->at));
    }
    return power_modulo(power, multiple, m);
}

/* 1/x, given that m(0) is not 0. */
static emc_vec *inverse_of_x(const scalar *m, long d)
{
    emc_vec *inverse = emc_vec_new(d);
    for (long i = 0; i < d; i++) {
        scalar_div(inverse->at + i, i + 1 < d ? m[i + 1] : SCALAR_ONE, m[0]);
        scalar_neg(inverse->at + i, inverse->at[i]);
    }
    return inverse;
}

/* x^(-multiple count): y = 1/x is a root of m reversed, so its power is a remainder in y. */
static emc_vec *inverse_to_count(ring *R, const scalar *m, long d, long variable, long multiple)
{
    OWNED(emc_vec_release) emc_vec *y = inverse_of_x(m, d), *reversed = emc_vec_new(d);
    for (long i = 0; i < d; i++)
        scalar_neg(reversed->at + i, y->at[d - 1 - i]);
    OWNED(emc_vec_release) emc_vec *in_y = power_to_count(R, reversed->at, d, variable, multiple);
    emc_vec *power = emc_vec_new(d);
    for (long i = d - 1; i >= 0; i--) {
        multiply_by(&power, y, m);
        scalar_add(power->at, power->at[0], in_y->at[i]);
    }
    return power;
}

static bool can_invert(ring *R, const scalar *m, const exponent_form *form)
{
    for (long k = 0; k < form->counts; k++)
        if (R->symbol[form->variable[k]].direction == 0)
            return false;
    return R->may_invert && formula_is_known(m[0]) && !(ring_known_signs(R, m[0]) & ZERO);
}

emc_vec *remainder_of_power(ring *R, const scalar *m, long d, scalar exponent)
{
    if (scalar_is_integer(exponent))
        return fmpz_sgn(&exponent.fraction.num) >= 0 && scalar_bits(exponent) <= MOST_EXPONENT_BITS
                   ? power_of_x(m, d, exponent.fraction.num)
                   : NULL;
    exponent_form form;
    if (!exponent_in_counts(&form, R, exponent, true) ||
        !(form.is_natural || can_invert(R, m, &form)))
        return NULL;
    for (long i = 0; i < d; i++)
        for (long k = 0; k < form.counts; k++)
            if (!formula_is_known(m[i]) || formula_depends_on(m[i], form.variable[k]))
                return NULL;
    OWNED(emc_vec_release)
    emc_vec *x = form.constant < 0 ? inverse_of_x(m, d) : power_of_x(m, d, 1);
    emc_vec *power = power_modulo(x, FLINT_ABS(form.constant), m);
    for (long k = 0; k < form.counts; k++) {
        OWNED(emc_vec_release)
        emc_vec *part = (form.multiple[k] < 0 ? inverse_to_count : power_to_count)(
            R, m, d, form.variable[k], FLINT_ABS(form.multiple[k]));
        multiply_by(&power, part, m);
    }
    return power;
}

bool remainder_entry(scalar *y, ring *R, const scalar *m, long d, scalar exponent, long i)
{
    OWNED(emc_vec_release) emc_vec *power = remainder_of_power(R, m, d, exponent);
    if (power)
        scalar_swap(y, power->at + i);
    return power != NULL;
}
