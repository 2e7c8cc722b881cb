#include "lang/syntax/source.h"

#include "base/memory.h"
#include "base/utf8.h"

#include <stdlib.h>
#include <string.h>

source_text *source_new(const char *name, const char *text, long length, bool is_file)
{
    source_text *source = allocate(1, sizeof *source);
    source->name = copy_text(name, strlen(name));
    source->bytes = allocate(length + 1, 1);
    source->is_file = is_file;
    long capacity = 0;
    source->line_start = reserve(NULL, &capacity, 1, sizeof(long));
    source->line_start[source->line_count++] = 0;
    bool marked = length >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0;
    for (long i = marked ? 3 : 0; i < length; i++) {
        if (text[i] == '\r' && i + 1 < length && text[i + 1] == '\n')
            continue;
        bool ends_line = text[i] == '\n' || text[i] == '\r';
        source->bytes[source->length++] = ends_line ? '\n' : text[i];
        if (ends_line) {
            source->line_start =
                reserve(source->line_start, &capacity, source->line_count + 1, sizeof(long));
            source->line_start[source->line_count++] = source->length;
        }
    }
    return source;
}

void source_free(source_text *source)
{
    deallocate(source->name);
    deallocate(source->bytes);
    deallocate(source->line_start);
    deallocate(source->imports);
    free(source->identity);
    deallocate(source);
}

static bool has_import(const source_text *source, const source_text *other)
{
    for (long i = 0; i < source->import_count; i++)
        if (source->imports[i] == other)
            return true;
    return false;
}

void source_add_import(source_text *source, const source_text *imported)
{
    if (has_import(source, imported))
        return;
    source->imports = reallocate(source->imports, source->import_count + 1, sizeof(source_text *));
    source->imports[source->import_count++] = imported;
    for (long i = 0; i < imported->import_count; i++)
        source_add_import(source, imported->imports[i]);
}

bool source_sees(const source_text *source, const source_text *other)
{
    return !source->is_imported || source == other || has_import(source, other);
}

long source_find_bad_byte(const source_text *source)
{
    const char *end = source->bytes + strlen(source->bytes);
    const char *bad = find_non_utf8(source->bytes, end);
    long valid = (bad ? bad : end) - source->bytes;
    return valid < source->length ? valid : -1;
}

char *source_resolve_path(const source_text *source, const char *path)
{
    text_buffer resolved = {0};
    const char *slash = strrchr(source->name, '/');
    if (source->is_file && slash && path[0] != '/')
        text_add_bytes(&resolved, source->name, slash + 1 - source->name);
    text_add(&resolved, path);
    return text_take(&resolved);
}

long extent_line(extent where)
{
    long low = 0, high = where.source->line_count;
    while (high - low > 1) {
        long middle = (low + high) / 2;
        if (where.source->line_start[middle] <= where.start)
            low = middle;
        else
            high = middle;
    }
    return low + 1;
}

static long count_characters(const char *from, const char *to)
{
    long count = 0;
    for (; from < to; from++)
        count += !is_continuation(*from);
    return count;
}

void diagnostic_place(diagnostic *d, extent where)
{
    enum { REACH = 120 }; /* bytes shown on each side of the place */
    const source_text *source = where.source;
    snprintf(d->error.file, sizeof d->error.file, "%s", source->name);
    d->error.line = extent_line(where);
    const char *line = source->bytes + source->line_start[d->error.line - 1];
    const char *place = source->bytes + where.start, *line_end = place + strcspn(place, "\n");
    d->error.column = 1 + count_characters(line, place);

    const char *from = place - FLINT_MIN(place - line, REACH);
    const char *to = place + FLINT_MIN(line_end - place, REACH);
    while (from < place && is_continuation(*from))
        from++;
    while (to > place && is_continuation(*to))
        to--;
    const char *lead = from > line ? "..." : "";
    snprintf(d->excerpt, sizeof d->excerpt, "%s%.*s%s", lead, (int)(to - from), from,
             to < line_end ? "..." : "");
    for (char *c = d->excerpt; *c; c++)
        if ((unsigned char)*c < ' ' || *c == 0x7f)
            *c = ' ';
    d->indent = (long)strlen(lead) + count_characters(from, place);
    d->width = count_characters(place, FLINT_MIN(to, source->bytes + where.end));
    d->width = FLINT_MAX(d->width, 1);
}
