/* What a chain remembers about one observable. A memo holds no reference to the chain, so the chain
 * can hold one to the memo. */
#ifndef ESTIMATE_MEMO_H
#define ESTIMATE_MEMO_H

#include "estimate/estimator.h"

/* The moments of f along one run, whatever its length. */
typedef struct {
    start_law *start; /* NULL until there is a run */
    scalar delay;
    long thin;
    vector first;       /* the row on observables at the first scheduled time */
    recurrence *means;  /* of f at each scheduled time */
    recurrence *growth; /* what each time adds to the mean square of the weights' sum, or NULL */
} run_memo;

struct observable_memo {
    long references;
    vector f;
    bool knows_moments, knows_asymptotic_variance;
    scalar mean, variance, asymptotic_variance;
    vector covariance_row;
    recurrence *covariances; /* at every lag, or NULL */
    recurrence *thinned;     /* at the multiples of `thin`, or NULL */
    long thin;
    run_memo run;
};

void run_memo_clear(run_memo *run);

/* On a finite chain, a covariance row sums to 0. */
static inline power_shape covariance_shape(const emc_observable *f)
{
    return (power_shape){.is_centred = observable_finite_chain(f)};
}

/* The row whose product with g is Cov(f, g); borrowed. */
emc_status observable_covariance_row(const vector **u, emc_observable *f, emc_context *ctx);

#endif
