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
    token_kind relation;  /* between `left` and `right` */
} finding;

void finding_clear(finding *found);

/* An all([]) among the things that a claim asserts is refused even beside others that check
 * something. This says how far down: a block's helpers may well meet an empty list at times. */
typedef enum {
    EMPTY_ALL_ALLOWED,
    EMPTY_ALL_REFUSED_HERE,
    EMPTY_ALL_REFUSED_IN_HELPERS
} empty_all_rule;

/* The boolean that an expression gives, or NULL. The finding is then to clear. */
emc_label *judge(finding *found, machine *m, node *root, empty_all_rule rule);

/* The error of a statement whose truth is vacuous. Returns NULL. */
void *refuse_vacuous(machine *m, const node *decider);

/* Fills evidence that is zeroed. */
void evidence_init(evidence *e, const finding *found, emc_context *ctx);
void evidence_clear(evidence *e);

#endif
