/* Taking formulas apart. */
#include "formula/ring.h"

#include "base/memory.h"

#include <flint/fmpz_mpoly_factor.h>

/* The terms in a polynomial that is still factored in full, and still freed of squares. */
enum { MOST_FACTORED = 20000, MOST_FACTORED_DEGREE = 400, MOST_SEPARATED = 200000 };

static void from_polynomial(scalar *x, ring *R, const fmpz_mpoly_t p)
{
    formula *f = formula_new(R);
    fmpz_mpoly_set(&f->q->num, p, R->polynomials);
    formula_finish(x, f);
}

void formula_split(scalar *numerator, scalar *denominator, scalar x)
{
    SCALAR(top);
    SCALAR(bottom);
    if (scalar_is_rational(x)) {
        scalar_set(&top, scalar_of_integer(&x.fraction.num));
        scalar_set(&bottom, scalar_of_integer(&x.fraction.den));
    } else if (fmpz_mpoly_is_one(&formula_of(x)->q->den, ring_of(x)->polynomials)) {
        scalar_set(&top, x);
        bottom = SCALAR_ONE;
    } else {
        if (numerator)
            from_polynomial(&top, ring_of(x), &formula_of(x)->q->num);
        from_polynomial(&bottom, ring_of(x), &formula_of(x)->q->den);
    }
    if (numerator)
        scalar_swap(numerator, &top);
    if (denominator)
        scalar_swap(denominator, &bottom);
}

long formula_length(scalar x)
{
    return symbolic_type_of(x) ? formula_of(x)->q->num.length + formula_of(x)->q->den.length : 2;
}

long formula_degree(scalar x, long s)
{
    return symbolic_type_of(x)
               ? fmpz_mpoly_degree_si(&formula_of(x)->q->num, s, ring_of(x)->polynomials)
               : 0;
}

emc_vec *formula_coefficients(scalar x, long s)
{
    emc_vec *coefficients = emc_vec_new(formula_degree(x, s) + 1);
    if (coefficients->length == 1) {
        scalar_set(coefficients->at, x);
        return coefficients;
    }
    ring *R = ring_of(x);
    SCALAR(denominator);
    formula_split(NULL, &denominator, x);
    fmpz_mpoly_univar_t sorted;
    fmpz_mpoly_univar_init(sorted, R->polynomials);
    fmpz_mpoly_to_univar(sorted, &formula_of(x)->q->num, s, R->polynomials);
    ring_afford(R, (double)formula_length(x));
    for (long k = 0; k < sorted->length; k++) {
        formula *f = formula_new(R);
        fmpz_mpoly_swap(&f->q->num, sorted->coeffs + k, R->polynomials);
        scalar *c = coefficients->at + sorted->exps[k];
        formula_finish(c, f);
        scalar_div(c, *c, denominator);
    }
    fmpz_mpoly_univar_clear(sorted, R->polynomials);
    return coefficients;
}

emc_status scalar_coefficients(emc_vec **coefficients, scalar x, scalar t, emc_context *ctx)
{
    TRY(require_known_formula(ctx, x));
    long s = formula_as_symbol(t);
    SCALAR(denominator);
    if (symbolic_type_of(x))
        formula_split(NULL, &denominator, x);
    *coefficients = NULL;
    if (formula_depends_on(denominator, s))
        return EMC_OK;
    OWNED(emc_vec_release) emc_vec *found = formula_coefficients(x, s);
    for (scalar *c = found->at; c < found->at + found->length; c++) {
        if (formula_depends_on(*c, s))
            return EMC_OK;
        if (symbolic_type_of(*c))
            symbolic_type_of(*c)->simplify(c);
    }
    *coefficients = TAKE(found);
    return EMC_OK;
}

void factorisation_clear(factorisation *f)
{
    for (long k = 0; k < f->count; k++)
        scalar_clear(&f->factor[k].base);
    deallocate(f->factor);
    scalar_clear(&f->constant);
}

