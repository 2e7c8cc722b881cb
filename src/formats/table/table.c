/* The rows of a table. */
#include "formats/table/table.h"

#include "base/memory.h"
#include "formats/text/bulk.h"

#include <limits.h>

/* The usual field is a bare number that runs up to its delimiter, and is read in one pass. */
static inline bool take_cell(cell *c, span *line, char delimiter)
{
    const char *at = line->at, *end = line->end;
    while (at < end && *at == ' ')
        at++;
    const char *stop = cell_scan(c, at, end, delimiter == ',' ? '.' : ',');
    if (stop && (stop == end || *stop == delimiter)) {
        line->at = stop + (stop < end);
        return true;
    }
    if (stop)
        cell_clear(c);
    span field;
    take_field(&field, line, delimiter);
    return cell_parse(c, field) && !(span_is_empty(field) && span_is_empty(*line));
}

static bool take_empty_fields(span *line, long count, char delimiter)
{
    for (span field; count > 0 && !span_is_empty(*line); count--) {
        take_field(&field, line, delimiter);
        if (!span_is_empty(field))
            return false;
    }
    return true;
}

/* Keeps the cells of a line as row i, and says whether it was a whole row. */
static bool read_row(grid *s, span line, long i, long number, const table *t)
{
    char delimiter = t->layout.delimiter;
    if (!take_empty_fields(&line, t->layout.margin, delimiter))
        return false;
    span after_name = line;
    take_field(&t->side[i], &after_name, delimiter);
    if (t->layout.named)
        line = after_name;
    for (long j = 0, columns = t->grid->columns; j < columns; j++) {
        if (!take_cell(grid_next(s), &line, delimiter))
            return false;
        grid_keep_dense(s, i, j, number);
    }
    return take_empty_fields(&line, LONG_MAX, delimiter);
}

static bool read_plain_row(grid *part, source *in, long index, const void *data)
{
    const table *t = data;
    span line;
    return source_next_line(&line, in) && keep_table_line(&line) &&
           read_row(part, line, t->grid->rows + index, in->line, t);
}

/* A chain has about as many rows as columns, which bounds the room for their names. */
static void read_plain_rows(table *t)
{
    grid *s = t->grid;
    long most = 2 * s->columns;
    t->side = reserve(t->side, &t->side_capacity, s->rows + most, sizeof(span));
    s->rows += read_in_bulk(s, t->in, (bulk_reader){read_plain_row, t, s->columns, most});
}

static emc_status fail_interrupted(const source *in, span note)
{
    emc_status status =
        fail_at(in, note.at, "\"%s\" interrupts the rows of numbers", span_brief(note).text);
    context_hint(in->ctx, "a file holds one table, with each row on one line; if a print wrapped "
                          "it in blocks, write it as CSV instead");
    return status;
}

static emc_status read_rows(table *t)
{
    grid *s = t->grid;
    span line, note = {0};
    s->columns = t->layout.width - t->layout.named;
    while (next_table_line(&line, t->in)) {
        emc_status status = grid_reserve(s, s->columns, t->in);
        if (status)
            return status;
        long count = s->count;
        t->side = reserve(t->side, &t->side_capacity, s->rows + 1, sizeof(span));
        if (read_row(s, line, s->rows, t->in->line, t)) {
            if (note.at)
                return fail_interrupted(t->in, note);
            if (s->rows++ == 0) {
                t->first_row = line;
                read_plain_rows(t);
            }
            continue;
        }
        grid_truncate(s, count);
        status = judge_line_below(t, line);
        if (status)
            return note.at ? fail_interrupted(t->in, note) : status;
        /* pandas prints the title of the side on a line of its own, below a header that can look
         * like a row. */
        bool is_side_title = s->for_chain && s->rows <= 1 && t->fields.count == 1;
        if (!note.at && !is_side_title)
            note = span_trim(line);
    }
    return s->rows > 0 ? EMC_OK : fail_on(t->in, 0, "the file holds no rows of numbers");
}

emc_status read_table(grid *s, source *in)
{
    table t = {.grid = s, .in = in, .layout = find_layout(in, s->for_chain)};
    emc_status status = read_table_head(&t);
    if (!status)
        status = read_rows(&t);
    if (!status)
        status = grid_refuse_thousands(s, t.layout.delimiter, in);
    if (!status)
        status = settle_names(&t);
    field_list_clear(&t.fields);
    field_list_clear(&t.header);
    deallocate(t.side);
    return status;
}
