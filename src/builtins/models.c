#include "builtins/models.h"

#include "base/status.h"
#include "chain/chain.h"
#include "dist/dist.h"
#include "linalg/recurrence/power.h"
#include "number/count.h"

static void release_dist(void *d)
{
    emc_dist_release(d);
}

static emc_status describe_dist(description *about, void *d, emc_context *ctx)
{
    (void)ctx;
    emc_vec *probs = emc_dist_probs(d);
    about->function = "dist";
    description_give(about, "values", space_to_tuple(emc_dist_support(d)), PART_VERBATIM);
    description_give(about, "probs", value_from_vec(probs), PART_POSITIONAL);
    emc_vec_release(probs);
    emc_label *names = emc_space_names(emc_dist_support(d));
    if (names)
        description_give(about, "names", label_retain(names), PART_NAMED | PART_VERBATIM);
    return EMC_OK;
}

emc_status require_comparable(emc_context *ctx, const emc_space *S, const emc_space *T)
{
    const emc_label *names[] = {emc_space_names(S), emc_space_names(T)};
    if (names[0] && names[1] && !emc_label_equal(names[0], names[1]))
        return fail(ctx, "cannot compare models whose coordinates are named %s and %s",
                    label_brief(names[0]).text, label_brief(names[1]).text);
    for (long i = 0; i < emc_space_size(S); i++) {
        const emc_label *x = emc_space_label(S, i);
        if ((i == 0 || !label_same_shape(x, emc_space_label(S, i - 1))) && space_has_shape(T, x))
            return EMC_OK;
    }
    return fail(ctx, "cannot compare models over values of different kinds or shapes, as %s and %s",
                label_brief(emc_space_label(S, 0)).text, label_brief(emc_space_label(T, 0)).text);
}

static emc_status compare_dists(bool *equal, void *d, void *e, emc_context *ctx)
{
    TRY(require_comparable(ctx, emc_dist_support(d), emc_dist_support(e)));
    return dist_equal(equal, d, e, ctx);
}

static const emc_space *dist_states(const void *d)
{
    return emc_dist_support(d);
}

const value_type dist_type = {
    .base = {"a distribution", release_dist},
    .describe = describe_dist,
    .equal = compare_dists,
    .states = dist_states,
    .collected_as = "dist",
};

static void release_chain(void *P)
{
    emc_chain_release(P);
}

static emc_status describe_chain(description *about, void *P, emc_context *ctx)
{
    emc_mat *matrix;
    emc_status status = emc_chain_matrix(&matrix, P, ctx);
    if (status != EMC_OK)
        return status;
    const emc_space *states = emc_chain_states(P);
    about->function = "chain";
    description_give(about, "matrix", value_from_mat(matrix), PART_POSITIONAL);
    description_give(about, "states", space_to_tuple(states),
                     PART_NAMED | PART_VERBATIM | (space_is_range(states) ? PART_IMPLIED : 0));
    emc_mat_release(matrix);
    return EMC_OK;
}

static emc_status compare_chains(bool *equal, void *P, void *Q, emc_context *ctx)
{
    TRY(require_comparable(ctx, emc_chain_states(P), emc_chain_states(Q)));
    return emc_chain_equal(equal, P, Q, ctx);
}

/* Operand i is a matrix, and P is the other. */
static emc_status multiply_by_matrix(call *c, long i, emc_chain *P)
{
    emc_mat *A = arg_mat(c, i);
    if (c->status)
        return c->status;
    long rows = emc_mat_rows(A), columns = emc_mat_columns(A);
    if ((i == 0 ? columns : rows) != P->size)
        return arg_fail(c, i, "a %ld by %ld matrix does not fit a chain of %ld states", rows,
                        columns, P->size);
    OWNED(emc_mat_release) emc_mat *matrix = NULL;
    TRY(emc_chain_matrix(&matrix, P, c->ctx));
    return emc_matrix_product(out_mat(c), i == 0 ? A : matrix, i == 0 ? matrix : A, c->ctx);
}

static emc_status multiply_chain(call *c)
{
    emc_chain *P = value_data(c->argument[0], &chain_type);
    emc_chain *Q = value_data(c->argument[1], &chain_type);
    if (P && Q)
        return emc_chain_product(out_object(c, &chain_type), P, Q, c->ctx);
    long other = P ? 1 : 0;
    if (arg_is_nested(c, other))
        return multiply_by_matrix(c, other, P ? P : Q);
    emc_vec *v = arg_vec(c, other);
    if (c->status)
        return c->status;
    return P ? emc_chain_apply_right(out_vec(c), P, v, c->ctx)
             : emc_chain_apply_left(out_vec(c), v, Q, c->ctx);
}

