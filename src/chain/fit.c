/* The chain of greatest likelihood for some paths: each row is its counts over their sum. At order
 * k, a state is a window of k successive values. */
#include "chain/parts.h"

#include "base/memory.h"
#include "base/sort.h"
#include "label/order.h"

typedef struct {
    long from, to, count; /* windows, in first-seen order */
} counted_step;

typedef struct {
    long order;
    emc_space *values, *windows; /* in first-seen order */
    emc_space *keys;             /* of the steps: a window and the next value, in one integer */
    counted_step *step;
    long capacity;

    emc_space *states; /* the windows in their final order */
    sparse_mat *counts;
} census;

static void census_clear(census *c)
{
    emc_space_release(c->values);
    emc_space_release(c->windows);
    emc_space_release(c->keys);
    deallocate(c->step);
    emc_space_release(c->states);
    sparse_release(c->counts);
}

static emc_status find_window(long *index, census *c, const emc_label *path, long first,
                              emc_context *ctx)
{
    double windows = (double)emc_space_size(c->windows) + 1;
    TRY(require_chain_size(ctx, windows, (double)emc_space_size(c->keys)));
    TRY(require_room(ctx, windows * (double)c->order, 1, "the list of states"));
    if (c->order == 1) {
        *index = space_intern(c->windows, tuple_item(path, first));
        return EMC_OK;
    }
    OWNED(emc_label_release) emc_label *window = tuple_new(c->order);
    for (long k = 0; k < c->order; k++)
        tuple_give(window, k, label_retain(tuple_item(path, first + k)));
    *index = space_intern(c->windows, tuple_seal(window));
    return EMC_OK;
}

/* A window is built only for a step that is new. */
static emc_status count_path(census *c, const emc_label *path, emc_context *ctx)
{
    enum { WINDOW_BITS = 31 };
    long at;
    TRY(find_window(&at, c, path, 0, ctx));
    for (long t = c->order; t < tuple_length(path); t++) {
        long value = space_intern(c->values, tuple_item(path, t)), known = emc_space_size(c->keys);
        long k = space_intern(c->keys, label_small(value << WINDOW_BITS | at));
        if (k == known) {
            c->step = reserve(c->step, &c->capacity, k + 1, sizeof *c->step);
            c->step[k] = (counted_step){.from = at};
            TRY(find_window(&c->step[k].to, c, path, t + 1 - c->order, ctx));
        }
        c->step[k].count++;
        at = c->step[k].to;
    }
    return EMC_OK;
}

static bool holds_only_numbers(const emc_label *x)
{
    for (long k = 0; label_kind(x) == EMC_LABEL_TUPLE && k < tuple_length(x); k++)
        if (!holds_only_numbers(tuple_item(x, k)))
            return false;
    return label_kind(x) == EMC_LABEL_TUPLE || label_kind(x) == EMC_LABEL_NUMBER;
}

static emc_status compare_windows(int *order, long i, long j, const void *windows, emc_context *ctx)
{
    return label_order(order, emc_space_label(windows, i), emc_space_label(windows, j), ctx);
}

/* Gives each window its place among the states. */
static emc_status order_states(long *place, census *c, emc_context *ctx)
{
    long n = emc_space_size(c->windows);
    const emc_label *first = emc_space_label(c->windows, 0);
    bool are_numbered = holds_only_numbers(first);
    for (long i = 1; are_numbered && i < n; i++)
        are_numbered = label_same_shape(emc_space_label(c->windows, i), first);
    OWNED(deallocate) long *window = all_indices(n);
    if (are_numbered)
        TRY(sort_indices(window, n, compare_windows, c->windows, ctx));
    for (long i = 0; i < n; i++)
        place[window[i]] = space_intern(c->states, emc_space_label(c->windows, window[i]));
    return EMC_OK;
}

static sparse_mat *gather_counts(const census *c, const long *place)
{
    long n = emc_space_size(c->states), steps = emc_space_size(c->keys);
    OWNED(deallocate) long *row = allocate(steps, sizeof *row);
    for (long k = 0; k < steps; k++)
        row[k] = place[c->step[k].from];
    SCOPED(grouping_clear) grouping by_row;
    grouping_init(&by_row, row, steps, n);
    SPARSE_BUILDER(rows, n, steps);
    for (long i = 0; i < n; i++) {
        for (long m = 0; m < group_size(&by_row, i); m++) {
            const counted_step *step = c->step + group_members(&by_row, i)[m];
            sparse_builder_put(&rows, place[step->to], scalar_small(step->count));
        }
        sparse_builder_close_row(&rows, SCALAR_ONE);
    }
    return sparse_builder_finish(&rows, n);
}

static emc_status take_census(census *c, const emc_label *paths, long order, emc_context *ctx)
{
    if (order < 1)
        return fail(ctx, "the order must be at least 1, not %ld", order);
    TRY(require_tuple(ctx, paths, "the paths"));
    *c = (census){order,
                  emc_space_range(0),
                  emc_space_range(0),
                  emc_space_range(0),
                  .states = emc_space_range(0),
                  .step = allocate(1, sizeof *c->step),
                  .capacity = 1};
    for (long k = 0; k < tuple_length(paths); k++) {
        const emc_label *path = tuple_item(paths, k);
        if (label_kind(path) != EMC_LABEL_TUPLE)
            return fail(ctx, "path %ld must be a list of states, not %s", k,
                        label_brief(path).text);
        if (tuple_length(path) >= order)
            TRY(count_path(c, path, ctx));
    }
    if (emc_space_size(c->keys) == 0)
        return fail(ctx, "there is no step to count: no path has more than %ld state%s", order,
                    order == 1 ? "" : "s");
    OWNED(deallocate) long *place = allocate(emc_space_size(c->windows), sizeof *place);
    TRY(order_states(place, c, ctx));
    c->counts = gather_counts(c, place);
    return EMC_OK;
}

