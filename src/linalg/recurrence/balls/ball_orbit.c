/* There are three ways to a far time. Stepping goes on until it is there, or has come to rest and
 * a tail takes over, or has cost as much as squaring would. Squaring also serves numbers that are
 * too small to stand out from the errors of stepping. */
#include "base/memory.h"
#include "linalg/recurrence/balls/tail.h"

#include <math.h>

enum {
    GUARD_BITS = 24,
    HORIZON_GRAIN = 8,
    STEPS_BETWEEN_TESTS = 8,
    LEAST_TRIAL = 2000 /* steps, for an orbit that can only be reached if it comes to rest */
};

/* In operations on balls: the most for any route; for a trial; and for squaring, for each bit of
 * precision, when stepping has already given a wide ball. */
static const double most_work = 1e12, trial_work = 1e9, second_opinion = 2e4;

struct ball_orbit {
    const orbit_problem *problem;
    precisions at;
    long horizon; /* the times are below 2^horizon */
    ball_operator *step;
    arb_ptr probe; /* or NULL */

    long time;
    arb_ptr recent; /* the vector at time t, for the last blocks + 1 of them, cyclically */
    arb_ptr listed; /* with a probe, the outputs at each time so far */
    long capacity;
    tail rest; /* from time - blocks on, or empty */

    long unreached; /* 0, or a time to which no route led; more precision would not help */
    ball_field balls;
    ladder squares;
};

static long length_of(const ball_orbit *O)
{
    return O->problem->x.length;
}

static arb_ptr vector_at(const ball_orbit *O, long t)
{
    return O->recent + t % (O->problem->shape.blocks + 1) * length_of(O);
}

/* A centred probe does not see constants, so one is taken off to keep the numbers small. */
static void list_terms(ball_orbit *O)
{
    long n = length_of(O), precision = O->at.working;
    arb_ptr x = vector_at(O, O->time);
    BALL(constant);
    arb_get_mid_arb(constant, x);
    for (long e = 0; O->problem->shape.is_centred && e < n; e++)
        arb_sub(x + e, x + e, constant, precision);
    O->listed = reserve(O->listed, &O->capacity, ORDERS * (O->time + 1), sizeof *O->listed);
    arb_ptr now = O->listed + ORDERS * O->time;
    for (long order = 0; order < ORDERS; order++) {
        arb_init(now + order);
        if (order == RECURRENCE_TERM)
            arb_dot(now, NULL, 0, O->probe, 1, x, 1, n, precision);
        else if (O->time == 0)
            arb_set(now + order, now);
        else
            arb_add(now + order, now + order - ORDERS, now + order - 1, precision);
    }
}

static void start_stepping(ball_orbit *O)
{
    O->time = 0;
    tail_clear(&O->rest);
    for (long e = 0; e < length_of(O); e++)
        scalar_enclose_at(O->recent + e, vector_weight(&O->problem->x, e), O->at);
    if (O->probe)
        list_terms(O);
}

static ball_orbit *ball_orbit_new(const orbit_problem *problem, precisions at, long horizon)
{
    ball_orbit *O = allocate(1, sizeof *O);
    *O = (ball_orbit){
        .problem = problem,
        .at = at,
        .horizon = horizon,
        .step =
            ball_operator_new(&problem->A, problem->forward ? BALLS_FORWARD : BALLS_BACKWARD, at),
        .probe = problem->probe.length > 0 ? vector_enclose_weights(&problem->probe, at) : NULL,
        .recent = _arb_vec_init((problem->shape.blocks + 1) * problem->x.length),
        .balls = ball_field_at(at.working)};
    start_stepping(O);
    return O;
}

void ball_orbit_free(ball_orbit *O)
{
    if (!O)
        return;
    for (long k = 0; O->listed && k < ORDERS * (O->time + 1); k++)
        arb_clear(O->listed + k);
    deallocate(O->listed);
    if (O->probe)
        _arb_vec_clear(O->probe, length_of(O));
    _arb_vec_clear(O->recent, (O->problem->shape.blocks + 1) * length_of(O));
    tail_clear(&O->rest);
    ladder_clear(&O->squares);
    ball_operator_free(O->step);
    deallocate(O);
}

/* Newton's formula needs true successors, so the last step is taken again, with no constant off. */
static void test_for_rest(ball_orbit *O)
{
    long d = O->problem->shape.blocks;
    if (O->probe && O->problem->shape.is_centred)
        ball_operator_apply(vector_at(O, O->time), O->step, vector_at(O, O->time - 1));
    OWNED(deallocate) arb_srcptr *recent = allocate(d + 1, sizeof *recent);
    for (long i = 0; i <= d; i++)
        recent[i] = vector_at(O, O->time - d + i);
    if (tail_find(&O->rest, recent, O->problem, O->horizon, O->at) && O->probe)
        tail_project(&O->rest, O->probe, O->at.working);
}

static void step_until(ball_orbit *O, long k)
{
    long d = O->problem->shape.blocks;
    while (O->time < k && !O->rest.difference) {
        ball_operator_apply(vector_at(O, O->time + 1), O->step, vector_at(O, O->time));
        O->time++;
        if (O->probe)
            list_terms(O);
        if (O->time % (STEPS_BETWEEN_TESTS * d) == 0)
            test_for_rest(O);
    }
}

