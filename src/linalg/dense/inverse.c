/* Dense solves and inverses. */
#include "base/costs.h"
#include "linalg/dense/matrix.h"
#include "linalg/scoped.h"
#include "linalg/solve/solve.h"
#include "number/fraction.h"

#include <flint/fmpz_mat.h>
#include <flint/nmod_mat.h>
#include <flint/ulong_extras.h>
#include <math.h>

/* The bits of the widest column of B, taken over one denominator. */
static double column_bits(const fmpq_mat_t B)
{
    double widest = 0;
    for (long j = 0; j < fmpq_mat_ncols(B); j++) {
        double bits = 0;
        for (long i = 0; i < fmpq_mat_nrows(B); i++)
            bits += (double)fraction_bits(fmpq_mat_entry(B, i, j));
        widest = fmax(widest, bits);
    }
    return widest;
}

static emc_status solve_each_row(emc_mat *rows, vector *x, linear_solver *solver, emc_context *ctx)
{
    long count = emc_mat_rows(rows);
    for (long j = 0; j < count; j++)
        vector_from_weights(x + j, mat_at(rows, j, 0), emc_mat_columns(rows), SCALAR_ONE);
    TRY(solver_solve_many(x, solver, SOLVE_RIGHT, x, count, ctx));
    for (long j = 0; j < count; j++) {
        vector_get_entries(mat_at(rows, j, 0), x + j, NULL);
        vector_clear(x + j);
    }
    return EMC_OK;
}

static emc_status solve_by_lifting(emc_mat **X, const emc_mat *A, const emc_mat *B,
                                   emc_context *ctx)
{
    OWNED(solver_free) linear_solver *solver = NULL;
    OWNED(sparse_release) sparse_mat *system = sparse_from_dense(A);
    TRY(solver_new(&solver, system, ctx));
    OWNED(emc_mat_release) emc_mat *rows = emc_transpose(B);
    SCOPED(vector_array_clear) vector_array x = vector_array_new(emc_mat_rows(rows));
    TRY(solve_each_row(rows, x.at, solver, ctx));
    *X = emc_transpose(rows);
    return EMC_OK;
}

/* The residues of the solution, unless the prime divides det A. */
static bool solve_modulo(nmod_mat_t X, const fmpq_mat_t A, const fmpq_mat_t B, ulong prime)
{
    long rows = fmpq_mat_nrows(B), columns = fmpq_mat_ncols(B);
    INTEGER_MATRIX(left, rows, rows);
    INTEGER_MATRIX(right, rows, columns);
    nmod_mat_t left_residues, right_residues;
    nmod_mat_init(left_residues, rows, rows, prime);
    nmod_mat_init(right_residues, rows, columns, prime);
    fmpq_mat_get_fmpz_mat_rowwise_2(left, right, NULL, A, B);
    fmpz_mat_get_nmod_mat(left_residues, left);
    fmpz_mat_get_nmod_mat(right_residues, right);
    bool solved = nmod_mat_solve(X, left_residues, right_residues);
    nmod_mat_clear(right_residues);
    nmod_mat_clear(left_residues);
    return solved;
}

/* Long entries often have a short solution, as when a covariance is the inverse of a matrix of
 * small integers. One prime guesses it and shows A nonsingular; multiplying back proves it. */
static bool guess_short_solution(fmpq_mat_t X, const fmpq_mat_t A, const fmpq_mat_t B)
{
    long rows = fmpq_mat_nrows(B), columns = fmpq_mat_ncols(B);
    ulong prime = n_nextprime(UWORD(1) << (FLINT_BITS - 5), 1);
    nmod_mat_t residues;
    nmod_mat_init(residues, rows, columns, prime);
    bool found = solve_modulo(residues, A, B, prime);
    for (long k = 0; found && k < rows * columns; k++) {
        fmpz residue = (fmpz)nmod_mat_entry(residues, k / columns, k % columns);
        found = fmpq_reconstruct_fmpz(fmpq_mat_entry(X, k / columns, k % columns), &residue,
                                      &(fmpz){(fmpz)prime});
    }
    nmod_mat_clear(residues);
    if (!found)
        return false;
    fmpq_mat_t product;
    fmpq_mat_init(product, rows, columns);
    fmpq_mat_mul(product, A, X);
    found = fmpq_mat_equal(product, B);
    fmpq_mat_clear(product);
    return found;
}

/* By Cramer's rule, X holds quotients of minors. */
static emc_status solve_fractions(emc_mat **X, const emc_mat *A, const emc_mat *B, emc_context *ctx)
{
    long rows = emc_mat_rows(B), columns = emc_mat_columns(B);
    double bits = minor_bits(A->entries);
    emc_status room = require_room(ctx, (double)rows * (double)columns,
                                   bits + column_bits(B->entries), "the solution");
    bool is_long = room != EMC_OK || bits > FLINT_BITS * (double)rows;
    OWNED(emc_mat_release) emc_mat *solution = emc_mat_new(rows, columns);
    if (rows <= MAX_CLOSED_FORM_SIZE || columns <= MAX_CLOSED_FORM_SIZE || !is_long ||
        !guess_short_solution(solution->entries, A->entries, B->entries)) {
        TRY(room);
        if (rows > MAX_CLOSED_FORM_SIZE || (rows > 0 && columns == 0))
            return solve_by_lifting(X, A, B, ctx);
        if (rows > 0 && !fmpq_mat_solve(solution->entries, A->entries, B->entries))
            return fail(ctx, "the matrix is singular");
    }
    *X = TAKE(solution);
    return EMC_OK;
}

/* A is square and B finite, with as many rows. */
static emc_status solve_dense(emc_mat **X, const emc_mat *A, const emc_mat *B, emc_context *ctx)
{
    if (mat_is_rational(A) && mat_is_rational(B))
        return solve_fractions(X, A, B, ctx);
    SCALAR(det);
    int sign;
    TRY(matrix_det(&det, A, ctx));
    TRY(scalar_sign(&sign, det, ctx));
    if (sign == 0)
        return fail(ctx, "the matrix is singular");
    *X = real_matrix_solve(A, B);
    return EMC_OK;
}

emc_status emc_solve_matrix(emc_mat **X, const emc_mat *A, const emc_mat *B, emc_context *ctx)
{
    TRY(require_square(ctx, A, "the matrix"));
    TRY(require_finite_matrix(ctx, B, "the right side"));
    if (emc_mat_rows(B) != emc_mat_rows(A))
        return fail(ctx, "the matrix has %ld rows, but the right side has %ld", emc_mat_rows(A),
                    emc_mat_rows(B));
    return solve_dense(X, A, B, ctx);
}

emc_status emc_solve(emc_vec **x, const emc_mat *A, const emc_vec *b, emc_context *ctx)
{
    TRY(require_square(ctx, A, "the matrix"));
    TRY(require_vector(ctx, b, emc_mat_rows(A), "the right side"));
    OWNED(emc_mat_release) emc_mat *column = column_from_vec(b);
    OWNED(emc_mat_release) emc_mat *solution = NULL;
    TRY(solve_dense(&solution, A, column, ctx));
    *x = column_to_vec(solution);
    return EMC_OK;
}

emc_status emc_inverse(emc_mat **inverse, const emc_mat *A, emc_context *ctx)
{
    OWNED(emc_mat_release) emc_mat *identity = NULL;
    TRY(require_square(ctx, A, "the matrix"));
    TRY(emc_identity(&identity, emc_mat_rows(A), ctx));
    return solve_dense(inverse, A, identity, ctx);
}
