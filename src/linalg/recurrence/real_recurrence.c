#include "linalg/recurrence/real_recurrence.h"

#include "base/memory.h"
#include "linalg/dense/matrix.h"
#include "linalg/recurrence/power.h"
#include "linalg/sparse/real_steps.h"

#include <math.h>

/* Squares in the manner of reals even if A is rational, as its exact powers would grow. */
static emc_status power_by_squaring(vector *x, const linear_operator *A, bool forward, long k,
                                    emc_context *ctx)
{
    OWNED(sparse_release) sparse_mat *matrix = NULL;
    TRY(require_room(ctx, (double)x->length * (double)x->length * log2((double)k), 8 * FLINT_BITS,
                     "a power of the step"));
    TRY(operator_form(&matrix, A, ctx));
    OWNED(emc_mat_release) emc_mat *square = sparse_to_mat(matrix);
    for (; k > 0; k >>= 1) {
        if (k & 1) {
            OWNED(sparse_release) sparse_mat *factor = sparse_from_dense(square);
            if (forward)
                sparse_apply_left(x, x, factor);
            else
                sparse_apply_right(x, factor, x);
        }
        OWNED(emc_mat_release) emc_mat *root = TAKE(square);
        square = k > 1 ? real_matrix_times(root, root) : NULL;
    }
    return EMC_OK;
}

emc_status real_power(vector *x, const linear_operator *A, computation *bundle, bool forward,
                      long k, emc_context *ctx)
{
    double n = (double)x->length;
    if (k > 1 && (double)k * operator_cost(A) > n * n * (n + 16) * log2((double)k))
        return power_by_squaring(x, A, forward, k, ctx);
    if (k > 0)
        real_steps(x, A, bundle, x, forward, k);
    return EMC_OK;
}

/* With w = A^k v, the state holds the sum and the double sum up to k, and then w. */
enum { SUMS = 2 };

struct real_recurrence {
    vector u, first, state;
    long k;
    linear_operator step;
    computation *bundle;
};

/* The next sum is the last plus u A w, and the next double sum is the last plus that. */
static void init_summing_step(linear_operator *step, const vector *u, const linear_operator *A)
{
    OWNED(sparse_release) sparse_mat *row = sparse_from_row(u);
    SPARSE_BUILDER(carry, SUMS, SUMS * SUMS);
    SPARSE_BUILDER(gain, SUMS, SUMS * u->length);
    for (long i = 0; i < SUMS; i++) {
        for (long j = 0; j <= i; j++)
            sparse_builder_put(&carry, j, SCALAR_ONE);
        sparse_builder_close_row(&carry, SCALAR_ONE);
        sparse_builder_copy_row(&gain, row, 0, 0);
    }
    OWNED(sparse_release) sparse_mat *carried = sparse_builder_finish(&carry, SUMS);
    OWNED(sparse_release) sparse_mat *gained = sparse_builder_finish(&gain, u->length);
    OPERATOR(sums);
    operator_init_sparse(&sums, carried);
    operator_init_triangular(step, &sums, gained, A);
}

real_recurrence *real_recurrence_new(const vector *u, const linear_operator *A, const vector *v)
{
    real_recurrence *R = allocate(1, sizeof *R);
    SCALAR(term);
    vector_dot(&term, u, v);
    vector_from_weights(&R->first, (scalar[]){term, term}, SUMS, SCALAR_ONE);
    vector_join(&R->first, &R->first, v);
    vector_set(&R->state, &R->first);
    vector_set(&R->u, u);
    init_summing_step(&R->step, u, A);
    R->bundle = operator_bundle(&R->step);
    return R;
}

void real_recurrence_free(real_recurrence *R)
{
    vector_clear(&R->u);
    vector_clear(&R->first);
    vector_clear(&R->state);
    operator_clear(&R->step);
    computation_release(R->bundle);
    deallocate(R);
}

