/* One statement's result, and why it came out as it did. */
#include "number/real/deferred.h"
#include "report/reports.h"

#include <string.h>

enum { LONGEST_CLAIM = 400, LONGEST_ON_TERMINAL = 300, LONGEST_SIDE = 1000 };
enum { HEAVIEST = 100000, CLOSE_BITS = 12 };

static const char *const keywords[] = {[STATEMENT_CLAIM] = "claim",
                                       [STATEMENT_REFUTE] = "refute",
                                       [STATEMENT_THEOREM] = "theorem",
                                       [STATEMENT_COUNTEREXAMPLE] = "counterexample",
                                       [STATEMENT_DEFINITION] = "definition"};

static bool is_block(const statement_info *s)
{
    return s && (s->kind == STATEMENT_THEOREM || s->kind == STATEMENT_COUNTEREXAMPLE);
}

static void add_if_any(document *d, const char *key, const char *string)
{
    if (string && *string)
        doc_text(d, key, string);
}

/* Each line goes through the escapes of plain text, after a prefix. */
static void add_lines(text_buffer *text, const char *prefix, const char *lines)
{
    while (lines && *lines) {
        long length = (long)strcspn(lines, "\n");
        SCOPED(text_clear) text_buffer line = {0};
        text_add_bytes(&line, lines, length);
        text_add(text, prefix);
        text_add_escaped(text, text_view(&line), FORMAT_TEXT);
        text_add_char(text, '\n');
        lines += length + (lines[length] == '\n');
    }
}

/* Fills an empty buffer, unless showing the value could cost more than the statement did. */
static bool write_value(text_buffer *text, const emc_label *value, report_style style,
                        emc_context *ctx)
{
    long most_items = ctx->limit[EMC_MAX_ITEMS];
    emc_context_set_limit(ctx, EMC_MAX_ITEMS, FLINT_MIN(most_items, HEAVIEST));
    bool fits = label_weight(value) <= HEAVIEST && report_value(text, value, style, ctx) == EMC_OK;
    emc_context_set_limit(ctx, EMC_MAX_ITEMS, most_items);
    if (style.format != FORMAT_JSON && style.notation != NUMBER_BOTH)
        text_shorten(text, 0, style.shorten ? LONGEST_ON_TERMINAL : LONGEST_SIDE);
    return fits;
}

/* A counterexample at N = 10^7 is found in an instant, and its fraction would take a minute. */
static bool is_too_long_to_show(const emc_label *value)
{
    const double most_cycles = 1e8, most_bits = 1 << 22;
    return !label_is_immediate(value) && label_kind(value) == EMC_LABEL_NUMBER &&
           ((double)scalar_bits(label_scalar(value)) > most_bits ||
            (scalar_is_deferred(label_scalar(value)) &&
             settling_cost(label_scalar(value)) > most_cycles));
}

/* Exact and, on a page, in decimals too. A huge value is only named there, and left out of JSON. */
static void add_side(document *d, const char *title, const char *key, const emc_label *value,
                     long digits, emc_context *ctx)
{
    SCOPED(text_clear) text_buffer exact = {0};
    SCOPED(text_clear) text_buffer rough = {0};
    const styled_number *own = value_get_style(value);
    OWNED(emc_label_release)
    emc_label *unstyled = own && own->digits > 0 ? label_from_scalar(own->value) : NULL;
    value = unstyled ? unstyled : value;
    if (is_too_long_to_show(value)) {
        report_value(&rough, value,
                     (report_style){FORMAT_TEXT, .notation = NUMBER_RELATION, .digits = digits},
                     ctx);
        doc_printf(d, "%-7s%s\n", title, text_view(&rough));
        return;
    }
    bool has_decimal = doc_is_page(d) && label_kind(value) == EMC_LABEL_NUMBER;
    report_style style =
        style_with(d->style, has_decimal ? NUMBER_BOTH : NUMBER_FULL, has_decimal ? digits : 0);
    bool fits = write_value(&exact, value, style, ctx);
    if (fits)
        doc_markup(d, key, text_view(&exact), CELL_TEXT);
    doc_printf(d, "%-7s%s\n", title, fits ? text_view(&exact) : value_brief(value).text);
    style = style_with(style, NUMBER_ROUGH, digits > 0 ? digits : GLANCE_DIGITS);
    if (doc_is_page(d) && fits && !has_decimal && strchr(text_view(&exact), '/') &&
        write_value(&rough, value, style, ctx) && strcmp(text_view(&rough), text_view(&exact)) != 0)
        doc_printf(d, "     ≈ %s\n", text_view(&rough));
}

