/* Questions about a chain up to a given time, in any domain. */
#ifndef CHAIN_HORIZON_H
#define CHAIN_HORIZON_H

#include "chain/chain.h"

/* As their namesakes in exactmc/. A count is a natural number below 2^62, or a whole formula that
 * is never negative; that of a reward may be infinite. */
emc_status chain_hitting_prob_within(emc_vec **h, emc_chain *P, const bool *target, scalar steps,
                                     const emc_vec *start, emc_context *ctx);
emc_status chain_total_reward(emc_vec **total, emc_chain *P, const emc_vec *f, scalar steps,
                              scalar discount, emc_context *ctx);
emc_status chain_separation_at(scalar *separation, emc_chain *P, const emc_vec *start, scalar t,
                               emc_context *ctx);

/* The same for an integer, where all the starts share one power of the matrix. */
emc_status chain_separation(scalar *separation, emc_chain *P, const emc_vec *start, long t,
                            emc_context *ctx);

/* Checks a count that comes from a C program. */
emc_status require_steps(emc_context *ctx, long steps);

/* Checks a start that may be NULL. */
emc_status require_start(emc_context *ctx, const emc_vec *start, const emc_chain *P);

/* The values or, given a start, their mean under it as a vector of one entry. */
emc_vec *from_each_or_start(const vector *values, const emc_vec *start, emc_context *ctx);

#endif
