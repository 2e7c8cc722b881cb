/* Tables in aligned text, CSV, JSON (an object per row), Markdown and LaTeX (booktabs). Add the
 * cells row by row. A column that holds only numbers is aligned right. */
#ifndef REPORT_TABLE_H
#define REPORT_TABLE_H

#include "report/value.h"

typedef enum { CELL_TEXT = 't', CELL_NUMBER = 'n' } cell_kind;

/* Start it with its format. */
typedef struct {
    report_format format;
    long columns;
    long indent;                /* of each line, in text */
    text_buffer headers, cells; /* for each: its kind, its markup and a terminator */
    text_buffer spans;          /* lines of LaTeX above the headers */
} report_table;

void table_clear(report_table *table);

/* Text is escaped; markup is already in the table's format. A lone string loses its quotes. */
void table_add_text(report_table *table, const char *string);
void table_add_markup(report_table *table, const char *markup, cell_kind kind);
void table_add_number(report_table *table, const fmpq_t x, report_style style);
void table_add_label(report_table *table, const emc_label *a);
emc_status table_add_value(report_table *table, const emc_label *value, report_style style,
                           emc_context *ctx);

/* Makes the cells so far the headers, which gives the number of columns. */
void table_end_headers(report_table *table);

/* Whole lines. Cost: linear in the text. */
void text_add_table(text_buffer *text, const report_table *table);

#endif
