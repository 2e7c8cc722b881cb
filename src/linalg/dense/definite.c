/* Sylvester's criterion: a symmetric matrix is positive definite just when its leading minors are
 * all positive. They are the running products of the pivots of elimination, which balls of a word
 * or two nearly always prove positive. */
#include "linalg/dense/matrix.h"
#include "number/real/computation.h"

enum { FIRST_PRECISION = 64 };

/* Counts the leading pivots of A = L D L^T that this precision proves positive. */
static long count_positive_pivots(const emc_mat *A, long precision)
{
    long n = emc_mat_rows(A), i = 0;
    arb_ptr L = _arb_vec_init(n * n), scaled = _arb_vec_init(n); /* row i of L D */
    BALL(entry);
    for (; i < n; i++) {
        for (long j = 0; j <= i; j++) {
            scalar_enclose(entry, *mat_at(A, i, j), precision);
            arb_dot(scaled + j, entry, 1, scaled, 1, L + j * n, 1, j, precision);
            if (j < i)
                arb_div(L + i * n + j, scaled + j, L + j * n + j, precision);
        }
        if (!arb_is_positive(scaled + i))
            break;
        arb_set(L + i * n + i, scaled + i); /* the diagonal of L holds D */
    }
    _arb_vec_clear(scaled, n);
    _arb_vec_clear(L, n * n);
    return i;
}

/* Balls say nothing of formulas, so each minor after the last one found positive is then tested. */
emc_status first_nonpositive_minor(long *order, scalar *minor, const emc_mat *A, emc_context *ctx)
{
    bool is_positive = true, is_symbolic = matrix_holds_formula(A);
    *order = 0;
    for (long precision = FIRST_PRECISION + emc_mat_rows(A); is_positive;
         precision *= is_symbolic ? 1 : 4) {
        long known = is_symbolic ? *order : count_positive_pivots(A, precision);
        *order = (known + 1) % (emc_mat_rows(A) + 1);
        if (*order == 0)
            break;
        OWNED(emc_mat_release) emc_mat *leading = submatrix(A, NULL, *order, NULL, *order);
        TRY(matrix_det(minor, leading, ctx));
        TRY(scalar_test(&is_positive, *minor, POSITIVE, ctx));
    }
    return EMC_OK;
}
