/* The recurrence engine where some number is a real. No number grows here, so all that is left to
 * choose is between stepping and squaring. */
#ifndef LINALG_RECURRENCE_REAL_RECURRENCE_H
#define LINALG_RECURRENCE_REAL_RECURRENCE_H

#include "linalg/recurrence/recurrence.h"
#include "number/real/computation.h"

typedef struct real_recurrence real_recurrence;

real_recurrence *real_recurrence_new(const vector *u, const linear_operator *A, const vector *v);
void real_recurrence_free(real_recurrence *R);
emc_status real_recurrence_get(scalar *x, real_recurrence *R, recurrence_order order, long k,
                               emc_context *ctx);
emc_status real_recurrence_series(emc_vec **numerator, emc_vec **denominator, real_recurrence *R,
                                  emc_context *ctx);

/* Replaces x by x A^k if `forward`, else by A^k x. The bundle is that of A, or NULL. */
emc_status real_power(vector *x, const linear_operator *A, computation *bundle, bool forward,
                      long k, emc_context *ctx);

/* A rough count of the cycles that it takes. */
double real_recurrence_series_cost(const real_recurrence *R);

#endif
