#include "linalg/sparse/operator.h"

#include "base/memory.h"

#include <flint/fmpz_vec.h>

void operator_init(linear_operator *A)
{
    *A = (linear_operator){0};
}

void operator_init_sparse(linear_operator *A, sparse_mat *factor)
{
    operator_init(A);
    operator_add_link(A, 0, 1, NULL, factor);
}

void operator_clear(linear_operator *A)
{
    for (long k = 0; k < A->links; k++) {
        fmpq_clear(A->link[k].coefficient);
        sparse_release(A->link[k].factor);
    }
    deallocate(A->link);
    operator_init(A);
}

void operator_add_link(linear_operator *A, long from, long to, const fmpq *coefficient,
                       sparse_mat *factor)
{
    A->link = reserve(A->link, &A->capacity, A->links + 1, sizeof *A->link);
    operator_link *link = A->link + A->links++;
    *link = (operator_link){.from = from, .to = to, .factor = sparse_retain(factor)};
    fmpq_one(link->coefficient);
    if (coefficient)
        fmpq_set(link->coefficient, coefficient);
    A->nodes = FLINT_MAX(A->nodes, to + 1);
}

void operator_splice(linear_operator *A, long first, long last, long shift,
                     const linear_operator *B, const fmpq *weight)
{
    for (long k = 0; k < B->links; k++) {
        const operator_link *link = B->link + k;
        operator_add_link(A, link->from == 0 ? first : shift + link->from,
                          link->to == B->nodes - 1 ? last : shift + link->to, link->coefficient,
                          link->factor);
        fmpq *coefficient = A->link[A->links - 1].coefficient;
        if (weight && link->to == B->nodes - 1)
            fmpq_mul(coefficient, coefficient, weight);
    }
}

void operator_init_product(linear_operator *A, const linear_operator *const *factors, long count)
{
    operator_init(A);
    for (long i = 0, first = 0; i < count; first += factors[i++]->nodes - 1)
        operator_splice(A, first, first + factors[i]->nodes - 1, first, factors[i], NULL);
}

void operator_init_series(linear_operator *A, const linear_operator *B, long count)
{
    operator_init(A);
    for (long first = 0; count-- > 0; first += B->nodes - 1)
        operator_splice(A, first, first + B->nodes - 1, first, B, NULL);
}

void operator_init_sum(linear_operator *A, const linear_operator *const *terms, const fmpq *weights,
                       long count)
{
    operator_init(A);
    long last = 1;
    for (long i = 0; i < count; i++)
        last += terms[i]->nodes - 2;
    for (long i = 0, shift = 0; i < count; shift += terms[i++]->nodes - 2)
        operator_splice(A, 0, last, shift, terms[i], weights + i);
}

long operator_rows(const linear_operator *A)
{
    return A->link[0].factor->rows;
}

static long operator_columns(const linear_operator *A)
{
    return A->link[A->links - 1].factor->columns;
}

double operator_cost(const linear_operator *A)
{
    double cost = 0;
    for (long k = 0; k < A->links; k++)
        cost += (double)sparse_entries(A->link[k].factor);
    return cost;
}

sparse_mat *operator_as_sparse(const linear_operator *A)
{
    return A->links == 1 && fmpq_is_one(A->link->coefficient) ? A->link->factor : NULL;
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
        fmpz_mul(needed, needed, fmpq_denref(way.link->coefficient));
        fmpz_mul(needed, needed, scale + way.source);
        include_denominator(scale + way.target, needed);
        fmpz_clear(needed);
    }
    return scale;
}

/* Adds one link's image of x to a node's vector, which is a zeroed struct until it has one. */
static void flow(scaled_vec *sum, const operator_link *link, const scaled_vec *x, bool forward)
{
    scaled_vec image;
    scaled_vec_init(&image, forward ? link->factor->columns : link->factor->rows);
    if (forward)
        sparse_apply_left(&image, x, link->factor);
    else
        sparse_apply_right(&image, link->factor, x);
    if (!sum->numerator && fmpz_is_one(fmpq_numref(link->coefficient))) {
        fmpz_mul(image.denominator, image.denominator, fmpq_denref(link->coefficient));
        scaled_vec_swap(sum, &image);
    } else {
        if (!sum->numerator)
            scaled_vec_init(sum, image.length);
        scaled_vec_addmul(sum, &image, link->coefficient);
    }
    scaled_vec_clear(&image);
}

static void apply(scaled_vec *y, const linear_operator *A, const scaled_vec *x, bool forward)
{
    long source = forward ? 0 : A->nodes - 1, sink = A->nodes - 1 - source;
    scaled_vec *at = allocate(A->nodes, sizeof *at);
    long *readers = operator_count_readers(A, forward);
    for (long k = 0; k < A->links; k++) {
        operator_passage way = operator_passage_at(A, forward, k);
        flow(at + way.target, way.link, way.source == source ? x : at + way.source, forward);
        if (--readers[way.source] == 0)
            scaled_vec_clear(at + way.source);
    }
    scaled_vec_swap(y, at + sink);
    scaled_vec_clear(at + sink);
    deallocate(readers);
    deallocate(at);
}

void operator_apply_left(scaled_vec *y, const scaled_vec *x, const linear_operator *A)
{
    if (operator_as_sparse(A) && y != x && y->length == operator_columns(A))
        sparse_apply_left(y, x, operator_as_sparse(A));
    else
        apply(y, A, x, true);
}

void operator_apply_right(scaled_vec *y, const linear_operator *A, const scaled_vec *x)
{
    if (operator_as_sparse(A) && y != x && y->length == operator_rows(A))
        sparse_apply_right(y, operator_as_sparse(A), x);
    else
        apply(y, A, x, false);
}

/* *sum += the link's image of X, where a NULL X is the identity and a NULL sum is 0. */
static emc_status flow_matrix(sparse_mat **sum, const operator_link *link, const sparse_mat *X,
                              bool forward, emc_context *ctx)
{
    sparse_mat *term = X ? NULL : sparse_retain(link->factor);
    emc_status status = EMC_OK;
    if (X)
        status = forward ? sparse_multiply(&term, X, link->factor, ctx)
                         : sparse_multiply(&term, link->factor, X, ctx);
    if (status != EMC_OK)
        return status;
    sparse_mat *old = *sum;
    const fmpq_t old_weight = {{old != NULL, 1}};
    if (!old && fmpq_is_one(link->coefficient))
        *sum = sparse_retain(term);
    else
        status = sparse_combine(sum, old_weight, old ? old : term, link->coefficient, term, ctx);
    if (status == EMC_OK)
        sparse_release(old);
    sparse_release(term);
    return status;
}

static emc_status multiply(sparse_mat **product, const linear_operator *A, const sparse_mat *X,
                           bool forward, emc_context *ctx)
{
    long source = forward ? 0 : A->nodes - 1, sink = A->nodes - 1 - source;
    sparse_mat **at = allocate(A->nodes, sizeof *at);
    long *readers = operator_count_readers(A, forward);
    emc_status status = EMC_OK;
    for (long k = 0; status == EMC_OK && k < A->links; k++) {
        operator_passage way = operator_passage_at(A, forward, k);
        status = flow_matrix(at + way.target, way.link, way.source == source ? X : at[way.source],
                             forward, ctx);
        if (--readers[way.source] == 0) {
            sparse_release(at[way.source]);
            at[way.source] = NULL;
        }
    }
    if (status == EMC_OK)
        *product = sparse_retain(at[sink]);
    for (long node = 0; node < A->nodes; node++)
        sparse_release(at[node]);
    deallocate(readers);
    deallocate(at);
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
