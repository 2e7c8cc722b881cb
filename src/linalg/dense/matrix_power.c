/* Products and powers of dense matrices. */
#include "linalg/dense/matrix.h"

#include "linalg/recurrence/power.h"
#include "number/fraction.h"

#include <math.h>

static double widest_entry(const emc_mat *A)
{
    long bits = 0;
    for (long i = 0; i < emc_mat_rows(A); i++)
        for (long j = 0; j < emc_mat_columns(A); j++)
            bits = FLINT_MAX(bits, scalar_bits(*mat_at(A, i, j)));
    return (double)bits;
}

emc_status emc_matrix_product(emc_mat **AB, const emc_mat *A, const emc_mat *B, emc_context *ctx)
{
    long rows = emc_mat_rows(A), columns = emc_mat_columns(B);
    if (emc_mat_columns(A) != emc_mat_rows(B))
        return fail(ctx, "a matrix of %ld columns cannot multiply one of %ld rows",
                    emc_mat_columns(A), emc_mat_rows(B));
    emc_status status = require_finite_matrix(ctx, A, "the left factor");
    if (status == EMC_OK)
        status = require_finite_matrix(ctx, B, "the right factor");
    if (status == EMC_OK)
        status = require_room(ctx, (double)rows * (double)columns,
                              widest_entry(A) + widest_entry(B), "the matrix product");
    if (status == EMC_OK)
        *AB = matrix_times(A, B);
    return status;
}

/* Replaces *A by its product with B, which may be *A. */
static emc_status multiply_by(emc_mat **A, const emc_mat *B, emc_context *ctx)
{
    emc_mat *old = *A;
    emc_status status = emc_matrix_product(A, old, B, ctx);
    if (status == EMC_OK)
        emc_mat_release(old);
    return status;
}

/* With A = W / D, the entries of W^k are at most (n max |W_ij|)^k. */
double power_bits(const emc_mat *A, double k)
{
    if (!mat_is_rational(A) || fmpq_mat_is_zero(A->entries))
        return 0;
    long n = emc_mat_rows(A), largest = WORD_MIN;
    INTEGER(common);
    fmpz_one(common);
    for (long i = 0; i < n; i++)
        for (long j = 0; j < n; j++) {
            const fmpq *x = mat_entry(A, i, j);
            largest = FLINT_MAX(largest, (long)fmpz_bits(fmpq_numref(x)) -
                                             (long)fmpz_bits(fmpq_denref(x)) + 1);
            include_denominator(common, fmpq_denref(x));
        }
    double bits = (double)fmpz_bits(common) + fmax((double)largest + log2((double)n), 0);
    return k * bits;
}

/* From the cube of a full matrix on, each entry has all the denominators in it. Integer weights are
 * then no longer than the fractions, and need no gcds on the way. */
static bool suits_weights(const emc_mat *A, const mpz_t k, const emc_context *ctx)
{
    long n = emc_mat_rows(A), entries = 0;
    for (long i = 0; i < n; i++)
        for (long j = 0; j < n; j++)
            entries += !fmpq_is_zero(mat_entry(A, i, j));
    if (2 * entries <= n * n || mpz_cmp_ui(k, 3) < 0 || !mpz_fits_slong_p(k))
        return false;
    emc_context trial = *ctx;
    return require_room(&trial, 16.0 * (double)(n * n), power_bits(A, mpz_get_d(k)), "") == EMC_OK;
}

static emc_status raise_weights(emc_mat **result, const emc_mat *A, long k, emc_context *ctx)
{
    sparse_mat *weights = sparse_from_dense(A), *power = NULL;
    emc_status status = sparse_power(&power, weights, k, ctx);
    if (status == EMC_OK)
        *result = sparse_to_mat(power);
    sparse_release(power);
    sparse_release(weights);
    return status;
}

/* A^k for k >= 1, from the top bit of k down. Entries of A^j have about c * j bits, or else, when
 * every eigenvalue is 0 or a root of unity, under n (n b + log j) bits for entries of b bits. Once
 * they pass that bound, the size of the result can be foreseen. */
static emc_status raise_matrix(emc_mat **result, emc_mat *A, const mpz_t k, emc_context *ctx)
{
    if (mat_is_rational(A) && suits_weights(A, k, ctx))
        return raise_weights(result, A, mpz_get_si(k), ctx);
    double n = (double)emc_mat_rows(A), initial_bits = widest_entry(A);
    long top = (long)mpz_sizeinbase(k, 2) - 1;
    emc_status status = EMC_OK;
    emc_mat *power = emc_mat_retain(A);
    for (long bit = top - 1; bit >= 0 && status == EMC_OK; bit--) {
        double bits = widest_entry(power);
        if (bits > 4 * n * (n * initial_bits + (double)(top - bit)))
            status =
                require_room(ctx, 1, ldexp(bits, (int)FLINT_MIN(bit, 100)), "the matrix power");
        if (status == EMC_OK)
            status = multiply_by(&power, power, ctx);
        if (status == EMC_OK && mpz_tstbit(k, bit))
            status = multiply_by(&power, A, ctx);
    }
    if (status == EMC_OK)
        *result = power;
    else
        emc_mat_release(power);
    return status;
}

emc_status emc_matrix_power(emc_mat **power, emc_mat *A, const mpz_t k, emc_context *ctx)
{
    if (emc_mat_rows(A) != emc_mat_columns(A))
        return fail(ctx, "only a square matrix has powers, and this is %ld by %ld", emc_mat_rows(A),
                    emc_mat_columns(A));
    emc_status status = require_finite_matrix(ctx, A, "the base of a power");
    if (status != EMC_OK)
        return status;
    if (mpz_sgn(k) == 0)
        return emc_identity(power, emc_mat_rows(A), ctx);
    if (mpz_sgn(k) > 0)
        return raise_matrix(power, A, k, ctx);
    emc_mat *inverse = NULL;
    mpz_t size;
    mpz_roinit_n(size, mpz_limbs_read(k), (mp_size_t)mpz_size(k));
    status = emc_inverse(&inverse, A, ctx);
    if (status == EMC_INVALID)
        return fail(ctx, "a singular matrix has no negative powers");
    if (status == EMC_OK)
        status = raise_matrix(power, inverse, size, ctx);
    emc_mat_release(inverse);
    return status;
}
