#include "linalg/solve/kernels.h"

#ifdef HAVE_X86_KERNELS
#include <immintrin.h>

#define KERNEL __attribute__((target("avx512f,avx512dq")))

typedef __m512i lanes;
enum { LANES = 8, BLOCK_VECTORS = 4, BLOCK_COLUMNS = 4 };

KERNEL static inline lanes lanes_widen(const int32_t *digits)
{
    return _mm512_cvtepi32_epi64(_mm256_loadu_si256((const void *)digits));
}

KERNEL static inline lanes lanes_repeat(int32_t digit)
{
    return _mm512_set1_epi32(digit);
}

KERNEL static inline lanes lanes_multiply(lanes a, lanes b)
{
    return _mm512_mul_epi32(a, b);
}

#include "linalg/solve/kernel_loops.h"

const kernel_set kernels_avx512 = {add_panel_product, add_tile_product, dot, reduce, split};
#endif
