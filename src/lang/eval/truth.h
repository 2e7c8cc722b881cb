/* Vacuous truth. A boolean is vacuous if it rests only on empty lists, as all([]) and any([]) do.
 * The mark travels in the value, so it survives helpers, remembered names and lists. It changes
 * nothing but verdicts: a statement with a vacuous truth has checked nothing. */
#ifndef LANG_EVAL_TRUTH_H
#define LANG_EVAL_TRUTH_H

#include "label/label.h"

static inline emc_label *truth_new(bool holds, bool vacuous)
{
    return (emc_label *)((uintptr_t)label_boolean(holds) | (vacuous ? LABEL_BIT_VACUOUS : 0));
}

/* It takes any value, and NULL. */
static inline bool truth_is_vacuous(const emc_label *v)
{
    return v != label_unmarked(v);
}

static inline emc_label *truth_not(const emc_label *a)
{
    return truth_new(!label_is_true(a), truth_is_vacuous(a));
}

/* a or b, if `decisive` is true; a and b, if it is false. The answer rests on the operands that
 * equal it, so it is vacuous if they all are. With no operands it is truth_new(!decisive, true). */
static inline emc_label *truth_join(emc_label *a, emc_label *b, bool decisive)
{
    if (label_is_true(a) != label_is_true(b))
        return label_is_true(a) == decisive ? a : b;
    return truth_is_vacuous(a) ? b : a;
}

/* One side of a comparison. It is `written` if it stands in the source as a constant. */
typedef struct {
    const emc_label *value;
    bool written;
} compared;

/* Whether comparing these rests only on empty lists. A written [] states that a list is empty,
 * which is a fact to check. */
bool comparison_is_vacuous(compared a, compared b);

#endif