/* The decimals of two close numbers look the same. */
static void add_difference(text_buffer *text, scalar a, scalar b, emc_context *ctx)
{
    if (scalar_is_infinite(a) || scalar_is_infinite(b) || scalar_plainly_equal(a, b, ctx))
        return;
    if (settling_cost(a) + settling_cost(b) > PATIENCE_FOR_REPORT && !scalar_plainly_unequal(a, b))
        return;
    SCALAR(difference);
    SCALAR(gap);
    SCALAR(size);
    int order;
    scalar_sub(&difference, a, b);
    scalar_mul_si(&gap, difference, 1L << CLOSE_BITS);
    if (scalar_function(&gap, REAL_ABS, gap, ctx) == EMC_OK &&
        scalar_function(&size, REAL_ABS, a, ctx) == EMC_OK &&
        scalar_compare(&order, gap, size, ctx) == EMC_OK && order < 0 &&
        !scalar_is_zero(difference)) {
        text_add(text, "left - right ");
        report_number(text, &difference.fraction,
                      ((report_style){FORMAT_TEXT, .notation = NUMBER_RELATION}));
        text_add_char(text, '\n');
    }
}

/* Whether a real, or a number that prints rounded, is held against a fraction. */
static bool meets_fraction(const emc_label *a, const emc_label *b)
{
    if (!a || !b || !value_is_scalar(a) || !value_is_scalar(b))
        return false;
    bool prints_rounded = value_get_style(a) && value_get_style(a)->digits > 0;
    return (prints_rounded ||
            (scalar_is_real(value_scalar(a)) && !scalar_is_deferred(value_scalar(a)))) &&
           scalar_is_rational(value_scalar(b));
}

static bool wants_tilde(const evidence *e)
{
    const emc_label *left = e->entry ? e->left_entry : e->left;
    const emc_label *right = e->entry ? e->right_entry : e->right;
    return e->relation && strcmp(e->relation, "==") == 0 &&
           (meets_fraction(left, right) || meets_fraction(right, left));
}

/* Beside a printed decimal, the exact value is shown to two more digits than that has. */
static void add_sides(document *d, bool of_entry, const emc_label *left, const emc_label *right,
                      emc_context *ctx)
{
    if (!left || !right)
        return;
    PATIENCE(ctx, PATIENCE_FOR_REPORT);
    const styled_number *own = value_get_style(right);
    const decimal *printed = own && own->digits == 0 ? &own->written : NULL;
    long digits = d->style.digits, finer = printed && digits == 0 ? decimal_digits(printed) + 2 : 0;
    add_side(d, "left:", of_entry ? "left_entry" : "left", left,
             finer > GLANCE_DIGITS ? finer : digits, ctx);
    add_side(d, "right:", of_entry ? "right_entry" : "right", right, digits, ctx);
    if (doc_is_page(d) && value_get_kind(left) == VALUE_NUMBER &&
        value_get_kind(right) == VALUE_NUMBER)
        add_difference(d->out, value_scalar(left), value_scalar(right), ctx);
}

