#include "formats/names.h"

#include "base/memory.h"
#include "formats/text/fields.h"

void name_set_init(name_set *names)
{
    *names = (name_set){.keys = emc_space_range(0)};
}

void name_set_clear(name_set *names)
{
    emc_space_release(names->keys);
    deallocate(names->spelling);
}

static emc_label *string_from_field(span field)
{
    if (!memchr(field.at, '"', (size_t)span_length(field)))
        return label_string(field.at, span_length(field));
    text_buffer text = {0};
    text_add_field(&text, field);
    emc_label *string = label_string(text.bytes, text.length);
    text_clear(&text);
    return string;
}

emc_label *names_from_fields(const span *fields, long count)
{
    emc_label *names = tuple_new(count);
    for (long i = 0; i < count; i++)
        tuple_give(names, i, string_from_field(fields[i]));
    return tuple_seal(names);
}

/* Only plain spellings are numbers: 01 and 1e5 are more likely codes. */
static bool is_plain_number(span name)
{
    span_skip(&name, "-");
    if (span_is_empty(name) || (span_length(name) > 1 && *name.at == '0' && is_digit(name.at[1])))
        return false;
    for (const char *at = name.at; at < name.end; at++)
        if (!is_digit(*at) && *at != '.' && *at != '/')
            return false;
    return true;
}

static emc_label *name_key(span name)
{
    cell c;
    if (!is_plain_number(name) || !cell_parse(&c, name))
        return string_from_field(name);
    if (c.kind == CELL_INTEGER && !COEFF_IS_MPZ(c.numerator))
        return label_small(c.numerator);
    fmpq_t x;
    fmpq_init(x);
    cell_get_fmpq(x, &c);
    emc_label *number = label_take_number(x);
    fmpq_clear(x);
    cell_clear(&c);
    return number;
}

long name_set_add(name_set *names, span name)
{
    emc_label *key = name_key(name);
    long index = space_intern(names->keys, key);
    if (index == names->count) {
        names->spelling = reserve(names->spelling, &names->capacity, index + 1, sizeof(span));
        names->spelling[names->count++] = name;
        names->has_text |= label_kind(key) == EMC_LABEL_STRING;
    }
    emc_label_release(key);
    return index;
}

long name_set_find(const name_set *names, span name)
{
    emc_label *key = name_key(name);
    long index = emc_space_find(names->keys, key);
    emc_label_release(key);
    return index;
}

emc_space *name_set_states(const name_set *names, const long *order)
{
    emc_space *states = emc_space_range(0);
    for (long i = 0; i < names->count; i++) {
        long k = order ? order[i] : i;
        emc_label *state = names->has_text ? string_from_field(names->spelling[k])
                                           : label_retain(emc_space_label(names->keys, k));
        space_intern(states, state);
        emc_label_release(state);
    }
    return states;
}

static char lower_case(char c)
{
    return is_letter(c) ? (char)(c | ' ') : c;
}

/* The index of a name in a space of names in lower case, to which it is added if it is new. */
static long intern_caseless(emc_space *seen, span name)
{
    text_buffer lower = {0};
    for (; name.at < name.end; name.at++)
        text_add_char(&lower, lower_case(*name.at));
    emc_label *key = label_string(text_view(&lower), lower.length);
    long index = space_intern(seen, key);
    emc_label_release(key);
    text_clear(&lower);
    return index;
}

void name_set_note_twins(const name_set *names, const source *in)
{
    emc_space *seen = emc_space_range(0);
    for (long i = 0, twin = -1; names->has_text && i < names->count && twin == i - 1; i++) {
        twin = intern_caseless(seen, names->spelling[i]);
        if (twin < i)
            context_note(in->ctx, "%s: \"%s\" and \"%s\" were read as two states", in->name,
                         span_brief(names->spelling[twin]).text,
                         span_brief(names->spelling[i]).text);
    }
    emc_space_release(seen);
}

/* Whether name i is the prefix, then first + i, then the suffix. */
static bool are_numbered(const span *names, long count, const char *prefix, long first,
                         const char *suffix)
{
    for (long i = 0, n; i < count; i++) {
        span name = names[i];
        if (!span_skip(&name, prefix) || !span_take_count(&n, &name) || n != first + i ||
            !span_is(name, suffix))
            return false;
    }
    return true;
}

bool names_are_counting(const span *names, long count)
{
    return are_numbered(names, count, "", 0, "") || are_numbered(names, count, "", 1, "");
}

bool names_total(span name)
{
    static const char *const words[] = {"total",     "totals",       "sum",
                                        "all",       "grand total",  "row sum",
                                        "row total", "column total", NULL};
    return span_is_among(name, words);
}

