/* Metropolis-Hastings and Barker samplers. */
#include "base/memory.h"
#include "chain/chain.h"
#include "dist/dist.h"

/* The chance of moving from i to j, for j != i, where Q's entry k proposes it. With `forth` the
 * chance of that proposal and `back` = w_j Q_ji / w_i, the Hastings ratio is back / forth. */
static void move_probability(fmpq_t move, const sparse_mat *Q, long i, long k, const fmpz *weight,
                             emc_acceptance rule)
{
    long j = Q->column[k];
    fmpq_t back, both;
    fmpq_init(back);
    fmpq_init(both);
    fmpq_set_fmpz_frac(move, Q->weight + k, Q->denominator + i);
    sparse_get(back, Q, j, i);
    fmpq_mul_fmpz(back, back, weight + j);
    fmpq_div_fmpz(back, back, weight + i);
    if (rule == EMC_RULE_BARKER) {
        fmpq_add(both, move, back);
        fmpq_mul(move, move, back);
        fmpq_div(move, move, both);
    } else if (fmpq_cmp(back, move) < 0) {
        fmpq_swap(move, back);
    }
    fmpq_clear(back);
    fmpq_clear(both);
}

/* `columns` and `entries` are room for the row; whatever does not move stays. */
static void add_kernel_row(sparse_builder *builder, long *columns, fmpq *entries,
                           const sparse_mat *Q, long i, const fmpz *weight, emc_acceptance rule)
{
    long length = 1;
    columns[0] = i;
    fmpq_one(entries);
    for (long k = Q->start[i]; k < Q->start[i + 1]; k++) {
        if (Q->column[k] == i)
            continue;
        columns[length] = Q->column[k];
        move_probability(entries + length, Q, i, k, weight, rule);
        fmpq_sub(entries, entries, entries + length++);
    }
    sparse_builder_add_row(builder, columns, entries, length);
}

static emc_chain *accept_or_reject(const emc_dist *target, const sparse_mat *Q, emc_acceptance rule)
{
    long n = Q->rows, *columns = allocate(n, sizeof *columns);
    emc_vec *row = emc_vec_new(n);
    sparse_builder builder;
    sparse_builder_init(&builder, n, sparse_entries(Q) + n);
    for (long i = 0; i < n; i++)
        add_kernel_row(&builder, columns, row->entry, Q, i, target->prob.numerator, rule);
    sparse_mat *kernel = sparse_builder_finish(&builder, n);
    emc_chain *K = chain_from_stochastic(target->support, kernel, &target->prob);
    K->has_target = true;
    sparse_release(kernel);
    emc_vec_release(row);
    deallocate(columns);
    return K;
}

/* The builder holds the proposals that stay in the support, and is cleared. */
static emc_status finish_sampler(emc_chain **K, const emc_dist *target, sparse_builder *proposals,
                                 emc_acceptance rule, emc_context *ctx)
{
    sparse_mat *Q = sparse_builder_finish(proposals, target->prob.length);
    emc_status status = require_within(ctx, EMC_MAX_STATES, (double)Q->rows, "the sampler");
    if (status == EMC_OK && sparse_entries(Q) == 0)
        status = fail(ctx, "no proposal ever lands in the target's support, of values such as %s",
                      label_brief(emc_space_label(target->support, 0)).text);
    if (status == EMC_OK)
        *K = accept_or_reject(target, Q, rule);
    sparse_release(Q);
    return status;
}

static void propose(sparse_builder *proposals, const emc_dist *target, const emc_label *value,
                    const fmpz_t weight)
{
    long j = emc_space_find(target->support, value);
    if (j >= 0)
        sparse_builder_add(proposals, j, weight);
}

emc_status emc_metropolis(emc_chain **K, const emc_dist *target, emc_dist *const *proposal,
                          emc_acceptance rule, emc_context *ctx)
{
    sparse_builder proposals;
    sparse_builder_init(&proposals, target->prob.length, 0);
    for (long i = 0; i < target->prob.length; i++) {
        const emc_dist *law = proposal[i];
        for (long k = 0; k < law->prob.length; k++)
            propose(&proposals, target, emc_space_label(law->support, k), law->prob.numerator + k);
        sparse_builder_end_row(&proposals, law->prob.denominator);
    }
    return finish_sampler(K, target, &proposals, rule, ctx);
}

emc_status emc_metropolis_chain(emc_chain **K, const emc_dist *target, emc_chain *proposal,
                                emc_acceptance rule, emc_context *ctx)
{
    sparse_mat *Q;
    emc_status status = chain_matrix(&Q, proposal, ctx);
    if (status != EMC_OK)
        return status;
    sparse_builder proposals;
    sparse_builder_init(&proposals, target->prob.length, sparse_entries(Q));
    for (long i = 0; i < target->prob.length; i++) {
        const emc_label *value = emc_space_label(target->support, i);
        long row = emc_space_find(proposal->states, value);
        if (row < 0) {
            sparse_builder_clear(&proposals);
            return fail(ctx, "the target's value %s is not a state of the proposal",
                        label_brief(value).text);
        }
        for (long k = Q->start[row]; k < Q->start[row + 1]; k++)
            propose(&proposals, target, emc_space_label(proposal->states, Q->column[k]),
                    Q->weight + k);
        sparse_builder_end_row(&proposals, Q->denominator + row);
    }
    return finish_sampler(K, target, &proposals, rule, ctx);
}
