#include "report/value.h"

#include "lang/value/inexact.h"
#include "lang/value/print.h"

#include <string.h>

bool value_is_matrix(const emc_label *value)
{
    if (label_kind(value) != EMC_LABEL_TUPLE || tuple_length(value) == 0 || value->depth != 2)
        return false;
    for (long i = 0; i < tuple_length(value); i++) {
        const emc_label *row = tuple_item(value, i);
        if (label_kind(row) != EMC_LABEL_TUPLE || tuple_length(row) == 0 ||
            tuple_length(row) != tuple_length(tuple_item(value, 0)))
            return false;
    }
    return true;
}

/* Words that are already in the language's syntax. */
static void add_words(text_buffer *text, const char *words, report_format format)
{
    if (format == FORMAT_LATEX)
        text_add(text, "\\mbox{");
    text_add_escaped(text, words, format);
    if (format == FORMAT_LATEX)
        text_add_char(text, '}');
}

/* A string, a boolean or a function. */
static emc_status add_word(text_buffer *text, const emc_label *value, report_format format,
                           emc_context *ctx)
{
    value_kind kind = value_get_kind(value);
    if (kind == VALUE_STRING && format != FORMAT_TEXT && format != FORMAT_MARKDOWN) {
        add_words(text, emc_label_get_string(value), format);
        return EMC_OK;
    }
    text_buffer words = {0};
    emc_status status = text_add_value(&words, value, ctx);
    if (kind == VALUE_BOOLEAN && format != FORMAT_LATEX)
        text_add(text, text_view(&words));
    else
        add_words(text, text_view(&words), format);
    text_clear(&words);
    return status;
}

/* Whether all that the value may stand for is written alike. Rounding is monotonic, so the two
 * ends decide. */
static bool rounds_alike(const emc_label *value, const report_style *style)
{
    fmpq x = value_view_number(value), radius = value_view_radius(value);
    text_buffer low = {0}, high = {0};
    fmpq_t end;
    fmpq_init(end);
    fmpq_sub(end, &x, &radius);
    report_number(&low, end, style);
    fmpq_add(end, &x, &radius);
    report_number(&high, end, style);
    bool alike = strcmp(text_view(&low), text_view(&high)) == 0;
    text_clear(&low);
    text_clear(&high);
    fmpq_clear(end);
    return alike;
}

/* A rounded number never gains digits, and loses some only where rounding twice is safe. */
static emc_status add_number(numeral_writer *writer, const emc_label *value,
                             const report_style *style, emc_context *ctx)
{
    bool is_exact = true, rounds = style->digits > 0 || style->doubles != DOUBLES_NONE;
    const decimal *d = value_get_decimal(value, &is_exact);
    if (d && (!rounds || (!is_exact && style->digits > 0 && decimal_digits(d) <= style->digits))) {
        numerals_drain(writer);
        report_rounded(writer->text, d, style);
        return EMC_OK;
    }
    fmpq x = value_view_number(value), carried = value_view_carried_radius(value);
    if (rounds && !fmpq_is_zero(&carried) && !rounds_alike(value, style)) {
        context_set_invalid(ctx, "%s comes from rounding, and is too coarse to be rounded again",
                            value_brief(value).text);
        context_hint(ctx, "ask for more with digits=");
        return EMC_INVALID;
    }
    numerals_add_number(writer, &x, style);
    return EMC_OK;
}

static emc_status add_items(numeral_writer *writer, const emc_label *list, const char *separator,
                            const report_style *style, emc_context *ctx)
{
    emc_status status = EMC_OK;
    for (long i = 0; i < tuple_length(list) && status == EMC_OK; i++) {
        if (i > 0)
            text_add(writer->text, separator);
        status = numerals_add_value(writer, tuple_item(list, i), style, ctx);
    }
    return status;
}

