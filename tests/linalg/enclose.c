/* Each route to a proved solution, against the exact solver. */
#include "base/memory.h"
#include "chain/parts.h"
#include "linalg/enclose/refine.h"
#include "linalg/enclose/routes.h"
#include "number/real/deferred.h"
#include "number/round.h"
#include "support/kernels.h"
#include "support/networks.h"
#include "support/test.h"

typedef enum { LAW, POISSON, HITTING, VISITS, SIGNED_RIGHT, SIGNED_LEFT, QUESTIONS } question;

typedef struct {
    linear_operator P;
    long *all;
    markov_problem problem;
    vector exact;
    arb_ptr b, x;
    route_finder finder;
} trial;

static void trial_clear(trial *t)
{
    route_finder_clear(&t->finder);
    _arb_vec_clear(t->b, t->problem.size);
    _arb_vec_clear(t->x, t->problem.size);
    vector_clear(&t->exact);
    deallocate(t->all);
    operator_clear(&t->P);
}

/* For a transient problem, the last state of an irreducible chain gets a way out. */
static void trial_init(trial *t, emc_chain *P, question asked)
{
    bool is_closed = asked <= POISSON;
    long n = P->size;
    sparse_mat *A;
    assert_ok(chain_matrix(&A, P, test_ctx));
    *t = (trial){.all = all_indices(n + 1), .b = _arb_vec_init(n), .x = _arb_vec_init(n)};
    SPARSE_BUILDER(rows, n, 0);
    for (long i = 0; i < n - 1; i++)
        sparse_builder_copy_row(&rows, A, i, 0);
    SCALAR(twice);
    for (long k = A->start[n - 1]; k <= A->start[n]; k++)
        k < A->start[n] ? sparse_builder_put(&rows, A->column[k], sparse_weight(A, k))
                        : sparse_builder_put(&rows, n, sparse_total(A, n - 1));
    scalar_mul_si(&twice, sparse_total(A, n - 1), 2);
    sparse_builder_close_row(&rows, twice);
    OWNED(sparse_release) sparse_mat *part = sparse_builder_finish(&rows, n + 1);
    A = is_closed ? A : part;
    is_closed ? operator_init_series(&t->P, &P->step, 1) : operator_init_sparse(&t->P, part);
    solve_side side = asked == LAW || asked == VISITS || asked == SIGNED_LEFT;
    SCOPED(markov_system_clear)
    markov_system system = {.A = A,
                            .set = {n, t->all, t->all},
                            .anchor = is_closed ? random_below(&test_random, n) : NO_ANCHOR};
    t->problem = (markov_problem){asked == LAW ? PROBLEM_LAW
                                  : is_closed  ? PROBLEM_POISSON
                                               : PROBLEM_TRANSIENT,
                                  &t->P,
                                  side,
                                  n,
                                  system.anchor,
                                  asked == LAW ? NULL : t->b,
                                  true};
    vector_unit(&t->exact, n, is_closed ? system.anchor : 0);
    for (long i = 0; i < n; i++) {
        if (asked != LAW && asked != VISITS)
            t->exact.numerator[i] += random_below(&test_random, 9) - (asked == HITTING ? 0 : 3);
        arb_set_fmpz(t->b + i, t->exact.numerator + i);
    }
    assert_ok(markov_solve(&t->exact, 1, &system, side, test_ctx));
    t->finder.shape = searched_shape(A, &system.set);
}

static void assert_contains(const trial *t)
{
    SCALAR(x);
    for (long i = 0; i < t->problem.size; i++) {
        vector_get(&x, &t->exact, i);
        ck_assert_msg(arb_contains_fmpq(t->x + i, &x.fraction), "entry %ld is not in its ball", i);
    }
}

