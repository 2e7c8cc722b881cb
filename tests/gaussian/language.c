/* The Gaussian and matrix built-ins: values known in closed form, and an input for each refusal. */
#include "support/language.h"
#include "base/memory.h"
#include "support/chains.h"
#include "support/normals.h"

#define PAIR "normal([1, 2], [[1, 1/2], [1/2, 1]])"
#define G "gibbs(" PAIR ")"
#define R "gibbs(" PAIR ", scan=\"random\", weights=[1, 3])"

/* An expression, and a part of its error. */
static const struct {
    const char *expression, *part;
} refusals[] = {
    {"normal([0, 0], [[1, 2], [3, 1]])", "entry [0][1] is 2, but entry [1][0] is 3"},
    {"normal([0, 0], [[1, 2], [2, 1]])", "leading 2 by 2 minor is -3"},
    {"normal([0, 0], [[1, 1], [1, 1]])", "leading 2 by 2 minor is 0"},
    {"normal([0], identity(2))", "the mean"},
    {"normal([0], [[1, 0]])", "must be square"},
    {"normal([], identity(0))", "at least one coordinate"},
    {"transform(" PAIR ", [[1, 2], [2, 4]])", "row 1 is a combination of the rows before it"},
    {"transform(" PAIR ", [[0, 0]])", "row 0 is zero"},
    {"transform(" PAIR ", [[1, 0], [0, 1], [1, 1]])", "3 rows and only 2 columns"},
    {"transform(" PAIR ", [[1]])", "the law has 2 coordinates"},
    {"transform(" PAIR ", identity(0))", "at least one row"},
    {"observe(" PAIR ", [2], [0])", "not one of the coordinates 0..1"},
    {"observe(" PAIR ", [0, 0], [1, 1])", "comes twice"},
    {"observe(" PAIR ", [0], [1, 1])", "the list of values"},
    {"observe(" PAIR ", [1, 0], [1, 1])", "none is left"},
    {"gibbs(" PAIR ", blocks=[[0]])", "coordinate 1 is never updated"},
    {"gibbs(" PAIR ", scan=\"random\", weights=[0, 1])", "coordinate 0 is never updated"},
    {"gibbs(" PAIR ", scan=\"random\", weights=[1, 0])", "coordinate 1 is never updated"},
    {"gibbs(" PAIR ", blocks=[[2]])", "the coordinates are 0..1"},
    {"gibbs(normal([0 for i in 1..50], identity(50)), scan=\"permutation\")", "every subset"},
    {"mean(" G ", x -> x[0]^3)", "degree 2 at most"},
    {"mean(" G ", [1])", "the list of coefficients"},
    {"average(" G ", [1], 2)", "the list of coefficients"},
    {"average(" G ", [1, 0], 2, start=3)", "a point or a normal law"},
    {"average(" G ", [1, 0], 2, start=[3])", "the start"},
    {"average(" G ", [1, 0], 2, start=normal([0], [[1]]))", "the start has 1 coordinates"},
    {"termwise(average(" G ", [1, 0], 2), x -> x[1])", "a list of coordinates"},
    {"termwise(average(" G ", [1, 0], 2), [2])", "in the summary"},
    {"law(average(" G ", [1, 0], 2))", "finite"},
    {"marginal(" G ", [0, 0], 0)", "not normal"},
    {"marginal(" G ", [0, 0], 10^15)", "the covariance at time t"},
    {"marginal(" R ", [0, 0], 1)", "only a systematic scan"},
    {"chi_square(3, scale=0)", "must be positive"},
    {"moment(chi_square(4), -2)", "is infinite"},
    {"moment(chi_square(4), 10^12)", "the moment"},
    {"empirical_bayes([1, 2])", "3 or more observations"},
    {"empirical_bayes([1, 2, 3], center=\"mean\")", "4 or more observations"},
    {"empirical_bayes([1, 2, 3], variance=0)", "must be positive"},
    {"empirical_bayes([1, 2, 3], center=[1, 2])", "the center"},
    {"empirical_bayes([1, 2, 3], center=\"median\")", "mean"},
    {"empirical_bayes([2, 2, 2], center=2)", "divides by 0"},
    {"shrinkage_risk(3, -1, 1)", "cannot be negative"},
    {"transpose([1, 2])", "a list of rows"},
    {"transpose([[1, 2], [3]])", "row 1 has 1 entries"},
    {"solve([[1, 1], [1, 1]], [1, 1])", "singular"},
    {"solve(1, [1])", "matrix"},
    {"sqrt(2, digits=0)", "digits"},
};

START_TEST(slips_are_named)
{
    program *p = load_program("");
    char *got = describe_expression(p, refusals[_i].expression);
    bool is_error = strncmp(got, "error", 5) == 0 || strncmp(got, "limit", 5) == 0;
    ck_assert_msg(is_error && strstr(got, refusals[_i].part), "%s gave %s", refusals[_i].expression,
                  got);
    deallocate(got);
    emc_program_free(p);
}
END_TEST

