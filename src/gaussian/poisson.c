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
    if (G->plan.kind == EMC_SCAN_PERMUTATION || members > G->dimension)
        return NULL;
    long *block = allocate(G->dimension, sizeof *block);
    for (long b = 0; b < G->plan.blocks; b++)
        for (long j = 0; j < G->update[b].size; j++)
            block[G->update[b].coordinate[j]] = b;
    return block;
}

static sparse_mat *splitting_transpose(const emc_gaussian *G, const long *block)
{
    emc_mat *S = emc_mat_new(G->dimension, G->dimension);
    for (long i = 0; i < G->dimension; i++)
        for (long j = 0; j < G->dimension; j++) {
            const fmpq *entry = mat_entry(G->precision, i, j);
            if (G->plan.kind == EMC_SCAN_SYSTEMATIC && block[j] >= block[i])
                fmpq_set(mat_entry(S, i, j), entry);
            else if (block[j] == block[i])
                fmpq_div(mat_entry(S, i, j), entry, G->plan.weights->entry + block[i]);
        }
    sparse_mat *padded = pad_with_zeros(S);
    emc_mat_release(S);
    return padded;
}

static void poisson_by_splitting(scaled_vec *w, const emc_gaussian *G, const long *block,
                                 const scaled_vec *f)
{
    scaled_vec covariances;
    sparse_mat *S = splitting_transpose(G, block);
    scaled_vec_init(&covariances, f->length);
    sparse_apply_right(&covariances, G->covariance, f);
    sparse_apply_right(w, S, &covariances);
    scaled_vec_clear(&covariances);
    sparse_release(S);
}

/* Solves the system in all d + 1 coefficients, with the row of the constant saying that it is 0. */
static emc_status poisson_by_solving(scaled_vec *w, const emc_gaussian *G, const scaled_vec *f,
                                     emc_context *ctx)
{
    emc_mat *A = NULL;
    emc_status status = gaussian_step_matrix(&A, G, ctx);
    if (status != EMC_OK)
        return status;
    emc_mat *system = emc_mat_new(f->length, f->length);
    fmpq_mat_one(system->entries);
    for (long i = 0; i < G->dimension; i++)
        for (long j = 0; j < G->dimension; j++)
            fmpq_sub(mat_entry(system, i, j), mat_entry(system, i, j), mat_entry(A, i, j));

    emc_vec *centred = scaled_vec_to_vec(f), *solution = NULL;
    fmpq_zero(centred->entry + G->dimension);
    status = emc_solve(&solution, system, centred, ctx);
    if (status == EMC_OK) {
        scaled_vec_clear(w);
        scaled_vec_init_vec(w, solution);
    }
    emc_vec_release(solution);
    emc_vec_release(centred);
    emc_mat_release(system);
    emc_mat_release(A);
    return status;
}

emc_status gaussian_poisson(scaled_vec *w, const emc_gaussian *G, const scaled_vec *f,
                            emc_context *ctx)
{
    long *block = splitting_blocks(G);
    if (!block)
        return poisson_by_solving(w, G, f, ctx);
    poisson_by_splitting(w, G, block, f);
    deallocate(block);
    return EMC_OK;
}
