/* The order of the entries of a vector. */
#ifndef NUMBER_RANKS_H
#define NUMBER_RANKS_H

#include "number/vector.h"

/* Fills `index` with the places of the entries in ascending order, and `rank`, place by place, with
 * twice the rank from 1. Equal entries share the mean of their ranks. Fractions cost a few passes.
 */
emc_status vector_ranks(long *index, long *rank, const vector *v, emc_context *ctx);

#endif
