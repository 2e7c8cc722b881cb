/* Which columns of a file of draws hold the state, and which ones number the runs and the draws. */
#ifndef REGRESS_AUDIT_COLUMNS_H
#define REGRESS_AUDIT_COLUMNS_H

#include "formats/draws.h"
#include "regress/audit/coordinates.h"

typedef struct {
    emc_label *header;  /* a tuple of strings, or NULL if the first row is a draw */
    bool may_be_header; /* the first row is a draw, but also reads as pandas' names 0, 1, ... */
    long count;         /* of a state's columns: one for each coordinate, or one for whole lists */
    long runs_across;   /* the runs that stand side by side */
    long *state;        /* `count` columns for each of those */
    long run, iteration, serial; /* see column_role; each may be -1 */
} draw_columns;

/* Decides from the first row. The columns need clearing after a failure too. */
emc_status draw_columns_init(draw_columns *columns, const draw_row *first, emc_draw_layout layout,
                             const state_coordinates *C, emc_context *ctx);
void draw_columns_clear(draw_columns *columns);

/* Whether a row is the header again, as where files were joined. */
bool draw_columns_repeat_header(const draw_columns *columns, const draw_row *row);

#endif
