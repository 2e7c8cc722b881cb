/* From a network's tables to its joint law. */
#include "formats/networks/network.h"

#include "base/memory.h"
#include "dist/dist.h"
#include "formats/decimals/stochastic.h"
#include "formats/networks/statements.h"

/* Only variables with a single state can be so many. It bounds the recursion below. */
enum { MOST_VARIABLES = 1000 };

static const char what[] = "the network's joint law, which lists every combination of states,";

void network_clear(network *net)
{
    for (long i = 0; i < net->count; i++) {
        name_set_clear(&net->variable[i].states);
        deallocate(net->variable[i].parent);
    }
    deallocate(net->variable);
    emc_space_release(net->names);
    grid_clear(&net->tables);
}

static double combinations(const network *net)
{
    double count = 1;
    for (long i = 0; i < net->count; i++)
        count *= (double)state_count(net->variable + i);
    return count;
}

emc_status require_network_size(const network *net, const source *in)
{
    if (net->count > MOST_VARIABLES) {
        (void)fail_on(in, in->line, "the network is past the fixed limit of %d variables",
                      MOST_VARIABLES);
        return mark_fixed_limit(in->ctx);
    }
    double count = combinations(net);
    TRY(source_blame(in, require_within(in->ctx, EMC_MAX_STATES, count, what)));
    return source_blame(in, require_room(in->ctx, count * (double)(net->count + 2), 0, what));
}

typedef enum { UNSEEN, OPEN, CLOSED } visit;

/* A variable that is its own ancestor, among i and its ancestors; or -1. */
static long find_cycle(const network *net, long i, visit *state)
{
    if (state[i] != UNSEEN)
        return state[i] == OPEN ? i : -1;
    long found = -1;
    state[i] = OPEN;
    for (long k = 0; k < net->variable[i].parents && found < 0; k++)
        found = find_cycle(net, net->variable[i].parent[k], state);
    state[i] = CLOSED;
    return found;
}

static emc_status require_acyclic(const network *net, const source *in)
{
    OWNED(deallocate) visit *state = allocate(net->count, sizeof *state);
    for (long i = 0; i < net->count; i++) {
        long found = find_cycle(net, i, state);
        if (found >= 0)
            return fail_on(in, net->variable[found].line,
                           "the network has a cycle: %s is its own ancestor",
                           label_brief(emc_space_label(net->names, found)).text);
    }
    return EMC_OK;
}

/* A variable's table, as weights over one scale. It is read once `ready` is the last to be set. */
typedef struct {
    vector weights;
    long ready;
    emc_space *states;
} factor;

typedef struct {
    const network *net;
    factor *factor;
    long *state;       /* of each variable that is set */
    emc_label **shown; /* the same, as labels */
    dist_builder law;
} listing;

static void listing_clear(listing *l)
{
    for (long i = 0; i < l->net->count; i++) {
        vector_clear(&l->factor[i].weights);
        emc_space_release(l->factor[i].states);
    }
    deallocate(l->factor);
    deallocate(l->state);
    deallocate(l->shown);
    dist_builder_clear(&l->law);
}

static emc_status factor_init(factor *f, const network_variable *v, long index,
                              const sparse_mat *tables, emc_context *ctx)
{
    OWNED(emc_vec_release) emc_vec *entries = emc_vec_new(v->rows * state_count(v));
    for (long k = 0; k < entries->length; k++)
        sparse_entry(entries->at + k, tables, v->first_row + k / state_count(v),
                     k % state_count(v));
    TRY(require_common_scale(ctx, entries, "a table of the network"));
    vector_from_vec(&f->weights, entries);
    f->states = name_set_states(&v->states, NULL);
    f->ready = index;
    for (long k = 0; k < v->parents; k++)
        f->ready = FLINT_MAX(f->ready, v->parent[k]);
    return EMC_OK;
}

static scalar factor_weight(const listing *l, long i)
{
    const network_variable *v = l->net->variable + i;
    long row = 0;
    for (long k = 0; k < v->parents; k++)
        row = row * state_count(l->net->variable + v->parent[k]) + l->state[v->parent[k]];
    return vector_weight(&l->factor[i].weights, row * state_count(v) + l->state[i]);
}

/* Lists the ways to set the variables from `next` on, when the tables read so far give `weight`. */
static void list_from(listing *l, long next, scalar weight)
{
    if (next == l->net->count) {
        OWNED(emc_label_release) emc_label *value = emc_label_tuple(l->shown, next);
        dist_builder_add(&l->law, value, weight);
        return;
    }
    SCALAR(product);
    for (long s = 0; s < state_count(l->net->variable + next); s++) {
        l->state[next] = s;
        l->shown[next] = emc_space_label(l->factor[next].states, s);
        scalar_set(&product, weight);
        for (long i = 0; i <= next; i++)
            if (l->factor[i].ready == next)
                scalar_mul(&product, product, factor_weight(l, i));
        if (!scalar_is_zero(product))
            list_from(l, next + 1, product);
    }
}

static emc_status list_law(emc_dist **d, const network *net, const sparse_mat *tables,
                           emc_context *ctx)
{
    SCOPED(listing_clear)
    listing l = {.net = net,
                 .factor = allocate(net->count, sizeof(factor)),
                 .state = allocate(net->count, sizeof(long)),
                 .shown = allocate(net->count, sizeof(emc_label *))};
    double bits = 0;
    for (long i = 0; i < net->count; i++) {
        TRY(factor_init(l.factor + i, net->variable + i, i, tables, ctx));
        bits += (double)vector_bits(&l.factor[i].weights);
    }
    TRY(require_room(ctx, combinations(net), bits, what));
    list_from(&l, 0, SCALAR_ONE);
    OWNED(emc_label_release) emc_label *names = space_to_tuple(net->names);
    space_set_names(l.law.support, names);
    *d = dist_builder_finish(&l.law);
    return EMC_OK;
}

emc_status load_network(emc_dist **d, span bytes, const char *name, emc_load_options options,
                        emc_context *ctx)
{
    SCOPED(network_clear) network net = {0};
    OWNED(sparse_release) sparse_mat *tables = NULL;
    source in;
    if ((unsigned)options.decimals > EMC_DECIMALS_NEAREST)
        return fail(ctx, "%d is not an emc_decimals", (int)options.decimals);
    if (options.columns)
        return fail(ctx, "a network's tables cannot be read by columns");
    TRY(source_init(&in, bytes, name, ctx));
    __attribute__((unused)) OWNED(deallocate) char *plain = blank_comments(&in);
    TRY(read_bif(&net, &in));
    TRY(require_acyclic(&net, &in));
    TRY(grid_to_stochastic(&tables, &net.tables, &options, &in));
    return list_law(d, &net, tables, ctx);
}

emc_status emc_load_network(emc_dist **d, const char *path, const emc_load_options *options,
                            emc_context *ctx)
{
    if (!d || !path)
        return fail(ctx, "the result and the path must not be NULL");
    SCOPED(text_clear) text_buffer bytes = {0};
    TRY(read_data_file(&bytes, path, ctx));
    return load_network(d, span_of_text(&bytes), data_file_name(path),
                        options ? *options : (emc_load_options){0}, ctx);
}
