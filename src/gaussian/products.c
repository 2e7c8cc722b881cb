/* Quadratic functions of the state. Under a random scan the chain is no longer jointly normal, but
 * an update still takes a quadratic to a quadratic: y H y goes to y B^T H B y + trace(N H). */
#include "gaussian/gibbs.h"

/* The row of entry (k, l) of A H A^T, where A = B^T. */
static void add_congruence_row(sparse_builder *builder, const sparse_mat *A, long k, long l)
{
    SCALAR(product);
    for (long p = A->start[k]; p < A->start[k + 1]; p++)
        for (long q = A->start[l]; q < A->start[l + 1]; q++) {
            scalar_mul(&product, sparse_weight(A, p), sparse_weight(A, q));
            sparse_builder_put(builder, pair_index(A->column[p], A->column[q]), product);
        }
    scalar_mul(&product, sparse_total(A, k), sparse_total(A, l));
    sparse_builder_close_row(builder, product);
}

/* The row of the constant term, which gains trace(N H). */
static void add_constant_row(sparse_builder *builder, const block_update *update, long dimension)
{
    for (long i = 0; i < update->size; i++)
        for (long j = 0; j < update->size; j++)
            sparse_builder_put(builder, pair_index(update->coordinate[i], update->coordinate[j]),
                               *mat_at(update->noise, i, j));
    sparse_builder_put(builder, pair_index(dimension, dimension), SCALAR_ONE);
    sparse_builder_close_row(builder, SCALAR_ONE);
}

sparse_mat *update_on_products(const block_update *update, long dimension)
{
    long size = triangle(dimension + 1);
    SPARSE_BUILDER(builder, size, size);
    for (long k = 0; k <= dimension; k++)
        for (long l = 0; l <= k && l < dimension; l++)
            add_congruence_row(&builder, update->observable, k, l);
    add_constant_row(&builder, update, dimension);
    return sparse_builder_finish(&builder, size);
}

/* Each pair of entries of an update gives at most one entry on products. */
static emc_status require_room_for_products(emc_context *ctx, const emc_gaussian *G)
{
    double entries = 0, bits = 0;
    for (long b = 0; b < G->plan.blocks; b++) {
        const sparse_mat *A = G->update[b].observable;
        entries += (double)sparse_entries(A) * (double)sparse_entries(A) / 2;
        bits = FLINT_MAX(bits, 2 * (double)sparse_bits(A));
    }
    return require_room(ctx, entries, bits, "the step on quadratic functions");
}

emc_status gaussian_product_step(const linear_operator **step, emc_gaussian *G, emc_context *ctx)
{
    *step = &G->product_step;
    if (G->product_step.links > 0)
        return EMC_OK;
    TRY(require_room_for_products(ctx, G));
    for (long b = 0; b < G->plan.blocks; b++) {
        OWNED(sparse_release) sparse_mat *update = update_on_products(G->update + b, G->dimension);
        operator_init_sparse(G->plan.update + b, update);
    }
    return gaussian_scan_operator(&G->product_step, G, ctx);
}

/* The product f g has H_kl = (f_k g_l + f_l g_k) / 2. */
sparse_mat *gaussian_multiplier(const vector *f)
{
    SCALAR(total);
    scalar_mul_si(&total, vector_scale(f), 2);
    SPARSE_BUILDER(builder, triangle(f->length), 2 * triangle(f->length));
    for (long k = 0; k < f->length; k++)
        for (long l = 0; l <= k; l++) {
            sparse_builder_put(&builder, l, vector_weight(f, k));
            sparse_builder_put(&builder, k, vector_weight(f, l));
            sparse_builder_close_row(&builder, total);
        }
    return sparse_builder_finish(&builder, f->length);
}

/* E[y H y] is the sum of H_kl E[y_k y_l], in which an entry off the diagonal counts twice. */
void product_row(vector *row, const emc_vec *mean, const emc_mat *covariance)
{
    OWNED(emc_vec_release) emc_vec *moments = emc_vec_new(triangle(mean->length));
    for (long k = 0; k < mean->length; k++)
        for (long l = 0; l <= k; l++) {
            scalar *moment = moments->at + pair_index(k, l);
            scalar_mul(moment, mean->at[k], mean->at[l]);
            if (covariance && k < emc_mat_rows(covariance))
                scalar_add(moment, *moment, *mat_at(covariance, k, l));
            scalar_mul_si(moment, *moment, k == l ? 1 : 2);
        }
    vector_from_vec(row, moments);
}