emc_status emc_transition_counts(emc_mat **counts, emc_space **states, const emc_label *paths,
                                 long order, emc_context *ctx)
{
    SCOPED(census_clear) census c = {0};
    TRY(take_census(&c, paths, order, ctx));
    TRY(require_room(ctx, (double)c.counts->rows * (double)c.counts->rows, 1, "the counts"));
    *counts = sparse_to_mat(c.counts);
    if (states)
        *states = TAKE(c.states);
    return EMC_OK;
}

static bool is_never_seen_to_step(const census *c, long i)
{
    return c->counts->start[i] == c->counts->start[i + 1];
}

static emc_label *last_value(const census *c, emc_label *state)
{
    return c->order == 1 ? state : tuple_item(state, c->order - 1);
}

static emc_status require_never_left(emc_context *ctx, const census *c, long i)
{
    emc_label *state = emc_space_label(c->states, i);
    for (long k = c->counts->start[i]; k < c->counts->start[i + 1]; k++) {
        emc_label *next = emc_space_label(c->states, c->counts->column[k]);
        if (!emc_label_equal(last_value(c, next), last_value(c, state)))
            return fail(ctx, "%s cannot absorb: a path goes on from it to %s",
                        label_brief(state).text, label_brief(next).text);
    }
    return EMC_OK;
}

/* Above order 1, a value names every window that ends in it. */
static emc_status mark_absorbing(bool *is_named, const census *c, const emc_label *names,
                                 emc_context *ctx)
{
    TRY(require_tuple(ctx, names, "the absorbing states"));
    OWNED(emc_space_release) emc_space *named = emc_space_range(0);
    OWNED(deallocate) bool *is_met = allocate(tuple_length(names), sizeof *is_met);
    for (long k = 0; k < tuple_length(names); k++)
        space_intern(named, tuple_item(names, k));
    for (long i = 0; i < c->counts->rows; i++) {
        emc_label *state = emc_space_label(c->states, i);
        long found[] = {emc_space_find(named, state), emc_space_find(named, last_value(c, state))};
        for (int k = 0; k < 2; k++)
            if (found[k] >= 0)
                is_named[i] = is_met[found[k]] = true;
        if (is_named[i])
            TRY(require_never_left(ctx, c, i));
    }
    for (long k = 0; k < emc_space_size(named); k++)
        if (!is_met[k])
            return fail(ctx, "%s is named as absorbing, but is no state of the paths",
                        label_brief(emc_space_label(named, k)).text);
    return EMC_OK;
}

static emc_chain *normalise_counts(const census *c)
{
    const sparse_mat *A = c->counts;
    SPARSE_BUILDER(rows, A->rows, sparse_entries(A));
    for (long i = 0; i < A->rows; i++) {
        SCALAR(total);
        if (is_never_seen_to_step(c, i))
            sparse_builder_put(&rows, i, total = SCALAR_ONE);
        for (long k = A->start[i]; k < A->start[i + 1]; k++) {
            sparse_builder_put(&rows, A->column[k], sparse_weight(A, k));
            scalar_add(&total, total, sparse_weight(A, k));
        }
        sparse_builder_close_row(&rows, total);
    }
    return chain_from_rows(c->states, &rows, NULL);
}

static void note_invented_rows(emc_chain *P, const census *c, const bool *is_named,
                               emc_context *ctx)
{
    long count = 0;
    for (long i = 0; i < P->size; i++)
        if (is_never_seen_to_step(c, i) && !is_named[i] && count++ == 0)
            P->invented = label_retain(emc_space_label(c->states, i));
    if (count == 1)
        context_note(ctx, "no path leaves state %s, so it was made absorbing",
                     label_brief(P->invented).text);
    else if (count > 1)
        context_note(ctx, "no path leaves %ld states, such as %s, so they were made absorbing",
                     count, label_brief(P->invented).text);
}

emc_status emc_fit(emc_chain **P, const emc_label *paths, long order, const emc_label *absorbing,
                   emc_context *ctx)
{
    SCOPED(census_clear) census c = {0};
    TRY(take_census(&c, paths, order, ctx));
    OWNED(deallocate) bool *is_named = allocate(c.counts->rows, sizeof *is_named);
    if (absorbing)
        TRY(mark_absorbing(is_named, &c, absorbing, ctx));
    *P = normalise_counts(&c);
    note_invented_rows(*P, &c, is_named, ctx);
    return EMC_OK;
}

void chain_inherit_invented(emc_chain *P, const emc_chain *source)
{
    if (!P->invented && source->invented)
        P->invented = label_retain(source->invented);
}

emc_status require_no_invented_row(emc_context *ctx, const emc_chain *P)
{
    if (!P->invented)
        return EMC_OK;
    brief state = label_brief(P->invented);
    context_set_invalid(ctx,
                        "the stationary law would rest on an invented row: no path that was fitted "
                        "leaves state %s",
                        state.text);
    context_hint(ctx, "if it does absorb, give fit absorbing=[%s]; else use longer paths",
                 state.text);
    return EMC_INVALID;
}
