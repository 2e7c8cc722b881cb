/* Moments of a running sum, carried forward with the state, along paths that may be observed.
 *
 * With S the sum of the weights of f so far, vector r of the `moments` holds
 * E[S^r; X = i, and what was seen], for r from 0 to the filter's order. */
#ifndef ESTIMATE_FILTER_H
#define ESTIMATE_FILTER_H

#include "estimate/estimator.h"
#include "estimate/observation.h"
#include "linalg/sparse/stepper.h"

typedef struct {
    const emc_estimator *e;
    vector term; /* the weights of f */
    linear_operator stride;
    stepper steps;      /* by that stride */
    vector_array first; /* the moments at the first scheduled time, with nothing observed */
} filter;

#define FILTER(name) SCOPED(filter_clear) filter name = {0}

emc_status filter_init(filter *F, const emc_estimator *e, long order, emc_context *ctx);
void filter_clear(filter *F);

/* Moves on to the next scheduled time, and adds its term. */
void filter_advance(vector_array *moments, filter *F);

/* Keeps the paths that are now in a block. */
void filter_observe(vector_array *moments, const emc_partition *g, long block);

/* At the last scheduled time: E[average^r; what was seen]; and E[average | what was seen], which
 * must be possible. */
void filter_moment(scalar *x, const vector_array *moments, const filter *F, long r);
void filter_mean(scalar *mean, const vector_array *moments, const filter *F);

/* The moments along a path of g's blocks. Going on to a path with the same beginning costs only the
 * part that differs. */
typedef struct {
    filter F;
    const emc_partition *g;
    long *block;
    long known;          /* ahead[t] is right for t < known */
    vector_array *ahead; /* at time t, before it is observed; at time N, after all are */
} path_filter;

#define PATH_FILTER(name) SCOPED(path_filter_clear) path_filter name = {0}

/* Its filter has been initialised. */
emc_status path_filter_init(path_filter *T, const emc_partition *g, emc_context *ctx);
void path_filter_clear(path_filter *T);

/* Observes a block at time t, after the blocks last observed at each earlier time. */
void path_filter_observe(path_filter *T, long t, long block);

#endif
