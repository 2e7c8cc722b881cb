/* An input for each step of the bounds on tails and on doubles. In use, what they bound is as small
 * as a rounding error, so here it is made large. */
#include "support/test.h"

#include "linalg/recurrence/balls/tail.h"
#include "linalg/recurrence/power.h"
#include "linalg/sparse/doubles.h"

enum { PRECISION = 256, HORIZON = 6, MOST_BLOCKS = 3 };

typedef struct {
    const char *needs, *A, *x;
    long blocks;
    bool forward;
} tail_case;

static const tail_case tails[] = {
    {"the remainder", "999/1000 1/1000; 0 1", "0 1", 1, false},
    {"the stretch", "21/20 0; 0 1", "1 0", 1, false},
    {"absolute values", "11/20 -11/20; -11/20 11/20", "1 -1", 1, false},
    {"the sum in the norm of a row vector",
     "1 0 0 0 0 0 0 0; 0 0 0 0 1 0 0 0; 0 0 0 0 0 1 0 0; 0 0 0 0 0 0 1 0; 0 0 0 0 0 0 0 1; "
     "0 0 0 0 0 0 0 1; 0 0 0 0 0 0 0 1; 0 0 0 0 0 0 0 1",
     "0 1 1 1 0 0 0 0", 1, true},
    {"the weights of blocks", "1 0 1000 0; 0 1 0 0; 0 0 999/1000 1/1000; 0 0 0 1", "0 0 0 1", 2,
     false},
    {"their inverses",
     "0 1 0 0 0 0; 0 0 1 0 0 0; 0 0 1 1000 0 0; 0 0 0 1 0 0; 0 0 0 0 1 0; 0 0 0 0 0 1",
     "1 0 0 0 0 0", 2, true},
    {"every difference", "1 5 0; 0 1 7; 0 0 1", "1 2 3", 3, false},
    {"no promise from the blocks", "1 0; 3 1", "1 0", 2, false},
};

static void advance(vector *x, const orbit_problem *problem)
{
    if (problem->forward)
        operator_apply_left(x, x, &problem->A);
    else
        operator_apply_right(x, &problem->A, x);
}

/* Gives the first entry of a block of the last vector a radius as wide as that block's d-th
 * differences, which then pass for noise. */
static void widen_block(arb_ptr balls, long n, long d, long b)
{
    BALL(difference);
    BALL(widest);
    for (long e = b * n / d; e < (b + 1) * n / d; e++) {
        arb_zero(difference);
        for (long i = 0, c = 1; i <= d; c = -c * (d - i) / (i + 1), i++)
            arb_addmul_si(difference, balls + i * n + e, c, PRECISION);
        arb_abs(difference, difference);
        arb_max(widest, widest, difference, PRECISION);
    }
    arb_add_error(balls + d * n + b * n / d, widest);
}

static void find_early_tail(tail *T, const orbit_problem *problem)
{
    long n = problem->x.length, d = problem->shape.blocks;
    arb_ptr balls = _arb_vec_init((d + 1) * n);
    arb_srcptr recent[MOST_BLOCKS + 1];
    VECTOR(x);
    SCALAR(entry);
    vector_set(&x, &problem->x);
    for (long i = 0; i <= d; i++, advance(&x, problem)) {
        recent[i] = balls + i * n;
        for (long e = 0; e < n; e++) {
            vector_get(&entry, &x, e);
            arb_set_fmpq(balls + i * n + e, &entry.fraction, PRECISION);
        }
    }
    precisions at = {PRECISION, PRECISION};
    for (long b = 0; b < d; b++)
        widen_block(balls, n, d, b);
    ck_assert(tail_find(T, recent, problem, HORIZON, at));
    _arb_vec_clear(balls, (d + 1) * n);
}

static void problem_clear(orbit_problem *problem)
{
    operator_clear(&problem->A);
    vector_clear(&problem->x);
    vector_clear(&problem->probe);
}

