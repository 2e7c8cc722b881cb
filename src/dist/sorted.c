/* Putting the values of a distribution in order. */
#include "base/memory.h"
#include "base/sort.h"
#include "dist/dist.h"

static emc_status compare_values(int *order, const emc_label *a, const emc_label *b,
                                 emc_context *ctx)
{
    if (label_kind(a) != EMC_LABEL_TUPLE)
        return scalar_compare(order, label_scalar(a), label_scalar(b), ctx);
    *order = 0;
    for (long i = 0; *order == 0 && i < tuple_length(a); i++)
        TRY(compare_values(order, tuple_item(a, i), tuple_item(b, i), ctx));
    return EMC_OK;
}

static emc_status compare_outcomes(int *order, long i, long j, const void *support,
                                   emc_context *ctx)
{
    return compare_values(order, emc_space_label(support, i), emc_space_label(support, j), ctx);
}

emc_status dist_sorted(emc_dist **sorted, const emc_dist *d, emc_context *ctx)
{
    OWNED(deallocate) long *index = allocate(d->prob.length, sizeof *index);
    TRY(sort_indices(index, d->prob.length, compare_outcomes, d->support, ctx));
    DIST_BUILDER(builder);
    for (long k = 0; k < d->prob.length; k++)
        dist_builder_add(&builder, emc_space_label(d->support, index[k]),
                         vector_weight(&d->prob, index[k]));
    *sorted = dist_builder_finish(&builder);
    return EMC_OK;
}