static void add_deciding_comparison(document *d, const outcome *o, const char *claimed,
                                    emc_context *ctx)
{
    const evidence *e = &o->evidence;
    add_if_any(d, "decided_by", e->text);
    add_if_any(d, "relation", e->relation);
    if (doc_is_page(d) && e->text && strcmp(e->text, claimed) != 0) {
        SCOPED(text_clear) text_buffer text = {0};
        text_add_escaped(&text, e->text, FORMAT_TEXT);
        text_shorten(&text, 0, LONGEST_ON_TERMINAL);
        doc_printf(d, "decided by: %s\n", text_view(&text));
    }
    add_sides(d, false, e->left, e->right, ctx);
    add_if_any(d, "entry", e->entry);
    if (e->entry)
        doc_printf(d, "first %s at %s%s\n", e->left ? "difference" : "false item", e->entry,
                   e->left_entry ? ":" : "");
    add_sides(d, true, e->left_entry, e->right_entry, ctx);
    if (o->verdict == VERDICT_FAIL && wants_tilde(e))
        doc_printf(d, "== compares exact values; to check a printed decimal, write ~\n");
    if (e->truncated) {
        doc_truth(d, "truncated", true);
        doc_printf(d, "the printed value is a truncation of the exact one, not a rounding\n");
    }
}

static void add_instances(document *d, const statement_info *s, const outcome *o)
{
    doc_integer(d, "tried", o->tried);
    doc_integer(d, "met", o->met);
    add_if_any(d, "instance", o->instance);
    add_if_any(d, "broken", o->broken);
    if (o->verdict == VERDICT_ERROR) {
        doc_printf(d, "%s",
                   o->instance && *o->instance ? "the error arose in this instance:\n" : "");
    } else {
        doc_printf(d, "%ld instance%s tried, %ld met the assumptions", o->tried,
                   plural(o->tried, "s"), o->met);
        if (o->instance)
            doc_printf(d, "; this one breaks the claim on line %ld:\n", o->broken_line);
        else
            doc_printf(d, o->met == 0                    ? ", so nothing was checked\n"
                          : s->kind == STATEMENT_THEOREM ? " and all hold: evidence, not proof\n"
                                                         : " and none breaks a claim\n");
    }
    if (doc_is_page(d)) {
        add_lines(d->out, "    ", o->instance);
        add_lines(d->out, "    ", o->broken);
    }
}

static void add_proof(document *d, const statement_info *s, const outcome *o)
{
    bool claims = s->kind == STATEMENT_CLAIM || s->kind == STATEMENT_THEOREM;
    SCOPED(text_clear) text_buffer region = {0};
    text_add_escaped(&region, o->region, FORMAT_TEXT);
    doc_text(d, "region", o->region);
    doc_truth(d, "proved", o->is_proved && claims);
    if (is_block(s)) {
        doc_integer(d, "tried", o->tried);
        doc_integer(d, "met", o->met);
    }
    add_if_any(d, "instance", o->instance);
    add_if_any(d, "broken", o->broken);
    if (o->is_proved) {
        doc_printf(d, "%s", claims ? "proved" : "there is no counterexample: it is proved");
        if (o->has_loops)
            doc_printf(d, " for each of %ld instance%s%s", o->met, plural(o->met, "s"),
                       *o->region ? "," : "");
        doc_printf(d, "%s%s\n", *o->region ? " for all " : "", text_view(&region));
    } else if (o->broken) {
        doc_printf(d, "these values break the claim on line %ld:\n", o->broken_line);
    } else if (o->instance && *o->instance) {
        doc_printf(d, "%s at these values:\n",
                   o->verdict != VERDICT_ERROR               ? "it is false"
                   : o->diagnostic.error.status == EMC_LIMIT ? "it could not be checked"
                                                             : "it is undefined");
    }
    if (doc_is_page(d)) {
        add_lines(d->out, "    ", o->instance);
        add_lines(d->out, "    ", o->broken);
    }
}

static void add_error(document *d, const emc_error *error)
{
    doc_record(d, "error");
    doc_integer(d, "status", error->status);
    add_if_any(d, "message", error->message);
    add_if_any(d, "hint", error->hint);
    add_if_any(d, "file", error->file);
    doc_integer(d, "line", error->line);
    doc_integer(d, "column", error->column);
    doc_close(d);
}

