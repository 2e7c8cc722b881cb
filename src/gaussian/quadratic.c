/* A second model of a Gaussian chain, whose observables are the first one's products: the quadratic
 * functions y H y. It has no products of its own, so it gives stationary moments only. */
#include "gaussian/gibbs.h"

#include "estimate/dense_poisson.h"
#include "linalg/dense/matrix.h"

static void stationary_row(vector *row, const emc_gaussian *G)
{
    OWNED(emc_vec_release) emc_vec *mean = emc_vec_new(G->dimension + 1);
    mean->at[G->dimension] = SCALAR_ONE;
    product_row(row, mean, G->target->covariance);
}

static emc_mat *symmetric_form(const vector *f, long size)
{
    emc_mat *H = emc_mat_new(size, size);
    for (long k = 0; k < size * size; k++)
        vector_get(mat_at(H, k / size, k % size), f, pair_index(k / size, k % size));
    return H;
}

static const linear_operator *step(void *G)
{
    return &((emc_gaussian *)G)->product_step;
}

static emc_status mean(scalar *value, void *G, const vector *f, emc_context *ctx)
{
    (void)ctx;
    VECTOR(row);
    stationary_row(&row, G);
    vector_dot(value, &row, f);
    return EMC_OK;
}

/* Split H into its block A on the coordinates, and its last column b. By Isserlis's theorem, the
 * covariance of two forms is 2 trace(S A S A') + 4 b S b'. */
static emc_status covariance_row(vector *u, void *chain, const vector *f, emc_context *ctx)
{
    (void)ctx;
    const emc_gaussian *G = chain;
    long d = G->dimension;
    OWNED(emc_mat_release) emc_mat *H = symmetric_form(f, d + 1);
    OWNED(emc_mat_release) emc_mat *A = submatrix(H, NULL, d, NULL, d);
    OWNED(emc_mat_release) emc_mat *b = submatrix(H, NULL, d, &d, 1);
    OWNED(emc_mat_release) emc_mat *SAS = congruence(G->target->covariance, A);
    OWNED(emc_mat_release) emc_mat *Sb = matrix_times(G->target->covariance, b);
    OWNED(emc_vec_release) emc_vec *row = emc_vec_new(f->length);
    for (long k = 0; k < d; k++) {
        for (long l = 0; l <= k; l++)
            scalar_mul_si(row->at + pair_index(k, l), *mat_at(SAS, k, l), k == l ? 2 : 4);
        scalar_mul_si(row->at + pair_index(d, k), *mat_at(Sb, k, 0), 4);
    }
    vector_from_vec(u, row);
    return EMC_OK;
}

static emc_status poisson_form(scalar *form, void *G, const vector *f, emc_context *ctx)
{
    VECTOR(pi);
    VECTOR(one);
    VECTOR(u);
    VECTOR(w);
    stationary_row(&pi, G);
    vector_unit(&one, f->length, f->length - 1);
    TRY(dense_poisson(&w, step(G), &pi, &one, f, ctx));
    TRY(covariance_row(&u, G, f, ctx));
    vector_dot(form, &u, &w);
    return EMC_OK;
}

/* An affine function is its product with 1. */
static emc_status inclusion(sparse_mat **E, void *G, chain_model other, emc_context *ctx)
{
    (void)ctx;
    long d = ((emc_gaussian *)G)->dimension;
    VECTOR(one);
    vector_unit(&one, d + 1, d);
    *E = other.type == &gaussian_model && other.chain == G ? gaussian_multiplier(&one) : NULL;
    return EMC_OK;
}

const model_type quadratic_model = {
    .retain = gaussian_model_retain,
    .release = gaussian_model_release,
    .memo = gaussian_model_memo,
    .step = step,
    .mean = mean,
    .covariance_row = covariance_row,
    .poisson_form = poisson_form,
    .inclusion = inclusion,
};

/* The same form after x + sign mean is put for x. */
static emc_mat *shifted_form(const emc_mat *H, const emc_gaussian *G, long sign)
{
    long d = G->dimension;
    OWNED(emc_mat_release) emc_mat *shift = emc_mat_new(d + 1, d + 1);
    for (long k = 0; k <= d; k++) {
        *mat_at(shift, k, k) = SCALAR_ONE;
        if (k < d)
            scalar_mul_si(mat_at(shift, d, k), G->target->mean->at[k], sign);
    }
    return congruence(shift, H);
}

emc_status emc_gaussian_quadratic(emc_observable **f, emc_gaussian *G, const emc_mat *H,
                                  emc_context *ctx)
{
    long size = G->dimension + 1;
    const linear_operator *on_products;
    TRY(require_square(ctx, H, "the quadratic form"));
    if (emc_mat_rows(H) != size)
        return fail(ctx,
                    "the quadratic form needs %ld rows, for the coordinates and for 1, not %ld",
                    size, emc_mat_rows(H));
    TRY(gaussian_product_step(&on_products, G, ctx));
    OWNED(emc_mat_release) emc_mat *centred = shifted_form(H, G, 1);
    OWNED(emc_vec_release) emc_vec *lower = emc_vec_new(triangle(size));
    for (long k = 0; k < size; k++)
        for (long l = 0; l < size; l++)
            scalar_addmul(lower->at + pair_index(k, l), *mat_at(centred, k, l),
                          k == l ? SCALAR_ONE : scalar_ratio(1, 2));
    VECTOR(values);
    vector_from_vec(&values, lower);
    *f = observable_new((chain_model){&quadratic_model, G}, &values);
    return EMC_OK;
}

emc_mat *gaussian_quadratic_form(const emc_gaussian *G, const vector *f)
{
    OWNED(emc_mat_release) emc_mat *centred = symmetric_form(f, G->dimension + 1);
    return shifted_form(centred, G, -1);
}
