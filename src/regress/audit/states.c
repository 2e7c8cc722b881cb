#include "regress/audit/states.h"

#include "base/memory.h"

/* So many ways of writing each state are remembered, and a few more. */
enum { SPELLINGS_PER_STATE = 4, SPARE_SPELLINGS = 1024, HASH_BASE = 1000003 };

void state_reader_init(state_reader *reader, const state_coordinates *C, long shift)
{
    *reader = (state_reader){.coordinates = C, .shift = shift, .hashes = emc_space_range(0)};
}

void state_reader_clear(state_reader *reader)
{
    deallocate(reader->spelling);
    emc_space_release(reader->hashes);
    text_clear(&reader->text);
}

/* Takes the next item of a list such as [0, 1], (0, 'a') or [[0 1] 2]; it is empty at the end. */
static span take_item(span *list)
{
    static const char separators[] = "[](), '\"";
    while (list->at < list->end && strchr(separators, *list->at))
        list->at++;
    span item = {list->at, list->at};
    while (item.end < list->end && !strchr(separators, *item.end))
        item.end++;
    list->at = item.end;
    return item;
}

emc_label *read_values(const state_coordinates *C, state_fields fields)
{
    span list = fields.row[fields.column[0]];
    bool is_list = fields.count < C->dimension;
    OWNED(emc_label_release) emc_label *values = tuple_new(C->dimension);
    for (long i = 0; i < C->dimension; i++) {
        span field = is_list ? take_item(&list) : fields.row[fields.column[i]];
        if (is_list && span_is_empty(field))
            return NULL;
        tuple_give(values, i, range_read(C->range + i, field));
    }
    return is_list && !span_is_empty(take_item(&list)) ? NULL : tuple_seal(TAKE(values));
}

/* Writes the fields, a line each, in the room after the text, and returns a hash of them. */
static emc_label *spell(span *spelling, text_buffer *text, state_fields fields)
{
    long length = fields.count;
    for (long i = 0; i < fields.count; i++)
        length += span_length(fields.row[fields.column[i]]);
    char *start = text_extend(text, length), *end = start;
    uint64_t hash = 0;
    for (long i = 0; i < fields.count; i++) {
        span field = fields.row[fields.column[i]];
        for (const char *at = field.at; at < field.end; at++)
            hash = hash * HASH_BASE + (unsigned char)(*end++ = *at);
        hash *= HASH_BASE;
        *end++ = '\n';
    }
    *spelling = (span){start, end};
    return label_small((long)(hash & LABEL_SMALL_MAX));
}

long read_state(state_reader *reader, state_fields fields)
{
    const state_coordinates *C = reader->coordinates;
    span spelling;
    emc_label *hash = spell(&spelling, &reader->text, fields);
    long k = emc_space_find(reader->hashes, hash);
    if (k >= 0) {
        const char *known = reader->text.bytes + reader->spelling[k].start;
        if (span_equals(spelling, (span){known, known + reader->spelling[k].length}))
            return reader->spelling[k].state;
    }
    OWNED(emc_label_release) emc_label *values = read_values(C, fields);
    long state = values ? coordinates_find(C, values, reader->shift) : -1;
    if (k < 0 && emc_space_size(reader->hashes) <
                     SPELLINGS_PER_STATE * emc_space_size(C->points) + SPARE_SPELLINGS) {
        k = space_intern(reader->hashes, hash);
        reader->spelling =
            reserve(reader->spelling, &reader->capacity, k + 1, sizeof *reader->spelling);
        reader->spelling[k] = (known_spelling){reader->text.length, span_length(spelling), state};
        reader->text.length += span_length(spelling);
    }
    return state;
}
