#include "linalg/enclose/positive.h"

#include "base/memory.h"

__extension__ typedef unsigned __int128 two_limbs;

/* (high 2^64 + low) 2^exponent, with the top bit set; or all 0. Every operation truncates, and
 * loses under 6 units of the last place: less than 2^-124 of the result. */
typedef struct {
    ulong low, high;
    long exponent;
} short_float;

static two_limbs mantissa(short_float x)
{
    return (two_limbs)x.high << 64 | x.low;
}

static short_float pack(two_limbs m, long exponent)
{
    return (short_float){(ulong)m, (ulong)(m >> 64), exponent};
}

static inline short_float product(short_float x, short_float y)
{
    two_limbs m = (two_limbs)x.high * y.high + ((two_limbs)x.high * y.low >> 64) +
                  ((two_limbs)x.low * y.high >> 64);
    int shift = !(m >> 127);
    return pack(shift ? m + m : m, x.exponent + y.exponent + 128 - shift);
}

static inline short_float sum(short_float x, short_float y)
{
    if (!x.high || !y.high)
        return x.high ? x : y;
    short_float large = x.exponent < y.exponent ? y : x, small = x.exponent < y.exponent ? x : y;
    long gap = large.exponent - small.exponent;
    if (gap >= 128)
        return large;
    two_limbs m = mantissa(large) + (mantissa(small) >> gap);
    bool carries = m < mantissa(large);
    return pack(carries ? m >> 1 | (two_limbs)1 << 127 : m, large.exponent + carries);
}

static void *short_array(long count, field *K)
{
    return allocate(count, K->size);
}

static void short_free(void *x, long count, field *K)
{
    (void)count, (void)K;
    deallocate(x);
}

static void short_set(void *y, const void *x, field *K)
{
    (void)K;
    *(short_float *)y = *(const short_float *)x;
}

static void short_add(void *z, const void *x, const void *y, field *K)
{
    (void)K;
    *(short_float *)z = sum(*(const short_float *)x, *(const short_float *)y);
}

static void short_addmul(void *z, const void *x, const void *y, field *K)
{
    (void)K;
    const short_float *a = x, *b = y;
    if (a->high && b->high)
        *(short_float *)z = sum(*(short_float *)z, product(*a, *b));
}

static void short_mul(void *z, const void *x, const void *y, field *K)
{
    short_float result = {0};
    short_addmul(&result, x, y, K);
    *(short_float *)z = result;
}

static void short_div(void *z, const void *x, const void *y, field *K)
{
    (void)K;
    const short_float a = *(const short_float *)x, b = *(const short_float *)y;
    ulong q[3], remainder[2];
    mpn_tdiv_qr(q, remainder, 0, (ulong[]){0, 0, a.low, a.high}, 4, (ulong[]){b.low, b.high}, 2);
    two_limbs m = (two_limbs)q[1] << 64 | q[0];
    *(short_float *)z =
        pack(q[2] ? m >> 1 | (two_limbs)1 << 127 : m, a.exponent - b.exponent - 128 + (long)q[2]);
}

static void short_set_arf(void *y, const arf_t x, field *K)
{
    (void)K;
    mp_srcptr limb;
    mp_size_t n;
    ARF_GET_MPN_READONLY(limb, n, x);
    *(short_float *)y = n == 0
                            ? (short_float){0}
                            : (short_float){n > 1 ? limb[n - 2] : 0, limb[n - 1], ARF_EXP(x) - 128};
}

static void short_get_arf(arf_t y, const void *x)
{
    const short_float *a = x;
    if (!a->high) {
        arf_zero(y);
        return;
    }
    arf_set_mpn(y, (ulong[]){a->low, a->high}, 2, 0);
    arf_mul_2exp_si(y, y, a->exponent);
}

static void set_zero_or_one(void *y, const fmpq *x, field *K)
{
    BALL(value);
    arb_set_fmpz(value, &x->num);
    ((positive_field *)K)->set_arf(y, arb_midref(value), K);
}

positive_field short_positive_field(void)
{
    return (positive_field){{sizeof(short_float), short_array, short_free, short_set,
                             set_zero_or_one, .add = short_add, .mul = short_mul, .div = short_div,
                             .addmul = short_addmul},
                            SHORT_POSITIVE_BITS,
                            short_set_arf,
                            short_get_arf};
}

/* Truncation to this many bits loses less than 2^-(bits + 1) of the result. */
static long precision_of(const field *K)
{
    return ((const positive_field *)K)->bits + 2;
}

static void *long_array(long count, field *K)
{
    arf_struct *x = allocate(count, K->size);
    for (long i = 0; i < count; i++)
        arf_init(x + i);
    return x;
}

static void long_free(void *x, long count, field *K)
{
    for (long i = 0; i < count; i++)
        arf_clear(element(K, x, i));
    deallocate(x);
}

static void long_set_arf(void *y, const arf_t x, field *K)
{
    arf_set_round(y, x, precision_of(K), ARF_RND_DOWN);
}

static void long_get_arf(arf_t y, const void *x)
{
    arf_set(y, x);
}

static void long_set(void *y, const void *x, field *K)
{
    (void)K;
    arf_set(y, x);
}

static void long_add(void *z, const void *x, const void *y, field *K)
{
    arf_add(z, x, y, precision_of(K), ARF_RND_DOWN);
}

static void long_mul(void *z, const void *x, const void *y, field *K)
{
    arf_mul_rnd_down(z, x, y, precision_of(K));
}

static void long_div(void *z, const void *x, const void *y, field *K)
{
    arf_div(z, x, y, precision_of(K), ARF_RND_DOWN);
}

static void long_addmul(void *z, const void *x, const void *y, field *K)
{
    arf_addmul(z, x, y, precision_of(K), ARF_RND_DOWN);
}

positive_field long_positive_field(long bits)
{
    return (positive_field){{sizeof(arf_struct), long_array, long_free, long_set, set_zero_or_one,
                             .add = long_add, .mul = long_mul, .div = long_div,
                             .addmul = long_addmul},
                            bits,
                            long_set_arf,
                            long_get_arf};
}
