/* Averages along a chain with a latent, plain and conditioned. */
#include "latent/average.h"

static emc_status find_space(polynomial_space **V, const emc_observable *f, emc_context *ctx)
{
    *V = observable_space(f);
    return *V ? EMC_OK : fail(ctx, "the chain has no latent that is given by its moments");
}

static emc_status require_start(emc_context *ctx, const emc_latent_chain *J, const emc_vec *start,
                                const scalar *z)
{
    if (z && (J->base || !start))
        return fail(ctx, "only a Gibbs sampler's start gives the latent, along with the rest");
    if (!start)
        return J->base ? require_one_closed_class(ctx, J->base) : EMC_OK;
    int low = 0, high = 0;
    if (z) {
        TRY(scalar_sign(&low, *z, ctx));
        TRY(scalar_compare(&high, *z, SCALAR_ONE, ctx));
    }
    if (low < 0 || high > 0)
        return fail(ctx, "the continuous variable lies between 0 and 1, and cannot start at %s",
                    scalar_brief(*z).text);
    return require_probabilities(ctx, start, J->count, "the start");
}

emc_status latent_average(emc_estimator **e, emc_observable *f, emc_schedule times,
                          const emc_vec *start, const scalar *z, emc_context *ctx)
{
    polynomial_space *V;
    TRY(find_space(&V, f, ctx));
    TRY(require_start(ctx, V->chain, start, z));
    if (!start)
        return estimator_new(e, f, times, NULL, ctx);
    VECTOR(weights);
    VECTOR(row);
    vector_from_vec(&weights, start);
    TRY(polynomial_row(&row, V, &weights, z, ctx));
    OWNED(start_law_release) start_law *law = start_law_new(&row);
    TRY(polynomial_row(&law->products, product_space(V), &weights, z, ctx));
    if (z) {
        law->mean = emc_vec_new(1);
        scalar_set(law->mean->at, *z);
    }
    return estimator_new(e, f, times, law, ctx);
}

void latent_start_weights(vector *weights, const emc_estimator *e)
{
    const polynomial_space *V = observable_space(e->f);
    vector_slice(weights, &e->start->law, V->shared, V->chain->count);
    vector_reduce(weights);
}

emc_status base_average(emc_estimator **average, const emc_estimator *e, const vector *h,
                        emc_context *ctx)
{
    chain_model model = {&finite_model, observable_space(e->f)->chain->base};
    OWNED(emc_observable_release) emc_observable *f = observable_new(model, h);
    VECTOR(weights);
    if (e->start) {
        latent_start_weights(&weights, e);
        TRY(vector_find_zeros(&(bool){0}, &weights, ctx));
    }
    OWNED(start_law_release) start_law *start = e->start ? start_law_new(&weights) : NULL;
    *average = estimator_new_like(e, f, start);
    return EMC_OK;
}

emc_status moments_given_finite(vector *means, vector *variances, const emc_observable *f,
                                emc_context *ctx)
{
    OWNED(emc_mat_release) emc_mat *F = observable_polynomials(f);
    OWNED(emc_mat_release) emc_mat *M = NULL;
    TRY(latent_chain_moments(&M, observable_space(f)->chain, 2 * (emc_mat_columns(F) - 1), ctx));
    OWNED(emc_vec_release) emc_vec *first = integrate_rows(F, M);
    OWNED(emc_vec_release) emc_vec *second = integrate_squares(F, M);
    for (long x = 0; x < first->length; x++)
        scalar_submul(second->at + x, first->at[x], first->at[x]);
    vector_from_vec(means, first);
    vector_from_vec(variances, second);
    return EMC_OK;
}

/* By the law of total variance, within each block. */
emc_status moments_given_summary(emc_mat **blocks, const emc_observable *f, const emc_partition *g,
                                 emc_context *ctx)
{
    emc_latent_chain *J = observable_space(f)->chain;
    const vector *pi;
    VECTOR(means);
    VECTOR(variances);
    TRY(require_partition(ctx, g, J->count));
    TRY(latent_chain_pi(&pi, J, ctx));
    TRY(moments_given_finite(&means, &variances, f, ctx));
    OWNED(emc_vec_release) emc_vec *within = block_means(&variances, pi, g);
    *blocks = block_moments(&means, pi, g);
    for (long b = 0; b < within->length; b++)
        scalar_add(mat_at(*blocks, b, 2), *mat_at(*blocks, b, 2), within->at[b]);
    return EMC_OK;
}

