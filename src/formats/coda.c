#include "formats/coda.h"

#include "base/memory.h"
#include "formats/text/source.h"

#include <unistd.h>

typedef struct {
    span name;
    long first, last; /* lines, from 1 */
    source values;    /* at the next of them in the open chain */
} coda_variable;

typedef struct {
    text_buffer text;
    coda_variable *variable;
    long count, capacity;
} coda_index;

static void coda_index_clear(coda_index *index)
{
    deallocate(index->variable);
    text_clear(&index->text);
}

static emc_status read_index(coda_index *index, const char *path, emc_context *ctx)
{
    source in;
    TRY(read_data_file(&index->text, path, ctx));
    TRY(source_init(&in, span_of_text(&index->text), path, ctx));
    for (span line; source_next_content(&line, &in, "#");) {
        coda_variable v = {.name = span_take_word(&line)};
        TRY(source_take_count(&v.first, &in, &line, "the first line"));
        TRY(source_take_count(&v.last, &in, &line, "the last line"));
        const coda_variable *before = index->count > 0 ? index->variable + index->count - 1 : NULL;
        if (v.last < v.first || v.first <= (before ? before->last : 0))
            return fail_on(&in, in.line,
                           "the lines of each variable must follow those of the last");
        if (before && v.last - v.first != before->last - before->first)
            return fail_on(&in, in.line, "%s and %s have different numbers of draws",
                           span_brief(before->name).text, span_brief(v.name).text);
        index->variable = reserve(index->variable, &index->capacity, index->count + 1, sizeof v);
        index->variable[index->count++] = v;
    }
    return index->count > 0 ? EMC_OK : fail_on(&in, 0, "the index lists no variable");
}

static emc_status take_line(span *line, source *in)
{
    return source_next_line(line, in)
               ? EMC_OK
               : fail_on(in, 0, "the file has fewer lines than its index says");
}

static void add_field(text_buffer *table, span field)
{
    text_add_char(table, '\t');
    text_add_bytes(table, field.at, span_length(field));
}

static emc_status add_row(text_buffer *table, coda_index *index, long chain)
{
    span iteration = {0};
    text_printf(table, "\n%ld", chain);
    for (long k = 0; k < index->count; k++) {
        source *in = &index->variable[k].values;
        span line;
        TRY(take_line(&line, in));
        span own = span_take_word(&line), value = span_take_word(&line);
        if (span_is_empty(value))
            return fail_on(in, in->line, "a line must hold an iteration and a value");
        TRY(source_end_line(in, line));
        if (k == 0)
            add_field(table, iteration = own);
        else if (!span_equals(own, iteration))
            return fail_on(in, in->line, "the variables were saved at different iterations");
        add_field(table, value);
    }
    return EMC_OK;
}

static emc_status add_chain(text_buffer *table, coda_index *index, long chain, const char *path,
                            emc_context *ctx)
{
    SCOPED(text_clear) text_buffer text = {0};
    source in;
    TRY(read_data_file(&text, path, ctx));
    TRY(source_init(&in, span_of_text(&text), path, ctx));
    for (long k = 0; k < index->count; k++) {
        for (span line; in.line + 1 < index->variable[k].first;)
            TRY(take_line(&line, &in));
        index->variable[k].values = in;
    }
    for (long line = index->variable->first; line <= index->variable->last; line++)
        TRY(add_row(table, index, chain));
    return EMC_OK;
}

/* Cuts a path down to its stem. `*chain` is 0 for the index. */
static bool take_stem(span *path, long *chain)
{
    if (!span_ends(*path, ".txt"))
        return false;
    span number = {path->end - strlen(".txt"), path->end - strlen(".txt")};
    while (number.at > path->at && is_digit(number.at[-1]))
        number.at--;
    path->end = number.at;
    *chain = 0;
    const char *kind = span_take_count(chain, &number) ? "chain" : "index";
    if (!span_ends(*path, kind))
        return false;
    path->end -= strlen(kind);
    return true;
}

/* Sets the path of a chain's file, or for 0 the index's, and says whether it is there. */
static bool find_file(text_buffer *path, span stem, long chain)
{
    path->length = 0;
    text_add_bytes(path, stem.at, span_length(stem));
    if (chain > 0)
        text_printf(path, "chain%ld.txt", chain);
    else
        text_add(path, "index.txt");
    return access(text_view(path), F_OK) == 0;
}

emc_status coda_read_table(text_buffer *table, const char *path, emc_context *ctx)
{
    SCOPED(text_clear) text_buffer file = {0};
    SCOPED(coda_index_clear) coda_index index = {0};
    span stem = span_of(path);
    long only;
    if (!take_stem(&stem, &only) || !find_file(&file, stem, only > 0 ? only : 1) ||
        !find_file(&file, stem, 0))
        return EMC_OK;
    TRY(read_index(&index, text_view(&file), ctx));
    text_add(table, "CHAIN\tITER");
    for (long k = 0; k < index.count; k++)
        add_field(table, index.variable[k].name);
    if (only > 0)
        return add_chain(table, &index, only, path, ctx);
    for (long chain = 1; find_file(&file, stem, chain); chain++)
        TRY(add_chain(table, &index, chain, text_view(&file), ctx));
    return EMC_OK;
}
