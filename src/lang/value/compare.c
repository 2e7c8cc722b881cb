#include "lang/value/compare.h"

#include "lang/value/arithmetic.h"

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

/* Clears *equal at a difference. The walk goes on past that, to find any mismatch of shape, but
 * asks no more of numbers. Where `lenient`, data of different kinds or shapes are just unequal. */
static emc_status walk_equal(bool *equal, const emc_label *a, const emc_label *b, bool lenient,
                             emc_context *ctx)
{
    bool same = false;
    value_kind kind = value_get_kind(a);
    bool are_plain = label_is_plain(a) && label_is_plain(b);
    if (are_plain && ((same = emc_label_equal(a, b)) || lenient || label_same_shape(a, b))) {
        *equal &= same;
        return EMC_OK;
    }
    if (kind > VALUE_LIST || value_get_kind(b) > VALUE_LIST) {
        TRY(objects_equal(&same, a, b, ctx));
    } else if (kind != value_get_kind(b)) {
        TRY(lenient ? EMC_OK : refuse_kinds(a, b, ctx));
    } else if (kind == VALUE_NUMBER) {
        TRY(*equal ? scalar_equal(&same, value_scalar(a), value_scalar(b), ctx) : EMC_OK);
    } else if (!lenient || tuple_length(a) == tuple_length(b)) {
        TRY(require_same_length(a, b, ctx));
        for (long i = 0; i < tuple_length(a); i++)
            TRY(walk_equal(equal, tuple_item(a, i), tuple_item(b, i), lenient, ctx));
        return EMC_OK;
    }
    *equal &= same;
    return EMC_OK;
}

emc_status values_equal(bool *equal, const emc_label *a, const emc_label *b, emc_context *ctx)
{
    OWNED(emc_label_release) emc_label *left = value_to_match(a, b, ctx);
    OWNED(emc_label_release) emc_label *right = left ? value_to_match(b, a, ctx) : NULL;
    *equal = true;
    return right ? walk_equal(equal, left, right, false, ctx) : ctx->error.status;
}

static emc_status is_member(bool *member, const emc_label *a, const emc_label *list,
                            emc_context *ctx)
{
    if (label_kind(list) != EMC_LABEL_TUPLE)
        return fail(ctx, "the right side of `in` must be a list, not %s", label_kind_name(list));
    bool by_pointer = label_is_small(a) && label_is_plain(list);
    *member = false;
    for (long i = 0; i < tuple_length(list) && !*member; i++) {
        *member = !by_pointer || a == tuple_item(list, i);
        if (!by_pointer)
            TRY(walk_equal(member, a, tuple_item(list, i), true, ctx));
    }
    return EMC_OK;
}

static emc_status numbers_near(bool *near, scalar x, scalar y, scalar tolerance, emc_context *ctx)
{
    if (scalar_is_infinite(x) || scalar_is_infinite(y))
        return scalar_equal(near, x, y, ctx);
    SCALAR(gap);
    scalar_sub(&gap, x, y);
    TRY(scalar_function(&gap, REAL_ABS, gap, ctx));
    return scalar_test_difference(near, gap, tolerance, NONPOSITIVE, ctx);
}

/* Like walk_equal. */
static emc_status walk_near(bool *near, const emc_label *a, const emc_label *b,
                            const emc_label *tolerance, emc_context *ctx)
{
    value_kind kind = value_get_kind(a);
    if (kind != value_get_kind(b) || (kind != VALUE_NUMBER && kind != VALUE_LIST))
        return fail(ctx, "only numbers, or lists of one shape, can be near: not %s and %s",
                    label_kind_name(a), label_kind_name(b));
    if (kind == VALUE_NUMBER)
        return *near ? numbers_near(near, value_scalar(a), value_scalar(b), value_scalar(tolerance),
                                    ctx)
                     : EMC_OK;
    TRY(require_same_length(a, b, ctx));
    bool varies = label_kind(tolerance) == EMC_LABEL_TUPLE;
    for (long i = 0; i < tuple_length(a); i++)
        TRY(walk_near(near, tuple_item(a, i), tuple_item(b, i),
                      varies ? tuple_item(tolerance, i) : tolerance, ctx));
    return EMC_OK;
}

emc_status values_near(bool *near, const emc_label *a, const emc_label *b,
                       const emc_label *tolerance, emc_context *ctx)
{
    OWNED(emc_label_release) emc_label *left = value_to_match(a, b, ctx);
    OWNED(emc_label_release) emc_label *right = left ? value_to_match(b, a, ctx) : NULL;
    *near = true;
    return right ? walk_near(near, left, right, tolerance, ctx) : ctx->error.status;
}

static emc_status are_ordered(bool *ordered, token_kind relation, const emc_label *a,
                              const emc_label *b, emc_context *ctx)
{
    if (value_get_kind(a) != VALUE_NUMBER || value_get_kind(b) != VALUE_NUMBER)
        return fail(ctx, "`%s` compares two numbers, not %s and %s", token_spelling(relation),
                    label_kind_name(a), label_kind_name(b));
    sign_set wanted = (relation == TOKEN_AT_MOST || relation == TOKEN_LESS ? NEGATIVE : POSITIVE) |
                      (relation == TOKEN_AT_MOST || relation == TOKEN_AT_LEAST ? ZERO : 0);
    return scalar_test_difference(ordered, value_scalar(a), value_scalar(b), wanted, ctx);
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
