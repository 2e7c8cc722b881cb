/* The iteration sees the system with its residuals in units of the scale, and Jacobi's
 * preconditioner on the right. So small entries count as much as large ones. */
#include "linalg/enclose/approximate.h"

#include "base/memory.h"
#include "base/parallel.h"

enum { CHUNK = 1 << 14 };

typedef struct {
    double shadow, cross, square, own_square, total, largest;
} sums;

typedef struct iteration iteration;
typedef sums vector_pass(const iteration *it, long first, long end);

struct iteration {
    const float_problem *problem;
    long size;
    double *y, *r, *p, *v, *t;
    double *z;        /* the vector that is multiplied next, in the units of y */
    double *in, *out; /* from scaled residuals to z, and from residuals to scaled ones */
    double *buffers;
    double alpha, beta, omega;
    double constant; /* added to each equation of a closed chain, in proportion to the sum of z */
    double constant_per_total;
    vector_pass *pass;
    sums *partial;
};

static void run_chunk(void *data, long chunk)
{
    const iteration *it = data;
    it->partial[chunk] = it->pass(it, chunk * CHUNK, FLINT_MIN((chunk + 1) * CHUNK, it->size));
}

static sums run(iteration *it, vector_pass *pass)
{
    enum { LEAST_SHARED_CHUNKS = 8 };
    long chunks = (it->size + CHUNK - 1) / CHUNK;
    it->pass = pass;
    parallel_for(chunks, chunks < LEAST_SHARED_CHUNKS ? 1 : it->problem->M->threads, run_chunk, it);
    sums all = {0};
    for (const sums *s = it->partial; s < it->partial + chunks; s++)
        all = (sums){all.shadow + s->shadow, all.cross + s->cross,
                     all.square + s->square, all.own_square + s->own_square,
                     all.total + s->total,   fmax(all.largest, s->largest)};
    return all;
}

/* The shadow residual has no pattern, so that no structure in a chain breaks the iteration down. */
static double shadow(long i)
{
    uint64_t spread = (uint64_t)(i + 1) * UINT64_C(0x9e3779b97f4a7c15);
    return (double)(int32_t)(((spread ^ spread >> 29) * UINT64_C(0xbf58476d1ce4e5b9)) >> 32);
}

static double larger(double so_far, double x)
{
    return fabs(x) > so_far ? fabs(x) : so_far;
}

static sums begin(const iteration *it, long first, long end)
{
    const float_problem *problem = it->problem;
    sums s = {0};
    for (long i = first; i < end; i++) {
        it->in[i] = problem->scale[i] / problem->M->diagonal[i];
        it->out[i] = 1 / problem->scale[i];
        it->r[i] = problem->r[i] * it->out[i];
        it->y[i] = it->p[i] = it->v[i] = 0;
        s.shadow += shadow(i) * it->r[i];
        s.total += it->in[i];
        s.largest = larger(s.largest, it->r[i]);
    }
    return s;
}

static sums turn(const iteration *it, long first, long end)
{
    sums s = {0};
    for (long i = first; i < end; i++) {
        it->p[i] = it->r[i] + it->beta * (it->p[i] - it->omega * it->v[i]);
        s.total += it->z[i] = it->in[i] * it->p[i];
    }
    return s;
}

static sums finish_v(const iteration *it, long first, long end)
{
    sums s = {0};
    for (long i = first; i < end; i++) {
        it->v[i] = it->p[i] + it->constant - it->out[i] * it->v[i];
        s.shadow += shadow(i) * it->v[i];
    }
    return s;
}

static sums advance(const iteration *it, long first, long end)
{
    sums s = {0};
    for (long i = first; i < end; i++) {
        double r = it->r[i] -= it->alpha * it->v[i];
        it->y[i] += it->alpha * it->z[i];
        s.total += it->z[i] = it->in[i] * r;
        s.largest = larger(s.largest, r);
    }
    return s;
}

static sums finish_t(const iteration *it, long first, long end)
{
    sums s = {0};
    for (long i = first; i < end; i++) {
        double r = it->r[i], t = it->t[i] = r + it->constant - it->out[i] * it->t[i];
        s.cross += t * r;
        s.square += t * t;
        s.own_square += r * r;
    }
    return s;
}

static sums stabilise(const iteration *it, long first, long end)
{
    sums s = {0};
    for (long i = first; i < end; i++) {
        double r = it->r[i] -= it->omega * it->t[i];
        it->y[i] += it->omega * it->z[i];
        s.shadow += shadow(i) * r;
        s.largest = larger(s.largest, r);
    }
    return s;
}

static sums multiply(iteration *it, double *image, vector_pass *finish, double total)
{
    it->constant = total * it->constant_per_total;
    float_system_step(image, it->problem->M, it->z, it->buffers);
    return run(it, finish);
}

/* The step of least residual, lengthened where it is so short that it would cost accuracy later,
 * as Sleijpen and van der Vorst advise. */
static double choose_omega(sums s)
{
    const double least_cosine = 0.7;
    double cosine = s.cross / sqrt(s.square) / sqrt(s.own_square);
    return copysign(fmax(fabs(cosine), least_cosine), cosine) * sqrt(s.own_square / s.square);
}

static bool iterate(iteration *it, sums now, double *steps_left)
{
    enum { LEAST_PATIENCE = 400 };
    double tolerance = it->problem->tolerance, best = now.largest;
    for (long step = 0, best_step = 0; now.largest > tolerance; step++) {
        if (--*steps_left < 0 || step > 2 * best_step + LEAST_PATIENCE)
            return false;
        double rho = now.shadow;
        it->alpha = rho / multiply(it, it->v, finish_v, run(it, turn).total).shadow;
        if (!isfinite(it->alpha))
            return false;
        now = run(it, advance);
        if (now.largest <= tolerance)
            break;
        it->omega = choose_omega(multiply(it, it->t, finish_t, now.total));
        now = run(it, stabilise);
        it->beta = now.shadow / rho * it->alpha / it->omega;
        if (!isfinite(it->beta))
            return false;
        if (now.largest < best / 4) {
            best = now.largest;
            best_step = step;
        }
    }
    return true;
}

/* The constant moves the eigenvalue 0 of a closed chain to about 1. For a law it ends as 0, and for
 * the Poisson equation, whose scales are all alike, as the constant that is sought. */
bool krylov_solve(double *y, const float_problem *problem, void *solver)
{
    long n = problem->M->size;
    krylov_solver *own = solver;
    double *room = own->room = own->room ? own->room : reallocate(NULL, 7 * n, sizeof *room);
    OWNED(deallocate) double *buffers = float_system_buffers(problem->M, sizeof *buffers);
    OWNED(deallocate) sums *partial = allocate(n / CHUNK + 1, sizeof *partial);
    iteration it = {problem,
                    n,
                    y,
                    room,
                    room + n,
                    room + 2 * n,
                    room + 3 * n,
                    room + 4 * n,
                    room + 5 * n,
                    room + 6 * n,
                    buffers,
                    .partial = partial};
    sums first = run(&it, begin);
    it.constant_per_total = problem->kind == PROBLEM_TRANSIENT ? 0 : 1 / first.total;
    bool has_converged = iterate(&it, first, &own->steps_left);
    y[n] = 0;
    for (long i = 0; problem->kind == PROBLEM_POISSON && i < n; i++)
        y[n] += y[i] * it.constant_per_total * problem->scale[0];
    return has_converged;
}
