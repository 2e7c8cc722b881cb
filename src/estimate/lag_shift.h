/* Whether conditioning each term is safe for the reason that it is in a two-block Gibbs sampler. */
#ifndef ESTIMATE_LAG_SHIFT_H
#define ESTIMATE_LAG_SHIFT_H

#include "estimate/model.h"

/* H is a conditional mean of f, and the averages take every `thin`-th time. */
emc_status check_lag_shift(emc_lag_shift *verdict, emc_observable *f, emc_observable *H, long thin,
                           emc_context *ctx);

#endif
