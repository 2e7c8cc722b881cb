#include "base/memory.h"
#include "label/space.h"

emc_partition *emc_partition_new(const emc_label *shown)
{
    if (label_kind(shown) != EMC_LABEL_TUPLE)
        return NULL;
    emc_partition *g = allocate(1, sizeof *g);
    g->references = 1;
    g->size = tuple_length(shown);
    g->block = allocate(g->size, sizeof *g->block);
    g->values = emc_space_range(0);
    for (long i = 0; i < g->size; i++)
        g->block[i] = space_intern(g->values, tuple_item(shown, i));
    return g;
}

emc_partition *emc_partition_retain(emc_partition *g)
{
    g->references++;
    return g;
}

void emc_partition_release(emc_partition *g)
{
    if (!g || --g->references > 0)
        return;
    emc_space_release(g->values);
    deallocate(g->block);
    deallocate(g);
}

emc_space *emc_partition_values(const emc_partition *g)
{
    return g->values;
}

long emc_partition_block(const emc_partition *g, long i)
{
    return i >= 0 && i < g->size ? g->block[i] : -1;
}

emc_status require_partition(emc_context *ctx, const emc_partition *g, long size)
{
    if (g->size != size)
        return fail(ctx, "the summary has %ld entries, but there are %ld states", g->size, size);
    return EMC_OK;
}

/* Blocks are numbered in first-seen order, so equal groupings have equal numbers. */
bool partition_same_grouping(const emc_partition *g, const emc_partition *h)
{
    bool same = g->size == h->size;
    for (long i = 0; i < g->size && same; i++)
        same = g->block[i] == h->block[i];
    return same;
}
