/* Making continuous-time chains, from rates and from each other. */
#include "chain/continuous/ctmc.h"

#include "base/memory.h"

/* The rows of A but for the marked ones, which may be NULL, and without the diagonal. */
static sparse_mat *off_diagonal(const sparse_mat *A, const bool *is_cut, scalar factor)
{
    SCALAR(weight);
    SPARSE_BUILDER(rows, A->rows, sparse_entries(A));
    for (long i = 0; i < A->rows; i++) {
        for (long k = A->start[i]; k < A->start[i + 1] && !(is_cut && is_cut[i]); k++) {
            scalar_mul(&weight, sparse_weight(A, k), factor);
            if (A->column[k] != i)
                sparse_builder_put(&rows, A->column[k], weight);
        }
        sparse_builder_close_row(&rows, sparse_total(A, i));
    }
    return sparse_builder_finish(&rows, A->columns);
}

static void sum_row_weights(scalar *sum, const sparse_mat *A, long i)
{
    scalar_set(sum, SCALAR_ZERO);
    for (long k = A->start[i]; k < A->start[i + 1]; k++)
        scalar_add(sum, *sum, sparse_weight(A, k));
}

/* The largest of the exit rates that are fractions, and twice the sum of the others. Then it is
 * known without any comparison which states may stay where they are. */
static void choose_rate(scalar *rate, const emc_vec *exit)
{
    SCALAR(largest);
    SCALAR_SUM(others);
    for (long i = 0; i < exit->length; i++)
        if (scalar_is_rational(exit->at[i]))
            scalar_max(&largest, largest, exit->at[i], NULL);
        else
            scalar_sum_add(&others, exit->at[i]);
    scalar_sum_take(rate, &others);
    scalar_mul_si(rate, *rate, 2);
    scalar_add(rate, *rate, largest);
    if (scalar_is_zero(*rate))
        scalar_set(rate, SCALAR_ONE);
}

emc_chain *ctmc_uniformise(emc_space *states, const sparse_mat *R, scalar rate)
{
    SCALAR(total);
    SCALAR(holding);
    SPARSE_BUILDER(rows, R->rows, sparse_entries(R) + R->rows);
    for (long i = 0; i < R->rows; i++) {
        scalar_mul(&total, sparse_total(R, i), rate);
        sum_row_weights(&holding, R, i);
        scalar_sub(&holding, total, holding);
        long k = R->start[i];
        for (; k < R->start[i + 1] && R->column[k] < i; k++)
            sparse_builder_put(&rows, R->column[k], sparse_weight(R, k));
        sparse_builder_put(&rows, i, holding);
        for (; k < R->start[i + 1]; k++)
            sparse_builder_put(&rows, R->column[k], sparse_weight(R, k));
        sparse_builder_close_row(&rows, total);
    }
    return chain_from_rows(states, &rows, NULL);
}

/* Takes over a matrix with an empty diagonal. */
static emc_ctmc *adopt_rates(emc_space *states, sparse_mat *rates)
{
    emc_ctmc *C = allocate(1, sizeof *C);
    *C = (emc_ctmc){1, rates, emc_vec_new(rates->rows), .rate = SCALAR_ZERO};
    for (long i = 0; i < rates->rows; i++) {
        sum_row_weights(C->exit->at + i, rates, i);
        scalar_div(C->exit->at + i, C->exit->at[i], sparse_total(rates, i));
    }
    choose_rate(&C->rate, C->exit);
    C->uniformised = ctmc_uniformise(states, rates, C->rate);
    return C;
}

emc_ctmc *ctmc_from_rates(emc_space *states, const sparse_mat *rates)
{
    return adopt_rates(states, off_diagonal(rates, NULL, SCALAR_ONE));
}

static brief state_brief(const emc_space *states, long i)
{
    return label_brief(states ? emc_space_label(states, i) : label_small(i));
}

