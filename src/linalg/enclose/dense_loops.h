/* The product of dense.c, for one kind of vector. The includer defines NAME, TARGET, WIDTH and
 * MULTIPLY_ADD. A strip of B is copied, and stays in the first cache while A's rows go by. */
TARGET static void NAME(const dense_update *u)
{
    typedef double lanes __attribute__((vector_size(8 * WIDTH), aligned(8), may_alias));
    enum { STRIP = 2 * WIDTH };
    _Alignas(CACHE_LINE) double strip[MOST_INNER][STRIP];
    for (long j = 0; j < u->columns; j += STRIP) {
        long width = FLINT_MIN(STRIP, u->columns - j);
        for (long k = 0; k < u->inner; k++) {
            const double *b = u->B + k * u->stride + j;
            *(lanes *)strip[k] = width == STRIP ? *(const lanes *)b : (lanes){0};
            *(lanes *)(strip[k] + WIDTH) =
                width == STRIP ? *(const lanes *)(b + WIDTH) : (lanes){0};
            if (width < STRIP)
                dense_add_multiple(strip[k], 1, b, width);
        }
        for (long i = 0; i < u->rows; i += TILE_ROWS) {
            long height = FLINT_MIN(TILE_ROWS, u->rows - i);
            const double *a[TILE_ROWS];
            lanes left[TILE_ROWS], right[TILE_ROWS];
            UNROLLED
            for (int r = 0; r < TILE_ROWS; r++) {
                a[r] = u->A + (i + (r < height ? r : 0)) * u->stride;
                left[r] = right[r] = (lanes){0};
            }
            for (long k = 0; k < u->inner; k++) {
                lanes b0 = *(lanes *)strip[k], b1 = *(lanes *)(strip[k] + WIDTH);
                UNROLLED
                for (int r = 0; r < TILE_ROWS; r++) {
                    lanes factor = a[r][k] - (lanes){0};
                    left[r] = MULTIPLY_ADD(factor, b0, left[r]);
                    right[r] = MULTIPLY_ADD(factor, b1, right[r]);
                }
            }
            UNROLLED
            for (int r = 0; r < TILE_ROWS; r++) {
                if (r >= height)
                    break;
                double *c = u->C + (i + r) * u->stride + j, rest[STRIP];
                if (width == STRIP) {
                    *(lanes *)c += left[r];
                    *(lanes *)(c + WIDTH) += right[r];
                } else {
                    *(lanes *)rest = left[r];
                    *(lanes *)(rest + WIDTH) = right[r];
                    dense_add_multiple(c, 1, rest, width);
                }
            }
        }
    }
}

#undef NAME
#undef TARGET
#undef WIDTH
#undef MULTIPLY_ADD
