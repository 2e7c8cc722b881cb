/* The eigenvalues of a finite chain, in any domain. */
#ifndef CHAIN_RATE_H
#define CHAIN_RATE_H

#include "linalg/spectrum/spectrum.h"

emc_status spectrum_add_chain(spectrum *S, emc_chain *P, emc_context *ctx);

/* The largest modulus once one eigenvalue 1 is set aside; and 1 / (1 - that), which may be inf. */
emc_status chain_convergence_rate(scalar *rate, emc_chain *P, emc_context *ctx);
emc_status chain_relaxation_time(scalar *time, emc_chain *P, emc_context *ctx);

#endif
