/* A table is: titles, perhaps a header, rows of one length, and notes. */
#ifndef FORMATS_TABLE_H
#define FORMATS_TABLE_H

#include "formats/read.h"
#include "formats/text/fields.h"

typedef struct {
    char delimiter;
    long indent;         /* empty fields at the start of each row */
    long width;          /* fields after those; 0 if no line holds numbers */
    bool named;          /* the first of them names the row */
    bool quoted_numbers; /* so quotes do not mark a name */
} table_layout;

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

/* Judged from the first lines. */
table_layout find_layout(const grid *g, const source *in);

/* Reads the titles and the header, and leaves the source at the first row. */
emc_status read_table_head(table *t);

/* Succeeds if a line that does not read as a row is a note, and otherwise says what is wrong. */
emc_status require_note(table *t, span line);

/* Now that the shape is known: takes a first row or column of integers as names where nothing else
 * fits, leaves out totals, and gives the grid its names. */
emc_status settle_margins(table *t);

#endif
