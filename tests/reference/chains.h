/* What the library finds from a chain's structure, found here from its dense matrix A alone. */
#ifndef REFERENCE_CHAINS_H
#define REFERENCE_CHAINS_H

#include "number/vec.h"

emc_mat *naive_matrix_product(const emc_mat *A, const emc_mat *B);
emc_mat *naive_matrix_power(const emc_mat *A, long k);

/* Entry i * n + j says whether i leads to j in 0 or more steps; to deallocate. */
bool *naive_reachability(const emc_mat *A);

/* The gcd of the times at which a return to state i is possible. */
long naive_period(const emc_mat *A, long i);

/* The limit of the averages of the powers of A: the projection on the null space of I - A. */
emc_mat *naive_limit_matrix(const emc_mat *A);

/* (I - A + the limit matrix)^-1. */
emc_mat *naive_fundamental(const emc_mat *A);

/* From the limit and fundamental matrices of the chain stopped at the target. A NULL f is 1. */
emc_vec *naive_hitting_prob(const emc_mat *A, const bool *target);
emc_vec *naive_hitting_reward(const emc_mat *A, const bool *target, const emc_vec *f);
emc_vec *naive_hitting_variance(const emc_mat *A, const bool *target);

/* Half the largest sum of absolute differences between a row of A and the same row of B. */
void naive_row_distance(fmpq_t distance, const emc_mat *A, const emc_mat *B);

#endif
