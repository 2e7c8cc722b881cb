/* The graph of computations. It can be as deep as a loop is long, so no walk over it recurses. */
#include "number/real/computation.h"

#include "base/memory.h"
#include "number/real/exact.h"

computation *computation_new(computation_plan plan)
{
    computation *c = reallocate(NULL, 1, sizeof *c + plan.inputs * sizeof *c->input);
    *c = (computation){.references = 1,
                       .routine = plan.routine,
                       .data = plan.data,
                       .shared = plan.shared,
                       .inputs = plan.inputs,
                       .outputs = plan.outputs,
                       .cost = (float)plan.cost,
                       .exact_cost = (float)plan.exact_cost};
    for (long i = 0; i < c->inputs; i++)
        c->input[i] = SCALAR_ZERO;
    if (c->shared)
        c->shared->references++;
    return c;
}

long computation_set_inputs(computation *c, long first, const scalar *x, long count)
{
    for (long i = 0; i < count; i++)
        scalar_set(c->input + first + i, x[i]);
    return first + count;
}

void computation_get_outputs(scalar *y, computation *c, long first, long count)
{
    for (long i = 0; i < count; i++)
        scalar_set(y + i, computation_output(c, first + i));
}

static void copy_inputs(void *output, routine_arguments given, field *K)
{
    for (long i = 0; i < given.of->inputs; i++)
        K->set(element(K, output, i), element(K, given.input, i), K);
}

computation *computation_bundle(long count)
{
    static const routine bundle = {.run = copy_inputs, .is_rational = true};
    return computation_new((computation_plan){
        .routine = &bundle, .inputs = count, .outputs = count, .cost = (double)count});
}

/* Frees what is c's alone, and puts it first in a list that is linked through `data`. */
static computation *retire(computation *c, computation *list)
{
    if (c->routine->free_data)
        c->routine->free_data(c->data);
    if (c->ball)
        _arb_vec_clear(c->ball, c->outputs);
    exact_values_free(c->exact);
    scalars_free(c->fraction, c->outputs);
    scalars_free(c->formulas, c->outputs);
    c->data = list;
    return c;
}

void computation_release(computation *c)
{
    if (!c || --c->references > 0)
        return;
    for (computation *retired = retire(c, NULL); retired;) {
        c = retired;
        retired = c->data;
        for (long k = 0; k <= c->inputs; k++) {
            computation *from = computation_source(c, k);
            if (from && --from->references == 0)
                retired = retire(from, retired);
            else if (!from && k < c->inputs)
                scalar_clear(c->input + k);
        }
        deallocate(c);
    }
}

computation **computations_in_order(long *count, computation *c, computation_test *is_done,
                                    const void *data)
{
    struct visit {
        computation *at;
        long next_source;
    } *path = NULL;
    computation **order = NULL;
    long depth = 0, path_capacity = 0, capacity = 0;
    *count = 0;
    do {
        if (c && !c->listed && !is_done(c, data)) {
            c->listed = true;
            path = reserve(path, &path_capacity, depth + 1, sizeof *path);
            path[depth++] = (struct visit){c, c->fraction ? c->inputs + 1 : 0};
        }
        while (depth > 0 && path[depth - 1].next_source > path[depth - 1].at->inputs) {
            order = reserve(order, &capacity, *count + 1, sizeof *order);
            order[(*count)++] = path[--depth].at;
        }
        c = depth > 0 ? computation_source(path[depth - 1].at, path[depth - 1].next_source++)
                      : NULL;
    } while (depth > 0);
    for (long k = 0; k < *count; k++)
        order[k]->listed = false;
    deallocate(path);
    return order;
}

static arb_ptr ball_of(scalar x)
{
    return computation_of(x)->ball + output_index(x);
}

bool real_is_known_zero(scalar x)
{
    return computation_of(x)->ball && arb_is_zero(ball_of(x));
}

/* Balls only ever improve, so that a number once proved to be 0 stays so. */
static void keep_better_balls(computation *c, arb_ptr found)
{
    for (long i = 0; c->ball && i < c->outputs; i++)
        if (arb_is_finite(c->ball + i) &&
            (!arb_is_finite(found + i) ||
             mag_cmp(arb_radref(c->ball + i), arb_radref(found + i)) <= 0))
            arb_swap(found + i, c->ball + i);
    if (c->ball)
        _arb_vec_clear(c->ball, c->outputs);
    c->ball = found;
}

static void enclose_fractions(computation *c, long precision)
{
    arb_ptr output = _arb_vec_init(c->outputs);
    for (long i = 0; i < c->outputs; i++)
        arb_set_fmpq(output + i, &c->fraction[i].fraction, precision);
    keep_better_balls(c, output);
    c->precision = precision;
}

/* The balls of real inputs are lent, not copied. */
static void enclose_outputs(computation *c, long precision)
{
    enum { FEW = 2 };
    arb_struct few[FEW];
    arb_ptr input = c->inputs <= FEW ? few : reallocate(NULL, c->inputs, sizeof *input);
    for (long i = 0; i < c->inputs; i++) {
        if (scalar_is_real(c->input[i])) {
            input[i] = *ball_of(c->input[i]);
        } else {
            arb_init(input + i);
            arb_set_fmpq(input + i, &c->input[i].fraction, precision);
        }
    }
    arb_ptr output = _arb_vec_init(c->outputs);
    routine_arguments given = {input, c->shared ? c->shared->ball : NULL, c};
    ball_field balls = ball_field_at(precision);
    if (c->routine->enclose)
        c->routine->enclose(output, given, precision);
    else
        c->routine->run(output, given, &balls.field);
    keep_better_balls(c, output);
    c->precision = precision;
    for (long i = 0; i < c->inputs; i++)
        if (!scalar_is_real(c->input[i]))
            arb_clear(input + i);
    if (input != few)
        deallocate(input);
}

static bool is_precise(const computation *c, const void *precision)
{
    return c->precision >= *(const long *)precision;
}

arb_ptr real_enclose(scalar x, long precision, double *work)
{
    if (computation_of(x)->precision >= precision)
        return ball_of(x);
    long count;
    computation **order = computations_in_order(&count, computation_of(x), is_precise, &precision);
    for (long k = 0; k < count; k++) {
        (order[k]->fraction ? enclose_fractions : enclose_outputs)(order[k], precision);
        *work += order[k]->fraction ? (double)order[k]->outputs : order[k]->cost;
    }
    deallocate(order);
    return ball_of(x);
}

void scalar_enclose(arb_t ball, scalar x, long precision)
{
    if (scalar_is_real(x))
        arb_set(ball, real_enclose(x, precision, &(double){0}));
    else
        arb_set_fmpq(ball, &x.fraction, precision);
}
