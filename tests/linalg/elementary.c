/* sqrt, exp and log: known digits, ties, and MPFR's own decimal output as a second route. */
#include "number/arb.h"
#include "support/test.h"

typedef emc_status rounded_fn(mpq_t y, const mpq_t x, long digits, emc_context *ctx);

static const struct {
    rounded_fn *function;
    const char *argument;
    long digits;
    const char *value;
} known[] = {
    {emc_sqrt, "9/4", EMC_EXACT, "3/2"},
    {emc_sqrt, "0", 3, "0"},
    {emc_sqrt, "2", 20, "1.4142135623730950488"},
    {emc_sqrt, "1/9", 3, "0.333"},
    {emc_sqrt, "0.0225", 1, "0.2"},
    {emc_sqrt, "0.0625", 1, "0.2"},
    {emc_sqrt, "0.06250000000000000000000000000000000000000000000000000000000001", 1, "0.3"},
    {emc_sqrt, "0.02249999999999999999999999999999999999999999999999999999999999", 1, "0.1"},
    {emc_sqrt, "99.99999999999999999999999999999999", 4, "10"},
    {emc_sqrt, "2e-2001", 3, "4.47e-1001"},
    {emc_exp, "0", EMC_EXACT, "1"},
    {emc_exp, "1", 20, "2.7182818284590452354"},
    {emc_exp, "-1e-500", 5, "1"},
    {emc_log, "1", EMC_EXACT, "0"},
    {emc_log, "1", 4, "0"},
    {emc_log, "1/2", 10, "-0.6931471806"},
    {emc_log, "1.0000000000000000000000000000000000000000000000000000000000025", 1, "2e-60"},
    {emc_log, "1.0000000000000000000000000000000000000000000000000000000000035", 1, "3e-60"},
};

START_TEST(known_values)
{
    mpq_t x;
    mpq_init(x);
    parse_mpq(x, known[_i].argument);
    assert_ok(known[_i].function(x, x, known[_i].digits, test_ctx));
    assert_mpq(x, known[_i].value);
    mpq_clear(x);
}
END_TEST

static void check_against_mpfr(rounded_fn *function, int (*peer)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t),
                               const mpq_t x)
{
    long digits = 1 + random_below(&test_random, 60);
    char text[128];
    mpfr_t y;
    mpfr_init2(y, 1000);
    mpfr_set_q(y, x, MPFR_RNDN);
    peer(y, y, MPFR_RNDN);
    mpfr_snprintf(text, sizeof text, "%.*Re", (int)digits - 1, y);
    mpfr_clear(y);

    mpq_t value;
    mpq_init(value);
    assert_ok(function(value, x, digits, test_ctx));
    assert_mpq(value, text);
    mpq_clear(value);
}

START_TEST(agrees_with_mpfr)
{
    mpq_t x;
    mpq_init(x);
    for (int trial = 0; trial < 300; trial++) {
        mpq_set_si(x, 1 + random_below(&test_random, 1L << 40), 1000000007);
        mpq_canonicalize(x);
        check_against_mpfr(emc_sqrt, mpfr_sqrt, x);
        check_against_mpfr(emc_log, mpfr_log, x);
        if (trial % 2)
            mpq_neg(x, x);
        check_against_mpfr(emc_exp, mpfr_exp, x);
    }
    mpq_clear(x);
}
END_TEST

START_TEST(refusals_leave_the_result_alone)
{
    mpq_t x, y;
    mpq_inits(x, y, NULL);
    parse_mpq(y, "7");
    parse_mpq(x, "4/3");
    assert_invalid(emc_sqrt(y, x, EMC_EXACT, test_ctx), "sqrt(4/3) is irrational");
    assert_invalid(emc_exp(y, x, EMC_EXACT, test_ctx), "digits=D");
    assert_invalid(emc_log(y, x, EMC_EXACT, test_ctx), "log(4/3) is irrational");
    assert_invalid(emc_log(y, x, -1, test_ctx), "digits");
    assert_limit(emc_sqrt(y, x, 1L << 40, test_ctx), "digits");
    parse_mpq(x, "-1e15");
    assert_invalid(emc_sqrt(y, x, 5, test_ctx), "is negative");
    assert_limit(emc_exp(y, x, 5, test_ctx), "the result of exp");
    parse_mpq(x, "1e400");
    assert_limit(emc_exp(y, x, 5, test_ctx), "the result of exp");
    parse_mpq(x, "0");
    assert_invalid(emc_log(y, x, 5, test_ctx), "no logarithm");
    assert_mpq(y, "7");
    mpq_clears(x, y, NULL);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, known_values, 0, sizeof known / sizeof *known);
    tcase_add_test(tests, agrees_with_mpfr);
    tcase_add_test(tests, refusals_leave_the_result_alone);
}
