/* Functions that another program computes. Asking it is slow, so a built-in that will apply one to
 * many arguments says so first, and all the values come at once. */
#ifndef LANG_EVAL_EXTERNAL_H
#define LANG_EVAL_EXTERNAL_H

#include "lang/builtin.h"

extern const value_type external_type;

/* Gives a list as long as `arguments`, with the value of function `id` at each. */
typedef emc_status external_fn(emc_label **values, void *owner, long id, emc_label *arguments);

emc_label *external_new(external_fn *tabulate, void *owner, long id);

/* If argument i is such a function, these fetch its values at each state, or at each item of a
 * plain list. Either may be NULL after a failure. */
void call_foresee(call *c, long i, const emc_space *S);
void call_foresee_items(call *c, long i, const emc_label *list);

#endif
