/* The list of commands, and what the program says about itself. */
#include "builtins/registry.h"
#include "cli/options.h"

#include <string.h>

enum { PAGE_WIDTH = 80, MEANING_COLUMN = 26 };

static const command *const commands[] = {
    &check_command,   &eval_command,  &analyze_command, &explain_command, &table_command,
    &compare_command, &audit_command, &serve_command,   &help_command,    NULL};

const command *command_named(const char *name)
{
    const command *const *c = commands;
    while (*c && strcmp((*c)->name, name) != 0)
        c++;
    return *c;
}

emc_status suggest_command(emc_context *ctx, suggestion *nearest, const char *otherwise)
{
    for (const command *const *c = commands; *c; c++)
        suggestion_offer(nearest, (*c)->name);
    return nearest->best ? with_hint(ctx, "did you mean %s?", nearest->best)
                         : with_hint(ctx, "%s", otherwise);
}

static void add_option(text_buffer *text, const command_option *o, const char *meaning)
{
    long start = text->length;
    text_add(text, "  ");
    if (o->letter)
        text_printf(text, "-%c, ", o->letter);
    text_printf(text, "--%s %s", o->name, o->argument ? o->argument : "");
    long column = FLINT_MAX(text->length - start + 1, MEANING_COLUMN);
    text_add_repeated(text, ' ', start + column - text->length);
    text_add_wrapped(text, meaning, column, MEANING_COLUMN, PAGE_WIDTH);
}

static void add_options(text_buffer *text, const command_option *options, const char *formats)
{
    for (const command_option *o = options; o && o->name; o++)
        add_option(text, o, formats && strcmp(o->name, "format") == 0 ? formats : o->meaning);
}

void text_add_overview(text_buffer *text)
{
    text_add(text, "usage: exactmc COMMAND [OPTION...] [ARGUMENT...]\n\n"
                   "Exact fractions for Markov chains, their estimators and their samplers.\n\n"
                   "Commands:\n");
    for (const command *const *c = commands; *c; c++)
        text_printf(text, "  %-9s %s\n", (*c)->name, (*c)->summary);
    text_add(text,
             "\n`exactmc help NAME` explains a command or a function.\n"
             "Exit status: 0 all holds; 1 something fails; 2 bad usage or input; 3 a limit.\n");
}

void text_add_command_help(text_buffer *text, const command *c)
{
    text_printf(text, "usage: exactmc %s %s\n\n%s\nOptions:\n", c->name, c->usage, c->description);
    SCOPED(text_clear) text_buffer formats = {0};
    text_add_formats(&formats, c->formats);
    add_options(text, c->has_model ? model_options : NULL, NULL);
    add_options(text, c->options, NULL);
    add_options(text, common_options, text_view(&formats));
    text_add(text, "\nLimits:\n");
    add_options(text, limit_options, NULL);
    text_printf(text, "\nExample:\n  %s\n", c->example);
}

static void add_function_names(text_buffer *text)
{
    for (const builtin_topic *const *topic = builtin_topics; *topic; topic++) {
        SCOPED(text_clear) text_buffer names = {0};
        text_add_char(&names, ' ');
        for (const builtin *row = (*topic)->rows; row->name; row++) {
            char word[64];
            snprintf(word, sizeof word, " %s ", row->name);
            text_add(&names, strstr(text_view(&names), word) ? "" : word + 1);
        }
        text_printf(text, "\n%s:\n  ", (*topic)->title);
        text_add_wrapped(text, text_view(&names), 2, 2, PAGE_WIDTH);
    }
}

/* What a meaning has between backquotes is code. */
static void add_markdown(text_buffer *text, const char *meaning)
{
    for (bool is_code = false; *meaning; meaning++) {
        is_code ^= *meaning == '`';
        if (!is_code && strchr("\\*_[]<>|&~", *meaning))
            text_add_char(text, '\\');
        text_add_char(text, *meaning);
    }
}

typedef struct {
    char text[160];
} usage_line;

