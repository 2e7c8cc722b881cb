#include "linalg/enclose/bound.h"

#include "base/memory.h"

#include <string.h>

/* The most that one approximate solve is asked to gain. */
static const double most_gain = 0x1p-46;

void bounded_solver_init(bounded_solver *B, problem_kind kind, const float_system *M,
                         approximate_solver solver, bool is_positive)
{
    long n = M->size;
    *B = (bounded_solver){kind,
                          M,
                          solver,
                          is_positive,
                          .x = allocate(n + 1, sizeof *B->x),
                          .root = NO_ROOT,
                          .scale = allocate(n, sizeof *B->scale),
                          .residual = allocate(n, sizeof *B->residual),
                          .buffers = float_system_buffers(M, sizeof *B->buffers),
                          .r = allocate(n, sizeof *B->r),
                          .y = allocate(n + 1, sizeof *B->y)};
}

void bounded_solver_clear(bounded_solver *B)
{
    void *arrays[] = {B->x, B->scale, B->v, B->margin, B->residual, B->buffers, B->r, B->y};
    for (size_t k = 0; k < sizeof arrays / sizeof *arrays; k++)
        deallocate(arrays[k]);
}

/* The larger of the two, or infinity if x is not a number. */
static double at_least(double so_far, double x)
{
    return x <= so_far ? so_far : isnan(x) ? INFINITY : x;
}

static long largest_at(const double *x, long length)
{
    long best = 0;
    for (long i = 1; i < length; i++)
        best = x[i] > x[best] ? i : best;
    return best;
}

/* b - (I - P) x - m, for the midpoints of x. */
static void find_residual(bounded_solver *B, const twofold *b)
{
    long n = B->M->size;
    for (long i = 0; i < n; i++) {
        B->residual[i] = b ? b[i] : (twofold){0};
        if (B->kind == PROBLEM_POISSON) {
            twofold_dot dot = dot_start(B->residual[i]);
            dot_add(&dot, -1, 0, B->x[n]);
            B->residual[i] = dot_finish(&dot, 0);
        }
    }
    float_system_residual(B->residual, B->M, B->x, B->buffers);
}

/* The equations of a law add up to 0 = 0, so that of the root takes up what the others leave. */
static bool solve_roughly(bounded_solver *B, double tolerance)
{
    if (B->kind == PROBLEM_LAW) {
        twofold others = {0};
        for (long i = 0; i < B->M->size; i++) {
            twofold sum = two_sum(others.hi, i == B->root ? 0 : B->r[i]);
            others = (twofold){sum.hi, others.lo + sum.lo, 0};
        }
        B->r[B->root] = -(others.hi + others.lo);
    }
    float_problem problem = {B->kind, B->M, B->r, B->scale, tolerance};
    return B->solver.solve(B->y, &problem, B->solver.data);
}

static double scaled_residual(const bounded_solver *B)
{
    double worst = 0;
    for (long i = 0; i < B->M->size; i++)
        if (i != B->root || B->kind != PROBLEM_LAW)
            worst = at_least(worst, fabs(B->residual[i].hi) / B->scale[i]);
    return worst;
}

/* One step of iterative refinement. */
static bool correct(bounded_solver *B, const twofold *b, double gain)
{
    for (long i = 0; i < B->M->size; i++)
        B->r[i] = B->residual[i].hi;
    if (!solve_roughly(B, scaled_residual(B) * gain))
        return false;
    for (long i = 0; i <= B->M->size; i++) {
        twofold sum = two_sum(B->x[i].hi, B->y[i]);
        B->x[i] = two_sum(sum.hi, sum.lo + B->x[i].lo);
    }
    find_residual(B, b);
    return true;
}

/* False if doubles cannot hold the scales. A state that x has not reached gets the least. */
static bool find_scales(bounded_solver *B, const twofold *b, bool is_by_entry)
{
    double least = INFINITY, most = 0;
    for (long i = 0; i < B->M->size; i++) {
        double size = B->M->diagonal[i] * fabs(B->x[i].hi) + fabs(B->residual[i].hi);
        size += b ? fabs(b[i].hi) : 0;
        least = size > 0 && size < least ? size : least;
        most = at_least(most, B->scale[i] = size);
    }
    if (B->kind == PROBLEM_LAW)
        B->root = largest_at(B->scale, B->M->size);
    least = is_by_entry ? least : most;
    for (long i = 0; i < B->M->size; i++)
        B->scale[i] = B->scale[i] < least ? least : B->scale[i];
    return least > 0x1p-800 && most < 0x1p800;
}

/* Brings each residual to 2^-40 of its scale. The scales follow x, so entries that are too small
 * for one solve to see come into view in the next. */
static bool settle(bounded_solver *B, const twofold *b)
{
    enum { MOST_ROUNDS = 24 };
    for (int round = 0; round < MOST_ROUNDS; round++) {
        if (!find_scales(B, b, B->is_positive && (round > 0 || B->kind == PROBLEM_LAW)))
            return false;
        if (scaled_residual(B) <= 0x1p-40)
            return true;
        if (!correct(B, b, most_gain))
            return false;
    }
    return false;
}

bool bounded_solver_certify(bounded_solver *B)
{
    long n = B->M->size;
    OWNED(deallocate) twofold *v = allocate(n, sizeof *v);
    OWNED(deallocate) twofold *image = allocate(n, sizeof *image); /* of -M v */
    OWNED(deallocate) double *margin = allocate(n, sizeof *margin);
    for (long i = 0; i < n; i++)
        v[i].hi = i == B->root ? 0 : B->y[i];
    float_system_residual(image, B->M, v, B->buffers);
    for (long i = 0; i < n; i++) {
        double doubt = (fabs(image[i].lo) + image[i].radius) * TWOFOLD_SAFETY;
        margin[i] = -image[i].hi - doubt;
        if (i != B->root && !(v[i].hi > 0 && margin[i] > TWOFOLD_TINY && isfinite(margin[i])))
            return false;
    }
    B->margin = TAKE(margin);
    B->v = TAKE(B->y);
    B->y = allocate(n + 1, sizeof *B->y);
    if (B->root != NO_ROOT)
        B->v[B->root] = 0;
    return true;
}

