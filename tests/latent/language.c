/* Latents that are not finite: an input for each refusal, how they print, and the C interface. */
#include "support/routes.h"

#include "base/memory.h"
#include "latent/mixture.h"
#include "latent/unit_interval.h"

static const char models[] = "P = chain([[3/4, 1/4], [1/4, 3/4]])\n"
                             "J = augment(P, x -> normal(x, 1))\n"
                             "e = average(J, (x, z) -> z, 2)\n"
                             "d = joint(beta(2, 4), t -> binomial(2, t))\n"
                             "G = gibbs(d)\n"
                             "named = joint(beta(1, 2), bernoulli, names=[\"t\", \"x\"])\n"
                             "theta = average(G, (t, x) -> t, 2)\n"
                             "Split = augment(chain([[1, 0], [0, 1]]), x -> poisson(1))\n"
                             "Leaky = augment(chain([[0, 1], [0, 1]]), x -> poisson(1))\n";

static const refusal refusals[] = {
    {"normal(0, 0)", "`variance` of normal must be positive, not 0"},
    {"beta(1, -1)", "`b` of beta must be positive, not -1"},
    {"poisson(-1)", "at least 0"},
    {"geometric(3/2)", "positive and at most 1"},
    {"moment(gamma(2, 1), -2)", "infinite: k must exceed -shape"},
    {"moment(poisson(2), -1)", "only moments with k >= 0"},
    {"moment(normal(0, 1), 10^12)", "the moments"},
    {"mean(poisson(1), [1])", "must be a function"},
    {"mean(J, (x, z) -> exp(z))", "must give a polynomial in z, but gives exp(z) at [0, z]"},
    {"mean(J, (x, z) -> 1 / (1 + z^2))", "polynomial in z"},
    {"mean(J, (x, z) -> z > 0)", "must be a polynomial in z"},
    {"mean(J, (x, z) -> abs(z))", "polynomial in z"},
    {"mean(J, (x, z) -> floor(z))", "needs a number, not z"},
    {"mean(J, (x, z) -> z == 0)", "polynomial in z"},
    {"mean(J, (x, z) -> z in [0, 1])", "polynomial in z"},
    {"mean(J, (x, z) -> [z])", "must give a polynomial in z, but gives a list"},
    {"mean(J, [[1, 2]])", "for each of the 2 finite values"},
    {"augment(P, x -> [normal(0, 1), point(\"a\")][x])", "a latent is one number"},
    {"augment(P, x -> normal([0], [[1]]))", "it must be finite, unless"},
    {"joint(bernoulli(1/2), x -> normal(x, 1))", "it must be finite, unless"},
    {"stationary(J)", "must be a chain"},
    {"poisson(J, (x, z) -> z)", "poisson needs a finite chain"},
    {"law(e)", "needs an estimator on a finite chain"},
    {"moment(e, -1)", "needs an estimator on a finite chain"},
    {"moment(e, 10^6)", "the moments"},
    {"termwise(e, (x, z) -> z)", "is no polynomial"},
    {"termwise(e, (x, z) -> [x, z])", "the latent itself, or not depend on it"},
    {"cond_mean(J, (x, z) -> z, (x, z) -> z)", "the finite part of the state alone"},
    {"cond_mean(Leaky, (x, z) -> z, (x, z) -> x)", "its stationary probability is 0"},
    {"termwise(average(Leaky, (x, z) -> z, 2, start=0), (x, z) -> x)", "probability is 0"},
    {"average(Split, (x, z) -> z, 2)", "closed classes"},
    {"average(J, (x, z) -> z, 2, start=[0, 1/2])", "the start"},
    {"e + average(augment(P, x -> normal(x, 2)), (x, z) -> z, 2)", "different chains"},
    {"e + average(J, (x, z) -> z, 2, start=0)", "their starts differ"},
    {"joint(gamma(1, 1), t -> bernoulli(1/2))", "a finite distribution or a beta law"},
    {"joint(beta(1, 1), t -> bernoulli(2 * t))", "changes there"},
    {"joint(beta(1, 1), t -> bernoulli(t^2 - t + 1/5))", "changes there"},
    {"joint(beta(1, 1), t -> bernoulli(1 + t))", "a probability lies between 0 and 1"},
    {"joint(beta(1, 1), t -> bernoulli(1 / (1 + t)))", "not a polynomial in t"},
    {"joint(beta(1, 1), t -> bernoulli(exp(-t)))", "must be polynomials in t"},
    {"joint(beta(1, 1), t -> point(t > 1/2))", "changes there"},
    {"joint(beta(1, 1), bernoulli, names=[\"t\"])", "needs 2 names"},
    {"names(d)", "no names"},
    {"mixture(beta(1, 1), [[0]], [[-1, 2]])", "must be positive between 0 and 1"},
    {"mixture(gamma(1, 1), [[0]], [[1]])", "must have a beta law"},
    {"mixture(beta(1, 1), [0], [[1]])", "lists of one length"},
    {"condition(d, (t, x) -> t < 1/2)", "cannot depend on the sign"},
    {"condition(d, (t, x) -> x > 2)", "probability 0"},
    {"condition(d, (t, x) -> x)", "true or false"},
    {"gibbs(condition(d, (t, x) -> x > 0))", "are not polynomials"},
    {"gibbs(d, blocks=[[0, 1]])", "needs two blocks"},
    {"gibbs(d, blocks=[[0], [0, 1]])", "needs two blocks"},
    {"gibbs(joint(beta(1, 1)))", "needs a finite variable"},
    {"average(G, (t, x) -> t, 2, start=1)", "must be a state"},
    {"average(G, (t, x) -> t, 2, start=[2, 1])", "cannot start at 2"},
    {"average(G, (t, x) -> t, 2, start=[1/2, 3])", "never take the values [3]"},
    {"average(G, [0, 1, 2], 2, start=[0, 1]) + average(G, [0, 1, 2], 2, start=[1, 1])", "differ"},
    {"residual_variance(theta, (t, x) -> x)", "needs a latent that augment draws"},
    {"fresh(G, (t, x) -> x)", "made by augment"},
};

