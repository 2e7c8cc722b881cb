/* The separation distance: the largest 1 - law_j / pi_j, over the recurrent states. */
#include "chain/horizon.h"

#include "chain/parts.h"
#include "linalg/recurrence/power.h"

/* Of the rows of A, which are laws; the worst of them. */
static emc_status worst_separation(scalar *separation, const sparse_mat *A, emc_chain *P,
                                   emc_context *ctx)
{
    const vector *pi;
    TRY(chain_pi(&pi, P, ctx));
    state_set set = closed_set(chain_get_classes(P), 0);
    SCALAR(worst);
    SCALAR(worst_total);
    SCALAR(weight);
    SCALAR(total);
    for (long i = 0; i < A->rows; i++) {
        for (long p = 0; p < set.size; p++) {
            long k = sparse_find(A, i, set.member[p]);
            if (k < 0) {
                scalar_set(separation, SCALAR_ONE);
                return EMC_OK;
            }
            scalar_neg(&weight, sparse_weight(A, k));
            scalar_mul(&total, sparse_total(A, i), vector_weight(pi, set.member[p]));
            if (i > 0 || p > 0) {
                TRY(scalar_max_quotient(&worst, &worst_total, weight, total, ctx));
            } else {
                scalar_swap(&worst, &weight);
                scalar_swap(&worst_total, &total);
            }
        }
    }
    scalar_mul(&worst, worst, vector_scale(pi));
    scalar_div(&worst, worst, worst_total);
    scalar_add(separation, worst, SCALAR_ONE);
    return EMC_OK;
}

emc_status chain_separation_at(scalar *separation, emc_chain *P, const emc_vec *start, scalar t,
                               emc_context *ctx)
{
    TRY(require_one_closed_class(ctx, P));
    VECTOR(law);
    SPARSE_BUILDER(rows, 1, P->size);
    for (long i = 0; i < (start ? 1 : P->size); i++) {
        vector_unit(&law, P->size, i);
        TRY(start ? chain_start(&law, P, start, ctx) : EMC_OK);
        TRY(operator_power_by(&law, &P->step, true, t, ctx));
        for (long j = 0; j < P->size; j++)
            sparse_builder_put(&rows, j, vector_weight(&law, j));
        sparse_builder_close_row(&rows, vector_scale(&law));
    }
    OWNED(sparse_release) sparse_mat *laws = sparse_builder_finish(&rows, P->size);
    return worst_separation(separation, laws, P, ctx);
}

emc_status chain_separation(scalar *separation, emc_chain *P, const emc_vec *start, long t,
                            emc_context *ctx)
{
    TRY(require_steps(ctx, t));
    if (start)
        return chain_separation_at(separation, P, start, scalar_small(t), ctx);
    OWNED(sparse_release) sparse_mat *laws = NULL;
    TRY(require_one_closed_class(ctx, P));
    TRY(chain_matrix_power(&laws, P, t, ctx));
    return worst_separation(separation, laws, P, ctx);
}
