#include "number/sum.h"

#include "base/memory.h"

void scalar_sum_clear(scalar_sum *sum)
{
    for (int k = 0; sum->count != 0; k++, sum->count >>= 1)
        if (sum->count & 1)
            scalar_clear(sum->partial + k);
}

/* Takes over the term. */
static void carry_in(scalar_sum *sum, scalar carry)
{
    int k = 0;
    for (; sum->count >> k & 1; k++) {
        scalar_add(&carry, sum->partial[k], carry);
        scalar_clear(sum->partial + k);
    }
    sum->partial[k] = carry;
    sum->count++;
}

void scalar_sum_add(scalar_sum *sum, scalar term)
{
    scalar copy = SCALAR_ZERO;
    scalar_set(&copy, term);
    carry_in(sum, copy);
}

void scalar_sum_addmul(scalar_sum *sum, scalar x, scalar y)
{
    scalar product = SCALAR_ZERO;
    scalar_mul(&product, x, y);
    carry_in(sum, product);
}

void scalar_sum_take(scalar *total, scalar_sum *sum)
{
    scalar_clear(total);
    for (int k = 0; sum->count >> k != 0; k++)
        if (sum->count >> k & 1)
            scalar_add(total, sum->partial[k], *total);
    scalar_sum_clear(sum);
}

accumulator *accumulators_new(long count)
{
    accumulator *a = allocate(count, sizeof *a);
    for (long i = 0; i < count; i++)
        a[i].sum = SCALAR_ZERO;
    return a;
}

void accumulator_clear(accumulator *a)
{
    scalar_clear(&a->sum);
    a->untidy = false;
}

static bool is_short(const fmpq_t x)
{
    return !COEFF_IS_MPZ(*fmpq_denref(x));
}

static void tidy(accumulator *a)
{
    if (a->untidy)
        fmpq_canonicalise(&a->sum.fraction);
    a->untidy = false;
}

/* sum += weight * x, with a gcd of the denominators alone. Neither need be in lowest terms. */
static void add_untidily(accumulator *a, const fmpz_t weight, const fmpq_t x)
{
    fmpq *sum = &a->sum.fraction;
    if (fmpq_is_zero(x))
        return;
    a->untidy = true;
    if (fmpq_is_zero(sum))
        fmpz_set(fmpq_denref(sum), fmpq_denref(x));
    if (fmpz_equal(fmpq_denref(sum), fmpq_denref(x))) {
        fmpz_addmul(fmpq_numref(sum), weight, fmpq_numref(x));
        return;
    }
    INTEGER(common);
    INTEGER(scale);
    fmpz_gcd(common, fmpq_denref(sum), fmpq_denref(x));
    fmpz_divexact(scale, fmpq_denref(x), common);
    fmpz_divexact(common, fmpq_denref(sum), common);
    fmpz_mul(common, common, weight);
    fmpz_mul(fmpq_numref(sum), fmpq_numref(sum), scale);
    fmpz_mul(fmpq_denref(sum), fmpq_denref(sum), scale);
    fmpz_addmul(fmpq_numref(sum), common, fmpq_numref(x));
}

void accumulator_addmul(accumulator *a, scalar weight, scalar x)
{
    if (scalar_is_integer(weight) && scalar_is_rational(x) && scalar_is_rational(a->sum)) {
        bool is_sum_short = is_short(&a->sum.fraction);
        if ((a->untidy && !is_sum_short) || is_sum_short == is_short(&x.fraction)) {
            add_untidily(a, &weight.fraction.num, &x.fraction);
            return;
        }
    }
    tidy(a);
    scalar_addmul(&a->sum, weight, x);
}

void accumulator_add_quotient(accumulator *a, scalar weight, scalar total)
{
    if (scalar_is_integer(weight) && scalar_is_integer(total) && scalar_is_rational(a->sum)) {
        add_untidily(a, &weight.fraction.num, &(fmpq){1, total.fraction.num});
        return;
    }
    SCALAR(quotient);
    scalar_div(&quotient, weight, total);
    tidy(a);
    scalar_add(&a->sum, a->sum, quotient);
}

void accumulator_divide(accumulator *a, scalar total)
{
    if (a->untidy && scalar_is_integer(total) && !is_short(&a->sum.fraction)) {
        fmpz_mul(&a->sum.fraction.den, &a->sum.fraction.den, &total.fraction.num);
        return;
    }
    tidy(a);
    scalar_div(&a->sum, a->sum, total);
}

void accumulator_take(scalar *sum, accumulator *a)
{
    tidy(a);
    scalar_swap(sum, &a->sum);
    scalar_clear(&a->sum);
}
