#include "prove/region.h"

#include "base/memory.h"
#include "prove/range.h"

/* Bounds are combined, after Fourier and Motzkin, only while the facts are few. */
enum { MOST_COMBINED = 200 };

region *region_new(ring *R, emc_context *ctx)
{
    region *r = allocate(1, sizeof *r);
    *r = (region){.R = R, .ctx = ctx, .has_point = true};
    return r;
}

static fact *append(region *r, fact like)
{
    r->fact = reserve(r->fact, &r->capacity, r->facts + 1, sizeof *r->fact);
    fact *f = r->fact + r->facts++;
    *f = like;
    f->value = f->limit = SCALAR_ZERO;
    scalar_set(&f->value, like.value);
    scalar_set(&f->limit, like.side ? like.limit : SCALAR_ZERO);
    return f;
}

region *region_copy(const region *r)
{
    region *copy = region_new(r->R, r->ctx);
    for (long k = 0; k < r->facts; k++)
        append(copy, r->fact[k]);
    assignment_set(&copy->pins, &r->pins);
    assignment_set(&copy->point, &r->point);
    copy->pinned = r->pinned;
    copy->is_empty = r->is_empty;
    copy->has_point = r->has_point;
    return copy;
}

static void free_facts(fact *facts, long count)
{
    for (long k = 0; k < count; k++) {
        scalar_clear(&facts[k].value);
        scalar_clear(&facts[k].limit);
    }
    deallocate(facts);
}

void region_free(region *r)
{
    if (!r)
        return;
    region_forget_ranges(r);
    free_facts(r->fact, r->facts);
    assignment_clear(&r->pins);
    assignment_clear(&r->point);
    deallocate(r);
}

sign_set region_lookup(const region *r, scalar x)
{
    sign_set signs = ANY_SIGN;
    for (const fact *f = r->fact; f < r->fact + r->facts; f++)
        if (formula_same(f->value, x))
            signs &= f->signs;
    return signs;
}

/* A copy, as the formula that was tested may yet be marked as 0 for one case. */
void region_remember(region *r, scalar x, sign_set signs)
{
    SCALAR(copy);
    formula_finish(&copy, formula_copy(r->R, x));
    append(r, (fact){.value = copy, .signs = signs, .is_derived = true});
}

sign_set sign_at(const region *r, scalar x, const assignment *point)
{
    SCALAR(value);
    int sign;
    if (!formula_substitute(&value, x, point) || symbolic_type_of(value) ||
        scalar_sign(&sign, value, r->ctx) != EMC_OK)
        return ANY_SIGN;
    return sign_alone(sign);
}

const fact *region_violation(const region *r, const assignment *point)
{
    for (const fact *f = r->fact; f < r->fact + r->facts; f++)
        if (!f->is_derived && sign_at(r, f->value, point) & ~f->signs)
            return f;
    return NULL;
}

static void add(region *r, scalar x, sign_set signs, bool is_derived);

/* A fact that cannot be rewritten is dropped. The region then grows, which no proof minds, and a
 * point is never trusted until the statement has been run on it. */
static void rewrite_facts(region *r)
{
    fact *old = TAKE(r->fact);
    long count = r->facts;
    r->facts = r->capacity = 0;
    region_forget_ranges(r);
    SCALAR(x);
    for (const fact *f = old; f < old + count && !r->is_empty; f++)
        if (!f->is_derived && formula_substitute(&x, f->value, &r->pins))
            add(r, x, f->signs, false);
    free_facts(old, count);
}

void region_pin(region *r, long variable, scalar value)
{
    for (long s = 0; s < r->pins.size; s++)
        if (is_assigned(&r->pins, s) && formula_depends_on(r->pins.value[s], variable) &&
            !formula_put(r->pins.value + s, r->pins.value[s], variable, value))
            formula_give_up(r->pins.value + s, r->R, WITHOUT_FORMULA);
    assign(&r->pins, variable, value);
    r->pinned++;
    rewrite_facts(r);
}

