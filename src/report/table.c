#include "report/table.h"

#include "base/memory.h"

#include <string.h>

/* A longer cell overflows its column, and does not widen every other row. */
enum { WIDEST_COLUMN = 100 };

void table_clear(report_table *table)
{
    text_clear(&table->headers);
    text_clear(&table->cells);
    text_clear(&table->spans);
}

static text_buffer *open_cell(report_table *table, cell_kind kind, bool is_math)
{
    text_add_char(&table->cells, (char)kind);
    if (is_math && table->format == FORMAT_LATEX)
        text_add_char(&table->cells, '$');
    return &table->cells;
}

static void close_cell(report_table *table, bool is_math)
{
    if (is_math && table->format == FORMAT_LATEX)
        text_add_char(&table->cells, '$');
    text_add_char(&table->cells, '\0');
}

void table_add_markup(report_table *table, const char *markup, cell_kind kind)
{
    text_add_bytes(open_cell(table, kind, false), markup, (long)strlen(markup) + 1);
}

void table_add_text(report_table *table, const char *string)
{
    text_add_escaped(open_cell(table, CELL_TEXT, false), string, table->format);
    close_cell(table, false);
}

void table_add_number(report_table *table, const fmpq_t x, report_style style)
{
    report_number(open_cell(table, CELL_NUMBER, true), x, style);
    close_cell(table, true);
}

emc_status table_add_value(report_table *table, const emc_label *value, report_style style,
                           emc_context *ctx)
{
    value_kind kind = value_get_kind(value);
    if (kind == VALUE_STRING) {
        table_add_text(table, emc_label_get_string(value));
        return EMC_OK;
    }
    text_buffer *cell = open_cell(table, kind == VALUE_NUMBER ? CELL_NUMBER : CELL_TEXT, true);
    TRY(report_value(cell, value, style, ctx));
    close_cell(table, true);
    return EMC_OK;
}

void table_add_label(report_table *table, const emc_label *a)
{
    table_add_value(table, a, (report_style){.format = table->format}, NULL);
}

void table_end_headers(report_table *table)
{
    table->headers = table->cells;
    table->cells = (text_buffer){0};
    for (long at = 0; at < table->headers.length; at++)
        table->columns += table->headers.bytes[at] == '\0';
}

typedef struct {
    long width;
    bool has_text;
} column_shape;

/* What stands before, between and after the cells of a row. */
typedef struct {
    const char *before, *between, *after;
    bool is_aligned;
} row_marks;

static void measure(column_shape *shape, long columns, const text_buffer *cells, bool is_body)
{
    for (long at = 0, i = 0; at < cells->length; i = i + 1 == columns ? 0 : i + 1) {
        const char *markup = cells->bytes + at + 1;
        long length = (long)strlen(markup);
        long width = length > 4L * WIDEST_COLUMN ? length : text_width(markup, length);
        if (width <= WIDEST_COLUMN)
            shape[i].width = FLINT_MAX(shape[i].width, width);
        shape[i].has_text |= is_body && markup[-1] == CELL_TEXT && length > 0;
        at += length + 2;
    }
}

static void add_padded(text_buffer *text, const char *markup, long length, column_shape shape)
{
    long padding = length > 4 * shape.width ? 0 : shape.width - text_width(markup, length);
    text_add_repeated(text, ' ', shape.has_text ? 0 : padding);
    text_add_bytes(text, markup, length);
    text_add_repeated(text, ' ', shape.has_text ? padding : 0);
}

static void add_rows(text_buffer *text, const report_table *table, const text_buffer *cells,
                     const column_shape *shape)
{
    report_format format = table->format;
    row_marks marks = format == FORMAT_CSV        ? (row_marks){"", ",", "\n", false}
                      : format == FORMAT_MARKDOWN ? (row_marks){"| ", " | ", " |\n", true}
                      : format == FORMAT_LATEX    ? (row_marks){"", " & ", " \\\\\n", false}
                                                  : (row_marks){"", "  ", "\n", true};
    for (long at = 0; at < cells->length;) {
        long start = text->length;
        text_add_repeated(text, ' ', format == FORMAT_TEXT ? table->indent : 0);
        for (long i = 0; i < table->columns && at < cells->length; i++) {
            const char *markup = cells->bytes + at + 1;
            long length = (long)strlen(markup);
            text_add(text, i == 0 ? marks.before : marks.between);
            add_padded(text, markup, length, marks.is_aligned ? shape[i] : (column_shape){0});
            at += length + 2;
        }
        while (format == FORMAT_TEXT && text->length > start &&
               text->bytes[text->length - 1] == ' ')
            text->length--;
        text_add(text, marks.after);
    }
}

static void add_markdown(text_buffer *text, const report_table *table, column_shape *shape)
{
    for (long i = 0; i < table->columns; i++)
        shape[i].width = FLINT_MAX(shape[i].width, 3);
    add_rows(text, table, &table->headers, shape);
    if (table->headers.length == 0) {
        for (long i = 0; i < table->columns; i++)
            text_printf(text, "| %*s ", (int)shape[i].width, "");
        text_add(text, "|\n");
    }
    for (long i = 0; i < table->columns; i++) {
        text_add(text, "| ");
        text_add_repeated(text, '-', shape[i].width - 1);
        text_add(text, shape[i].has_text ? "- " : ": ");
    }
    text_add(text, "|\n");
    add_rows(text, table, &table->cells, shape);
}

/* Fractions in neighbouring rows would touch without the extra height. */
static void add_latex(text_buffer *text, const report_table *table, const column_shape *shape)
{
    text_add(text, "{\\renewcommand{\\arraystretch}{1.3}%\n\\begin{tabular}{");
    for (long i = 0; i < table->columns; i++)
        text_add_char(text, shape[i].has_text ? 'l' : 'r');
    text_add(text, "}\n\\toprule\n");
    if (table->headers.length > 0)
        text_add(text, text_view(&table->spans));
    add_rows(text, table, &table->headers, shape);
    if (table->headers.length > 0)
        text_add(text, "\\midrule\n");
    add_rows(text, table, &table->cells, shape);
    text_add(text, "\\bottomrule\n\\end{tabular}}\n");
}

static void add_json(text_buffer *text, const report_table *table)
{
    text_add_char(text, '[');
    for (long at = 0; at < table->cells.length;) {
        text_add(text, at == 0 ? "\n  {" : ",\n  {");
        for (long key = 0; key < table->headers.length;) {
            const char *name = table->headers.bytes + key + 1,
                       *markup = table->cells.bytes + at + 1;
            text_add(text, key == 0 ? "" : ", ");
            text_add(text, name);
            text_add(text, ": ");
            text_add(text, markup);
            key += (long)strlen(name) + 2;
            at += (long)strlen(markup) + 2;
        }
        text_add_char(text, '}');
    }
    text_add(text, table->cells.length > 0 ? "\n]\n" : "]\n");
}

void text_add_table(text_buffer *text, const report_table *table)
{
    OWNED(deallocate) column_shape *shape = allocate(table->columns, sizeof *shape);
    measure(shape, table->columns, &table->headers, false);
    measure(shape, table->columns, &table->cells, true);
    if (table->format == FORMAT_JSON) {
        add_json(text, table);
    } else if (table->format == FORMAT_MARKDOWN) {
        add_markdown(text, table, shape);
    } else if (table->format == FORMAT_LATEX) {
        add_latex(text, table, shape);
    } else {
        add_rows(text, table, &table->headers, shape);
        add_rows(text, table, &table->cells, shape);
    }
}
