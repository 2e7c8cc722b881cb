/* Putting their entries in the order of the states that name them. */
#include "regress/compare.h"

#include "base/memory.h"
#include "formats/names.h"

/* Programs spell a list or a boolean in many ways: [0, "a"] and (0, 'a'), true and TRUE. */
static emc_label *loose_spelling(const char *text)
{
    SCOPED(text_clear) text_buffer key = {0};
    for (; *text; text++)
        if (!strchr(" \"'()[]", *text))
            text_add_char(&key, (char)(*text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text));
    return emc_label_string(text_view(&key));
}

/* What a state is looked up by. A tuple holds the loose spelling, to keep it apart from strings. */
static emc_label *loose_key(const char *text)
{
    OWNED(emc_label_release) emc_label *spelling = loose_spelling(text);
    return emc_label_tuple(&spelling, 1);
}

static emc_label *state_key(emc_label *state)
{
    if (label_kind(state) == EMC_LABEL_STRING || label_kind(state) == EMC_LABEL_NUMBER)
        return label_retain(state);
    SCOPED(text_clear) text_buffer text = {0};
    text_add_label(&text, state);
    return loose_key(text_view(&text));
}

/* The number that a name spells, or NULL. */
static emc_label *name_number(const emc_label *name)
{
    const char *text = emc_label_get_string(name);
    cell c;
    if (!cell_parse(&c, (span){text, text + strlen(text)}))
        return NULL;
    SCOPED(fmpq_clear) fmpq x = {0, 1};
    bool is_finite = cell_is_finite(&c);
    if (is_finite)
        cell_get_fmpq(&x, &c);
    cell_clear(&c);
    return is_finite ? label_take_number(&x) : NULL;
}

static long find_name(const emc_space *keys, const emc_label *name)
{
    long i = emc_space_find(keys, name);
    if (i >= 0)
        return i;
    OWNED(emc_label_release) emc_label *number = name_number(name);
    OWNED(emc_label_release) emc_label *loose = loose_key(emc_label_get_string(name));
    i = number ? emc_space_find(keys, number) : -1;
    return i >= 0 ? i : emc_space_find(keys, loose);
}

/* The place of each name among as many states; NULL unless each state is named once. */
static long *find_exact_places(const emc_label *names, const emc_label *states)
{
    long count = tuple_length(names);
    OWNED(emc_space_release) emc_space *keys = emc_space_range(0);
    OWNED(emc_space_release) emc_space *places = emc_space_range(0);
    for (long i = 0; i < count; i++) {
        OWNED(emc_label_release) emc_label *key = state_key(tuple_item(states, i));
        if (space_intern(keys, key) != i)
            return NULL;
    }
    for (long i = 0; i < count; i++) {
        long place = find_name(keys, tuple_item(names, i));
        if (place < 0 || space_intern(places, label_small(place)) != i)
            return NULL;
    }
    long *place = allocate(count, sizeof *place);
    for (long i = 0; i < count; i++)
        place[i] = label_small_value(emc_space_label(places, i));
    return place;
}

/* Whether the names are p0, p1, ... or p[1], p[2], ...: numbers that may only count the entries. */
static bool stems_count(const emc_label *names)
{
    long count = tuple_length(names);
    OWNED(deallocate) long *place = allocate(count, sizeof *place);
    for (long first = 0; first <= 1; first++) {
        SCOPED(tuple_builder_clear) tuple_builder numbers = {0};
        for (long i = 0; i < count; i++)
            tuple_builder_give(&numbers, label_small(first + i));
        OWNED(emc_label_release) emc_label *list = tuple_builder_finish(&numbers);
        OWNED(emc_label_release) emc_label *counting = names_from_labels(list);
        bool in_order = match_stems(place, names, counting);
        for (long i = 0; in_order && i < count; i++)
            in_order = place[i] == i;
        if (in_order)
            return true;
    }
    return false;
}

/* The same where the names are the states in another dress: Rain, "rain:" or pi[rain]. */
static long *find_places(const emc_label *names, const emc_label *states)
{
    long *exact = find_exact_places(names, states);
    if (exact || stems_count(names))
        return exact;
    OWNED(deallocate) long *place = allocate(tuple_length(names), sizeof *place);
    OWNED(emc_label_release) emc_label *spellings = names_from_labels(states);
    return match_stems(place, names, spellings) ? TAKE(place) : NULL;
}

