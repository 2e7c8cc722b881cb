/* Formulas as text, in the language or for LaTeX's math mode: factored, unless they are long, and
 * with the powers to one variable gathered under one base. */
#include "formula/functions.h"

#include "base/memory.h"
#include "formula/names.h"
#include "number/fraction.h"
#include "number/real/operation.h"

enum { MOST_FACTORED = 120, MOST_FACTORED_BITS = 256 };

typedef struct {
    text_buffer *text;
    ring *R;
    bool is_latex;
} writer;

static void write_formula(writer w, scalar x);

static void say(writer w, const char *plain, const char *latex)
{
    text_add(w.text, w.is_latex ? latex : plain);
}

static void write_bracketed(writer w, scalar x, void (*write)(writer, scalar))
{
    say(w, "(", "\\left(");
    write(w, x);
    say(w, ")", "\\right)");
}

static bool is_atom(const ring *R, scalar x)
{
    long s = formula_as_symbol(x);
    return s >= 0 ? symbol_is_variable(R->symbol + s)
                  : scalar_is_integer(x) && fmpq_sgn(&x.fraction) >= 0;
}

static void write_atom(writer w, scalar x)
{
    if (is_atom(w.R, x))
        write_formula(w, x);
    else
        write_bracketed(w, x, write_formula);
}

static void write_exponent(writer w, scalar k)
{
    if (scalar_is_one(k))
        return;
    say(w, "^", "^{");
    (w.is_latex ? write_formula : write_atom)(w, k);
    say(w, "", "}");
}

static void write_call(writer w, int function, scalar x)
{
    static const char *const names[][2] = {
        [REAL_SQRT] = {"sqrt", "\\sqrt"},
        [REAL_EXP] = {"exp", "\\exp"},
        [REAL_LOG] = {"log", "\\log"},
        [REAL_SIN] = {"sin", "\\sin"},
        [REAL_COS] = {"cos", "\\cos"},
        [REAL_NORMAL_CDF] = {"normal_cdf", "\\Phi"},
        [REAL_NORMAL_QUANTILE] = {"normal_quantile", "\\Phi^{-1}"},
    };
    text_add(w.text, names[function][w.is_latex]);
    say(w, "(", function == REAL_SQRT ? "{" : "\\left(");
    write_formula(w, x);
    say(w, ")", function == REAL_SQRT ? "}" : "\\right)");
}

/* Row 0 of a power of the companion matrix holds the coefficients of that power of x. */
static void write_remainder(writer w, long s)
{
    long d = w.R->symbol[s].operands - 1;
    SCALAR(x);
    say(w, "([[", "\\left(\\left[\\begin{array}{");
    text_add_repeated(w.text, 'c', w.is_latex ? d : 0);
    say(w, "", "}");
    for (long i = 0; i < d; i++)
        for (long j = 0; j < d; j++) {
            if (i + j > 0)
                say(w, j > 0 ? ", " : "], [", j > 0 ? " & " : " \\\\ ");
            symbol_operand(&x, w.R, s, 1 + j);
            scalar_neg(&x, x);
            write_formula(w, i == d - 1 ? x : scalar_small(j == i + 1));
        }
    say(w, "]]", "\\end{array}\\right]");
    symbol_operand(&x, w.R, s, 0);
    write_exponent(w, x);
    text_printf(w.text, w.is_latex ? "\\right)_{0,%ld}" : ")[0][%ld]", w.R->symbol[s].index);
}

static void write_constant(writer w, scalar x)
{
    bool is_call = operation_of(x) < REAL_FUNCTION_COUNT || operation_of(x) == OPERATION_NONE;
    say(w, is_call ? "" : "(", is_call ? "" : "\\left(");
    if (!(w.is_latex ? text_add_latex_expression : text_add_expression)(w.text, x)) {
        say(w, "(≈ ", "(\\approx ");
        text_printf(w.text, "%s)", scalar_brief(x).text + sizeof "about");
    }
    say(w, is_call ? "" : ")", is_call ? "" : "\\right)");
}

