/* Householder's reduction to a tridiagonal matrix, and then the implicit QR iteration with
 * Wilkinson's shift. Each transformation is applied to the rows of V, so that V A V^T is the
 * current matrix. */
#include "linalg/spectrum/tridiagonal.h"

#include "base/memory.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* Entries are at most 1, so this much can be dropped from any. */
static const double negligible = DBL_EPSILON / 4;

double dot_of_doubles(const double *x, const double *y, long n)
{
    double part[4] = {0};
    long i = 0;
    for (; i + 4 <= n; i += 4) {
        part[0] += x[i] * y[i];
        part[1] += x[i + 1] * y[i + 1];
        part[2] += x[i + 2] * y[i + 2];
        part[3] += x[i + 3] * y[i + 3];
    }
    for (; i < n; i++)
        part[0] += x[i] * y[i];
    return (part[0] + part[1]) + (part[2] + part[3]);
}

void addmul_doubles(double *restrict y, const double *restrict x, double c, long n)
{
    for (long i = 0; i < n; i++)
        y[i] += c * x[i];
}

/* Reflects the indices after k by I - u u^T, so that row k ends at k + 1; returns that last entry.
 * u takes the place of the row's tail. */
static double reflect(double *A, double *V, double *work, long k, long n)
{
    long m = n - k - 1;
    double *u = A + k * n + k + 1, *rest = u + n;
    double length = copysign(sqrt(dot_of_doubles(u, u, m)), u[0]);
    if (fabs(length) <= negligible)
        return 0;
    u[0] += length;
    double scale = 1 / sqrt(length * u[0]);
    for (long i = 0; i < m; i++)
        u[i] *= scale;
    for (long i = 0; i < m; i++)
        work[i] = dot_of_doubles(rest + i * n, u, m);
    addmul_doubles(work, u, -dot_of_doubles(work, u, m) / 2, m);
    for (long i = 0; i < m; i++) {
        addmul_doubles(rest + i * n, work, -u[i], m);
        addmul_doubles(rest + i * n, u, -work[i], m);
    }
    memset(work, 0, n * sizeof *work);
    for (long i = 0; i < m; i++)
        addmul_doubles(work, V + (k + 1 + i) * n, u[i], n);
    for (long i = 0; i < m; i++)
        addmul_doubles(V + (k + 1 + i) * n, work, -u[i], n);
    return -length;
}

static void rotate_rows(double *restrict x, double *restrict y, double c, double s, long n)
{
    for (long i = 0; i < n; i++) {
        double kept = x[i];
        x[i] = c * kept + s * y[i];
        y[i] = c * y[i] - s * kept;
    }
}

/* One step on the indices from `first` to `last`; e[k] joins k to k + 1. */
static void chase_bulge(double *d, double *e, double *V, long first, long last, long n)
{
    double half = (d[last - 1] - d[last]) / 2, corner = e[last - 1];
    double shift = d[last] - corner * corner / (half + copysign(hypot(half, corner), half));
    double x = d[first] - shift, bulge = e[first];
    for (long k = first; k < last; k++) {
        double length = hypot(x, bulge);
        double c = length > 0 ? x / length : 1, s = length > 0 ? bulge / length : 0;
        double gap = d[k + 1] - d[k], moved = s * (s * gap + 2 * c * e[k]);
        if (k > first)
            e[k - 1] = length;
        x = e[k] = c * s * gap + (c * c - s * s) * e[k];
        d[k] += moved;
        d[k + 1] -= moved;
        if (k + 1 < last) {
            bulge = s * e[k + 1];
            e[k + 1] *= c;
        }
        rotate_rows(V + k * n, V + (k + 1) * n, c, s, n);
    }
}

static void sort_descending(double *d, double *V, long n)
{
    for (long i = 0; i < n; i++) {
        long best = i;
        for (long j = i + 1; j < n; j++)
            best = d[j] > d[best] ? j : best;
        if (best == i)
            continue;
        double kept = d[i];
        d[i] = d[best];
        d[best] = kept;
        rotate_rows(V + i * n, V + best * n, 0, 1, n);
    }
}

void guess_eigenvectors(double *values, double *vectors, double *A, long n)
{
    enum { MOST_STEPS_EACH = 50 };
    OWNED(deallocate) double *e = allocate(2 * n, sizeof *e);
    for (long k = 0; k < n * n; k++)
        vectors[k] = k % (n + 1) == 0;
    for (long k = 0; k < n; k++) {
        values[k] = A[k * n + k];
        if (k + 1 < n)
            e[k] = reflect(A, vectors, e + n, k, n);
    }
    for (long last = n - 1, steps = 0; last > 0 && steps < MOST_STEPS_EACH * n; steps++) {
        long first = last;
        while (first > 0 && fabs(e[first - 1]) > negligible)
            first--;
        if (first == last)
            last--;
        else
            chase_bulge(values, e, vectors, first, last, n);
    }
    sort_descending(values, vectors, n);
}
