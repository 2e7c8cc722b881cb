/* Averages along a Gaussian sampler, plain and Rao-Blackwellized. */
#include "gaussian/start.h"

#include "base/memory.h"
#include "label/label.h"
#include "linalg/dense/matrix.h"

emc_status gaussian_observable_average(emc_estimator **e, emc_observable *f, emc_schedule times,
                                       emc_gaussian_start start, emc_context *ctx)
{
    const emc_gaussian *G = f->model.chain;
    TRY(require_gaussian_start(ctx, G, start));
    OWNED(start_law_release) start_law *law = gaussian_start_law(G, start, ctx);
    if (law && f->model.type == &quadratic_model)
        return fail(ctx, "the average of a quadratic function needs the stationary start");
    return estimator_new(e, f, times, law, ctx);
}

emc_status gaussian_average(emc_estimator **e, emc_gaussian *G, const emc_vec *coefficients,
                            scalar constant, emc_schedule times, emc_gaussian_start start,
                            emc_context *ctx)
{
    OWNED(emc_observable_release) emc_observable *f = NULL;
    TRY(gaussian_affine_observable(&f, G, coefficients, constant, ctx));
    return gaussian_observable_average(e, f, times, start, ctx);
}

/* The regression of f on the given coordinates, whose slopes solve the normal equations. */
static emc_status regress(vector *h, const emc_gaussian *G, const vector *f, const long *given,
                          long count, emc_context *ctx)
{
    VECTOR(covariances);
    sparse_apply_right(&covariances, G->covariance, f);
    vector_gather(&covariances, &covariances, given, count);
    OWNED(emc_vec_release) emc_vec *with_given = vector_to_vec(&covariances, NULL);
    OWNED(emc_mat_release)
    emc_mat *within = submatrix(G->target->covariance, given, count, given, count);
    OWNED(emc_vec_release) emc_vec *slopes = NULL;
    TRY(emc_solve(&slopes, within, with_given, ctx));
    OWNED(emc_vec_release) emc_vec *affine = emc_vec_new(G->dimension + 1);
    for (long k = 0; k < count; k++)
        scalar_set(affine->at + given[k], slopes->at[k]);
    vector_get(affine->at + G->dimension, f, G->dimension);
    vector_from_vec(h, affine);
    return EMC_OK;
}

/* The mean of a quadratic f after the other coordinates are drawn given these. */
static emc_status condition_quadratic(vector *h, const emc_gaussian *G, const vector *f,
                                      const long *given, long count, emc_context *ctx)
{
    SCOPED(block_update_clear) block_update update = {0};
    OWNED(deallocate) bool *is_drawn = allocate(G->dimension, sizeof *is_drawn);
    for (long i = 0; i < G->dimension; i++)
        is_drawn[i] = true;
    for (long k = 0; k < count; k++)
        is_drawn[given[k]] = false;
    TRY(block_update_init(&update, is_drawn, G->precision, ctx));
    double entries = (double)sparse_entries(update.observable);
    TRY(require_room(ctx, entries * entries / 2, 0, "the conditional mean"));
    OWNED(sparse_release) sparse_mat *mean = update_on_products(&update, G->dimension);
    sparse_apply_right(h, mean, f);
    return EMC_OK;
}

static emc_label *coordinate_list(const long *given, long count)
{
    emc_label *list = tuple_new(count);
    for (long k = 0; k < count; k++)
        tuple_give(list, k, emc_label_integer(given[k]));
    return tuple_seal(list);
}

emc_status emc_gaussian_termwise(emc_estimator **conditioned, emc_estimator *e, const long *given,
                                 long count, emc_context *ctx)
{
    bool is_quadratic = e->f->model.type == &quadratic_model;
    if (e->f->model.type != &gaussian_model && !is_quadratic)
        return fail(ctx, "the estimator is not an average along a Gaussian chain");
    const emc_gaussian *G = e->f->model.chain;
    VECTOR(h);
    TRY(require_coordinates(ctx, G->target, given, count, "the summary"));
    TRY((is_quadratic ? condition_quadratic : regress)(&h, G, e->f->f, given, count, ctx));
    TRY(estimator_replace_terms(conditioned, e, &h, ctx));
    (*conditioned)->term_coordinates = coordinate_list(given, count);
    return EMC_OK;
}
