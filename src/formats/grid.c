#include "formats/grid.h"

#include "base/memory.h"
#include "formats/models/model.h"

#include <stdlib.h>

static const char what[] = "the matrix in the file";

void grid_clear(grid *g)
{
    grid_truncate(g, 0);
    deallocate(g->cells);
    deallocate(g->start);
    emc_label_release(g->row_names);
    emc_label_release(g->column_names);
    emc_space_release(g->states);
    model_file_free(g->model);
    *g = (grid){0};
}

emc_status grid_require_size(const grid *g, const source *in)
{
    if (g->rows == 0 || g->columns == 0)
        return fail_on(in, in->line,
                       g->for_chain ? "the chain has no states" : "the matrix is empty");
    long side = FLINT_MAX(g->rows, g->columns);
    emc_limit limit = g->for_chain ? EMC_MAX_STATES : EMC_MAX_ITEMS;
    TRY(source_blame(in, require_within(in->ctx, limit, (double)side, what)));
    if (side >= INT32_MAX)
        return fail_on(in, in->line, "a matrix must have fewer than 2^31 rows and columns");
    return EMC_OK;
}

emc_status grid_reserve(grid *g, long more, const source *in)
{
    long needed = g->count + more;
    if (needed <= g->capacity && needed <= in->ctx->limit[EMC_MAX_ITEMS])
        return EMC_OK;
    double bytes = (double)needed * sizeof(cell);
    TRY(source_blame(in, require_within(in->ctx, EMC_MAX_ITEMS, (double)needed, what)));
    TRY(source_blame(in, require_within(in->ctx, EMC_MAX_MEMORY, bytes, what)));
    g->cells = reserve(g->cells, &g->capacity, needed, sizeof(cell));
    return EMC_OK;
}

emc_status grid_add_field(grid *g, long row, long column, span field, const source *in)
{
    TRY(grid_reserve(g, 1, in));
    TRY(source_cell(grid_next(g), in, field));
    grid_keep_dense(g, row, column, in->line);
    return EMC_OK;
}

emc_status grid_take_cell(grid *g, long row, long column, const source *in, span *line)
{
    TRY(grid_reserve(g, 1, in));
    TRY(source_take_cell(grid_next(g), in, line));
    grid_keep(g, row, column, in->line);
    return EMC_OK;
}

emc_status grid_end_row(grid *g, long length, const source *in, const char *at)
{
    if (g->rows > 0 && length != g->columns)
        return fail_at(in, at, "row %ld has %ld %s, but the first row has %ld", g->rows + 1, length,
                       length == 1 ? "entry" : "entries", g->columns);
    g->columns = length;
    g->rows++;
    return EMC_OK;
}

void grid_truncate(grid *g, long count)
{
    for (long k = count; k < g->count && g->seen.large; k++)
        cell_clear(&g->cells[k]);
    g->count = count;
}

void grid_crop(grid *g, long row, long column, long rows, long columns)
{
    long kept = 0;
    for (long k = 0; k < g->count; k++) {
        cell c = g->cells[k];
        c.row -= (int32_t)row;
        c.column -= (int32_t)column;
        if (c.row >= 0 && c.row < rows && c.column >= 0 && c.column < columns)
            g->cells[kept++] = c;
        else
            cell_clear(&c);
    }
    g->count = kept;
    g->rows = rows;
    g->columns = columns;
}

void grid_transpose(grid *g)
{
    for (cell *c = g->cells; c < g->cells + g->count; c++) {
        int32_t row = c->row;
        c->row = c->column;
        c->column = row;
    }
    g->seen.out_of_order = true;
    long rows = g->rows;
    g->rows = g->columns;
    g->columns = rows;
}

/* A counting sort, which keeps the file's order within a row. */
static void move_to_rows(grid *g)
{
    bool sorted = true;
    for (const cell *c = g->cells; c < g->cells + g->count; c++) {
        g->start[c->row + 1]++;
        sorted &= c == g->cells || c[-1].row <= c->row;
    }
    for (long i = 0; i < g->rows; i++)
        g->start[i + 1] += g->start[i];
    if (sorted)
        return;
    cell *moved = reallocate(NULL, g->count, sizeof(cell));
    long *next = allocate(g->rows, sizeof(long));
    memcpy(next, g->start, (size_t)g->rows * sizeof(long));
    for (long k = 0; k < g->count; k++)
        moved[next[g->cells[k].row]++] = g->cells[k];
    deallocate(next);
    deallocate(g->cells);
    g->cells = moved;
    g->capacity = g->count;
}

/* Where the cells are in order, long rows can be crossed in strides. */
static void find_rows(grid *g)
{
    enum { STRIDE = 32 };
    for (long i = 0, k = 0; i < g->rows; g->start[++i] = k) {
        while (k + STRIDE < g->count && g->cells[k + STRIDE].row == i)
            k += STRIDE;
        while (k < g->count && g->cells[k].row == i)
            k++;
    }
}

static emc_status refuse_repeats(const grid *g, const source *in)
{
    OWNED(deallocate) const cell **last = allocate(g->columns, sizeof *last); /* in each column */
    for (const cell *c = g->cells; c < g->cells + g->count; c++) {
        const cell *before = last[c->column];
        if (before && before->row == c->row)
            return fail_on(in, c->line, "this %s was already given, on line %ld",
                           g->for_chain ? "transition" : "entry", (long)before->line);
        last[c->column] = c;
    }
    return EMC_OK;
}

emc_status grid_sort_rows(grid *g, const source *in)
{
    g->start = allocate(g->rows + 1, sizeof(long));
    if (!g->seen.out_of_order) {
        find_rows(g);
        return EMC_OK;
    }
    move_to_rows(g);
    return g->repeats_add ? EMC_OK : refuse_repeats(g, in);
}

emc_status grid_refuse_thousands(const grid *g, char delimiter, const source *in)
{
    const cell *grouped[2] = {NULL, NULL}; /* by whether the mark is a comma */
    bool is_decimal_mark[2] = {false, delimiter == ';'};
    for (const cell *c = g->cells; g->seen.grouped && c < g->cells + g->count; c++) {
        if (c->grouped && !grouped[c->comma])
            grouped[c->comma] = c;
        if (!c->grouped && c->exponent < 0)
            is_decimal_mark[c->comma] = true;
    }
    const cell *doubt = is_decimal_mark[1] ? (is_decimal_mark[0] ? NULL : grouped[0]) : grouped[1];
    if (!doubt)
        return EMC_OK;
    char mark = doubt->comma ? ',' : '.';
    long digits = labs(doubt->numerator);
    return hinted(in,
                  fail_on(in, doubt->line,
                          "in %ld%c%03ld, the \"%c\" may mark decimals or thousands", digits / 1000,
                          mark, digits % 1000, mark),
                  "save the numbers without a separator for thousands");
}
