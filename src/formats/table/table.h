/* A table as it is read: titles, perhaps a header, rows, and notes below. */
#ifndef FORMATS_TABLE_H
#define FORMATS_TABLE_H

#include "formats/grid.h"
#include "formats/table/layout.h"

typedef struct {
    grid *grid;
    source *in;
    table_layout layout;
    field_list fields;  /* of the line being judged */
    field_list header;  /* no fields if there is none */
    bool header_is_row; /* it holds only integers, so it may be a row that is one short */
    span first_row;
    span *side; /* the first field of each row, whether it is a name or a cell */
    long side_capacity;
} table;

/* Reads the lines above the rows, and leaves the source at the first row. */
emc_status read_table_head(table *t);

/* Explains a line that does not read as a row. It succeeds if the line is a note. */
emc_status judge_line_below(table *t, span line);

/* Now that the shape is known: takes a first row or column of integers as names where nothing else
 * fits, leaves out totals, and names a chain's states. */
emc_status settle_names(table *t);

#endif
