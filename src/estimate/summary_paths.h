/* How many paths a summary can take. */
#ifndef ESTIMATE_SUMMARY_PATHS_H
#define ESTIMATE_SUMMARY_PATHS_H

#include "estimate/filter.h"

/* Counts the paths of g at the filter's times that have positive probability, without listing
 * them, and stops as soon as they are past the limit. */
emc_status count_summary_paths(long *count, filter *F, const emc_partition *g, emc_context *ctx);

#endif