static emc_status raise_chain(call *c)
{
    emc_chain *P = arg_chain(c, 0);
    scalar k = arg_count(c, 1, 0);
    TRY(c->status);
    if (!scalar_is_formula(k))
        return emc_chain_power(out_object(c, &chain_type), P, scalar_count(k), c->ctx);
    OWNED(emc_mat_release) emc_mat *A = NULL, *power = NULL;
    TRY(emc_chain_matrix(&A, P, c->ctx));
    TRY(matrix_power_by(&power, A, k, c->ctx));
    return emc_chain_new(out_object(c, &chain_type), power, P->states, c->ctx);
}

static emc_status chain_row(emc_label **row, void *data, long i, emc_context *ctx)
{
    emc_chain *P = data;
    OWNED(sparse_release) sparse_mat *selection = sparse_selection(&i, 1, P->size);
    OWNED(sparse_release) sparse_mat *law = NULL;
    TRY(operator_multiply_left(&law, selection, &P->step, ctx));
    OWNED(emc_vec_release) emc_vec *entries = emc_vec_new(P->size);
    for (long k = 0; k < sparse_entries(law); k++)
        sparse_stored_entry(entries->at + law->column[k], law, 0, k);
    *row = value_from_vec(entries);
    return EMC_OK;
}

static const emc_space *chain_states(const void *P)
{
    return emc_chain_states(P);
}

const value_type chain_type = {
    .base = {"a chain", release_chain},
    .describe = describe_chain,
    .equal = compare_chains,
    .row = chain_row,
    .states = chain_states,
    .product = multiply_chain,
    .power = raise_chain,
    .collected_as = "chain",
};

emc_dist *arg_dist(call *c, long i)
{
    return arg_object(c, i, &dist_type);
}

emc_chain *arg_chain(call *c, long i)
{
    return arg_object(c, i, &chain_type);
}

emc_space *dist_space(const emc_dist *d)
{
    return d ? emc_dist_support(d) : NULL;
}

emc_space *chain_space(const emc_chain *P)
{
    return P ? P->states : NULL;
}

static bool names_start_state(const emc_chain *P, const emc_label *x)
{
    for (; P; P = P->augmented.base)
        if (emc_space_find(P->states, x) >= 0)
            return true;
    return false;
}

static bool has_number_per_state(const emc_chain *P, const emc_label *x)
{
    if (label_kind(x) != EMC_LABEL_TUPLE || tuple_length(x) != P->size)
        return false;
    for (long k = 0; k < P->size; k++)
        if (label_kind(tuple_item(x, k)) != EMC_LABEL_NUMBER)
            return false;
    return true;
}

static emc_vec *arg_start_state(call *c, long i, const emc_chain *P, emc_label *x)
{
    emc_vec *start = NULL;
    arg_check(c, i, emc_start_at(&start, P, x, c->ctx));
    call_keep_vec(c, start);
    const emc_vec *listed = has_number_per_state(P, x) ? arg_vec(c, i) : NULL;
    if (listed && !vec_equal(listed, start) &&
        require_probabilities(c->ctx, listed, P->size, "the start") == EMC_OK) {
        arg_fail(c, i, "the start %s is ambiguous: it is a state, and also a list of probabilities",
                 label_brief(x).text);
        context_hint(c->ctx, "write point(x) for the state x, or dist(states(P), w) for the law w");
    }
    return start;
}

static emc_vec *arg_start_list(call *c, long i, const emc_chain *P, const emc_label *x)
{
    if (!has_number_per_state(P, x)) {
        arg_fail(c, i, "the start %s is neither a state nor a list of %ld probabilities",
                 label_brief(x).text, P->size);
        return NULL;
    }
    emc_vec *start = arg_vec(c, i);
    if (start)
        arg_check(c, i, require_probabilities(c->ctx, start, P->size, "the start"));
    return start;
}

/* Such a list needs no name as a state, which reals and formulas may not have. */
static bool can_only_be_law(const emc_chain *P, const emc_label *x)
{
    if (label_is_plain(x) || !has_number_per_state(P, x))
        return false;
    for (; P; P = P->augmented.base)
        if (space_has_shape(P->states, x))
            return false;
    return true;
}

