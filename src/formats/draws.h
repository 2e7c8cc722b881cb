/* A sampler's output, a row at a time, in memory that does not grow with the rows.
 *
 * Fields are separated by commas, semicolons, tabs or spaces. Comments and empty lines are skipped,
 * and so is the warm-up that CmdStan says it saved. Every row has the same number of fields. */
#ifndef FORMATS_DRAWS_H
#define FORMATS_DRAWS_H

#include "formats/text/cell.h"

typedef struct draw_reader draw_reader;

/* The fields are trimmed, unquoted, and borrowed until the next row. cell_parse reads numbers. */
typedef struct {
    const span *field;
    long count; /* 0 at the end of the file */
    long line;
    bool starts_with_iteration; /* for the first row: the rows are JAGS's "iteration value" */
} draw_row;

/* The path "-" is standard input, and CODA files are read whole, as one table. A stream stays the
 * caller's, and its name is for messages. */
emc_status draws_open(draw_reader **reader, const char *path, emc_context *ctx);
draw_reader *draws_from_stream(FILE *stream, const char *name);
void draws_close(draw_reader *reader);

/* The first row may be a header. Since states can be words too, the caller decides. A header that
 * is one field short, as R's write.table leaves it, is given an empty first field. */
emc_status draws_next(draw_row *row, draw_reader *reader, emc_context *ctx);

/* The thinning that CmdStan's comments state, or 1; for the last row that was read. */
long draws_stated_thinning(const draw_reader *reader);

/* For context_place. */
const char *draws_file_name(const draw_reader *reader);

#endif
