/* Source texts, and places in them. */
#ifndef LANG_SYNTAX_SOURCE_H
#define LANG_SYNTAX_SOURCE_H

#include "lang/program.h"

typedef struct source_text {
    char *name;
    char *bytes; /* terminated; without a byte order mark, and with \n as every line's end */
    long length;
    bool is_file; /* so paths in it are relative to its folder */
    long line_count;
    long *line_start;
    struct source_text *older; /* in its program's list */

    char *identity; /* a file's canonical path, to free(); NULL once its loading has failed */
    bool is_loading, is_imported;
    const struct source_text **imports; /* direct or not */
    long import_count;
} source_text;

/* The bytes start..end-1 of a text. */
typedef struct {
    const source_text *source;
    long start, end;
} extent;

source_text *source_new(const char *name, const char *text, long length, bool is_file);
void source_free(source_text *source);

void source_add_import(source_text *source, const source_text *imported);

/* Whether a text may use the names of another. An imported file means the same whoever imports it,
 * so it sees only its own imports. */
bool source_sees(const source_text *source, const source_text *other);

/* The offset of the first byte that is NUL or not UTF-8, or -1. */
long source_find_bad_byte(const source_text *source);

/* The path as the process must spell it, to deallocate(). */
char *source_resolve_path(const source_text *source, const char *path);

long extent_line(extent where);

/* Sets a diagnostic's file, line, column (in characters) and excerpt. */
void diagnostic_place(diagnostic *d, extent where);

#endif
