/* What every reader fills: the cells of a matrix, as printed, and what the file says of its states.
 */
#ifndef FORMATS_GRID_H
#define FORMATS_GRID_H

#include "formats/text/source.h"

typedef struct marking marking;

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
    bool for_chain; /* so it should be square, and how its zeros were printed does not matter */
    long rows, columns;
    cell *cells; /* in any order, until grid_sort_rows */
    long count, capacity;
    cell_census seen;
    long *start;                         /* once sorted, row i is cells[start[i]..start[i + 1]) */
    emc_label *row_names, *column_names; /* as in data_table */
    emc_space *states;                   /* NULL for 0..n-1 */
    marking *marking;                    /* a model checker's labels and rewards, or NULL */
} grid;

void grid_clear(grid *s);

/* Checks a size that the file declares: there are rows and columns, within the limits. */
emc_status grid_require_size(const grid *s, const source *in);

/* Makes room for that many more cells, within the limits. */
emc_status grid_reserve(grid *s, long more, const source *in);

/* Where to read the next cell to, once there is room. */
static inline cell *grid_next(grid *s)
{
    return s->cells + s->count;
}

static inline bool cell_follows(const cell *c, const cell *before)
{
    return c->row > before->row || (c->row == before->row && c->column > before->column);
}

static inline void grid_keep(grid *s, long row, long column, long line)
{
    cell *c = &s->cells[s->count++];
    c->row = (int32_t)row;
    c->column = (int32_t)column;
    c->line = (int32_t)FLINT_MIN(line, INT32_MAX);
    cell_census *seen = &s->seen;
    if (COEFF_IS_MPZ(c->numerator) || COEFF_IS_MPZ(c->denominator))
        seen->large = seen->improper = true;
    if (c->numerator < 0 || !cell_is_finite(c))
        seen->improper = true;
    if (c > s->cells && !cell_follows(c, c - 1))
        seen->out_of_order = true;
    if (c->kind == CELL_DECIMAL && c->numerator != 0) {
        seen->printed.significant = FLINT_MAX(seen->printed.significant, (long)c->digits);
        seen->printed.places = FLINT_MAX(seen->printed.places, -(long)c->exponent);
        seen->grouped |= c->grouped;
    }
}

/* The same for a format that prints every entry. A chain's zeros are dropped, except in the first
 * row and column, which may turn out to be names and give each row a line to blame. */
static inline void grid_keep_dense(grid *s, long row, long column, long line)
{
    const cell *c = grid_next(s);
    if (fmpz_is_zero(&c->numerator) && s->for_chain && row > 0 && column > 0 && cell_is_finite(c))
        cell_clear(grid_next(s));
    else
        grid_keep(s, row, column, line);
}

/* Reads the next word of a line into the grid, keeping it even if it is 0. */
emc_status grid_take_cell(grid *s, long row, long column, const source *in, span *line);

/* Drops the cells from index `count` on. */
void grid_truncate(grid *s, long count);

/* Keeps the block of that size whose corner is at (row, column). */
void grid_crop(grid *s, long row, long column, long rows, long columns);

void grid_transpose(grid *s);

/* Groups the cells by row, in linear time, and refuses a position that is given twice. */
emc_status grid_sort_rows(grid *s, const source *in);

/* 1,234 may be a thousand, unless semicolons or other cells show that the comma is the decimal
 * mark; and so may 1.234 where they do. */
emc_status grid_refuse_thousands(const grid *s, char delimiter, const source *in);

/* The readers, in the order in which grid_read asks whether the text is theirs. */
bool is_matrix_market(const source *in);
emc_status read_matrix_market(grid *s, source *in);
bool is_drn(const source *in);
emc_status read_drn(grid *s, source *in);
bool is_transition_file(const source *in);
emc_status read_transition_file(grid *s, source *in);
bool is_latex(const source *in);
emc_status read_latex(grid *s, source *in);
bool is_r_vector(const source *in);
emc_status read_r_vector(grid *s, source *in);
bool is_bracketed(const source *in);
emc_status read_bracketed(grid *s, source *in);
bool is_edge_list(const source *in);
emc_status read_edge_list(grid *s, source *in);
emc_status read_table(grid *s, source *in);

/* Fills a grid, zeroed but for `for_chain`, from text in any format. The caller clears it, after a
 * failure too. */
emc_status grid_read(grid *s, source *in);

/* Ends a row of `length` cells in a pasted matrix, which `at` points into. */
emc_status grid_end_row(grid *s, long length, const source *in, const char *at);

#endif