/* After this, scalar_is_zero tells whether the rate is 0. */
static emc_status require_rate(emc_context *ctx, scalar rate, const emc_space *states, long from,
                               long to)
{
    int sign;
    TRY(scalar_sign(&sign, rate, ctx));
    if (sign >= 0)
        return EMC_OK;
    return fail(ctx, "the rate from state %s to state %s is negative: %s",
                state_brief(states, from).text, state_brief(states, to).text,
                scalar_brief(rate).text);
}

static void sum_line(scalar *total, const emc_mat *Q, long i, bool is_column)
{
    SCALAR_SUM(sum);
    for (long j = 0; j < emc_mat_rows(Q); j++) {
        scalar entry = is_column ? *mat_at(Q, j, i) : *mat_at(Q, i, j);
        if (!scalar_is_zero(entry))
            scalar_sum_add(&sum, entry);
    }
    scalar_sum_take(total, &sum);
}

static bool lines_plainly_sum_to(const emc_mat *Q, bool are_columns, scalar total, emc_context *ctx)
{
    SCALAR(sum);
    for (long i = 0; i < emc_mat_rows(Q); i++) {
        sum_line(&sum, Q, i, are_columns);
        if (!scalar_plainly_equal(sum, total, ctx))
            return false;
    }
    return true;
}

static emc_status require_generator_row(emc_context *ctx, const emc_mat *Q, long i,
                                        const emc_space *states)
{
    SCALAR(sum);
    int sign;
    for (long j = 0; j < emc_mat_rows(Q); j++)
        if (j != i)
            TRY(require_rate(ctx, *mat_at(Q, i, j), states, i, j));
    sum_line(&sum, Q, i, false);
    TRY(scalar_sign(&sign, sum, ctx));
    if (sign == 0)
        return EMC_OK;
    const char *hint = "each diagonal entry is minus the sum of the other rates in its row";
    if (lines_plainly_sum_to(Q, false, SCALAR_ONE, ctx))
        hint = "the rows sum to 1, as those of a transition matrix do: give it to chain";
    else if (lines_plainly_sum_to(Q, true, SCALAR_ZERO, ctx))
        hint = "the columns sum to 0, so transpose the matrix";
    context_set_invalid(ctx, "the generator's row of state %s sums to %s, not 0",
                        state_brief(states, i).text, scalar_brief(sum).text);
    context_hint(ctx, "%s", hint);
    return EMC_INVALID;
}

emc_status emc_ctmc_new(emc_ctmc **C, const emc_mat *generator, emc_space *states, emc_context *ctx)
{
    long n = emc_mat_rows(generator);
    TRY(require_finite_matrix(ctx, generator, "the generator"));
    if (emc_mat_columns(generator) != n)
        return fail(ctx, "a generator must be square, but this one is %ld by %ld", n,
                    emc_mat_columns(generator));
    if (states && emc_space_size(states) != n)
        return fail(ctx, "the generator has %ld rows, but %ld states are named", n,
                    emc_space_size(states));
    TRY(require_chain_size(ctx, (double)n, 0));
    for (long i = 0; i < n; i++)
        TRY(require_generator_row(ctx, generator, i, states));
    OWNED(sparse_release) sparse_mat *Q = sparse_from_dense(generator);
    *C = ctmc_from_rates(states, Q);
    return EMC_OK;
}

emc_status emc_ctmc_new_sparse(emc_ctmc **C, emc_space *states, const long *from, const long *to,
                               const emc_vec *rates, emc_context *ctx)
{
    long n = emc_space_size(states);
    TRY(require_chain_size(ctx, (double)n, (double)rates->length));
    TRY(require_finite_vector(ctx, rates, rates->length, "the list of rates"));
    for (long k = 0; k < rates->length; k++) {
        if (from[k] < 0 || from[k] >= n || to[k] < 0 || to[k] >= n)
            return fail(ctx, "transition %ld leads from %ld to %ld, but states are numbered 0..%ld",
                        k, from[k], to[k], n - 1);
        TRY(require_rate(ctx, rates->at[k], states, from[k], to[k]));
    }
    OWNED(sparse_release) sparse_mat *R = sparse_from_transitions(n, from, to, rates);
    *C = ctmc_from_rates(states, R);
    return EMC_OK;
}

