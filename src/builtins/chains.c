/* Making chains, and their classes. */
#include "builtins/latent.h"
#include "builtins/models.h"

#include "chain/chain.h"
#include "label/space.h"
#include "lang/eval/external.h"

static void release_space(void *S)
{
    emc_space_release(S);
}

emc_space *arg_space(call *c, long i)
{
    emc_label *labels = arg_labels(c, i);
    emc_space *S = NULL;
    if (labels)
        arg_check(c, i, emc_space_new(&S, labels, c->ctx));
    return call_own(c, S, release_space);
}

static emc_status run_chain_of_matrix(call *c)
{
    emc_mat *matrix = arg_mat(c, 0);
    emc_space *states = arg_space(c, 1);
    if (c->status)
        return c->status;
    return arg_check(c, 0, emc_chain_new(out_object(c, &chain_type), matrix, states, c->ctx));
}

/* Two arguments without names fit both forms of chain, and come here. */
static emc_status run_chain(call *c)
{
    if (arg_is_nested(c, 0) && arg_is(c, 1, VALUE_LIST))
        return run_chain_of_matrix(c);
    emc_space *states = arg_space(c, 0);
    void *step = arg_kernel(c, 1);
    call_foresee(c, 1, states);
    if (c->status)
        return c->status;
    return emc_chain_from_kernel(out_object(c, &chain_type), states, apply_kernel, step, c->ctx);
}

static emc_status run_chain_renamed(call *c)
{
    emc_chain *P = arg_chain(c, 0);
    emc_space *states = arg_space(c, 1);
    TRY(c->status);
    sparse_mat *matrix;
    TRY(chain_matrix(&matrix, P, c->ctx));
    return arg_check(c, 1, chain_from_sparse(out_object(c, &chain_type), states, matrix, c->ctx));
}

static emc_status run_explore(call *c)
{
    emc_label *first = arg_label(c, 0);
    void *step = arg_kernel(c, 1);
    if (c->status)
        return c->status;
    return emc_explore(out_object(c, &chain_type), first, apply_kernel, step, c->ctx);
}

typedef struct {
    const emc_space *states;
    const emc_label *laws;
} listed_draw;

static emc_status look_up_draw(emc_dist **law, emc_label *x, void *data, emc_context *ctx)
{
    (void)ctx;
    const listed_draw *draw = data;
    *law = emc_dist_retain(
        value_data(tuple_item(draw->laws, emc_space_find(draw->states, x)), &dist_type));
    return EMC_OK;
}

static emc_status run_augment(call *c)
{
    emc_chain *P = arg_chain(c, 0);
    if (!arg_is(c, 1, VALUE_LIST))
        arg_kernel(c, 1);
    const emc_label *laws = arg_table(c, 1, chain_space(P));
    TRY(c->status);
    bool is_finite = true;
    for (long i = 0; i < P->size; i++)
        if (value_data(tuple_item(laws, i), &latent_type))
            is_finite = false;
        else if (!value_data(tuple_item(laws, i), &dist_type))
            return refuse_law(c, 1, emc_space_label(P->states, i), tuple_item(laws, i));
    if (!is_finite)
        return give_latent_augment(c, P, laws);
    return emc_augment(out_object(c, &chain_type), P, look_up_draw, &(listed_draw){P->states, laws},
                       c->ctx);
}

static emc_status run_mix(call *c)
{
    emc_label *list = arg_list(c, 0);
    emc_vec *weights = arg_vec(c, 1);
    if (c->status)
        return c->status;
    long count = tuple_length(list);
    emc_chain **chains = call_allocate(c, count, sizeof *chains);
    for (long k = 0; k < count; k++) {
        chains[k] = value_data(tuple_item(list, k), &chain_type);
        if (!chains[k])
            return arg_fail(c, 0, "mix takes a list of chains, but item %ld is %s", k,
                            label_kind_name(tuple_item(list, k)));
    }
    return emc_mix(out_object(c, &chain_type), chains, count, weights, c->ctx);
}

static emc_status run_lazy(call *c)
{
    emc_chain *P = arg_chain(c, 0);
    return c->status ? c->status : emc_lazy(out_object(c, &chain_type), P, c->ctx);
}

static emc_status run_states(call *c)
{
    emc_chain *P = arg_any_chain(c, 0);
    return c->status ? c->status : call_give(c, space_to_tuple(emc_chain_states(P)));
}

static emc_status run_matrix(call *c)
{
    emc_chain *P = arg_chain(c, 0);
    return c->status ? c->status : emc_chain_matrix(out_mat(c), P, c->ctx);
}

static emc_status run_classes(call *c)
{
    emc_chain *P = arg_any_chain(c, 0);
    return c->status ? c->status : call_give(c, emc_classes(P));
}

static emc_status run_closed_classes(call *c)
{
    emc_chain *P = arg_any_chain(c, 0);
    return c->status ? c->status : call_give(c, emc_closed_classes(P));
}

