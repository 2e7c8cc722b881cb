/* Making a chain with a latent. */
#include "latent/chain.h"

#include "base/memory.h"

static emc_latent_chain *latent_chain_new(emc_space *values)
{
    emc_latent_chain *J = allocate(1, sizeof *J);
    J->references = 1;
    J->count = emc_space_size(values);
    J->values = emc_space_retain(values);
    return J;
}

emc_latent_chain *emc_latent_augment(emc_chain *P, emc_latent *const *draw)
{
    emc_latent_chain *J = latent_chain_new(P->states);
    J->base = emc_chain_retain(P);
    J->draw = allocate(J->count, sizeof *J->draw);
    for (long x = 0; x < J->count; x++)
        J->draw[x] = emc_latent_retain(draw[x]);
    return J;
}

static emc_label *two_blocks(long dimension)
{
    emc_label *blocks[] = {tuple_new(1), tuple_new(dimension - 1)}, *both = tuple_new(2);
    for (long i = 0; i < dimension; i++)
        tuple_give(blocks[i > 0], i - (i > 0), label_small(i));
    for (int b = 0; b < 2; b++)
        tuple_give(both, b, tuple_seal(blocks[b]));
    return tuple_seal(both);
}

static emc_status require_two_blocks(emc_context *ctx, const scan_plan *plan)
{
    long d = plan->dimension;
    bool are_two = plan->blocks == 2;
    for (long i = 0; i < d && are_two; i++)
        are_two = plan->member[i] == (plan->member[0] == (i == 0)) &&
                  plan->member[d + i] != plan->member[i];
    if (are_two)
        return EMC_OK;
    return fail(ctx, "the sampler needs two blocks of positive weight, in either order: the "
                     "continuous variable, and all the finite ones");
}

emc_status emc_mixture_gibbs(emc_latent_chain **G, emc_mixture *target, const emc_scan *scan,
                             emc_context *ctx)
{
    long dimension = mixture_dimension(target);
    if (dimension < 2)
        return fail(ctx, "the sampler needs a finite variable beside the continuous one");
    OWNED(emc_label_release) emc_label *usual = two_blocks(dimension);
    OWNED(emc_latent_chain_release) emc_latent_chain *made = latent_chain_new(target->values);
    OWNED(emc_mat_release) emc_mat *ones = NULL;
    emc_scan how = scan ? *scan : (emc_scan){0};
    how.blocks = how.blocks ? how.blocks : usual;
    made->target = emc_mixture_retain(target);
    TRY(scan_plan_init(&made->plan, &how, dimension, ctx));
    TRY(require_two_blocks(ctx, &made->plan));
    TRY(mixture_conditionals(&made->conditionals, target, ctx));
    TRY(mixture_moments(&made->marginal, &ones, target, 0, ctx));
    *G = TAKE(made);
    return EMC_OK;
}

emc_latent_chain *emc_latent_chain_retain(emc_latent_chain *J)
{
    J->references++;
    return J;
}

void emc_latent_chain_release(emc_latent_chain *J)
{
    if (!J || --J->references > 0)
        return;
    polynomial_spaces_free(J->spaces);
    for (long x = 0; J->draw && x < J->count; x++)
        emc_latent_release(J->draw[x]);
    deallocate(J->draw);
    emc_chain_release(J->base);
    emc_mixture_release(J->target);
    emc_mat_release(J->conditionals);
    vector_clear(&J->marginal);
    scan_plan_clear(&J->plan);
    emc_space_release(J->values);
    deallocate(J);
}

emc_status latent_chain_pi(const vector **pi, emc_latent_chain *J, emc_context *ctx)
{
    *pi = &J->marginal;
    return J->base ? chain_pi(pi, J->base, ctx) : EMC_OK;
}

emc_status latent_chain_moments(emc_mat **M, const emc_latent_chain *J, long degree,
                                emc_context *ctx)
{
    VECTOR(marginal);
    if (J->target)
        return mixture_moments(&marginal, M, J->target, degree, ctx);
    TRY(require_room(ctx, (double)J->count * ((double)degree + 1), 0, "the moments"));
    OWNED(emc_mat_release) emc_mat *moments = emc_mat_new(J->count, degree + 1);
    for (long x = 0; x < J->count; x++)
        TRY(latent_moments(mat_at(moments, x, 0), J->draw[x], degree, ctx));
    *M = TAKE(moments);
    return EMC_OK;
}
