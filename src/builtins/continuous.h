/* Continuous-time chains as values of the language. */
#ifndef BUILTINS_CONTINUOUS_H
#define BUILTINS_CONTINUOUS_H

#include "builtins/models.h"

extern const value_type ctmc_type;

emc_ctmc *arg_ctmc(call *c, long i);

#endif
