/* The recurrence engine where some number is no plain fraction. Near times are reached by steps,
 * which suit exact proofs, and far ones by an orbit. */
#ifndef LINALG_RECURRENCE_REAL_RECURRENCE_H
#define LINALG_RECURRENCE_REAL_RECURRENCE_H

#include "linalg/recurrence/recurrence.h"
#include "number/real/computation.h"

typedef struct real_recurrence real_recurrence;

real_recurrence *real_recurrence_new(const vector *u, const linear_operator *A, const vector *v);
void real_recurrence_free(real_recurrence *R);
emc_status real_recurrence_get(scalar *x, real_recurrence *R, power_shape shape,
                               recurrence_order order, long k, emc_context *ctx);
emc_status real_recurrence_at(scalar *x, real_recurrence *R, recurrence_order order, scalar k,
                              emc_context *ctx);
emc_status real_recurrence_series(emc_vec **numerator, emc_vec **denominator, real_recurrence *R,
                                  emc_context *ctx);

/* Replaces x by x A^k if `forward`, else by A^k x, for k >= 1. */
void real_power(vector *x, const linear_operator *A, bool forward, long k, const emc_context *ctx);

/* A guess at the cycles that it takes to settle, if the numbers are all deferred fractions. */
double real_power_cost(const linear_operator *A, long k, const emc_context *ctx);

/* A rough count of the cycles that it takes. */
double real_recurrence_series_cost(const real_recurrence *R);

#endif
