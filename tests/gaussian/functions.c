/* Autoregressions, functions as observables, and the James-Stein risk, each by a second route. */
#include "support/routes.h"

/* `step` integrates a step's noise out of a function of the state. */
static const char models[] =
    "rho = (r(0) - 3) / 4\nv = r(1) / 2\nm = r(2) - 3\n"
    "One = autoregression(rho, noise=v, mean=m)\n"
    "A = [[r(3), -r(4)], [r(5), r(6) - 3]] / 13\n"
    "Two = autoregression(A, noise=[[1, 0], [0, v]], mean=[m, 1])\n"
    "S = covariance(stationary(Two))\n"
    "ahead(x, y) = [m, 1] + A @ [x - m, y - 1]\n"
    "step(h) = (x, y) -> mean(normal(ahead(x, y)[0], 1), a -> mean(normal(ahead(x, y)[1], v), b -> "
    "h(a, b)))\n"
    "given(x) = normal(1 + S[0][1] / S[0][0] * (x - m), det(S) / S[0][0])\n"
    "E(h) = mean(normal(m, S[0][0]), x -> mean(given(x), y -> h(x, y)))\n"
    "f(x, y) = r(7) * x^2 - x * y / 2 + r(8) * y^2 + x - 3\n"
    "line(x, y) = 2 * x - y + 5\n"
    "Lagged = autoregression([[1/2, rho / 2], [1, 0]], noise=[[1, 0], [0, 0]])\n"
    "target = normal([1, m, 0], [[3, 1, rho], [1, 2, 0], [rho, 0, 1]])\n"
    "Scans = [gibbs(target, scan=s) for s in [\"systematic\", \"random\", \"permutation\"]]\n"
    "G = Scans[r(9) % 3]\ng(x, y, z) = (x - z) * (y + r(10)) + z^2\n"
    "total(K, h) = 2 * sum(autocov_series(K, h)[0]) / sum(autocov_series(K, h)[1]) - variance(K, "
    "h)\n"
    "inverse_square(d, t) = exp(-t / 2) * sum([(t / 2)^k / factorial(k) / (d - 2 + 2 * k) for k in "
    "0..80])\n"
    "inverse(d, t) = (stein_risk(d, t, 1) - d) / (5 - 2 * d)\n"
    "agrees(d, t, c) = near(stein_risk(d, t, c), d + c * (c - 2 * d + 4) * inverse_square(d, t), "
    "10^-40)\n";

static const two_routes routes[] = {
    {"autocov(One, x -> x, 3)", "v * rho^3 / (1 - rho^2)"},
    {"iat(One, x -> 2 * x + 1)", "(1 + rho) / (1 - rho)"},
    {"iat(One, x -> (x - m)^2)", "(1 + rho^2) / (1 - rho^2)"},
    {"mean(average(One, x -> x, 1, start=7, burn=3))", "m + rho^3 * (7 - m)"},
    {"variance(marginal(One, normal(0, 2), 2))", "2 * rho^4 + v * (1 + rho^2)"},
    {"variance(average(One, [1], 2, start=0, burn=1))", "v * ((1 + rho)^2 + 1) / 4"},
    {"convergence_rate(One)", "abs(rho)"},
    {"variance(autoregression(1 / sqrt(2)), x -> sqrt(3) * x^2)", "24"},
    {"E(step(f))", "E(f)"},
    {"mean(Two, f)", "E(f)"},
    {"variance(Two, f)", "E((x, y) -> (f(x, y) - E(f))^2)"},
    {"autocov(Two, f, 2)", "E((x, y) -> f(x, y) * step(step(f))(x, y)) - E(f)^2"},
    {"crosscov(Two, line, f, -1)", "E((x, y) -> f(x, y) * step(line)(x, y)) - E(f) * E(line)"},
    {"asymptotic_variance(Two, f)", "total(Two, f)"},
    {"asymptotic_variance(Two, line)", "total(Two, [2, -1])"},
    {"variance(termwise(average(Two, f, 3), [0]))",
     "variance(average(Two, (x, y) -> mean(given(x), u -> f(x, u)), 3))"},
    {"variance(termwise(average(Two, f, 3), [1, 0])) + variance(termwise(average(Two, f, 3), []))",
     "variance(average(Two, f, 3))"},
    {"mse(average(Two, f, 3) + average(Two, line, 3))",
     "variance(average(Two, (x, y) -> f(x, y) + line(x, y), 3, constant=4))"},
    {"autocorr(Lagged, s -> s[0], 1)", "1 / (2 - rho)"},
    {"asymptotic_variance(G, g)", "total(G, g)"},
    {"mean(G, g)", "1 + m + r(10) + 1"},
    {"mean(average(G, (x, y, z) -> x - z / 2 + 3, 4, start=[1, 2, 3]))",
     "mean(average(G, [1, 0, -1/2], 4, start=[1, 2, 3], constant=3))"},
    {"variance(average(G, [1, 0, 0], 3, start=[0, 0, 1]) - average(G, [0, 2, 1], 3, start=[0, 0, "
     "1]))",
     "variance(average(G, [1, -2, -1], 3, start=[0, 0, 1]))"},
    {"all([agrees(d, r(11) / 2, r(12)) for d in [3, 4, 5, 10, 64, 66, 101, 500]])", "1"},
    {"all([near(t * inverse(d + 2, t), 1 - (d - 2) * inverse(d, t), 10^-60) for d in [127, 129, "
     "5001] for t in [d - 1, d + r(11), 3 * d]])",
     "1"},
    {"near(inverse(300, 900), exp(-450) * sum([450^k / factorial(k) / (298 + 2 * k) for k in "
     "0..800]), 10^-20)",
     "1"},
    {"stein_risk(4, 2, 2)", "2 + 2 / exp(1)"},
    {"stein_risk(7, 0, r(11))", "shrinkage_risk(7, 0, r(11))"},
    {"stein_risk(7, 3, 10)", "7"},
    {"stein_risk(2, 3, 0) + (stein_risk(2, 3, 1) == inf)", "3"},
};

