/* Built-ins on lists. */
#include "lang/builtin.h"
#include "lang/eval/truth.h"

static emc_status run_len(call *c)
{
    const emc_label *list = arg_list(c, 0);
    return c->status ? c->status : call_give(c, label_small(tuple_length(list)));
}

/* Joins a list of booleans by `or`, if `decisive` is true, or else by `and`. */
static emc_status give_joined(call *c, bool decisive)
{
    const emc_label *list = arg_list(c, 0);
    emc_label *truth = truth_new(!decisive, true);
    for (long i = 0; list && i < tuple_length(list); i++) {
        emc_label *item = tuple_item(list, i);
        if (label_kind(item) != EMC_LABEL_BOOLEAN)
            return arg_fail(c, 0, "item %ld must be true or false, but it is %s", i,
                            value_brief(item).text);
        truth = truth_join(truth, item, decisive);
    }
    return call_give(c, truth);
}

static emc_status run_all(call *c)
{
    return give_joined(c, false);
}

static emc_status run_any(call *c)
{
    return give_joined(c, true);
}

static bool all_are_lists(call *c)
{
    for (long i = 0; i < c->count; i++)
        arg_list(c, i);
    return c->status == EMC_OK;
}

/* Refuses `count` lists of `length` items. Each takes some words beside its items. */
static emc_status require_lists(emc_context *ctx, double count, double length)
{
    emc_status status = require_within(ctx, EMC_MAX_ITEMS, count * (length + 1), "the list");
    double bytes = count * (sizeof(emc_label) + (length + 1) * sizeof(emc_label *));
    return status ? status : require_within(ctx, EMC_MAX_MEMORY, bytes, "the list");
}

static emc_status run_concat(call *c)
{
    if (!all_are_lists(c))
        return c->status;
    long length = 0;
    for (long i = 0; i < c->count; i++)
        length += tuple_length(c->argument[i]);
    if (require_room(c->ctx, (double)length, 0, "the list") != EMC_OK)
        return EMC_LIMIT;
    emc_label *joined = tuple_new(length);
    for (long i = 0, at = 0; i < c->count; i++)
        for (long j = 0; j < tuple_length(c->argument[i]); j++)
            tuple_give(joined, at++, label_retain(tuple_item(c->argument[i], j)));
    return call_give(c, tuple_seal(joined));
}

static emc_status run_zip(call *c)
{
    if (!all_are_lists(c))
        return c->status;
    long length = tuple_length(c->argument[0]);
    for (long j = 1; j < c->count; j++)
        if (tuple_length(c->argument[j]) != length)
            return arg_fail(c, j, "zip needs lists of one length, but has lengths %ld and %ld",
                            length, tuple_length(c->argument[j]));
    if (require_lists(c->ctx, (double)length, (double)c->count) != EMC_OK)
        return EMC_LIMIT;
    emc_label *zipped = tuple_new(length);
    for (long i = 0; i < length; i++) {
        emc_label *row = tuple_new(c->count);
        for (long j = 0; j < c->count; j++)
            tuple_give(row, j, label_retain(tuple_item(c->argument[j], i)));
        tuple_give(zipped, i, tuple_seal(row));
    }
    return call_give(c, tuple_seal(zipped));
}

static emc_status run_replace(call *c)
{
    const emc_label *list = arg_list(c, 0);
    if (list && tuple_length(list) == 0)
        arg_fail(c, 0, "an empty list has no item to replace");
    long at = arg_long(c, 1, 0, list ? tuple_length(list) - 1 : 0);
    if (c->status || !list)
        return c->status;
    emc_label *copy = tuple_new(tuple_length(list));
    for (long i = 0; i < tuple_length(list); i++)
        tuple_give(copy, i, label_retain(i == at ? c->argument[2] : tuple_item(list, i)));
    return call_give(c, tuple_seal(copy));
}