static void write_symbol(writer w, long s, long k)
{
    const symbol *at = w.R->symbol + s;
    SCALAR(x);
    SCALAR(y);
    if (at->operands > 0) {
        symbol_operand(&x, w.R, s, 0);
        symbol_operand(&y, w.R, s, at->operands > 1);
    }
    if (at->kind == SYMBOL_EXP) {
        scalar_mul_si(&x, x, k);
        write_call(w, REAL_EXP, x);
        return;
    }
    if (at->kind == SYMBOL_POWER || (at->kind == SYMBOL_FUNCTION && at->operands == 2)) {
        if (at->kind == SYMBOL_POWER)
            scalar_swap(&x, &y);
        scalar_mul_si(&y, y, k);
        write_atom(w, x);
        write_exponent(w, y);
        return;
    }
    bool is_grouped = k > 1 && !symbol_is_variable(at);
    say(w, "", is_grouped ? "{" : "");
    if (symbol_is_variable(at))
        (w.is_latex ? text_add_latex_name : text_add)(w.text, at->name);
    else if (at->kind == SYMBOL_CONSTANT)
        write_constant(w, at->constant);
    else if (at->kind == SYMBOL_REMAINDER)
        write_remainder(w, s);
    else
        write_call(w, (int)at->index, x);
    say(w, "", is_grouped ? "}" : "");
    if (k > 1)
        text_printf(w.text, w.is_latex ? "^{%ld}" : "^%ld", k);
}

static void write_sign(writer w, bool is_negative, bool is_first)
{
    text_add(w.text, is_first ? (is_negative ? "-" : "") : is_negative ? " - " : " + ");
}

static void separate(writer w, long *written)
{
    if ((*written)++ > 0)
        say(w, " * ", " \\, ");
}

/* The terms run backward if that puts a positive one first: 1 - p. */
static void write_polynomial(writer w, scalar x)
{
    OWNED(formula_free) formula *own = symbolic_type_of(x) ? NULL : formula_copy(w.R, x);
    const fmpz_mpoly_struct *p = &(own ? own : formula_of(x))->q->num;
    OWNED(deallocate)
    ulong *power = allocate(fmpz_mpoly_ctx_nvars(w.R->polynomials), sizeof(ulong));
    INTEGER(size);
    long first = 0;
    for (long t = p->length - 1; t > 0 && first == 0 && fmpz_sgn(p->coeffs) < 0; t--)
        first = fmpz_sgn(p->coeffs + t) > 0 ? t : 0;
    for (long i = 0; i < p->length; i++) {
        long t = i == 0 ? first : i - (i <= first), written = 0;
        fmpz_mpoly_get_term_exp_ui(power, p, t, w.R->polynomials);
        fmpz_abs(size, p->coeffs + t);
        write_sign(w, fmpz_sgn(p->coeffs + t) < 0, i == 0);
        if (!fmpz_is_one(size) && ++written)
            text_add_integer(w.text, size);
        for (long s = 0; s < w.R->symbols; s++) {
            if (power[s] == 0)
                continue;
            separate(w, &written);
            write_symbol(w, s, (long)power[s]);
        }
        text_add(w.text, written ? "" : "1");
    }
}

static symbol_set powers_in(scalar x)
{
    symbol_set set = symbols_of(x);
    for (long s = 0; s < set.size; s++)
        set.has[s] &= ring_of(x)->symbol[s].kind == SYMBOL_POWER;
    return set;
}

static bool has_powers(scalar x)
{
    SYMBOLS(powers, powers_in(x));
    for (long s = 0; s < powers.size; s++)
        if (powers.has[s])
            return true;
    return false;
}

static void write_product(writer w, scalar x, bool is_first);

/* A polynomial, which may have been divided by powers. Its terms without them come first, and the
 * coefficient of each is factored. */
static void write_sum(writer w, scalar x)
{
    if (!has_powers(x)) {
        write_polynomial(w, x);
        return;
    }
    SYMBOLS(powers, powers_in(x));
    SCALAR(top);
    SCALAR(bottom);
    formula_split(&top, &bottom, x);
    for (long s = 0; s < powers.size; s++)
        powers.has[s] |= w.R->symbol[s].kind == SYMBOL_INTEGER;
    SCOPED(term_list_clear) term_list terms = formula_collect(top, powers);
    long written = 0;
    for (int pass = 0; pass < 2; pass++)
        for (long k = terms.count - 1; k >= 0; k--) {
            scalar_div(&top, terms.term[k].monomial, bottom);
            bool is_due = has_powers(top) == pass;
            scalar_mul(&top, top, terms.term[k].coefficient);
            if (is_due)
                write_product(w, top, written++ == 0);
        }
}

/* A product: its powers, each a base and an exponent, and the factors of the rest. */
typedef struct {
    scalar base[MOST_COUNTS], exponent[MOST_COUNTS];
    long powers;
    factorisation rest;
} product;

static void product_clear(product *p)
{
    for (long k = 0; k < p->powers; k++) {
        scalar_clear(p->base + k);
        scalar_clear(p->exponent + k);
    }
    factorisation_clear(&p->rest);
}

