/* A context keeps the exact field that it last used, and each computation its values in the field
 * that it last ran in. So the entries of one vector can be proved one by one for the price of all.
 */
#include "number/real/exact.h"

#include "base/memory.h"
#include "number/real/calcium.h"
#include "number/real/deferred.h"
#include "number/real/operation.h"

#include <stdlib.h>

struct exact_values {
    exact_field *in;
    long count;
    ca_ptr value;
};

void exact_values_free(struct exact_values *values)
{
    if (!values)
        return;
    values->in->field.free_array(values->value, values->count, &values->in->field);
    exact_field_release(values->in);
    deallocate(values);
}

static bool has_run_in(const computation *c, const void *K)
{
    return c->exact && c->exact->in == K;
}

static int ascending(const void *x, const void *y)
{
    return fmpq_cmp(x, y);
}

/* The sizes of the fractions whose exponentials x rests on, but for what has run in K; each once.
 */
static emc_vec *find_exponents(scalar x, const exact_field *K)
{
    long count, found = 0, distinct = 0;
    OWNED(deallocate)
    computation **order = computations_in_order(&count, computation_of(x), has_run_in, K);
    OWNED(emc_vec_release) emc_vec *all = emc_vec_new(count);
    for (long k = 0; k < count; k++) {
        scalar y = computation_output(order[k], 0);
        if (is_function_of_fraction(y, REAL_EXP) || is_function_of_fraction(y, REAL_TANH)) {
            scalar exponent = operand_of(y, 0);
            scalar_mul_si(all->at + found++, exponent,
                          fmpq_sgn(&exponent.fraction) * (operation_of(y) == REAL_EXP ? 1 : 2));
        }
    }
    qsort(all->at, found, sizeof *all->at, ascending);
    for (long k = 0; k < found; k++)
        if (distinct == 0 || !scalar_identical(all->at[k], all->at[distinct - 1]))
            scalar_swap(all->at + distinct++, all->at + k);
    emc_vec *exponents = emc_vec_new(distinct);
    for (long k = 0; k < distinct; k++)
        scalar_swap(exponents->at + k, all->at + k);
    return exponents;
}

static bool suits(const exact_field *K, scalar x)
{
    OWNED(emc_vec_release) emc_vec *exponents = find_exponents(x, K);
    OWNED(deallocate) long *degree = allocate(K->basis.units->length, sizeof *degree);
    for (long k = 0; k < exponents->length; k++)
        if (!exponent_basis_express(degree, &K->basis, &exponents->at[k].fraction))
            return false;
    return true;
}

/* Borrowed. */
static exact_field *choose_field(scalar x, emc_context *ctx)
{
    exact_field *last = ctx->kept[KEPT_EXACT_FIELD].data;
    if (!last || !suits(last, x)) {
        OWNED(emc_vec_release) emc_vec *exponents = find_exponents(x, NULL);
        context_keep(ctx, KEPT_EXACT_FIELD, exact_field_new(exponents), exact_field_release);
    }
    return ctx->kept[KEPT_EXACT_FIELD].data;
}

static ca_ptr value_of(scalar x)
{
    return computation_of(x)->exact->value + output_index(x);
}

static void run_routine(ca_ptr output, computation *c, exact_field *K)
{
    field *F = &K->field;
    ca_ptr input = F->new_array(c->inputs, F);
    for (long i = 0; i < c->inputs; i++) {
        if (scalar_is_real(c->input[i]))
            F->set(input + i, value_of(c->input[i]), F);
        else
            F->set_fraction(input + i, &c->input[i].fraction, F);
    }
    if (c->routine->run)
        c->routine->run(
            output, (routine_arguments){input, c->shared ? c->shared->exact->value : NULL, c}, F);
    for (long i = 0; i < c->outputs; i++) {
        if (scalar_is_zero(computation_output(c, i)))
            ca_zero(output + i, K->calcium);
        else if (!c->routine->run)
            ca_unknown(output + i, K->calcium);
    }
    F->free_array(input, c->inputs, F);
}

/* A result that ran out of effort is not kept, as a later question may have more. */
static bool run_exactly(computation *c, exact_field *K)
{
    field *F = &K->field;
    ca_ptr output = F->new_array(c->outputs, F);
    for (long i = 0; c->fraction && i < c->outputs; i++)
        F->set_fraction(output + i, &c->fraction[i].fraction, F);
    if (!c->fraction)
        run_routine(output, c, K);
    if (K->effort < 0) {
        F->free_array(output, c->outputs, F);
        return false;
    }
    K->references++;
    exact_values_free(c->exact);
    c->exact = allocate(1, sizeof *c->exact);
    *c->exact = (struct exact_values){K, c->outputs, output};
    return true;
}

/* Sets y to x with its deferred fractions settled, unless that is too dear for a little effort. */
static bool settle_with(scalar *y, scalar x, double effort, emc_context *ctx)
{
    scalar_set(y, x);
    return (effort >= FULL_EFFORT || settling_cost(x) <= BALL_CYCLES * effort) &&
           scalar_settle(y, ctx) == EMC_OK;
}

