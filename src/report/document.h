/* A report is a tree of records, lists and tables with values at its leaves, and with headings and
 * words among them. It is described once, from top to bottom, and written as it is described:
 *
 *   - JSON shows the records and lists, with each value that has a key or stands in a list;
 *   - a page (text, Markdown or LaTeX) shows the headings, the words and the cells of tables.
 *
 *     DOC_TABLE(d, "labels", "label", "states");    label  states    "labels": [
 *     doc_text(d, "name", "goal");                  goal        2      {"name": "goal",
 *     doc_count(d, "count", 2);                                         "count": "2"}]
 *     doc_end_table(d);
 *
 * A NULL value is null in JSON and an empty cell on a page. */
#ifndef REPORT_DOCUMENT_H
#define REPORT_DOCUMENT_H

#include "report/table.h"

enum { DOC_DEPTH = 8, DOC_COLUMNS = 8 };

/* A part of a report starts as {.out = text, .style = style}. */
typedef struct {
    text_buffer *out;
    report_style style;
    long most_rows; /* that a page shows of each table; 0 for all */
    bool is_cut;    /* whether the page left something out */

    char closer[DOC_DEPTH]; /* of each open record or list */
    int depth;
    bool follows; /* whether the innermost has a member yet */
    struct {
        int columns; /* 0 if no table is open */
        long cells;
        bool has_records, is_shown[DOC_COLUMNS];
        report_table page;
    } table;
} document;

static inline bool doc_is_page(const document *d)
{
    return d->style.format != FORMAT_JSON;
}

/* A whole report is one record, on one line. It ends with the notes, which may be NULL, if any. */
document doc_begin(text_buffer *out, report_style style);
void doc_end(document *d, const emc_space *notes);

void doc_record(document *d, const char *key);
void doc_list(document *d, const char *key);
void doc_close(document *d);

/* The values that follow fill the table row by row. A page shows the columns whose header is not
 * NULL, and shows no headers if the first is "". In JSON a table with a key is a list of records;
 * the values of one without stand in the record around it. */
#define STRINGS(...)                                                                               \
    (const char *[]){__VA_ARGS__}, sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *)
#define DOC_TABLE(d, key, ...) doc_table(d, key, STRINGS(__VA_ARGS__))
void doc_table(document *d, const char *key, const char *const *headers, int count);
void doc_end_table(document *d);

/* Whether the next cell is within `most_rows`, and so worth working out. */
bool doc_shows_row(const document *d);

/* Values. In JSON each number is a string, but for that of doc_integer. Markup is already in the
 * document's format. */
void doc_markup(document *d, const char *key, const char *markup, cell_kind kind);
void doc_text(document *d, const char *key, const char *text);
void doc_label(document *d, const char *key, const emc_label *a);
void doc_integer(document *d, const char *key, long n);
void doc_figure(document *d, const char *key, double x, int digits);
void doc_number_as(document *d, const char *key, const fmpq *x, report_style style);
#define doc_number(d, key, x) doc_number_as(d, key, x, (d)->style)
#define doc_count(d, key, n) doc_label(d, key, label_small(n))
#define doc_truth(d, key, truth) doc_label(d, key, label_boolean(truth))
#define doc_null(d, key) doc_label(d, key, NULL)

/* Lists for JSON, which are never cells. NULL numbers are null; NULL indices are 0..count-1. */
void doc_numbers(document *d, const char *key, const fmpq *x, long count);
void doc_states(document *d, const char *key, const emc_space *S, const long *indices, long count);

/* For a page. The verdict is "PASS: " or "FAIL: ", and in JSON the key "status". */
#define doc_printf(d, ...) (doc_is_page(d) ? text_printf((d)->out, __VA_ARGS__) : (void)0)
void doc_heading(document *d, const char *title);
void doc_verdict(document *d, bool passed);

#endif