/* Moves a factor of x that is a power into the product. */
static void take_power(product *p, scalar *x, ring *R, const struct factor *f)
{
    SCALAR(part);
    long s = formula_as_symbol(f->base), k = 0;
    symbol_operand(&part, R, s, 0);
    while (k < p->powers && !formula_same(p->exponent[k], part))
        k++;
    if (k == MOST_COUNTS)
        return;
    if (k == p->powers++)
        p->base[k] = p->exponent[k] = SCALAR_ONE;
    else
        p->powers--;
    scalar_set(p->exponent + k, part);
    symbol_operand(&part, R, s, 1);
    formula_raise(&part, part, f->exponent);
    scalar_mul(p->base + k, p->base[k], part);
    formula_raise(&part, f->base, f->exponent);
    scalar_div(x, *x, part);
}

/* Turns b x^(N - 1) into (b / x) x^N, where that divides by nothing new. */
static void simplify_exponent(scalar *x, scalar base, scalar *exponent)
{
    OWNED(emc_vec_release)
    emc_vec *c = formula_coefficients(*exponent, formula_lone_variable(*exponent));
    SCALAR(moved);
    SCALAR(before);
    SCALAR(after);
    if (scalar_is_zero(base) || scalar_bits(c->at[0]) > 6)
        return;
    formula_raise(&moved, base, c->at[0].fraction.num);
    scalar_mul(&moved, *x, moved);
    formula_split(NULL, &before, *x);
    formula_split(NULL, &after, moved);
    scalar_div(&after, before, after);
    formula_split(NULL, &after, after);
    if (scalar_is_rational(after)) {
        scalar_swap(x, &moved);
        scalar_sub(exponent, *exponent, c->at[0]);
    }
}

static bool is_power(const ring *R, scalar x)
{
    return formula_as_symbol(x) >= 0 && R->symbol[formula_as_symbol(x)].kind == SYMBOL_POWER;
}

/* A power that divides goes into a sum of powers, if there is one: 1 - (1/2)^N. */
static product product_of(ring *R, scalar whole)
{
    product p = {0};
    SCALAR(x);
    SCALAR(divisor);
    SCALAR(part);
    scalar_set(&x, whole);
    divisor = SCALAR_ONE;
    FACTORISATION(parts, x);
    bool has_sum = false;
    for (const struct factor *f = parts.factor; f < parts.factor + parts.count; f++)
        has_sum |= f->exponent == 1 && has_powers(f->base) && !is_power(R, f->base);
    for (const struct factor *f = parts.factor; f < parts.factor + parts.count; f++) {
        if (is_power(R, f->base) && has_sum && f->exponent < 0) {
            formula_raise(&part, f->base, -f->exponent);
            scalar_mul(&divisor, divisor, part);
        } else if (is_power(R, f->base)) {
            take_power(&p, &x, R, f);
        }
    }
    for (long k = 0; k < p.powers; k++)
        simplify_exponent(&x, p.base[k], p.exponent + k);
    scalar_mul(&x, x, divisor);
    p.rest = formula_factor(x);
    for (struct factor *f = p.rest.factor; f < p.rest.factor + p.rest.count; f++)
        if (f->exponent == 1 && has_powers(f->base)) {
            scalar_div(&f->base, f->base, divisor);
            return p;
        }
    if (!scalar_is_one(divisor)) {
        scalar_div(&x, x, divisor);
        factorisation_clear(&p.rest);
        p.rest = formula_factor(x);
    }
    return p;
}

/* The sign of a polynomial's last term, which is its constant if it has one. */
static int last_sign(scalar x)
{
    const fmpz_mpoly_struct *p = &formula_of(x)->q->num;
    return fmpz_sgn(p->coeffs + p->length - 1);
}

static void negate_factor(factorisation *parts, struct factor *f)
{
    scalar_neg(&f->base, f->base);
    scalar_mul_si(&parts->constant, parts->constant, f->exponent % 2 ? -1 : 1);
}

/* Readers write 1 - p but N - 1, and like a product with no sign before it. */
static void choose_signs(factorisation *parts)
{
    struct factor *turnable = NULL;
    for (struct factor *f = parts->factor; f < parts->factor + parts->count; f++) {
        if (last_sign(f->base) > 0)
            continue;
        SCALAR(denominator);
        formula_split(NULL, &denominator, f->base);
        if (!formula_is_whole(f->base) && scalar_is_one(denominator) &&
            has_negative_constant(f->base))
            negate_factor(parts, f);
        if (f->exponent % 2 && !formula_is_whole(f->base) && (!turnable || f->exponent > 0))
            turnable = !turnable || turnable->exponent < 0 || has_powers(f->base) ? f : turnable;
    }
    if (turnable && fmpq_sgn(&parts->constant.fraction) < 0)
        negate_factor(parts, turnable);
}

