/* The rate of convergence, against the spectrum of the whole matrix. */
#include "chain/rate.h"
#include "support/chains.h"
#include "support/test.h"

static const struct {
    const char *chain;
    long digits;
    const char *rate;
} known[] = {
    {"1", EMC_EXACT, "0"},
    {"3/4 1/4; 1/4 3/4", EMC_EXACT, "1/2"},
    {"1/10 9/10; 9/10 1/10", EMC_EXACT, "4/5"},
    {"0 1; 1 0", EMC_EXACT, "1"},
    {"1 0; 0 1", 3, "1"},
    {"0 9/10 1/10; 2/5 0 3/5; 0 0 1", EMC_EXACT, "3/5"},
    {"1/2 1/2 0; 0 1/2 1/2; 1/2 0 1/2", EMC_EXACT, "1/2"},
    {"17/60 13/30 17/60; 17/60 17/60 13/30; 13/30 17/60 17/60", 1, "0.2"},
    {"1/2 1/2 0 0; 0 1/2 1/2 0; 0 0 1/2 1/2; 1/2 0 0 1/2", 8, "0.70710678"},
};

START_TEST(known_rates)
{
    emc_chain *P = parse_chain(known[_i].chain);
    mpq_t rate;
    mpq_init(rate);
    assert_ok(emc_convergence_rate(rate, P, known[_i].digits, test_ctx));
    assert_mpq(rate, known[_i].rate);
    mpq_clear(rate);
    emc_chain_release(P);
}
END_TEST

/* The table starts with an eigenvalue 1, and the rate is the modulus of the next. */
static void check_against_whole_matrix(emc_chain *P)
{
    OWNED(emc_mat_release) emc_mat *matrix = dense_matrix(P), *table = NULL;
    SCOPED(spectrum_clear) spectrum S = {0};
    SCALAR(rate);
    assert_ok(spectrum_add_matrix(&S, matrix, test_ctx));
    assert_ok(spectrum_table(&table, &S, test_ctx));
    assert_ok(chain_convergence_rate(&rate, P, test_ctx));
    ck_assert(scalar_is_one(*mat_at(table, 0, 0)));
    ck_assert(scalar_identical(rate, S.count > 1 ? S.at[1].modulus : SCALAR_ZERO));
}

START_TEST(classes_give_the_whole_spectrum)
{
    for (long size = 1; size <= 9; size++) {
        emc_chain *P = draw_chain((chain_kind)_i, size);
        check_against_whole_matrix(P);
        emc_chain_release(P);
    }
}
END_TEST

START_TEST(refusals)
{
    emc_chain *P = parse_chain("1/2 1/2 0 0; 0 1/2 1/2 0; 0 0 1/2 1/2; 1/2 0 0 1/2");
    mpq_t rate;
    mpq_init(rate);
    assert_invalid(emc_convergence_rate(rate, P, EMC_EXACT, test_ctx), "convergence is irrational");
    assert_invalid(emc_convergence_rate(rate, P, -2, test_ctx), "digits");
    emc_context_set_limit(test_ctx, EMC_MAX_ITEMS, 15);
    assert_limit(emc_convergence_rate(rate, P, 5, test_ctx), "the dense matrix of a class");
    mpq_clear(rate);
    emc_chain_release(P);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, known_rates, 0, sizeof known / sizeof *known);
    tcase_add_loop_test(tests, classes_give_the_whole_spectrum, 0, CHAIN_KINDS);
    tcase_add_test(tests, refusals);
}
