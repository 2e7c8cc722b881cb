#include "prove/divide.h"

#include "base/memory.h"
#include "prove/cells.h"
#include "prove/range.h"

static bool is_decided(sign_set possible, sign_set wanted)
{
    return (possible & wanted) == 0 || (possible & ~wanted) == 0;
}

static region *narrowed(exploration *e, const region *r, scalar x, sign_set signs)
{
    region *part = region_copy(r);
    region_add(part, x, signs);
    region_settle(part, &e->searcher);
    return part;
}

/* A few points often show both answers, and spare the search for a proof. */
static bool is_seen_to_vary(exploration *e, region *r, scalar x, sign_set wanted, sign_set seen)
{
    enum { DRAWS = 6 };
    ASSIGNMENT(point);
    for (long k = 0; k < DRAWS && is_decided(seen, wanted); k++)
        if (region_draw(&point, r, &e->searcher, 4 * k) && !region_violation(r, &point)) {
            sign_set sign = sign_at(r, x, &point);
            seen |= is_one_sign(sign) ? sign : 0;
        }
    return !is_decided(seen, wanted);
}

/* Only with `may_search` are both answers looked for in earnest, which may take Z3. */
static answer ask_prover(exploration *e, region *r, scalar x, sign_set wanted, bool may_search)
{
    sign_set possible = quick_signs(r, x);
    if (is_decided(possible, wanted))
        return possible & wanted ? ANSWER_YES : ANSWER_NO;
    sign_set seen = r->has_point ? sign_at(r, x, &r->point) : ANY_SIGN;
    if (seen & ZERO && formula_vanishes(r, x))
        possible = ZERO;
    else if (is_one_sign(seen) && is_seen_to_vary(e, r, x, wanted, seen))
        return ANSWER_VARIES;
    else
        possible &= region_signs(r, x);
    for (int side = 0; side < 2 && may_search && !is_decided(possible, wanted); side++) {
        sign_set signs = side ? wanted : ANY_SIGN & ~wanted;
        OWNED(region_free) region *part = narrowed(e, r, x, signs & possible);
        possible &= part->is_empty ? ~signs : ANY_SIGN;
    }
    if (!is_decided(possible, wanted))
        return ANSWER_VARIES;
    region_remember(r, x, possible);
    return possible & wanted ? ANSWER_YES : ANSWER_NO;
}

answer ask_region(exploration *e, region *r, scalar x, sign_set wanted)
{
    return ask_prover(e, r, x, wanted, true);
}

/* The signs of f for which `others` times f^exponent has a sign that is wanted. */
static sign_set signs_that_serve(sign_set others, long exponent, sign_set wanted)
{
    sign_set serving = 0;
    for (sign_set s = NEGATIVE; s <= POSITIVE; s *= 2)
        serving |= signs_times(others, signs_raised(s, exponent)) & wanted ? s : 0;
    return serving;
}

/* Odd and even counts are told apart first, as each is simpler than both together. */
static bool find_open_parity(scalar *factor, region *r, scalar x)
{
    SYMBOLS(used, symbols_of(x));
    for (long s = 0; s < used.size; s++)
        if (used.has[s] && is_alternating(r->R, s) && !is_one_sign(region_range(r, s)->signs)) {
            formula_of_symbol(factor, r->R, s);
            return true;
        }
    return false;
}

/* The sign of a power is settled by that of its base, and then by its parity. */
static bool find_open_base(scalar *base, region *r, scalar x)
{
    long s = formula_as_symbol(x);
    if (s < 0 || r->R->symbol[s].kind != SYMBOL_POWER)
        return false;
    symbol_operand(base, r->R, s, 1);
    formula_split(base, NULL, *base);
    return (quick_signs(r, *base) & NONZERO) == NONZERO;
}

/* A power that was made before its base was known to be negative is written anew. */
static void bring_up_to_date(scalar *x, region *r)
{
    SYMBOLS(used, symbols_of(*x));
    SCALAR(base);
    for (long s = 0; s < used.size; s++) {
        if (!used.has[s] || r->R->symbol[s].kind != SYMBOL_POWER)
            continue;
        symbol_operand(&base, r->R, s, 1);
        if (symbolic_type_of(base) && (quick_signs(r, base) & NONZERO) == NEGATIVE) {
            formula_substitute(x, *x, &(assignment){0});
            return;
        }
    }
}

bool find_open_factor(scalar *factor, sign_set *signs, region *r, scalar x, sign_set wanted)
{
    *signs = POSITIVE;
    if (find_open_parity(factor, r, x))
        return true;
    FACTORISATION(parts, x);
    bool needs_sign = (wanted & NONZERO) == NEGATIVE || (wanted & NONZERO) == POSITIVE;
    sign_set others = sign_alone(fmpq_sgn(&parts.constant.fraction)), of_open = 0;
    const struct factor *open = NULL;
    for (const struct factor *f = parts.factor; f < parts.factor + parts.count; f++) {
        sign_set own = quick_signs(r, f->base);
        own &= is_one_sign(own) ? own : region_signs(r, f->base);
        sign_set raised = signs_raised(own, f->exponent);
        bool is_open = !is_one_sign(raised) && (needs_sign || raised & ZERO);
        if (is_open && (!open || formula_length(f->base) < formula_length(open->base))) {
            others = open ? signs_times(others, signs_raised(of_open, open->exponent)) : others;
            open = f;
            of_open = own;
        } else {
            others = signs_times(others, raised);
        }
    }
    if (!open)
        return false;
    if (find_open_base(factor, r, open->base)) {
        *signs = NONNEGATIVE;
        return true;
    }
    scalar_set(factor, open->base);
    *signs = is_one_sign(others) || !needs_sign
                 ? signs_that_serve(needs_sign ? others : POSITIVE, open->exponent, wanted)
                 : 0;
    if (is_decided(of_open, *signs))
        *signs = of_open & POSITIVE && needs_sign ? POSITIVE : ZERO;
    if (is_decided(of_open, *signs))
        *signs = NEGATIVE;
    return true;
}

