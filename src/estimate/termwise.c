/* Conditioning an observable on a summary of the same state. */
#include "estimate/fresh.h"

#include "base/memory.h"

emc_vec *block_weights(const vector *v, const emc_partition *g)
{
    emc_vec *sums = emc_vec_new(emc_space_size(g->values));
    for (long i = 0; i < g->size; i++)
        scalar_add(sums->at + g->block[i], sums->at[g->block[i]], vector_weight(v, i));
    return sums;
}

emc_vec *block_means(const vector *f, const vector *weights, const emc_partition *g)
{
    OWNED(emc_vec_release) emc_vec *mass = block_weights(weights, g);
    emc_vec *means = emc_vec_new(mass->length);
    for (long i = 0; i < g->size; i++)
        scalar_addmul(means->at + g->block[i], vector_weight(weights, i), vector_weight(f, i));
    for (long b = 0; b < means->length; b++) {
        scalar_mul(mass->at + b, mass->at[b], vector_scale(f));
        if (!scalar_is_zero(mass->at[b]))
            scalar_div(means->at + b, means->at[b], mass->at[b]);
    }
    return means;
}

emc_vec *block_variances(const vector *f, const vector *weights, const emc_partition *g)
{
    VECTOR(squares);
    vector_multiply(&squares, f, f);
    OWNED(emc_vec_release) emc_vec *means = block_means(f, weights, g);
    emc_vec *variances = block_means(&squares, weights, g);
    for (long b = 0; b < means->length; b++) {
        scalar_square(means->at + b, means->at[b]);
        scalar_sub(variances->at + b, variances->at[b], means->at[b]);
    }
    return variances;
}

emc_mat *block_moments(const vector *f, const vector *pi, const emc_partition *g)
{
    OWNED(emc_vec_release) emc_vec *mass = block_weights(pi, g);
    OWNED(emc_vec_release) emc_vec *means = block_means(f, pi, g);
    OWNED(emc_vec_release) emc_vec *variances = block_variances(f, pi, g);
    emc_mat *blocks = emc_mat_new(mass->length, 3);
    for (long b = 0; b < mass->length; b++) {
        scalar_div(mat_at(blocks, b, 0), mass->at[b], vector_scale(pi));
        scalar_set(mat_at(blocks, b, 1), means->at[b]);
        scalar_set(mat_at(blocks, b, 2), variances->at[b]);
    }
    return blocks;
}

void spread_over_states(vector *v, const emc_vec *by_block, const emc_partition *g)
{
    vector_from_vec(v, by_block);
    vector_gather(v, v, g->block, g->size);
}

/* The first block in which every weight is 0, or -1. */
static long weightless_block(const vector *weights, const emc_partition *g)
{
    long blocks = emc_space_size(g->values), b = 0;
    OWNED(deallocate) bool *has_weight = allocate(blocks, sizeof *has_weight);
    for (long i = 0; i < g->size; i++)
        has_weight[g->block[i]] |= !scalar_is_zero(vector_weight(weights, i));
    while (b < blocks && has_weight[b])
        b++;
    return b < blocks ? b : -1;
}

emc_status require_weighty_blocks(emc_context *ctx, const vector *pi, const emc_partition *g)
{
    long block = weightless_block(pi, g);
    if (block < 0)
        return EMC_OK;
    return fail(ctx, "cannot condition on the summary being %s: its stationary probability is 0",
                label_brief(emc_space_label(g->values, block)).text);
}

static emc_status conditional_moment(emc_vec **moments, emc_chain *P, const emc_vec *f,
                                     const emc_partition *g, bool variance, emc_context *ctx)
{
    const vector *pi;
    TRY(require_vector(ctx, f, P->size, "the observable"));
    TRY(require_partition(ctx, g, P->size));
    TRY(chain_pi(&pi, P, ctx));
    TRY(require_weighty_blocks(ctx, pi, g));
    VECTOR(values);
    vector_from_vec(&values, f);
    OWNED(emc_vec_release)
    emc_vec *by_block = (variance ? block_variances : block_means)(&values, pi, g);
    *moments = emc_vec_new(P->size);
    for (long i = 0; i < P->size; i++)
        scalar_set((*moments)->at + i, by_block->at[g->block[i]]);
    return EMC_OK;
}

emc_status emc_cond_mean(emc_vec **means, emc_chain *P, const emc_vec *f, const emc_partition *g,
                         emc_context *ctx)
{
    return conditional_moment(means, P, f, g, false, ctx);
}

emc_status emc_cond_variance(emc_vec **variances, emc_chain *P, const emc_vec *f,
                             const emc_partition *g, emc_context *ctx)
{
    return conditional_moment(variances, P, f, g, true, ctx);
}

/* A stationary run never shows a value of probability 0, so it needs no mean given one. */
emc_status emc_termwise(emc_estimator **conditioned, emc_estimator *e, emc_partition *g,
                        emc_context *ctx)
{
    const vector *pi;
    TRY(require_finite_estimator(ctx, e, "a summary of states"));
    TRY(require_partition(ctx, g, e->chain->size));
    TRY(chain_pi(&pi, e->chain, ctx));
    if (e->start)
        TRY(require_weighty_blocks(ctx, pi, g));
    VECTOR(h);
    OWNED(emc_vec_release) emc_vec *means = block_means(e->f->f, pi, g);
    spread_over_states(&h, means, g);
    TRY(estimator_replace_terms(conditioned, e, &h, ctx));
    (*conditioned)->has_gaps = weightless_block(pi, g) >= 0;
    (*conditioned)->term_summary = emc_partition_retain(g);
    return EMC_OK;
}