emc_status real_recurrence_get(scalar *x, real_recurrence *R, recurrence_order order, long k,
                               emc_context *ctx)
{
    if (k < R->k) {
        vector_set(&R->state, &R->first);
        R->k = 0;
    }
    TRY(real_power(&R->state, &R->step, R->bundle, false, k - R->k, ctx));
    R->k = k;
    if (order != RECURRENCE_TERM) {
        vector_get(x, &R->state, order - RECURRENCE_SUM);
        return EMC_OK;
    }
    VECTOR(w);
    vector_slice(&w, &R->state, SUMS, R->u.length);
    vector_dot(x, &R->u, &w);
    return EMC_OK;
}

/* Coefficient k of the product of a polynomial of that degree and the series of the terms. */
static void convolve(scalar *x, const emc_vec *polynomial, long degree, const emc_vec *terms,
                     long k)
{
    SCALAR_SUM(sum);
    for (long j = 0; j <= degree && j <= k; j++)
        scalar_sum_addmul(&sum, polynomial->at[j], terms->at[k - j]);
    scalar_sum_take(x, &sum);
}

static emc_vec *leading_part(const emc_vec *v, long length)
{
    emc_vec *part = emc_vec_new(length);
    for (long j = 0; j < length; j++)
        scalar_set(part->at + j, v->at[j]);
    return part;
}

/* Berlekamp and Massey's shortest relation, of that order, into a vector of zeros. */
static emc_status find_relation(emc_vec *relation, long *order, const emc_vec *terms,
                                emc_context *ctx)
{
    SCALAR(miss);
    SCALAR(last_miss);
    SCALAR(ratio);
    last_miss = relation->at[0] = SCALAR_ONE;
    OWNED(emc_vec_release) emc_vec *shorter = leading_part(relation, 1);
    *order = 0;
    for (long k = 0, gap = 1; k < terms->length; k++, gap++) {
        int sign;
        convolve(&miss, relation, *order, terms, k);
        TRY(scalar_sign(&sign, miss, ctx));
        if (sign == 0)
            continue;
        OWNED(emc_vec_release) emc_vec *before = leading_part(relation, *order + 1);
        scalar_div(&ratio, miss, last_miss);
        for (long j = 0; j < shorter->length; j++)
            scalar_submul(relation->at + gap + j, ratio, shorter->at[j]);
        if (2 * *order <= k) {
            *order = k + 1 - *order;
            emc_vec_release(shorter);
            shorter = TAKE(before);
            scalar_swap(&last_miss, &miss);
            gap = 0;
        }
    }
    return EMC_OK;
}

/* Without the zeros at the end, but for one if there is nothing else. */
static emc_status trim(emc_vec **trimmed, const emc_vec *v, long length, emc_context *ctx)
{
    for (int sign = 0; sign == 0 && length > 1; length -= sign == 0)
        TRY(scalar_sign(&sign, v->at[length - 1], ctx));
    *trimmed = leading_part(v, FLINT_MAX(length, 1));
    return EMC_OK;
}

/* A relation of order at most n exists, so 2n terms determine the shortest. */
emc_status real_recurrence_series(emc_vec **numerator, emc_vec **denominator, real_recurrence *R,
                                  emc_context *ctx)
{
    long count = 2 * R->u.length, order;
    OWNED(emc_vec_release) emc_vec *terms = emc_vec_new(count);
    OWNED(emc_vec_release) emc_vec *relation = emc_vec_new(count + 2);
    OWNED(emc_vec_release) emc_vec *product = emc_vec_new(count);
    OWNED(emc_vec_release) emc_vec *top = NULL;
    for (long k = 0; k < count; k++)
        TRY(real_recurrence_get(terms->at + k, R, RECURRENCE_TERM, k, ctx));
    TRY(find_relation(relation, &order, terms, ctx));
    for (long k = 0; k < order; k++)
        convolve(product->at + k, relation, order, terms, k);
    TRY(trim(&top, product, order, ctx));
    TRY(trim(denominator, relation, order + 1, ctx));
    *numerator = TAKE(top);
    return EMC_OK;
}

/* The exact tests for 0 take some n^2 operations, on polynomials whose degrees grow like n^2. */
double real_recurrence_series_cost(const real_recurrence *R)
{
    return 1e3 * pow((double)R->u.length, 6);
}
