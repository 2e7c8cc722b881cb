#include "report/scale.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static double random_unit(void)
{
    return (double)random_below(&test_random, 1000001) / 1e6;
}

/* The data fit, and each label reads back as its place, to a tenth of a pixel. */
static void expect_sound(double least, double most, bool is_log)
{
    axis_scale s = scale_for(least, most, is_log, false);
    ck_assert(scale_place(&s, least) > 0 && scale_place(&s, most) < 1);
    ck_assert_msg(s.count >= 2, "%d ticks from %g to %g", s.count, least, most);
    for (int i = 0; i < s.count; i++) {
        double read = strtod(s.tick[i].label, NULL);
        double off = scale_place(&s, is_log ? log10(read) : read) - scale_place(&s, s.tick[i].at);
        ck_assert_msg(fabs(off) < 2e-3, "tick %s from %g to %g", s.tick[i].label, least, most);
        const char *first = s.tick[strcmp(s.tick[0].label, "0") == 0].label;
        ck_assert_msg(read == 0 || !strchr(s.tick[i].label, 'e') == !strchr(first, 'e'),
                      "ticks %s and %s", first, s.tick[i].label);
        ck_assert(i == 0 || s.tick[i].at > s.tick[i - 1].at);
    }
}

START_TEST(random_ranges)
{
    for (int i = 0; i < 5000; i++) {
        double least = (random_unit() - 0.5) * pow(10, 40 * random_unit() - 20);
        expect_sound(least, least + fabs(least) * pow(10, 20 * random_unit() - 16), false);
        least = 200 * random_unit() - 100;
        expect_sound(least, least + pow(10, 8 * random_unit() - 6), true);
    }
    expect_sound(0, 0, false);
    expect_sound(0, 0, true);
    expect_sound(-1e299, 1e299, false);
}
END_TEST

START_TEST(integers_get_integer_ticks)
{
    axis_scale s = scale_for(1, 3, false, true);
    ck_assert_int_eq(s.count, 3);
    ck_assert_str_eq(s.tick[1].label, "2");
}
END_TEST

START_TEST(even_ticks_end_at_one_place)
{
    axis_scale s = scale_for(0, 3, false, false);
    ck_assert_str_eq(s.tick[1].label, "0.5");
    ck_assert_str_eq(s.tick[2].label, "1.0");
    s = scale_for(0, 1.2e6, false, false);
    ck_assert_str_eq(s.tick[0].label, "0");
    ck_assert_str_eq(s.tick[1].label, "0.2e6");
    ck_assert_str_eq(s.tick[5].label, "1.0e6");
}
END_TEST

START_TEST(log_axes_go_past_doubles)
{
    axis_scale s = scale_for(-3000, 0, true, false);
    ck_assert_str_eq(s.tick[0].label, "1e-3000");
    ck_assert_str_eq(s.tick[s.count - 1].label, "1e0");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, random_ranges);
    tcase_add_test(tests, integers_get_integer_ticks);
    tcase_add_test(tests, even_ticks_end_at_one_place);
    tcase_add_test(tests, log_axes_go_past_doubles);
}
