/* The C calls for continuous time, horizons and fitting. tests/cli/models.sh has the seeded tests.
 */
#include "support/test.h"

#include "chain/continuous/ctmc.h"
#include "support/chains.h"

static emc_ctmc *parse_ctmc(const char *text)
{
    OWNED(emc_mat_release) emc_mat *Q = parse_mat(text);
    emc_ctmc *C = NULL;
    assert_ok(emc_ctmc_new(&C, Q, NULL, test_ctx));
    return C;
}

#define RATIONAL(name, text)                                                                       \
    SCOPED(mpq_clear) __mpq_struct name;                                                           \
    mpq_init(&(name));                                                                             \
    parse_mpq(&(name), text)

/* The gap from the stationary law [2/3, 1/3] shrinks as exp(-3t), and exp(-1) = 0.367879... */
START_TEST(real_results_are_rounded)
{
    OWNED(emc_ctmc_release) emc_ctmc *C = parse_ctmc("-1 1; 2 -2");
    OWNED(emc_vec_release) emc_vec *start = parse_vec("1 0"), *law = NULL, *h = NULL;
    RATIONAL(t, "1/3");
    RATIONAL(x, "0");
    assert_invalid(emc_ctmc_marginal(&law, C, start, &t, EMC_EXACT, test_ctx), "a probability");
    assert_ok(emc_ctmc_marginal(&law, C, start, &t, 5, test_ctx));
    assert_vec(law, "0.78929 0.21071");
    assert_ok(emc_ctmc_hitting_prob_within(&h, C, (bool[]){true, false}, &t, NULL, 4, test_ctx));
    assert_vec(h, "1 0.4866");
    assert_ok(emc_ctmc_distance(&x, C, NULL, &t, 4, test_ctx));
    assert_mpq(&x, "0.2453");
    assert_ok(emc_ctmc_separation(&x, C, start, &t, 4, test_ctx));
    assert_mpq(&x, "0.3679");
    assert_ok(emc_ctmc_crosscov(&x, C, start, start, &t, 4, test_ctx));
    assert_mpq(&x, "0.08175");
    assert_ok(emc_ctmc_asymptotic_variance(&x, C, start, test_ctx));
    assert_mpq(&x, "4/27");
}
END_TEST

START_TEST(transitions_are_checked)
{
    OWNED(emc_space_release) emc_space *states = emc_space_range(2);
    OWNED(emc_vec_release) emc_vec *rates = parse_vec("1 2"), *negative = parse_vec("1 -2");
    emc_ctmc *C = NULL;
    const long from[] = {0, 1};
    assert_invalid(emc_ctmc_new_sparse(&C, states, from, (long[]){1, 2}, rates, test_ctx), "0..1");
    assert_invalid(emc_ctmc_new_sparse(&C, states, from, (long[]){1, 0}, negative, test_ctx),
                   "negative");
    assert_invalid(emc_load_ctmc(&C, NULL, NULL, test_ctx), "NULL");
    ck_assert_ptr_null(C);
}
END_TEST

START_TEST(horizons_take_fractions)
{
    OWNED(emc_chain_release) emc_chain *P = parse_chain("1/2 1/2; 1/4 3/4");
    OWNED(emc_vec_release) emc_vec *f = parse_vec("0 7"), *total = NULL;
    RATIONAL(x, "1/2");
    assert_invalid(emc_total_reward(&total, P, f, -2, &x, test_ctx), "steps");
    assert_ok(emc_total_reward(&total, P, f, EMC_FOR_EVER, &x, test_ctx));
    assert_vec(total, "4 12");
    assert_invalid(emc_separation(&x, P, NULL, -1, test_ctx), "from 0");
    assert_ok(emc_separation(&x, P, NULL, 2, test_ctx));
    assert_mpq(&x, "1/16");
}
END_TEST

START_TEST(counts_come_with_their_states)
{
    OWNED(emc_label_release) emc_label *paths = parse_label("[[7, 3, 3], [], [7, 3]]");
    OWNED(emc_mat_release) emc_mat *counts = NULL;
    OWNED(emc_space_release) emc_space *states = NULL;
    assert_invalid(emc_transition_counts(&counts, &states, paths, 0, test_ctx), "order");
    assert_ok(emc_transition_counts(&counts, &states, paths, 1, test_ctx));
    assert_mat(counts, "1 0; 2 0");
    assert_label(emc_space_label(states, 0), "3");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, real_results_are_rounded);
    tcase_add_test(tests, transitions_are_checked);
    tcase_add_test(tests, horizons_take_fractions);
    tcase_add_test(tests, counts_come_with_their_states);
}
