#include "report/document.h"

/* Starts a member of the open record or list, if JSON shows it. */
static bool start_member(document *d, const char *key)
{
    bool in_record = d->depth > 0 && d->closer[d->depth - 1] == '}';
    if (doc_is_page(d) || (in_record && !key))
        return false;
    text_add(d->out, d->follows ? ", " : "");
    if (in_record)
        text_printf(d->out, "\"%s\": ", key);
    return d->follows = true;
}

static void open_branch(document *d, const char *key, const char brackets[2])
{
    if (start_member(d, key)) {
        text_add_char(d->out, brackets[0]);
        d->closer[d->depth++] = brackets[1];
        d->follows = false;
    }
}

void doc_record(document *d, const char *key)
{
    open_branch(d, key, "{}");
}

void doc_list(document *d, const char *key)
{
    open_branch(d, key, "[]");
}

void doc_close(document *d)
{
    if (doc_is_page(d))
        return;
    text_add_char(d->out, d->closer[--d->depth]);
    d->follows = d->depth > 0;
}

document doc_begin(text_buffer *out, report_style style)
{
    document d = {.out = out, .style = style};
    doc_record(&d, NULL);
    return d;
}

void doc_end(document *d, const emc_space *notes)
{
    if (notes && emc_space_size(notes) > 0)
        doc_states(d, "notes", notes, NULL, emc_space_size(notes));
    doc_close(d);
    text_add(d->out, doc_is_page(d) ? "" : "\n");
}

void doc_table(document *d, const char *key, const char *const *headers, int count)
{
    report_table *page = &d->table.page;
    *page = (report_table){.format = d->style.format, .indent = 2};
    d->table.columns = count;
    d->table.cells = 0;
    d->table.has_records = key != NULL;
    for (int i = 0; i < count; i++) {
        d->table.is_shown[i] = headers[i] != NULL;
        if (headers[i])
            table_add_markup(page, headers[i], CELL_TEXT);
    }
    table_end_headers(page);
    if (headers[0] && !*headers[0])
        text_clear(&page->headers);
    if (key)
        doc_list(d, key);
}

void doc_end_table(document *d)
{
    long rows = d->table.cells / d->table.columns, hidden = d->most_rows ? rows - d->most_rows : 0;
    bool is_latex = d->style.format == FORMAT_LATEX;
    if (d->table.has_records && rows > 0)
        doc_close(d);
    if (d->table.has_records)
        doc_close(d);
    if (doc_is_page(d) && rows > 0) {
        text_add(d->out, is_latex ? "\\begin{center}\n" : "");
        text_add_table(d->out, &d->table.page);
        text_add(d->out, is_latex ? "\\end{center}\n" : "");
    }
    if (hidden > 0)
        doc_printf(d, "  and %ld more row%s\n", hidden, plural(hidden, "s"));
    d->is_cut |= hidden > 0;
    table_clear(&d->table.page);
    d->table.columns = 0;
}

bool doc_shows_row(const document *d)
{
    return d->most_rows == 0 || d->table.cells < d->most_rows * d->table.columns;
}

typedef enum { NOWHERE, IN_JSON, IN_CELL } value_place;

/* Says where the next value goes, and writes what comes before it. */
static value_place start_value(document *d, const char *key)
{
    if (d->table.columns == 0)
        return start_member(d, key) ? IN_JSON : NOWHERE;
    bool is_first = d->table.cells == 0, shows_row = doc_shows_row(d);
    long column = d->table.cells++ % d->table.columns;
    if (doc_is_page(d))
        return d->table.is_shown[column] && shows_row ? IN_CELL : NOWHERE;
    if (d->table.has_records && column == 0) {
        if (!is_first)
            doc_close(d);
        doc_record(d, NULL);
    }
    return start_member(d, key) ? IN_JSON : NOWHERE;
}

void doc_markup(document *d, const char *key, const char *markup, cell_kind kind)
{
    value_place place = start_value(d, key);
    if (place == IN_JSON)
        text_add(d->out, markup ? markup : "null");
    else if (place == IN_CELL)
        table_add_markup(&d->table.page, markup ? markup : "", kind);
}

void doc_label(document *d, const char *key, const emc_label *a)
{
    value_place place = a ? start_value(d, key) : NOWHERE;
    if (!a)
        doc_markup(d, key, NULL, CELL_TEXT);
    else if (place == IN_JSON)
        report_label(d->out, a, FORMAT_JSON);
    else if (place == IN_CELL)
        table_add_label(&d->table.page, a);
}

void doc_number_as(document *d, const char *key, const fmpq *x, report_style style)
{
    value_place place = x ? start_value(d, key) : NOWHERE;
    if (!x)
        doc_null(d, key);
    else if (place == IN_JSON)
        report_number(d->out, x, style);
    else if (place == IN_CELL)
        table_add_number(&d->table.page, x, style);
}

void doc_text(document *d, const char *key, const char *text)
{
    OWNED(emc_label_release) emc_label *a = text ? emc_label_string(text) : NULL;
    doc_label(d, key, a);
}

void doc_integer(document *d, const char *key, long n)
{
    char digits[24];
    snprintf(digits, sizeof digits, "%ld", n);
    doc_markup(d, key, digits, CELL_NUMBER);
}

void doc_figure(document *d, const char *key, double x, int digits)
{
    if (doc_is_page(d))
        doc_markup(d, key, figure_brief(x, digits).text, CELL_NUMBER);
    else
        doc_text(d, key, figure_brief(x, digits).text);
}

void doc_numbers(document *d, const char *key, const fmpq *x, long count)
{
    if (!start_member(d, key))
        return;
    text_add(d->out, x ? "[" : "null");
    report_numbers(d->out, x, x ? count : 0, d->style);
    text_add(d->out, x ? "]" : "");
}

void doc_states(document *d, const char *key, const emc_space *S, const long *indices, long count)
{
    doc_list(d, key);
    for (long k = 0; k < count && start_member(d, NULL); k++)
        report_label(d->out, emc_space_label(S, indices ? indices[k] : k), FORMAT_JSON);
    doc_close(d);
}

void doc_heading(document *d, const char *title)
{
    report_format format = d->style.format;
    doc_printf(d, "%s", d->out->length > 0 ? "\n" : "");
    doc_printf(d, "%s",
               format == FORMAT_LATEX      ? "\\subsection*{"
               : format == FORMAT_MARKDOWN ? "## "
                                           : "");
    if (format == FORMAT_TEXT)
        text_add_coloured(d->out, title, COLOUR_BOLD, &d->style);
    else if (doc_is_page(d))
        text_add_escaped(d->out, title, format);
    doc_printf(d, format == FORMAT_LATEX ? "}\n\n" : "\n\n");
}

void doc_verdict(document *d, bool passed)
{
    doc_text(d, "status", passed ? "pass" : "fail");
    if (doc_is_page(d))
        text_add_coloured(d->out, passed ? "PASS" : "FAIL", passed ? COLOUR_GREEN : COLOUR_RED,
                          &d->style);
    doc_printf(d, ": ");
}
