#include "linalg/enclose/dense.h"

#include "base/parallel.h"

#include <gmp.h>

#include <flint/flint.h>

enum { TILE_ROWS = 6, MOST_INNER = 128, BAND_ROWS = 24 * TILE_ROWS };

#define NAME update_portable
#define TARGET
#define WIDTH 2
#define MULTIPLY_ADD(a, b, c) ((a) * (b) + (c))
#include "linalg/enclose/dense_loops.h"

#ifdef HAVE_X86_KERNELS
#include <immintrin.h>

#define NAME update_avx2
#define TARGET __attribute__((target("avx2,fma")))
#define WIDTH 4
#define MULTIPLY_ADD _mm256_fmadd_pd
#include "linalg/enclose/dense_loops.h"

#define NAME update_avx512
#define TARGET __attribute__((target("avx512f")))
#define WIDTH 8
#define MULTIPLY_ADD _mm512_fmadd_pd
#include "linalg/enclose/dense_loops.h"
#endif

typedef struct {
    dense_update whole;
    void (*kernel)(const dense_update *update);
} banded_update;

static void update_band(void *data, long band)
{
    const banded_update *job = data;
    const dense_update *u = &job->whole;
    long i = band * BAND_ROWS;
    for (long k = 0; k < u->inner; k += MOST_INNER)
        job->kernel(&(dense_update){u->C + i * u->stride, u->A + i * u->stride + k,
                                    u->B + k * u->stride, FLINT_MIN(BAND_ROWS, u->rows - i),
                                    FLINT_MIN(MOST_INNER, u->inner - k), u->columns, u->stride});
}

void dense_multiply_add(dense_update update, cpu_level level, int threads)
{
    enum { LEAST_SHARED_PRODUCTS = 1 << 21 };
    banded_update job = {update, update_portable};
#ifdef HAVE_X86_KERNELS
    if (level >= CPU_AVX2 && __builtin_cpu_supports("fma"))
        job.kernel = level >= CPU_AVX512 && update.columns > 8 ? update_avx512 : update_avx2;
#else
    (void)level;
#endif
    bool is_shared = update.rows * update.inner * update.columns >= LEAST_SHARED_PRODUCTS;
    parallel_for((update.rows + BAND_ROWS - 1) / BAND_ROWS, is_shared ? threads : 1, update_band,
                 &job);
}