/* The value of x in *K, borrowed; or NULL. */
static ca_ptr evaluate_exactly(exact_field **K, scalar x, double effort, emc_context *ctx)
{
    enum { LEAST_EFFORT_OF_AN_OPERATION = 10 };
    *K = choose_field(x, ctx);
    (*K)->effort = effort;
    long count;
    OWNED(deallocate)
    computation **order = computations_in_order(&count, computation_of(x), has_run_in, *K);
    for (long k = 0; k < count; k++)
        effort -= order[k]->fraction ? 0 : LEAST_EFFORT_OF_AN_OPERATION * order[k]->cost;
    for (long k = 0; k < count; k++)
        if (effort < 0 || !run_exactly(order[k], *K))
            return NULL;
    return CA_IS_SPECIAL(value_of(x)) ? NULL : value_of(x);
}

/* Whether y has a value in K that one algebraic number generates. */
static bool is_in_number_field(scalar y, exact_field *K)
{
    return scalar_is_real(y) && has_run_in(computation_of(y), K) && !CA_IS_SPECIAL(value_of(y)) &&
           CA_FIELD_IS_NF(CA_FIELD(value_of(y), K->calcium));
}

/* Calcium would subtract two algebraic numbers, which multiplies their degrees. Comparing their
 * minimal polynomials does not. */
static truth_t compare_algebraic_operands(scalar x, exact_field *K)
{
    if (operation_of(x) != OPERATION_SUB || !is_in_number_field(operand_of(x, 0), K) ||
        !is_in_number_field(operand_of(x, 1), K) || is_in_number_field(x, K))
        return T_UNKNOWN;
    SCOPED(qqbar_clear) qqbar_struct left, right;
    qqbar_init(&left);
    qqbar_init(&right);
    if (!ca_get_qqbar(&left, value_of(operand_of(x, 0)), K->calcium) ||
        !ca_get_qqbar(&right, value_of(operand_of(x, 1)), K->calcium))
        return T_UNKNOWN;
    return qqbar_equal(&left, &right) ? T_TRUE : T_FALSE;
}

exact_finding exact_test_zero(scalar x, double effort, emc_context *ctx)
{
    SCALAR(settled);
    if (!settle_with(&settled, x, effort, ctx))
        return EXACT_UNKNOWN;
    if (!scalar_is_real(settled))
        return scalar_is_zero(settled) ? EXACT_RATIONAL : EXACT_NONZERO;
    exact_field *K;
    ca_srcptr value = evaluate_exactly(&K, x, effort, ctx);
    if (!value)
        return EXACT_UNKNOWN;
    truth_t is_zero =
        is_plainly_transcendental(value, K) ? T_FALSE : compare_algebraic_operands(x, K);
    if (is_zero == T_UNKNOWN)
        is_zero = ca_check_is_zero(value, K->calcium);
    return is_zero == T_TRUE ? EXACT_RATIONAL : is_zero == T_FALSE ? EXACT_NONZERO : EXACT_UNKNOWN;
}

void exact_sharpen(arb_t ball, scalar x, long precision)
{
    const struct exact_values *values = computation_of(x)->exact;
    if (!values || CA_IS_SPECIAL(value_of(x)))
        return;
    acb_t enclosure;
    acb_init(enclosure);
    ca_get_acb_raw(enclosure, value_of(x), precision, values->in->calcium);
    if (acb_is_finite(enclosure) && arb_overlaps(acb_realref(enclosure), ball) &&
        mag_cmp(arb_radref(acb_realref(enclosure)), arb_radref(ball)) < 0)
        arb_swap(ball, acb_realref(enclosure));
    acb_clear(enclosure);
}

exact_finding exact_test_rational(scalar *fraction, scalar x, double effort, emc_context *ctx)
{
    SCALAR(settled);
    if (!settle_with(&settled, x, effort, ctx))
        return EXACT_UNKNOWN;
    if (!scalar_is_real(settled)) {
        scalar_swap(fraction, &settled);
        return EXACT_RATIONAL;
    }
    exact_field *K;
    ca_srcptr value = evaluate_exactly(&K, x, effort, ctx);
    if (!value)
        return EXACT_UNKNOWN;
    if (is_plainly_transcendental(value, K))
        return EXACT_IRRATIONAL;
    qqbar_t algebraic;
    qqbar_init(algebraic);
    exact_finding finding = EXACT_UNKNOWN;
    if (ca_get_qqbar(algebraic, value, K->calcium))
        finding = qqbar_is_rational(algebraic) ? EXACT_RATIONAL : EXACT_IRRATIONAL;
    if (finding == EXACT_RATIONAL) {
        scalar_clear(fraction);
        qqbar_get_fmpq(&fraction->fraction, algebraic);
    }
    qqbar_clear(algebraic);
    return finding;
}
