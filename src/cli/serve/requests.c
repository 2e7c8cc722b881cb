/* What each request does. */
#include "cli/serve/client.h"

#include "base/memory.h"
#include "cli/invocation.h"
#include "lang/statement.h"
#include "number/expression.h"
#include "number/real/deferred.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    emc_argument *at;
    long count, positional;
} argument_list;

static void argument_list_clear(argument_list *a)
{
    deallocate(a->at);
}

/* The names belong to the last arguments. */
static emc_status read_arguments(argument_list *a, const message *m, emc_context *ctx)
{
    const emc_label *values = m->at[KEY_ARGUMENTS], *names = m->at[KEY_NAMES];
    a->count = values ? tuple_length(values) : 0;
    a->positional = a->count - (names ? tuple_length(names) : 0);
    if (a->positional < 0)
        return fail(ctx, "there are more names than arguments");
    a->at = allocate(a->count, sizeof *a->at);
    for (long i = 0; i < a->count; i++) {
        const emc_label *name = i < a->positional ? NULL : tuple_item(names, i - a->positional);
        if (name && label_kind(name) != EMC_LABEL_STRING)
            return fail(ctx, "a name must be a string, not %s", value_brief(name).text);
        a->at[i] = (emc_argument){name ? emc_label_get_string(name) : NULL, tuple_item(values, i)};
    }
    return EMC_OK;
}

/* A program for one request, unless that takes it. */
typedef struct {
    client *who;
    program *program;
} guest;

static guest guest_new(client *who)
{
    return (guest){who, program_new_guest(who->host)};
}

static void guest_leave(guest *g)
{
    if (g->program)
        client_dismiss(g->who, g->program);
}

static emc_status bind_arguments(const guest *g, const message *m)
{
    SCOPED(argument_list_clear) argument_list a = {0};
    TRY(read_arguments(&a, m, g->who->ctx));
    if (a.positional > 0)
        return fail(g->who->ctx, "each value that is bound needs a name");
    for (long i = 0; i < a.count; i++)
        TRY(emc_program_bind(g->program, a.at[i].name, a.at[i].value));
    return EMC_OK;
}

emc_status perform_call(emc_label **value, client *who, const message *m)
{
    SCOPED(argument_list_clear) argument_list a = {0};
    TRY(read_arguments(&a, m, who->ctx));
    SCOPED(guest_leave) guest g = guest_new(who);
    return emc_program_call(value, g.program, message_string(m, KEY_CALL), a.at, a.count);
}

static emc_status perform_evaluation(emc_label **value, bool *has_parameters, client *who,
                                     const message *m)
{
    SCOPED(guest_leave) guest g = guest_new(who);
    program *p = g.program;
    if (m->at[KEY_MODEL] && m->at[KEY_ARGUMENTS])
        return fail(who->ctx, "a model's names are bound when it is loaded");
    TRY(m->at[KEY_MODEL] ? client_find_model(&p, who, message_count(m, KEY_MODEL))
                         : bind_arguments(&g, m));
    TRY(emc_program_evaluate(value, p, "<expression>", message_string(m, KEY_EVALUATE)));
    *has_parameters = p->had_parameters;
    return EMC_OK;
}

/* Only the engine's own list knows the states that its entries stand for, so that gets a handle. */
static emc_status give_value(text_buffer *reply, client *who, const message *m)
{
    long digits = message_count(m, KEY_DIGITS);
    if (m->at[KEY_DIGITS])
        TRY(require_digits(who->ctx, digits));
    PATIENCE(who->ctx, digits > 0 ? PATIENCE_FOR_DIGITS : PATIENCE_ENDLESS);
    OWNED(emc_label_release) emc_label *value = NULL;
    bool is_sealed = false;
    TRY(m->at[KEY_CALL] ? perform_call(&value, who, m)
                        : perform_evaluation(&value, &is_sealed, who, m));
    text_add(reply, "\"value\": ");
    TRY(text_add_wire_value(reply, who, value, digits, is_sealed));
    emc_label *outer, *inner;
    program_axes(&outer, &inner, who->host, value);
    if ((outer || inner) && digits == 0 && !is_sealed)
        text_printf(reply, ", \"origin\": {\"handle\":%ld,\"kind\":\"a list\"}",
                    client_hold_value(who, value, false));
    return EMC_OK;
}

static emc_status load_model(text_buffer *reply, client *who, const message *m)
{
    SCOPED(guest_leave) guest g = guest_new(who);
    TRY(bind_arguments(&g, m));
    emc_load_mode mode = label_is_true(m->at[KEY_CLAIMS]) ? EMC_LOAD_ALL : EMC_LOAD_DEFINITIONS;
    const char *text = message_string(m, m->at[KEY_LOAD] ? KEY_LOAD : KEY_DEFINE);
    TRY(m->at[KEY_LOAD] ? emc_program_load_file(g.program, text, mode)
                        : emc_program_load_text(g.program, "<model>", text, strlen(text), mode));
    text_add(reply, "\"statements\": [");
    for (long i = 0; i < emc_program_statement_count(g.program); i++) {
        const statement_info *info = program_statement(g.program, i);
        const char *title = info->label ? info->label : info->text;
        text_printf(reply, "%s{\"line\": %ld, \"title\": ", i ? ", " : "", info->line);
        text_add_escaped(reply, title ? title : "", FORMAT_JSON);
        text_add_char(reply, '}');
    }
    text_printf(reply, "], \"model\": %ld", client_hold_model(who, TAKE(g.program)));
    return EMC_OK;
}

static emc_status give_verdict(text_buffer *reply, bool passed, const text_buffer *report)
{
    text_printf(reply, "\"passed\": %s, \"report\": ", passed ? "true" : "false");
    text_add_escaped(reply, text_view(report), FORMAT_JSON);
    return EMC_OK;
}

