/* The Poisson equation of a step that has no structure to use. */
#ifndef ESTIMATE_DENSE_POISSON_H
#define ESTIMATE_DENSE_POISSON_H

#include "linalg/sparse/operator.h"

/* A solution of w - A w = f - (pi f) one. The row pi and the column `one` are fixed by A, pi one is
 * 1, and the eigenvalue 1 is simple. */
emc_status dense_poisson(vector *w, const linear_operator *A, const vector *pi, const vector *one,
                         const vector *f, emc_context *ctx);

#endif
