/* The life of a formula, and its place among the scalars. */
#include "formula/substitute.h"

#include "base/memory.h"

#include <string.h>

formula *formula_new(ring *R)
{
    formula *f = allocate(1, sizeof *f);
    fmpz_mpoly_q_init(f->q, R->polynomials);
    f->ring = R;
    f->run = R->run;
    f->next = R->formulas;
    if (f->next)
        f->next->previous = f;
    return R->formulas = f;
}

formula *formula_copy(ring *R, scalar x)
{
    formula *f = formula_new(R);
    if (scalar_is_rational(x))
        fmpz_mpoly_q_set_fmpq(f->q, &x.fraction, R->polynomials);
    else
        fmpz_mpoly_q_set(f->q, formula_of(x)->q, R->polynomials);
    return f;
}

void formula_free(formula *f)
{
    *(f->previous ? &f->previous->next : &f->ring->formulas) = f->next;
    if (f->next)
        f->next->previous = f->previous;
    deallocate(f->text[0]);
    deallocate(f->text[1]);
    fmpz_mpoly_q_clear(f->q, f->ring->polynomials);
    deallocate(f);
}

static void free_held(void *data)
{
    ring *R = ((formula *)data)->ring;
    formula_free(data);
    ring_release(R);
}

static bool are_equal(const formula *f, const formula *g)
{
    return f->ring == g->ring && f->state == KNOWN && g->state == KNOWN &&
           fmpz_mpoly_q_equal(f->q, g->q, f->ring->polynomials);
}

/* Chains remember results by their operands. What was found in one case must not serve another. */
static bool are_identical(const void *data, const void *other)
{
    const formula *f = data, *g = other;
    return f->run == g->run && are_equal(f, g);
}

bool formula_same(scalar x, scalar y)
{
    if (symbolic_type_of(x) && symbolic_type_of(y))
        return are_equal(formula_of(x), formula_of(y));
    return scalar_identical(x, y);
}

static void enclose_nothing(arb_ptr output, routine_arguments given, long precision)
{
    (void)given, (void)precision;
    arb_indeterminate(output);
}

emc_status require_known_formula(emc_context *ctx, scalar x)
{
    if (formula_is_known(x))
        return EMC_OK;
    if (formula_of(x)->state == WITHOUT_FORMULA)
        return fail(ctx, "a part of this has no formula, and needs numbers for the parameters");
    if (formula_of(x)->state == FROM_ELSEWHERE)
        return fail(ctx, "a formula cannot be used outside the expression that gave it");
    context_set_invalid(ctx, "undecided: a formula grew past the fixed limit on its size");
    context_hint(ctx, "use fewer states, or give some parameters numbers with -D");
    return mark_fixed_limit(ctx);
}

static void simplify(scalar *x)
{
    if (formula_is_known(*x) && formula_lone_variable(*x) == NO_VARIABLE)
        formula_substitute(x, *x, &(assignment){0});
}

static emc_status refuse_test(scalar x, emc_context *ctx)
{
    const ring *R = ring_of(x);
    SYMBOLS(used, symbols_within(x));
    for (long s = 0; s < used.size; s++)
        if (used.has[s] && R->symbol[s].is_indeterminate)
            return fail(ctx,
                        "this must be a polynomial in %s, so it cannot depend on the sign of %s",
                        R->symbol[s].name, scalar_brief(x).text);
    if (R->oracle.test)
        return EMC_OK;
    return fail(ctx, "the sign of %s depends on its parameters", scalar_brief(x).text);
}

/* The indeterminate in x that has a way to find signs, or -1. */
static long signed_indeterminate(scalar x)
{
    for (long s = 0; s < ring_of(x)->symbols; s++)
        if (ring_of(x)->symbol[s].find_sign && formula_depends_on(x, s))
            return s;
    return -1;
}

static emc_status test_by_finder(bool *holds, scalar x, sign_set wanted, emc_context *ctx)
{
    long s = signed_indeterminate(x);
    int sign;
    SCALAR(t);
    formula_of_symbol(&t, ring_of(x), s);
    TRY(ring_of(x)->symbol[s].find_sign(&sign, x, t, ctx));
    *holds = wanted & sign_alone(sign);
    return EMC_OK;
}

/* A formula that is 0 throughout the case is marked as a real would be, by its ball. */
static emc_status test(bool *holds, scalar x, sign_set wanted, emc_context *ctx)
{
    const ring *R = ring_of(x);
    TRY(require_known_formula(ctx, x));
    SCALAR(number);
    scalar_set(&number, x);
    simplify(&number);
    if (!symbolic_type_of(number)) {
        TRY(scalar_test(holds, number, wanted, ctx));
    } else if (signed_indeterminate(x) >= 0) {
        TRY(test_by_finder(holds, x, wanted, ctx));
    } else {
        TRY(refuse_test(x, ctx));
        TRY(R->oracle.test(holds, R->oracle.data, x, wanted, ctx));
    }
    if (wanted == (*holds ? ZERO : NONZERO))
        arb_zero(real_enclose(x, 1, &(double){0}));
    return EMC_OK;
}

static void adopt(scalar *x, scalar like)
{
    formula_adopt(x, ring_of(like));
}

static void give_up(scalar *x, scalar like)
{
    formula_give_up(x, ring_of(like), WITHOUT_FORMULA);
}

static const symbolic_type formula_type = {
    .combine = formula_combine,
    .power = formula_power,
    .function = formula_function,
    .test = test,
    .adopt = adopt,
    .give_up = give_up,
    .simplify = simplify,
    .write = formula_write,
};

void formula_finish(scalar *x, formula *f)
{
    static const routine holding = {.enclose = enclose_nothing,
                                    .same_data = are_identical,
                                    .free_data = free_held,
                                    .symbolic = &formula_type};
    const fmpz_mpoly_ctx_struct *polynomials = f->ring->polynomials;
    SCALAR(result);
    if (f->state == KNOWN && fmpz_mpoly_q_is_fmpq(f->q, polynomials)) {
        fmpz_mpoly_get_fmpz(&result.fraction.num, &f->q->num, polynomials);
        fmpz_mpoly_get_fmpz(&result.fraction.den, &f->q->den, polynomials);
        formula_free(f);
    } else {
        f->ring->references++;
        result = computation_output(
            computation_new((computation_plan){.routine = &holding, .data = f, .outputs = 1}), 0);
    }
    scalar_swap(x, &result);
}

void formula_give_up(scalar *x, ring *R, formula_state why)
{
    formula *f = formula_copy(R, SCALAR_ONE);
    f->state = why;
    formula_finish(x, f);
}

void formula_of_text(scalar *x, ring *R, const char *plain, const char *latex)
{
    formula_give_up(x, R, FROM_ELSEWHERE);
    formula_of(*x)->text[0] = copy_text(plain, strlen(plain));
    formula_of(*x)->text[1] = latex ? copy_text(latex, strlen(latex)) : NULL;
}
