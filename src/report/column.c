#include "report/column.h"

#include "base/memory.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A draft is its kind and a terminated text: markup, or for the last three a decimal as plain text.
 * A rounded integer is followed by a second text, its markup in full. */
typedef enum {
    DRAFT_TEXT = CELL_TEXT,
    DRAFT_NUMBER = CELL_NUMBER,
    DRAFT_INFINITY = 'i',
    DRAFT_DECIMAL = 'd',
    DRAFT_DOUBLE = 'f', /* whose last zeros are not significant */
    DRAFT_ROUNDED_INTEGER = 'r'
} draft_kind;

typedef struct {
    draft_kind kind;
    const char *text, *in_full;
} draft;

static draft take_draft(const char **at)
{
    draft d = {(draft_kind)(*at)[0], *at + 1, NULL};
    *at = strchr(d.text, '\0') + 1;
    if (d.kind == DRAFT_ROUNDED_INTEGER) {
        d.in_full = *at + 1;
        *at = strchr(d.in_full, '\0') + 1;
    }
    return d;
}

static bool is_decimal_draft(draft d)
{
    return d.kind == DRAFT_DECIMAL || d.kind == DRAFT_DOUBLE || d.kind == DRAFT_ROUNDED_INTEGER;
}

/* The cell of a table is a draft of text or of a number. */
static emc_status add_finished(text_buffer *drafts, const emc_label *value, report_style style,
                               emc_context *ctx)
{
    report_table table = {.format = style.format, .cells = *drafts};
    long start = drafts->length;
    emc_status status = table_add_value(&table, value, style, ctx);
    *drafts = table.cells;
    if (status == EMC_OK && value_is_inf(value))
        drafts->bytes[start] = DRAFT_INFINITY;
    return status;
}

/* *integer is a new label, or NULL. A real is examined only if it lies at an integer. */
static emc_status find_integer(emc_label **integer, scalar x, emc_context *ctx)
{
    SCALAR(simple);
    scalar_set(&simple, x);
    if (scalar_is_real(x)) {
        SCALAR(nearest);
        double rough;
        TRY(scalar_double(&rough, x, ctx));
        fmpz_set_d(fmpq_numref(&nearest.fraction), isfinite(rough) ? round(rough) : 0);
        if (!scalar_plainly_unequal(x, nearest))
            scalar_simplify(&simple, ctx);
    }
    *integer = scalar_is_integer(simple) ? label_take_scalar(&simple) : NULL;
    return EMC_OK;
}

emc_status draft_add_value(text_buffer *drafts, const emc_label *value, report_style style,
                           emc_context *ctx)
{
    const styled_number *own = value_get_style(value);
    if (own && own->digits == 0)
        style.digits = 0;
    if (value_get_kind(value) != VALUE_NUMBER || style.notation == NUMBER_HEX ||
        !(own || style_is_rounded(&style)))
        return add_finished(drafts, value, style, ctx);

    long start = drafts->length;
    report_style plain = style;
    plain.format = FORMAT_TEXT;
    text_add_char(drafts, style.notation == NUMBER_DOUBLE ? DRAFT_DOUBLE : DRAFT_DECIMAL);
    TRY(report_value(drafts, value, plain, ctx));
    const char *text = text_view(drafts) + start + 1;
    if (!isdigit((unsigned char)text[*text == '-']) ||
        text[strspn(text, "0123456789.e-")] != '\0') {
        drafts->length = start;
        return add_finished(drafts, value, style, ctx);
    }
    text_add_char(drafts, '\0');

    OWNED(emc_label_release) emc_label *integer = NULL;
    if (!own && style.notation != NUMBER_DOUBLE)
        TRY(find_integer(&integer, value_scalar(value), ctx));
    if (!integer)
        return EMC_OK;
    drafts->bytes[start] = DRAFT_ROUNDED_INTEGER;
    return add_finished(drafts, integer, style_with(style, NUMBER_FULL, 0), ctx);
}

static void add_latex_numeral(text_buffer *text, const char *numeral)
{
    int length = (int)strcspn(numeral, "eE/"), sign = *numeral == '-';
    const char *rest = numeral + length + 1;
    if (numeral[length] == '/')
        text_printf(text, "$%s\\frac{%.*s}{%s}$", sign ? "-" : "", length - sign, numeral + sign,
                    rest);
    else if (numeral[length])
        text_printf(text, "$%.*s \\times 10^{%ld}$", length, numeral, strtol(rest, NULL, 10));
    else
        text_printf(text, "$%s$", numeral);
}

