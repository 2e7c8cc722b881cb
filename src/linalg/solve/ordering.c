#include "linalg/solve/ordering.h"

#include "base/memory.h"
#include "linalg/solve/fronts.h"

static emc_status find_fronts(front_tree *tree, const markov_system *system, emc_context *ctx)
{
    enum { BITS_IN_A_BALL = 512 };
    const sparse_mat *A = system->A;
    const state_set *set = &system->set;
    long entries = 0;
    for (long p = 0; p < set->size; p++)
        entries += A->start[set->member[p] + 1] - A->start[set->member[p]];
    OWNED(deallocate) long *start = allocate(set->size + 1, sizeof *start);
    OWNED(deallocate) int32_t *column = allocate(entries + 1, sizeof *column);
    for (long p = 0, next = 0; p < set->size; start[++p] = next)
        for (long i = set->member[p], k = A->start[i]; k < A->start[i + 1]; k++)
            if (A->column[k] != i && set_contains(set, A->column[k]))
                column[next++] = (int32_t)set->place[A->column[k]];
    front_options options = {.last = system->anchor == NO_ANCHOR ? ANY_LAST : system->anchor,
                             .cell_bits = BITS_IN_A_BALL};
    return front_tree_init(tree, &(sparse_pattern){set->size, start, column}, options, ctx);
}

emc_status ordering_init(ordering *order, const markov_system *system, emc_context *ctx)
{
    long size = system->set.size;
    *order = (ordering){.size = size,
                        .rank = allocate(size, sizeof(long)),
                        .start = allocate(size + 1, sizeof(long))};
    SCOPED(front_tree_clear) front_tree tree = {0};
    TRY(find_fronts(&tree, system, ctx));
    for (long p = 0; p < size; p++)
        order->rank[p] = tree.rank[p];
    long *next = order->later = allocate((long)tree.cells / 2 + 1, sizeof(long));
    for (const front *f = tree.front; f < tree.front + tree.count; f++) {
        for (long r = f->first, end = r + f->pivots; r < end; r++) {
            for (long s = r + 1; s < end; s++)
                *next++ = s;
            for (long k = 0; k < f->neighbours; k++)
                *next++ = tree.later[f->at + k];
            order->start[r + 1] = next - order->later;
            double degree = (double)(order->start[r + 1] - order->start[r]);
            order->work += degree * degree + 1;
        }
    }
    return EMC_OK;
}

void ordering_clear(ordering *order)
{
    deallocate(order->rank);
    deallocate(order->start);
    deallocate(order->later);
}
