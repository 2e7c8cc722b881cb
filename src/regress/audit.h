/* An audit from the inside. doc/algorithms/audit.md proves its bound. */
#ifndef REGRESS_AUDIT_H
#define REGRESS_AUDIT_H

#include "base/arb.h"
#include "linalg/sparse/sparse.h"
#include "regress/coordinates.h"

enum { EVIDENCE_PRECISION = 128 };

struct emc_audit {
    emc_space *states;
    state_coordinates coordinates;
    sparse_mat *kernel;
    double *probability; /* of each entry of the kernel, roughly: it guides and never decides */
    fmpq_t alpha;

    long *count;      /* of each entry of the kernel */
    long *departures; /* from each state, by possible transitions */
    bool *visited;
    long current;   /* the last state of the open run, or -1 */
    long next_look; /* the number of transitions at which the evidence is next weighed */

    emc_audit_result so_far; /* the verdict and the totals; conclusions add the rest */
};

/* The next draw starts a run. */
static inline void audit_end_run(emc_audit *audit)
{
    audit->current = -1;
}

void audit_add_draw(emc_audit *audit, long state, long line);

/* Whether each visited state is still a state once `shift` is added to all its numbers. */
bool audit_fits_shift(const emc_audit *audit, long shift);

/* The log-likelihood ratio of `count` successes in `trials`, at their own rate against p. */
double binomial_divergence(long count, long trials, double p);

/* A ball around a sum of some of the terms of the e-value. */
void audit_evidence(arb_t evidence, const emc_audit *audit);

/* A property that a step may have. */
typedef struct {
    enum { STEP_STAYS, STEP_ENDS_HIGH, STEP_RISES, STEP_FALLS, STEP_AGREES } kind;
    long coordinate, other;
} step_pattern;

/* How often the steps had a pattern, and the mean and variance of that given where they started. */
typedef struct {
    step_pattern pattern;
    long count;
    double expected, variance;
} pattern_count;

/* The pattern that promises the most evidence, among `*patterns` that the states allow. */
pattern_count most_suspect_pattern(long *patterns, const emc_audit *audit);
void describe_pattern(text_buffer *text, step_pattern pattern, const state_coordinates *C);

/* A ball around a sum of some of the terms of the mean, over all patterns and tilts, of the
 * likelihood ratio of the tilted kernel. */
void tilt_evidence(arb_t evidence, const emc_audit *audit);

#endif
