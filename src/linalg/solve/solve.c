/* The matrix is R^-1 W, with W its integer weights and R its row denominators. So A x = b is
 * W x = R b, and x A = b is y W = b with x = y R. The methods see only W. */
#include "linalg/solve/solve.h"

#include "base/costs.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "linalg/solve/bareiss.h"
#include "linalg/solve/check.h"
#include "linalg/solve/dixon.h"

#include <flint/fmpz_vec.h>
#include <stdatomic.h>
#include <stdlib.h>

struct linear_solver {
    long size;
    fmpz *row_denominator;
    bool lifts; /* whether the method is Dixon's or Bareiss's */
    bareiss_factors bareiss;
    modular_system system;
    solution_hint hint;
    solution_check check; /* behind the kernels of lifting */
};

emc_status solver_new(linear_solver **solver, const sparse_mat *A, emc_context *ctx)
{
    long bits = max_bits(A->weight, sparse_entries(A));
    linear_solver made = {.size = A->rows, .lifts = lifting_is_faster(A->rows, bits)};
    bool regular = false;
    if (made.lifts) {
        TRY(system_init(&made.system, &regular, A, bits, ctx));
    } else {
        double size = (double)A->rows;
        TRY(require_room(ctx, size * size, size * (double)bits, "the linear system"));
        regular = bareiss_init(&made.bareiss, A);
    }
    if (!regular)
        return fail(ctx, "the matrix is singular");
    if (made.lifts)
        solution_check_init(&made.check, A);
    made.row_denominator = allocate(A->rows, sizeof(fmpz));
    _fmpz_vec_set(made.row_denominator, A->denominator, A->rows);
    *solver = allocate(1, sizeof made);
    **solver = made;
    return EMC_OK;
}

void solver_free(linear_solver *solver)
{
    if (solver == NULL)
        return;
    if (solver->lifts)
        system_clear(&solver->system);
    else
        bareiss_clear(&solver->bareiss);
    solution_check_clear(&solver->check);
    _fmpz_vec_clear(solver->row_denominator, solver->size);
    fmpz_clear(solver->hint.denominator);
    deallocate(solver);
}

static void scale_by_rows(vector *v, const linear_solver *solver)
{
    for (long i = 0; i < v->length; i++)
        fmpz_mul(v->numerator + i, v->numerator + i, solver->row_denominator + i);
}

/* Into a zero vector x. It changes nothing in the solver, so threads may call it together. */
static emc_status solve_one(vector *x, solution_hint *hint, const linear_solver *solver,
                            solve_side side, const vector *b, emc_context *ctx)
{
    VECTOR(integral);
    vector_set(&integral, b);
    if (side == SOLVE_RIGHT) {
        scale_by_rows(&integral, solver);
        vector_reduce(&integral);
    }
    if (solver->lifts) {
        TRY(dixon_solve(x, hint, &solver->system, side, integral.numerator, ctx));
        TRY(check_solution(&solver->check, side, x, integral.numerator, ctx));
    } else {
        bareiss_solve(x, &solver->bareiss, side, integral.numerator);
    }
    fmpz_mul(x->denominator, x->denominator, integral.denominator);
    if (side == SOLVE_LEFT)
        scale_by_rows(x, solver);
    return EMC_OK;
}

typedef struct {
    vector *x;
    const linear_solver *solver;
    solve_side side;
    const vector *b;
    const emc_context *ctx;
    atomic_long failures;
    emc_error error; /* of the first */
} many_solves;

/* Each starts from the same hint, so the results do not depend on how they are shared out. */
static void solve_in_own_context(void *data, long j)
{
    many_solves *job = data;
    emc_context own = *job->ctx;
    own.threads = 1;
    own.on_progress = NULL;
    solution_hint hint = {.gain_bits = job->solver->hint.gain_bits};
    fmpz_set(hint.denominator, job->solver->hint.denominator);
    if (solve_one(job->x + j, &hint, job->solver, job->side, job->b + j, &own) != EMC_OK &&
        atomic_fetch_add(&job->failures, 1) == 0)
        job->error = own.error;
    fmpz_clear(hint.denominator);
}

/* Gives each thread whole right-hand sides. */
static emc_status solve_side_by_side(vector *x, const linear_solver *solver, solve_side side,
                                     const vector *b, long count, emc_context *ctx)
{
    double work = solver->system.step_work * (double)solver->hint.gain_bits / DIGIT_BITS;
    int threads = work * (double)count < PARALLEL_LIFTING_TERMS ? 1 : context_threads(ctx);
    many_solves job = {x, solver, side, b, ctx, .failures = 0};
    parallel_for(count, threads, solve_in_own_context, &job);
    if (job.failures == 0)
        return EMC_OK;
    ctx->error = job.error;
    return job.error.status;
}

static bool has_hint(const linear_solver *solver)
{
    return !fmpz_is_zero(solver->hint.denominator);
}

/* Right-hand sides are taken one by one until a hint is known. */
static emc_status solve_all(vector *x, linear_solver *solver, solve_side side, const vector *b,
                            long count, emc_context *ctx)
{
    long done = 0;
    for (; done < count && (count == 1 || !has_hint(solver)); done++)
        TRY(solve_one(x + done, &solver->hint, solver, side, b + done, ctx));
    if (done == count)
        return EMC_OK;
    TRY(require_room(ctx, (double)solver->size * (double)count, (double)solver->hint.gain_bits,
                     "the solution of the linear system"));
    return solve_side_by_side(x + done, solver, side, b + done, count - done, ctx);
}

emc_status solver_solve_many(vector *x, linear_solver *solver, solve_side side, const vector *b,
                             long count, emc_context *ctx)
{
    SCOPED(vector_array_clear) vector_array solution = vector_array_new(count);
    for (long j = 0; j < count; j++)
        vector_zeros(solution.at + j, solver->size);
    TRY(solve_all(solution.at, solver, side, b, count, ctx));
    for (long j = 0; j < count; j++)
        vector_swap(x + j, solution.at + j);
    return EMC_OK;
}

emc_status solver_solve(vector *x, linear_solver *solver, solve_side side, const vector *b,
                        emc_context *ctx)
{
    return solver_solve_many(x, solver, side, b, 1, ctx);
}