void draft_add_numeral(text_buffer *drafts, const char *numeral, report_format format)
{
    text_add_char(drafts, DRAFT_NUMBER);
    text_add_repeated(drafts, '"', format == FORMAT_JSON);
    (format == FORMAT_LATEX ? add_latex_numeral : text_add)(drafts, numeral);
    text_add_repeated(drafts, '"', format == FORMAT_JSON);
    text_add_char(drafts, '\0');
}

void draft_add_markup(text_buffer *drafts, const char *markup)
{
    text_add_char(drafts, DRAFT_TEXT);
    text_add_bytes(drafts, markup, (long)strlen(markup) + 1);
}

/* The power of 10 that a decimal's last digit is worth. */
static long last_place(const char *text)
{
    const char *end = text + strcspn(text, "e"), *point = strchr(text, '.');
    return (*end ? strtol(end + 1, NULL, 10) : 0) - (point ? end - point - 1 : 0);
}

/* What a column holds. */
typedef struct {
    bool has_other_numbers; /* than rounded integers and inf */
    bool has_plain, has_exponent, has_uneven_places;
    long place; /* of the latest decimal's last digit */
} column_survey;

static void survey_draft(column_survey *column, draft d)
{
    column->has_other_numbers |=
        d.kind == DRAFT_NUMBER || d.kind == DRAFT_DECIMAL || d.kind == DRAFT_DOUBLE;
    if (!is_decimal_draft(d) || strcmp(d.text, "0") == 0)
        return;
    long place = last_place(d.text);
    column->has_uneven_places |=
        (column->has_plain || column->has_exponent) && place != column->place;
    column->place = place;
    *(strchr(d.text, 'e') ? &column->has_exponent : &column->has_plain) = true;
}

/* Writes a decimal again, with one digit before the point and an exponent, or with no exponent. */
static void add_restyled(text_buffer *text, draft d, bool with_exponent)
{
    SCOPED(text_clear) text_buffer digits = {0};
    for (const char *at = d.text; *at && *at != 'e'; at++)
        if (isdigit((unsigned char)*at) && (digits.length > 0 || *at != '0'))
            text_add_char(&digits, *at);
    long place = last_place(d.text), whole = digits.length + place;
    while (d.kind == DRAFT_DOUBLE && digits.length > 1 && digits.bytes[digits.length - 1] == '0')
        digits.length--;
    text_add_repeated(text, '-', *d.text == '-');
    if (digits.length == 0) {
        text_add(text, with_exponent ? "0" : d.text);
    } else if (with_exponent) {
        const char *first = text_view(&digits);
        text_printf(text, "%c%s%se%ld", *first, first[1] ? "." : "", first + 1, whole - 1);
    } else {
        text_add(text, "0.");
        text_add_repeated(text, '0', -whole);
        text_add(text, text_view(&digits));
    }
}

/* Decimals that were all rounded to the same places line up without exponents. */
static void add_draft(report_table *table, draft d, const column_survey *column)
{
    if (!is_decimal_draft(d)) {
        table_add_markup(table, d.text, d.kind == DRAFT_TEXT ? CELL_TEXT : CELL_NUMBER);
        return;
    }
    if (!column->has_other_numbers) {
        table_add_markup(table, d.in_full, CELL_NUMBER);
        return;
    }
    SCOPED(text_clear) text_buffer restyled = {0};
    if (column->has_plain && column->has_exponent &&
        column->has_uneven_places != (strchr(d.text, 'e') != NULL))
        add_restyled(&restyled, d, column->has_uneven_places);
    draft_add_numeral(&table->cells, restyled.length > 0 ? text_view(&restyled) : d.text,
                      table->format);
}

void table_add_drafts(report_table *table, const text_buffer *drafts)
{
    OWNED(deallocate) column_survey *column = allocate(table->columns, sizeof *column);
    const char *first = text_view(drafts), *end = first + drafts->length, *at = first;
    for (long k = 0; at < end; k++)
        survey_draft(column + k % table->columns, take_draft(&at));
    at = first;
    for (long k = 0; at < end; k++)
        add_draft(table, take_draft(&at), column + k % table->columns);
}
