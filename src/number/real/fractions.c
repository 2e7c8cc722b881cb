#include "number/real/fractions.h"

#include "number/fraction.h"
#include "number/real/symbolic.h"

#include <flint/fmpq_mat.h>
#include <flint/fmpq_poly.h>

static bool has_stopped(const field *K)
{
    return ((const fraction_field *)K)->status != EMC_OK;
}

static void watch_size(const fmpq *x, field *K)
{
    fraction_field *F = (fraction_field *)K;
    if (!has_stopped(K))
        F->status = require_within(F->ctx, EMC_MAX_BITS, (double)fraction_bits(x), "the fraction");
}

#define FROM_FLINT(name, library_call)                                                             \
    static void name(void *z, const void *x, const void *y, field *K)                              \
    {                                                                                              \
        if (!has_stopped(K))                                                                       \
            library_call(z, x, y);                                                                 \
        watch_size(z, K);                                                                          \
    }

FROM_FLINT(add, fmpq_add)
FROM_FLINT(sub, fmpq_sub)
FROM_FLINT(mul, fmpq_mul)
FROM_FLINT(divide, fmpq_div)
FROM_FLINT(addmul, fmpq_addmul)

static void power(void *z, const void *x, const void *y, field *K)
{
    fraction_field *F = (fraction_field *)K;
    if (!has_stopped(K))
        F->status = fraction_power(z, x, &((const fmpq *)y)->num, F->ctx);
}

static void absolute(void *y, real_function which, const void *x, field *K)
{
    (void)which, (void)K;
    fmpq_abs(y, x);
}

static void matrix_init(fmpq_mat_t A, const fmpq *entries, long rows, long columns)
{
    fmpq_mat_init(A, rows, columns);
    for (long k = 0; entries && k < rows * columns; k++)
        fmpq_set(fmpq_mat_entry(A, k / columns, k % columns), entries + k);
}

static void matrix_take(fmpq *entries, fmpq_mat_t A, field *K)
{
    long columns = fmpq_mat_ncols(A);
    for (long k = 0; k < fmpq_mat_nrows(A) * columns; k++) {
        fmpq_swap(entries + k, fmpq_mat_entry(A, k / columns, k % columns));
        watch_size(entries + k, K);
    }
}

static void matrix_clear(fmpq_mat_t *A)
{
    fmpq_mat_clear(*A);
}

#define MATRIX(name, entries, rows, columns)                                                       \
    SCOPED(matrix_clear) fmpq_mat_t name;                                                          \
    matrix_init(name, entries, rows, columns)

static void product(void *AB, const void *A, const void *B, long rows, long inner, long columns,
                    field *K)
{
    MATRIX(left, A, rows, inner);
    MATRIX(right, B, inner, columns);
    MATRIX(result, NULL, rows, columns);
    if (!has_stopped(K))
        fmpq_mat_mul(result, left, right);
    matrix_take(AB, result, K);
}

/* Whoever made the computation has shown that A is not singular. */
static void solve(void *X, const void *A, const void *B, long rows, long columns, field *K)
{
    MATRIX(left, A, rows, rows);
    MATRIX(right, B, rows, columns);
    MATRIX(result, NULL, rows, columns);
    if (!has_stopped(K))
        fmpq_mat_solve(result, left, right);
    matrix_take(X, result, K);
}

static void det(void *value, const void *A, long rows, field *K)
{
    MATRIX(square, A, rows, rows);
    if (!has_stopped(K))
        fmpq_mat_det(value, square);
}

static void charpoly(void *coefficients, const void *A, long rows, field *K)
{
    MATRIX(square, A, rows, rows);
    SCOPED(fmpq_poly_clear) fmpq_poly_struct polynomial;
    fmpq_poly_init(&polynomial);
    fmpq_mat_charpoly(&polynomial, square);
    for (long k = 0; k <= rows; k++)
        fmpq_poly_get_coeff_fmpq(element(K, coefficients, k), &polynomial, k);
}

fraction_field fraction_field_in(emc_context *ctx)
{
    field fractions = scalar_field();
    fractions.add = add;
    fractions.sub = sub;
    fractions.mul = mul;
    fractions.div = divide;
    fractions.power = power;
    fractions.addmul = addmul;
    fractions.function = absolute;
    fractions.product = product;
    fractions.solve = solve;
    fractions.det = det;
    fractions.charpoly = charpoly;
    return (fraction_field){fractions, ctx, EMC_OK};
}
