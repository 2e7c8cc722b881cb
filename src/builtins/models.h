/* Distributions and chains as values of the language, and the arguments that go with them. The
 * getters behave like those of lang/builtin.h, and take a NULL chain after a failure. */
#ifndef BUILTINS_MODELS_H
#define BUILTINS_MODELS_H

#include "lang/builtin.h"

extern const value_type dist_type, chain_type;

emc_dist *arg_dist(call *c, long i);
emc_chain *arg_chain(call *c, long i);

/* For a question with no unit of time: a chain, or the uniformised one of a continuous-time chain.
 */
emc_chain *arg_any_chain(call *c, long i);

/* A list of distinct labels. */
emc_space *arg_space(call *c, long i);

/* Models with no kind and shape of value in common could never be equal: that is a slip. */
emc_status require_comparable(emc_context *ctx, const emc_space *S, const emc_space *T);

/* The space to tabulate a function over; NULL for NULL. */
emc_space *dist_space(const emc_dist *d);
emc_space *chain_space(const emc_chain *P);

/* A distribution, else a state, else a list of probabilities. NULL if it was left out. */
emc_vec *arg_start(call *c, long i, const emc_chain *P);

/* A predicate, a list of states or else one state, as a flag for each state. */
bool *arg_target(call *c, long i, const emc_chain *P);

/* Gives a result from each state as a list, and one from a start as a number. It takes h over. */
emc_status give_by_start(call *c, emc_vec *h, const emc_vec *start);

/* The index of a state, and those of a list of states. */
long arg_state(call *c, long i, const emc_chain *P);
long *arg_states(call *c, long i, const emc_chain *P, long *length);

/* A function x -> dist, as the data that goes with apply_kernel, which is an emc_kernel_fn. */
void *arg_kernel(call *c, long i);
emc_status apply_kernel(emc_dist **law, emc_label *x, void *kernel, emc_context *ctx);

/* Says that function i gave this result at x, where a distribution was needed. */
emc_status refuse_law(call *c, long i, const emc_label *x, const emc_label *result);

/* Extends the law of the earlier variables by the one in argument i of joint; after a failure it
 * may be NULL. If `first` is not NULL, it is the value of the first variable, which the law lacks.
 */
emc_status add_variable(emc_dist **model, call *c, long i, emc_label *first);

/* A new list of an item, whose reference it takes over, and those of another list. */
emc_label *state_with_first(emc_label *first, const emc_label *rest);

/* Gives the names of argument 0, or says that it has none. */
emc_status give_names(call *c, emc_label *names);

#endif
