/* If the rows of X and M are off by at most e and f, those of their product are off by e + f + e f.
 * No term is negative, so a sum of n products is rounded by less than (n + 1) DOUBLE_ERROR times
 * itself, in any order and fused or not. Entries too small to matter become 0, which rules out
 * underflow. */
#include "linalg/sparse/doubles.h"

#include "base/cpu.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "number/real/computation.h"

#include <string.h>

#define NEGLIGIBLE 0x1p-300

emc_status probability_double(double *p, scalar weight, scalar total, emc_context *ctx)
{
    enum { BITS = 60 };
    BALL(top);
    BALL(bottom);
    TRY(scalar_approximate(top, weight, BITS, ctx));
    TRY(scalar_approximate(bottom, total, BITS, ctx));
    arb_div(top, top, bottom, BITS);
    *p = arf_get_d(arb_midref(top), ARF_RND_NEAR);
    *p = *p < NEGLIGIBLE ? 0 : *p;
    return EMC_OK;
}

static void allocate_columns(double_matrix *M, long size, long entries)
{
    *M = (double_matrix){.size = size,
                         .start = allocate(size + 1, sizeof *M->start),
                         .row = allocate(entries, sizeof *M->row),
                         .value = allocate(entries, sizeof *M->value)};
}

emc_status double_matrix_init(double_matrix *M, const sparse_mat *A, emc_context *ctx)
{
    SCOPED(sparse_columns_clear) sparse_columns by;
    sparse_columns_init(&by, A);
    allocate_columns(M, A->rows, sparse_entries(A));
    memcpy(M->start, by.start, (A->rows + 1) * sizeof *M->start);
    memcpy(M->row, by.row, sparse_entries(A) * sizeof *M->row);
    for (long j = 0; j < A->rows; j++)
        M->longest = FLINT_MAX(M->longest, by.start[j + 1] - by.start[j]);
    M->error = 3 * DOUBLE_ERROR;
    for (long m = 0; m < sparse_entries(A); m++)
        TRY(probability_double(M->value + m, sparse_weight(A, by.place[m]),
                               sparse_total(A, by.row[m]), ctx));
    return EMC_OK;
}

void double_matrix_clear(double_matrix *M)
{
    deallocate(M->start);
    deallocate(M->row);
    deallocate(M->value);
    *M = (double_matrix){0};
}

void law_panel_init(law_panel *X, long size, long first)
{
    *X = (law_panel){.size = size};
    X->at = allocate_lines(&X->allocation, size, sizeof *X->at);
    for (long w = 0; w < PANEL_LAWS; w++)
        X->at[FLINT_MIN(first + w, size - 1)][w] = 1;
}

void law_panel_clear(law_panel *X)
{
    deallocate(TAKE(X->allocation));
}

/* The sums of a panel's laws stay in vector registers of that many bytes. */
#define DEFINE_STEP(name, attributes, bytes)                                                       \
    attributes static void name(law_panel *Y, const law_panel *X, const double_matrix *M)          \
    {                                                                                              \
        typedef double lanes __attribute__((vector_size(bytes), may_alias));                       \
        typedef int64_t mask __attribute__((vector_size(bytes)));                                  \
        enum { VECTORS = PANEL_LAWS * sizeof(double) / (bytes) };                                  \
        for (long j = 0; j < M->size; j++) {                                                       \
            lanes sum[VECTORS] = {0}, *y = (lanes *)Y->at[j];                                      \
            for (long m = M->start[j]; m < M->start[j + 1]; m++) {                                 \
                const lanes *x = (const lanes *)X->at[M->row[m]];                                  \
                UNROLLED for (int v = 0; v < VECTORS; v++) sum[v] += M->value[m] * x[v];           \
            }                                                                                      \
            UNROLLED for (int v = 0; v < VECTORS; v++) y[v] =                                      \
                (lanes)((mask)sum[v] & (mask)(sum[v] >= NEGLIGIBLE));                              \
        }                                                                                          \
    }

DEFINE_STEP(step_portable, , 16)
#ifdef HAVE_X86_KERNELS
DEFINE_STEP(step_avx2, __attribute__((target("avx2"))), 32)
DEFINE_STEP(step_avx512, __attribute__((target("avx512f"))), 64)
#endif

/* The last factor covers what was neglected, and the rounding of the bound itself. */
static double product_error(double e, const double_matrix *M)
{
    double f = M->error, rounding = (double)(M->longest + 1) * DOUBLE_ERROR * (1 + e) * (1 + f);
    return (e + f + e * f + rounding) * (1 + 0x1p-40);
}

void law_panel_step(law_panel *Y, const law_panel *X, const double_matrix *M)
{
    void (*step)(law_panel *, const law_panel *, const double_matrix *) = step_portable;
#ifdef HAVE_X86_KERNELS
    if (cpu_level_in_use() >= CPU_AVX2)
        step = cpu_level_in_use() >= CPU_AVX512 ? step_avx512 : step_avx2;
#endif
    step(Y, X, M);
    Y->error = product_error(X->error, M);
}

typedef struct {
    const double_matrix *M;
    law_panel *rows; /* of the square */
} squaring;

static long first_row_from(const double_matrix *M, long j, long i)
{
    long low = M->start[j], high = M->start[j + 1];
    while (low < high) {
        long middle = low + (high - low) / 2;
        if (M->row[middle] < i)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void square_panel(void *data, long panel)
{
    const squaring *s = data;
    const double_matrix *M = s->M;
    long first = panel * PANEL_LAWS;
    SCOPED(law_panel_clear) law_panel X;
    law_panel_init(&X, M->size, first);
    memset(X.at, 0, M->size * sizeof *X.at);
    for (long j = 0; j < M->size; j++)
        for (long m = first_row_from(M, j, first);
             m < M->start[j + 1] && M->row[m] < first + PANEL_LAWS; m++)
            X.at[j][M->row[m] - first] = M->value[m];
    law_panel_init(s->rows + panel, M->size, first);
    law_panel_step(s->rows + panel, &X, M);
}

void double_matrix_init_square(double_matrix *square, const double_matrix *M, int threads)
{
    long n = M->size, panels = (n + PANEL_LAWS - 1) / PANEL_LAWS, entries = 0;
    OWNED(deallocate) law_panel *rows = allocate(panels, sizeof *rows);
    parallel_for(panels, threads, square_panel, &(squaring){M, rows});
    for (long p = 0; p < panels; p++)
        for (long j = 0; j < n; j++)
            for (long w = 0; w < PANEL_LAWS; w++)
                entries += rows[p].at[j][w] > 0;
    allocate_columns(square, n, entries);
    for (long j = 0, m = 0; j < n; j++) {
        for (long i = 0; i < n; i++) {
            double value = rows[i / PANEL_LAWS].at[j][i % PANEL_LAWS];
            if (value > 0) {
                square->row[m] = (int32_t)i;
                square->value[m++] = value;
            }
        }
        square->start[j + 1] = m;
        square->longest = FLINT_MAX(square->longest, m - square->start[j]);
    }
    square->error = product_error(M->error, M);
    for (long p = 0; p < panels; p++)
        law_panel_clear(rows + p);
}
