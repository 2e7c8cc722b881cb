#include "estimate/dense_poisson.h"

/* I - A + one pi is regular. It takes w to f only if pi w = pi f, which leaves the equation. */
emc_status dense_poisson(vector *w, const linear_operator *A, const vector *pi, const vector *one,
                         const vector *f, emc_context *ctx)
{
    long n = f->length;
    OWNED(sparse_release) sparse_mat *formed = NULL;
    TRY(require_room(ctx, (double)n * (double)n, 0, "the Poisson equation"));
    TRY(operator_form(&formed, A, ctx));
    OWNED(emc_mat_release) emc_mat *system = sparse_to_mat(formed);
    OWNED(emc_vec_release) emc_vec *row = vector_to_vec(pi, ctx);
    OWNED(emc_vec_release) emc_vec *column = vector_to_vec(one, ctx);
    OWNED(emc_vec_release) emc_vec *right = vector_to_vec(f, ctx);
    OWNED(emc_vec_release) emc_vec *solution = NULL;
    for (long i = 0; i < n; i++)
        for (long j = 0; j < n; j++) {
            scalar_sub(mat_at(system, i, j), scalar_small(i == j), *mat_at(system, i, j));
            scalar_addmul(mat_at(system, i, j), column->at[i], row->at[j]);
        }
    TRY(emc_solve(&solution, system, right, ctx));
    vector_from_vec(w, solution);
    return EMC_OK;
}
