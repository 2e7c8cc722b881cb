/* Reading a program's files. Each is loaded once, however many others import it, so all of them
 * share its definitions. */
#include "lang/statement.h"

#include "base/memory.h"

#include <errno.h>
#include <stdlib.h>

enum { DEEPEST_IMPORT = 100 };

DEFINE_OWNED(source_free)

/* A NUL byte is an error in any case, so reading ends at the first, as it must on /dev/zero. */
static bool read_stream(text_buffer *text, FILE *stream)
{
    enum { CHUNK = 1 << 16 };
    for (bool more = true; more;) {
        char *chunk = text_extend(text, CHUNK);
        size_t got = fread(chunk, 1, CHUNK, stream);
        text->length += (long)got;
        more = got == CHUNK && !memchr(chunk, '\0', got);
    }
    return !ferror(stream);
}

static void close_file(FILE *stream)
{
    if (stream != stdin)
        fclose(stream);
}
DEFINE_OWNED(close_file)

/* NULL, with errno set, if the file cannot be read. */
static source_text *read_source(const char *path, bool is_file)
{
    OWNED(close_file) FILE *stream = is_file ? fopen(path, "rb") : stdin;
    SCOPED(text_clear) text_buffer text = {0};
    if (!stream || !read_stream(&text, stream))
        return NULL;
    source_text *source = source_new(path, text.bytes, text.length, is_file);
    source->identity = is_file ? realpath(path, NULL) : NULL;
    return source;
}

/* The same file with the same text, if it is loaded or being loaded. */
static const source_text *find_loaded(const program *p, const source_text *file)
{
    for (const source_text *other = p->sources; file->identity && other; other = other->older)
        if (other->identity && strcmp(other->identity, file->identity) == 0 &&
            other->length == file->length && memcmp(other->bytes, file->bytes, file->length) == 0)
            return other;
    return NULL;
}

emc_status program_read_file(program *p, const char *path, emc_load_mode mode)
{
    bool is_file = strcmp(path, "-") != 0;
    const char *name = is_file ? path : "<stdin>";
    OWNED(source_free) source_text *source = read_source(name, is_file);
    if (!source) {
        context_set_invalid(p->scope.m->ctx, "cannot read the file: %s", strerror(errno));
        context_place(p->scope.m->ctx, name, 0, 0);
        return EMC_INVALID;
    }
    if (mode == EMC_LOAD_DEFINITIONS && find_loaded(p, source))
        return EMC_OK;
    return program_load_source(p, TAKE(source), mode);
}

static long count_unfinished(const program *p)
{
    long count = 0;
    for (const source_text *source = p->sources; source; source = source->older)
        count += source->is_loading;
    return count;
}

static bool load_import(program *p, source_text *source, const node *line)
{
    source->is_imported = true;
    if (count_unfinished(p) <= DEEPEST_IMPORT)
        return program_load_source(p, source, EMC_LOAD_DEFINITIONS) == EMC_OK;
    source_free(source);
    fail_at(p->scope.m, line->where, "imports nest more than %d deep", DEEPEST_IMPORT);
    return false;
}

bool program_import(program *p, const node *line)
{
    source_text *importer = p->sources;
    while (importer != line->where.source)
        importer = importer->older;
    OWNED(deallocate) char *path = source_resolve_path(importer, line->name);
    OWNED(source_free) source_text *source = read_source(path, true);
    if (!source)
        return fail_at(p->scope.m, line->where, "cannot read %s: %s", path, strerror(errno));
    const source_text *loaded = find_loaded(p, source);
    if (loaded && loaded->is_loading)
        return fail_at(p->scope.m, line->where, "%s imports itself, directly or through others",
                       path);
    if (!loaded) {
        loaded = source;
        if (!load_import(p, TAKE(source), line))
            return false;
    }
    source_add_import(importer, loaded);
    return true;
}
