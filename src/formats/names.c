/* Single names, and sets of them. */
#include "formats/names.h"

#include "formats/text/fields.h"

#include <utf8proc.h>

static emc_label *take_number(span *text)
{
    cell c;
    const char *stop = cell_scan(&c, text->at, text->end, '.');
    if (!stop)
        return NULL;
    text->at = stop;
    if (c.kind == CELL_INTEGER && !COEFF_IS_MPZ(c.numerator))
        return label_small(c.numerator);
    SCOPED(fmpq_clear) fmpq x = {0, 1};
    cell_get_fmpq(&x, &c);
    cell_clear(&c);
    return label_take_number(&x);
}

/* After its opening quote. */
static emc_label *take_string(span *text)
{
    SCOPED(text_clear) text_buffer string = {0};
    while (!span_is_empty(*text)) {
        char c = *text->at++;
        if (c == '"')
            return label_string(text_view(&string), string.length);
        if (c == '\\') {
            if (span_is_empty(*text) || !is_one_of(c = *text->at++, "\"\\ntr"))
                return NULL;
            c = c == 'n' ? '\n' : c == 't' ? '\t' : c == 'r' ? '\r' : c;
        }
        text_add_char(&string, c);
    }
    return NULL;
}

/* Whether the next character, after any white space, is this one, which is then taken. */
static bool take_mark(span *text, const char *mark)
{
    while (text->at < text->end && (is_blank(*text->at) || *text->at == '\n'))
        text->at++;
    return span_skip(text, mark);
}

static emc_label *take_nested(span *text, long depth)
{
    if (take_mark(text, "\""))
        return take_string(text);
    if (span_starts(*text, "true") || span_starts(*text, "false"))
        return label_boolean(span_skip(text, "true") || !span_skip(text, "false"));
    if (!span_skip(text, "["))
        return take_number(text);
    SCOPED(tuple_builder_clear) tuple_builder list = {0};
    while (!take_mark(text, "]")) {
        bool may_follow = depth <= DEEPEST_NAME && (list.length == 0 || take_mark(text, ","));
        emc_label *item = may_follow ? take_nested(text, depth + 1) : NULL;
        if (!item)
            return NULL;
        tuple_builder_give(&list, item);
    }
    return tuple_builder_finish(&list);
}

emc_label *take_literal(span *text)
{
    return take_nested(text, 0);
}

/* Only plain spellings are numbers: 01 and 1e5 are more likely codes. */
static bool is_plain_number(span name)
{
    name.at += name.at < name.end && *name.at == '-';
    if (span_is_empty(name) || (span_length(name) > 1 && *name.at == '0' && is_digit(name.at[1])))
        return false;
    for (const char *at = name.at; at < name.end; at++)
        if (!is_digit(*at) && *at != '.' && *at != '/')
            return false;
    return true;
}

/* A list or a boolean must be spelt as exactmc prints it: [0,5] is more likely an interval. */
emc_label *value_from_name(span name)
{
    bool is_number = is_plain_number(name);
    if (!is_number && (span_is_empty(name) || !is_one_of(*name.at, "[tf")))
        return NULL;
    span rest = name;
    OWNED(emc_label_release)
    emc_label *value = is_number ? take_number(&rest) : take_literal(&rest);
    if (!value || !span_is_empty(rest))
        return NULL;
    if (is_number)
        return TAKE(value);
    SCOPED(text_clear) text_buffer printed = {0};
    text_add_label(&printed, value);
    return span_equals(span_of_text(&printed), name) ? TAKE(value) : NULL;
}

static emc_label *name_key(span name)
{
    digit_run run = digits_scan(name.at, name.end); /* the usual name in a large edge list */
    if (run.stop == name.end && run.low > 0 && *name.at != '0' && span_length(name) <= WORD_DIGITS)
        return label_small((long)run.low);
    emc_label *value = value_from_name(name);
    return value ? value : label_string(name.at, span_length(name));
}

bool names_agree(span a, span b)
{
    OWNED(emc_label_release) emc_label *x = name_key(a), *y = name_key(b);
    return emc_label_equal(x, y);
}

