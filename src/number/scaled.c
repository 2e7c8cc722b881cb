/* Integers over one denominator: common multiples, and cancelling. */
#include "number/vec.h"

#include <flint/fmpz_vec.h>
#include <stdlib.h>

long max_bits(const fmpz *x, long length)
{
    return labs(_fmpz_vec_max_bits(x, length));
}

void include_denominator(fmpz_t multiple, const fmpz_t d)
{
    if (!fmpz_is_one(d) && !fmpz_equal(multiple, d) && !fmpz_divisible(multiple, d))
        fmpz_lcm(multiple, multiple, d);
}

void cancel_common_factor(fmpz *numerators, long length, fmpz_t denominator)
{
    INTEGER(common);
    fmpz_set(common, denominator);
    for (long i = 0; i < length && !fmpz_is_one(common); i++)
        fmpz_gcd(common, common, numerators + i);
    if (!fmpz_is_one(common)) {
        _fmpz_vec_scalar_divexact_fmpz(numerators, numerators, length, common);
        fmpz_divexact(denominator, denominator, common);
    }
}

static void cancel_twos(fmpz *numerators, long length, fmpz_t denominator)
{
    ulong twos = fmpz_val2(denominator);
    for (long i = 0; i < length; i++)
        if (!fmpz_is_zero(numerators + i))
            twos = FLINT_MIN(twos, fmpz_val2(numerators + i));
    _fmpz_vec_scalar_tdiv_q_2exp(numerators, numerators, length, twos);
    fmpz_tdiv_q_2exp(denominator, denominator, twos);
}

/* Every prime that is still common divides the last factor cancelled, so its square is the next to
 * try, and a high power goes in few rounds. */
void cancel_factors_of(fmpz *numerators, long length, fmpz_t denominator, const fmpz_t base)
{
    if (fmpz_is_zero(base) || fmpz_size(denominator) <= 2 * fmpz_size(base) + 4 ||
        _fmpz_vec_is_zero(numerators, length)) {
        cancel_common_factor(numerators, length, denominator);
        return;
    }
    if (fmpz_is_even(denominator))
        cancel_twos(numerators, length, denominator);
    INTEGER(common);
    fmpz_tdiv_q_2exp(common, base, fmpz_val2(base));
    for (;;) {
        for (long i = 0; i < length && !fmpz_is_one(common); i++)
            fmpz_gcd(common, common, numerators + i);
        fmpz_gcd(common, common, denominator);
        if (fmpz_is_one(common))
            break;
        _fmpz_vec_scalar_divexact_fmpz(numerators, numerators, length, common);
        fmpz_divexact(denominator, denominator, common);
        fmpz_mul(common, common, common);
    }
}

void fraction_reduce(fmpq_t x, const fmpz_t base)
{
    cancel_factors_of(fmpq_numref(x), 1, fmpq_denref(x), base);
}