/* Solves M v = scale. For a closed chain that is a singular system, from whose solution a multiple
 * of the null vector is taken; with `share` the root's probability, or a guess at it. */
static bool propose_v(bounded_solver *B, double tolerance, double share)
{
    long n = B->M->size;
    bool is_poisson = B->kind == PROBLEM_POISSON;
    for (long i = 0; i < n; i++)
        B->r[i] = !is_poisson ? B->scale[i] : i == B->root ? -B->scale[i] / share : 0;
    if (!solve_roughly(B, tolerance))
        return false;
    if (B->root == NO_ROOT)
        return true;
    double multiple = is_poisson ? B->y[B->root] : B->y[B->root] / B->x[B->root].hi;
    for (long i = 0; i < n; i++)
        B->y[i] -= is_poisson ? multiple : multiple * B->x[i].hi;
    return true;
}

/* A root should be visited often. Without a law, a few lazy steps from the uniform one find such a
 * state. Returns a guess at its probability. */
static double choose_root(bounded_solver *B)
{
    enum { STEPS = 12 };
    long n = B->M->size;
    const double *law = B->solver.law ? B->solver.law : B->r;
    OWNED(deallocate) double *buffers = float_system_buffers(B->M, sizeof *buffers);
    for (long i = 0; i < n; i++)
        B->r[i] = 1 / (double)n;
    for (int step = 0; !B->solver.law && step < STEPS; step++) {
        float_system_step_back(B->y, B->M, B->r, buffers);
        for (long i = 0; i < n; i++)
            B->r[i] += 0.75 * (B->y[i] - B->M->diagonal[i] * B->r[i]);
    }
    B->root = largest_at(law, n);
    return law[B->root];
}

static void find_spread(bounded_solver *B)
{
    double largest = 0;
    for (long i = 0; i <= B->M->size; i++)
        largest = at_least(largest, fabs(B->x[i].hi));
    for (long i = 0; i < B->M->size; i++)
        B->spread = at_least(B->spread, B->v[i] / (B->is_positive ? fabs(B->x[i].hi) : largest));
}

bool bounded_solver_start(bounded_solver *B, const twofold *b)
{
    const double *law = B->solver.law;
    for (long i = 0; B->kind == PROBLEM_LAW && i < B->M->size; i++)
        B->x[i].hi = law ? law[i] : 1 / B->M->diagonal[i];
    if (B->kind == PROBLEM_LAW)
        find_residual(B, b);
    else
        bounded_solver_restart(B, b);
    if (!settle(B, b))
        return false;
    double share = B->kind == PROBLEM_POISSON ? choose_root(B) : 1;
    bool is_proved = false;
    for (int bits = 2; !is_proved && bits < 32; bits *= 3) {
        if (!propose_v(B, ldexp(1, -bits), share))
            return false;
        is_proved = bounded_solver_certify(B);
    }
    if (is_proved)
        find_spread(B);
    return is_proved && isfinite(B->spread);
}

void bounded_solver_restart(bounded_solver *B, const twofold *b)
{
    memset(B->x, 0, (B->M->size + 1) * sizeof *B->x);
    memcpy(B->residual, b, B->M->size * sizeof *b);
}

typedef struct {
    double e, noise; /* the second is what e would be if the midpoints of the residual were 0 */
    double constant; /* a bound on the error of the constant */
} residual_bound;

/* The constant of the Poisson equation is off by the mean of the residual under the stationary law,
 * so by no more than its largest entry; and that much is added to each equation. */
static residual_bound bound_residual(const bounded_solver *B)
{
    residual_bound bound = {.e = 0x1p-900};
    double constant_noise = 0;
    for (long i = 0; B->kind == PROBLEM_POISSON && i < B->M->size; i++) {
        bound.constant = at_least(bound.constant, twofold_size(B->residual[i]));
        constant_noise = at_least(constant_noise, B->residual[i].radius);
    }
    for (long i = 0; i < B->M->size; i++) {
        if (i == B->root)
            continue;
        bound.e = at_least(bound.e, (twofold_size(B->residual[i]) + bound.constant) / B->margin[i]);
        bound.noise =
            at_least(bound.noise, (B->residual[i].radius + constant_noise) / B->margin[i]);
    }
    return bound;
}

static double set_radii(bounded_solver *B, residual_bound bound)
{
    for (long i = 0; i < B->M->size; i++)
        B->x[i].radius = i == B->root ? 0 : bound.e * TWOFOLD_SAFETY * B->v[i] + TWOFOLD_TINY;
    B->x[B->M->size].radius = bound.constant * TWOFOLD_SAFETY;
    return bound.e;
}

double bounded_solver_judge(bounded_solver *B, const twofold *b)
{
    find_residual(B, b);
    return set_radii(B, bound_residual(B));
}

double bounded_solver_finish(bounded_solver *B, const twofold *b, double goal)
{
    for (double before = INFINITY;;) {
        residual_bound bound = bound_residual(B);
        double enough = fmax(goal, 2 * bound.noise);
        if (bound.e <= enough)
            return set_radii(B, bound);
        if (!(bound.e < before / 2) || !correct(B, b, fmax(most_gain, enough / bound.e / 4)))
            return INFINITY;
        before = bound.e;
    }
}
