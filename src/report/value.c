#include "report/value.h"

#include "label/space.h"
#include "lang/value/print.h"
#include "report/table.h"

#include <ctype.h>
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

typedef struct {
    value_printer printer; /* first, so that its hooks can find the rest */
    digit_queue queue;
    report_style style;
} styled_printer;

/* Words that are already in the language's syntax. */
static void add_words(text_buffer *text, const char *words, report_format format)
{
    text_add(text, format == FORMAT_LATEX ? "\\mbox{" : "");
    text_add_escaped(text, words, format);
    text_add(text, format == FORMAT_LATEX ? "}" : "");
}

static void add_name(value_printer *p, const char *name)
{
    add_words(p->text, name, ((styled_printer *)p)->style.format);
}

/* A string, a boolean or a function. */
static emc_status print_word(value_printer *p, const emc_label *v, report_format format)
{
    value_kind kind = value_get_kind(v);
    if (kind == VALUE_BOOLEAN && format != FORMAT_LATEX)
        return text_add_value(p->text, v, p->ctx);
    SCOPED(text_clear) text_buffer words = {0};
    bool is_bare = kind == VALUE_STRING && !(format & (FORMAT_TEXT | FORMAT_MARKDOWN));
    if (!is_bare)
        TRY(text_add_value(&words, v, p->ctx));
    add_name(p, is_bare ? emc_label_get_string(v) : text_view(&words));
    return EMC_OK;
}

/* A rough look leaves alone only the states that are integers. A plain label comes with no context,
 * which report_number does without. */
static emc_status print_number(styled_printer *s, const emc_label *v)
{
    if (!s->printer.ctx && !scalar_is_rational(value_scalar(v))) {
        scalar x = value_scalar(v);
        report_number(s->printer.text, &x.fraction, s->style);
        return EMC_OK;
    }
    if (!s->printer.is_verbatim || (s->style.notation == NUMBER_ROUGH && !label_is_small(v)))
        return queue_number(&s->queue, v, &s->style, s->printer.ctx);
    return queue_number(&s->queue, v, &(report_style){.format = s->style.format}, s->printer.ctx);
}

/* An array needs no package and has no limit on its columns, unlike pmatrix. */
static emc_status print_latex_list(value_printer *p, const emc_label *list)
{
    if (!value_is_matrix(list))
        return print_list(p, list, (list_marks){"\\left(", ", ", "\\right)"});
    text_printf(p->text, "\\left(\\begin{array}{*{%ld}{c}} ", tuple_length(tuple_item(list, 0)));
    for (long i = 0; i < tuple_length(list); i++)
        TRY(print_list(p, tuple_item(list, i), (list_marks){i ? " \\\\[2pt] " : "", " & ", ""}));
    text_add(p->text, " \\end{array}\\right)");
    return EMC_OK;
}

static emc_status print_field(value_printer *p, const emc_label *v, report_style style)
{
    SCOPED(text_clear) text_buffer field = {0};
    style = p->is_verbatim ? style_with(style, NUMBER_FULL, 0) : style;
    style.format = FORMAT_TEXT;
    TRY(report_value(&field, v, style, p->ctx));
    text_add_escaped(p->text, text_view(&field), FORMAT_CSV);
    return EMC_OK;
}

/* An expression may hold a comma, or start as a spreadsheet's formula does. A decimal stays bare.
 */
static emc_status print_expression_field(styled_printer *s, const emc_label *v)
{
    SCOPED(text_clear) text_buffer field = {0};
    report_style style = s->printer.is_verbatim ? style_with(s->style, NUMBER_FULL, 0) : s->style;
    style.format = FORMAT_TEXT;
    TRY(report_value(&field, v, style, s->printer.ctx));
    const char *words = text_view(&field);
    if (isdigit((unsigned char)words[*words == '-']) && !strpbrk(words, " (*^"))
        text_add(s->printer.text, words);
    else
        text_add_escaped(s->printer.text, words, FORMAT_CSV);
    return EMC_OK;
}

static emc_status print_styled(value_printer *p, const emc_label *v)
{
    styled_printer *s = (styled_printer *)p;
    report_format format = s->style.format;
    value_kind kind = value_get_kind(v);
    if (kind == VALUE_NUMBER && format == FORMAT_CSV && !scalar_is_rational(value_scalar(v)))
        return print_expression_field(s, v);
    if (kind == VALUE_NUMBER)
        return print_number(s, v);
    if (kind != VALUE_LIST && kind != VALUE_MODEL)
        return print_word(p, v, format);
    if (format == FORMAT_CSV)
        return print_field(p, v, s->style);
    if (kind == VALUE_MODEL)
        return print_model(p, v, format == FORMAT_JSON);
    return format == FORMAT_LATEX ? print_latex_list(p, v)
                                  : print_list(p, v, (list_marks){"[", ", ", "]"});
}

