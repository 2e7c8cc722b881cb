/* The core of a network: the same process, watched at other nodes, where its equations are cheaper.
 *
 * If every route passes through a node with fewer indices than there are states, cutting there
 * gives P = down up, and the core is the smaller chain up down. A sweep over two blocks, say, has
 * the core of one block alone. Failing that, the core of a product is watched between all of its
 * factors: it has more states, but stays as sparse as they are, with weights as short. */
#include "chain/parts.h"

#include "base/memory.h"

/* The narrowest inner node that no link passes over, if it is narrower than the chain; else 0. */
static long find_bottleneck(const linear_operator *A)
{
    OWNED(deallocate)
    long *farthest = allocate(A->nodes, sizeof *farthest); /* that a link from each node reaches */
    OWNED(deallocate) long *width = allocate(A->nodes, sizeof *width);
    for (long l = 0; l < A->links; l++) {
        farthest[A->link[l].from] = FLINT_MAX(farthest[A->link[l].from], A->link[l].to);
        width[A->link[l].from] = A->link[l].factor->rows;
    }
    long bottleneck = 0, reached = 0;
    for (long node = 0; node < A->nodes - 1; node++) {
        if (reached == node && width[node] < width[bottleneck])
            bottleneck = node;
        reached = FLINT_MAX(reached, farthest[node]);
    }
    return bottleneck;
}

static void init_part(linear_operator *part, const linear_operator *A, long first, long last)
{
    operator_init(part);
    for (const operator_link *link = A->link; link < A->link + A->links; link++)
        if (link->from >= first && link->to <= last)
            operator_add_link(part, link->from - first, link->to - first, link->coefficient,
                              link->factor);
}

/* Every factor is stochastic, so the rows of `down` have one sum and those of `up` its reciprocal:
 * the core is stochastic. */
static chain_core *cut_at(const emc_chain *P, long bottleneck)
{
    chain_core *core = allocate(1, sizeof *core);
    init_part(&core->down, &P->step, 0, bottleneck);
    init_part(&core->up, &P->step, bottleneck, P->step.nodes - 1);
    linear_operator step;
    operator_init_product(&step, (const linear_operator *[]){&core->up, &core->down}, 2);
    core->chain = chain_from_operator(NULL, &step, NULL);
    return core;
}

/* Cut before the draw, an augmented chain has its base for a core. */
static chain_core *cut_before_draw(const emc_chain *P)
{
    chain_core *core = allocate(1, sizeof *core);
    init_part(&core->down, &P->step, 0, P->step.nodes - 2);
    operator_init_sparse(&core->up, P->augmented.emit);
    core->chain = emc_chain_retain(P->augmented.base);
    return core;
}

static bool is_series(const linear_operator *A)
{
    for (long l = 0; l < A->links; l++)
        if (A->link[l].to != l + 1 || !scalar_is_one(A->link[l].coefficient))
            return false;
    return true;
}

/* Whether the weights of a series, multiplied out, may outgrow a word. If not, its matrix is the
 * better system to solve. */
static bool has_long_product(const linear_operator *A)
{
    long room = FLINT_BITS;
    for (long l = 0; room > 0 && l < A->links; l++)
        room -= sparse_step_bits(A->link[l].factor, FLINT_BITS) - 1;
    return room <= 0;
}

/* Initialises `stages` to the series, with each factor that only selects merged into the one before
 * it, which grows no larger. */
static emc_status init_stages(linear_operator *stages, const linear_operator *A, emc_context *ctx)
{
    operator_init_sparse(stages, A->link[0].factor);
    for (long l = 1; l < A->links; l++) {
        sparse_mat *factor = A->link[l].factor, *before = stages->link[stages->links - 1].factor;
        if (sparse_entries(factor) > factor->rows) {
            operator_add_link(stages, stages->links, stages->links + 1, SCALAR_ONE, factor);
            continue;
        }
        TRY(sparse_multiply(&stages->link[stages->links - 1].factor, before, factor, ctx));
        sparse_release(before);
    }
    return EMC_OK;
}

/* The block cyclic matrix in which each stage leads to the next, and the last to the first. */
static sparse_mat *unroll(const linear_operator *stages, long size)
{
    SPARSE_BUILDER(builder, size, (long)operator_cost(stages));
    for (long l = 0, next = 0; l < stages->links; l++) {
        const sparse_mat *F = stages->link[l].factor;
        next = (next + F->rows) % size;
        for (long i = 0; i < F->rows; i++)
            sparse_builder_copy_row(&builder, F, i, next);
    }
    return sparse_builder_finish(&builder, size);
}

/* `up` keeps to the first stage, whose indices are P's states, and `down` is a step from there. */
static chain_core *watch_all_stages(const linear_operator *stages, long size)
{
    long states = operator_rows(stages);
    OWNED(sparse_release) sparse_mat *cycle = unroll(stages, size);
    OWNED(sparse_release) sparse_mat *first = sparse_diagonal_ones(states, size, 0);
    OWNED(sparse_release) sparse_mat *back = sparse_diagonal_ones(size, states, 0);
    chain_core *core = allocate(1, sizeof *core);
    core->chain = chain_from_stochastic(NULL, cycle, NULL);
    operator_init_sparse(&core->up, back);
    operator_init_sparse(&core->down, first);
    operator_add_link(&core->down, 1, 2, SCALAR_ONE, cycle);
    return core;
}

static emc_status find_staged_core(emc_chain *P, emc_context *ctx)
{
    OPERATOR(stages);
    TRY(init_stages(&stages, &P->step, ctx));
    long size = 0;
    for (long l = 0; l < stages.links; l++)
        size += stages.link[l].factor->rows;
    if (size <= INT32_MAX)
        P->core = watch_all_stages(&stages, size);
    return EMC_OK;
}

emc_status chain_get_core(const chain_core **core, emc_chain *P, emc_context *ctx)
{
    if (!P->core && P->step.nodes > 2) {
        long bottleneck = find_bottleneck(&P->step);
        if (P->augmented.base)
            P->core = cut_before_draw(P);
        else if (bottleneck > 0)
            P->core = cut_at(P, bottleneck);
        else if (is_series(&P->step) && has_long_product(&P->step))
            TRY(find_staged_core(P, ctx));
    }
    *core = P->core;
    return EMC_OK;
}

void chain_core_free(chain_core *core)
{
    if (!core)
        return;
    emc_chain_release(core->chain);
    operator_clear(&core->down);
    operator_clear(&core->up);
    deallocate(core);
}
