/* What each operator gives, and what it refuses. */
#include "support/language.h"

START_TEST(literals)
{
    static const language_case cases[] = {
        {"[0.1, 1e-3, .5, 4., 2.5E2, 007]", "[1/10, 1/1000, 1/2, 4, 250, 7]"},
        {"[0..3, 3..2, -1..1, 1.0..2.]", "[[0, 1, 2, 3], [], [-1, 0, 1], [1, 2]]"},
        {"[\"a\\\"b\\\\\", \"\\pi#\", \"x\\ny\", true, inf,]",
         "[\"a\\\"b\\\\\", \"\\\\pi#\", \"x\\ny\", true, inf]"},
        {"1e999999999999", "limit 1:1..."},
    };
    assert_expressions(cases);
}
END_TEST

START_TEST(precedence)
{
    static const language_case cases[] = {
        {"[-2^2, 2^3^2, 2^-3, -2^-2, (-2)^2]", "[-4, 512, 1/8, -1/4, 4]"},
        {"[1/2/3, 1 - 2 - 3, 2 + 3 * 4, 2 * 3 % 4, 1/2^2, --1]", "[1/6, -4, 14, 2, 1/4, 1]"},
        {"1 + 1..2 * 2", "[2, 3, 4]"},
        {"[not 1 == 2, true or false and false, not true and false]", "[true, true, false]"},
        {"[1 if false else 2 if true else 3, 1 if false else 2 if false else 3]", "[2, 3]"},
        {"(x -> 1 if x else 2)(false)", "2"},
        {"(1 if false else x -> 2 if x else 3)(false)", "3"},
        {"[false and 1/0 == 1, true or 1/0 == 1, 1 if true else 1/0]", "[false, true, 1]"},
    };
    assert_expressions(cases);
}
END_TEST

START_TEST(numbers)
{
    static const language_case cases[] = {
        {"[-7 % 3, 7 % -3, 7/2 % 1, -1/3 % (1/4), 6 % 3]", "[2, -2, 1/2, 1/6, 0]"},
        {"[0^0, true + true, -true, 2^true, (-1)^(10^30)]", "[1, 2, -1, 2, 1]"},
        {"[(2^62 - 1) + 1 == 2^62, 1 - 2^62 - 1 == -2^62, 2^62 - 1 in [2^62 - 1]]",
         "[true, true, true]"},
        {"[2^31 * 2^31, 2^40 * 2^40]", "[4611686018427387904, 1208925819614629174706176]"},
        {"(2^62 - 1..2^62) - [2^62, 2^62]", "[-1, 0]"},
        {"1/0", "error 1:2: division by zero"},
        {"1 % 0", "error 1:3: division by zero"},
        {"0^-1", "error 1:2..."},
        {"2^(1/2)", "sqrt(2)"},
        {"inf + 1", "error 1:5: inf can be compared and printed, but takes no part in arithmetic"},
        {"-inf", "error 1:2: inf can be compared..."},
        {"-\"a\"", "error 1:2: `-` cannot negate a string"},
        {"\"a\" + \"b\"", "error 1:5: `+` cannot combine a string and a string"},
        {"1..5/2", "error 1:2: the ends of a range must be integers, not 5/2"},
        {"10^10^12", "limit 1:3..."},
        {"1..10^12", "limit 1:2: the range would exceed..."},
        {"-10^30..10^30", "limit 1:7: the range would exceed..."},
    };
    assert_expressions(cases);
}
END_TEST

