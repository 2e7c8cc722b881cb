/* Simulation. Each step draws a ticket below the total of the state's row, and finds it among the
 * row's running totals. For a row of fractions the ticket is an integer and the total the least
 * common denominator. That depends on the matrix alone, not on how the chain is stored, so equal
 * rational chains give equal paths, in every release. */
#include "base/memory.h"
#include "base/random.h"
#include "chain/chain.h"
#include "dist/dist.h"

#include <string.h>

/* The running totals of each row's weights. */
static emc_vec *running_totals(const sparse_mat *A)
{
    emc_vec *total = emc_vec_new(sparse_entries(A));
    for (long i = 0; i < A->rows; i++)
        for (long k = A->start[i]; k < A->start[i + 1]; k++)
            scalar_add(total->at + k, k > A->start[i] ? total->at[k - 1] : SCALAR_ZERO,
                       sparse_weight(A, k));
    return total;
}

/* The first entry of row i whose running total is above the ticket, or else its last. */
static emc_status find_ticket(long *entry, const sparse_mat *A, const emc_vec *total, long i,
                              scalar ticket, emc_context *ctx)
{
    long low = A->start[i], high = A->start[i + 1] - 1;
    while (low < high) {
        long middle = low + (high - low) / 2;
        int order;
        TRY(scalar_compare(&order, total->at[middle], ticket, ctx));
        if (order <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    *entry = low;
    return EMC_OK;
}

/* A real ticket is drawn digit by digit, until all that it may still become lies in one entry. */
static emc_status draw_real_ticket(long *entry, const sparse_mat *A, const emc_vec *total, long i,
                                   random_stream *stream, emc_context *ctx)
{
    const long base = 1L << 40;
    SCALAR(least);
    SCALAR(most);
    SCALAR(width);
    scalar_set(&width, sparse_total(A, i));
    long at_most;
    do {
        scalar_div_si(&width, width, base);
        scalar_addmul(&least, width, scalar_small(random_below(stream, base)));
        scalar_add(&most, least, width);
        TRY(find_ticket(entry, A, total, i, least, ctx));
        TRY(find_ticket(&at_most, A, total, i, most, ctx));
    } while (*entry != at_most);
    return EMC_OK;
}

static emc_status draw_column(long *column, const sparse_mat *A, const emc_vec *total, long i,
                              random_stream *stream, emc_context *ctx)
{
    long entry;
    scalar whole = sparse_is_rational(A) ? sparse_total(A, i) : total->at[A->start[i + 1] - 1];
    SCALAR(ticket);
    if (scalar_is_integer(whole) && scalar_is_integer(sparse_total(A, i))) {
        scalar_random_below(&ticket, stream, whole);
        TRY(find_ticket(&entry, A, total, i, ticket, ctx));
    } else {
        TRY(draw_real_ticket(&entry, A, total, i, stream, ctx));
    }
    *column = A->column[entry];
    return EMC_OK;
}

/* Draws from a matrix of one row. */
static emc_status draw_once(long *state, const sparse_mat *law, random_stream *stream,
                            emc_context *ctx)
{
    OWNED(emc_vec_release) emc_vec *total = running_totals(law);
    return draw_column(state, law, total, 0, stream, ctx);
}

static emc_status walk_matrix(long *path, emc_chain *P, long length, random_stream *stream,
                              emc_context *ctx)
{
    sparse_mat *A;
    TRY(chain_matrix(&A, P, ctx));
    OWNED(emc_vec_release) emc_vec *total = running_totals(A);
    for (long t = 1; t < length; t++)
        TRY(draw_column(path + t, A, total, path[t - 1], stream, ctx));
    return EMC_OK;
}

static emc_status walk_rows(long *path, emc_chain *P, long length, random_stream *stream,
                            emc_context *ctx)
{
    for (long t = 1; t < length; t++) {
        OWNED(sparse_release) sparse_mat *selection = sparse_selection(path + t - 1, 1, P->size);
        OWNED(sparse_release) sparse_mat *row = NULL;
        TRY(operator_multiply_left(&row, selection, &P->step, ctx));
        TRY(draw_once(path + t, row, stream, ctx));
        context_progress(ctx, "simulating", t, length);
    }
    return EMC_OK;
}

/* Formulas may add up to an integer, and would then pass for the weights of a row of fractions. */
static emc_status require_numeric_law(emc_context *ctx, const sparse_mat *law, const char *what)
{
    for (long k = 0; k < sparse_entries(law); k++)
        TRY(require_number(ctx, sparse_weight(law, k), what));
    return require_number(ctx, sparse_total(law, 0), what);
}

/* Any step may fail, so the path is drawn aside. */
emc_status emc_simulate(long *path, emc_chain *P, const emc_vec *start, long length, uint64_t seed,
                        emc_context *ctx)
{
    if (length < 1)
        return fail(ctx, "a path has at least 1 state, not %ld", length);
    random_stream stream = {seed};
    VECTOR(law);
    TRY(chain_start(&law, P, start, ctx));
    OWNED(sparse_release) sparse_mat *first = sparse_from_row(&law);
    TRY(require_numeric_law(ctx, first, "simulate"));
    OWNED(deallocate) long *drawn = allocate(length, sizeof *drawn);
    TRY(draw_once(drawn, first, &stream, ctx));
    bool needs_few_rows = !operator_as_sparse(&P->step) && length < P->size;
    TRY((needs_few_rows ? walk_rows : walk_matrix)(drawn, P, length, &stream, ctx));
    memcpy(path, drawn, length * sizeof *path);
    return EMC_OK;
}

emc_status emc_sample(long *draws, const emc_dist *d, long count, uint64_t seed, emc_context *ctx)
{
    if (count < 0)
        return fail(ctx, "a sample has 0 draws or more, not %ld", count);
    random_stream stream = {seed};
    OWNED(sparse_release) sparse_mat *law = sparse_from_row(&d->prob);
    TRY(require_numeric_law(ctx, law, "sample"));
    OWNED(emc_vec_release) emc_vec *total = running_totals(law);
    for (long i = 0; i < count; i++)
        TRY(draw_column(draws + i, law, total, 0, &stream, ctx));
    return EMC_OK;
}
