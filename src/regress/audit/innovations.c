#include "regress/audit/innovations.h"

#include "base/memory.h"
#include "gaussian/gibbs.h"
#include "linalg/dense/matrix.h"
#include "number/real/computation.h"

#include <math.h>

void innovation_model_clear(innovation_model *model)
{
    for (long i = 0; i < model->innovations; i++)
        deallocate(model->innovation[i].weight);
    deallocate(model->innovation);
    deallocate(model->move);
    deallocate(model->mean);
    deallocate(model->deviation);
    *model = (innovation_model){0};
}

/* x / sqrt(variance), to within 2^-52 of itself. */
static emc_status standardise(double *rounded, scalar x, scalar variance, emc_context *ctx)
{
    BALL(ball);
    BALL(root);
    TRY(scalar_approximate(ball, x, FLINT_BITS, ctx));
    TRY(scalar_approximate(root, variance, FLINT_BITS, ctx));
    arb_sqrt(root, root, FLINT_BITS);
    arb_div(ball, ball, root, FLINT_BITS);
    *rounded = arf_get_d(arb_midref(ball), ARF_RND_NEAR);
    if (fabs(*rounded) > 0x1p200)
        return fail(ctx, "the model's scale is out of the range that an audit can read");
    return EMC_OK;
}

static emc_status model_init(innovation_model *model, const emc_normal *law, long moves,
                             emc_context *ctx)
{
    long d = law->dimension;
    TRY(require_room(ctx, 16 * (double)moves * (double)d * (double)d, 0, "the audit"));
    *model = (innovation_model){.dimension = d,
                                .mean = allocate(d, sizeof(double)),
                                .deviation = allocate(d, sizeof(double)),
                                .move = allocate(moves, sizeof(gaussian_move)),
                                .innovation = allocate(moves * d, sizeof(innovation))};
    for (long i = 0; i < d; i++) {
        scalar variance = *mat_at(law->covariance, i, i);
        TRY(standardise(model->mean + i, law->mean->at[i], SCALAR_ONE, ctx));
        TRY(standardise(model->deviation + i, variance, variance, ctx));
    }
    return EMC_OK;
}

/* Takes from each later row its regression on row i. */
static void eliminate(emc_mat *rows, long i)
{
    SCALAR(slope);
    for (long later = i + 1; later < emc_mat_rows(rows); later++) {
        scalar_div(&slope, *mat_at(rows, later, i), *mat_at(rows, i, i));
        for (long j = i + 1; j < emc_mat_columns(rows); j++)
            scalar_submul(mat_at(rows, later, j), slope, *mat_at(rows, i, j));
    }
}

/* The move gives the listed coordinates (NULL: all) the mean x A and the covariance `noise`, where
 * x is the centred state as a row; A may be NULL, for 0. Row i starts as the covariances of the
 * noise in one coordinate, and then the weights that make that noise. */
static emc_status add_move(innovation_model *model, scalar probability, const long *coordinate,
                           const emc_mat *A, const emc_mat *noise, emc_context *ctx)
{
    long d = model->dimension, size = emc_mat_rows(noise);
    OWNED(emc_mat_release) emc_mat *rows = emc_mat_new(size, size + 2 * d);
    gaussian_move *move = model->move + model->moves++;
    *move = (gaussian_move){0, model->innovations, size};
    TRY(scalar_double(&move->probability, probability, ctx));
    for (long i = 0; i < size; i++) {
        long c = coordinate ? coordinate[i] : i;
        for (long j = 0; j < size; j++)
            scalar_set(mat_at(rows, i, j), *mat_at(noise, i, j));
        for (long j = 0; A && j < d; j++)
            scalar_neg(mat_at(rows, i, size + j), *mat_at(A, j, c));
        *mat_at(rows, i, size + d + c) = SCALAR_ONE;
    }
    for (long i = 0; i < size; i++) {
        int sign;
        TRY(scalar_sign(&sign, *mat_at(rows, i, i), ctx));
        innovation *next = model->innovation + model->innovations++;
        *next = (innovation){coordinate ? coordinate[i] : i, sign == 0,
                             allocate(2 * d, sizeof(double))};
        for (long j = 0; j < 2 * d; j++)
            TRY(standardise(next->weight + j, *mat_at(rows, i, size + j),
                            sign == 0 ? SCALAR_ONE : *mat_at(rows, i, i), ctx));
        if (sign != 0)
            eliminate(rows, i);
    }
    return EMC_OK;
}

