/* Deferring never changes an answer. Each question is put twice, once with endless patience and
 * once with none. Every ball of the second must hold the first, as it would otherwise be hidden by
 * settling; both must print alike; and so must the second once it is settled. */
#include "support/language.h"

#include "base/memory.h"
#include "builtins/registry.h"
#include "number/real/deferred.h"
#include "report/value.h"

#include <string.h>
#include <unistd.h>

static long deferred_count, narrow_count;

static void check_balls(const char *question, const emc_label *exact, const emc_label *deferred)
{
    if (label_kind(exact) == EMC_LABEL_TUPLE) {
        ck_assert_int_eq(tuple_length(exact), tuple_length(deferred));
        for (long i = 0; i < tuple_length(exact); i++)
            check_balls(question, tuple_item(exact, i), tuple_item(deferred, i));
    }
    if (!value_is_scalar(exact) || !scalar_is_rational(value_scalar(exact)) ||
        !scalar_is_deferred(value_scalar(deferred)))
        return;
    scalar x = value_scalar(exact);
    BALL(ball);
    for (long precision = 2; precision <= 200; precision = 3 * precision + 4) {
        scalar_enclose(ball, value_scalar(deferred), precision);
        ck_assert_msg(arb_contains_fmpq(ball, &x.fraction), "%s at %ld bits", question, precision);
    }
    deferred_count += !scalar_is_zero(x);
    narrow_count += !scalar_is_zero(x) && arb_rel_accuracy_bits(ball) > 30;
}

static emc_label *ask(program *p, const char *question, double patience)
{
    emc_label *value = NULL;
    test_ctx->patience = patience;
    return emc_program_evaluate(&value, p, "<question>", question) == EMC_OK ? value : NULL;
}

static char *print(const emc_label *value, long digits)
{
    text_buffer text = {0};
    assert_ok(report_value(&text, value, (report_style){FORMAT_TEXT, .digits = digits}, test_ctx));
    return text_take(&text);
}

static void check_printing(const char *question, const emc_label *exact, const emc_label *deferred,
                           long digits)
{
    test_ctx->patience = digits > 0 ? PATIENCE_NONE : PATIENCE_ENDLESS;
    OWNED(deallocate) char *wanted = print(exact, digits);
    OWNED(deallocate) char *got = print(deferred, digits);
    ck_assert_msg(strcmp(got, wanted) == 0, "%s to %ld digits\n gives %.400s\n   not %.400s",
                  question, digits, got, wanted);
}

/* A real has its digits, but no expression, if it rests on a fraction that was deferred. */
static bool holds_real(const emc_label *v)
{
    for (long i = 0; label_kind(v) == EMC_LABEL_TUPLE && i < tuple_length(v); i++)
        if (holds_real(tuple_item(v, i)))
            return true;
    return value_is_scalar(v) && scalar_is_real(value_scalar(v));
}

/* The second program keeps what earlier questions deferred or settled. */
static void check_question(program *patient, program *hasty, const char *question)
{
    OWNED(emc_label_release) emc_label *exact = ask(patient, question, PATIENCE_ENDLESS);
    OWNED(emc_label_release) emc_label *deferred = ask(hasty, question, PATIENCE_NONE);
    ck_assert_msg(!exact == !deferred, "%s: %s", question, test_ctx->error.message);
    if (!exact)
        return;
    check_balls(question, exact, deferred);
    static const long digits[] = {3, 17, 40, 1};
    for (size_t k = 0; k < sizeof digits / sizeof *digits; k++)
        check_printing(question, exact, deferred, digits[k]);
    if (holds_real(exact))
        return;
    if (random_below(&test_random, 2))
        check_printing(question, exact, deferred, 0);
    if (random_below(&test_random, 8) == 0) {
        OWNED(emc_label_release) emc_label *again = ask(hasty, question, PATIENCE_ENDLESS);
        check_printing(question, exact, again, 0);
    }
}

typedef enum { DENSE, DYADIC, FORGETFUL, PERIODIC, STIFF, TRANSIENT, REDUCIBLE, TREE, KINDS } kind;