START_TEST(a_tail_holds_the_later_vectors_and_their_sums)
{
    const tail_case *c = tails + _i;
    OWNED(emc_mat_release) emc_mat *dense = parse_mat(c->A);
    OWNED(sparse_release) sparse_mat *A = sparse_from_dense(dense);
    OWNED(emc_vec_release) emc_vec *start = parse_vec(c->x);
    SCOPED(problem_clear)
    orbit_problem problem = {.forward = c->forward, .shape = {.blocks = c->blocks}};
    operator_init_sparse(&problem.A, A);
    vector_from_vec(&problem.x, start);
    SCOPED(tail_clear) tail T;
    find_early_tail(&T, &problem);
    SCOPED(vector_array_clear) vector_array exact = vector_array_new(ORDERS);
    arb_ptr balls = _arb_vec_init(A->rows);
    SCALAR(entry);
    for (int order = 0; order < ORDERS; order++)
        vector_set(exact.at + order, &problem.x);
    for (long m = 0; m <= 1 << HORIZON; m++) {
        for (int order = 0; order < ORDERS; order++) {
            tail_get(balls, &T, order, m, PRECISION);
            for (long e = 0; e < A->rows; e++) {
                vector_get(&entry, exact.at + order, e);
                ck_assert_msg(arb_is_finite(balls + e) &&
                                  arb_contains_fmpq(balls + e, &entry.fraction),
                              "%s: step %ld, order %d, entry %ld", c->needs, m, order, e);
            }
        }
        advance(exact.at, &problem);
        for (int order = 1; order < ORDERS; order++)
            vector_add(exact.at + order, exact.at + order - 1);
    }
    _arb_vec_clear(balls, A->rows);
}
END_TEST

typedef struct {
    const char *A, *x, *probe;
    power_shape shape;
    bool forward;
} resting_case;

static const resting_case resting[] = {
    {"1/2 1/3 1/6; 1/3 1/3 1/3; 2/7 3/7 2/7", "1 2 7", "3 1 1", {1, false}, false},
    {"1/2 1/3 1/6; 1/3 1/3 1/3; 2/7 3/7 2/7", "1 2 7", "3 -1 -2", {1, true}, false},
    {"0 1/3 2/3 0; 1/2 0 0 1/2; 3/7 0 0 4/7; 0 2/5 3/5 0",
     "1 2 7 0",
     "3 -1 -1 -1",
     {1, true},
     false},
    {"0 1/3 2/3 0; 1/2 0 0 1/2; 3/7 0 0 4/7; 0 2/5 3/5 0", "1 0 0 0", NULL, {1, false}, true},
    {"1/3 2/3 5 1; 2/5 3/5 -2 3; 0 0 1/3 2/3; 0 0 2/5 3/5",
     "1 2 3 5",
     "1 2 0 0",
     {2, false},
     false},
};

static void parse_vector(vector *v, const char *text)
{
    OWNED(emc_vec_release) emc_vec *entries = parse_vec(text);
    vector_from_vec(v, entries);
}

static void check_ball(const arb_t ball, scalar x)
{
    ck_assert(arb_contains_fmpq(ball, &x.fraction) && mag_cmp_2exp_si(arb_radref(ball), -50) < 0);
}

/* With no memory for squaring, and at a cost that shows that it did not step all the way. */
START_TEST(an_orbit_comes_to_rest)
{
    const resting_case *c = resting + _i;
    OWNED(emc_mat_release) emc_mat *dense = parse_mat(c->A);
    OWNED(sparse_release) sparse_mat *A = sparse_from_dense(dense);
    SCOPED(problem_clear) orbit_problem problem = {.forward = c->forward, .shape = c->shape};
    operator_init_sparse(&problem.A, A);
    parse_vector(&problem.x, c->x);
    if (c->probe)
        parse_vector(&problem.probe, c->probe);
    OWNED(recurrence_free)
    recurrence *R = c->probe ? recurrence_new(&problem.probe, &problem.A, &problem.x) : NULL;
    ball_orbit *O = NULL;
    long count = orbit_outputs(&problem);
    arb_ptr balls = _arb_vec_init(count);
    static const long times[] = {3000, 3001, 5, 2000, 0, 3003};
    for (const long *k = times; k < times + sizeof times / sizeof *times; k++) {
        double work = ball_orbit_enclose(balls, &O, &problem, *k, R ? RECURRENCE_SUM : -1, 64);
        ck_assert(work < 1000 * ball_operator_cost(&problem.A));
        VECTOR(x);
        SCALAR(exact);
        vector_set(&x, &problem.x);
        assert_ok(operator_power_left(&x, &problem.A, R ? 0 : *k, test_ctx));
        for (long e = 0; e < count; e++) {
            if (R)
                assert_ok(recurrence_get(&exact, R, e, *k, test_ctx));
            else
                vector_get(&exact, &x, e);
            check_ball(balls + e, exact);
        }
    }
    _arb_vec_clear(balls, count);
    ball_orbit_free(O);
}
END_TEST

