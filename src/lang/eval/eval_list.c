/* Evaluating what builds lists and takes them apart. */
#include "lang/eval/eval.h"

#include "lang/eval/axes.h"
#include "lang/eval/stream.h"
#include "lang/parameters/parameters.h"
#include "lang/value/arithmetic.h"

/* Passes on a list that was just built, unless it is too deep or too heavy. */
static emc_label *checked_list(machine *m, emc_label *list, const node *n)
{
    if (require_label_size(m->ctx, list) == EMC_OK)
        return list;
    release(list);
    return failed_at(m, n->where);
}

emc_label *evaluate_list(machine *m, const node *n, frame *f)
{
    OWNED(release) emc_label *list = tuple_new(n->count);
    long i = 0;
    for (node *child = n->first; child; child = child->next) {
        emc_label *item = evaluate(m, child, f);
        if (!item)
            return NULL;
        tuple_give(list, i++, item);
    }
    return checked_list(m, tuple_seal(TAKE(list)), n);
}

emc_label *const *unpack(machine *m, const node *pattern, emc_label *const *item)
{
    if (pattern->count == 1)
        return item;
    if (label_kind(*item) == EMC_LABEL_TUPLE && tuple_length(*item) == pattern->count)
        return (*item)->item;
    return fail_at(m, pattern->where, "these %ld names need a list of %ld items, not %s",
                   pattern->count, pattern->count, value_brief(*item).text);
}

typedef struct {
    const node *whole;
    tuple_builder items;
    double weight;
    emc_label *source;     /* the list of its first clause */
    tuple_builder origins; /* if axes are tracked, the indices there that gave just one item */
} comprehension;

static bool gather_item(machine *m, comprehension *c, frame *f)
{
    emc_label *item = evaluate(m, c->whole->first, f);
    if (!item)
        return false;
    tuple_builder_give(&c->items, item);
    c->weight += label_is_immediate(item) ? 1 : 1 + (double)label_weight(item);
    return require_within(m->ctx, EMC_MAX_ITEMS, c->weight, "the list") == EMC_OK ||
           failed_at(m, c->whole->where);
}

static bool gather(machine *m, comprehension *c, node *clause, frame *f);

typedef struct {
    machine *m;
    const node *whole;
    node *clause;
    frame *f;
} inner_clauses;

static bool sum_inner_clauses(emc_label **sum, void *data)
{
    const inner_clauses *in = data;
    comprehension c = {.whole = in->whole};
    bool ok = gather(in->m, &c, in->clause, in->f);
    OWNED(release) emc_label *terms = tuple_builder_finish(&c.items);
    release(c.source);
    tuple_builder_clear(&c.origins);
    return ok && (tuple_length(terms) == 0 || (*sum = value_sum(terms, in->m->ctx)));
}

static bool is_range(const node *n)
{
    return n->kind == NODE_ARITHMETIC && node_second(n)->joiner == TOKEN_DOTS;
}

static bool is_whole(const emc_label *v)
{
    return value_is_whole_formula(v) || (value_is_scalar(v) && scalar_is_integer(value_scalar(v)));
}

/* A range whose end is a formula cannot be listed, so its terms come as one item: their sum. */
static bool gather_symbolic_range(bool *is_done, machine *m, comprehension *c, node *clause,
                                  frame *f)
{
    const node *pattern = clause->first, *range = pattern->next;
    OWNED(release) emc_label *low = evaluate(m, range->first, f);
    OWNED(release) emc_label *high = low ? evaluate(m, node_second(range), f) : NULL;
    *is_done = high && is_whole(low) && is_whole(high) &&
               (scalar_is_formula(value_scalar(low)) || scalar_is_formula(value_scalar(high)));
    if (!*is_done)
        return high != NULL;
    inner_clauses inner = {m, c->whole, clause->next, f};
    summand term = {f->slot + pattern->slot, pattern->first->name, sum_inner_clauses, &inner};
    emc_label *sum = NULL;
    if (!sum_over_range(&sum, m, &term, value_scalar(low), value_scalar(high)))
        return failed_at(m, c->whole->where);
    if (sum)
        tuple_builder_give(&c->items, sum);
    return true;
}

/* Runs the clauses from this one on. */
static bool gather(machine *m, comprehension *c, node *clause, frame *f)
{
    for (; clause && clause->kind != NODE_FOR; clause = clause->next) {
        const emc_label *holds = evaluate_condition(m, clause, f);
        if (!label_is_true(holds))
            return holds != NULL;
    }
    if (!clause)
        return gather_item(m, c, f);
    const node *pattern = clause->first;
    bool is_done = false;
    if (m->session && c->whole->is_summed && pattern->count == 1 && is_range(pattern->next) &&
        !gather_symbolic_range(&is_done, m, c, clause, f))
        return false;
    if (is_done)
        return true;
    emc_label *list = evaluate_items(m, pattern->next, f);
    bool ok = list != NULL, is_first = clause == node_second(c->whole);
    for (long i = 0, count = ok ? item_count(list) : 0; ok && i < count; i++) {
        long gathered = c->items.length;
        emc_label *item = next_item(list, i);
        emc_label *const *values = unpack(m, pattern, &item);
        for (long j = 0; values && j < pattern->count; j++)
            f->slot[pattern->slot + j] = values[j];
        ok = values && machine_may_go_on(m) && gather(m, c, clause->next, f);
        if (is_first && m->axes && c->items.length == gathered + 1)
            tuple_builder_give(&c->origins, label_small(i));
    }
    if (is_first)
        c->source = list;
    else
        release(list);
    return ok;
}

