/* Every built-in, called as in its example but with one argument wrong or extreme, and with each
 * limit tiny. It gives a value or says why not, and frees all that it took. */
#include "support/language.h"

#include "base/memory.h"
#include "builtins/registry.h"
#include "support/allocations.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

static const char models[] = "red = chain([[1, 0, 0], [1/3, 0, 2/3], [0, 0, 1]])\n"
                             "G = gibbs(normal([0], [[1]]))\n"
                             "far = average(chain([[0, 1], [1/3, 2/3]]), [0, 1], 2^61, burn=2^61)";

static const char *const misfits[] = {
    "0",   "-1",      "1/2",      "2^31",     "2^62 - 1", "1 - 2^62", "2^64",          "10^12",
    "inf", "1e-99",   "\"a\"",    "[]",       "[[]]",     "[0, 0]",   "[2^62 - 1]",    "[inf, 0]",
    "abs", "x -> []", "x -> 1/0", "point(0)", "red",      "G",        "[[1, 0], [1]]", "far"};

/* The place of the comma or bracket that ends the argument at `at`. */
static const char *argument_end(const char *at)
{
    for (long depth = 0; depth > 0 || (*at != ',' && *at != ')'); at++)
        depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
    return at;
}

/* The place of the first argument in the example's call of the row. */
static const char *first_argument(const builtin *row)
{
    size_t length = strlen(row->name);
    const char *at = strstr(row->example, row->name);
    while (at[length] != '(' || (at > row->example && (isalnum(at[-1]) || at[-1] == '_')))
        at = strstr(at + 1, row->name);
    return at + length + 1;
}

/* Puts each misfit, after `name`, in place of the example's text from `start` to `end`. */
static void try_misfits(program *p, const char *example, const char *start, const char *end,
                        const char *name)
{
    for (size_t k = 0; k < sizeof misfits / sizeof *misfits; k++) {
        text_buffer text = {0};
        text_printf(&text, "%.*s%s%s%s", (int)(start - example), example, name, misfits[k], end);
        expression *e = NULL;
        emc_label *value = NULL;
        assert_ok(program_parse(&e, p, "<expression>", text_view(&text)));
        test_ctx->error = (emc_error){0};
        emc_status status = program_evaluate(&value, p, e);
        emc_error error = program_diagnostic(p).error;
        ck_assert_msg(status == EMC_OK ? value != NULL
                                       : !value && error.status == status && error.message[0],
                      "%s", text_view(&text));
        emc_label_release(value);
        text_clear(&text);
    }
}

/* Replaces each argument that the example gives, and adds each optional one. */
static void vary_arguments(program *p, const builtin *row)
{
    if (!*row->parameters)
        return;
    const char *end = first_argument(row) - 1;
    char name[64];
    while (*end != ')') {
        const char *start = end + 1;
        end = argument_end(start);
        size_t word = strspn(start, " abcdefghijklmnopqrstuvwxyz");
        try_misfits(p, row->example,
                    start[word] == '=' && start[word - 1] != ' ' ? start + word + 1 : start, end,
                    "");
    }
    for (const char *at = row->parameters; (at = strchr(at, ',')); at++) {
        int length = (int)strcspn(at + 1, ",=") + 2;
        snprintf(name, sizeof name, "%.*s", length, at);
        if (at[length - 1] == '=' && !strstr(row->example, name))
            try_misfits(p, row->example, end, end, name);
    }
}

/* Under any limit the example gives its result, or is refused for that limit. */
static void vary_limits(program *p, const builtin *row)
{
    for (emc_limit limit = 0; limit < EMC_LIMIT_COUNT; limit++) {
        long usual = emc_context_limit(test_ctx, limit);
        for (long value = 1; value < 3000; value += 1 + value / 2) {
            emc_context_set_limit(test_ctx, limit, value);
            char *got = describe_expression(p, row->example);
            bool is_refused = strncmp(got, "limit", 5) == 0;
            ck_assert_msg(!is_refused || test_ctx->error.limit == limit, "%s: %s", row->example,
                          got);
            check_description(row->example, got, is_refused ? "limit..." : row->result);
            if (!is_refused)
                break;
        }
        emc_context_set_limit(test_ctx, limit, usual);
    }
}

static void check_topic(const builtin_topic *topic, void (*vary)(program *, const builtin *))
{
    char home[4096];
    ck_assert(getcwd(home, sizeof home) && chdir(TOP_SRCDIR "/tests/formats/files") == 0);
    emc_context_set_limit(test_ctx, EMC_MAX_MEMORY, 1L << 26);
    emc_context_set_limit(test_ctx, EMC_MAX_BITS, 1L << 20);
    emc_context_set_limit(test_ctx, EMC_MAX_STATES, 1000);
    long before = allocations_in_use();
    for (const builtin *row = topic->rows; row->name; row++) {
        builtin alone = *row; /* without the definition that its example may start with */
        alone.example = strchr(row->example, '\n') ? strchr(row->example, '\n') + 1 : row->example;
        char source[4096];
        snprintf(source, sizeof source, "%.*s%s", (int)(alone.example - row->example), row->example,
                 models);
        program *p = load_program(source);
        if (strstr(alone.example, row->name))
            vary(p, &alone);
        emc_program_free(p);
        ck_assert_msg(allocations_in_use() == before, "%s leaks", row->name);
    }
    ck_assert_int_eq(chdir(home), 0);
}

START_TEST(wrong_arguments_are_refused_cleanly)
{
    check_topic(builtin_topics[_i], vary_arguments);
}
END_TEST

START_TEST(limits_are_reached_cleanly)
{
    check_topic(builtin_topics[_i], vary_limits);
}
END_TEST

START_TEST(foreseen_excess_is_refused_and_no_more)
{
    static const language_case cases[] = {
        {"dist(1..10^5, k -> 1/k)", "limit 1:1: the list, over one denominator, would exceed..."},
        {"len(support(dist(1..10^5, k -> 1/(1 + k % 9))))", "100000"},
        {"floor(mean(uniform(1..20000), k -> 20000/k))", "10"},
        {"decimal(1..10^5, 10^7)", "limit 1:18: the rounded numbers would exceed..."},
        {"inverse(identity(500))[499][499]", "1"},
    };
    emc_context_set_limit(test_ctx, EMC_MAX_MEMORY, 1L << 24);
    assert_expressions(cases);
}
END_TEST

void add_tests(TCase *tests)
{
    int topics = 0;
    while (builtin_topics[topics])
        topics++;
    tcase_add_test(tests, foreseen_excess_is_refused_and_no_more);
    tcase_add_loop_test(tests, wrong_arguments_are_refused_cleanly, 0, topics);
    tcase_add_loop_test(tests, limits_are_reached_cleanly, 0, topics);
}
