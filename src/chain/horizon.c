/* Passage and rewards up to a given time, and rewards with a discount. */
#include "chain/horizon.h"

#include "base/memory.h"
#include "chain/parts.h"
#include "linalg/recurrence/power.h"
#include "linalg/recurrence/recurrence.h"

emc_status require_steps(emc_context *ctx, long steps)
{
    if (steps < 0 || steps > COEFF_MAX)
        return fail(ctx, "a number of steps must be from 0 to 2^62 - 1, not %ld", steps);
    return EMC_OK;
}

/* A with the marked rows emptied, but for a 1 on the diagonal if they `hold`. */
static sparse_mat *cut_rows(const sparse_mat *A, const bool *is_cut, bool hold)
{
    SPARSE_BUILDER(rows, A->rows, sparse_entries(A));
    for (long i = 0; i < A->rows; i++) {
        if (!is_cut[i]) {
            sparse_builder_copy_row(&rows, A, i, 0);
            continue;
        }
        sparse_builder_put(&rows, i, scalar_small(hold));
        sparse_builder_close_row(&rows, SCALAR_ONE);
    }
    return sparse_builder_finish(&rows, A->columns);
}

emc_status emc_stopped(emc_chain **S, emc_chain *P, const bool *stop, emc_context *ctx)
{
    sparse_mat *A;
    TRY(chain_matrix(&A, P, ctx));
    OWNED(sparse_release) sparse_mat *stopped = cut_rows(A, stop, true);
    *S = chain_from_stochastic(P->states, stopped, NULL);
    chain_inherit_invented(*S, P);
    return EMC_OK;
}

emc_vec *from_each_or_start(const vector *values, const emc_vec *start, emc_context *ctx)
{
    if (!start)
        return vector_to_vec(values, ctx);
    VECTOR(law);
    emc_vec *mean = emc_vec_new(1);
    vector_from_vec(&law, start);
    vector_dot(mean->at, &law, values);
    return mean;
}

emc_status require_start(emc_context *ctx, const emc_vec *start, const emc_chain *P)
{
    return start ? require_probabilities(ctx, start, P->size, "the start") : EMC_OK;
}

emc_status chain_hitting_prob_within(emc_vec **h, emc_chain *P, const bool *target, scalar steps,
                                     const emc_vec *start, emc_context *ctx)
{
    OWNED(emc_chain_release) emc_chain *S = NULL;
    TRY(require_start(ctx, start, P));
    TRY(emc_stopped(&S, P, target, ctx));
    VECTOR(inside);
    vector_indicator(&inside, target, P->size);
    TRY(operator_power_by(&inside, &S->step, false, steps, ctx));
    *h = from_each_or_start(&inside, start, ctx);
    return EMC_OK;
}

static emc_status passage_from_each(emc_mat *probs, const sparse_mat *K, vector *first,
                                    emc_context *ctx)
{
    size_tally tally = {.what = "the table of probabilities"};
    for (long t = 0; t < emc_mat_columns(probs); t++) {
        if (t > 0)
            sparse_apply_right(first, K, first);
        OWNED(emc_vec_release) emc_vec *column = vector_to_vec(first, ctx);
        for (long i = 0; i < column->length; i++) {
            TRY(tally_scalar(&tally, column->at[i], ctx));
            scalar_swap(mat_at(probs, i, t), column->at + i);
        }
    }
    return EMC_OK;
}

static emc_status passage_from_start(emc_mat *probs, sparse_mat *K, const vector *first,
                                     const emc_vec *start, emc_context *ctx)
{
    long count = emc_mat_columns(probs);
    VECTOR(law);
    OPERATOR(step);
    vector_from_vec(&law, start);
    operator_init_sparse(&step, K);
    OWNED(recurrence_free) recurrence *R = recurrence_new(&law, &step, first);
    TRY(recurrence_expect(R, count, count - 1, (double)count * (double)count / 2, ctx));
    for (long t = 0; t < count; t++)
        TRY(recurrence_get(mat_at(probs, 0, t), R, RECURRENCE_TERM, t, ctx));
    return EMC_OK;
}

/* If K is P without the target's rows, K^t carries the target's indicator to the chances of a first
 * hit at t. */
emc_status emc_passage_probs(emc_mat **probs, emc_chain *P, const bool *target, long last,
                             const emc_vec *start, emc_context *ctx)
{
    sparse_mat *A;
    long rows = start ? 1 : P->size;
    TRY(require_steps(ctx, last));
    TRY(require_start(ctx, start, P));
    TRY(require_room(ctx, (double)rows * ((double)last + 1), 1, "the table of probabilities"));
    TRY(chain_matrix(&A, P, ctx));
    OWNED(sparse_release) sparse_mat *K = cut_rows(A, target, false);
    OWNED(emc_mat_release) emc_mat *table = emc_mat_new(rows, last + 1);
    VECTOR(first);
    vector_indicator(&first, target, P->size);
    TRY(start ? passage_from_start(table, K, &first, start, ctx)
              : passage_from_each(table, K, &first, ctx));
    *probs = TAKE(table);
    return EMC_OK;
}

