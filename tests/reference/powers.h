/* Powers of a matrix, one multiplication at a time, in plain fractions. */
#ifndef REFERENCE_POWERS_H
#define REFERENCE_POWERS_H

#include "linalg/sparse/operator.h"

/* The dense matrix of an operator, from its definition as a sum over routes. */
emc_mat *naive_operator_matrix(const linear_operator *A);

/* x A^k and A^k x. */
emc_vec *naive_power_left(const emc_vec *x, const emc_mat *A, long k);
emc_vec *naive_power_right(const emc_mat *A, const emc_vec *x, long k);

void naive_dot(fmpq_t dot, const emc_vec *u, const emc_vec *v);

/* u A^k v for k < count, with partial sums taken `order` times. */
emc_vec *naive_terms(const emc_vec *u, const emc_mat *A, const emc_vec *v, long count, int order);

#endif
