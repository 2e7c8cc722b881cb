/* Claims, refutations and blocks, and the evidence that each shows. */
#include "base/status.h"
#include "support/language.h"

START_TEST(claims)
{
    static const language_case cases[] = {
        {"claim 1 == 1\nclaim 1 == 2", "pass | fail (1 == 2)"},
        {"refute 1 == 2\nrefute 1 == 1", "pass (1 == 2) | fail (1 == 1)"},
        {"refute 1/0 == 2\nrefute 0",
         "error 1:9: division by zero | error 2:8: this must be true or false, but it is 0"},
        {"claim [[1, 2], [3, 4]] == [[1, 2], [5, 6]]",
         "fail ([[1, 2], [3, 4]] == [[1, 2], [5, 6]]) at [1][0]: 3, 5"},
        {"claim 1 < 2 and 3 < 2 and 1/0 < 2", "fail (3 < 2)"},
        {"claim bernoulli(1/3) == bernoulli(1/2)",
         "fail (dist([0, 1], [2/3, 1/3]) == dist([0, 1], [1/2, 1/2])) at probs[0]: 2/3, 1/2"},
        {"claim dist([1, 0], [1, 2]) == bernoulli(1/2)",
         "fail (dist([1, 0], [1/3, 2/3]) == dist([0, 1], [1/2, 1/2]))"},
        {"claim uniform([1, 0]) != bernoulli(1/2)",
         "fail (dist([1, 0], [1/2, 1/2]) != dist([0, 1], [1/2, 1/2]))"},
        {"claim near([1, 2], [1.1, 2.2], tolerance=0.1)",
         "fail ([1, 2] near [11/10, 11/5]) at [1]: 2, 11/5"},
        {"claim not 1 in [1]", "fail (1 in [1])"},
        {"claim false or (true if 1 > 2 else 1 + 1 == 3)", "fail (2 == 3)"},
        {"same(a, b) = a == b\nok = same(1, 2)\nclaim ok\nclaim ok", "fail (1 == 2) | fail (ok)"},
        {"same(a, b) = a == b\nrefute same([1], [[1]])",
         "error 1:16: cannot compare a number with a list..."},
        {"claim (x -> x)(1, 2)", "error 1:7: a function of x was given 2 arguments"},
        {"claim all([k < 2\n for k in 0..3])", "fail (all([k < 2 for k in 0..3])) at [2]"},
        {"claim (f -> f(f))(f -> f(f))", "limit 1:24: the evaluation would exceed..."},
    };
    assert_programs(cases);
}
END_TEST

START_TEST(truncation)
{
    static const language_case cases[] = {
        {"claim 2/3 ~ 0.66\nclaim -2/3 ~ -0.66",
         "fail (2/3 ~ 0.66) truncated | fail (-2/3 ~ -0.66) truncated"},
        {"claim 2/3 ~ 0.65\nclaim 0.67 ~ 0.66\nclaim 0.654 ~ 0.66",
         "fail (2/3 ~ 0.65) | fail (67/100 ~ 0.66) | fail (327/500 ~ 0.66)"},
        {"claim [1/3, 2/3] ~ [0.33, 0.66]",
         "fail ([1/3, 2/3] ~ [0.33, 0.66]) at [1]: 2/3, 0.66 truncated"},
        {"claim inf ~ 1.0\nrefute 1/3 ~ 0.33", "fail (inf ~ 1.0) | fail (1/3 ~ 0.33)"},
    };
    assert_programs(cases);
}
END_TEST

START_TEST(every_instance_of_nested_loops_is_tried)
{
    static const language_case cases[] = {
        {"theorem \"t\" {\nfor a in 0..1\nfor b in 0..2\nfor c in 0..3\nclaim a + b + c < 7\n}",
         "pass 24/24"},
        {"theorem \"t\" {\nfor a in 0..1\nfor b in 0..2\nfor c in 0..3\nclaim a + b + c < 6\n}",
         "fail 24/24 {a = 1\nb = 2\nc = 3\n..."},
    };
    assert_programs(cases);
}
END_TEST

