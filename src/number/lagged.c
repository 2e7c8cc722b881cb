/* An integer is cut into m digits a_i that fit a word, in the base X. By Karatsuba's identity,
 *
 *     a b = sum_(i<j) X^(i+j) (a_i + a_j)(b_i + b_j) + sum_i (X^2i - sum_(j!=i) X^(i+j)) a_i b_i,
 *
 * so the lagged products of the integers are a combination of those of m (m + 1) / 2 sequences of
 * words, called planes here. */
#include "number/lagged.h"

#include "base/memory.h"

#include <flint/fmpz_poly.h>
#include <flint/fmpz_vec.h>
#include <flint/longlong.h>

enum {
    DIGIT_BITS = FLINT_BITS - 8,
    BLOCK = 1 << 12,     /* so many products of sums of two digits fit two words, and the cache */
    MOST_DIGITS = 4,     /* past this, GMP's own products are as quick */
    MOST_PASSES = 1 << 9 /* over the planes, for each digit, that cost less than all lags at once */
};

void lagged_products_clear(lagged_products *L)
{
    deallocate(L->plane);
    if (L->all)
        _fmpz_vec_clear(L->all, L->length);
    *L = (lagged_products){0};
}

static const fmpz *integers_of(const lagged_products *L)
{
    return L->of->numerator + L->start;
}

static long count_planes(long digits)
{
    return digits * (digits + 1) / 2;
}

static void cut_into_digits(slong *digit, long count, const fmpz_t x)
{
    ulong limb[MOST_DIGITS + 1] = {0};
    if (COEFF_IS_MPZ(*x))
        mpn_copyi(limb, mpz_limbs_read(COEFF_TO_PTR(*x)), (mp_size_t)fmpz_size(x));
    else
        limb[0] = FLINT_ABS(*x);
    slong sign = fmpz_sgn(x);
    for (long i = 0; i < count; i++) {
        long word = i * DIGIT_BITS / FLINT_BITS, shift = i * DIGIT_BITS % FLINT_BITS;
        ulong bits = limb[word] >> shift | (shift ? limb[word + 1] << (FLINT_BITS - shift) : 0);
        digit[i] = sign * (slong)(bits & ((UWORD(1) << DIGIT_BITS) - 1));
    }
}

static void make_planes(lagged_products *L)
{
    long n = L->length, m = L->digits;
    L->plane = allocate(count_planes(m) * n, sizeof(slong));
    for (long t = 0; t < n; t++) {
        slong digit[MOST_DIGITS];
        cut_into_digits(digit, m, integers_of(L) + t);
        for (long i = 0, place = t; i < m; i++)
            for (long j = i; j < m; j++, place += n)
                L->plane[place] = digit[i] + (j > i ? digit[j] : 0);
    }
}

static void find_plane_weight(fmpz_t weight, long i, long j, long digits)
{
    INTEGER(others);
    for (long other = 0; i == j && other < digits; other++)
        if (other != i)
            fmpz_setbit(others, (i + other) * DIGIT_BITS);
    fmpz_zero(weight);
    fmpz_setbit(weight, (i + j) * DIGIT_BITS);
    fmpz_sub(weight, weight, others);
}

static void dot_of_words(fmpz_t dot, const slong *x, const slong *y, long length)
{
    ulong high = 0, low = 0;
#pragma GCC unroll 4
    for (long t = 0; t < length; t++) {
        ulong above, below;
        smul_ppmm(above, below, x[t], y[t]);
        add_ssaaaa(high, low, high, low, above, below);
    }
    fmpz_set_signed_uiui(dot, high, low);
}

static void add_plane(scalar *sums, const slong *x, long n, const fmpz_t weight, long first,
                      long count)
{
    INTEGER(dot);
    for (long t = 0; t < n; t += BLOCK)
        for (long k = first; k < first + count && t + k < n; k++) {
            dot_of_words(dot, x + t, x + t + k, FLINT_MIN(BLOCK, n - t - k));
            fmpz_addmul(&sums[k - first].fraction.num, dot, weight);
        }
}

static void add_planes(scalar *sums, lagged_products *L, long first, long count)
{
    INTEGER(weight);
    if (!L->plane)
        make_planes(L);
    const slong *next = L->plane;
    for (long i = 0; i < L->digits; i++)
        for (long j = i; j < L->digits; j++, next += L->length) {
            find_plane_weight(weight, i, j, L->digits);
            add_plane(sums, next, L->length, weight, first, count);
        }
}

/* The low half of the product of the sequence and its reverse holds the lags, last to first. */
static void find_all_lags(lagged_products *L)
{
    long n = L->length;
    OWNED(deallocate) fmpz *reversed = allocate(n, sizeof(fmpz));
    for (long t = 0; t < n; t++)
        reversed[t] = integers_of(L)[n - 1 - t];
    L->all = _fmpz_vec_init(n);
    _fmpz_poly_mullow(L->all, integers_of(L), n, reversed, n, n);
    _fmpz_poly_reverse(L->all, L->all, n, n);
}

static void sum_products(scalar *sum, const lagged_products *L, long lag)
{
    SCALAR_SUM(terms);
    for (long t = L->start + lag; t < L->start + L->length; t++)
        scalar_sum_addmul(&terms, vector_weight(L->of, t - lag), vector_weight(L->of, t));
    scalar_sum_take(sum, &terms);
}

void lagged_products_get(scalar *sums, lagged_products *L, long first, long count)
{
    for (long k = 0; k < count; k++)
        scalar_clear(sums + k);
    if (vector_is_rational(L->of) && L->digits == 0)
        L->digits = 1 + FLINT_MAX(0, max_bits(integers_of(L), L->length) - 1) / DIGIT_BITS;
    bool has_planes = L->digits > 0 && L->digits <= MOST_DIGITS;
    long passes = (first + count) * (has_planes ? count_planes(L->digits) : 16 * L->digits);
    if (!L->all && passes > MOST_PASSES * L->digits)
        find_all_lags(L);
    if (has_planes && !L->all) {
        add_planes(sums, L, first, count);
        return;
    }
    for (long k = 0; k < count; k++)
        if (L->all)
            scalar_set(sums + k, scalar_of_integer(L->all + first + k));
        else
            sum_products(sums + k, L, first + k);
}
