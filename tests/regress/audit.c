/* What an audit catches, and how seldom it cries wolf. */
#include "base/memory.h"
#include "support/chains.h"
#include "support/test.h"

#include <math.h>

static emc_audit *new_audit(emc_chain *P, long thin, const char *level)
{
    mpq_t alpha;
    emc_audit *audit;
    mpq_init(alpha);
    parse_mpq(alpha, level);
    assert_ok(emc_audit_new(&audit, P, thin, alpha, test_ctx));
    mpq_clear(alpha);
    return audit;
}

static emc_audit_result audit_sampler(emc_chain *P, emc_chain *sampler, long draws,
                                      const char *alpha)
{
    emc_audit *audit = new_audit(P, 1, alpha);
    emc_audit_result result;
    long *path = allocate(draws, sizeof *path);
    assert_ok(emc_simulate(path, sampler, NULL, draws, random_word(&test_random), test_ctx));
    assert_ok(emc_audit_add_run(audit, path, draws, test_ctx));
    assert_ok(emc_audit_conclude(&result, audit, test_ctx));
    deallocate(path);
    emc_audit_free(audit);
    return result;
}

static int count_alarms(const char *model, const char *actual, long draws, const char *alpha,
                        int runs)
{
    emc_chain *P = parse_chain(model), *sampler = parse_chain(actual);
    int alarms = 0;
    for (int run = 0; run < runs; run++)
        alarms += audit_sampler(P, sampler, draws, alpha).rejected;
    emc_chain_release(sampler);
    emc_chain_release(P);
    return alarms;
}

/* The target is 1:2:3:4 on a ring. The proposal goes up with probability 3/4, or else down. */
static const char hastings[] = "1/4 1/2 0 1/4; 1/4 3/8 3/8 0; 0 1/4 5/12 1/3; 1/16 0 1/4 11/16";

START_TEST(a_missing_hastings_factor_shows_in_500_draws)
{
    static const char without[] = "0 3/4 0 1/4; 1/8 1/8 3/4 0; 0 1/6 1/12 3/4; 3/16 0 3/16 5/8";
    ck_assert_int_eq(count_alarms(hastings, without, 500, "1e-6", 100), 100);
    ck_assert_int_eq(count_alarms(hastings, hastings, 500, "1e-6", 100), 0);
}
END_TEST

/* With 2/3 in place of 3/4, the factor matters less. */
START_TEST(a_milder_one_shows_in_1200)
{
    static const char with[] = "0 2/3 0 1/3; 1/3 1/6 1/2 0; 0 1/3 2/9 4/9; 1/12 0 1/3 7/12";
    static const char without[] = "0 2/3 0 1/3; 1/6 1/6 2/3 0; 0 2/9 1/9 2/3; 1/6 0 1/4 7/12";
    ck_assert_int_eq(count_alarms(with, without, 1200, "1e-6", 100), 100);
}
END_TEST

START_TEST(an_error_of_two_hundredths_shows_in_200000_draws)
{
    static const char right[] = "1/3 1/3 1/3; 1/2 0 1/2; 1/6 1/6 2/3";
    static const char *const wrong[] = {"1/3 1/3 1/3; 0.52 0 0.48; 1/6 1/6 2/3",
                                        "53/150 47/150 1/3; 1/2 0 1/2; 1/6 1/6 2/3",
                                        "1/3 1/3 1/3; 1/2 0 1/2; 1/6 14/75 97/150"};
    static const int least[] = {5, 10, 10}; /* the middle state is visited least */
    ck_assert_int_ge(count_alarms(right, wrong[_i], 200000, "1e-6", 10), least[_i]);
    ck_assert_int_eq(count_alarms(right, right, 200000, "1e-6", 2), 0);
}
END_TEST

START_TEST(false_alarms_are_as_rare_as_alpha)
{
    int alarms = 0;
    for (int model = 0; model < 20; model++) {
        emc_chain *P = draw_chain((chain_kind)(model % CHAIN_UNICHAIN_KINDS), 2 + model % 4);
        for (int run = 0; run < 100; run++)
            alarms += audit_sampler(P, P, 101 + 10 * run, "0.01").rejected;
        emc_chain_release(P);
    }
    printf("%d false alarms in 2000 audits\n", alarms);
    fflush(stdout);
    ck_assert_int_le(alarms, 20);
    ck_assert_int_gt(count_alarms(hastings, hastings, 600, "0.9", 200), 0);
}
END_TEST