emc_vec *arg_start(call *c, long i, const emc_chain *P)
{
    if (c->status || !c->argument[i])
        return NULL;
    emc_vec *start = NULL;
    const emc_dist *law = value_data(c->argument[i], &dist_type);
    if (law) {
        arg_check(c, i, emc_start_from(&start, P, law, c->ctx));
        return call_keep_vec(c, start);
    }
    if (arg_is(c, i, VALUE_FUNCTION) || arg_is(c, i, VALUE_MODEL))
        arg_expected(c, i, "a distribution, a state or a list of probabilities");
    bool is_law = can_only_be_law(P, c->argument[i]);
    emc_label *x = is_law ? arg_value(c, i) : arg_label(c, i);
    if (x)
        start = !is_law && names_start_state(P, x) ? arg_start_state(c, i, P, x)
                                                   : arg_start_list(c, i, P, x);
    return c->status ? NULL : start;
}

static long find_state(call *c, long i, const emc_chain *P, const emc_label *x)
{
    long index = emc_space_find(P->states, x);
    if (index >= 0)
        return index;
    arg_fail(c, i, "%s is not a state of the chain", label_brief(x).text);
    context_hint(c->ctx, "its first state is %s", chain_state_brief(P, 0).text);
    return 0;
}

long arg_state(call *c, long i, const emc_chain *P)
{
    const emc_label *x = arg_label(c, i);
    return x ? find_state(c, i, P, x) : 0;
}

long *arg_states(call *c, long i, const emc_chain *P, long *length)
{
    const emc_label *list = arg_labels(c, i);
    *length = list ? tuple_length(list) : 0;
    long *indices = list ? call_allocate(c, *length, sizeof *indices) : NULL;
    for (long k = 0; k < *length && !c->status; k++)
        indices[k] = find_state(c, i, P, tuple_item(list, k));
    return c->status ? NULL : indices;
}

static bool lists_only_states(const emc_chain *P, const emc_label *x)
{
    for (long k = 0; label_kind(x) == EMC_LABEL_TUPLE && k < tuple_length(x); k++)
        if (emc_space_find(P->states, tuple_item(x, k)) < 0)
            return false;
    return label_kind(x) == EMC_LABEL_TUPLE;
}

/* A list that is no state is taken for a list of them, unless it has the shape of one. */
static bool is_one_state(const emc_chain *P, const emc_label *x)
{
    return label_kind(x) != EMC_LABEL_TUPLE ||
           (!lists_only_states(P, x) && space_has_shape(P->states, x));
}

bool *arg_target(call *c, long i, const emc_chain *P)
{
    if (arg_is(c, i, VALUE_FUNCTION))
        return arg_predicate(c, i, chain_space(P));
    if (arg_is(c, i, VALUE_MODEL))
        arg_expected(c, i, "a predicate, a state or a list of states");
    const emc_label *x = arg_label(c, i);
    if (!x)
        return NULL;
    long length = 1, state;
    const long *states = &state;
    if (is_one_state(P, x))
        state = find_state(c, i, P, x);
    else
        states = arg_states(c, i, P, &length);
    if (c->status)
        return NULL;
    bool *target = call_allocate(c, P->size, sizeof *target);
    for (long k = 0; k < length; k++)
        target[states[k]] = true;
    return target;
}

typedef struct {
    call *c;
    long index;
} kernel_argument;

void *arg_kernel(call *c, long i)
{
    if (!c->status && !arg_is(c, i, VALUE_FUNCTION))
        arg_expected(c, i, "a function that gives a distribution");
    if (c->status)
        return NULL;
    kernel_argument *kernel = call_allocate(c, 1, sizeof *kernel);
    *kernel = (kernel_argument){c, i};
    return kernel;
}

emc_status refuse_law(call *c, long i, const emc_label *x, const emc_label *result)
{
    arg_fail(c, i, "the function must give a distribution, but at %s it gives %s",
             value_brief(x).text, label_kind_name(result));
    context_hint(c->ctx,
                 value_get_kind(result) == VALUE_MODEL
                     ? "it must be finite, unless it is augment's draw of one number"
                     : "point(y) is y with certainty, and dist(values, weights) is any law");
    return c->status;
}

emc_status apply_kernel(emc_dist **law, emc_label *x, void *kernel, emc_context *ctx)
{
    (void)ctx;
    const kernel_argument *argument = kernel;
    call *c = argument->c;
    emc_label *result = call_apply(c, argument->index, x);
    if (!result)
        return c->status;
    emc_dist *d = value_data(result, &dist_type);
    if (d)
        *law = emc_dist_retain(d);
    else
        refuse_law(c, argument->index, x, result);
    emc_label_release(result);
    return c->status;
}
