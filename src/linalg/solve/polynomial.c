/* From a Markov system of formulas to one of polynomials, and back. Elimination takes a gcd at
 * every step, and Cramer's rule only one for each entry of the answer. */
#include "linalg/solve/polynomial.h"

#include "base/memory.h"

enum { LEAST_ROWS = 3, MOST_ROWS = 1000, MOST_EXPANDED = 11 };

/* Sets the ring of any formulas among these. False if they have none in common. */
static bool find_ring(ring **R, const scalar *x, long count)
{
    for (long i = 0; i < count; i++) {
        if (!scalar_is_formula(x[i]))
            continue;
        if (!formula_is_known(x[i]) || (*R && *R != ring_of(x[i])))
            return false;
        *R = ring_of(x[i]);
    }
    return true;
}

/* Multiplies some entries by their least common denominator, which it gives. */
static void clear_denominators(scalar *multiple, scalar *x, long count, ring *R)
{
    SCALAR(bottom);
    scalar_set(multiple, SCALAR_ONE);
    for (long i = 0; i < count; i++) {
        formula_adopt(x + i, R);
        formula_split(NULL, &bottom, x[i]);
        if (scalar_is_one(bottom) || formula_same(bottom, *multiple))
            continue;
        scalar_div(&bottom, bottom, *multiple);
        formula_split(&bottom, NULL, bottom);
        scalar_mul(multiple, *multiple, bottom);
    }
    SCALAR(top);
    for (long i = 0; i < count && !scalar_is_one(*multiple); i++) {
        formula_split(&top, &bottom, x[i]);
        if (formula_same(bottom, *multiple))
            scalar_swap(x + i, &top);
        else
            scalar_mul(x + i, x[i], *multiple);
    }
}

/* Row p of the system, times the factor that makes it one of polynomials. */
static void fill_row(scalar *row, scalar *factor, const markov_system *system, long p, ring *R)
{
    const sparse_mat *A = system->A;
    long i = system->set.member[p], first = A->start[i], count = A->start[i + 1] - first;
    OWNED(emc_vec_release) emc_vec *weight = emc_vec_new(count + 1);
    for (long k = 0; k <= count; k++)
        scalar_set(weight->at + k, k < count ? sparse_weight(A, first + k) : sparse_total(A, i));
    clear_denominators(factor, weight->at, count + 1, R);
    scalar_set(factor, weight->at[count]);
    for (long k = 0; k < count; k++)
        if (set_contains(&system->set, A->column[first + k]))
            scalar_neg(row + system->set.place[A->column[first + k]], weight->at[k]);
    scalar_add(row + p, row[p], *factor);
    if (system->anchor != NO_ANCHOR)
        scalar_add(row + system->anchor, row[system->anchor], *factor);
}

static bool is_known(const emc_mat *M)
{
    for (long i = 0; i < emc_mat_rows(M); i++)
        for (long j = 0; j < emc_mat_columns(M); j++)
            if (!formula_is_known(*mat_at(M, i, j)))
                return false;
    return true;
}

/* With the rows' factors in D, the matrix is W = D M. So M x = b is W x = D b, and x M = b is
 * W^T y = b for x = y D. Gives the factor by which the right-hand side was multiplied. */
static emc_mat *polynomial_system(emc_vec *factors, scalar *scale, const markov_system *system,
                                  const vector *b, solve_side side, ring *R)
{
    long n = system->set.size;
    emc_mat *W = emc_mat_new(n, n + 1);
    OWNED(emc_vec_release) emc_vec *right = vector_to_vec(b, NULL);
    for (long p = 0; p < n; p++) {
        fill_row(mat_at(W, p, 0), factors->at + p, system, p, R);
        if (side == SOLVE_RIGHT)
            scalar_mul(right->at + p, right->at[p], factors->at[p]);
    }
    clear_denominators(scale, right->at, n, R);
    for (long p = 0; p < n; p++) {
        scalar_swap(mat_at(W, p, n), right->at + p);
        for (long q = 0; q < p && side == SOLVE_LEFT; q++)
            scalar_swap(mat_at(W, p, q), mat_at(W, q, p));
    }
    return W;
}

bool solve_with_formulas(vector *x, const markov_system *system, solve_side side,
                         const emc_context *ctx)
{
    const sparse_mat *A = system->A;
    long n = system->set.size;
    ring *R = NULL;
    if (n < LEAST_ROWS || n > MOST_ROWS || sparse_is_rational(A) ||
        !find_ring(&R, A->general, sparse_entries(A) + A->rows) || !R ||
        !find_ring(&R, x->general, vector_is_rational(x) ? 0 : n + 1))
        return false;
    SCALAR(scale);
    OWNED(emc_vec_release) emc_vec *factors = emc_vec_new(n);
    OWNED(emc_mat_release) emc_mat *W = polynomial_system(factors, &scale, system, x, side, R);
    if (!is_known(W))
        return false;
    OWNED(emc_vec_release) emc_vec *y = cramer_by_interpolation(W, R, context_threads(ctx));
    if (!y && n <= MOST_EXPANDED)
        y = cramer_by_minors(W);
    if (!y)
        return false;
    scalar_mul(&scale, scale, y->at[n]);
    for (long p = 0; p < n; p++) {
        if (side == SOLVE_LEFT)
            scalar_mul(y->at + p, y->at[p], factors->at[p]);
        scalar_div(y->at + p, y->at[p], scale);
    }
    vector_from_weights(x, y->at, n, SCALAR_ONE);
    return true;
}

/* The minor of the first rows and any set of columns is a sum over its last row. No product is of
 * two long polynomials, and nothing is divided. */
emc_vec *cramer_by_minors(const emc_mat *system)
{
    long n = emc_mat_rows(system), all = (2L << n) - 1;
    OWNED(emc_vec_release) emc_vec *minor = emc_vec_new(all + 1);
    minor->at[0] = SCALAR_ONE;
    for (long set = 1; set < all; set++) {
        long row = __builtin_popcountl(set) - 1;
        for (long j = n, passed = 0; j >= 0; j--)
            if (set >> j & 1)
                (passed++ % 2 ? scalar_submul : scalar_addmul)(
                    minor->at + set, *mat_at(system, row, j), minor->at[set ^ 1L << j]);
    }
    emc_vec *y = emc_vec_new(n + 1);
    for (long j = 0; j <= n; j++)
        scalar_mul_si(y->at + j, minor->at[all ^ 1L << j], j < n && (n - j) % 2 == 0 ? -1 : 1);
    return y;
}
