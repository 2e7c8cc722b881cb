#include "lang/value/arithmetic.h"

#include "number/real/bulk.h"

/* The bits of a rational result before it is reduced, give or take one. */
static double unreduced_bits(token_kind op, const fmpq_t x, const fmpq_t y)
{
    double p = (double)fmpz_bits(fmpq_numref(x)), q = (double)fmpz_bits(fmpq_denref(x));
    double r = (double)fmpz_bits(fmpq_numref(y)), s = (double)fmpz_bits(fmpq_denref(y));
    if (op == TOKEN_TIMES)
        return FLINT_MAX(p + r, q + s) - 1;
    double crossed = FLINT_MAX(p + s, q + r);
    return (op == TOKEN_DIVIDE ? crossed : FLINT_MAX(crossed, q + s)) - 1;
}

/* x - y floor(x / y). */
static emc_status floored_remainder(scalar *z, scalar x, scalar y, emc_context *ctx)
{
    scalar_div(z, x, y);
    TRY(scalar_floor(z, *z, ctx));
    scalar_mul(z, *z, y);
    scalar_sub(z, x, *z);
    return EMC_OK;
}

static emc_status refuse_inf(emc_context *ctx)
{
    return fail(ctx, "inf can be compared and printed, but takes no part in arithmetic");
}

static emc_status scalar_arithmetic(scalar *z, token_kind op, scalar x, scalar y, emc_context *ctx)
{
    if (scalar_is_infinite(x) || scalar_is_infinite(y))
        return refuse_inf(ctx);
    if (op == TOKEN_POWER)
        return defer_power(z, x, y, ctx) ? EMC_OK : scalar_power(z, x, y, ctx);
    bool is_zero = false;
    if (op == TOKEN_DIVIDE || op == TOKEN_MODULO)
        TRY(scalar_test(&is_zero, y, ZERO, ctx));
    if (is_zero)
        return fail(ctx, "division by zero");
    if (scalar_is_rational(x) && scalar_is_rational(y))
        TRY(require_within(ctx, EMC_MAX_BITS, unreduced_bits(op, &x.fraction, &y.fraction),
                           "the result"));
    if (op == TOKEN_MODULO)
        return floored_remainder(z, x, y, ctx);
    if (op == TOKEN_PLUS || op == TOKEN_MINUS)
        (op == TOKEN_PLUS ? scalar_add : scalar_sub)(z, x, y);
    else
        (op == TOKEN_TIMES ? scalar_mul : scalar_div)(z, x, y);
    return EMC_OK;
}

/* Each operand that is a list gives its items in turn. */
static emc_label *entry_by_entry(token_kind op, const emc_label *a, const emc_label *b,
                                 emc_context *ctx)
{
    bool a_varies = label_kind(a) == EMC_LABEL_TUPLE, b_varies = label_kind(b) == EMC_LABEL_TUPLE;
    long length = tuple_length(a_varies ? a : b);
    if (a_varies && b_varies && tuple_length(b) != length) {
        context_set_invalid(
            ctx, "`%s` needs lists of one shape, but one has length %ld and the other %ld",
            token_spelling(op), length, tuple_length(b));
        return NULL;
    }
    emc_label *list = tuple_new(length);
    for (long i = 0; i < length; i++) {
        emc_label *item = value_arithmetic(op, a_varies ? tuple_item(a, i) : a,
                                           b_varies ? tuple_item(b, i) : b, ctx);
        if (!item) {
            emc_label_release(list);
            return NULL;
        }
        tuple_give(list, i, item);
    }
    return tuple_seal(list);
}

static emc_label *integer_range(const emc_label *a, const emc_label *b, emc_context *ctx)
{
    INTEGER(low);
    INTEGER(high);
    bool starts_whole = value_get_integer(low, a, ctx);
    if (!starts_whole || !value_get_integer(high, b, ctx)) {
        context_set_invalid(ctx, "the ends of a range must be integers, not %s",
                            value_brief(starts_whole ? b : a).text);
        if (value_is_whole_formula(starts_whole ? b : a))
            context_hint(ctx, "such a range can only be summed over: sum([f(j) for j in 1..N])");
        return NULL;
    }
    INTEGER(gap);
    fmpz_sub(gap, high, low);
    long length = fmpz_sgn(gap) < 0 ? 0 : COEFF_IS_MPZ(*gap) ? LONG_MAX : *gap + 1;
    if (require_room(ctx, (double)length, (double)fmpz_bits(high), "the range") != EMC_OK)
        return NULL;
    emc_label *list = tuple_new(length);
    bool is_small = !COEFF_IS_MPZ(*low) && !COEFF_IS_MPZ(*high);
    for (long i = 0; i < length; i++, fmpz_add_ui(low, low, !is_small))
        tuple_give(list, i,
                   is_small ? label_small(*low + i) : label_from_scalar(scalar_of_integer(low)));
    return tuple_seal(list);
}

static emc_label *raise_matrix(const emc_label *a, const emc_label *b, emc_context *ctx)
{
    INTEGER(k);
    if (value_get_integer(k, b, ctx))
        return matrix_power(a, scalar_of_integer(k), ctx);
    if (value_is_whole_formula(b))
        return matrix_power(a, value_scalar(b), ctx);
    context_set_invalid(ctx, "the exponent of a matrix must be an integer, not %s",
                        value_brief(b).text);
    return NULL;
}

