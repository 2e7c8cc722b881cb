/* Laws and distances at times that are too far for fractions, as deferred ones or reals. A chain
 * keeps the work, so that a table over many times costs little more than its last row. */
#ifndef CHAIN_FAR_H
#define CHAIN_FAR_H

#include "chain/chain.h"

void far_times_free(struct far_times *far);

/* These do nothing, and return false, where the exact route is the better. The first replaces a law
 * by law P^t, less pi unless that is NULL. */
bool defer_marginal(vector *law, emc_chain *P, const vector *pi, long t, const emc_context *ctx);
bool defer_worst_distance(scalar *distance, emc_chain *P, const vector *pi, long t,
                          const emc_context *ctx);

/* The greatest distance of a row of A from pi. */
emc_status worst_row(scalar *distance, const sparse_mat *A, const vector *pi, emc_context *ctx);

#endif
