/* Inputs for which one step of a bound in linalg/enclose/, and nothing else, keeps the true value
 * in the ball. */
#include "base/memory.h"
#include "linalg/enclose/bound.h"
#include "linalg/enclose/routes.h"
#include "number/real/operation.h"
#include "support/test.h"

enum { EXACT_BITS = 5000 };

static double draw_double(int exponent)
{
    return ldexp((double)(int64_t)random_word(&test_random), exponent - 63);
}

static twofold draw_twofold(int exponent)
{
    return two_sum(draw_double(exponent), draw_double(exponent - 53));
}

static void set_exactly(arb_t x, twofold value)
{
    BALL(low);
    arb_set_d(x, value.hi);
    arb_set_d(low, value.lo);
    arb_add(x, x, low, EXACT_BITS);
}

/* In turn: roundings, underflow, the radius of x, and the doubt in the other factor. */
START_TEST(a_twofold_sum_holds_the_true_one)
{
    for (int round = 0; round < 300; round++) {
        twofold_dot dot = dot_start((twofold){0});
        BALL(sum);
        BALL(a);
        BALL(b);
        for (int k = 0; k <= round % 40; k++) {
            twofold p = draw_twofold(_i == 1 ? -520 : 0), x = draw_twofold(_i == 1 ? -530 : 0);
            set_exactly(a, p);
            set_exactly(b, x);
            x.radius = _i == 2 ? 0x1p-10 : 0;
            arb_addmul(sum, a, b, EXACT_BITS);
            if (_i == 2)
                arb_set_d(b, copysign(x.radius, p.hi));
            if (_i == 3)
                arb_mul_2exp_si(b, b, -60);
            if (_i == 3 && p.hi * x.hi < 0)
                arb_neg(b, b);
            if (_i >= 2)
                arb_addmul(sum, a, b, EXACT_BITS);
            dot_add(&dot, p.hi, p.lo, x);
        }
        twofold_get_ball(a, dot_finish(&dot, _i == 3 ? 0x1p-60 : 0), 0);
        ck_assert(arb_contains(a, sum));
        arb_set(b, sum);
        twofold_get_ball(a, twofold_from_ball(b, 7), -7);
        ck_assert(arb_contains(a, sum));
    }
}
END_TEST

/* Mantissas with long runs of ones and zeros bring out the carries. */
static void draw_positive(arb_t x)
{
    INTEGER(m);
    fmpz_setbit(m, 128);
    for (long bit = 127; bit >= 0; bit -= 1 + random_below(&test_random, 90))
        random_below(&test_random, 2) ? fmpz_sub_ui(m, m, 1) : fmpz_combit(m, bit);
    fmpz_fdiv_q_2exp(m, m, 1 + (fmpz_bits(m) > 128));
    arb_set_fmpz(x, m);
    arb_mul_2exp_si(x, x, random_below(&test_random, 280) - 140);
}

START_TEST(positive_numbers_round_within_their_bound)
{
    positive_field F = _i ? long_positive_field(130) : short_positive_field();
    field *K = &F.field;
    field_operation *const operation[] = {K->add, K->mul, K->div};
    void (*const exactly[])(arb_t, const arb_t, const arb_t, slong) = {arb_add, arb_mul, arb_div};
    void *x = K->new_array(2, K), *y = element(K, x, 1);
    for (int round = 0; round < 6000; round++) {
        BALL(a);
        BALL(b);
        draw_positive(a);
        draw_positive(b);
        F.set_arf(x, arb_midref(a), K);
        F.set_arf(y, arb_midref(b), K);
        operation[round % 3](x, x, y, K);
        exactly[round % 3](a, a, b, 600);
        F.get_arf(arb_midref(b), x);
        arb_div(b, b, a, 600);
        arb_sub_ui(b, b, 1, 600);
        ck_assert(arf_cmpabs_2exp_si(arb_midref(b), -F.bits - 1) < 0);
    }
    K->free_array(x, 2, K);
}
END_TEST

enum { SIZE = 6 };

typedef struct {
    linear_operator P;
    float_system M;
    bounded_solver B;
} small_system;

static void small_system_clear(small_system *s)
{
    bounded_solver_clear(&s->B);
    float_system_clear(&s->M);
    operator_clear(&s->P);
}

/* Random weights among the states, and a way out of each state from `first_exit` on. */
static void draw_system(small_system *s, problem_kind kind, long first_exit)
{
    SPARSE_BUILDER(rows, SIZE, 0);
    for (long i = 0; i < SIZE; i++) {
        long total = 0;
        for (long j = 0; j < SIZE + (i >= first_exit); j++) {
            long weight = 1 + random_below(&test_random, 100);
            sparse_builder_put(&rows, j, scalar_small(weight));
            total += weight;
        }
        sparse_builder_close_row(&rows, scalar_small(total));
    }
    OWNED(sparse_release) sparse_mat *A = sparse_builder_finish(&rows, SIZE + (first_exit < SIZE));
    operator_init_sparse(&s->P, A);
    float_system_init(&s->M, &s->P, SOLVE_RIGHT, 1);
    bounded_solver_init(&s->B, kind, &s->M, (approximate_solver){0}, false);
}

/* For a constant v, M v is the chance of leaving. Where that is 0, rounding may show it positive.
 */
