/* The chain type: its life, its matrix, and its action on vectors. */
#include "chain/parts.h"

#include "base/memory.h"
#include "base/number.h"
#include "chain/annotation.h"
#include "linalg/recurrence/power.h"

#include <flint/fmpz_vec.h>

emc_chain *chain_from_operator(emc_space *states, linear_operator *step,
                               const scaled_vec *candidate)
{
    emc_chain *P = allocate(1, sizeof *P);
    P->references = 1;
    P->size = operator_rows(step);
    P->states = states ? emc_space_retain(states) : emc_space_range(P->size);
    P->step = *step;
    if (candidate) {
        P->candidate = allocate(1, sizeof *P->candidate);
        scaled_vec_init_set(P->candidate, candidate);
    }
    return P;
}

emc_chain *chain_from_stochastic(emc_space *states, sparse_mat *matrix, const scaled_vec *candidate)
{
    linear_operator step;
    operator_init_sparse(&step, matrix);
    return chain_from_operator(states, &step, candidate);
}

emc_status require_chain_size(emc_context *ctx, double states, double transitions)
{
    if (states < 1)
        return fail(ctx, "a chain needs at least one state");
    emc_status status = require_within(ctx, EMC_MAX_STATES, states, "the chain");
    return status ? status : require_within(ctx, EMC_MAX_ITEMS, transitions, "the chain");
}

static brief state_brief(const emc_space *states, long i)
{
    return label_brief(states ? emc_space_label(states, i) : label_small(i));
}

brief chain_state_brief(const emc_chain *P, long i)
{
    return state_brief(P->states, i);
}

static brief quotient_brief(const fmpz_t numerator, const fmpz_t denominator)
{
    fmpq_t x;
    fmpq_init(x);
    fmpq_set_fmpz_frac(x, numerator, denominator);
    brief text = number_brief(x);
    fmpq_clear(x);
    return text;
}

static bool columns_sum_to_one(const sparse_mat *A)
{
    long *all = all_indices(A->rows);
    bool holds = has_unit_columns(A, &(state_set){A->rows, all, all});
    deallocate(all);
    return holds;
}

static emc_status require_stochastic_row(emc_context *ctx, const sparse_mat *A, long i,
                                         const emc_space *states)
{
    for (long k = A->start[i]; k < A->start[i + 1]; k++)
        if (fmpz_sgn(A->weight + k) < 0)
            return fail(ctx, "the probability of going from state %s to state %s is negative: %s",
                        state_brief(states, i).text, state_brief(states, A->column[k]).text,
                        quotient_brief(A->weight + k, A->denominator + i).text);
    emc_status status = EMC_OK;
    fmpz_t sum;
    fmpz_init(sum);
    _fmpz_vec_sum(sum, A->weight + A->start[i], A->start[i + 1] - A->start[i]);
    if (!fmpz_equal(sum, A->denominator + i)) {
        status = fail(ctx, "the row of state %s sums to %s, not 1", state_brief(states, i).text,
                      quotient_brief(sum, A->denominator + i).text);
        if (columns_sum_to_one(A))
            context_hint(ctx, "the columns sum to 1, so transpose the matrix");
        else
            context_hint(ctx, "row i holds the probabilities of the next state, given state i");
    }
    fmpz_clear(sum);
    return status;
}

emc_status chain_from_sparse(emc_chain **P, emc_space *states, sparse_mat *matrix, emc_context *ctx)
{
    if (matrix->rows != matrix->columns)
        return fail(ctx, "a transition matrix must be square, but this one is %ld by %ld",
                    matrix->rows, matrix->columns);
    if (states && emc_space_size(states) != matrix->rows)
        return fail(ctx, "the matrix has %ld rows, but %ld states are named", matrix->rows,
                    emc_space_size(states));
    emc_status status = require_chain_size(ctx, matrix->rows, sparse_entries(matrix));
    for (long i = 0; status == EMC_OK && i < matrix->rows; i++)
        status = require_stochastic_row(ctx, matrix, i, states);
    if (status == EMC_OK)
        *P = chain_from_stochastic(states, matrix, NULL);
    return status;
}

emc_chain *emc_chain_retain(emc_chain *P)
{
    P->references++;
    return P;
}

