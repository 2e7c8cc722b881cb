#include "linalg/sparse/operator.h"

#include "base/memory.h"
#include "linalg/sparse/real_steps.h"

#include <flint/fmpz_vec.h>

void operator_init(linear_operator *A)
{
    *A = (linear_operator){0};
}

void operator_init_sparse(linear_operator *A, sparse_mat *factor)
{
    operator_init(A);
    operator_add_link(A, 0, 1, SCALAR_ONE, factor);
}

void operator_clear(linear_operator *A)
{
    for (long k = 0; k < A->links; k++) {
        scalar_clear(&A->link[k].coefficient);
        sparse_release(A->link[k].factor);
    }
    deallocate(A->link);
    operator_init(A);
}

void operator_add_link(linear_operator *A, long from, long to, scalar coefficient,
                       sparse_mat *factor)
{
    A->link = reserve(A->link, &A->capacity, A->links + 1, sizeof *A->link);
    operator_link *link = A->link + A->links++;
    *link = (operator_link){from, to, SCALAR_ZERO, sparse_retain(factor)};
    scalar_set(&link->coefficient, coefficient);
    A->nodes = FLINT_MAX(A->nodes, to + 1);
}

void operator_splice(linear_operator *A, long first, long last, long shift,
                     const linear_operator *B, scalar weight)
{
    for (long k = 0; k < B->links; k++) {
        const operator_link *link = B->link + k;
        operator_add_link(A, link->from == 0 ? first : shift + link->from,
                          link->to == B->nodes - 1 ? last : shift + link->to, link->coefficient,
                          link->factor);
        scalar *coefficient = &A->link[A->links - 1].coefficient;
        if (link->to == B->nodes - 1)
            scalar_mul(coefficient, *coefficient, weight);
    }
}

void operator_init_product(linear_operator *A, const linear_operator *const *factors, long count)
{
    operator_init(A);
    for (long i = 0, first = 0; i < count; first += factors[i++]->nodes - 1)
        operator_splice(A, first, first + factors[i]->nodes - 1, first, factors[i], SCALAR_ONE);
}

void operator_init_series(linear_operator *A, const linear_operator *B, long count)
{
    operator_init(A);
    for (long first = 0; count-- > 0; first += B->nodes - 1)
        operator_splice(A, first, first + B->nodes - 1, first, B, SCALAR_ONE);
}

void operator_init_sum(linear_operator *A, const linear_operator *const *terms,
                       const scalar *weights, long count)
{
    operator_init(A);
    long last = 1;
    for (long i = 0; i < count; i++)
        last += terms[i]->nodes - 2;
    for (long i = 0, shift = 0; i < count; shift += terms[i++]->nodes - 2)
        operator_splice(A, 0, last, shift, terms[i], weights[i]);
}

long operator_rows(const linear_operator *A)
{
    return A->link[0].factor->rows;
}

long operator_columns(const linear_operator *A)
{
    return A->link[A->links - 1].factor->columns;
}

bool operator_is_rational(const linear_operator *A)
{
    for (long k = 0; k < A->links; k++)
        if (!scalar_is_rational(A->link[k].coefficient) || !sparse_is_rational(A->link[k].factor))
            return false;
    return true;
}

double operator_cost(const linear_operator *A)
{
    double cost = 0;
    for (long k = 0; k < A->links; k++)
        cost += (double)sparse_entries(A->link[k].factor);
    return cost;
}

static bool is_one_matrix(const linear_operator *A)
{
    return A->links == 1 && scalar_is_one(A->link->coefficient);
}

sparse_mat *operator_as_sparse(const linear_operator *A)
{
    return is_one_matrix(A) ? A->link->factor : NULL;
}

operator_passage operator_passage_at(const linear_operator *A, bool forward, long k)
{
    const operator_link *link = A->link + (forward ? k : A->links - 1 - k);
    return forward ? (operator_passage){link, link->from, link->to}
                   : (operator_passage){link, link->to, link->from};
}

long *operator_count_readers(const linear_operator *A, bool forward)
{
    long *readers = allocate(A->nodes, sizeof *readers);
    for (long k = 0; k < A->links; k++)
        readers[operator_passage_at(A, forward, k).source]++;
    return readers;
}

fmpz *operator_node_scales(const linear_operator *A, bool forward)
{
    fmpz *scale = _fmpz_vec_init(A->nodes);
    for (long node = 0; node < A->nodes; node++)
        fmpz_one(scale + node);
    for (long k = 0; k < A->links; k++) {
        operator_passage way = operator_passage_at(A, forward, k);
        fmpz_t needed;
        sparse_init_denominator(needed, way.link->factor);
        fmpz_mul(needed, needed, &way.link->coefficient.fraction.den);
        fmpz_mul(needed, needed, scale + way.source);
        include_denominator(scale + way.target, needed);
        fmpz_clear(needed);
    }
    return scale;
}

