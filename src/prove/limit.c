/* How a formula behaves as an integer grows. Along each residue of its period, a numerator or a
 * denominator is c n^degree base^n, and terms that are negligible beside that. */
#include "prove/exploration.h"

#include "formula/sequence.h"
#include "formula/substitute.h"
#include "prove/region.h"

typedef struct {
    scalar c, base; /* c is 0 if there are only remainders */
    long degree;
    scalar rest; /* the greatest base that multiplies a remainder, or -1; those tend to 0 */
} leading_term;

static void leading_term_clear(leading_term *t)
{
    scalar_clear(&t->c);
    scalar_clear(&t->base);
    scalar_clear(&t->rest);
}

#define LEADING_TERM(name)                                                                         \
    SCOPED(leading_term_clear) leading_term name = {SCALAR_ZERO, SCALAR_ZERO, 0, {{-1, 1}}}

/* Schur and Cohn: the roots of a monic p lie inside the unit circle just when |p(0)| < 1 and those
 * of (p(x) - p(0) x^d p(1/x)) / x do. */
static emc_status is_stable(bool *stable, const emc_vec *modulus, emc_context *ctx)
{
    OWNED(emc_vec_release) emc_vec *m = vec_copy(modulus);
    SCALAR(lead);
    *stable = true;
    for (long d = m->length; d > 0 && *stable; d--) {
        scalar_set(&lead, SCALAR_ONE);
        scalar_submul(&lead, m->at[0], m->at[0]);
        TRY(scalar_test(stable, lead, POSITIVE, ctx));
        OWNED(emc_vec_release) emc_vec *before = vec_copy(m);
        for (long i = 1; i < d && *stable; i++) {
            scalar_set(m->at + i - 1, before->at[i]);
            scalar_submul(m->at + i - 1, before->at[0], before->at[d - i]);
            scalar_div(m->at + i - 1, m->at[i - 1], lead);
        }
    }
    return EMC_OK;
}

/* Takes the remainders out of a weight, and notes its base if there were any. */
static emc_status drop_remainders(leading_term *t, struct geometric *g, long variable,
                                  emc_context *ctx)
{
    SYMBOLS(remainders, remainders_in(g->weight, variable));
    for (long s = 0; s < remainders.size; s++) {
        if (!remainders.has[s])
            continue;
        OWNED(emc_vec_release) emc_vec *m = modulus_of(ring_of(g->weight), s);
        bool stable;
        TRY(is_stable(&stable, m, ctx));
        if (!stable)
            return fail_undecided_on(ctx, "the growth of", g->weight);
        TRY(scalar_max(&t->rest, t->rest, g->base, ctx));
    }
    SCOPED(term_list_clear) term_list terms = formula_collect(g->weight, remainders);
    bool has_plain = terms.count > 0 && scalar_is_one(terms.term->monomial);
    scalar_set(&g->weight, has_plain ? terms.term->coefficient : SCALAR_ZERO);
    return EMC_OK;
}

/* Moves all the weight of the greatest base to one term, which it gives; NULL if none is left. */
static emc_status gather_greatest(struct geometric **best, expansion *e, emc_context *ctx)
{
    *best = NULL;
    for (struct geometric *g = e->term; g < e->term + e->count; g++) {
        int order = 1;
        if (scalar_is_zero(g->weight))
            continue;
        if (*best)
            TRY(scalar_compare(&order, g->base, (*best)->base, ctx));
        if (order == 0) {
            scalar_add(&(*best)->weight, (*best)->weight, g->weight);
            scalar_clear(&g->weight);
        }
        *best = order > 0 ? g : *best;
    }
    return EMC_OK;
}

static emc_status find_leading_term(leading_term *t, scalar x, long variable, emc_context *ctx)
{
    EXPANSION(e);
    if (!formula_expand(&e, x, variable))
        return fail_undecided_on(ctx, "the growth of", x);
    for (long k = 0; k < e.count; k++)
        TRY(drop_remainders(t, e.term + k, variable, ctx));
    for (struct geometric *best;; scalar_clear(&best->weight)) {
        bool counts = false;
        TRY(gather_greatest(&best, &e, ctx));
        if (best)
            TRY(scalar_test(&counts, best->base, NONZERO, ctx));
        if (!counts)
            return EMC_OK;
        OWNED(emc_vec_release) emc_vec *c = formula_coefficients(best->weight, variable);
        for (t->degree = c->length - 1; t->degree >= 0; t->degree--) {
            TRY(scalar_test(&counts, c->at[t->degree], NONZERO, ctx));
            if (counts) {
                scalar_set(&t->c, c->at[t->degree]);
                scalar_set(&t->base, best->base);
                return EMC_OK;
            }
        }
    }
}

