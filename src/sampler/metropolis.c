/* Metropolis-Hastings and Barker samplers. */
#include "base/memory.h"
#include "chain/chain.h"
#include "dist/dist.h"

/* The chance of moving from i to j, for j != i, where Q's entry k proposes it. With `forth` the
 * chance of that proposal and `back` = w_j Q_ji / w_i, the Hastings ratio is back / forth. */
static emc_status move_probability(scalar *move, const sparse_mat *Q, long i, long k,
                                   const vector *target, emc_acceptance rule, emc_context *ctx)
{
    long j = Q->column[k];
    SCALAR(back);
    SCALAR(x);
    sparse_stored_entry(move, Q, i, k);
    sparse_entry(&back, Q, j, i);
    scalar_div(&x, vector_weight(target, j), vector_weight(target, i));
    scalar_mul(&back, back, x);
    if (rule == EMC_RULE_HASTINGS)
        return scalar_min(move, *move, back, ctx);
    scalar_add(&x, *move, back);
    scalar_mul(move, *move, back);
    scalar_div(move, *move, x);
    return EMC_OK;
}

/* `columns` and `entries` are room for the row. Whatever does not move stays, and that may be
 * nothing, so its sign is tested. */
static emc_status add_kernel_row(sparse_builder *rows, long *columns, scalar *entries,
                                 const sparse_mat *Q, long i, const vector *target,
                                 emc_acceptance rule, emc_context *ctx)
{
    long length = 1;
    SCALAR(moving);
    for (long k = Q->start[i]; k < Q->start[i + 1]; k++) {
        if (Q->column[k] == i)
            continue;
        columns[length] = Q->column[k];
        TRY(move_probability(entries + length, Q, i, k, target, rule, ctx));
        scalar_add(&moving, moving, entries[length++]);
    }
    columns[0] = i;
    scalar_sub(entries, SCALAR_ONE, moving);
    TRY(scalar_sign(&(int){0}, entries[0], ctx));
    sparse_builder_put_row(rows, columns, entries, length);
    return EMC_OK;
}

/* The builder holds the proposals that stay in the support. */
static emc_status accept_or_reject(emc_chain **K, const emc_dist *target, sparse_builder *proposals,
                                   emc_acceptance rule, emc_context *ctx)
{
    long n = target->prob.length;
    OWNED(sparse_release) sparse_mat *Q = sparse_builder_finish(proposals, n);
    if (rule != EMC_RULE_HASTINGS && rule != EMC_RULE_BARKER)
        return fail(ctx, "there is no rule of acceptance %d", (int)rule);
    TRY(require_within(ctx, EMC_MAX_STATES, (double)n, "the sampler"));
    if (sparse_entries(Q) == 0)
        return fail(ctx, "no proposal ever lands in the target's support, of values such as %s",
                    label_brief(emc_space_label(target->support, 0)).text);
    OWNED(deallocate) long *columns = allocate(n, sizeof *columns);
    OWNED(emc_vec_release) emc_vec *row = emc_vec_new(n);
    SPARSE_BUILDER(rows, n, sparse_entries(Q) + n);
    for (long i = 0; i < n; i++)
        TRY(add_kernel_row(&rows, columns, row->at, Q, i, &target->prob, rule, ctx));
    *K = chain_from_rows(target->support, &rows, &target->prob);
    (*K)->has_target = (*K)->keeps_candidate = true;
    return EMC_OK;
}

static void propose(sparse_builder *proposals, const emc_dist *target, const emc_label *value,
                    scalar weight)
{
    long j = emc_space_find(target->support, value);
    if (j >= 0)
        sparse_builder_put(proposals, j, weight);
}

emc_status emc_metropolis(emc_chain **K, const emc_dist *target, emc_dist *const *proposal,
                          emc_acceptance rule, emc_context *ctx)
{
    SPARSE_BUILDER(proposals, target->prob.length, 0);
    for (long i = 0; i < target->prob.length; i++) {
        const emc_dist *law = proposal[i];
        for (long k = 0; k < law->prob.length; k++)
            propose(&proposals, target, emc_space_label(law->support, k),
                    vector_weight(&law->prob, k));
        sparse_builder_close_row(&proposals, vector_scale(&law->prob));
    }
    return accept_or_reject(K, target, &proposals, rule, ctx);
}

emc_status emc_metropolis_chain(emc_chain **K, const emc_dist *target, emc_chain *proposal,
                                emc_acceptance rule, emc_context *ctx)
{
    sparse_mat *Q;
    TRY(chain_matrix(&Q, proposal, ctx));
    SPARSE_BUILDER(proposals, target->prob.length, sparse_entries(Q));
    for (long i = 0; i < target->prob.length; i++) {
        const emc_label *value = emc_space_label(target->support, i);
        long row = emc_space_find(proposal->states, value);
        if (row < 0)
            return fail(ctx, "the target's value %s is not a state of the proposal",
                        label_brief(value).text);
        for (long k = Q->start[row]; k < Q->start[row + 1]; k++)
            propose(&proposals, target, emc_space_label(proposal->states, Q->column[k]),
                    sparse_weight(Q, k));
        sparse_builder_close_row(&proposals, sparse_total(Q, row));
    }
    return accept_or_reject(K, target, &proposals, rule, ctx);
}