START_TEST(claims_that_check_nothing)
{
    static const language_case cases[] = {
        {"claim all([])", "error 1:7: the list is empty, so this claim checks nothing..."},
        {"claim true and (all([false for k in 1..0]))", "error 1:16: the list is empty..."},
        {"claim false or all([])", "error 1:16: the list is empty..."},
        {"each(xs) = all(xs)\nclaim each([])", "error 1:12: the list is empty..."},
        {"ok = all([])\nclaim ok", "error 1:6: the list is empty..."},
        {"claim all([all([j < i for j in 0..i - 1]) for i in 0..2])", "pass"},
        /* So deep a claim is evaluated without following it, to the same verdict. */
        {"a(x) = not not not not not x\nb(x) = not not not not not not not not a(x)\n"
         "c(x) = not not not not not not not not not not not not not not not not not not b(x)\n"
         "claim c(false)\nclaim c(true)",
         "pass | fail..."},
        {"ok = all([]) and 1 == 1\nclaim ok == true\nclaim ok",
         "pass | error 1:6: the list is empty..."},
        {"theorem \"t\" {\nfor n in 0..1\nclaim all([true for k in 1..n])\n}",
         "error 3:7: the list is empty..."},
        {"each(xs) = all(xs)\ntheorem \"t\" {\nfor x in [[], [true]]\nassume all(x)\nclaim "
         "each(x)\n}",
         "pass 1/1"},
    };
    assert_programs(cases);
}
END_TEST

/* Each gives this truth when L is empty, and the same with something to check when L is [1]. */
static const struct {
    const char *text;
    bool holds;
} about_a_list[] = {
    {"all([x > 0 for x in L])", true},
    {"any([x < 0 for x in L])", false},
    {"not any([x < 0 for x in L])", true},
    {"all([all([x > 0 for x in L]) for _ in 1..3])", true},
    {"any([all([x > 0 for x in L]), 1 > 2])", true},
    {"all([any([x < 0 for x in L]), 1 < 2])", false},
    {"L == [x^2 for x in L]", true},
    {"L == L == L", true},
    {"L != [x^2 for x in L]", false},
    {"[L, [L]] == [L, [L]]", true},
    {"near([L], [L], 0)", true},
    {"near(L, tolerance=0, b=L)", true},
    {"0 in L", false},
    {"0 not in L", true},
    {"L in [L]", true},
    {"false in [L == L]", false},
    {"(L == L) == true", true},
    {"[L == L, 0 in L] == [true, false]", true},
    {"(L == L) == (0 not in L)", true},
    {"L == L and 0 not in L", true},
    {"0 in L or L != L", false},
    {"1 > 2 or L == L", true},
    {"1 < 2 and 0 in L", false},
    {"L == L if 1 < 2 else false", true},
    {"false if 0 in L else true", true},
    {"concat([1 < 2], [L == L])[1]", true},
    {"(f -> f(L))(xs -> xs == xs)", true},
};

static void assert_verdict(const char *format, const char *list, const char *text,
                           const char *expected)
{
    SCOPED(text_clear) text_buffer source = {0};
    text_printf(&source, "L = %s\nv = %s\nf(L) = %s\n", list, text, text);
    const char *hole = strchr(format, '$');
    text_printf(&source, "%.*s%s%s", (int)(hole - format), format, text, hole + 1);
    const language_case cases[] = {{text_view(&source), expected}};
    assert_programs(cases);
}

