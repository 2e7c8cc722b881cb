/* What every reader fills: the cells of a matrix, as printed, and what the file says of its states.
 */
#ifndef FORMATS_GRID_H
#define FORMATS_GRID_H

#include "formats/text/source.h"

typedef struct model_file model_file;

/* The most significant digits, and the most decimal places, that any nonzero decimal shows. */
typedef struct {
    long significant, places;
} precision;

/* What has been seen among the cells, noted as each is kept. Each flag that stays false saves a
 * pass over them, and a large grid does not fit in the cache. */
typedef struct {
    precision printed;
    bool large;        /* an integer that owns memory */
    bool improper;     /* a cell that may be negative or not finite */
    bool grouped;      /* see cell */
    bool out_of_order; /* a cell that is not after the one before it, row by row */
} cell_census;

/* A cell that is not stored is 0. */
typedef struct {
    /* The caller sets these. */
    bool for_chain; /* so it should be square, and how its zeros were printed does not matter */
    bool no_notes;  /* text after the numbers is refused, where it would be skipped */
    emc_file_format format;
    emc_header header;
    bool has_rates; /* of a continuous-time chain; a reader sets this too, if the file says so */

    /* If this is not NULL, the rows are the laws of a network's variables, and it names them. */
    void (*name_law)(text_buffer *text, const void *laws, long row);
    const void *laws;

    long rows, columns;
    cell *cells; /* in any order, until grid_sort_rows */
    long count, capacity;
    cell_census seen;
    long *start;      /* once sorted, row i is cells[start[i]..start[i + 1]) */
    bool repeats_add; /* a position may be given twice, and holds the sum */
    bool is_single;   /* the file says that it is in single precision */

    emc_label *row_names, *column_names; /* as in data_table */
    long header_line;                    /* where the columns are named */
    emc_space *states;                   /* NULL for 0..n-1 */
    model_file *model;                   /* NULL unless a model checker wrote the file */
} grid;

void grid_clear(grid *g);

/* Checks a size that the file declares: there are rows and columns, within the limits. */
emc_status grid_require_size(const grid *g, const source *in);

/* Makes room for that many more cells, within the limits. */
emc_status grid_reserve(grid *g, long more, const source *in);

/* Where to read the next cell to, once there is room. */
static inline cell *grid_next(grid *g)
{
    return g->cells + g->count;
}

static inline bool cell_follows(const cell *c, const cell *before)
{
    return c->row > before->row || (c->row == before->row && c->column > before->column);
}

static inline void grid_keep(grid *g, long row, long column, long line)
{
    cell *c = &g->cells[g->count++];
    c->row = (int32_t)row;
    c->column = (int32_t)column;
    c->line = (int32_t)FLINT_MIN(line, INT32_MAX);
    cell_census *seen = &g->seen;
    if (COEFF_IS_MPZ(c->numerator) || COEFF_IS_MPZ(c->denominator))
        seen->large = seen->improper = true;
    if (c->numerator < 0 || !cell_is_finite(c))
        seen->improper = true;
    if (c > g->cells && !cell_follows(c, c - 1))
        seen->out_of_order = true;
    if (c->kind == CELL_DECIMAL && c->numerator != 0) {
        seen->printed.significant = FLINT_MAX(seen->printed.significant, (long)c->digits);
        seen->printed.places = FLINT_MAX(seen->printed.places, -(long)c->exponent);
        seen->grouped |= c->grouped;
    }
}

/* The same for a format that prints every entry. A chain's zeros are dropped, except in the first
 * row and column, which may turn out to be names and give each row a line to blame. */
static inline void grid_keep_dense(grid *g, long row, long column, long line)
{
    const cell *c = grid_next(g);
    if (fmpz_is_zero(&c->numerator) && g->for_chain && row > 0 && column > 0 && cell_is_finite(c))
        cell_clear(grid_next(g));
    else
        grid_keep(g, row, column, line);
}

/* Keeps a whole field, which must be a cell, as grid_keep_dense does. */
emc_status grid_add_field(grid *g, long row, long column, span field, const source *in);

/* Reads the next word of a line into the grid, keeping it even if it is 0. */
emc_status grid_take_cell(grid *g, long row, long column, const source *in, span *line);

/* Drops the cells from index `count` on. */
void grid_truncate(grid *g, long count);

/* Keeps the block of that size whose corner is at (row, column). */
void grid_crop(grid *g, long row, long column, long rows, long columns);

void grid_transpose(grid *g);

/* Groups the cells by row, in linear time, and refuses a position that is given twice. */
emc_status grid_sort_rows(grid *g, const source *in);

/* 1,234 may be a thousand, unless semicolons or other cells show that the comma is the decimal
 * mark; and so may 1.234 where they do. */
emc_status grid_refuse_thousands(const grid *g, char delimiter, const source *in);

/* Ends a row of `length` cells in a pasted matrix, which `at` points into. */
emc_status grid_end_row(grid *g, long length, const source *in, const char *at);

#endif
