/* Sums of averages, against the joint law of the two, which comes from path probabilities. */
#include "support/routes.h"

static const char models[] =
    "rows = [[r(3 * i + j) - (i == j) for j in 0..2] for i in 0..2]\n"
    "P = chain([row / sum(row) for row in rows])\n"
    "f = [r(10), -r(11), 1/2]\ng = [0, r(12), r(13) / 3]\nc = r(14) / 5\nseen = [0, 0, 1]\n"
    "on(h) = average(P, h, 3, start=1, burn=1, thin=2)\n"
    "cov(d) = mean(d, (x, y) -> x * y) - mean(d, (x, y) -> x) * mean(d, (x, y) -> y)\n"
    "both(a, b) = covariance(a, b) - cov(law(a, b))\n";

static const two_routes routes[] = {
    {"both(on(f), on(g))", "0"},
    {"both(average(P, f, 4), termwise(average(P, g, 4), seen))", "0"},
    {"both(pathwise(on(f), seen), pathwise(on(g), [\"a\", \"a\", \"b\"]))", "0"},
    {"both(average(P, f, 2), average(chain(matrix(P)), g, 2, start=stationary(P)))", "0"},
    {"both(average(P, f, 1, thin=5), average(P, g, 1))", "0"},
    {"moment(on(f) * c - on(g) / 3, 3)", "mean(law(on(f), on(g)), (x, y) -> (c * x - y / 3)^3)"},
    {"mean(-on(f))", "-mean(on(f))"},
    {"variance(sum([on(f), on(g), on(f)]))", "variance(on(2 * f + g))"},
    {"variance(sqrt(2) * pathwise(on(f), seen))", "2 * variance(pathwise(on(f), seen))"},
    {"variance(on(f) - on(f))", "0"},
};

START_TEST(routes_agree)
{
    check_routes(models, routes[_i]);
}
END_TEST

static const refusal refusals[] = {
    {"on(f) + average(P, f, 3, start=1, burn=1)", "the same times"},
    {"covariance(average(P, f, 2), average(P, f, 3))", "the same times"},
    {"average(P, f, 2) - average(P, f, 2, start=0)", "their starts differ"},
    {"average(P, f, 2) + average(lazy(P), f, 2)", "different chains"},
    {"average(P, f, 2) + average(autoregression(0), [1], 2)", "different chains"},
    {"on(f) - pathwise(on(f), seen)", "the path of the same summary"},
    {"on(f) + 1", "multiplied by a number, or added"},
    {"on(f) * on(f)", "cannot combine"},
    {"1 / on(f)", "cannot combine"},
    {"on(f) / 0", "division by zero"},
    {"inf * on(f)", "takes no part in arithmetic"},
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
