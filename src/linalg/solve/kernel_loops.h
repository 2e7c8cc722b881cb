/* The one source of the kernels. The file that includes it first defines:
 *   KERNEL                  the attributes that select its instruction set;
 *   lanes                   a vector of LANES 64-bit integers, with + on it;
 *   lanes_widen(digits)     LANES consecutive digits, one in each lane;
 *   lanes_repeat(digit)     one digit in every lane;
 *   lanes_multiply(a, b)    the products of the digits in two vectors;
 *   BLOCK_VECTORS and BLOCK_COLUMNS, the shape of the sums that fit in its registers. */

/* This many columns of two panels fit in the first-level cache. */
enum { CACHED_TERMS = 96, BLOCK_ROWS = BLOCK_VECTORS * LANES, PANEL_VECTORS = PANEL / LANES };

/* A large panel streams from the last-level cache, faster for being asked for this many bytes
 * early. */
enum { STREAM_AHEAD = 2048 };

KERNEL static inline void add_lanes(int64_t *sum, lanes amount)
{
    lanes old;
    memcpy(&old, sum, sizeof old);
    old += amount;
    memcpy(sum, &old, sizeof old);
}

KERNEL static void add_panel_product(int64_t *sum, const int32_t *panel, const int32_t *x,
                                     long terms)
{
    lanes total[PANEL_VECTORS] = {0};
    for (long k = 0; k < terms; k++, panel += PANEL) {
        prefetch_ahead(panel, STREAM_AHEAD);
        prefetch_ahead(panel, STREAM_AHEAD + CACHE_LINE);
        lanes factor = lanes_repeat(x[k]);
        UNROLLED
        for (int v = 0; v < PANEL_VECTORS; v++)
            total[v] += lanes_multiply(lanes_widen(panel + v * LANES), factor);
    }
    UNROLLED
    for (int v = 0; v < PANEL_VECTORS; v++)
        add_lanes(sum + v * LANES, total[v]);
}

KERNEL static inline void add_block_product(int64_t *sum, const int32_t *left, const int32_t *right,
                                            long terms)
{
    lanes total[BLOCK_COLUMNS * BLOCK_VECTORS] = {0};
    for (long k = 0; k < terms; k++, left += PANEL, right += PANEL) {
        UNROLLED
        for (int b = 0; b < BLOCK_COLUMNS * BLOCK_VECTORS; b++)
            total[b] += lanes_multiply(lanes_widen(left + b % BLOCK_VECTORS * LANES),
                                       lanes_repeat(right[b / BLOCK_VECTORS]));
    }
    UNROLLED
    for (int b = 0; b < BLOCK_COLUMNS * BLOCK_VECTORS; b++)
        add_lanes(sum + b / BLOCK_VECTORS * PANEL + b % BLOCK_VECTORS * LANES, total[b]);
}

KERNEL static void add_tile_product(int64_t *sum, const int32_t *left, const int32_t *right,
                                    long terms)
{
    for (long k = 0; k < terms; k += CACHED_TERMS) {
        long count = terms - k < CACHED_TERMS ? terms - k : CACHED_TERMS;
        for (int c = 0; c < PANEL; c += BLOCK_COLUMNS)
            for (int r = 0; r < PANEL; r += BLOCK_ROWS)
                add_block_product(sum + c * PANEL + r, left + k * PANEL + r, right + k * PANEL + c,
                                  count);
    }
}

KERNEL static int64_t dot(const int32_t *x, const int32_t *y, long terms)
{
    lanes total = {0};
    for (long k = 0; k < terms; k += LANES)
        total += lanes_multiply(lanes_widen(x + k), lanes_widen(y + k));
    int64_t lane[LANES], sum = 0;
    memcpy(lane, &total, sizeof lane);
    for (int i = 0; i < LANES; i++)
        sum += lane[i];
    return sum;
}

/* The compiler vectorises the rest, where the instruction set allows. */
KERNEL static void reduce(int32_t *restrict digit, const int64_t *restrict sum, long count,
                          modulus p)
{
    for (; count > 0; count -= PANEL, digit += PANEL, sum += PANEL)
        for (int r = 0; r < PANEL; r++)
            digit[r] = digit_reduce(sum[r], p);
}

KERNEL static void split(int64_t *restrict sum, int64_t *restrict carry, long count, modulus p)
{
    for (; count > 0; count -= PANEL, sum += PANEL, carry += PANEL)
        for (int r = 0; r < PANEL; r++)
            sum[r] = digit_split(sum[r], carry + r, p);
}
