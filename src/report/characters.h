/* Text as characters that take room on a page. */
#ifndef REPORT_CHARACTERS_H
#define REPORT_CHARACTERS_H

#include "base/text.h"

enum { REPLACEMENT = 0xFFFD };

typedef struct {
    long code;
    long length, width; /* in bytes, and in columns */
} character;

/* Text is UTF-8 whatever the user's locale. A stray byte, as in a file's name, reads as U+FFFD. */
character character_at(const char *bytes, long length);

/* Cuts the middle out of what follows byte `start`, if that is longer than `most` bytes. */
void text_shorten(text_buffer *text, long start, long most);

/* The columns that UTF-8 text takes on a terminal. */
long text_width(const char *bytes, long length);

/* Fills lines of `width` columns with the words, from `column` on. Each new line starts at
 * `indent`, and the last one is ended. */
void text_add_wrapped(text_buffer *text, const char *words, long column, long indent, long width);

/* The ending, unless the count is 1. */
static inline const char *plural(long count, const char *ending)
{
    return count == 1 ? "" : ending;
}

#endif
