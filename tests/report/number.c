#include "report/number.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void expect(number_notation notation, report_style style, const char *number,
                   const char *written)
{
    fmpq_t x;
    fmpq_init(x);
    parse_number(x, number);
    text_buffer text = {0};
    report_number(&text, x, style_with(style, notation, style.digits));
    ck_assert_str_eq(text_view(&text), written);
    text_clear(&text);
    fmpq_clear(x);
}

static const report_style plain = {.format = FORMAT_TEXT}, latex = {.format = FORMAT_LATEX};

START_TEST(each_format)
{
    expect(NUMBER_FULL, plain, "-33/1024", "-33/1024");
    expect(NUMBER_FULL, latex, "-33/1024", "-\\frac{33}{1024}");
    expect(NUMBER_FULL, latex, "inf", "\\infty");
    expect(NUMBER_FULL, (report_style){.format = FORMAT_JSON}, "-3", "\"-3\"");
    expect(NUMBER_FULL, (report_style){.format = FORMAT_JSON, .digits = 2}, "1/8", "\"0.12\"");
    expect(NUMBER_FULL, (report_style){.format = FORMAT_LATEX, .digits = 2}, "1.25e-30",
           "1.2 \\times 10^{-30}");
}
END_TEST

START_TEST(a_decimal_says_whether_it_is_exact)
{
    expect(NUMBER_BOTH, plain, "33/1024", "33/1024 ≈ 0.0322266");
    expect(NUMBER_BOTH, plain, "3/4", "3/4 = 0.75");
    expect(NUMBER_BOTH, plain, "0.7500001", "7500001/10000000 ≈ 0.750000");
    expect(NUMBER_BOTH, plain, "1200", "1200");
    expect(NUMBER_BOTH, plain, "inf", "inf");
    expect(NUMBER_BOTH, latex, "1/3", "\\frac{1}{3} \\approx 0.333333");
}
END_TEST

START_TEST(shortening_counts_digits_exactly)
{
    report_style watched = {.format = FORMAT_TEXT, .shorten = true};
    expect(NUMBER_BRIEF, watched, "-1e50/7", "-1000000000...00000 (51 digits)/7");
    expect(NUMBER_BRIEF, watched, "1/99999999999999999999999999999999999999999999999999",
           "1/9999999999...99999 (50 digits)");
    expect(NUMBER_BRIEF, plain, "1e41", "100000000000000000000000000000000000000000");
}
END_TEST

START_TEST(known_doubles)
{
    expect(NUMBER_DOUBLE, plain, "1/10", "0.1");
    expect(NUMBER_DOUBLE, plain, "-1/3", "-0.3333333333333333");
    expect(NUMBER_DOUBLE, plain, "100", "100");
    expect(NUMBER_DOUBLE, plain, "0", "0");
    expect(NUMBER_DOUBLE, plain, "1e23", "1e23");
    expect(NUMBER_DOUBLE, plain, "4e-324", "5e-324");
    expect(NUMBER_DOUBLE, plain, "-1e400", "-inf");
    expect(NUMBER_DOUBLE, plain, "1/17592186044416", "5.684341886080802e-14");
    expect(NUMBER_HEX, plain, "1/10", "0x1.999999999999ap-4");
}
END_TEST

START_TEST(doubles_read_back_and_are_no_longer_than_printf_needs)
{
    fmpq_t x;
    fmpq_init(x);
    for (int i = 0; i < 3000; i++) {
        random_number(x, 1 + i % 70);
        fmpq_div_2exp(x, x, 80 + random_below(&test_random, 900));
        double y = fraction_double(x);
        text_buffer text = {0};
        report_number(&text, x, style_with(plain, NUMBER_DOUBLE, 0));
        ck_assert(strtod(text_view(&text), NULL) == y);
        char naive[40];
        for (int places = 0; snprintf(naive, sizeof naive, "%.*e", places, y); places++)
            if (strtod(naive, NULL) == y)
                break;
        ck_assert(y == 0 || fabs(y) > 1e-8 ||
                  strcspn(text_view(&text), "e") <= strcspn(naive, "e"));
        text_clear(&text);
    }
    fmpq_clear(x);
}
END_TEST

static text_buffer sunk;

static void sink(text_buffer *text)
{
    text_add_bytes(&sunk, text->bytes, text->length);
    text->length = 0;
}

/* Sizes on both sides of each threshold, with repeats and near repeats, over several batches. */
START_TEST(batches_match_one_by_one)
{
    text_buffer text = {0}, naive = {0};
    digit_queue queue = {.text = &text, .sink = _i & 1 ? sink : NULL, .threads = 1 + _i / 2};
    fmpz_t n;
    fmpz_init(n);
    for (long i = 0; i < 24000; i++) {
        long choice = random_below(&test_random, 4);
        if (choice == 0)
            fmpz_neg(n, n);
        else if (choice == 1 && fmpz_bits(n) > 200)
            fmpz_combit(n, 100);
        else if (choice == 2)
            random_integer(n, i % 3 ? 7000 : 300);
        digit_queue_drain(&queue);
        digit_queue_add(&queue, n);
        text_add(&text, i % 7 ? ", " : "");
        text_add_integer(&naive, n);
        text_add(&naive, i % 7 ? ", " : "");
    }
    digit_queue_finish(&queue);
    sink(&text);
    ck_assert(strcmp(text_view(&sunk), text_view(&naive)) == 0);
    fmpz_clear(n);
    text_clear(&text);
    text_clear(&naive);
    text_clear(&sunk);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_format);
    tcase_add_test(tests, a_decimal_says_whether_it_is_exact);
    tcase_add_test(tests, shortening_counts_digits_exactly);
    tcase_add_test(tests, known_doubles);
    tcase_add_test(tests, doubles_read_back_and_are_no_longer_than_printf_needs);
    tcase_add_loop_test(tests, batches_match_one_by_one, 1, 3);
}
