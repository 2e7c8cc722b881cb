/* Latents that are not finite, against their definitions: sums over paths, in which each draw is
 * integrated in turn. */
#include "support/routes.h"

static const char laws[] = "a = r(0) / 2\nb = r(1) / 3\np = r(2) / 7\n"
                           "rising(x, k) = prod([x + j for j in 0..k - 1])\n";

static const two_routes law_routes[] = {
    {"moment(gamma(a, b), 7)", "rising(a, 7) / b^7"},
    {"moment(gamma(a + 3, b), -3)", "b^3 / rising(a, 3)"},
    {"moment(gamma(5/2, 1/(2 * b)), 4)", "moment(chi_square(5, scale=b), 4)"},
    {"moment(beta(a, b), 6)", "prob(beta_binomial(6, a, b), 6)"},
    {"moment(beta(a + 2, b), -2)", "rising(a + b, 2) / rising(a, 2)"},
    {"moment(normal(-a, b), 6)", "a^6 + 15 * a^4 * b + 45 * a^2 * b^2 + 15 * b^3"},
    {"moment(poisson(a), 6)", "a * mean(poisson(a), z -> (z + 1)^5)"},
    {"moment(poisson(0), 3) + moment(poisson(0), 0)", "1"},
    {"moment(geometric(p), 6)", "p + (1 - p) * mean(geometric(p), z -> (z + 1)^6)"},
    {"moment(geometric(1), 9)", "1"},
    {"variance(beta(a, b))", "a * b / ((a + b)^2 * (a + b + 1))"},
    {"variance(gamma(sqrt(2), exp(1)), z -> 3 * z + pi)", "9 * sqrt(2) / exp(2)"},
    {"variance(normal(mean=a, variance=b), z -> z^2)", "2 * b^2 + 4 * a^2 * b"},
};

START_TEST(moments_of_laws)
{
    check_routes(laws, law_routes[_i]);
}
END_TEST

/* `add` adds a term to the sum s, and integrates it out of h(its x)(the new sum). */
static const char augmented[] =
    "P = chain(0..2, i -> dist(0..2, j -> r(3 * i + j) - (i == j)))\n"
    "draws = [[normal(r(10) - 3, r(11) / 2), gamma(r(12), 3), poisson(r(13) / 2)],\n"
    "         [geometric(r(10) / 7), dist([-1, 2], [r(11), 1]), beta(r(12), 1/2)]][r(14) % 2]\n"
    "J = augment(P, x -> draws[x])\n"
    "f(x, z) = r(20 + x) * z^2 / 5 - z * (x - 1) + r(23 + x)\n"
    "g(x, z) = z * x\n"
    "H = [mean(draws[x], z -> f(x, z)) for x in 0..2]\n"
    "V = [variance(draws[x], z -> f(x, z)) for x in 0..2]\n"
    "add(law, h) = s -> sum([law[x] * mean(draws[x], z -> h(x)(s + f(x, z))) for x in 0..2])\n"
    "ahead(K, h) = x -> add(K[x], h)\n"
    "naive(law, K, k) = add(law, ahead(K, ahead(K, x -> s -> (s / 3)^k)))(0)\n"
    "pi0 = stationary(P)\nlate = marginal(P, 1, 2)\n"
    "e = average(J, f, 3)\nstarted = average(J, f, 3, start=1, burn=2, thin=2)\n"
    "state(x, z) = x\ncoarse(x, z) = x == 2\n"
    "coins = [bernoulli(r(30 + x) / 7) for x in 0..2]\n"
    "Listed = augment(P, x -> poisson(0) if x == 0 else coins[x])\n"
    "Twin = augment(P, x -> point(0) if x == 0 else coins[x])\n"
    "both(F) = F(Listed) - F(Twin)\n";

