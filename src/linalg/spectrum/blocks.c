/* The eigenvalues of a matrix are those of its irreducible blocks, and each block takes the best
 * route that is open to it. */
#include "base/graph.h"
#include "base/memory.h"
#include "linalg/dense/matrix.h"
#include "linalg/spectrum/algebraic.h"
#include "linalg/spectrum/charpoly.h"
#include "linalg/spectrum/deferred.h"
#include "linalg/spectrum/formulas.h"
#include "linalg/spectrum/polynomial.h"
#include "linalg/spectrum/symmetric.h"
#include "number/real/deferred.h"
#include "number/sum.h"

/* Exact proofs about the characteristic polynomial of reals are past hope beyond this size. */
enum { MOST_EXACT_SIZE = 16 };

static emc_status add_rational(spectrum *S, const emc_mat *A, bool except_one, emc_context *ctx)
{
    POLYNOMIAL(p);
    POLYNOMIAL(factor);
    TRY(scaled_charpoly(p, A->entries, ctx));
    if (except_one) {
        fmpz_poly_set_coeff_si(factor, 1, 1);
        fmpz_poly_set_coeff_si(factor, 0, -1);
        fmpz_poly_div(p, p, factor);
    }
    return spectrum_add_algebraic(S, p, ctx);
}

static emc_status add_rational_block(spectrum *S, const emc_mat *A, bool except_one,
                                     emc_context *ctx)
{
    SCALAR(extreme);
    if (S->for_radius && find_irrational_extreme(&extreme, A, except_one, ctx))
        return spectrum_add_real(S, extreme, ctx);
    return add_rational(S, A, except_one, ctx);
}

static emc_status add_by_charpoly(spectrum *S, const emc_mat *A, emc_context *ctx)
{
    OWNED(emc_vec_release) emc_vec *coefficients = real_matrix_charpoly(A);
    return spectrum_add_polynomial(S, coefficients, ctx);
}

static emc_status add_two_by_two(spectrum *S, const emc_mat *A, emc_context *ctx)
{
    SCALAR(center);
    SCALAR(square);
    scalar_add(&center, *mat_at(A, 0, 0), *mat_at(A, 1, 1));
    scalar_div_si(&center, center, 2);
    scalar_sub(&square, *mat_at(A, 0, 0), *mat_at(A, 1, 1));
    scalar_div_si(&square, square, 2);
    TRY(scalar_power(&square, square, scalar_small(2), ctx));
    scalar_addmul(&square, *mat_at(A, 0, 1), *mat_at(A, 1, 0));
    scalar_simplify(&center, ctx);
    scalar_simplify(&square, ctx);
    emc_status status = spectrum_add_quadratic(S, center, square, ctx);
    return S->for_radius && is_undecided(ctx, status) ? add_by_charpoly(S, A, ctx) : status;
}

/* If all rows have one sum, A acts on vectors modulo constants by this matrix, whose eigenvalues
 * are A's other ones. */
static emc_mat *deflate(const emc_mat *A)
{
    long n = emc_mat_rows(A) - 1;
    emc_mat *B = emc_mat_new(n, n);
    for (long i = 0; i < n; i++)
        for (long j = 0; j < n; j++)
            scalar_sub(mat_at(B, i, j), *mat_at(A, i, j), *mat_at(A, n, j));
    return B;
}

static bool has_rational_charpoly(const emc_mat *A, emc_context *ctx)
{
    long n = emc_mat_rows(A);
    if (n > MOST_EXACT_SIZE)
        return false;
    OWNED(emc_vec_release) emc_vec *coefficients = real_matrix_charpoly(A);
    for (long i = n - 1; i >= 0; i--) {
        scalar_simplify(coefficients->at + i, ctx);
        if (!scalar_is_rational(coefficients->at[i]))
            return false;
    }
    return true;
}

/* No ball shows that an eigenvalue is 0, as one of every Gibbs sampler's is. But if only k may be,
 * and x^k divides the characteristic polynomial, they all are. */