/* A constant has no brackets. */
static usage_line usage(const builtin *row)
{
    usage_line line;
    snprintf(line.text, sizeof line.text, *row->parameters ? "%s(%s)" : "%s%s", row->name,
             row->parameters);
    return line;
}

/* A definition may come first, on a line of its own. */
static void add_example(text_buffer *text, const char *example, int indent)
{
    const char *end = strchr(example, '\n');
    if (end)
        text_printf(text, "%.*s\n%*s", (int)(end - example), example, indent, "");
    text_add(text, end ? end + 1 : example);
}

static void add_function(text_buffer *text, const builtin *row, const char *topic,
                         report_format format)
{
    if (format == FORMAT_JSON) {
        document d = doc_begin(text, (report_style){.format = format});
        doc_text(&d, "name", row->name);
        doc_text(&d, "parameters", row->parameters);
        doc_text(&d, "topic", topic);
        doc_text(&d, "meaning", row->meaning);
        doc_text(&d, "example", row->example);
        doc_text(&d, "result", row->result);
        doc_end(&d, NULL);
    } else if (format == FORMAT_MARKDOWN) {
        text_printf(text, "\n**`%s`**\n", usage(row).text);
        add_markdown(text, row->meaning);
        text_add(text, "\n\n    ");
        add_example(text, row->example, 4);
        text_printf(text, "\n    # %s\n", row->result);
    } else {
        text_printf(text, "%s%s\n  ", text->length > 0 ? "\n" : "", usage(row).text);
        text_add_wrapped(text, row->meaning, 2, 2, PAGE_WIDTH);
        text_add(text, "  Example: ");
        add_example(text, row->example, 11);
        text_printf(text, "\n  gives    %s\n", row->result);
    }
}

/* Every row of that name or, for NULL, of any. */
static void add_functions(text_buffer *text, const char *name, suggestion *nearest,
                          report_format format)
{
    for (const builtin_topic *const *topic = builtin_topics; *topic; topic++) {
        if (!name && format == FORMAT_MARKDOWN)
            text_printf(text, "\n## %s\n", (*topic)->title);
        for (const builtin *row = (*topic)->rows; row->name; row++) {
            if (!name || strcmp(row->name, name) == 0)
                add_function(text, row, (*topic)->title, format);
            else
                suggestion_offer(nearest, row->name);
        }
    }
}

static emc_status explain_name(invocation *run, const char *name)
{
    suggestion nearest = {.word = name};
    if (command_named(name)) {
        if (run->style.format != FORMAT_TEXT)
            return fail(run->ctx, "a command's help is in text only");
        text_add_command_help(&run->out, command_named(name));
    }
    add_functions(&run->out, name, &nearest, run->style.format);
    if (run->out.length > 0)
        return EMC_OK;
    context_set_invalid(run->ctx, "no command or function has the name \"%s\"", name);
    return suggest_command(run->ctx, &nearest, "`exactmc help` lists them all");
}

static emc_status run_help(invocation *run)
{
    if (run->operand_count > 0)
        return explain_name(run, run->operand[0]);
    if (run->style.format == FORMAT_TEXT) {
        text_add_overview(&run->out);
        add_function_names(&run->out);
        return EMC_OK;
    }
    if (run->style.format == FORMAT_MARKDOWN)
        text_add(&run->out,
                 "# Functions\n\nEach with an example and its value. A parameter with `=` is "
                 "optional. `exactmc help NAME` shows\none entry, and `exactmc help --format "
                 "markdown` writes this page.\n");
    add_functions(&run->out, NULL, NULL, run->style.format);
    return EMC_OK;
}

const command help_command = {
    .name = "help",
    .usage = "[NAME]",
    .summary = "explain a command or a function",
    .description =
        "Shows a command's or a function's signature, meaning and example. With no NAME\n"
        "it lists them all or, in Markdown and JSON, describes every function.\n",
    .example = "exactmc help autocov",
    .formats = FORMAT_TEXT | FORMAT_JSON | FORMAT_MARKDOWN,
    .max_operands = 1,
    .run = run_help,
};