START_TEST(a_margin_that_rounding_made_proves_nothing)
{
    for (int round = 0; round < 200; round++) {
        SCOPED(small_system_clear) small_system s;
        draw_system(&s, PROBLEM_TRANSIENT, round % 2);
        for (long i = 0; i < SIZE; i++)
            s.B.y[i] = 1.1;
        ck_assert(bounded_solver_certify(&s.B) == (round % 2 == 0));
    }
}
END_TEST

/* The solution for b = 0 is 0. An error along v meets the bound in every entry. */
START_TEST(the_bound_is_sharp_and_holds)
{
    for (int round = 0; round < 50; round++) {
        SCOPED(small_system_clear) small_system s;
        draw_system(&s, PROBLEM_TRANSIENT, 0);
        for (long i = 0; i < SIZE; i++)
            s.B.y[i] = s.B.x[i].hi = 3;
        ck_assert(bounded_solver_certify(&s.B));
        ck_assert_double_eq_tol(bounded_solver_judge(&s.B, NULL), 1, 1e-15);
        for (long i = 0; i < SIZE; i++)
            ck_assert(s.B.x[i].radius >= 3 && s.B.x[i].radius < 3.0001);
    }
}
END_TEST

/* For b = 0 the solution is 0 and so is its constant. With x = 1 off the root and a constant that
 * cancels most of the residual there, only the root's equation shows how wrong they are. */
START_TEST(the_error_of_the_constant_counts_in_every_equation)
{
    for (int round = 0; round < 50; round++) {
        SCOPED(small_system_clear) small_system s;
        draw_system(&s, PROBLEM_POISSON, SIZE);
        s.B.root = 0;
        for (long i = 1; i < SIZE; i++)
            s.B.y[i] = s.B.x[i].hi = 1;
        ck_assert(bounded_solver_certify(&s.B));
        s.B.x[SIZE].hi = -s.B.margin[1 + round % (SIZE - 1)];
        bounded_solver_judge(&s.B, NULL);
        for (long i = 1; i <= SIZE; i++)
            ck_assert(s.B.x[i].radius >= fabs(s.B.x[i].hi));
    }
}
END_TEST

/* Two states that swap with chance 1 - q, and leave otherwise: the solution is b / q. Either q is a
 * real that is known to 55 bits, or b is a wide ball. */
START_TEST(the_radii_of_the_data_are_carried)
{
    for (long denominator = 3; denominator < 60; denominator += 2) {
        SCALAR(q);
        real_operate(&q, OPERATION_DIV, SCALAR_ONE, scalar_small(denominator));
        real_enclose(q, _i % 2 ? 55 : 300, &(double){0});
        SPARSE_BUILDER(rows, 2, 4);
        for (long i = 0; i < 2; i++) {
            sparse_builder_put(&rows, 1 - i, scalar_ratio(denominator - 1, denominator));
            sparse_builder_put(&rows, 2, q);
            sparse_builder_close_row(&rows, SCALAR_ONE);
        }
        OWNED(sparse_release) sparse_mat *A = sparse_builder_finish(&rows, 3);
        OPERATOR(P);
        operator_init_sparse(&P, A);
        arb_ptr b = _arb_vec_init(4), x = b + 2;
        for (long i = 0; i < 2; i++) {
            arb_set_si(b + i, 4);
            mag_set_ui(arb_radref(b + i), _i % 2 ? 0 : 1);
        }
        SCOPED(route_finder_clear) route_finder finder = {.shape = {2, 4, 1, 2, 0}};
        for (int route = 0; route < ROUTES; route++)
            finder.is_ruled_out[route] = route != _i / 2;
        markov_problem problem = {PROBLEM_TRANSIENT, &P, SOLVE_RIGHT, 2, NO_ANCHOR, b, false};
        assert_ok(enclose_solution(x, &(solving_route){0}, &problem, &finder, 100, test_ctx));
        ck_assert(arb_is_positive(x) && arb_contains_si(x, 4 * denominator));
        ck_assert(_i % 2 ||
                  (arb_contains_si(x, 3 * denominator) && arb_contains_si(x, 5 * denominator)));
        _arb_vec_clear(b, 4);
    }
}
END_TEST

START_TEST(factors_that_cannot_fit_are_refused)
{
    SCOPED(small_system_clear) small_system s;
    draw_system(&s, PROBLEM_LAW, SIZE);
    SCOPED(route_finder_clear)
    route_finder finder = {.shape = {SIZE, SIZE * SIZE, SIZE, 1, 0},
                           .is_ruled_out = {[ROUTE_KRYLOV] = true, [ROUTE_FACTORS] = _i}};
    emc_context_set_limit(test_ctx, EMC_MAX_MEMORY, 100);
    arb_ptr x = _arb_vec_init(SIZE);
    markov_problem problem = {PROBLEM_LAW, &s.P, SOLVE_LEFT, SIZE, 0, NULL, true};
    assert_limit(enclose_solution(x, &(solving_route){0}, &problem, &finder, 70, test_ctx),
                 "factors");
    _arb_vec_clear(x, SIZE);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_twofold_sum_holds_the_true_one, 0, 4);
    tcase_add_loop_test(tests, positive_numbers_round_within_their_bound, 0, 2);
    tcase_add_test(tests, a_margin_that_rounding_made_proves_nothing);
    tcase_add_test(tests, the_bound_is_sharp_and_holds);
    tcase_add_test(tests, the_error_of_the_constant_counts_in_every_equation);
    tcase_add_loop_test(tests, the_radii_of_the_data_are_carried, 0, 2 * ROUTES);
    tcase_add_loop_test(tests, factors_that_cannot_fit_are_refused, 0, 2);
}