START_TEST(a_verdict_never_rests_on_empty_lists)
{
    static const char *const assertions[] = {"claim $", "claim v # $", "claim f(L) # $",
                                             "claim not not [v][0] # $"};
    const char *text = about_a_list[_i].text;
    bool holds = about_a_list[_i].holds;
    for (int k = 0; k < 4; k++) {
        assert_verdict(assertions[k], "1..0", text, "error...");
        assert_verdict(assertions[k], "1..1", text, holds ? "pass" : "fail...");
    }
    assert_verdict("refute $", "1..0", text, "error...");
    assert_verdict("refute $", "1..1", text, holds ? "fail..." : "pass...");
    const char *theorem = "theorem \"t\" {\nfor K in [1..0, L]\nclaim f(K) # $\n}";
    assert_verdict(theorem, "1..0", text, holds ? "error..." : "fail 1/1...");
    assert_verdict(theorem, "1..1", text, holds ? "pass 1/1" : "fail 1/1...");
    const char *search = "counterexample \"t\" {\nclaim f(L) # $\n}";
    assert_verdict(search, "1..0", text, holds ? "error..." : "pass 1/1...");
}
END_TEST

START_TEST(empty_lists_beside_real_checks)
{
    static const language_case cases[] = {
        {"claim not any([])",
         "error 1:11: this rests only on empty lists, so it checks nothing..."},
        {"v = 0 in 1..0\nclaim v or 1 < 2\nrefute v", "pass | error 3:8: this rests only..."},
        {"L = 1..0\nclaim L == []\nclaim [[]] == [L]\nclaim L ~ []\nclaim near(L, [], 0)\n"
         "claim 0 not in []\nclaim len(L) == 0",
         "pass | pass | pass | pass | pass | pass"},
        {"L = 1..0\nclaim [L, [1]] == [L, 1..1]\nclaim 0 not in L and 1 < 2", "pass | pass"},
        {"claim (1 < 2) == all([])\nclaim 1 < 2 if all([]) else false", "pass | pass"},
        {"theorem \"t\" {\nfor n in 0..3\nclaim any([true for x in 1..n])\n}",
         "fail 1/1 {n = 0..."},
        {"theorem \"t\" {\nfor n in 0..3\nclaim 0 not in 1..n\n}", "pass 3/3"},
        {"theorem \"t\" {\nfor n in 0..3\nclaim n < 4\nfor k in 1..2\nclaim 0 not in 1..n\n}",
         "pass 8/8"},
        /* As a value, a vacuous boolean is like any other. */
        {"claim uniform([all([]), false]) == uniform([true, any([])])\n"
         "claim map(uniform(0..9), n -> all([true for _ in 1..n])) == point(true)\n"
         "claim map(uniform(0..19), n -> [n % 10, 0 in 1..n]) == uniform([[n, false] for n in "
         "0..9])\n"
         "claim sum([all([]), any([])]) == 1 and [5, 6][all([])] == 6\n"
         "claim (1 < 2) in [all([]), 2] and [x for x in 1..2 if all([])] == [1, 2]",
         "pass | pass | pass | pass | pass"},
    };
    assert_programs(cases);
}
END_TEST

START_TEST(models_over_different_kinds_are_not_compared)
{
    static const language_case cases[] = {
        {"refute bernoulli(1/2) == map(bernoulli(1/2), x -> x == 1)",
         "error 1:23: cannot compare models over values of different kinds or shapes, as 0 and "
         "false"},
        {"claim point([0]) != point([0, 0])", "error 1:18: cannot compare models..."},
        {"refute chain([[1]]) == chain([[1]], states=[\"a\"])",
         "error 1:21: cannot compare models..."},
        {"claim point(0) != point(1) and uniform([\"a\", 0]) != point(0)", "pass"},
    };
    assert_programs(cases);
}
END_TEST

START_TEST(chained_comparisons)
{
    static const language_case cases[] = {
        {"claim 0 < 1/2 <= 1/2 == 0.5 < 1\nclaim 3 > 2 >= 2\nclaim [1] == [1] == [1]",
         "pass | pass | pass"},
        {"claim 0 < 2 < 1\nclaim 1 == 1 == 2\nclaim 2 < 1 < 1/0",
         "fail (2 < 1) | fail (1 == 2) | fail (2 < 1)"},
        {"f(a, b) = [a == b, a != b, a <= b, a >= b, a < b, a > b]\n"
         "claim all([f(a, b) == f(a/7, b/7) for a in -2..2 for b in -2..2])",
         "pass"},
        {"claim [0 < x < 3 for x in 0..3] == [false, true, true, false]", "pass"},
        {"claim (1 < 2) == true\nclaim 1 < 2 == true",
         "pass | error 2:13: cannot compare a number with a boolean..."},
        {"claim 1/3 < 1/2 < 1/0", "error 1:20: division by zero"},
    };
    assert_programs(cases);
}
END_TEST

