#include "lang/eval/axes.h"

#include "base/memory.h"
#include "label/space.h"

/* An entry holds its list, so that the address cannot pass to another. */
typedef struct {
    emc_label *list, *axis;
    UT_hash_handle hh;
} entry;

struct axis_table {
    entry *entries;
    unsigned swept; /* how many were left by the last sweep */
};

axis_table *axis_table_new(void)
{
    return allocate(1, sizeof(axis_table));
}

/* Drops the lists that nothing else holds, or all of them. */
static void sweep(axis_table *table, bool all)
{
    entry *e = table->entries;
    HASH_CLEAR(hh, table->entries);
    for (entry *next; e; e = next) {
        next = e->hh.next;
        if (!all && e->list->references > 1) {
            HASH_ADD_PTR(table->entries, list, e);
            continue;
        }
        release(e->list);
        release(e->axis);
        deallocate(e);
    }
    table->swept = HASH_COUNT(table->entries);
}

void axis_table_free(axis_table *table)
{
    if (table)
        sweep(table, true);
    deallocate(table);
}

static bool is_list(const emc_label *v)
{
    return v && label_kind(v) == EMC_LABEL_TUPLE;
}

static emc_label *axis_of(const axis_table *table, const emc_label *list)
{
    const entry *e;
    HASH_FIND_PTR(table->entries, &list, e);
    return e ? e->axis : NULL;
}

static void set_axis(axis_table *table, emc_label *list, emc_label *axis)
{
    if (!axis || !is_list(list) || tuple_length(list) != tuple_length(axis) || axis_of(table, list))
        return;
    entry *e = allocate(1, sizeof *e);
    *e = (entry){.list = label_retain(list), .axis = label_retain(axis)};
    HASH_ADD_PTR(table->entries, list, e);
}

static void set_axes(axis_table *table, emc_label *list, axes a)
{
    enum { FEW_ENTRIES = 64 };
    set_axis(table, list, a.outer);
    for (long i = 0; a.inner && i < tuple_length(list); i++)
        set_axis(table, tuple_item(list, i), a.inner);
    if (HASH_COUNT(table->entries) > 2 * table->swept + FEW_ENTRIES)
        sweep(table, false);
}

axes axes_of(const machine *m, const emc_label *value)
{
    if (!m->axes || !is_list(value) || tuple_length(value) == 0)
        return (axes){0};
    axes a = {axis_of(m->axes, value), axis_of(m->axes, tuple_item(value, 0))};
    for (long i = 1; a.inner && i < tuple_length(value); i++) {
        const emc_label *row = axis_of(m->axes, tuple_item(value, i));
        a.inner = row && emc_label_equal(row, a.inner) ? a.inner : NULL;
    }
    return a;
}

/* A new reference, or NULL for a value that is no chain or distribution. */
static emc_label *model_states(const emc_label *v)
{
    const value_type *type = value_get_type(v);
    return type && type->states ? space_to_tuple(type->states(value_data(v, type))) : NULL;
}

static emc_label *transient_states(machine *m, emc_label *chain, const node *site)
{
    OWNED(release) emc_label *function = builtin_lookup(m, "closed_classes");
    arguments given = {.value = &chain, .count = 1, .positional = 1, .site = site};
    OWNED(release) emc_label *classes = function ? apply(m, function, &given) : NULL;
    OWNED(release) emc_label *states = model_states(chain);
    if (!classes)
        return NULL;
    OWNED(emc_space_release) emc_space *closed = emc_space_range(0);
    for (long k = 0; k < tuple_length(classes); k++)
        for (long i = 0; i < tuple_length(tuple_item(classes, k)); i++)
            space_intern(closed, tuple_item(tuple_item(classes, k), i));
    tuple_builder transient = {0};
    for (long i = 0; i < tuple_length(states); i++)
        if (emc_space_find(closed, tuple_item(states, i)) < 0)
            tuple_builder_give(&transient, label_retain(tuple_item(states, i)));
    return tuple_builder_finish(&transient);
}

/* Those of the chain that fit makes of the same arguments; its notes are not for the user. */
static emc_label *path_states(machine *m, const arguments *given)
{
    OWNED(release) emc_label *function = builtin_lookup(m, "fit");
    emc_note_fn *on_note = m->ctx->on_note;
    m->ctx->on_note = NULL;
    OWNED(release) emc_label *chain = function ? apply(m, function, given) : NULL;
    m->ctx->on_note = on_note;
    return chain ? model_states(chain) : NULL;
}

