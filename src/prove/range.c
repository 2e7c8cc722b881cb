/* The ranges of symbols. */
#include "prove/range.h"

#include "base/memory.h"
#include "formula/functions.h"
#include "number/real/operation.h"

static void range_free(range *known)
{
    for (int k = 0; known && k < MOST_BOUNDS; k++) {
        scalar_clear(&known->lower.limit[k].value);
        scalar_clear(&known->upper.limit[k].value);
    }
    deallocate(known);
}

void region_forget_ranges(region *r)
{
    for (long s = 0; s < r->ranges; s++)
        range_free(r->range[s]);
    deallocate(TAKE(r->range));
    r->ranges = 0;
}

static bool is_moving(const ring *R, long s)
{
    if (R->symbol[s].operands == 0)
        return symbol_is_variable(R->symbol + s);
    SCALAR(x);
    formula_of_symbol(&x, R->symbol[s].operand[0]->ring, s);
    return formula_lone_variable(x) != NO_VARIABLE;
}

long last_moving_symbol(const ring *R, scalar x)
{
    SYMBOLS(used, symbols_of(x));
    long s = used.size - 1;
    while (s >= 0 && !(used.has[s] && is_moving(R, s)))
        s--;
    return s;
}

bool is_alternating(const ring *R, long s)
{
    SCALAR(base);
    if (R->symbol[s].kind == SYMBOL_POWER)
        symbol_operand(&base, R, s, 1);
    return scalar_identical(base, scalar_small(-1));
}

int region_parity(region *r, long variable)
{
    SCALAR(ours);
    SCALAR(theirs);
    variable_count(&ours, r->R, variable);
    for (const fact *f = r->fact; f < r->fact + r->facts; f++) {
        long s = formula_as_symbol(f->value);
        if (s < 0 || !is_alternating(r->R, s) || !is_one_sign(f->signs & NONZERO))
            continue;
        symbol_operand(&theirs, r->R, s, 0);
        if (formula_same(ours, theirs))
            return f->signs & NEGATIVE ? 1 : 0;
    }
    return -1;
}

bool is_exp_minus_one(scalar *y, scalar p)
{
    if (formula_length(p) != 3)
        return false;
    scalar_add(y, p, SCALAR_ONE);
    long s = formula_as_symbol(*y);
    if (s < 0 || ring_of(p)->symbol[s].kind != SYMBOL_EXP)
        return false;
    symbol_operand(y, ring_of(p), s, 0);
    return true;
}

typedef struct {
    region *r;
    range *of;
} range_builder;

/* Whether the first limit says all that the second does. */
static bool is_as_tight(region *r, struct limit a, struct limit b, int side)
{
    SCALAR(gap);
    scalar_sub(&gap, a.value, b.value);
    sign_set signs = signs_times(quick_signs(r, gap), sign_alone(side));
    return signs == POSITIVE || (!(signs & NEGATIVE) && (a.is_strict || !b.is_strict));
}

/* When there is no room, the newest takes the last place. */
static void offer(range_builder b, int side, scalar value, bool is_strict)
{
    limit_list *list = side > 0 ? &b.of->lower : &b.of->upper;
    struct limit ours = {value, is_strict};
    sign_set of_limit = quick_signs(b.r, value), beyond = sign_alone(side);
    b.of->signs &= signs_plus(of_limit, is_strict ? beyond : beyond | ZERO);
    for (int k = 0; k < list->count; k++)
        if (is_as_tight(b.r, list->limit[k], ours, side))
            return;
    int kept = 0;
    for (int k = 0; k < list->count; k++) {
        if (is_as_tight(b.r, ours, list->limit[k], side))
            continue;
        scalar_swap(&list->limit[kept].value, &list->limit[k].value);
        list->limit[kept++].is_strict = list->limit[k].is_strict;
    }
    list->count = FLINT_MIN(kept + 1, MOST_BOUNDS);
    scalar_set(&list->limit[list->count - 1].value, value);
    list->limit[list->count - 1].is_strict = is_strict;
}

/* The symbol less `pivot` has one of these signs. */
static void offer_signs(range_builder b, scalar pivot, sign_set signs)
{
    if (!(signs & NEGATIVE))
        offer(b, 1, pivot, !(signs & ZERO));
    if (!(signs & POSITIVE))
        offer(b, -1, pivot, !(signs & ZERO));
}

static sign_set signs_against(region *r, scalar x, long n)
{
    SCALAR(gap);
    scalar_sub(&gap, x, scalar_small(n));
    return quick_signs(r, gap);
}

static void offer_power(range_builder b, scalar base, scalar exponent)
{
    sign_set of_base = quick_signs(b.r, base), of_exponent = quick_signs(b.r, exponent);
    sign_set against_one = signs_against(b.r, base, 1);
    if (!(of_base & NEGATIVE)) {
        offer(b, 1, SCALAR_ZERO, of_base == POSITIVE);
        offer_signs(b, SCALAR_ONE, signs_times(against_one, of_exponent));
    } else if (!(of_exponent & NEGATIVE) && !(against_one & POSITIVE) &&
               !(signs_against(b.r, base, -1) & NEGATIVE)) {
        bool is_inside = signs_against(b.r, base, -1) == POSITIVE;
        offer(b, 1, scalar_small(-1), is_inside);
        offer(b, -1, SCALAR_ONE, is_inside && against_one == NEGATIVE && of_exponent == POSITIVE);
    }
    if (!(of_base & ZERO))
        b.of->signs &= NONZERO;
}

