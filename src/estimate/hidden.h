/* A chain that is seen only through a summary, at a run of times. */
#ifndef ESTIMATE_HIDDEN_H
#define ESTIMATE_HIDDEN_H

#include "estimate/observation.h"
#include "linalg/sparse/stepper.h"

typedef struct {
    observation seen;
    vector start;
    stepper steps;
} hidden_path;

/* The probability of what was seen; or with `smooths`, the law at each time given all of that,
 * which must be possible, row by row. It fails only at a limit. */
emc_status hidden_path_infer(scalar *result, hidden_path *h, bool smooths, emc_context *ctx);

/* The same as deferred fractions; unless that is no better, and then it returns false. */
bool hidden_path_defer(scalar *result, const hidden_path *h, bool smooths, const emc_context *ctx);

/* Marks, row by row, the states that are possible at each time given all that was seen, and says
 * whether there are any. */
bool hidden_path_support(bool *support, const hidden_path *h);

#endif
