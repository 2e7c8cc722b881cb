/* Eliminating a state leaves the chain that is watched on the others alone. Its transitions are
 * sums of products of probabilities, and the pivot, 1 less the chance of staying, is found as the
 * sum of the chances of going. So nothing cancels, and a pivot is positive because some way out, or
 * to the anchor, is always left. The column of ones that an anchor adds is carried along apart. */
#include "linalg/solve/gth.h"

#include "base/memory.h"
#include "linalg/solve/ordering.h"

enum { STAYS = -1, LEAVES = -2 };

/* The inputs are each member's total and then its weights. */
typedef struct {
    ordering order;
    bool is_anchored;
    long *first;  /* input of each member, and then their count */
    long *target; /* by input: the rank that a weight leads to, or STAYS or LEAVES */
} layout;

static void layout_free(void *data)
{
    layout *plan = data;
    ordering_clear(&plan->order);
    deallocate(plan->first);
    deallocate(plan->target);
    deallocate(plan);
}
DEFINE_OWNED(layout_free)

/* The outputs. For k from start[r] on, `up` goes from r to later[k], and `down` is what goes back,
 * over the pivot. `ones` is the anchor's column, or without one the chance of leaving the set. */
typedef struct {
    void *pivot, *ones, *up, *down;
} factors;

static factors factors_at(const void *values, const ordering *order, const field *K)
{
    long n = order->size;
    return (factors){element(K, values, 0), element(K, values, n), element(K, values, 2 * n),
                     element(K, values, 2 * n + order->start[n])};
}

/* The place of s in the list of r, which has it, from place k on. */
static long find_later(const ordering *order, long r, long s, long k)
{
    for (long end = order->start[r + 1]; order->later[k] != s;) {
        long middle = k + (end - k + 1) / 2;
        if (middle < end && order->later[middle] <= s)
            k = middle;
        else
            end = middle;
    }
    return k;
}

static void *transition(const factors *F, const ordering *order, long from, long to, const field *K)
{
    long low = FLINT_MIN(from, to);
    long k = find_later(order, low, FLINT_MAX(from, to), order->start[low]);
    return element(K, from < to ? F->up : F->down, k);
}

static void load_rows(const factors *F, const layout *plan, const void *input, field *K)
{
    void *chance = K->new_array(1, K);
    for (long p = 0; p < plan->order.size; p++) {
        long r = plan->order.rank[p];
        void *ones = element(K, F->ones, r);
        field_set_small(ones, plan->is_anchored, K);
        for (long k = plan->first[p] + 1; k < plan->first[p + 1]; k++) {
            if (plan->target[k] == STAYS)
                continue;
            K->div(chance, element(K, input, k), element(K, input, plan->first[p]), K);
            void *sum = plan->target[k] == LEAVES
                            ? ones
                            : transition(F, &plan->order, r, plan->target[k], K);
            K->add(sum, sum, chance, K);
        }
    }
    K->free_array(chance, 1, K);
}

/* Each pair of r's neighbours gains the way through r, in both directions. */
static void eliminate(const factors *F, const ordering *order, long r, field *K)
{
    long begin = order->start[r], end = order->start[r + 1];
    for (long k = begin; k < end; k++) {
        void *down = element(K, F->down, k);
        K->div(down, down, element(K, F->pivot, r), K);
        K->addmul(element(K, F->ones, order->later[k]), down, element(K, F->ones, r), K);
    }
    for (long k = begin; k < end; k++) {
        long s = order->later[k], at = order->start[s];
        for (long m = k + 1; m < end; m++) {
            at = find_later(order, s, order->later[m], at);
            K->addmul(element(K, F->up, at), element(K, F->down, k), element(K, F->up, m), K);
            K->addmul(element(K, F->down, at++), element(K, F->down, m), element(K, F->up, k), K);
        }
    }
}

static void run_factor(void *output, routine_arguments given, field *K)
{
    const layout *plan = given.of->data;
    const ordering *order = &plan->order;
    const factors F = factors_at(output, order, K);
    load_rows(&F, plan, given.input, K);
    for (long r = 0; r < order->size; r++) {
        void *pivot = element(K, F.pivot, r);
        if (!plan->is_anchored || r == order->size - 1)
            K->set(pivot, element(K, F.ones, r), K);
        for (long k = order->start[r]; k < order->start[r + 1]; k++)
            K->add(pivot, pivot, element(K, F.up, k), K);
        eliminate(&F, order, r, K);
    }
}

