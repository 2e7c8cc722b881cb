#include "reference/powers.h"

#include "base/memory.h"

emc_mat *naive_operator_matrix(const linear_operator *A)
{
    long n = operator_rows(A);
    emc_mat **at = allocate(A->nodes, sizeof *at);
    at[0] = emc_mat_new(n, n);
    fmpq_mat_one(at[0]->entries);
    for (const operator_link *link = A->link; link < A->link + A->links; link++) {
        emc_mat *factor = sparse_to_mat(link->factor);
        if (!at[link->to])
            at[link->to] = emc_mat_new(n, link->factor->columns);
        emc_mat *term = emc_mat_new(n, link->factor->columns);
        fmpq_mat_mul(term->entries, at[link->from]->entries, factor->entries);
        fmpq_mat_scalar_mul_fmpq(term->entries, term->entries, &link->coefficient.fraction);
        fmpq_mat_add(at[link->to]->entries, at[link->to]->entries, term->entries);
        emc_mat_release(term);
        emc_mat_release(factor);
    }
    emc_mat *matrix = at[A->nodes - 1];
    for (long node = 0; node < A->nodes - 1; node++)
        emc_mat_release(at[node]);
    deallocate(at);
    return matrix;
}

static emc_vec *power(const emc_vec *x, const emc_mat *A, long k, bool left)
{
    emc_vec *y = emc_vec_new(x->length);
    for (long i = 0; i < x->length; i++)
        fmpq_set(y->entry + i, x->entry + i);
    for (; k > 0; k--) {
        emc_vec *next = emc_vec_new(x->length);
        for (long i = 0; i < x->length; i++)
            for (long j = 0; j < x->length; j++) {
                const fmpq *a = left ? mat_entry(A, j, i) : mat_entry(A, i, j);
                if (!fmpq_is_zero(a))
                    fmpq_addmul(next->entry + i, a, y->entry + j);
            }
        emc_vec_release(y);
        y = next;
    }
    return y;
}

emc_vec *naive_power_left(const emc_vec *x, const emc_mat *A, long k)
{
    return power(x, A, k, true);
}

emc_vec *naive_power_right(const emc_mat *A, const emc_vec *x, long k)
{
    return power(x, A, k, false);
}

void naive_dot(fmpq_t dot, const emc_vec *u, const emc_vec *v)
{
    fmpq_zero(dot);
    for (long i = 0; i < u->length; i++)
        fmpq_addmul(dot, u->entry + i, v->entry + i);
}

emc_vec *naive_terms(const emc_vec *u, const emc_mat *A, const emc_vec *v, long count, int order)
{
    emc_vec *terms = emc_vec_new(count), *x = naive_power_right(A, v, 0);
    for (long k = 0; k < count; k++) {
        naive_dot(terms->entry + k, u, x);
        emc_vec *next = naive_power_right(A, x, 1);
        emc_vec_release(x);
        x = next;
    }
    emc_vec_release(x);
    for (; order > 0; order--)
        for (long k = 1; k < count; k++)
            fmpq_add(terms->entry + k, terms->entry + k, terms->entry + k - 1);
    return terms;
}
