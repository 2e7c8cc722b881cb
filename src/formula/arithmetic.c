/* Arithmetic on formulas. It cannot fail, so what is past a limit comes out as unknown. */
#include "formula/functions.h"

#include "number/real/deferred.h"
#include "number/real/operation.h"

#include <math.h>

enum { MOST_DEGREE = 1 << 16, MOST_TERMS = 1 << 23, DEEPEST_REAL = 12 };

static void adopt_fraction(scalar *y, scalar deferred, ring *R)
{
    emc_context *ctx = emc_context_new();
    scalar_set(y, deferred);
    if (scalar_settle(y, ctx) != EMC_OK)
        formula_give_up(y, R, TOO_LONG);
    emc_context_free(ctx);
}

/* The arithmetic in a real is done again on formulas, so that its parts can cancel. */
static void adopt_to_depth(scalar *y, scalar x, ring *R, int depth)
{
    int op = operation_of(x);
    bool is_whole_power = op == OPERATION_POWER && scalar_is_integer(operand_of(x, 1)) &&
                          scalar_bits(operand_of(x, 1)) < 10;
    SCALAR(left);
    SCALAR(right);
    if (!scalar_is_real(x) || symbolic_type_of(x)) {
        scalar_set(y, x);
    } else if (scalar_is_zero(x)) {
        scalar_clear(y);
    } else if (scalar_is_deferred(x)) {
        adopt_fraction(y, x, R);
    } else if (is_function_of_fraction(x, REAL_EXP)) {
        formula_exp(y, R, operand_of(x, 0));
    } else if (is_function_of_fraction(x, REAL_SQRT)) {
        formula_apply(y, R, REAL_SQRT, operand_of(x, 0));
    } else if (depth > 0 && is_whole_power) {
        adopt_to_depth(&left, operand_of(x, 0), R, depth - 1);
        formula_raise(y, left, operand_of(x, 1).fraction.num);
    } else if (depth > 0 && op >= OPERATION_ADD && op <= OPERATION_DIV) {
        static void (*const apply[])(scalar *, scalar, scalar) = {scalar_add, scalar_sub,
                                                                  scalar_mul, scalar_div};
        adopt_to_depth(&left, operand_of(x, 0), R, depth - 1);
        adopt_to_depth(&right, operand_of(x, 1), R, depth - 1);
        apply[op - OPERATION_ADD](y, left, right);
    } else {
        formula_of_symbol(y, R,
                          ring_symbol(R, (symbol){.kind = SYMBOL_CONSTANT, .constant = x}, NULL));
    }
}

void formula_adopt(scalar *x, ring *R)
{
    adopt_to_depth(x, *x, R, DEEPEST_REAL);
}

/* The words in a polynomial's coefficients, judged by the one in the middle. */
static double weight(const fmpz_mpoly_t p)
{
    return p->length ? (double)p->length * (1 + (double)fmpz_size(p->coeffs + p->length / 2) / 4)
                     : 0;
}

/* A gcd may cost far more than this, but no more than the products that led to it. */
static double work_of(int op, const fmpz_mpoly_q_t x, const fmpz_mpoly_q_t y)
{
    double p = weight(&x->num), q = weight(&x->den), r = weight(&y->num), s = weight(&y->den);
    if (op == OPERATION_MUL)
        return p * r + q * s + p * (s - 1) + r * (q - 1);
    return p * s + q * r + q * s + (op == OPERATION_DIV ? (p - 1) * (r - 1) / 8 : 0);
}

static void finish_within_limits(scalar *z, formula *f)
{
    const fmpz_mpoly_struct *p = &f->q->num, *q = &f->q->den;
    const fmpz_mpoly_ctx_struct *polynomials = f->ring->polynomials;
    bool is_steep = (p->bits > 16 && fmpz_mpoly_total_degree_si(p, polynomials) > MOST_DEGREE) ||
                    (q->bits > 16 && fmpz_mpoly_total_degree_si(q, polynomials) > MOST_DEGREE);
    ring *R = f->ring;
    if (!is_steep && p->length + q->length <= MOST_TERMS) {
        formula_finish(z, f);
        return;
    }
    formula_free(f);
    formula_give_up(z, R, TOO_LONG);
}

static formula_state state_in(const ring *R, scalar x)
{
    return !symbolic_type_of(x) ? KNOWN : ring_of(x) != R ? FROM_ELSEWHERE : formula_of(x)->state;
}

void formula_combine(scalar *z, int op, scalar x, scalar y)
{
    static void (*const apply[])(fmpz_mpoly_q_t, const fmpz_mpoly_q_t, const fmpz_mpoly_q_t,
                                 const fmpz_mpoly_ctx_t) = {fmpz_mpoly_q_add, fmpz_mpoly_q_sub,
                                                            fmpz_mpoly_q_mul, fmpz_mpoly_q_div};
    ring *R = ring_of(symbolic_type_of(x) ? x : y);
    SCALAR(left);
    SCALAR(right);
    adopt_to_depth(&left, x, R, DEEPEST_REAL);
    adopt_to_depth(&right, y, R, DEEPEST_REAL);
    formula_state state = FLINT_MAX(state_in(R, left), state_in(R, right));
    if (state != KNOWN || (op == OPERATION_DIV && scalar_is_zero(right))) {
        formula_give_up(z, R, state != KNOWN ? state : WITHOUT_FORMULA);
        return;
    }
    OWNED(formula_free) formula *own_f = symbolic_type_of(left) ? NULL : formula_copy(R, left);
    OWNED(formula_free) formula *own_g = symbolic_type_of(right) ? NULL : formula_copy(R, right);
    const formula *f = own_f ? own_f : formula_of(left), *g = own_g ? own_g : formula_of(right);
    double work = work_of(op, f->q, g->q);
    if (work > R->most_work / 20 || !ring_afford(R, work)) {
        formula_give_up(z, R, TOO_LONG);
        return;
    }
    formula *result = formula_new(R);
    apply[op - OPERATION_ADD](result->q, f->q, g->q, R->polynomials);
    finish_within_limits(z, result);
}

static void raise_polynomial(scalar *y, scalar x, long k)
{
    SCALAR(power);
    scalar_set(&power, k > 0 ? x : SCALAR_ONE);
    for (int bit = (int)FLINT_BIT_COUNT(k) - 2; bit >= 0; bit--) {
        scalar_mul(&power, power, power);
        if (k >> bit & 1)
            scalar_mul(&power, power, x);
    }
    scalar_swap(y, &power);
}

/* The powers of the numerator and the denominator have no common factor, so no gcd is taken. */
void formula_raise(scalar *y, scalar x, long k)
{
    SCALAR(top);
    SCALAR(bottom);
    scalar_set(&top, x);
    if (k < 0)
        scalar_div(&top, SCALAR_ONE, x);
    if (!symbolic_type_of(top) || !formula_is_known(top)) {
        raise_polynomial(y, top, FLINT_ABS(k));
        return;
    }
    ring *R = ring_of(top);
    formula_split(&top, &bottom, top);
    raise_polynomial(&top, top, FLINT_ABS(k));
    raise_polynomial(&bottom, bottom, FLINT_ABS(k));
    if (!formula_is_known(top) || !formula_is_known(bottom)) {
        formula_give_up(y, R, TOO_LONG);
        return;
    }
    formula *quotient = formula_copy(R, top);
    OWNED(formula_free) formula *divisor = formula_copy(R, bottom);
    fmpz_mpoly_swap(&quotient->q->den, &divisor->q->num, R->polynomials);
    formula_finish(y, quotient);
}