emc_label *names_from_fields(const span *fields, long count, char delimiter)
{
    SCOPED(text_clear) text_buffer buffer = {0};
    emc_label *names = tuple_new(count);
    for (long i = 0; i < count; i++) {
        span name = unescape_field(&buffer, fields[i], delimiter);
        tuple_give(names, i, label_string(name.at, span_length(name)));
    }
    return tuple_seal(names);
}

emc_label *names_from_labels(const emc_label *tuple)
{
    SCOPED(text_clear) text_buffer name = {0};
    emc_label *names = tuple_new(tuple_length(tuple));
    for (long i = 0; i < tuple_length(tuple); i++) {
        const emc_label *item = tuple_item(tuple, i);
        name.length = 0;
        if (label_kind(item) == EMC_LABEL_STRING)
            text_add(&name, emc_label_get_string(item));
        else
            text_add_label(&name, item);
        tuple_give(names, i, label_string(text_view(&name), name.length));
    }
    return tuple_seal(names);
}

void name_set_clear(name_set *names)
{
    emc_space_release(names->keys);
    tuple_builder_clear(&names->spellings);
}

long name_set_add(name_set *names, span name)
{
    if (!names->keys)
        names->keys = emc_space_range(0);
    OWNED(emc_label_release) emc_label *key = name_key(name);
    long index = space_intern(names->keys, key);
    if (index == names->spellings.length) {
        bool is_word = label_kind(key) == EMC_LABEL_STRING;
        names->has_words |= is_word;
        tuple_builder_give(&names->spellings,
                           is_word ? TAKE(key) : label_string(name.at, span_length(name)));
    }
    return index;
}

long name_set_find(const name_set *names, span name)
{
    OWNED(emc_label_release) emc_label *key = name_key(name);
    return names->keys ? emc_space_find(names->keys, key) : -1;
}

emc_space *name_set_states(const name_set *names, const long *order)
{
    emc_space *states = emc_space_range(0);
    for (long i = 0; i < names->spellings.length; i++) {
        long k = order ? order[i] : i;
        space_intern(states,
                     names->has_words ? names->spellings.item[k] : emc_space_label(names->keys, k));
    }
    return states;
}

long intern_caseless(emc_space *seen, span name)
{
    SCOPED(text_clear) text_buffer lower = {0};
    while (name.at < name.end) {
        utf8proc_int32_t code;
        long length = utf8proc_iterate((const utf8proc_uint8_t *)name.at, span_length(name), &code);
        utf8proc_uint8_t *room = (utf8proc_uint8_t *)text_extend(&lower, sizeof code);
        lower.length += length > 0 ? utf8proc_encode_char(utf8proc_tolower(code), room) : 0;
        name.at += FLINT_MAX(length, 1);
    }
    OWNED(emc_label_release) emc_label *key = label_string(text_view(&lower), lower.length);
    return space_intern(seen, key);
}

void name_set_note_twins(const name_set *names, const source *in)
{
    OWNED(emc_space_release) emc_space *seen = emc_space_range(0);
    emc_label *const *spelling = names->spellings.item;
    for (long i = 0; names->has_words && i < names->spellings.length; i++) {
        long twin = intern_caseless(seen, span_of(emc_label_get_string(spelling[i])));
        if (twin < i) {
            context_note(in->ctx, "%s: %s and %s were read as two states", in->name,
                         label_brief(spelling[twin]).text, label_brief(spelling[i]).text);
            return;
        }
    }
}

bool names_total(span name)
{
    static const char *const words[] = {"total",     "totals",       "sum",
                                        "all",       "grand total",  "row sum",
                                        "row total", "column total", NULL};
    return span_is_among(name, words);
}

bool names_side(span name)
{
    static const char *const words[] = {
        "name", "names",    "state",     "states",   "label", "id",      "from",   "row", "key",
        "item", "variable", "parameter", "category", "group", "country", "region", NULL};
    return span_is_among(name, words);
}

bool names_are_years(const emc_label *names)
{
    for (long i = 0, last = 0, year; i < tuple_length(names); i++, last = year) {
        span name = name_at(names, i);
        if (!span_take_count(&year, &name) || !span_is_empty(name) || !is_year(year) ||
            year <= last)
            return false;
    }
    return true;
}
