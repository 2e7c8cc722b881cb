/* Sums over a range whose ends are formulas. The term is evaluated once, for a symbol. If it would
 * change its form on the way, the range is cut there. */
#include "lang/parameters/parameters.h"

#include "lang/value/arithmetic.h"
#include "prove/binding.h"

enum { DEEPEST_CUT = 12, MOST_LISTED = 1000 };

typedef struct {
    machine *m;
    const summand *term;
    emc_label **sum;
} summation;

static bool add_to_sum(summation s, emc_label *part)
{
    OWNED(release) emc_label *before = TAKE(*s.sum), *added = part;
    *s.sum = before && added ? value_arithmetic(TOKEN_PLUS, before, added, s.m->ctx) : TAKE(added);
    return *s.sum != NULL;
}

/* *value stays NULL if a condition leaves the term out. */
static bool evaluate_term(emc_label **value, summation s, scalar at)
{
    OWNED(release) emc_label *index = label_from_scalar(at);
    *s.term->slot = index;
    return s.term->terms(value, s.term->data);
}

static bool add_each(summation s, scalar low, long count)
{
    SCALAR(at);
    for (long i = 0; i < count; i++) {
        emc_label *value = NULL;
        scalar_add(&at, low, scalar_small(i));
        if (!evaluate_term(&value, s, at) || (value && !add_to_sum(s, value)))
            return false;
    }
    return true;
}

static emc_status sum_of(scalar *y, scalar x, const void *variable, emc_context *ctx)
{
    return formula_sum(y, x, variable, ctx);
}

/* The terms at from, from + step, ..., for 0 to `last` steps. After a failure, *cut may say at how
 * many steps their form changes. */
static bool add_at_once(summation s, scalar from, int step, scalar last, scalar *cut)
{
    SCOPED(binding_end) binding steps = {.kind = BOUND_SUMMED, .place = last};
    binding_begin(&steps, s.m->session->e, s.term->name);
    SCALAR(at);
    OWNED(release) emc_label *value = NULL;
    scalar_set(&at, from);
    scalar_addmul(&at, steps.value, scalar_small(step));
    bool ok = evaluate_term(&value, s, at);
    scalar_set(cut, steps.has_cut ? steps.cut : SCALAR_INFINITY);
    if (!ok || steps.has_cut || !value)
        return ok && !steps.has_cut;
    emc_label *part = map_numbers(value, sum_of, &steps, s.m->ctx);
    return part && add_to_sum(s, part);
}

static bool add_range(summation s, scalar low, scalar high, int depth);

/* Whether the cut lies in the range is a question for the case. If not, that is now known. */
static bool add_around(summation s, scalar low, scalar high, scalar cut, int depth)
{
    emc_context *ctx = s.m->ctx;
    bool is_after_low, is_before_high = false;
    if (scalar_test_difference(&is_after_low, cut, low, NONNEGATIVE, ctx) != EMC_OK ||
        (is_after_low && scalar_test_difference(&is_before_high, high, cut, NONNEGATIVE, ctx)))
        return false;
    if (!is_before_high)
        return add_range(s, low, high, depth + 1);
    SCALAR(before);
    SCALAR(after);
    scalar_sub(&before, cut, SCALAR_ONE);
    scalar_add(&after, cut, SCALAR_ONE);
    return add_range(s, low, before, depth + 1) && add_each(s, cut, 1) &&
           add_range(s, after, high, depth + 1);
}

/* A term such as A^(N - j) is plainest when it is counted from the top. Beside A^j, it needs the
 * inverse of A. */
static bool add_range(summation s, scalar low, scalar high, int depth)
{
    emc_context *ctx = s.m->ctx;
    SCALAR(last);
    SCALAR(cut);
    bool has_terms;
    scalar_sub(&last, high, low);
    if (scalar_test(&has_terms, last, NONNEGATIVE, ctx) != EMC_OK)
        return false;
    if (!has_terms)
        return true;
    if (scalar_is_integer(last))
        return require_within(ctx, EMC_MAX_ITEMS, fmpz_get_d(&last.fraction.num) * MOST_LISTED,
                              "the sum") == EMC_OK &&
               add_each(s, low, last.fraction.num + 1);
    ring *R = ring_of(last);
    for (int attempt = 0; attempt < 3; attempt++) {
        int step = attempt == 1 ? -1 : 1;
        bool might_invert = R->may_invert;
        R->may_invert |= attempt == 2;
        bool is_added = add_at_once(s, step > 0 ? low : high, step, last, &cut);
        R->may_invert = might_invert;
        if (is_added)
            return true;
        if (!scalar_is_infinite(cut) && depth < DEEPEST_CUT) {
            scalar_mul_si(&cut, cut, step);
            scalar_add(&cut, cut, step > 0 ? low : high);
            return add_around(s, low, high, cut, depth);
        }
        if (!is_undecided(ctx, ctx->error.status))
            break;
    }
    return false;
}

bool sum_over_range(emc_label **sum, machine *m, const summand *term, scalar low, scalar high)
{
    OWNED(release) emc_label *total = NULL;
    if (!add_range((summation){m, term, &total}, low, high, 0))
        return false;
    *sum = TAKE(total);
    return true;
}
