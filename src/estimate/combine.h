/* Observables and estimators, two at a time. */
#ifndef ESTIMATE_COMBINE_H
#define ESTIMATE_COMBINE_H

#include "chain/chain.h"
#include "estimate/estimator.h"

/* New references to f and g in one model, as when one is linear and the other quadratic. It is an
 * error if they are on different chains. */
emc_status observables_align(emc_observable **a, emc_observable **b, emc_observable *f,
                             emc_observable *g, emc_context *ctx);

/* As emc_estimator_combine and emc_estimator_covariance, in any domain. */
emc_status estimator_combine(emc_estimator **sum, scalar a, emc_estimator *e, scalar b,
                             emc_estimator *other, emc_context *ctx);
emc_status estimator_covariance(scalar *covariance, emc_estimator *e, emc_estimator *other,
                                emc_context *ctx);

#endif
