#include "number/sum.h"

#include "base/memory.h"

enum { RUN_SLACK_BITS = 512 }; /* by which a run's denominator may exceed a term's */

void scalar_sum_clear(scalar_sum *sum)
{
    fmpq_zero(&sum->run);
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

static void end_run(scalar_sum *sum)
{
    fmpq_canonicalise(&sum->run);
    carry_in(sum, scalar_of_fraction(&sum->run));
    fmpq_init(&sum->run);
}

/* sum += weight * x, given the gcd of their denominators, which it uses up. */
static void add_over_multiple(fmpq_t sum, const fmpz_t weight, const fmpq_t x, fmpz_t common)
{
    INTEGER(scale);
    fmpz_divexact(scale, fmpq_denref(x), common);
    fmpz_divexact(common, fmpq_denref(sum), common);
    fmpz_mul(common, common, weight);
    fmpz_mul(fmpq_numref(sum), fmpq_numref(sum), scale);
    fmpz_mul(fmpq_denref(sum), fmpq_denref(sum), scale);
    fmpz_addmul(fmpq_numref(sum), common, fmpq_numref(x));
}

/* Adds weight * x, where x need not be reduced. */
static void add_to_run(scalar_sum *sum, const fmpz_t weight, const fmpq_t x)
{
    fmpq *run = &sum->run;
    if (fmpz_is_zero(&x->num) || fmpz_is_zero(weight) || fmpz_equal(&x->den, &run->den)) {
        fmpz_addmul(&run->num, weight, &x->num);
        return;
    }
    INTEGER(common);
    fmpz_gcd(common, &x->den, &run->den);
    if (fmpz_bits(&run->den) - fmpz_bits(common) > RUN_SLACK_BITS) {
        end_run(sum);
        fmpz_one(common);
    }
    add_over_multiple(run, weight, x, common);
}

void scalar_sum_add(scalar_sum *sum, scalar term)
{
    scalar_sum_addmul(sum, SCALAR_ONE, term);
}

void scalar_sum_addmul(scalar_sum *sum, scalar x, scalar y)
{
    if (scalar_is_rational(x) && scalar_is_rational(y)) {
        INTEGER(denominator);
        fmpz_mul(denominator, &x.fraction.den, &y.fraction.den);
        add_to_run(sum, &x.fraction.num, &(fmpq){y.fraction.num, *denominator});
        return;
    }
    scalar product = SCALAR_ZERO;
    scalar_mul(&product, x, y);
    carry_in(sum, product);
}

void scalar_sum_take(scalar *total, scalar_sum *sum)
{
    end_run(sum);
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
    fmpz_gcd(common, fmpq_denref(sum), fmpq_denref(x));
    add_over_multiple(sum, weight, x, common);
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
