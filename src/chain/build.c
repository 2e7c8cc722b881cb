/* Chains from matrices, from lists of transitions and from the law of the next state. */
#include "chain/parts.h"

#include "base/memory.h"
#include "dist/dist.h"

emc_status emc_chain_new(emc_chain **P, const emc_mat *matrix, emc_space *states, emc_context *ctx)
{
    TRY(require_finite_matrix(ctx, matrix, "the transition matrix"));
    OWNED(sparse_release) sparse_mat *A = sparse_from_dense(matrix);
    return chain_from_sparse(P, states, A, ctx);
}

static emc_status require_transitions(emc_context *ctx, long size, const long *from, const long *to,
                                      const emc_vec *probs)
{
    TRY(require_chain_size(ctx, size, probs->length));
    TRY(require_finite_vector(ctx, probs, probs->length, "the list of probabilities"));
    for (long k = 0; k < probs->length; k++) {
        if (from[k] < 0 || from[k] >= size || to[k] < 0 || to[k] >= size)
            return fail(ctx, "transition %ld leads from %ld to %ld, but states are numbered 0..%ld",
                        k, from[k], to[k], size - 1);
        int sign;
        TRY(scalar_sign(&sign, probs->at[k], ctx));
        if (sign < 0)
            return fail(ctx, "the probability of transition %ld is negative", k);
    }
    return EMC_OK;
}

sparse_mat *sparse_from_transitions(long size, const long *from, const long *to, const emc_vec *x)
{
    long count = x->length;
    SCOPED(grouping_clear) grouping rows;
    grouping_init(&rows, from, count, size);
    OWNED(deallocate) long *columns = allocate(count, sizeof *columns);
    OWNED(deallocate) scalar *views = scalars_new(count);
    for (long k = 0; k < count; k++) {
        columns[k] = to[rows.member[k]];
        views[k] = x->at[rows.member[k]];
    }
    SPARSE_BUILDER(builder, size, count);
    for (long i = 0; i < size; i++)
        sparse_builder_put_row(&builder, columns + rows.start[i], views + rows.start[i],
                               group_size(&rows, i));
    return sparse_builder_finish(&builder, size);
}

emc_status emc_chain_new_sparse(emc_chain **P, emc_space *states, const long *from, const long *to,
                                const emc_vec *probs, emc_context *ctx)
{
    long size = emc_space_size(states);
    TRY(require_transitions(ctx, size, from, to, probs));
    OWNED(sparse_release) sparse_mat *A = sparse_from_transitions(size, from, to, probs);
    return chain_from_sparse(P, states, A, ctx);
}

emc_status call_kernel(emc_dist **law, emc_kernel_fn *step, emc_label *x, void *data,
                       emc_context *ctx)
{
    TRY(step(law, x, data, ctx));
    return *law ? EMC_OK : fail(ctx, "the kernel gave no law for state %s", label_brief(x).text);
}

/* The rows of a chain, as a kernel gives them. While exploring, the states grow. */
typedef struct {
    emc_space *states;
    bool exploring;
    double bytes; /* in the labels and weights so far, which may grow with every state */
    sparse_builder *rows;
} kernel_reader;

static emc_status find_successor(long *j, kernel_reader *reader, const emc_label *x, emc_label *y,
                                 emc_context *ctx)
{
    *j = emc_space_find(reader->states, y);
    if (*j >= 0)
        return EMC_OK;
    if (!reader->exploring) {
        context_set_invalid(ctx, "state %s leads to %s, which is not a state", label_brief(x).text,
                            label_brief(y).text);
        context_hint(ctx, "add it to the states, or let explore find them");
        return EMC_INVALID;
    }
    TRY(require_label_size(ctx, y));
    TRY(require_chain_size(ctx, emc_space_size(reader->states) + 1.0, 0));
    *j = space_intern(reader->states, y);
    reader->bytes += (double)label_weight(y) * sizeof y;
    return EMC_OK;
}

static emc_status add_law(kernel_reader *reader, const emc_label *x, const emc_dist *law,
                          emc_context *ctx)
{
    const vector *prob = &law->prob;
    reader->bytes += (double)prob->length * (sizeof(ulong) + scalar_bits(vector_scale(prob)) / 8.0);
    TRY(require_chain_size(ctx, 1, (double)reader->rows->entries + prob->length));
    TRY(require_within(ctx, EMC_MAX_MEMORY, reader->bytes, "the chain"));
    for (long k = 0, j; k < prob->length; k++) {
        TRY(find_successor(&j, reader, x, emc_space_label(law->support, k), ctx));
        sparse_builder_put(reader->rows, j, vector_weight(prob, k));
    }
    sparse_builder_close_row(reader->rows, vector_scale(prob));
    return EMC_OK;
}

static emc_status read_kernel(emc_chain **P, emc_space *states, bool exploring, emc_kernel_fn *step,
                              void *data, emc_context *ctx)
{
    long size = emc_space_size(states);
    TRY(require_chain_size(ctx, size, size));
    SPARSE_BUILDER(rows, size, size);
    kernel_reader reader = {.states = states, .exploring = exploring, .rows = &rows};
    for (long i = 0; i < emc_space_size(states); i++) {
        emc_label *x = emc_space_label(states, i);
        OWNED(emc_dist_release) emc_dist *law = NULL;
        TRY(call_kernel(&law, step, x, data, ctx));
        TRY(add_law(&reader, x, law, ctx));
        if (i % 4096 == 4095)
            context_progress(ctx, "building a chain", i + 1, exploring ? 0 : size);
    }
    *P = chain_from_rows(states, &rows, NULL);
    return EMC_OK;
}

emc_status emc_chain_from_kernel(emc_chain **P, emc_space *states, emc_kernel_fn *step, void *data,
                                 emc_context *ctx)
{
    return read_kernel(P, states, false, step, data, ctx);
}

emc_status emc_explore(emc_chain **P, emc_label *first, emc_kernel_fn *step, void *data,
                       emc_context *ctx)
{
    OWNED(emc_space_release) emc_space *states = emc_space_range(0);
    space_intern(states, first);
    return read_kernel(P, states, true, step, data, ctx);
}
