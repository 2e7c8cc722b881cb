#include "lang/value/compare.h"

#include "lang/value/inexact.h"

int number_order(const emc_label *a, const emc_label *b)
{
    fmpq x = value_view_number(a), y = value_view_number(b);
    if (number_is_inf(&x) || number_is_inf(&y))
        return number_is_inf(&x) - number_is_inf(&y);
    return fmpq_cmp(&x, &y);
}

static emc_status refuse_kinds(const emc_label *a, const emc_label *b, emc_context *ctx)
{
    context_set_invalid(ctx, "cannot compare %s with %s", label_kind_name(a), label_kind_name(b));
    if (value_get_kind(a) <= VALUE_LIST && value_get_kind(b) <= VALUE_LIST)
        context_hint(ctx, "%s meets %s here; only `in` takes mixed kinds and shapes",
                     value_brief(a).text, value_brief(b).text);
    return EMC_INVALID;
}

static emc_status require_same_length(const emc_label *a, const emc_label *b, emc_context *ctx)
{
    if (tuple_length(a) == tuple_length(b))
        return EMC_OK;
    return fail(ctx, "cannot compare lists of different shapes: one has length %ld, the other %ld",
                tuple_length(a), tuple_length(b));
}

static emc_status objects_equal(bool *equal, const emc_label *a, const emc_label *b,
                                emc_context *ctx)
{
    const value_type *type = value_get_type(a);
    if (!type || type != value_get_type(b) || !type->equal)
        return refuse_kinds(a, b, ctx);
    return type->equal(equal, value_data(a, type), value_data(b, type), ctx);
}

/* The walk goes on past a difference, to find any mismatch of shape. Where `lenient`, data of
 * different kinds or shapes are just unequal. */
static emc_status walk_equal(bool *equal, const emc_label *a, const emc_label *b, bool lenient,
                             emc_context *ctx)
{
    if (label_is_plain(a) && label_is_plain(b)) {
        *equal = emc_label_equal(a, b);
        if (*equal || lenient || label_same_shape(a, b))
            return EMC_OK;
    }
    value_kind kind = value_get_kind(a);
    if (kind > VALUE_LIST || value_get_kind(b) > VALUE_LIST)
        return objects_equal(equal, a, b, ctx);
    *equal = false;
    if (kind != value_get_kind(b))
        return lenient ? EMC_OK : refuse_kinds(a, b, ctx);
    if (kind == VALUE_NUMBER) {
        *equal = number_order(a, b) == 0;
        return EMC_OK;
    }
    if (lenient && tuple_length(a) != tuple_length(b))
        return EMC_OK;
    emc_status status = require_same_length(a, b, ctx);
    *equal = true;
    for (long i = 0; i < tuple_length(a) && status == EMC_OK; i++) {
        bool same = false;
        status = walk_equal(&same, tuple_item(a, i), tuple_item(b, i), lenient, ctx);
        *equal &= same;
    }
    return status;
}

emc_status values_equal(bool *equal, const emc_label *a, const emc_label *b, emc_context *ctx)
{
    return walk_equal(equal, a, b, false, ctx);
}

static emc_status is_member(bool *member, const emc_label *a, const emc_label *list,
                            emc_context *ctx)
{
    if (label_kind(list) != EMC_LABEL_TUPLE)
        return fail(ctx, "the right side of `in` must be a list, not %s", label_kind_name(list));
    emc_status status = EMC_OK;
    bool by_pointer = label_is_small(a) && label_is_plain(list);
    *member = false;
    for (long i = 0; i < tuple_length(list) && !*member && status == EMC_OK; i++) {
        if (by_pointer)
            *member = a == tuple_item(list, i);
        else
            status = walk_equal(member, a, tuple_item(list, i), true, ctx);
    }
    return status;
}

static emc_status numbers_near(bool *near, const emc_label *a, const emc_label *b,
                               const emc_label *tolerance, emc_context *ctx)
{
    fmpq x = value_view_number(a), y = value_view_number(b), allowed = value_view_number(tolerance);
    if (number_is_inf(&x) || number_is_inf(&y)) {
        *near = number_order(a, b) == 0;
        return EMC_OK;
    }
    fmpq dx = value_view_radius(a), dy = value_view_radius(b);
    fmpq_t slack, doubt;
    fmpq_init(slack);
    fmpq_init(doubt);
    fmpq_sub(slack, &x, &y);
    fmpq_abs(slack, slack);
    fmpq_sub(slack, &allowed, slack);
    fmpq_add(doubt, &dx, &dy);
    *near = fmpq_sgn(slack) >= 0;
    fmpq_abs(slack, slack);
    int margin = fmpq_cmp(slack, doubt);
    fmpq_clear(slack);
    fmpq_clear(doubt);
    if (margin > 0 || (margin == 0 && *near))
        return EMC_OK;
    context_set_invalid(ctx, "%s is rounded too coarsely to decide this",
                        value_brief(fmpq_is_zero(&dx) ? b : a).text);
    context_hint(ctx, "compute it with more digits");
    return EMC_INVALID;
}

emc_status values_near(bool *near, const emc_label *a, const emc_label *b,
                       const emc_label *tolerance, emc_context *ctx)
{
    value_kind kind = value_get_kind(a);
    if (kind != value_get_kind(b) || (kind != VALUE_NUMBER && kind != VALUE_LIST))
        return fail(ctx, "only numbers, or lists of one shape, can be near: not %s and %s",
                    label_kind_name(a), label_kind_name(b));
    if (kind == VALUE_NUMBER)
        return numbers_near(near, a, b, tolerance, ctx);
    emc_status status = require_same_length(a, b, ctx);
    bool varies = label_kind(tolerance) == EMC_LABEL_TUPLE;
    *near = true;
    for (long i = 0; i < tuple_length(a) && status == EMC_OK; i++) {
        bool close = false;
        status = values_near(&close, tuple_item(a, i), tuple_item(b, i),
                             varies ? tuple_item(tolerance, i) : tolerance, ctx);
        *near &= close;
    }
    return status;
}

static emc_status are_ordered(bool *ordered, token_kind relation, const emc_label *a,
                              const emc_label *b, emc_context *ctx)
{
    if (value_get_kind(a) != VALUE_NUMBER || value_get_kind(b) != VALUE_NUMBER)
        return fail(ctx, "`%s` compares two numbers, not %s and %s", token_spelling(relation),
                    label_kind_name(a), label_kind_name(b));
    int order = number_order(a, b);
    if (order == 0)
        *ordered = relation == TOKEN_AT_MOST || relation == TOKEN_AT_LEAST;
    else
        *ordered = (order < 0) == (relation == TOKEN_AT_MOST || relation == TOKEN_LESS);
    return EMC_OK;
}

emc_status values_related(bool *related, token_kind relation, const emc_label *a,
                          const emc_label *b, emc_context *ctx)
{
    bool holds = false;
    emc_status status;
    if (relation == TOKEN_EQUAL || relation == TOKEN_UNEQUAL)
        status = values_equal(&holds, a, b, ctx);
    else if (relation == TOKEN_IN || relation == TOKEN_NOT_IN)
        status = is_member(&holds, a, b, ctx);
    else if (relation == TOKEN_TILDE)
        status = values_near(&holds, a, tuple_item(b, 0), tuple_item(b, 1), ctx);
    else
        status = are_ordered(&holds, relation, a, b, ctx);
    *related = holds != (relation == TOKEN_UNEQUAL || relation == TOKEN_NOT_IN);
    return status;
}
