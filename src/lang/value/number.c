#include "lang/value/value.h"

#include "base/memory.h"
#include "formula/formula.h"
#include "number/real/deferred.h"

static void styled_number_free(void *data)
{
    styled_number *x = data;
    scalar_clear(&x->value);
    decimal_clear(&x->written);
    deallocate(x);
}

static const value_type styled_type = {.base = {"a number", styled_number_free}};

const styled_number *value_get_style(const emc_label *v)
{
    return value_data(v, &styled_type);
}

/* The style's own value is not read. */
static emc_label *styled(scalar value, const styled_number *style)
{
    styled_number *x = allocate(1, sizeof *x);
    *x = (styled_number){
        SCALAR_ZERO, style->digits, {{0}, style->written.exponent}, style->was_rounded};
    scalar_set(&x->value, value);
    fmpz_set(x->written.significand, style->written.significand);
    return value_object(&styled_type, x);
}

bool value_get_integer(fmpz_t n, const emc_label *v, emc_context *ctx)
{
    if (!value_is_scalar(v))
        return false;
    SCALAR(x);
    scalar_set(&x, value_scalar(v));
    scalar_simplify(&x, ctx);
    if (scalar_is_integer(x))
        fmpz_swap(n, &x.fraction.num);
    return scalar_is_integer(x);
}

bool value_is_whole_formula(const emc_label *v)
{
    return value_is_scalar(v) && scalar_is_formula(value_scalar(v)) &&
           formula_is_whole(value_scalar(v));
}

emc_label *value_from_decimal(const decimal *d, bool was_rounded)
{
    SCALAR(x);
    decimal_get_bounded(&x.fraction, d);
    return styled(x, &(styled_number){.written = *d, .was_rounded = was_rounded});
}

emc_label *value_with_digits(const emc_label *v, long digits)
{
    if (value_get_kind(v) == VALUE_NUMBER && !value_is_inf(v))
        return styled(value_scalar(v), &(styled_number){.digits = digits});
    if (label_kind(v) != EMC_LABEL_TUPLE)
        return label_retain((emc_label *)v);
    emc_label *list = tuple_new(tuple_length(v));
    for (long i = 0; i < tuple_length(v); i++)
        tuple_give(list, i, value_with_digits(tuple_item(v, i), digits));
    return tuple_seal(list);
}

emc_label *number_negated(const emc_label *v)
{
    SCALAR(opposite);
    scalar_neg(&opposite, value_scalar(v));
    if (!value_get_style(v))
        return label_take_scalar(&opposite);
    emc_label *negated = styled(opposite, value_get_style(v));
    fmpz *significand = ((styled_number *)value_data(negated, &styled_type))->written.significand;
    fmpz_neg(significand, significand);
    return negated;
}

emc_status text_add_scalar(text_buffer *text, scalar x, emc_context *ctx)
{
    SCALAR(simple);
    if (scalar_is_real(x)) {
        scalar_set(&simple, x);
        TRY(scalar_settle(&simple, ctx));
        scalar_simplify(&simple, ctx);
        x = simple;
    }
    if (!scalar_is_real(x)) {
        text_add_fraction(text, &x.fraction);
    } else if (!text_add_expression(text, x)) {
        DECIMAL(rounded);
        TRY(scalar_round(&rounded, x, REAL_DIGITS, ctx));
        text_add(text, "≈ ");
        text_add_decimal(text, &rounded);
    }
    return EMC_OK;
}
