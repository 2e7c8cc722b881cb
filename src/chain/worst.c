/* Row i of (I - 1 pi) A^t is the difference between the law from state i and pi. Each row sums to
 * 0, so a centred ladder finds it to its own size, however small. While t is small and A sparse, it
 * is cheaper to step from each state. */
#include "chain/worst.h"

#include "base/memory.h"
#include "chain/far.h"
#include "linalg/recurrence/balls/ladder.h"
#include "linalg/recurrence/power.h"
#include "linalg/sparse/ball_operator.h"
#include "linalg/sparse/real_steps.h"
#include "number/real/deferred.h"

enum { GUARD_BITS = 24, HORIZON_GRAIN = 16 };

static const double most_work = 1e13;

struct worst_distances {
    long references;
    linear_operator A;
    vector pi;
    double memory;
    computation *bundle; /* A's numbers, and pi's weights and scale; NULL if all are fractions */

    double stepped; /* the operations so far */
    precisions at;
    ball_field balls;
    ladder squares;
};

typedef struct {
    worst_distances *of;
    long time;
} worst_point;

worst_distances *worst_distances_new(const linear_operator *A, const vector *pi,
                                     const emc_context *ctx)
{
    worst_distances *W = allocate(1, sizeof *W);
    *W = (worst_distances){.references = 1, .memory = (double)ctx->limit[EMC_MAX_MEMORY] / 2};
    operator_init_series(&W->A, A, 1);
    vector_set(&W->pi, pi);
    if (operator_is_rational(A) && vector_is_rational(pi))
        return W;
    W->bundle = operator_bundle_with(A, pi->length + 1);
    scalar *next = W->bundle->input + W->bundle->inputs - pi->length - 1;
    for (long j = 0; j < pi->length; j++)
        scalar_set(next++, vector_weight(pi, j));
    scalar_set(next, vector_scale(pi));
    return W;
}

void worst_distances_release(worst_distances *W)
{
    if (!W || --W->references > 0)
        return;
    ladder_clear(&W->squares);
    computation_release(W->bundle);
    operator_clear(&W->A);
    vector_clear(&W->pi);
    deallocate(W);
}

static void point_free(void *data)
{
    worst_distances_release(((worst_point *)data)->of);
    deallocate(data);
}

/* Sets a row to the unit vector at i, less the weights over the scale that follows them. */
static void set_deviation(void *row, long i, const void *pi, long n, field *K)
{
    void *entry = K->new_array(1, K);
    for (long j = 0; j < n; j++) {
        K->div(entry, element(K, pi, j), element(K, pi, n), K);
        field_set_small(element(K, row, j), i == j, K);
        K->sub(element(K, row, j), element(K, row, j), entry, K);
    }
    K->free_array(entry, 1, K);
}

/* Raises `worst` to half the sum of the row's sizes, as worst + (gap + |gap|) / 2. */
static void include_row(void *worst, const void *row, long n, field *K)
{
    void *gap = K->new_array(3, K), *size = element(K, gap, 1), *two = element(K, gap, 2);
    field_set_small(two, 2, K);
    for (long j = 0; j < n; j++) {
        K->function(size, REAL_ABS, element(K, row, j), K);
        K->add(gap, gap, size, K);
    }
    K->div(gap, gap, two, K);
    K->sub(size, gap, worst, K);
    K->function(size, REAL_ABS, size, K);
    K->add(gap, gap, size, K);
    K->add(worst, worst, gap, K);
    K->div(worst, worst, two, K);
    K->free_array(gap, 3, K);
}

/* Once the ladder's first square is A. */
static void complete_ladder(ladder *L, const void *pi)
{
    ladder_centre(L, L->size);
    for (long i = 0; i < L->size; i++)
        set_deviation(element(L->K, L->start, i * L->size), i, pi, L->size, L->K);
}

static void read_ladder(void *worst, ladder *L, long t)
{
    const void *deviations = ladder_power(L, t);
    for (long i = 0; i < L->size; i++)
        include_row(worst, element(L->K, deviations, i * L->size), L->size, L->K);
}

static void run_point(void *worst, routine_arguments given, field *K)
{
    const worst_point *at = given.of->data;
    long n = at->of->pi.length;
    SCOPED(ladder_clear) ladder L = {K, n, n, .forward = true};
    ladder_begin(&L);
    operator_form_in_field(L.square[0], n, &at->of->A, given.shared, K);
    complete_ladder(&L, element(K, given.shared, given.of->shared->outputs - n - 1));
    read_ladder(worst, &L, at->time);
}

