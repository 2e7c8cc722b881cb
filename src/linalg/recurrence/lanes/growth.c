/* A bound on how fast the powers of an operator grow, which decides how many primes are enough. */
#include "linalg/recurrence/lanes/program.h"

#include "base/memory.h"

#include <math.h>

enum { BOUNDED_STEPS = 16 };

static double bounded_double(const fmpz_t n, double if_long)
{
    return fmpz_bits(n) > 600 ? if_long : fmpz_get_d(n);
}

/* Replaces x by an upper bound on |A| x, up to rounding, and returns its largest entry. No entry is
 * let fall below 2^-300, so none is lost to underflow. */
static double bound_step(double **x, const linear_operator *A)
{
    double **at = allocate(A->nodes, sizeof *at);
    at[A->nodes - 1] = *x;
    for (long k = 0; k < A->links; k++) {
        operator_passage way = operator_passage_at(A, false, k);
        const sparse_mat *M = way.link->factor;
        const fmpq *c = &way.link->coefficient.fraction;
        double coefficient = fabs(bounded_double(fmpq_numref(c), INFINITY)) /
                             bounded_double(fmpq_denref(c), 0x1p600);
        if (!at[way.target])
            at[way.target] = allocate(M->rows, sizeof(double));
        for (long i = 0; i < M->rows; i++) {
            double sum = 0;
            for (long e = M->start[i]; e < M->start[i + 1]; e++)
                sum += fabs((double)M->weight[e]) * at[way.source][M->column[e]];
            sum *= coefficient;
            at[way.target][i] += sum / bounded_double(M->denominator + i, 0x1p600) + 0x1p-300;
        }
    }
    *x = at[0];
    for (long node = 1; node < A->nodes; node++)
        deallocate(at[node]);
    deallocate(at);
    double largest = 0;
    for (long i = 0; i < operator_rows(A); i++)
        largest = isfinite((*x)[i]) ? fmax(largest, (*x)[i]) : INFINITY;
    return largest;
}

/* The norm of A^k is at most that of |A|^m to the power k / m, times the largest norm on the way to
 * m. A step rounds fewer than 2^33 times in a row, which 2^-16 bits more than covers. */
void lanes_bound_growth(lane_program *L, const linear_operator *A)
{
    double *x = allocate(L->size, sizeof *x), bits = 0;
    for (long i = 0; i < L->size; i++)
        x[i] = 1;
    int m = 0;
    do {
        double growth = fmax(bound_step(&x, A), 1);
        for (long i = 0; i < L->size; i++)
            x[i] = x[i] / growth + 0x1p-300;
        bits += log2(growth);
        L->head = fmax(L->head, bits + 1);
    } while (++m < BOUNDED_STEPS && bits > 0.01 && isfinite(bits));
    L->rate = bits / m + 0x1p-16 + fmpz_dlog(L->scale) / M_LN2 * (1 + 0x1p-30);
    deallocate(x);
}
