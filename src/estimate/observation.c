#include "estimate/observation.h"

#include "base/memory.h"

emc_status observation_init(observation *seen, const emc_chain *P, const emc_partition *g,
                            const emc_label *values, emc_context *ctx)
{
    TRY(require_partition(ctx, g, P->size));
    TRY(require_tuple(ctx, values, "the observed values"));
    if (tuple_length(values) == 0)
        return fail(ctx, "at least one value must be observed");
    *seen = (observation){g, tuple_length(values), allocate(tuple_length(values), sizeof(long))};
    for (long t = 0; t < seen->length; t++) {
        const emc_label *value = tuple_item(values, t);
        seen->block[t] = emc_space_find(g->values, value);
        if (seen->block[t] < 0 && !space_has_shape(g->values, value))
            return fail(ctx, "observed value %ld is %s, but the summary has values such as %s", t,
                        label_brief(value).text, label_brief(emc_space_label(g->values, 0)).text);
    }
    return EMC_OK;
}

void observation_clear(observation *seen)
{
    deallocate(seen->block);
}

emc_status fail_impossible(emc_context *ctx, const char *what)
{
    return fail(ctx, "%s have probability 0, so nothing can be conditioned on them", what);
}

emc_status require_possible(emc_context *ctx, const vector *probabilities, const char *what)
{
    bool is_zero;
    TRY(vector_find_zeros(&is_zero, probabilities, ctx));
    return is_zero ? fail_impossible(ctx, what) : EMC_OK;
}

emc_status require_path_room(emc_context *ctx, const linear_operator *step, double count,
                             double steps, const char *what)
{
    long bits = 0;
    for (long k = 0; k < step->links; k++)
        bits = FLINT_MAX(bits, sparse_bits(step->link[k].factor) - 1);
    return require_room(ctx, count, (operator_is_rational(step) ? steps : 1) * (double)bits, what);
}
