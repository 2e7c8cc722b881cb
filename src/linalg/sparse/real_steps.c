#include "linalg/sparse/real_steps.h"

#include "base/memory.h"
#include "number/real/deferred.h"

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
    return operator_bundle_with(A, 0);
}

computation *operator_bundle_with(const linear_operator *A, long more)
{
    computation *bundle = computation_bundle(bundle_size(A) + more);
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

struct journey {
    linear_operator A;
    bool forward;
    long steps;
    long *offset; /* of each node's vector in one array, and then the length of that */
    long *values; /* of each link in the bundle */
};

journey *journey_new(const linear_operator *A, bool forward, long steps)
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

void journey_free(void *data)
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

/* y may be x. */
static void take_step(void *y, const void *x, const journey *j, const void *numbers, field *K)
{
    long size = j->offset[j->A.nodes], last = j->offset[last_node(j)];
    void *at = K->new_array(size, K);
    for (long k = 0; k < j->A.links; k++) {
        operator_passage way = operator_passage_at(&j->A, j->forward, k);
        flow(element(K, at, j->offset[way.target]),
             way.source == first_node(j) ? x : element(K, at, j->offset[way.source]),
             way.link->factor, element(K, numbers, j->values[way.link - j->A.link]), j->forward, K);
    }
    for (long i = last; i < j->offset[last_node(j) + 1]; i++)
        K->set(element(K, y, i - last), element(K, at, i), K);
    K->free_array(at, size, K);
}

static void run_steps(void *y, routine_arguments given, field *K)
{
    const journey *j = given.of->data;
    for (long step = 0; step < j->steps; step++)
        take_step(y, step == 0 ? given.input : y, j, given.shared, K);
}

void operator_form_in_field(void *matrix, long stride, const linear_operator *A,
                            const void *numbers, field *K)
{
    journey *j = journey_new(A, true, 1);
    for (long i = 0; i < operator_rows(A); i++) {
        void *row = element(K, matrix, i * stride);
        field_set_small(element(K, row, i), 1, K);
        take_step(row, row, j, numbers, K);
    }
    journey_free(j);
}

static void spread(bool *to, const bool *from, const sparse_mat *F, bool forward)
{
    for (long i = 0; i < F->rows; i++)
        for (long k = F->start[i]; k < F->start[i + 1]; k++)
            to[forward ? F->column[k] : i] |= from[forward ? i : F->column[k]];
}

void journey_spread(bool *support, const bool *from, const journey *j)
{
    OWNED(deallocate) bool *at = allocate(j->offset[j->A.nodes], sizeof *at);
    for (long k = 0; k < j->A.links; k++) {
        operator_passage way = operator_passage_at(&j->A, j->forward, k);
        spread(at + j->offset[way.target],
               way.source == first_node(j) ? from : at + j->offset[way.source], way.link->factor,
               j->forward);
    }
    long last = j->offset[last_node(j)];
    memcpy(support, at + last, j->offset[last_node(j) + 1] - last);
}

/* Marks the entries of the result that some entry of x leads to; the others are 0 for certain. The
 * patterns come to repeat, which Brent's method notices. If that takes long, all are marked. */
static void find_support(bool *support, long length, const journey *j, const vector *x)
{
    enum { MOST_ROUNDS = 8, MOST_STEPS = 4096 };
    OWNED(deallocate) bool *seen = allocate(x->length, sizeof *seen);
    for (long i = 0; i < x->length; i++)
        seen[i] = !scalar_is_zero(vector_weight(x, i));
    journey_spread(support, seen, j);
    for (long step = 1, seen_at = 0, left = j->steps - 1; left > 0; step++, left--) {
        if (memcmp(seen, support, length) == 0 && (left %= step - seen_at) == 0)
            return;
        if (step > MOST_ROUNDS * length + MOST_STEPS) {
            memset(support, true, length);
            return;
        }
        if (step >= 2 * seen_at) {
            memcpy(seen, support, length);
            seen_at = step;
        }
        journey_spread(support, support, j);
    }
}

void take_supported_outputs(vector *y, computation *c, const linear_operator *A, const vector *x,
                            bool forward, long steps, scalar scale)
{
    OWNED(deallocate) bool *support = allocate(c->outputs, sizeof *support);
    OWNED(deallocate) scalar *views = scalars_new(c->outputs);
    journey *j = journey_new(A, forward, steps);
    find_support(support, c->outputs, j, x);
    journey_free(j);
    for (long i = 0; i < c->outputs; i++)
        if (support[i])
            views[i] = computation_output(c, i);
    vector_from_weights(y, views, c->outputs, scale);
}

static emc_status settle_matrix(sparse_mat **settled, const sparse_mat *F, emc_context *ctx)
{
    SPARSE_BUILDER(builder, F->rows, sparse_entries(F));
    SCALAR(x);
    for (long i = 0; i < F->rows; i++) {
        for (long k = F->start[i]; k < F->start[i + 1]; k++) {
            scalar_set(&x, sparse_weight(F, k));
            TRY(scalar_settle(&x, ctx));
            sparse_builder_put(&builder, F->column[k], x);
        }
        scalar_set(&x, sparse_total(F, i));
        TRY(scalar_settle(&x, ctx));
        sparse_builder_close_row(&builder, x);
    }
    *settled = sparse_builder_finish(&builder, F->columns);
    return EMC_OK;
}

emc_status operator_init_settled(linear_operator *settled, const linear_operator *A,
                                 emc_context *ctx)
{
    operator_init_series(settled, A, 1);
    for (operator_link *link = settled->link; link < settled->link + settled->links; link++) {
        TRY(scalar_settle(&link->coefficient, ctx));
        if (sparse_is_rational(link->factor))
            continue;
        sparse_mat *deferred = link->factor;
        TRY(settle_matrix(&link->factor, deferred, ctx));
        sparse_release(deferred);
    }
    return EMC_OK;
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
    take_supported_outputs(y, c, A, x, forward, steps, vector_scale(x));
}
