/* With A = D^-1 W for an integer W and the row denominators D, det(xD - W) has integer
 * coefficients about as long as det D. FLINT's own routine clears one denominator for the whole
 * matrix, which makes them up to n times longer. */
#include "linalg/spectrum/charpoly.h"

#include "base/costs.h"
#include "base/memory.h"
#include "base/nmod.h"
#include "base/parallel.h"
#include "linalg/dense/matrix.h"

#include <flint/fmpz_mat.h>
#include <flint/fmpz_vec.h>
#include <flint/nmod_mat.h>
#include <flint/nmod_poly.h>
#include <flint/ulong_extras.h>

/* Primes this short let FLINT add several products before it reduces. */
enum { PRIME_BITS = FLINT_BITS - 5 };

typedef struct {
    long size;
    fmpz_mat_t weight;
    fmpz *denominator;
} pencil;

static void pencil_init(pencil *A, const fmpq_mat_t matrix)
{
    A->size = fmpq_mat_nrows(matrix);
    A->denominator = _fmpz_vec_init(A->size);
    fmpz_mat_init(A->weight, A->size, A->size);
    fmpq_mat_get_fmpz_mat_rowwise(A->weight, A->denominator, matrix);
}

static void pencil_clear(pencil *A)
{
    fmpz_mat_clear(A->weight);
    _fmpz_vec_clear(A->denominator, A->size);
}

/* On the unit circle, row i of xD - W is at most d_i + |W_i| long. Hadamard's inequality then
 * bounds the determinant there, and Cauchy's estimate bounds each coefficient by the same. */
static long coefficient_bits(const pencil *A)
{
    INTEGER(bound);
    INTEGER(length);
    fmpz_one(bound);
    for (long i = 0; i < A->size; i++) {
        const fmpz *row = fmpz_mat_entry(A->weight, i, 0);
        _fmpz_vec_dot(length, row, row, A->size);
        fmpz_sqrt(length, length);
        fmpz_add_ui(length, length, 1);
        fmpz_add(length, length, A->denominator + i);
        fmpz_mul(bound, bound, length);
    }
    long bits = (long)fmpz_bits(bound);
    return bits;
}

static bool divides_a_denominator(ulong prime, const pencil *A)
{
    for (long i = 0; i < A->size; i++)
        if (fmpz_fdiv_ui(A->denominator + i, prime) == 0)
            return true;
    return false;
}

static ulong *choose_primes(const pencil *A, long count)
{
    ulong *primes = allocate(count, sizeof *primes);
    ulong prime = UWORD(1) << PRIME_BITS;
    for (long k = 0; k < count; k++) {
        do
            prime = n_nextprime(prime, 1);
        while (divides_a_denominator(prime, A));
        primes[k] = prime;
    }
    return primes;
}

/* Coefficient i of det(xD - W) modulo the prime goes to residue[i * stride]. */
static void reduce_charpoly(ulong *residue, long stride, const pencil *A, ulong prime)
{
    nmod_mat_t matrix;
    nmod_poly_t monic;
    nmod_mat_init(matrix, A->size, A->size, prime);
    nmod_poly_init(monic, prime);
    fmpz_mat_get_nmod_mat(matrix, A->weight);
    ulong leading = 1;
    for (long i = 0; i < A->size; i++) {
        ulong denominator = fmpz_fdiv_ui(A->denominator + i, prime);
        ulong *row = &nmod_mat_entry(matrix, i, 0);
        _nmod_vec_scalar_mul_nmod(row, row, A->size, n_invmod(denominator, prime), monic->mod);
        leading = nmod_mul(leading, denominator, monic->mod);
    }
    nmod_mat_charpoly(monic, matrix);
    for (long i = 0; i <= A->size; i++)
        residue[i * stride] = nmod_mul(leading, nmod_poly_get_coeff_ui(monic, i), monic->mod);
    nmod_poly_clear(monic);
    nmod_mat_clear(matrix);
}

static void combine_residues(fmpz_poly_t p, long length, const ulong *residues, const ulong *primes,
                             long count)
{
    fmpz_comb_t comb;
    fmpz_comb_temp_t scratch;
    fmpz_comb_init(comb, primes, count);
    fmpz_comb_temp_init(scratch, comb);
    fmpz_poly_zero(p);
    fmpz_poly_fit_length(p, length);
    for (long i = 0; i < length; i++)
        fmpz_multi_CRT_ui(p->coeffs + i, residues + i * count, comb, scratch, 1);
    _fmpz_poly_set_length(p, length);
    fmpz_comb_temp_clear(scratch);
    fmpz_comb_clear(comb);
}

typedef struct {
    const pencil *A;
    ulong *primes, *residues;
    long count;
} charpoly_job;

static void reduce_for_prime(void *data, long k)
{
    const charpoly_job *job = data;
    reduce_charpoly(job->residues + k, job->count, job->A, job->primes[k]);
}

static void modular_charpoly(fmpz_poly_t p, const pencil *A, int threads)
{
    long count = (coefficient_bits(A) + 1) / PRIME_BITS + 1;
    ulong *primes = choose_primes(A, count);
    ulong *residues = allocate((A->size + 1) * count, sizeof *residues);
    parallel_for(count, A->size >= PARALLEL_CHARPOLY_SIZE ? threads : 1, reduce_for_prime,
                 &(charpoly_job){A, primes, residues, count});
    combine_residues(p, A->size + 1, residues, primes, count);
    deallocate(residues);
    deallocate(primes);
}

/* A matrix and its transpose have one polynomial: take the one with the shorter rows. */
emc_status scaled_charpoly(fmpz_poly_t p, const fmpq_mat_t A, emc_context *ctx)
{
    long size = fmpq_mat_nrows(A);
    if (size == 0) {
        fmpz_poly_one(p);
        return EMC_OK;
    }
    OWNED(emc_mat_release) emc_mat *transpose = emc_mat_new(size, size);
    fmpq_mat_transpose(transpose->entries, A);
    double by_rows = minor_bits(A), by_columns = minor_bits(transpose->entries);
    TRY(require_room(ctx, (double)size + 1, FLINT_MIN(by_rows, by_columns),
                     "the characteristic polynomial"));
    SCOPED(pencil_clear) pencil cleared;
    pencil_init(&cleared, by_rows <= by_columns ? A : transpose->entries);
    modular_charpoly(p, &cleared, context_threads(ctx));
    return EMC_OK;
}

emc_status emc_charpoly(emc_vec **coefficients, const emc_mat *A, emc_context *ctx)
{
    TRY(require_square(ctx, A, "the matrix"));
    if (!mat_is_rational(A)) {
        *coefficients = real_matrix_charpoly(A);
        return EMC_OK;
    }
    POLYNOMIAL(p);
    TRY(scaled_charpoly(p, A->entries, ctx));
    *coefficients = emc_vec_new(p->length);
    for (long i = 0; i < p->length; i++)
        fmpq_set_fmpz_frac((*coefficients)->entry + i, p->coeffs + i, fmpz_poly_lead(p));
    return EMC_OK;
}
