/* With P = I + Q / r stochastic and N a Poisson count of mean r t, exp(tQ) is the mean of P^N. The
 * series subtracts nothing and takes about r t sparse steps. A stiff or far flow squares a dense
 * matrix instead. doc/algorithms/continuous.md gives the bounds. */
#include "chain/continuous/enclosure.h"

#include "base/memory.h"
#include "chain/transient.h"
#include "linalg/sparse/ball_operator.h"

#include <math.h>
#include <string.h>

enum { GUARD_BITS = 16, LARGEST_DENSE = 4096, STEPS_BETWEEN_CHECKS = 16 };

/* Arb multiplies matrices in blocks, each product for about this share of an operation on balls. */
static const double dense_product_share = 0.1;

/* The computation's inputs are the mean of the count, and then the vectors. */
typedef struct {
    emc_chain *P;
    bool forward;
    double mean_bits; /* about its logarithm, and at least 0 */
} flow_plan;

static void flow_plan_free(void *data)
{
    emc_chain_release(((flow_plan *)data)->P);
    deallocate(data);
}

typedef struct {
    arb_ptr at;
    long count;
} ball_array;

static ball_array ball_array_new(long count)
{
    return (ball_array){_arb_vec_init(count), count};
}

static void ball_array_clear(ball_array *balls)
{
    _arb_vec_clear(balls->at, balls->count);
}

#define BALLS(name, count) SCOPED(ball_array_clear) ball_array name = ball_array_new(count)

/* The norm that no step increases: the sum of sizes for a row, and the largest for a column. */
static void bound_norm(mag_t norm, arb_srcptr x, long n, bool forward)
{
    BALL(size);
    mag_zero(norm);
    for (long i = 0; i < n; i++) {
        arb_get_mag(arb_radref(size), x + i);
        (forward ? mag_add : mag_max)(norm, norm, arb_radref(size));
    }
}

/* The chance that the count is k or more, given the chance that it is k. */
static void bound_tail(mag_t tail, const arb_t chance, long k, const arb_t mean)
{
    BALL(ratio);
    arb_set_si(ratio, k + 1);
    arb_sub(ratio, ratio, mean, FLINT_BITS);
    mag_one(tail);
    if (!arb_is_positive(ratio))
        return;
    arb_div(ratio, chance, ratio, FLINT_BITS);
    arb_mul_si(ratio, ratio, k + 1, FLINT_BITS);
    arb_get_mag(arb_radref(ratio), ratio);
    mag_min(tail, tail, arb_radref(ratio));
}

typedef struct {
    ball_operator *step;
    long size;
    arb_srcptr mean;
    bool forward;
    long goal, precision; /* the bits that are wanted, and those that are worked with */
    double steps;         /* taken so far */
} ball_flow;

static void mag_clear_array(mag_t *x)
{
    mag_clear(*x);
}

#define BOUND(name)                                                                                \
    SCOPED(mag_clear_array) mag_t name;                                                            \
    mag_init(name)

/* Sums the series for one vector into y, which is 0, unless that takes more than `most` steps. */
static bool sum_series(arb_ptr y, arb_srcptr first, ball_flow *f, double most)
{
    long n = f->size;
    BALLS(term, n);
    arb_ptr x = term.at;
    BALL(chance);
    BOUND(enough);
    BOUND(norm);
    BOUND(rest);
    BOUND(skipped);
    _arb_vec_set(x, first, n);
    bound_norm(enough, first, n, f->forward);
    mag_mul_2exp_si(enough, enough, -f->goal);
    arb_neg(chance, f->mean);
    arb_exp(chance, chance, f->precision);
    for (long k = 0; (double)k < most; k++, f->steps++) {
        if (k % STEPS_BETWEEN_CHECKS == 0)
            bound_norm(norm, x, n, f->forward);
        bound_tail(rest, chance, k, f->mean);
        mag_mul(rest, rest, norm);
        if (mag_cmp(rest, enough) <= 0 || !mag_is_finite(rest)) {
            mag_add(rest, rest, skipped);
            for (long i = 0; i < n; i++)
                arb_add_error_mag(y + i, rest);
            return true;
        }
        arb_get_mag(rest, chance);
        if (mag_cmp_2exp_si(rest, -f->precision) < 0)
            mag_addmul(skipped, rest, norm);
        else
            _arb_vec_scalar_addmul(y, x, n, chance, f->precision);
        ball_operator_apply(x, f->step, x);
        arb_mul(chance, chance, f->mean, f->precision);
        arb_div_ui(chance, chance, k + 1, f->precision);
    }
    return false;
}

static void matrix_clear(arb_mat_t *A)
{
    arb_mat_clear(*A);
}

/* Each squaring doubles the error, which the working precision allows for. */
static void square_densely(arb_ptr y, arb_srcptr x, long count, const ball_flow *f)
{
    long n = f->size;
    BALLS(line, n);
    SCOPED(matrix_clear) arb_mat_t A, vectors;
    arb_mat_init(A, n, n);
    arb_mat_init(vectors, n, count);
    for (long j = 0; j < n; j++) { /* column j of tQ, or of its transpose for a forward flow */
        _arb_vec_zero(line.at, n);
        arb_one(line.at + j);
        ball_operator_apply(line.at, f->step, line.at);
        arb_sub_ui(line.at + j, line.at + j, 1, f->precision);
        for (long i = 0; i < n; i++)
            arb_mul(arb_mat_entry(A, i, j), line.at + i, f->mean, f->precision);
    }
    for (long k = 0; k < count * n; k++)
        arb_set(arb_mat_entry(vectors, k % n, k / n), x + k);
    arb_mat_exp(A, A, f->precision);
    arb_mat_mul(vectors, A, vectors, f->precision);
    for (long k = 0; k < count * n; k++)
        arb_swap(y + k, arb_mat_entry(vectors, k % n, k / n));
}

