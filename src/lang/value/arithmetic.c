#include "lang/value/arithmetic.h"

#include "lang/value/inexact.h"

#include <flint/fmpq_vec.h>

bool value_is_integer(const emc_label *v)
{
    return value_is_scalar(v) && value_view_number(v).den == 1;
}

static void floored_remainder(fmpq_t z, const fmpq_t x, const fmpq_t y)
{
    fmpq_div(z, x, y);
    fmpz_fdiv_r(fmpq_numref(z), fmpq_numref(z), fmpq_denref(z));
    fmpq_canonicalise(z);
    fmpq_mul(z, z, y);
}

/* The bits of a result before it is reduced, give or take one. */
static double unreduced_bits(token_kind op, const fmpq_t x, const fmpq_t y)
{
    double p = (double)fmpz_bits(fmpq_numref(x)), q = (double)fmpz_bits(fmpq_denref(x));
    double r = (double)fmpz_bits(fmpq_numref(y)), s = (double)fmpz_bits(fmpq_denref(y));
    if (op == TOKEN_TIMES)
        return FLINT_MAX(p + r, q + s) - 1;
    double crossed = FLINT_MAX(p + s, q + r);
    return (op == TOKEN_DIVIDE ? crossed : FLINT_MAX(crossed, q + s)) - 1;
}

static emc_status exact_arithmetic(fmpq_t z, token_kind op, const fmpq_t x, const fmpq_t y,
                                   emc_context *ctx)
{
    if (op == TOKEN_POWER)
        return number_power(z, x, fmpq_numref(y), ctx);
    if ((op == TOKEN_DIVIDE || op == TOKEN_MODULO) && fmpq_is_zero(y))
        return fail(ctx, "division by zero");
    if (require_within(ctx, EMC_MAX_BITS, unreduced_bits(op, x, y), "the result") != EMC_OK)
        return EMC_LIMIT;
    if (op == TOKEN_PLUS)
        fmpq_add(z, x, y);
    else if (op == TOKEN_MINUS)
        fmpq_sub(z, x, y);
    else if (op == TOKEN_TIMES)
        fmpq_mul(z, x, y);
    else if (op == TOKEN_DIVIDE)
        fmpq_div(z, x, y);
    else
        floored_remainder(z, x, y);
    return EMC_OK;
}

static bool may_be_zero(const emc_label *v)
{
    fmpq x = value_view_number(v), radius = value_view_carried_radius(v);
    fmpq_t size;
    fmpq_init(size);
    fmpq_abs(size, &x);
    bool may = fmpq_cmp(size, &radius) <= 0;
    fmpq_clear(size);
    return may;
}

/* How far the true result may be from z, when the operands are rounded. Away from a pole, each
 * operator strays furthest from its value at the centre at a corner of the operands' box. */
static emc_status bound_error(fmpq_t radius, const fmpq_t z, token_kind op, const emc_label *a,
                              const emc_label *b, emc_context *ctx)
{
    fmpq x = value_view_number(a), dx = value_view_carried_radius(a);
    fmpq y = value_view_number(b), dy = value_view_carried_radius(b);
    if (op == TOKEN_POWER)
        dy = (fmpq){0, 1};
    if (fmpq_is_zero(&dx) && fmpq_is_zero(&dy))
        return EMC_OK;
    if ((op == TOKEN_DIVIDE && may_be_zero(b)) ||
        (op == TOKEN_POWER && fmpq_sgn(&y) < 0 && may_be_zero(a)))
        return fail(ctx, "the divisor comes from numbers rounded too coarsely to tell it from 0");
    fmpq *at = _fmpq_vec_init(3), *error = at + 2;
    emc_status status = EMC_OK;
    for (int corner = 0; corner < 4 && status == EMC_OK; corner++) {
        (corner & 1 ? fmpq_add : fmpq_sub)(at, &x, &dx);
        (corner & 2 ? fmpq_add : fmpq_sub)(at + 1, &y, &dy);
        status = exact_arithmetic(error, op, at, at + 1, ctx);
        fmpq_sub(error, error, z);
        fmpq_abs(error, error);
        if (fmpq_cmp(error, radius) > 0)
            fmpq_swap(error, radius);
    }
    _fmpq_vec_clear(at, 3);
    return status;
}

static emc_label *refuse_inf(emc_context *ctx)
{
    context_set_invalid(ctx, "inf can be compared and printed, but takes no part in arithmetic");
    return NULL;
}

/* a - b floor(a/b), so that a jump within the bounds of a or b widens those of the result. */
static emc_label *rounded_remainder(const emc_label *a, const emc_label *b, emc_context *ctx)
{
    emc_label *ratio = value_arithmetic(TOKEN_DIVIDE, a, b, ctx);
    emc_label *whole = ratio ? number_floor(ratio) : NULL;
    emc_label *multiple = whole ? value_arithmetic(TOKEN_TIMES, b, whole, ctx) : NULL;
    emc_label *rest = multiple ? value_arithmetic(TOKEN_MINUS, a, multiple, ctx) : NULL;
    emc_label_release(ratio);
    emc_label_release(whole);
    emc_label_release(multiple);
    return rest;
}

