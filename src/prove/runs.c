/* Cuts a count into runs on which a formula keeps its sign. Remainders of powers have no terms that
 * can be written down, so they are bounded, and the terms before the bound is outweighed listed. */
#include "prove/changes.h"

#include "formula/functions.h"
#include "formula/sequence.h"
#include "linalg/spectrum/spectrum.h"

enum { MOST_LISTED = 3000 };

static emc_status sum_of_sizes(scalar *norm, const emc_vec *m, long k, emc_context *ctx)
{
    OWNED(emc_vec_release) emc_vec *x = remainder_of_power(NULL, m->at, m->length, scalar_small(k));
    scalar_clear(norm);
    for (long i = 0; i < x->length; i++) {
        TRY(scalar_function(x->at + i, REAL_ABS, x->at[i], ctx));
        scalar_add(norm, *norm, x->at[i]);
    }
    return EMC_OK;
}

/* Numbers such that no coefficient of x^n modulo m exceeds size * rate^n. Multiplying by x^STEPS
 * raises the sum of their sizes by at most rate^STEPS. */
static emc_status bound_remainder(scalar *size, scalar *rate, emc_vec *m, emc_context *ctx)
{
    enum { STEPS = 128, RATE_BITS = 12 };
    SCALAR(norm);
    SCALAR(most);
    for (long i = 0; i < m->length; i++)
        scalar_simplify(m->at + i, ctx);
    for (long i = 0; i < m->length; i++) {
        TRY(sum_of_sizes(&norm, m, STEPS + i, ctx));
        TRY(scalar_max(&most, most, norm, ctx));
    }
    TRY(scalar_power(&most, most, scalar_ratio(1, STEPS), ctx));
    scalar_clear(rate);
    TRY(scalar_fixed_point(&rate->fraction.num, most, SCALAR_ONE, RATE_BITS, ctx));
    scalar_add(rate, *rate, SCALAR_ONE);
    scalar_div_si(rate, *rate, 1 << RATE_BITS);
    scalar_set(size, SCALAR_ONE);
    for (long k = 1; k < STEPS; k++) {
        TRY(sum_of_sizes(&norm, m, k, ctx));
        formula_raise(&most, *rate, k);
        scalar_div(&norm, norm, most);
        TRY(scalar_floor(&norm, norm, ctx));
        scalar_add(&norm, norm, SCALAR_ONE);
        TRY(scalar_max(size, *size, norm, ctx));
    }
    return EMC_OK;
}

/* A sequence in the making: its terms without remainders, and a bound on the size of the rest. */
typedef struct {
    ring *R;
    long variable;
    power_sum *plain, *rest;
    bool splits_root;      /* whether a modulus's greatest real root has a term of its own */
    assignment size, rate; /* by symbol */
    assignment share, root;
} reading;

static void evaluate_monic(scalar *y, const emc_vec *q, scalar x)
{
    scalar_set(y, SCALAR_ONE);
    for (long i = q->length - 1; i >= 0; i--) {
        scalar_mul(y, *y, x);
        scalar_add(y, *y, q->at[i]);
    }
}

static emc_status find_greatest_root(scalar *root, const emc_vec *m, emc_context *ctx)
{
    OWNED(emc_vec_release) emc_vec *reflected = emc_vec_new(m->length + 1);
    for (long i = 0; i <= m->length; i++) {
        scalar_mul_si(reflected->at + i, i < m->length ? m->at[i] : SCALAR_ONE, i % 2 ? -1 : 1);
        scalar_simplify(reflected->at + i, ctx);
    }
    TRY(polynomial_real_root(root, reflected, 0, ctx));
    scalar_neg(root, *root);
    return EMC_OK;
}

/* With m = (x - z) q and r the remainder of x^n modulo q, that modulo m is
 * r + (z^n - r(z)) q / q(z). So a coefficient is its share of z^n, and a rest that is bounded as r
 * is. The symbols of one modulus are neighbours, from `first` on. */
