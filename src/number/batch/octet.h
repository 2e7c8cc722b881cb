/* Eight integers side by side in base 2^52: octet k holds digit k of each. */
#ifndef NUMBER_BATCH_OCTET_H
#define NUMBER_BATCH_OCTET_H

#include "base/cpu.h"
#include "number/batch.h"

/* A column of a product is summed in 64 bits, from the low halves of its products and the high
 * halves of those one column down. Two products of OCTET_MAX_DIGITS digits give it 4 * 1016 halves,
 * each under 2^52, and a carry under 2^12, which is less than 2^64 in all. */
enum { OCTET = 8, OCTET_BITS = 52, OCTET_MAX_DIGITS = 1016 };

/* Whole blocks of OCTET digits, enough for this many bits. */
static inline long octet_digits_for(long bits)
{
    return (bits / (OCTET * OCTET_BITS) + 1) * OCTET;
}

#ifdef HAVE_X86_KERNELS
#include <immintrin.h>

#define IFMA_KERNEL __attribute__((target("avx512f,avx512ifma")))
#define OCTET_MASK ((UINT64_C(1) << OCTET_BITS) - 1)

typedef __m512i octet;

/* The sums of the low and of the high halves of the products in OCTET adjacent columns. */
typedef struct {
    octet low[OCTET], high[OCTET];
} column_block;

IFMA_KERNEL static inline void column_add_product(column_block *block, int c, octet a, octet b)
{
    block->low[c] = _mm512_madd52lo_epu64(block->low[c], a, b);
    block->high[c] = _mm512_madd52hi_epu64(block->high[c], a, b);
}

/* Puts |x| in one lane of this many digits, which must be enough; and takes it out again. */
void octets_set_lane(octet *number, long digits, int lane, const mpz_t x);
void octets_get_lane(fmpz_t x, const octet *number, long digits, int lane);
#endif

#endif
