/* How fast a Gaussian chain forgets its start. */
#ifndef GAUSSIAN_RATE_H
#define GAUSSIAN_RATE_H

#include "number/scalar.h"

/* What emc_gaussian_rate gives as a fraction, in any domain. */
emc_status gaussian_convergence_rate(scalar *rate, emc_gaussian *G, emc_context *ctx);

/* The law at a time that is an integer or a whole formula. */
emc_status gaussian_marginal(emc_normal **law, emc_gaussian *G, emc_gaussian_start start, scalar t,
                             emc_context *ctx);

#endif
