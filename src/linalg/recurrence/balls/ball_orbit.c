/* There are three ways to a far time. Stepping goes on until it is there, or has come to rest and
 * a tail takes over, or has cost as much as squaring would. Squaring also serves numbers that are
 * too small to stand out from the errors of stepping. */
#include "base/memory.h"
#include "linalg/recurrence/balls/tail.h"

#include <math.h>

enum {
    GUARD_BITS = 24,
    BITS_OF_A_BLOCK = 16,
    HORIZON_GRAIN = 8,
    STEPS_BETWEEN_TESTS = 8,
    PHASES = 2, /* even and odd times have a tail each, so that a bipartite chain comes to rest */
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
    arb_ptr recent; /* the last few vectors, cyclically */
    arb_ptr listed; /* with a probe, the outputs at each time so far */
    long capacity;
    bool is_at_rest;
    tail rest[PHASES]; /* from the first of the recent times, and from the next */

    long unreached; /* 0, or a time to which no route led; more precision would not help */
    ball_field balls;
    ladder squares;
};

static long length_of(const ball_orbit *O)
{
    return O->problem->x.length;
}

static long recent_count(const orbit_problem *problem)
{
    return PHASES * (problem->shape.blocks + 1);
}

static arb_ptr vector_at(const ball_orbit *O, long t)
{
    return O->recent + t % recent_count(O->problem) * length_of(O);
}

/* A centred probe does not see constants, so one is taken off to keep the numbers small. Newton's
 * formula needs true successors, so this is not done shortly before a test for rest. */
static void remove_constant(ball_orbit *O)
{
    arb_ptr x = vector_at(O, O->time);
    BALL(constant);
    arb_get_mid_arb(constant, x);
    for (long e = 0; O->probe && O->problem->shape.is_centred && e < length_of(O); e++)
        arb_sub(x + e, x + e, constant, O->at.working);
}

static void clear_tails(ball_orbit *O)
{
    O->is_at_rest = false;
    for (int phase = 0; phase < PHASES; phase++)
        tail_clear(O->rest + phase);
}

static void list_terms(ball_orbit *O)
{
    long n = length_of(O), precision = O->at.working;
    arb_ptr x = vector_at(O, O->time);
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
    clear_tails(O);
    for (long e = 0; e < length_of(O); e++)
        scalar_enclose_at(O->recent + e, vector_weight(&O->problem->x, e), O->at);
    remove_constant(O);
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
        .recent = _arb_vec_init(recent_count(problem) * problem->x.length),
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
    _arb_vec_clear(O->recent, recent_count(O->problem) * length_of(O));
    clear_tails(O);
    ladder_clear(&O->squares);
    ball_operator_free(O->step);
    deallocate(O);
}

static long first_recent(const ball_orbit *O)
{
    return O->time + 1 - recent_count(O->problem);
}

static void test_for_rest(ball_orbit *O)
{
    long d = O->problem->shape.blocks;
    OWNED(deallocate) arb_srcptr *recent = allocate(d + 1, sizeof *recent);
    for (int phase = 0; phase < PHASES; phase++) {
        for (long i = 0; i <= d; i++)
            recent[i] = vector_at(O, first_recent(O) + phase + PHASES * i);
        if (!tail_find(O->rest + phase, recent, O->problem, O->horizon, O->at)) {
            clear_tails(O);
            remove_constant(O);
            return;
        }
        if (O->probe)
            tail_project(O->rest + phase, O->probe, O->at.working);
    }
    O->is_at_rest = true;
}

static void step_until(ball_orbit *O, long k)
{
    while (O->time < k && !O->is_at_rest) {
        ball_operator_apply(vector_at(O, O->time + 1), O->step, vector_at(O, O->time));
        O->time++;
        if (O->probe)
            list_terms(O);
        if (O->time % (STEPS_BETWEEN_TESTS * O->problem->shape.blocks) == 0)
            test_for_rest(O);
    }
}

/* The sums go on from those just before the tails. Up to time k, a phase has terms 0 to m, and the
 * last is `late` steps old. So term j counts PHASES (m - j) + late + 1 times in the double sum. */
static void read_tail_sums(arb_ptr sum, arb_ptr double_sum, const ball_orbit *O, long k)
{
    long since = k - first_recent(O), precision = O->at.working;
    arb_srcptr before = O->listed + ORDERS * (first_recent(O) - 1);
    BALL(part);
    arb_set(sum, before + RECURRENCE_SUM);
    arb_set(double_sum, before + RECURRENCE_DOUBLE_SUM);
    arb_addmul_si(double_sum, sum, since + 1, precision);
    for (int phase = 0; phase < PHASES; phase++) {
        long m = (since - phase) / PHASES, late = (since - phase) % PHASES;
        tail_get(part, O->rest + phase, RECURRENCE_SUM, m, precision);
        arb_add(sum, sum, part, precision);
        arb_addmul_si(double_sum, part, late + 1 - PHASES, precision);
        tail_get(part, O->rest + phase, RECURRENCE_DOUBLE_SUM, m, precision);
        arb_addmul_si(double_sum, part, PHASES, precision);
    }
}

static void read_tail(arb_ptr output, const ball_orbit *O, long k)
{
    long since = k - first_recent(O);
    tail_get(output, O->rest + since % PHASES, RECURRENCE_TERM, since / PHASES, O->at.working);
    if (O->probe)
        read_tail_sums(output + RECURRENCE_SUM, output + RECURRENCE_DOUBLE_SUM, O, k);
}

static void read_steps(arb_ptr output, const ball_orbit *O, long k)
{
    long count = orbit_outputs(O->problem);
    if (O->probe && k <= O->time)
        _arb_vec_set(output, O->listed + ORDERS * k, count);
    else if (k == O->time)
        _arb_vec_set(output, vector_at(O, k), count);
    else if (k > O->time && O->is_at_rest)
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
    long working = precision + GUARD_BITS + (problem->shape.blocks + 1) * horizon +
                   BITS_OF_A_BLOCK * (problem->shape.blocks - 1);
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
    if (squaring >= most_work && k > O->time && !O->is_at_rest)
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
