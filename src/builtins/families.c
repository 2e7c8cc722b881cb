/* Families of weights, chains and collected models, to try theorems on. */
#include "builtins/models.h"

#include "lang/eval/stream.h"
#include "sampler/family.h"

static emc_label *next_member(void *state)
{
    family *f = state;
    if (f->of_chains)
        return value_object(&chain_type, family_next_chain(f));
    OWNED(emc_vec_release) emc_vec *weights = family_next_weights(f);
    return value_from_vec(weights);
}

static void drop_family(void *f)
{
    family_free(f);
}

static emc_status give_family(call *c, family *f)
{
    item_source items = {f->count, (double)(f->rows * f->n), next_member, drop_family, f};
    if (call_may_stream(c, &items) || require_listable(c->ctx, f) == EMC_OK)
        return call_give_items(c, &items);
    family_free(f);
    return EMC_LIMIT;
}

static emc_status give_all(call *c, bool of_chains)
{
    long n = arg_long(c, 0, 1, LONG_MAX), q = arg_long(c, 1, 1, LONG_MAX);
    family *f;
    TRY(c->status ? c->status : family_all(&f, n, q, of_chains, c->ctx));
    return give_family(c, f);
}

static emc_status run_all_weights(call *c)
{
    return give_all(c, false);
}

static emc_status run_all_chains(call *c)
{
    return give_all(c, true);
}

static emc_status give_random(call *c, bool of_chains)
{
    long count = arg_long(c, 0, 0, LONG_MAX), n = arg_long(c, 1, 1, LONG_MAX);
    int kind = of_chains ? arg_choice(c, 2, "irreducible|reversible|periodic|reducible") : 0;
    uint64_t seed = arg_seed(c, c->count - 1);
    family *f;
    TRY(c->status ? c->status
                  : family_random(&f, count, n, of_chains, (emc_family)kind, seed, c->ctx));
    return give_family(c, f);
}

static emc_status run_random_weights(call *c)
{
    return give_random(c, false);
}

static emc_status run_random_chains(call *c)
{
    return give_random(c, true);
}

static emc_status run_collect(call *c)
{
    const char *path = arg_path(c, 0);
    arg_choice(c, 1, "chain|dist|estimator");
    const char *kind = arg_string(c, 1);
    return c->status ? c->status : call_collect(c, path, kind);
}

static const builtin rows[] = {
    {"all_weights", "n, q", NULL, run_all_weights,
     "Every list of n probabilities that are multiples of 1/q, in ascending lexicographic order.",
     "all_weights(2, 3)", "[[0, 1], [1/3, 2/3], [2/3, 1/3], [1, 0]]"},
    {"all_chains", "n, q", NULL, run_all_chains,
     "Every chain on n states whose entries are multiples of 1/q, in the same order.",
     "all_chains(2, 2)[1]", "chain([[0, 1], [1/2, 1/2]])"},
    {"random_weights", "count, n, seed=0", NULL, run_random_weights,
     "Lists of n positive probabilities; the first have the smallest numbers. A seed gives the "
     "same lists everywhere.",
     "random_weights(2, 3)", "[[4/7, 2/7, 1/7], [1/6, 1/2, 1/3]]"},
    {"random_chains", "count, n, kind=\"irreducible\", seed=0", NULL, run_random_chains,
     "Chains on n states, likewise. The other kinds are \"reversible\" and \"periodic\", both "
     "irreducible, and \"reducible\".",
     "random_chains(1, 3, kind=\"reversible\")",
     "[chain([[0, 1/5, 4/5], [1/4, 1/2, 1/4], [4/5, 1/5, 0]])]"},
    {"collect", "path, kind", NULL, run_collect,
     "Every finite \"chain\", \"dist\" or \"estimator\" with a top-level name in the .emc files "
     "under the path, but for definitions that need collect themselves.",
     "[len(states(P)) for P in collect(\"models\", \"chain\")]", "[2, 3]"},
    {0},
};

const builtin_topic families_topic = {"Families for theorems", rows};