/* Whether the names are 0, 1, 2, ... or 1, 2, 3, ..., which pandas and R give to rows unasked. */
static bool only_counts(const emc_label *names)
{
    OWNED(emc_label_release) emc_label *first = name_number(tuple_item(names, 0));
    for (long i = 0; i < tuple_length(names); i++) {
        OWNED(emc_label_release) emc_label *number = name_number(tuple_item(names, i));
        if (number != label_small(i + (first == label_small(1))))
            return false;
    }
    return true;
}

static bool lists_states(const emc_label *names, const emc_label *states)
{
    if (!states || tuple_length(states) != tuple_length(names) || tuple_length(names) < 2)
        return false;
    OWNED(deallocate) long *place = find_exact_places(names, states);
    return place != NULL;
}

/* Names of states need only stand beside some number that is no integer; a count, beside no other
 * kind, as pandas prints its floats. */
static bool has_integer_names(const comparison *c, const emc_reference *exact, bool is_row)
{
    const data_table *theirs = &c->theirs;
    long count = is_row ? theirs->columns : theirs->rows, integers = 0;
    if ((is_row ? theirs->column_names : theirs->row_names) ||
        their_count(c) - count != exact_count(c))
        return false;
    OWNED(emc_label_release) emc_label *names = data_table_margin(theirs, is_row);
    if (!names)
        return false;
    for (long k = 0; k < their_count(c); k++)
        integers += theirs->cells[k].kind == CELL_INTEGER;
    if (lists_states(names, exact->row_states) || lists_states(names, exact->column_states))
        return integers < their_count(c);
    return is_row && integers == count && only_counts(names) && span_is(name_at(names, 0), "0");
}

void find_integer_names(comparison *c, const emc_reference *exact, const char *file,
                        emc_context *ctx)
{
    bool is_row = has_integer_names(c, exact, true);
    if (!is_row && !has_integer_names(c, exact, false))
        return;
    data_table_take_margin(&c->theirs, is_row);
    context_note(ctx, "%s: the first %s", file,
                 is_row ? "line was taken as a header" : "column was taken as names");
}

/* The rows or the columns of their table. */
typedef struct {
    const emc_label *names, *states; /* either may be NULL */
    long *place;                     /* of each in the exact value, or NULL for where it stands */
    emc_matching matching;
} axis;

static void axis_clear(axis *a)
{
    deallocate(a->place);
}

static axis match_axis(const emc_label *names, const emc_label *states, long length)
{
    if (!names || length == 1)
        return (axis){.states = states};
    long *place = states ? find_places(names, states) : NULL;
    return (axis){names, states, place, place ? EMC_MATCHED_BY_NAME : EMC_MATCHED_BY_POSITION};
}

/* Where a matrix over the states names only one of its axes, the other is in the same order. */
static const long *places_of(axis *a, const axis *other)
{
    if (a->place || !other->place || !a->states || !emc_label_equal(a->states, other->states) ||
        (a->names && !only_counts(a->names)))
        return a->place;
    a->matching = EMC_MATCHED_BY_NAME;
    return other->place;
}

static void move_cells(data_table *table, const long *row, const long *column)
{
    cell *moved = allocate(table->rows * table->columns, sizeof *moved);
    for (long i = 0; i < table->rows; i++)
        for (long j = 0; j < table->columns; j++)
            moved[(row ? row[i] : i) * table->columns + (column ? column[j] : j)] =
                table->cells[i * table->columns + j];
    deallocate(table->cells);
    table->cells = moved;
}

void match_names(emc_comparison *result, comparison *c, const emc_reference *exact)
{
    data_table *theirs = &c->theirs;
    bool turned = theirs->rows != emc_mat_rows(c->exact); /* a row against a column */
    SCOPED(axis_clear)
    axis rows = match_axis(theirs->row_names, turned ? exact->column_states : exact->row_states,
                           theirs->rows);
    SCOPED(axis_clear)
    axis columns = match_axis(theirs->column_names,
                              turned ? exact->row_states : exact->column_states, theirs->columns);
    const long *row = places_of(&rows, &columns), *column = places_of(&columns, &rows);
    if (row || column)
        move_cells(theirs, row, column);
    result->row_matching = rows.matching;
    result->column_matching = columns.matching;
}
