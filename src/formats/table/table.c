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
static bool read_row(grid *g, span line, long i, long number, const table *t)
{
    char delimiter = t->layout.delimiter;
    if (!take_empty_fields(&line, t->layout.indent, delimiter))
        return false;
    span after_name = line;
    take_field(&t->side[i], &after_name, delimiter);
    if (t->layout.named)
        line = after_name;
    for (long j = 0, columns = t->grid->columns; j < columns; j++) {
        if (!take_cell(grid_next(g), &line, delimiter))
            return false;
        grid_keep_dense(g, i, j, number);
    }
    return take_empty_fields(&line, LONG_MAX, delimiter);
}

static bool read_plain_row(grid *part, source *in, long index, const void *data)
{
    const table *t = data;
    span line;
    return source_next_line(&line, in) && keep_table_line(&line, in) &&
           read_row(part, line, t->grid->rows + index, in->line, t);
}

/* A chain has about as many rows as columns, which bounds the room for their names. */
static void read_plain_rows(table *t)
{
    grid *g = t->grid;
    long most = 2 * g->columns;
    t->side = reserve(t->side, &t->side_capacity, g->rows + most, sizeof(span));
    g->rows += read_in_bulk(g, t->in, (bulk_reader){read_plain_row, t, g->columns, most});
}

static emc_status fail_interrupted(const source *in, span note)
{
    return hinted(
        in, fail_at(in, note.at, "\"%s\" interrupts the rows of numbers", span_brief(note).text),
        "a file holds one table, with each row on one line; if a print wrapped it in blocks, write "
        "it as CSV instead");
}

/* What pandas prints below a Series or a frame. */
static bool is_footer(span line)
{
    static const char *const starts[] = {"dtype: ", "Name: ", "Length: ", "Freq: ", NULL};
    if (span_starts(line, "["))
        return span_ends(line, " columns]");
    return span_find(line, "dtype: ") && span_skip_any(&line, starts);
}

/* R, tibble and people say below the rows that there are more. */
static emc_status refuse_abridged(const table *t, span below)
{
    const char *mark = span_find(below, "-- omitted ");
    mark = mark ? mark : span_find(below, " more row");
    mark = mark ? mark : span_find(below, " more variable");
    source ahead = {.rest = below, .newline = t->in->newline};
    for (span line; !mark && source_next_line(&line, &ahead);)
        if (span_is_among(span_trim(line), (const char *[]){"...", "…", "⋮", NULL}))
            mark = line.at;
    if (!mark)
        return EMC_OK;
    return hinted(t->in, fail_at(t->in, mark, "this print leaves entries out"),
                  "write the whole table to a CSV file");
}

/* A chain's sums show whether it is whole. Nothing shows that of plain numbers. */
static emc_status pass_notes(const table *t, span note)
{
    if (!note.at || t->grid->for_chain)
        return EMC_OK;
    if (t->grid->no_notes)
        return hinted(t->in,
                      fail_at(t->in, note.at, "\"%s\" follows the numbers", span_brief(note).text),
                      "if it is only a remark, start it with #");
    context_note(t->in->ctx, "%s: the text below the numbers was skipped: \"%s\"", t->in->name,
                 span_brief(note).text);
    return EMC_OK;
}

/* In one column, a rule between two rows is more likely the mark of a missing value. */
static emc_status refuse_rule(const table *t, source before, span row)
{
    before.rest.end = row.at;
    for (span line; t->layout.width == 1 && source_next_line(&line, &before);)
        if (keep_data_line(&line) && !span_find(line, "+"))
            return fail_interrupted(t->in, span_trim(line));
    return EMC_OK;
}

static emc_status read_rows(table *t)
{
    grid *g = t->grid;
    span below = t->in->rest;
    span line, text = {0}, note = {0}; /* the first text below the rows; the first but a footer */
    g->columns = t->layout.width - t->layout.named;
    for (source before = *t->in; next_table_line(&line, t->in); before = *t->in) {
        long count = g->count;
        TRY(grid_reserve(g, g->columns, t->in));
        t->side = reserve(t->side, &t->side_capacity, g->rows + 1, sizeof(span));
        if (read_row(g, line, g->rows, t->in->line, t)) {
            if (text.at)
                return fail_interrupted(t->in, text);
            if (g->rows > 0 && t->in->line > before.line + 1)
                TRY(refuse_rule(t, before, line));
            if (g->rows++ == 0) {
                t->first_row = line;
                read_plain_rows(t);
            }
            below = t->in->rest;
            continue;
        }
        grid_truncate(g, count);
        if (require_note(t, line) != EMC_OK)
            return text.at ? fail_interrupted(t->in, text) : EMC_INVALID;
        /* pandas prints the title of the side on a line of its own, below a header that can look
         * like a row. */
        if (g->for_chain && g->rows <= 1 && t->fields.count == 1)
            continue;
        line = span_trim(line);
        text = text.at ? text : line;
        note = note.at || is_footer(line) ? note : line;
    }
    if (g->rows == 0)
        return fail_on(t->in, 0, "the file holds no rows of numbers");
    TRY(refuse_abridged(t, below));
    return pass_notes(t, note);
}

static void table_clear(table *t)
{
    field_list_clear(&t->fields);
    field_list_clear(&t->header);
    deallocate(t->side);
}

emc_status read_table(grid *g, source *in)
{
    SCOPED(table_clear) table t = {.grid = g, .in = in, .layout = find_layout(g, in)};
    TRY(read_table_head(&t));
    TRY(read_rows(&t));
    TRY(grid_refuse_thousands(g, t.layout.delimiter, in));
    return settle_margins(&t);
}
