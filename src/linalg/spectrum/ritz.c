/* All the proofs are one theorem of Kahan's. If A is symmetric, the m columns of X have the least
 * singular value s > 0, and T is diagonal, then A has m eigenvalues, of distinct ranks, each within
 * sqrt(2) |AX - XT| / s of its own entry of T. With s^2 >= 1/2, that is twice the residual.
 *
 * It is used first on all the eigenvectors, in doubles, which places every eigenvalue to about 10
 * digits. It is used again on a cluster that stands apart from the rest, after its vectors are
 * refined to any precision. Multiple eigenvalues are no obstacle. The matrix is scaled throughout,
 * so that no row sums to more than 1 in size. */
#include "linalg/spectrum/ritz.h"

#include "base/memory.h"
#include "linalg/spectrum/tridiagonal.h"

#include <float.h>
#include <math.h>

enum {
    ROUGH_PRECISION = 64, /* which the doubles serve */
    GOOD_ERROR_BITS = 26, /* with fewer, narrower balls are worth new guesses */
    GAP_BITS = 20,        /* closer guesses share a cluster */
    STEP_BITS = 45,       /* about the most that one correction gains */
    GUARD_BITS = 32,
};

symmetric_problem *symmetric_problem_new(long size, long entries)
{
    symmetric_problem *P = allocate(1, sizeof *P);
    *P = (symmetric_problem){.size = size,
                             .start = allocate(size + 1, sizeof *P->start),
                             .column = allocate(entries, sizeof *P->column),
                             .entry = _arb_vec_init(entries),
                             .guess = allocate(size, sizeof *P->guess),
                             .vectors = allocate(size * size, sizeof *P->vectors),
                             .error = INFINITY,
                             .value = _arb_vec_init(size),
                             .precision = allocate(size, sizeof *P->precision)};
    arb_init(P->scale);
    return P;
}

void symmetric_problem_free(void *problem)
{
    symmetric_problem *P = problem;
    _arb_vec_clear(P->entry, P->start[P->size]);
    _arb_vec_clear(P->value, P->size);
    arb_clear(P->scale);
    void *arrays[] = {P->start, P->column, P->guess, P->vectors, P->precision, P};
    for (size_t k = 0; k < sizeof arrays / sizeof *arrays; k++)
        deallocate(arrays[k]);
}

/* Whether each row of X X^T - I, as computed, sums to at most 1/4 in size. Rounding, in X too, adds
 * under 4 m n epsilon to that, so s^2 >= 1/2 by Gershgorin, for any matrix that fits in memory. */
static bool is_nearly_orthonormal(const double *X, long m, long n)
{
    OWNED(deallocate) double *excess = allocate(m, sizeof *excess);
    for (long i = 0; i < m; i++) {
        for (long j = i; j < m; j++) {
            double term = fabs(dot_of_doubles(X + i * n, X + j * n, n) - (i == j));
            excess[i] += term;
            excess[j] += j > i ? term : 0;
        }
        if (!(excess[i] <= 0.25))
            return false;
    }
    return true;
}

static void choose_scale(symmetric_problem *P)
{
    BALL(row);
    BALL(largest);
    for (long i = 0; i < P->size; i++) {
        arb_zero(row);
        for (long k = P->start[i]; k < P->start[i + 1]; k++)
            arb_add_error(row, P->entry + k);
        mag_max(arb_radref(largest), arb_radref(largest), arb_radref(row));
    }
    arb_one(P->scale);
    arb_mul_2exp_fmpz(P->scale, P->scale, MAG_EXPREF(arb_radref(largest)));
    arb_inv(P->scale, P->scale, ROUGH_PRECISION);
}

/* Rounds the scaled entries, and bounds the norm of the change by its largest row. That moves no
 * eigenvalue further, by Weyl's inequality. */
static double round_entries(double *rounded, const symmetric_problem *P)
{
    BALL(entry);
    double most = 0;
    for (long i = 0; i < P->size; i++) {
        double row = DBL_EPSILON;
        for (long k = P->start[i]; k < P->start[i + 1]; k++) {
            arb_mul(entry, P->entry + k, P->scale, ROUGH_PRECISION);
            rounded[k] = arf_get_d(arb_midref(entry), ARF_RND_DOWN);
            rounded[k] = fabs(rounded[k]) < 0x1p-200 ? 0 : rounded[k];
            row += mag_get_d(arb_radref(entry));
        }
        most = fmax(most, row);
    }
    return 2 * most;
}

