/* Undoing the rounding of simple fractions. doc/algorithms/decimals.md gives the argument. */
#ifndef FORMATS_RECOVER_H
#define FORMATS_RECOVER_H

#include "formats/decimals/row.h"

/* Rounded fractions are looked for from this many digits on, unless the user asks. */
enum { LONG_DIGITS = 6 };

/* The place to which a decimal was rounded, if trailing zeros were left off: 3 for thousandths. */
long rounded_places(const cell *c, precision printed);

typedef struct {
    precision printed;
    bool any_length; /* look at short decimals too */
    bool single;     /* the numbers seem to have been held in single precision */
    bool strict;     /* the rows sum to 1 as written, so allow for no error but that of rounding */

    /* Rates have no bound and no sum; but a generator's diagonal, held without its sign, is the sum
     * of the rest of its row. */
    bool are_rates, has_diagonal;
} recovery_rules;

/* Sets *matrix to the matrix of which a sorted grid is the rounding, or to NULL if
 * there is none or it is the grid itself. *example is a cell that changed, to `fraction`. */
emc_status recover_fractions(sparse_mat **matrix, const cell **example, fmpq_t fraction,
                             const grid *g, recovery_rules rules, emc_context *ctx);

#endif
