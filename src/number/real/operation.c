#include "number/real/operation.h"

#include "number/real/symbolic.h"

#include <math.h>

/* An operation keeps its name in place of a pointer to data. */
static int name_of(const computation *c)
{
    return (int)(intptr_t)c->data;
}

static void run_operation(void *z, routine_arguments given, field *K)
{
    field_operation *const binary[] = {K->add, K->sub, K->mul, K->div, K->power};
    int op = name_of(given.of);
    if (op < REAL_FUNCTION_COUNT)
        K->function(z, op, given.input, K);
    else
        binary[op - OPERATION_ADD](z, given.input, element(K, given.input, 1), K);
}

bool same_number_as_data(const void *data, const void *other)
{
    return data == other;
}

static const routine analytic = {.run = run_operation, .same_data = same_number_as_data};
static const routine arithmetic = {
    .run = run_operation, .same_data = same_number_as_data, .is_rational = true};

int operation_of(scalar x)
{
    bool is_operation = scalar_is_real(x) && computation_of(x)->routine->run == run_operation;
    return is_operation ? name_of(computation_of(x)) : OPERATION_NONE;
}

void real_operate(scalar *z, int op, scalar x, scalar y)
{
    enum { FUNCTION_COST = 20, CYCLES_OF_A_FACTOR = 200 };
    bool is_function = op < REAL_FUNCTION_COUNT;
    bool is_whole_power = op == OPERATION_POWER && scalar_is_integer(y);
    bool is_rational = is_whole_power || op == REAL_ABS || (!is_function && op != OPERATION_POWER);
    computation *c = computation_new((computation_plan){
        .routine = is_rational ? &arithmetic : &analytic,
        .data = (void *)(intptr_t)op,
        .inputs = is_function ? 1 : 2,
        .outputs = 1,
        .cost = is_function || op == OPERATION_POWER ? FUNCTION_COST : 1,
        .exact_cost = is_whole_power ? CYCLES_OF_A_FACTOR * fabs(fmpz_get_d(&y.fraction.num)) : 0,
    });
    computation_set_inputs(c, 0, (scalar[]){x, y}, c->inputs);
    computation_get_outputs(z, c, 0, 1);
    computation_release(c);
}

static bool identical_to_depth(scalar x, scalar y, int depth)
{
    if (!scalar_is_real(x) || !scalar_is_real(y))
        return !scalar_is_real(x) && !scalar_is_real(y) && scalar_identical(x, y);
    const computation *c = computation_of(x), *d = computation_of(y);
    if (c == d || output_index(x) != output_index(y))
        return output_index(x) == output_index(y);
    if (depth == 0 || c->routine != d->routine || !c->routine->same_data ||
        c->inputs != d->inputs || !c->routine->same_data(c->data, d->data))
        return false;
    for (long k = 0; k < c->inputs; k++)
        if (!identical_to_depth(c->input[k], d->input[k], depth - 1))
            return false;
    return !c->shared || identical_to_depth(computation_output(c->shared, 0),
                                            computation_output(d->shared, 0), depth - 1);
}

bool operations_identical(scalar x, scalar y)
{
    enum { MOST_DEPTH = 8 };
    return identical_to_depth(x, y, MOST_DEPTH);
}

void real_exp(scalar *y, scalar x)
{
    if (scalar_is_zero(x))
        scalar_set(y, SCALAR_ONE);
    else if (operation_of(x) == REAL_LOG)
        scalar_set(y, operand_of(x, 0));
    else
        real_operate(y, REAL_EXP, x, SCALAR_ZERO);
}

/* The result, if it is 0, 1 or an operand. */
static bool find_trivial(scalar *z, operation op, scalar x, scalar y)
{
    bool is_additive = op == OPERATION_ADD || op == OPERATION_SUB;
    bool commutes = op == OPERATION_ADD || op == OPERATION_MUL;
    bool (*is_neutral)(scalar) = is_additive ? scalar_is_zero : scalar_is_one;
    if (is_neutral(y))
        *z = x;
    else if (commutes && is_neutral(x))
        *z = y;
    else if (!is_additive && (scalar_is_zero(x) || (commutes && scalar_is_zero(y))))
        *z = SCALAR_ZERO;
    else if (!commutes && scalar_identical(x, y))
        *z = is_additive ? SCALAR_ZERO : SCALAR_ONE;
    else if (op == OPERATION_MUL && operation_of(x) == REAL_SQRT && scalar_identical(x, y))
        *z = operand_of(x, 0);
    else
        return false;
    return true;
}

/* Exponentials of fractions merge, so that a ratio of Boltzmann weights stays one exponential. */
void real_combine(scalar *z, operation op, scalar x, scalar y)
{
    scalar trivial;
    if (find_trivial(&trivial, op, x, y)) {
        scalar_set(z, trivial);
    } else if (symbolic_type_of_either(x, y)) {
        symbolic_type_of_either(x, y)->combine(z, (int)op, x, y);
    } else if (op >= OPERATION_MUL && is_function_of_fraction(x, REAL_EXP) &&
               is_function_of_fraction(y, REAL_EXP)) {
        SCALAR(exponent);
        (op == OPERATION_MUL ? scalar_add : scalar_sub)(&exponent, operand_of(x, 0),
                                                        operand_of(y, 0));
        real_exp(z, exponent);
    } else {
        real_operate(z, (int)op, x, y);
    }
}