static emc_label *scalar_arithmetic(token_kind op, const emc_label *a, const emc_label *b,
                                    emc_context *ctx)
{
    fmpq x = value_view_number(a), y = value_view_number(b);
    if (number_is_inf(&x) || number_is_inf(&y))
        return refuse_inf(ctx);
    if (op == TOKEN_MODULO && (value_is_rounded(a) || value_is_rounded(b)))
        return rounded_remainder(a, b, ctx);
    fmpq_t z, radius;
    fmpq_init(z);
    fmpq_init(radius);
    emc_label *result = NULL;
    if (exact_arithmetic(z, op, &x, &y, ctx) == EMC_OK) {
        if (label_is_plain(a) && label_is_plain(b))
            return label_take_number(z);
        if (bound_error(radius, z, op, a, b, ctx) == EMC_OK)
            result = value_from_ball(z, radius);
    }
    fmpq_clear(z);
    fmpq_clear(radius);
    return result;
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
    if (!value_is_integer(a) || !value_is_integer(b)) {
        context_set_invalid(ctx, "the ends of a range must be integers, not %s",
                            value_brief(value_is_integer(a) ? b : a).text);
        return NULL;
    }
    fmpq low = value_view_number(a), high = value_view_number(b);
    fmpz_t gap;
    fmpz_init(gap);
    fmpz_sub(gap, &high.num, &low.num);
    long length = fmpz_sgn(gap) < 0 ? 0 : COEFF_IS_MPZ(*gap) ? LONG_MAX : *gap + 1;
    fmpz_clear(gap);
    if (require_room(ctx, (double)length, (double)fmpz_bits(&high.num), "the range") != EMC_OK)
        return NULL;
    emc_label *list = tuple_new(length);
    for (long i = 0; i < length; i++) {
        emc_label *item = small_arithmetic(TOKEN_PLUS, a, label_small(i));
        if (!item) {
            fmpq_t x;
            fmpq_init(x);
            fmpz_add_ui(fmpq_numref(x), &low.num, i);
            item = label_take_number(x);
        }
        tuple_give(list, i, item);
    }
    return tuple_seal(list);
}

static emc_label *refuse_exponent(const emc_label *b, emc_context *ctx)
{
    context_set_invalid(ctx, "an exponent must be an integer, not %s", value_brief(b).text);
    if (value_is_scalar(b))
        context_hint(ctx, "for other powers, use sqrt, exp and log with digits=");
    return NULL;
}

static emc_label *refuse_operands(token_kind op, const emc_label *a, const emc_label *b,
                                  emc_context *ctx)
{
    context_set_invalid(ctx, "`%s` cannot combine %s and %s", token_spelling(op),
                        label_kind_name(a), label_kind_name(b));
    if (op == TOKEN_TIMES && !value_is_scalar(a) && !value_is_scalar(b))
        context_hint(ctx, "write @ for a matrix or dot product");
    else if (op == TOKEN_AT && (value_is_scalar(a) || value_is_scalar(b)))
        context_hint(ctx, "write * to multiply by a number");
    else if (label_kind(a) == EMC_LABEL_TUPLE || label_kind(b) == EMC_LABEL_TUPLE)
        context_hint(ctx, "to treat each entry, write a comprehension: [... for x in list]");
    return NULL;
}

emc_label *value_arithmetic(token_kind op, const emc_label *a, const emc_label *b, emc_context *ctx)
{
    emc_label *small = small_arithmetic(op, a, b);
    if (small)
        return small;
    if (op == TOKEN_DOTS)
        return integer_range(a, b, ctx);
    if (op == TOKEN_POWER && !value_is_integer(b))
        return refuse_exponent(b, ctx);
    if (op != TOKEN_AT && value_is_scalar(a) && value_is_scalar(b))
        return scalar_arithmetic(op, a, b, ctx);

    bool a_list = label_kind(a) == EMC_LABEL_TUPLE, b_list = label_kind(b) == EMC_LABEL_TUPLE;
    if (op == TOKEN_AT && a_list && b_list)
        return matrix_product(a, b, ctx);
    if (op == TOKEN_POWER && a_list) {
        fmpq k = value_view_number(b);
        return matrix_power(a, &k.num, ctx);
    }
    bool adds = (op == TOKEN_PLUS || op == TOKEN_MINUS) && a_list && b_list;
    bool scales = ((op == TOKEN_TIMES || op == TOKEN_DIVIDE) && a_list && value_is_scalar(b)) ||
                  (op == TOKEN_TIMES && value_is_scalar(a) && b_list);
    return adds || scales ? entry_by_entry(op, a, b, ctx) : refuse_operands(op, a, b, ctx);
}

emc_label *value_negate(const emc_label *a, emc_context *ctx)
{
    if (value_is_scalar(a))
        return value_is_inf(a) ? refuse_inf(ctx) : number_negated(a);
    if (label_kind(a) == EMC_LABEL_TUPLE)
        return entry_by_entry(TOKEN_TIMES, label_small(-1), a, ctx);
    context_set_invalid(ctx, "`-` cannot negate %s", label_kind_name(a));
    return NULL;
}
