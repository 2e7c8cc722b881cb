/* Gibbs and Metropolis kernels, and simulation. */
#include "builtins/samplers.h"

#include "builtins/models.h"
#include "chain/chain.h"
#include "label/space.h"
#include "lang/eval/external.h"

emc_scan arg_scan(call *c, long i)
{
    emc_scan scan = {.kind = (emc_scan_kind)arg_choice(c, i, "systematic|random|permutation")};
    scan.blocks = arg_labels(c, i + 1);
    scan.weights = arg_vec(c, i + 2);
    return scan;
}

static emc_label *block_list(const scan_plan *plan)
{
    emc_label *blocks = tuple_new(plan->blocks);
    for (long b = 0; b < plan->blocks; b++) {
        tuple_builder block = {0};
        for (long i = 0; i < plan->dimension; i++)
            if (plan->member[b * plan->dimension + i])
                tuple_builder_give(&block, label_small(i));
        tuple_give(blocks, b, tuple_builder_finish(&block));
    }
    return tuple_seal(blocks);
}

static bool has_default_blocks(const scan_plan *plan)
{
    for (long k = 0; k < plan->blocks * plan->dimension; k++)
        if (plan->member[k] != (k / plan->dimension == k % plan->dimension))
            return false;
    return true;
}

void describe_gibbs(description *d, emc_label *target, const scan_plan *plan)
{
    static const char *const scans[] = {"systematic", "random", "permutation"};
    d->function = "gibbs";
    description_give(d, "target", target, PART_POSITIONAL);
    description_give(d, "scan", emc_label_string(scans[plan->kind]),
                     plan->kind == EMC_SCAN_SYSTEMATIC ? PART_IMPLIED : PART_NAMED);
    description_give(d, "blocks", block_list(plan),
                     PART_VERBATIM | (has_default_blocks(plan) ? PART_IMPLIED : PART_NAMED));
    if (plan->kind == EMC_SCAN_RANDOM)
        description_give(d, "weights", value_from_vec(plan->weights), PART_NAMED);
}

static emc_status run_gibbs(call *c)
{
    emc_dist *target = arg_dist(c, 0);
    emc_scan scan = arg_scan(c, 1);
    return c->status ? c->status : emc_gibbs(out_object(c, &chain_type), target, &scan, c->ctx);
}

static emc_status propose_by_function(call *c, const emc_dist *target, emc_acceptance rule)
{
    const emc_space *support = emc_dist_support(target);
    emc_dist **laws = call_allocate(c, emc_space_size(support), sizeof *laws);
    void *kernel = arg_kernel(c, 1);
    call_foresee(c, 1, support);
    for (long i = 0; !c->status && i < emc_space_size(support); i++) {
        arg_check(c, 1, apply_kernel(laws + i, emc_space_label(support, i), kernel, c->ctx));
        call_own(c, laws[i], dist_type.base.destroy);
    }
    if (c->status)
        return c->status;
    return arg_check(c, 1, emc_metropolis(out_object(c, &chain_type), target, laws, rule, c->ctx));
}

/* A chain, or a matrix over the target's support. */
static emc_chain *arg_proposal(call *c, long i, const emc_dist *target)
{
    if (!arg_is(c, i, VALUE_LIST)) {
        emc_chain *Q = value_data(c->argument[i], &chain_type);
        if (!Q)
            arg_expected(c, i, "a function, a chain or a matrix");
        return Q;
    }
    emc_mat *matrix = arg_mat(c, i);
    emc_chain *Q = NULL;
    if (matrix)
        arg_check(c, i, emc_chain_new(&Q, matrix, emc_dist_support(target), c->ctx));
    if (Q)
        call_keep(c, value_object(&chain_type, Q));
    return Q;
}

static emc_status run_metropolis(call *c)
{
    emc_dist *target = arg_dist(c, 0);
    emc_acceptance rule = (emc_acceptance)arg_choice(c, 2, "hastings|barker");
    if (c->status)
        return c->status;
    if (arg_is(c, 1, VALUE_FUNCTION))
        return propose_by_function(c, target, rule);
    emc_chain *Q = arg_proposal(c, 1, target);
    if (c->status)
        return c->status;
    return arg_check(c, 1,
                     emc_metropolis_chain(out_object(c, &chain_type), target, Q, rule, c->ctx));
}

static emc_status run_simulate(call *c)
{
    emc_chain *P = arg_chain(c, 0);
    arg_check(c, 0, c->status ? c->status : require_numeric_chain(c->ctx, P, "simulate"));
    long length = arg_long(c, 1, 1, LONG_MAX);
    uint64_t seed = arg_seed(c, 2);
    emc_vec *start = arg_start(c, 3, P);
    if (c->status || arg_check(c, 1, require_room(c->ctx, (double)length, FLINT_BITS, "the path")))
        return c->status;
    long *path = call_allocate(c, length, sizeof *path);
    emc_status status = emc_simulate(path, P, start, length, seed, c->ctx);
    return status == EMC_OK ? call_give(c, space_select(chain_space(P), path, length)) : status;
}

static const builtin rows[] = {
    {"gibbs", GIBBS_PARAMETERS, NULL, run_gibbs,
     "The Gibbs sampler on support(d). Blocks are lists of coordinates, by default each alone. One "
     "step is a sweep in block order (\"systematic\"), one block drawn by the weights "
     "(\"random\"), or a sweep in a uniformly random order (\"permutation\").",
     "matrix(gibbs(dist(grid(0..1, 0..1), [1, 2, 3, 4])))[0]", "[1/12, 1/6, 9/28, 3/7]"},
    {"metropolis", "d, proposal, rule=\"hastings\"", NULL, run_metropolis,
     "The Metropolis-Hastings sampler on support(d), or Barker's with rule=\"barker\". The "
     "proposal is x -> dist, a chain, or a matrix over the support; one outside it is rejected.",
     "metropolis(dist(0..2, [1, 2, 3]), x -> uniform([x - 1, x + 1]))",
     "chain([[1/2, 1/2, 0], [1/4, 1/4, 1/2], [0, 1/3, 2/3]])"},
    {"simulate", "P, N, seed=0, start=", NULL, run_simulate,
     "X_0..X_(N-1), drawn with exactly P's probabilities. A seed gives the same path everywhere.",
     "simulate(chain([[3/4, 1/4], [1/4, 3/4]]), 8)", "[1, 1, 0, 1, 0, 0, 0, 1]"},
    {0},
};

const builtin_topic samplers_topic = {"Samplers", rows};
