/* Powers of a square operator. doc/algorithms/moments.md says why each method is exact. */
#ifndef LINALG_RECURRENCE_POWER_H
#define LINALG_RECURRENCE_POWER_H

#include "linalg/sparse/operator.h"

/* Replace x by x A^k and by A^k x, for k >= 0, not always in lowest terms. On failure x stays. */
emc_status operator_power_left(vector *x, const linear_operator *A, long k, emc_context *ctx);
emc_status operator_power_right(vector *x, const linear_operator *A, long k, emc_context *ctx);

/* The first if `forward`, else the second, where k is an integer below 2^62 or a whole formula. */
emc_status operator_power_by(vector *x, const linear_operator *A, bool forward, scalar k,
                             emc_context *ctx);

/* A^k for a square A and such a k, which here may be negative. */
emc_status matrix_power_by(emc_mat **power, emc_mat *A, scalar k, emc_context *ctx);

/* About the cycles of the first in fractions, or INFINITY past a limit. */
double operator_power_cost(const vector *x, const linear_operator *A, long k,
                           const emc_context *ctx);

/* A^k for k >= 1. Costs up to 2 log k products of matrices, or of polynomials if A is small. */
emc_status sparse_power(sparse_mat **power, sparse_mat *A, long k, emc_context *ctx);

/* The same, but with deferred fractions if that is cheaper. Where A has negative entries, one of
 * those may be 0. */
emc_status sparse_power_or_deferred(sparse_mat **power, sparse_mat *A, long k, emc_context *ctx);

/* About the cycles of the first, if each entry then meets a number of `more_bits`; or INFINITY past
 * a limit. */
double matrix_power_cost(const linear_operator *A, long k, double more_bits,
                         const emc_context *ctx);

/* Initialises `power`, on success only, to A^k for k >= 1: k copies of A in series, or its
 * matrix, whichever costs less when it is then applied `uses` times. */
emc_status operator_init_power(linear_operator *power, const linear_operator *A, long k, long uses,
                               emc_context *ctx);

#endif
