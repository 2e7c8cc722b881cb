#include "linalg/solve/radix.h"

#include <flint/ulong_extras.h>

int32_t digit_invert(int32_t a, modulus p)
{
    return digit_reduce((int64_t)n_invmod(a < 0 ? a + p.prime : a, p.prime), p);
}

void radix_init(radix_table *radix, modulus p, long digits)
{
    radix->p = p;
    fmpz_init_set_si(radix->power, p.prime);
    for (radix->levels = 1; 1L << radix->levels < digits; radix->levels++) {
        fmpz *power = radix->power + radix->levels;
        fmpz_init(power);
        fmpz_mul(power, power - 1, power - 1);
    }
}

void radix_clear(radix_table *radix)
{
    for (int level = 0; level < radix->levels; level++)
        fmpz_clear(radix->power + level);
}

/* The chord of the concave log2 between 2^26 and 2^27 lies below it, so a digit holds at least
 * 25 + p / 2^26 bits. One more bit makes room for the sign. */
long radix_digits_for(long bits, modulus p)
{
    return (long)((double)(bits + 1) / (25 + (double)p.prime / PRIME_MIN)) + 1;
}

void radix_power(fmpz_t power, long digits, modulus p)
{
    fmpz_set_si(power, p.prime);
    fmpz_pow_ui(power, power, digits);
}

/* The greatest level with 2^level < count. */
static int half_level(long count)
{
    return (int)FLINT_BIT_COUNT(count - 1) - 1;
}

/* The digits, in 0..p-1, of |x| < p^count. */
static void expand_magnitude(int32_t *digit, long count, const fmpz_t x, const radix_table *radix)
{
    if (!COEFF_IS_MPZ(*x)) {
        int64_t rest = FLINT_ABS(*x);
        for (long k = 0; k < count; k++, rest /= radix->p.prime)
            digit[k] = (int32_t)(rest % radix->p.prime);
        return;
    }
    int level = half_level(count);
    long half = 1L << level;
    INTEGER(high);
    INTEGER(low);
    fmpz_tdiv_qr(high, low, x, radix->power + level);
    expand_magnitude(digit, half, low, radix);
    expand_magnitude(digit + half, count - half, high, radix);
}

void radix_expand(int32_t *digit, long count, const fmpz_t x, const radix_table *radix)
{
    expand_magnitude(digit, count, x, radix);
    int32_t prime = (int32_t)radix->p.prime, sign = fmpz_sgn(x), carry = 0;
    for (long k = 0; k < count; k++) {
        int32_t value = digit[k] + carry;
        carry = value > prime / 2;
        digit[k] = sign * (value - carry * prime);
    }
}

void radix_evaluate(fmpz_t x, const int64_t *coefficient, long count, const radix_table *radix)
{
    if (count == 1) {
        fmpz_set_si(x, coefficient[0]);
        return;
    }
    int level = half_level(count);
    long half = 1L << level;
    INTEGER(high);
    radix_evaluate(x, coefficient, half, radix);
    radix_evaluate(high, coefficient + half, count - half, radix);
    fmpz_addmul(x, high, radix->power + level);
}