/* Fails unless the remainders of t are negligible beside the leading term of `scale`. */
static emc_status require_outweighed(emc_context *ctx, const leading_term *t,
                                     const leading_term *scale, scalar x)
{
    bool holds = scalar_identical(t->rest, scalar_small(-1));
    if (!holds && !scalar_is_zero(scale->c))
        TRY(scalar_test_difference(&holds, t->rest, scale->base, NONPOSITIVE, ctx));
    return holds ? EMC_OK : fail_undecided_on(ctx, "the growth of", x);
}

/* Both leading terms along one residue. */
static emc_status find_both(leading_term *above, leading_term *below, scalar x, const binding *b,
                            long period, long residue, emc_context *ctx)
{
    ring *R = ring_of(b->value);
    SCALAR(top);
    SCALAR(bottom);
    formula_split(&top, &bottom, x);
    if (!formula_shift(&top, top, R, b->variable, period, residue) ||
        !formula_shift(&bottom, bottom, R, b->variable, period, residue))
        return fail_undecided_on(ctx, "the growth of", x);
    formula_adopt(&top, R);
    formula_adopt(&bottom, R);
    TRY(find_leading_term(above, top, b->variable, ctx));
    TRY(find_leading_term(below, bottom, b->variable, ctx));
    if (scalar_is_zero(below->c))
        return fail_undecided_on(ctx, "the growth of", x);
    return require_outweighed(ctx, below, below, x);
}

/* Starts a large binding, and puts it for a far one. What can be expanded then is built from
 * polynomials and exponentials, so it does between the integers what it does at them. */
static emc_status put_integer(scalar *y, binding *large, scalar x, const binding *far)
{
    binding_begin(large, far->e, far->e->R->symbol[far->variable].name);
    return formula_put(y, x, far->variable, large->value)
               ? EMC_OK
               : fail_undecided_on(far->e->ctx, "the growth of", x);
}

emc_status eventual_sign(sign_set *signs, scalar x, const binding *b, emc_context *ctx)
{
    if (b->kind == BOUND_FAR) {
        SCALAR(y);
        SCOPED(binding_end) binding large = {.kind = BOUND_LARGE, .place = SCALAR_ZERO};
        TRY(put_integer(&y, &large, x, b));
        return eventual_sign(signs, y, &large, ctx);
    }
    *signs = 0;
    for (long residue = 0, period = formula_period(x, b->variable); residue < period; residue++) {
        LEADING_TERM(above);
        LEADING_TERM(below);
        int sign;
        TRY(find_both(&above, &below, x, b, period, residue, ctx));
        TRY(require_outweighed(ctx, &above, &above, x));
        scalar_div(&above.c, above.c, below.c);
        TRY(scalar_sign(&sign, above.c, ctx));
        *signs |= sign_alone(sign);
    }
    return EMC_OK;
}

static emc_status limit_along(scalar *limit, scalar x, const binding *b, long period, long residue,
                              emc_context *ctx)
{
    LEADING_TERM(above);
    LEADING_TERM(below);
    int order = -1;
    bool is_positive;
    TRY(find_both(&above, &below, x, b, period, residue, ctx));
    if (!scalar_is_zero(above.c))
        TRY(scalar_compare(&order, above.base, below.base, ctx));
    order = order ? order : (above.degree > below.degree) - (above.degree < below.degree);
    TRY(require_outweighed(ctx, &above, order > 0 ? &above : &below, x));
    scalar_div(limit, order < 0 ? SCALAR_ZERO : above.c, below.c);
    if (order <= 0)
        return EMC_OK;
    TRY(scalar_test(&is_positive, *limit, POSITIVE, ctx));
    scalar_set(limit, SCALAR_INFINITY);
    return is_positive ? EMC_OK
                       : fail(ctx, "%s has no limit: it has no lower bound", scalar_brief(x).text);
}

emc_status formula_limit(scalar *limit, scalar x, const binding *b, emc_context *ctx)
{
    TRY(require_known_formula(ctx, x));
    SCALAR(first);
    SCALAR(other);
    if (b->kind == BOUND_FAR) {
        SCOPED(binding_end) binding large = {.kind = BOUND_LARGE, .place = SCALAR_ZERO};
        TRY(put_integer(&other, &large, x, b));
        return formula_limit(limit, other, &large, ctx);
    }
    scalar_set(&first, x);
    long period = formula_depends_on(x, b->variable) ? formula_period(x, b->variable) : 0;
    for (long residue = 0; residue < period; residue++) {
        bool agrees = true;
        TRY(limit_along(residue == 0 ? &first : &other, x, b, period, residue, ctx));
        if (residue > 0)
            TRY(scalar_equal(&agrees, first, other, ctx));
        if (!agrees)
            return fail(ctx, "%s has no limit: it keeps coming near both %s and %s",
                        scalar_brief(x).text, scalar_brief(first).text, scalar_brief(other).text);
    }
    scalar_swap(limit, &first);
    return EMC_OK;
}
