/* Rank normalisation: the draw of rank r among S becomes the normal quantile of
 * (r - 3/8) / (S + 1/4). The means and autocovariances of these scores are reals. */
#ifndef DIAGNOSTICS_SCORES_H
#define DIAGNOSTICS_SCORES_H

#include "diagnostics/runs.h"
#include "number/arb.h"

/* Makes a set of `count` runs whose draws are the scores of these, or else an affine image of them.
 */
emc_status run_set_init_scores(run_set *set, const vector *draws, long count, emc_context *ctx);

/* For runs.c. Releasing takes NULL. */
void normal_scores_release(normal_scores *scores);
void normal_scores_mean(scalar *mean, normal_scores *scores, long run);
void normal_scores_autocov(scalar *autocov, normal_scores *scores, long lag);

/* No score reaches 2^SCORE_BITS in size. */
enum { SCORE_BITS = 4 };

/* For each doubled rank j in 2..S+1 that is wanted, sets score[j] to about 2^bits times its score.
 * Raises `error` to a bound on the error of every score, which is some 2^-bits. */
void lower_scores(fmpz *score, mag_t error, const bool *wanted, long S, long bits);

#endif
