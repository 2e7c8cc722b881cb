/* Normal laws and Gaussian chains as values of the language. The getters behave like those of
 * lang/builtin.h. */
#ifndef BUILTINS_GAUSSIAN_H
#define BUILTINS_GAUSSIAN_H

#include "lang/builtin.h"

extern const value_type normal_type, gaussian_type;

/* A function, a list of coefficients, or the matrix H of (x, 1) H (x, 1), plus a constant, as an
 * observable of the chain in argument 0. */
emc_observable *arg_gaussian_observable(call *c, long i, scalar constant);

/* termwise(e, g), where e is an average along a Gaussian chain. */
emc_status run_gaussian_termwise(call *c);

/* The chain, f, N, start and constant of such an average. */
void describe_gaussian_estimator(description *d, const emc_estimator *e, emc_context *ctx);

/* A normal law, of one number or of a list, as a new reference; NULL for any other value. */
emc_normal *value_get_normal(const emc_label *v);

#endif