START_TEST(vectors_and_matrices)
{
    static const language_case cases[] = {
        {"[[1, 2] + [3, 4], 2 * [1, [2]], [1, 2] / 4, -[1, 2]]",
         "[[4, 6], [2, [4]], [1/4, 1/2], [-1, -2]]"},
        {"[[1, 2] @ [3, 4], [] @ [], [true, false] @ [1/2, 1/3]]", "[11, 0, 1/2]"},
        {"[[1, 2] @ [[1, 2], [3, 4]], [[1, 2], [3, 4]] @ [1, 2]]", "[[7, 10], [5, 11]]"},
        {"[[1, 2, 3]] @ [[1], [1/2], [1/3]]", "[[3]]"},
        {"[[1, 1], [1, 0]]^10", "[[89, 55], [55, 34]]"},
        {"[[[1, 2], [3, 4]]^0, [[1, 2], [3, 4]]^-1]", "[[[1, 0], [0, 1]], [[-2, 1], [3/2, -1/2]]]"},
        {"[[1, 1], [0, 1]]^(10^30) == [[1, 10^30], [0, 1]]", "true"},
        {"[[1, 1], [1, 0]]^(10^30)", "limit 1:17: the matrix power would exceed..."},
        {"[[1, 1], [1, 1]]^-1", "error 1:17: a singular matrix has no negative powers"},
        {"[[1, 2]]^2", "error 1:9: only a square matrix has powers, and this is 1 by 2"},
        {"[1, 2]^2",
         "error 1:7: the base of ^ must be a matrix, a list of rows, but row 0 is a number"},
        {"[1, 2] + [1]",
         "error 1:8: `+` needs lists of one shape, but one has length 2 and the other 1"},
        {"[1, inf] + [1, 2]", "error 1:10: inf can be compared..."},
        {"[1, 2] + 1", "error 1:8: `+` cannot combine a list and a number; to treat each entry..."},
        {"[1] * [1]", "error 1:5: `*` cannot combine a list and a list; write @..."},
        {"1 / [1]", "error 1:3: `/` cannot combine a number and a list..."},
        {"2 @ 3", "error 1:3: `@` cannot combine a number and a number; write *..."},
        {"[1, 2] @ [1]",
         "error 1:8: the sizes in @ differ: 2 entries on the left, 1 entries on the right"},
        {"[[1], [1, 2]] @ [1]",
         "error 1:15: row 1 of the left side of @ has length 2, but row 0 has length 1"},
        {"[1] @ [[inf]]",
         "error 1:5: entry [0][0] of the right side of @ is inf, not a finite number"},
        {"[\"a\"] @ [1]",
         "error 1:7: entry 0 of the left side of @ is a string, not a finite number"},
        {"[[1] for k in 1..10^5] @ [1..10^5]", "limit 1:24: the matrix product would exceed..."},
    };
    assert_expressions(cases);
}
END_TEST

START_TEST(indexing)
{
    static const language_case cases[] = {
        {"[[5, 6, 7][0], [5, 6, 7][[2, 0]], [5, 6, 7][1..2], [5, 6][true]]",
         "[5, [7, 5], [6, 7], 6]"},
        {"[5, 6][2]", "error 1:8: index 2 is outside a list of length 2..."},
        {"[5, 6][-1]", "error 1:8: index -1 is outside..."},
        {"[5, 6][2^64]", "error 1:8: index 18446744073709551616 is outside..."},
        {"[5, 6][[0, 1/2]]", "error 1:8: an index must be an integer, not 1/2"},
        {"[5, 6][[true, false]]", "error 1:8: a list of indices must hold integers, not booleans"},
        {"3[0]", "error 1:1: this must be a list, but it is 3"},
    };
    assert_expressions(cases);
}
END_TEST