static void prove_zeros(emc_vec *values, const emc_mat *A, emc_context *ctx)
{
    if (values->length > MOST_EXACT_SIZE)
        return;
    OWNED(emc_vec_release) emc_vec *coefficients = real_matrix_charpoly(A);
    long count = 0;
    bool may_be_zero[MOST_EXACT_SIZE];
    for (long k = 0; k < values->length; k++) {
        int sign;
        may_be_zero[k] = !scalar_plainly_unequal(values->at[k], SCALAR_ZERO);
        if (may_be_zero[k] && (scalar_sign(&sign, coefficients->at[count++], ctx) || sign != 0))
            return;
    }
    for (long k = 0; k < values->length; k++)
        if (may_be_zero[k])
            scalar_clear(values->at + k);
}

/* Eigenvalues from `first` on; of those, the radius needs the two ends. */
static emc_status add_symmetric(spectrum *S, const emc_mat *A, long first, emc_context *ctx)
{
    OWNED(emc_vec_release) emc_vec *values = symmetric_eigenvalues(A);
    long family = S->count + 1;
    if (!S->for_radius)
        prove_zeros(values, A, ctx);
    for (long k = first; k < values->length; k++) {
        if (S->for_radius && k != first && k != values->length - 1)
            continue;
        TRY(spectrum_add_real(S, values->at[k], ctx));
        S->at[S->count - 1].family = family;
        S->at[S->count - 1].rank = k;
    }
    S->has_enclosures = true;
    return EMC_OK;
}

/* For an irreducible A with reals in it. If its rows have one sum, `rest` is the deflated matrix,
 * and that sum is the largest eigenvalue and is left out; otherwise `rest` is A. */
static emc_status add_real_block(spectrum *S, const emc_mat *A, const emc_mat *rest,
                                 emc_context *ctx)
{
    if (mat_is_rational(rest))
        return add_rational(S, rest, false, ctx);
    if (emc_mat_rows(rest) == 1)
        return spectrum_add_real(S, *mat_at(rest, 0, 0), ctx);
    if (emc_mat_rows(rest) == 2)
        return add_two_by_two(S, rest, ctx);
    if (!has_rational_charpoly(rest, ctx) && is_symmetrisable(A, ctx))
        return add_symmetric(S, A, rest != A, ctx);
    return add_by_charpoly(S, rest, ctx);
}

/* Whether all rows have one sum, and no entry off the diagonal is negative. By Perron and
 * Frobenius, that sum then has the largest real part. */
static bool find_common_row_sum(scalar *common, const emc_mat *A, emc_context *ctx)
{
    SCALAR(total);
    SCALAR_SUM(sum);
    for (long i = 0; i < emc_mat_rows(A); i++) {
        for (long j = 0; j < emc_mat_rows(A); j++) {
            int sign = 0;
            if (j != i && (scalar_sign(&sign, *mat_at(A, i, j), ctx) || sign < 0))
                return false;
            scalar_sum_add(&sum, *mat_at(A, i, j));
        }
        scalar_sum_take(i == 0 ? common : &total, &sum);
        if (i == 0)
            scalar_simplify(common, ctx);
        else if (!scalar_plainly_equal(total, *common, ctx))
            return false;
    }
    return true;
}

/* Rough balls go first, as they nearly always tell two rows apart. */
static bool rows_are_plainly_equal(const emc_mat *A, long i, long k, emc_context *ctx)
{
    for (long j = 0; j < emc_mat_rows(A); j++)
        if (scalar_is_zero(*mat_at(A, i, j)) != scalar_is_zero(*mat_at(A, k, j)))
            return false;
    for (long j = 0; j < emc_mat_rows(A); j++)
        if (scalar_plainly_unequal(*mat_at(A, i, j), *mat_at(A, k, j)))
            return false;
    for (long j = 0; j < emc_mat_rows(A); j++)
        if (!scalar_plainly_equal(*mat_at(A, i, j), *mat_at(A, k, j), ctx))
            return false;
    return true;
}

