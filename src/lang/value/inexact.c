#include "lang/value/inexact.h"

#include "base/memory.h"

typedef struct {
    fmpq_t value, radius;
    bool is_decimal; /* so it prints as `digits` */
    bool deliberate; /* made by decimal() */
    bool widened;    /* so its last digit may be wrong */
    decimal digits;
} inexact;

static inexact *inexact_new(void)
{
    inexact *x = allocate(1, sizeof *x);
    fmpq_init(x->value);
    fmpq_init(x->radius);
    decimal_init(&x->digits);
    return x;
}

static void inexact_destroy(void *data)
{
    inexact *x = data;
    fmpq_clear(x->value);
    fmpq_clear(x->radius);
    decimal_clear(&x->digits);
    deallocate(x);
}

const value_type inexact_type = {.base = {"a number", inexact_destroy}};

emc_label *value_inf(void)
{
    inexact *x = inexact_new();
    number_set_inf(x->value);
    return value_object(&inexact_type, x);
}

bool value_is_inf(const emc_label *v)
{
    const inexact *x = value_data(v, &inexact_type);
    return x && number_is_inf(x->value);
}

emc_label *value_from_ball(const fmpq_t x, const fmpq_t radius)
{
    if (fmpq_is_zero(radius))
        return label_number(x);
    inexact *ball = inexact_new();
    fmpq_set(ball->value, x);
    fmpq_set(ball->radius, radius);
    return value_object(&inexact_type, ball);
}

emc_label *value_from_decimal(const decimal *d, bool exact)
{
    inexact *x = inexact_new();
    x->is_decimal = true;
    fmpz_set(x->digits.significand, d->significand);
    x->digits.exponent = d->exponent;
    fmpq_t unit;
    fmpq_init(unit);
    fmpq_set_si(unit, 10, 1);
    fmpq_pow_si(unit, unit, d->exponent);
    if (!exact)
        fmpq_div_2exp(x->radius, unit, 1);
    fmpq_mul_fmpz(unit, unit, d->significand);
    fmpq_swap(x->value, unit);
    fmpq_clear(unit);
    return value_object(&inexact_type, x);
}

/* Only 0 rounds to 0 in significant digits. */
emc_label *value_from_rounded(const fmpq_t x, long digits)
{
    if (digits == 0 || number_is_inf(x))
        return value_from_fmpq(x);
    decimal d;
    decimal_init(&d);
    decimal_round(&d, x, digits);
    emc_label *v = value_from_decimal(&d, fmpq_is_zero(x));
    decimal_clear(&d);
    return v;
}

const decimal *value_get_decimal(const emc_label *v, bool *exact)
{
    const inexact *x = value_data(v, &inexact_type);
    if (!x || !x->is_decimal)
        return NULL;
    *exact = fmpq_is_zero(x->radius);
    return &x->digits;
}

fmpq value_view_number(const emc_label *v)
{
    if (label_kind(v) != EMC_LABEL_OBJECT)
        return label_view_number(v);
    return *((const inexact *)v->as.object.data)->value;
}

fmpq value_view_radius(const emc_label *v)
{
    const inexact *x = value_data(v, &inexact_type);
    return x ? *x->radius : (fmpq){0, 1};
}

fmpq value_view_carried_radius(const emc_label *v)
{
    const inexact *x = value_data(v, &inexact_type);
    return x && !x->deliberate ? *x->radius : (fmpq){0, 1};
}

static inexact *inexact_copy(const emc_label *v)
{
    const inexact *x = value_data(v, &inexact_type);
    fmpq view = value_view_number(v);
    inexact *y = inexact_new();
    fmpq_set(y->value, &view);
    if (!x)
        return y;
    fmpq_set(y->radius, x->radius);
    y->is_decimal = x->is_decimal;
    y->deliberate = x->deliberate;
    y->widened = x->widened;
    fmpz_set(y->digits.significand, x->digits.significand);
    y->digits.exponent = x->digits.exponent;
    return y;
}

