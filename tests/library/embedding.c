/* The language as another program embeds it: with the public header and the shared library alone.
 */
#include <exactmc.h>

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static emc_context *ctx;
static emc_program *p;

static void expect_at(int line, bool holds)
{
    if (!holds) {
        fprintf(stderr, "line %d failed; the last error: %s\n", line,
                emc_context_error(ctx)->message);
        exit(EXIT_FAILURE);
    }
}

#define expect(condition) expect_at(__LINE__, condition)
#define expect_ok(call) expect((call) == EMC_OK)
#define expect_error(call, status, part) expect((call) == (status) && error_says(part))
#define expect_invalid(call, part) expect_error(call, EMC_INVALID, part)

static bool error_says(const char *part)
{
    return strstr(emc_context_error(ctx)->message, part) != NULL;
}

static emc_status load(const char *text, emc_load_mode mode)
{
    return emc_program_load_text(p, "model.emc", text, (long)strlen(text), mode);
}

/* NULL after an error. */
static emc_label *value_of(const char *text)
{
    emc_label *value = NULL;
    emc_program_evaluate(&value, p, "<test>", text);
    return value;
}

/* These two release the value. */
static bool prints_as(emc_label *value, const char *wanted)
{
    char *text = NULL;
    bool same = value && emc_value_text(&text, value, ctx) == EMC_OK && strcmp(text, wanted) == 0;
    free(text);
    emc_label_release(value);
    return same;
}

static emc_status bind_given(const char *name, emc_label *value)
{
    emc_status status = emc_program_bind(p, name, value);
    emc_label_release(value);
    return status;
}

static bool gives(const char *text, const char *wanted)
{
    return prints_as(value_of(text), wanted);
}

static void loading(void)
{
    expect_ok(load("a = 1/3", EMC_LOAD_ALL));
    expect_ok(load("f(x) = x + a\nclaim unknown", EMC_LOAD_DEFINITIONS));
    expect(gives("[f(1), inf, f, sum]", "[4/3, inf, x -> x + a, sum]"));
    expect_invalid(load("b = 2\nclaim b == 2\na = 5", EMC_LOAD_ALL), "already defined");
    expect(emc_program_statement_count(p) == 0);
    expect(!value_of("1 +\n b") && !value_of("2 * b") && error_says("unknown name `b`"));
    const emc_error *error = emc_context_error(ctx);
    expect(strcmp(error->file, "<test>") == 0 && error->line == 1 && error->column == 5);

    FILE *file = fopen("more.emc", "w");
    expect(file && fputs("b = 3 * a\n", file) >= 0 && fclose(file) == 0);
    expect_ok(emc_program_load_file(p, "more.emc", EMC_LOAD_ALL));
    expect(gives("b", "1"));
    expect_invalid(emc_program_load_file(p, "absent.emc", EMC_LOAD_ALL), "cannot read");
}

static void binding(void)
{
    expect_ok(bind_given("n", emc_label_integer(3)));
    expect_ok(load("n = 100\nk = 2\ntotal = sum(1..n)\nf(x) = x * (k + total)", EMC_LOAD_ALL));
    expect(gives("[total, f(1)]", "[6, 8]"));
    expect_ok(bind_given("n", emc_label_integer(4)));
    expect(gives("[total, f(1)]", "[10, 12]"));
    expect_ok(bind_given("k", value_of("1/2")));
    expect(gives("f(2)", "21"));
    expect_ok(bind_given("g", value_of("(c -> x -> x + c)(k)")));
    expect(gives("g(1)", "3/2"));

    emc_outcome outcome;
    expect_ok(load("ok = all([x > 0 for x in 1..n]) and true\nclaim ok", EMC_LOAD_ALL));
    expect(emc_program_run(&outcome, p, 0) == EMC_OK && outcome.passed);
    expect_ok(bind_given("n", emc_label_integer(0)));
    expect(gives("ok", "true"));
    expect_invalid(emc_program_run(&outcome, p, 0), "checks nothing");
}