void emc_chain_release(emc_chain *P)
{
    if (!P || --P->references > 0)
        return;
    emc_label_release(P->memo);
    solver_free(P->solver);
    chain_core_free(P->core);
    if (P->pi != P->class_law)
        scaled_vecs_free(P->pi, 1);
    if (P->class_law)
        scaled_vecs_free(P->class_law, P->classes->closed_count);
    chain_classes_free(P->classes);
    sparse_release(P->matrix);
    emc_chain_release(P->root);
    emc_chain_release(P->relative);
    scaled_vecs_free(P->candidate, 1);
    annotation_free(P->annotation);
    emc_chain_release(P->augmented.base);
    sparse_release(P->augmented.forget);
    sparse_release(P->augmented.emit);
    operator_clear(&P->step);
    emc_space_release(P->states);
    deallocate(P);
}

long emc_chain_size(const emc_chain *P)
{
    return P->size;
}

emc_space *emc_chain_states(const emc_chain *P)
{
    return P->states;
}

const scaled_vec *chain_known_law(const emc_chain *P)
{
    return P->pi ? P->pi : P->candidate;
}

emc_status chain_matrix(sparse_mat **matrix, emc_chain *P, emc_context *ctx)
{
    emc_status status = require_formable(ctx, P);
    if (status == EMC_OK && !P->matrix)
        status = P->root ? chain_matrix_power(&P->matrix, P->root, P->exponent, ctx)
                         : operator_form(&P->matrix, &P->step, ctx);
    if (status == EMC_OK)
        *matrix = P->matrix;
    return status;
}

emc_status chain_matrix_power(sparse_mat **power, emc_chain *P, long k, emc_context *ctx)
{
    if (k == 0) {
        *power = sparse_identity(P->size);
        return EMC_OK;
    }
    sparse_mat *A;
    emc_status status = chain_matrix(&A, P, ctx);
    return status ? status : sparse_power(power, A, k, ctx);
}

emc_status emc_chain_matrix(emc_mat **matrix, emc_chain *P, emc_context *ctx)
{
    sparse_mat *A;
    emc_status status = require_room(ctx, (double)P->size * P->size, 1, "the transition matrix");
    if (status == EMC_OK)
        status = chain_matrix(&A, P, ctx);
    if (status == EMC_OK)
        *matrix = sparse_to_mat(A);
    return status;
}

/* One arbitrary vector tells nearly all unequal chains apart, with no matrix formed. */
static bool differ_visibly(const emc_chain *P, const emc_chain *Q)
{
    scaled_vec by_P, by_Q = {0};
    scaled_vec_init_arbitrary(&by_P, P->size);
    operator_apply_right(&by_Q, &Q->step, &by_P);
    operator_apply_right(&by_P, &P->step, &by_P);
    bool differ = !scaled_vec_equal(&by_P, &by_Q);
    scaled_vec_clear(&by_P);
    scaled_vec_clear(&by_Q);
    return differ;
}

emc_status emc_chain_equal(bool *equal, emc_chain *P, emc_chain *Q, emc_context *ctx)
{
    bool formed = chain_has_matrix(P) && chain_has_matrix(Q);
    if (P == Q || !space_equal(P->states, Q->states) || (!formed && differ_visibly(P, Q))) {
        *equal = P == Q;
        return EMC_OK;
    }
    sparse_mat *A, *B;
    emc_status status = chain_matrix(&A, P, ctx);
    if (status == EMC_OK)
        status = chain_matrix(&B, Q, ctx);
    if (status == EMC_OK)
        *equal = sparse_equal(A, B);
    return status;
}

static emc_status apply_step(emc_vec **image, const emc_chain *P, const emc_vec *v, bool on_left,
                             emc_context *ctx)
{
    emc_status status = require_vector(ctx, v, P->size, "the vector");
    if (status != EMC_OK)
        return status;
    scaled_vec x;
    scaled_vec_init_vec(&x, v);
    if (on_left)
        operator_apply_left(&x, &x, &P->step);
    else
        operator_apply_right(&x, &P->step, &x);
    *image = scaled_vec_to_vec(&x);
    scaled_vec_clear(&x);
    return EMC_OK;
}

emc_status emc_chain_apply_left(emc_vec **wP, const emc_vec *w, emc_chain *P, emc_context *ctx)
{
    return apply_step(wP, P, w, true, ctx);
}

emc_status emc_chain_apply_right(emc_vec **Pf, emc_chain *P, const emc_vec *f, emc_context *ctx)
{
    return apply_step(Pf, P, f, false, ctx);
}
