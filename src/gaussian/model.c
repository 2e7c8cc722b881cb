/* A Gaussian sampler as a model, from which estimate/ derives every moment. */
#include "gaussian/gibbs.h"

void gaussian_model_retain(void *G)
{
    emc_gaussian_retain(G);
}

void gaussian_model_release(void *G)
{
    emc_gaussian_release(G);
}

emc_label **gaussian_model_memo(void *G)
{
    return &((emc_gaussian *)G)->memo;
}

static const linear_operator *step(void *G)
{
    return &((emc_gaussian *)G)->step;
}

static emc_status mean(scalar *value, void *G, const vector *f, emc_context *ctx)
{
    (void)ctx;
    vector_get(value, f, ((emc_gaussian *)G)->dimension);
    return EMC_OK;
}

static emc_status covariance_row(vector *u, void *G, const vector *f, emc_context *ctx)
{
    (void)ctx;
    sparse_apply_right(u, ((emc_gaussian *)G)->covariance, f);
    return EMC_OK;
}

static emc_status poisson(emc_vec **coefficients, void *G, const vector *f, emc_context *ctx)
{
    VECTOR(w);
    TRY(gaussian_poisson(&w, G, f, ctx));
    vector_slice(&w, &w, 0, w.length - 1);
    *coefficients = vector_to_vec(&w, ctx);
    return EMC_OK;
}

static emc_status poisson_form(scalar *form, void *G, const vector *f, emc_context *ctx)
{
    VECTOR(u);
    VECTOR(w);
    TRY(gaussian_poisson(&w, G, f, ctx));
    TRY(covariance_row(&u, G, f, ctx));
    vector_dot(form, &u, &w);
    return EMC_OK;
}

static emc_status product_step(const linear_operator **A, void *G, emc_context *ctx)
{
    return gaussian_product_step(A, G, ctx);
}

static sparse_mat *multiplier(void *G, const vector *f)
{
    (void)G;
    return gaussian_multiplier(f);
}

const model_type gaussian_model = {
    .is_affine = true,
    .retain = gaussian_model_retain,
    .release = gaussian_model_release,
    .memo = gaussian_model_memo,
    .step = step,
    .mean = mean,
    .covariance_row = covariance_row,
    .poisson = poisson,
    .poisson_form = poisson_form,
    .product_step = product_step,
    .multiplier = multiplier,
};

emc_status gaussian_affine_observable(emc_observable **f, emc_gaussian *G,
                                      const emc_vec *coefficients, scalar constant,
                                      emc_context *ctx)
{
    TRY(require_vector(ctx, coefficients, G->dimension, "the list of coefficients"));
    OWNED(emc_vec_release) emc_vec *affine = emc_vec_new(G->dimension + 1);
    VECTOR(values);
    scalar_set(affine->at + G->dimension, constant);
    for (long i = 0; i < G->dimension; i++) {
        scalar_set(affine->at + i, coefficients->at[i]);
        scalar_addmul(affine->at + G->dimension, coefficients->at[i], G->target->mean->at[i]);
    }
    vector_from_vec(&values, affine);
    *f = observable_new((chain_model){&gaussian_model, G}, &values);
    return EMC_OK;
}

emc_status emc_gaussian_observable(emc_observable **f, emc_gaussian *G, const emc_vec *coefficients,
                                   emc_context *ctx)
{
    return gaussian_affine_observable(f, G, coefficients, SCALAR_ZERO, ctx);
}

emc_vec *gaussian_coefficients(scalar *constant, const emc_gaussian *G, const vector *f)
{
    emc_vec *coefficients = emc_vec_new(G->dimension);
    vector_get(constant, f, G->dimension);
    for (long i = 0; i < G->dimension; i++) {
        vector_get(coefficients->at + i, f, i);
        scalar_submul(constant, coefficients->at[i], G->target->mean->at[i]);
    }
    return coefficients;
}