static styled_printer printer_for(text_buffer *text, text_sink *sink, report_style style,
                                  emc_context *ctx)
{
    return (styled_printer){{text, ctx, .print = print_styled, .add_name = add_name},
                            {text, sink, .threads = style.threads},
                            style};
}

static void printer_finish(styled_printer *s)
{
    digit_queue_finish(&s->queue);
}

emc_status report_value(text_buffer *text, const emc_label *value, report_style style,
                        emc_context *ctx)
{
    SCOPED(printer_finish) styled_printer s = printer_for(text, NULL, style, ctx);
    return print_styled(&s.printer, value);
}

/* A plain label cannot fail to print, so this needs no context. */
void report_label(text_buffer *text, const emc_label *a, report_format format)
{
    if (label_kind(a) == EMC_LABEL_STRING)
        add_words(text, emc_label_get_string(a), format);
    else
        report_value(text, a, (report_style){.format = format}, NULL);
}

/* An item that is a list fills the fields of its row. */
static emc_status print_csv_rows(value_printer *p, const emc_label *list)
{
    p->is_verbatim = list->lists_states;
    for (long i = 0; i < tuple_length(list); i++) {
        const emc_label *row = tuple_item(list, i);
        TRY(value_get_kind(row) == VALUE_LIST ? print_list(p, row, (list_marks){"", ",", ""})
                                              : print_styled(p, row));
        text_add_char(p->text, '\n');
    }
    return EMC_OK;
}

/* Each row has its name and then its item, under `title`, or with no title the item's entries.
 * Names are a list of plain labels, or NULL for the indices. */
static emc_status print_named_rows(styled_printer *s, const char *corner, const char *title,
                                   const emc_label *names, const emc_label *rows)
{
    SCOPED(table_clear) report_table table = {.format = s->style.format};
    table_add_text(&table, corner);
    if (title)
        table_add_text(&table, title);
    for (long j = 0; !title && j < tuple_length(tuple_item(rows, 0)); j++)
        table_add_label(&table, names ? tuple_item(names, j) : label_small(j));
    table_end_headers(&table);
    for (long i = 0; i < tuple_length(rows); i++) {
        const emc_label *row = tuple_item(rows, i);
        bool is_verbatim = rows->lists_states || (!title && row->lists_states);
        report_style style = is_verbatim ? style_with(s->style, NUMBER_FULL, 0) : s->style;
        table_add_label(&table, names ? tuple_item(names, i) : label_small(i));
        for (long j = 0; j < table.columns - 1; j++)
            TRY(table_add_value(&table, title ? row : tuple_item(row, j), style, s->printer.ctx));
    }
    text_add_table(s->printer.text, &table);
    return EMC_OK;
}

static const emc_label *part_named(const description *d, const char *key)
{
    for (int i = 0; i < d->count; i++)
        if (strcmp(d->part[i].key, key) == 0)
            return d->part[i].value;
    return NULL;
}

emc_status report_result(text_buffer *text, text_sink *sink, const emc_label *value,
                         report_style style, emc_context *ctx)
{
    SCOPED(printer_finish) styled_printer s = printer_for(text, sink, style, ctx);
    SCOPED(description_clear) description d = {0};
    value_kind kind = value_get_kind(value);
    if (kind == VALUE_MODEL && (style.format & (FORMAT_CSV | FORMAT_MARKDOWN | FORMAT_LATEX)))
        TRY(value_describe(&d, value, ctx));
    const emc_label *values = part_named(&d, "values"), *states = part_named(&d, "states");
    if (values && part_named(&d, "probs"))
        return print_named_rows(&s, "value", "prob", values, part_named(&d, "probs"));
    if (states && part_named(&d, "matrix"))
        return print_named_rows(&s, "", NULL, states, part_named(&d, "matrix"));
    if (kind == VALUE_LIST && style.format == FORMAT_CSV)
        return print_csv_rows(&s.printer, value);
    if (kind == VALUE_LIST && style.format == FORMAT_MARKDOWN)
        return print_named_rows(&s, "index", value_is_matrix(value) ? NULL : "value", NULL, value);
    text_add(text, style.format == FORMAT_LATEX ? "$" : "");
    TRY(print_styled(&s.printer, value));
    text_add(text, style.format == FORMAT_LATEX ? "$\n" : "\n");
    return EMC_OK;
}

void json_add_notes(text_buffer *json, const emc_space *notes)
{
    if (json->bytes[json->length - 1] != '}' || !notes || emc_space_size(notes) == 0)
        return;
    json->length--;
    for (long k = 0; k < emc_space_size(notes); k++) {
        text_add(json, k == 0 ? ", \"notes\": [" : ", ");
        report_label(json, emc_space_label(notes, k), FORMAT_JSON);
    }
    text_add(json, "]}");
}
