#include "linalg/solve/fronts.h"

#include "base/memory.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <suitesparse/amd.h>

static const char factors_name[] = "the factors of the linear system";

static emc_status find_ranks(int32_t *rank, const sparse_pattern *pattern, long last,
                             emc_context *ctx)
{
    long n = pattern->size;
    OWNED(deallocate) int *start = allocate(n + 1, sizeof *start);
    OWNED(deallocate) int *order = allocate(n, sizeof *order);
    for (long i = 0; i <= n; i++)
        start[i] = (int)pattern->start[i];
    if (pattern->start[n] > INT_MAX ||
        amd_order((int)n, start, pattern->column, order, NULL, NULL) < AMD_OK)
        return require_within(ctx, EMC_MAX_MEMORY, INFINITY, factors_name);
    for (long k = 0, r = 0; k < n; k++)
        rank[order[k]] = (int32_t)(order[k] == last ? n - 1 : r++);
    return EMC_OK;
}

static void list_entries(front_tree *tree, const sparse_pattern *pattern)
{
    long n = pattern->size, *start = tree->entry_start = allocate(n + 2, sizeof *start);
    tree->entry = reallocate(NULL, pattern->start[n] + 1, sizeof *tree->entry);
    for (long i = 0; i < n; i++) {
        for (long k = pattern->start[i]; k < pattern->start[i + 1]; k++) {
            int32_t row = tree->rank[i], column = tree->rank[pattern->column[k]];
            start[(row < column ? row : column) + 2]++;
        }
    }
    for (long r = 0; r < n; r++)
        start[r + 2] += start[r + 1];
    for (long i = 0; i < n; i++) {
        for (long k = pattern->start[i]; k < pattern->start[i + 1]; k++) {
            int32_t row = tree->rank[i], column = tree->rank[pattern->column[k]];
            tree->entry[start[(row < column ? row : column) + 1]++] =
                (ranked_entry){k, row < column ? column : row, row < column};
        }
    }
}

/* The front that is being built, and the pivot that may join it. */
typedef struct {
    front_tree *tree;
    long front_capacity, later_capacity, used;
    int32_t *waiting; /* by rank: the closed fronts whose first neighbour it is, as siblings */
    int32_t *mark;    /* by rank: the last front to list it, plus 1 */
    int32_t *list;    /* the open front's neighbours, some of which have become its pivots */
    long listed;
    double zeros;
} front_builder;

static void include(front_builder *b, int32_t r)
{
    if (b->mark[r] != b->tree->count)
        b->list[b->listed++] = r;
    b->mark[r] = (int32_t)b->tree->count;
}

/* The later neighbours of a pivot are its own and those that its children pass on. */
static void include_neighbours(front_builder *b, long r)
{
    const front_tree *tree = b->tree;
    for (long k = tree->entry_start[r]; k < tree->entry_start[r + 1]; k++)
        include(b, tree->entry[k].other);
    for (int32_t c = b->waiting[r]; c != NO_FRONT; c = tree->front[c].sibling)
        for (long k = 1; k < tree->front[c].neighbours; k++)
            include(b, tree->later[tree->front[c].at + k]);
}

static void add_pivot(front_builder *b, long r)
{
    front *fronts = b->tree->front, *open = fronts + b->tree->count - 1;
    open->pivots++;
    for (int32_t c = b->waiting[r], next; c != NO_FRONT; c = next) {
        next = fronts[c].sibling;
        fronts[c].parent = (int32_t)(open - fronts);
        fronts[c].sibling = open->child;
        open->child = c;
    }
}

/* Each neighbour that r brings is a zero beside each earlier pivot. */
static bool try_joining(front_builder *b, long r, bool may_pad)
{
    enum { FREE_ZEROS = 16, CELLS_PER_ZERO = 16 };
    if (b->mark[r] != b->tree->count)
        return false;
    long before = b->listed;
    double pivots = b->tree->front[b->tree->count - 1].pivots;
    include_neighbours(b, r);
    double zeros = b->zeros + pivots * (double)(b->listed - before);
    if (zeros > (may_pad ? FREE_ZEROS + pivots * (double)b->listed / CELLS_PER_ZERO : 0)) {
        b->listed = before;
        return false;
    }
    b->zeros = zeros;
    add_pivot(b, r);
    return true;
}

static void open_front(front_builder *b, long r)
{
    front_tree *tree = b->tree;
    tree->front = reserve(tree->front, &b->front_capacity, tree->count + 1, sizeof *tree->front);
    tree->front[tree->count++] = (front){(int32_t)r, 0, 0, NO_FRONT, NO_FRONT, NO_FRONT, b->used};
    b->listed = 0;
    b->zeros = 0;
    include_neighbours(b, r);
    add_pivot(b, r);
}

static int ascending(const void *a, const void *b)
{
    return *(const int32_t *)a - *(const int32_t *)b;
}

static void sort_ranks(int32_t *rank, long count)
{
    enum { FEW = 64 };
    if (count > FEW)
        qsort(rank, count, sizeof *rank, ascending);
    for (long k = 1; count <= FEW && k < count; k++) {
        int32_t moving = rank[k];
        long at = k;
        for (; at > 0 && rank[at - 1] > moving; at--)
            rank[at] = rank[at - 1];
        rank[at] = moving;
    }
}

static void close_front(front_builder *b)
{
    front_tree *tree = b->tree;
    front *f = tree->front + tree->count - 1;
    tree->later =
        reserve(tree->later, &b->later_capacity, b->used + b->listed + 1, sizeof(int32_t));
    for (long k = 0; k < b->listed; k++)
        if (b->list[k] >= f->first + f->pivots)
            tree->later[f->at + f->neighbours++] = b->list[k];
    sort_ranks(tree->later + f->at, f->neighbours);
    b->used += f->neighbours;
    if (f->neighbours > 0) {
        f->sibling = b->waiting[tree->later[f->at]];
        b->waiting[tree->later[f->at]] = (int32_t)(tree->count - 1);
    }
    double k = f->pivots, t = f->neighbours;
    tree->cells += k * (k + 2 * t);
    tree->work += k * (k * k / 3 + k * t + t * t);
}

emc_status front_tree_init(front_tree *tree, const sparse_pattern *pattern, front_options options,
                           emc_context *ctx)
{
    long n = pattern->size;
    *tree = (front_tree){.size = n, .rank = allocate(n, sizeof *tree->rank)};
    TRY(find_ranks(tree->rank, pattern, options.last, ctx));
    list_entries(tree, pattern);
    OWNED(deallocate) int32_t *room = allocate(3 * n, sizeof *room);
    front_builder b = {tree, .waiting = room, .mark = room + n, .list = room + 2 * n};
    for (long r = 0; r < n; r++)
        b.waiting[r] = NO_FRONT;
    for (long r = 0; r < n;) {
        open_front(&b, r++);
        while (r < n && try_joining(&b, r, options.may_pad))
            r++;
        close_front(&b);
        TRY(require_within(ctx, EMC_MAX_MEMORY, tree->cells * (double)options.cell_bits / CHAR_BIT,
                           factors_name));
    }
    return EMC_OK;
}

void front_tree_clear(front_tree *tree)
{
    deallocate(tree->rank);
    deallocate(tree->front);
    deallocate(tree->later);
    deallocate(tree->entry_start);
    deallocate(tree->entry);
    *tree = (front_tree){0};
}
