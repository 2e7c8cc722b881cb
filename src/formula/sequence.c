#include "formula/sequence.h"

#include "base/memory.h"
#include "formula/functions.h"
#include "formula/substitute.h"

#include <flint/ulong_extras.h>

enum { MOST_PERIOD = 120, MOST_MONOMIALS = 600 };

bool formula_at_count(scalar *y, scalar x, ring *R, long variable, scalar count)
{
    SCALAR(value);
    variable_count(&value, R, variable);
    scalar_mul_si(&value, count, R->symbol[variable].direction < 0 ? -1 : 1);
    scalar_add(&value, value, scalar_small(R->symbol[variable].origin));
    return formula_put(y, x, variable, value);
}

bool formula_shift(scalar *y, scalar x, ring *R, long variable, long times, long plus)
{
    SCALAR(count);
    variable_count(&count, R, variable);
    scalar_mul_si(&count, count, times);
    scalar_add(&count, count, scalar_small(plus));
    return formula_at_count(y, x, R, variable, count);
}

void expansion_clear(expansion *e)
{
    for (long k = 0; k < e->count; k++) {
        scalar_clear(&e->term[k].base);
        scalar_clear(&e->term[k].weight);
    }
    deallocate(e->term);
    *e = (expansion){0};
}

static bool is_counted_by(ring *R, long s, long variable)
{
    if (R->symbol[s].kind != SYMBOL_POWER && R->symbol[s].kind != SYMBOL_REMAINDER)
        return false;
    SCALAR(theirs);
    SCALAR(ours);
    symbol_operand(&theirs, R, s, 0);
    variable_count(&ours, R, variable);
    return formula_same(theirs, ours);
}

static symbol_set counted_symbols(scalar x, long variable, symbol_kind kind)
{
    symbol_set set = symbols_of(x);
    for (long s = 0; s < set.size; s++)
        set.has[s] = set.has[s] && ring_of(x)->symbol[s].kind == kind &&
                     is_counted_by(ring_of(x), s, variable);
    return set;
}

symbol_set remainders_in(scalar x, long variable)
{
    return counted_symbols(x, variable, SYMBOL_REMAINDER);
}

/* Whether x depends on the variable only directly and through its present count, and is a
 * polynomial in those but for powers that divide it. */
static bool is_regular(scalar x, long variable)
{
    SYMBOLS(used, symbols_of(x));
    for (long s = 0; s < used.size; s++)
        if (used.has[s] && s != variable && symbol_depends_on(ring_of(x), s, variable) &&
            !is_counted_by(ring_of(x), s, variable))
            return false;
    SCALAR(bottom);
    formula_split(NULL, &bottom, x);
    SYMBOLS(powers, counted_symbols(bottom, variable, SYMBOL_POWER));
    SCOPED(term_list_clear) term_list terms = formula_collect(bottom, powers);
    return terms.count == 1 && !formula_depends_on(terms.term->coefficient, variable);
}

/* A formula from an earlier run may count from another origin. */
static bool make_regular(scalar *y, scalar x, long variable)
{
    scalar_set(y, x);
    return formula_is_known(x) &&
           (is_regular(x, variable) ||
            (formula_substitute(y, x, &(assignment){0}) && is_regular(*y, variable)));
}

/* Like formula_collect, for a regular x and symbols that include its powers. */
static term_list collect_over_powers(scalar x, long variable, symbol_set symbols)
{
    SCALAR(top);
    SCALAR(bottom);
    formula_split(&top, &bottom, x);
    SYMBOLS(powers, counted_symbols(bottom, variable, SYMBOL_POWER));
    SCOPED(term_list_clear) term_list below = formula_collect(bottom, powers);
    term_list terms = formula_collect(top, symbols);
    for (struct term *t = terms.term; t < terms.term + terms.count; t++) {
        scalar_div(&t->monomial, t->monomial, below.term->monomial);
        scalar_div(&t->coefficient, t->coefficient, below.term->coefficient);
    }
    return terms;
}

bool formula_expand(expansion *e, scalar whole, long variable)
{
    SCALAR(x);
    SCALAR(base);
    if (!make_regular(&x, whole, variable))
        return false;
    SYMBOLS(powers, counted_symbols(x, variable, SYMBOL_POWER));
    SCOPED(term_list_clear) term_list terms = collect_over_powers(x, variable, powers);
    e->term = allocate(terms.count, sizeof *e->term);
    for (const struct term *t = terms.term; t < terms.term + terms.count; t++) {
        scalar_set(&base, SCALAR_ONE);
        if (symbolic_type_of(t->monomial) &&
            !formula_at_count(&base, t->monomial, ring_of(x), variable, SCALAR_ONE))
            return false;
        formula_adopt(&base, symbolic_type_of(x) ? ring_of(x) : NULL);
        long k = 0;
        while (k < e->count && !formula_same(e->term[k].base, base))
            k++;
        if (k == e->count)
            e->term[e->count++] = (struct geometric){SCALAR_ZERO, SCALAR_ZERO};
        scalar_set(&e->term[k].base, base);
        scalar_add(&e->term[k].weight, e->term[k].weight, t->coefficient);
    }
    return true;
}

