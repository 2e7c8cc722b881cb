/* Laying one loop's values along the top. Each column becomes one for each of those values, and the
 * rows that differ only in them become one. */
#include "cli/table_job.h"

#include "base/memory.h"
#include "report/column.h"

#include <string.h>

/* A cell is its kind and then its markup, as in a report_table. */
typedef const char *const *long_row;

typedef struct {
    const table_job *job;
    long names, values; /* a row of the long table has these cells, then the pivot's text */
    report_table whole;
    const char **cell;        /* of the long table, row by row */
    emc_space *sides, *tops;  /* the texts of the other loops, and of the pivot */
    long *side_row, *top_row; /* the first row that has each */
    long *row_at;             /* for each side and top: its row plus 1, or 0 */
} pivoting;

static void pivoting_clear(pivoting *p)
{
    table_clear(&p->whole);
    deallocate(p->cell);
    emc_space_release(p->sides);
    emc_space_release(p->tops);
    deallocate(p->side_row);
    deallocate(p->top_row);
    deallocate(p->row_at);
}

static long_row row_of(const pivoting *p, long row)
{
    return p->cell + row * p->whole.columns;
}

static const char *top_text(const pivoting *p, long row)
{
    return row_of(p, row)[p->names + p->values] + 1;
}

/* The place of a text among those seen, where `first_row` records the row that brought it. */
static long intern_text(emc_space *seen, long *first_row, const char *text, long row)
{
    OWNED(emc_label_release) emc_label *key = emc_label_string(text);
    long count = emc_space_size(seen), place = space_intern(seen, key);
    if (place == count)
        first_row[place] = row;
    return place;
}

static long intern_side(pivoting *p, long row)
{
    SCOPED(text_clear) text_buffer side = {0};
    for (long i = 0; i < p->names; i++)
        if (i != p->job->pivot)
            text_printf(&side, "%s\n", row_of(p, row)[i]);
    return intern_text(p->sides, p->side_row, text_view(&side), row);
}

static bool have_same_cells(const pivoting *p, long a, long b)
{
    for (long k = p->names; k < p->names + p->values; k++)
        if (strcmp(row_of(p, a)[k], row_of(p, b)[k]) != 0)
            return false;
    return true;
}

static emc_status place_rows(pivoting *p, emc_context *ctx)
{
    long rows = p->job->rows;
    OWNED(deallocate) long *side = allocate(rows, sizeof *side);
    OWNED(deallocate) long *top = allocate(rows, sizeof *top);
    for (long row = 0; row < rows; row++) {
        side[row] = intern_side(p, row);
        top[row] = intern_text(p->tops, p->top_row, top_text(p, row), row);
    }
    long sides = emc_space_size(p->sides), tops = emc_space_size(p->tops);
    TRY(require_within(ctx, EMC_MAX_ITEMS, (double)sides * (double)tops, "the pivoted table"));
    p->row_at = allocate(sides * tops, sizeof *p->row_at);
    for (long row = 0; row < rows; row++) {
        long *place = p->row_at + side[row] * tops + top[row];
        if (*place > 0 && !have_same_cells(p, *place - 1, row))
            return fail(ctx,
                        "rows %ld and %ld differ, but their loop values print alike, so --pivot "
                        "has one place for both",
                        *place, row + 1);
        *place = row + 1;
    }
    return EMC_OK;
}

static void add_cell(report_table *table, const char *cell)
{
    table_add_markup(table, cell + 1, (cell_kind)*cell);
}

/* The k-th column's header at a value of the pivot; with k = -1, the value alone. */
static void add_top(report_table *table, const pivoting *p, long k, long top)
{
    const table_job *job = p->job;
    const char *name = loops_name(&job->loops, job->pivot);
    SCOPED(text_clear) text_buffer text = {0};
    if (table->format == FORMAT_LATEX) {
        text_add_escaped(&text, name, FORMAT_LATEX);
        text_printf(&text, "~=~%s", row_of(p, p->top_row[top])[job->pivot] + 1);
        table_add_markup(table, text_view(&text), CELL_TEXT);
        return;
    }
    text_printf(&text, "%s%s=%s", k < 0 ? "" : ", ", name, top_text(p, p->top_row[top]));
    if (k < 0)
        table_add_text(table, text_view(&text));
    else
        columns_add_header(table, job, k, text_view(&text));
}

