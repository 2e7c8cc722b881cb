/* Eigenvalues that depend on parameters. */
#ifndef LINALG_SPECTRUM_FORMULAS_H
#define LINALG_SPECTRUM_FORMULAS_H

#include "linalg/spectrum/spectrum.h"

/* With `is_stochastic`, one eigenvalue 1 is left out. */
emc_status spectrum_add_formulas(spectrum *S, const emc_mat *A, bool is_stochastic,
                                 emc_context *ctx);

#endif