static emc_status check_statement(text_buffer *reply, client *who, const message *m)
{
    program *p;
    long i = message_count(m, KEY_CHECK);
    TRY(client_find_model(&p, who, message_count(m, KEY_MODEL)));
    emc_outcome result;
    TRY(emc_program_run(&result, p, i));
    SCOPED(text_clear) text_buffer report = {0};
    report_outcome(&report, m->at[KEY_AS] ? message_string(m, KEY_AS) : "<model>",
                   program_statement(p, i), program_last_outcome(p),
                   &(report_style){.format = FORMAT_TEXT, .shorten = true}, who->ctx);
    return give_verdict(reply, result.passed, &report);
}

static emc_status write_value(text_buffer *text, const emc_label *v, const char *form,
                              emc_context *ctx)
{
    if (strcmp(form, "text") == 0 || strcmp(form, "latex") == 0)
        return report_value(
            text, v, (report_style){.format = *form == 't' ? FORMAT_TEXT : FORMAT_LATEX}, ctx);
    if (strcmp(form, "double") != 0 && strcmp(form, "expression") != 0)
        return fail(ctx, "a value is shown as text, latex, double or expression");
    if (value_get_kind(v) != VALUE_NUMBER)
        return fail(ctx, "the value must be a number, not %s", value_brief(v).text);
    if (*form == 'd') {
        TRY(require_number(ctx, value_scalar(v), "a float"));
        return report_value(text, v, (report_style){.format = FORMAT_TEXT, NUMBER_HEX}, ctx);
    }
    if (!scalar_is_real(value_scalar(v)))
        return text_add_exact_value(text, v, ctx);
    if (text_add_long_expression(text, value_scalar(v)))
        return EMC_OK;
    context_set_invalid(ctx, "no expression is known for %s", value_brief(v).text);
    return with_hint(ctx, "ask for as many digits as you need");
}

static emc_status show_value(text_buffer *reply, client *who, const message *m)
{
    SCOPED(text_clear) text_buffer text = {0};
    TRY(require_label_size(who->ctx, m->at[KEY_SHOW]));
    TRY(write_value(&text, m->at[KEY_SHOW], m->at[KEY_AS] ? message_string(m, KEY_AS) : "text",
                    who->ctx));
    text_add(reply, "\"value\": ");
    text_add_escaped(reply, text_view(&text), FORMAT_JSON);
    return EMC_OK;
}

static emc_status change_folder(text_buffer *reply, client *who, const message *m)
{
    const char *path = message_string(m, KEY_FOLDER);
    if (chdir(path) != 0)
        return fail(who->ctx, "cannot enter %s: %s", path, strerror(errno));
    text_add(reply, "\"value\": true");
    return EMC_OK;
}

/* An option that takes no argument is given `true`. */
static emc_status give_option(invocation *run, emc_argument a)
{
    const command_option *o = run->command->options;
    while (o->name && strcmp(o->name, a.name) != 0)
        o++;
    if (!o->name)
        return fail(run->ctx, "%s has no option --%s", run->command->name, a.name);
    if (o->argument ? label_kind(a.value) != EMC_LABEL_STRING : !label_is_true(a.value))
        return fail(run->ctx, "--%s takes %s", a.name, o->argument ? "a string" : "no value");
    run->given[run->given_count++] =
        (given_option){o, o->argument ? emc_label_get_string(a.value) : ""};
    return EMC_OK;
}

static void invocation_clear(invocation *run)
{
    deallocate(run->given);
    text_clear(&run->out);
}

/* The command's own code runs, in a program where its first operand names the value. */
static emc_status run_command(text_buffer *reply, client *who, const message *m)
{
    const command *c = command_named(message_string(m, KEY_COMMAND));
    SCOPED(argument_list_clear) argument_list a = {0};
    TRY(read_arguments(&a, m, who->ctx));
    if (c != &compare_command && c != &audit_command)
        return fail(who->ctx, "the command must be compare or audit");
    if (a.positional != 2 || label_kind(a.at[1].value) != EMC_LABEL_STRING)
        return fail(who->ctx, "%s takes a value and a file", c->name);
    SCOPED(guest_leave) guest g = guest_new(who);
    SCOPED(invocation_clear)
    invocation run = {.command = c,
                      .operand = (const char *[]){"value", emc_label_get_string(a.at[1].value)},
                      .operand_count = 2,
                      .given = allocate(a.count, sizeof *run.given),
                      .style = {.format = FORMAT_TEXT, .shorten = true},
                      .jobs = who->run->jobs,
                      .ctx = who->ctx,
                      .program = g.program,
                      .notes = who->notes};
    for (long i = a.positional; i < a.count; i++)
        TRY(give_option(&run, a.at[i]));
    TRY(emc_program_bind(g.program, "value", a.at[0].value));
    TRY(c->run(&run));
    return give_verdict(reply, !run.failed, &run.out);
}

emc_status perform_request(text_buffer *reply, client *who, const message *m)
{
    static emc_status (*const perform[])(text_buffer *, client *, const message *) = {
        [KEY_CALL] = give_value,      [KEY_EVALUATE] = give_value,   [KEY_LOAD] = load_model,
        [KEY_DEFINE] = load_model,    [KEY_CHECK] = check_statement, [KEY_SHOW] = show_value,
        [KEY_FOLDER] = change_folder, [KEY_COMMAND] = run_command};
    for (message_key key = 0; key <= KEY_COMMAND; key++)
        if (m->at[key])
            return perform[key](reply, who, m);
    return fail(who->ctx, "a request needs one of the keys call, evaluate, load, define, check, "
                          "show, folder, command and free");
}