static void calling(void)
{
    emc_label *P = value_of("chain([[3/4, 1/4], [1/4, 3/4]])"), *f = value_of("x -> x");
    emc_label *two = emc_label_integer(2), *zero = emc_label_integer(0), *e, *result;
    const emc_argument given[] = {{NULL, P}, {NULL, f}, {"start", zero}, {"N", two}, {NULL, two}};
    expect_ok(emc_program_call(&e, p, "average", given, 4));
    expect_ok(emc_program_call(&result, p, "mean", &(emc_argument){NULL, e}, 1));
    expect(prints_as(result, "1/8"));
    expect_ok(load("g(N, start) = N - start", EMC_LOAD_ALL));
    expect_ok(emc_program_call(&result, p, "g", given + 2, 2));
    expect(prints_as(result, "2"));

    expect_invalid(emc_program_call(&result, p, "average", given, 3), "lacks its argument `N`");
    expect(emc_context_error(ctx)->file[0] == '\0');
    expect_invalid(emc_program_call(&result, p, "average", given, 5), "follows a named one");
    expect_invalid(emc_program_call(&result, p, "mean", NULL, 0), "lacks its argument");
    expect_invalid(emc_program_call(&result, p, "avrage", given, 4), "unknown name");
    expect_invalid(emc_program_call(&result, p, "1 + abs", given + 4, 1), "not a name");
    expect_invalid(emc_program_call(&result, p, "abs", &(emc_argument){"x=1, y", two}, 1),
                   "not a name");
    emc_label_release(e);
    emc_label_release(f);
    emc_label_release(P);
}

static void models(void)
{
    emc_label *parts = value_of("[[0, 1], [[1/2, 1/2], [1, 0]], bernoulli(1/4), [inf]]");
    emc_vec *f;
    emc_mat *A;
    emc_dist *d;
    emc_chain *P, *Q;
    emc_estimator *e;
    expect_ok(emc_value_to_vec(&f, emc_label_item(parts, 0), ctx));
    expect_ok(emc_value_to_mat(&A, emc_label_item(parts, 1), ctx));
    expect_ok(emc_value_to_dist(&d, emc_label_item(parts, 2), ctx));
    expect_invalid(emc_value_to_chain(&P, emc_label_item(parts, 2), ctx), "must be a chain");
    expect_invalid(emc_value_to_vec(&f, emc_label_item(parts, 3), ctx), "inf");
    expect_ok(emc_chain_new(&P, A, NULL, ctx));
    expect_ok(bind_given("P", emc_value_from_chain(P)));
    expect_ok(bind_given("f", emc_value_from_vec(f)));
    expect_ok(bind_given("A", emc_value_from_mat(A)));
    expect_ok(bind_given("d", emc_value_from_dist(d)));
    expect(gives("[mean(P, f), A == matrix(P), mean(d)]", "[1/3, true, 1/4]"));

    emc_label *made = value_of("[P, average(P, f, 1)]");
    expect_ok(emc_value_to_chain(&Q, emc_label_item(made, 0), ctx));
    expect(Q == P);
    expect_ok(emc_value_to_estimator(&e, emc_label_item(made, 1), ctx));
    emc_label_release(made);
    expect_ok(bind_given("e", emc_value_from_estimator(e)));
    expect(gives("variance(e)", "2/9"));
    emc_estimator_release(e);
    emc_chain_release(Q);
    emc_chain_release(P);
    emc_dist_release(d);
    emc_mat_release(A);
    emc_vec_release(f);
    emc_label_release(parts);
}

static void statements(void)
{
    expect_ok(load("source \"a book\"\nclaim \"sum\": 1 < 2 and 1 + 1 == 3\nrefute 1/0 == 1\n"
                   "counterexample \"odd\" {\nfor n in 1..9\nassume n > 1\nclaim n % 2 == 0\n}",
                   EMC_LOAD_ALL));
    emc_statement s;
    expect(emc_program_statement_count(p) == 3);
    expect_ok(emc_program_statement(&s, p, 0));
    expect(strcmp(s.kind, "claim") == 0 && s.line == 2 && strcmp(s.label, "sum") == 0 &&
           strcmp(s.source, "a book") == 0 && strcmp(s.text, "1 < 2 and 1 + 1 == 3") == 0);
    emc_outcome o;
    expect_ok(emc_program_run(&o, p, 2));
    expect(o.passed && o.tried == 3 && o.met == 2 && strcmp(o.instance, "n = 3\n") == 0);
    expect_invalid(emc_program_run(&o, p, 1), "division by zero");
    expect(emc_context_error(ctx)->line == 3);
    expect_ok(emc_program_run(&o, p, 0));
    expect(!o.passed && strcmp(o.decider, "1 + 1 == 3") == 0);
    expect(prints_as(emc_label_retain(o.left), "2") && prints_as(emc_label_retain(o.right), "3"));
    expect_invalid(emc_program_run(&o, p, 3), "no statement 3");
    expect_invalid(emc_program_statement(&s, p, -1), "no statement -1");
}

static void *cancel_soon(void *unused)
{
    nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    emc_program_cancel(p);
    return unused;
}

static void cancel_on_signal(int number)
{
    (void)number;
    emc_program_cancel(p); /* NOLINT(bugprone-signal-handler): it is made for this */
}

static void cancel_on_progress(void *data, const char *task, long done, long total)
{
    (void)data, (void)task, (void)done, (void)total;
    expect(!value_of("1") && error_says("busy"));
    expect_invalid(bind_given("n", emc_label_integer(1)), "busy");
    emc_program_cancel(p);
}

