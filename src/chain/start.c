/* The law of X_0. */
#include "chain/chain.h"

#include "base/memory.h"
#include "dist/dist.h"

/* The first value of the law that is not a state, or NULL. */
static const emc_label *find_stranger(const emc_chain *P, const emc_dist *law)
{
    for (long k = 0; k < law->prob.length; k++)
        if (emc_space_find(P->states, emc_space_label(law->support, k)) < 0)
            return emc_space_label(law->support, k);
    return NULL;
}

/* The ways to read a law as a start: on the states, or on those of the chain that P augments. */
static long count_readings(const emc_chain *P, const emc_dist *law)
{
    long readings = 0;
    for (; P; P = P->augmented.base)
        readings += !find_stranger(P, law);
    return readings;
}

static void place_law(vector *start, const emc_chain *P, const emc_dist *law)
{
    if (find_stranger(P, law)) {
        place_law(start, P->augmented.base, law);
        sparse_apply_left(start, start, P->augmented.emit);
        return;
    }
    OWNED(deallocate) long *state = allocate(law->prob.length, sizeof *state);
    for (long k = 0; k < law->prob.length; k++)
        state[k] = emc_space_find(P->states, emc_space_label(law->support, k));
    vector_scatter(start, &law->prob, state, P->size);
}

/* The value to blame is one that is no state of the chain whose states have its shape. */
static emc_status refuse_start(emc_context *ctx, const emc_chain *P, const emc_dist *law)
{
    while (P->augmented.base && !space_has_shape(P->states, emc_space_label(law->support, 0)))
        P = P->augmented.base;
    return fail(ctx, "%s is not a state of the chain", label_brief(find_stranger(P, law)).text);
}

emc_status emc_start_from(emc_vec **start, const emc_chain *P, const emc_dist *law,
                          emc_context *ctx)
{
    long readings = count_readings(P, law);
    if (readings == 0)
        return refuse_start(ctx, P, law);
    if (readings > 1) {
        context_set_invalid(ctx, "the start is ambiguous: %s is both a pair [x, z] and an x",
                            label_brief(emc_space_label(law->support, 0)).text);
        context_hint(ctx, "give it as a list of probabilities");
        return EMC_INVALID;
    }
    VECTOR(placed);
    place_law(&placed, P, law);
    *start = vector_to_vec(&placed, NULL);
    return EMC_OK;
}

emc_status emc_start_at(emc_vec **start, const emc_chain *P, emc_label *state, emc_context *ctx)
{
    OWNED(emc_dist_release) emc_dist *point = emc_dist_point(state);
    return emc_start_from(start, P, point, ctx);
}

emc_status chain_start(vector *law, emc_chain *P, const emc_vec *start, emc_context *ctx)
{
    const vector *pi = NULL;
    TRY(start ? require_probabilities(ctx, start, P->size, "the start") : chain_pi(&pi, P, ctx));
    if (start)
        vector_from_vec(law, start);
    else
        vector_set(law, pi);
    return EMC_OK;
}
