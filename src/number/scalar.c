/* The life of a scalar, and its arithmetic. Fractions are FLINT's; reals go to real/operation.c. */
#include "number/scalar.h"

#include "base/memory.h"
#include "number/fraction.h"
#include "number/real/deferred.h"
#include "number/real/operation.h"
#include "number/vec.h"

#include <math.h>

static bool same_words(scalar x, scalar y)
{
    return x.fraction.num == y.fraction.num && x.fraction.den == y.fraction.den;
}

bool scalar_identical(scalar x, scalar y)
{
    if (same_words(x, y))
        return true;
    if (scalar_is_real(x) || scalar_is_real(y))
        return operations_identical(x, y);
    return fmpq_equal(&x.fraction, &y.fraction);
}

bool scalars_are_rational(const scalar *x, long count)
{
    for (long i = 0; i < count; i++)
        if (!scalar_is_rational(x[i]))
            return false;
    return true;
}

long scalar_bits(scalar x)
{
    return scalar_is_real(x) ? FLINT_BITS : fraction_bits(&x.fraction);
}

double scalar_log2(scalar x)
{
    if (!scalar_is_real(x))
        return (fmpz_dlog(&x.fraction.num) - fmpz_dlog(&x.fraction.den)) / M_LN2;
    arb_srcptr ball = real_enclose(x, FLINT_BITS, &(double){0});
    return arb_is_positive(ball) ? fmpz_get_d(ARF_EXPREF(arb_midref(ball))) : 0;
}

emc_status tally_scalar(size_tally *tally, scalar x, emc_context *ctx)
{
    if (scalar_is_real(x))
        return EMC_OK;
    tally->bytes +=
        (double)(fmpz_size(&x.fraction.num) + fmpz_size(&x.fraction.den)) * sizeof(ulong);
    TRY(require_within(ctx, EMC_MAX_MEMORY, tally->bytes, tally->what));
    return require_within(ctx, EMC_MAX_BITS, (double)scalar_bits(x), tally->what);
}

void scalar_clear(scalar *x)
{
    if (scalar_is_real(*x))
        computation_release(computation_of(*x));
    else
        fmpq_clear(&x->fraction);
    *x = SCALAR_ZERO;
}

void scalar_set(scalar *y, scalar x)
{
    if (!scalar_is_real(x) && !scalar_is_real(*y)) {
        if (!same_words(*y, x))
            fmpq_set(&y->fraction, &x.fraction);
        return;
    }
    SCALAR(copy);
    if (scalar_is_real(x)) {
        computation_of(x)->references++;
        copy = x;
    } else {
        fmpq_set(&copy.fraction, &x.fraction);
    }
    scalar_swap(y, &copy);
}

void scalar_set_si(scalar *y, long n)
{
    scalar_clear(y);
    fmpz_set_si(&y->fraction.num, n);
}

scalar *scalars_new(long count)
{
    scalar *x = reallocate(NULL, count, sizeof *x);
    for (long i = 0; i < count; i++)
        x[i] = SCALAR_ZERO;
    return x;
}

void scalars_free(scalar *x, long count)
{
    for (long i = 0; x && i < count; i++)
        scalar_clear(x + i);
    deallocate(x);
}

static bool all_integers(const scalar *z, scalar x, scalar y)
{
    return scalar_is_integer(*z) && scalar_is_integer(x) && scalar_is_integer(y);
}

/* FLINT must be told by the address when an operand is the result. */
static const fmpq *operand(const scalar *x, const scalar *result)
{
    return same_words(*x, *result) ? &result->fraction : &x->fraction;
}

typedef void integer_operation(fmpz *z, const fmpz *x, const fmpz *y);
typedef void fraction_operation(fmpq *z, const fmpq *x, const fmpq *y);

static inline void combine(scalar *z, scalar x, scalar y, integer_operation *on_integers,
                           fraction_operation *on_fractions, operation on_reals)
{
    if (on_integers && all_integers(z, x, y)) {
        on_integers(&z->fraction.num, &operand(&x, z)->num, &operand(&y, z)->num);
    } else if (scalar_is_real(x) || scalar_is_real(y)) {
        real_combine(z, on_reals, x, y);
    } else if (scalar_is_real(*z)) {
        SCALAR(result);
        on_fractions(&result.fraction, &x.fraction, &y.fraction);
        scalar_swap(z, &result);
    } else {
        on_fractions(&z->fraction, operand(&x, z), operand(&y, z));
    }
}

void scalar_add(scalar *z, scalar x, scalar y)
{
    combine(z, x, y, fmpz_add, fmpq_add, OPERATION_ADD);
}

void scalar_sub(scalar *z, scalar x, scalar y)
{
    combine(z, x, y, fmpz_sub, fmpq_sub, OPERATION_SUB);
}

void scalar_mul(scalar *z, scalar x, scalar y)
{
    combine(z, x, y, fmpz_mul, fmpq_mul, OPERATION_MUL);
}