/* Dyadic chains give ties, and forgetful ones exact zeros. */
static const char *weight(kind of, long i, long j, long n)
{
    static const char *const small[] = {"1", "2", "3", "4", "5", "6", "7", "8", "9"};
    const char *any = small[random_below(&test_random, 9)];
    switch (of) {
    case DYADIC:
        return j == (i + 1) % n || j == i * i % n ? "1" : "0";
    case FORGETFUL:
        return small[j];
    case PERIODIC:
        return j % 3 == (i + 1) % 3 ? any : "0";
    case STIFF:
        return i % 2 == j % 2 ? any : "1e-30";
    case TRANSIENT:
        return j >= FLINT_MIN(i, 2) ? any : "0";
    case REDUCIBLE:
        return i == 0 || (j > 0 && i % 2 == j % 2) ? any : "0";
    case TREE:
        return i == j || (i - 1) / 2 == j || (j - 1) / 2 == i ? any : "0";
    default:
        return any;
    }
}

static char *random_model(kind of)
{
    long n = 3 + random_below(&test_random, 4);
    text_buffer text = {0};
    text_add(&text, "P = chain([row / sum(row) for row in [");
    for (long k = 0; k < n * n; k++)
        text_printf(&text, "%s%s%s", k % n == 0 ? "[" : "", weight(of, k / n, k % n, n),
                    k % n < n - 1   ? ", "
                    : k < n * n - 1 ? "], "
                                    : "]]])\nf = [");
    for (long i = 0; i < n; i++)
        text_printf(&text, "%ld/%ld%s", (long)random_below(&test_random, 19) - 9,
                    of == DYADIC ? 8 : 1 + (long)random_below(&test_random, 3),
                    i < n - 1 ? ", " : "]\n");
    text_printf(&text,
                "t = %ld\nN = %ld\nseen = [x %% 2 for x in simulate(P, 30, start=0, seed=%ld)]\n",
                1 + (long)random_below(&test_random, 9),
                (of == STIFF ? 20 : 200) + (long)random_below(&test_random, 40),
                (long)random_below(&test_random, 1000));
    return text_take(&text);
}

static const char *const questions[] = {
    "stationary(P)",
    "[marginal(P, k, start=0) for k in [t, N, N + 1, 2]]",
    "[distance(P, k) for k in [t, t + 1, N, N + 1, 3]]",
    "[distance(P, k, start=1) for k in [t, N, 1]]",
    "[mixing_time(P, eps) for eps in [1/4, 1/1000, 7/10, 0]]",
    "autocov(P, f, [0, 1, t, N, 5, -N])",
    "crosscov(P, f, x -> x, [t, -t, N])",
    "[variance(average(P, f, k)) for k in [1, t, N, 2]]",
    "[variance(average(P, f, k, start=0)) for k in [t, N, N + 1]]",
    "mse(average(P, f, N, start=1, burn=N, thin=2))",
    "variance(average(P, f, t, thin=N))",
    "bias(average(P, f, N, start=0))",
    "ess(average(P, f, N))",
    "[moment(average(P, f, k, start=0), r) for k in [1, t, N] for r in [3, 4]]",
    "moment(average(P, f, t, thin=3), 5)",
    "likelihood(P, x -> x % 2, seen, start=0)",
    "likelihood(P, x -> x % 2, seen)",
    "smooth(P, x -> x % 2, seen, start=0)",
    "smooth(P, x -> x % 3, [2, 2, 1])",
    "best_path(P, x -> x % 2, seen, start=0)",
    "marginal(reverse(P), N, start=0)",
    "[(P^N)[0], (matrix(P)^t)[1], ((matrix(P) - identity(len(f)))^N)[1]]",
    "stationary(P^N)",
    "asymptotic_variance(P^N, f)",
    "convergence_rate(chain(matrix(P)^2))",
    "distance(P^N, 2)",
    "variance(average(P, marginal(P, N, start=0), N, start=marginal(P, t, start=1)))",
    "log(variance(average(P, f, N)) + 1) - log(variance(average(P, f, N)) + 1)",
    "floor(10^6 * distance(P, t)) + max(marginal(P, N, start=0))",
    "dist(marginal(P, t, start=0), [1 for x in f])",
    "prob(binomial(N, P[0][1]), x -> x > t)",
    "variance(beta_binomial(N, 1/3, t))",
};

