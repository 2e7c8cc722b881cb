/* Inference about the states behind an observed summary: forward, backward and Viterbi. */
#include "base/memory.h"
#include "base/number.h"
#include "estimate/observation.h"

#include <flint/fmpz_vec.h>

typedef struct {
    observation seen;
    scaled_vec start;
} hidden_path;

/* The method keeps `vectors` vectors over the states; 0 stands for one at each time. */
static emc_status hidden_path_init(hidden_path *h, emc_chain *P, const emc_partition *g,
                                   const emc_label *observed, const emc_vec *start, long vectors,
                                   emc_context *ctx)
{
    h->start = (vector){0};
    emc_status status = observation_init(&h->seen, P, g, observed, ctx);
    if (status != EMC_OK)
        return status;
    double times = (double)h->seen.length, kept = vectors > 0 ? (double)vectors : times;
    status = require_path_room(ctx, P, kept * (double)P->size, times, "the probabilities");
    if (status == EMC_OK)
        status = chain_start(&h->start, P, start, ctx);
    if (status != EMC_OK)
        observation_clear(&h->seen);
    return status;
}

static void hidden_path_clear(hidden_path *h)
{
    observation_clear(&h->seen);
    scaled_vec_clear(&h->start);
}

/* Turns alpha_(t-1), or the start, into alpha_t(i) = P(X_t = i, and all that was seen up to t). */
static bool forward_step(scaled_vec *alpha, const emc_chain *P, const observation *seen, long t)
{
    if (t > 0)
        operator_apply_left(alpha, alpha, &P->step);
    return keep_block(alpha, seen->g, seen->block[t]);
}

emc_status emc_likelihood(mpq_t likelihood, emc_chain *P, const emc_partition *g,
                          const emc_label *observed, const emc_vec *start, emc_context *ctx)
{
    hidden_path h;
    emc_status status = hidden_path_init(&h, P, g, observed, start, 1, ctx);
    if (status != EMC_OK)
        return status;
    for (long t = 0; t < h.seen.length; t++)
        forward_step(&h.start, P, &h.seen, t);
    fmpq_t total;
    fmpq_init(total);
    scaled_vec_sum(total, &h.start);
    hidden_path_clear(&h);
    return number_export(likelihood, total, EMC_OK);
}

/* The law at time t is proportional to alpha_t beta_t, where beta_t(i) is the probability of all
 * that is seen later, given X_t = i. */
static emc_mat *backward_pass(scaled_vec *alpha, const emc_chain *P, const observation *seen)
{
    emc_mat *laws = emc_mat_new(seen->length, P->size);
    scaled_vec beta;
    scaled_vec_init(&beta, P->size);
    for (long i = 0; i < P->size; i++)
        fmpz_one(beta.numerator + i);
    for (long t = seen->length - 1; t >= 0; t--) {
        scaled_vec_multiply(alpha + t, alpha + t, &beta);
        _fmpz_vec_sum(alpha[t].denominator, alpha[t].numerator, P->size);
        scaled_vec_get_entries(mat_entry(laws, t, 0), alpha + t);
        scaled_vec_clear(alpha + t);
        keep_block(&beta, seen->g, seen->block[t]);
        operator_apply_right(&beta, &P->step, &beta);
    }
    scaled_vec_clear(&beta);
    return laws;
}

emc_status emc_smooth(emc_mat **laws, emc_chain *P, const emc_partition *g,
                      const emc_label *observed, const emc_vec *start, emc_context *ctx)
{
    hidden_path h;
    emc_status status = hidden_path_init(&h, P, g, observed, start, 0, ctx);
    if (status != EMC_OK)
        return status;
    scaled_vec *alpha = allocate(h.seen.length, sizeof *alpha);
    for (long t = 0; status == EMC_OK && t < h.seen.length; t++) {
        scaled_vec_init_set(alpha + t, t > 0 ? alpha + t - 1 : &h.start);
        if (!forward_step(alpha + t, P, &h.seen, t))
            status = fail_impossible(ctx, "the observed values");
    }
    if (status == EMC_OK)
        *laws = backward_pass(alpha, P, &h.seen);
    scaled_vecs_free(alpha, h.seen.length);
    hidden_path_clear(&h);
    return status;
}

/* Sets `most` to the largest A_ij score_j in row i, times the row's denominator, and returns the
 * first j that reaches it, or -1 if all are 0. */
static int32_t best_move(fmpz_t most, const sparse_mat *A, long i, const fmpz *score)
{
    int32_t best = -1;
    fmpz_t product;
    fmpz_init(product);
    fmpz_zero(most);
    for (long k = A->start[i]; k < A->start[i + 1]; k++) {
        fmpz_mul(product, score + A->column[k], A->weight + k);
        if (fmpz_cmp(product, most) > 0) {
            fmpz_swap(product, most);
            best = A->column[k];
        }
    }
    fmpz_clear(product);
    return best;
}

/* Viterbi's recursion, run backward: `score` ends proportional to the probability of the best way
 * to go on from each state at time 0. Choosing forward, each time the first best move, then gives
 * the first best path. */
static void score_backward(int32_t *move, scaled_vec *score, const sparse_mat *A,
                           const observation *seen)
{
    long n = A->rows;
    scaled_vec scale, earlier;
    sparse_init_row_scales(&scale, A);
    scaled_vec_init(&earlier, n);
    for (long i = 0; i < n; i++)
        fmpz_set_ui(score->numerator + i, seen->g->block[i] == seen->block[seen->length - 1]);
    for (long t = seen->length - 2; t >= 0; t--) {
        for (long i = 0; i < n; i++) {
            fmpz_zero(earlier.numerator + i);
            if (seen->g->block[i] == seen->block[t])
                move[t * n + i] = best_move(earlier.numerator + i, A, i, score->numerator);
            fmpz_mul(earlier.numerator + i, earlier.numerator + i, scale.numerator + i);
        }
        scaled_vec_swap(score, &earlier);
    }
    scaled_vec_clear(&scale);
    scaled_vec_clear(&earlier);
}

static emc_status find_best_path(long *path, const sparse_mat *A, const hidden_path *h,
                                 emc_context *ctx)
{
    int32_t *move = allocate(h->seen.length * A->rows, sizeof *move);
    scaled_vec score;
    scaled_vec_init(&score, A->rows);
    score_backward(move, &score, A, &h->seen);
    sparse_mat *start = sparse_from_row(&h->start);
    fmpz_t most;
    fmpz_init(most);
    long first = best_move(most, start, 0, score.numerator);
    for (long t = 0; first >= 0 && t < h->seen.length; t++)
        path[t] = t == 0 ? first : move[(t - 1) * A->rows + path[t - 1]];
    fmpz_clear(most);
    sparse_release(start);
    scaled_vec_clear(&score);
    deallocate(move);
    return first >= 0 ? EMC_OK : fail_impossible(ctx, "the observed values");
}

emc_status emc_best_path(long *path, emc_chain *P, const emc_partition *g,
                         const emc_label *observed, const emc_vec *start, emc_context *ctx)
{
    hidden_path h;
    emc_status status = hidden_path_init(&h, P, g, observed, start, 2, ctx);
    if (status != EMC_OK)
        return status;
    sparse_mat *A;
    status = require_room(ctx, (double)h.seen.length * (double)P->size, 0, "the table of moves");
    if (status == EMC_OK)
        status = chain_matrix(&A, P, ctx);
    if (status == EMC_OK)
        status = find_best_path(path, A, &h, ctx);
    hidden_path_clear(&h);
    return status;
}
