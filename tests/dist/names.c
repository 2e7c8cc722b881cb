/* Named coordinates, and `observe` against conditioning and mapping. */
#include "support/routes.h"

static const char models[] =
    "values = grid(0..1, [\"x\", \"y\"], 0..2)\n"
    "d = dist(values, [r(i) - (i % 5 == 0) for i in 0..11], names=[\"a\", \"b\", \"c\"])\n"
    "pair = joint(bernoulli(1/2), a -> uniform(0..a), names=[\"a\", \"b\"])\n";

static const two_routes routes[] = {
    {"tv(observe(d, [\"c\", 0], [2, 1]), map(condition(d, (a, b, c) -> a == 1 and c == 2), s -> "
     "[s[1]]))",
     "0"},
    {"tv(observe(observe(d, [\"b\"], [\"x\"]), [\"c\"], [1]), observe(d, [2, 1], [1, \"x\"]))",
     "0"},
    {"observe(d, [], []) == d", "1"},
    {"names(observe(d, [\"b\"], [\"y\"])) == [\"a\", \"c\"]", "1"},
    {"names(gibbs(condition(d, (a, b, c) -> c > 0))) == names(d)", "1"},
    {"names(joint(d=point(0), names=[\"x\"])) == [\"x\"]", "1"},
    {"pair == joint(bernoulli(1/2), a -> uniform(0..a))", "1"},
};

START_TEST(routes_agree)
{
    check_routes(models, routes[_i]);
}
END_TEST

static const refusal refusals[] = {
    {"dist([[0, 1]], [1], names=[\"a\"])", "needs 2 names"},
    {"dist([[0, 1]], [1], names=[\"a\", \"a\"])", "two coordinates are named \"a\""},
    {"joint(point(0), names=[1])", "must be a string"},
    {"joint(point(0), names=\"a\")", "the names"},
    {"joint(point(0), 3, names=[\"a\", \"b\"])", "argument 2 of joint"},
    {"names(point(0))", "no names"},
    {"names([])", "a distribution or its sampler"},
    {"observe(d, [\"e\"], [0])", "the names are [\"a\", \"b\", \"c\"]"},
    {"observe(map(d, s -> s), [\"a\"], [0])", "give its index"},
    {"observe(d, [3], [0])", "not one of the coordinates 0..2"},
    {"observe(d, [\"a\", 0], [0, 0])", "comes twice"},
    {"observe(d, [0], [0, 0])", "but 2 values are given"},
    {"observe(pair, [0, 1], [0, 0])", "none is left"},
    {"observe(d, [\"b\"], [\"X\"])", "coordinate \"b\" is never \"X\""},
    {"observe(uniform([[0, 0, 0], [1, 1, 0]]), [0, 1], [0, 1])", "probability 0 together"},
    {"observe(point(0), [0], [0])", "lists of one length"},
    {"pair == dist(support(pair), probs(pair), names=[\"b\", \"a\"])", "cannot compare"},
};

START_TEST(slips_are_named)
{
    check_refusal(models, refusals[_i]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, routes_agree, 0, sizeof routes / sizeof *routes);
    tcase_add_loop_test(tests, slips_are_named, 0, sizeof refusals / sizeof *refusals);
}