START_TEST(relations)
{
    static const language_case cases[] = {
        {"[1 < 2, 2 < 2, 2 <= 2, 3 <= 2, 1/2 > 1/3, 2 >= 3]",
         "[true, false, true, false, true, false]"},
        {"[inf > 10^99, inf == inf, inf < inf, [1, inf] != [1, 2]]", "[true, true, false, true]"},
        {"[\"a\" == \"a\", \"a\" == \"b\", [[1], 2] == [[1], 3]]", "[true, false, false]"},
        {"[1 in [\"a\", [1], true], 1 in [2, 1], [1] in [1, [1, 2], [1]]]", "[false, true, true]"},
        {"[inf in [1, \"a\", inf], [inf] in [[1, 2], 3], 1 not in []]", "[true, false, true]"},
        {"1 == true", "error 1:3: cannot compare a number with a boolean; 1 meets true here..."},
        {"[1, 2] != [2, \"a\"]", "error 1:8: cannot compare a number with a string..."},
        {"[1, 2] == [1]", "error 1:8: cannot compare lists of different shapes..."},
        {"[1] < [2]", "error 1:5: `<` compares two numbers, not a list and a list"},
        {"true < 2", "error 1:6: `<` compares two numbers, not a boolean and a number"},
        {"len == len", "error 1:5: cannot compare a function with a function"},
        {"1 in [len]", "error 1:3: cannot compare a number with a function"},
        {"1 in 1", "error 1:3: the right side of `in` must be a list, not a number"},
        {"1 if 1 else 2", "error 1:6: this must be true or false, but it is 1"},
        {"not [true]",
         "error 1:5: this must be true or false, but it is [true]; all(...) and any(...)..."},
        {"true and 0", "error 1:10: this must be true or false, but it is 0"},
    };
    assert_expressions(cases);
}
END_TEST

START_TEST(models_bring_their_own_operators)
{
    static const language_case cases[] = {
        {"[1, 0] @ chain([[0, 1], [1, 0]])^3", "[0, 1]"},
        {"point(1) in [point(2), point(1)]", "true"},
        {"point(1) == 1", "error 1:10: cannot compare a distribution with a number"},
        {"point(1) ^ 2", "error 1:10: `^` cannot combine a distribution and a number"},
        {"chain([[1]]) ^ \"a\"", "error 1:14: the right side of ^ must be an integer..."},
        {"chain([[1]], states=[\"a\"])", "chain([[1]], states=[\"a\"])"},
    };
    assert_expressions(cases);
}
END_TEST

START_TEST(printed_numbers)
{
    static const language_case cases[] = {
        {"[0.125 ~ 0.12, 0.125 ~ 0.13, 0.1251 ~ 0.12, 0.12 ~ 0.120]", "[true, true, false, true]"},
        {"[1/3 ~ 0.33, 1/3 ~ 0.330, -1/3 ~ -0.33, 1/3 ~ -0.33]", "[true, false, true, false]"},
        {"[1234 ~ 1.2e3, 1251 ~ 1.2e3, 2.4 ~ 2, 2.6 ~ 2, -2.4 ~ -2]",
         "[true, false, true, false, true]"},
        {"[[2.4, 1] ~ [2, 1], [2.4, 1] ~ [2, 1.0], [2.4, 1] ~ [2., 1.0]]", "[true, false, true]"},
        {"[[[0.01], [0.5]] ~ [[0], [0.5]], [0.3, 1/2] ~ [0, 1/2]]", "[false, false]"},
        {"[0.005 ~ 0, 0.0051 ~ 0, 0.995 ~ 1, 0.99 ~ 1, -1.005 ~ -1, -1.01 ~ -1]",
         "[true, false, true, false, true, false]"},
        {"[0.6 ~ 1., 0.6 ~ 1e0, 0.4 ~ 0., 9.6 ~ 10]", "[true, true, true, true]"},
        {"[[0.5, 0.5] ~ [0, 1], [39.2, 0.001] ~ [39, 0], [0.001, 0.5] ~ [0, 0.5]]",
         "[false, true, false]"},
        {"[1/3 ~ 1/3, 0.3333 ~ 1/3, -1/3 ~ -1/3]", "[true, false, true]"},
        {"[[inf, 1] ~ [inf, 1.0], inf ~ 1e9, 1 ~ inf]", "[true, false, false]"},
        {"[1, 2] ~ [1.0]", "error 1:8: cannot compare lists of different shapes..."},
        {"[1] ~ 1.0", "error 1:5: only numbers, or lists of one shape, can be near..."},
        {"true ~ 1", "error 1:6: only numbers..."},
        {"1 ~ x",
         "error 1:5: expected a number as printed, not `x`; the right side of ~ is written out..."},
        {"1 ~ [0.5, x]", "error 1:11: expected a number as printed..."},
        {"1 ~ 0.5 * 2", "error 1:9: the right side of ~ cannot be computed..."},
        {"[1/3 ~ (1/3), 2.4 ~ (2), [2.4, 1] ~ ([(2), 1.0])]", "[true, true, false]"},
        {"1 ~ (0.5 + 0.5)", "error 1:10: expected `)`, not `+`"},
        {"1 ~ 1/0", "error 1:5: division by zero"},
        {"1 ~ 1/x", "error 1:7: expected a number, not `x`"},
        {"1 ~ 0e999999999999", "limit 1:5..."},
    };
    assert_expressions(cases);
}
END_TEST