/* Adds one link's image of x to a node's vector, which is empty until it has one. */
static void flow(vector *sum, const operator_link *link, const vector *x, bool forward)
{
    VECTOR(image);
    if (forward)
        sparse_apply_left(&image, x, link->factor);
    else
        sparse_apply_right(&image, link->factor, x);
    if (sum->length > 0) {
        vector_addmul(sum, &image, link->coefficient);
    } else {
        vector_times(&image, link->coefficient);
        vector_swap(sum, &image);
    }
}

static void apply(vector *y, const linear_operator *A, const vector *x, bool forward)
{
    if (!operator_is_rational(A) || !vector_is_rational(x)) {
        real_steps(y, A, NULL, x, forward, 1);
        return;
    }
    long source = forward ? 0 : A->nodes - 1, sink = A->nodes - 1 - source;
    vector *at = allocate(A->nodes, sizeof *at);
    OWNED(deallocate) long *readers = operator_count_readers(A, forward);
    for (long k = 0; k < A->links; k++) {
        operator_passage way = operator_passage_at(A, forward, k);
        flow(at + way.target, way.link, way.source == source ? x : at + way.source, forward);
        if (--readers[way.source] == 0)
            vector_clear(at + way.source);
    }
    vector_swap(y, at + sink);
    vector_clear(at + sink);
    deallocate(at);
}

void operator_apply_left(vector *y, const vector *x, const linear_operator *A)
{
    if (is_one_matrix(A))
        sparse_apply_left(y, x, A->link->factor);
    else
        apply(y, A, x, true);
}

void operator_apply_right(vector *y, const linear_operator *A, const vector *x)
{
    if (is_one_matrix(A))
        sparse_apply_right(y, A->link->factor, x);
    else
        apply(y, A, x, false);
}

/* *sum += the link's image of X, where a NULL X is the identity and a NULL sum is 0. */
static emc_status flow_matrix(sparse_mat **sum, const operator_link *link, const sparse_mat *X,
                              bool forward, emc_context *ctx)
{
    OWNED(sparse_release) sparse_mat *term = X ? NULL : sparse_retain(link->factor);
    if (X)
        TRY(forward ? sparse_multiply(&term, X, link->factor, ctx)
                    : sparse_multiply(&term, link->factor, X, ctx));
    OWNED(sparse_release) sparse_mat *old = TAKE(*sum);
    if (old || !scalar_is_one(link->coefficient))
        return sparse_combine(sum, scalar_small(old != NULL), old ? old : term, link->coefficient,
                              term, ctx);
    *sum = TAKE(term);
    return EMC_OK;
}

static emc_status flow_matrices(sparse_mat **at, const linear_operator *A, const sparse_mat *X,
                                bool forward, emc_context *ctx)
{
    long source = forward ? 0 : A->nodes - 1;
    OWNED(deallocate) long *readers = operator_count_readers(A, forward);
    for (long k = 0; k < A->links; k++) {
        operator_passage way = operator_passage_at(A, forward, k);
        TRY(flow_matrix(at + way.target, way.link, way.source == source ? X : at[way.source],
                        forward, ctx));
        if (--readers[way.source] == 0)
            sparse_release(TAKE(at[way.source]));
    }
    return EMC_OK;
}

static emc_status multiply(sparse_mat **product, const linear_operator *A, const sparse_mat *X,
                           bool forward, emc_context *ctx)
{
    OWNED(deallocate) sparse_mat **at = allocate(A->nodes, sizeof *at);
    emc_status status = flow_matrices(at, A, X, forward, ctx);
    if (status == EMC_OK)
        *product = TAKE(at[forward ? A->nodes - 1 : 0]);
    for (long node = 0; node < A->nodes; node++)
        sparse_release(at[node]);
    return status;
}

emc_status operator_multiply_left(sparse_mat **product, const sparse_mat *X,
                                  const linear_operator *A, emc_context *ctx)
{
    return multiply(product, A, X, true, ctx);
}

emc_status operator_multiply_right(sparse_mat **product, const linear_operator *A,
                                   const sparse_mat *X, emc_context *ctx)
{
    return multiply(product, A, X, false, ctx);
}

emc_status operator_form(sparse_mat **matrix, const linear_operator *A, emc_context *ctx)
{
    return multiply(matrix, A, NULL, true, ctx);
}

bool operator_holds_formula(const linear_operator *A)
{
    for (const operator_link *link = A->link; link < A->link + A->links; link++)
        if (scalar_is_formula(link->coefficient) || sparse_holds_formula(link->factor))
            return true;
    return false;
}
