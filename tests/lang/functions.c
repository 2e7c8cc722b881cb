/* The built-ins on numbers and lists, and how any built-in takes its arguments. */
#include "support/language.h"

START_TEST(sums_and_extremes)
{
    static const language_case cases[] = {
        {"[sum([]), prod([]), sum([[1, 2], [3, 4], [5, 6]]), sum([[true]]), prod([true])]",
         "[0, 1, [9, 12], [1], 1]"},
        {"sum([2^62 - 1, 2^62 - 1, 2, -2^63])", "0"},
        {"[prod([2/3, 3/4, 4]), prod([10^99, 0]), prod([1/2, 0])]", "[2, 0, 0]"},
        {"[min(2, 1/2, 3), max([1, inf]), max([false, true]), min([7])]", "[1/2, inf, 1, 7]"},
        {"sum([1, \"a\"])", "error 1:5: `+` cannot combine a number and a string"},
        {"sum([1, inf])", "error 1:5: inf can be compared..."},
        {"prod([[1]])", "error 1:6: item 0 is a list, not a number"},
        {"prod([0, inf])", "error 1:6: inf can be compared..."},
        {"prod([2^10^6 for k in 1..2000])", "limit 1:6: the product would exceed..."},
        {"min([])", "error 1:5: an empty list has no least item"},
        {"max(1, \"a\")", "error 1:8: item 1 is a string, not a number"},
        {"max(1)", "error 1:5: `x` of max must be a list, not 1"},
    };
    assert_expressions(cases);
}
END_TEST

START_TEST(whole_numbers)
{
    static const language_case cases[] = {
        {"[abs([-1, [1/2], true, inf]), floor([7/2, -1/2, 3])]",
         "[[1, [1/2], 1, inf], [3, -1, 3]]"},
        {"[factorial(0), factorial(21)]", "[1, 51090942171709440000]"},
        {"[choose(5, -1), choose(5, 6), choose(-1, 0), choose(0, 0), choose(6, 4)]",
         "[0, 0, 0, 1, 15]"},
        {"[choose(10^30, 2) == 10^30 * (10^30 - 1) / 2, choose(10^30, 10^30 - 1) == 10^30]",
         "[true, true]"},
        {"abs([\"a\"])",
         "error 1:5: `x` of abs must be a number or a list of numbers, not [\"a\"]"},
        {"factorial(-1)", "error 1:11: `n` of factorial must be an integer of at least 0, not -1"},
        {"factorial(10^12)", "limit 1:11: the factorial would exceed..."},
        {"factorial(2^64)", "limit 1:11: `n` of factorial is past the fixed limit..."},
        {"choose(10^12, 10^11)", "limit 1:1: the binomial coefficient would exceed..."},
        {"choose(10^40, 10^30)", "limit 1:1: the binomial coefficient would exceed..."},
        {"choose(1/2, 1)", "error 1:8: `n` of choose must be an integer, not 1/2"},
    };
    assert_expressions(cases);
}
END_TEST

START_TEST(decimals_and_samples)
{
    static const language_case cases[] = {
        {"decimal([0.125, 0.135, -0.125, 2, 0, inf], 2)", "[0.12, 0.14, -0.12, 2.00, 0.00, inf]"},
        {"[decimal(5/2, 0), decimal(1250, -2) == 1200]", "[2, true]"},
        {"decimal(1, 10^9)", "limit 1:12..."},
        {"[near(1, 1.5, 1/2), near(1, 1.51, 1/2), near([inf], [inf], 0)]", "[true, false, true]"},
        {"near(1, 1, -1)", "error 1:12: `tolerance` of near must be at least 0, not -1"},
        {"near(1, 1, inf)", "error 1:12: `tolerance` of near must be a finite number, not inf"},
        {"near(sqrt(2, digits=3), 1.42, 0.005)", "false"},
        {"[near(sqrt(2, digits=3), 1.42, t) for t in [0.0049, 0.015]]", "[false, true]"},
        {"near(1.41, sqrt(2, digits=3), 0.001)", "false"},
        {"sample_autocov([1, 2, 3, 4], [0, 1, -1, 3, 4, 99])", "[5/4, 5/16, 5/16, -9/16, 0, 0]"},
        {"sample_autocov([1/2, 1/3], 1)", "-1/288"},
        {"sample_autocov([], [0])", "error 1:16: the sample is empty"},
        {"sample_autocov([1], [1/2])",
         "error 1:21: each item in `k` of sample_autocov must be an integer, not 1/2"},
        {"sample_autocov(1, 1)",
         "error 1:16: `xs` of sample_autocov must be a list of numbers, not a number"},
    };
    assert_expressions(cases);
}
END_TEST

