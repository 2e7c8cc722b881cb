/* The arguments of the built-ins for chains: starts, targets, kernels and operators. */
#include "base/memory.h"
#include "support/language.h"

#include <string.h>

#define P "chain([[1/2, 1/2], [1/4, 3/4]])"
#define J "augment(" P ", x -> bernoulli(1/3))"
#define PAIRS "chain([[1/2, 1/2], [1/2, 1/2]], [[0, 1], [1, 0]])"

/* The expression fails, and its message contains `wanted`. */
static void assert_errors(const language_case *cases, size_t count)
{
    program *p = load_program("");
    for (size_t k = 0; k < count; k++) {
        char *got = describe_expression(p, cases[k].given);
        ck_assert_msg(strncmp(got, "error", 5) == 0 && strstr(got, cases[k].wanted), "%s gives %s",
                      cases[k].given, got);
        deallocate(got);
    }
    emc_program_free(p);
}

START_TEST(values)
{
    static const language_case cases[] = {
        {"states(chain([[1, 0], [0, 1]], [\"a\", \"b\"]))", "[\"a\", \"b\"]"},
        {"[1, 2] @ " P, "[1, 2]"},
        {P " @ [4, 0]", "[2, 1]"},
        {"[[4, 0], [0, 4], [4, 4]] @ " P, "[[2, 2], [1, 3], [3, 5]]"},
        {P " @ [[4], [0]]", "[[2], [1]]"},
        {P " @ " P " == " P "^2", "true"},
        {P " == lazy(" P ")", "false"},
        {"marginal(" P ", [1/5, 4/5], 0)", "[1/5, 4/5]"},
        {"marginal(" P ", dist([1, 0], [4, 1]), 0)", "[1/5, 4/5]"},
        {"marginal(" J ", 1, 0)", "[0, 0, 2/3, 1/3]"},
        {"marginal(" J ", [0, 1], 0)", "[0, 1, 0, 0]"},
        {"marginal(" J ", bernoulli(1/2), 0)", "[1/3, 1/6, 1/3, 1/6]"},
        {"marginal(" PAIRS ", point([1, 0]), 0)", "[0, 1]"},
        {"marginal(chain([[0, 1], [1, 0]], [[1, 0], [0, 1]]), [1, 0], 1)", "[0, 1]"},
        {"marginal(chain([[0, 1], [1, 0]], [[\"a\", 1], [2, 3]]), [\"a\", 1], 0)", "[1, 0]"},
        {"hitting_time(" J ", (x, z) -> z == 1, start=0)", "2"},
        {"hitting_time(" P ", [])", "[inf, inf]"},
        {"hitting_reward(" P ", [], [1, 1], start=0)", "inf"},
        {"hitting_reward(" P ", [0], x -> 3, start=1)", "12"},
        {"distance(" P ", 1, start=1)", "1/12"},
        {"mixing_time(" P ", 0)", "inf"},
        /* The quick test of exact mixing works modulo this prime. */
        {"mixing_time(chain(0..1, x -> bernoulli(1 / (2^61 - 1))), 0)", "1"},
        {"period(chain([[1, 0, 0], [0, 0, 1], [0, 1, 0]]), state=2)", "2"},
        {"is_stationary(" P ", dist([1, 0], [2, 1]))", "true"},
        {"is_stationary(" P ", x -> 1)", "false"},
        {"path_prob(" P ", [1, 0])", "1/6"},
        {"dist([1, 2, 1], x -> x)", "dist([1, 2], [1/2, 1/2])"},
        {"bernoulli(1/2) == uniform([1, 0])", "true"},
        {"support(joint(point(1), point(2), (a, b) -> point(a + b)))", "[[1, 2, 3]]"},
        {"matrix(metropolis(dist(0..1, [1, 3]), [[0, 1], [1, 0]]))", "[[0, 1], [1/3, 2/3]]"},
        {"tv(uniform([\"a\", 1]), uniform([[0], 1]))", "1/2"},
        {"prob(bernoulli(1/3), 1)", "1/3"},
        {"tv([1/2, 1/2], [1, 0])", "1/2"},
        {"[mean(bernoulli(1/2), x -> 4 * x), variance(bernoulli(1/2), [0, 4])]", "[2, 4]"},
    };
    assert_expressions(cases);
}
END_TEST

