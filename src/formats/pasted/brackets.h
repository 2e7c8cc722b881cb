/* The text around a matrix in brackets. */
#ifndef FORMATS_BRACKETS_H
#define FORMATS_BRACKETS_H

#include "formats/read.h"

/* Leaves the source at the bracket that opens the matrix, and counts the calls that it is in. */
emc_status read_before_matrix(long *calls, source *in);

/* Skips blanks and comments in the source's `rest`, and says whether a line ended among them. */
bool skip_bracket_space(source *in);

/* Reads what follows the matrix, which must close those calls and may name the states. */
emc_status read_after_matrix(grid *g, long calls, source *in);

#endif