emc_status innovations_of_law(innovation_model *model, const emc_normal *law, emc_context *ctx)
{
    TRY(model_init(model, law, 1, ctx));
    return add_move(model, SCALAR_ONE, NULL, NULL, law->covariance, ctx);
}

/* The target is stationary, so the noise makes up what the mean's map takes from its covariance. */
static emc_status add_whole_step(innovation_model *model, const emc_gaussian *G, long thin,
                                 emc_context *ctx)
{
    const emc_mat *covariance = G->target->covariance;
    OWNED(emc_mat_release) emc_mat *once = NULL;
    OWNED(emc_mat_release) emc_mat *A = NULL;
    TRY(gaussian_step_matrix(&once, G, ctx));
    SCOPED(mpz_clear) __mpz_struct steps;
    mpz_init_set_si(&steps, thin);
    TRY(emc_matrix_power(&A, once, &steps, ctx));
    OWNED(emc_mat_release) emc_mat *M = emc_transpose(A);
    OWNED(emc_mat_release) emc_mat *kept = congruence(M, covariance);
    OWNED(emc_mat_release) emc_mat *noise = matrix_addmul(covariance, kept, scalar_small(-1));
    return add_move(model, SCALAR_ONE, NULL, A, noise, ctx);
}

emc_status innovations_of_chain(innovation_model *model, const emc_gaussian *G, long thin,
                                emc_context *ctx)
{
    const scan_plan *plan = &G->plan;
    bool is_fixed = plan->kind == EMC_SCAN_SYSTEMATIC || plan->blocks == 1;
    if (!is_fixed && (plan->kind != EMC_SCAN_RANDOM || thin > 1)) {
        context_set_invalid(ctx, "the draws of a %s scan do not show which updates were made",
                            plan->kind == EMC_SCAN_RANDOM ? "thinned random" : "permutation");
        context_hint(ctx, "start the sampler from each value of sample(target, count), take a few "
                          "steps, and audit the ends against the target");
        return EMC_INVALID;
    }
    TRY(model_init(model, G->target, is_fixed ? 1 : plan->blocks, ctx));
    if (is_fixed)
        return add_whole_step(model, G, thin, ctx);
    for (long b = 0; b < plan->blocks; b++) {
        const block_update *update = G->update + b;
        OWNED(emc_mat_release) emc_mat *A = sparse_to_mat(update->observable);
        TRY(add_move(model, plan->weights->at[b], update->coordinate, A, update->noise, ctx));
    }
    return EMC_OK;
}

/* The radius allows for reading the number, for centring it, and for the roundings of a weight and
 * of a sum of 2 d terms; and for a like noise in the sampler's own arithmetic. */
static interval centred(const innovation_model *model, const interval *x, long i)
{
    double noise = 0x1p-44 * (1 + (double)model->dimension / 64);
    return (interval){x[i].middle - model->mean[i],
                      x[i].radius +
                          noise * (fabs(x[i].middle) + fabs(model->mean[i]) + x[i].radius)};
}

static interval innovation_value(const innovation_model *model, const double *weight,
                                 const interval *before, const interval *after)
{
    interval sum = {0, 0x1p-800};
    for (long j = 0, d = model->dimension; j < 2 * d; j++)
        if (weight[j] != 0) {
            interval x = j < d ? centred(model, before, j) : centred(model, after, j - d);
            sum.middle += weight[j] * x.middle;
            sum.radius += fabs(weight[j]) * x.radius;
        }
    return sum;
}

bool move_explains(interval *value, const innovation_model *model, const gaussian_move *move,
                   const interval *before, const interval *after)
{
    const innovation *drawn = model->innovation + move->first;
    for (long c = 0, i = 0; c < model->dimension; c++) {
        if (i < move->count && drawn[i].coordinate == c) {
            i++;
            continue;
        }
        interval x = centred(model, before, c), y = centred(model, after, c);
        if (fabs(x.middle - y.middle) > x.radius + y.radius)
            return false;
    }
    for (long i = 0; i < move->count; i++) {
        value[i] = innovation_value(model, drawn[i].weight, before, after);
        if (drawn[i].is_determined && fabs(value[i].middle) > value[i].radius)
            return false;
    }
    return true;
}
