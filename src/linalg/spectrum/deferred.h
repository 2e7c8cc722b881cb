/* The largest eigenvalue of a large reversible matrix of fractions, without its polynomial. */
#ifndef LINALG_SPECTRUM_DEFERRED_H
#define LINALG_SPECTRUM_DEFERRED_H

#include "number/vec.h"

/* The eigenvalue of the largest size but for the `first` greatest, of an irreducible A. Returns
 * false unless A is large and symmetrisable, and that eigenvalue is plainly irrational. */
bool find_irrational_extreme(scalar *extreme, const emc_mat *A, long first, emc_context *ctx);

#endif
