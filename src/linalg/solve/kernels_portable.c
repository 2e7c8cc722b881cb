#include "linalg/solve/kernels.h"

#define KERNEL

typedef int64_t lanes;
enum { LANES = 1, BLOCK_VECTORS = 4, BLOCK_COLUMNS = 2 };

static inline lanes lanes_widen(const int32_t *digits)
{
    return *digits;
}

static inline lanes lanes_repeat(int32_t digit)
{
    return digit;
}

static inline lanes lanes_multiply(lanes a, lanes b)
{
    return a * b;
}

#include "linalg/solve/kernel_loops.h"

const kernel_set kernels_portable = {add_panel_product, add_tile_product, dot, reduce, split};
