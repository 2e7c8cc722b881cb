/* Gauss-Jordan elimination in rationals, to hold the solver against. */
#ifndef REFERENCE_ELIMINATION_H
#define REFERENCE_ELIMINATION_H

#include "number/vec.h"

/* Replaces B by A^-1 B; false if A is singular. */
bool eliminate_rationals(fmpq_mat_t B, const fmpq_mat_t A);

#endif