/* The Frobenius norm of the residual. A vector v is rounded by at most (n + 2) epsilon / 2 times
 * (|A| + |guess|) |v|, which is under 4 long. The last factor covers the rounding of the norm. */
static double bound_residual(const symmetric_problem *P, const double *rounded)
{
    long n = P->size;
    double squares = 0;
    for (long j = 0; j < n; j++) {
        const double *v = P->vectors + j * n;
        if (!(fabs(P->guess[j]) <= 2))
            return INFINITY;
        for (long i = 0; i < n; i++) {
            double r = -P->guess[j] * v[i];
            for (long k = P->start[i]; k < P->start[i + 1]; k++)
                r += rounded[k] * v[P->column[k]];
            squares += r * r;
        }
    }
    return 1.25 * (sqrt(squares) + 2 * (double)(n + 2) * DBL_EPSILON * sqrt((double)n));
}

static void guess_all(symmetric_problem *P)
{
    long n = P->size;
    OWNED(deallocate) double *rounded = allocate(P->start[n], sizeof *rounded);
    OWNED(deallocate) double *dense = allocate(n * n, sizeof *dense);
    choose_scale(P);
    double rounding = round_entries(rounded, P);
    for (long i = 0; i < n; i++)
        for (long k = P->start[i]; k < P->start[i + 1]; k++)
            dense[i * n + P->column[k]] = rounded[k];
    guess_eigenvectors(P->guess, P->vectors, dense, n);
    P->error = is_nearly_orthonormal(P->vectors, n, n) ? rounding + 2 * bound_residual(P, rounded)
                                                       : INFINITY;
}

/* The ranks from `first` on. Row j of X is a vector x_j, and row j of AX is A x_j. */
typedef struct {
    symmetric_problem *P;
    long first, size;
    arb_mat_t X, AX, H; /* H is X A X^T, whose diagonal holds the Ritz values */
    long precision;
} cluster;

static bool are_close(const symmetric_problem *P, long rank)
{
    return P->guess[rank] - P->guess[rank + 1] < fmax(ldexp(1, -GAP_BITS), 8 * P->error);
}

static void cluster_init(cluster *c, symmetric_problem *P, long rank)
{
    long first = rank, last = rank, n = P->size;
    while (first > 0 && are_close(P, first - 1))
        first--;
    while (last < n - 1 && are_close(P, last))
        last++;
    *c = (cluster){.P = P, .first = first, .size = last - first + 1};
    arb_mat_init(c->X, c->size, n);
    arb_mat_init(c->AX, c->size, n);
    arb_mat_init(c->H, c->size, c->size);
    for (long k = 0; k < c->size * n; k++)
        arb_set_d(arb_mat_entry(c->X, k / n, k % n), P->vectors[first * n + k]);
}

static void cluster_clear(cluster *c)
{
    arb_mat_clear(c->X);
    arb_mat_clear(c->AX);
    arb_mat_clear(c->H);
}

static arb_ptr row_of(const arb_mat_t X, long j)
{
    return arb_mat_entry(X, j, 0);
}

static arb_ptr ritz_value(const cluster *c, long j)
{
    return arb_mat_entry(c->H, j, j);
}

static void drop_radii(arb_ptr x, long n)
{
    for (long i = 0; i < n; i++)
        mag_zero(arb_radref(x + i));
}

/* By Gram and Schmidt. The vectors are nearly orthonormal already, so once is enough. */
static void orthonormalise(cluster *c)
{
    long n = c->P->size;
    BALL(dot);
    for (long j = 0; j < c->size; j++) {
        arb_ptr x = row_of(c->X, j);
        for (long i = 0; i < j; i++) {
            arb_approx_dot(dot, NULL, 1, x, 1, row_of(c->X, i), 1, n, c->precision);
            _arb_vec_scalar_addmul(x, row_of(c->X, i), n, dot, c->precision);
        }
        arb_approx_dot(dot, NULL, 0, x, 1, x, 1, n, c->precision);
        arb_rsqrt(dot, dot, c->precision);
        _arb_vec_scalar_mul(x, x, n, dot, c->precision);
        drop_radii(x, n);
        drop_radii(dot, 1);
    }
}

