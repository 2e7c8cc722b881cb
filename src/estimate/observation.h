/* What was seen of a chain: the block of a summary at each of some times. */
#ifndef ESTIMATE_OBSERVATION_H
#define ESTIMATE_OBSERVATION_H

#include "chain/chain.h"

typedef struct {
    const emc_partition *g;
    long length;
    long *block; /* -1 for a value that no state shows */
} observation;

#define OBSERVATION(name) SCOPED(observation_clear) observation name = {0}

/* Checks the summary against the chain, and the values against the summary. */
emc_status observation_init(observation *seen, const emc_chain *P, const emc_partition *g,
                            const emc_label *values, emc_context *ctx);
void observation_clear(observation *seen);

/* As emc_likelihood, in any domain. */
emc_status observed_likelihood(scalar *likelihood, emc_chain *P, const emc_partition *g,
                               const emc_label *observed, const emc_vec *start, emc_context *ctx);

/* The second fails as the first does if the probabilities are all 0. */
emc_status fail_impossible(emc_context *ctx, const char *what);
emc_status require_possible(emc_context *ctx, const vector *probabilities, const char *what);

/* Refuses `count` probabilities of paths of that many steps. The estimate is on the low side, from
 * the widest single factor, so that only what is hopeless is refused. Reals do not grow. */
emc_status require_path_room(emc_context *ctx, const linear_operator *step, double count,
                             double steps, const char *what);

#endif
