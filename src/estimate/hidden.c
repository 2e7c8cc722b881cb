/* Inference about the states behind an observed summary: forward, backward and Viterbi. */
#include "estimate/hidden.h"

#include "base/memory.h"
#include "number/real/bulk.h"
#include "number/real/deferred.h"

#define HIDDEN_PATH(name) SCOPED(hidden_path_clear) hidden_path name = {0}

static emc_status hidden_path_init(hidden_path *h, emc_chain *P, const emc_partition *g,
                                   const emc_label *observed, const emc_vec *start,
                                   emc_context *ctx)
{
    h->steps.A = &P->step;
    TRY(observation_init(&h->seen, P, g, observed, ctx));
    return chain_start(&h->start, P, start, ctx);
}

/* For a method that keeps that many vectors over the states. */
static emc_status require_vectors(emc_context *ctx, const hidden_path *h, long vectors)
{
    return require_path_room(ctx, h->steps.A, (double)vectors * (double)h->start.length,
                             (double)h->seen.length, "the probabilities");
}

static void hidden_path_clear(hidden_path *h)
{
    observation_clear(&h->seen);
    vector_clear(&h->start);
    stepper_clear(&h->steps);
}

static void keep_seen(vector *v, const observation *seen, long t)
{
    vector_keep_group(v, seen->g->block, seen->block[t]);
}

/* Turns alpha_(t-1), or the start, into alpha_t(i) = P(X_t = i, and all that was seen up to t). */
static void forward_step(vector *alpha, hidden_path *h, long t)
{
    if (t > 0)
        stepper_left(alpha, &h->steps);
    keep_seen(alpha, &h->seen, t);
}

/* The law at time t is proportional to alpha_t beta_t, where beta_t(i) is in proportion to the
 * probability of all that is seen later, given X_t = i. */
static void smooth(scalar *laws, hidden_path *h)
{
    SCOPED(vector_array_clear) vector_array alphas = vector_array_new(h->seen.length);
    vector *alpha = alphas.at;
    for (long t = 0; t < alphas.count; t++) {
        vector_set(alpha + t, t > 0 ? alpha + t - 1 : &h->start);
        forward_step(alpha + t, h, t);
    }
    VECTOR(beta);
    vector_uniform(&beta, alpha->length);
    for (long t = h->seen.length - 1; t >= 0; t--) {
        vector_multiply(alpha + t, alpha + t, &beta);
        vector_divide_by_sum(alpha + t);
        vector_get_entries(laws + t * beta.length, alpha + t, NULL);
        vector_clear(alpha + t);
        keep_seen(&beta, &h->seen, t);
        stepper_right(&beta, &h->steps);
    }
}

emc_status hidden_path_infer(scalar *result, hidden_path *h, bool smooths, emc_context *ctx)
{
    if (hidden_path_defer(result, h, smooths, ctx))
        return EMC_OK;
    TRY(suggest_digits(ctx, require_vectors(ctx, h, smooths ? h->seen.length : 1)));
    if (smooths) {
        smooth(result, h);
        return EMC_OK;
    }
    for (long t = 0; t < h->seen.length; t++)
        forward_step(&h->start, h, t);
    vector_sum(result, &h->start);
    return EMC_OK;
}

emc_status observed_likelihood(scalar *likelihood, emc_chain *P, const emc_partition *g,
                               const emc_label *observed, const emc_vec *start, emc_context *ctx)
{
    HIDDEN_PATH(h);
    TRY(hidden_path_init(&h, P, g, observed, start, ctx));
    return hidden_path_infer(likelihood, &h, false, ctx);
}

/* A start's zeros are known, and no weight of a chain is 0, so the support is exact. */
emc_status emc_smooth(emc_mat **laws, emc_chain *P, const emc_partition *g,
                      const emc_label *observed, const emc_vec *start, emc_context *ctx)
{
    HIDDEN_PATH(h);
    TRY(hidden_path_init(&h, P, g, observed, start, ctx));
    TRY(require_room(ctx, (double)h.seen.length * (double)P->size, 0, "the probabilities"));
    long count = h.seen.length * P->size;
    TRY(require_balls(ctx, (double)count, "the probabilities"));
    OWNED(deallocate) bool *support = allocate(count, sizeof *support);
    if (!hidden_path_support(support, &h))
        return fail_impossible(ctx, "the observed values");
    OWNED(emc_mat_release) emc_mat *found = emc_mat_new(h.seen.length, P->size);
    TRY(hidden_path_infer(mat_at(found, 0, 0), &h, true, ctx));
    for (long k = 0; k < count; k++)
        if (!support[k])
            scalar_clear(mat_at(found, 0, 0) + k);
    *laws = TAKE(found);
    return EMC_OK;
}

