/* Strong lumpability. */
#include "chain/parts.h"

#include "base/memory.h"

/* The law of the next block from each state, compared with that from its block's first state. */
typedef struct {
    sparse_mat *next; /* row i is the law of g(X_1) given X_0 = i */
    long *first;      /* of each block */
    long dissenter;   /* the first state that disagrees, or -1 */
} lumping;

static void lumping_clear(lumping *l)
{
    sparse_release(l->next);
    deallocate(l->first);
}

/* P's matrix is not formed. */
static emc_status try_lumping(lumping *l, emc_chain *P, const emc_partition *g, emc_context *ctx)
{
    TRY(require_partition(ctx, g, P->size));
    OWNED(sparse_release)
    sparse_mat *shown = sparse_selection(g->block, P->size, emc_space_size(g->values));
    TRY(operator_multiply_right(&l->next, &P->step, shown, ctx));
    l->first = allocate(l->next->columns, sizeof *l->first);
    for (long i = P->size - 1; i >= 0; i--)
        l->first[g->block[i]] = i;
    bool agrees = true;
    for (long i = 0; agrees && i < P->size; i++) {
        TRY(sparse_rows_equal(&agrees, l->next, i, l->next, l->first[g->block[i]], ctx));
        l->dissenter = agrees ? -1 : i;
    }
    return EMC_OK;
}

emc_status emc_lumpable(bool *lumpable, emc_chain *P, const emc_partition *g, emc_context *ctx)
{
    SCOPED(lumping_clear) lumping l = {0};
    TRY(try_lumping(&l, P, g, ctx));
    *lumpable = l.dissenter < 0;
    return EMC_OK;
}

emc_status emc_lump(emc_chain **lumped, emc_chain *P, const emc_partition *g, emc_context *ctx)
{
    SCOPED(lumping_clear) lumping l = {0};
    TRY(try_lumping(&l, P, g, ctx));
    if (l.dissenter >= 0) {
        long block = g->block[l.dissenter];
        return fail(ctx,
                    "the chain is not lumpable: states %s and %s both show %s, but the next "
                    "value has different laws from them",
                    chain_state_brief(P, l.first[block]).text,
                    chain_state_brief(P, l.dissenter).text,
                    label_brief(emc_space_label(g->values, block)).text);
    }
    SPARSE_BUILDER(rows, l.next->columns, l.next->columns);
    for (long block = 0; block < l.next->columns; block++)
        sparse_builder_copy_row(&rows, l.next, l.first[block], 0);
    *lumped = chain_from_rows(g->values, &rows, NULL);
    chain_inherit_invented(*lumped, P);
    return EMC_OK;
}