static void add_details(document *d, const statement_info *s, const outcome *o, emc_context *ctx)
{
    add_if_any(d, "status", (const char *[]){"pass", "fail", "error"}[o->verdict]);
    if (s) {
        add_if_any(d, "kind", keywords[s->kind]);
        add_if_any(d, "text", s->text);
        add_if_any(d, "source", s->source);
    }
    if (s && o->region)
        add_proof(d, s, o);
    else if (is_block(s))
        add_instances(d, s, o);
    else if (s && o->verdict == VERDICT_FAIL && s->kind == STATEMENT_REFUTE)
        doc_printf(d, "this is true, so it is not refuted\n");
    if (!s || o->verdict == VERDICT_ERROR)
        add_error(d, &o->diagnostic.error);
    else
        add_deciding_comparison(d, o, o->broken ? o->broken + strlen("claim ") : s->text, ctx);
}

/* The statement much as it was typed. */
static void add_title(text_buffer *text, const statement_info *s, const outcome *o,
                      report_format format)
{
    SCOPED(text_clear) text_buffer title = {0};
    text_add(&title, s ? keywords[s->kind] : o->diagnostic.error.message);
    if (s && s->label)
        text_printf(&title, " \"%s\"%s", s->label, is_block(s) ? "" : ":");
    if (s && !is_block(s))
        text_printf(&title, " %s", s->text);
    text_shorten(&title, 0, LONGEST_CLAIM);
    text_add_escaped(text, text_view(&title), format);
}

/* It goes on from the name attribute. */
static void end_test_case(text_buffer *text, const char *file, long line, const outcome *o,
                          const char *details)
{
    const char *element = (const char *[]){"system-out", "failure", "error"}[o->verdict];
    text_printf(text, "\" classname=\"%s\" file=\"%s\" line=\"%ld\"", file, file, line);
    if (o->verdict == VERDICT_PASS && !*details) {
        text_add(text, "/>\n");
        return;
    }
    text_printf(text, ">\n      <%s%s", element, o->verdict == VERDICT_PASS ? "" : " message=\"");
    if (o->verdict == VERDICT_ERROR)
        text_add_escaped(text, o->diagnostic.error.message, FORMAT_JUNIT);
    text_add(text, (const char *[]){">", "the statement fails\">", "\">"}[o->verdict]);
    text_add_escaped(text, details, FORMAT_JUNIT);
    text_printf(text, "</%s>\n    </testcase>\n", element);
}

/* The details are JSON, or else plain text whatever the format. */
void report_outcome(text_buffer *text, const char *file, const statement_info *s, const outcome *o,
                    const report_style *style, emc_context *ctx)
{
    report_format format = style->format;
    long line = s ? s->line : o->diagnostic.error.line;
    SCOPED(text_clear) text_buffer details = {0};
    SCOPED(text_clear) text_buffer name = {0};
    document d = {.out = format == FORMAT_JSON ? text : &details, .style = *style};
    d.style.format = format == FORMAT_JSON ? FORMAT_JSON : FORMAT_TEXT;
    if (format & (FORMAT_TAP | FORMAT_JUNIT)) {
        if (s && s->source && o->verdict != VERDICT_PASS)
            doc_printf(&d, "source: %s\n", s->source);
        if (o->verdict == VERDICT_ERROR)
            report_error(&details, &o->diagnostic, &d.style);
    }
    doc_record(&d, NULL);
    doc_text(&d, "file", file);
    doc_integer(&d, "line", line);
    doc_text(&d, "label", s ? s->label : NULL);
    add_details(&d, s, o, ctx);
    doc_close(&d);
    text_add_escaped(&name, file, format);
    if (format == FORMAT_JUNIT) {
        text_printf(text, "    <testcase name=\"line %ld: ", line);
        add_title(text, s, o, format);
        end_test_case(text, text_view(&name), line, o, text_view(&details));
    } else if (format != FORMAT_JSON) {
        if (format == FORMAT_TEXT)
            text_add_coloured(text, (const char *[]){"PASS ", "FAIL ", "ERROR"}[o->verdict],
                              o->verdict == VERDICT_PASS ? COLOUR_GREEN : COLOUR_RED, style);
        text_printf(text, line > 0 ? " %s:%ld: " : " %s: ", text_view(&name), line);
        add_title(text, s, o, format);
        text_add_char(text, '\n');
        add_lines(text, format == FORMAT_TAP ? "# " : "      ", text_view(&details));
    }
}
