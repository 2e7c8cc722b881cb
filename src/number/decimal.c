/* Decimals: reading, correct rounding and writing. */
#include "base/memory.h"
#include "number/digits.h"
#include "number/fraction.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void decimal_init(decimal *d)
{
    fmpz_init(d->significand);
    d->exponent = 0;
}

void decimal_clear(decimal *d)
{
    fmpz_clear(d->significand);
}

void digits_set_large(fmpz_t n, const char *first, const char *mark, const char *stop)
{
    OWNED(deallocate) char *digits = copy_text(first, stop - first);
    if (mark)
        memmove(digits + (mark - first), digits + (mark - first) + 1, stop - mark);
    fmpz_set_str(n, digits, 10);
}

const char *decimal_scan(decimal *d, const char *text, const char *end, char point)
{
    digit_run run = digits_scan(text, end);
    if (run.stop < end && *run.stop == point && (run.stop + 1 == end || run.stop[1] != point))
        digits_scan_places(&run, end);
    if (digits_are_absent(run))
        return text;
    fmpz_clear(d->significand);
    digits_init_integer(d->significand, run);
    long power = 0;
    bool has_letter = run.stop < end && (*run.stop == 'e' || *run.stop == 'E');
    const char *stop = has_letter ? scan_power(&power, run.stop + 1, end) : NULL;
    d->exponent = power - digits_places(run);
    return stop ? stop : run.stop;
}

/* The unreduced fraction x * 10^shift. */
static void shift_point(fmpz_t numerator, fmpz_t denominator, long shift)
{
    fmpz_t power;
    fmpz_init_set_ui(power, 10);
    fmpz_pow_ui(power, power, labs(shift));
    fmpz *scaled = shift >= 0 ? numerator : denominator;
    fmpz_mul(scaled, scaled, power);
    fmpz_clear(power);
}

static long decimal_shift(const decimal *d)
{
    return fmpz_is_zero(d->significand) ? 0 : d->exponent;
}

void decimal_get_bounded(fmpq_t x, const decimal *d)
{
    long shift = decimal_shift(d);
    fmpz_set(fmpq_numref(x), d->significand);
    fmpz_one(fmpq_denref(x));
    if (shift != 0)
        shift_point(fmpq_numref(x), fmpq_denref(x), shift);
    if (shift < 0)
        fmpq_canonicalise(x);
}

emc_status decimal_get_fmpq(fmpq_t x, const decimal *d, emc_context *ctx)
{
    long shift = decimal_shift(d);
    double bits = (double)fmpz_bits(d->significand), power_bits = labs(shift) * (M_LN10 / M_LN2);
    bits = shift >= 0 ? bits + power_bits : fmax(bits, power_bits);
    TRY(require_within(ctx, EMC_MAX_BITS, bits, "this number"));
    decimal_get_bounded(x, d);
    return EMC_OK;
}

/* floor(|x| / 10^exponent), and the sign of what is left over less one half. */
static int truncate_at(fmpz_t whole, const fmpq_t x, long exponent)
{
    fmpz_t divisor, rest;
    fmpz_init_set(divisor, fmpq_denref(x));
    fmpz_init(rest);
    fmpz_abs(whole, fmpq_numref(x));
    shift_point(whole, divisor, -exponent);
    fmpz_fdiv_qr(whole, rest, whole, divisor);
    fmpz_mul_2exp(rest, rest, 1);
    int side = fmpz_cmp(rest, divisor);
    fmpz_clear(divisor);
    fmpz_clear(rest);
    return side;
}

static void round_to_even(fmpz_t whole, int side)
{
    if (side > 0 || (side == 0 && fmpz_is_odd(whole)))
        fmpz_add_ui(whole, whole, 1);
}

void decimal_round_at(decimal *d, const fmpq_t x, long exponent)
{
    round_to_even(d->significand, truncate_at(d->significand, x, exponent));
    if (fmpq_sgn(x) < 0)
        fmpz_neg(d->significand, d->significand);
    d->exponent = exponent;
}

/* The exponent starts from a lower bound on log10 |x| and rises, at most three times, until the
 * truncation has no more digits than were asked for. */
void decimal_round(decimal *d, const fmpq_t x, long digits)
{
    if (fmpq_is_zero(x)) {
        fmpz_zero(d->significand);
        d->exponent = 0;
        return;
    }
    long log2_bound = (long)fmpz_bits(fmpq_numref(x)) - (long)fmpz_bits(fmpq_denref(x)) - 1;
    d->exponent = (long)floor((double)log2_bound * (M_LN2 / M_LN10) - 0.01) - digits + 1;
    fmpz_t ceiling;
    fmpz_init_set_ui(ceiling, 10);
    fmpz_pow_ui(ceiling, ceiling, digits);
    int side = truncate_at(d->significand, x, d->exponent);
    while (fmpz_cmp(d->significand, ceiling) >= 0)
        side = truncate_at(d->significand, x, ++d->exponent);
    round_to_even(d->significand, side);
    if (fmpz_equal(d->significand, ceiling)) {
        fmpz_divexact_ui(d->significand, ceiling, 10);
        d->exponent++;
    }
    if (fmpq_sgn(x) < 0)
        fmpz_neg(d->significand, d->significand);
    fmpz_clear(ceiling);
}

emc_status require_digits(emc_context *ctx, long digits)
{
    if (digits < 1)
        return fail(ctx, "the number of digits must be at least 1, not %ld", digits);
    return require_within(ctx, EMC_MAX_DIGITS, (double)digits, "the rounded number");
}

/* The digits, with a point after `whole` of them if any follow. */
static void add_with_point(text_buffer *text, const char *digits, long count, long whole)
{
    text_add_bytes(text, digits, whole);
    if (whole < count) {
        text_add_char(text, '.');
        text_add_bytes(text, digits + whole, count - whole);
    }
}

void text_add_decimal(text_buffer *text, const decimal *d)
{
    enum { MOST_LEADING_ZEROS = 6 };
    text_buffer significand = {0};
    text_add_integer(&significand, d->significand);
    bool negative = fmpz_sgn(d->significand) < 0, zero = fmpz_is_zero(d->significand);
    const char *digits = text_view(&significand) + negative;
    long count = significand.length - negative, whole = count + d->exponent;
    text_add_repeated(text, '-', negative);
    if (d->exponent > 0 || (whole < -MOST_LEADING_ZEROS && !zero)) {
        add_with_point(text, digits, count, 1);
        text_printf(text, "e%ld", whole - 1);
    } else if (whole > 0) {
        add_with_point(text, digits, count, whole);
    } else {
        text_add(text, "0.");
        text_add_repeated(text, '0', -whole);
        text_add_bytes(text, digits, count);
    }
    text_clear(&significand);
}

emc_status emc_number_decimal(char **text, const mpq_t x, long digits, emc_context *ctx)
{
    TRY(require_digits(ctx, digits));
    if (mpz_sgn(mpq_denref(x)) <= 0)
        return fail(ctx, "a fraction needs a positive denominator");
    fmpq_t value;
    fraction_import(value, x);
    decimal rounded;
    decimal_init(&rounded);
    decimal_round(&rounded, value, digits);
    text_buffer buffer = {0};
    text_add_decimal(&buffer, &rounded);
    *text = text_export(&buffer);
    decimal_clear(&rounded);
    fmpq_clear(value);
    return EMC_OK;
}
