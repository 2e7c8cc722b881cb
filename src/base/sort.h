/* Sorting by a comparison that can fail, as one of reals can. */
#ifndef BASE_SORT_H
#define BASE_SORT_H

#include "base/context.h"

typedef emc_status index_comparison(int *order, long i, long j, const void *data, emc_context *ctx);

/* Fills `index` with 0..count-1 in ascending order. Equal items keep their order. */
emc_status sort_indices(long *index, long count, index_comparison *compare, const void *data,
                        emc_context *ctx);

#endif