/* The sums go on from those just before the tail. */
static void read_tail(arb_ptr output, const ball_orbit *O, long k)
{
    long first = O->time - O->rest.degree, precision = O->at.working;
    for (int order = 0; order < (O->probe ? ORDERS : 1); order++)
        tail_get(output + order, &O->rest, order, k - first, precision);
    if (!O->probe)
        return;
    arb_srcptr before = O->listed + ORDERS * (first - 1);
    arb_ptr sum = output + RECURRENCE_SUM, double_sum = output + RECURRENCE_DOUBLE_SUM;
    arb_add(sum, sum, before + RECURRENCE_SUM, precision);
    arb_add(double_sum, double_sum, before + RECURRENCE_DOUBLE_SUM, precision);
    arb_addmul_ui(double_sum, before + RECURRENCE_SUM, (ulong)(k - first) + 1, precision);
}

static void read_steps(arb_ptr output, const ball_orbit *O, long k)
{
    long count = orbit_outputs(O->problem);
    if (O->probe && k <= O->time)
        _arb_vec_set(output, O->listed + ORDERS * k, count);
    else if (k == O->time)
        _arb_vec_set(output, vector_at(O, k), count);
    else if (k > O->time && O->rest.difference)
        read_tail(output, O, k);
    else
        _arb_vec_indeterminate(output, count);
}

/* Keeps the narrower of each pair of balls. */
static void read_squares(arb_ptr output, ball_orbit *O, long k)
{
    ladder *L = &O->squares;
    if (!L->start) {
        orbit_ladder_begin(L, O->problem, &O->balls.field);
        for (long e = 0; e < length_of(O); e++)
            scalar_enclose_at((arb_ptr)L->start + e, vector_weight(&O->problem->x, e), O->at);
        ball_operator_form(L->square[0], L->size, O->step);
        orbit_ladder_complete(L, O->problem, O->probe);
    }
    long count = orbit_outputs(O->problem);
    arb_ptr found = _arb_vec_init(count);
    orbit_ladder_read(found, L, O->problem, O->probe, k);
    for (long e = 0; e < count; e++)
        if (!arb_is_finite(output + e) ||
            (arb_is_finite(found + e) &&
             mag_cmp(arb_radref(found + e), arb_radref(output + e)) < 0))
            arb_swap(output + e, found + e);
    _arb_vec_clear(found, count);
}

static bool are_narrow(arb_srcptr x, long count, long precision)
{
    for (long e = 0; e < count; e++)
        if (!arb_is_finite(x + e) || arb_rel_accuracy_bits(x + e) < precision / 2)
            return false;
    return true;
}

/* A tail magnifies the errors of its vectors by the time, once for each block and once more for
 * the sums; squaring loses less. */
static ball_orbit *prepare(ball_orbit **kept, const orbit_problem *problem, long k, long precision)
{
    long horizon = (FLINT_BIT_COUNT(k) + HORIZON_GRAIN - 1) / HORIZON_GRAIN * HORIZON_GRAIN;
    if (*kept && (*kept)->horizon >= horizon && (*kept)->at.given >= precision)
        return *kept;
    long working = precision + GUARD_BITS + (problem->shape.blocks + 1) * horizon;
    precisions at = {precision, (working + FLINT_BITS - 1) / FLINT_BITS * FLINT_BITS};
    ball_orbit_free(*kept);
    return *kept = ball_orbit_new(problem, at, horizon);
}

double ball_orbit_enclose(arb_ptr output, ball_orbit **kept, const orbit_problem *problem, long k,
                          long wanted, long precision)
{
    if (*kept && (*kept)->unreached > 0 && k >= (*kept)->unreached) {
        _arb_vec_indeterminate(output, orbit_outputs(problem));
        return trial_work;
    }
    ball_orbit *O = prepare(kept, problem, k, precision);
    double step = ball_operator_cost(&problem->A) + 2 * (double)length_of(O);
    double squaring =
        ladder_cost(length_of(O), 1, k, problem->memory) + (double)length_of(O) * step;
    double steps = squaring < most_work           ? squaring / step
                   : (double)k * step < most_work ? (double)k
                                                  : fmax(LEAST_TRIAL, trial_work / step);
    bool has_squares = O->squares.start;
    if (!has_squares && !O->probe && k < O->time)
        start_stepping(O);
    if (!has_squares)
        step_until(O, (double)k <= steps ? k : (long)steps);
    if (squaring >= most_work && k > O->time && !O->rest.difference)
        O->unreached = k;
    read_steps(output, O, k);
    double work = (double)O->time * step;
    bool is_narrow = wanted < 0 ? are_narrow(output, length_of(O), precision)
                                : are_narrow(output + wanted, 1, precision);
    double allowed =
        arb_is_finite(output) ? fmax(work, second_opinion * (double)precision) : most_work;
    if (is_narrow || (!has_squares && squaring > allowed))
        return work;
    read_squares(output, O, k);
    return work + squaring;
}