static bool has_only_variables(scalar x)
{
    SYMBOLS(used, symbols_of(x));
    for (long s = 0; s < used.size; s++)
        if (used.has[s] && ring_of(x)->symbol[s].operands > 0)
            return false;
    return true;
}

/* The old facts answer the ring's questions until the new ones are ready. */
void region_refresh(region *r)
{
    bool is_plain = true;
    for (long k = 0; k < r->facts; k++)
        is_plain &= has_only_variables(r->fact[k].value);
    for (long s = 0; s < r->pins.size; s++)
        if (is_assigned(&r->pins, s) && symbolic_type_of(r->pins.value[s]))
            formula_substitute(r->pins.value + s, r->pins.value[s], &(assignment){0});
    if (is_plain)
        return;
    region *fresh = region_copy(r);
    rewrite_facts(fresh);
    region kept = *r;
    *r = *fresh;
    *fresh = kept;
    region_free(fresh);
}

/* The root of a polynomial that is linear in s, and the sign of its slope. */
static bool solve_linear(scalar *root, int *slope, region *r, scalar p, long s)
{
    if (formula_degree(p, s) != 1)
        return false;
    OWNED(emc_vec_release) emc_vec *c = formula_coefficients(p, s);
    sign_set signs = quick_signs(r, c->at[1]);
    if (signs & ZERO || formula_depends_on(c->at[0], s) || formula_depends_on(c->at[1], s))
        return false;
    *slope = signs == POSITIVE ? 1 : signs == NEGATIVE ? -1 : 0;
    scalar_div(root, c->at[0], c->at[1]);
    scalar_neg(root, *root);
    return formula_is_known(*root);
}

/* A real variable is pinned before an integer one, and to a polynomial if it can be. */
static bool pin_by_equation(region *r, scalar p)
{
    SYMBOLS(used, symbols_of(p));
    SCALAR(root);
    SCALAR(bottom);
    int slope;
    for (int pass = 0; pass < 3; pass++)
        for (long s = used.size - 1; s >= 0; s--) {
            if (!used.has[s] || r->R->symbol[s].kind != (pass < 2 ? SYMBOL_REAL : SYMBOL_INTEGER) ||
                !solve_linear(&root, &slope, r, p, s))
                continue;
            formula_split(NULL, &bottom, root);
            r->is_empty |= pass == 2 && scalar_is_rational(root) && !scalar_is_integer(root);
            if (pass == 2 ? !formula_is_whole(root) : pass == 0 && symbolic_type_of(bottom))
                continue;
            scalar_simplify(&root, r->ctx);
            region_pin(r, s, root);
            return true;
        }
    return false;
}

/* An integer above a limit is at least the next whole number. */
static void tighten(fact *f, emc_context *ctx)
{
    SCALAR(limit);
    scalar_mul_si(&limit, f->limit, f->is_strict ? f->side : -f->side);
    scalar_simplify(&limit, ctx);
    if (symbolic_type_of(limit) ? !formula_is_whole(limit)
                                : scalar_floor(&limit, limit, ctx) != EMC_OK)
        return;
    scalar_add(&limit, limit, scalar_small(f->is_strict));
    scalar_mul_si(&f->limit, limit, f->is_strict ? f->side : -f->side);
    f->is_strict = false;
}

/* Each lower bound lies below each upper one. Pinning starts the list of facts anew. */
static void combine_bounds(region *r, long k)
{
    SCALAR(gap);
    SCALAR(limit);
    scalar_set(&limit, r->fact[k].limit);
    const fact ours = r->fact[k];
    for (long j = 0, pinned = r->pinned; j < k && r->pinned == pinned && !r->is_empty; j++) {
        const fact *theirs = r->fact + j;
        if (theirs->side != -ours.side || theirs->symbol != ours.symbol || r->facts > MOST_COMBINED)
            continue;
        bool is_strict = ours.is_strict || theirs->is_strict;
        scalar_sub(&gap, theirs->limit, limit);
        scalar_mul_si(&gap, gap, ours.side);
        symbol_kind kind = r->R->symbol[ours.symbol].kind;
        if (scalar_is_zero(gap) && !is_strict && !formula_depends_on(limit, ours.symbol) &&
            (kind == SYMBOL_REAL || (kind == SYMBOL_INTEGER && formula_is_whole(limit))))
            region_pin(r, ours.symbol, limit);
        else
            add(r, gap, is_strict ? POSITIVE : NONNEGATIVE, true);
    }
}