static const two_routes augmented_routes[] = {
    {"mean(e)", "naive(pi0, P, 1)"},
    {"moment(e, 2)", "naive(pi0, P, 2)"},
    {"moment(e, 4)", "naive(pi0, P, 4)"},
    {"moment(average(J, f, 1), 5)", "add(pi0, x -> s -> s^5)(0)"},
    {"mean(started)", "naive(late, P^2, 1)"},
    {"moment(started, 2)", "naive(late, P^2, 2)"},
    {"moment(started, 3)", "naive(late, P^2, 3)"},
    {"bias(started)", "naive(late, P^2, 1) - pi0 @ H"},
    {"asymptotic_variance(J, f)", "asymptotic_variance(P, H) + pi0 @ V"},
    {"autocov(J, f, 3)", "autocov(P, H, 3)"},
    {"crosscov(J, f, g, -2)", "crosscov(P, H, x -> x * mean(draws[x]), -2)"},
    {"crosscov(J, g, f, 0)",
     "sum([pi0[x] * mean(draws[x], z -> (f(x, z) - pi0 @ H) * g(x, z)) for x in 0..2])"},
    {"variance(termwise(started, state))", "variance(average(P, H, 3, start=1, burn=2, thin=2))"},
    {"variance(pathwise(started, coarse)) + residual_variance(started, coarse)",
     "variance(started)"},
    {"variance(termwise(e, state)) + residual_variance(e, state)", "variance(e)"},
    {"variance(e - termwise(e, state))", "pi0 @ V / 3"},
    {"variance(started + average(J, g, 3, start=1, burn=2, thin=2))",
     "variance(average(J, (x, z) -> f(x, z) + g(x, z), 3, start=1, burn=2, thin=2))"},
    {"cond_variance(J, f, coarse)[0] + cond_mean(J, f, coarse)[0]^2",
     "sum([pi0[x] * (V[x] + H[x]^2) for x in 0..1]) / (1 - pi0[2])"},
    {"both(K -> moment(average(K, f, 40, start=2), 5))", "0"},
    {"both(K -> residual_variance(average(K, f, 4, start=0), coarse))", "0"},
    {"both(K -> ess(pathwise(average(K, f, 4), coarse)))", "0"},
    {"both(K -> mse(termwise(average(K, f, 4, start=0), coarse)))", "0"},
    {"both(K -> fresh(K, state) + 2 * fresh(K, coarse))", "0"},
    {"variance(average(J, [[1, 2], [0, 1], [3, 0]], 2))",
     "variance(average(J, (x, z) -> [1 + 2 * z, z, 3][x], 2))"},
    {"variance(average(J, H, 5, start=0))", "variance(average(P, H, 5, start=0))"},
    {"moment(average(augment(P, x -> normal(0, sqrt(2))), (x, z) -> z, 2), 4)", "3/2"},
};

START_TEST(augmented_chains)
{
    check_routes(augmented, augmented_routes[_i]);
}
END_TEST

/* An update takes a function of the state to its mean after that update. */
static const char sampled[] =
    "a = r(0) / 2\nb = r(1)\nn = 2\n"
    "d = joint(beta(a, b), t -> binomial(n, t))\n"
    "f(t, x) = r(2) * t^2 - t * x + r(3 + x) / 3\n"
    "T(h) = (t, x) -> mean(beta(a + x, b + n - x), u -> h(u, x))\n"
    "U(h) = (t, x) -> sum([choose(n, y) * t^y * (1 - t)^(n - y) * h(t, y) for y in 0..n])\n"
    "blend(w, g, h) = (t, x) -> w * g(t, x) + (1 - w) * h(t, x)\n"
    "which = WHICH\n"
    "A(h) = [T(U(h)), U(T(h)), blend(1/4, T(h), U(h)), blend(1/2, T(U(h)), U(T(h)))][which]\n"
    "G = [gibbs(d), gibbs(d, blocks=[[1], [0]]), gibbs(d, scan=\"random\", weights=[1, 3]),\n"
    "     gibbs(d, scan=\"permutation\")][which]\n"
    "E(h) = mean(beta(a, b), t -> U(h)(t, 0))\n"
    "pair(k) = (t, x) -> A((u, y) -> ((f(t, x) + f(u, y)) / 2)^k)(t, x)\n"
    "e = average(G, f, 2)\nstarted = average(G, f, 2, start=[1/3, 2], burn=1)\n"
    "series = autocov_series(G, f)\n";

