/* Reading the body of a large file on several threads. Only the lines that are plainly right are
 * read this way; the format's own reader goes on from the first other one, and reports the errors.
 */
#ifndef FORMATS_BULK_H
#define FORMATS_BULK_H

#include "formats/grid.h"

typedef struct {
    /* Takes a line, keeps its cells, for which there is room, and says whether it was plain. There
     * are `index` lines of the body above it. */
    bool (*read_line)(grid *part, source *in, long index, const void *data);
    const void *data;
    long cells_per_line; /* at most */
    long most_lines;     /* a longer body is left alone */
} bulk_reader;

/* Takes lines from the source, perhaps none, and returns how many. */
long read_in_bulk(grid *g, source *in, bulk_reader reader);

/* For lines of "row column value" within that size, with indices that count from `first`. */
long read_triples_in_bulk(grid *g, source *in, long first, long rows, long columns,
                          long most_lines);

#endif
