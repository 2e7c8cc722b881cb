/* Stationary laws, reversal and convergence. */
#include "builtins/models.h"

#include "chain/horizon.h"
#include "number/count.h"

static emc_status run_stationary(call *c)
{
    emc_chain *P = arg_any_chain(c, 0);
    return c->status ? c->status : emc_stationary(out_vec(c), P, c->ctx);
}

static emc_status run_stationaries(call *c)
{
    emc_chain *P = arg_any_chain(c, 0);
    return c->status ? c->status : emc_stationaries(out_mat(c), P, c->ctx);
}

/* A list, a function of the state, or a distribution. */
static emc_vec *arg_state_weights(call *c, long i, const emc_chain *P)
{
    return arg_is(c, i, VALUE_MODEL) ? arg_start(c, i, P) : arg_observable(c, i, chain_space(P));
}

static emc_status run_is_stationary(call *c)
{
    emc_chain *P = arg_any_chain(c, 0);
    emc_vec *w = arg_state_weights(c, 1, P);
    return c->status ? c->status : emc_is_stationary(out_boolean(c), P, w, c->ctx);
}

static emc_status run_detailed_balance(call *c)
{
    emc_chain *P = arg_any_chain(c, 0);
    emc_vec *w = arg_state_weights(c, 1, P);
    return c->status ? c->status : emc_detailed_balance(out_boolean(c), P, w, c->ctx);
}

static emc_status run_reversible(call *c)
{
    emc_chain *P = arg_any_chain(c, 0);
    return c->status ? c->status : emc_reversible(out_boolean(c), P, c->ctx);
}

static emc_status run_reverse(call *c)
{
    emc_chain *P = arg_chain(c, 0);
    return c->status ? c->status : emc_reverse(out_object(c, &chain_type), P, c->ctx);
}

static emc_status run_marginal(call *c)
{
    emc_chain *P = arg_chain(c, 0);
    emc_vec *start = arg_start(c, 1, P);
    scalar t = arg_count(c, 2, 0);
    return c->status ? c->status : chain_marginal(out_vec(c), P, start, t, c->ctx);
}

static emc_status run_limit(call *c)
{
    emc_chain *P = arg_any_chain(c, 0);
    emc_vec *start = arg_start(c, 1, P);
    return c->status ? c->status : emc_limit_law(out_vec(c), P, start, c->ctx);
}

static emc_status run_distance(call *c)
{
    emc_chain *P = arg_chain(c, 0);
    scalar time = arg_count(c, 1, 0);
    emc_vec *start = arg_start(c, 2, P);
    TRY(c->status);
    if (scalar_is_formula(time))
        return chain_distance_at(out_scalar(c), P, start, time, c->ctx);
    long t = scalar_count(time);
    return start ? chain_distance(out_scalar(c), P, start, t, c->ctx)
                 : chain_worst_distance(out_scalar(c), P, t, c->ctx);
}

static emc_status run_separation(call *c)
{
    emc_chain *P = arg_chain(c, 0);
    scalar t = arg_count(c, 1, 0);
    emc_vec *start = arg_start(c, 2, P);
    TRY(c->status);
    return scalar_is_formula(t) ? chain_separation_at(out_scalar(c), P, start, t, c->ctx)
                                : chain_separation(out_scalar(c), P, start, t.fraction.num, c->ctx);
}

static emc_status run_mixing_time(call *c)
{
    emc_chain *P = arg_chain(c, 0);
    scalar eps = arg_scalar(c, 1);
    arg_check(c, 1, require_number(c->ctx, eps, "mixing_time"));
    arg_check(c, 0, c->status ? c->status : require_numeric_chain(c->ctx, P, "mixing_time"));
    return c->status ? c->status : chain_mixing_time(out_scalar(c), P, eps, c->ctx);
}

static emc_status run_path_prob(call *c)
{
    long length;
    emc_chain *P = arg_chain(c, 0);
    long *path = arg_states(c, 1, P, &length);
    emc_vec *start = arg_start(c, 2, P);
    return c->status ? c->status : chain_path_prob(out_scalar(c), P, path, length, start, c->ctx);
}

#define TWO_STATES "chain([[1/2, 1/2], [1/4, 3/4]])"
#define RUIN "chain([[1, 0, 0], [1/3, 0, 2/3], [0, 0, 1]])"
#define RING "chain(0..2, x -> point((x + 1) % 3))"

static const builtin rows[] = {
    {"stationary", "P", NULL, run_stationary,
     "The stationary law. It is an error if there are several.", "stationary(" TWO_STATES ")",
     "[1/3, 2/3]"},
    {"stationaries", "P", NULL, run_stationaries, "The stationary law of each closed class.",
     "stationaries(" RUIN ")", "[[1, 0, 0], [0, 0, 1]]"},
    {"is_stationary", "P, w", NULL, run_is_stationary,
     "Whether w P = w, for weights or a distribution w.", "is_stationary(" TWO_STATES ", [1, 2])",
     "true"},
    {"detailed_balance", "P, w", NULL, run_detailed_balance,
     "Whether w[i] P[i][j] = w[j] P[j][i] for all i and j.",
     "detailed_balance(" RING ", [1, 1, 1])", "false"},
    {"reversible", "P", NULL, run_reversible, "Whether the stationary law is in detailed balance.",
     "reversible(" TWO_STATES ")", "true"},
    {"reverse", "P", NULL, run_reverse, "The time reversal of an irreducible chain.",
     "reverse(" RING ")", "chain([[0, 0, 1], [1, 0, 0], [0, 1, 0]])"},
    {"marginal", "P, start, t", &chain_type, run_marginal, "The law of X_t, as a list.",
     "marginal(" TWO_STATES ", 0, 2)", "[3/8, 5/8]"},
    {"limit", "P, start", NULL, run_limit,
     "The limit of the time average of the law of X_t. It is the limit of that law itself "
     "whenever there is one.",
     "limit(" RUIN ", 1)", "[1/3, 0, 2/3]"},
    {"limit", "formula, N", NULL, run_limit,
     "The limit as the integer named N grows, which may be inf.",
     "integer N where N >= 1\nlimit((2 * N + (1/2)^N) / (N + 1), N)", "2"},
    {"distance", "P, t, start=", NULL, run_distance,
     "The total variation distance of the law of X_t from the stationary law; by default, from the "
     "worst state.",
     "distance(" TWO_STATES ", 2)", "1/24"},
    {"separation", "P, t, start=", NULL, run_separation,
     "The largest 1 - P(X_t = y) / pi(y) over the recurrent states y; by default, from the worst "
     "state.",
     "separation(" TWO_STATES ", 2)", "1/16"},
    {"mixing_time", "P, eps", NULL, run_mixing_time,
     "The least t with distance(P, t) <= eps, or inf if there is none.",
     "mixing_time(" TWO_STATES ", 1/100)", "4"},
    {"path_prob", "P, path, start=", NULL, run_path_prob,
     "The probability that X_0, X_1, ... follow the path.",
     "path_prob(" TWO_STATES ", [0, 1, 1], start=0)", "3/8"},
    {0},
};

const builtin_topic stationary_topic = {"Stationary laws and convergence", rows};
