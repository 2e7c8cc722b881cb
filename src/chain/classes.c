/* Communicating classes and periods, found in the network of factors without forming a matrix.
 *
 * The graph has a vertex for each index of each node, and an edge for each entry of each link. The
 * last node is identified with the first, whose vertices 0..n-1 are the states. As no weight is
 * negative, P^t(i, j) > 0 exactly when a walk from i to j enters a state t times. So the classes
 * are the strongly connected components, cut down to the states. Every vertex leads on to some
 * state, so a class is closed exactly when no edge leaves its component. */
#include "chain/parts.h"

#include "base/memory.h"

#include <flint/ulong_extras.h>
#include <stdlib.h>

/* The first vertex of each node; returns the number of vertices. */
static long number_vertices(long *first, const linear_operator *A)
{
    for (long l = 0; l < A->links; l++)
        first[A->link[l].from + 1] = A->link[l].factor->rows;
    for (long node = 1; node < A->nodes; node++)
        first[node] += first[node - 1];
    long vertices = first[A->nodes - 1];
    first[A->nodes - 1] = 0;
    return vertices;
}

static void init_network_graph(digraph *g, const linear_operator *A)
{
    long *first = allocate(A->nodes, sizeof *first);
    long edges = 0;
    for (long l = 0; l < A->links; l++)
        edges += sparse_entries(A->link[l].factor);
    digraph_init(g, number_vertices(first, A), edges);
    for (long l = 0; l < A->links; l++) {
        const sparse_mat *F = A->link[l].factor;
        for (long i = 0; i < F->rows; i++)
            g->start[first[A->link[l].from] + i] += F->start[i + 1] - F->start[i];
    }
    for (long v = 0; v < g->vertices; v++)
        g->start[v + 1] += g->start[v];
    for (long l = 0; l < A->links; l++) {
        const sparse_mat *F = A->link[l].factor;
        long *end = g->start + first[A->link[l].from], offset = first[A->link[l].to];
        for (long i = 0; i < F->rows; i++) {
            end[i] -= F->start[i + 1] - F->start[i];
            long *head = g->head + end[i];
            for (long k = F->start[i]; k < F->start[i + 1]; k++)
                *head++ = offset + F->column[k];
        }
    }
    deallocate(first);
}

/* Turns the component of each vertex into its class, or -1 where a component holds no state. */
static long number_classes(long *class_of, const digraph *g, long states)
{
    long count = 0;
    long *number = allocate(digraph_components(class_of, g), sizeof *number);
    for (long v = 0; v < g->vertices; v++) {
        if (v < states && number[class_of[v]] == 0)
            number[class_of[v]] = ++count;
        class_of[v] = number[class_of[v]] - 1;
    }
    deallocate(number);
    return count;
}

static void find_closed(chain_classes *classes, const digraph *g)
{
    const long *class_of = classes->class_of;
    classes->is_closed = allocate(classes->count, sizeof(bool));
    for (long c = 0; c < classes->count; c++)
        classes->is_closed[c] = true;
    for (long v = 0; classes->count > 1 && v < g->vertices; v++)
        for (long k = g->start[v]; class_of[v] >= 0 && k < g->start[v + 1]; k++)
            if (class_of[g->head[k]] != class_of[v])
                classes->is_closed[class_of[v]] = false;
    classes->closed = allocate(classes->count, sizeof(long));
    for (long c = 0; c < classes->count; c++)
        if (classes->is_closed[c])
            classes->closed[classes->closed_count++] = c;
}

const chain_classes *chain_get_classes(emc_chain *P)
{
    if (P->classes)
        return P->classes;
    digraph g;
    init_network_graph(&g, &P->step);
    chain_classes *classes = P->classes = allocate(1, sizeof *classes);
    classes->class_of = allocate(g.vertices, sizeof(long));
    classes->count = number_classes(classes->class_of, &g, P->size);
    find_closed(classes, &g);
    digraph_clear(&g);
    grouping_init(&classes->states, classes->class_of, P->size, classes->count);
    classes->place = grouping_places(&classes->states, P->size);
    return classes;
}

void chain_classes_free(chain_classes *classes)
{
    if (!classes)
        return;
    grouping_clear(&classes->states);
    deallocate(classes->class_of);
    deallocate(classes->place);
    deallocate(classes->is_closed);
    deallocate(classes->closed);
    deallocate(classes->period);
    deallocate(classes);
}

/* A search from the root gives each vertex of its component a time: 1 plus the steps along some
 * walk to it. The length of a closed walk is the sum of its edges' discrepancies from those times,
 * and each discrepancy is the difference of two closed walks' lengths. So the gcds agree. */