static emc_label *refuse_operands(token_kind op, const emc_label *a, const emc_label *b,
                                  emc_context *ctx)
{
    context_set_invalid(ctx, "`%s` cannot combine %s and %s", token_spelling(op),
                        label_kind_name(a), label_kind_name(b));
    if (value_get_kind(a) == VALUE_MODEL && value_get_type(a)->combine)
        context_hint(ctx, "it can be multiplied by a number, or added to another of its kind");
    else if (op == TOKEN_TIMES && !value_is_scalar(a) && !value_is_scalar(b))
        context_hint(ctx, "write @ for a matrix or dot product");
    else if (op == TOKEN_AT && (value_is_scalar(a) || value_is_scalar(b)))
        context_hint(ctx, "write * to multiply by a number");
    else if (label_kind(a) == EMC_LABEL_TUPLE || label_kind(b) == EMC_LABEL_TUPLE)
        context_hint(ctx, "to treat each entry, write a comprehension: [... for x in list]");
    return NULL;
}

static bool is_combinable(const emc_label *v)
{
    const value_type *type = value_get_type(v);
    return type && type->combine;
}

/* x op y for two such models of one type, or x op c for a number c. */
static emc_label *combine_models(token_kind op, const emc_label *x, const emc_label *y,
                                 emc_context *ctx)
{
    const value_type *type = value_get_type(x);
    void *first = value_data(x, type), *second = value_data(y, type), *sum = NULL;
    SCALAR(c);
    if (second)
        type->combine(&sum, SCALAR_ONE, first, scalar_small(op == TOKEN_PLUS ? 1 : -1), second,
                      ctx);
    else if (scalar_arithmetic(&c, op, SCALAR_ONE, value_scalar(y), ctx) == EMC_OK)
        type->combine(&sum, c, first, SCALAR_ZERO, first, ctx);
    return sum ? value_object(type, sum) : NULL;
}

static emc_label *model_arithmetic(token_kind op, const emc_label *a, const emc_label *b,
                                   emc_context *ctx)
{
    bool adds = (op == TOKEN_PLUS || op == TOKEN_MINUS) && value_get_type(a) == value_get_type(b);
    bool scales = (op == TOKEN_TIMES || op == TOKEN_DIVIDE) && value_is_scalar(b);
    if (is_combinable(a) && (adds || scales))
        return combine_models(op, a, b, ctx);
    if (op == TOKEN_TIMES && value_is_scalar(a) && is_combinable(b))
        return combine_models(op, b, a, ctx);
    return refuse_operands(op, a, b, ctx);
}

static emc_label *on_matrices(token_kind op, const emc_label *a, const emc_label *b,
                              emc_context *ctx)
{
    if ((op == TOKEN_PLUS || op == TOKEN_MINUS) && (value_is_scalar(a) || value_is_scalar(b)))
        return refuse_operands(op, a, b, ctx);
    OWNED(emc_label_release) emc_label *left = value_as_matrix(a, ctx);
    OWNED(emc_label_release) emc_label *right = left ? value_as_matrix(b, ctx) : NULL;
    return right ? value_arithmetic(op, left, right, ctx) : NULL;
}

emc_label *value_arithmetic(token_kind op, const emc_label *a, const emc_label *b, emc_context *ctx)
{
    emc_label *small = small_arithmetic(op, a, b);
    if (small)
        return small;
    if (op == TOKEN_DOTS)
        return integer_range(a, b, ctx);
    if (op != TOKEN_AT && value_is_scalar(a) && value_is_scalar(b)) {
        SCALAR(z);
        emc_status status = scalar_arithmetic(&z, op, value_scalar(a), value_scalar(b), ctx);
        return status == EMC_OK ? label_take_scalar(&z) : NULL;
    }
    if (value_has_rows(a) || value_has_rows(b))
        return on_matrices(op, a, b, ctx);

    bool a_list = label_kind(a) == EMC_LABEL_TUPLE, b_list = label_kind(b) == EMC_LABEL_TUPLE;
    if (op == TOKEN_AT && a_list && b_list)
        return matrix_product(a, b, ctx);
    if (op == TOKEN_POWER && a_list)
        return raise_matrix(a, b, ctx);
    bool adds = (op == TOKEN_PLUS || op == TOKEN_MINUS) && a_list && b_list;
    bool scales = ((op == TOKEN_TIMES || op == TOKEN_DIVIDE) && a_list && value_is_scalar(b)) ||
                  (op == TOKEN_TIMES && value_is_scalar(a) && b_list);
    return adds || scales ? entry_by_entry(op, a, b, ctx) : model_arithmetic(op, a, b, ctx);
}

emc_label *value_negate(const emc_label *a, emc_context *ctx)
{
    if (value_is_scalar(a) && !value_is_inf(a))
        return number_negated(a);
    if (label_kind(a) == EMC_LABEL_TUPLE || value_has_rows(a))
        return value_arithmetic(TOKEN_TIMES, label_small(-1), a, ctx);
    if (is_combinable(a))
        return combine_models(TOKEN_TIMES, a, label_small(-1), ctx);
    if (value_is_inf(a))
        refuse_inf(ctx);
    else
        context_set_invalid(ctx, "`-` cannot negate %s", label_kind_name(a));
    return NULL;
}
