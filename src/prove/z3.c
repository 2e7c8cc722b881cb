/* A region as a question in SMT-LIB, and Z3's answer. */
#include "prove/search.h"

#include "base/memory.h"
#include "base/process.h"
#include "formula/functions.h"
#include "linalg/spectrum/spectrum.h"
#include "number/round.h"
#include "prove/range.h"

#include <flint/fmpq_poly.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SECONDS = 10, MOST_TERMS = 20000 };

static void add_polynomial(text_buffer *text, const fmpz_mpoly_t p, const ring *R)
{
    OWNED(deallocate) ulong *power = allocate(fmpz_mpoly_ctx_nvars(R->polynomials), sizeof *power);
    INTEGER(size);
    text_add(text, "(+ 0");
    for (long t = 0; t < p->length; t++) {
        fmpz_mpoly_get_term_exp_ui(power, p, t, R->polynomials);
        fmpz_abs(size, p->coeffs + t);
        text_add(text, fmpz_sgn(p->coeffs + t) < 0 ? " (* (- 1) " : " (* 1 ");
        text_add_integer(text, size);
        for (long s = 0; s < R->symbols; s++)
            for (ulong k = 0; k < power[s]; k++)
                text_printf(text, " s%ld", s);
        text_add(text, ")");
    }
    text_add(text, ")");
}

typedef struct {
    region *r;
    text_buffer assertions;
    bool *is_used; /* by symbol */
    long symbols;
} question;

/* A quotient has the sign of the product. What is too long is left out, which only adds points. */
static void assert_signs(question *q, scalar x, sign_set signs)
{
    static const char *const relation[] = {
        [NEGATIVE] = "<", [ZERO] = "=",           [NONPOSITIVE] = "<=",
        [POSITIVE] = ">", [NONZERO] = "distinct", [NONNEGATIVE] = ">="};
    if (!symbolic_type_of(x) || !formula_is_known(x) || formula_length(x) > MOST_TERMS ||
        signs == ANY_SIGN || signs == 0)
        return;
    SYMBOLS(used, symbols_of(x));
    for (long s = 0; s < used.size; s++)
        if (used.has[s] && s >= q->symbols)
            return;
    for (long s = 0; s < q->symbols; s++)
        q->is_used[s] |= used.has[s];
    text_printf(&q->assertions, "(assert (%s (* ", relation[signs]);
    add_polynomial(&q->assertions, &formula_of(x)->q->num, q->r->R);
    add_polynomial(&q->assertions, &formula_of(x)->q->den, q->r->R);
    text_add(&q->assertions, ") 0))\n");
}

static void assert_range(question *q, long s)
{
    const range *known = region_range(q->r, s);
    SCALAR(x);
    SCALAR(gap);
    formula_of_symbol(&x, q->r->R, s);
    assert_signs(q, x, known->signs);
    for (int side = 1; side >= -1; side -= 2) {
        const limit_list *list = side > 0 ? &known->lower : &known->upper;
        for (int k = 0; k < list->count; k++) {
            scalar_sub(&gap, x, list->limit[k].value);
            assert_signs(q, gap, sign_alone(side) | (list->limit[k].is_strict ? 0 : ZERO));
        }
    }
    if (symbol_is_root(q->r->R, s)) {
        symbol_operand(&gap, q->r->R, s, 0);
        scalar_submul(&gap, x, x);
        assert_signs(q, gap, ZERO);
    }
}

/* A range names only earlier symbols. */
static void write_question(text_buffer *text, question *q, bool is_whole)
{
    const ring *R = q->r->R;
    for (const fact *f = q->r->fact; f < q->r->fact + q->r->facts; f++)
        if (!f->is_derived)
            assert_signs(q, f->value, f->signs);
    for (long s = q->symbols - 1; s >= 0; s--)
        if (q->is_used[s])
            assert_range(q, s);
    for (long s = 0; s < q->symbols; s++)
        if (q->is_used[s])
            text_printf(text, "(declare-const s%ld %s)\n", s,
                        is_whole && R->symbol[s].kind == SYMBOL_INTEGER ? "Int" : "Real");
    text_add(text, text_view(&q->assertions));
    text_add(text, is_whole ? "(check-sat)\n" : "(check-sat-using qfnra-nlsat)\n");
    for (long s = 0; s < q->symbols; s++)
        if (q->is_used[s])
            text_printf(text, "(eval s%ld :completion true)\n", s);
}

/* The terms in Z3's values are polynomials in x, with whole or decimal numbers. */
static bool read_term(fmpq_poly_t value, const char **at);