static void assert_accurate(const trial *t, question asked, long bits)
{
    BALL(largest);
    _arb_vec_get_mag(arb_radref(largest), t->x, t->problem.size);
    mag_mul_2exp_si(arb_radref(largest), arb_radref(largest), -bits);
    for (long i = 0; i < t->problem.size; i++) {
        ck_assert(arb_is_finite(t->x + i));
        if (asked == LAW || asked == HITTING || asked == VISITS)
            ck_assert_int_ge(arb_rel_accuracy_bits(t->x + i), bits);
        else
            ck_assert(mag_cmp(arb_radref(t->x + i), arb_radref(largest)) <= 0);
    }
}

/* Returns the route that was taken; ROUTES leaves the choice free. */
static solving_route check_route(emc_chain *P, question asked, solving_route route, long precision)
{
    SCOPED(trial_clear) trial t;
    trial_init(&t, P, asked);
    for (solving_route other = 0; route != ROUTES && other < ROUTES; other++)
        t.finder.is_ruled_out[other] = other != route;
    assert_ok(enclose_solution(t.x, &route, &t.problem, &t.finder, precision, test_ctx));
    assert_contains(&t);
    assert_accurate(&t, asked, precision - 14);
    return route;
}

static const chain_kind irreducible[] = {CHAIN_DENSE, CHAIN_SPARSE, CHAIN_REVERSIBLE,
                                         CHAIN_PERIODIC, CHAIN_WIDE};

START_TEST(each_route_encloses_the_exact_solution)
{
    static const long precision[] = {64, 90, 170, 600};
    for (int round = 0; round < 20; round++) {
        OWNED(emc_chain_release)
        emc_chain *P = draw_chain(irreducible[round % 5], 3 + random_below(&test_random, 20));
        check_route(P, _i % QUESTIONS, _i / QUESTIONS, precision[round % 4]);
    }
}
END_TEST

START_TEST(a_network_is_solved_by_products)
{
    for (int found = 0; found < 20;) {
        OWNED(emc_chain_release) emc_chain *P = draw_network(3 + random_below(&test_random, 8));
        if (emc_irreducible(P))
            check_route(P, _i, ROUTE_KRYLOV, ++found % 2 ? 70 : 200);
    }
}
END_TEST

/* A walk on a grid, whose steps outwards are 2^drift times rarer than those back, and whose steps
 * across the middle row are 2^barrier times rarer than the others. */
static emc_chain *draw_walk(long rows, long columns, long drift, long barrier)
{
    SPARSE_BUILDER(builder, rows * columns, 0);
    for (long i = 0; i < rows * columns; i++) {
        INTEGER(total);
        INTEGER(weight);
        for (int way = 0; way < 4; way++) {
            long row = i / columns + (way == 0) - (way == 1),
                 column = i % columns + (way == 2) - (way == 3);
            if (row < 0 || row >= rows || column < 0 || column >= columns)
                continue;
            bool crosses = (row < rows / 2) != (i / columns < rows / 2);
            fmpz_set_ui(weight, 1 + random_below(&test_random, 3));
            fmpz_mul_2exp(weight, weight, way % 2 * drift + (crosses ? 0 : barrier));
            fmpz_add(total, total, weight);
            sparse_builder_add(&builder, row * columns + column, weight);
        }
        sparse_builder_end_row(&builder, total);
    }
    return chain_from_rows(NULL, &builder, NULL);
}

START_TEST(small_entries_keep_their_digits)
{
    OWNED(emc_chain_release) emc_chain *skewed = draw_walk(8, 5, 20, 0);
    OWNED(emc_chain_release) emc_chain *beyond_doubles = draw_walk(40, 2, 40, 0);
    OWNED(emc_chain_release) emc_chain *split = draw_walk(6, 4, 0, _i % 2 ? 100 : 1200);
    for (solving_route route = 0; _i <= POISSON && route < ROUTES; route++)
        check_route(skewed, _i, route, 70);
    check_route(skewed, _i, ROUTES, 70);
    solving_route taken = check_route(beyond_doubles, _i, ROUTES, 70);
    ck_assert(taken == ROUTE_STIFF || _i == POISSON);
    ck_assert_int_eq(check_route(split, _i, ROUTES, 70), ROUTE_STIFF);
}
END_TEST

