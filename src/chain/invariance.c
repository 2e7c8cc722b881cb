/* Global balance: whether given weights, or equal ones, are stationary. */
#include "chain/parts.h"

#include "base/memory.h"

bool chain_plainly_preserves(const emc_chain *P, const vector *w, emc_context *ctx)
{
    VECTOR(image);
    operator_apply_left(&image, w, &P->step);
    return vector_plainly_equal(&image, w, ctx);
}

emc_status emc_is_stationary(bool *holds, emc_chain *P, const emc_vec *w, emc_context *ctx)
{
    TRY(require_weights(ctx, w, P->size, "the weights"));
    VECTOR(weights);
    VECTOR(image);
    vector_from_vec(&weights, w);
    operator_apply_left(&image, &weights, &P->step);
    return vector_equal(holds, &image, &weights, ctx);
}

static bool column_sums_to_one(const sparse_mat *A, const state_set *set, long j, emc_context *ctx)
{
    SCALAR(x);
    SCALAR_SUM(sum);
    for (long p = 0; p < set->size; p++) {
        sparse_entry(&x, A, set->member[p], j);
        if (!scalar_is_zero(x))
            scalar_sum_add(&sum, x);
    }
    scalar_sum_take(&x, &sum);
    return scalar_plainly_equal(x, SCALAR_ONE, ctx);
}

/* Each column is summed over a denominator of its own: one common to all rows may be enormous. */
static bool all_sum_to_one(const sparse_mat *A, const state_set *set, emc_context *ctx)
{
    OWNED(deallocate) accumulator *sums = accumulators_new(set->size);
    for (long p = 0; p < set->size; p++) {
        long i = set->member[p];
        for (long k = A->start[i]; k < A->start[i + 1]; k++)
            accumulator_add_quotient(sums + set->place[A->column[k]], sparse_weight(A, k),
                                     sparse_total(A, i));
    }
    bool holds = true;
    SCALAR(sum);
    for (long p = 0; p < set->size; p++) {
        accumulator_take(&sum, sums + p);
        holds = holds && scalar_plainly_equal(sum, SCALAR_ONE, ctx);
    }
    return holds;
}

/* Two columns turn nearly every other matrix away before the full pass. */
bool has_unit_columns(const sparse_mat *A, const state_set *set, emc_context *ctx)
{
    return column_sums_to_one(A, set, set->member[0], ctx) &&
           column_sums_to_one(A, set, set->member[set->size / 2], ctx) &&
           all_sum_to_one(A, set, ctx);
}
