#include "support/test.h"

#include <math.h>
#include <stdlib.h>

static const char *const readable[][2] = {
    {"0.1", "1/10"},
    {".5", "1/2"},
    {"4.", "4"},
    {"-1e-3", "-1/1000"},
    {"+2.50E+2", "250"},
    {"6/-4", "-3/2"},
    {"0e999999999999999999999", "0"},
    {"0.5/3", "1/6"},
    {"123456789012345678.9012345", "246913578024691357802469/2000000"},
};

START_TEST(numbers_are_read_exactly)
{
    mpq_t x, wanted;
    mpq_inits(x, wanted, NULL);
    assert_ok(emc_number_parse(x, readable[_i][0], test_ctx));
    mpq_set_str(wanted, readable[_i][1], 10);
    ck_assert(mpq_equal(x, wanted));
    mpq_clears(x, wanted, NULL);
}
END_TEST

START_TEST(other_text_is_refused)
{
    static const char *const unreadable[] = {"",   ".",   "-",    "1 2/3", "1/",
                                             "1e", "1e+", "0..3", "e5",    "1/2/3"};
    mpq_t x;
    mpq_init(x);
    mpq_set_si(x, 7, 1);
    for (size_t k = 0; k < sizeof unreadable / sizeof *unreadable; k++)
        assert_invalid(emc_number_parse(x, unreadable[k], test_ctx), "is not a number");
    assert_invalid(emc_number_parse(x, "1/0", test_ctx), "divides by zero");
    assert_limit(emc_number_parse(x, "1e999999999999", test_ctx), "bits");
    assert_limit(emc_number_parse(x, "1e-18446744073709551617", test_ctx), "bits");
    assert_mpq(x, "7");
    mpq_clear(x);
}
END_TEST

static const struct {
    const char *number;
    long digits;
    const char *text;
} roundings[] = {
    {"81/1024", 3, "0.0791"}, {"0.15", 1, "0.2"},     {"0.25", 1, "0.2"}, {"-0.35", 1, "-0.4"},
    {"0.9996", 3, "1.00"},    {"1", 3, "1.00"},       {"0", 5, "0"},      {"12345", 2, "1.2e4"},
    {"1e-9", 2, "1.0e-9"},    {"999.5", 3, "1.00e3"}, {"1/3", 1, "0.3"},  {"100", 3, "100"},
};

START_TEST(decimals_round_to_even)
{
    mpq_t x;
    mpq_init(x);
    parse_mpq(x, roundings[_i].number);
    char *text;
    assert_ok(emc_number_decimal(&text, x, roundings[_i].digits, test_ctx));
    ck_assert_str_eq(text, roundings[_i].text);
    free(text);
    assert_invalid(emc_number_decimal(&text, x, 0, test_ctx), "at least 1");
    assert_limit(emc_number_decimal(&text, x, 10000001, test_ctx), "digits");
    mpq_clear(x);
}
END_TEST

/* A double is a rational, and the C library prints it correctly rounded. */
START_TEST(rounding_agrees_with_printf)
{
    mpq_t x, ours, theirs;
    mpq_inits(x, ours, theirs, NULL);
    for (int trial = 0; trial < 2000; trial++) {
        double value = ldexp((double)random_below(&test_random, 1 << 12), trial % 90 - 45);
        int digits = 1 + trial % 7;
        char printed[64], *text;
        snprintf(printed, sizeof printed, "%.*e", digits - 1, value);
        mpq_set_d(x, value);
        assert_ok(emc_number_decimal(&text, x, digits, test_ctx));
        assert_ok(emc_number_parse(ours, text, test_ctx));
        assert_ok(emc_number_parse(theirs, printed, test_ctx));
        ck_assert_msg(mpq_equal(ours, theirs), "%s is not %s", text, printed);
        free(text);
    }
    mpq_clears(x, ours, theirs, NULL);
}
END_TEST

START_TEST(doubles_agree_with_strtod)
{
    static const char *const edges[] = {"0",
                                        "9007199254740993",
                                        "9007199254740995",
                                        "-9007199254740993.0000001",
                                        "1e400",
                                        "1e-400",
                                        "2.4703282292062327e-324",
                                        "2.4703282292062328e-324",
                                        "1.7976931348623158e308",
                                        "1.7976931348623159e308",
                                        "2.2250738585072011e-308"};
    mpq_t x;
    mpq_init(x);
    for (size_t k = 0; k < 5000; k++) {
        char text[64];
        snprintf(text, sizeof text, "%lde%d", random_below(&test_random, 1L << 60),
                 (int)(k % 660) - 350);
        const char *number = k < sizeof edges / sizeof *edges ? edges[k] : text;
        assert_ok(emc_number_parse(x, number, test_ctx));
        ck_assert_msg(emc_number_double(x) == strtod(number, NULL), "%s", number);
    }
    mpq_clear(x);
}
END_TEST

static emc_status power_of(fmpq_t x, const char *base, const char *exponent)
{
    fmpq_t k;
    fmpq_init(k);
    parse_number(x, base);
    parse_number(k, exponent);
    emc_status status = fraction_power(x, x, fmpq_numref(k), test_ctx);
    fmpq_clear(k);
    return status;
}

START_TEST(powers_are_bounded_first)
{
    static const char *const powers[][3] = {{"2", "-3", "1/8"}, {"0", "0", "1"},
                                            {"0", "1e30", "0"}, {"-1", "1e30", "1"},
                                            {"-1", "-3", "-1"}, {"-2/3", "3", "-8/27"}};
    fmpq_t x;
    fmpq_init(x);
    for (size_t k = 0; k < sizeof powers / sizeof *powers; k++) {
        assert_ok(power_of(x, powers[k][0], powers[k][1]));
        assert_fmpq(x, powers[k][2]);
    }
    assert_invalid(power_of(x, "0", "-1"), "division by zero");
    assert_limit(power_of(x, "10", "1e12"), "bits");
    assert_limit(power_of(x, "1/2", "18446744073709551616"), "bits");
    fmpq_clear(x);
}
END_TEST

START_TEST(messages_get_short_numbers)
{
    fmpq_t x;
    fmpq_init(x);
    parse_number(x, "1e-40/3");
    brief shown = fraction_brief(x);
    ck_assert_str_eq(shown.text, "about 3.3333333333333333333e-41");
    parse_number(x, "inf");
    shown = fraction_brief(x);
    ck_assert_str_eq(shown.text, "inf");
    ck_assert(isinf(fraction_double(x)));
    fmpq_clear(x);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, numbers_are_read_exactly, 0, sizeof readable / sizeof *readable);
    tcase_add_test(tests, other_text_is_refused);
    tcase_add_loop_test(tests, decimals_round_to_even, 0, sizeof roundings / sizeof *roundings);
    tcase_add_test(tests, rounding_agrees_with_printf);
    tcase_add_test(tests, doubles_agree_with_strtod);
    tcase_add_test(tests, powers_are_bounded_first);
    tcase_add_test(tests, messages_get_short_numbers);
}
