#include "prove/cells.h"

#include "base/memory.h"
#include "formula/sequence.h"
#include "linalg/spectrum/polynomial.h"
#include "prove/range.h"

#include <flint/ulong_extras.h>

enum { MOST_DEGREE = 300, MOST_PRECISION = 4096 };

void number_list_add(number_list *list, scalar x)
{
    list->at = reserve(list->at, &list->capacity, list->count + 1, sizeof *list->at);
    list->at[list->count] = SCALAR_ZERO;
    scalar_set(list->at + list->count++, x);
}

void number_list_clear(number_list *list)
{
    scalars_free(list->at, list->count);
    *list = (number_list){0};
}

/* The real roots of x as a polynomial in symbol s, if its coefficients are numbers. */
static bool add_roots(number_list *roots, const region *r, scalar x, long s)
{
    OWNED(emc_vec_release) emc_vec *c = formula_coefficients(x, s);
    for (long k = 0; k < c->length; k++)
        scalar_simplify(c->at + k, r->ctx);
    while (c->length > 1 && scalar_identical(c->at[c->length - 1], SCALAR_ZERO))
        c->length--;
    if (scalars_hold_formula(c->at, c->length) || c->length > MOST_DEGREE)
        return false;
    SCOPED(spectrum_clear) spectrum all = {0};
    if (c->length > 1 && spectrum_add_polynomial(&all, c, r->ctx) != EMC_OK)
        return false;
    for (long k = 0; k < all.count; k++)
        if (scalar_identical(all.at[k].im, SCALAR_ZERO))
            number_list_add(roots, all.at[k].re);
    return true;
}

/* Symbol s is exp(unit * variable), so each positive root in it gives one in the variable. */
static bool add_logarithms_of_roots(number_list *cuts, const region *r, scalar x, long s,
                                    long variable)
{
    NUMBER_LIST(roots);
    SCALAR(unit);
    SCALAR(cut);
    symbol_operand(&unit, r->R, s, 0);
    formula_of_symbol(&cut, r->R, variable);
    scalar_div(&unit, unit, cut);
    if (!scalar_is_rational(unit) || !add_roots(&roots, r, x, s))
        return false;
    for (long k = 0; k < roots.count; k++) {
        sign_set signs = sign_at(r, roots.at[k], &(assignment){0});
        if (signs == ANY_SIGN ||
            (signs == POSITIVE && scalar_function(&cut, REAL_LOG, roots.at[k], r->ctx) != EMC_OK))
            return false;
        scalar_div(&cut, cut, unit);
        if (signs == POSITIVE)
            number_list_add(cuts, cut);
    }
    return true;
}

bool add_cuts(number_list *cuts, const region *r, scalar x, long variable)
{
    long s = last_moving_symbol(r->R, x);
    if (s < 0)
        return formula_is_known(x);
    if (s == variable)
        return add_roots(cuts, r, x, s);
    if (r->R->symbol[variable].kind == SYMBOL_INTEGER)
        return add_cuts_of_sequence(cuts, r, x, variable);
    return r->R->symbol[s].kind == SYMBOL_EXP && add_logarithms_of_roots(cuts, r, x, s, variable);
}

/* A fraction a little beyond x, on that side. */
static bool step_beyond(scalar *y, scalar x, int side, long precision, emc_context *ctx)
{
    scalar_clear(y);
    if (scalar_fixed_point(&y->fraction.num, x, SCALAR_ONE, precision, ctx) != EMC_OK)
        return false;
    scalar_add(y, *y, scalar_small(side));
    fmpq_div_2exp(&y->fraction, &y->fraction, precision);
    return true;
}

bool fraction_between(scalar *x, const scalar *low, const scalar *high, emc_context *ctx)
{
    if (!low || !high) {
        scalar_set(x, SCALAR_ONE);
        if (low || high) {
            if (scalar_floor(x, low ? *low : *high, ctx) != EMC_OK)
                return false;
            scalar_add(x, *x, scalar_small(low ? 1 : -1));
        }
        return true;
    }
    SCALAR(from);
    SCALAR(to);
    for (long precision = 8; precision <= MOST_PRECISION; precision *= 2) {
        if (!step_beyond(&from, *low, 1, precision, ctx) ||
            !step_beyond(&to, *high, -1, precision, ctx))
            return false;
        if (fmpq_cmp(&from.fraction, &to.fraction) <= 0) {
            scalar_clear(x);
            fmpq_simplest_between(&x->fraction, &from.fraction, &to.fraction);
            return true;
        }
    }
    return false;
}

