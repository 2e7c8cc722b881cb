#include "linalg/recurrence/real_recurrence.h"

#include "base/memory.h"
#include "linalg/recurrence/orbit.h"
#include "linalg/recurrence/symbolic.h"
#include "linalg/sparse/real_steps.h"
#include "number/real/deferred.h"

enum { NEAR_TIME = 64, DEFERRED_BITS = 1 << 14 };

/* Whether steps suit: they are few, and the first number that is no fraction is not deferred. */
static bool is_near(const vector *x, long k, long most)
{
    for (long e = 0; k <= most && !vector_is_rational(x) && e <= x->length; e++)
        if (scalar_is_real(x->general[e]))
            return k <= 1 || !scalar_is_deferred(x->general[e]);
    return k <= most;
}

double real_power_cost(const linear_operator *A, long k, const emc_context *ctx)
{
    double limbs = (DEFERRED_BITS + (double)k * FLINT_BITS / 2) / FLINT_BITS;
    double steps = fmin((double)k, (double)operator_rows(A) * log2((double)k + 2));
    return k > ctx->limit[EMC_MAX_BITS] ? INFINITY : steps * operator_cost(A) * limbs;
}

void real_power(vector *x, const linear_operator *A, bool forward, long k, const emc_context *ctx)
{
    if (is_near(x, k, NEAR_TIME)) {
        real_steps(x, A, NULL, x, forward, k);
        return;
    }
    OWNED(orbit_release) orbit *O = orbit_new(x, A, forward, NULL, (power_shape){0}, ctx);
    orbit_vector(x, O, k, real_power_cost(A, k, ctx));
}

/* With w = A^k v, the state holds the sum and the double sum up to k, and then w. */
enum { SUMS = 2 };

struct real_recurrence {
    vector u, v;
    linear_operator A;
    orbit *far; /* NULL until it is needed, as the rest are empty */

    vector state;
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
    vector_set(&R->u, u);
    vector_set(&R->v, v);
    operator_init_series(&R->A, A, 1);
    return R;
}

void real_recurrence_free(real_recurrence *R)
{
    vector_clear(&R->u);
    vector_clear(&R->v);
    vector_clear(&R->state);
    operator_clear(&R->A);
    operator_clear(&R->step);
    orbit_release(R->far);
    computation_release(R->bundle);
    deallocate(R);
}

static void step_to(real_recurrence *R, long k)
{
    if (!R->bundle) {
        init_summing_step(&R->step, &R->u, &R->A);
        R->bundle = operator_bundle(&R->step);
    }
    if (k < R->k || R->state.length == 0) {
        SCALAR(term);
        vector_dot(&term, &R->u, &R->v);
        vector_from_weights(&R->state, (scalar[]){term, term}, SUMS, SCALAR_ONE);
        vector_join(&R->state, &R->state, &R->v);
        R->k = 0;
    }
    if (k > R->k)
        real_steps(&R->state, &R->step, R->bundle, &R->state, false, k - R->k);
    R->k = k;
}

emc_status real_recurrence_get(scalar *x, real_recurrence *R, power_shape shape,
                               recurrence_order order, long k, emc_context *ctx)
{
    if (!is_near(&R->u, k, NEAR_TIME)) {
        if (!R->far)
            R->far = orbit_new(&R->v, &R->A, false, &R->u, shape, ctx);
        orbit_term(x, R->far, order, k, real_power_cost(&R->A, k, ctx));
        return EMC_OK;
    }
    step_to(R, k);
    if (order != RECURRENCE_TERM) {
        vector_get(x, &R->state, order - RECURRENCE_SUM);
        return EMC_OK;
    }
    VECTOR(w);
    vector_slice(&w, &R->state, SUMS, R->u.length);
    vector_dot(x, &R->u, &w);
    return EMC_OK;
}

emc_status real_recurrence_at(scalar *x, real_recurrence *R, recurrence_order order, scalar k,
                              emc_context *ctx)
{
    return symbolic_term(x, &R->u, &R->A, &R->v, order, k, ctx);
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
        TRY(real_recurrence_get(terms->at + k, R, (power_shape){0}, RECURRENCE_TERM, k, ctx));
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
    if (vector_holds_formula(&R->u) || vector_holds_formula(&R->v) || operator_holds_formula(&R->A))
        return INFINITY; /* as its tests would divide the parameters into cases */
    return 1e3 * pow((double)R->u.length, 6);
}
