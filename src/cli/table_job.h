/* What the parts of `table` share. */
#ifndef CLI_TABLE_JOB_H
#define CLI_TABLE_JOB_H

#include "cli/table_loops.h"
#include "report/plot.h"

enum { MOST_NOTATIONS = 4 };

typedef struct {
    char *header;
    bool is_raw;    /* the header is markup */
    char place[32]; /* its name in errors */
    expression *expression;
} table_column;

typedef struct {
    number_notation kind;
    long digits;
    const char *suffix; /* of the header */
} table_notation;

typedef struct {
    invocation *run;
    table_loops loops;
    table_column *column; /* one for each operand */

    /* Each column is shown in each of these, side by side. */
    int notation_count;
    table_notation notation[MOST_NOTATIONS];

    long rows, rows_done;   /* of the shard */
    long next_row, end_row; /* those that this process has not started */
    report_table table;     /* only its headers, until the rows are done */
    text_buffer drafts;     /* see report/column.h */
    long pivot; /* the name along the top, or -1. Each row's drafts end in its value, as text. */

    bool is_plotted;
    long x_name;
    plot plot;          /* only its axes, until the rows are done */
    text_buffer points; /* for each row and column: a recorded_point and its line's name */

    /* The rows from next_row to `end` go to workers, in slices that are cut where `loop` moves. */
    struct {
        long end, loop, slices;
    } split;
    bool is_in_row; /* so that an error can say which */
    int exit_status;
} table_job;

/* Where part i of `parts` starts, among `count` rows. */
static inline long row_share(long count, long i, long parts)
{
    return count / parts * i + FLINT_MIN(i, count % parts);
}

/* The first loads the model and lists the shard's rows. The second calls it under the limits,
 * computes those rows, and returns an exit status. */
emc_status table_prepare(table_job *job);
int table_compute(table_job *job);

/* Parses the columns, and fills the table's headers. */
emc_status columns_prepare(table_job *job);
void columns_clear(table_job *job);

/* Adds the header of the k-th of all columns and notations to a table, with some more text. */
void columns_add_header(report_table *table, const table_job *job, long k, const char *more);

/* Adds a row to the drafts and to the points. */
emc_status columns_add_row(table_job *job, long row);

/* Makes the table from the drafts, with the pivot's values along the top. */
emc_status table_pivot(table_job *job);

/* Call the first with the first row set. */
emc_status plot_prepare(table_job *job);
emc_status plot_record(table_job *job, long column, const emc_label *value);
emc_status plot_draw(text_buffer *svg, table_job *job);

#endif
