/* An audit from the inside. doc/algorithms/audit.md proves its bound. */
#ifndef REGRESS_AUDIT_AUDIT_H
#define REGRESS_AUDIT_AUDIT_H

#include "regress/audit/memory.h"
#include "regress/audit/sides.h"

/* The e-value is worked out after so many transitions, and then each time they grow so much. */
enum { FIRST_LOOK = 128, LOOK_GROWTH = 4 };

struct emc_audit {
    emc_chain *chain;
    long states;
    state_coordinates coordinates;
    audit_kernel kernel; /* of so_far.thin steps of the chain; zeroed while that is 0 */
    fmpq_t alpha;

    long *count;      /* of each entry of the kernel */
    long *departures; /* from each state, by possible transitions */
    bool *visited;
    past_draw last; /* its state is -1 if no run is open */
    long next_look; /* the number of transitions at which the e-value is next computed */

    draw_history history;
    long settled; /* the bets on memory have seen so many draws */
    repeat_bets *repeats;
    context_bets *contexts;
    sweep_bets *updates; /* NULL unless the kernel has a sweep */
    side_bets *sides;    /* NULL unless the draws are independent */

    emc_audit_result so_far; /* the verdict on the kernel and the totals */
};

DEFINE_OWNED(emc_audit_free)

/* The two halves of emc_audit_new. A file may not show its thinning before its first step. */
emc_status audit_open(emc_audit **audit, emc_chain *P, const mpq_t alpha, emc_context *ctx);
emc_status require_alpha(emc_context *ctx, const mpq_t alpha);
emc_status audit_set_thinning(emc_audit *audit, long thin, emc_context *ctx);

static inline bool audit_in_run(const emc_audit *audit)
{
    return audit->last.state >= 0;
}

/* The next draw starts a run. */
static inline void audit_end_run(emc_audit *audit)
{
    audit->last.state = -1;
}

/* Independent draws are steps of a chain that forgets its state, and each run of them is given the
 * start 0. One that is not in the support has the state -1. */
void audit_add_draw(emc_audit *audit, long state, long line);

emc_status require_enough_draws(emc_context *ctx, long transitions, long runs, bool independent);

/* Whether there are enough draws, and they fit the kernel. A rejection is final. */
bool audit_passes(emc_audit *audit);

/* A new audit of the early draws from position `first` on, with `shift` added to all their numbers;
 * or NULL, if that takes some draw out of the states. */
emc_status audit_replay(emc_audit **replay, const emc_audit *audit, long first, long shift,
                        emc_context *ctx);

/* Whether the early draws would pass if each were `thin` steps after the last. */
emc_status audit_fits_thinned(bool *fits, const emc_audit *audit, long thin, emc_context *ctx);

/* Roughly log(1/alpha). */
static inline double log_threshold(const fmpq_t alpha)
{
    return fmpz_dlog(fmpq_denref(alpha)) - fmpz_dlog(fmpq_numref(alpha));
}

/* Whether every point of the ball reaches 1/alpha. */
bool evalue_rejects(double *log10_evidence, const arb_t evalue, const fmpq_t alpha);

/* To start a scoped ball. */
static inline arb_struct zero_ball(void)
{
    arb_struct ball;
    arb_init(&ball);
    return ball;
}

/* The log-likelihood ratio of `count` successes in `trials`, at their own rate against p. */
double binomial_divergence(long count, long trials, double p);

/* The weight of each of the four families that bet on the counts of transitions. */
#define COUNT_FAMILY_WEIGHT (7.0 / 32)

/* A ball around a lower bound on the sum of those families' mean wealths. Costly terms that seem
 * to be below exp(least) are left out. */
void counts_evalue(arb_t evalue, const emc_audit *audit, double least);

/* The same for the whole e-value, once the bets on memory are settled. If they make up most of it,
 * `finding` is told what they found. */
void audit_evalue(arb_t evalue, text_buffer *finding, emc_audit *audit, double least);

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

/* The pattern that promises the most wealth, among `*patterns` that the states allow. */
pattern_count most_suspect_pattern(long *patterns, const emc_audit *audit);
void describe_pattern(text_buffer *text, step_pattern pattern, const state_coordinates *C);

/* A ball around a sum of some of the terms of the mean, over all patterns and tilts, of the
 * likelihood ratio of the tilted kernel. */
void tilts_evalue(arb_t evalue, const emc_audit *audit);

#endif
