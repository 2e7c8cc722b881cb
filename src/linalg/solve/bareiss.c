#include "linalg/solve/bareiss.h"

#include "base/memory.h"

#include <flint/fmpz_vec.h>

bool bareiss_init(bareiss_factors *factors, const sparse_mat *A)
{
    sparse_init_weights(factors->minors, A, NULL);
    factors->row = allocate(A->rows, sizeof *factors->row);
    for (long i = 0; i < A->rows; i++)
        factors->row[i] = i;
    INTEGER(determinant);
    long rank = fmpz_mat_fflu(factors->minors, determinant, factors->row, factors->minors, 1);
    if (rank < A->rows)
        bareiss_clear(factors);
    return rank == A->rows;
}

void bareiss_clear(bareiss_factors *factors)
{
    fmpz_mat_clear(factors->minors);
    deallocate(factors->row);
}

/* Eliminating the transpose would give the transposed minors. */
static const fmpz *minor_at(const bareiss_factors *factors, solve_side side, long i, long j)
{
    return side == SOLVE_RIGHT ? fmpz_mat_entry(factors->minors, i, j)
                               : fmpz_mat_entry(factors->minors, j, i);
}

/* Takes z through the elimination as one more column, and then back to the numerators that
 * Cramer's rule puts over the last pivot. Each quotient is a minor, so each division is exact. */
static void substitute(fmpz *z, long size, const bareiss_factors *factors, solve_side side)
{
    for (long k = 0; k < size - 1; k++) {
        for (long i = k + 1; i < size; i++) {
            fmpz_mul(z + i, z + i, minor_at(factors, side, k, k));
            fmpz_submul(z + i, minor_at(factors, side, i, k), z + k);
            if (k > 0)
                fmpz_divexact(z + i, z + i, minor_at(factors, side, k - 1, k - 1));
        }
    }
    for (long i = size - 2; i >= 0; i--) {
        fmpz_mul(z + i, z + i, minor_at(factors, side, size - 1, size - 1));
        for (long j = i + 1; j < size; j++)
            fmpz_submul(z + i, minor_at(factors, side, i, j), z + j);
        fmpz_divexact(z + i, z + i, minor_at(factors, side, i, i));
    }
}

void bareiss_solve(vector *x, const bareiss_factors *factors, solve_side side, const fmpz *b)
{
    long size = x->length;
    if (size == 0)
        return;
    fmpz *z = _fmpz_vec_init(size);
    for (long i = 0; i < size; i++)
        fmpz_set(z + i, b + (side == SOLVE_RIGHT ? factors->row[i] : i));
    substitute(z, size, factors, side);
    const fmpz *determinant = minor_at(factors, side, size - 1, size - 1);
    if (fmpz_sgn(determinant) < 0)
        _fmpz_vec_neg(z, z, size);
    fmpz_abs(x->denominator, determinant);
    for (long i = 0; i < size; i++)
        fmpz_swap(x->numerator + (side == SOLVE_LEFT ? factors->row[i] : i), z + i);
    _fmpz_vec_clear(z, size);
}