static emc_status cut_short(exploration *e)
{
    context_set_invalid(e->ctx, "this case has to be run again");
    return mark_fixed_limit(e->ctx);
}

static waiting_case new_case(const exploration *e, case_node *parent, region *r, scalar value,
                             sign_set signs)
{
    case_node *b = allocate(1, sizeof *b), **end = &parent->first;
    *b = (case_node){
        .value = SCALAR_ZERO, .signs = signs, .is_own = e->is_admitted, .parent = parent};
    scalar_set(&b->value, value);
    assignment_set(&b->pins, &r->pins);
    while (*end)
        end = &(*end)->next;
    *end = b;
    return (waiting_case){r, b};
}

/* An equation in one variable that could not be solved for it leaves a case for each root. */
static bool wait_at_roots(exploration *e, waiting_case c)
{
    const region *r = c.region;
    for (const fact *f = r->fact; f < r->fact + r->facts; f++) {
        long v = f->signs == ZERO && !f->is_derived ? formula_lone_variable(f->value) : -1;
        NUMBER_LIST(roots);
        if (v < 0 || r->R->symbol[v].kind != SYMBOL_REAL || !add_cuts(&roots, r, f->value, v))
            continue;
        SCALAR(gap);
        for (long k = 0; k < roots.count; k++) {
            OWNED(region_free) region *at = region_copy(r);
            region_pin(at, v, roots.at[k]);
            at->has_point = false;
            region_settle(at, &e->searcher);
            formula_of_symbol(&gap, r->R, v);
            scalar_sub(&gap, gap, roots.at[k]);
            if (!at->is_empty)
                exploration_wait(e, new_case(e, c.branch, TAKE(at), gap, ZERO));
        }
        region_free(c.region);
        return true;
    }
    return false;
}

/* The run goes on in the first part, unless a variable is pinned there. */
static emc_status divide(exploration *e, scalar factor, sign_set signs)
{
    region *whole = e->present.region, *part[2];
    sign_set possible = quick_signs(whole, factor);
    sign_set sides[2] = {signs & possible, ~signs & possible};
    if (sides[0] == ZERO) {
        sides[0] = sides[1];
        sides[1] = ZERO;
    }
    for (int k = 0; k < 2; k++) {
        part[k] = narrowed(e, whole, factor, sides[k]);
        region_remember(part[k], factor, sides[k]);
    }
    bool is_real_choice = !part[0]->is_empty && !part[1]->is_empty, goes_on = false;
    waiting_case c[2];
    for (int k = 0; k < 2; k++)
        c[k] = is_real_choice ? new_case(e, e->present.branch, part[k], factor, sides[k])
                              : (waiting_case){part[k], e->present.branch};
    for (int k = 1; k >= 0; k--) {
        bool is_last = k == 0 || part[0]->is_empty;
        if (part[k]->is_empty) {
            region_free(part[k]);
        } else if (wait_at_roots(e, c[k])) {
            continue;
        } else if (is_last && part[k]->pinned == whole->pinned) {
            e->present = c[k];
            goes_on = true;
        } else {
            exploration_wait(e, c[k]);
        }
    }
    if (goes_on)
        region_free(whole);
    e->is_cut_short = !goes_on;
    return goes_on ? EMC_OK : cut_short(e);
}

/* Each division settles more of one factor's sign, so the loop ends. */
static emc_status test(bool *holds, void *data, scalar given, sign_set wanted, emc_context *ctx)
{
    exploration *e = data;
    if (e->is_cut_short || e->R->wants_rerun)
        return cut_short(e);
    binding *b = innermost_binding(e, given);
    if (b)
        return test_bound(holds, b, given, wanted);
    SCALAR(x);
    scalar_set(&x, given);
    bring_up_to_date(&x, e->present.region);
    answer found = ask_region(e, e->present.region, x, wanted);
    SCALAR(factor);
    for (sign_set signs; found == ANSWER_VARIES;) {
        if (!find_open_factor(&factor, &signs, e->present.region, x, wanted)) {
            formula_finish(&factor, formula_copy(e->R, x));
            signs = wanted;
        }
        TRY(divide(e, factor, signs));
        bring_up_to_date(&x, e->present.region);
        found = ask_prover(e, e->present.region, x, wanted, false);
        if (!ring_afford(e->R, e->R->most_work / 1e5)) {
            formula_give_up(&factor, e->R, TOO_LONG);
            return require_known_formula(ctx, factor);
        }
    }
    *holds = found == ANSWER_YES;
    return EMC_OK;
}

static sign_set known(void *data, scalar x)
{
    exploration *e = data;
    binding *b = innermost_binding(e, x);
    return b ? known_bound(b, x) : quick_signs(e->present.region, x);
}

static int bound(long *limit, void *data, long variable)
{
    exploration *e = data;
    for (const binding *b = e->bindings; b; b = b->outer)
        if (b->variable == variable) {
            *limit = b->kind == BOUND_LARGE ? LARGE_AT_LEAST : 0;
            return 1;
        }
    return region_bound(limit, e->present.region, variable);
}

oracle exploration_oracle(exploration *e)
{
    return (oracle){test, known, bound, e};
}
