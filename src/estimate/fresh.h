/* Conditioning one state on its summary, and the hypothesis under which that is all there is to
 * condition on. */
#ifndef ESTIMATE_FRESH_H
#define ESTIMATE_FRESH_H

#include "chain/chain.h"
#include "estimate/estimator.h"

/* As emc_hypothesis, in any domain. */
typedef struct {
    emc_verdict verdict;
    long from, other, to;
    scalar chance, other_chance;

    /* If it holds on a finite chain: the draw within each block is proportional to these weights on
     * the states. They may all be 0 in a block that is never entered. */
    vector draw;
} fresh_report;

#define FRESH_REPORT_EMPTY ((fresh_report){.chance = SCALAR_ZERO, .other_chance = SCALAR_ZERO})
#define FRESH_REPORT(name) SCOPED(fresh_report_clear) fresh_report name = FRESH_REPORT_EMPTY

/* Leaves it empty, which is to say unchecked. */
void fresh_report_clear(fresh_report *report);

/* Checks the chain's steps, into an empty report. On failure it stays empty. */
emc_status fresh_check(fresh_report *report, emc_chain *P, const emc_partition *g,
                       emc_context *ctx);

/* If the hypothesis holds so far, it now fails at the start unless, within each block that it can
 * show, `law` is that draw too. */
emc_status fresh_check_start(fresh_report *report, const vector *law, const emc_partition *g,
                             emc_context *ctx);

/* Both checks, for the states that an estimator averages. */
emc_status fresh_check_run(fresh_report *report, const emc_estimator *e, const emc_partition *g,
                           emc_context *ctx);

/* The sum of the weights of v in each block. */
emc_vec *block_weights(const vector *v, const emc_partition *g);

/* The mean and the variance of f in each block, under nonnegative weights whose zeros
 * scalar_is_zero tells; 0 where a block has no weight. */
emc_vec *block_means(const vector *f, const vector *weights, const emc_partition *g);
emc_vec *block_variances(const vector *f, const vector *weights, const emc_partition *g);

/* A row for each block: its probability under pi, and those two. */
emc_mat *block_moments(const vector *f, const vector *pi, const emc_partition *g);

/* Every block has a positive probability under pi. */
emc_status require_weighty_blocks(emc_context *ctx, const vector *pi, const emc_partition *g);

/* Gives each state the number of its block. */
void spread_over_states(vector *v, const emc_vec *by_block, const emc_partition *g);

#endif
