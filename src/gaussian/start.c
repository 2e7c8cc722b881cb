#include "gaussian/start.h"

#include "linalg/dense/matrix.h"

emc_status require_gaussian_start(emc_context *ctx, const emc_gaussian *G, emc_gaussian_start start)
{
    if (start.point)
        return require_vector(ctx, start.point, G->dimension, "the start");
    if (start.law && start.law->dimension != G->dimension)
        return fail(ctx, "the start has %ld coordinates, but the sampler has %ld",
                    start.law->dimension, G->dimension);
    return EMC_OK;
}

/* The law of the start, or NULL for a point. */
static const emc_normal *start_normal(const emc_gaussian *G, emc_gaussian_start start)
{
    if (start.point)
        return NULL;
    return start.law ? start.law : G->target;
}

emc_vec *start_offset(const emc_gaussian *G, emc_gaussian_start start, long length)
{
    const emc_normal *law = start_normal(G, start);
    const emc_vec *mean = law ? law->mean : start.point;
    emc_vec *offset = emc_vec_new(length);
    for (long i = 0; i < G->dimension; i++)
        scalar_sub(offset->at + i, mean->at[i], G->target->mean->at[i]);
    return offset;
}

emc_mat *start_excess(const emc_gaussian *G, emc_gaussian_start start)
{
    const emc_normal *law = start_normal(G, start);
    OWNED(emc_mat_release)
    emc_mat *own =
        start.point ? emc_mat_new(G->dimension, G->dimension) : emc_mat_retain(law->covariance);
    return matrix_addmul(own, G->target->covariance, scalar_small(-1));
}

/* In a systematic scan the noise does not depend on X_0, so the excess covariance says all. */
start_law *gaussian_start_law(const emc_gaussian *G, emc_gaussian_start start, emc_context *ctx)
{
    const emc_normal *law = start_normal(G, start);
    bool is_target;
    if (!start.point && normal_equal(&is_target, law, G->target, ctx) == EMC_OK && is_target)
        return NULL;
    OWNED(emc_vec_release) emc_vec *mean = start_offset(G, start, G->dimension + 1);
    VECTOR(row);
    mean->at[G->dimension] = SCALAR_ONE;
    vector_from_vec(&row, mean);
    start_law *made = start_law_new(&row);
    made->mean = vec_copy(start.point ? start.point : law->mean);
    made->covariance = start.point ? NULL : emc_mat_retain(law->covariance);
    if (G->plan.kind == EMC_SCAN_SYSTEMATIC) {
        OWNED(emc_mat_release) emc_mat *excess = start_excess(G, start);
        made->excess = pad_with_zeros(excess);
    } else {
        product_row(&made->products, mean, made->covariance);
    }
    return made;
}
