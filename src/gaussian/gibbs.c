/* Building a Gaussian Gibbs sampler. With Q the precision matrix, block b given the rest is normal
 * with covariance N = Q_bb^-1, about y_b - N Q_b y, where Q_b is the block's rows of Q. */
#include "gaussian/gibbs.h"

#include "base/memory.h"
#include "linalg/dense/matrix.h"

/* The transpose of B = I - (N Q_b, in the block's rows), from `pull` = N Q_b. */
static sparse_mat *update_on_observables(const block_update *update, const bool *member,
                                         const emc_mat *pull)
{
    long dimension = emc_mat_columns(pull), size = update->size;
    OWNED(deallocate) long *columns = allocate(size + 1, sizeof *columns);
    OWNED(emc_vec_release) emc_vec *row = emc_vec_new(size + 1);
    for (long j = 0; j < size; j++)
        columns[j + 1] = update->coordinate[j];
    row->at[0] = SCALAR_ONE;

    SPARSE_BUILDER(builder, dimension + 1, dimension + 1);
    for (long k = 0; k <= dimension; k++) {
        /* A coordinate of the block is forgotten: N Q_bb is the identity. */
        bool is_drawn = k < dimension && member[k];
        long pulled = k < dimension ? size : 0;
        columns[0] = k;
        for (long j = 0; j < pulled; j++)
            scalar_neg(row->at + j + 1, *mat_at(pull, j, k));
        sparse_builder_put_row(&builder, columns, row->at, is_drawn ? 0 : pulled + 1);
    }
    return sparse_builder_finish(&builder, dimension + 1);
}

emc_status block_update_init(block_update *update, const bool *member, const emc_mat *Q,
                             emc_context *ctx)
{
    long dimension = emc_mat_rows(Q);
    update->coordinate = allocate(dimension, sizeof *update->coordinate);
    for (long i = 0; i < dimension; i++)
        if (member[i])
            update->coordinate[update->size++] = i;

    OWNED(emc_mat_release)
    emc_mat *rows = submatrix(Q, update->coordinate, update->size, NULL, dimension);
    OWNED(emc_mat_release)
    emc_mat *within = submatrix(rows, NULL, update->size, update->coordinate, update->size);
    TRY(emc_inverse(&update->noise, within, ctx));
    OWNED(emc_mat_release) emc_mat *pull = matrix_times(update->noise, rows);
    update->observable = update_on_observables(update, member, pull);
    return EMC_OK;
}

void block_update_clear(block_update *update)
{
    deallocate(update->coordinate);
    emc_mat_release(update->noise);
    sparse_release(update->observable);
}

emc_status gaussian_scan_operator(linear_operator *step, emc_gaussian *G, emc_context *ctx)
{
    emc_status status = scan_operator_init(step, &G->plan, G->plan.update, ctx);
    for (long b = 0; b < G->plan.blocks; b++)
        operator_clear(G->plan.update + b);
    return status;
}

static emc_status build_step(emc_gaussian *G, emc_context *ctx)
{
    G->update = allocate(G->plan.blocks, sizeof *G->update);
    for (long b = 0; b < G->plan.blocks; b++) {
        TRY(block_update_init(G->update + b, G->plan.member + b * G->dimension, G->precision, ctx));
        operator_init_sparse(G->plan.update + b, G->update[b].observable);
    }
    return gaussian_scan_operator(&G->step, G, ctx);
}

/* A coordinate that is never drawn keeps its start for ever. */
static emc_status require_covering(emc_context *ctx, const scan_plan *plan)
{
    for (long i = 0; i < plan->dimension; i++) {
        bool covered = false;
        for (long b = 0; b < plan->blocks; b++)
            covered |= plan->member[b * plan->dimension + i];
        if (!covered) {
            context_set_invalid(ctx,
                                "coordinate %ld is never updated, so the sampler has many "
                                "stationary laws",
                                i);
            context_hint(ctx, "put it in a block of positive weight, or fix it with observe");
            return EMC_INVALID;
        }
    }
    return EMC_OK;
}

sparse_mat *pad_with_zeros(const emc_mat *A)
{
    long dimension = emc_mat_rows(A);
    SPARSE_BUILDER(builder, dimension + 1, dimension * dimension);
    for (long i = 0; i < dimension; i++)
        sparse_builder_put_row(&builder, NULL, mat_at(A, i, 0), dimension);
    sparse_builder_close_row(&builder, SCALAR_ONE);
    return sparse_builder_finish(&builder, dimension + 1);
}

emc_status emc_gaussian_gibbs(emc_gaussian **G, emc_normal *target, const emc_scan *scan,
                              emc_context *ctx)
{
    OWNED(emc_gaussian_release) emc_gaussian *made = allocate(1, sizeof *made);
    *made = (emc_gaussian){.references = 1,
                           .dimension = target->dimension,
                           .target = emc_normal_retain(target),
                           .covariance = pad_with_zeros(target->covariance)};
    TRY(scan_plan_init(&made->plan, scan, target->dimension, ctx));
    TRY(require_covering(ctx, &made->plan));
    TRY(normal_precision(&made->precision, target, ctx));
    TRY(build_step(made, ctx));
    *G = TAKE(made);
    return EMC_OK;
}

emc_gaussian *emc_gaussian_retain(emc_gaussian *G)
{
    G->references++;
    return G;
}

void emc_gaussian_release(emc_gaussian *G)
{
    if (!G || --G->references > 0)
        return;
    emc_label_release(G->memo);
    for (long b = 0; G->update && b < G->plan.blocks; b++)
        block_update_clear(G->update + b);
    deallocate(G->update);
    operator_clear(&G->step);
    operator_clear(&G->product_step);
    sparse_release(G->covariance);
    scan_plan_clear(&G->plan);
    emc_normal_release(G->target);
    deallocate(G);
}

emc_normal *emc_gaussian_target(const emc_gaussian *G)
{
    return G->target;
}

emc_status gaussian_step_matrix(emc_mat **A, const emc_gaussian *G, emc_context *ctx)
{
    OWNED(sparse_release) sparse_mat *formed = NULL;
    TRY(operator_form(&formed, &G->step, ctx));
    OWNED(emc_mat_release) emc_mat *whole = sparse_to_mat(formed);
    *A = submatrix(whole, NULL, G->dimension, NULL, G->dimension);
    return EMC_OK;
}
