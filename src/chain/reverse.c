/* Time reversal: row j of the reversed chain is the flow pi_i P_ij into j, over its sum. */
#include "chain/parts.h"

#include "base/memory.h"

static emc_chain *reversal(const emc_chain *P, const sparse_mat *A, const vector *pi)
{
    OWNED(emc_vec_release) emc_vec *flow = emc_vec_new(A->rows);
    OWNED(deallocate) scalar *incoming = scalars_new(A->rows); /* views of some flows */
    for (long i = 0; i < A->rows; i++)
        scalar_div(flow->at + i, vector_weight(pi, i), sparse_total(A, i));
    SCOPED(sparse_columns_clear) sparse_columns columns;
    sparse_columns_init(&columns, A);
    SPARSE_BUILDER(rows, A->rows, sparse_entries(A));
    VECTOR(shares);
    SCALAR(weight);
    for (long j = 0; j < A->rows; j++) {
        long first = columns.start[j], count = columns.start[j + 1] - first;
        for (long m = 0; m < count; m++)
            incoming[m] = flow->at[columns.row[first + m]];
        vector_from_weights(&shares, incoming, count, SCALAR_ONE);
        SCALAR(total);
        for (long m = 0; m < count; m++) {
            scalar_mul(&weight, vector_weight(&shares, m),
                       sparse_weight(A, columns.place[first + m]));
            scalar_add(&total, total, weight);
            sparse_builder_put(&rows, columns.row[first + m], weight);
        }
        sparse_builder_close_row(&rows, total);
    }
    return chain_from_rows(P->states, &rows, pi);
}

emc_status emc_reverse(emc_chain **R, emc_chain *P, emc_context *ctx)
{
    const vector *pi;
    sparse_mat *A;
    TRY(require_irreducible(ctx, P, "the reversal"));
    TRY(chain_matrix(&A, P, ctx));
    TRY(chain_pi(&pi, P, ctx));
    TRY(require_room(ctx, sparse_entries(A), scalar_bits(vector_scale(pi)), "the reversal"));
    *R = reversal(P, A, pi);
    (*R)->keeps_candidate = true;
    return EMC_OK;
}