START_TEST(blocks)
{
    static const language_case cases[] = {
        {"theorem \"t\" {\nfor n in 1..4\nassume n > 1\nfor k in 1..n\nclaim k <= n\n}",
         "pass 9/10"},
        {"counterexample \"t\" {\nfor n in 1..4\nclaim n > 0\n}", "fail 4/4"},
        {"theorem \"t\" {\nfor (a, b) in grid(1..2, 1..2)\ns = (a +\nb)\nclaim s < 3\n}",
         "fail 2/2 {a = 1\nb = 2\ns = (a + b)\nclaim s < 3} (3 < 3)"},
        {"counterexample \"t\" {\nfor n in 1..4\nassume n != 2\nclaim n < 2\n}",
         "pass 2/3 {n = 3\nclaim n < 2} (3 < 2)"},
        {"theorem \"t\" {\nfor n in 1..0\nclaim false\n}", "fail"},
        {"theorem \"t\" {\nfor n in 1..3\nassume n > 3\nclaim false\n}", "fail 0/3"},
        {"theorem \"t\" {\nfor n in 1..3\nclaim true\nfor k in n + 1..n\nclaim false\n}", "fail"},
        {"counterexample \"t\" {\nfor n in [1, 0]\nclaim 1/n > 0\n}",
         "error 3:8: division by zero 1/1 {n = 0\n}"},
        {"theorem \"t\" {\nfor n in [1]\nassume n\nclaim true\n}",
         "error 3:8: this must be true or false, but it is 1 {n = 1\n}"},
        {"theorem \"t\" {\nfor (a, b) in [1]\nclaim true\n}",
         "error 2:5: these 2 names need a list of 2 items, not 1 {}"},
        {"theorem \"t\" {\nfor a in 1\nclaim true\n}",
         "error 2:10: this must be a list, but it is 1 {}"},
        {"theorem \"t\" {\nfor n in 0..2\nr = 1/n\nassume n > 0\nclaim r * n == 1\n}", "pass 2/3"},
        {"n = 9\nf(x) = n\ntheorem \"t\" {\nfor n in 1..n\ng(x) = n\nclaim f(0) == 9 and g(0) == "
         "n\n}",
         "pass 9/9"},
        {"theorem \"t\" {\nfor (_, _, c) in [[1, 2, 3]]\nclaim c == 3\n}", "pass 1/1"},
        {"theorem \"t\" {\nfor (_, _, c) in [[1, 2, 3]]\nclaim c == 2\n}",
         "fail 1/1 {c = 3\nclaim c == 2} (3 == 2)"},
        {"theorem \"t\" {\nfor f in [x -> x^k for k in 1..2]\nclaim f(2) == 2\n}",
         "fail 2/2 {f = ((k) -> x -> x^k)(2)\nclaim f(2) == 2} (4 == 2)"},
        {"theorem \"t\" {\nfor a in 1..20\ns = sum(1..a)\nfor b in 1..2\nclaim s + sum(1..a) * b "
         "== (1 + b) * a * (a + 1) / 2\n}",
         "pass 40/40"},
    };
    assert_programs(cases);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, claims);
    tcase_add_test(tests, truncation);
    tcase_add_test(tests, every_instance_of_nested_loops_is_tried);
    tcase_add_test(tests, claims_that_check_nothing);
    tcase_add_loop_test(tests, a_verdict_never_rests_on_empty_lists, 0,
                        sizeof about_a_list / sizeof *about_a_list);
    tcase_add_test(tests, empty_lists_beside_real_checks);
    tcase_add_test(tests, models_over_different_kinds_are_not_compared);
    tcase_add_test(tests, chained_comparisons);
    tcase_add_test(tests, blocks);
}
