/* Probabilities under a distribution, and comparisons of two. */
#include "base/memory.h"
#include "dist/dist.h"

emc_space *emc_dist_support(const emc_dist *d)
{
    return d->support;
}

emc_vec *emc_dist_probs(const emc_dist *d)
{
    return vector_to_vec(&d->prob, NULL);
}

/* The probabilities that e gives to the values of d. */
static void align(vector *on_support, const emc_dist *d, const emc_dist *e)
{
    OWNED(deallocate) long *place = allocate(d->prob.length, sizeof *place);
    for (long i = 0; i < d->prob.length; i++)
        place[i] = emc_space_find(e->support, emc_space_label(d->support, i));
    vector_gather(on_support, &e->prob, place, d->prob.length);
}

emc_status dist_equal(bool *equal, const emc_dist *d, const emc_dist *e, emc_context *ctx)
{
    *equal = false;
    if (d->prob.length != e->prob.length)
        return EMC_OK;
    VECTOR(on_support);
    align(&on_support, d, e);
    return vector_equal(equal, &d->prob, &on_support, ctx);
}

emc_status dist_prob(scalar *p, const emc_dist *d, const emc_label *value, emc_context *ctx)
{
    long i = emc_space_find(d->support, value);
    if (i < 0 && !space_has_shape(d->support, value))
        return fail(ctx, "%s is not of the same kind and shape as any value, such as %s",
                    label_brief(value).text, label_brief(emc_space_label(d->support, 0)).text);
    scalar_div(p, i < 0 ? SCALAR_ZERO : vector_weight(&d->prob, i), vector_scale(&d->prob));
    return EMC_OK;
}

void dist_event_prob(scalar *p, const emc_dist *d, const bool *event)
{
    VECTOR(indicator);
    vector_indicator(&indicator, event, d->prob.length);
    vector_dot(p, &d->prob, &indicator);
}

/* Refuses two laws whose values differ in kind or shape: comparing them is a slip. */
static emc_status require_comparable(emc_context *ctx, const emc_dist *d, const emc_dist *e)
{
    const emc_label *of_d = emc_space_label(d->support, 0), *of_e = emc_space_label(e->support, 0);
    if (space_has_shape(e->support, of_d) || space_has_shape(d->support, of_e))
        return EMC_OK;
    for (long i = 0; i < d->prob.length; i++)
        if (emc_space_find(e->support, emc_space_label(d->support, i)) >= 0)
            return EMC_OK;
    return fail(ctx, "the distributions have values of different kinds or shapes: %s and %s",
                label_brief(of_d).text, label_brief(of_e).text);
}

/* Off the support of d, it has no excess over e. */
emc_status dist_tv(scalar *distance, const emc_dist *d, const emc_dist *e, emc_context *ctx)
{
    TRY(require_comparable(ctx, d, e));
    VECTOR(on_support);
    VECTOR(difference);
    align(&on_support, d, e);
    vector_set(&difference, &d->prob);
    vector_subtract(&difference, &on_support);
    return vector_excess(distance, &difference, ctx);
}

emc_status vec_tv(scalar *distance, const emc_vec *p, const emc_vec *q, emc_context *ctx)
{
    TRY(require_probabilities(ctx, p, p->length, "the first list"));
    TRY(require_probabilities(ctx, q, p->length, "the second list"));
    VECTOR(difference);
    VECTOR(second);
    vector_from_vec(&difference, p);
    vector_from_vec(&second, q);
    vector_subtract(&difference, &second);
    return vector_excess(distance, &difference, ctx);
}