START_TEST(closed_forms)
{
    static const language_case cases[] = {
        {"observe(normal([1, 2, 3], [[2, 1, 0], [1, 2, 1], [0, 1, 2]]), [2, 0], [5, 5])",
         "normal([5], [[1]])"},
        {"observe(" PAIR ", [], []) == " PAIR, "true"},
        {PAIR " == normal([1, 2], identity(2))", "false"},
        {"autocov(" G ", [1, 0], -1..2)", "[1/4, 1, 1/4, 1/16]"},
        {"crosscov(" G ", [1, 0], [0, 1], [-1, 0, 1])", "[1/2, 1/2, 1/8]"},
        {"[mean(" R ", [1, 1]), variance(" R ", [1, 1]), iat(" G ", [0, 1])]", "[3, 3, 5/3]"},
        {"convergence_rate(gibbs(" PAIR ", scan=\"random\"))", "3/4"},
        {"convergence_rate(gibbs(" PAIR ", scan=\"permutation\"))", "3/8"},
        {"convergence_rate(" R ", digits=5)", "0.83072"},
        {"convergence_rate(" R ")", "1/2 + sqrt(7) / 8"},
        {"marginal(gibbs(" PAIR ", blocks=[[0, 1]]), [9, 9], 10^15) == " PAIR, "true"},
        {"variance(termwise(average(" G ", [1, 0], 5), []))", "0"},
        {"bias(average(" G ", [1, 0], 1, start=[1, 6], burn=2, constant=7))", "1/2"},
        {"[moment(chi_square(5, scale=1/2), k) for k in -2..3]", "[4/3, 2/3, 1, 5/2, 35/4, 315/8]"},
        {"[chi_square(2) == chi_square(2), chi_square(2) == chi_square(2, 3)]", "[true, false]"},
        {"empirical_bayes([2, 3, 3], center=1)", "[17/9, 25/9, 25/9]"},
        {"empirical_bayes([2, 2, 2], center=[1, 0, 0], rule=\"mle\")", "[5/3, 4/3, 4/3]"},
        {"empirical_bayes([0, 0, 4, 4], center=\"mean\", variance=4)", "[1/2, 1/2, 7/2, 7/2]"},
        {"empirical_bayes([1, 2, 2], variance=18)", "[-1, -2, -2]"},
        {"empirical_bayes([1, 2, 2], variance=18, positive=true)", "[0, 0, 0]"},
        {"empirical_bayes([2, 2, 2], center=2, positive=true)", "[2, 2, 2]"},
        {"[shrinkage_risk(2, 1, 1), shrinkage_risk(2, 1, 0), shrinkage_risk(3, 0, 1)]",
         "[inf, 2, 2]"},
        {"shrinkage_risk(2, 1, -1)", "inf"},
        {"convergence_rate(augment(chain([[3/4, 1/4], [1/4, 3/4]]), x -> bernoulli(1/3)))", "1/2"},
        {"solve([[2, 0], [0, 4]], [[1, 2], [3, 4]])", "[[1/2, 1], [3/4, 1]]"},
        {"transpose([[\"a\", inf]])", "[[\"a\"], [inf]]"},
    };
    assert_expressions(cases);
}
END_TEST

START_TEST(models_print_as_they_are_made)
{
    static const char *const texts[] = {
        "chi_square(3)",
        G,
        "gibbs(" PAIR ", scan=\"random\", blocks=[[1], [0, 1]], weights=[1/4, 3/4])",
        "average(" G ", [1, 0], 3)",
        "termwise(termwise(average(" G ", [1, 0], 3), [1]), [0])",
        "pathwise(termwise(average(chain([[0, 1], [1, 0]]), [0, 1], 3), [0, 0]), [0, 1])",
        "average(" G ", [1, 0], 3, start=[4, 5], constant=1/2, burn=1)",
        "average(" G ", [1, 0], 3, start=normal([4, 5], [[2, 1], [1, 3]]))",
        "average(gibbs(" PAIR ", scan=\"permutation\"), [1, 0], 3, start=[4, 5])",
        "average(gibbs(" PAIR ", scan=\"permutation\"), [1, 0], 3, "
        "start=normal([4, 5], [[2, 1], [1, 3]]))",
    };
    for (size_t k = 0; k < sizeof texts / sizeof *texts; k++)
        check_expressions(&(language_case){texts[k], texts[k]}, 1);
}
END_TEST

/* The language's getters stop these before the library sees them. */
START_TEST(the_library_checks_for_itself)
{
    mpq_t x;
    bool finite;
    mpq_init(x);
    assert_invalid(emc_chi_square_moment(x, 3, x, 1, test_ctx), "scale");
    assert_invalid(emc_chi_square_variance(x, 0, x, test_ctx), "degree of freedom");
    assert_invalid(emc_shrinkage_risk(x, &finite, 0, x, x, test_ctx), "dimension");

    emc_chain *P = parse_chain("1");
    emc_vec *f = parse_vec("1");
    emc_normal *target = parse_normal("0", "1"), *law;
    emc_estimator *e, *conditioned;
    emc_gaussian *sampler;
    assert_ok(emc_average(&e, P, f, (emc_schedule){1, 0, 1}, NULL, test_ctx));
    assert_invalid(emc_gaussian_termwise(&conditioned, e, NULL, 0, test_ctx), "Gaussian chain");
    assert_ok(emc_gaussian_gibbs(&sampler, target, &(emc_scan){0}, test_ctx));
    assert_invalid(emc_gaussian_marginal(&law, sampler, (emc_gaussian_start){0}, -1, test_ctx),
                   "negative");
    emc_gaussian_release(sampler);
    emc_estimator_release(e);
    emc_normal_release(target);
    emc_vec_release(f);
    emc_chain_release(P);
    mpq_clear(x);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, slips_are_named, 0, sizeof refusals / sizeof *refusals);
    tcase_add_test(tests, closed_forms);
    tcase_add_test(tests, models_print_as_they_are_made);
    tcase_add_test(tests, the_library_checks_for_itself);
}
