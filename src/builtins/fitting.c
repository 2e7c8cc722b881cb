/* Chains from observed paths. */
#include "builtins/models.h"

/* A list of paths. One path will do, if its states are no lists or it is known to list states. */
static const emc_label *arg_paths(call *c, long i)
{
    emc_label *list = arg_labels(c, i);
    if (!list || (arg_is_nested(c, i) && !c->argument[i]->lists_states))
        return list;
    emc_label *paths = tuple_new(1);
    tuple_give(paths, 0, label_retain(list));
    return call_keep(c, tuple_seal(paths));
}

static emc_status run_transition_counts(call *c)
{
    const emc_label *paths = arg_paths(c, 0);
    long order = arg_long(c, 1, 1, LONG_MAX);
    return c->status ? c->status : emc_transition_counts(out_mat(c), NULL, paths, order, c->ctx);
}

static emc_status run_fit(call *c)
{
    const emc_label *paths = arg_paths(c, 0);
    long order = arg_long(c, 1, 1, LONG_MAX);
    const emc_label *absorbing = arg_labels(c, 2);
    TRY(c->status);
    return emc_fit(out_object(c, &chain_type), paths, order, absorbing, c->ctx);
}

static const builtin rows[] = {
    {"fit", "paths, order=1, absorbing=", NULL, run_fit,
     "The chain of greatest likelihood for a list of paths. Numbered states ascend, and named ones "
     "come in first-seen order; above order 1 they are tuples. A state that is never left absorbs, "
     "but the chain has a stationary law only if `absorbing` lists it.",
     "fit([[\"a\", \"a\", \"b\"], [\"b\", \"a\"]])",
     "chain([[1/2, 1/2], [1, 0]], states=[\"a\", \"b\"])"},
    {"transition_counts", "paths, order=1", NULL, run_transition_counts,
     "How often the paths step from each state to each, in the order of fit's states.",
     "transition_counts([[1, 0, 0, 1, 0]])", "[[1, 1], [2, 0]]"},
    {0},
};

const builtin_topic fitting_topic = {"Chains from paths", rows};
