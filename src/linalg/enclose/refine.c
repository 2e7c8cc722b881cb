#include "linalg/enclose/refine.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "linalg/enclose/bound.h"

enum { GUARD_BITS = 56, CHUNK = 1 << 13 };

/* Adds the image of x under a link to y. For a matrix, that is the image under P - I: each move is
 * paired with its own part of the diagonal, and staying is left out. */
static void flow(arb_ptr y, arb_srcptr x, const operator_link *link, bool is_matrix, bool forward,
                 long precision)
{
    const sparse_mat *F = link->factor;
    BALL(share);
    BALL(sum);
    BALL(moving);
    BALL(room);
    for (long i = 0; i < F->rows; i++) {
        arb_set(share, known_ball(room, link->coefficient, precision));
        arb_div(share, share, known_ball(room, sparse_total(F, i), precision), precision);
        if (forward)
            arb_mul(share, share, x + i, precision);
        arb_zero(sum);
        arb_zero(moving);
        for (long k = F->start[i]; k < F->start[i + 1]; k++) {
            long j = F->column[k];
            if (is_matrix && j == i)
                continue;
            arb_srcptr weight = known_ball(room, sparse_weight(F, k), precision);
            if (is_matrix)
                arb_add(moving, moving, weight, precision);
            if (!is_matrix || j < F->rows)
                arb_addmul(forward ? y + j : sum, weight, forward ? share : x + j, precision);
        }
        if (is_matrix)
            arb_submul(forward ? y + i : sum, moving, forward ? share : x + i, precision);
        if (!forward)
            arb_addmul(y + i, sum, share, precision);
    }
}

/* r += (P - I) x, holding each node of a network only while it is needed. */
static void add_image(arb_ptr r, const markov_problem *problem, arb_srcptr x, long precision)
{
    const linear_operator *P = problem->P;
    bool forward = problem->side == SOLVE_LEFT, is_matrix = operator_as_sparse(P) != NULL;
    OWNED(deallocate) long *readers = operator_count_readers(P, forward);
    OWNED(deallocate) arb_ptr *at = allocate(P->nodes, sizeof *at);
    long first = forward ? 0 : P->nodes - 1;
    at[P->nodes - 1 - first] = r;
    for (long k = 0; k < P->links; k++) {
        operator_passage way = operator_passage_at(P, forward, k);
        const sparse_mat *F = way.link->factor;
        if (!at[way.target])
            at[way.target] = _arb_vec_init(forward ? F->columns : F->rows);
        flow(at[way.target], way.source == first ? x : at[way.source], way.link, is_matrix, forward,
             precision);
        if (--readers[way.source] == 0 && way.source != first)
            _arb_vec_clear(at[way.source], forward ? F->rows : F->columns);
    }
    if (!is_matrix)
        _arb_vec_sub(r, r, x, problem->size, precision);
}

/* The power of 2 that brings the largest entry near 1. False if doubles are hopeless. */
static bool find_shift(long *shift, arb_srcptr b, long length)
{
    mag_t largest;
    mag_init(largest);
    _arb_vec_get_mag(largest, b, length);
    bool is_usable = mag_is_finite(largest) && fmpz_bits(MAG_EXPREF(largest)) < 60;
    *shift = is_usable ? -MAG_EXP(largest) : 0;
    mag_clear(largest);
    return is_usable;
}

/* The midpoints of x and of the constant are the solution so far. What they lack solves the problem
 * whose right-hand side is b 2^-shift. */
typedef struct {
    const markov_problem *problem;
    arb_ptr x;
    arb_t constant;
    twofold *b;
    long shift, precision;
    bounded_solver B;
} refinement;

static void refinement_clear(refinement *R)
{
    arb_clear(R->constant);
    deallocate(R->b);
    bounded_solver_clear(&R->B);
}

static bool pose(refinement *R, arb_srcptr b)
{
    long n = R->problem->size;
    if (!find_shift(&R->shift, b, n))
        return false;
    R->b = R->b ? R->b : allocate(n, sizeof *R->b);
    BALL(entry);
    for (long i = 0; i < n; i++) {
        arb_set(entry, b + i);
        R->b[i] = twofold_from_ball(entry, R->shift);
    }
    return true;
}

static bool pose_residual(refinement *R)
{
    long n = R->problem->size;
    arb_ptr r = _arb_vec_init(n);
    mag_zero(arb_radref(R->constant));
    for (long i = 0; i < n; i++) {
        mag_zero(arb_radref(R->x + i));
        if (R->problem->b)
            arb_sub(r + i, R->problem->b + i, R->constant, R->precision);
    }
    add_image(r, R->problem, R->x, R->precision);
    bool is_posed = pose(R, r);
    _arb_vec_clear(r, n);
    return is_posed;
}