/* FLINT's own way to say that it could not factor p is to return 0. */
static bool find_factors(fmpz_mpoly_factor_t found, const fmpz_mpoly_t p, ring *R)
{
    long degree = fmpz_mpoly_total_degree_si(p, R->polynomials);
    if (!ring_afford(R, 200.0 * (double)(p->length * FLINT_MIN(degree, 50))))
        return false;
    if (degree > 1 && p->length <= MOST_FACTORED && degree <= MOST_FACTORED_DEGREE)
        return fmpz_mpoly_factor(found, p, R->polynomials);
    return degree > 1 && p->length <= MOST_SEPARATED &&
           fmpz_mpoly_factor_squarefree(found, p, R->polynomials);
}

/* The factor is made primitive, and the constant takes what it gives up. */
static void add_factor(factorisation *f, const fmpz_mpoly_t p, long exponent, ring *R)
{
    SCALAR(content);
    for (long t = 0; t < p->length && !scalar_is_one(content); t++)
        fmpz_gcd(&content.fraction.num, &content.fraction.num, p->coeffs + t);
    scalar_mul_si(&content, content, fmpz_sgn(p->coeffs));
    if (!fmpz_mpoly_is_fmpz(p, R->polynomials)) {
        formula *base = formula_new(R);
        fmpz_mpoly_scalar_divexact_fmpz(&base->q->num, p, &content.fraction.num, R->polynomials);
        f->factor = reserve(f->factor, &f->capacity, f->count + 1, sizeof *f->factor);
        f->factor[f->count] = (struct factor){SCALAR_ZERO, exponent};
        formula_finish(&f->factor[f->count++].base, base);
    }
    formula_raise(&content, content, exponent);
    scalar_mul(&f->constant, f->constant, content);
}

static void add_factors(factorisation *f, const fmpz_mpoly_t p, long side, ring *R)
{
    fmpz_mpoly_factor_t found;
    fmpz_mpoly_factor_init(found, R->polynomials);
    if (find_factors(found, p, R)) {
        (side > 0 ? scalar_mul : scalar_div)(&f->constant, f->constant,
                                             scalar_of_integer(found->constant));
        fmpz_mpoly_factor_sort(found, R->polynomials);
        for (long k = 0; k < found->num; k++)
            add_factor(f, found->poly + k, side * found->exp[k], R);
    } else {
        add_factor(f, p, side, R);
    }
    fmpz_mpoly_factor_clear(found, R->polynomials);
}

factorisation formula_factor(scalar x)
{
    factorisation f = {.constant = SCALAR_ONE};
    if (!symbolic_type_of(x)) {
        scalar_set(&f.constant, x);
    } else if (!formula_is_known(x)) {
        f = (factorisation){SCALAR_ONE, allocate(1, sizeof *f.factor), 1, 1};
        f.factor[0] = (struct factor){SCALAR_ZERO, 1};
        scalar_set(&f.factor[0].base, x);
    } else {
        add_factors(&f, &formula_of(x)->q->num, 1, ring_of(x));
        add_factors(&f, &formula_of(x)->q->den, -1, ring_of(x));
    }
    return f;
}

void symbol_set_clear(symbol_set *set)
{
    deallocate(set->has);
}

static void mark_symbols(symbol_set set, const formula *f)
{
    OWNED(deallocate)
    int *used = allocate(fmpz_mpoly_ctx_nvars(f->ring->polynomials), sizeof *used);
    fmpz_mpoly_q_used_vars(used, f->q, f->ring->polynomials);
    for (long s = 0; s < set.size; s++)
        set.has[s] |= used[s] != 0;
}

symbol_set symbols_of(scalar x)
{
    if (!symbolic_type_of(x))
        return (symbol_set){0};
    symbol_set set = {ring_of(x)->symbols, allocate(ring_of(x)->symbols, sizeof(bool))};
    mark_symbols(set, formula_of(x));
    return set;
}

/* A symbol's operands hold only earlier ones. */
static void mark_operands(symbol_set set, const ring *R)
{
    for (long s = set.size - 1; s >= 0; s--)
        for (long k = 0; set.has[s] && k < R->symbol[s].operands; k++)
            mark_symbols(set, R->symbol[s].operand[k]);
}