static void add_bound(region *r, long k)
{
    fact *f = r->fact + k;
    int side = !(f->signs & NEGATIVE) - !(f->signs & POSITIVE), slope = 0;
    long s = last_moving_symbol(r->R, f->value);
    SCALAR(limit);
    if (side == 0 || s < 0 || !solve_linear(&limit, &slope, r, f->value, s) || slope == 0)
        return;
    scalar_swap(&f->limit, &limit);
    f->symbol = s;
    f->side = side * slope;
    f->is_strict = !(f->signs & ZERO);
    if (r->R->symbol[s].kind == SYMBOL_INTEGER)
        tighten(f, r->ctx);
    region_forget_ranges(r);
    combine_bounds(r, k);
}

static void add_polynomial(region *r, scalar p, sign_set signs, bool is_derived)
{
    SCALAR(exponent);
    if (is_exp_minus_one(&exponent, p)) {
        add(r, exponent, signs, is_derived);
        return;
    }
    sign_set known = quick_signs(r, p);
    r->is_empty |= (signs & known) == 0;
    if (r->is_empty || (known & ~signs) == 0 || ((signs &= known) == ZERO && pin_by_equation(r, p)))
        return;
    append(r, (fact){.value = p, .signs = signs, .is_derived = is_derived});
    region_forget_ranges(r);
    add_bound(r, r->facts - 1);
}

/* The signs of y for which a sign of y^exponent is in the set. */
static sign_set signs_before_raising(sign_set signs, long exponent)
{
    sign_set before = 0;
    for (sign_set s = NEGATIVE; s <= POSITIVE; s *= 2)
        before |= signs_raised(s, exponent) & signs ? s : 0;
    return before;
}

/* Factors of known sign are left out. */
static void add(region *r, scalar x, sign_set signs, bool is_derived)
{
    if (!symbolic_type_of(x) || !formula_is_known(x)) {
        r->is_empty |= (quick_signs(r, x) & signs) == 0;
        return;
    }
    FACTORISATION(parts, x);
    SCALAR(product);
    SCALAR(power);
    const struct factor *last = NULL;
    long open = 0;
    product = SCALAR_ONE;
    signs = signs_times(signs, sign_alone(fmpq_sgn(&parts.constant.fraction)));
    for (const struct factor *f = parts.factor; f < parts.factor + parts.count; f++) {
        sign_set known = signs_raised(quick_signs(r, f->base), f->exponent);
        if (known == POSITIVE || known == NEGATIVE) {
            signs = signs_times(signs, known);
            continue;
        }
        formula_raise(&power, f->base, 2 - (f->exponent & 1));
        scalar_mul(&product, product, power);
        last = f;
        open++;
    }
    if (open == 1)
        add_polynomial(r, last->base, signs_before_raising(signs, last->exponent), is_derived);
    else
        add_polynomial(r, product, signs, is_derived);
}

void region_add(region *r, scalar x, sign_set signs)
{
    bool keeps_point = r->has_point && (sign_at(r, x, &r->point) & ~signs) == 0;
    add(r, x, signs, false);
    r->has_point = keeps_point;
}

int region_bound(long *bound, region *r, long variable)
{
    const range *known = region_range(r, variable);
    for (int side = 1; side >= -1; side -= 2) {
        SCALAR(limit);
        if (!constant_limit(&limit, r, known, side) || scalar_floor(&limit, limit, r->ctx))
            continue;
        if (scalar_bits(limit) < 40) {
            *bound = limit.fraction.num;
            return side;
        }
        if (fmpq_sgn(&limit.fraction) == side) {
            *bound = side * (1L << 40);
            return side;
        }
    }
    return 0;
}
