/* Powers whose exponents hold integer variables. A base is split into its sign, its primes and its
 * irreducible factors, and each of those to the count of one variable is a symbol. So equal
 * products of powers are written alike, and cancel. */
#include "formula/functions.h"

#include "number/real/operation.h"

#include <flint/fmpz_factor.h>

enum { MOST_EXPONENT_BITS = 17, MOST_ORIGIN = 64, MOST_FACTORED_BITS = 100 };

static void choose_origin(ring *R, long variable)
{
    if (R->symbol[variable].counted_in == R->run)
        return;
    long bound = 0;
    int direction = R->oracle.bound ? R->oracle.bound(&bound, R->oracle.data, variable) : 0;
    symbol *v = R->symbol + variable;
    v->direction = direction;
    v->origin = direction * FLINT_MIN(direction * bound, v->wanted_origin);
    v->counted_in = R->run;
}

void variable_count(scalar *count, ring *R, long variable)
{
    choose_origin(R, variable);
    formula_of_symbol(count, R, variable);
    scalar_sub(count, *count, scalar_small(R->symbol[variable].origin));
    if (R->symbol[variable].direction < 0)
        scalar_neg(count, *count);
}

static bool is_small(scalar x)
{
    return scalar_is_integer(x) && scalar_bits(x) <= MOST_EXPONENT_BITS;
}

/* Asks for the origins that the variables' bounds allow, as far as they cover a deficit. */
static void ask_for_later_origins(ring *R, const exponent_form *form)
{
    for (long k = 0, deficit = -form->constant; k < form->counts && deficit > 0; k++) {
        long bound = 0, multiple = form->multiple[k];
        int side = R->oracle.bound ? R->oracle.bound(&bound, R->oracle.data, form->variable[k]) : 0;
        symbol *v = R->symbol + form->variable[k];
        if (side == 0 || multiple < 0)
            continue;
        long from = side * v->origin;
        long to = FLINT_MIN(side * bound, from + (deficit + multiple - 1) / multiple);
        if (side != v->direction || (to > from && to <= MOST_ORIGIN)) {
            v->wanted_origin = FLINT_MAX(v->wanted_origin, FLINT_MIN(to, MOST_ORIGIN));
            R->wants_rerun = true;
            deficit -= (to - from) * multiple;
        }
    }
}

bool exponent_in_counts(exponent_form *form, ring *R, scalar exponent, bool wants_natural)
{
    *form = (exponent_form){.is_natural = true};
    if (!formula_is_whole(exponent))
        return false;
    SYMBOLS(used, symbols_of(exponent));
    SCALAR(rest);
    scalar_set(&rest, exponent);
    for (long s = 0; s < used.size; s++) {
        if (!used.has[s])
            continue;
        OWNED(emc_vec_release) emc_vec *c = formula_coefficients(rest, s);
        if (c->length != 2 || !is_small(c->at[1]) || form->counts == MOST_COUNTS)
            return false;
        choose_origin(R, s);
        const symbol *v = R->symbol + s;
        long multiple = c->at[1].fraction.num * (v->direction < 0 ? -1 : 1);
        form->variable[form->counts] = s;
        form->multiple[form->counts++] = multiple;
        form->is_natural &= multiple > 0 && v->direction != 0;
        scalar_mul_si(&rest, c->at[1], v->origin);
        scalar_add(&rest, rest, c->at[0]);
    }
    if (!is_small(rest))
        return false;
    form->constant = rest.fraction.num;
    form->is_natural &= form->constant >= 0;
    if (wants_natural && !form->is_natural)
        ask_for_later_origins(R, form);
    return true;
}

/* Multiplies y by base^(k exponent), but for the exponent's constant. */
static void times_symbols(scalar *y, ring *R, scalar base, long k, const exponent_form *form)
{
    SCALAR(count);
    SCALAR(power);
    for (long i = 0; i < form->counts; i++) {
        long times = k * form->multiple[i];
        variable_count(&count, R, form->variable[i]);
        symbol like = {.kind = SYMBOL_POWER, .operands = 2};
        formula_of_symbol(&power, R, ring_symbol(R, like, (scalar[]){count, base}));
        formula_raise(&power, power, scalar_identical(base, scalar_small(-1)) ? times & 1 : times);
        scalar_mul(y, *y, power);
    }
}

static void times_primes(scalar *y, ring *R, const fmpz_t n, long side, const exponent_form *form)
{
    if (fmpz_bits(n) > MOST_FACTORED_BITS) {
        INTEGER(size);
        fmpz_abs(size, n);
        times_symbols(y, R, scalar_of_integer(size), side, form);
        return;
    }
    fmpz_factor_t primes;
    fmpz_factor_init(primes);
    fmpz_factor(primes, n);
    for (long k = 0; k < primes->num; k++)
        times_symbols(y, R, scalar_of_integer(primes->p + k), side * (long)primes->exp[k], form);
    fmpz_factor_clear(primes);
}

/* Of p and -p, the base is the one that is not negative, or else the one that a reader would write,
 * with a positive constant term. */
static bool is_better_negated(ring *R, scalar p)
{
    sign_set signs = ring_known_signs(R, p);
    if (!(signs & POSITIVE) || !(signs & NEGATIVE))
        return signs & NEGATIVE;
    return has_negative_constant(p);
}

static void power_in_counts(scalar *y, ring *R, scalar base, const exponent_form *form)
{
    FACTORISATION(parts, base);
    SCALAR(product);
    formula_raise(&product, base, form->constant);
    int sign = fmpq_sgn(&parts.constant.fraction);
    for (struct factor *f = parts.factor; f < parts.factor + parts.count; f++) {
        if (is_better_negated(R, f->base)) {
            scalar_neg(&f->base, f->base);
            sign *= f->exponent % 2 ? -1 : 1;
        }
        times_symbols(&product, R, f->base, f->exponent, form);
    }
    if (sign <= 0)
        times_symbols(&product, R, scalar_small(sign), 1, form);
    if (sign != 0) {
        times_primes(&product, R, &parts.constant.fraction.num, 1, form);
        times_primes(&product, R, &parts.constant.fraction.den, -1, form);
    }
    scalar_swap(y, &product);
}

bool formula_whole_power(scalar *y, ring *R, scalar base, scalar exponent)
{
    if (scalar_is_integer(exponent)) {
        if (scalar_is_zero(base) && fmpz_sgn(&exponent.fraction.num) < 0)
            return false;
        if (is_small(exponent))
            formula_raise(y, base, exponent.fraction.num);
        else
            formula_give_up(y, R, TOO_LONG);
        return true;
    }
    if (!formula_is_known(base) || !formula_is_known(exponent)) {
        scalar_add(y, base, exponent);
        return true;
    }
    exponent_form form;
    bool may_vanish = ring_known_signs(R, base) & ZERO;
    bool is_regular = exponent_in_counts(&form, R, exponent, may_vanish);
    for (long k = 0; is_regular && k < form.counts; k++)
        is_regular = !formula_depends_on(base, form.variable[k]);
    if (scalar_is_one(base))
        scalar_set(y, base);
    else if (is_regular && (form.is_natural || !may_vanish))
        power_in_counts(y, R, base, &form);
    else
        formula_opaque(y, R, OPERATION_POWER, (scalar[]){base, exponent}, 2);
    return true;
}
