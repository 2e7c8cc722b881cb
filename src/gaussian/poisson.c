/* The Poisson equation w - M^T w = a of a Gaussian sampler.
 *
 * When the blocks are disjoint, a systematic or random scan is a splitting method for the precision
 * matrix Q: I - M = S^-1 Q, where S is the lower block triangle of Q (Gauss-Seidel), or its block
 * diagonal divided by the weights (Jacobi). Then w = S^T Q^-1 a, with nothing to solve. */
#include "base/memory.h"
#include "gaussian/gibbs.h"
#include "linalg/dense/matrix.h"

/* The block of each coordinate, or NULL if the scan is not a splitting method. */
static long *splitting_blocks(const emc_gaussian *G)
{
    long members = 0;
    for (long b = 0; b < G->plan.blocks; b++)
        members += G->update[b].size;
    if (G->is_autoregression || G->plan.kind == EMC_SCAN_PERMUTATION || members > G->dimension)
        return NULL;
    long *block = allocate(G->dimension, sizeof *block);
    for (long b = 0; b < G->plan.blocks; b++)
        for (long j = 0; j < G->update[b].size; j++)
            block[G->update[b].coordinate[j]] = b;
    return block;
}

static sparse_mat *splitting_transpose(const emc_gaussian *G, const long *block)
{
    OWNED(emc_mat_release) emc_mat *S = emc_mat_new(G->dimension, G->dimension);
    for (long i = 0; i < G->dimension; i++)
        for (long j = 0; j < G->dimension; j++) {
            scalar entry = *mat_at(G->precision, i, j);
            if (G->plan.kind == EMC_SCAN_SYSTEMATIC && block[j] >= block[i])
                scalar_set(mat_at(S, i, j), entry);
            else if (block[j] == block[i])
                scalar_div(mat_at(S, i, j), entry, G->plan.weights->at[block[i]]);
        }
    return pad_with_zeros(S);
}

/* Solves the system in the first d coefficients. */
static emc_status poisson_by_solving(vector *w, const emc_gaussian *G, const vector *f,
                                     emc_context *ctx)
{
    OWNED(emc_mat_release) emc_mat *A = NULL;
    OWNED(emc_mat_release) emc_mat *identity = NULL;
    TRY(gaussian_step_matrix(&A, G, ctx));
    TRY(emc_identity(&identity, G->dimension, ctx));
    OWNED(emc_mat_release) emc_mat *system = matrix_addmul(identity, A, scalar_small(-1));
    VECTOR(part);
    vector_slice(&part, f, 0, G->dimension);
    OWNED(emc_vec_release) emc_vec *centred = vector_to_vec(&part, NULL);
    OWNED(emc_vec_release) emc_vec *solution = NULL;
    TRY(emc_solve(&solution, system, centred, ctx));
    vector_from_vec(w, solution);
    vector_zeros(&part, 1);
    vector_join(w, w, &part);
    return EMC_OK;
}

emc_status gaussian_poisson(vector *w, const emc_gaussian *G, const vector *f, emc_context *ctx)
{
    OWNED(deallocate) long *block = splitting_blocks(G);
    if (!block)
        return poisson_by_solving(w, G, f, ctx);
    OWNED(sparse_release) sparse_mat *S = splitting_transpose(G, block);
    sparse_apply_right(w, G->covariance, f);
    sparse_apply_right(w, S, w);
    return EMC_OK;
}