static emc_status split_off_root(reading *job, const emc_vec *m, long first)
{
    emc_context *ctx = job->plain->ctx;
    long d = m->length;
    OWNED(emc_vec_release) emc_vec *q = emc_vec_new(d - 1), *ones = emc_vec_new(d - 2);
    SCALAR(z);
    SCALAR(at_z);
    SCALAR(reach);
    SCALAR(size);
    SCALAR(rate);
    SCALAR(x);
    bool is_simple;
    TRY(find_greatest_root(&z, m, ctx));
    for (long i = d - 2; i >= 0; i--) {
        scalar_set(q->at + i, m->at[i + 1]);
        scalar_simplify(q->at + i, ctx);
        scalar_addmul(q->at + i, z, i == d - 2 ? SCALAR_ONE : q->at[i + 1]);
    }
    evaluate_monic(&at_z, q, z);
    TRY(scalar_test(&is_simple, at_z, NONZERO, ctx));
    TRY(is_simple ? bound_remainder(&size, &rate, q, ctx) : EMC_LIMIT);
    for (long i = 0; i < ones->length; i++)
        ones->at[i] = SCALAR_ONE;
    TRY(scalar_function(&x, REAL_ABS, z, ctx));
    evaluate_monic(&reach, ones, x);
    for (long i = 0; i < d; i++) {
        scalar_div(&x, i < d - 1 ? q->at[i] : SCALAR_ONE, at_z);
        assign(&job->share, first + i, x);
        assign(&job->root, first + i, z);
        assign(&job->rate, first + i, rate);
        TRY(scalar_function(&x, REAL_ABS, x, ctx));
        scalar_mul(&x, x, reach);
        scalar_add(&x, x, SCALAR_ONE);
        scalar_mul(&x, x, size);
        assign(&job->size, first + i, x);
    }
    return EMC_OK;
}

static emc_status bound_monomial(scalar *size, scalar *rate, reading *job, scalar monomial)
{
    SYMBOLS(used, symbols_of(monomial));
    SCALAR(own_size);
    SCALAR(own_rate);
    for (long s = 0; s < used.size; s++) {
        if (used.has[s] && !is_assigned(&job->size, s)) {
            OWNED(emc_vec_release) emc_vec *m = modulus_of(job->R, s);
            long first = s - job->R->symbol[s].index;
            TRY(job->splits_root ? split_off_root(job, m, first)
                                 : bound_remainder(&own_size, &own_rate, m, job->plain->ctx));
            for (long i = 0; i < m->length && !job->splits_root; i++) {
                assign(&job->size, first + i, own_size);
                assign(&job->rate, first + i, own_rate);
            }
        }
        for (long k = used.has[s] ? formula_degree(monomial, s) : 0; k > 0; k--) {
            /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): s was assigned above */
            scalar_mul(size, *size, job->size.value[s]);
            /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference) */
            scalar_mul(rate, *rate, job->rate.value[s]);
        }
    }
    return EMC_OK;
}

/* That needs a lone remainder, and a positive root. */
static emc_status add_share_of_root(reading *job, scalar monomial, scalar c, scalar base,
                                    long degree)
{
    long s = formula_as_symbol(monomial);
    SCALAR(weight);
    SCALAR(ratio);
    bool is_positive = false;
    if (s >= 0 && is_assigned(&job->root, s))
        TRY(scalar_test(&is_positive, job->root.value[s], POSITIVE, job->plain->ctx));
    if (!is_positive)
        return EMC_LIMIT;
    scalar_set(&ratio, base);
    scalar_simplify(&ratio, job->plain->ctx);
    scalar_mul(&ratio, ratio, job->root.value[s]);
    scalar_mul(&weight, c, job->share.value[s]);
    return power_sum_add(job->plain, weight, ratio, degree);
}

static emc_status read_term(reading *job, const struct term *t, scalar given_base)
{
    emc_context *ctx = job->plain->ctx;
    SCALAR(size);
    SCALAR(base);
    SCALAR(weight);
    size = SCALAR_ONE;
    scalar_set(&base, given_base);
    scalar_simplify(&base, ctx);
    TRY(bound_monomial(&size, &base, job, t->monomial));
    formula_of_symbol(&weight, job->R, job->variable);
    bool is_positive;
    TRY(scalar_test(&is_positive, base, POSITIVE, ctx));
    if (!is_positive || !formula_at_count(&weight, t->coefficient, job->R, job->variable, weight))
        return EMC_LIMIT;
    formula_adopt(&weight, job->R);
    OWNED(emc_vec_release) emc_vec *c = formula_coefficients(weight, job->variable);
    for (long k = 0; k < c->length; k++) {
        scalar_simplify(c->at + k, ctx);
        if (job->splits_root && !scalar_is_one(t->monomial))
            TRY(add_share_of_root(job, t->monomial, c->at[k], given_base, k));
        if (!scalar_is_one(t->monomial))
            TRY(scalar_function(c->at + k, REAL_ABS, c->at[k], ctx));
        scalar_mul(c->at + k, c->at[k], size);
        TRY(power_sum_add(scalar_is_one(t->monomial) ? job->plain : job->rest, c->at[k], base, k));
    }
    return EMC_OK;
}

