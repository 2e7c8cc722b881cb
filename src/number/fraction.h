/* The one reader and the one writer of numbers as text. */
#ifndef NUMBER_FRACTION_H
#define NUMBER_FRACTION_H

#include "base/text.h"

#include <flint/fmpq.h>
#include <flint/fmpz.h>

/* A number as printed: significand * 10^exponent. Trailing zeros count, so the exponent is the
 * place of the last digit: 0.50 is 50 * 10^-2. */
typedef struct {
    fmpz_t significand;
    long exponent;
} decimal;

void decimal_init(decimal *d);
void decimal_clear(decimal *d);

/* Reads an unsigned decimal ("12", "4.", ".5", "1e-3") from the start of [text, end), with `point`
 * as its decimal mark; a mark followed by another, as in 0..3, is not read. Returns where it
 * stopped, which is `text` if there is no number. A huge exponent saturates. */
const char *decimal_scan(decimal *d, const char *text, const char *end, char point);

/* The place to which a number written in bare digits, with no point or exponent, was rounded: the
 * units, but hundredths for 0, 1 and -1, as nobody prints a probability to no places. */
static inline long bare_integer_exponent(const fmpz_t n)
{
    return fmpz_is_zero(n) || fmpz_is_pm1(n) ? -2 : 0;
}

/* The exact value, unless it is past the limit on bits; or where the caller has bounded it. */
emc_status decimal_get_fmpq(fmpq_t x, const decimal *d, emc_context *ctx);
void decimal_get_bounded(fmpq_t x, const decimal *d);

/* x to the nearest multiple of 10^exponent, or to `digits` >= 1 significant digits; ties to even.
 * The caller bounds both, as with require_digits. */
void decimal_round_at(decimal *d, const fmpq_t x, long exponent);
void decimal_round(decimal *d, const fmpq_t x, long digits);
emc_status require_digits(emc_context *ctx, long digits);

/* Every digit of the significand, with an exponent ("1.20e-9") only where plain digits would need
 * many leading zeros or false trailing ones. */
void text_add_decimal(text_buffer *text, const decimal *d);

/* Reads all of [text, end) as a signed decimal or a quotient of two. */
emc_status fraction_parse(fmpq_t x, const char *text, const char *end, emc_context *ctx);

/* Infinity is stored as 1/0. It is compared and printed; FLINT's arithmetic must never see it. */
static inline bool fraction_is_inf(const fmpq_t x)
{
    return fmpz_is_zero(fmpq_denref(x));
}

static inline void fraction_set_inf(fmpq_t x)
{
    fmpz_one(fmpq_numref(x));
    fmpz_zero(fmpq_denref(x));
}

/* The two ends of a public function: x is initialised to an argument; x is cleared, after being
 * copied to the result if the status, which is passed on, is EMC_OK. */
void fraction_import(fmpq_t x, const mpq_t source);
emc_status fraction_export(mpq_t result, fmpq_t x, emc_status status);

/* The bits in the larger of the numerator and the denominator. */
long fraction_bits(const fmpq_t x);

/* x^k, refusing 0 to a negative power and a result past the limit on bits; 0^0 is 1. */
emc_status fraction_power(fmpq_t power, const fmpq_t x, const fmpz_t k, emc_context *ctx);

double fraction_double(const fmpq_t x);

/* "33/1024", "-3" or "inf". */
void text_add_integer(text_buffer *text, const fmpz_t n);
void text_add_fraction(text_buffer *text, const fmpq_t x);
brief fraction_brief(const fmpq_t x);

#endif
