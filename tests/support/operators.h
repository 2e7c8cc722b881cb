/* Square operators for tests, drawn from test_random. */
#ifndef SUPPORT_OPERATORS_H
#define SUPPORT_OPERATORS_H

#include "linalg/sparse/operator.h"

/* Signed weights of up to `bits` bits, about `per_row` of them in a row, over small denominators
 * that differ from row to row. Rows may be empty. */
sparse_mat *draw_sparse(long rows, long columns, long per_row, long bits);

/* One such matrix, or a sum of products of them with fractional coefficients of either sign. */
void draw_operator(linear_operator *A, long size, long bits);

#endif
