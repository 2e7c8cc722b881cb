/* Independent draws from a normal law, as exact reals. */
#ifndef GAUSSIAN_SAMPLE_H
#define GAUSSIAN_SAMPLE_H

#include "gaussian/normal.h"

/* A row for each draw. A seed gives the same ones everywhere. */
emc_status normal_sample(emc_mat **draws, const emc_normal *law, long count, uint64_t seed,
                         emc_context *ctx);

#endif