emc_ctmc *emc_ctmc_retain(emc_ctmc *C)
{
    C->references++;
    return C;
}

void emc_ctmc_release(emc_ctmc *C)
{
    if (!C || --C->references > 0)
        return;
    sparse_release(C->rates);
    emc_vec_release(C->exit);
    scalar_clear(&C->rate);
    emc_chain_release(C->uniformised);
    emc_vec_release(C->eigenvalues);
    deallocate(C);
}

emc_chain *emc_uniformised(const emc_ctmc *C)
{
    return C->uniformised;
}

emc_status ctmc_equal(bool *equal, const emc_ctmc *C, const emc_ctmc *D, emc_context *ctx)
{
    *equal = space_equal(C->uniformised->states, D->uniformised->states);
    return *equal ? sparse_equal(equal, C->rates, D->rates, ctx) : EMC_OK;
}

static void fill_generator_row(scalar *row, const emc_ctmc *C, long i)
{
    for (long k = C->rates->start[i]; k < C->rates->start[i + 1]; k++)
        sparse_stored_entry(row + C->rates->column[k], C->rates, i, k);
    scalar_neg(row + i, C->exit->at[i]);
}

emc_vec *ctmc_generator_row(const emc_ctmc *C, long i)
{
    emc_vec *row = emc_vec_new(C->rates->rows);
    fill_generator_row(row->at, C, i);
    return row;
}

emc_status emc_generator(emc_mat **Q, const emc_ctmc *C, emc_context *ctx)
{
    long n = C->rates->rows;
    TRY(require_room(ctx, (double)n * (double)n, 1, "the generator"));
    *Q = emc_mat_new(n, n);
    for (long i = 0; i < n; i++)
        fill_generator_row(mat_at(*Q, i, 0), C, i);
    return EMC_OK;
}

emc_chain *emc_jump_chain(const emc_ctmc *C)
{
    const sparse_mat *R = C->rates;
    SPARSE_BUILDER(rows, R->rows, sparse_entries(R));
    for (long i = 0; i < R->rows; i++) {
        SCALAR(total);
        if (R->start[i] == R->start[i + 1])
            sparse_builder_put(&rows, i, total = SCALAR_ONE);
        else
            sum_row_weights(&total, R, i);
        for (long k = R->start[i]; k < R->start[i + 1]; k++)
            sparse_builder_put(&rows, R->column[k], sparse_weight(R, k));
        sparse_builder_close_row(&rows, total);
    }
    return chain_from_rows(C->uniformised->states, &rows, NULL);
}

/* The process that takes the steps of P at the rate of C. */
static emc_status at_rate_of(emc_ctmc **D, emc_chain *P, const emc_ctmc *C, emc_context *ctx)
{
    sparse_mat *A;
    TRY(chain_matrix(&A, P, ctx));
    *D = adopt_rates(P->states, off_diagonal(A, NULL, C->rate));
    return EMC_OK;
}

emc_status emc_ctmc_reverse(emc_ctmc **R, const emc_ctmc *C, emc_context *ctx)
{
    OWNED(emc_chain_release) emc_chain *P = NULL;
    TRY(emc_reverse(&P, C->uniformised, ctx));
    return at_rate_of(R, P, C, ctx);
}

emc_status emc_ctmc_lump(emc_ctmc **lumped, const emc_ctmc *C, const emc_partition *g,
                         emc_context *ctx)
{
    OWNED(emc_chain_release) emc_chain *P = NULL;
    TRY(emc_lump(&P, C->uniformised, g, ctx));
    return at_rate_of(lumped, P, C, ctx);
}

emc_status emc_ctmc_stopped(emc_ctmc **S, const emc_ctmc *C, const bool *stop, emc_context *ctx)
{
    (void)ctx;
    *S = adopt_rates(C->uniformised->states, off_diagonal(C->rates, stop, SCALAR_ONE));
    return EMC_OK;
}
