/* Continuous-time chains. What has no unit of time is asked of the uniformised chain, by the
 * built-ins for any chain. */
#include "builtins/continuous.h"

#include "chain/continuous/ctmc.h"

static void release_ctmc(void *C)
{
    emc_ctmc_release(C);
}

static const emc_space *ctmc_states(const void *C)
{
    return emc_uniformised(C)->states;
}

static emc_status describe_ctmc(description *about, void *C, emc_context *ctx)
{
    OWNED(emc_mat_release) emc_mat *Q = NULL;
    TRY(emc_generator(&Q, C, ctx));
    const emc_space *states = ctmc_states(C);
    about->function = "ctmc";
    description_give(about, "matrix", value_from_mat(Q), PART_POSITIONAL);
    description_give(about, "states", space_to_tuple(states),
                     PART_NAMED | PART_VERBATIM | (space_is_range(states) ? PART_IMPLIED : 0));
    return EMC_OK;
}

static emc_status compare_ctmcs(bool *equal, void *C, void *D, emc_context *ctx)
{
    TRY(require_comparable(ctx, ctmc_states(C), ctmc_states(D)));
    return ctmc_equal(equal, C, D, ctx);
}

static emc_status generator_row(emc_label **row, void *C, long i, emc_context *ctx)
{
    (void)ctx;
    OWNED(emc_vec_release) emc_vec *entries = ctmc_generator_row(C, i);
    *row = value_from_vec(entries);
    return EMC_OK;
}

const value_type ctmc_type = {
    .base = {"a continuous-time chain", release_ctmc},
    .describe = describe_ctmc,
    .equal = compare_ctmcs,
    .row = generator_row,
    .states = ctmc_states,
};

emc_ctmc *arg_ctmc(call *c, long i)
{
    return arg_object(c, i, &ctmc_type);
}

emc_chain *arg_any_chain(call *c, long i)
{
    const emc_ctmc *C = arg_value(c, i) ? value_data(c->argument[i], &ctmc_type) : NULL;
    return C ? emc_uniformised(C) : arg_chain(c, i);
}

static emc_status run_ctmc_of_matrix(call *c)
{
    emc_mat *Q = arg_mat(c, 0);
    emc_space *states = arg_space(c, 1);
    TRY(c->status);
    return arg_check(c, 0, emc_ctmc_new(out_object(c, &ctmc_type), Q, states, c->ctx));
}

static bool is_move(const emc_label *pair)
{
    return label_kind(pair) == EMC_LABEL_TUPLE && tuple_length(pair) == 2 &&
           value_is_scalar(tuple_item(pair, 1)) && !value_is_inf(tuple_item(pair, 1));
}

static emc_status require_moves(call *c, const emc_label *moves, const emc_label *x)
{
    const emc_label *wrong = label_kind(moves) == EMC_LABEL_TUPLE ? NULL : moves;
    for (long k = 0; !wrong && k < tuple_length(moves); k++)
        wrong = is_move(tuple_item(moves, k)) ? NULL : moves;
    if (!wrong)
        return EMC_OK;
    arg_fail(c, 1, "the function must give a list of pairs [state, rate], but at %s it gives %s",
             label_brief(x).text, value_brief(wrong).text);
    context_hint(c->ctx, "one move is [[y, rate]], and none is []");
    return c->status;
}

/* A move of rate 0 may lead anywhere, as at the end of a queue; it is made a loop. */
static emc_status find_destination(long *to, call *c, const emc_space *states, long from,
                                   const emc_label *move)
{
    OWNED(emc_label_release) emc_label *y = NULL;
    int sign;
    TRY(value_to_plain(&y, tuple_item(move, 0), "a state", c->ctx));
    if ((*to = emc_space_find(states, y)) >= 0)
        return EMC_OK;
    *to = from;
    TRY(scalar_sign(&sign, value_scalar(tuple_item(move, 1)), c->ctx));
    if (sign == 0)
        return EMC_OK;
    return fail(c->ctx, "state %s leads to %s, which is not a state",
                label_brief(emc_space_label(states, from)).text, label_brief(y).text);
}

/* Two arguments without names fit both forms, and come here. */
static emc_status run_ctmc(call *c)
{
    if (arg_is(c, 1, VALUE_LIST) && (arg_is_nested(c, 0) || arg_is(c, 0, VALUE_MODEL)))
        return run_ctmc_of_matrix(c);
    emc_space *states = arg_space(c, 0);
    if (!c->status && !arg_is(c, 1, VALUE_FUNCTION))
        arg_expected(c, 1, "a function that gives pairs [state, rate]");
    const emc_label *table = arg_table(c, 1, states);
    if (!table)
        return c->status;
    long count = 0;
    for (long i = 0; i < tuple_length(table); i++) {
        TRY(require_moves(c, tuple_item(table, i), emc_space_label(states, i)));
        count += tuple_length(tuple_item(table, i));
    }
    long *from = call_allocate(c, 2 * count, sizeof *from), *to = from + count;
    emc_vec *rates = call_keep_vec(c, emc_vec_new(count));
    for (long i = 0, k = 0; i < tuple_length(table); i++)
        for (long m = 0; m < tuple_length(tuple_item(table, i)); m++, k++) {
            const emc_label *move = tuple_item(tuple_item(table, i), m);
            from[k] = i;
            scalar_set(rates->at + k, value_scalar(tuple_item(move, 1)));
            TRY(arg_check(c, 1, find_destination(to + k, c, states, i, move)));
        }
    return emc_ctmc_new_sparse(out_object(c, &ctmc_type), states, from, to, rates, c->ctx);
}