/* Half as much again as the stated size is caught, and a third of it is not. */
START_TEST(a_pass_knows_what_it_could_have_shown)
{
    static const char fair[] = "1/2 1/2; 1/2 1/2";
    emc_chain *P = parse_chain(fair);
    emc_audit_result result = audit_sampler(P, P, 20000, "1e-6");
    ck_assert(!result.rejected);
    ck_assert_double_le(result.most_visited.size, result.least_visited.size);
    for (int large = 0; large <= 1; large++) {
        long error = lround(result.most_visited.size * (large ? 15000 : 3333));
        char wrong[64];
        snprintf(wrong, sizeof wrong, "%ld/10000 %ld/10000; 1/2 1/2", 5000 + error, 5000 - error);
        int alarms = count_alarms(fair, wrong, 20000, "1e-6", 20);
        ck_assert(large ? alarms >= 18 : alarms <= 2);
    }
    emc_chain_release(P);
}
END_TEST

START_TEST(an_impossible_step_rejects_at_once_and_for_good)
{
    emc_chain *P = parse_chain("1/2 1/2 0; 0 1/2 1/2; 1/2 0 1/2");
    emc_audit *audit = new_audit(P, 1, "1e-6");
    emc_audit_result result;
    const long up[] = {0, 1, 1}, down[] = {1, 0}, outside[] = {0, 3};
    assert_ok(emc_audit_add_run(audit, up, 3, test_ctx));
    assert_ok(emc_audit_add_run(audit, up, 3, test_ctx));
    assert_invalid(emc_audit_add_run(audit, outside, 2, test_ctx), "step 1 of the path is 3");
    assert_invalid(emc_audit_conclude(&result, audit, test_ctx), "the draws hold 4");
    assert_ok(emc_audit_add_run(audit, down, 2, test_ctx));
    assert_ok(emc_audit_conclude(&result, audit, test_ctx));
    ck_assert(result.rejected && result.impossible == 1 && result.runs == 3);
    ck_assert(result.first_impossible.from == 1 && result.first_impossible.to == 0);
    ck_assert(result.unvisited_count == 1 && result.unvisited[0] == 2);
    emc_audit_free(audit);
    emc_chain_release(P);
}
END_TEST

/* Its two closed classes are {0, 1} and {2}. */
START_TEST(a_sampler_needs_a_run_in_each_closed_class)
{
    OWNED(emc_chain_release) emc_chain *Q = parse_chain("1/2 1/2 0; 1/2 1/2 0; 0 0 1"), *K = NULL;
    OWNED(emc_label_release) emc_label *values = parse_label("[0, 1, 2]");
    OWNED(emc_dist_release) emc_dist *target = NULL;
    assert_ok(emc_dist_new(&target, values, NULL, test_ctx));
    assert_ok(emc_metropolis_chain(&K, target, Q, EMC_RULE_HASTINGS, test_ctx));
    const long stuck[200] = {0}, apart[] = {2};
    long path[200];
    for (long t = 0; t < 200; t++)
        path[t] = random_below(&test_random, 2);
    emc_audit_result result;
    for (int has_target = 0; has_target <= 1; has_target++) {
        emc_audit *audit = new_audit(has_target ? K : Q, 1, "1e-6");
        assert_ok(emc_audit_add_run(audit, path, 200, test_ctx));
        assert_ok(emc_audit_conclude(&result, audit, test_ctx));
        ck_assert(result.rejected == has_target && !result.kernel_rejected);
        ck_assert(result.missed.count == has_target && result.missed.state == 2 * has_target);
        assert_ok(emc_audit_add_run(audit, apart, 1, test_ctx));
        assert_ok(emc_audit_conclude(&result, audit, test_ctx));
        ck_assert(!result.rejected && result.missed.count == 0);
        assert_ok(emc_audit_add_run(audit, stuck, 200, test_ctx));
        assert_ok(emc_audit_conclude(&result, audit, test_ctx));
        ck_assert(result.rejected && result.kernel_rejected);
        emc_audit_free(audit);
    }
}
END_TEST

START_TEST(missing_arguments_are_errors)
{
    OWNED(emc_chain_release) emc_chain *P = parse_chain("1");
    emc_audit *audit = new_audit(P, 1, "1/2"), *none = NULL;
    emc_audit_result result;
    const long path[] = {0};
    mpq_t alpha;
    mpq_init(alpha);
    parse_mpq(alpha, "1/2");
    assert_invalid(emc_audit_new(NULL, P, 1, alpha, test_ctx), "NULL");
    assert_invalid(emc_audit_new(&none, NULL, 1, alpha, test_ctx), "NULL");
    assert_invalid(emc_audit_new(&none, P, 1, NULL, test_ctx), "NULL");
    assert_invalid(emc_audit_add_run(NULL, path, 1, test_ctx), "NULL");
    assert_invalid(emc_audit_add_run(audit, NULL, 1, test_ctx), "NULL");
    assert_invalid(emc_audit_add_run(audit, path, -1, test_ctx), "-1 draws");
    assert_ok(emc_audit_add_run(audit, NULL, 0, test_ctx));
    assert_invalid(emc_audit_conclude(NULL, audit, test_ctx), "NULL");
    assert_invalid(emc_audit_conclude(&result, NULL, test_ctx), "NULL");
    emc_draw_layout layout = {.thin = -1};
    assert_invalid(emc_audit_file(NULL, P, "-", layout, alpha, test_ctx), "NULL");
    assert_invalid(emc_audit_file(&result, P, NULL, layout, alpha, test_ctx), "NULL");
    assert_invalid(emc_audit_file(&result, NULL, "-", layout, alpha, test_ctx), "NULL");
    assert_invalid(emc_audit_file(&result, P, "-", layout, alpha, test_ctx), "at least 1, not -1");
    mpq_clear(alpha);
    emc_audit_free(audit);
}
END_TEST