emc_label *evaluate_comprehension(machine *m, const node *n, frame *f)
{
    comprehension c = {.whole = n};
    emc_label *list = NULL;
    if (gather(m, &c, node_second(n), f))
        list = checked_list(m, tuple_builder_finish(&c.items), n);
    if (m->axes) {
        OWNED(release) emc_label *origins = tuple_builder_finish(&c.origins);
        axes_after_indexing(m, list, c.source, origins);
    }
    release(c.source);
    tuple_builder_clear(&c.items);
    return list;
}

/* The list may be a model that has rows. */
static emc_label *item_at(machine *m, const emc_label *list, const emc_label *index, const node *n)
{
    const value_type *model = value_get_type(list);
    void *data = model ? value_data(list, model) : NULL;
    long length = model ? emc_space_size(model->states(data)) : tuple_length(list), i = -1;
    fmpz whole = 0;
    if (label_is_small(index))
        i = label_small_value(index);
    else if (!value_get_integer(&whole, index, m->ctx))
        return fail_at(m, n->where, "an index must be an integer, not %s", value_brief(index).text);
    else if (COEFF_IS_MPZ(whole))
        fmpz_clear(&whole);
    else
        i = whole;
    emc_label *row;
    if (i >= 0 && i < length && model) {
        if (model->row(&row, data, i, m->ctx) != EMC_OK)
            return failed_at(m, n->where);
        axes_after_row(m, row, list);
        return row;
    }
    if (i >= 0 && i < length)
        return label_retain(tuple_item(list, i));
    fail_at(m, n->where, "index %s is outside a list of length %ld", value_brief(index).text,
            length);
    context_hint(m->ctx, "indices run from 0 to len(list) - 1");
    return NULL;
}

static emc_label *items_at(machine *m, const emc_label *list, const emc_label *indices,
                           const node *n)
{
    OWNED(release) emc_label *chosen = tuple_new(tuple_length(indices));
    for (long i = 0; i < tuple_length(indices); i++) {
        emc_label *item = item_at(m, list, tuple_item(indices, i), n);
        if (!item)
            return NULL;
        tuple_give(chosen, i, item);
    }
    axes_after_indexing(m, tuple_seal(chosen), list, indices);
    chosen->lists_states = list->lists_states;
    return checked_list(m, TAKE(chosen), n);
}

/* x[i] for a local list x and a local or known i in range, borrowed; otherwise NULL. Reading a
 * state's coordinates is most of the work in tabulating a large target. */
static emc_label *local_item(const node *list, const node *subscript, const frame *f)
{
    if (list->kind != NODE_LOCAL)
        return NULL;
    const emc_label *x = f->slot[list->slot];
    const emc_label *i =
        subscript->kind == NODE_LOCAL ? f->slot[subscript->slot] : node_recall(subscript);
    bool fits = label_kind(x) == EMC_LABEL_TUPLE && label_is_small(i) &&
                (unsigned long)label_small_value(i) < (unsigned long)tuple_length(x);
    return fits ? tuple_item(x, label_small_value(i)) : NULL;
}

/* A list of booleans as indices reads as a mask in NumPy and R, so it is no list of 0s and 1s. */
emc_label *evaluate_index(machine *m, const node *n, frame *f)
{
    node *subscript = node_second(n);
    emc_label *coordinate = local_item(n->first, subscript, f);
    if (coordinate)
        return label_retain(coordinate);
    OWNED(release) emc_label *list = evaluate(m, n->first, f);
    if (!list || !value_get_type(list) || !value_get_type(list)->row)
        list = require_list(m, list, n->first);
    bool holds_states = list && (list->lists_states || m->state_site == n->first);
    OWNED(release) emc_label *index = list ? evaluate(m, subscript, f) : NULL;
    if (!index)
        return NULL;
    m->state_site = holds_states ? n : NULL;
    if (label_kind(index) != EMC_LABEL_TUPLE)
        return item_at(m, list, index, subscript);
    if (tuple_length(index) > 0 && label_kind(tuple_item(index, 0)) == EMC_LABEL_BOOLEAN)
        return fail_at(m, subscript->where, "a list of indices must hold integers, not booleans");
    return items_at(m, list, index, subscript);
}
