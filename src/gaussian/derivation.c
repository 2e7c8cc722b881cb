/* The variance theorem on a Gaussian sampler, where its hypothesis is a matter of linear algebra.
 *
 * Call an observable a residual if it is uncorrelated with all the given coordinates; the rows of
 * the precision at the other coordinates span the residuals. A sweep in fixed order is jointly
 * normal, so the hypothesis holds exactly if the step takes the span of the given coordinates into
 * itself, and every residual to 0. A random scan is a mean of orthogonal projections, and takes a
 * residual to 0 only if each of them does. The orders of a permutation scan might cancel instead,
 * which would show in the step of the residual's square. */
#include "gaussian/gibbs.h"

#include "base/memory.h"

/* The first coordinate on which A v depends, leaving out any that are `allowed`; or -1. With a step
 * on products, the first on which the mean square of v after a step depends. */
static emc_status find_dependence(long *j, const emc_gaussian *G, const vector *v,
                                  const bool *allowed, const linear_operator *product_step,
                                  emc_context *ctx)
{
    VECTOR(image);
    if (product_step) {
        OWNED(sparse_release) sparse_mat *M = gaussian_multiplier(v);
        sparse_apply_right(&image, M, v);
        operator_apply_right(&image, product_step, &image);
    } else {
        operator_apply_right(&image, &G->step, v);
    }
    for (long k = 0; k < G->dimension; k++) {
        int sign = 0;
        if (!allowed || !allowed[k])
            TRY(scalar_sign(&sign, vector_weight(&image, product_step ? pair_index(k, k) : k),
                            ctx));
        if (sign != 0) {
            *j = k;
            return EMC_OK;
        }
    }
    *j = -1;
    return EMC_OK;
}

/* With a step on products, it looks at the squares of the residuals instead. */
static emc_status check_steps(fresh_report *h, const emc_gaussian *G, const bool *shown,
                              const linear_operator *product_step, emc_context *ctx)
{
    OWNED(emc_vec_release) emc_vec *coefficients = emc_vec_new(G->dimension + 1);
    VECTOR(v);
    h->verdict = EMC_HYPOTHESIS_HOLDS;
    for (long i = 0; i < G->dimension && h->verdict == EMC_HYPOTHESIS_HOLDS; i++) {
        for (long j = 0; j < G->dimension; j++)
            scalar_set(coefficients->at + j,
                       shown[i] ? scalar_small(i == j) : *mat_at(G->precision, i, j));
        vector_from_vec(&v, coefficients);
        TRY(shown[i] ? find_dependence(&h->from, G, &v, shown, NULL, ctx)
                     : find_dependence(&h->from, G, &v, NULL, product_step, ctx));
        h->to = i;
        if (h->from >= 0)
            h->verdict = shown[i] ? EMC_HYPOTHESIS_NOT_LUMPABLE : EMC_HYPOTHESIS_DRAW_DEPENDS;
    }
    return EMC_OK;
}

static emc_status check_hypothesis(fresh_report *h, const emc_estimator *e, const long *given,
                                   long count, emc_context *ctx)
{
    emc_gaussian *G = e->f->model.chain;
    OWNED(deallocate) bool *shown = allocate(G->dimension, sizeof *shown);
    for (long k = 0; k < count; k++)
        shown[given[k]] = true;
    TRY(check_steps(h, G, shown, NULL, ctx));
    if (h->verdict == EMC_HYPOTHESIS_HOLDS && G->plan.kind == EMC_SCAN_PERMUTATION) {
        const linear_operator *product_step;
        TRY(gaussian_product_step(&product_step, G, ctx));
        TRY(check_steps(h, G, shown, product_step, ctx));
    }
    bool has_stepped;
    TRY(scalar_test(&has_stepped, e->delay, POSITIVE, ctx));
    if (h->verdict == EMC_HYPOTHESIS_HOLDS && e->start && !has_stepped)
        h->verdict = EMC_HYPOTHESIS_FAILS_AT_START;
    return EMC_OK;
}

/* Fresh residuals are independent, and each has the stationary variance of f - H. */
static emc_status add_identity(derivation *d, const emc_estimator *termwise, emc_context *ctx)
{
    VECTOR(difference);
    vector_set(&difference, termwise->original->f);
    vector_subtract(&difference, termwise->f->f);
    OWNED(emc_observable_release)
    emc_observable *residual = observable_new(termwise->f->model, &difference);
    TRY(observable_variance(&d->residual_variance, residual, ctx));
    scalar_div(&d->residual_variance, d->residual_variance, d->count);
    scalar_set(&d->pathwise_variance, d->termwise.variance);
    d->has_identity = true;
    return EMC_OK;
}

static emc_status condition_terms(emc_estimator **termwise, const emc_estimator *e,
                                  emc_observable *f, const long *given, long count,
                                  emc_context *ctx)
{
    OWNED(emc_estimator_release) emc_estimator *raw = NULL;
    raw = estimator_new_like(e, f, e->start);
    return emc_gaussian_termwise(termwise, raw, given, count, ctx);
}

/* An estimator that was conditioned on other coordinates is itself the raw average. */
emc_status gaussian_explain(derivation **derived, emc_estimator *e, const long *given, long count,
                            emc_context *ctx)
{
    OWNED(emc_estimator_release) emc_estimator *termwise = NULL;
    OWNED(derivation_free) derivation *d = NULL;
    bool conditioned = false;
    TRY(condition_terms(&termwise, e, e->original, given, count, ctx));
    if (e->f != e->original)
        TRY(vector_equal(&conditioned, termwise->f->f, e->f->f, ctx));
    if (e->f != e->original && !conditioned) {
        emc_estimator_release(TAKE(termwise));
        TRY(condition_terms(&termwise, e, e->f, given, count, ctx));
    }
    TRY(estimator_explain(&d, termwise, NULL, ctx));
    d->form = conditioned ? EMC_FORM_TERMWISE : EMC_FORM_PLAIN;
    emc_status status = check_hypothesis(&d->hypothesis, termwise, given, count, ctx);
    if (is_undecided(ctx, status))
        fresh_report_clear(&d->hypothesis);
    else
        TRY(status);
    if (d->hypothesis.verdict == EMC_HYPOTHESIS_HOLDS)
        TRY(add_identity(d, termwise, ctx));
    *derived = TAKE(d);
    return EMC_OK;
}