/* If R holds the distinct rows, then A = E R, and R E has the same eigenvalues but for zeros. A
 * Gibbs sweep forgets its first coordinate, so that halves it. NULL if no rows are equal. */
static emc_mat *merge_equal_rows(const emc_mat *A, emc_context *ctx)
{
    long n = emc_mat_rows(A), count = 0;
    OWNED(deallocate) long *distinct = allocate(n, sizeof *distinct);
    OWNED(deallocate) long *group = allocate(n, sizeof *group);
    for (long i = 0; i < n; i++) {
        while (group[i] < count && !rows_are_plainly_equal(A, i, distinct[group[i]], ctx))
            group[i]++;
        if (group[i] == count)
            distinct[count++] = i;
    }
    emc_mat *merged = count < n ? emc_mat_new(count, count) : NULL;
    for (long i = 0; merged && i < count; i++)
        for (long j = 0; j < n; j++)
            scalar_add(mat_at(merged, i, group[j]), *mat_at(merged, i, group[j]),
                       *mat_at(A, distinct[i], j));
    return merged;
}

/* With `is_stochastic`, the eigenvalue 1 is left out. Deferred entries are settled in place, as
 * more can be proved about fractions than about reals. */
static emc_status add_block(spectrum *S, const emc_mat *A, bool is_stochastic, emc_context *ctx)
{
    for (long k = 0; k < emc_mat_rows(A) * emc_mat_rows(A); k++)
        TRY(scalar_settle(mat_at(A, k / emc_mat_rows(A), k % emc_mat_rows(A)), ctx));
    if (emc_mat_rows(A) == 1)
        return is_stochastic ? EMC_OK : spectrum_add_real(S, *mat_at(A, 0, 0), ctx);
    if (matrix_holds_formula(A))
        return spectrum_add_formulas(S, A, is_stochastic, ctx);
    OWNED(emc_mat_release) emc_mat *smaller = merge_equal_rows(A, ctx);
    if (smaller) {
        for (long k = emc_mat_rows(smaller); k < emc_mat_rows(A); k++)
            TRY(spectrum_add_real(S, SCALAR_ZERO, ctx));
        return (is_stochastic ? spectrum_add_stochastic : spectrum_add_matrix)(S, smaller, ctx);
    }
    if (mat_is_rational(A))
        return add_rational_block(S, A, is_stochastic, ctx);
    if (!is_stochastic) {
        SCALAR(sum);
        if (!find_common_row_sum(&sum, A, ctx))
            return add_real_block(S, A, A, ctx);
        TRY(spectrum_add_real(S, sum, ctx));
    }
    smaller = deflate(A);
    return add_real_block(S, A, smaller, ctx);
}

emc_status spectrum_add_stochastic(spectrum *S, const emc_mat *P, emc_context *ctx)
{
    return add_block(S, P, true, ctx);
}

static void find_blocks(grouping *blocks, const emc_mat *A)
{
    long n = emc_mat_rows(A), edges = 0;
    SCOPED(digraph_clear) digraph support;
    digraph_init(&support, n, n * n);
    for (long i = 0; i < n; i++) {
        support.start[i] = edges;
        for (long j = 0; j < n; j++)
            if (!scalar_is_zero(*mat_at(A, i, j)))
                support.head[edges++] = j;
    }
    support.start[n] = edges;
    OWNED(deallocate) long *component = allocate(n, sizeof *component);
    long count = digraph_components(component, &support);
    grouping_init(blocks, component, n, count);
}

emc_status spectrum_add_matrix(spectrum *S, const emc_mat *A, emc_context *ctx)
{
    TRY(require_square(ctx, A, "the matrix"));
    SCOPED(grouping_clear) grouping blocks;
    find_blocks(&blocks, A);
    for (long c = 0; c < blocks.count; c++) {
        const long *members = group_members(&blocks, c), size = group_size(&blocks, c);
        OWNED(emc_mat_release) emc_mat *block = submatrix(A, members, size, members, size);
        TRY(add_block(S, block, false, ctx));
    }
    return EMC_OK;
}
