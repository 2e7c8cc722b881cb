/* Averages along a Gaussian sampler, plain and Rao-Blackwellized. */
#include "gaussian/start.h"

#include "base/label.h"
#include "linalg/dense/matrix.h"

emc_status emc_gaussian_average(emc_estimator **e, emc_gaussian *G, const emc_vec *coefficients,
                                mpq_srcptr constant, emc_schedule times, emc_gaussian_start start,
                                emc_context *ctx)
{
    emc_observable *f = NULL;
    emc_status status = require_gaussian_start(ctx, G, start);
    if (status == EMC_OK)
        status = gaussian_affine_observable(&f, G, coefficients, constant, ctx);
    if (status != EMC_OK)
        return status;
    start_law *law = gaussian_start_law(G, start);
    status = estimator_new(e, f, times, law, ctx);
    start_law_release(law);
    emc_observable_release(f);
    return status;
}

/* The regression of f on the given coordinates, whose slopes solve the normal equations. */
static emc_status regression_slopes(emc_vec **slopes, const emc_gaussian *G, const scaled_vec *f,
                                    const long *given, long count, emc_context *ctx)
{
    scaled_vec with_each;
    scaled_vec_init(&with_each, f->length);
    sparse_apply_right(&with_each, G->covariance, f);
    emc_vec *with_given = emc_vec_new(count);
    for (long k = 0; k < count; k++)
        scaled_vec_get(with_given->entry + k, &with_each, given[k]);
    emc_mat *within = submatrix(G->target->covariance, given, count, given, count);
    emc_status status = emc_solve(slopes, within, with_given, ctx);
    emc_mat_release(within);
    emc_vec_release(with_given);
    scaled_vec_clear(&with_each);
    return status;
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
    if (e->f->model.type != &gaussian_model)
        return fail(ctx, "the estimator is not an average along a Gaussian chain");
    const emc_gaussian *G = e->f->model.chain;
    emc_vec *slopes = NULL;
    emc_status status = require_coordinates(ctx, G->target, given, count, "the summary");
    if (status == EMC_OK)
        status = regression_slopes(&slopes, G, e->f->f, given, count, ctx);
    if (status != EMC_OK)
        return status;

    emc_vec *affine = emc_vec_new(G->dimension + 1);
    for (long k = 0; k < count; k++)
        fmpq_set(affine->entry + given[k], slopes->entry + k);
    scaled_vec_get(affine->entry + G->dimension, e->f->f, G->dimension);
    scaled_vec h;
    scaled_vec_init_vec(&h, affine);
    status = estimator_replace_terms(conditioned, e, &h, ctx);
    if (status == EMC_OK)
        (*conditioned)->term_coordinates = coordinate_list(given, count);
    scaled_vec_clear(&h);
    emc_vec_release(affine);
    emc_vec_release(slopes);
    return status;
}