START_TEST(slips_are_named)
{
    check_refusal(models, refusals[_i]);
}
END_TEST

/* Each prints as an expression that prints alike, and has the same variance. */
START_TEST(estimators_read_back)
{
    static const char *const estimators[] = {
        "average(J, (x, z) -> z^2 - x, 3, start=1, burn=1)",
        "termwise(e, (x, z) -> x)",
        "average(augment(P, [point(2), gamma(1, 2)]), (x, z) -> z, 2)",
        "termwise(average(G, (t, x) -> t * x, 2, start=[1/3, 1]), (t, x) -> t)",
        "theta - termwise(average(G, (t, x) -> t * x^2, 2), (t, x) -> t)",
        "average(gibbs(named, scan=\"random\"), [0, 1], 2)",
        "average(autoregression(1/2, mean=3, noise=2), x -> x^2, 2)",
        "average(autoregression([[0, 1/2], [1, 0]]), (x, y) -> x + 1, 2, start=[1, 2])"};
    OWNED(emc_program_free) program *p = load_program(models);
    for (size_t k = 0; k < sizeof estimators / sizeof *estimators; k++) {
        OWNED(deallocate) char *printed = describe_expression(p, estimators[k]);
        SCOPED(text_clear) text_buffer same = {0};
        text_printf(&same, "variance(%s) == variance(%s)", printed, estimators[k]);
        check_description(printed, describe_expression(p, printed), printed);
        check_description(printed, describe_expression(p, text_view(&same)), "true");
    }
}
END_TEST

/* A product of random linear factors, whose roots are multiples of 1/4. */
START_TEST(signs_between_0_and_1)
{
    enum { FACTORS = 5, ROOTS = 7 };
    for (int trial = 0; trial < 300; trial++) {
        OWNED(emc_vec_release) emc_vec *p = emc_vec_new(FACTORS + 2);
        long times[ROOTS] = {0}, sign = random_below(&test_random, 3) - 1;
        p->at[0] = scalar_small(sign);
        for (long k = random_below(&test_random, FACTORS + 1); k > 0; k--) {
            long root = random_below(&test_random, ROOTS) - 1;
            times[root + 1]++;
            sign *= root > 0 ? -1 : 1;
            for (long j = FACTORS; j >= 0; j--) {
                scalar_mul_si(p->at + j, p->at[j], -root);
                scalar_addmul(p->at + j, j > 0 ? p->at[j - 1] : SCALAR_ZERO, scalar_small(4));
            }
        }
        unit_sign found;
        assert_ok(sign_on_unit_interval(&found, p->at, p->length, test_ctx));
        bool varies = sign != 0 && (times[2] % 2 || times[3] % 2 || times[4] % 2);
        ck_assert_int_eq(found, varies ? UNIT_VARIES : sign);
    }
}
END_TEST

static emc_latent *law_of(emc_latent_kind kind, const char *first, const char *second)
{
    mpq_t a, b;
    emc_latent *law;
    mpq_inits(a, b, NULL);
    parse_mpq(a, first);
    parse_mpq(b, second);
    assert_ok(emc_latent_new(&law, kind, a, b, test_ctx));
    assert_invalid(emc_latent_new(&law, (emc_latent_kind)9, a, NULL, test_ctx), "emc_latent_kind");
    mpq_clears(a, b, NULL);
    return law;
}