bool value_is_rounded(const emc_label *v)
{
    return value_view_carried_radius(v).num != 0;
}

void value_get_end(fmpq_t end, const emc_label *v, int side)
{
    fmpq x = value_view_number(v), radius = value_view_carried_radius(v);
    (side > 0 ? fmpq_add : fmpq_sub)(end, &x, &radius);
}

void value_widen(emc_label **v, const fmpq_t end)
{
    fmpq x = value_view_number(*v), radius = value_view_carried_radius(*v);
    fmpq_t gap;
    fmpq_init(gap);
    fmpq_sub(gap, end, &x);
    fmpq_abs(gap, gap);
    if (fmpq_cmp(gap, &radius) > 0) {
        inexact *y = inexact_copy(*v);
        if (fmpq_cmp(gap, y->radius) > 0)
            fmpq_swap(y->radius, gap);
        y->deliberate = false;
        y->widened = true;
        emc_label_release(*v);
        *v = value_object(&inexact_type, y);
    }
    fmpq_clear(gap);
}

static void round_down(fmpq_t whole, const fmpq_t x)
{
    fmpz_fdiv_q(fmpq_numref(whole), fmpq_numref(x), fmpq_denref(x));
    fmpz_one(fmpq_denref(whole));
}

emc_label *number_floor(const emc_label *v)
{
    fmpq view = value_view_number(v);
    fmpq_t whole;
    fmpq_init(whole);
    round_down(whole, &view);
    emc_label *result = label_number(whole);
    for (int side = -1; side <= 1 && value_is_rounded(v); side += 2) {
        value_get_end(whole, v, side);
        round_down(whole, whole);
        value_widen(&result, whole);
    }
    fmpq_clear(whole);
    return result;
}

emc_label *number_negated(const emc_label *v)
{
    if (!value_data(v, &inexact_type)) {
        fmpq view = value_view_number(v);
        fmpq_t negated;
        fmpq_init(negated);
        fmpq_neg(negated, &view);
        return label_take_number(negated);
    }
    inexact *y = inexact_copy(v);
    fmpq_neg(y->value, y->value);
    fmpz_neg(y->digits.significand, y->digits.significand);
    return value_object(&inexact_type, y);
}

/* Rounding is monotone, so if both ends of the ball round alike, all of it does. */
static bool round_ball(decimal *d, const fmpq_t center, const fmpq_t radius, long exponent)
{
    decimal_round_at(d, center, exponent);
    bool agree = true;
    fmpq_t end;
    decimal other;
    fmpq_init(end);
    decimal_init(&other);
    for (int side = 0; side < 2 && !fmpq_is_zero(radius); side++) {
        (side ? fmpq_add : fmpq_sub)(end, center, radius);
        decimal_round_at(&other, end, exponent);
        agree &= fmpz_equal(other.significand, d->significand);
    }
    fmpq_clear(end);
    decimal_clear(&other);
    return agree;
}

emc_status value_round_at(emc_label **rounded, const emc_label *v, long exponent, emc_context *ctx)
{
    fmpq x = value_view_number(v), radius = value_view_carried_radius(v);
    const inexact *old = value_data(v, &inexact_type);
    bool rounded_there =
        old && old->is_decimal && !old->widened && old->digits.exponent == exponent;
    decimal d;
    decimal_init(&d);
    bool known = round_ball(&d, &x, &radius, exponent) || rounded_there;
    if (known) {
        *rounded = value_from_decimal(&d, false);
        inexact *result = value_data(*rounded, &inexact_type);
        result->deliberate = true;
        if (fmpq_is_zero(&radius) && fmpq_equal(&x, result->value))
            fmpq_zero(result->radius);
    }
    decimal_clear(&d);
    if (known)
        return EMC_OK;
    context_set_invalid(ctx, "the number is already rounded too coarsely to round it there");
    context_hint(ctx, "compute it with more digits");
    return EMC_INVALID;
}
