/* The inner loops on dense digits, compiled once for each instruction set. */
#ifndef LINALG_SOLVE_KERNELS_H
#define LINALG_SOLVE_KERNELS_H

#include "base/cpu.h"
#include "linalg/solve/digit.h"

/* A panel is PANEL rows of digits, stored column after column. A tile is a square panel. */
enum { PANEL = 32, TILE = PANEL * PANEL };

/* In each of these, terms <= MAX_TERMS, and the sums start within SUM_START_MAX. */
typedef struct {
    /* sum[r] += the sum over k < terms of panel[k][r] x[k], for r < PANEL. */
    void (*add_panel_product)(int64_t *sum, const int32_t *panel, const int32_t *x, long terms);

    /* sum[c][r] += the sum over k < terms of left[k][r] right[k][c], for r, c < PANEL. */
    void (*add_tile_product)(int64_t *sum, const int32_t *left, const int32_t *right, long terms);

    /* For a multiple of PANEL terms. */
    int64_t (*dot)(const int32_t *x, const int32_t *y, long terms);

    /* digit_reduce and digit_split on each of `count` sums, a multiple of PANEL. */
    void (*reduce)(int32_t *digit, const int64_t *sum, long count, modulus p);
    void (*split)(int64_t *sum, int64_t *carry, long count, modulus p);
} kernel_set;

/* The widest set that cpu_level_in_use allows. */
const kernel_set *kernels_choose(void);

extern const kernel_set kernels_portable;
#ifdef HAVE_X86_KERNELS
extern const kernel_set kernels_avx2, kernels_avx512;
#endif

/* What every routine on digits needs. */
typedef struct {
    modulus p;
    const kernel_set *kernels;
} digit_field;

static inline long round_to_panels(long count)
{
    return (count + PANEL - 1) / PANEL * PANEL;
}

#endif