symbol_set symbols_within(scalar x)
{
    symbol_set set = symbols_of(x);
    if (set.size > 0)
        mark_operands(set, ring_of(x));
    return set;
}

bool formula_depends_on(scalar x, long s)
{
    SYMBOLS(used, symbols_within(x));
    return used.has && symbol_set_has(used, s);
}

bool symbol_depends_on(const ring *R, long s, long other)
{
    SYMBOLS(used, ((symbol_set){s + 1, allocate(s + 1, sizeof(bool))}));
    used.has[s] = true;
    mark_operands(used, R);
    return symbol_set_has(used, other);
}

long formula_as_symbol(scalar x)
{
    if (!symbolic_type_of(x) || formula_length(x) != 2)
        return -1;
    const ring *R = ring_of(x);
    for (long s = 0; s < R->symbols; s++)
        if (fmpz_mpoly_is_gen(&formula_of(x)->q->num, s, R->polynomials))
            return fmpz_mpoly_is_one(&formula_of(x)->q->den, R->polynomials) ? s : -1;
    return -1;
}

long formula_lone_variable(scalar x)
{
    SYMBOLS(used, symbols_within(x));
    long found = NO_VARIABLE;
    for (long s = 0; s < used.size; s++)
        if (used.has[s] && symbol_is_variable(ring_of(x)->symbol + s))
            found = found == NO_VARIABLE ? s : MANY_VARIABLES;
    return found;
}

bool formula_is_whole(scalar x)
{
    if (!symbolic_type_of(x) || !formula_is_known(x))
        return scalar_is_integer(x);
    SYMBOLS(used, symbols_of(x));
    for (long s = 0; s < used.size; s++)
        if (used.has[s] && ring_of(x)->symbol[s].kind != SYMBOL_INTEGER)
            return false;
    return fmpz_mpoly_is_one(&formula_of(x)->q->den, ring_of(x)->polynomials);
}

void term_list_clear(term_list *terms)
{
    for (long k = 0; k < terms->count; k++) {
        scalar_clear(&terms->term[k].monomial);
        scalar_clear(&terms->term[k].coefficient);
    }
    deallocate(terms->term);
}

/* Adds x times a monomial, where x is free of the symbols before s. */
static void collect_from(term_list *terms, scalar monomial, scalar x, symbol_set symbols, long s)
{
    while (s < symbols.size && (!symbols.has[s] || formula_degree(x, s) == 0))
        s++;
    if (s == symbols.size) {
        terms->term = reserve(terms->term, &terms->capacity, terms->count + 1, sizeof *terms->term);
        struct term *t = terms->term + terms->count++;
        t->monomial = t->coefficient = SCALAR_ZERO;
        scalar_set(&t->monomial, monomial);
        scalar_set(&t->coefficient, x);
        return;
    }
    OWNED(emc_vec_release) emc_vec *c = formula_coefficients(x, s);
    SCALAR(power);
    for (long k = 0; k < c->length; k++) {
        if (scalar_is_zero(c->at[k]))
            continue;
        formula_of_symbol(&power, ring_of(x), s);
        formula_raise(&power, power, k);
        scalar_mul(&power, power, monomial);
        collect_from(terms, power, c->at[k], symbols, s + 1);
    }
}

term_list formula_collect(scalar x, symbol_set symbols)
{
    term_list terms = {0};
    if (!scalar_is_zero(x))
        collect_from(&terms, SCALAR_ONE, x, symbols, 0);
    return terms;
}

bool has_negative_constant(scalar x)
{
    const fmpz_mpoly_struct *terms = &formula_of(x)->q->num;
    const fmpz_mpoly_ctx_struct *polynomials = ring_of(x)->polynomials;
    OWNED(formula_free) formula *last = formula_new(ring_of(x));
    fmpz_mpoly_get_term(&last->q->num, terms, terms->length - 1, polynomials);
    return fmpz_mpoly_is_fmpz(&last->q->num, polynomials) && fmpz_sgn(last->q->num.coeffs) < 0;
}