/* Coordinate j ranges over axis[j * stride]. */
static emc_status give_grid(call *c, emc_label *const *axis, long stride, long dimension)
{
    if (require_room(c->ctx, (double)dimension, 0, "the list") != EMC_OK)
        return EMC_LIMIT;
    double count = 1;
    for (long j = 0; j < dimension; j++)
        count = FLINT_MIN(count * (double)tuple_length(axis[j * stride]), (double)LONG_MAX);
    if (require_lists(c->ctx, count, (double)dimension) != EMC_OK)
        return EMC_LIMIT;
    long *index = call_allocate(c, dimension, sizeof *index);
    emc_label *points = tuple_new((long)count);
    for (long i = 0; i < tuple_length(points); i++) {
        emc_label *point = tuple_new(dimension);
        for (long j = 0; j < dimension; j++)
            tuple_give(point, j, label_retain(tuple_item(axis[j * stride], index[j])));
        tuple_give(points, i, tuple_seal(point));
        for (long j = dimension; j-- > 0 && ++index[j] == tuple_length(axis[j * stride]);)
            index[j] = 0;
    }
    return call_give(c, tuple_seal(points));
}

static emc_status run_grid(call *c)
{
    return all_are_lists(c) ? give_grid(c, c->argument, 1, c->count) : c->status;
}

static emc_status run_power_grid(call *c)
{
    arg_list(c, 0);
    long dimension = arg_long(c, 1, 0, LONG_MAX);
    return c->status ? c->status : give_grid(c, c->argument, 0, dimension);
}

static void swap_entries(long *order, long i, long j)
{
    long kept = order[i];
    order[i] = order[j];
    order[j] = kept;
}

/* Raises the entry before the longest falling tail by as little as it can, and sorts the tail. */
static void next_permutation(long *order, long n)
{
    long i = n - 2, j = n - 1;
    while (i >= 0 && order[i] > order[i + 1])
        i--;
    if (i < 0)
        return;
    while (order[j] < order[i])
        j--;
    swap_entries(order, i, j);
    for (i++, j = n - 1; i < j; i++, j--)
        swap_entries(order, i, j);
}

static emc_status run_permutations(call *c)
{
    const emc_label *list = arg_list(c, 0);
    if (c->status)
        return c->status;
    long n = tuple_length(list);
    double count = 1;
    for (long k = 2; k <= n; k++)
        count *= (double)k;
    if (require_lists(c->ctx, count, (double)n) != EMC_OK)
        return EMC_LIMIT;
    long *order = call_allocate(c, n, sizeof *order);
    for (long j = 0; j < n; j++)
        order[j] = j;
    emc_label *all = tuple_new((long)count);
    for (long i = 0; i < tuple_length(all); i++, next_permutation(order, n)) {
        emc_label *arranged = tuple_new(n);
        for (long j = 0; j < n; j++)
            tuple_give(arranged, j, label_retain(tuple_item(list, order[j])));
        tuple_give(all, i, tuple_seal(arranged));
    }
    return call_give(c, tuple_seal(all));
}

static const builtin rows[] = {
    {"len", "list", NULL, run_len, "The number of items.", "len(0..9)", "10"},
    {"all", "list", NULL, run_all,
     "Whether every item is true. Claiming it of an empty list is an error.",
     "all([k^2 >= k for k in 0..5])", "true"},
    {"any", "list", NULL, run_any,
     "Whether some item is true. Refuting it of an empty list is an error.",
     "any([k^2 == 2 for k in 0..5])", "false"},
    {"concat", "a, b, ...", NULL, run_concat, "The items of the lists, one list after another.",
     "concat([1, 2], [3])", "[1, 2, 3]"},
    {"zip", "a, b, ...", NULL, run_zip, "Tuples of corresponding items, from lists of one length.",
     "zip([0, 1], [\"a\", \"b\"])", "[[0, \"a\"], [1, \"b\"]]"},
    {"replace", "list, i, v", NULL, run_replace, "The list with v as its item i.",
     "replace([0, 0, 0], 1, 7)", "[0, 7, 0]"},
    {"grid", "A, ...", NULL, run_grid, "All tuples with an item from each list, the last fastest.",
     "grid(0..1, [5, 6])", "[[0, 5], [0, 6], [1, 5], [1, 6]]"},
    {"power_grid", "A, k", NULL, run_power_grid, "The grid of k copies of A.",
     "power_grid(0..1, 2)", "[[0, 0], [0, 1], [1, 0], [1, 1]]"},
    {"permutations", "list", NULL, run_permutations,
     "Every order of the items, lexicographic by position.", "permutations([2, 1])",
     "[[2, 1], [1, 2]]"},
    {0},
};

const builtin_topic lists_topic = {"Lists", rows};