/* Large enough for several tasks, several bands of a product and several passes of each loop. */
START_TEST(large_fronts_on_each_processor)
{
    force_cpu_level(_i);
    emc_context_set_threads(test_ctx, 1 + _i);
    OWNED(emc_chain_release)
    emc_chain *P = _i % 2 ? draw_walk(150, 150, 0, 0) : draw_chain(CHAIN_DENSE, 400);
    OWNED(deallocate) long *all = all_indices(P->size);
    route_finder finder = {
        searched_shape(operator_as_sparse(&P->step), &(state_set){P->size, all, all}),
        .is_ruled_out = {[ROUTE_KRYLOV] = true, [ROUTE_STIFF] = true}};
    arb_ptr x = _arb_vec_init(P->size);
    markov_problem problem = {PROBLEM_LAW, &P->step, SOLVE_LEFT, P->size, 0, NULL, true};
    assert_ok(enclose_solution(x, &(solving_route){0}, &problem, &finder, 70, test_ctx));
    for (long i = 0; i < P->size; i++) /* the factors alone are right, before any refinement */
        ck_assert_double_eq_tol(finder.factors.law[i] / arf_get_d(arb_midref(x + i), ARF_RND_NEAR),
                                1, 1e-11);
    _arb_vec_clear(x, P->size);
    route_finder_clear(&finder);
}
END_TEST

typedef struct {
    long calls, first, last; /* the calls to spoil */
    long entry;
    double factor;
} sabotage;

static bool spoiled_solve(double *y, const float_problem *problem, void *data)
{
    sabotage *plan = data;
    krylov_solver solver = {1000, NULL};
    krylov_solve(y, problem, &solver);
    deallocate(solver.room);
    if (plan->calls >= plan->first && plan->calls <= plan->last)
        y[plan->entry] = y[plan->entry] * plan->factor + (plan->factor - 1) * 0x1p-70;
    plan->calls++;
    return true;
}

START_TEST(a_planted_error_is_mended_or_reported)
{
    static const double factors[] = {1 + 0x1p-30, 1.001, 0, -1, 1e30, INFINITY, NAN};
    int mended = 0, reported = 0;
    for (int round = 0; round < 140; round++) {
        OWNED(emc_chain_release) emc_chain *P = draw_chain(irreducible[round % 4], 7);
        SCOPED(trial_clear) trial t;
        SCOPED(float_system_clear) float_system M;
        trial_init(&t, P, _i);
        float_system_init(&M, &t.P, t.problem.side, 1);
        long first = random_below(&test_random, 5), n = t.problem.size + (_i == POISSON);
        sabotage plan = {0, first, round % 3 ? first : 1000, random_below(&test_random, n),
                         factors[round % 7]};
        bool is_proved = enclose_by_refinement(
            t.x, &t.problem, &M, (approximate_solver){spoiled_solve, &plan, NULL}, 150);
        if (is_proved)
            assert_contains(&t);
        mended += is_proved && plan.calls > first;
        reported += !is_proved;
    }
    ck_assert(mended > 10 && reported > 10);
}
END_TEST

static emc_vec *answer(emc_chain *P, const emc_vec *f, const bool *target, int which)
{
    emc_vec *result = NULL;
    VECTOR(u);
    vector_from_vec(&u, f);
    assert_ok(which == 0   ? emc_stationary(&result, P, test_ctx)
              : which == 1 ? emc_hitting_time(&result, P, target, test_ctx)
              : which == 2 ? emc_hitting_time_variance(&result, P, target, test_ctx)
              : which == 3 ? emc_hitting_reward(&result, P, target, f, test_ctx)
                           : chain_poisson(&u, P, &u, test_ctx));
    return result ? result : vector_to_vec(&u, test_ctx);
}

