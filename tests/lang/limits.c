/* Huge and deep programs work, or reach a limit; none overflows the stack. */
#include "support/language.h"

static void assert_outcome(text_buffer *text, const char *wanted)
{
    check_description(text_view(text), describe_program(text_view(text)), wanted);
    text_clear(text);
}

static void assert_repeated(const char *before, const char *middle, const char *after, long count,
                            const char *wanted)
{
    text_buffer text = {0};
    text_add(&text, "x = ");
    for (long i = 0; i < count; i++)
        text_add(&text, before);
    text_add(&text, middle);
    for (long i = 0; i < count; i++)
        text_add(&text, after);
    text_add(&text, "\nclaim x == 1");
    assert_outcome(&text, wanted);
}

/* Defines x0, x1, ..., last; $ in a step stands for the name before. */
static void assert_chained(const char *start, const char *step, long count, const char *claim,
                           const char *wanted)
{
    text_buffer text = {0};
    text_add(&text, start);
    for (long i = 1; i <= count; i++) {
        text_printf(&text, "\nx%ld = ", i);
        for (const char *c = step; *c; c++)
            if (*c == '$')
                text_printf(&text, "x%ld", i - 1);
            else
                text_add_char(&text, *c);
    }
    text_printf(&text, "\nlast = x%ld\nclaim %s", count, claim);
    assert_outcome(&text, wanted);
}

START_TEST(nesting_is_limited)
{
    assert_repeated("(", "1", ")", 1000, "pass");
    assert_repeated("(", "1", ")", 1001, "limit 1:1005: the source would exceed...");
    assert_repeated("abs(0 + 1 * ", "1", ")", 1000, "pass");
    const char *const pairs[][2] = {{"[", "]"},    {"-", ""},   {"not ", ""}, {"1^", ""},
                                    {"y -> ", ""}, {"", "[0]"}, {"", "(0)"}};
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
        assert_repeated(pairs[i][0], "1", pairs[i][1], 100000, "limit 1:...");
    text_buffer text = {0};
    text_add(&text, "claim 1 ~ ");
    text_add_repeated(&text, '[', 100000);
    assert_outcome(&text, "limit 1:1011...");
    emc_context_set_limit(test_ctx, EMC_MAX_NESTING, 1000000);
    assert_repeated("(", "1", ")", 100000, "limit 1:2005: no source may nest more than 2000...");
}
END_TEST

START_TEST(long_runs_are_not_nesting)
{
    assert_repeated("", "1", " + 1/3 - 1/3", 100000, "pass");
    assert_repeated("", "1", " * 2 / 2", 10000, "pass");
    assert_repeated("0 if false or false else ", "1", "", 10000, "pass");
    assert_repeated("", "1", " - \"a\"", 2000, "error 1:9: `-` cannot negate a string");
    assert_repeated("", "1", " + [1]", 2000, "error 1:5: `+` cannot combine...");
}
END_TEST

START_TEST(deep_evaluation_finds_its_stack)
{
    assert_chained("x0 = 0", "$ + 1", 100002, "last == 100002", "limit 4:6: the evaluation...");
    assert_chained("x0 = 0", "$ + 1", 99999, "last == 99999", "pass");
    assert_chained("x0 = 1/3", "mean(point(0), y -> $ + 2^70) - 2^70", 10000, "last == 1/3",
                   "pass");
    assert_chained("x0 = true", "$ and $", 1000, "last", "pass");
}
END_TEST

START_TEST(values_that_double_are_limited)
{
    assert_chained("x0 = [1]", "[$, $]", 100, "last == last", "limit 26:7: the list...");
    assert_chained("x0 = [1]", "[$]", 2000, "last == last", "limit 1001:9: the list...");
    emc_context_set_limit(test_ctx, EMC_MAX_ITEMS, 10000);
    emc_context_set_limit(test_ctx, EMC_MAX_BITS, 10000);
    assert_chained("x0 = [1]", "concat($, $)", 100, "last == []", "limit 15:7: the list...");
    assert_chained("x0 = [1]", "[$ for k in 0..1]", 100, "last == []", "limit 13:7: the list...");
    assert_chained("x0 = [1]", "replace([0, $], 0, $)", 100, "last == []",
                   "limit 13:7: the list...");
    assert_chained("x0 = 3", "$ * $", 100, "last == 0", "limit 14:11: the result...");
    assert_chained("x0 = 0", "sum([1/k for k in 1..9000])", 1, "last == 0",
                   "limit 2:10: the sum...");
}
END_TEST

/* A chain of 2^18 closures, each holding the one before, is made at little depth. */
START_TEST(long_chains_of_closures_are_released)
{
    const char *start = "x0(f) = y -> f(y)\ntwice(g) = f -> g(g(f))";
    assert_chained(start, "twice($)", 18, "len([last(abs)]) == 1", "pass");
    program *p = load_program("wrap(f) = y -> f(y)\nten(g) = f -> g(g(g(g(g(g(g(g(g(g(f))))))))))");
    check_description("printing", describe_expression(p, "ten(ten(ten(wrap)))(y -> y)"),
                      "limit 0:0: the value would exceed...");
    emc_program_free(p);
}
END_TEST

START_TEST(huge_instances_are_left_out)
{
    const char *text = "theorem \"t\" {\nfor P in [chain(1..20000, point)]\nclaim P != P\n}";
    program *p = load_program(text);
    outcome o;
    program_run(&o, p, 0);
    ck_assert_int_eq(o.verdict, VERDICT_FAIL);
    ck_assert_str_eq(o.instance, "# P is too large to print\n");
    outcome_clear(&o);
    emc_program_free(p);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, huge_instances_are_left_out);
    tcase_add_test(tests, nesting_is_limited);
    tcase_add_test(tests, long_runs_are_not_nesting);
    tcase_add_test(tests, deep_evaluation_finds_its_stack);
    tcase_add_test(tests, values_that_double_are_limited);
    tcase_add_test(tests, long_chains_of_closures_are_released);
}
