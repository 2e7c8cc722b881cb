/* Finding a point of a region, or proving that it has none. */
#ifndef PROVE_SEARCH_H
#define PROVE_SEARCH_H

#include "prove/region.h"

typedef enum { Z3_NOT_ASKED, Z3_MISSING, Z3_SILENT, Z3_USELESS } z3_report;

typedef struct {
    random_stream random;
    double z3_seconds; /* that are left */
    z3_report z3;      /* why it last did not help */
} searcher;

/* Afterwards the region has a point, or is empty, or else neither could be shown. */
void region_settle(region *r, searcher *s);

/* Draws a value for each variable within its bounds. Later attempts go closer to the bounds, and
 * further out. The other facts may not hold there. */
bool region_draw(assignment *point, region *r, searcher *s, long attempt);

/* Asks Z3, in a process of its own that is ended when its time is up. Integers are taken for reals
 * unless `is_whole`, and other symbols for variables within their ranges. So an empty region is
 * marked as that, but a point that comes back is only a guess. */
bool z3_guess(assignment *point, region *r, searcher *s, bool is_whole);

#endif
