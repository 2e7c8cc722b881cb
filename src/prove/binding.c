#include "prove/exploration.h"

#include "prove/range.h"

enum { MOST_DERIVATIVES = 24 };

emc_status fail_undecided_on(emc_context *ctx, const char *what, scalar x)
{
    context_set_invalid(ctx, "undecided: no way is known to find %s %s", what,
                        scalar_brief(x).text);
    return mark_fixed_limit(ctx);
}

/* One symbol serves each kind at each depth. */
void binding_begin(binding *b, exploration *e, const char *name)
{
    static const char owner[BOUND_NEARBY + 1];
    long depth = 0;
    for (const binding *outer = e->bindings; outer; outer = outer->outer)
        depth++;
    b->e = e;
    b->outer = e->bindings;
    b->cut = b->value = SCALAR_ZERO;
    b->variable = ring_variable(e->R, owner + b->kind, depth, name,
                                b->kind >= BOUND_FAR ? SYMBOL_REAL : SYMBOL_INTEGER);
    formula_of_symbol(&b->value, e->R, b->variable);
    e->bindings = b;
}

void binding_end(binding *b)
{
    b->e->bindings = b->outer;
    scalar_clear(&b->cut);
    scalar_clear(&b->value);
}

binding *innermost_binding(const exploration *e, scalar x)
{
    binding *b = e->bindings;
    while (b && !formula_depends_on(x, b->variable))
        b = b->outer;
    return b;
}

/* The present case, with the ranges of the integers that are bound. It keeps no point. */
static region *region_within(const binding *b)
{
    region *r = b->outer ? region_within(b->outer) : region_copy(b->e->present.region);
    SCALAR(gap);
    r->has_point = false;
    assign(&r->point, b->variable, SCALAR_ZERO);
    if (b->kind == BOUND_NEARBY)
        return r;
    long pinned = r->pinned;
    OWNED(region_free) region *wider = region_copy(r);
    scalar_sub(&gap, b->value, scalar_small(b->kind == BOUND_SUMMED ? 0 : LARGE_AT_LEAST));
    region_add(r, gap, NONNEGATIVE);
    scalar_sub(&gap, b->place, b->value);
    if (b->kind == BOUND_SUMMED)
        region_add(r, gap, NONNEGATIVE);
    if (r->pinned == pinned)
        return r;
    region_free(r);
    return TAKE(wider);
}

/* The signs of x at the place that need no question. */
static sign_set known_at_place(const binding *b, scalar x)
{
    SCALAR(there);
    if (!formula_put(&there, x, b->variable, b->place))
        return ANY_SIGN;
    formula_adopt(&there, b->e->R);
    return ring_known_signs(b->e->R, there);
}

/* The denominator may be 0 in this case without being 0 as a formula. */
emc_status put_place(scalar *y, bool *exists, scalar x, const binding *b)
{
    SCALAR(top);
    SCALAR(bottom);
    formula_split(&top, &bottom, x);
    *exists = formula_put(&bottom, bottom, b->variable, b->place);
    TRY(*exists ? scalar_test(exists, bottom, NONZERO, b->e->ctx) : EMC_OK);
    *exists = *exists && formula_put(y, x, b->variable, b->place);
    return EMC_OK;
}

sign_set known_bound(binding *b, scalar x)
{
    if (b->kind == BOUND_NEARBY) {
        SCALAR(top);
        SCALAR(bottom);
        formula_split(&top, &bottom, x);
        sign_set signs = signs_times(known_at_place(b, top), known_at_place(b, bottom));
        return signs & ZERO ? ANY_SIGN : signs;
    }
    OWNED(region_free) region *r = region_within(b);
    return quick_signs(r, x);
}

/* Where a factor that is linear in the summed variable is 0, or just before that. */
static bool find_cut(binding *b, scalar factor)
{
    if (formula_degree(factor, b->variable) != 1 || !formula_is_whole(factor))
        return false;
    OWNED(emc_vec_release) emc_vec *c = formula_coefficients(factor, b->variable);
    if (!scalar_is_rational(c->at[1]))
        return false;
    scalar_div(&b->cut, c->at[0], c->at[1]);
    scalar_neg(&b->cut, b->cut);
    if (scalar_is_rational(b->cut))
        scalar_floor(&b->cut, b->cut, b->e->scratch);
    return b->has_cut = formula_is_whole(b->cut);
}

/* The factors that are free of the variable are settled outside the sum. */
static emc_status test_summed(bool *holds, binding *b, scalar x, sign_set wanted)
{
    emc_context *ctx = b->e->ctx;
    SCALAR(factor);
    for (long round = 0; round < 2 * formula_length(x) + 2; round++) {
        OWNED(region_free) region *r = region_within(b);
        sign_set possible = formula_vanishes(r, x) ? ZERO : region_signs(r, x), signs;
        *holds = possible & wanted;
        if (!(possible & wanted) || !(possible & ~wanted))
            return EMC_OK;
        if (!find_open_factor(&factor, &signs, r, x, wanted))
            break;
        if (formula_depends_on(factor, b->variable)) {
            if (find_cut(b, factor))
                break;
            answer found = ask_region(b->e, r, x, wanted);
            *holds = found == ANSWER_YES;
            if (found == ANSWER_VARIES)
                break;
            return EMC_OK;
        }
        TRY(scalar_test(holds, factor, signs, ctx));
    }
    return fail_undecided_on(ctx, "for all terms of a sum the sign of", x);
}

/* The first derivative that is not 0 at the place gives the sign beside it. */
static emc_status sign_nearby(sign_set *signs, binding *b, scalar x, bool needs_sign)
{
    emc_context *ctx = b->e->ctx;
    SCALAR(slope);
    SCALAR(there);
    scalar_set(&slope, x);
    for (int order = 0; order < MOST_DERIVATIVES; order++) {
        bool is_zero = scalar_is_zero(slope), is_positive = true, exists;
        if (is_zero) {
            *signs = ZERO;
            return EMC_OK;
        }
        TRY(put_place(&there, &exists, slope, b));
        if (!exists)
            break;
        TRY(scalar_test(&is_zero, there, ZERO, ctx));
        if (!is_zero) {
            TRY(needs_sign ? scalar_test(&is_positive, there, POSITIVE, ctx) : EMC_OK);
            *signs = is_positive == (b->side > 0 || order % 2 == 0) ? POSITIVE : NEGATIVE;
            return EMC_OK;
        }
        b->is_on_edge = true;
        TRY(formula_derivative(&slope, slope, b->variable, ctx));
    }
    return fail_undecided_on(ctx, "near a point the sign of", x);
}

emc_status test_bound(bool *holds, binding *b, scalar x, sign_set wanted)
{
    if (b->kind == BOUND_SUMMED)
        return test_summed(holds, b, x, wanted);
    sign_set signs = known_bound(b, x), below = POSITIVE;
    if (signs & wanted && signs & ~wanted && b->kind != BOUND_NEARBY) {
        TRY(eventual_sign(&signs, x, b, b->e->ctx));
    } else if (signs & wanted && signs & ~wanted) {
        SCALAR(top);
        SCALAR(bottom);
        bool needs_sign = wanted != ZERO && wanted != NONZERO;
        formula_split(&top, &bottom, x);
        TRY(sign_nearby(&signs, b, top, needs_sign));
        TRY(needs_sign ? sign_nearby(&below, b, bottom, true) : EMC_OK);
        signs = signs_times(signs, below);
    }
    *holds = signs & wanted;
    return signs & wanted && signs & ~wanted
               ? fail_undecided_on(b->e->ctx, "a sign that lasts, for", x)
               : EMC_OK;
}