static double stepping_cost(const linear_operator *A, long t)
{
    return (double)operator_rows(A) * ((double)t * ball_operator_cost(A) + 4.0 * operator_rows(A));
}

static double squaring_cost(const linear_operator *A, long t, double memory)
{
    return ladder_cost(operator_rows(A), operator_rows(A), t, memory) + stepping_cost(A, 1);
}

double worst_distance_cost(const linear_operator *A, long t, const emc_context *ctx)
{
    return fmin(stepping_cost(A, t), squaring_cost(A, t, (double)ctx->limit[EMC_MAX_MEMORY] / 2));
}

static void step_from_each_state(arb_t worst, worst_distances *W, ball_operator *step,
                                 arb_srcptr pi, long t)
{
    long n = W->pi.length;
    arb_ptr row = _arb_vec_init(n), law = _arb_vec_init(n);
    _arb_vec_scalar_div(law, pi, n, pi + n, W->at.working);
    for (long i = 0; i < n; i++) {
        _arb_vec_zero(row, n);
        arb_one(row + i);
        for (long k = 0; k < t; k++)
            ball_operator_apply(row, step, row);
        _arb_vec_sub(row, row, law, n, W->at.working);
        include_row(worst, row, n, &W->balls.field);
    }
    _arb_vec_clear(row, n);
    _arb_vec_clear(law, n);
    W->stepped += stepping_cost(&W->A, t);
}

/* Steps, or else sets the ladder up; and says which. */
static bool start_work(arb_t worst, worst_distances *W, long t)
{
    long n = W->pi.length;
    OWNED(ball_operator_free) ball_operator *step = ball_operator_new(&W->A, BALLS_FORWARD, W->at);
    arb_ptr pi = _arb_vec_init(n + 1);
    for (long j = 0; j <= n; j++)
        scalar_enclose_at(pi + j, j < n ? vector_weight(&W->pi, j) : vector_scale(&W->pi), W->at);
    bool steps = W->stepped + stepping_cost(&W->A, t) < squaring_cost(&W->A, t, W->memory);
    if (steps) {
        step_from_each_state(worst, W, step, pi, t);
    } else {
        W->squares = (ladder){&W->balls.field, n, n, .forward = true};
        ladder_begin(&W->squares);
        ball_operator_form(W->squares.square[0], n, step);
        complete_ladder(&W->squares, pi);
    }
    _arb_vec_clear(pi, n + 1);
    return steps;
}

static void enclose_point(arb_ptr worst, routine_arguments given, long precision)
{
    const worst_point *at = given.of->data;
    worst_distances *W = at->of;
    long horizon = (FLINT_BIT_COUNT(at->time) + HORIZON_GRAIN - 1) / HORIZON_GRAIN * HORIZON_GRAIN;
    long working = precision + GUARD_BITS + 2 * horizon;
    if (precision > W->at.given || working > W->at.working) {
        ladder_clear(&W->squares);
        W->at = (precisions){precision, working};
        W->balls = ball_field_at(working);
    }
    if (given.of->cost > most_work)
        arb_indeterminate(worst);
    else if (W->squares.start || !start_work(worst, W, at->time))
        read_ladder(worst, &W->squares, at->time);
}

static emc_status settle_point(scalar *worst, routine_arguments given, emc_context *ctx)
{
    const worst_point *at = given.of->data;
    OPERATOR(A);
    OWNED(sparse_release) sparse_mat *matrix = NULL;
    OWNED(sparse_release) sparse_mat *power = NULL;
    TRY(operator_init_settled(&A, &at->of->A, ctx));
    TRY(operator_form(&matrix, &A, ctx));
    TRY(sparse_power(&power, matrix, at->time, ctx));
    TRY(vector_settle(&at->of->pi, ctx));
    return worst_row(worst, power, &at->of->pi, ctx);
}

void worst_distance_at(scalar *distance, worst_distances *W, long t, double exact_cost)
{
    static const routine comparing = {.run = run_point,
                                      .enclose = enclose_point,
                                      .settle = settle_point,
                                      .needs_numbers = true,
                                      .free_data = point_free};
    worst_point *at = allocate(1, sizeof *at);
    *at = (worst_point){W, t};
    W->references++;
    OWNED(computation_release)
    computation *c = computation_new((computation_plan){
        .routine = &comparing,
        .data = at,
        .shared = W->bundle,
        .outputs = 1,
        .cost = fmin(stepping_cost(&W->A, t), squaring_cost(&W->A, t, W->memory)),
        .exact_cost = exact_cost});
    computation_get_outputs(distance, c, 0, 1);
}
