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
        fmpq_sub(offset->entry + i, mean->entry + i, G->target->mean->entry + i);
    return offset;
}

emc_mat *start_excess(const emc_gaussian *G, emc_gaussian_start start)
{
    const emc_normal *law = start_normal(G, start);
    emc_mat *excess = emc_mat_new(G->dimension, G->dimension);
    if (law)
        fmpq_mat_set(excess->entries, law->covariance->entries);
    fmpq_mat_sub(excess->entries, excess->entries, G->target->covariance->entries);
    return excess;
}

/* In a systematic scan the noise does not depend on X_0, so the excess covariance says all. */
static start_law *start_with_excess(const scaled_vec *row, const emc_mat *excess)
{
    sparse_mat *padded = pad_with_zeros(excess);
    start_law *start = start_law_new(row, NULL, padded);
    sparse_release(padded);
    return start;
}

static start_law *start_with_products(const scaled_vec *row, const emc_vec *mean,
                                      const emc_normal *law)
{
    scaled_vec products;
    product_row_init(&products, mean, law ? law->covariance : NULL);
    start_law *start = start_law_new(row, &products, NULL);
    scaled_vec_clear(&products);
    return start;
}

start_law *gaussian_start_law(const emc_gaussian *G, emc_gaussian_start start)
{
    const emc_normal *law = start_normal(G, start);
    if (law && emc_normal_equal(law, G->target))
        return NULL;
    emc_vec *mean = start_offset(G, start, G->dimension + 1);
    fmpq_one(mean->entry + G->dimension);
    scaled_vec row;
    scaled_vec_init_vec(&row, mean);
    start_law *made;
    if (G->plan.kind == EMC_SCAN_SYSTEMATIC) {
        emc_mat *excess = start_excess(G, start);
        made = start_with_excess(&row, excess);
        emc_mat_release(excess);
    } else {
        made = start_with_products(&row, mean, law);
    }
    scaled_vec_clear(&row);
    emc_vec_release(mean);
    return made;
}

void start_law_moments(emc_vec **mean, emc_mat **covariance, const emc_gaussian *G,
                       const start_law *start)
{
    emc_vec *offset = scaled_vec_to_vec(&start->law);
    *mean = emc_vec_new(G->dimension);
    for (long i = 0; i < G->dimension; i++)
        fmpq_add((*mean)->entry + i, offset->entry + i, G->target->mean->entry + i);
    if (start->excess) {
        emc_mat *padded = sparse_to_mat(start->excess);
        *covariance = submatrix(padded, NULL, G->dimension, NULL, G->dimension);
        fmpq_mat_add((*covariance)->entries, (*covariance)->entries,
                     G->target->covariance->entries);
        emc_mat_release(padded);
    } else {
        *covariance = product_row_covariance(&start->products, offset);
    }
    emc_vec_release(offset);
}
