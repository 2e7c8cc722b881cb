/* libexactmc: Markov chains, their estimators and their samplers, in exact fractions.
 *
 * Results come first and the context last. A function that can fail returns a status, describes
 * the failure in its context and leaves its results unchanged. Handles are immutable once filled,
 * and reference-counted: a function that hands one out gives the caller a reference, unless it
 * says "borrowed", and never takes over the references of its arguments. A handle, with all that
 * was made from it, belongs to one thread. */
#ifndef EXACTMC_H
#define EXACTMC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include <gmp.h>

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

#include "exactmc/types.h"

#include "exactmc/algebra.h"
#include "exactmc/audit.h"
#include "exactmc/chain.h"
#include "exactmc/conditioning.h"
#include "exactmc/context.h"
#include "exactmc/derivation.h"
#include "exactmc/diagnostics.h"
#include "exactmc/dist.h"
#include "exactmc/estimator.h"
#include "exactmc/formats.h"
#include "exactmc/gaussian.h"
#include "exactmc/label.h"
#include "exactmc/language.h"
#include "exactmc/latent.h"
#include "exactmc/moments.h"
#include "exactmc/normal.h"
#include "exactmc/number.h"
#include "exactmc/passage.h"
#include "exactmc/rate.h"
#include "exactmc/regress.h"
#include "exactmc/sample.h"
#include "exactmc/sampler.h"
#include "exactmc/stationary.h"
#include "exactmc/vec.h"

/* These take the options of formats.h. */
#include "exactmc/ctmc.h"
#include "exactmc/fit.h"

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