/* The entries of x that a row meets are lent to a list, not copied. */
static void apply_matrix(cluster *c)
{
    const symmetric_problem *P = c->P;
    OWNED(deallocate) arb_ptr met = allocate(P->size, sizeof *met);
    for (long j = 0; j < c->size; j++)
        for (long i = 0; i < P->size; i++) {
            long first = P->start[i], count = P->start[i + 1] - first;
            for (long k = 0; k < count; k++)
                met[k] = *arb_mat_entry(c->X, j, P->column[first + k]);
            arb_ptr y = arb_mat_entry(c->AX, j, i);
            arb_dot(y, NULL, 0, P->entry + first, 1, met, 1, count, c->precision);
            arb_mul(y, y, P->scale, c->precision);
        }
}

/* (x, y) becomes (x cos - y sin, x sin + y cos). */
static void rotate(arb_ptr x, arb_ptr y, const arb_t cosine, const arb_t sine, long precision)
{
    BALL(kept);
    arb_mul(kept, x, sine, precision);
    arb_mul(x, x, cosine, precision);
    arb_submul(x, y, sine, precision);
    arb_mul(y, y, cosine, precision);
    arb_add(y, y, kept, precision);
    drop_radii(x, 1);
    drop_radii(y, 1);
}

/* Jacobi's rotation of vectors i and j, which makes H_ij 0. */
static void rotate_pair(cluster *c, long i, long j)
{
    BALL(gap);
    BALL(cosine);
    BALL(sine);
    long precision = c->precision;
    arb_sub(gap, ritz_value(c, j), ritz_value(c, i), precision);
    arb_get_mid_arb(gap, gap);
    arb_mul_2exp_si(sine, arb_mat_entry(c->H, i, j), 1);
    arb_hypot(cosine, gap, sine, precision);
    (arb_is_negative(gap) ? arb_sub : arb_add)(cosine, gap, cosine, precision);
    arb_hypot(gap, cosine, sine, precision);
    arb_div(cosine, cosine, gap, precision);
    arb_div(sine, sine, gap, precision);
    for (long k = 0; k < c->size; k++)
        rotate(arb_mat_entry(c->H, i, k), arb_mat_entry(c->H, j, k), cosine, sine, precision);
    for (long k = 0; k < c->size; k++)
        rotate(arb_mat_entry(c->H, k, i), arb_mat_entry(c->H, k, j), cosine, sine, precision);
    for (long k = 0; k < c->P->size; k++)
        rotate(arb_mat_entry(c->X, i, k), arb_mat_entry(c->X, j, k), cosine, sine, precision);
}

/* Turns the vectors within their span until H is diagonal to that many bits. */
static void rayleigh_ritz(cluster *c, long bits)
{
    enum { MOST_SWEEPS = 30 };
    orthonormalise(c);
    apply_matrix(c);
    for (long i = 0; i < c->size; i++)
        for (long j = 0; j <= i; j++) {
            arb_ptr h = arb_mat_entry(c->H, i, j);
            arb_approx_dot(h, NULL, 0, row_of(c->X, i), 1, row_of(c->AX, j), 1, c->P->size,
                           c->precision);
            drop_radii(h, 1);
            arb_set(arb_mat_entry(c->H, j, i), h);
        }
    long sweeps = 0;
    for (bool moved = true; moved && sweeps < MOST_SWEEPS; sweeps += moved) {
        moved = false;
        for (long i = 0; i < c->size; i++)
            for (long j = 0; j < i; j++)
                if (arf_cmpabs_2exp_si(arb_midref(arb_mat_entry(c->H, i, j)), -bits) > 0) {
                    rotate_pair(c, i, j);
                    moved = true;
                }
    }
    if (sweeps > 0)
        apply_matrix(c);
}

/* Makes AX the residuals. Returns how many bits their midpoints are 0 to, up to the precision. */
static long find_residuals(cluster *c)
{
    long bits = c->precision;
    for (long j = 0; j < c->size; j++)
        for (long i = 0; i < c->P->size; i++) {
            arb_ptr r = arb_mat_entry(c->AX, j, i);
            arb_submul(r, ritz_value(c, j), arb_mat_entry(c->X, j, i), c->precision);
            bits = FLINT_MIN(bits, -arf_abs_bound_lt_2exp_si(arb_midref(r)));
        }
    return bits;
}

