/* Dense matrices from the inside. */
#ifndef LINALG_DENSE_MATRIX_H
#define LINALG_DENSE_MATRIX_H

#include "number/vec.h"

/* The matrix is square and its entries are finite. */
emc_status require_square(emc_context *ctx, const emc_mat *A, const char *what);

/* A bound on the bits of any minor of a rational A, once each row is cleared of its denominators.
 */
double minor_bits(const fmpq_mat_t A);

/* A bound on the bits of any entry of A^k, for a square A. */
double power_bits(const emc_mat *A, double k);

/* The order of the first leading minor of a symmetric matrix that is not positive, and its value;
 * or 0, if the matrix is positive definite. */
emc_status first_nonpositive_minor(long *order, scalar *minor, const emc_mat *A, emc_context *ctx);

emc_status matrix_det(scalar *det, const emc_mat *A, emc_context *ctx);

/* The entries in the given rows and columns; a NULL list stands for 0..count-1. */
emc_mat *submatrix(const emc_mat *A, const long *rows, long row_count, const long *columns,
                   long column_count);

/* A B, with no check of shape or size. */
emc_mat *matrix_times(const emc_mat *A, const emc_mat *B);

/* A + c B, for matrices of one shape. */
emc_mat *matrix_addmul(const emc_mat *A, const emc_mat *B, scalar c);

/* A S A^T, which is the covariance of A X if S is that of X. */
emc_mat *congruence(const emc_mat *A, const emc_mat *S);

/* A vector as a matrix of one column, and back. */
emc_mat *column_from_vec(const emc_vec *v);
emc_vec *column_to_vec(const emc_mat *column);

/* A v. */
emc_vec *matrix_times_vec(const emc_mat *A, const emc_vec *v);

/* The product, the solution for an A that is known to be regular, the determinant and the
 * characteristic polynomial, always as reals. */
emc_mat *real_matrix_times(const emc_mat *A, const emc_mat *B);
emc_mat *real_matrix_solve(const emc_mat *A, const emc_mat *B);
void real_matrix_det(scalar *det, const emc_mat *A);
emc_vec *real_matrix_charpoly(const emc_mat *A);

#endif
