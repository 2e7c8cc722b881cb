/* Sylvester's criterion: a symmetric matrix is positive definite just when its leading minors are
 * all positive. They are the running products of the pivots of elimination, which balls of a word
 * or two nearly always prove positive. */
#include "base/arb.h"
#include "linalg/dense/matrix.h"

enum { FIRST_PRECISION = 64 };

/* Counts the leading pivots of A = L D L^T that this precision proves positive. */
static long count_positive_pivots(const fmpq_mat_t A, long precision)
{
    long n = fmpq_mat_nrows(A), i = 0;
    arb_ptr L = _arb_vec_init(n * n), scaled = _arb_vec_init(n); /* row i of L D */
    arb_t entry;
    arb_init(entry);
    for (; i < n; i++) {
        for (long j = 0; j <= i; j++) {
            arb_set_fmpq(entry, fmpq_mat_entry(A, i, j), precision);
            arb_dot(scaled + j, entry, 1, scaled, 1, L + j * n, 1, j, precision);
            if (j < i)
                arb_div(L + i * n + j, scaled + j, L + j * n + j, precision);
        }
        if (!arb_is_positive(scaled + i))
            break;
        arb_set(L + i * n + i, scaled + i); /* the diagonal of L holds D */
    }
    arb_clear(entry);
    _arb_vec_clear(scaled, n);
    _arb_vec_clear(L, n * n);
    return i;
}

long first_nonpositive_minor(fmpq_t minor, const fmpq_mat_t A)
{
    for (long precision = FIRST_PRECISION + fmpq_mat_nrows(A);; precision *= 4) {
        long order = count_positive_pivots(A, precision) + 1;
        if (order > fmpq_mat_nrows(A))
            return 0;
        fmpq_mat_t leading;
        fmpq_mat_window_init(leading, A, 0, 0, order, order);
        fmpq_mat_det(minor, leading);
        fmpq_mat_window_clear(leading);
        if (fmpq_sgn(minor) <= 0)
            return order;
    }
}
