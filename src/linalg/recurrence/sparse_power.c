/* Powers of a matrix or an operator, as a matrix or an operator. */
#include "base/costs.h"
#include "linalg/recurrence/power.h"

#include "linalg/recurrence/relation.h"
#include "linalg/scoped.h"
#include "number/real/deferred.h"

#include <flint/ulong_extras.h>
#include <limits.h>
#include <math.h>

/* Replaces W by g^d r(W / g), for r of degree at most d. The long coefficients meet only short
 * matrices. */
static void evaluate_scaled(fmpz_mat_t W, const fmpz_poly_t r, const fmpz_t g, long d)
{
    INTEGER_MATRIX(power, fmpz_mat_nrows(W), fmpz_mat_ncols(W));
    INTEGER_MATRIX(sum, fmpz_mat_nrows(W), fmpz_mat_ncols(W));
    fmpz_mat_one(power);
    INTEGER(coefficient);
    for (long j = 0; j < r->length; j++) {
        fmpz_pow_ui(coefficient, g, d - j);
        fmpz_mul(coefficient, coefficient, r->coeffs + j);
        fmpz_mat_scalar_addmul_fmpz(sum, power, coefficient);
        fmpz_mat_mul(power, power, W);
    }
    fmpz_mat_swap(W, sum);
}

/* By Cayley and Hamilton, (W / g)^k = r(W / g) for r = x^k modulo the characteristic polynomial of
 * W / g. So the long numbers are those of one polynomial, not of n^2 entries, until the end. */
static emc_status power_by_charpoly(sparse_mat **power, const sparse_mat *A, long k,
                                    emc_context *ctx)
{
    long n = A->rows;
    INTEGER(common);
    INTEGER(scale);
    INTEGER(g);
    POLYNOMIAL(f);
    POLYNOMIAL(r);
    SCOPED(integer_matrix_clear) fmpz_mat_t W;
    sparse_init_denominator(common, A);
    sparse_init_weights(W, A, common);
    fmpz_mat_charpoly(f, W);
    relation_shrink(f, g, common);
    fmpz_divexact(scale, common, g);
    TRY(require_room(ctx, (double)n * n, (double)k * fmpz_dlog(scale) / M_LN2,
                     "a power of the step"));
    TRY(relation_power(r, f, k, ctx));
    TRY(require_room(ctx, (double)n * n, (double)FLINT_ABS(fmpz_poly_max_bits(r)),
                     "a power of the step"));
    evaluate_scaled(W, r, g, n - 1);
    fmpz_pow_ui(scale, scale, k);
    fmpz_pow_ui(g, g, n - 1);
    fmpz_mul(scale, scale, g);
    *power = sparse_from_weights(W, NULL, scale, common);
    return EMC_OK;
}

static emc_status multiply_into(sparse_mat **product, const sparse_mat *B, emc_context *ctx)
{
    sparse_mat *old = *product;
    TRY(sparse_multiply(product, old, B, ctx));
    sparse_release(old);
    return EMC_OK;
}

static bool has_whole_trace(const sparse_mat *A)
{
    SCALAR(x);
    SCALAR_SUM(sum);
    for (long i = 0; i < A->rows; i++) {
        sparse_entry(&x, A, i, i);
        scalar_sum_add(&sum, x);
    }
    scalar_sum_take(&x, &sum);
    return scalar_is_integer(x);
}

/* The denominators of A's powers are bounded just when its eigenvalues are algebraic integers. Then
 * each power has a whole trace and, by Cayley and Hamilton, denominators that divide D^(n-1), where
 * D is common to A's. */
static bool shows_endless_growth(const sparse_mat *power, const sparse_mat *A)
{
    if (!has_whole_trace(power))
        return true;
    double n = (double)A->rows;
    return (double)max_bits(power->denominator, A->rows) >
           (n - 1) * (double)sparse_step_bits(A, LONG_MAX) + 1;
}

/* Weights stay far below this while every eigenvalue is 0 or a root of unity. */
static double bounded_bits(const sparse_mat *A)
{
    double n = (double)A->rows;
    return 4 * n * (n * (double)sparse_bits(A) + FLINT_BITS);
}

/* Numbers that are already long, have just grown and will never stop, keep doubling. So the size of
 * the result is foreseen long before it is reached. */
static emc_status power_by_squaring(sparse_mat **power, sparse_mat *A, long k, emc_context *ctx)
{
    OWNED(sparse_release) sparse_mat *product = sparse_retain(A);
    for (int shift = (int)n_flog(k, 2) - 1; shift >= 0; shift--) {
        double before = (double)sparse_bits(product);
        TRY(multiply_into(&product, product, ctx));
        double gain = (double)sparse_bits(product) - before;
        if (k >> (shift + 1) > A->rows && gain > before / 2 && gain > 16 &&
            (before > bounded_bits(A) || shows_endless_growth(product, A)))
            TRY(require_room(ctx, (double)sparse_entries(product), ldexp(gain, shift + 1),
                             "a power of the step"));
        if (k >> shift & 1)
            TRY(multiply_into(&product, A, ctx));
    }
    *power = TAKE(product);
    return EMC_OK;
}

/* The base of a large matrix is left out, as the common multiple of its denominators may be dear.
 */
emc_status sparse_power(sparse_mat **power, sparse_mat *A, long k, emc_context *ctx)
{
    enum { MOST_WITH_BASE = 1024 };
    if (sparse_is_rational(A) && cayley_hamilton_is_faster(A->rows, k))
        return power_by_charpoly(power, A, k, ctx);
    TRY(power_by_squaring(power, A, k, ctx));
    if (sparse_is_rational(A) && k > 1 && A->rows <= MOST_WITH_BASE)
        sparse_init_denominator((*power)->base, A);
    return EMC_OK;
}

static emc_status init_formed_power(linear_operator *power, const linear_operator *A, long k,
                                    emc_context *ctx)
{
    OWNED(sparse_release) sparse_mat *matrix = NULL, *product = NULL;
    TRY(operator_form(&matrix, A, ctx));
    TRY(sparse_power_or_deferred(&product, matrix, k, ctx));
    operator_init_sparse(power, product);
    return EMC_OK;
}

/* A pass along the copies multiplies by short weights k times; a pass over the matrix multiplies by
 * weights k times as long, which is cheaper by the weights that fit in a limb. */
emc_status operator_init_power(linear_operator *power, const linear_operator *A, long k, long uses,
                               emc_context *ctx)
{
    enum { MOST_USES_IN_BALLS = 1000 }; /* as an orbit comes to rest, or is squared */
    if (ctx->patience <= PATIENCE_FOR_DIGITS)
        uses = FLINT_MIN(uses, MOST_USES_IN_BALLS);
    double n = (double)operator_rows(A), copies = (double)k * operator_cost(A);
    double by_series = (double)uses * copies + 100.0 * (double)k * (double)A->links;
    double by_matrix = n * n * (n * log2((double)k) + (double)uses) * (1 + (double)k / 32);
    if (k > 1 && (by_matrix < by_series || (double)k * (double)A->links > 1e5))
        return init_formed_power(power, A, k, ctx);
    operator_init_series(power, A, k);
    return EMC_OK;
}
