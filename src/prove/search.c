#include "prove/search.h"

#include "formula/sequence.h"
#include "prove/cells.h"
#include "prove/range.h"

enum { DRAWS = 240, DRAWS_PER_LINE = 24, LEAST_DRAWS = 12, TERMS_FOR_ALL_DRAWS = 300 };

static bool is_free(const region *r, long s)
{
    return is_assigned(&r->point, s) && !is_assigned(&r->pins, s);
}

static bool adopt_point(region *r, const assignment *point)
{
    if (region_violation(r, point))
        return false;
    if (point != &r->point)
        assignment_set(&r->point, point);
    return r->has_point = true;
}

/* The tightest limit at the values drawn so far; NULL if there is none. */
static const scalar *limit_at(scalar *limit, const region *r, const limit_list *list, int side,
                              const assignment *point)
{
    const scalar *found = NULL;
    SCALAR(value);
    for (int k = 0; k < list->count; k++) {
        if (!formula_substitute(&value, list->limit[k].value, point) || symbolic_type_of(value) ||
            (side > 0 ? scalar_max : scalar_min)(limit, found ? *limit : value, value, r->ctx))
            continue;
        found = limit;
    }
    return found;
}

/* A positive fraction: simple at first, and then of any size. */
static void draw_positive(scalar *t, searcher *s, long attempt, bool is_whole)
{
    long most = attempt < 8 ? 5 : 12, reach = attempt < 16 ? 1 : attempt < 64 ? 4 : 10;
    scalar_set_si(t, 1 + (long)random_below(&s->random, most));
    scalar_div_si(t, *t, is_whole ? 1 : 1 + (long)random_below(&s->random, most));
    bool is_small = !is_whole && random_below(&s->random, 2);
    for (long k = (long)random_below(&s->random, reach); k > 0; k--)
        (is_small ? scalar_div_si : scalar_mul_si)(t, *t, 10);
}

static bool draw_between(scalar *x, const scalar *low, const scalar *high, bool is_whole,
                         searcher *s, long attempt, emc_context *ctx)
{
    SCALAR(t);
    SCALAR(share);
    draw_positive(&t, s, attempt, is_whole && !(low && high));
    if (low && high) {
        scalar_add(&share, t, SCALAR_ONE);
        scalar_sub(x, *high, *low);
        scalar_div(&t, *x, share);
    } else if (is_whole) {
        scalar_sub(&t, t, SCALAR_ONE);
    }
    scalar_mul_si(&t, t, low ? 1 : high || random_below(&s->random, 2) ? -1 : 1);
    scalar_add(x, low ? *low : high ? *high : SCALAR_ZERO, t);
    if (is_whole) {
        scalar_add(x, *x, scalar_ratio(1, 2));
        return scalar_floor(x, *x, ctx) == EMC_OK;
    }
    if (scalar_is_rational(*x))
        return true;
    scalar_set(&t, *x);
    return low ? fraction_between(x, low, &t, ctx) : fraction_between(x, &t, high, ctx);
}

bool region_draw(assignment *point, region *r, searcher *s, long attempt)
{
    assignment_set(point, &r->point);
    SCALAR(low);
    SCALAR(high);
    SCALAR(x);
    for (long v = 0; v < r->point.size; v++) {
        if (!is_free(r, v))
            continue;
        const range *known = region_range(r, v);
        if (!draw_between(&x, limit_at(&low, r, &known->lower, 1, point),
                          limit_at(&high, r, &known->upper, -1, point),
                          r->R->symbol[v].kind == SYMBOL_INTEGER, s, attempt, r->ctx))
            return false;
        assign(point, v, x);
    }
    return true;
}

/* With the other variables fixed, each cell of this one is tried. That finds the points of an
 * equation, irrational ones too. */
static bool search_line(region *r, const assignment *from, long variable)
{
    ASSIGNMENT(point);
    NUMBER_LIST(cuts);
    SCALAR(x);
    long period = 1;
    assignment_set(&point, from);
    assign(&point, variable, SCALAR_INFINITY);
    for (const fact *f = r->fact; f < r->fact + r->facts; f++) {
        if (f->is_derived || !formula_depends_on(f->value, variable) ||
            !formula_substitute(&x, f->value, &point) || formula_lone_variable(x) != variable)
            continue;
        formula_split(&x, NULL, x);
        add_cuts(&cuts, r, x, variable);
        period = FLINT_MAX(period, formula_period(x, variable));
    }
    choose_points(&cuts, r, variable, period);
    for (long k = 0; k < cuts.count; k++) {
        assign(&point, variable, cuts.at[k]);
        if (adopt_point(r, &point))
            return true;
    }
    return false;
}

static bool search_near(region *r, const assignment *from)
{
    const fact *violated = region_violation(r, from);
    if (!violated)
        return adopt_point(r, from);
    SYMBOLS(used, symbols_within(violated->value));
    for (long v = used.size - 1; v >= 0; v--)
        if (used.has[v] && is_free(r, v) && search_line(r, from, v))
            return true;
    return false;
}

/* Long formulas are tried at fewer points. */
static long affordable_draws(const region *r)
{
    long terms = TERMS_FOR_ALL_DRAWS;
    for (long k = 0; k < r->facts; k++)
        terms = FLINT_MAX(terms, formula_length(r->fact[k].value));
    return FLINT_MAX(LEAST_DRAWS, DRAWS * TERMS_FOR_ALL_DRAWS / terms);
}

static bool search_by_drawing(region *r, searcher *s)
{
    ASSIGNMENT(point);
    long draws = affordable_draws(r);
    for (long k = 0; k < draws; k++) {
        if (!region_draw(&point, r, s, k * DRAWS / draws))
            continue;
        if (k % DRAWS_PER_LINE == LEAST_DRAWS - 1 ? search_near(r, &point) : adopt_point(r, &point))
            return true;
    }
    return false;
}

static bool has_integer(const region *r)
{
    for (long v = 0; v < r->point.size; v++)
        if (is_free(r, v) && r->R->symbol[v].kind == SYMBOL_INTEGER)
            return true;
    return false;
}

void region_settle(region *r, searcher *s)
{
    if (r->is_empty || r->has_point)
        return;
    ASSIGNMENT(point);
    assignment_set(&point, &r->point);
    if (search_near(r, &point) || region_contradicts_itself(r) || search_by_drawing(r, s))
        return;
    for (int is_whole = 0; is_whole <= has_integer(r); is_whole++) {
        if (!z3_guess(&point, r, s, is_whole) || search_near(r, &point))
            return;
        s->z3 = Z3_USELESS;
    }
}