static emc_status run_matrix(call *c)
{
    return emc_generator(out_mat(c), arg_ctmc(c, 0), c->ctx);
}

static emc_status run_jump_chain(call *c)
{
    return call_give(c, value_object(&chain_type, emc_jump_chain(arg_ctmc(c, 0))));
}

static emc_status run_reverse(call *c)
{
    return emc_ctmc_reverse(out_object(c, &ctmc_type), arg_ctmc(c, 0), c->ctx);
}

static emc_status run_lump(call *c)
{
    emc_partition *g = arg_summary(c, 1, ctmc_states(arg_ctmc(c, 0)));
    TRY(c->status);
    return emc_ctmc_lump(out_object(c, &ctmc_type), arg_ctmc(c, 0), g, c->ctx);
}

static emc_status run_marginal(call *c)
{
    emc_ctmc *C = arg_ctmc(c, 0);
    emc_vec *start = arg_start(c, 1, emc_uniformised(C));
    scalar t = arg_scalar(c, 2);
    return c->status ? c->status : ctmc_marginal(out_vec(c), C, start, t, c->ctx);
}

static emc_status give_distance(call *c, bool is_separation)
{
    emc_ctmc *C = arg_ctmc(c, 0);
    scalar t = arg_scalar(c, 1);
    emc_vec *start = arg_start(c, 2, emc_uniformised(C));
    TRY(c->status);
    return (is_separation ? ctmc_separation : ctmc_distance)(out_scalar(c), C, start, t, c->ctx);
}

static emc_status run_distance(call *c)
{
    return give_distance(c, false);
}

static emc_status run_separation(call *c)
{
    return give_distance(c, true);
}

#define SWITCH "ctmc([[-1, 1], [2, -2]])"
#define RING "ctmc(0..2, x -> [[(x + 1) % 3, 2]])"

static const builtin rows[] = {
    {"ctmc", "states, moves", NULL, run_ctmc,
     "The continuous-time chain that goes from x to y at the rate r for each [y, r] in moves(x). "
     "Every function of a chain that has no unit of time takes it: states, classes, stationary "
     "laws, balance, limit, absorption, mean and variance.",
     "ctmc(0..1, x -> [[1 - x, 1 + x]])", SWITCH},
    {"ctmc", "Q, states=", NULL, run_ctmc_of_matrix,
     "The continuous-time chain with this generator, whose rows sum to 0.",
     "stationary(" SWITCH ")", "[2/3, 1/3]"},
    {"matrix", "C", &ctmc_type, run_matrix, "The generator.", "matrix(" RING ")",
     "[[-2, 2, 0], [0, -2, 2], [2, 0, -2]]"},
    {"jump_chain", "C", &ctmc_type, run_jump_chain,
     "The chain of the states that C visits in turn. One that is never left absorbs.",
     "jump_chain(" SWITCH ")", "chain([[0, 1], [1, 0]])"},
    {"reverse", "C", &ctmc_type, run_reverse, "The time reversal of an irreducible C.",
     "reverse(" RING ")", "ctmc([[-2, 0, 2], [2, -2, 0], [0, 2, -2]])"},
    {"lump", "C, g", &ctmc_type, run_lump, "The continuous-time chain of g(X), for a lumpable C.",
     "lump(ctmc(0..3, x -> [[(x + 1) % 4, 5]]), x -> x % 2)", "ctmc([[-5, 5], [5, -5]])"},
    {"marginal", "C, start, t", &ctmc_type, run_marginal, "The law of X_t, at any real t >= 0.",
     "marginal(" SWITCH ", 0, 1)[0]", "2/3 + 1/3 * exp(-3)"},
    {"distance", "C, t, start=", &ctmc_type, run_distance,
     "The total variation distance from the stationary law at a real time.",
     "distance(" SWITCH ", 1, start=0)", "1/3 * exp(-3)"},
    {"separation", "C, t, start=", &ctmc_type, run_separation,
     "The separation from the stationary law at a real time.",
     "decimal(separation(" SWITCH ", 1), 4)", "0.0498"},
    {0},
};

const builtin_topic continuous_topic = {"Continuous time", rows};
