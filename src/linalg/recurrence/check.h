/* The calls of lanes.h, each checked by taking the same steps in plain C, modulo a prime that the
 * lanes never use. They fail only if the two differ. */
#ifndef LINALG_RECURRENCE_CHECK_H
#define LINALG_RECURRENCE_CHECK_H

#include "linalg/recurrence/walk.h"

emc_status checked_lanes_terms(fmpz *out, const walk *W, const fmpz *u, const fmpz *v, int order,
                               long first, long last, emc_context *ctx);
emc_status checked_lanes_power(fmpz *x, const walk *W, long steps, emc_context *ctx);

#endif
