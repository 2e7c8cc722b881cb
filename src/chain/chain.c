/* The chain type: its life, its matrix, and its action on vectors. */
#include "chain/parts.h"

#include "base/memory.h"
#include "chain/annotation.h"
#include "chain/far.h"
#include "linalg/recurrence/power.h"

emc_chain *chain_from_operator(emc_space *states, linear_operator *step, const vector *candidate)
{
    emc_chain *P = allocate(1, sizeof *P);
    P->references = 1;
    P->size = operator_rows(step);
    P->states = states ? emc_space_retain(states) : emc_space_range(P->size);
    P->step = *step;
    if (candidate)
        vector_set(&P->candidate, candidate);
    return P;
}

emc_chain *chain_from_stochastic(emc_space *states, sparse_mat *matrix, const vector *candidate)
{
    linear_operator step;
    operator_init_sparse(&step, matrix);
    return chain_from_operator(states, &step, candidate);
}

emc_chain *chain_from_rows(emc_space *states, sparse_builder *rows, const vector *candidate)
{
    OWNED(sparse_release) sparse_mat *matrix = sparse_builder_finish(rows, rows->matrix->rows);
    return chain_from_stochastic(states, matrix, candidate);
}

emc_status require_chain_size(emc_context *ctx, double states, double transitions)
{
    if (states < 1)
        return fail(ctx, "a chain needs at least one state");
    TRY(require_within(ctx, EMC_MAX_STATES, states, "the chain"));
    return require_within(ctx, EMC_MAX_ITEMS, transitions, "the chain");
}

static brief state_brief(const emc_space *states, long i)
{
    return label_brief(states ? emc_space_label(states, i) : label_small(i));
}

brief chain_state_brief(const emc_chain *P, long i)
{
    return state_brief(P->states, i);
}

long *all_indices(long size)
{
    long *all = allocate(size, sizeof *all);
    for (long i = 0; i < size; i++)
        all[i] = i;
    return all;
}

static bool plainly_sums_to_zero(const sparse_mat *A, long i, emc_context *ctx)
{
    SCALAR(sum);
    for (long k = A->start[i]; k < A->start[i + 1]; k++)
        scalar_add(&sum, sum, sparse_weight(A, k));
    return scalar_plainly_equal(sum, SCALAR_ZERO, ctx);
}

static bool has_rate_row(const sparse_mat *A, emc_context *ctx)
{
    for (long i = 0; i < A->rows; i++)
        if (sparse_find(A, i, i) >= 0 && plainly_sums_to_zero(A, i, ctx))
            return true;
    return false;
}

static emc_status refuse_rates(emc_context *ctx, const emc_space *states, long i)
{
    context_set_invalid(ctx,
                        "the row of state %s has a negative diagonal and sums to 0: these are "
                        "rates, not probabilities",
                        state_brief(states, i).text);
    context_hint(ctx, "ctmc(Q) is the continuous-time chain with the generator Q");
    return EMC_INVALID;
}

static emc_status require_stochastic_row(emc_context *ctx, const sparse_mat *A, long i,
                                         const emc_space *states)
{
    SCALAR(x);
    for (long k = A->start[i]; k < A->start[i + 1]; k++) {
        int sign;
        TRY(scalar_sign(&sign, sparse_weight(A, k), ctx));
        if (sign < 0) {
            if (A->column[k] == i && plainly_sums_to_zero(A, i, ctx))
                return refuse_rates(ctx, states, i);
            sparse_stored_entry(&x, A, i, k);
            return fail(ctx, "the probability of going from state %s to state %s is negative: %s",
                        state_brief(states, i).text, state_brief(states, A->column[k]).text,
                        scalar_brief(x).text);
        }
        scalar_add(&x, x, sparse_weight(A, k));
    }
    bool is_whole;
    TRY(scalar_equal(&is_whole, x, sparse_total(A, i), ctx));
    if (is_whole)
        return EMC_OK;
    OWNED(deallocate) long *all = all_indices(A->rows);
    bool is_transposed = has_unit_columns(A, &(state_set){A->rows, all, all}, ctx);
    scalar_div(&x, x, sparse_total(A, i));
    context_set_invalid(ctx, "the row of state %s sums to %s, not 1", state_brief(states, i).text,
                        scalar_brief(x).text);
    if (is_transposed)
        context_hint(ctx, "the columns sum to 1, so transpose the matrix");
    else if (A->start[i] == A->start[i + 1] && has_rate_row(A, ctx))
        context_hint(ctx, "if these are rates, ctmc(Q) is the chain with the generator Q");
    else
        context_hint(ctx, "row i holds the probabilities of the next state, given state i");
    return EMC_INVALID;
}