START_TEST(routes_agree)
{
    check_routes(models, routes[_i]);
}
END_TEST

static const refusal refusals[] = {
    {"autoregression(1)", "strictly between -1 and 1"},
    {"autoregression(-sqrt(2))", "strictly between -1 and 1"},
    {"autoregression(1/2, noise=0)", "its noise must not be 0"},
    {"autoregression(2, noise=-1)", "cannot be negative"},
    {"autoregression([[0, 1], [-1, 0]])", "a modulus below 1"},
    {"autoregression([[2, 0], [0, 1/3]])", "a modulus below 1"},
    {"autoregression(A, noise=[[0, 1], [1, 0]])", "not positive semidefinite"},
    {"autoregression(A, noise=[[1, 2], [2, 1]])", "not positive semidefinite"},
    {"autoregression(A, noise=[[1, 0], [1, 1]])", "not symmetric"},
    {"autoregression(A, noise=[[1]])", "the noise has 1 coordinates"},
    {"autoregression(A, mean=[1])", "the mean"},
    {"autoregression([[1, 2]])", "must be square"},
    {"marginal(Lagged, [0, 0], 1)", "the covariance is singular"},
    {"mean(One, x -> x^3)", "degree 2 at most, as the chain is Gaussian, but gives x^3 at x"},
    {"mean(G, (x, y, z) -> x * y * z)", "degree 2 at most"},
    {"mean(Two, (x, y) -> x * y^2)", "degree 2 at most"},
    {"mean(Two, (x, y) -> x * exp(y))", "degree 2 at most"},
    {"mean(Two, s -> s)", "degree 2 at most"},
    {"mean(Two, [[1, 0], [0, 1]])", "needs 3 rows"},
    {"average(One, x -> x^2, 2, start=0)", "needs the stationary start"},
    {"poisson(One, x -> x^2)", "a linear observable"},
    {"average(One, [1], 2, start=0) + average(One, [1], 2, start=normal(0, 1))", "starts differ"},
    {"stein_risk(3, -1, 1)", "cannot be negative"},
};

START_TEST(slips_are_named)
{
    check_refusal(models, refusals[_i]);
}
END_TEST

START_TEST(the_risk_from_c)
{
    mpq_t risk, theta2, c;
    bool finite;
    mpq_inits(risk, theta2, c, NULL);
    mpq_set_si(theta2, 4, 1);
    mpq_set_si(c, 8, 1);
    assert_invalid(emc_stein_risk(risk, &finite, 10, theta2, c, EMC_EXACT, test_ctx), "the risk");
    assert_ok(emc_stein_risk(risk, &finite, 10, theta2, c, 5, test_ctx));
    assert_mpq(risk, "4.376");
    assert_ok(emc_stein_risk(risk, &finite, 2, theta2, c, 5, test_ctx));
    ck_assert(!finite);
    mpq_clears(risk, theta2, c, NULL);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, routes_agree, 0, sizeof routes / sizeof *routes);
    tcase_add_loop_test(tests, slips_are_named, 0, sizeof refusals / sizeof *refusals);
    tcase_add_test(tests, the_risk_from_c);
}
