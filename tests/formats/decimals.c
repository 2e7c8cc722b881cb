/* The four rules for decimals. */
#include "chain/chain.h"
#include "support/files.h"

#include <stdlib.h>
#include <string.h>

#include <flint/ulong_extras.h>

#define THIRDS "1/3 1/3 1/3; 1/2 0 1/2; 1/6 1/6 2/3"

enum { LARGEST_SIZE = 6 };

typedef struct {
    long size, total[LARGEST_SIZE], weight[LARGEST_SIZE][LARGEST_SIZE];
} weights;

/* Each row splits a total from `least` to `most` at random places. */
static weights draw_weights(long least, long most)
{
    weights w = {.size = 2 + random_below(&test_random, LARGEST_SIZE - 1)};
    for (long i = 0; i < w.size; i++) {
        long left = w.total[i] = least + random_below(&test_random, most - least + 1);
        for (long j = 0; j < w.size; j++) {
            long bound = random_below(&test_random, 4) ? left : FLINT_MIN(left, 3);
            left -= w.weight[i][j] = j + 1 < w.size ? random_below(&test_random, bound + 1) : left;
        }
    }
    return w;
}

/* As printf's %f, %e or %g does, to that many places or significant digits. Returns the length of
 * the longest entry. */
static long print_weights(text_buffer *text, const weights *w, char style, int digits)
{
    long longest = 0;
    for (long i = 0; i < w->size; i++) {
        for (long j = 0; j < w->size; j++) {
            double x = (double)w->weight[i][j] / (double)w->total[i];
            long before = text->length;
            if (style == 'f')
                text_printf(text, "%.*f", digits, x);
            else if (style == 'e')
                text_printf(text, "%.*e", digits - 1, x);
            else
                text_printf(text, "%.*g", digits, x);
            longest = FLINT_MAX(longest, text->length - before);
            text_add_char(text, j + 1 < w->size ? ',' : '\n');
        }
    }
    return longest;
}

static void check_comes_back(const weights *w, const char *text)
{
    emc_chain *P;
    sparse_mat *matrix;
    emc_status status = load_text(&P, "t", text, DEFAULTS);
    ck_assert_msg(status == EMC_OK, "%s, in:\n%s", test_ctx->error.message, text);
    assert_ok(chain_matrix(&matrix, P, test_ctx));
    fmpq_t got, wanted;
    fmpq_init(got);
    fmpq_init(wanted);
    bool same = true;
    for (long k = 0; k < w->size * w->size; k++) {
        long i = k / w->size, j = k % w->size;
        sparse_get(got, matrix, i, j);
        fmpq_set_si(wanted, w->weight[i][j], (ulong)w->total[i]);
        same &= fmpq_equal(got, wanted);
    }
    ck_assert_msg(same, "misread:\n%s", text);
    fmpq_clear(got);
    fmpq_clear(wanted);
    emc_chain_release(P);
}

static void check_round_trips(long largest_denominator, int fewest_digits)
{
    for (int trial = 0; trial < 1500; trial++) {
        weights w = draw_weights(1, largest_denominator);
        text_buffer text = {0};
        int digits = fewest_digits + (trial % 2 ? 0 : (int)random_below(&test_random, 20));
        /* %g can drop a zero from each entry, and the file is then printed to fewer digits. */
        if (print_weights(&text, &w, "feg"[trial % 3], digits) >= (long)strlen("0.333333"))
            check_comes_back(&w, text_view(&text));
        text_clear(&text);
    }
}

START_TEST(denominators_to_30_from_6_digits)
{
    check_round_trips(30, 6);
}
END_TEST

START_TEST(denominators_to_a_million_from_15_digits)
{
    check_round_trips(1000000, 15);
}
END_TEST

/* As NumPy prints floats: with the fewest digits that give them back, or with 19. */
START_TEST(denominators_to_100_from_single_precision)
{
    for (int trial = 0; trial < 1500; trial++) {
        weights w = draw_weights(1, 100);
        SCOPED(text_clear) text_buffer text = {0};
        int most = 0;
        for (long k = 0; k < w.size * w.size; k++) {
            long i = k / w.size;
            float x = (float)w.weight[i][k % w.size] / (float)w.total[i];
            char entry[32];
            int digits = trial % 2 ? 18 : 0;
            do
                snprintf(entry, sizeof entry, "%.*g", ++digits, x);
            while (strtof(entry, NULL) != x);
            most = FLINT_MAX(most, digits);
            text_printf(&text, "%s%c", entry, (k + 1) % w.size ? ',' : '\n');
        }
        if (most >= 8)
            check_comes_back(&w, text_view(&text));
    }
}
END_TEST

