/* Signs for all values of an integer. If b is one of the bases in F, then G(n) = F(n + 1) - b F(n)
 * has a term fewer, and F(n + 1) = b F(n) + G(n) carries the sign of F forward. */
#include "prove/range.h"

#include "formula/functions.h"
#include "formula/sequence.h"

/* Terms that may be checked one by one before induction starts; and skipped, below a bound. */
enum { MOST_CHECKED = 3, MOST_SKIPPED = 32 };

static double size_at_point(const region *r, scalar x)
{
    SCALAR(value);
    double size = 0;
    if (formula_substitute(&value, x, &r->point) && !symbolic_type_of(value))
        scalar_double(&size, value, r->ctx);
    return size;
}

/* Taking out the small bases first leaves the one that has the last word. */
static scalar smallest_base(const region *r, const expansion *e)
{
    const struct geometric *best = e->term;
    for (const struct geometric *t = e->term + 1; t < e->term + e->count; t++)
        if (size_at_point(r, t->base) < size_at_point(r, best->base))
            best = t;
    return best->base;
}

static sign_set signs_at_count(prover *p, scalar x, long variable, long count)
{
    SCALAR(value);
    return formula_at_count(&value, x, p->r->R, variable, scalar_small(count))
               ? prove_signs(p, value)
               : ANY_SIGN;
}

static sign_set signs_from(prover *p, scalar x, long variable, long start)
{
    if (!formula_depends_on(x, variable))
        return prove_signs(p, x);
    EXPANSION(e);
    SCALAR(next);
    sign_set signs = --p->steps < 0 ? ANY_SIGN : signs_at_count(p, x, variable, start);
    if ((signs & NONZERO) == NONZERO || !formula_expand(&e, x, variable) ||
        !formula_shift(&next, x, p->r->R, variable, 1, 1))
        return ANY_SIGN;
    scalar base = smallest_base(p->r, &e);
    scalar_submul(&next, base, x);
    sign_set of_base = prove_signs(p, base), of_gain = signs_from(p, next, variable, start);
    for (int round = 0; round < 3; round++)
        signs |= signs_plus(signs_times(of_base, signs), of_gain);
    return signs;
}

static sign_set signs_after_some_terms(prover *p, scalar x, long variable, long start)
{
    sign_set head = 0, best = ANY_SIGN;
    for (long n = start; n <= start + MOST_CHECKED && (head & NONZERO) != NONZERO; n++) {
        best &= head | signs_from(p, x, variable, n);
        if (is_one_sign(best))
            break;
        head |= signs_at_count(p, x, variable, n);
    }
    return best;
}

static bool has_symbols(symbol_set set)
{
    for (long s = 0; s < set.size; s++)
        if (set.has[s])
            return true;
    return false;
}

static sign_set signs_in_variable(prover *p, scalar x, long variable)
{
    ring *R = p->r->R;
    SCALAR(part);
    long bound, period = formula_period(x, variable);
    variable_count(&part, R, variable);
    const symbol v = R->symbol[variable];
    if (v.direction == 0 || region_bound(&bound, p->r, variable) != v.direction)
        return ANY_SIGN;
    long start = FLINT_MIN(v.direction * (bound - v.origin), MOST_SKIPPED);
    int parity = region_parity(p->r, variable);
    period *= parity >= 0 && period % 2 ? 2 : 1;
    sign_set signs = 0;
    for (long residue = 0; residue < period && signs != ANY_SIGN; residue++) {
        if (parity >= 0 && residue % 2 != parity)
            continue;
        if (start < 0 || !formula_shift(&part, x, R, variable, period, residue))
            return ANY_SIGN;
        SYMBOLS(remainders, remainders_in(part, variable));
        if (has_symbols(remainders))
            return ANY_SIGN;
        signs |= signs_after_some_terms(p, part, variable, (start - residue + period - 1) / period);
    }
    return signs;
}

sign_set signs_by_induction(prover *p, scalar x)
{
    SYMBOLS(used, symbols_of(x));
    SCALAR(count);
    for (long s = used.size - 1; s >= 0; s--) {
        symbol_kind kind = p->r->R->symbol[s].kind;
        if (!used.has[s] || (kind != SYMBOL_POWER && kind != SYMBOL_REMAINDER))
            continue;
        symbol_operand(&count, p->r->R, s, 0);
        return signs_in_variable(p, x, formula_lone_variable(count));
    }
    return ANY_SIGN;
}