/* Small chains are full of ties and exact zeros, which only the fractions can settle. */
START_TEST(deferred_answers_round_as_exact_ones_do)
{
    long deferred = 0;
    for (long round = 0; round < 40; round++) {
        OWNED(emc_chain_release) emc_chain *P = draw_any_chain(round);
        if (chain_get_classes(P)->closed_count > 1)
            continue;
        OWNED(emc_vec_release) emc_vec *f = random_vec(P->size, 2);
        OWNED(deallocate) bool *target = allocate(P->size, sizeof *target);
        target[random_below(&test_random, P->size)] = true;
        test_ctx->patience = PATIENCE_NONE;
        OWNED(emc_vec_release) emc_vec *lazy = answer(P, f, target, _i);
        test_ctx->patience = PATIENCE_ENDLESS;
        linear_operator step;
        operator_init_series(&step, &P->step, 1);
        OWNED(emc_chain_release) emc_chain *twin = chain_from_operator(NULL, &step, NULL);
        OWNED(emc_vec_release) emc_vec *exact = answer(twin, f, target, _i);
        for (long k = 0; k < 3 * P->size; k++) {
            long i = k % P->size, digits = (long[]){3, 17, 40}[k / P->size];
            if (scalar_is_infinite(exact->at[i]))
                continue;
            DECIMAL(got);
            DECIMAL(wanted);
            deferred += scalar_is_deferred(lazy->at[i]);
            assert_ok(scalar_round(&got, lazy->at[i], digits, test_ctx));
            assert_ok(scalar_round(&wanted, exact->at[i], digits, test_ctx));
            ck_assert(fmpz_equal(got.significand, wanted.significand) &&
                      got.exponent == wanted.exponent);
        }
        for (long i = 0; i < P->size; i++) {
            assert_ok(scalar_settle(lazy->at + i, test_ctx));
            ck_assert(scalar_identical(lazy->at[i], exact->at[i]));
        }
    }
    ck_assert_int_gt(deferred, 50);
}
END_TEST

/* The reversal's entries rest on a deferred law. */
START_TEST(a_matrix_of_deferred_fractions_is_settled)
{
    OWNED(emc_chain_release) emc_chain *P = draw_chain(CHAIN_SPARSE, 9);
    OWNED(emc_chain_release) emc_chain *deferred = NULL;
    OWNED(emc_chain_release) emc_chain *exact = NULL;
    bool target[9] = {true};
    test_ctx->patience = PATIENCE_NONE;
    assert_ok(emc_reverse(&deferred, P, test_ctx));
    OWNED(emc_vec_release) emc_vec *got = answer(deferred, &(emc_vec){0}, target, 1);
    test_ctx->patience = PATIENCE_ENDLESS;
    assert_ok(emc_reverse(&exact, P, test_ctx));
    OWNED(emc_vec_release) emc_vec *wanted = answer(exact, &(emc_vec){0}, target, 1);
    for (long i = 1; i < 9; i++) {
        BALL(ball);
        scalar_enclose(ball, got->at[i], 100);
        ck_assert(arb_contains_fmpq(ball, wanted->entry + i) && arb_rel_accuracy_bits(ball) > 80);
        assert_ok(scalar_settle(got->at + i, test_ctx));
        ck_assert(scalar_identical(got->at[i], wanted->at[i]));
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_route_encloses_the_exact_solution, 0, ROUTES * QUESTIONS);
    tcase_add_loop_test(tests, a_network_is_solved_by_products, LAW, POISSON + 1);
    tcase_add_loop_test(tests, small_entries_keep_their_digits, LAW, VISITS + 1);
    tcase_add_loop_test(tests, large_fronts_on_each_processor, 0, CPU_AVX512 + 1);
    tcase_add_loop_test(tests, a_planted_error_is_mended_or_reported, 0, QUESTIONS);
    tcase_add_test(tests, a_matrix_of_deferred_fractions_is_settled);
    tcase_add_loop_test(tests, deferred_answers_round_as_exact_ones_do, 0, 5);
}