/* Thirds and sevenths round, and the last weight of each row underflows. */
static sparse_mat *random_stochastic(long n)
{
    SPARSE_BUILDER(builder, n, 4 * n);
    SCALAR(rare);
    assert_ok(scalar_power(&rare, scalar_small(2), scalar_small(-160), test_ctx));
    for (long i = 0; i < n; i++) {
        SCALAR(total);
        const scalar weight[] = {scalar_small(1 + 2 * (i % 2)), scalar_small(2 + 2 * (i % 2)),
                                 rare};
        for (int k = 0; k < 3; k++) {
            sparse_builder_put(&builder, random_below(&test_random, n), weight[k]);
            scalar_add(&total, total, weight[k]);
        }
        sparse_builder_close_row(&builder, total);
    }
    return sparse_builder_finish(&builder, n);
}

static double row_error(const law_panel *X, long w, const vector *law)
{
    SCALAR(sum);
    SCALAR(gap);
    SCALAR(found);
    for (long j = 0; j < law->length; j++) {
        BALL(exactly);
        arb_set_d(exactly, X->at[j][w]);
        arf_get_fmpq(&found.fraction, arb_midref(exactly));
        vector_get(&gap, law, j);
        scalar_sub(&gap, gap, found);
        fmpq_abs(&gap.fraction, &gap.fraction);
        scalar_add(&sum, sum, gap);
    }
    return fraction_double(&sum.fraction);
}

/* The laws are those of the last panel, which is not full. */
START_TEST(doubles_are_within_their_errors)
{
    enum { SIZE = PANEL_LAWS + 3, SQUARINGS = 4, STEPS = 3 };
    OWNED(sparse_release) sparse_mat *A = random_stochastic(SIZE);
    double_matrix M[SQUARINGS + 1];
    law_panel X[2];
    assert_ok(double_matrix_init(M, A, test_ctx));
    for (int k = 0; k < SQUARINGS; k++)
        double_matrix_init_square(M + k + 1, M + k, 2);
    law_panel_init(X, SIZE, PANEL_LAWS);
    law_panel_init(X + 1, SIZE, 0);
    VECTOR(law);
    vector_unit(&law, SIZE, SIZE - 1);
    for (int step = 0; step < STEPS; step++) {
        int k = step * SQUARINGS / (STEPS - 1);
        law_panel *next = X + 1 - step % 2;
        law_panel_step(next, X + step % 2, M + k);
        for (long t = 0; t < 1 << k; t++)
            sparse_apply_left(&law, &law, A);
        double error = row_error(next, PANEL_LAWS - 1, &law);
        ck_assert(error > 0 && error <= next->error && next->error < 1e-12);
    }
    for (int k = 0; k <= SQUARINGS; k++)
        double_matrix_clear(M + k);
    law_panel_clear(X);
    law_panel_clear(X + 1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_tail_holds_the_later_vectors_and_their_sums, 0,
                        sizeof tails / sizeof *tails);
    tcase_add_loop_test(tests, an_orbit_comes_to_rest, 0, sizeof resting / sizeof *resting);
    tcase_add_loop_test(tests, doubles_are_within_their_errors, 0, 4);
}