/* exp and log lie on one side of their tangents. */
static void offer_function(range_builder b, int function, scalar x)
{
    SCALAR(y);
    sign_set signs = quick_signs(b.r, x), against_one = signs_against(b.r, x, 1);
    switch (function) {
    case REAL_EXP:
        offer(b, 1, SCALAR_ZERO, true);
        offer_signs(b, SCALAR_ONE, signs);
        scalar_add(&y, x, SCALAR_ONE);
        limit_list *lower = &b.of->lower;
        scalar_swap(&lower->limit[lower->count].value, &y);
        lower->limit[lower->count++].is_strict = !(signs & ZERO);
        break;
    case REAL_LOG:
        offer_signs(b, SCALAR_ZERO, against_one);
        scalar_sub(&y, x, SCALAR_ONE);
        offer(b, -1, y, !(against_one & ZERO));
        scalar_div(&y, y, x);
        offer(b, 1, y, !(against_one & ZERO));
        break;
    case REAL_SQRT:
        offer(b, 1, SCALAR_ZERO, !(signs & ZERO));
        offer_signs(b, SCALAR_ONE, against_one);
        break;
    case REAL_NORMAL_CDF:
        offer(b, 1, SCALAR_ZERO, true);
        offer(b, -1, SCALAR_ONE, true);
        offer_signs(b, scalar_ratio(1, 2), signs);
        break;
    case REAL_SIN:
    case REAL_COS:
        offer(b, 1, scalar_small(-1), false);
        offer(b, -1, SCALAR_ONE, false);
        break;
    default:
        break;
    }
}

/* A constant lies within one unit of its floor, at this many bits. */
static void offer_constant(range_builder b, long s)
{
    enum { BITS = 40 };
    SCALAR(x);
    SCALAR(below);
    int sign;
    formula_of_symbol(&x, b.r->R, s);
    symbolic_type_of(x)->simplify(&x);
    if (symbolic_type_of(x) || scalar_sign(&sign, x, b.r->ctx) != EMC_OK)
        return;
    b.of->signs = sign_alone(sign);
    if (scalar_fixed_point(&below.fraction.num, x, SCALAR_ONE, BITS, b.r->ctx) != EMC_OK)
        return;
    scalar_div_si(&below, below, 1L << BITS);
    offer(b, 1, below, false);
    scalar_add(&below, below, scalar_ratio(1, 1L << BITS));
    offer(b, -1, below, true);
}

static void offer_own_bounds(range_builder b, long s)
{
    const symbol at = b.r->R->symbol[s];
    SCALAR(x);
    SCALAR(y);
    if (!is_moving(b.r->R, s)) {
        offer_constant(b, s);
    } else if (at.operands > 0 && at.kind != SYMBOL_REMAINDER) {
        symbol_operand(&x, b.r->R, s, at.kind == SYMBOL_POWER);
        if (at.operands == 1) {
            offer_function(b, at.kind == SYMBOL_EXP ? REAL_EXP : (int)at.index, x);
            return;
        }
        symbol_operand(&y, b.r->R, s, at.kind != SYMBOL_POWER);
        offer_power(b, x, y);
    }
}

/* A range says nothing until it is finished, so a question about it on the way ends. */
const range *region_range(region *r, long s)
{
    if (s >= r->ranges) {
        r->range = reallocate(r->range, r->R->symbols, sizeof *r->range);
        while (r->ranges < r->R->symbols)
            r->range[r->ranges++] = NULL;
    }
    if (r->range[s])
        return r->range[s];
    range *known = r->range[s] = allocate(1, sizeof *known);
    for (int k = 0; k < MOST_BOUNDS; k++)
        known->lower.limit[k].value = known->upper.limit[k].value = SCALAR_ZERO;
    known->signs = ANY_SIGN;
    offer_own_bounds((range_builder){r, known}, s);
    for (const fact *f = r->fact; f < r->fact + r->facts; f++) {
        if (f->side != 0 && f->symbol == s)
            offer((range_builder){r, known}, f->side, f->limit, f->is_strict);
        if (formula_as_symbol(f->value) == s)
            known->signs &= f->signs;
    }
    return known;
}

/* Bounds a formula that is linear in its last symbol, with a fraction for the slope. */
static bool bound_linear(scalar *limit, region *r, scalar x, int side)
{
    SYMBOLS(used, symbols_of(x));
    long s = used.size - 1;
    while (s >= 0 && !used.has[s])
        s--;
    if (s < 0) {
        scalar_set(limit, x);
        return true;
    }
    SCALAR(part);
    formula_split(NULL, &part, x);
    if (symbolic_type_of(part) || formula_degree(x, s) != 1)
        return false;
    OWNED(emc_vec_release) emc_vec *c = formula_coefficients(x, s);
    if (!scalar_is_rational(c->at[1]) || !bound_linear(limit, r, c->at[0], side) ||
        !constant_limit(&part, r, region_range(r, s), side * fmpq_sgn(&c->at[1].fraction)))
        return false;
    scalar_addmul(limit, c->at[1], part);
    return true;
}

bool constant_limit(scalar *limit, region *r, const range *of, int side)
{
    const limit_list *list = side > 0 ? &of->lower : &of->upper;
    bool is_found = false;
    SCALAR(other);
    for (int k = 0; k < list->count; k++) {
        if (!bound_linear(&other, r, list->limit[k].value, side))
            continue;
        if (!is_found || side * fmpq_cmp(&other.fraction, &limit->fraction) > 0)
            scalar_swap(limit, &other);
        is_found = true;
    }
    return is_found;
}