void scalar_div(scalar *z, scalar x, scalar y)
{
    combine(z, x, y, NULL, fmpq_div, OPERATION_DIV);
}

void scalar_divexact(scalar *z, scalar x, scalar y)
{
    combine(z, x, y, fmpz_divexact, fmpq_div, OPERATION_DIV);
}

void scalar_neg(scalar *y, scalar x)
{
    scalar_sub(y, SCALAR_ZERO, x);
}

void scalar_square(scalar *z, scalar x)
{
    if (scalar_is_real(x) || scalar_is_real(*z))
        scalar_mul(z, x, x);
    else
        fmpq_pow_si(&z->fraction, operand(&x, z), 2);
}

void scalar_addmul(scalar *sum, scalar x, scalar y)
{
    if (all_integers(sum, x, y)) {
        fmpz_addmul(&sum->fraction.num, &operand(&x, sum)->num, &operand(&y, sum)->num);
        return;
    }
    SCALAR(product);
    scalar_mul(&product, x, y);
    scalar_add(sum, *sum, product);
}

void scalar_submul(scalar *difference, scalar x, scalar y)
{
    if (all_integers(difference, x, y)) {
        fmpz_submul(&difference->fraction.num, &operand(&x, difference)->num,
                    &operand(&y, difference)->num);
        return;
    }
    SCALAR(product);
    scalar_mul(&product, x, y);
    scalar_sub(difference, *difference, product);
}

void scalar_mul_si(scalar *z, scalar x, long n)
{
    SCALAR(factor);
    scalar_set_si(&factor, n);
    scalar_mul(z, x, factor);
}

void scalar_div_si(scalar *z, scalar x, long n)
{
    SCALAR(divisor);
    scalar_set_si(&divisor, n);
    scalar_div(z, x, divisor);
}

void scalar_div_smooth(scalar *z, scalar x, scalar y, scalar base)
{
    if (!all_integers(&base, x, y)) {
        scalar_div(z, x, y);
        return;
    }
    SCALAR(quotient);
    fmpz_set(&quotient.fraction.num, &x.fraction.num);
    fmpz_set(&quotient.fraction.den, &y.fraction.num);
    fraction_reduce(&quotient.fraction, &base.fraction.num);
    scalar_swap(z, &quotient);
}

void scalar_take_remainder(scalar *remainder, scalar *n, scalar divisor)
{
    scalar_clear(remainder);
    fmpz_fdiv_qr(&n->fraction.num, &remainder->fraction.num, &n->fraction.num,
                 &divisor.fraction.num);
}

long scalar_take_digit(scalar *n, long base)
{
    long digit = (long)fmpz_fdiv_ui(&n->fraction.num, base);
    fmpz_fdiv_q_ui(&n->fraction.num, &n->fraction.num, base);
    return digit;
}

emc_status scalars_product(scalar *product, scalar *factors, long count, const char *what,
                           emc_context *ctx)
{
    double bits = 0;
    for (long k = 0; k < count; k++) {
        if (scalar_is_zero(factors[k])) {
            scalar_clear(product);
            return EMC_OK;
        }
        bits += scalar_is_rational(factors[k]) ? (double)scalar_bits(factors[k]) - 1 : 0;
    }
    TRY(require_room(ctx, 1, bits, what));
    for (long gap = 1; gap < count; gap *= 2) {
        for (long k = 0; k + gap < count; k += 2 * gap) {
            scalar_mul(factors + k, factors[k], factors[k + gap]);
            scalar_clear(factors + k + gap);
        }
    }
    scalar_set(product, count > 0 ? factors[0] : SCALAR_ONE);
    return EMC_OK;
}

void scalar_include_divisor(scalar *multiple, scalar d)
{
    if (scalar_is_integer(d))
        include_denominator(&multiple->fraction.num, &d.fraction.num);
}

void scalar_random_below(scalar *x, random_stream *stream, scalar bound)
{
    scalar_clear(x);
    random_fmpz_below(&x->fraction.num, stream, &bound.fraction.num);
}

emc_status scalar_import(scalar *x, const mpq_t source, emc_context *ctx)
{
    if (mpz_sgn(mpq_denref(source)) <= 0)
        return fail(ctx, "a fraction must have a positive denominator");
    scalar_clear(x);
    fmpq_set_mpq(&x->fraction, source);
    return EMC_OK;
}

emc_status scalar_export(mpq_t result, scalar x, emc_context *ctx)
{
    SCALAR(simple);
    if (scalar_is_real(x)) {
        scalar_set(&simple, x);
        TRY(scalar_settle(&simple, ctx));
        scalar_simplify(&simple, ctx);
        x = simple;
    }
    if (!scalar_is_rational(x))
        return fail(ctx, "the result, %s, is not known to be a fraction", scalar_brief(x).text);
    fmpq_get_mpq(result, &x.fraction);
    return EMC_OK;
}
