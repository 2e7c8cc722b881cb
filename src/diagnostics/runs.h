/* Runs of one length, as far as diagnostics look at them: their means and autocovariances. */
#ifndef DIAGNOSTICS_RUNS_H
#define DIAGNOSTICS_RUNS_H

#include "number/lagged.h"

typedef struct normal_scores normal_scores;

/* A zeroed set can be cleared. One in use cannot be moved. */
typedef struct {
    long count, length;
    normal_scores *scores; /* if it is not NULL, it stands for the draws, and the rest is unused */
    vector draws;
    struct run_sums *run;
    scalar *autocov; /* at the first `known` lags */
    long known;
} run_set;

#define RUN_SET(name) SCOPED(run_set_clear) run_set name = {0}

/* Takes over `count` runs that lie one after the other in the vector. */
void run_set_init(run_set *set, vector *draws, long count);
void run_set_clear(run_set *set);

/* Checks that there are at least `least` draws, all finite, for the diagnostic of that name. */
emc_status take_draws(vector *draws, const emc_vec *given, long least, const char *name,
                      emc_context *ctx);

void run_set_mean(scalar *mean, const run_set *set, long run);

/* The mean over the runs of their sample autocovariances, each about its own mean and with the
 * divisor `length`, at a lag below that. Lags are worked out in batches, from 0 up. */
void run_set_autocov(scalar *autocov, run_set *set, long lag);

/* Says that the first `lags` will be asked for, and perhaps no more. */
void run_set_expect(run_set *set, long lags);

#endif