START_TEST(seeded_chains_give_the_same_digits)
{
    OWNED(deallocate) char *model = random_model(_i % KINDS);
    OWNED(emc_program_free) program *patient = load_program(model);
    OWNED(emc_program_free) program *hasty = load_program(model);
    deferred_count = narrow_count = 0;
    for (size_t k = 0; k < sizeof questions / sizeof *questions; k++)
        check_question(patient, hasty, questions[k]);
    ck_assert_int_ge(deferred_count, 40);
    ck_assert_int_ge(4 * narrow_count, 3 * deferred_count);
}
END_TEST

START_TEST(examples_give_the_same_digits)
{
    char home[4096];
    ck_assert(getcwd(home, sizeof home) && chdir(TOP_SRCDIR "/tests/formats/files") == 0);
    OWNED(emc_program_free) program *p = load_program("");
    for (const builtin_topic *const *topic = builtin_topics; *topic; topic++)
        for (const builtin *row = (*topic)->rows; row->name; row++)
            if (!strstr(row->example, "digits="))
                check_question(p, p, row->example);
    ck_assert_int_eq(chdir(home), 0);
}
END_TEST

static const char halving[] = "P = chain([[3/4, 1/4], [1/4, 3/4]])\n"
                              "tiny = autocov(P, [0, 1], 10^12)\n"
                              "small = autocov(P, [0, 1], 10^6)\n";

START_TEST(a_tie_rounds_to_even)
{
    OWNED(emc_program_free) program *p = load_program(halving);
    OWNED(emc_label_release)
    emc_label *value = ask(p, "[small * 2^(10^6) * x / 10 for x in [5, 7, -5]]", PATIENCE_NONE);
    ck_assert(scalar_is_deferred(value_scalar(tuple_item(value, 0))));
    check_description("ties", print(value, 2), "[0.12, 0.18, -0.12]");
}
END_TEST

START_TEST(a_limit_applies_only_to_the_fraction)
{
    OWNED(emc_program_free) program *p = load_program(halving);
    static const language_case cases[] = {
        {"0 < tiny < small", "true"},
        {"significant(log(autocov(P, [0, 1], 10^11)), 3)", "-6.93e10"},
        {"tiny == 0", "false"},
        {"near(tiny, 0, 1e-300)", "true"},
        {"small == 1 / 2^(10^6 + 2)", "true"},
        {"tiny", "limit 0:0: a power of the step would exceed the limit of 1073741824 bits in one "
                 "number; ask for a decimal with --digits..."},
        {"tiny / 3 * 3 <= tiny", "limit 1:..."},
    };
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++)
        check_description(cases[k].given, describe_expression(p, cases[k].given), cases[k].wanted);
}
END_TEST

/* The rational interface sees a fraction in a definition that a comparison deferred. */
START_TEST(getters_settle)
{
    OWNED(emc_program_free) program *p = load_program(halving);
    OWNED(emc_label_release) emc_label *value = ask(p, "autocov(P, [0, 1], 3)", PATIENCE_NONE);
    ck_assert(scalar_is_deferred(value_scalar(value)));
    mpq_t x;
    mpq_init(x);
    ck_assert(emc_label_get_number(x, value));
    assert_mpq(x, "1/32");
    mpq_clear(x);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, seeded_chains_give_the_same_digits, 0, 2 * KINDS);
    tcase_add_test(tests, examples_give_the_same_digits);
    tcase_add_test(tests, a_tie_rounds_to_even);
    tcase_add_test(tests, a_limit_applies_only_to_the_fraction);
    tcase_add_test(tests, getters_settle);
}
