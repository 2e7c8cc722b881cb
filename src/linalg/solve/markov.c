#include "linalg/solve/markov.h"

#include "linalg/solve/gth.h"

void markov_system_clear(markov_system *system)
{
    solver_free(TAKE(system->solver));
    computation_release(TAKE(system->factors));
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

emc_status markov_solve(vector *x, long count, markov_system *system, solve_side side,
                        emc_context *ctx)
{
    bool in_fractions = system->solver || is_rational(system);
    for (long j = 0; j < count; j++)
        in_fractions &= vector_is_rational(x + j);
    if (in_fractions) {
        if (!system->solver)
            TRY(factor_fractions(system, ctx));
        return solver_solve_many(x, system->solver, side, x, count, ctx);
    }
    if (!system->factors)
        TRY(gth_factor(&system->factors, system, ctx));
    for (long j = 0; j < count; j++)
        gth_solve(x + j, system->factors, side);
    return EMC_OK;
}
