/* Matrices that a diagonal change of scale makes symmetric, as it does a reversible chain. */
#ifndef LINALG_SPECTRUM_SYMMETRIC_H
#define LINALG_SPECTRUM_SYMMETRIC_H

#include "number/vec.h"

/* Whether it is proved that w_i A_ij = w_j A_ji for some positive w. A is irreducible. */
bool is_symmetrisable(const emc_mat *A, emc_context *ctx);

/* The eigenvalues of such a matrix, descending. Each is enclosed only when it is needed. */
emc_vec *symmetric_eigenvalues(const emc_mat *A);

#endif