static long component_period(const digraph *g, const emc_chain *P, long root, long *time,
                             long *queue)
{
    const long *class_of = P->classes->class_of;
    long period = 0, count = 0;
    time[root] = 1;
    queue[count++] = root;
    for (long q = 0; q < count && period != 1; q++) {
        long v = queue[q];
        for (long k = g->start[v]; k < g->start[v + 1]; k++) {
            long w = g->head[k], arrival = time[v] + (w < P->size);
            if (class_of[w] != class_of[v])
                continue;
            if (time[w] == 0) {
                time[w] = arrival;
                queue[count++] = w;
            } else if (time[w] != arrival) {
                period = (long)n_gcd(labs(arrival - time[w]), period);
            }
        }
    }
    return period;
}

const long *chain_periods(emc_chain *P)
{
    const chain_classes *classes = chain_get_classes(P);
    if (classes->period)
        return classes->period;
    digraph g;
    init_network_graph(&g, &P->step);
    long *time = allocate(g.vertices, sizeof *time), *queue = allocate(g.vertices, sizeof *queue);
    long *period = allocate(classes->count, sizeof *period);
    for (long c = 0; c < classes->count; c++)
        period[c] = component_period(&g, P, class_members(classes, c)[0], time, queue);
    deallocate(time);
    deallocate(queue);
    digraph_clear(&g);
    return P->classes->period = period;
}

long emc_class_count(emc_chain *P)
{
    return chain_get_classes(P)->count;
}

long emc_class_of(emc_chain *P, long state)
{
    return state >= 0 && state < P->size ? chain_get_classes(P)->class_of[state] : -1;
}

bool emc_class_is_closed(emc_chain *P, long index)
{
    return index >= 0 && index < emc_class_count(P) && P->classes->is_closed[index];
}

bool emc_irreducible(emc_chain *P)
{
    return emc_class_count(P) == 1;
}

static emc_label *class_tuple(const emc_chain *P, long c)
{
    return space_select(P->states, class_members(P->classes, c), class_size(P->classes, c));
}

emc_label *emc_classes(emc_chain *P)
{
    const chain_classes *classes = chain_get_classes(P);
    emc_label *tuple = tuple_new(classes->count);
    for (long c = 0; c < classes->count; c++)
        tuple_give(tuple, c, class_tuple(P, c));
    return tuple_seal(tuple);
}

emc_label *emc_closed_classes(emc_chain *P)
{
    const chain_classes *classes = chain_get_classes(P);
    emc_label *tuple = tuple_new(classes->closed_count);
    for (long k = 0; k < classes->closed_count; k++)
        tuple_give(tuple, k, class_tuple(P, classes->closed[k]));
    return tuple_seal(tuple);
}

static emc_status refuse_closed_classes(emc_context *ctx, const emc_chain *P, const char *effect,
                                        const char *hint)
{
    enum { MOST_NAMED = 4 };
    long count = P->classes->closed_count;
    text_buffer names = {0};
    for (long k = 0; k < count && k < MOST_NAMED; k++) {
        emc_label *members = class_tuple(P, P->classes->closed[k]);
        text_printf(&names, "%s%s", k > 0 ? ", " : "", label_brief(members).text);
        emc_label_release(members);
    }
    context_set_invalid(ctx, "%s, as the chain has %ld closed classes: %s%s", effect, count,
                        text_view(&names), count > MOST_NAMED ? ", ..." : "");
    context_hint(ctx, "%s", hint);
    text_clear(&names);
    return EMC_INVALID;
}

emc_status require_one_closed_class(emc_context *ctx, emc_chain *P)
{
    TRY(require_no_invented_row(ctx, P));
    if (chain_get_classes(P)->closed_count == 1)
        return EMC_OK;
    return refuse_closed_classes(ctx, P, "the stationary law is not unique",
                                 "stationaries gives the law of each, and limit the one that a "
                                 "start leads to");
}

emc_status require_irreducible(emc_context *ctx, emc_chain *P, const char *what)
{
    const chain_classes *classes = chain_get_classes(P);
    if (classes->count == 1)
        return EMC_OK;
    long closed = classes->closed[0], other = closed == 0 ? 1 : 0;
    return fail(ctx, "%s needs an irreducible chain, but state %s never leads to state %s", what,
                chain_state_brief(P, class_members(classes, closed)[0]).text,
                chain_state_brief(P, class_members(classes, other)[0]).text);
}

emc_status emc_period(long *period, emc_chain *P, emc_context *ctx)
{
    const chain_classes *classes = chain_get_classes(P);
    if (classes->closed_count > 1)
        return refuse_closed_classes(ctx, P, "the period depends on the state",
                                     "name a state, as in period(P, state=x)");
    *period = chain_periods(P)[classes->closed[0]];
    return EMC_OK;
}

emc_status emc_state_period(long *period, emc_chain *P, long state, emc_context *ctx)
{
    if (state < 0 || state >= P->size)
        return fail(ctx, "there is no state with index %ld", state);
    long found = chain_periods(P)[emc_class_of(P, state)];
    if (found == 0)
        return fail(ctx, "state %s has no period, as the chain never returns to it",
                    chain_state_brief(P, state).text);
    *period = found;
    return EMC_OK;
}
