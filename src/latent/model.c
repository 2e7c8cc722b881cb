/* A space of polynomial observables as a model, from which estimate/ derives every moment. */
#include "latent/average.h"

#include "base/memory.h"
#include "estimate/dense_poisson.h"

static void retain(void *V)
{
    emc_latent_chain_retain(((polynomial_space *)V)->chain);
}

static void release(void *V)
{
    emc_latent_chain_release(((polynomial_space *)V)->chain);
}

static emc_label **memo(void *V)
{
    return &((polynomial_space *)V)->memo;
}

static const linear_operator *step(void *V)
{
    return &((polynomial_space *)V)->step;
}

static emc_status stationary_row(vector *row, polynomial_space *V, emc_context *ctx)
{
    const vector *pi;
    TRY(latent_chain_pi(&pi, V->chain, ctx));
    return polynomial_row(row, V, pi, NULL, ctx);
}

static emc_status mean(scalar *value, void *V, const vector *f, emc_context *ctx)
{
    VECTOR(row);
    TRY(stationary_row(&row, V, ctx));
    vector_dot(value, &row, f);
    return EMC_OK;
}

static sparse_mat *multiplier(void *V, const vector *f)
{
    return polynomial_multiplier(product_space(V), V, V, f);
}

/* E[f g] - E[f] E[g]. */
static emc_status covariance_row(vector *u, void *V, const vector *f, emc_context *ctx)
{
    VECTOR(row);
    SCALAR(of_f);
    TRY(stationary_row(&row, product_space(V), ctx));
    OWNED(sparse_release) sparse_mat *M = multiplier(V, f);
    sparse_apply_left(u, &row, M);
    TRY(stationary_row(&row, V, ctx));
    vector_dot(&of_f, &row, f);
    scalar_neg(&of_f, of_f);
    vector_addmul(u, &row, of_f);
    vector_reduce(u);
    return EMC_OK;
}

/* A step leaves only a shared polynomial and a function of x, which lie in a vector's first
 * entries. So w = f + w', where w' solves the equation for A f among those. This gives their
 * entries. */
static emc_status gibbs_poisson(vector *w, polynomial_space *V, const vector *f, emc_context *ctx)
{
    long size = V->shared + V->chain->count;
    OWNED(sparse_release) sparse_mat *keep = sparse_diagonal_ones(size, V->size, 0);
    OWNED(sparse_release) sparse_mat *pad = sparse_diagonal_ones(V->size, size, 0);
    OWNED(sparse_release) sparse_mat *images = NULL;
    OWNED(sparse_release) sparse_mat *within = NULL;
    OPERATOR(A);
    VECTOR(pi);
    VECTOR(one);
    VECTOR(right);
    TRY(operator_multiply_right(&images, &V->step, pad, ctx));
    TRY(sparse_multiply(&within, keep, images, ctx));
    operator_init_sparse(&A, within);
    TRY(stationary_row(&pi, V, ctx));
    vector_slice(&pi, &pi, 0, size);
    vector_unit(&one, size, 0);
    operator_apply_right(&right, &V->step, f);
    vector_slice(&right, &right, 0, size);
    return dense_poisson(w, &A, &pi, &one, &right, ctx);
}

/* With a fresh draw the same w' is a function of x, and the base chain's solver finds it. */
static emc_status fresh_poisson(vector *w, polynomial_space *V, const vector *f, emc_context *ctx)
{
    VECTOR(right);
    sparse_apply_right(&right, V->integrate, f);
    operator_apply_right(&right, &V->chain->base->step, &right);
    return chain_poisson(w, V->chain->base, &right, ctx);
}

static emc_status poisson_form(scalar *form, void *space, const vector *f, emc_context *ctx)
{
    polynomial_space *V = space;
    VECTOR(u);
    VECTOR(w);
    SCALAR(variance);
    TRY((V->chain->base ? fresh_poisson : gibbs_poisson)(&w, V, f, ctx));
    TRY(covariance_row(&u, V, f, ctx));
    vector_dot(&variance, &u, f);
    vector_slice(&u, &u, 0, w.length);
    vector_dot(form, &u, &w);
    scalar_add(form, *form, variance);
    return EMC_OK;
}

static emc_status product_step(const linear_operator **A, void *V, emc_context *ctx)
{
    *A = &product_space(V)->step;
    return polynomial_space_step(product_space(V), ctx);
}

static emc_status inclusion(sparse_mat **E, void *space, chain_model other, emc_context *ctx)
{
    (void)ctx;
    const polynomial_space *V = space, *W = other.chain;
    if (other.type != &latent_model || W->chain != V->chain || W->degree > V->degree)
        return EMC_OK;
    SPARSE_BUILDER(builder, V->size, W->size);
    for (long i = 0; i < V->size; i++) {
        long source = i < V->shared ? i : i - V->shared + W->shared;
        if (source < (i < V->shared ? W->shared : W->size))
            sparse_builder_put(&builder, source, SCALAR_ONE);
        sparse_builder_close_row(&builder, SCALAR_ONE);
    }
    *E = sparse_builder_finish(&builder, W->size);
    return EMC_OK;
}

const model_type latent_model = {
    .retain = retain,
    .release = release,
    .memo = memo,
    .step = step,
    .mean = mean,
    .covariance_row = covariance_row,
    .poisson_form = poisson_form,
    .product_step = product_step,
    .multiplier = multiplier,
    .inclusion = inclusion,
    .moment = latent_average_moment,
};

emc_status emc_latent_observable(emc_observable **f, emc_latent_chain *J, const emc_mat *F,
                                 emc_context *ctx)
{
    polynomial_space *V;
    TRY(require_polynomials(ctx, F, J->count, "the observable"));
    TRY(polynomial_space_get(&V, J, emc_mat_columns(F) - 1, ctx));
    TRY(polynomial_space_step(V, ctx));
    OWNED(emc_vec_release) emc_vec *coefficients = emc_vec_new(V->size);
    for (long x = 0; x < J->count; x++)
        for (long j = 0; j <= V->degree; j++)
            scalar_set(coefficients->at + coefficient_index(V, x, j), *mat_at(F, x, j));
    TRY(require_common_scale(ctx, coefficients, "the observable"));
    VECTOR(values);
    vector_from_vec(&values, coefficients);
    *f = observable_new((chain_model){&latent_model, V}, &values);
    return EMC_OK;
}
