/* Estimators over the reals. Fractions in disguise must give what the fractions give, and models
 * that are truly irrational must satisfy the identities that tie the methods together. */
#include "base/memory.h"
#include "support/language.h"

/* Each model is made twice. In the names, # stands for the copy: 0 is plain and 1 in disguise. */
static const char models[] =
    "P# = chain([[hide#(w / sum(row), 0) for w in row] for row in weights])\n"
    "f# = [hide#(x, 1) for x in values]\n"
    "s# = [hide#(w / sum(weights[1]), 2) for w in weights[1]]\n"
    "J# = augment(P#, x -> bernoulli(hide#((x + 1) / 5, 0)))\n"
    "e# = average(P#, f#, 3)\n"
    "b# = average(P#, f#, 3, start=s#, burn=1, thin=2)\n"
    "a# = average(J#, (x, z) -> f#[x] * z, 3, start=[0, 1])\n"
    "r# = average(J#, (x, z) -> f#[x] * z, 3)\n"
    "S# = [[hide#(x, 0) for x in row] for row in transpose(weights) @ weights + identity(3)]\n"
    "n# = normal(s#, S#)\n"
    "G# = gibbs(n#)\n"
    "R# = gibbs(n#, scan=\"random\", weights=[1, 2, hide#(3, 0)])\n"
    "O# = gibbs(n#, scan=\"permutation\", blocks=[[0, 1], [1, 2]])\n";

static const char *const results[] = {
    "[mean(P#, f#), variance(P#, f#), asymptotic_variance(P#, f#), iat(P#, f#)]",
    "[autocov(P#, f#, -1..3), autocorr(P#, f#, 0..2), crosscov(P#, f#, s#, -2..2)]",
    "[autocov_series(P#, f#), poisson(P#, f#)]",
    "[mean(e#), variance(e#), ess(e#), moment(e#, 2), moment(e#, 4), value(e#, [0, 2, 2])]",
    "[mean(b#), variance(b#), bias(b#), mse(b#), moment(b#, 3)]",
    "variance(average(P#, f#, 20, start=s#, burn=9))",
    "[law(e#), law(b#), law(b#, average(P#, s#, 2, start=s#)), given(e#, [0, 0, 1], [0, 0, 1])]",
    "[cond_mean(P#, f#, [0, 0, 1]), cond_variance(P#, f#, [0, 0, 1])]",
    "[fresh(P#, [0, 0, 1]), fresh(chain(matrix(J#)), x -> floor(x / 2))]",
    "[variance(termwise(x, [0, 0, 1])) for x in [e#, b#]]",
    "[[variance(pathwise(x, [0, 0, 1])), residual_variance(x, [0, 0, 1])] for x in [e#, b#]]",
    "[[variance(pathwise(x, (x, z) -> x)), residual_variance(x, (x, z) -> x)] for x in [a#, r#]]",
    "[law(pathwise(e#, [0, 0, 1])), value(pathwise(e#, [0, 0, 1]), [0, 1, 2])]",
    "likelihood(J#, (x, z) -> z, seen, start=[0, 1])",
    "[smooth(J#, (x, z) -> z, seen), best_path(J#, (x, z) -> z, seen)]",
    "[observe(n#, [1], [f#[0]]), transform(n#, [[1, f#[0], 0], [0, 0, 2]]), marginal(G#, f#, 2)]",
    "[[autocov(X, f#, 0..2), iat(X, f#), poisson(X, f#)] for X in [G#, R#, O#]]",
    "[mse(average(X, f#, 3, start=f#, burn=1, constant=f#[1])) for X in [G#, R#, O#]]",
    "[variance(average(X, f#, 2, start=normal(f#, 2 * S#), thin=2)) for X in [G#, R#, O#]]",
    "variance(termwise(average(G#, f#, 4), [0, 2]))",
    "[moment(chi_square(7, scale=S#[0][0]), k) for k in -3..3]",
    "[variance(chi_square(7, scale=S#[0][0])), shrinkage_risk(5, S#[1][1], f#[0])]",
    "[empirical_bayes(f#, variance=v * S#[0][0], center=s#, positive=true) for v in [1/99, 9]]",
};

static void add_copy(text_buffer *text, const char *pattern, char copy)
{
    for (; *pattern; pattern++)
        text_add_char(text, (char)(*pattern == '#' ? copy : *pattern));
}

static long draw(long bound)
{
    return random_below(&test_random, bound);
}

