/* Putting the items of a list in order. */
#include "label/order.h"
#include "base/sort.h"
#include "lang/builtin.h"

/* The same value, with numbers that have forgotten how they print. */
static emc_label *unstyled(emc_label *v)
{
    if (value_get_style(v))
        return label_from_scalar(value_scalar(v));
    if (label_is_plain(v) || label_kind(v) != EMC_LABEL_TUPLE)
        return label_retain(v);
    emc_label *list = tuple_new(tuple_length(v));
    for (long i = 0; i < tuple_length(v); i++)
        tuple_give(list, i, unstyled(tuple_item(v, i)));
    return tuple_seal(list);
}

static const emc_label *arg_keys(call *c, long i)
{
    emc_label *list = arg_list(c, i);
    return list ? call_keep(c, unstyled(list)) : NULL;
}

static emc_status compare_items(int *order, long i, long j, const void *list, emc_context *ctx)
{
    return label_order(order, tuple_item(list, i), tuple_item(list, j), ctx);
}

static emc_status run_sort(call *c)
{
    const emc_label *keys = arg_keys(c, 0);
    if (!keys)
        return c->status;
    long count = tuple_length(keys), *index = call_allocate(c, count, sizeof *index);
    TRY(arg_check(c, 0, sort_indices(index, count, compare_items, keys, c->ctx)));
    emc_label *sorted = tuple_new(count);
    for (long i = 0; i < count; i++)
        tuple_give(sorted, i, label_retain(tuple_item(c->argument[0], index[i])));
    return call_give(c, tuple_seal(sorted));
}

static emc_status give_first_extreme(call *c, int direction)
{
    const emc_label *keys = arg_keys(c, 0);
    if (!keys)
        return c->status;
    if (tuple_length(keys) == 0)
        return arg_fail(c, 0, "an empty list has no %s item", direction > 0 ? "greatest" : "least");
    long best = 0;
    for (long i = 1; i < tuple_length(keys); i++) {
        int order;
        TRY(arg_check(c, 0, compare_items(&order, i, best, keys, c->ctx)));
        best = order * direction > 0 ? i : best;
    }
    return call_give(c, label_small(best));
}

static emc_status run_argmin(call *c)
{
    return give_first_extreme(c, -1);
}

static emc_status run_argmax(call *c)
{
    return give_first_extreme(c, 1);
}

static const builtin rows[] = {
    {"sort", "list", NULL, run_sort,
     "The items in ascending order: numbers by value, strings by code points, and lists by their "
     "first items that differ.",
     "sort([3, inf, 1/2, -1])", "[-1, 1/2, 3, inf]"},
    {"argmin", "list", NULL, run_argmin, "The index of the first least item.",
     "argmin([3, 1, 2, 1])", "1"},
    {"argmax", "list", NULL, run_argmax, "The index of the first greatest item.",
     "argmax([1/2, 2/3, 2/3])", "1"},
    {0},
};

const builtin_topic order_topic = {"Order", rows};