/* The long second run evens out the counts, so the evidence at the end is slight. */
START_TEST(later_draws_do_not_undo_a_rejection)
{
    enum { STUCK = 130, EVEN = 20000 };
    emc_chain *P = parse_chain("1/2 1/2; 1/2 1/2");
    emc_audit *audit = new_audit(P, 1, "1e-6");
    emc_audit_result result;
    long *path = allocate(EVEN, sizeof *path);
    assert_ok(emc_audit_add_run(audit, path, STUCK, test_ctx));
    for (long t = 0; t < EVEN; t++)
        path[t] = t / 2 % 2;
    assert_ok(emc_audit_add_run(audit, path, EVEN, test_ctx));
    assert_ok(emc_audit_conclude(&result, audit, test_ctx));
    ck_assert(result.rejected && result.judged_after < STUCK && result.log10_evidence > 6);
    deallocate(path);
    emc_audit_free(audit);
    emc_chain_release(P);
}
END_TEST

/* The probabilities underflow and round to 1 as doubles. */
START_TEST(extreme_probabilities_are_judged_exactly)
{
    emc_mat *matrix = parse_mat("1 1e-400; 1/2 1/2");
    fmpq_sub(mat_entry(matrix, 0, 0), mat_entry(matrix, 0, 0), mat_entry(matrix, 0, 1));
    emc_chain *P;
    assert_ok(emc_chain_new(&P, matrix, NULL, test_ctx));
    emc_audit *audit = new_audit(P, 1, "1e-300");
    emc_audit_result result;
    long path[200] = {0};
    assert_ok(emc_audit_add_run(audit, path, 200, test_ctx));
    assert_ok(emc_audit_conclude(&result, audit, test_ctx));
    ck_assert(!result.rejected);
    path[1] = 1;
    assert_ok(emc_audit_add_run(audit, path, 2, test_ctx));
    assert_ok(emc_audit_conclude(&result, audit, test_ctx));
    ck_assert(result.rejected && result.impossible == 0);
    ck_assert_double_eq_tol(result.log10_evidence, 395, 5);
    emc_audit_free(audit);
    emc_chain_release(P);
    emc_mat_release(matrix);
}
END_TEST

START_TEST(settings_are_checked)
{
    emc_chain *P = parse_chain("1");
    emc_audit *audit = NULL;
    mpq_t alpha;
    mpq_init(alpha);
    assert_invalid(emc_audit_new(&audit, P, 1, alpha, test_ctx), "between 0 and 1");
    parse_mpq(alpha, "1");
    assert_invalid(emc_audit_new(&audit, P, 1, alpha, test_ctx), "between 0 and 1");
    parse_mpq(alpha, "1/2");
    assert_invalid(emc_audit_new(&audit, P, 0, alpha, test_ctx), "at least 1, not 0");
    ck_assert_ptr_null(audit);

    emc_comparison result;
    emc_mat *exact = parse_mat("1"), *radius = parse_mat("0 0");
    mpq_neg(alpha, alpha);
    assert_invalid(emc_compare(&result, exact, NULL, "-", (emc_tolerance){.atol = alpha}, test_ctx),
                   "cannot be negative");
    assert_invalid(emc_compare(&result, exact, radius, "-", (emc_tolerance){0}, test_ctx), "shape");
    emc_mat_release(radius);
    emc_mat_release(exact);
    mpq_clear(alpha);
    emc_chain_release(P);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_missing_hastings_factor_shows_in_500_draws);
    tcase_add_test(tests, a_milder_one_shows_in_1200);
    tcase_add_loop_test(tests, an_error_of_two_hundredths_shows_in_200000_draws, 0, 3);
    tcase_add_test(tests, false_alarms_are_as_rare_as_alpha);
    tcase_add_test(tests, a_pass_knows_what_it_could_have_shown);
    tcase_add_test(tests, an_impossible_step_rejects_at_once_and_for_good);
    tcase_add_test(tests, a_sampler_needs_a_run_in_each_closed_class);
    tcase_add_test(tests, missing_arguments_are_errors);
    tcase_add_test(tests, later_draws_do_not_undo_a_rejection);
    tcase_add_test(tests, extreme_probabilities_are_judged_exactly);
    tcase_add_test(tests, settings_are_checked);
}
