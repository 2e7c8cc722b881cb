#include "support/language.h"

#include "base/memory.h"

#include <string.h>

static void add_diagnostic(text_buffer *text, diagnostic d)
{
    text_printf(text, "%s %ld:%ld: %s", d.error.status == EMC_LIMIT ? "limit" : "error",
                d.error.line, d.error.column, d.error.message);
    if (d.error.hint[0])
        text_printf(text, "; %s", d.error.hint);
}

static void add_value(text_buffer *text, const char *before, const emc_label *value)
{
    text_add(text, before);
    if (text_add_value(text, value, test_ctx) != EMC_OK) {
        text->length = 0;
        add_diagnostic(text, (diagnostic){.error = test_ctx->error});
    }
}

program *load_program(const char *text)
{
    program *p = emc_program_new(test_ctx);
    assert_ok(emc_program_load_text(p, "test.emc", text, (long)strlen(text), EMC_LOAD_ALL));
    return p;
}

char *describe_expression(program *p, const char *text)
{
    text_buffer result = {0};
    expression *e = NULL;
    emc_label *value = NULL;
    if (program_parse(&e, p, "<expression>", text) == EMC_OK &&
        program_evaluate(&value, p, e) == EMC_OK)
        add_value(&result, "", value);
    else
        add_diagnostic(&result, program_diagnostic(p));
    emc_label_release(value);
    return text_take(&result);
}

static void add_evidence(text_buffer *text, const evidence *e)
{
    if (e->relation) {
        add_value(text, " (", e->left);
        text_printf(text, " %s", e->relation);
        add_value(text, " ", e->right);
        text_add(text, ")");
    } else if (e->text) {
        text_printf(text, " (%s)", e->text);
    }
    if (e->entry)
        text_printf(text, " at %s", e->entry);
    if (e->left_entry) {
        add_value(text, ": ", e->left_entry);
        add_value(text, ", ", e->right_entry);
    }
    if (e->truncated)
        text_add(text, " truncated");
}

static void add_outcome(text_buffer *text, const outcome *o)
{
    if (o->verdict == VERDICT_ERROR)
        add_diagnostic(text, o->diagnostic);
    else
        text_add(text, o->verdict == VERDICT_PASS ? "pass" : "fail");
    if (o->tried > 0)
        text_printf(text, " %ld/%ld", o->met, o->tried);
    if (o->instance)
        text_printf(text, " {%s%s}", o->instance, o->broken ? o->broken : "");
    add_evidence(text, &o->evidence);
}

char *describe_program(const char *text)
{
    text_buffer result = {0};
    program *p = emc_program_new(test_ctx);
    bool loaded =
        emc_program_load_text(p, "test.emc", text, (long)strlen(text), EMC_LOAD_ALL) == EMC_OK;
    if (!loaded)
        add_diagnostic(&result, program_diagnostic(p));
    for (long i = 0; loaded && i < emc_program_statement_count(p); i++) {
        outcome o;
        program_run(&o, p, i);
        text_add(&result, i > 0 ? " | " : "");
        add_outcome(&result, &o);
        outcome_clear(&o);
    }
    emc_program_free(p);
    return text_take(&result);
}

void check_description(const char *given, char *got, const char *wanted)
{
    size_t length = strlen(wanted);
    bool open = length >= 3 && strcmp(wanted + length - 3, "...") == 0;
    ck_assert_msg(strncmp(got, wanted, open ? length - 3 : length + 1) == 0,
                  "%.400s\n  gives  %.600s\n  wanted %.600s", given, got, wanted);
    deallocate(got);
}

void check_expressions(const language_case *cases, size_t count)
{
    program *p = load_program("");
    for (const language_case *c = cases; c < cases + count; c++)
        check_description(c->given, describe_expression(p, c->given), c->wanted);
    emc_program_free(p);
}

void check_programs(const language_case *cases, size_t count)
{
    for (const language_case *c = cases; c < cases + count; c++)
        check_description(c->given, describe_program(c->given), c->wanted);
}