static void add_chunk(void *data, long chunk)
{
    refinement *R = data;
    long n = R->problem->size;
    BALL(correction);
    for (long i = chunk * CHUNK; i < FLINT_MIN((chunk + 1) * CHUNK, n + 1); i++) {
        arb_ptr x = i < n ? R->x + i : R->constant;
        twofold_get_ball(correction, R->B.x[i], -R->shift);
        if (arb_is_zero(x))
            arb_swap(x, correction);
        else
            arb_add(x, x, correction, R->precision);
    }
}

/* Whether no midpoint is negative and one is positive. */
static bool is_positive(arb_srcptr b, long length)
{
    int most = 0;
    for (long i = 0; i < length && most >= 0; i++)
        most = arf_sgn(arb_midref(b + i)) < 0 ? -1 : most | arf_sgn(arb_midref(b + i));
    return most > 0;
}

/* `goal` and `reached` are logarithms of e, in the units of the first solve. A round that gains
 * little has met the radii of the data. */
static bool refine(refinement *R, double goal)
{
    enum { LEAST_GAIN = 16 };
    long first_shift = R->shift;
    for (double before = INFINITY;;) {
        double gained = (double)(R->shift - first_shift);
        double e = bounded_solver_finish(&R->B, R->b, exp2(fmax(goal + gained, -800)));
        if (!isfinite(e))
            return false;
        parallel_for(R->problem->size / CHUNK + 1, R->B.M->threads, add_chunk, R);
        double reached = log2(e) - gained;
        if (reached <= goal + 2 || reached > before - LEAST_GAIN)
            return true;
        before = reached;
        if (!pose_residual(R))
            return false;
        bounded_solver_restart(&R->B, R->b);
    }
}

bool enclose_by_refinement(arb_ptr x, const markov_problem *problem, const float_system *M,
                           approximate_solver solver, long precision)
{
    enum { BITS_LOST_IN_DATA = 10 };
    bool has_sign = problem->kind == PROBLEM_LAW ||
                    (problem->kind == PROBLEM_TRANSIENT && is_positive(problem->b, problem->size));
    SCOPED(refinement_clear)
    refinement R = {.problem = problem, .x = x, .precision = precision + GUARD_BITS};
    bounded_solver_init(&R.B, problem->kind, M, solver, has_sign);
    _arb_vec_zero(x, problem->size);
    if ((problem->b && !pose(&R, problem->b)) || !bounded_solver_start(&R.B, R.b))
        return false;
    double lost = problem->is_exact ? -log2(R.B.spread) : BITS_LOST_IN_DATA;
    if (!refine(&R, lost - (double)precision))
        return false;
    normalise_solution(x, R.constant, problem, R.precision, M->threads);
    return true;
}

typedef struct {
    arb_ptr x, partial;
    long size, precision;
    arb_srcptr operand;
    void (*operation)(arb_t, const arb_t, const arb_t, slong);
} vector_operation;

static void sum_chunk(void *data, long chunk)
{
    const vector_operation *job = data;
    BALL(sum);
    for (long i = chunk * CHUNK; i < FLINT_MIN((chunk + 1) * CHUNK, job->size); i++)
        arb_add(sum, sum, job->x + i, job->precision);
    arb_swap(job->partial + chunk, sum);
}

static void operate_on_chunk(void *data, long chunk)
{
    const vector_operation *job = data;
    for (long i = chunk * CHUNK; i < FLINT_MIN((chunk + 1) * CHUNK, job->size); i++)
        job->operation(job->x + i, job->x + i, job->operand, job->precision);
}

void normalise_solution(arb_ptr x, const arb_t constant, const markov_problem *problem,
                        long precision, int threads)
{
    if (problem->kind == PROBLEM_TRANSIENT)
        return;
    BALL(operand);
    long chunks = problem->size / CHUNK + 1;
    vector_operation job = {x, NULL, problem->size, precision, operand, arb_add};
    if (problem->kind == PROBLEM_LAW) {
        job.partial = _arb_vec_init(chunks);
        parallel_for(chunks, threads, sum_chunk, &job);
        for (long chunk = 0; chunk < chunks; chunk++)
            arb_add(operand, operand, job.partial + chunk, precision);
        _arb_vec_clear(job.partial, chunks);
        arb_inv(operand, operand, precision);
        job.operation = arb_mul;
    } else {
        arb_sub(operand, constant, x + problem->anchor, precision);
    }
    parallel_for(chunks, threads, operate_on_chunk, &job);
}