/* Newton's step for x_j, with the guesses outside the cluster for an inverse of A - value. */
static void correct(cluster *c, long j, long bits)
{
    const symmetric_problem *P = c->P;
    long n = P->size;
    OWNED(deallocate) double *residual = allocate(2 * n, sizeof *residual);
    double *step = residual + n, value = arf_get_d(arb_midref(ritz_value(c, j)), ARF_RND_NEAR);
    BALL(entry);
    for (long i = 0; i < n; i++) {
        arb_mul_2exp_si(entry, arb_mat_entry(c->AX, j, i), bits);
        residual[i] = arf_get_d(arb_midref(entry), ARF_RND_NEAR);
    }
    for (long k = 0; k < n; k++) {
        const double *v = P->vectors + k * n;
        if (k < c->first || k >= c->first + c->size)
            addmul_doubles(step, v, dot_of_doubles(v, residual, n) / (value - P->guess[k]), n);
    }
    for (long i = 0; i < n; i++) {
        arf_ptr x = arb_midref(arb_mat_entry(c->X, j, i));
        arf_set_d(arb_midref(entry), step[i]);
        arf_mul_2exp_si(arb_midref(entry), arb_midref(entry), -bits);
        arf_add(x, x, arb_midref(entry), c->precision, ARF_RND_DOWN);
    }
}

/* Leaves the residuals in AX. */
static void refine(cluster *c, long precision)
{
    for (long bits = GAP_BITS;;) {
        long aim = FLINT_MIN(bits + STEP_BITS, precision);
        c->precision = aim + 2 * GUARD_BITS;
        rayleigh_ritz(c, aim);
        long reached = find_residuals(c);
        if (reached >= precision - 2 || reached <= bits)
            return;
        bits = reached;
        for (long j = 0; j < c->size; j++)
            correct(c, j, bits);
    }
}

static void enclose_guess(arb_t value, const symmetric_problem *P, long rank)
{
    arb_set_d(value, P->guess[rank]);
    mag_set_d(arb_radref(value), P->error);
}

/* Sets the cluster's values. The eigenvalues that the theorem finds are the cluster's own if they
 * avoid its neighbours, and then they can be matched to the Ritz values in order. */
static bool prove(const cluster *c)
{
    symmetric_problem *P = c->P;
    long n = P->size, m = c->size;
    OWNED(deallocate) double *X = allocate(m * n, sizeof *X);
    for (long k = 0; k < m * n; k++)
        X[k] = arf_get_d(arb_midref(arb_mat_entry(c->X, k / n, k % n)), ARF_RND_NEAR);
    BALL(bound);
    arb_mat_bound_frobenius_norm(arb_radref(bound), c->AX);
    arb_mul_2exp_si(bound, bound, 1);
    arb_ptr value = P->value + c->first;
    for (long j = 0; j < m; j++) {
        arb_add(value + j, ritz_value(c, j), bound, ARF_PREC_EXACT);
        for (long i = j; i > 0 && arf_cmp(arb_midref(value + i), arb_midref(value + i - 1)) > 0;
             i--)
            arb_swap(value + i, value + i - 1);
    }
    BALL(above);
    BALL(below);
    enclose_guess(above, P, FLINT_MAX(c->first - 1, 0));
    enclose_guess(below, P, FLINT_MIN(c->first + m, n - 1));
    return is_nearly_orthonormal(X, m, n) && (c->first == 0 || arb_lt(value, above)) &&
           (c->first + m == n || arb_gt(value + m - 1, below));
}

static void enclose_cluster(symmetric_problem *P, long rank, long precision)
{
    SCOPED(cluster_clear) cluster c;
    cluster_init(&c, P, rank);
    refine(&c, precision);
    bool proved = prove(&c);
    for (long k = c.first; k < c.first + c.size; k++) {
        if (!proved)
            enclose_guess(P->value + k, P, k);
        arb_div(P->value + k, P->value + k, P->scale, precision + GUARD_BITS);
        P->precision[k] = precision;
    }
}

void symmetric_enclose(arb_t value, symmetric_problem *P, long rank, long precision)
{
    double good_error = ldexp(1, -GOOD_ERROR_BITS);
    if (!(P->error <= good_error) && _arb_vec_is_finite(P->entry, P->start[P->size]))
        guess_all(P);
    if (!isfinite(P->error)) {
        arb_indeterminate(value);
    } else if (precision <= ROUGH_PRECISION || P->error > good_error) {
        enclose_guess(value, P, rank);
        arb_div(value, value, P->scale, ROUGH_PRECISION);
    } else {
        if (P->precision[rank] < precision)
            enclose_cluster(P, rank, precision);
        arb_set(value, P->value + rank);
    }
}