/* By insertion, and without repeats. */
static bool sort_numbers(number_list *list, emc_context *ctx)
{
    long kept = 0;
    for (long k = 0; k < list->count; k++) {
        long place = kept;
        int order = 1;
        for (; place > 0; place--) {
            if (scalar_compare(&order, list->at[k], list->at[place - 1], ctx) != EMC_OK)
                return false;
            if (order >= 0)
                break;
        }
        if (order == 0)
            continue;
        scalar_swap(list->at + kept, list->at + k);
        for (long j = kept++; j > place; j--)
            scalar_swap(list->at + j, list->at + j - 1);
    }
    while (list->count > kept)
        scalar_clear(list->at + --list->count);
    return true;
}

/* Every residue is met next to each cut, on both sides. */
static bool choose_integers(number_list *points, const number_list *cuts, long period,
                            emc_context *ctx)
{
    SCALAR(n);
    for (long k = 0; k < FLINT_MAX(cuts->count, 1); k++) {
        if (cuts->count > 0 && scalar_floor(&n, cuts->at[k], ctx) != EMC_OK)
            return false;
        scalar_sub(&n, n, scalar_small(period));
        for (long i = 0; i <= 2 * period; i++, scalar_add(&n, n, SCALAR_ONE))
            number_list_add(points, n);
    }
    return sort_numbers(points, ctx);
}

static bool choose_reals(number_list *points, number_list *cuts, emc_context *ctx)
{
    SCALAR(x);
    if (!sort_numbers(cuts, ctx))
        return false;
    for (long k = 0; k <= cuts->count; k++) {
        if (!fraction_between(&x, k > 0 ? cuts->at + k - 1 : NULL,
                              k < cuts->count ? cuts->at + k : NULL, ctx))
            return false;
        number_list_add(points, x);
    }
    for (long k = 0; k < 2 * cuts->count; k++)
        if (scalar_is_rational(cuts->at[k % cuts->count]) == (k < cuts->count))
            number_list_add(points, cuts->at[k % cuts->count]);
    return true;
}

bool choose_points(number_list *cuts, const region *r, long variable, long period)
{
    number_list points = {0};
    bool is_complete = r->R->symbol[variable].kind == SYMBOL_INTEGER
                           ? choose_integers(&points, cuts, period, r->ctx)
                           : choose_reals(&points, cuts, r->ctx);
    number_list_clear(cuts);
    *cuts = points;
    return is_complete;
}

/* Leaving a fact out only adds cells. */
sign_set signs_by_cells(region *r, scalar x, long variable, bool ignores_own_fact)
{
    NUMBER_LIST(points);
    if (!add_cuts(&points, r, x, variable))
        return ANY_SIGN;
    long period = formula_period(x, variable);
    OWNED(deallocate) bool *is_used = allocate(r->facts, sizeof *is_used);
    for (long k = 0; k < r->facts; k++) {
        scalar value = r->fact[k].value;
        SCALAR(bottom);
        formula_split(NULL, &bottom, value);
        is_used[k] = !symbolic_type_of(bottom) && formula_lone_variable(value) == variable &&
                     !(ignores_own_fact && formula_same(value, x)) &&
                     add_cuts(&points, r, value, variable);
        long own = is_used[k] ? formula_period(value, variable) : 1;
        period *= own / (long)n_gcd(period, own);
    }
    if (!choose_points(&points, r, variable, period))
        return ANY_SIGN;
    sign_set signs = 0;
    ASSIGNMENT(at);
    for (long i = 0; i < points.count && signs != ANY_SIGN; i++) {
        assign(&at, variable, points.at[i]);
        bool may_belong = true;
        for (long k = 0; k < r->facts && may_belong; k++)
            may_belong = !is_used[k] || sign_at(r, r->fact[k].value, &at) & r->fact[k].signs;
        signs |= may_belong ? sign_at(r, x, &at) : 0;
    }
    return signs;
}
