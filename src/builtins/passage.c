/* Hitting, absorption and passage times. */
#include "builtins/models.h"

#include "chain/horizon.h"

emc_status give_by_start(call *c, emc_vec *h, const emc_vec *start)
{
    if (start)
        return call_give(c, label_from_scalar(call_keep_vec(c, h)->at[0]));
    *out_vec(c) = h;
    return EMC_OK;
}

typedef emc_status hitting_fn(emc_vec **, emc_chain *, const bool *, emc_context *);
typedef emc_status hitting_from_fn(emc_vec **, emc_chain *, const bool *, const emc_vec *,
                                   emc_context *);

typedef struct {
    emc_chain *P;
    bool *target;
    emc_vec *start;
} passage;

static passage arg_passage(call *c, long start)
{
    passage p = {arg_chain(c, 0), NULL, NULL};
    p.target = arg_target(c, 1, p.P);
    p.start = arg_start(c, start, p.P);
    return p;
}

static emc_status give_hitting(call *c, passage p, hitting_fn *from_each,
                               hitting_from_fn *from_start)
{
    emc_vec *h;
    TRY(c->status);
    TRY(p.start ? from_start(&h, p.P, p.target, p.start, c->ctx)
                : from_each(&h, p.P, p.target, c->ctx));
    return give_by_start(c, h, p.start);
}

static emc_status run_hitting_prob(call *c)
{
    passage p = arg_passage(c, 2);
    bool *avoid = c->argument[3] ? arg_target(c, 3, p.P) : NULL;
    scalar steps = c->argument[4] ? arg_count(c, 4, 0) : SCALAR_ZERO;
    TRY(c->status);
    OWNED(emc_chain_release) emc_chain *stopped = NULL;
    if (avoid)
        TRY(emc_stopped(&stopped, p.P, avoid, c->ctx));
    p.P = avoid ? stopped : p.P;
    if (!c->argument[4])
        return give_hitting(c, p, emc_hitting_prob, emc_hitting_prob_from);
    emc_vec *h;
    TRY(chain_hitting_prob_within(&h, p.P, p.target, steps, p.start, c->ctx));
    return give_by_start(c, h, p.start);
}

static emc_status run_hitting_time(call *c)
{
    passage p = arg_passage(c, 2);
    if (!arg_boolean(c, 3))
        return give_hitting(c, p, emc_hitting_time, emc_hitting_time_from);
    emc_vec *h;
    TRY(emc_hitting_time_given_hit(&h, p.P, p.target, p.start, c->ctx));
    return give_by_start(c, h, p.start);
}

static emc_status run_hitting_time_variance(call *c)
{
    return give_hitting(c, arg_passage(c, 2), emc_hitting_time_variance,
                        emc_hitting_time_variance_from);
}

static emc_status run_passage_probs(call *c)
{
    passage p = arg_passage(c, 3);
    long last = arg_long(c, 2, 0, LONG_MAX);
    emc_mat *table;
    TRY(c->status);
    TRY(emc_passage_probs(&table, p.P, p.target, last, p.start, c->ctx));
    emc_label *rows = call_keep(c, value_from_mat(call_keep_mat(c, table)));
    return call_give(c, label_retain(p.start ? tuple_item(rows, 0) : rows));
}

static emc_status run_total_reward(call *c)
{
    emc_chain *P = arg_chain(c, 0);
    emc_vec *f = arg_observable(c, 1, chain_space(P));
    scalar steps = c->argument[2] ? arg_count(c, 2, 0) : SCALAR_INFINITY;
    scalar discount = c->argument[3] ? arg_scalar(c, 3) : SCALAR_ONE;
    return c->status ? c->status : chain_total_reward(out_vec(c), P, f, steps, discount, c->ctx);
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
    return give_by_start(c, h, start);
}

static emc_status run_visits(call *c)
{
    emc_chain *P = arg_chain(c, 0);
    return c->status ? c->status : emc_visits(out_mat(c), P, c->ctx);
}

static emc_status run_absorption(call *c)
{
    emc_chain *P = arg_any_chain(c, 0);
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
    {"hitting_prob", "P, target, start=, avoid=, within=", NULL, run_hitting_prob,
     "The probability of ever being in the target, time 0 included: from each state, or from the "
     "start. A target is a predicate, a list of states or one state. With `avoid`, no state of "
     "that may come before the hit; with `within`, it takes at most that many steps.",
     "hitting_prob(" RUIN ", [3])", "[0, 1/3, 2/3, 1]"},
    {"hitting_time", "P, target, start=, given_hit=false", NULL, run_hitting_time,
     "The mean time until the target is hit; inf where it may be missed. With given_hit, the mean "
     "over the runs that hit it; inf in the list, and an error for a start, where none does.",
     "hitting_time(" RUIN ", [0, 3])", "[0, 2, 2, 0]"},
    {"hitting_time_variance", "P, target, start=", NULL, run_hitting_time_variance,
     "The variance of the time until the target is hit; inf where it may be missed.",
     "hitting_time_variance(" TWO_STATES ", [0], start=1)", "12"},
    {"hitting_reward", "P, target, f, start=", NULL, run_hitting_reward,
     "The mean sum of f over the times before the target is hit; inf where it may be missed.",
     "hitting_reward(" RUIN ", [0, 3], x -> x)", "[0, 8/3, 10/3, 0]"},
    {"passage_probs", "P, target, T, start=", NULL, run_passage_probs,
     "The probabilities that the target is first hit at time 0, 1, ..., T: from the start, or in "
     "a row for each state.",
     "passage_probs(" RUIN ", 3, 4, start=1)", "[0, 0, 1/4, 0, 1/16]"},
    {"total_reward", "P, f, steps=, discount=", NULL, run_total_reward,
     "From each state, the mean sum of discount^t f(X_t) over t < steps. It needs steps, or a "
     "discount below 1.",
     "total_reward(" TWO_STATES ", [0, 7], discount=1/2)", "[4, 12]"},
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