/* Where an axis of a result comes from: the states of the first argument, or one of its axes. */
typedef enum {
    NOWHERE,
    STATES,
    TRANSIENT_STATES,
    STATES_IF_ROWS,
    PATH_STATES,
    ITS_OUTER,
    ITS_INNER,
    ORIGIN_COUNT
} origin;

static const struct {
    origin outer, inner;
    const char *names; /* each between spaces */
} rules[] = {
    {STATES, NOWHERE,
     " states support probs stationary marginal limit hitting_prob hitting_time "
     "hitting_time_variance hitting_reward return_time rewards poisson cond_mean cond_variance "
     "total_reward "},
    {STATES_IF_ROWS, NOWHERE, " passage_probs "},
    {PATH_STATES, PATH_STATES, " transition_counts "},
    {STATES, STATES, " matrix fundamental first_passage "},
    {NOWHERE, STATES, " stationaries smooth "},
    {TRANSIENT_STATES, TRANSIENT_STATES, " visits "},
    {TRANSIENT_STATES, NOWHERE, " absorption "},
    {ITS_OUTER, ITS_INNER, " abs floor ceil decimal significant "},
    {ITS_OUTER, NOWHERE, " zip replace "},
    {ITS_INNER, ITS_OUTER, " transpose inverse "},
    {ITS_INNER, NOWHERE, " solve sum "},
};

static void follow_rule(machine *m, emc_label *result, origin outer, origin inner,
                        const arguments *given)
{
    if (given->positional == 0 && given->count != 1)
        return;
    emc_label *first = given->value[0];
    OWNED(release)
    emc_label *states = outer == TRANSIENT_STATES ? transient_states(m, first, given->site)
                        : outer == PATH_STATES    ? path_states(m, given)
                                                  : model_states(first);
    axes its = states && outer != PATH_STATES ? (axes){states, states} : axes_of(m, first);
    emc_label *of_rows = tuple_length(result) > 0 && is_list(tuple_item(result, 0)) ? states : NULL;
    emc_label *from[ORIGIN_COUNT] = {NULL, states, states, of_rows, states, its.outer, its.inner};
    set_axes(m->axes, result, (axes){from[outer], from[inner]});
}

void axes_after_builtin(machine *m, emc_label *result, const char *name, const arguments *given)
{
    if (!m->axes || !is_list(result))
        return;
    char word[64];
    snprintf(word, sizeof word, " %s ", name);
    for (size_t k = 0; k < sizeof rules / sizeof *rules; k++)
        if (strstr(rules[k].names, word))
            follow_rule(m, result, rules[k].outer, rules[k].inner, given);
}

static emc_label *common_axis(emc_label *a, emc_label *b)
{
    if (!a || !b)
        return a ? a : b;
    return emc_label_equal(a, b) ? a : NULL;
}

static bool is_vector(const emc_label *v)
{
    return is_list(v) && (tuple_length(v) == 0 || !is_list(tuple_item(v, 0)));
}

void axes_after_operator(machine *m, emc_label *result, token_kind op, const emc_label *a,
                         const emc_label *b)
{
    if (!m->axes || !is_list(result))
        return;
    OWNED(release) emc_label *of_a = model_states(a);
    OWNED(release) emc_label *of_b = model_states(b);
    axes x = of_a ? (axes){of_a, of_a} : axes_of(m, a),
         y = of_b ? (axes){of_b, of_b} : axes_of(m, b);
    axes z = {common_axis(x.outer, y.outer), common_axis(x.inner, y.inner)};
    if (op == TOKEN_AT)
        z = is_vector(a) ? (axes){y.inner, NULL} : (axes){x.outer, y.inner};
    set_axes(m->axes, result, z);
}

void axes_after_row(machine *m, emc_label *row, const emc_label *model)
{
    OWNED(release) emc_label *states = m->axes ? model_states(model) : NULL;
    set_axis(m->axes, row, states);
}

void axes_after_indexing(machine *m, emc_label *result, const emc_label *list,
                         const emc_label *indices)
{
    OWNED(release) emc_label *states = m->axes && result ? model_states(list) : NULL;
    const emc_label *whole = m->axes && result && !states ? axis_of(m->axes, list) : states;
    if (!whole)
        return;
    OWNED(release) emc_label *part = tuple_new(tuple_length(indices));
    for (long k = 0; k < tuple_length(indices); k++) {
        long i = value_scalar(tuple_item(indices, k)).fraction.num;
        tuple_give(part, k, label_retain(tuple_item(whole, i)));
    }
    set_axes(m->axes, result, (axes){tuple_seal(part), NULL});
}
