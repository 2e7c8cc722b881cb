#include "label/order.h"

#include <string.h>

static int sign_of(long n)
{
    return (n > 0) - (n < 0);
}

static emc_status order_tuples(int *order, const emc_label *a, const emc_label *b, emc_context *ctx)
{
    *order = 0;
    for (long k = 0; *order == 0 && k < FLINT_MIN(tuple_length(a), tuple_length(b)); k++)
        TRY(label_order(order, tuple_item(a, k), tuple_item(b, k), ctx));
    *order = *order != 0 ? *order : sign_of(tuple_length(a) - tuple_length(b));
    return EMC_OK;
}

emc_status label_order(int *order, const emc_label *a, const emc_label *b, emc_context *ctx)
{
    emc_label_kind kind = label_kind(a);
    if (kind != label_kind(b) || kind == EMC_LABEL_OBJECT)
        return fail(ctx, "%s and %s have no order", label_kind_name(a), label_kind_name(b));
    if (kind == EMC_LABEL_TUPLE)
        return order_tuples(order, a, b, ctx);
    if (label_is_immediate(a) && label_is_immediate(b))
        *order = sign_of(label_immediate_value(a) - label_immediate_value(b));
    else if (kind == EMC_LABEL_STRING)
        *order = sign_of(strcmp(emc_label_get_string(a), emc_label_get_string(b)));
    else
        return scalar_compare(order, label_scalar(a), label_scalar(b), ctx);
    return EMC_OK;
}
