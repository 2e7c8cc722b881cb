/* Estimators that are conditioned on the whole path of a summary. */
#ifndef ESTIMATE_PATHWISE_H
#define ESTIMATE_PATHWISE_H

#include "estimate/estimator.h"

/* For an estimator with a path summary. `path` holds N state indices. */
emc_status pathwise_variance(scalar *variance, emc_estimator *e, emc_context *ctx);
emc_status pathwise_value(scalar *value, emc_estimator *e, const long *path, emc_context *ctx);

#endif