/* In operations on balls. */
static double squaring_cost(long n, double mean_bits, long precision)
{
    double products = mean_bits + 3 * sqrt((double)precision), size = (double)n;
    return n > LARGEST_DENSE ? HUGE_VAL
                             : dense_product_share * products * size * size * (size + 30);
}

/* The series may end early, on a vector that dies away. So it is tried first, for as long as
 * squaring would take. The steps cost bits, so the inputs are enclosed again with some to spare. */
static void enclose_outputs(arb_ptr y, routine_arguments given, long precision)
{
    computation *c = (computation *)given.of;
    const flow_plan *plan = c->data;
    long n = plan->P->size, count = c->outputs / n;
    long working = precision + GUARD_BITS + (long)(plan->mean_bits + log2((double)n));
    BALLS(input, c->inputs);
    for (long i = 0; i < c->inputs; i++)
        scalar_enclose(input.at + i, c->input[i], working);
    OWNED(ball_operator_free)
    ball_operator *step =
        ball_operator_new(&plan->P->step, plan->forward ? BALLS_FORWARD : BALLS_BACKWARD,
                          (precisions){working, working});
    ball_flow f = {step, n, input.at, plan->forward, precision, working, 0};
    arb_srcptr x = input.at + 1;
    double most = squaring_cost(n, plan->mean_bits, precision) / ball_operator_cost(&plan->P->step);
    for (long k = 0; k < count; k++)
        if (!sum_series(y + k * n, x + k * n, &f, most / (double)count)) {
            square_densely(y + k * n, x + k * n, count - k, &f);
            f.steps += most;
            break;
        }
    /* The cost says whether to try four times the precision, which may take four times the steps.
     */
    c->cost = (float)(4 * f.steps * ball_operator_cost(&plan->P->step));
}

bool ctmc_is_far(const emc_ctmc *C, scalar t)
{
    enum { FEWEST_STATES = 32, STEPS_FOR_EACH_STATE = 16 };
    long n = C->exit->length;
    SCALAR(steps);
    if (n <= FEWEST_STATES || !scalar_is_rational(t) || !scalar_is_rational(C->rate))
        return false;
    scalar_mul(&steps, C->rate, t);
    scalar_max(&steps, steps, SCALAR_ONE, NULL);
    return scalar_log2(steps) > log2(STEPS_FOR_EACH_STATE * (double)n);
}

/* A little above every exit rate, so that the steps are few but have no period. */
static emc_status find_tight_rate(scalar *rate, const emc_ctmc *C, emc_context *ctx)
{
    for (long i = 0; i < C->exit->length; i++)
        TRY(scalar_max(rate, *rate, C->exit->at[i], ctx));
    scalar_mul(rate, *rate, scalar_ratio(33, 32));
    if (scalar_is_zero(*rate))
        scalar_set(rate, SCALAR_ONE);
    return EMC_OK;
}

/* An entry that no nonzero one leads to stays 0, and a column's entry at an absorbing state stays
 * as it is. */
static void take_outputs(vector *x, computation *c, long first, const digraph *g, bool forward)
{
    long n = x->length;
    OWNED(deallocate) bool *is_reached = allocate(n, sizeof *is_reached);
    OWNED(deallocate) scalar *views = scalars_new(n);
    for (long i = 0; i < n; i++)
        is_reached[i] = !scalar_is_zero(vector_weight(x, i));
    (forward ? digraph_mark_descendants : digraph_mark_ancestors)(is_reached, g);
    for (long i = 0; i < n; i++)
        if (!forward && g->start[i] == g->start[i + 1])
            views[i] = c->input[1 + first + i];
        else if (is_reached[i])
            views[i] = computation_output(c, first + i);
    vector_from_weights(x, views, n, vector_scale(x));
}

emc_status enclose_flow(vector *x, long count, const emc_ctmc *C, bool forward, scalar t,
                        emc_context *ctx)
{
    static const routine task = {.enclose = enclose_outputs, .free_data = flow_plan_free};
    long n = C->rates->rows;
    SCALAR(rate);
    SCALAR(mean);
    TRY(find_tight_rate(&rate, C, ctx));
    scalar_mul(&mean, rate, t);
    double bits = fmax(scalar_log2(mean), 0);
    TRY(require_room(ctx, (double)count * (double)n, 8 * FLINT_BITS, "the flow"));
    TRY(require_within(ctx, EMC_MAX_BITS, bits * bits, "the work for so long a time"));
    flow_plan *plan = allocate(1, sizeof *plan);
    *plan = (flow_plan){ctmc_uniformise(C->uniformised->states, C->rates, rate), forward, bits};
    double steps = (exp2(fmin(bits, FLINT_BITS)) + FLINT_BITS) * (double)count;
    OWNED(computation_release)
    computation *c = computation_new((computation_plan){
        .routine = &task,
        .data = plan,
        .inputs = 1 + count * n,
        .outputs = count * n,
        .cost =
            fmin(steps * ball_operator_cost(&plan->P->step), squaring_cost(n, bits, FLINT_BITS)),
    });
    scalar_set(c->input, mean);
    for (long k = 0; k < count * n; k++)
        scalar_set(c->input + 1 + k, vector_weight(x + k / n, k % n));
    OWNED(deallocate) bool *everywhere = memset(allocate(n, sizeof(bool)), true, n);
    SCOPED(digraph_clear) digraph g;
    digraph_init_within(&g, C->rates, everywhere);
    for (long k = 0; k < count; k++)
        take_outputs(x + k, c, k * n, &g, forward);
    return EMC_OK;
}
