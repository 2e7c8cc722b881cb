/* Questions about a chain up to a given time, in any domain. */
#ifndef CHAIN_HORIZON_H
#define CHAIN_HORIZON_H

#include "chain/chain.h"

/* As emc_total_reward and emc_separation. */
emc_status chain_total_reward(emc_vec **total, emc_chain *P, const emc_vec *f, long steps,
                              scalar discount, emc_context *ctx);
emc_status chain_separation(scalar *separation, emc_chain *P, const emc_vec *start, long t,
                            emc_context *ctx);

/* Checks a start that may be NULL. */
emc_status require_start(emc_context *ctx, const emc_vec *start, const emc_chain *P);

/* The values or, given a start, their mean under it as a vector of one entry. */
emc_vec *from_each_or_start(const vector *values, const emc_vec *start, emc_context *ctx);

#endif
