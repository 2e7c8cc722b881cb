/* What to show of a decided claim: both sides, and where they first differ. */
#include "lang/claims/judge.h"

#include "base/memory.h"
#include "lang/value/arithmetic.h"
#include "lang/value/compare.h"

/* Two values that were compared without an error; `tolerance` is NULL unless that was by ~ or
 * near(...). */
typedef struct {
    emc_label *left, *right, *tolerance;
} sides;

static bool differ(sides s, emc_context *ctx)
{
    bool agree = true;
    if (s.tolerance)
        values_near(&agree, s.left, s.right, s.tolerance, ctx);
    else
        values_equal(&agree, s.left, s.right, ctx);
    return !agree;
}

/* Goes down to the first entries that differ, and writes their place. */
static sides first_difference(text_buffer *place, sides s, emc_context *ctx)
{
    for (long i = 0; label_kind(s.left) == EMC_LABEL_TUPLE && i < tuple_length(s.left); i++) {
        sides items = {tuple_item(s.left, i), tuple_item(s.right, i), s.tolerance};
        if (s.tolerance && label_kind(s.tolerance) == EMC_LABEL_TUPLE)
            items.tolerance = tuple_item(s.tolerance, i);
        if (differ(items, ctx)) {
            text_printf(place, "[%ld]", i);
            return first_difference(place, items, ctx);
        }
    }
    return s;
}

/* Whether the exact number lies beyond the printed one, by less than a unit of its last digit. */
static bool is_truncation(sides s, emc_context *ctx)
{
    scalar exact = value_scalar(s.left), printed = value_scalar(s.right);
    int sign, of_printed, of_excess, against_unit;
    if (scalar_is_infinite(exact) || scalar_is_infinite(printed) ||
        scalar_sign(&sign, exact, ctx) != EMC_OK ||
        scalar_sign(&of_printed, printed, ctx) != EMC_OK)
        return false;
    SCALAR(half_excess);
    scalar_sub(&half_excess, exact, printed);
    scalar_mul(&half_excess, half_excess, sign == 0 ? SCALAR_ZERO : scalar_ratio(sign, 2));
    return sign * of_printed >= 0 && scalar_sign(&of_excess, half_excess, ctx) == EMC_OK &&
           scalar_compare(&against_unit, half_excess, value_scalar(s.tolerance), ctx) == EMC_OK &&
           of_excess > 0 && against_unit < 0;
}

static void show_entries(evidence *e, sides s)
{
    e->left_entry = label_retain(s.left);
    e->right_entry = label_retain(s.right);
}

/* The one part in which two models differ, if it has one shape in both; otherwise -1. With more
 * than one, the models may list their values in different orders, and entries would mislead. */
static int only_differing_part(const description *a, const description *b, emc_context *ctx)
{
    int found = -1;
    for (int i = 0; i < a->count && a->count == b->count; i++) {
        bool equal;
        if (values_equal(&equal, a->part[i].value, b->part[i].value, ctx) != EMC_OK ||
            (!equal && found >= 0))
            return -1;
        found = equal ? found : i;
    }
    return found;
}

/* A large sparse chain is not worth writing out in full for this. */
static void explain_models(evidence *e, text_buffer *place, sides s, emc_context *ctx)
{
    enum { MOST_ENTRIES = 1000000 };
    long limit = ctx->limit[EMC_MAX_ITEMS];
    ctx->limit[EMC_MAX_ITEMS] = FLINT_MIN(limit, MOST_ENTRIES);
    SCOPED(description_clear) description a = {0}, b = {0};
    bool described =
        value_describe(&a, s.left, ctx) == EMC_OK && value_describe(&b, s.right, ctx) == EMC_OK;
    ctx->limit[EMC_MAX_ITEMS] = limit;
    int i = described ? only_differing_part(&a, &b, ctx) : -1;
    if (i >= 0) {
        text_add(place, a.part[i].key);
        show_entries(e,
                     first_difference(place, (sides){a.part[i].value, b.part[i].value, NULL}, ctx));
    }
}

static void explain_comparison(evidence *e, text_buffer *place, const finding *found,
                               emc_context *ctx)
{
    token_kind relation = found->relation;
    sides s = {found->left, found->right, found->tolerance};
    if (relation == TOKEN_TILDE)
        s = (sides){found->left, tuple_item(found->right, 0), tuple_item(found->right, 1)};
    e->relation = found->tolerance ? "near" : token_spelling(relation);
    e->left = label_retain(s.left);
    e->right = label_retain(s.right);
    if (relation != TOKEN_EQUAL && relation != TOKEN_UNEQUAL && relation != TOKEN_TILDE)
        return;
    OWNED(emc_label_release) emc_label *left = value_to_match(s.left, s.right, ctx);
    OWNED(emc_label_release) emc_label *right = value_to_match(s.right, s.left, ctx);
    if (!left || !right)
        return;
    s = (sides){left, right, s.tolerance};
    if (value_get_kind(s.left) == VALUE_MODEL) {
        if (differ(s, ctx))
            explain_models(e, place, s, ctx);
        return;
    }
    s = first_difference(place, s, ctx);
    if (place->length > 0)
        show_entries(e, s);
    e->truncated = relation == TOKEN_TILDE && differ(s, ctx) && is_truncation(s, ctx);
}

void evidence_init(evidence *e, const finding *found, emc_context *ctx)
{
    text_buffer place = {0};
    e->text = extent_text(found->decider->where);
    if (found->right)
        explain_comparison(e, &place, found, ctx);
    else if (found->left)
        for (long i = 0; i < tuple_length(found->left) && place.length == 0; i++)
            if (!label_is_true(tuple_item(found->left, i)))
                text_printf(&place, "[%ld]", i);
    e->entry = place.length > 0 ? text_take(&place) : NULL;
}

void evidence_clear(evidence *e)
{
    deallocate(e->text);
    deallocate(e->entry);
    release(e->left);
    release(e->right);
    release(e->left_entry);
    release(e->right_entry);
}