/* Sets `most` to the largest weight times score in row i, and `best` to the first column that
 * reaches it, or to -1 if all are 0. */
static emc_status best_move(int32_t *best, scalar *most, const sparse_mat *A, long i,
                            const emc_vec *score, emc_context *ctx)
{
    SCALAR(product);
    *best = -1;
    for (long k = A->start[i]; k < A->start[i + 1]; k++) {
        int order = 1;
        if (scalar_is_zero(score->at[A->column[k]]))
            continue;
        scalar_mul(&product, score->at[A->column[k]], sparse_weight(A, k));
        if (*best >= 0)
            TRY(scalar_compare(&order, product, *most, ctx));
        if (order > 0) {
            scalar_swap(&product, most);
            *best = A->column[k];
        }
    }
    return EMC_OK;
}

/* The best ways on from different states soon merge, so most of each score is common to them all.
 */
static void cancel_shared_factor(emc_vec *score)
{
    VECTOR(weights);
    bool are_zero = true;
    for (long i = 0; i < score->length; i++)
        are_zero &= scalar_is_zero(score->at[i]);
    if (are_zero || !scalars_are_rational(score->at, score->length))
        return;
    vector_from_vec(&weights, score);
    vector_normalise(&weights);
    for (long i = 0; i < score->length; i++)
        scalar_set(score->at + i, vector_weight(&weights, i));
}

/* Viterbi's recursion, run backward: `score` ends proportional to the probability of the best way
 * to go on from each state at time 0. Choosing forward, each time the first best move, then gives
 * the first best path. */
static emc_status score_backward(int32_t *move, emc_vec *score, const sparse_mat *A,
                                 const observation *seen, emc_context *ctx)
{
    enum { STEPS_BETWEEN_CANCELLING = 16 };
    long n = A->rows;
    VECTOR(scale);
    OWNED(emc_vec_release) emc_vec *later = emc_vec_new(n);
    sparse_row_scales(&scale, A);
    for (long i = 0; i < n; i++)
        scalar_set_si(score->at + i, seen->g->block[i] == seen->block[seen->length - 1]);
    for (long t = seen->length - 2; t >= 0; t--) {
        for (long i = 0; i < n; i++) {
            scalar_swap(later->at + i, score->at + i);
            scalar_clear(score->at + i);
        }
        for (long i = 0; i < n; i++) {
            if (seen->g->block[i] != seen->block[t])
                continue;
            TRY(best_move(move + t * n + i, score->at + i, A, i, later, ctx));
            scalar_mul(score->at + i, score->at[i], vector_weight(&scale, i));
        }
        if (t % STEPS_BETWEEN_CANCELLING == 0)
            cancel_shared_factor(score);
    }
    return EMC_OK;
}

emc_status emc_best_path(long *path, emc_chain *P, const emc_partition *g,
                         const emc_label *observed, const emc_vec *start, emc_context *ctx)
{
    HIDDEN_PATH(h);
    sparse_mat *A;
    TRY(hidden_path_init(&h, P, g, observed, start, ctx));
    TRY(require_vectors(ctx, &h, 2));
    TRY(require_room(ctx, (double)h.seen.length * (double)P->size, 0, "the table of moves"));
    TRY(chain_matrix(&A, P, ctx));
    OWNED(deallocate) int32_t *move = allocate(h.seen.length * P->size, sizeof *move);
    OWNED(emc_vec_release) emc_vec *score = emc_vec_new(P->size);
    OWNED(sparse_release) sparse_mat *arrival = sparse_from_row(&h.start);
    SCALAR(most);
    int32_t first;
    TRY(score_backward(move, score, A, &h.seen, ctx));
    TRY(best_move(&first, &most, arrival, 0, score, ctx));
    if (first < 0)
        return fail_impossible(ctx, "the observed values");
    for (long t = 0; t < h.seen.length; t++)
        path[t] = t == 0 ? first : move[(t - 1) * P->size + path[t - 1]];
    return EMC_OK;
}
