/* Proved enclosures of the eigenvalues of a symmetric matrix of balls. */
#ifndef LINALG_SPECTRUM_RITZ_H
#define LINALG_SPECTRUM_RITZ_H

#include "number/arb.h"

typedef struct {
    /* Row i holds entry[k] in column[k], for start[i] <= k < start[i + 1]. The caller fills these,
     * and may narrow the balls between questions. They hold one symmetric matrix throughout. */
    long size, *start, *column;
    arb_ptr entry;

    /* Guesses in doubles for the matrix times `scale`: descending values, and a row for each. */
    double *guess, *vectors;
    double error; /* proved, of each value; or infinite */
    arb_t scale;  /* a power of 2 */

    arb_ptr value;   /* what has been found since, of each eigenvalue */
    long *precision; /* at which it was; or 0 */
} symmetric_problem;

symmetric_problem *symmetric_problem_new(long size, long entries);
void symmetric_problem_free(void *problem);

/* Eigenvalue `rank`, from the largest down. Cost: size^3 operations on doubles, once; and for a
 * cluster of m, about m (entries + size m) on balls for every 30 bits. */
void symmetric_enclose(arb_t value, symmetric_problem *problem, long rank, long precision);

#endif
