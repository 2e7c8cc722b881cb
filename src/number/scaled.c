/* Vectors of integers over one denominator. */
#include "base/memory.h"
#include "number/vec.h"

#include <flint/fmpz_vec.h>
#include <stdlib.h>

void scaled_vec_init(scaled_vec *v, long length)
{
    *v = (scaled_vec){
        .length = length, .numerator = allocate(length, sizeof(fmpz)), .denominator = {1}};
}

void scaled_vec_init_set(scaled_vec *v, const scaled_vec *source)
{
    scaled_vec_init(v, source->length);
    _fmpz_vec_set(v->numerator, source->numerator, v->length);
    fmpz_set(v->denominator, source->denominator);
}

void scaled_vec_init_uniform(scaled_vec *v, long length)
{
    scaled_vec_init(v, length);
    for (long i = 0; i < length; i++)
        fmpz_one(v->numerator + i);
    fmpz_set_si(v->denominator, length);
}

/* A zeroed struct may be cleared too. */
void scaled_vec_clear(scaled_vec *v)
{
    if (v->general)
        scalars_free(v->general, v->length + 1);
    else
        _fmpz_vec_clear(v->numerator, v->length);
    fmpz_clear(v->denominator);
    *v = (scaled_vec){0};
}

void scaled_vecs_free(scaled_vec *vectors, long count)
{
    for (long k = 0; vectors && k < count; k++)
        scaled_vec_clear(vectors + k);
    deallocate(vectors);
}

void scaled_vec_swap(scaled_vec *u, scaled_vec *v)
{
    scaled_vec kept = *u;
    *u = *v;
    *v = kept;
}

long max_bits(const fmpz *x, long length)
{
    return labs(_fmpz_vec_max_bits(x, length));
}

void include_denominator(fmpz_t multiple, const fmpz_t d)
{
    if (!fmpz_is_one(d) && !fmpz_equal(multiple, d) && !fmpz_divisible(multiple, d))
        fmpz_lcm(multiple, multiple, d);
}

void scaled_vec_init_entries(scaled_vec *v, const fmpq *entries, long length)
{
    scaled_vec_init(v, length);
    for (long i = 0; i < length; i++)
        include_denominator(v->denominator, fmpq_denref(entries + i));
    for (long i = 0; i < length; i++) {
        if (fmpq_is_zero(entries + i))
            continue;
        fmpz_divexact(v->numerator + i, v->denominator, fmpq_denref(entries + i));
        fmpz_mul(v->numerator + i, v->numerator + i, fmpq_numref(entries + i));
    }
}

void scaled_vec_init_vec(scaled_vec *v, const emc_vec *source)
{
    scaled_vec_init_entries(v, source->entry, source->length);
}

void cancel_common_factor(fmpz *numerators, long length, fmpz_t denominator)
{
    fmpz_t common;
    fmpz_init_set(common, denominator);
    for (long i = 0; i < length && !fmpz_is_one(common); i++)
        fmpz_gcd(common, common, numerators + i);
    if (!fmpz_is_one(common)) {
        _fmpz_vec_scalar_divexact_fmpz(numerators, numerators, length, common);
        fmpz_divexact(denominator, denominator, common);
    }
    fmpz_clear(common);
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
    fmpz_t common;
    fmpz_init(common);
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
    fmpz_clear(common);
}

void fraction_reduce(fmpq_t x, const fmpz_t base)
{
    cancel_factors_of(fmpq_numref(x), 1, fmpq_denref(x), base);
}

void scaled_vec_reduce(scaled_vec *v)
{
    cancel_common_factor(v->numerator, v->length, v->denominator);
}

void scaled_vec_normalise(scaled_vec *v)
{
    _fmpz_vec_sum(v->denominator, v->numerator, v->length);
    scaled_vec_reduce(v);
}

/* The factors that bring two denominators to their least common multiple. */
static void init_cofactors(fmpz_t for_u, fmpz_t for_v, const fmpz_t u, const fmpz_t v)
{
    fmpz_init(for_u);
    fmpz_init(for_v);
    fmpz_gcd(for_v, u, v);
    fmpz_divexact(for_u, v, for_v);
    fmpz_divexact(for_v, u, for_v);
}

bool scaled_vec_equal(const scaled_vec *u, const scaled_vec *v)
{
    fmpz_t for_u, for_v, left, right;
    init_cofactors(for_u, for_v, u->denominator, v->denominator);
    fmpz_init(left);
    fmpz_init(right);
    for (long i = 0; i < u->length && fmpz_equal(left, right); i++) {
        fmpz_mul(left, u->numerator + i, for_u);
        fmpz_mul(right, v->numerator + i, for_v);
    }
    bool equal = fmpz_equal(left, right);
    fmpz_clear(for_u);
    fmpz_clear(for_v);
    fmpz_clear(left);
    fmpz_clear(right);
    return equal;
}

void scaled_vec_dot(fmpq_t dot, const scaled_vec *u, const scaled_vec *v)
{
    _fmpz_vec_dot(fmpq_numref(dot), u->numerator, v->numerator, u->length);
    fmpz_mul(fmpq_denref(dot), u->denominator, v->denominator);
    fmpq_canonicalise(dot);
}

void scaled_vec_addmul(scaled_vec *sum, const scaled_vec *v, const fmpq_t c)
{
    fmpz_t denominator, for_sum, for_v;
    fmpz_init(denominator);
    fmpz_mul(denominator, v->denominator, fmpq_denref(c));
    init_cofactors(for_sum, for_v, sum->denominator, denominator);
    fmpz_mul(for_v, for_v, fmpq_numref(c));
    if (!fmpz_is_one(for_sum))
        _fmpz_vec_scalar_mul_fmpz(sum->numerator, sum->numerator, sum->length, for_sum);
    _fmpz_vec_scalar_addmul_fmpz(sum->numerator, v->numerator, sum->length, for_v);
    fmpz_mul(sum->denominator, sum->denominator, for_sum);
    fmpz_clear(denominator);
    fmpz_clear(for_sum);
    fmpz_clear(for_v);
}

void scaled_vec_add(scaled_vec *sum, const scaled_vec *v)
{
    scaled_vec_addmul(sum, v, &(fmpq){1, 1});
}

void scaled_vec_subtract(scaled_vec *difference, const scaled_vec *v)
{
    scaled_vec_addmul(difference, v, &(fmpq){-1, 1});
}

void scaled_vec_subtract_constant(scaled_vec *v, const fmpq_t x)
{
    scaled_vec minus_one;
    scaled_vec_init(&minus_one, v->length);
    for (long i = 0; i < v->length; i++)
        fmpz_set_si(minus_one.numerator + i, -1);
    scaled_vec_addmul(v, &minus_one, x);
    scaled_vec_clear(&minus_one);
}

void scaled_vec_multiply(scaled_vec *product, const scaled_vec *u, const scaled_vec *v)
{
    for (long i = 0; i < u->length; i++)
        fmpz_mul(product->numerator + i, u->numerator + i, v->numerator + i);
    fmpz_mul(product->denominator, u->denominator, v->denominator);
}

void scaled_vec_get(fmpq_t x, const scaled_vec *v, long i)
{
    fmpq_set_fmpz_frac(x, v->numerator + i, v->denominator);
}

void scaled_vec_sum(fmpq_t sum, const scaled_vec *v)
{
    _fmpz_vec_sum(fmpq_numref(sum), v->numerator, v->length);
    fmpz_set(fmpq_denref(sum), v->denominator);
    fmpq_canonicalise(sum);
}