/* The signs have been tested, so a copy drops the reals that turned out to be 0. */
static emc_chain *chain_on_support(emc_space *states, const sparse_mat *A)
{
    SPARSE_BUILDER(rows, A->rows, sparse_entries(A));
    for (long i = 0; i < A->rows; i++)
        sparse_builder_copy_row(&rows, A, i, 0);
    return chain_from_rows(states, &rows, NULL);
}

emc_status chain_from_sparse(emc_chain **P, emc_space *states, sparse_mat *matrix, emc_context *ctx)
{
    if (matrix->rows != matrix->columns)
        return fail(ctx, "a transition matrix must be square, but this one is %ld by %ld",
                    matrix->rows, matrix->columns);
    if (states && emc_space_size(states) != matrix->rows)
        return fail(ctx, "the matrix has %ld rows, but %ld states are named", matrix->rows,
                    emc_space_size(states));
    TRY(require_chain_size(ctx, matrix->rows, sparse_entries(matrix)));
    for (long i = 0; i < matrix->rows; i++)
        TRY(require_stochastic_row(ctx, matrix, i, states));
    *P = sparse_is_rational(matrix) ? chain_from_stochastic(states, matrix, NULL)
                                    : chain_on_support(states, matrix);
    return EMC_OK;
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
    emc_label_release(P->invented);
    markov_system_clear(&P->system);
    computation_release(P->network_system);
    chain_core_free(P->core);
    far_times_free(P->far);
    vector_clear(&P->padded_law);
    vector_array_clear(&P->class_laws);
    chain_classes_free(P->classes);
    sparse_release(P->matrix);
    emc_chain_release(P->root);
    emc_chain_release(P->relative);
    annotation_free(P->annotation);
    vector_clear(&P->candidate);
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

const vector *chain_known_law(const emc_chain *P)
{
    return P->pi ? P->pi : P->candidate.length > 0 ? &P->candidate : NULL;
}

emc_status chain_matrix(sparse_mat **matrix, emc_chain *P, emc_context *ctx)
{
    TRY(require_formable(ctx, P));
    if (!P->matrix)
        TRY(P->root ? chain_matrix_power(&P->matrix, P->root, P->exponent, ctx)
                    : operator_form(&P->matrix, &P->step, ctx));
    *matrix = P->matrix;
    return EMC_OK;
}

emc_status chain_matrix_power(sparse_mat **power, emc_chain *P, long k, emc_context *ctx)
{
    if (k == 0) {
        *power = sparse_identity(P->size);
        return EMC_OK;
    }
    sparse_mat *A;
    TRY(chain_matrix(&A, P, ctx));
    return sparse_power_or_deferred(power, A, k, ctx);
}

emc_status emc_chain_matrix(emc_mat **matrix, emc_chain *P, emc_context *ctx)
{
    sparse_mat *A;
    TRY(require_room(ctx, (double)P->size * P->size, 1, "the transition matrix"));
    TRY(chain_matrix(&A, P, ctx));
    *matrix = sparse_to_mat(A);
    return EMC_OK;
}

/* One arbitrary vector tells nearly all unequal chains apart, with no matrix formed. */
static bool differ_visibly(const emc_chain *P, const emc_chain *Q)
{
    VECTOR(by_P);
    VECTOR(by_Q);
    vector_arbitrary(&by_P, P->size);
    operator_apply_right(&by_Q, &Q->step, &by_P);
    operator_apply_right(&by_P, &P->step, &by_P);
    return vector_plainly_unequal(&by_P, &by_Q);
}

emc_status emc_chain_equal(bool *equal, emc_chain *P, emc_chain *Q, emc_context *ctx)
{
    bool formed = chain_has_matrix(P) && chain_has_matrix(Q);
    if (P == Q || !space_equal(P->states, Q->states) || (!formed && differ_visibly(P, Q))) {
        *equal = P == Q;
        return EMC_OK;
    }
    sparse_mat *A, *B;
    TRY(chain_matrix(&A, P, ctx));
    TRY(chain_matrix(&B, Q, ctx));
    return sparse_equal(equal, A, B, ctx);
}

static emc_status apply_step(emc_vec **image, const emc_chain *P, const emc_vec *v, bool on_left,
                             emc_context *ctx)
{
    TRY(require_vector(ctx, v, P->size, "the vector"));
    VECTOR(x);
    vector_from_vec(&x, v);
    if (on_left)
        operator_apply_left(&x, &x, &P->step);
    else
        operator_apply_right(&x, &P->step, &x);
    *image = vector_to_vec(&x, NULL);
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
