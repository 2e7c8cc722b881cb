/* exp(tQ) applied to vectors, as reals that can be enclosed to any precision. */
#ifndef CHAIN_CONTINUOUS_ENCLOSURE_H
#define CHAIN_CONTINUOUS_ENCLOSURE_H

#include "chain/continuous/ctmc.h"

/* As ctmc_flow, for a positive t and numbers that are fractions or reals. */
emc_status enclose_flow(vector *x, long count, const emc_ctmc *C, bool forward, scalar t,
                        emc_context *ctx);

#endif
