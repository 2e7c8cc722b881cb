/* Making distributions, and making them from one another. */
#include "dist/dist.h"

#include "base/memory.h"

/* Takes over the support, and its weights, which are positive. */
static emc_dist *dist_adopt(emc_space *support, vector weights)
{
    emc_dist *d = allocate(1, sizeof *d);
    *d = (emc_dist){1, support, weights};
    vector_normalise(&d->prob);
    return d;
}

void dist_builder_add(dist_builder *builder, emc_label *value, scalar weight)
{
    if (scalar_is_zero(weight))
        return;
    if (!builder->support)
        builder->support = emc_space_range(0);
    long size = emc_space_size(builder->support), i = space_intern(builder->support, value);
    if (i == size) {
        builder->weight = reserve(builder->weight, &builder->capacity, size + 1, sizeof(scalar));
        builder->weight[i] = SCALAR_ZERO;
    }
    scalar_add(builder->weight + i, builder->weight[i], weight);
}

void dist_builder_clear(dist_builder *builder)
{
    if (builder->support)
        scalars_free(builder->weight, emc_space_size(builder->support));
    emc_space_release(builder->support);
    *builder = (dist_builder){0};
}

emc_dist *dist_builder_finish(dist_builder *builder)
{
    vector weights = {0};
    vector_from_weights(&weights, builder->weight, emc_space_size(builder->support), SCALAR_ONE);
    emc_dist *d = dist_adopt(emc_space_retain(builder->support), weights);
    dist_builder_clear(builder);
    return d;
}

emc_dist *dist_from_weights(emc_space *labels, const vector *weights)
{
    long positive = 0;
    while (positive < weights->length && !scalar_is_zero(vector_weight(weights, positive)))
        positive++;
    if (positive == weights->length) {
        vector copy = {0};
        vector_set(&copy, weights);
        return dist_adopt(emc_space_retain(labels), copy);
    }
    DIST_BUILDER(builder);
    for (long i = 0; i < weights->length; i++)
        dist_builder_add(&builder, emc_space_label(labels, i), vector_weight(weights, i));
    space_set_names(builder.support, emc_space_names(labels));
    return dist_builder_finish(&builder);
}

/* NULL weights are all 1. */
static emc_dist *gather(const emc_label *values, const vector *weights)
{
    DIST_BUILDER(builder);
    for (long i = 0; i < tuple_length(values); i++)
        dist_builder_add(&builder, tuple_item(values, i),
                         weights ? vector_weight(weights, i) : SCALAR_ONE);
    return dist_builder_finish(&builder);
}

emc_status emc_dist_new(emc_dist **d, const emc_label *values, const emc_vec *weights,
                        emc_context *ctx)
{
    TRY(require_tuple(ctx, values, "the values"));
    if (tuple_length(values) == 0)
        return fail(ctx, "a distribution needs at least one value");
    VECTOR(scaled);
    if (weights) {
        TRY(require_weights(ctx, weights, tuple_length(values), "the weights"));
        vector_from_vec(&scaled, weights);
    }
    *d = gather(values, weights ? &scaled : NULL);
    return EMC_OK;
}

emc_dist *emc_dist_point(emc_label *value)
{
    emc_space *support = emc_space_range(0);
    vector certain = {0};
    space_intern(support, value);
    vector_uniform(&certain, 1);
    return dist_adopt(support, certain);
}

emc_dist *emc_dist_retain(emc_dist *d)
{
    d->references++;
    return d;
}

void emc_dist_release(emc_dist *d)
{
    if (!d || --d->references > 0)
        return;
    emc_space_release(d->support);
    vector_clear(&d->prob);
    deallocate(d);
}

emc_status emc_dist_condition(emc_dist **given, const emc_dist *d, const bool *event,
                              emc_context *ctx)
{
    DIST_BUILDER(builder);
    for (long i = 0; i < d->prob.length; i++)
        if (event[i])
            dist_builder_add(&builder, emc_space_label(d->support, i), vector_weight(&d->prob, i));
    if (!builder.support)
        return fail(ctx, "the condition has probability 0");
    space_set_names(builder.support, emc_space_names(d->support));
    *given = dist_builder_finish(&builder);
    return EMC_OK;
}

emc_status emc_dist_map(emc_dist **image, const emc_dist *d, const emc_label *images,
                        emc_context *ctx)
{
    TRY(require_tuple(ctx, images, "the images"));
    if (tuple_length(images) != d->prob.length)
        return fail(ctx, "there are %ld images for %ld values", tuple_length(images),
                    d->prob.length);
    *image = gather(images, &d->prob);
    return EMC_OK;
}

static emc_label *tuple_with(const emc_label *tuple, emc_label *last)
{
    emc_label *longer = tuple_new(tuple_length(tuple) + 1);
    for (long i = 0; i < tuple_length(tuple); i++)
        tuple_give(longer, i, label_retain(tuple_item(tuple, i)));
    tuple_give(longer, tuple_length(tuple), label_retain(last));
    return tuple_seal(longer);
}

/* Checks the model and the size of its extension, and finds a scale for the new variable. */
static emc_status plan_extension(scalar *common, const emc_dist *d, emc_dist *const *next,
                                 emc_context *ctx)
{
    double values = 0, items = 0;
    scalar_set(common, SCALAR_ONE);
    for (long i = 0; i < d->prob.length; i++) {
        const emc_label *value = emc_space_label(d->support, i);
        if (label_kind(value) != EMC_LABEL_TUPLE)
            return fail(ctx, "the values of a joint model must be lists, and %s is not one",
                        label_brief(value).text);
        values += (double)next[i]->prob.length;
        items += (double)next[i]->prob.length * (double)(label_weight(value) + 2);
        scalar_include_divisor(common, vector_scale(&next[i]->prob));
    }
    double bits = (double)(scalar_bits(*common) + scalar_bits(vector_scale(&d->prob)));
    TRY(require_room(ctx, items, 0, "the joint distribution"));
    return require_room(ctx, values, bits, "the joint distribution");
}

emc_status emc_dist_extend(emc_dist **longer, const emc_dist *d, emc_dist *const *next,
                           emc_context *ctx)
{
    SCALAR(common);
    SCALAR(share);
    SCALAR(weight);
    DIST_BUILDER(builder);
    TRY(plan_extension(&common, d, next, ctx));
    for (long i = 0; i < d->prob.length; i++) {
        scalar_divexact(&share, common, vector_scale(&next[i]->prob));
        scalar_mul(&share, share, vector_weight(&d->prob, i));
        for (long k = 0; k < next[i]->prob.length; k++) {
            OWNED(emc_label_release)
            emc_label *value =
                tuple_with(emc_space_label(d->support, i), emc_space_label(next[i]->support, k));
            scalar_mul(&weight, share, vector_weight(&next[i]->prob, k));
            dist_builder_add(&builder, value, weight);
        }
    }
    *longer = dist_builder_finish(&builder);
    return EMC_OK;
}