static emc_status add_distinct(name_set *set, const span *names, long count, const source *in)
{
    for (long i = 0; names && i < count; i++) {
        if (span_is_empty(names[i]))
            return fail_at(in, names[i].at, "a state has no name");
        if (name_set_add(set, names[i]) < i)
            return fail_at(in, names[i].at, "two states are named \"%s\"",
                           span_brief(names[i]).text);
    }
    return EMC_OK;
}

static void permute_columns(grid *s, const long *place)
{
    long in_place = 0;
    while (in_place < s->columns && place[in_place] == in_place)
        in_place++;
    for (cell *c = s->cells; in_place < s->columns && c < s->cells + s->count; c++)
        c->column = (int32_t)place[c->column];
}

/* Gives each name the index of its stem: what is left of it without its case, and without what all
 * the names start and end with. */
static void intern_stems(long *index, emc_space *stems, const span *names, long count)
{
    long head = span_length(*names), tail = head;
    for (const span *name = names; name < names + count; name++) {
        long length = span_length(*name), h = 0, t = 0;
        while (h < FLINT_MIN(head, length) && lower_case(name->at[h]) == lower_case(names->at[h]))
            h++;
        while (t < FLINT_MIN(tail, length) && name->end[-1 - t] == names->end[-1 - t])
            t++;
        head = h;
        tail = t;
    }
    for (long i = 0; i < count; i++) {
        const char *at = names[i].at + head;
        index[i] = intern_caseless(stems, (span){at, FLINT_MAX(at, names[i].end - tail)});
    }
}

/* Whether top and side are the same states in two spellings, as with from_a and to_a. */
static bool match_stems(long *row_of, const span *top, const span *side, long n)
{
    emc_space *stems = emc_space_range(0);
    intern_stems(row_of, stems, side, n);
    bool matched = emc_space_size(stems) == n;
    intern_stems(row_of, stems, top, n);
    bool *taken = allocate(2 * n, sizeof(bool));
    for (long j = 0; j < n; j++) {
        matched &= row_of[j] < n && !taken[row_of[j]];
        taken[row_of[j]] = true;
    }
    deallocate(taken);
    emc_space_release(stems);
    return matched;
}

/* Top and side list the same states, perhaps in two spellings, or have nothing in common. Anything
 * in between is a table of one set of states against another. */
static emc_status match_columns(grid *s, const span *top, const name_set *side, bool *matched,
                                const source *in)
{
    long n = s->columns, *row_of = allocate(n, sizeof(long));
    long found = 0, stray = 0;
    for (long j = n - 1; j >= 0; j--) {
        row_of[j] = name_set_find(side, top[j]);
        found += row_of[j] >= 0;
        stray = row_of[j] < 0 ? j : stray;
    }
    *matched = found == n;
    bool side_names = found == 0 && !names_are_counting(side->spelling, n);
    if (*matched || (side_names && match_stems(row_of, top, side->spelling, n)))
        permute_columns(s, row_of);
    else if (side_names && !names_are_counting(top, n))
        context_note(in->ctx,
                     "%s: the columns are not named like the rows, and were taken to be in "
                     "the same order",
                     in->name);
    deallocate(row_of);
    if (*matched || found == 0)
        return EMC_OK;
    emc_status status = fail_at(in, top[stray].at, "the column \"%s\" has no row of that name",
                                span_brief(top[stray]).text);
    context_hint(in->ctx, "the rows and the columns must list the same states");
    return status;
}

emc_status name_states(grid *s, const span *top, const span *side, const source *in)
{
    long n = s->rows;
    /* R makes these up for a matrix that has no names. */
    if (side && are_numbered(side, n, "[", 1, ",]"))
        side = NULL;
    if (top && (are_numbered(top, n, "[,", 1, "]") || are_numbered(top, n, "V", 1, ""))) {
        top = NULL;
        side = side && names_are_counting(side, n) ? NULL : side;
    }
    name_set rows, columns;
    name_set_init(&rows);
    name_set_init(&columns);
    bool matched = false;
    emc_status status = add_distinct(&columns, top, n, in);
    if (!status)
        status = add_distinct(&rows, side, n, in);
    if (!status && top && side)
        status = match_columns(s, top, &rows, &matched, in);
    if (!status && side && (!top || matched || !names_are_counting(side, n)))
        s->states = name_set_states(&rows, NULL);
    else if (!status && top)
        s->states = name_set_states(&columns, NULL);
    name_set_clear(&rows);
    name_set_clear(&columns);
    return status;
}
