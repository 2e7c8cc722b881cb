/* A plain number, list or matrix from a file, with each cell as it was printed. */
#ifndef FORMATS_DATA_H
#define FORMATS_DATA_H

#include "formats/text/cell.h"

/* There is at least one cell, and any may be infinite or missing. A number is 1 by 1; a list has
 * one row or one column.
 *
 * The names are tuples with a string for each row or column, spelt as in the file but without
 * quotes, or NULL if there are none. A name that is a list is in the language's syntax: [0, "a"].
 * The index of a pandas Series and the keys of a JSON object name rows. */
typedef struct {
    long rows, columns;
    cell *cells; /* row by row */
    emc_label *row_names, *column_names;
} data_table;

/* The path "-" is standard input. With text in memory, the name is for messages. These take a
 * program's output, in which text after the numbers may tell of a crash, so they refuse it. */
emc_status data_table_read(data_table *table, const char *path, emc_context *ctx);
emc_status data_table_parse(data_table *table, span text, const char *name, emc_context *ctx);
void data_table_clear(data_table *table);

/* Integer names can look like the first row or column, and only a caller who knows the shape can
 * tell. The first gives those cells as new names, or NULL unless all are integers. The second then
 * makes them the names of a table that has none there. */
emc_label *data_table_margin(const data_table *table, bool is_row);
void data_table_take_margin(data_table *table, bool is_row);

/* The exact values, if they are all finite. */
emc_status data_table_to_mat(emc_mat **A, const data_table *table, const char *name,
                             emc_context *ctx);

/* The entries of a matrix that has one row or one column; otherwise NULL. */
emc_vec *vec_from_line(const emc_mat *A);

#endif