START_TEST(errors)
{
    static const language_case cases[] = {
        {"chain([0, 1], [[1, 0], [0, 1]])", "must be a function that gives a distribution"},
        {"chain([0, 1], x -> x)", "at 0 it gives a number"},
        {"chain([0, 1], x -> point(1 / x))", "zero"},
        {"chain([[1]], states=[1, 1])", "listed twice"},
        {"chain([point(0)], x -> x)", "not a distribution"},
        {"explore(inf, x -> x)", "may hold only finite numbers"},
        {"marginal(" P ", [point(0)], 1)", "not a distribution"},
        {P " @ chain(identity(2), [0, 2])", "one has 1 where another has 2"},
        {"metropolis(uniform(0..1), x -> point(7))", "no proposal ever lands"},
        {"explore(0, 1)", "must be a function"},
        {"augment(" P ", bernoulli(1/2))", "must be a function"},
        {"mix([" P ", 1], [1, 1])", "item 1 is a number"},
        {"mix(1, [1])", "list"},
        {P " @ [[1, 0]]", "a 1 by 2 matrix does not fit a chain of 2 states"},
        {P " @ [[1], [\"a\"]]", "string"},
        {P " @ 3", "list of numbers"},
        {"marginal(" P ", 5, 1)", "neither a state nor a list of 2 probabilities"},
        {"marginal(" P ", [1, 1], 1)", "sum to 2"},
        {"marginal(" P ", x -> x, 1)", "a distribution, a state or a list of probabilities"},
        {"marginal(" P ", uniform(1..2), 1)", "2 is not a state"},
        {"marginal(" PAIRS ", [1, 0], 0)", "ambiguous"},
        {"distance(" P ", -1)", "at least 0"},
        {"mixing_time(" P ", inf)", "finite"},
        {"hitting_time(" P ", point(0))", "a predicate, a state or a list of states"},
        {"hitting_time(" P ", [0, 3])", "3 is not a state"},
        {"hitting_reward(" P ", [0], [1])", "2"},
        {"period(" P ", state=7)", "7 is not a state"},
        {"lump(chain(0..2, x -> point((x + 1) % 3)), [0, 0, 1])", "states 0 and 1 both show 0"},
        {"termwise(average(chain([[0, 1], [0, 1]]), [5, 1], 2, start=0), x -> x)",
         "the summary being 0: its stationary probability is 0"},
        {"dist([0, 1], x -> 1 / x)", "zero"},
        {"dist([0, 1], x -> \"a\")", "string"},
        {"joint(x -> x)", "must be a distribution"},
        {"joint(point(0), a -> a)", "must give a distribution"},
        {"map(point(0), x -> point(x))", "not a distribution"},
    };
    assert_errors(cases, sizeof cases / sizeof *cases);
}
END_TEST

/* A sampler's stationary law, and its Poisson equation, go through its core. */
START_TEST(a_sweep_agrees_with_its_matrix)
{
    static const language_case cases[] = {
        {"d = dist(grid(0..2, 0..1, 0..2), x -> (x[0] + 2 * x[1] + x[2]^2) % 5)\n"
         "f = x -> x[0] * x[2] - x[1]\n"
         "facts(G) = [stationary(G), poisson(G, f), period(G), reversible(G), distance(G, 2)]\n"
         "agrees(G) = facts(G) == facts(chain(matrix(G), states(G)))\n"
         "claim all([agrees(gibbs(d, scan=s)) for s in [\"systematic\", \"random\", "
         "\"permutation\"]])",
         "pass"},
    };
    assert_programs(cases);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, values);
    tcase_add_test(tests, errors);
    tcase_add_test(tests, a_sweep_agrees_with_its_matrix);
}