emc_vec *modulus_of(const ring *R, long s)
{
    emc_vec *m = emc_vec_new(R->symbol[s].operands - 1);
    for (long i = 0; i < m->length; i++)
        symbol_operand(m->at + i, R, s, 1 + i);
    return m;
}

/* The least k for which x^k is 1 modulo m, or else 1. */
static long order_of_modulus(const emc_vec *m)
{
    for (long i = 0; i < m->length; i++)
        if (!scalar_is_integer(m->at[i]))
            return 1;
    for (long k = 1; k <= MOST_PERIOD; k++) {
        OWNED(emc_vec_release)
        emc_vec *power = remainder_of_power(NULL, m->at, m->length, scalar_small(k));
        bool is_one = scalar_is_one(power->at[0]);
        for (long i = 1; i < m->length; i++)
            is_one &= scalar_is_zero(power->at[i]);
        if (is_one)
            return k;
    }
    return 1;
}

long formula_period(scalar x, long variable)
{
    SYMBOLS(used, symbols_of(x));
    long period = 1;
    for (long s = 0; s < used.size; s++) {
        if (!used.has[s] || !is_counted_by(ring_of(x), s, variable))
            continue;
        OWNED(emc_vec_release) emc_vec *operands = modulus_of(ring_of(x), s);
        long own = ring_of(x)->symbol[s].kind == SYMBOL_REMAINDER ? order_of_modulus(operands)
                   : ring_known_signs(ring_of(x), operands->at[0]) & NEGATIVE ? 2
                                                                              : 1;
        period *= own / (long)n_gcd(period, own);
    }
    return period;
}

void linear_system_clear(linear_system *system)
{
    emc_vec_release(system->u);
    emc_vec_release(system->monomials);
    emc_mat_release(system->A);
}

static term_list collect_by_count(scalar x, long variable)
{
    SYMBOLS(moving, symbols_of(x));
    for (long s = 0; s < moving.size; s++)
        moving.has[s] = moving.has[s] && symbol_depends_on(ring_of(x), s, variable);
    return collect_over_powers(x, variable, moving);
}

/* The place of a monomial in the list, to which it is added if it is new; -1 if that is full. */
static long place_of(emc_vec *list, long *count, scalar monomial)
{
    long i = 0;
    while (i < *count && !formula_same(list->at[i], monomial))
        i++;
    if (i == list->length)
        return -1;
    if (i == *count)
        scalar_set(list->at + (*count)++, monomial);
    return i;
}

/* Row 0 is x, and row i + 1 the shift of monomial i. Returns how many rows were filled. */
static long close_under_shift(term_list *row, emc_vec *list, long *count, scalar x, long variable)
{
    SCALAR(next);
    scalar_set(&next, x);
    for (long i = 0;; i++) {
        if (!make_regular(&next, next, variable))
            return i;
        row[i] = collect_by_count(next, variable);
        for (long k = 0; k < row[i].count; k++)
            if (place_of(list, count, row[i].term[k].monomial) < 0)
                return i + 1;
        if (i == *count || !formula_shift(&next, list->at[i], ring_of(x), variable, 1, 1))
            return i + 1;
    }
}

bool formula_linearise(linear_system *system, scalar x, long variable)
{
    OWNED(emc_vec_release) emc_vec *list = emc_vec_new(MOST_MONOMIALS);
    OWNED(deallocate) term_list *row = allocate(MOST_MONOMIALS + 1, sizeof *row);
    long count = 0, rows = close_under_shift(row, list, &count, x, variable);
    bool is_closed = rows == count + 1 && count < MOST_MONOMIALS;
    if (is_closed)
        *system =
            (linear_system){emc_vec_new(count), emc_vec_new(count), emc_mat_new(count, count)};
    for (long i = 0; i < rows; i++) {
        for (struct term *t = row[i].term; is_closed && t < row[i].term + row[i].count; t++) {
            long j = place_of(list, &count, t->monomial);
            scalar_swap(i == 0 ? system->u->at + j : mat_at(system->A, i - 1, j), &t->coefficient);
        }
        if (is_closed && i > 0)
            scalar_set(system->monomials->at + i - 1, list->at[i - 1]);
        term_list_clear(row + i);
    }
    return is_closed;
}
