/* Hitting, absorption and passage times. */
#include "builtins/models.h"

#include "chain/chain.h"

/* The entry of a library result that has only one, and may be infinite. */
static emc_status give_only_entry(call *c, emc_vec *h)
{
    return call_give(c, label_from_scalar(call_keep_vec(c, h)->at[0]));
}

typedef emc_status hitting_fn(emc_vec **, emc_chain *, const bool *, emc_context *);
typedef emc_status hitting_from_fn(emc_vec **, emc_chain *, const bool *, const emc_vec *,
                                   emc_context *);

static emc_status run_hitting(call *c, hitting_fn *from_each, hitting_from_fn *from_start)
{
    emc_chain *P = arg_chain(c, 0);
    bool *target = arg_target(c, 1, P);
    emc_vec *start = arg_start(c, 2, P), *h;
    if (c->status)
        return c->status;
    if (!start)
        return from_each(out_vec(c), P, target, c->ctx);
    TRY(from_start(&h, P, target, start, c->ctx));
    return give_only_entry(c, h);
}

static emc_status run_hitting_prob(call *c)
{
    return run_hitting(c, emc_hitting_prob, emc_hitting_prob_from);
}

static emc_status run_hitting_time(call *c)
{
    return run_hitting(c, emc_hitting_time, emc_hitting_time_from);
}

static emc_status run_hitting_time_variance(call *c)
{
    return run_hitting(c, emc_hitting_time_variance, emc_hitting_time_variance_from);
}

static emc_status run_hitting_reward(call *c)
{
    emc_chain *P = arg_chain(c, 0);
    bool *target = arg_target(c, 1, P);
    emc_vec *f = arg_observable(c, 2, chain_space(P));
    emc_vec *start = arg_start(c, 3, P), *h;
    if (c->status)
        return c->status;
    if (!start)
        return emc_hitting_reward(out_vec(c), P, target, f, c->ctx);
    TRY(emc_hitting_reward_from(&h, P, target, f, start, c->ctx));
    return give_only_entry(c, h);
}

static emc_status run_visits(call *c)
{
    emc_chain *P = arg_chain(c, 0);
    return c->status ? c->status : emc_visits(out_mat(c), P, c->ctx);
}

static emc_status run_absorption(call *c)
{
    emc_chain *P = arg_chain(c, 0);
    return c->status ? c->status : emc_absorption(out_mat(c), P, c->ctx);
}

static emc_status run_fundamental(call *c)
{
    emc_chain *P = arg_chain(c, 0);
    return c->status ? c->status : emc_fundamental(out_mat(c), P, c->ctx);
}

static emc_status run_first_passage(call *c)
{
    emc_chain *P = arg_chain(c, 0);
    return c->status ? c->status : emc_first_passage(out_mat(c), P, c->ctx);
}

static emc_status run_return_time(call *c)
{
    emc_chain *P = arg_chain(c, 0);
    return c->status ? c->status : emc_return_time(out_vec(c), P, c->ctx);
}

static emc_status run_kemeny(call *c)
{
    emc_chain *P = arg_chain(c, 0);
    return c->status ? c->status : chain_kemeny(out_scalar(c), P, c->ctx);
}

#define TWO_STATES "chain([[1/2, 1/2], [1/4, 3/4]])"
#define RUIN "chain(0..3, x -> point(x) if x in [0, 3] else uniform([x - 1, x + 1]))"

static const builtin rows[] = {
    {"hitting_prob", "P, target, start=", NULL, run_hitting_prob,
     "The probability of ever being in the target, time 0 included: from each state, or from the "
     "start. A target is a predicate or a list of states.",
     "hitting_prob(" RUIN ", [3])", "[0, 1/3, 2/3, 1]"},
    {"hitting_time", "P, target, start=", NULL, run_hitting_time,
     "The mean time until the target is hit; inf where it may be missed.",
     "hitting_time(" RUIN ", [0, 3])", "[0, 2, 2, 0]"},
    {"hitting_time_variance", "P, target, start=", NULL, run_hitting_time_variance,
     "The variance of the time until the target is hit; inf where it may be missed.",
     "hitting_time_variance(" TWO_STATES ", [0], start=1)", "12"},
    {"hitting_reward", "P, target, f, start=", NULL, run_hitting_reward,
     "The mean sum of f over the times before the target is hit; inf where it may be missed.",
     "hitting_reward(" RUIN ", [0, 3], x -> x)", "[0, 8/3, 10/3, 0]"},
    {"visits", "P", NULL, run_visits,
     "(I - Q)^-1: the mean number of visits from each transient state to each.", "visits(" RUIN ")",
     "[[4/3, 2/3], [2/3, 4/3]]"},
    {"absorption", "P", NULL, run_absorption,
     "For each transient state, the probability of ending in each closed class.",
     "absorption(" RUIN ")", "[[2/3, 1/3], [1/3, 2/3]]"},
    {"fundamental", "P", NULL, run_fundamental, "The fundamental matrix (I - P + 1 pi)^-1.",
     "fundamental(" TWO_STATES ")", "[[11/9, -2/9], [-1/9, 10/9]]"},
    {"first_passage", "P", NULL, run_first_passage,
     "The mean time from each state to each: 0 on the diagonal, and inf where it may be missed.",
     "first_passage(" TWO_STATES ")", "[[0, 2], [4, 0]]"},
    {"return_time", "P", NULL, run_return_time,
     "The mean time to return to each state; inf for a transient one.",
     "return_time(" TWO_STATES ")", "[3, 3/2]"},
    {"kemeny", "P", NULL, run_kemeny,
     "Kemeny's constant of an irreducible chain: the mean time from any state to one drawn from "
     "the stationary law.",
     "kemeny(" TWO_STATES ")", "4/3"},
    {0},
};

const builtin_topic passage_topic = {"Hitting and passage times", rows};