START_TEST(a_sampler_from_c)
{
    OWNED(emc_latent_release) emc_latent *prior = law_of(EMC_BETA, "2", "4");
    OWNED(emc_label_release) emc_label *listed = parse_label("[[0], [1]]");
    OWNED(emc_mat_release) emc_mat *weights = parse_mat("1 -1; 0 1");
    OWNED(emc_mat_release) emc_mat *t = parse_mat("0 1; 0 1");
    OWNED(emc_vec_release) emc_vec *start = parse_vec("0 1");
    OWNED(emc_space_release) emc_space *values = NULL;
    OWNED(emc_mixture_release) emc_mixture *d = NULL;
    OWNED(emc_observable_release) emc_observable *f = NULL;
    OWNED(emc_estimator_release) emc_estimator *e = NULL;
    emc_latent_chain *G;
    mpq_t x;
    mpq_init(x);
    assert_ok(emc_latent_moment(x, prior, 2, test_ctx));
    assert_mpq(x, "1/7");
    assert_ok(emc_space_new(&values, listed, test_ctx));
    assert_ok(emc_mixture_new(&d, prior, values, weights, NULL, test_ctx));
    assert_ok(emc_mixture_mean(x, d, t, test_ctx));
    assert_mpq(x, "1/3");
    assert_ok(emc_mixture_variance(x, d, t, test_ctx));
    assert_mpq(x, "2/63");
    assert_ok(emc_mixture_gibbs(&G, d, NULL, test_ctx));
    assert_ok(emc_latent_observable(&f, G, t, test_ctx));
    emc_latent_chain_release(G);
    assert_invalid(emc_latent_average(&e, f, (emc_schedule){2, 0, 1}, NULL, x, test_ctx), "start");
    assert_ok(emc_latent_average(&e, f, (emc_schedule){2, 0, 1}, start, x, test_ctx));
    assert_invalid(emc_latent_residual_variance(x, e, NULL, test_ctx), "augment");
    assert_ok(emc_estimator_mean(x, e, test_ctx));
    assert_mpq(x, "29/126"); /* (2/63 + 3/7) / 2 */
    mpq_clear(x);
}
END_TEST

START_TEST(an_augmented_chain_from_c)
{
    OWNED(emc_latent_release) emc_latent *low = law_of(EMC_NORMAL, "0", "1");
    OWNED(emc_latent_release) emc_latent *high = law_of(EMC_NORMAL, "1", "1");
    OWNED(emc_mat_release) emc_mat *sticky = parse_mat("3/4 1/4; 1/4 3/4");
    OWNED(emc_mat_release) emc_mat *z = parse_mat("0 1; 0 1");
    OWNED(emc_label_release) emc_label *shown = parse_label("[0, 1]");
    OWNED(emc_partition_release) emc_partition *g = emc_partition_new(shown);
    OWNED(emc_chain_release) emc_chain *P = NULL;
    OWNED(emc_observable_release) emc_observable *f = NULL;
    OWNED(emc_estimator_release) emc_estimator *raw = NULL, *termwise = NULL, *noise = NULL;
    mpq_t x, minus;
    mpq_inits(x, minus, NULL);
    assert_ok(emc_chain_new(&P, sticky, NULL, test_ctx));
    emc_latent_chain *J = emc_latent_augment(P, (emc_latent *[]){low, high});
    assert_ok(emc_latent_observable(&f, J, z, test_ctx));
    emc_latent_chain_release(J);
    assert_ok(emc_latent_average(&raw, f, (emc_schedule){4, 0, 1}, NULL, NULL, test_ctx));
    assert_ok(emc_latent_residual_variance(x, raw, g, test_ctx));
    assert_mpq(x, "1/4");
    assert_ok(emc_latent_termwise(&termwise, raw, g, test_ctx));
    assert_ok(emc_estimator_covariance(x, raw, termwise, test_ctx));
    assert_mpq(x, "33/256");
    mpq_set_si(x, 1, 1);
    mpq_set_si(minus, -1, 1);
    assert_ok(emc_estimator_combine(&noise, x, raw, minus, termwise, test_ctx));
    assert_ok(emc_estimator_variance(x, noise, test_ctx));
    assert_mpq(x, "1/4");
    mpq_clears(x, minus, NULL);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, slips_are_named, 0, sizeof refusals / sizeof *refusals);
    tcase_add_test(tests, estimators_read_back);
    tcase_add_test(tests, signs_between_0_and_1);
    tcase_add_test(tests, a_sampler_from_c);
    tcase_add_test(tests, an_augmented_chain_from_c);
}