/* LaTeX has each column's header once, above its values of the pivot. */
static void add_spans(report_table *table, const pivoting *p)
{
    long tops = emc_space_size(p->tops);
    text_add_repeated(&table->spans, '&', p->names - 2);
    for (long k = 0; k < p->values; k++) {
        SCOPED(table_clear) report_table header = {.format = FORMAT_LATEX};
        columns_add_header(&header, p->job, k, "");
        text_printf(&table->spans, " & \\multicolumn{%ld}{c}{%s}", tops, header.cells.bytes + 1);
    }
    text_add(&table->spans, " \\\\\n");
    for (long k = 0, first = p->names; k < p->values; k++, first += tops)
        text_printf(&table->spans, "\\cmidrule(lr){%ld-%ld}", first, first + tops - 1);
    text_add_char(&table->spans, '\n');
}

static void add_across(report_table *table, const pivoting *p, long side, long k)
{
    for (long top = 0, tops = emc_space_size(p->tops); top < tops; top++) {
        long row = p->row_at[side * tops + top] - 1;
        if (row >= 0)
            add_cell(table, row_of(p, row)[p->names + k]);
        else
            table_add_markup(table, table->format == FORMAT_JSON ? "null" : "", CELL_NUMBER);
    }
}

static void lay_out(report_table *table, const pivoting *p)
{
    const table_job *job = p->job;
    for (long i = 0; i < p->names; i++)
        if (i != job->pivot)
            table_add_text(table, loops_name(&job->loops, i));
    for (long k = 0; k < p->values; k++)
        for (long top = 0; top < emc_space_size(p->tops); top++)
            add_top(table, p, p->values > 1 ? k : -1, top);
    table_end_headers(table);
    if (table->format == FORMAT_LATEX)
        add_spans(table, p);
    for (long side = 0; side < emc_space_size(p->sides); side++) {
        for (long i = 0; i < p->names; i++)
            if (i != job->pivot)
                add_cell(table, row_of(p, p->side_row[side])[i]);
        for (long k = 0; k < p->values; k++)
            add_across(table, p, side, k);
    }
}

/* With no other loop, the columns' headers go down the side. */
static void lay_out_transposed(report_table *table, const pivoting *p)
{
    table_add_text(table, table->format == FORMAT_JSON ? "column" : "");
    for (long top = 0; top < emc_space_size(p->tops); top++)
        add_top(table, p, -1, top);
    table_end_headers(table);
    for (long k = 0; k < p->values; k++) {
        columns_add_header(table, p->job, k, "");
        add_across(table, p, 0, k);
    }
}

emc_status table_pivot(table_job *job)
{
    report_table *table = &job->table;
    long names = loops_name_count(&job->loops), cells = job->rows * (table->columns + 1);
    SCOPED(pivoting_clear)
    pivoting p = {job,
                  names,
                  table->columns - names,
                  .whole = {.format = table->format, .columns = table->columns + 1},
                  .cell = allocate(cells, sizeof *p.cell),
                  .sides = emc_space_range(0),
                  .tops = emc_space_range(0),
                  .side_row = allocate(job->rows, sizeof(long)),
                  .top_row = allocate(job->rows, sizeof(long))};
    table_add_drafts(&p.whole, &job->drafts);
    for (long k = 0; k < cells; k++)
        p.cell[k] = k == 0 ? p.whole.cells.bytes : strchr(p.cell[k - 1], '\0') + 1;
    TRY(place_rows(&p, job->run->ctx));
    table_clear(table);
    *table = (report_table){.format = p.whole.format};
    (names > 1 ? lay_out : lay_out_transposed)(table, &p);
    return EMC_OK;
}
