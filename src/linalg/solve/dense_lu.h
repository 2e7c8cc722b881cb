/* Blocked elimination of a dense matrix modulo p. */
#ifndef LINALG_SOLVE_DENSE_LU_H
#define LINALG_SOLVE_DENSE_LU_H

#include "linalg/solve/panels.h"
#include "linalg/solve/solve.h"

/* With its rows in some order, the matrix is L D U, where L and U have identity tiles on the
 * diagonal and D is diagonal in tiles. The factors for SOLVE_RIGHT hold -L below the diagonal,
 * D^-1 - I on it and -U above it. Those for SOLVE_LEFT are their transpose. */
typedef struct {
    panel_mat factors[2];
    long *row; /* the order of the rows */
} dense_lu;

/* False if A is singular modulo p; it must be cleared either way. Costs size^3 / 3 products. */
bool dense_lu_init(dense_lu *lu, const panel_mat *A, const digit_field *field, int threads);
void dense_lu_clear(dense_lu *lu);

/* Replaces b, padded with zeros to whole panels, by the solution of the system whose rows are in
 * the order lu->row. Costs size^2 products. */
void dense_lu_solve(int32_t *b, const dense_lu *lu, solve_side side, const digit_field *field);

#endif