/* Each of these would take hours. */
static void cancelling(void)
{
    emc_label *value = NULL;
    emc_outcome outcome;
    expect_ok(load("L = 1..10^4\nnone = [0 for a in L for b in L for c in L if a < 0]\n"
                   "f(g, n) = 0 if n == 0 else g(g, n - 1) + g(g, n - 1)\n"
                   "theorem \"t\" {\nfor a in L\nfor b in L\nfor c in L\nclaim a > 0\n}",
                   EMC_LOAD_ALL));
    pthread_t thread;
    expect(pthread_create(&thread, NULL, cancel_soon, NULL) == 0);
    expect_error(emc_program_evaluate(&value, p, "<test>", "none"), EMC_LIMIT, "cancelled");
    pthread_join(thread, NULL);

    signal(SIGALRM, cancel_on_signal);
    alarm(1);
    expect_error(emc_program_evaluate(&value, p, "<test>", "f(f, 50)"), EMC_LIMIT, "cancelled");

    emc_context_on_progress(ctx, cancel_on_progress, NULL);
    expect_error(emc_program_run(&outcome, p, 0), EMC_LIMIT, "cancelled");
    emc_context_on_progress(ctx, NULL, NULL);

    emc_program_cancel(p);
    expect_error(emc_program_evaluate(&value, p, "<test>", "1"), EMC_LIMIT, "cancelled");
    expect(!value && gives("len(L) + f(f, 3)", "10000"));
}

static void values_outlive_their_program(void)
{
    expect_ok(load("f(n) = x -> x^n", EMC_LOAD_ALL));
    emc_label *functions = value_of("[1, [f(2), y -> y], abs]"), *d = value_of("point(1)");
    emc_program_free(p);
    p = emc_program_new(ctx);
    expect_ok(bind_given("d", d));
    expect(gives("mean(d)", "1"));
    expect_invalid(emc_program_bind(p, "f", functions), "only in the program that made it");
    expect_invalid(emc_program_bind(p, "f", emc_label_item(functions, 2)), "only in the program");
    expect(prints_as(functions, "[1, [((n) -> x -> x^n)(2), y -> y], abs]"));
}

static void bad_arguments(void)
{
    emc_label *one = emc_label_integer(1), *value;
    char *text;
    expect(!emc_program_new(NULL) && emc_program_statement_count(NULL) == 0);
    expect(emc_program_evaluate(&value, NULL, "", "1") == EMC_INVALID);
    emc_program_cancel(NULL);
    emc_program_free(NULL);
    expect_invalid(emc_program_evaluate(NULL, p, "", "1"), "NULL");
    expect_invalid(emc_program_evaluate(&value, p, "", NULL), "NULL");
    expect_invalid(emc_program_evaluate(&value, p, "", "\"\xff\""), "UTF-8");
    expect_invalid(emc_program_load_file(p, NULL, EMC_LOAD_ALL), "NULL");
    expect_invalid(emc_program_load_text(p, "", "", -1, EMC_LOAD_ALL), "cannot be -1");
    expect_invalid(load("", (emc_load_mode)7), "not a mode");
    expect_invalid(emc_program_bind(p, "x", NULL), "NULL");
    const char *const not_names[] = {"", " x", "x y", "in", "2x", "x\xff", "x#"};
    for (size_t k = 0; k < sizeof not_names / sizeof *not_names; k++)
        expect_invalid(emc_program_bind(p, not_names[k], one), "not a name");
    expect_invalid(emc_program_call(&value, p, "abs", NULL, 1), "NULL");
    expect_invalid(emc_program_call(&value, p, "abs", &(emc_argument){0}, 1), "NULL");
    expect_invalid(emc_program_call(&value, p, "abs", &(emc_argument){0}, -1), "cannot be -1");
    expect_invalid(emc_program_run(NULL, p, 0), "NULL");
    expect_invalid(emc_value_text(&text, NULL, ctx), "NULL");
    expect_invalid(emc_value_to_dist(NULL, one, ctx), "NULL");
    expect(!emc_value_from_chain(NULL) && !emc_value_from_vec(NULL));
}

int main(void)
{
    void (*const tests[])(void) = {loading,
                                   binding,
                                   calling,
                                   models,
                                   statements,
                                   cancelling,
                                   values_outlive_their_program,
                                   bad_arguments};
    ctx = emc_context_new();
    for (size_t k = 0; k < sizeof tests / sizeof *tests; k++) {
        p = emc_program_new(ctx);
        tests[k]();
        emc_program_free(p);
    }
    emc_context_free(ctx);
    emc_thread_cleanup();
    return EXIT_SUCCESS;
}
