#include "formats/grid.h"

#include "base/memory.h"
#include "formats/models/marking.h"

#include <stdlib.h>

void grid_clear(grid *s)
{
    grid_truncate(s, 0);
    deallocate(s->cells);
    deallocate(s->start);
    emc_label_release(s->row_names);
    emc_label_release(s->column_names);
    emc_space_release(s->states);
    marking_free(s->marking);
    *s = (grid){0};
}

emc_status grid_require_size(const grid *s, const source *in)
{
    if (s->rows == 0 || s->columns == 0)
        return fail_on(in, in->line,
                       s->for_chain ? "the chain has no states" : "the matrix is empty");
    long side = FLINT_MAX(s->rows, s->columns);
    emc_status status = require_within(in->ctx, s->for_chain ? EMC_MAX_STATES : EMC_MAX_ITEMS,
                                       (double)side, "the matrix in the file");
    if (!status && side >= INT32_MAX)
        return fail_on(in, in->line, "a matrix must have fewer than 2^31 rows and columns");
    return source_blame(in, status);
}

emc_status grid_reserve(grid *s, long more, const source *in)
{
    long needed = s->count + more;
    if (needed <= s->capacity && needed <= in->ctx->limit[EMC_MAX_ITEMS])
        return EMC_OK;
    const char *what = "the matrix in the file";
    emc_status status = require_within(in->ctx, EMC_MAX_ITEMS, (double)needed, what);
    if (!status)
        status = require_within(in->ctx, EMC_MAX_MEMORY, (double)needed * sizeof(cell), what);
    if (!status)
        s->cells = reserve(s->cells, &s->capacity, needed, sizeof(cell));
    return source_blame(in, status);
}

emc_status grid_take_cell(grid *s, long row, long column, const source *in, span *line)
{
    emc_status status = grid_reserve(s, 1, in);
    if (!status)
        status = source_take_cell(grid_next(s), in, line);
    if (!status)
        grid_keep(s, row, column, in->line);
    return status;
}

emc_status grid_end_row(grid *s, long length, const source *in, const char *at)
{
    if (s->rows > 0 && length != s->columns)
        return fail_at(in, at, "row %ld has %ld %s, but the first row has %ld", s->rows + 1, length,
                       length == 1 ? "entry" : "entries", s->columns);
    s->columns = length;
    s->rows++;
    return EMC_OK;
}

void grid_truncate(grid *s, long count)
{
    for (long k = count; k < s->count && s->seen.large; k++)
        cell_clear(&s->cells[k]);
    s->count = count;
}

void grid_crop(grid *s, long row, long column, long rows, long columns)
{
    long kept = 0;
    for (long k = 0; k < s->count; k++) {
        cell c = s->cells[k];
        c.row -= (int32_t)row;
        c.column -= (int32_t)column;
        if (c.row >= 0 && c.row < rows && c.column >= 0 && c.column < columns)
            s->cells[kept++] = c;
        else
            cell_clear(&c);
    }
    s->count = kept;
    s->rows = rows;
    s->columns = columns;
}

void grid_transpose(grid *s)
{
    for (cell *c = s->cells; c < s->cells + s->count; c++) {
        int32_t row = c->row;
        c->row = c->column;
        c->column = row;
    }
    s->seen.out_of_order = true;
    long rows = s->rows;
    s->rows = s->columns;
    s->columns = rows;
}

/* A counting sort, which keeps the file's order within a row. */
static void move_to_rows(grid *s)
{
    bool sorted = true;
    for (const cell *c = s->cells; c < s->cells + s->count; c++) {
        s->start[c->row + 1]++;
        sorted &= c == s->cells || c[-1].row <= c->row;
    }
    for (long i = 0; i < s->rows; i++)
        s->start[i + 1] += s->start[i];
    if (sorted)
        return;
    cell *moved = reallocate(NULL, s->count, sizeof(cell));
    long *next = allocate(s->rows, sizeof(long));
    memcpy(next, s->start, (size_t)s->rows * sizeof(long));
    for (long k = 0; k < s->count; k++)
        moved[next[s->cells[k].row]++] = s->cells[k];
    deallocate(next);
    deallocate(s->cells);
    s->cells = moved;
    s->capacity = s->count;
}

/* Where the cells are in order, long rows can be crossed in strides. */
static void find_rows(grid *s)
{
    enum { STRIDE = 32 };
    for (long i = 0, k = 0; i < s->rows; s->start[++i] = k) {
        while (k + STRIDE < s->count && s->cells[k + STRIDE].row == i)
            k += STRIDE;
        while (k < s->count && s->cells[k].row == i)
            k++;
    }
}

static emc_status refuse_repeats(const grid *s, const source *in)
{
    emc_status status = EMC_OK;
    const cell **last = allocate(s->columns, sizeof *last); /* in each column */
    for (const cell *c = s->cells; c < s->cells + s->count && !status; c++) {
        const cell *before = last[c->column];
        if (before && before->row == c->row)
            status = fail_on(in, c->line, "this %s was already given, on line %ld",
                             s->for_chain ? "transition" : "entry", (long)before->line);
        last[c->column] = c;
    }
    deallocate((void *)last);
    return status;
}

emc_status grid_sort_rows(grid *s, const source *in)
{
    s->start = allocate(s->rows + 1, sizeof(long));
    if (!s->seen.out_of_order) {
        find_rows(s);
        return EMC_OK;
    }
    move_to_rows(s);
    return refuse_repeats(s, in);
}

emc_status grid_refuse_thousands(const grid *s, char delimiter, const source *in)
{
    const cell *grouped[2] = {NULL, NULL}; /* by whether the mark is a comma */
    bool is_decimal_mark[2] = {false, delimiter == ';'};
    for (const cell *c = s->cells; s->seen.grouped && c < s->cells + s->count; c++) {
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
    emc_status status =
        fail_on(in, doubt->line, "in %ld%c%03ld, the \"%c\" may mark decimals or thousands",
                digits / 1000, mark, digits % 1000, mark);
    context_hint(in->ctx, "save the numbers without a separator for thousands");
    return status;
}

emc_status grid_read(grid *s, source *in)
{
    s->cells = reserve(NULL, &s->capacity, 1, sizeof(cell));
    if (is_matrix_market(in))
        return read_matrix_market(s, in);
    if (is_drn(in))
        return read_drn(s, in);
    if (is_transition_file(in))
        return read_transition_file(s, in);
    if (is_latex(in))
        return read_latex(s, in);
    if (is_r_vector(in))
        return read_r_vector(s, in);
    if (is_bracketed(in))
        return read_bracketed(s, in);
    if (s->for_chain && is_edge_list(in))
        return read_edge_list(s, in);
    return read_table(s, in);
}