START_TEST(single_precision_is_told_from_eight_digits)
{
    static const good_file files[] = {
        {"0.50000006 0.49999994\n1 0\n", "0.50000006 0.49999994; 1 0", NULL},
        {"1.669999957084655762e-01 8.330000042915344238e-01 0\n"
         "3.333333432674407959e-01 6.666666865348815918e-01 0\n1 0 0\n",
         ".167 .833 0; 1/3 2/3 0; 1 0 0", NULL},
        {"0.31415927 0.6858407\n1 0\n", "31415927/99999997 68584070/99999997; 1 0", NULL},
        {0}};
    static const bad_file bad[] = {{"0.31415927 0.68584072\n1 0\n", 1, "sums to 0.99999999"},
                                   {"0.31415927 0.68583\n1 0\n", 1, "sums to"},
                                   {0}};
    check_good_files("t", files, DEFAULTS);
    ck_assert_ptr_nonnull(strstr(last_notes(), "1 in single precision"));
    check_bad_files("t", bad, DEFAULTS);
}
END_TEST

/* The last row, 0.99...9 and 0.00...1, is no rounding of simple fractions. */
START_TEST(exact_decimals_stay)
{
    for (int trial = 0; trial < 1000; trial++) {
        int digits = 1 + trial % 15;
        long unit = (long)n_pow(10, (ulong)digits);
        weights w = draw_weights(unit, unit);
        memset(w.weight[w.size - 1], 0, sizeof *w.weight);
        w.weight[w.size - 1][0] = unit - 1;
        w.weight[w.size - 1][1] = 1;
        text_buffer text = {0};
        print_weights(&text, &w, 'f', digits);
        check_comes_back(&w, text_view(&text));
        ck_assert_str_eq(last_notes(), "");
        text_clear(&text);
    }
}
END_TEST

START_TEST(fractions_are_recovered)
{
    static const good_file files[] = {
        {"0.333333 0.666667\n0.167 0.833\n", "1/3 2/3; 0.167 0.833", NULL},
        {"0.52381 0.47619\n0.333333 0.666667\n", "11/21 10/21; 1/3 2/3", NULL},
        {"0.03333333 0.9666667\n0.33333333 0.6666667\n", "1/30 29/30; 1/3 2/3", NULL},
        {"33.33333% 66.66667%\n1/7 6/7\n", "1/3 2/3; 1/7 6/7", NULL},
        {"0.30000000000000004 0.7\n0.9 0.09999999999999998\n", "0.3 0.7; 0.9 0.1", NULL},
        {"0.29999999999999999 0.70000000000000001\n1 0\n",
         "0.29999999999999999 0.70000000000000001; 1 0", NULL},
        {"0.3333333333333333 0.6666666666666666\n0.999999999 0.000000001\n",
         "1/3 2/3; 0.999999999 1e-9", NULL},
        {"0.333333 0.666667\n0.123457 0.876543\n", "0.333333 0.666667; 0.123457 0.876543", NULL},
        {"0.50000000000000001 0.49999999999999999\n1 0\n",
         "0.50000000000000001 0.49999999999999999; 1 0", NULL},
        {"0.99999999999999999999 1e-20\n0 1\n", "0.99999999999999999999 1e-20; 0 1", NULL},
        {"9.999999990000000283e-01 1.000000000000000062e-09\n2.000000000000000125e-09 "
         "9.999999979999999455e-01\n",
         "0.999999999 1e-9; 2e-9 0.999999998", NULL},
        {"0.33333 0.66667\n1 0\n", "0.33333 0.66667; 1 0", NULL},
        {"0.333333 0.333333 0.333333\n0.5 0 0.5\n0.166667 0.166667 0.666667\n", THIRDS, NULL},
        {0},
    };
    check_good_files("t", files, DEFAULTS);
    ck_assert_str_eq(last_notes(),
                     "t: rounded decimals were read as fractions, such as 0.333333 as 1/3\n");
}
END_TEST

/* 1/65536 ends in a 5 at the 16th place, so both of its roundings are half a unit away. */
START_TEST(a_tie_is_a_rounding)
{
    static const good_file files[] = {
        {"0.000015258789062 0.999984741210938\n1 0\n", "1/65536 65535/65536; 1 0", NULL},
        {"0.000015258789063 0.999984741210937\n1 0\n", "1/65536 65535/65536; 1 0", NULL},
        {0},
    };
    check_good_files("t", files, DEFAULTS);
}
END_TEST

