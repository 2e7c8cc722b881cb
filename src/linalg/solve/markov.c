#include "linalg/solve/markov.h"

#include "linalg/enclose/system.h"
#include "linalg/solve/gth.h"
#include "linalg/solve/polynomial.h"
#include "number/real/deferred.h"

void markov_system_clear(markov_system *system)
{
    solver_free(TAKE(system->solver));
    computation_release(TAKE(system->factors));
    computation_release(TAKE(system->enclosed));
}

static bool is_rational(const markov_system *system)
{
    const sparse_mat *A = system->A;
    for (long p = 0; !sparse_is_rational(A) && p < system->set.size; p++) {
        long i = system->set.member[p];
        if (!scalar_is_integer(sparse_total(A, i)))
            return false;
        for (long k = A->start[i]; k < A->start[i + 1]; k++)
            if (!scalar_is_integer(sparse_weight(A, k)))
                return false;
    }
    return true;
}

/* The least of these columns that comes after q, or the size. */
static long next_column(long q, long stored, long diagonal, long anchor)
{
    long next = diagonal > q ? FLINT_MIN(stored, diagonal) : stored;
    return anchor > q ? FLINT_MIN(next, anchor) : next;
}

/* The columns come in order, and each only once, which spares the builder a sort. */
static void add_row(sparse_builder *builder, const markov_system *system, long p)
{
    const sparse_mat *A = system->A;
    const state_set *set = &system->set;
    long i = set->member[p], k = A->start[i], end = A->start[i + 1];
    const scalar one = sparse_total(A, i);
    INTEGER(entry);
    for (long q = -1;;) {
        while (k < end && !set_contains(set, A->column[k]))
            k++;
        long stored = k < end ? set->place[A->column[k]] : set->size;
        q = next_column(q, stored, p, system->anchor);
        if (q == set->size)
            break;
        const scalar weight = q == stored ? sparse_weight(A, k++) : SCALAR_ZERO;
        fmpz_neg(entry, &weight.fraction.num);
        if (q == p || q == system->anchor)
            fmpz_addmul_ui(entry, &one.fraction.num, (q == p) + (q == system->anchor));
        sparse_builder_add(builder, q, entry);
    }
    sparse_builder_close_row(builder, one);
}

static emc_status factor_fractions(markov_system *system, emc_context *ctx)
{
    const state_set *set = &system->set;
    long entries = 2 * set->size;
    for (long p = 0; p < set->size; p++)
        entries += system->A->start[set->member[p] + 1] - system->A->start[set->member[p]];
    SPARSE_BUILDER(builder, set->size, entries);
    for (long p = 0; p < set->size; p++)
        add_row(&builder, system, p);
    OWNED(sparse_release) sparse_mat *matrix = sparse_builder_finish(&builder, set->size);
    return solver_new(&system->solver, matrix, ctx);
}

static bool are_fractions(const vector *x, long count, const markov_system *system)
{
    for (long j = 0; j < count; j++)
        if (!vector_is_rational(x + j))
            return false;
    return system->solver || is_rational(system);
}

static bool are_numbers(const vector *x, long count, const markov_system *system)
{
    const sparse_mat *A = system->A;
    for (long j = 0; j < count; j++)
        if (!vector_has_numbers(x + j))
            return false;
    for (long p = 0; !sparse_is_rational(A) && p < system->set.size; p++)
        if (!row_has_numbers(A, system->set.member[p]))
            return false;
    return true;
}

static bool pays_to_defer(const system_shape *shape, long count, const emc_context *ctx)
{
    return should_defer(ctx, exact_cycles(shape, count, ctx), enclosing_cycles(shape, count));
}

/* Whether to enclose the solutions for these right-hand sides, or the law if there are none. */
static bool prepare_enclosure(markov_system *system, const vector *x, long count,
                              const emc_context *ctx)
{
    enum { LEAST_REAL_STATES = 17 };
    bool in_fractions = are_fractions(x, count, system);
    long least = in_fractions || ctx->patience == PATIENCE_NONE ? 2 : LEAST_REAL_STATES;
    if (system->set.size < least || (in_fractions && isinf(ctx->patience)) ||
        !are_numbers(x, count, system))
        return false;
    long solves = FLINT_MAX(count, 1);
    system_shape shape = dense_shape(system->A, &system->set);
    if (in_fractions && !should_defer(ctx, exact_cycles(&shape, solves, ctx), 0))
        return false;
    shape = searched_shape(system->A, &system->set);
    if (in_fractions && !pays_to_defer(&shape, solves, ctx))
        return false;
    if (!system->enclosed)
        system->enclosed = enclosed_system_of_set(system, shape, ctx);
    return true;
}

static emc_status eliminate(vector *x, long count, markov_system *system, solve_side side,
                            emc_context *ctx)
{
    if (are_fractions(x, count, system)) {
        if (!system->solver)
            TRY(suggest_digits(ctx, factor_fractions(system, ctx)));
        return suggest_digits(ctx, solver_solve_many(x, system->solver, side, x, count, ctx));
    }
    for (long j = 0; j < count; j++) {
        if (!system->factors && solve_with_formulas(x + j, system, side, ctx))
            continue;
        if (!system->factors)
            TRY(gth_factor(&system->factors, system, ctx));
        gth_solve(x + j, system->factors, side);
    }
    return EMC_OK;
}

emc_status markov_solve(vector *x, long count, markov_system *system, solve_side side,
                        emc_context *ctx)
{
    bool has_route = system->anchor == NO_ANCHOR || side == SOLVE_RIGHT;
    if (!has_route || !prepare_enclosure(system, x, count, ctx))
        return eliminate(x, count, system, side, ctx);
    for (long j = 0; j < count; j++)
        enclosed_solve(x + j, system->enclosed, side, NULL);
    return EMC_OK;
}

/* The law is the anchor's row of the inverse. */
emc_status markov_law(vector *law, markov_system *system, exact_method *exactly, emc_context *ctx)
{
    if (prepare_enclosure(system, NULL, 0, ctx)) {
        enclosed_law(law, system->enclosed, exactly);
        return EMC_OK;
    }
    VECTOR(x);
    vector_unit(&x, system->set.size, system->anchor);
    TRY(eliminate(&x, 1, system, SOLVE_LEFT, ctx));
    vector_reduce(&x);
    vector_swap(law, &x);
    return EMC_OK;
}
