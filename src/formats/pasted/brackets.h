/* The text around a matrix in brackets. */
#ifndef FORMATS_BRACKETS_H
#define FORMATS_BRACKETS_H

#include "formats/grid.h"

/* Finds the bracket that opens the matrix, and leaves the source there, on its line. */
emc_status open_brackets(source *in, bool *is_object);

/* Skips blanks and comments in the source's `rest`, and says whether a line ended among them. */
bool skip_bracket_space(source *in);

/* Reads what follows the matrix, which may name the states. */
emc_status close_brackets(grid *s, source *in, bool is_object);

#endif
