/* For the built-ins that stand for every chain, or every list. */
#ifndef LANG_PARAMETERS_FAMILY_H
#define LANG_PARAMETERS_FAMILY_H

#include "lang/builtin.h"

/* The name that the call defines; NULL, and a failure, unless it is the whole of a definition. */
const char *call_family_name(call *c);

/* Makes x parameter `index` of that definition. `usual` is an admissible value. */
void call_family_parameter(call *c, scalar *x, long index, const char *name, scalar usual);

/* Admits only the values at which x is positive. */
emc_status call_family_require(call *c, scalar x);

#endif
