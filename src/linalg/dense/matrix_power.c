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
    TRY(require_finite_matrix(ctx, A, "the left factor"));
    TRY(require_finite_matrix(ctx, B, "the right factor"));
    TRY(require_room(ctx, (double)rows * (double)columns, widest_entry(A) + widest_entry(B),
                     "the matrix product"));
    *AB = matrix_times(A, B);
    return EMC_OK;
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

/* A^|k| for k != 0, by Horner's rule on the digits of k in a base that fits a word. */
static emc_status raise_weights(sparse_mat **result, sparse_mat *A, const mpz_t k, emc_context *ctx)
{
    enum { DIGIT_BITS = 62 };
    OWNED(sparse_release) sparse_mat *power = NULL;
    INTEGER(size);
    fmpz_set_mpz(size, k);
    fmpz_abs(size, size);
    for (long place = (long)(fmpz_bits(size) - 1) / DIGIT_BITS; place >= 0; place--) {
        long digit = 0;
        for (int bit = DIGIT_BITS - 1; bit >= 0; bit--)
            digit = 2 * digit + fmpz_tstbit(size, place * DIGIT_BITS + bit);
        OWNED(sparse_release) sparse_mat *old = TAKE(power), *high = NULL, *low = NULL;
        if (old)
            TRY(sparse_power(&high, old, 1L << DIGIT_BITS, ctx));
        if (digit > 0)
            TRY((old || place > 0 ? sparse_power : sparse_power_or_deferred)(&low, A, digit, ctx));
        if (high && low)
            TRY(sparse_multiply(&power, high, low, ctx));
        else
            power = sparse_retain(high ? high : low);
    }
    *result = TAKE(power);
    return EMC_OK;
}

/* An entry of a square has the denominators of one row and one column, so it is a plain product. */
emc_status emc_matrix_power(emc_mat **power, emc_mat *A, const mpz_t k, emc_context *ctx)
{
    if (emc_mat_rows(A) != emc_mat_columns(A))
        return fail(ctx, "only a square matrix has powers, and this is %ld by %ld", emc_mat_rows(A),
                    emc_mat_columns(A));
    TRY(require_finite_matrix(ctx, A, "the base of a power"));
    if (mpz_sgn(k) == 0 || emc_mat_rows(A) == 0)
        return emc_identity(power, emc_mat_rows(A), ctx);
    OWNED(emc_mat_release) emc_mat *base = mpz_sgn(k) > 0 ? emc_mat_retain(A) : NULL;
    emc_status status = base ? EMC_OK : emc_inverse(&base, A, ctx);
    TRY(status == EMC_INVALID ? fail(ctx, "a singular matrix has no negative powers") : status);
    if (mpz_cmpabs_ui(k, 2) == 0)
        return emc_matrix_product(power, base, base, ctx);
    OWNED(sparse_release) sparse_mat *weights = sparse_from_dense(base), *raised = NULL;
    status = raise_weights(&raised, weights, k, ctx);
    if (status == EMC_LIMIT && ctx->error.limit != EMC_LIMIT_COUNT)
        context_set_limit_reached(ctx, ctx->error.limit, "the matrix power");
    TRY(status);
    *power = sparse_to_mat(raised);
    return EMC_OK;
}