/* The ring 0, 1, 2 and the loop at 0 always have weight; the other moves may have none. */
static void add_inputs(text_buffer *text)
{
    text_add(text, "weights = [");
    for (long i = 0; i < 3; i++)
        text_printf(text, "[%ld, %ld, %ld]%s", draw(3) + (i != 1), draw(3) + (i == 0),
                    draw(3) + (i == 1), i < 2 ? ", " : "]\n");
    text_printf(text, "values = [%ld/2, %ld/3, -%ld]\n", 1 + draw(5), draw(7), 1 + draw(3));
    text_printf(text, "seen = [1, %ld, %ld, %ld, %ld]\n", draw(2), draw(2), draw(2), draw(2));
}

/* The kinds of input are 0 for the chain, 1 for the observable and 2 for the start. */
START_TEST(fractions_in_disguise_give_the_same)
{
    static const char *const disguised[] = {"[0]", "[1]", "[2]", "[0, 1, 2]"};
    SCOPED(text_clear) text_buffer text = {0};
    add_inputs(&text);
    text_printf(&text,
                "hide0(x, kind) = x\n"
                "hide1(x, kind) = x + sqrt(2) - sqrt(2) if kind in %s else x\n",
                disguised[_i % 4]);
    add_copy(&text, models, '0');
    add_copy(&text, models, '1');
    OWNED(emc_program_free) program *p = load_program(text_view(&text));
    for (size_t k = 0; k < sizeof results / sizeof *results; k++) {
        SCOPED(text_clear) text_buffer claim = {0};
        add_copy(&claim, results[k], '0');
        text_add(&claim, " == ");
        add_copy(&claim, results[k], '1');
        check_description(text_view(&claim), describe_expression(p, text_view(&claim)), "true");
    }
}
END_TEST

static const char warm[] = "P = metropolis(dist(0..2, x -> exp(-x^2 / 2)), x -> uniform(0..2))\n"
                           "J = augment(P, x -> bernoulli(1 / (1 + exp(x - 1))))\n"
                           "e = average(P, x -> sqrt(x), 3, start=0)\n"
                           "h = average(J, (x, z) -> x, 2)\n"
                           "z(x, z) = z\n"
                           "ring = chain([[0, 1, 0, 0], [1/sqrt(2), 0, 1 - 1/sqrt(2), 0],\n"
                           "              [0, 1/3, 0, 2/3], [0, 0, 1, 0]])\n"
                           "far = average(ring, x -> x, 2, start=0, burn=1000, thin=1000)\n"
                           "flat = chain([[1/9 for j in 1..9] for i in 1..9])\n";

static const language_case irrational[] = {
    {"variance(e) == variance(law(e))", "true"},
    {"variance(e) == variance(law(e)) + exp(-200)", "false"},
    {"moment(e, 3) == moment(law(e), 3)", "true"},
    {"variance(h) == variance(pathwise(h, z)) + residual_variance(h, z)", "true"},
    {"variance(h) == variance(pathwise(h, z))", "false"},
    {"sum([likelihood(J, z, seen) for seen in power_grid(0..1, 3)]) == 1", "true"},
    {"[fresh(chain(matrix(J)), g) for g in [x -> floor(x / 2), x -> x % 2]]", "[true, false]"},
    {"ess(average(P, [sqrt(2), sqrt(8) / 2, 2 / sqrt(2)], 2))",
     "error 1:1: the effective sample..."},
    {"iat(P, [sqrt(2), sqrt(8) / 2, 2 / sqrt(2)])",
     "error 1:1: the autocorrelation time is 0/0..."},

    /* Moves that the period rules out stay impossible in a high power of a real chain. */
    {"support(law(far))", "[0, 1, 2]"},
    {"residual_variance(far, x -> x) == 0", "true"},
    {"given(far, x -> x, [0, 1])", "error 1:1: the observed values have probability 0..."},
    {"value(pathwise(far, x -> x), [1, 1])", "error 1:1: the summary's values on this path..."},

    /* Sums of values that are related over the fractions merge, or these would be too many. */
    {"len(support(law(average(flat, x -> x * sqrt(3), 40))))", "321"},
    {"len(support(law(average(flat, x -> x % 3 + floor(x / 3) * exp(1), 20))))", "1681"},
};

START_TEST(irrational_models_keep_the_identities)
{
    OWNED(emc_program_free) program *p = load_program(warm);
    const language_case *c = irrational + _i;
    check_description(c->given, describe_expression(p, c->given), c->wanted);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, fractions_in_disguise_give_the_same, 0, 12);
    tcase_add_loop_test(tests, irrational_models_keep_the_identities, 0,
                        sizeof irrational / sizeof *irrational);
}