static bool read_operation(fmpq_poly_t value, const char **at)
{
    char op = *(*at)++;
    SCOPED(fmpq_poly_clear) fmpq_poly_struct next;
    fmpq_poly_init(&next);
    if (!read_term(value, at))
        return false;
    if (op == '-' && **at == ')')
        fmpq_poly_neg(value, value);
    while (**at != ')') {
        if (!read_term(&next, at) || ((op == '/' || op == '^') && next.length != 1))
            return false;
        if (op == '^')
            fmpq_poly_pow(value, value, fmpz_get_ui(next.coeffs));
        else if (op == '/')
            fmpq_poly_div(value, value, &next);
        else
            (op == '+'   ? fmpq_poly_add
             : op == '-' ? fmpq_poly_sub
                         : fmpq_poly_mul)(value, value, &next);
    }
    (*at)++;
    return true;
}

static bool read_term(fmpq_poly_t value, const char **at)
{
    *at += strspn(*at, " \n");
    const char *start = *at;
    if (*start == '(') {
        (*at)++;
        return **at && strchr("+-*/^", **at) && read_operation(value, at);
    }
    fmpq_poly_zero(value);
    if (*start == 'x') {
        fmpq_poly_set_coeff_si(value, 1, 1);
        return (*at)++;
    }
    DECIMAL(digits);
    SCALAR(number);
    *at = decimal_scan(&digits, start, start + strspn(start, "0123456789."), '.');
    decimal_get_bounded(&number.fraction, &digits);
    fmpq_poly_set_fmpq(value, &number.fraction);
    return *at > start;
}

static bool read_value(scalar *x, const char **at, emc_context *ctx)
{
    static const char root[] = "(root-obj";
    SCOPED(fmpq_poly_clear) fmpq_poly_struct p;
    fmpq_poly_init(&p);
    *at += strspn(*at, " \n");
    bool is_root = strncmp(*at, root, sizeof root - 1) == 0;
    *at += is_root ? sizeof root - 1 : 0;
    if (!read_term(&p, at))
        return false;
    OWNED(emc_vec_release) emc_vec *c = emc_vec_new(p.length + 1);
    for (long k = 0; k < p.length; k++)
        fmpq_poly_get_coeff_fmpq(&c->at[k].fraction, &p, k);
    scalar_set(x, c->at[0]);
    if (!is_root)
        return true;
    char *end;
    long place = strtol(*at, &end, 10);
    *at = end + (*end == ')');
    c->length--;
    return polynomial_real_root(x, c, place - 1, ctx) == EMC_OK;
}

/* If Z3 chose a value for exp(unit * v), that says more of v than its value for v does. */
static void take_value(assignment *point, const region *r, long s, scalar value)
{
    SCALAR(x);
    SCALAR(unit);
    symbol_kind kind = r->R->symbol[s].kind;
    if (kind == SYMBOL_REAL)
        assign(point, s, value);
    if (kind == SYMBOL_INTEGER && scalar_floor(&x, value, r->ctx) == EMC_OK)
        assign(point, s, x);
    if (kind != SYMBOL_EXP)
        return;
    symbol_operand(&unit, r->R, s, 0);
    long v = formula_lone_variable(unit);
    if (v < 0 || r->R->symbol[v].kind != SYMBOL_REAL)
        return;
    formula_of_symbol(&x, r->R, v);
    scalar_div(&unit, unit, x);
    if (scalar_is_rational(unit) && scalar_function(&x, REAL_LOG, value, r->ctx) == EMC_OK) {
        scalar_div(&x, x, unit);
        assign(point, v, x);
    }
}

static bool read_point(assignment *point, const question *q, const char *at)
{
    SCALAR(value);
    assignment_set(point, &q->r->point);
    for (long s = 0; s < q->symbols; s++) {
        if (q->is_used[s] && !read_value(&value, &at, q->r->ctx))
            return false;
        if (q->is_used[s])
            take_value(point, q->r, s, value);
    }
    return true;
}

/* Z3 reports a line that it cannot read before its verdict, so only a first word is believed. */
bool z3_guess(assignment *point, region *r, searcher *s, bool is_whole)
{
    /* Z3 ends itself soon after MOST_SECONDS, should this process be gone by then. */
    static const char *const command[] = {"z3", "-in", "-T:11", "-memory:2000", NULL};
    OWNED(deallocate) bool *is_used = allocate(r->R->symbols, sizeof *is_used);
    SCOPED(text_clear) text_buffer script = {0}, answer = {0};
    question q = {.r = r, .is_used = is_used, .symbols = r->R->symbols};
    write_question(&script, &q, is_whole);
    text_clear(&q.assertions);
    if (r->R->listener)
        context_progress(r->R->listener, "asking Z3", 0, 0);
    double allowed = FLINT_MIN(s->z3_seconds, MOST_SECONDS), left = allowed;
    s->z3 = allowed <= 0 || run_program(&answer, command, &script, &left) ? Z3_SILENT : Z3_MISSING;
    s->z3_seconds -= allowed - left;
    r->is_empty = strncmp(text_view(&answer), "unsat\n", 6) == 0;
    return strncmp(text_view(&answer), "sat\n", 4) == 0 &&
           read_point(point, &q, text_view(&answer) + 4);
}