START_TEST(digits_only_say_how_a_number_prints)
{
    static const language_case cases[] = {
        {"[sqrt(2, digits=3), -sqrt(2, digits=3), abs(-sqrt(4, digits=2))]", "[1.41, -1.41, 2.0]"},
        {"[[sqrt(2, digits=3), 1] == [x, 1] for x in [1.41, sqrt(2)]]", "[false, true]"},
        {"[[point(0), point(1)] == [point(x), point(1)] for x in 0..1]", "[true, false]"},
        {"[sqrt(2, digits=3) * 2, sqrt(2, digits=3) % 1]", "[sqrt(2) * 2, sqrt(2) - 1]"},
        {"[sqrt(2, digits=3) ~ 1.41, sqrt(2, digits=3) ~ 1.4, sqrt(2, digits=3) ~ 1.43]",
         "[true, true, false]"},
        {"[sqrt(0.0209, digits=3) ~ 0.15, sqrt(0.0209, digits=3) ~ 0.14]", "[false, true]"},
        {"[sqrt(2, digits=3) ~ 1.410, sqrt(2, digits=3) ~ 1.414]", "[false, true]"},
        {"[2 * sqrt(2, digits=3) ~ 2.83, 2 * sqrt(2, digits=3) ~ 2.82]", "[true, false]"},
        {"[1 / sqrt(2, digits=1) ~ 0.707, sqrt(2, digits=1)^-2 == 1/2]", "[true, true]"},
        {"[[sqrt(2, digits=3)]] @ [[1]] == [[sqrt(2)]]", "true"},
        {"[exp(log(2, digits=3), digits=9), sqrt(sqrt(2, digits=3), digits=9)]",
         "[2.00000000, 1.18920712]"},
        {"log(sqrt(2, digits=3) - 1.409, digits=3)", "-5.26"},
        {"[max(sqrt(2, digits=3), 1.412), min(sqrt(2, digits=3), 1.412)]", "[1.41, 353/250]"},
        {"[floor(1000 * sqrt(2, digits=3)), floor(sqrt(3.9999, digits=3))]", "[1414, 1]"},
        {"[[[sqrt(2, digits=2)]]^2, sample_autocov([0, sqrt(2, digits=2)], 0)]", "[[[2]], 1/2]"},
        {"probs(joint(point(0), x -> dist(0..1, [1, exp(1, digits=2)]))) ~ [0.269, 0.731]", "true"},
        {"probs(dist(0..1, [1, decimal(exp(1, digits=9), 1)])) ~ [0.270270, 0.729730]", "true"},
        {"bernoulli(sqrt(1/2, digits=1)) == bernoulli(0.7)", "false"},
        {"bernoulli(sqrt(1/2, digits=1)) == 1",
         "error 1:32: cannot compare a distribution with a number"},
        {"mean(point(sqrt(2, digits=3)))", "sqrt(2)"},
        {"1 / (sqrt(2, digits=3) - 1.412) ~ 451.8", "true"},
        {"[decimal(1/3, 2) * 3 == 0.99, decimal(1/2, 1) ~ 0.5000, 0 * sqrt(2, digits=3) == 0]",
         "[true, true, true]"},
        {"[decimal(sqrt(0.0209, digits=3), 2), decimal(sqrt(0.01822, digits=3), 2)]",
         "[0.14, 0.13]"},
        {"support(point([decimal(1/3, 1)]))", "[[3/10]]"},
    };
    assert_expressions(cases);
}
END_TEST