static const two_routes sampler_routes[] = {
    {"variance(d, f)", "E((t, x) -> f(t, x)^2) - E(f)^2"},
    {"moment(e, 2)", "E(pair(2))"},
    {"moment(e, 3)", "E(pair(3))"},
    {"mean(started)", "A(pair(1))(1/3, 2)"},
    {"moment(started, 2)", "A(pair(2))(1/3, 2)"},
    {"moment(average(G, f, 2, start=[1/3, 2]), 3)", "pair(3)(1/3, 2)"},
    {"crosscov(G, (t, x) -> x, f, 2)", "E((t, x) -> (x - n * a / (a + b)) * A(A(f))(t, x))"},
    {"asymptotic_variance(G, f)", "2 * sum(series[0]) / sum(series[1]) - variance(G, f)"},
    {"moment(termwise(started, (t, x) -> t), 2)",
     "moment(average(G, U(f), 2, start=[1/3, 2], burn=1), 2)"},
    {"moment(termwise(e, (t, x) -> t) - e, 3)",
     "moment(average(G, (t, x) -> U(f)(t, x) - f(t, x), 2), 3)"},
    {"variance(termwise(e, (t, x) -> x))", "variance(average(G, T(f), 2))"},
};

enum { SAMPLER_ROUTES = sizeof sampler_routes / sizeof *sampler_routes, SCANS = 4 };

START_TEST(gibbs_samplers)
{
    SCOPED(text_clear) text_buffer definitions = {0};
    text_printf(&definitions, "WHICH = %d\n%s", _i / SAMPLER_ROUTES, sampled);
    check_routes(text_view(&definitions), sampler_routes[_i % SAMPLER_ROUTES]);
}
END_TEST

static const char joints[] =
    "a = r(0) / 2\nb = r(1)\n"
    "genes = joint(beta(a, b), t -> dist([\"AA\", \"Aa\", \"aa\"], [t^2, 2 * t * (1 - t), (1 - "
    "t)^2]))\n"
    "two = joint(beta(a, b), t -> binomial(3, t), (t, x) -> binomial(2, t))\n"
    "first = condition(two, (t, x, y) -> x == 1)\n"
    "after = joint(beta(a + 1, b + 2), t -> binomial(2, t))\n";

static const two_routes joint_routes[] = {
    {"variance(condition(genes, (t, g) -> g == \"Aa\"), (t, g) -> t)",
     "variance(beta(a + 1, b + 1))"},
    {"prob(two, (t, x, y) -> x + y == 2)", "prob(beta_binomial(5, a, b), 2)"},
    {"autocov(gibbs(first), (t, x, y) -> t * y, 2)", "autocov(gibbs(after), (t, y) -> t * y, 2)"},
    {"autocorr(gibbs(two), (t, x, y) -> t, 1)", "5 / (5 + a + b)"},
    {"mean(joint(beta(a, b), t -> bernoulli((2 * t - 1)^2)), (t, x) -> x)",
     "mean(beta(a, b), t -> (2 * t - 1)^2)"},
    {"mean(joint(beta(a, b), t -> bernoulli(t^2 - t + 1/3)), (t, x) -> x)",
     "1/3 - mean(beta(a, b), t -> t * (1 - t))"},
    {"mean(joint(beta(a, b), t -> bernoulli(t / sqrt(2))), (t, x) -> x)", "a / (a + b) / sqrt(2)"},
    {"autocorr(gibbs(joint(beta(sqrt(2), 1), bernoulli)), (t, x) -> t, 1)", "1 / (2 + sqrt(2))"},
    {"iat(gibbs(joint(beta(sqrt(2), 1), bernoulli)), (t, x) -> t)", "1 + 2 / (1 + sqrt(2))"},
    {"iat(gibbs(joint(beta(a, b), bernoulli(1/3))), (t, x) -> t * x)", "1"},
    {"mean(joint(beta(a, b)), s -> s[0])", "a / (a + b)"},
};

START_TEST(joint_laws)
{
    check_routes(joints, joint_routes[_i]);
}
END_TEST

#define COUNT(array) (int)(sizeof(array) / sizeof *(array))

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, moments_of_laws, 0, COUNT(law_routes));
    tcase_add_loop_test(tests, augmented_chains, 0, COUNT(augmented_routes));
    tcase_add_loop_test(tests, gibbs_samplers, 0, SCANS * SAMPLER_ROUTES);
    tcase_add_loop_test(tests, joint_laws, 0, COUNT(joint_routes));
}
