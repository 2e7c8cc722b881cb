/* A chain's states, from the names along the top and down the side of its matrix. */
#include "base/memory.h"
#include "base/utf8.h"
#include "formats/names.h"

/* Whether name i is the prefix, then first + i, then the suffix. */
static bool are_numbered(const emc_label *names, const char *prefix, long first, const char *suffix)
{
    for (long i = 0, n; names && i < tuple_length(names); i++) {
        span name = name_at(names, i);
        if (!span_skip(&name, prefix) || !span_take_count(&n, &name) || n != first + i ||
            !span_is(name, suffix))
            return false;
    }
    return names != NULL;
}

bool names_are_counting(const emc_label *names)
{
    return are_numbered(names, "", 0, "") || are_numbered(names, "", 1, "");
}

static long line_of_row(const grid *g, long i)
{
    for (const cell *c = g->cells; c < g->cells + g->count; c++)
        if (c->row == i)
            return c->line;
    return 0;
}

/* The names are the grid's own, of its rows or its columns, or NULL. */
static emc_status add_distinct(name_set *set, const emc_label *names, const grid *g,
                               const source *in)
{
    for (long i = 0; names && i < tuple_length(names); i++) {
        span name = name_at(names, i);
        if (!span_is_empty(name) && name_set_add(set, name) == i)
            continue;
        long line = names == g->row_names ? line_of_row(g, i) : g->header_line;
        if (span_is_empty(name))
            return fail_on(in, line, "a state has no name");
        return fail_on(in, line, "two states are named \"%s\"", span_brief(name).text);
    }
    return EMC_OK;
}

static void permute_columns(grid *g, const long *place)
{
    long in_place = 0;
    while (in_place < g->columns && place[in_place] == in_place)
        in_place++;
    for (cell *c = g->cells; in_place < g->columns && c < g->cells + g->count; c++)
        c->column = (int32_t)place[c->column];
}

/* Gives each name the index of its stem: what is left of it without its case, and without what all
 * the names start and end with. */
static void intern_stems(long *index, emc_space *stems, const emc_label *names)
{
    span first = name_at(names, 0);
    long head = span_length(first), tail = head;
    for (long i = 1; i < tuple_length(names); i++) {
        span name = name_at(names, i);
        long length = span_length(name), h = 0, t = 0;
        while (h < FLINT_MIN(head, length) && same_letter(name.at[h], first.at[h]))
            h++;
        while (t < FLINT_MIN(tail, length) && name.end[-1 - t] == first.end[-1 - t])
            t++;
        head = h;
        tail = t;
    }
    while (head > 0 && is_continuation(first.at[head]))
        head--;
    while (tail > 0 && is_continuation(first.end[-tail]))
        tail--;
    for (long i = 0; i < tuple_length(names); i++) {
        span name = name_at(names, i);
        const char *at = name.at + head;
        index[i] = intern_caseless(stems, (span){at, FLINT_MAX(at, name.end - tail)});
    }
}

bool match_stems(long *row_of, const emc_label *top, const emc_label *side)
{
    long n = tuple_length(side);
    OWNED(emc_space_release) emc_space *stems = emc_space_range(0);
    OWNED(deallocate) bool *taken = allocate(n, sizeof(bool));
    intern_stems(row_of, stems, side);
    if (emc_space_size(stems) < n)
        return false;
    intern_stems(row_of, stems, top);
    for (long j = 0; j < n; j++) {
        if (row_of[j] >= n || taken[row_of[j]])
            return false;
        taken[row_of[j]] = true;
    }
    return true;
}

/* Top and side list the same states, perhaps in two spellings, or have nothing in common. Anything
 * in between is a table of one set of states against another. */
static emc_status match_columns(bool *same_names, grid *g, const name_set *rows, const source *in)
{
    const emc_label *top = g->column_names, *side = g->row_names;
    long found = 0, stray = 0;
    OWNED(deallocate) long *row_of = allocate(g->columns, sizeof(long));
    for (long j = g->columns - 1; j >= 0; j--) {
        row_of[j] = name_set_find(rows, name_at(top, j));
        found += row_of[j] >= 0;
        stray = row_of[j] < 0 ? j : stray;
    }
    *same_names = found == g->columns;
    if (found > 0 && !*same_names)
        return hinted(in,
                      fail_on(in, g->header_line, "the column \"%s\" has no row of that name",
                              span_brief(name_at(top, stray)).text),
                      "the rows and the columns must list the same states");
    if (!*same_names && names_are_counting(side))
        return EMC_OK;
    if (*same_names || match_stems(row_of, top, side))
        permute_columns(g, row_of);
    else if (!names_are_counting(top))
        context_note(in->ctx,
                     "%s: the columns are not named like the rows, and were taken to be in "
                     "the same order",
                     in->name);
    return EMC_OK;
}

void drop_default_names(grid *g)
{
    bool top_is_default =
        are_numbered(g->column_names, "[,", 1, "]") || are_numbered(g->column_names, "V", 1, "");
    if (are_numbered(g->row_names, "[", 1, ",]") ||
        (top_is_default && names_are_counting(g->row_names)))
        emc_label_release(TAKE(g->row_names));
    if (top_is_default)
        emc_label_release(TAKE(g->column_names));
}

emc_status name_states(grid *g, const source *in)
{
    if (g->states || g->rows != g->columns)
        return EMC_OK;
    const emc_label *top = g->column_names, *side = g->row_names;
    SCOPED(name_set_clear) name_set rows = {0}, columns = {0};
    TRY(add_distinct(&columns, top, g, in));
    TRY(add_distinct(&rows, side, g, in));
    bool same_names = false;
    if (top && side)
        TRY(match_columns(&same_names, g, &rows, in));
    if (side && (!top || same_names || !names_are_counting(side)))
        g->states = name_set_states(&rows, NULL);
    else if (top)
        g->states = name_set_states(&columns, NULL);
    return EMC_OK;
}

emc_status set_states(grid *g, const emc_label *states, const source *in)
{
    if (tuple_length(states) != g->rows)
        return fail_on(in, in->line, "%ld states are named for %ld rows", tuple_length(states),
                       g->rows);
    if (!g->row_names)
        g->row_names = names_from_labels(states);
    g->states = emc_space_range(0);
    for (long i = 0; i < g->rows; i++)
        if (space_intern(g->states, tuple_item(states, i)) < i)
            return fail_on(in, in->line, "two states are named %s",
                           label_brief(tuple_item(states, i)).text);
    return EMC_OK;
}
