/* Where the runs in a file of draws start, and how many steps lie between its rows. */
#ifndef REGRESS_AUDIT_RUNS_H
#define REGRESS_AUDIT_RUNS_H

#include "regress/audit/columns.h"

/* Start it zeroed but for `asked`. */
typedef struct {
    long asked; /* the thinning that the user gave, or 0 */
    long thin;  /* set by the first row that continues a run */

    text_buffer name;       /* of the open run */
    long iteration, serial; /* of its last row */
    long length, gaps;      /* its rows; and the places in the file where rows were missing */
} run_tracker;

void run_tracker_clear(run_tracker *runs);

/* The next row starts a run. */
static inline void run_tracker_end(run_tracker *runs)
{
    runs->length = 0;
}

/* Takes a row, and says whether it is the next in the open run. */
emc_status run_tracker_add(bool *continues, run_tracker *runs, const draw_columns *columns,
                           const draw_row *row, const draw_reader *reader, emc_context *ctx);

#endif