START_TEST(a_chain_is_indexed_as_its_matrix)
{
    static const language_case cases[] = {
        {"(P -> [P[0][1], P[1], P[[1, 0]]])(chain([[1/2, 1/2], [1/4, 3/4]], states=[1, 0]))",
         "[1/2, [1/4, 3/4], [[1/4, 3/4], [1/2, 1/2]]]"},
        {"(P -> [P[i] for i in 0..3] == matrix(P))(gibbs(dist(power_grid(0..1, 2), 1..4)))",
         "true"},
        {"chain([[1]])[1]", "error 1:14: index 1 is outside a list of length 1..."},
    };
    assert_expressions(cases);
}
END_TEST

START_TEST(functions)
{
    static const language_case cases[] = {
        {"((a, b) -> a - b)([5, 3])", "2"},
        {"((a, b) -> a - b)(b=5, a=3)", "-2"},
        {"(a -> len(a))([5, 3])", "2"},
        {"((_, _, c) -> c)(1, 2, 3)", "3"},
        {"(a -> b -> c -> [a, b, c, a])(1)(2)(3)", "[1, 2, 3, 1]"},
        {"[f(10) for f in [x -> x + k for k in 1..3]]", "[11, 12, 13]"},
        {"((a, b, c, d, e, f, g, h) -> a + h)(1, 2, 3, 4, 5, 6, 7, 8)", "9"},
        {"[x -> x, (a, b) -> a + b, len]", "[x -> x, (a, b) -> a + b, len]"},
        {"((n, k) -> x -> k * x^n)(2, [3])", "((k, n) -> x -> k * x^n)([3], 2)"},
        {"((a, b) -> a)(1)", "error 1:1: a function of (a, b) needs 2 arguments, or a list of 2 "
                             "items, but was given 1"},
        {"(a -> a)(1, 2)", "error 1:1: a function of a was given 2 arguments"},
        {"(a -> a)(b=1)", "error 1:10: the function has no parameter `b`"},
        {"((a, b) -> a)(1, a=1)", "error 1:18: `a` is given twice"},
        {"[1](0)", "error 1:1: this is a list, not a function; write x[i]..."},
        {"2(3)", "error 1:1: this is a number, not a function; write *..."},
    };
    assert_expressions(cases);
}
END_TEST

START_TEST(comprehensions)
{
    static const language_case cases[] = {
        {"[[x, y, z] for x in 1..2 for (y, z) in [[x, 0], [5, 6]] if y > 1]",
         "[[1, 5, 6], [2, 2, 0], [2, 5, 6]]"},
        {"[[x for x in 0..x] for x in 0..1]", "[[0], [0, 1]]"},
        {"[[x, sum([y for y in 1..3]), x] for x in 0..1]", "[[0, 6, 0], [1, 6, 1]]"},
        {"[1 if x > 0 else 0 for x in 0..2 if x != 1 if true]", "[0, 1]"},
        {"[1/0 for x in []]", "[]"},
        {"[x for x in 3]", "error 1:13: this must be a list, but it is 3"},
        {"[x for x in [1] if x]", "error 1:20: this must be true or false..."},
        {"[a for (a, b) in [[1, 2], [3]]]",
         "error 1:8: these 2 names need a list of 2 items, not [3]"},
        {"[[x for x in [1]], x]", "error 1:20: unknown name `x`"},
        {"[1, 1/x for x in [0]]", "error 1:9: expected `]`, not `for`"},
        {"[[1, 1/x] for x in [1, 0]]", "error 1:7: division by zero"},
    };
    assert_expressions(cases);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, literals);
    tcase_add_test(tests, precedence);
    tcase_add_test(tests, numbers);
    tcase_add_test(tests, vectors_and_matrices);
    tcase_add_test(tests, indexing);
    tcase_add_test(tests, relations);
    tcase_add_test(tests, models_bring_their_own_operators);
    tcase_add_test(tests, printed_numbers);
    tcase_add_test(tests, digits_only_say_how_a_number_prints);
    tcase_add_test(tests, a_chain_is_indexed_as_its_matrix);
    tcase_add_test(tests, functions);
    tcase_add_test(tests, comprehensions);
}