static emc_status run_irreducible(call *c)
{
    emc_chain *P = arg_any_chain(c, 0);
    return c->status ? c->status : call_give(c, label_boolean(emc_irreducible(P)));
}

static emc_status run_period(call *c)
{
    emc_chain *P = arg_chain(c, 0);
    long state = arg_state(c, 1, P);
    if (c->status)
        return c->status;
    return c->argument[1] ? emc_state_period(out_long(c), P, state, c->ctx)
                          : emc_period(out_long(c), P, c->ctx);
}

static emc_status run_lumpable(call *c)
{
    emc_chain *P = arg_any_chain(c, 0);
    emc_partition *g = arg_summary(c, 1, chain_space(P));
    return c->status ? c->status : emc_lumpable(out_boolean(c), P, g, c->ctx);
}

static emc_status run_lump(call *c)
{
    emc_chain *P = arg_chain(c, 0);
    emc_partition *g = arg_summary(c, 1, chain_space(P));
    return c->status ? c->status : emc_lump(out_object(c, &chain_type), P, g, c->ctx);
}

static const builtin rows[] = {
    {"chain", "states, step", NULL, run_chain,
     "The chain on these states whose next state has the distribution step(x).",
     "chain(0..1, x -> uniform(0..x))", "chain([[1, 0], [1/2, 1/2]])"},
    {"chain", "matrix, states=", NULL, run_chain_of_matrix,
     "The chain with this transition matrix, whose rows sum to 1. States are 0..n-1 by default.",
     "chain([[0.9, 0.1], [0.5, 0.5]], states=[\"sun\", \"rain\"])",
     "chain([[9/10, 1/10], [1/2, 1/2]], states=[\"sun\", \"rain\"])"},
    {"chain", "P, states=", &chain_type, run_chain_renamed,
     "The matrix of a chain, such as one from a file, on other states.",
     "states(chain(lazy(chain([[0, 1], [1, 0]])), states=[\"a\", \"b\"]))", "[\"a\", \"b\"]"},
    {"explore", "x0, step", NULL, run_explore,
     "The chain on the states that step reaches from x0, in breadth-first order.",
     "states(explore(1, x -> point(2 * x % 5)))", "[1, 2, 4, 3]"},
    {"augment", "P, draw", NULL, run_augment,
     "The chain on [x, z], where x follows P and z is drawn afresh from draw(x) at each step. "
     "Impossible pairs are not states, and a start may be a state or a distribution of x alone. "
     "The draws may be listed, and may be laws such as normal(x, 1).",
     "states(augment(chain([[0, 1], [1, 0]]), x -> uniform(0..x)))", "[[0, 0], [1, 0], [1, 1]]"},
    {"mix", "chains, weights=", NULL, run_mix,
     "At each step, one of the chains, drawn by the weights (equal by default).",
     "mix([chain([[0, 1], [1, 0]]), chain(identity(2))], [1, 2])",
     "chain([[2/3, 1/3], [1/3, 2/3]])"},
    {"lazy", "P", NULL, run_lazy, "The chain that holds with probability 1/2, and else follows P.",
     "lazy(chain([[0, 1], [1, 0]]))", "chain([[1/2, 1/2], [1/2, 1/2]])"},
    {"states", "P", NULL, run_states, "The states, in order.", "states(chain(identity(3)))",
     "[0, 1, 2]"},
    {"matrix", "P", NULL, run_matrix, "The transition matrix.",
     "matrix(chain([[1/2, 1/2], [1, 0]])^2)", "[[3/4, 1/4], [1/2, 1/2]]"},
    {"classes", "P", NULL, run_classes,
     "The communicating classes, as lists of states, ordered by their first states.",
     "classes(chain([[0, 0, 1], [1, 0, 0], [1, 0, 0]]))", "[[0, 2], [1]]"},
    {"closed_classes", "P", NULL, run_closed_classes, "The classes that the chain never leaves.",
     "closed_classes(chain([[0, 0, 1], [1, 0, 0], [1, 0, 0]]))", "[[0, 2]]"},
    {"irreducible", "P", NULL, run_irreducible, "Whether every state leads to every other.",
     "irreducible(chain([[1, 0], [1/2, 1/2]]))", "false"},
    {"period", "P, state=", NULL, run_period,
     "The gcd of the times at which a return to the state is possible; an error if there is none. "
     "Without a state, the period of the only closed class.",
     "period(chain(0..5, x -> uniform([(x + 1) % 6, (x - 1) % 6])))", "2"},
    {"lumpable", "P, g", NULL, run_lumpable,
     "Whether the law of the next value of g depends only on its present value.",
     "lumpable(chain(0..3, x -> point((x + 1) % 4)), x -> x % 2)", "true"},
    {"lump", "P, g", NULL, run_lump,
     "The chain of g(X) for a lumpable P, on g's values in first-seen order.",
     "lump(chain(0..3, x -> point((x + 1) % 4)), x -> x % 2)", "chain([[0, 1], [1, 0]])"},
    {0},
};

const builtin_topic chains_topic = {"Chains", rows};