static emc_status read_sequence(reading *job, scalar x)
{
    EXPANSION(e);
    if (!formula_expand(&e, x, job->variable))
        return EMC_LIMIT;
    for (const struct geometric *g = e.term; g < e.term + e.count; g++) {
        SYMBOLS(remainders, remainders_in(g->weight, job->variable));
        SCOPED(term_list_clear) term_list terms = formula_collect(g->weight, remainders);
        for (long k = 0; k < terms.count; k++)
            TRY(read_term(job, terms.term + k, g->base));
    }
    return EMC_OK;
}

/* Once the plain part outweighs the bound for good, the sign stays. Each term before is listed. */
static emc_status list_until_dominated(number_list *changes, const power_sum *plain,
                                       const power_sum *rest)
{
    POWER_SUM(margin, plain->ctx);
    NUMBER_LIST(turns);
    SCALAR(c);
    int sign = 0;
    if (plain->count > 0)
        TRY(scalar_sign(&sign, plain->term[plain->count - 1].c, plain->ctx));
    for (long k = 0; k < plain->count + rest->count; k++) {
        const struct monomial *t =
            k < plain->count ? plain->term + k : rest->term + k - plain->count;
        scalar_mul_si(&c, t->c, k < plain->count ? sign : -1);
        TRY(power_sum_add(&margin, c, t->base, t->degree));
    }
    if (margin.count > 0)
        TRY(scalar_sign(&sign, margin.term[margin.count - 1].c, plain->ctx));
    TRY(margin.count > 0 && sign > 0 ? find_sign_changes(&turns, &margin) : EMC_LIMIT);
    scalar last = turns.count > 0 ? turns.at[turns.count - 1] : SCALAR_ZERO;
    if (fmpz_cmp_si(&last.fraction.num, MOST_LISTED) > 0)
        return EMC_LIMIT;
    for (long n = 1; n <= last.fraction.num; n++)
        number_list_add(changes, scalar_small(n));
    return EMC_OK;
}

static bool find_changes_of_formula(number_list *changes, const region *r, scalar x, long variable,
                                    bool splits_root)
{
    POWER_SUM(plain, r->ctx);
    POWER_SUM(rest, r->ctx);
    reading job = {.R = r->R,
                   .variable = variable,
                   .plain = &plain,
                   .rest = &rest,
                   .splits_root = splits_root};
    emc_status status = read_sequence(&job, x);
    assignment_clear(&job.size);
    assignment_clear(&job.rate);
    assignment_clear(&job.share);
    assignment_clear(&job.root);
    number_list_add(changes, SCALAR_ZERO);
    if (status == EMC_OK)
        status = rest.count ? list_until_dominated(changes, &plain, &rest)
                            : find_sign_changes(changes, &plain);
    return status == EMC_OK || (rest.count > 0 && !splits_root &&
                                find_changes_of_formula(changes, r, x, variable, true));
}

bool add_cuts_of_sequence(number_list *cuts, const region *r, scalar x, long variable)
{
    SCALAR(part);
    SCALAR(value);
    long period = formula_period(x, variable);
    variable_count(&part, r->R, variable);
    bool is_complete = r->R->symbol[variable].direction != 0;
    for (long residue = 0; residue < period && is_complete; residue++) {
        NUMBER_LIST(changes);
        is_complete = formula_shift(&part, x, r->R, variable, period, residue);
        formula_adopt(&part, r->R);
        is_complete = is_complete && find_changes_of_formula(&changes, r, part, variable, false);
        for (scalar *n = changes.at; n < changes.at + changes.count; n++) {
            scalar_mul_si(n, *n, period);
            scalar_add(n, *n, scalar_small(residue));
            formula_of_symbol(&value, r->R, variable);
            formula_at_count(&value, value, r->R, variable, *n);
            number_list_add(cuts, value);
        }
    }
    return is_complete;
}