START_TEST(lists)
{
    static const language_case cases[] = {
        {"[all([]), any([]), all([true, false]), any([false, true])]",
         "[true, false, false, true]"},
        {"any([true, 1])", "error 1:5: item 1 must be true or false, but it is 1"},
        {"[concat([], [1], [[2]]), zip([1], [2], [3]), zip([], [])]",
         "[[1, [2]], [[1, 2, 3]], []]"},
        {"concat([1], [2], 3)", "error 1:18: argument 3 of concat must be a list, not 3"},
        {"zip([1], [1, 2])", "error 1:10: zip needs lists of one length, but has lengths 1 and 2"},
        {"replace([1, 2], 2, 0)",
         "error 1:17: `i` of replace must be an integer from 0 to 1, not 2"},
        {"replace([], 0, 0)", "error 1:9: an empty list has no item to replace"},
        {"[grid([1]), grid([1], []), power_grid([], 0), power_grid([7], 3)]",
         "[[[1]], [], [[]], [[7, 7, 7]]]"},
        {"power_grid(0..1, 64)", "limit 1:1: the list would exceed..."},
        {"power_grid([0], 10^12)", "limit 1:1: the list would exceed..."},
        {"permutations([3, 1, 2])",
         "[[3, 1, 2], [3, 2, 1], [1, 3, 2], [1, 2, 3], [2, 3, 1], [2, 1, 3]]"},
        {"[permutations([]), permutations([1, 1])]", "[[[]], [[1, 1], [1, 1]]]"},
        {"permutations(1..200)", "limit 1:1: the list would exceed..."},
        {"len(\"abc\")", "error 1:5: `list` of len must be a list, not \"abc\""},
    };
    assert_expressions(cases);
}
END_TEST

START_TEST(binding_arguments)
{
    static const language_case cases[] = {
        {"[choose(k=2, n=5), choose(5, k=2), sqrt(2, 3)]", "[10, 10, 1.41]"},
        {"choose(5)", "error 1:1: choose lacks its argument `k`; write choose(n, k)"},
        {"len([1], 2)", "error 1:1: too many arguments for len; write len(list)"},
        {"choose(5, n=5)", "error 1:11: `n` is given twice..."},
        {"choose(5, k=\"a\")", "error 1:13: `k` of choose must be an integer, not \"a\""},
        {"sqrt(2, digit=3)",
         "error 1:9: sqrt has no parameter `digit`; did you mean `digits`? write sqrt(..."},
        {"sqrt(2, digits=0)",
         "error 1:16: `digits` of sqrt must be an integer of at least 1, not 0"},
        {"sqrt(2, digits=10^8)", "limit 1:16..."},
        {"mean([1, 2])",
         "error 1:1: the first argument of mean must be a distribution or a chain..."},
        {"random_weights(1, 2, seed=-1)",
         "error 1:27: `seed` of random_weights must be an integer from 0 to 2^64 - 1, not -1"},
        {"random_weights(1, 2, seed=2^64 - 1) == random_weights(1, 2)", "false"},
        {"collect(\".\", \"chains\")", "error 1:14: `kind` of collect must be \"chain\", \"dist\" "
                                       "or \"estimator\", not \"chains\""},
        {"collect(1, \"chain\")", "error 1:9: `path` of collect must be a string, not 1"},
        {"chain([[1], 2])",
         "error 1:7: `matrix` of chain must be a matrix, a list of rows, but row 1 is a number"},
        {"states([[1]])", "error 1:8: `P` of states must be a chain, not [[1]]"},
        {"explore(0, 1)", "error 1:12: `step` of explore must be a function..."},
        {"states(len)", "error 1:8: `P` of states must be a chain, not a function"},
        {"det(1)", "error 1:5: `A` of det must be a matrix, a list of rows, not a number"},
        {"point([len])", "error 1:7: `v` of point may hold only finite numbers, strings, booleans "
                         "and lists, not a function"},
    };
    assert_expressions(cases);
}
END_TEST

START_TEST(tabulating_functions)
{
    static const language_case cases[] = {
        {"[mean(uniform(1..3), x -> x > 1), mean(uniform(1..2), [0, 4])]", "[2/3, 2]"},
        {"support(map(uniform([[1, 2], [3, 4]]), sum))", "[3, 7]"},
        {"mean(uniform(1..3), [1])",
         "error 1:21: `f` of mean needs 3 entries, one for each state or value, but has 1"},
        {"mean(uniform(1..3), 1)", "error 1:21: `f` of mean must be a function or a list, not 1"},
        {"mean(uniform(1..3), x -> [x])",
         "error 1:21: `f` of mean must give finite numbers, but gives [1] at 1"},
        {"mean(uniform(1..3), (x, z) -> z)",
         "error 1:21: a function of (x, z) needs 2 arguments..."},
        {"mean(uniform(0..1), x -> 1/x)", "error 1:27: division by zero"},
        {"condition(uniform(1..3), x -> x)",
         "error 1:26: `predicate` of condition must give true or false, but gives 1 at 1"},
    };
    assert_expressions(cases);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, sums_and_extremes);
    tcase_add_test(tests, whole_numbers);
    tcase_add_test(tests, decimals_and_samples);
    tcase_add_test(tests, lists);
    tcase_add_test(tests, binding_arguments);
    tcase_add_test(tests, tabulating_functions);
}
