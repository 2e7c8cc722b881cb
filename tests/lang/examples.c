/* Every row of the table of built-ins: it is complete, and its example gives its result. */
#include "support/language.h"

#include "base/memory.h"
#include "builtins/registry.h"

#include <string.h>
#include <unistd.h>

static bool passes(const char *negation, const char *relation, const builtin *row,
                   const char *result)
{
    text_buffer claim = {0};
    text_printf(&claim, *relation == '~' ? "claim %s ((%s) %s %s)" : "claim %s ((%s) %s (%s))",
                negation, row->example, relation, result);
    char *outcome_text = describe_program(text_view(&claim));
    bool passes = strcmp(outcome_text, "pass") == 0;
    deallocate(outcome_text);
    text_clear(&claim);
    return passes;
}

/* The result with its last digit, or else its last boolean or string, changed; NULL if it has none.
 */
static char *false_neighbour(const char *result)
{
    text_buffer text = {0};
    for (long i = (long)strlen(result); i-- > 0 && text.length == 0;) {
        const char *at = result + i;
        if (*at >= '0' && *at <= '9')
            text_printf(&text, "%.*s%c%s", (int)i, result, *at == '7' ? '3' : '7', at + 1);
        else if (strncmp(at, "true", 4) == 0 || strncmp(at, "false", 5) == 0)
            text_printf(&text, "%.*snot %s", (int)i, result, at);
        else if (*at == '"')
            text_printf(&text, "%.*s?%s", (int)i, result, at);
        else if (strncmp(at, "inf", 3) == 0)
            text_printf(&text, "%.*s0%s", (int)i, result, at + 3);
    }
    return text.length > 0 ? text_take(&text) : NULL;
}

/* The result holds for all values of what the first line defines, and twice the result does not. */
static void check_family(const builtin *row, const char *expression)
{
    SCOPED(text_clear) text_buffer text = {0};
    text_add_bytes(&text, row->example, expression - row->example);
    OWNED(emc_program_free) program *p = load_program(text_view(&text));
    check_description(expression, describe_expression(p, expression), row->result);
    text_printf(&text, "claim %s == %s\n", expression, row->result);
    OWNED(deallocate) char *proved = describe_program(text_view(&text));
    ck_assert_msg(strncmp(proved, "pass", 4) == 0, "%s", proved);
    text_printf(&text, "claim %s == 2 * (%s)\n", expression, row->result);
    OWNED(deallocate) char *doubled = describe_program(text_view(&text));
    ck_assert_msg(strstr(doubled, "fail"), "%s", doubled);
}

static void check_row(program *p, const builtin *row)
{
    ck_assert_msg(row->run && row->meaning[0] && strstr(row->example, row->name),
                  "the row of %s is incomplete, or its example does not use it", row->name);
    if (strchr(row->example, '\n')) {
        check_family(row, strchr(row->example, '\n') + 1);
        return;
    }
    check_description(row->example, describe_expression(p, row->example), row->result);

    if (strchr(row->result, '(')) {
        /* Not every model can be compared, but each must read back. */
        check_description(row->result, describe_expression(p, row->result), row->result);
        return;
    }
    char *wrong = false_neighbour(row->result);
    ck_assert_msg(wrong, "the result of %s shows nothing", row->name);
    const char *relation = strstr(row->example, "digits=") ? "~" : "==";
    ck_assert_msg(passes("", relation, row, row->result), "%s", row->example);
    ck_assert_msg(passes("not", relation, row, wrong), "%s", row->example);
    deallocate(wrong);
}

START_TEST(examples_give_their_results)
{
    char home[4096];
    ck_assert(getcwd(home, sizeof home) && chdir(TOP_SRCDIR "/tests/formats/files") == 0);
    program *p = load_program("");
    for (const builtin *row = builtin_topics[_i]->rows; row->name; row++)
        check_row(p, row);
    emc_program_free(p);
    ck_assert_int_eq(chdir(home), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    int topics = 0;
    while (builtin_topics[topics])
        topics++;
    tcase_add_loop_test(tests, examples_give_their_results, 0, topics);
}
