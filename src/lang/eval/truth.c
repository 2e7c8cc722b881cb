#include "lang/eval/truth.h"

/* What a value offers to a comparison, from least to most. */
typedef enum { ONLY_EMPTY_LISTS, ONLY_VACUOUS_TRUTHS, SOME_DATA } content;

static content content_of(const emc_label *v)
{
    if (label_kind(v) != EMC_LABEL_TUPLE)
        return truth_is_vacuous(v) ? ONLY_VACUOUS_TRUTHS : SOME_DATA;
    content most = ONLY_EMPTY_LISTS;
    for (long i = 0; i < tuple_length(v) && most != SOME_DATA; i++) {
        content item = content_of(tuple_item(v, i));
        most = FLINT_MAX(most, item);
    }
    return most;
}

bool comparison_is_vacuous(compared a, compared b)
{
    if (a.written || b.written)
        return content_of(a.written ? b.value : a.value) == ONLY_VACUOUS_TRUTHS;
    return content_of(a.value) != SOME_DATA && content_of(b.value) != SOME_DATA;
}
