/* Laws and chains with a latent that need not be finite, as values of the language. The getters
 * behave like those of lang/builtin.h. */
#ifndef BUILTINS_LATENT_H
#define BUILTINS_LATENT_H

#include "builtins/polynomial.h"
#include "latent/average.h"

extern const value_type latent_type, mixture_type, latent_chain_type;

/* The law of a family whose parameters are the call's arguments. */
emc_status give_latent(call *c, emc_latent_kind kind);

/* A law as a new value, which is a distribution if it is finite. */
emc_label *value_from_latent(emc_latent *law);

/* joint(prior, ...), where the prior is such a law. The names may be NULL. */
emc_status run_latent_joint(call *c, emc_label *names);

/* augment(P, draw), given the list of the laws drawn, of which one at least is not finite. */
emc_status give_latent_augment(call *c, emc_chain *P, const emc_label *laws);

state_layout chain_layout(const emc_latent_chain *J);

/* An observable of the chain in argument 0. */
emc_observable *arg_latent_observable(call *c, long i);

/* What the built-ins of these names do when argument 0 is an average along such a chain. */
emc_status run_latent_termwise(call *c);
emc_status run_latent_pathwise(call *c);
emc_status run_latent_residual_variance(call *c);

/* The chain, f, N and start of such an average. */
void describe_latent_estimator(description *d, const emc_estimator *e);

#endif
