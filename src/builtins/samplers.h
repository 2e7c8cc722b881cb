/* The arguments that finite and Gaussian Gibbs samplers share. */
#ifndef BUILTINS_SAMPLERS_H
#define BUILTINS_SAMPLERS_H

#include "lang/builtin.h"
#include "sampler/scan.h"

#define GIBBS_PARAMETERS "d, scan=\"systematic\", blocks=, weights="

/* Reads scan, blocks and weights, from argument i on. */
emc_scan arg_scan(call *c, long i);

/* Describes the sampler of a target, whose reference it takes over. */
void describe_gibbs(description *d, emc_label *target, const scan_plan *plan);

#endif