START_TEST(a_long_decimal_is_exact_if_it_stops_three_places_short)
{
    static const good_file files[] = {
        {"0.333333333 0.333333333 0.333333333\n0.123457 0.876543 0\n1 0 0\n",
         "1/3 1/3 1/3; 0.123457 0.876543 0; 1 0 0", NULL},
        {0}};
    static const bad_file bad[] = {
        {"0.33333333 0.33333333 0.33333333\n0.123457 0.876543 0\n1 0 0\n", 1, "sums to 0.99999999"},
        {0}};
    check_good_files("t", files, DEFAULTS);
    check_bad_files("t", bad, DEFAULTS);
}
END_TEST

START_TEST(noise_is_normalised)
{
    static const good_file files[] = {{"0.999999999999 0\n0.5 0.500000000001\n",
                                       "1 0; 500000000000/1000000000001 500000000001/1000000000001",
                                       NULL},
                                      {0}};
    static const bad_file bad[] = {{"1 0\n0.5 0.5000000000011\n", 2, "sums to 1.0000000000011"},
                                   {0}};
    check_good_files("t", files, DEFAULTS);
    ck_assert_ptr_nonnull(strstr(last_notes(), "2 of 2 rows were normalised"));
    check_bad_files("t", bad, DEFAULTS);
}
END_TEST

START_TEST(errors_name_the_way_out)
{
    static const char rounded[] = "0.333 0.333 0.333\n0.5 0 0.5\n0.167 0.167 0.667\n";
    static const char transposed[] = "0.75 0.5\n0.25 0.5\n";
    static const bad_file files[] = {
        {rounded, 1, "state 0 sums to 0.999, not 1: it is rounded, with too few digits"},
        {rounded, 1, "decimals=\"nearest\""},
        {transposed, 1, "sums to 1.25, not 1, but the columns sum to 1"},
        {transposed, 1, "columns=true"},
        {"a,b\n1,0\n1/3,1/3\n", 3, "state \"b\" sums to 2/3"},
        {"30 10\n7 7\n", 1, "normalize=true"},
        {"1e400 0\n0 1\n", 1, "normalize=true"},
        {0},
    };
    check_bad_files("t", files, DEFAULTS);
    check_good_files("t",
                     (good_file[]){{rounded, THIRDS, NULL},
                                   {"0.7 0.3\n0.4 0.6\n", "0.7 0.3; 0.4 0.6", NULL},
                                   {0}},
                     (emc_load_options){.decimals = EMC_DECIMALS_NEAREST});
    check_good_files("t", (good_file[]){{transposed, "3/4 1/4; 1/2 1/2", NULL}, {0}},
                     (emc_load_options){.columns = true});
    check_bad_files("t", (bad_file[]){{"0.75 0.25\n0.5 0.5\n", 1, "leave out columns"}, {0}},
                    (emc_load_options){.columns = true});
}
END_TEST

START_TEST(exact_is_rule_2_alone)
{
    static const good_file files[] = {{"0.333333 0.666667\n1 0\n", "0.333333 0.666667; 1 0", NULL},
                                      {0}};
    static const bad_file bad[] = {
        {"0.3333333333333333 0.6666666666666666\n1 0\n", 1, "leave out decimals"}, {0}};
    check_good_files("t", files, (emc_load_options){.decimals = EMC_DECIMALS_EXACT});
    check_bad_files("t", bad, (emc_load_options){.decimals = EMC_DECIMALS_EXACT});
}
END_TEST

/* Rescaling rounded rows would not give back the chain that was meant. */
START_TEST(normalize_recovers_first)
{
    static const good_file files[] = {
        {"0.333333 0.333333 0.333333\n0.5 0 0.5\n0.166667 0.166667 0.666667\n", THIRDS, NULL},
        {"0.17 0.67\n1/100000000000000000000 1e-20\n", "17/84 67/84; 1/2 1/2", NULL},
        {0},
    };
    check_good_files("t", files, (emc_load_options){.normalize = true});
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, denominators_to_30_from_6_digits);
    tcase_add_test(tests, denominators_to_a_million_from_15_digits);
    tcase_add_test(tests, denominators_to_100_from_single_precision);
    tcase_add_test(tests, single_precision_is_told_from_eight_digits);
    tcase_add_test(tests, exact_decimals_stay);
    tcase_add_test(tests, fractions_are_recovered);
    tcase_add_test(tests, a_tie_is_a_rounding);
    tcase_add_test(tests, a_long_decimal_is_exact_if_it_stops_three_places_short);
    tcase_add_test(tests, noise_is_normalised);
    tcase_add_test(tests, errors_name_the_way_out);
    tcase_add_test(tests, exact_is_rule_2_alone);
    tcase_add_test(tests, normalize_recovers_first);
}
