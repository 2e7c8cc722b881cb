/* Which blocks can come next depends only on the set of states that a path leaves possible, so
 * paths are counted by that set, as in the subset construction of automata. Every path goes on, so
 * the count never falls. */
#include "estimate/summary_paths.h"

#include "base/memory.h"

typedef struct {
    emc_space *sets; /* tuples of state indices */
    long *paths;     /* that lead to each */
    long count, capacity, total;
} path_counts;

#define PATH_COUNTS(name) SCOPED(counts_clear) path_counts name = {.sets = emc_space_range(0)}

static void counts_clear(path_counts *counts)
{
    emc_space_release(counts->sets);
    deallocate(counts->paths);
}

static void counts_add(path_counts *counts, emc_label *set, long paths)
{
    long k = space_intern(counts->sets, set);
    counts->paths = reserve(counts->paths, &counts->capacity, k + 1, sizeof *counts->paths);
    if (k == counts->count)
        counts->paths[counts->count++] = 0;
    counts->paths[k] += paths;
    counts->total += paths;
    emc_label_release(set);
}

/* Splits the possible states by block; each part continues that many paths. */
static emc_status counts_split(path_counts *counts, const vector *possible, const emc_partition *g,
                               long paths, emc_context *ctx)
{
    TRY(vector_find_zeros(&(bool){0}, possible, ctx));
    long blocks = emc_space_size(g->values);
    OWNED(deallocate) tuple_builder *part = allocate(blocks, sizeof *part);
    for (long i = 0; i < possible->length; i++)
        if (!scalar_is_zero(vector_weight(possible, i)))
            tuple_builder_give(part + g->block[i], label_small(i));
    for (long b = 0; b < blocks; b++)
        if (part[b].length > 0)
            counts_add(counts, tuple_builder_finish(part + b), paths);
    return require_within(ctx, EMC_MAX_PATHS, (double)counts->total,
                          "the summary's possible paths");
}

static emc_status counts_step(path_counts *counts, filter *F, const emc_partition *g,
                              emc_context *ctx)
{
    PATH_COUNTS(next);
    VECTOR(possible);
    for (long k = 0; k < counts->count; k++) {
        const emc_label *set = emc_space_label(counts->sets, k);
        OWNED(deallocate) bool *is_member = allocate(g->size, sizeof *is_member);
        for (long m = 0; m < tuple_length(set); m++)
            is_member[label_small_value(tuple_item(set, m))] = true;
        vector_indicator(&possible, is_member, g->size);
        stepper_left(&possible, &F->steps);
        TRY(counts_split(&next, &possible, g, counts->paths[k], ctx));
    }
    path_counts last = *counts;
    *counts = next;
    next = last;
    return EMC_OK;
}

emc_status count_summary_paths(long *count, filter *F, const emc_partition *g, emc_context *ctx)
{
    PATH_COUNTS(counts);
    TRY(counts_split(&counts, F->first.at, g, 1, ctx));
    for (long t = 1; t < F->e->times.N; t++)
        TRY(counts_step(&counts, F, g, ctx));
    *count = counts.total;
    return EMC_OK;
}
