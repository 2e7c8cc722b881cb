#include "linalg/solve/kernels.h"

#ifdef HAVE_X86_KERNELS
#include <immintrin.h>

#define KERNEL __attribute__((target("avx2")))

typedef __m256i lanes;
enum { LANES = 4, BLOCK_VECTORS = 2, BLOCK_COLUMNS = 4 };

KERNEL static inline lanes lanes_widen(const int32_t *digits)
{
    return _mm256_cvtepi32_epi64(_mm_loadu_si128((const void *)digits));
}

KERNEL static inline lanes lanes_repeat(int32_t digit)
{
    return _mm256_set1_epi32(digit);
}

KERNEL static inline lanes lanes_multiply(lanes a, lanes b)
{
    return _mm256_mul_epi32(a, b);
}

#include "linalg/solve/kernel_loops.h"

const kernel_set kernels_avx2 = {add_panel_product, add_tile_product, dot, reduce, split};
#endif