static emc_status mean_given_summary(vector *h, const emc_estimator *e, const emc_partition *g,
                                     emc_context *ctx)
{
    const polynomial_space *V = observable_space(e->f);
    const vector *pi;
    TRY(require_partition(ctx, g, V->chain->count));
    TRY(latent_chain_pi(&pi, V->chain, ctx));
    if (e->start)
        TRY(require_weighty_blocks(ctx, pi, g));
    sparse_apply_right(h, V->integrate, e->f->f);
    OWNED(emc_vec_release) emc_vec *means = block_means(h, pi, g);
    OWNED(sparse_release) sparse_mat *inclusion = finite_inclusion_matrix(V);
    spread_over_states(h, means, g);
    sparse_apply_right(h, inclusion, h);
    return EMC_OK;
}

emc_status emc_latent_termwise(emc_estimator **conditioned, emc_estimator *e, emc_partition *g,
                               emc_context *ctx)
{
    polynomial_space *V;
    VECTOR(h);
    TRY(find_space(&V, e->f, ctx));
    if (g)
        TRY(mean_given_summary(&h, e, g, ctx));
    else if (V->chain->target)
        operator_apply_right(&h, &V->draw_finite, e->f->f);
    else
        return fail(ctx, "the mean given a latent that augment draws is no polynomial, so the "
                         "summary must depend on the finite state alone");
    TRY(estimator_replace_terms(conditioned, e, &h, ctx));
    (*conditioned)->term_summary = g ? emc_partition_retain(g) : NULL;
    return EMC_OK;
}

static emc_status require_fresh_draw(emc_context *ctx, const emc_estimator *e,
                                     const emc_partition *g, const char *what)
{
    polynomial_space *V;
    TRY(find_space(&V, e->f, ctx));
    if (V->chain->base && g)
        return EMC_OK;
    return fail(ctx, "%s needs a latent that augment draws, and a summary of the finite state",
                what);
}

/* Given the path of x the draws are independent, so they may be integrated out term by term. */
emc_status emc_latent_pathwise(emc_estimator **conditioned, emc_estimator *e, emc_partition *g,
                               emc_context *ctx)
{
    OWNED(emc_estimator_release) emc_estimator *average = NULL;
    VECTOR(means);
    TRY(require_fresh_draw(ctx, e, g, "pathwise"));
    sparse_apply_right(&means, observable_space(e->f)->integrate, e->f->f);
    TRY(base_average(&average, e, &means, ctx));
    TRY(emc_pathwise(conditioned, average, g, ctx));
    emc_observable_release((*conditioned)->original);
    (*conditioned)->original = emc_observable_retain(e->original);
    return EMC_OK;
}

/* What is left given the path of x, and then what the path of g leaves of the rest. */
emc_status latent_residual_variance(scalar *residual, emc_estimator *e, const emc_partition *g,
                                    emc_context *ctx)
{
    OWNED(emc_estimator_release) emc_estimator *of_means = NULL;
    OWNED(emc_estimator_release) emc_estimator *of_variances = NULL;
    VECTOR(means);
    VECTOR(variances);
    SCALAR(within);
    TRY(require_fresh_draw(ctx, e, g, "residual_variance"));
    TRY(moments_given_finite(&means, &variances, e->f, ctx));
    TRY(base_average(&of_means, e, &means, ctx));
    TRY(base_average(&of_variances, e, &variances, ctx));
    TRY(estimator_mean(&within, of_variances, ctx));
    scalar_div(&within, within, e->count);
    TRY(estimator_residual_variance(residual, of_means, g, ctx));
    scalar_add(residual, *residual, within);
    return EMC_OK;
}
