/* Formulas that are 0 because their symbols are related. */
#include "prove/range.h"

#include "formula/functions.h"
#include "formula/sequence.h"

bool split_by_last_root(scalar *a, scalar *b, scalar *y, scalar x)
{
    SYMBOLS(used, symbols_of(x));
    long s = used.size - 1;
    while (s >= 0 && !(used.has[s] && symbol_is_root(ring_of(x), s)))
        s--;
    if (s >= 0) {
        split_by_root(a, b, x, s);
        symbol_operand(y, ring_of(x), s, 0);
    }
    return s >= 0;
}

/* It satisfies a monic recurrence of known order, so that many zeros in a row make all the rest,
 * and the same goes for every other term. A variable with no bound has only bases that are not 0,
 * so the recurrence runs backward too. */
static bool vanishes_as_sequence(region *r, scalar x, long variable)
{
    SCOPED(linear_system_clear) linear_system system = {0};
    SCALAR(value);
    if (!formula_linearise(&system, x, variable))
        return false;
    long parity = region_parity(r, variable);
    for (long n = 0; n < system.u->length; n++)
        if (!formula_at_count(&value, x, r->R, variable,
                              scalar_small(parity < 0 ? n : 2 * n + parity)) ||
            !formula_vanishes(r, value))
            return false;
    return true;
}

/* The coefficients of the symbols that move are real numbers, each to be proved 0. */
static bool vanishes_by_coefficients(region *r, scalar x)
{
    SYMBOLS(moving, symbols_of(x));
    SCALAR(one);
    for (long s = 0; s < moving.size; s++) {
        formula_of_symbol(&one, r->R, s);
        moving.has[s] = moving.has[s] && formula_lone_variable(one) != NO_VARIABLE;
    }
    SCOPED(term_list_clear) term_list terms = formula_collect(x, moving);
    for (long k = 0; k < terms.count; k++)
        if (sign_at(r, terms.term[k].coefficient, &(assignment){0}) != ZERO)
            return false;
    return true;
}

bool formula_vanishes(region *r, scalar whole)
{
    if (!symbolic_type_of(whole))
        return quick_signs(r, whole) == ZERO;
    if (!formula_is_known(whole))
        return false;
    SCALAR(x);
    SCALAR(a);
    SCALAR(b);
    SCALAR(y);
    formula_split(&x, NULL, whole);
    SYMBOLS(used, symbols_of(x));
    for (long s = used.size - 1; s >= 0; s--) {
        symbol_kind kind = r->R->symbol[s].kind;
        if (!used.has[s] || (kind != SYMBOL_POWER && kind != SYMBOL_REMAINDER))
            continue;
        symbol_operand(&y, r->R, s, 0);
        return vanishes_as_sequence(r, x, formula_lone_variable(y));
    }
    if (split_by_last_root(&a, &b, &y, x) && formula_vanishes(r, a) && formula_vanishes(r, b))
        return true;
    return vanishes_by_coefficients(r, x);
}