/* An array needs no package and has no limit on its columns, unlike pmatrix. */
static emc_status add_latex_matrix(numeral_writer *writer, const emc_label *rows,
                                   const report_style *style, emc_context *ctx)
{
    emc_status status = EMC_OK;
    text_printf(writer->text, "\\left(\\begin{array}{*{%ld}{c}} ",
                tuple_length(tuple_item(rows, 0)));
    for (long i = 0; i < tuple_length(rows) && status == EMC_OK; i++) {
        if (i > 0)
            text_add(writer->text, " \\\\[2pt] ");
        status = add_items(writer, tuple_item(rows, i), " & ", style, ctx);
    }
    text_add(writer->text, " \\end{array}\\right)");
    return status;
}

static emc_status add_list(numeral_writer *writer, const emc_label *list, const report_style *style,
                           emc_context *ctx)
{
    bool is_latex = style->format == FORMAT_LATEX;
    if (is_latex && value_is_matrix(list))
        return add_latex_matrix(writer, list, style, ctx);
    text_add(writer->text, is_latex ? "\\left(" : "[");
    emc_status status = add_items(writer, list, ", ", style, ctx);
    text_add(writer->text, is_latex ? "\\right)" : "]");
    return status;
}

static emc_status add_parts(numeral_writer *writer, const description *d, const report_style *style,
                            emc_context *ctx)
{
    bool is_json = style->format == FORMAT_JSON;
    report_style exact = style_exact(style);
    emc_status status = EMC_OK;
    for (int i = 0, shown = 0; i < d->count && status == EMC_OK; i++) {
        int flags = d->part[i].flags;
        if ((flags & PART_IMPLIED) && !is_json)
            continue;
        if (shown++ > 0)
            text_add(writer->text, ", ");
        if ((flags & PART_NAMED) || is_json) {
            add_words(writer->text, d->part[i].key, style->format);
            text_add(writer->text, is_json ? ": " : "=");
        }
        status = numerals_add_value(writer, d->part[i].value,
                                    flags & PART_VERBATIM ? &exact : style, ctx);
    }
    return status;
}

static emc_status add_model(numeral_writer *writer, const emc_label *model,
                            const report_style *style, emc_context *ctx)
{
    description d;
    emc_status status = value_describe(&d, model, ctx);
    if (status != EMC_OK)
        return status;
    bool is_json = style->format == FORMAT_JSON;
    if (!is_json)
        add_words(writer->text, d.function, style->format);
    text_add_char(writer->text, is_json ? '{' : '(');
    status = add_parts(writer, &d, style, ctx);
    text_add_char(writer->text, is_json ? '}' : ')');
    description_clear(&d);
    return status;
}

static emc_status add_as_one_field(text_buffer *text, const emc_label *value,
                                   const report_style *style, emc_context *ctx)
{
    text_buffer field = {0};
    report_style plain = *style;
    plain.format = FORMAT_TEXT;
    emc_status status = report_value(&field, value, &plain, ctx);
    text_add_escaped(text, text_view(&field), FORMAT_CSV);
    text_clear(&field);
    return status;
}

emc_status numerals_add_value(numeral_writer *writer, const emc_label *value,
                              const report_style *style, emc_context *ctx)
{
    value_kind kind = value_get_kind(value);
    if (kind == VALUE_NUMBER)
        return add_number(writer, value, style, ctx);
    if (kind != VALUE_LIST && kind != VALUE_MODEL)
        return add_word(writer->text, value, style->format, ctx);
    if (style->format == FORMAT_CSV)
        return add_as_one_field(writer->text, value, style, ctx);
    return kind == VALUE_LIST ? add_list(writer, value, style, ctx)
                              : add_model(writer, value, style, ctx);
}

emc_status report_value(text_buffer *text, const emc_label *value, const report_style *style,
                        emc_context *ctx)
{
    numeral_writer writer = {.text = text, .threads = style->threads};
    emc_status status = numerals_add_value(&writer, value, style, ctx);
    numerals_finish(&writer);
    return status;
}

/* A plain label cannot fail to print, so this needs no context. */
void report_label(text_buffer *text, const emc_label *a, const report_style *style)
{
    report_style exact = style_exact(style);
    if (label_kind(a) == EMC_LABEL_STRING)
        add_words(text, emc_label_get_string(a), style->format);
    else
        report_value(text, a, &exact, NULL);
}
