/* Reals as the names of states. A hash cannot tell whether two reals are equal, so a context keeps
 * one of each value that has named a state, in ascending order. */
#include "base/memory.h"
#include "number/real/deferred.h"
#include "number/real/exact.h"

#include <string.h>

typedef struct {
    scalar *value;
    long count, capacity;
} registry;

static void registry_free(void *data)
{
    registry *known = data;
    scalars_free(known->value, known->count);
    deallocate(known);
}

/* Where x is, or belongs. */
static emc_status find_place(long *place, bool *is_there, const registry *known, scalar x,
                             emc_context *ctx)
{
    long low = 0, high = known->count;
    int order = 1;
    while (low < high && order != 0) {
        long middle = low + (high - low) / 2;
        TRY(scalar_compare(&order, x, known->value[middle], ctx));
        if (order <= 0)
            high = middle;
        if (order >= 0)
            low = middle + (order > 0);
    }
    *place = low;
    *is_there = order == 0;
    return EMC_OK;
}

emc_status scalar_intern(scalar *x, emc_context *ctx)
{
    TRY(scalar_settle(x, ctx));
    if (scalar_is_formula(*x))
        scalar_simplify(x, ctx);
    TRY(require_number(ctx, *x, "a state or an outcome"));
    if (!scalar_is_real(*x))
        return EMC_OK;
    if (!ctx->kept[KEPT_REAL_LABELS].data)
        context_keep(ctx, KEPT_REAL_LABELS, allocate(1, sizeof(registry)), registry_free);
    registry *known = ctx->kept[KEPT_REAL_LABELS].data;
    long place;
    bool is_there;
    TRY(find_place(&place, &is_there, known, *x, ctx));
    if (is_there) {
        scalar_set(x, known->value[place]);
        return EMC_OK;
    }
    SCALAR(fraction);
    exact_finding finding = exact_test_rational(&fraction, *x, FULL_EFFORT, ctx);
    if (finding == EXACT_RATIONAL) {
        scalar_swap(x, &fraction);
        return EMC_OK;
    }
    if (finding != EXACT_IRRATIONAL) {
        context_set_invalid(ctx,
                            "undecided: %s cannot name a state or an outcome, as it is not "
                            "known whether it equals some fraction",
                            scalar_brief(*x).text);
        context_hint(ctx, "number the outcomes, and give their values as an observable");
        return mark_fixed_limit(ctx);
    }
    known->value = reserve(known->value, &known->capacity, known->count + 1, sizeof *x);
    memmove(known->value + place + 1, known->value + place, (known->count++ - place) * sizeof *x);
    known->value[place] = SCALAR_ZERO;
    scalar_set(known->value + place, *x);
    return EMC_OK;
}
