#include "linalg/solve/ordering.h"

#include "base/memory.h"
#include "linalg/solve/pivot_queue.h"

#include <stdlib.h>

typedef struct {
    long *item;
    long count, capacity;
} neighbours;

/* The graph on the members that are left. */
typedef struct {
    long size, anchor;
    neighbours *of;
    long *seen, stamp; /* seen[v] is the stamp once v is in the list being rebuilt */
    pivot_queue queue;
} graph;

static void append(neighbours *list, long v)
{
    list->item = reserve(list->item, &list->capacity, list->count + 1, sizeof *list->item);
    list->item[list->count++] = v;
}

/* Rids v's list of repeats, of v and of `gone`, adds what is new in `more`, and queues v anew. */
static void rebuild(graph *g, long v, long gone, const neighbours *more)
{
    neighbours *list = g->of + v;
    long count = list->count;
    g->seen[v] = g->seen[gone] = ++g->stamp;
    list->count = 0;
    for (long k = 0; k < count + more->count; k++) {
        long w = k < count ? list->item[k] : more->item[k - count];
        if (g->seen[w] != g->stamp)
            append(list, w);
        g->seen[w] = g->stamp;
    }
    if (v != g->anchor)
        pivot_queue_set(&g->queue, v, list->count);
}

static void graph_init(graph *g, const markov_system *system)
{
    const sparse_mat *A = system->A;
    const state_set *set = &system->set;
    *g = (graph){.size = set->size,
                 .anchor = system->anchor,
                 .of = allocate(set->size, sizeof *g->of),
                 .seen = allocate(set->size, sizeof *g->seen)};
    pivot_queue_init(&g->queue, set->size);
    for (long p = 0; p < set->size; p++) {
        for (long k = A->start[set->member[p]]; k < A->start[set->member[p] + 1]; k++) {
            if (set_contains(set, A->column[k])) {
                append(g->of + p, set->place[A->column[k]]);
                append(g->of + set->place[A->column[k]], p);
            }
        }
    }
    for (long p = 0; p < set->size; p++)
        rebuild(g, p, p, &(neighbours){0});
}

static void graph_clear(graph *g)
{
    for (long v = 0; v < g->size; v++)
        deallocate(g->of[v].item);
    deallocate(g->of);
    deallocate(g->seen);
    pivot_queue_clear(&g->queue);
}

static int ascending(const void *a, const void *b)
{
    return (*(const long *)a > *(const long *)b) - (*(const long *)a < *(const long *)b);
}

emc_status ordering_init(ordering *order, const markov_system *system, emc_context *ctx)
{
    enum { BITS_IN_A_BALL = 512 };
    long size = system->set.size, capacity = 0;
    *order = (ordering){.size = size,
                        .rank = allocate(size, sizeof(long)),
                        .start = allocate(size + 1, sizeof(long))};
    SCOPED(graph_clear) graph g;
    graph_init(&g, system);
    for (long r = 0; r < size; r++) {
        long v = pivot_queue_pop(&g.queue);
        v = v < 0 ? system->anchor : v;
        const neighbours *around = g.of + v;
        order->rank[v] = r;
        order->start[r + 1] = order->start[r] + around->count;
        order->work += (double)around->count * (double)around->count + 1;
        TRY(require_room(ctx, 2.0 * (double)order->start[r + 1], BITS_IN_A_BALL,
                         "the factors of the linear system"));
        order->later = reserve(order->later, &capacity, order->start[r + 1] + 1, sizeof(long));
        for (long k = 0; k < around->count; k++) {
            order->later[order->start[r] + k] = around->item[k];
            rebuild(&g, around->item[k], v, around);
        }
    }
    for (long k = 0; k < order->start[size]; k++)
        order->later[k] = order->rank[order->later[k]];
    for (long r = 0; r < size; r++)
        qsort(order->later + order->start[r], order->start[r + 1] - order->start[r], sizeof(long),
              ascending);
    return EMC_OK;
}

void ordering_clear(ordering *order)
{
    deallocate(order->rank);
    deallocate(order->start);
    deallocate(order->later);
}