static sparse_mat *column_matrix(const vector *f)
{
    SPARSE_BUILDER(rows, f->length, f->length);
    for (long i = 0; i < f->length; i++) {
        sparse_builder_put(&rows, 0, vector_weight(f, i));
        sparse_builder_close_row(&rows, vector_scale(f));
    }
    return sparse_builder_finish(&rows, 1);
}

/* The sum is the corner of a power of [[d P, f], [0, 1]]. */
static emc_status reward_within(emc_vec **total, emc_chain *P, const emc_vec *f, scalar steps,
                                scalar discount, emc_context *ctx)
{
    VECTOR(x);
    vector_from_vec(&x, f);
    OWNED(sparse_release) sparse_mat *column = column_matrix(&x);
    OWNED(sparse_release) sparse_mat *one = sparse_identity(1);
    OPERATOR(discounted);
    OPERATOR(constant);
    OPERATOR(step);
    operator_init_sum(&discounted, (const linear_operator *[]){&P->step}, &discount, 1);
    operator_init_sparse(&constant, one);
    operator_init_triangular(&step, &discounted, column, &constant);
    vector_unit(&x, P->size + 1, P->size);
    TRY(operator_power_by(&x, &step, false, steps, ctx));
    vector_slice(&x, &x, 0, P->size);
    *total = vector_to_vec(&x, ctx);
    return EMC_OK;
}

/* The chain that follows A with probability `survival`, and else ends in a further state. */
static sparse_mat *killed(const sparse_mat *A, scalar survival)
{
    long n = A->rows;
    VECTOR(odds);
    SCALAR(weight);
    scalar_sub(&weight, SCALAR_ONE, survival);
    vector_from_weights(&odds, (scalar[]){survival, weight}, 2, SCALAR_ONE);
    SPARSE_BUILDER(rows, n + 1, sparse_entries(A) + n + 1);
    for (long i = 0; i < n; i++) {
        for (long k = A->start[i]; k < A->start[i + 1]; k++) {
            scalar_mul(&weight, sparse_weight(A, k), vector_weight(&odds, 0));
            sparse_builder_put(&rows, A->column[k], weight);
        }
        scalar_mul(&weight, sparse_total(A, i), vector_weight(&odds, 1));
        sparse_builder_put(&rows, n, weight);
        scalar_mul(&weight, sparse_total(A, i), vector_scale(&odds));
        sparse_builder_close_row(&rows, weight);
    }
    sparse_builder_put(&rows, n, SCALAR_ONE);
    sparse_builder_close_row(&rows, SCALAR_ONE);
    return sparse_builder_finish(&rows, n + 1);
}

/* A discount is the chance of surviving a step, so this is the reward until death. */
static emc_status reward_for_ever(emc_vec **total, emc_chain *P, const emc_vec *f, scalar discount,
                                  emc_context *ctx)
{
    sparse_mat *A;
    TRY(chain_matrix(&A, P, ctx));
    OWNED(sparse_release) sparse_mat *mortal = killed(A, discount);
    OWNED(deallocate) bool *is_alive = allocate(P->size + 1, sizeof *is_alive);
    for (long i = 0; i < P->size; i++)
        is_alive[i] = true;
    TRANSIENT_SYSTEM(system);
    transient_init(&system, mortal, is_alive);
    OWNED(emc_vec_release) emc_vec *x = vec_copy(f);
    TRY(transient_solve_vec(x, &system, ctx));
    *total = TAKE(x);
    return EMC_OK;
}

emc_status chain_total_reward(emc_vec **total, emc_chain *P, const emc_vec *f, scalar steps,
                              scalar discount, emc_context *ctx)
{
    int sign;
    bool is_above, is_one = false;
    TRY(require_vector(ctx, f, P->size, "the reward"));
    TRY(scalar_sign(&sign, discount, ctx));
    TRY(scalar_test_difference(&is_above, discount, SCALAR_ONE, POSITIVE, ctx));
    if (sign < 0 || is_above)
        return fail(ctx, "a discount must be from 0 to 1, not %s", scalar_brief(discount).text);
    if (scalar_is_infinite(steps))
        TRY(scalar_equal(&is_one, discount, SCALAR_ONE, ctx));
    if (is_one) {
        context_set_invalid(ctx, "a total reward needs a number of steps, or a discount below 1");
        context_hint(ctx, "hitting_reward gives the reward until a target is hit");
        return EMC_INVALID;
    }
    if (sign == 0) {
        bool has_steps;
        TRY(scalar_test(&has_steps, steps, POSITIVE, ctx));
        *total = has_steps ? vec_copy(f) : emc_vec_new(P->size);
        return EMC_OK;
    }
    return scalar_is_infinite(steps) ? reward_for_ever(total, P, f, discount, ctx)
                                     : reward_within(total, P, f, steps, discount, ctx);
}
