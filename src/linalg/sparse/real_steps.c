#include "linalg/sparse/real_steps.h"

#include "base/memory.h"

#include <string.h>

/* For each link in turn, a bundle holds its coefficient, its totals and its weights. */
static long link_size(const operator_link *link)
{
    return 1 + link->factor->rows + sparse_entries(link->factor);
}

static long bundle_size(const linear_operator *A)
{
    long size = 0;
    for (long l = 0; l < A->links; l++)
        size += link_size(A->link + l);
    return size;
}

computation *operator_bundle(const linear_operator *A)
{
    computation *bundle = computation_bundle(bundle_size(A));
    scalar *next = bundle->input;
    for (const operator_link *link = A->link; link < A->link + A->links; link++) {
        scalar_set(next++, link->coefficient);
        for (long i = 0; i < link->factor->rows; i++)
            scalar_set(next++, sparse_total(link->factor, i));
        for (long k = 0; k < sparse_entries(link->factor); k++)
            scalar_set(next++, sparse_weight(link->factor, k));
    }
    return bundle;
}

typedef struct {
    linear_operator A;
    bool forward;
    long steps;
    long *offset; /* of each node's vector in one array, and then the length of that */
    long *values; /* of each link in the bundle */
} journey;

static journey *journey_new(const linear_operator *A, bool forward, long steps)
{
    journey *j = allocate(1, sizeof *j);
    *j = (journey){.forward = forward,
                   .steps = steps,
                   .offset = allocate(A->nodes + 1, sizeof(long)),
                   .values = allocate(A->links + 1, sizeof(long))};
    operator_init_series(&j->A, A, 1);
    for (long l = 0; l < A->links; l++) {
        j->offset[A->link[l].from + 1] = A->link[l].factor->rows;
        j->offset[A->link[l].to + 1] = A->link[l].factor->columns;
        j->values[l + 1] = j->values[l] + link_size(A->link + l);
    }
    for (long node = 0; node < A->nodes; node++)
        j->offset[node + 1] += j->offset[node];
    return j;
}

static void journey_free(void *data)
{
    journey *j = data;
    operator_clear(&j->A);
    deallocate(j->offset);
    deallocate(j->values);
    deallocate(j);
}

static long first_node(const journey *j)
{
    return j->forward ? 0 : j->A.nodes - 1;
}

static long last_node(const journey *j)
{
    return j->A.nodes - 1 - first_node(j);
}

/* Adds the image of x under a link, whose numbers are at `value`, to y. */
static void flow(void *y, const void *x, const sparse_mat *F, const void *value, bool forward,
                 field *K)
{
    void *share = K->new_array(2, K), *term = element(K, share, 1);
    const void *weight = element(K, value, 1 + F->rows);
    for (long i = 0; i < F->rows; i++) {
        K->div(share, value, element(K, value, 1 + i), K);
        if (forward)
            K->mul(term, share, element(K, x, i), K);
        else
            field_set_small(term, 0, K);
        for (long k = F->start[i]; k < F->start[i + 1]; k++) {
            if (forward)
                K->addmul(element(K, y, F->column[k]), term, element(K, weight, k), K);
            else
                K->addmul(term, element(K, weight, k), element(K, x, F->column[k]), K);
        }
        if (!forward)
            K->addmul(element(K, y, i), share, term, K);
    }
    K->free_array(share, 2, K);
}

static void run_steps(void *y, routine_arguments given, field *K)
{
    const journey *j = given.of->data;
    long size = j->offset[j->A.nodes];
    for (long step = 0; step < j->steps; step++) {
        void *at = K->new_array(size, K);
        for (long k = 0; k < j->A.links; k++) {
            operator_passage way = operator_passage_at(&j->A, j->forward, k);
            const void *x = way.source != first_node(j) ? element(K, at, j->offset[way.source])
                            : step == 0                 ? given.input
                                                        : y;
            flow(element(K, at, j->offset[way.target]), x, way.link->factor,
                 element(K, given.shared, j->values[way.link - j->A.link]), j->forward, K);
        }
        for (long i = 0; i < given.of->outputs; i++)
            K->set(element(K, y, i), element(K, at, j->offset[last_node(j)] + i), K);
        K->free_array(at, size, K);
    }
}

static void spread(bool *to, const bool *from, const sparse_mat *F, bool forward)
{
    for (long i = 0; i < F->rows; i++)
        for (long k = F->start[i]; k < F->start[i + 1]; k++)
            to[forward ? F->column[k] : i] |= from[forward ? i : F->column[k]];
}

/* Marks the entries of the result that some entry of x leads to; the others are 0 for certain. */
static void find_support(bool *support, const journey *j, const vector *x)
{
    long size = j->offset[j->A.nodes],
         length = j->offset[last_node(j) + 1] - j->offset[last_node(j)];
    OWNED(deallocate) bool *at = allocate(size, sizeof *at);
    bool *first = at + j->offset[first_node(j)], *last = at + j->offset[last_node(j)];
    for (long i = 0; i < x->length; i++)
        first[i] = !scalar_is_zero(vector_weight(x, i));
    for (long step = 1;; step++) {
        for (long k = 0; k < j->A.links; k++) {
            operator_passage way = operator_passage_at(&j->A, j->forward, k);
            spread(at + j->offset[way.target], at + j->offset[way.source], way.link->factor,
                   j->forward);
        }
        memcpy(support, last, length);
        if (step == j->steps || memcmp(first, last, length) == 0)
            return;
        memset(at, 0, size);
        memcpy(first, support, length);
    }
}

void real_steps(vector *y, const linear_operator *A, computation *bundle, const vector *x,
                bool forward, long steps)
{
    static const routine stepping = {
        .run = run_steps, .is_rational = true, .free_data = journey_free};
    long length = forward ? operator_columns(A) : operator_rows(A);
    OWNED(computation_release) computation *own_bundle = bundle ? NULL : operator_bundle(A);
    OWNED(computation_release)
    computation *c = computation_new((computation_plan){
        .routine = &stepping,
        .data = journey_new(A, forward, steps),
        .shared = bundle ? bundle : own_bundle,
        .inputs = x->length,
        .outputs = length,
        .cost = (double)steps * (double)bundle_size(A),
    });
    for (long i = 0; i < x->length; i++)
        scalar_set(c->input + i, vector_weight(x, i));
    OWNED(deallocate) bool *support = allocate(length, sizeof *support);
    OWNED(deallocate) scalar *views = scalars_new(length);
    find_support(support, c->data, x);
    for (long i = 0; i < length; i++)
        if (support[i])
            views[i] = computation_output(c, i);
    vector_from_weights(y, views, length, vector_scale(x));
}