/* Lone symbols in their own order, and then sums from the shortest. */
static void sort_factors(factorisation *parts)
{
    OWNED(deallocate) long *rank = allocate(parts->count, sizeof *rank);
    for (long k = 0; k < parts->count; k++) {
        struct factor f = parts->factor[k];
        long s = formula_as_symbol(f.base), place = k;
        long own = s >= 0 ? s : ring_of(f.base)->symbols + formula_length(f.base);
        for (; place > 0 && rank[place - 1] >= own; place--) {
            rank[place] = rank[place - 1];
            parts->factor[place] = parts->factor[place - 1];
        }
        rank[place] = own;
        parts->factor[place] = f;
    }
}

static long count_side(const product *p, int side)
{
    const fmpq *c = &p->rest.constant.fraction;
    long count = !fmpz_is_pm1(side > 0 ? &c->num : &c->den) + (side > 0 ? p->powers : 0);
    for (long k = 0; k < p->rest.count; k++)
        count += p->rest.factor[k].exponent * side > 0;
    return count;
}

/* `is_enclosed` says that a single sum needs no brackets. */
static void write_side(writer w, const product *p, int side, bool is_enclosed)
{
    INTEGER(size);
    fmpz_abs(size, side > 0 ? &p->rest.constant.fraction.num : &p->rest.constant.fraction.den);
    long written = 0;
    if ((!fmpz_is_one(size) || count_side(p, side) == 0) && ++written)
        text_add_integer(w.text, size);
    for (const struct factor *f = p->rest.factor; f < p->rest.factor + p->rest.count; f++) {
        long s = formula_as_symbol(f->base), exponent = f->exponent * side;
        if (exponent < 0)
            continue;
        separate(w, &written);
        if (s >= 0)
            write_symbol(w, s, exponent);
        else if (is_enclosed && exponent == 1 && count_side(p, side) == 1)
            write_sum(w, f->base);
        else
            write_bracketed(w, f->base, write_sum);
        write_exponent(w, scalar_small(s >= 0 ? 1 : exponent));
    }
    for (long k = 0; side > 0 && k < p->powers; k++) {
        separate(w, &written);
        write_atom(w, p->base[k]);
        write_exponent(w, p->exponent[k]);
    }
}

static void write_product(writer w, scalar x, bool is_first)
{
    SCOPED(product_clear) product p = product_of(w.R, x);
    choose_signs(&p.rest);
    sort_factors(&p.rest);
    bool is_negative = fmpq_sgn(&p.rest.constant.fraction) < 0;
    long below = count_side(&p, -1);
    write_sign(w, is_negative, is_first);
    say(w, "", below ? "\\frac{" : "");
    write_side(w, &p, 1, below ? w.is_latex : is_first && !is_negative);
    if (below == 0)
        return;
    say(w, below > 1 ? " / (" : " / ", "}{");
    write_side(w, &p, -1, w.is_latex);
    say(w, below > 1 ? ")" : "", "}");
}

static void write_formula(writer w, scalar x)
{
    if (scalar_is_rational(x) && (!w.is_latex || scalar_is_integer(x))) {
        text_add_fraction(w.text, &x.fraction);
        return;
    }
    bool is_long = formula_length(x) > (has_powers(x) ? 10 : 1) * MOST_FACTORED ||
                   (symbolic_type_of(x) &&
                    FLINT_ABS(fmpz_mpoly_max_bits(&formula_of(x)->q->num)) > MOST_FACTORED_BITS);
    if (!is_long) {
        write_product(w, x, true);
        return;
    }
    SCALAR(top);
    SCALAR(bottom);
    formula_split(&top, &bottom, x);
    bool is_quotient = !scalar_is_one(bottom);
    say(w, is_quotient ? "(" : "", is_quotient ? "\\frac{" : "");
    write_polynomial(w, top);
    if (!is_quotient)
        return;
    say(w, ") / (", "}{");
    write_polynomial(w, bottom);
    say(w, ")", "}");
}

/* Writing is no part of the work that is limited, and must not be cut short by it. */
bool formula_write(text_buffer *text, scalar x, bool as_latex)
{
    const char *given = formula_of(x)->text[as_latex];
    if (given && text)
        text_add(text, given);
    if (!formula_is_known(x) || !text)
        return formula_is_known(x) || given;
    ring *R = ring_of(x);
    double work = R->work;
    R->work = -R->most_work;
    write_formula((writer){text, R, as_latex}, x);
    R->work = work;
    return true;
}
