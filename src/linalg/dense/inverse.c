/* Dense solves and inverses. */
#include "base/memory.h"
#include "base/number.h"
#include "linalg/dense/matrix.h"
#include "linalg/solve/solve.h"

#include <flint/fmpz_mat.h>
#include <flint/nmod_mat.h>
#include <flint/ulong_extras.h>
#include <math.h>

/* Up to this size, FLINT's closed forms and elimination are the fastest. */
enum { TINY = 4 };

/* The bits of the widest column of B, taken over one denominator. */
static double column_bits(const fmpq_mat_t B)
{
    double widest = 0;
    for (long j = 0; j < fmpq_mat_ncols(B); j++) {
        double bits = 0;
        for (long i = 0; i < fmpq_mat_nrows(B); i++)
            bits += (double)number_bits(fmpq_mat_entry(B, i, j));
        widest = fmax(widest, bits);
    }
    return widest;
}

/* Replaces each row b of a matrix by the x with A x = b. */
static emc_status solve_rows(emc_mat *rows, const fmpq_mat_t A, emc_context *ctx)
{
    linear_solver *solver = NULL;
    sparse_mat *system = sparse_from_dense(A);
    emc_status status = solver_new(&solver, system, ctx);
    sparse_release(system);
    if (status != EMC_OK)
        return status;
    long count = emc_mat_rows(rows);
    scaled_vec *x = allocate(count, sizeof *x);
    for (long j = 0; j < count; j++)
        scaled_vec_init_entries(x + j, mat_entry(rows, j, 0), emc_mat_columns(rows));
    status = solver_solve_many(x, solver, SOLVE_RIGHT, x, count, ctx);
    for (long j = 0; j < count; j++) {
        if (status == EMC_OK)
            scaled_vec_get_entries(mat_entry(rows, j, 0), x + j);
        scaled_vec_clear(x + j);
    }
    deallocate(x);
    solver_free(solver);
    return status;
}

static emc_status solve_by_lifting(fmpq_mat_t X, const fmpq_mat_t A, const fmpq_mat_t B,
                                   emc_context *ctx)
{
    emc_mat *rows = emc_mat_new(fmpq_mat_ncols(B), fmpq_mat_nrows(B));
    fmpq_mat_transpose(rows->entries, B);
    emc_status status = solve_rows(rows, A, ctx);
    fmpq_mat_transpose(X, rows->entries);
    emc_mat_release(rows);
    return status;
}

/* The residues of the solution, unless the prime divides det A. */
static bool solve_modulo(nmod_mat_t X, const fmpq_mat_t A, const fmpq_mat_t B, ulong prime)
{
    long rows = fmpq_mat_nrows(B), columns = fmpq_mat_ncols(B);
    fmpz_mat_t left, right;
    nmod_mat_t left_residues, right_residues;
    fmpz_mat_init(left, rows, rows);
    fmpz_mat_init(right, rows, columns);
    nmod_mat_init(left_residues, rows, rows, prime);
    nmod_mat_init(right_residues, rows, columns, prime);
    fmpq_mat_get_fmpz_mat_rowwise_2(left, right, NULL, A, B);
    fmpz_mat_get_nmod_mat(left_residues, left);
    fmpz_mat_get_nmod_mat(right_residues, right);
    bool solved = nmod_mat_solve(X, left_residues, right_residues);
    nmod_mat_clear(right_residues);
    nmod_mat_clear(left_residues);
    fmpz_mat_clear(right);
    fmpz_mat_clear(left);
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

/* A is square and B finite, with as many rows. By Cramer's rule, X holds quotients of minors. */
static emc_status solve_dense(emc_mat **X, const fmpq_mat_t A, const fmpq_mat_t B, emc_context *ctx)
{
    long rows = fmpq_mat_nrows(B), columns = fmpq_mat_ncols(B);
    double bits = minor_bits(A);
    emc_status status =
        require_room(ctx, (double)rows * (double)columns, bits + column_bits(B), "the solution");
    bool is_long = status != EMC_OK || bits > FLINT_BITS * (double)rows;
    emc_mat *solution = emc_mat_new(rows, columns);
    if (rows > TINY && columns > TINY && is_long && guess_short_solution(solution->entries, A, B)) {
        *X = solution;
        return EMC_OK;
    }
    if (status == EMC_OK && (rows > TINY || (rows > 0 && columns == 0)))
        status = solve_by_lifting(solution->entries, A, B, ctx);
    else if (status == EMC_OK && rows > 0 && !fmpq_mat_solve(solution->entries, A, B))
        status = EMC_INVALID;
    if (status == EMC_OK)
        *X = emc_mat_retain(solution);
    emc_mat_release(solution);
    return status == EMC_INVALID ? fail(ctx, "the matrix is singular") : status;
}

emc_status emc_solve_matrix(emc_mat **X, const emc_mat *A, const emc_mat *B, emc_context *ctx)
{
    emc_status status = require_square(ctx, A, "the matrix");
    if (status == EMC_OK)
        status = require_finite_matrix(ctx, B, "the right side");
    if (status != EMC_OK)
        return status;
    if (emc_mat_rows(B) != emc_mat_rows(A))
        return fail(ctx, "the matrix has %ld rows, but the right side has %ld", emc_mat_rows(A),
                    emc_mat_rows(B));
    return solve_dense(X, A->entries, B->entries, ctx);
}

emc_status emc_solve(emc_vec **x, const emc_mat *A, const emc_vec *b, emc_context *ctx)
{
    emc_status status = require_square(ctx, A, "the matrix");
    if (status == EMC_OK)
        status = require_vector(ctx, b, emc_mat_rows(A), "the right side");
    if (status != EMC_OK)
        return status;
    fmpq_mat_t column;
    emc_mat *solution = NULL;
    column_init_vec(column, b);
    status = solve_dense(&solution, A->entries, column, ctx);
    if (status == EMC_OK)
        *x = column_to_vec(solution->entries);
    emc_mat_release(solution);
    fmpq_mat_clear(column);
    return status;
}

emc_status emc_inverse(emc_mat **inverse, const emc_mat *A, emc_context *ctx)
{
    emc_mat *identity = NULL;
    emc_status status = require_square(ctx, A, "the matrix");
    if (status == EMC_OK)
        status = emc_identity(&identity, emc_mat_rows(A), ctx);
    if (status == EMC_OK)
        status = solve_dense(inverse, A->entries, identity->entries, ctx);
    emc_mat_release(identity);
    return status;
}
