/* Deciding a claim, and finding what to show for it. */
#ifndef LANG_CLAIMS_JUDGE_H
#define LANG_CLAIMS_JUDGE_H

#include "lang/eval/eval.h"

/* The expression that decided a claim. A comparison or near(...) leaves its operands here, and
 * all(...) its list, as `left`. A zeroed finding is empty. */
typedef struct {
    const node *decider;
    emc_label *left, *right;
    emc_label *tolerance; /* of near(...) */
} finding;

void finding_clear(finding *found);

/* How far down a claim all([]) is refused as checking nothing. A block's helpers may well meet an
 * empty list in some instances. */
typedef enum { VACUITY_ALLOWED, VACUITY_REFUSED_HERE, VACUITY_REFUSED_IN_HELPERS } vacuity;

/* The boolean that an expression gives, or NULL. The finding is then to clear. */
emc_label *judge(finding *found, machine *m, node *root, vacuity rule);

/* Fills evidence that is zeroed. */
void evidence_init(evidence *e, const finding *found, emc_context *ctx);
void evidence_clear(evidence *e);

#endif
