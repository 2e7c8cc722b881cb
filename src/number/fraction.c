/* Rationals: reading, writing, powers and doubles. */
#include "number/fraction.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Reads a signed decimal at *text. If there is none, *text becomes NULL. */
static emc_status read_signed(fmpq_t x, const char **text, const char *end, emc_context *ctx)
{
    bool negative = *text < end && **text == '-';
    const char *start = *text + (negative || (*text < end && **text == '+'));
    decimal d;
    decimal_init(&d);
    const char *stop = decimal_scan(&d, start, end, '.');
    *text = stop == start ? NULL : stop;
    if (negative)
        fmpz_neg(d.significand, d.significand);
    emc_status status = decimal_get_fmpq(x, &d, ctx);
    decimal_clear(&d);
    return status;
}

static emc_status fail_to_parse(emc_context *ctx, const char *text, const char *end,
                                const char *cause)
{
    text_buffer shown = {0};
    text_add_bytes(&shown, text, end - text);
    brief cut = text_take_brief(&shown);
    return fail(ctx, "\"%s\" %s", cut.text, cause);
}

emc_status fraction_parse(fmpq_t x, const char *text, const char *end, emc_context *ctx)
{
    SCOPED(fmpq_clear) fmpq top = {0, 1}, bottom = {1, 1};
    const char *at = text;
    TRY(read_signed(&top, &at, end, ctx));
    if (at && at < end && *at == '/') {
        at++;
        TRY(read_signed(&bottom, &at, end, ctx));
    }
    if (at != end)
        return fail_to_parse(ctx, text, end, "is not a number");
    if (fmpq_is_zero(&bottom))
        return fail_to_parse(ctx, text, end, "divides by zero");
    fmpq_div(x, &top, &bottom);
    return EMC_OK;
}

emc_status emc_number_parse(mpq_t x, const char *text, emc_context *ctx)
{
    SCOPED(fmpq_clear) fmpq value = {0, 1};
    TRY(fraction_parse(&value, text, text + strlen(text), ctx));
    fmpq_get_mpq(x, &value);
    return EMC_OK;
}

void fraction_import(fmpq_t x, const mpq_t source)
{
    fmpq_init(x);
    fmpq_set_mpq(x, source);
}

emc_status fraction_export(mpq_t result, fmpq_t x, emc_status status)
{
    if (status == EMC_OK)
        fmpq_get_mpq(result, x);
    fmpq_clear(x);
    return status;
}

long fraction_bits(const fmpq_t x)
{
    return (long)fmpq_height_bits(x);
}

static double log2_height(const fmpq_t x)
{
    fmpz_t height;
    fmpz_init(height);
    fmpq_height(height, x);
    double logarithm = fmpz_dlog(height) / M_LN2;
    fmpz_clear(height);
    return logarithm;
}

emc_status fraction_power(fmpq_t power, const fmpq_t x, const fmpz_t k, emc_context *ctx)
{
    if (fmpq_is_zero(x) && fmpz_sgn(k) < 0)
        return fail(ctx, "division by zero: 0 has no negative powers");
    if (fraction_bits(x) == 1) { /* 0, 1 or -1: only the exponent's parity matters */
        fmpq_pow_si(power, x, fmpz_is_zero(k) ? 0 : 2 - fmpz_is_odd(k));
        return EMC_OK;
    }
    double count = fmpz_bits(k) < FLINT_BITS - 1 ? fabs(fmpz_get_d(k)) : INFINITY;
    TRY(require_within(ctx, EMC_MAX_BITS, count * log2_height(x), "the power"));
    fmpq_pow_si(power, x, fmpz_get_si(k));
    return EMC_OK;
}

/* |x| is cut to an integer of at least 55 bits, with its last bit set if anything was cut off.
 * That sticky bit lies below the rounding position, so one rounding of the integer is correct. */
double fraction_double(const fmpq_t x)
{
    if (fraction_is_inf(x) || fmpq_is_zero(x))
        return fraction_is_inf(x) ? INFINITY : 0;
    long scale = (long)fmpz_bits(fmpq_numref(x)) - (long)fmpz_bits(fmpq_denref(x));
    if (scale > DBL_MAX_EXP + 1)
        return copysign(INFINITY, fmpq_sgn(x));
    long least = DBL_MIN_EXP - DBL_MANT_DIG, unit = FLINT_MAX(scale - DBL_MANT_DIG, least) - 2;
    fmpz_t top, bottom;
    fmpz_init(top);
    fmpz_init(bottom);
    fmpz_abs(top, fmpq_numref(x));
    fmpz_mul_2exp(top, top, FLINT_MAX(-unit, 0));
    fmpz_mul_2exp(bottom, fmpq_denref(x), FLINT_MAX(unit, 0));
    fmpz_fdiv_qr(top, bottom, top, bottom);
    ulong cut = fmpz_get_ui(top) | !fmpz_is_zero(bottom);
    long dropped = FLINT_MAX((long)fmpz_bits(top) - DBL_MANT_DIG, 2);
    ulong rounded = (cut + (UWORD(1) << (dropped - 1)) - 1 + (cut >> dropped & 1)) >> dropped;
    fmpz_clear(top);
    fmpz_clear(bottom);
    return copysign(ldexp((double)rounded, (int)(unit + dropped)), fmpq_sgn(x));
}

double emc_number_double(const mpq_t x)
{
    fmpq_t value;
    fraction_import(value, x);
    double nearest = fraction_double(value);
    fmpq_clear(value);
    return nearest;
}

/* FLINT would go through an mpz, which triples the time to print a long list of small numbers. */
static void add_word(text_buffer *text, long n)
{
    char digits[FLINT_BITS / 3], *end = digits + sizeof digits, *first = end;
    for (long rest = labs(n); rest > 0 || first == end; rest /= 10)
        *--first = (char)('0' + rest % 10);
    if (n < 0)
        *--first = '-';
    text_add_bytes(text, first, end - first);
}

void text_add_integer(text_buffer *text, const fmpz_t n)
{
    if (!COEFF_IS_MPZ(*n)) {
        add_word(text, *n);
        return;
    }
    char *digits = text_extend(text, (long)fmpz_sizeinbase(n, 10) + 1);
    text->length += (long)strlen(fmpz_get_str(digits, 10, n));
}

void text_add_fraction(text_buffer *text, const fmpq_t x)
{
    if (fraction_is_inf(x)) {
        text_add(text, "inf");
        return;
    }
    text_add_integer(text, fmpq_numref(x));
    if (!fmpz_is_one(fmpq_denref(x))) {
        text_add_char(text, '/');
        text_add_integer(text, fmpq_denref(x));
    }
}

/* A long fraction says more as a decimal than as its first and last digits. */
brief fraction_brief(const fmpq_t x)
{
    enum { MOST_BITS = 96, DIGITS = 20 };
    text_buffer text = {0};
    if (fraction_bits(x) <= MOST_BITS) {
        text_add_fraction(&text, x);
    } else {
        decimal rounded;
        decimal_init(&rounded);
        decimal_round(&rounded, x, DIGITS);
        text_add(&text, "about ");
        text_add_decimal(&text, &rounded);
        decimal_clear(&rounded);
    }
    return text_take_brief(&text);
}