emc_status gth_factor(computation **result, const markov_system *system, emc_context *ctx)
{
    static const routine factoring = {
        .run = run_factor, .free_data = layout_free, .is_rational = true};
    const sparse_mat *A = system->A;
    const state_set *set = &system->set;
    OWNED(layout_free) layout *owned = allocate(1, sizeof *owned);
    layout *plan = owned;
    TRY(ordering_init(&plan->order, system, ctx));
    plan->is_anchored = system->anchor != NO_ANCHOR;
    plan->first = allocate(set->size + 1, sizeof(long));
    for (long p = 0; p < set->size; p++)
        plan->first[p + 1] =
            plan->first[p] + 1 + A->start[set->member[p] + 1] - A->start[set->member[p]];
    plan->target = allocate(plan->first[set->size], sizeof(long));
    computation *c = *result = computation_new((computation_plan){
        .routine = &factoring,
        .data = TAKE(owned),
        .inputs = plan->first[set->size],
        .outputs = 2 * (set->size + plan->order.start[set->size]),
        .cost = plan->order.work,
    });
    for (long p = 0, next = 0; p < set->size; p++) {
        long i = set->member[p];
        scalar_set(c->input + next++, sparse_total(A, i));
        for (long k = A->start[i]; k < A->start[i + 1]; k++) {
            long j = A->column[k];
            plan->target[next] = j == i                 ? STAYS
                                 : set_contains(set, j) ? plan->order.rank[set->place[j]]
                                                        : LEAVES;
            scalar_set(c->input + next++, sparse_weight(A, k));
        }
    }
    return EMC_OK;
}

/* x[later] += factor x[r], and x[r] += the sum of factor x[later]. */
static void push(void *x, long r, const void *factor, const ordering *order, field *K)
{
    for (long k = order->start[r]; k < order->start[r + 1]; k++)
        K->addmul(element(K, x, order->later[k]), element(K, factor, k), element(K, x, r), K);
}

static void pull(void *x, long r, const void *factor, const ordering *order, field *K)
{
    for (long k = order->start[r]; k < order->start[r + 1]; k++)
        K->addmul(element(K, x, r), element(K, factor, k), element(K, x, order->later[k]), K);
}

/* x[to] -= ones[r] x[from], if there is an anchor and r is not that. */
static void take_ones(void *x, long to, long from, long r, const factors *F, const layout *plan,
                      field *K)
{
    if (!plan->is_anchored || r == plan->order.size - 1)
        return;
    void *product = K->new_array(1, K);
    K->mul(product, element(K, F->ones, r), element(K, x, from), K);
    K->sub(element(K, x, to), element(K, x, to), product, K);
    K->free_array(product, 1, K);
}

void gth_substitute(void *values, const computation *factored, const void *outputs, solve_side side,
                    field *K)
{
    const layout *plan = factored->data;
    const ordering *order = &plan->order;
    const factors F = factors_at(outputs, order, K);
    long n = order->size;
    void *x = K->new_array(n, K);
    for (long p = 0; p < n; p++)
        K->set(element(K, x, order->rank[p]), element(K, values, p), K);
    for (long r = 0; r < n; r++) {
        if (side == SOLVE_LEFT) {
            K->div(element(K, x, r), element(K, x, r), element(K, F.pivot, r), K);
            take_ones(x, n - 1, r, r, &F, plan, K);
        }
        push(x, r, side == SOLVE_LEFT ? F.up : F.down, order, K);
    }
    for (long r = n - 1; r >= 0; r--) {
        pull(x, r, side == SOLVE_LEFT ? F.down : F.up, order, K);
        if (side == SOLVE_RIGHT) {
            take_ones(x, r, n - 1, r, &F, plan, K);
            K->div(element(K, x, r), element(K, x, r), element(K, F.pivot, r), K);
        }
    }
    for (long p = 0; p < n; p++)
        K->set(element(K, values, p), element(K, x, order->rank[p]), K);
    K->free_array(x, n, K);
}

double gth_work(const computation *factored)
{
    return ((const layout *)factored->data)->order.work;
}

static void substitute(void *output, routine_arguments given, solve_side side, field *K)
{
    for (long p = 0; p < given.of->inputs; p++)
        K->set(element(K, output, p), element(K, given.input, p), K);
    gth_substitute(output, given.of->shared, given.shared, side, K);
}

static void run_left(void *output, routine_arguments given, field *K)
{
    substitute(output, given, SOLVE_LEFT, K);
}

static void run_right(void *output, routine_arguments given, field *K)
{
    substitute(output, given, SOLVE_RIGHT, K);
}

void gth_solve(vector *x, computation *factored, solve_side side)
{
    static const routine solving[] = {[SOLVE_LEFT] = {.run = run_left, .is_rational = true},
                                      [SOLVE_RIGHT] = {.run = run_right, .is_rational = true}};
    OWNED(computation_release)
    computation *c = computation_new((computation_plan){.routine = solving + side,
                                                        .shared = factored,
                                                        .inputs = x->length,
                                                        .outputs = x->length,
                                                        .cost = (double)factored->outputs});
    OWNED(deallocate) scalar *views = scalars_new(x->length);
    for (long p = 0; p < x->length; p++)
        scalar_set(c->input + p, vector_weight(x, p));
    for (long p = 0; p < x->length; p++)
        views[p] = computation_output(c, p);
    vector_from_weights(x, views, x->length, vector_scale(x));
}
