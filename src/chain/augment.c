/* The chain of a state and a fresh draw. Its step forgets z, moves x and draws z again, so it is
 * stored as three sparse factors however many pairs there are. */
#include "chain/parts.h"

#include "dist/dist.h"

typedef struct {
    emc_space *pairs;
    sparse_builder forget, emit;
} pair_builder;

static void pair_builder_clear(pair_builder *builder)
{
    sparse_builder_clear(&builder->forget);
    sparse_builder_clear(&builder->emit);
    emc_space_release(builder->pairs);
}

/* Adds the pairs of x, which is state i of the base chain. */
static emc_status add_pairs(pair_builder *builder, long i, emc_label *x, const emc_dist *law,
                            emc_context *ctx)
{
    long first = emc_space_size(builder->pairs);
    TRY(require_chain_size(ctx, (double)first + law->prob.length, 0));
    for (long k = 0; k < law->prob.length; k++) {
        OWNED(emc_label_release)
        emc_label *pair = emc_label_tuple((emc_label *[]){x, emc_space_label(law->support, k)}, 2);
        TRY(require_label_size(ctx, pair));
        space_intern(builder->pairs, pair);
        sparse_builder_put(&builder->emit, first + k, vector_weight(&law->prob, k));
        sparse_builder_put(&builder->forget, i, SCALAR_ONE);
        sparse_builder_close_row(&builder->forget, SCALAR_ONE);
    }
    sparse_builder_close_row(&builder->emit, vector_scale(&law->prob));
    return EMC_OK;
}

static emc_chain *finish_pairs(pair_builder *builder, emc_chain *P)
{
    augmentation parts = {
        .base = emc_chain_retain(P),
        .forget = sparse_builder_finish(&builder->forget, P->size),
        .emit = sparse_builder_finish(&builder->emit, emc_space_size(builder->pairs)),
    };
    OPERATOR(forget);
    OPERATOR(emit);
    linear_operator step;
    operator_init_sparse(&forget, parts.forget);
    operator_init_sparse(&emit, parts.emit);
    operator_init_product(&step, (const linear_operator *[]){&forget, &P->step, &emit}, 3);
    emc_chain *J = chain_from_operator(builder->pairs, &step, NULL);
    J->augmented = parts;
    chain_inherit_invented(J, P);
    return J;
}

emc_status emc_augment(emc_chain **J, emc_chain *P, emc_kernel_fn *draw, void *data,
                       emc_context *ctx)
{
    SCOPED(pair_builder_clear) pair_builder builder = {.pairs = emc_space_range(0)};
    sparse_builder_init(&builder.forget, P->size, P->size);
    sparse_builder_init(&builder.emit, P->size, P->size);
    for (long i = 0; i < P->size; i++) {
        emc_label *x = emc_space_label(P->states, i);
        OWNED(emc_dist_release) emc_dist *law = NULL;
        TRY(call_kernel(&law, draw, x, data, ctx));
        TRY(add_pairs(&builder, i, x, law, ctx));
    }
    *J = finish_pairs(&builder, P);
    return EMC_OK;
}
