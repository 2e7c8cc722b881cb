/* Laws whose coordinates have names, and laws given the values of some coordinates. */
#include "dist/names.h"

#include "base/memory.h"

emc_status require_names(emc_context *ctx, emc_label *names)
{
    TRY(require_tuple(ctx, names, "the names"));
    OWNED(emc_space_release) emc_space *seen = emc_space_range(0);
    for (long i = 0; i < tuple_length(names); i++) {
        emc_label *name = tuple_item(names, i);
        if (label_kind(name) != EMC_LABEL_STRING)
            return fail(ctx, "a name must be a string, not %s", label_brief(name).text);
        if (space_intern(seen, name) < i)
            return fail(ctx, "two coordinates are named %s", label_brief(name).text);
    }
    return EMC_OK;
}

static long coordinate_count(const emc_label *value)
{
    return label_kind(value) == EMC_LABEL_TUPLE ? tuple_length(value) : 1;
}

emc_status emc_dist_named(emc_dist **named, const emc_dist *d, emc_label *names, emc_context *ctx)
{
    TRY(require_names(ctx, names));
    OWNED(emc_space_release) emc_space *support = emc_space_range(0);
    for (long i = 0; i < d->prob.length; i++) {
        emc_label *value = emc_space_label(d->support, i);
        if (coordinate_count(value) != tuple_length(names))
            return fail(ctx, "the value %s needs %ld names, one for each coordinate, not %ld",
                        label_brief(value).text, coordinate_count(value), tuple_length(names));
        space_intern(support, value);
    }
    space_set_names(support, names);
    *named = dist_from_weights(support, &d->prob);
    return EMC_OK;
}

static emc_status find_name(long *index, const emc_label *name, const emc_label *names,
                            emc_context *ctx)
{
    for (*index = 0; names && *index < tuple_length(names); ++*index)
        if (emc_label_equal(tuple_item(names, *index), name))
            return EMC_OK;
    context_set_invalid(ctx, "no coordinate is named %s", label_brief(name).text);
    if (names)
        context_hint(ctx, "the names are %s", label_brief(names).text);
    else
        context_hint(ctx, "give its index, or give the law names with names=[...]");
    return EMC_INVALID;
}

static emc_status find_coordinate(long *index, const emc_label *which, const emc_label *names,
                                  long dimension, emc_context *ctx)
{
    if (label_kind(which) == EMC_LABEL_STRING)
        return find_name(index, which, names, ctx);
    *index = label_is_small(which) ? label_small_value(which) : -1;
    if (*index < 0 || *index >= dimension)
        return fail(ctx, "%s, in the indices, is not one of the coordinates 0..%ld",
                    label_brief(which).text, dimension - 1);
    return EMC_OK;
}

emc_status observed_init(observed_values *seen, long dimension, const emc_label *names,
                         const emc_label *coordinates, const emc_label *values, emc_context *ctx)
{
    TRY(require_tuple(ctx, coordinates, "the indices"));
    TRY(require_tuple(ctx, values, "the values"));
    long count = tuple_length(coordinates);
    if (tuple_length(values) != count)
        return fail(ctx, "%ld coordinates are observed, but %ld values are given", count,
                    tuple_length(values));
    *seen = (observed_values){dimension, allocate(dimension, sizeof *seen->value)};
    for (long k = 0, i; k < count; k++) {
        const emc_label *which = tuple_item(coordinates, k);
        TRY(find_coordinate(&i, which, names, dimension, ctx));
        if (seen->value[i])
            return fail(ctx, "coordinate %s comes twice in the indices", label_brief(which).text);
        seen->value[i] = tuple_item(values, k);
    }
    if (count == dimension)
        return fail(ctx, "all %ld coordinates are observed, so none is left", count);
    return EMC_OK;
}

void observed_clear(observed_values *seen)
{
    deallocate(seen->value);
}

bool observed_agree(const observed_values *seen, const emc_label *tuple)
{
    for (long i = 0; i < seen->dimension; i++)
        if (seen->value[i] && !emc_label_equal(seen->value[i], tuple_item(tuple, i)))
            return false;
    return true;
}

emc_label *observed_remove(const observed_values *seen, const emc_label *tuple)
{
    if (!tuple)
        return NULL;
    tuple_builder rest = {0};
    for (long i = 0; i < seen->dimension; i++)
        if (!seen->value[i])
            tuple_builder_give(&rest, label_retain(tuple_item(tuple, i)));
    return tuple_builder_finish(&rest);
}

/* A value that its coordinate never takes is more likely a slip than an observation. */
emc_status refuse_observed(const observed_values *seen, const emc_space *values,
                           const emc_label *names, emc_context *ctx)
{
    for (long i = 0; i < seen->dimension; i++) {
        OWNED(emc_space_release) emc_space *taken = emc_space_range(0);
        for (long k = 0; seen->value[i] && k < emc_space_size(values); k++)
            space_intern(taken, tuple_item(emc_space_label(values, k), i));
        if (!seen->value[i] || emc_space_find(taken, seen->value[i]) >= 0)
            continue;
        OWNED(emc_label_release) emc_label *listed = space_to_tuple(taken);
        context_set_invalid(ctx, "coordinate %s is never %s",
                            label_brief(names ? tuple_item(names, i) : label_small(i)).text,
                            label_brief(seen->value[i]).text);
        context_hint(ctx, "its values are %s", label_brief(listed).text);
        return EMC_INVALID;
    }
    return fail(ctx, "the observed values have probability 0 together");
}

static emc_status require_tuples(emc_context *ctx, const emc_space *values, long dimension)
{
    for (long k = 0; k < emc_space_size(values); k++) {
        const emc_label *value = emc_space_label(values, k);
        if (label_kind(value) != EMC_LABEL_TUPLE || tuple_length(value) != dimension)
            return fail(ctx, "observe needs values that are lists of one length, and %s is not",
                        label_brief(value).text);
    }
    return EMC_OK;
}

emc_status emc_dist_observe(emc_dist **given, const emc_dist *d, const emc_label *coordinates,
                            const emc_label *values, emc_context *ctx)
{
    const emc_label *names = emc_space_names(d->support);
    long dimension = coordinate_count(emc_space_label(d->support, 0));
    OBSERVED_VALUES(seen);
    DIST_BUILDER(builder);
    TRY(require_tuples(ctx, d->support, dimension));
    TRY(observed_init(&seen, dimension, names, coordinates, values, ctx));
    for (long k = 0; k < d->prob.length; k++) {
        const emc_label *value = emc_space_label(d->support, k);
        if (!observed_agree(&seen, value))
            continue;
        OWNED(emc_label_release) emc_label *rest = observed_remove(&seen, value);
        dist_builder_add(&builder, rest, vector_weight(&d->prob, k));
    }
    if (!builder.support)
        return refuse_observed(&seen, d->support, names, ctx);
    OWNED(emc_label_release) emc_label *left = observed_remove(&seen, names);
    space_set_names(builder.support, left);
    *given = dist_builder_finish(&builder);
    return EMC_OK;
}
