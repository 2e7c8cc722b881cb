/* Sums, products and dot products of whole lists. */
#include "lang/value/arithmetic.h"

#include "number/sum.h"

static emc_label *take_sum(scalar_sum *sum, emc_context *ctx)
{
    SCALAR(total);
    scalar_sum_take(&total, sum);
    emc_status room = require_within(ctx, EMC_MAX_BITS, (double)scalar_bits(total), "the sum");
    return room == EMC_OK ? label_take_scalar(&total) : NULL;
}

/* Combines items from..to-1, of which there is one at least, as a balanced tree. */
static emc_label *fold_items(token_kind op, const emc_label *list, long from, long to,
                             emc_context *ctx)
{
    if (to - from == 1)
        return value_arithmetic(TOKEN_TIMES, label_small(1), tuple_item(list, from), ctx);
    long middle = from + (to - from) / 2;
    if (to - from == 2)
        return value_arithmetic(op, tuple_item(list, from), tuple_item(list, middle), ctx);
    emc_label *left = fold_items(op, list, from, middle, ctx);
    emc_label *right = left ? fold_items(op, list, middle, to, ctx) : NULL;
    emc_label *result = right ? value_arithmetic(op, left, right, ctx) : NULL;
    emc_label_release(left);
    emc_label_release(right);
    return result;
}

static bool all_are_finite_numbers(const emc_label *list)
{
    for (long i = 0; i < tuple_length(list); i++)
        if (!value_is_scalar(tuple_item(list, i)) || value_is_inf(tuple_item(list, i)))
            return false;
    return true;
}

/* NULL unless all the items and partial sums are small integers or booleans. */
static emc_label *small_sum(const emc_label *list)
{
    emc_label *total = label_small(0);
    for (long i = 0; i < tuple_length(list) && total; i++) {
        const emc_label *item = tuple_item(list, i);
        if (!label_is_immediate(item))
            return NULL;
        total = small_arithmetic(TOKEN_PLUS, total, item);
    }
    return total;
}

emc_label *value_sum(const emc_label *list, emc_context *ctx)
{
    emc_label *small = small_sum(list);
    if (small)
        return small;
    if (!all_are_finite_numbers(list))
        return fold_items(TOKEN_PLUS, list, 0, tuple_length(list), ctx);
    SCALAR_SUM(sum);
    for (long i = 0; i < tuple_length(list); i++)
        scalar_sum_add(&sum, value_scalar(tuple_item(list, i)));
    return take_sum(&sum, ctx);
}

/* Each multiplication checks its own size; a hopeless product of integers is also refused at once.
 */
emc_label *value_product(const emc_label *list, emc_context *ctx)
{
    double bits = 0;
    bool integers = true, vanishes = false;
    for (long i = 0; i < tuple_length(list); i++) {
        const emc_label *item = tuple_item(list, i);
        if (!value_is_scalar(item)) {
            context_set_invalid(ctx, "item %ld is %s, not a number", i, label_kind_name(item));
            return NULL;
        }
        scalar x = value_scalar(item);
        bits += (double)scalar_bits(x) - 1;
        integers &= scalar_is_integer(x);
        vanishes |= scalar_is_zero(x);
    }
    if (tuple_length(list) == 0 || (integers && vanishes))
        return label_small(!vanishes);
    if (integers && require_within(ctx, EMC_MAX_BITS, bits, "the product") != EMC_OK)
        return NULL;
    return fold_items(TOKEN_TIMES, list, 0, tuple_length(list), ctx);
}

emc_label *list_dot(const emc_label *u, const emc_label *v, long j, emc_context *ctx)
{
    SCALAR_SUM(sum);
    for (long i = 0; i < tuple_length(u); i++) {
        const emc_label *y = j < 0 ? tuple_item(v, i) : tuple_item(tuple_item(v, i), j);
        scalar_sum_addmul(&sum, value_scalar(tuple_item(u, i)), value_scalar(y));
    }
    return take_sum(&sum, ctx);
}
