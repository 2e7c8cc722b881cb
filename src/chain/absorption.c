/* The transient states: how often they are visited, and where the chain ends up. */
#include "chain/parts.h"

#include "base/memory.h"

emc_status chain_transient_init(transient_system *system, emc_chain *P, emc_context *ctx)
{
    sparse_mat *A;
    TRY(chain_matrix(&A, P, ctx));
    const chain_classes *classes = chain_get_classes(P);
    OWNED(deallocate) bool *transient = allocate(P->size, sizeof *transient);
    for (long i = 0; i < P->size; i++)
        transient[i] = !classes->is_closed[classes->class_of[i]];
    transient_init(system, A, transient);
    return EMC_OK;
}

/* The probability of entering each closed class in one step, from each transient state. */
static void set_entry_probs(emc_mat *R, const transient_system *system,
                            const chain_classes *classes)
{
    const sparse_mat *A = system->A;
    OWNED(deallocate) long *rank = allocate(classes->count, sizeof *rank);
    for (long k = 0; k < classes->closed_count; k++)
        rank[classes->closed[k]] = k;
    for (long i = 0; i < A->rows; i++) {
        if (system->index[i] < 0)
            continue;
        scalar *row = mat_at(R, system->index[i], 0);
        for (long k = A->start[i]; k < A->start[i + 1]; k++) {
            long c = classes->class_of[A->column[k]];
            if (classes->is_closed[c])
                scalar_add(row + rank[c], row[rank[c]], sparse_weight(A, k));
        }
        for (long k = 0; k < classes->closed_count; k++)
            scalar_div(row + k, row[k], sparse_total(A, i));
    }
}

/* (I - Q)^-1, or that times the probabilities of entering the closed classes. */
static emc_status solve_transient(emc_mat **X, emc_chain *P, bool to_classes, emc_context *ctx)
{
    TRANSIENT_SYSTEM(system);
    TRY(chain_transient_init(&system, P, ctx));
    long columns = to_classes ? P->classes->closed_count : system.size;
    TRY(require_room(ctx, (double)system.size * columns, 1, "the matrix"));
    OWNED(emc_mat_release) emc_mat *result = emc_mat_new(system.size, columns);
    if (to_classes)
        set_entry_probs(result, &system, P->classes);
    for (long i = 0; !to_classes && i < system.size; i++)
        *mat_at(result, i, i) = SCALAR_ONE;
    TRY(transient_solve(result, &system, ctx));
    *X = TAKE(result);
    return EMC_OK;
}

emc_status emc_visits(emc_mat **N, emc_chain *P, emc_context *ctx)
{
    return solve_transient(N, P, false, ctx);
}

emc_status emc_absorption(emc_mat **B, emc_chain *P, emc_context *ctx)
{
    return solve_transient(B, P, true, ctx);
}

/* Shares out the mass in a closed class by that class's stationary law. */
static void spread_mass(emc_vec *mass, const state_set *set, const vector *law)
{
    SCALAR_SUM(sum);
    SCALAR(total);
    for (long p = 0; p < set->size; p++)
        scalar_sum_add(&sum, mass->at[set->member[p]]);
    scalar_sum_take(&total, &sum);
    OWNED(emc_vec_release) emc_vec *shares = vector_to_vec(law, NULL);
    for (long p = 0; p < set->size; p++)
        scalar_mul(mass->at + set->member[p], shares->at[p], total);
}

emc_status emc_limit_law(emc_vec **law, emc_chain *P, const emc_vec *start, emc_context *ctx)
{
    if (start)
        TRY(require_probabilities(ctx, start, P->size, "the start"));
    if (!start || chain_get_classes(P)->closed_count == 1)
        return emc_stationary(law, P, ctx);
    const vector *laws;
    TRY(chain_class_laws(&laws, P, ctx));
    OWNED(emc_vec_release) emc_vec *mass = vec_copy(start);
    if (P->classes->closed_count < P->classes->count) {
        TRANSIENT_SYSTEM(system);
        TRY(chain_transient_init(&system, P, ctx));
        TRY(transient_drain(mass, &system, ctx));
    }
    for (long k = 0; k < P->classes->closed_count; k++) {
        state_set set = closed_set(P->classes, k);
        spread_mass(mass, &set, laws + k);
    }
    *law = TAKE(mass);
    return EMC_OK;
}
