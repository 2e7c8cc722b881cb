#include "sampler/scan.h"

#include "base/memory.h"
#include "label/label.h"

#include <math.h>

static emc_status read_block(bool *member, const emc_label *block, long b, long dimension,
                             emc_context *ctx)
{
    if (label_kind(block) != EMC_LABEL_TUPLE || tuple_length(block) == 0)
        return fail(ctx, "block %ld is %s, not a list of one or more coordinates", b,
                    label_brief(block).text);
    for (long k = 0; k < tuple_length(block); k++) {
        const emc_label *item = tuple_item(block, k);
        long i = label_is_small(item) ? label_small_value(item) : -1;
        if (i < 0 || i >= dimension)
            return fail(ctx, "block %ld holds %s, but the coordinates are 0..%ld", b,
                        label_brief(item).text, dimension - 1);
        if (member[i])
            return fail(ctx, "block %ld holds coordinate %ld twice", b, i);
        member[i] = true;
    }
    return EMC_OK;
}

static emc_status check_scan(long *blocks, const emc_scan *scan, long dimension, emc_context *ctx)
{
    if ((unsigned)scan->kind > EMC_SCAN_PERMUTATION)
        return fail(ctx, "there is no scan of kind %d", (int)scan->kind);
    if (scan->blocks && label_kind(scan->blocks) != EMC_LABEL_TUPLE)
        return fail(ctx, "the blocks must be a list of lists of coordinates");
    *blocks = scan->blocks ? tuple_length(scan->blocks) : dimension;
    if (*blocks == 0)
        return fail(ctx, "a scan needs at least one block");
    if (scan->weights && scan->kind != EMC_SCAN_RANDOM)
        return fail(ctx, "only a random scan takes weights");
    TRY(require_room(ctx, (double)*blocks * (double)dimension, 0, "the blocks"));
    return scan->weights ? require_weights(ctx, scan->weights, *blocks, "the weights") : EMC_OK;
}

/* Normalises the weights, and drops the blocks that are never drawn. */
static void weigh_blocks(scan_plan *plan, const emc_vec *given)
{
    OWNED(deallocate) scalar *views = scalars_new(plan->blocks);
    long kept = 0;
    for (long b = 0; b < plan->blocks; b++) {
        views[kept] = given ? given->at[b] : SCALAR_ONE;
        if (scalar_is_zero(views[kept]))
            continue;
        for (long i = 0; i < plan->dimension; i++)
            plan->member[kept * plan->dimension + i] = plan->member[b * plan->dimension + i];
        kept++;
    }
    VECTOR(weights);
    vector_from_weights(&weights, views, kept, SCALAR_ONE);
    vector_normalise(&weights);
    plan->blocks = kept;
    plan->weights = vector_to_vec(&weights, NULL);
}

emc_status scan_plan_init(scan_plan *plan, const emc_scan *scan, long dimension, emc_context *ctx)
{
    static const emc_scan usual = {0};
    scan = scan ? scan : &usual;
    *plan = (scan_plan){.kind = scan->kind, .dimension = dimension};
    TRY(check_scan(&plan->blocks, scan, dimension, ctx));
    plan->member = allocate(plan->blocks * dimension, sizeof *plan->member);
    for (long b = 0; b < plan->blocks; b++) {
        bool *member = plan->member + b * dimension;
        if (scan->blocks)
            TRY(read_block(member, tuple_item(scan->blocks, b), b, dimension, ctx));
        else
            member[b] = true;
    }
    weigh_blocks(plan, scan->weights);
    plan->update = allocate(plan->blocks, sizeof *plan->update);
    return EMC_OK;
}

void scan_plan_clear(scan_plan *plan)
{
    for (long b = 0; plan->update && b < plan->blocks; b++)
        operator_clear(plan->update + b);
    deallocate(plan->update);
    deallocate(plan->member);
    emc_vec_release(plan->weights);
    *plan = (scan_plan){0};
}

/* A node for each set S of blocks holds the average, over the orders of S, of the product of their
 * updates. The last block of a random order is each b in S with probability 1/|S|, so that node is
 * the mean over b of (the node of S less b) times (the update of b). Sets are bit masks, in rising
 * order, each after the inner nodes of the updates that lead to it. */
static void init_subset_lattice(linear_operator *step, const linear_operator *updates, long blocks)
{
    operator_init(step);
    long *node = allocate(1L << blocks, sizeof *node);
    for (long set = 1; set < 1L << blocks; set++) {
        scalar share = scalar_ratio(1, __builtin_popcountl(set));
        long shift = node[set - 1];
        node[set] = shift + 1;
        for (long b = 0; b < blocks; b++)
            node[set] += (set >> b & 1) * (updates[b].nodes - 2);
        for (long b = 0; b < blocks; b++) {
            if (set >> b & 1) {
                operator_splice(step, node[set ^ 1L << b], node[set], shift, updates + b, share);
                shift += updates[b].nodes - 2;
            }
        }
    }
    deallocate(node);
}

emc_status scan_operator_init(linear_operator *step, const scan_plan *plan,
                              const linear_operator *updates, emc_context *ctx)
{
    OWNED(deallocate) const linear_operator **parts = allocate(plan->blocks, sizeof *parts);
    double cost = 0;
    for (long b = 0; b < plan->blocks; b++) {
        parts[b] = updates + b;
        cost += operator_cost(updates + b) + 1;
    }
    if (plan->kind == EMC_SCAN_SYSTEMATIC) {
        operator_init_product(step, parts, plan->blocks);
    } else if (plan->kind == EMC_SCAN_RANDOM) {
        operator_init_sum(step, parts, plan->weights->at, plan->blocks);
    } else {
        TRY(require_room(ctx, cost * exp2((double)plan->blocks - 1), 0,
                         "a scan in random order, which visits every subset of the blocks,"));
        init_subset_lattice(step, updates, plan->blocks);
    }
    return EMC_OK;
}
