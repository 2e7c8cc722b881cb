/* Estimators as values of the language. The getters behave like those of lang/builtin.h. */
#ifndef BUILTINS_ESTIMATOR_H
#define BUILTINS_ESTIMATOR_H

#include "lang/builtin.h"

extern const value_type estimator_type;

/* Only the second takes one whose N or burn-in is a formula. Use it for what reads `count` and
 * `delay`, and never those of `times`. */
emc_estimator *arg_estimator(call *c, long i);
emc_estimator *arg_any_estimator(call *c, long i);
emc_observable *call_keep_observable(call *c, emc_observable *f);

/* N, burn and thin, from a call whose parameters are "P, f, N, start=, burn=0, thin=1". */
emc_schedule arg_schedule(call *c);

/* Passes on the status of making an average at those times, and gives it any that are formulas. */
emc_status finish_average(call *c, emc_status status, emc_estimator **e);

/* mean(P, f) and variance(P, f), on a chain of any kind. */
emc_status run_stationary_mean(call *c);
emc_status run_stationary_variance(call *c);

#endif
