#include "linalg/recurrence/orbit.h"

#include "base/memory.h"
#include "linalg/recurrence/balls/ball_orbit.h"
#include "linalg/recurrence/power.h"
#include "linalg/sparse/ball_operator.h"
#include "linalg/sparse/real_steps.h"
#include "number/real/deferred.h"

struct orbit {
    long references;
    orbit_problem problem;
    scalar scale;        /* that was taken out of the vectors */
    computation *bundle; /* A's numbers, x and the probe; NULL if they are all fractions */
    ball_orbit *balls;
    recurrence *exact; /* NULL until a term is settled */
};

/* The data of a computation: an orbit at one time. The order is -1 for the whole vector. */
typedef struct {
    orbit *of;
    long time, order;
} orbit_point;

static computation *bundle_numbers(const orbit_problem *problem)
{
    const vector *x = &problem->x, *probe = &problem->probe;
    if (operator_is_rational(&problem->A) && vector_is_rational(x) && vector_is_rational(probe))
        return NULL;
    computation *bundle = operator_bundle_with(&problem->A, x->length + probe->length);
    scalar *next = bundle->input + bundle->inputs - x->length - probe->length;
    for (long e = 0; e < x->length; e++)
        scalar_set(next++, vector_weight(x, e));
    for (long e = 0; e < probe->length; e++)
        scalar_set(next++, vector_weight(probe, e));
    return bundle;
}

static void take_weights(vector *weights, scalar *scale, const vector *v)
{
    scalar_mul(scale, *scale, vector_scale(v));
    vector_set(weights, v);
    vector_drop_scale(weights);
}

orbit *orbit_new(const vector *x, const linear_operator *A, bool forward, const vector *probe,
                 power_shape shape, const emc_context *ctx)
{
    orbit *O = allocate(1, sizeof *O);
    shape.blocks = FLINT_MAX(shape.blocks, 1);
    *O = (orbit){.references = 1, .scale = SCALAR_ONE};
    O->problem = (orbit_problem){
        .forward = forward, .shape = shape, .memory = (double)ctx->limit[EMC_MAX_MEMORY] / 2};
    operator_init_series(&O->problem.A, A, 1);
    take_weights(&O->problem.x, &O->scale, x);
    if (probe)
        take_weights(&O->problem.probe, &O->scale, probe);
    O->bundle = bundle_numbers(&O->problem);
    return O;
}

void orbit_release(orbit *O)
{
    if (!O || --O->references > 0)
        return;
    ball_orbit_free(O->balls);
    recurrence_free(O->exact);
    computation_release(O->bundle);
    operator_clear(&O->problem.A);
    vector_clear(&O->problem.x);
    vector_clear(&O->problem.probe);
    scalar_clear(&O->scale);
    deallocate(O);
}

static void point_free(void *data)
{
    orbit_release(((orbit_point *)data)->of);
    deallocate(data);
}

/* Only stepping shows how soon an orbit comes to rest, so the cost is corrected here. */
static void enclose_point(arb_ptr output, routine_arguments given, long precision)
{
    const orbit_point *at = given.of->data;
    orbit *O = at->of;
    arb_ptr found = at->order < 0 ? output : _arb_vec_init(ORDERS);
    ((computation *)given.of)->cost =
        (float)ball_orbit_enclose(found, &O->balls, &O->problem, at->time, at->order, precision);
    if (found != output) {
        arb_swap(output, found + at->order);
        _arb_vec_clear(found, ORDERS);
    }
}

static void run_point(void *output, routine_arguments given, field *K)
{
    const orbit_point *at = given.of->data;
    const orbit_problem *problem = &at->of->problem;
    long n = problem->x.length;
    const void *probe = element(K, given.shared, given.of->shared->outputs - problem->probe.length);
    SCOPED(ladder_clear) ladder L;
    orbit_ladder_begin(&L, problem, K);
    for (long e = 0; e < n; e++)
        K->set(element(K, L.start, e), element(K, probe, e - n), K);
    operator_form_in_field(L.square[0], L.size, &problem->A, given.shared, K);
    orbit_ladder_complete(&L, problem, probe);
    void *found = at->order < 0 ? output : K->new_array(ORDERS, K);
    orbit_ladder_read(found, &L, problem, probe, at->time);
    if (found != output) {
        K->set(output, element(K, found, at->order), K);
        K->free_array(found, ORDERS, K);
    }
}

static emc_status settle_point(scalar *output, routine_arguments given, emc_context *ctx)
{
    const orbit_point *at = given.of->data;
    orbit *O = at->of;
    if (O->exact)
        return recurrence_get(output, O->exact, at->order, at->time, ctx);
    VECTOR(x);
    VECTOR(probe);
    OPERATOR(A);
    vector_set(&x, &O->problem.x);
    TRY(vector_settle(&x, ctx));
    TRY(operator_init_settled(&A, &O->problem.A, ctx));
    if (at->order < 0) {
        TRY((O->problem.forward ? operator_power_left : operator_power_right)(&x, &A, at->time,
                                                                              ctx));
        vector_get_entries(output, &x, ctx);
        return EMC_OK;
    }
    vector_set(&probe, &O->problem.probe);
    TRY(vector_settle(&probe, ctx));
    O->exact = recurrence_new(&probe, &A, &x);
    return recurrence_get(output, O->exact, at->order, at->time, ctx);
}

static computation *compute_point(orbit *O, long k, long order, double exact_cost)
{
    static const routine reaching = {.run = run_point,
                                     .enclose = enclose_point,
                                     .settle = settle_point,
                                     .free_data = point_free};
    orbit_point *at = allocate(1, sizeof *at);
    *at = (orbit_point){O, k, order};
    O->references++;
    return computation_new((computation_plan){.routine = &reaching,
                                              .data = at,
                                              .shared = O->bundle,
                                              .outputs = order < 0 ? O->problem.x.length : 1,
                                              .cost = orbit_cost(&O->problem.A, k) / BALL_CYCLES,
                                              .exact_cost = exact_cost});
}

void orbit_vector(vector *y, orbit *O, long k, double exact_cost)
{
    OWNED(computation_release) computation *c = compute_point(O, k, -1, exact_cost);
    take_supported_outputs(y, c, &O->problem.A, &O->problem.x, O->problem.forward, k, O->scale);
}

void orbit_term(scalar *y, orbit *O, recurrence_order order, long k, double exact_cost)
{
    OWNED(computation_release) computation *c = compute_point(O, k, order, exact_cost);
    scalar_div(y, computation_output(c, 0), O->scale);
}

double orbit_cost(const linear_operator *A, long k)
{
    enum { STEPS_TO_REST = 100 };
    double stepping = (double)FLINT_MIN(k, STEPS_TO_REST) * ball_operator_cost(A);
    return BALL_CYCLES * fmin(stepping, ladder_cost(operator_rows(A), 1, k, INFINITY));
}
