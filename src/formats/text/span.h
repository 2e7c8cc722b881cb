/* Pieces of a text, which borrow its bytes and have no terminator. */
#ifndef FORMATS_SPAN_H
#define FORMATS_SPAN_H

#include "base/text.h"
#include "number/digits.h"

#include <string.h>

#define NO_BREAK_SPACE "\xc2\xa0"

typedef struct {
    const char *at, *end;
} span;

static inline span span_of(const char *string)
{
    return (span){string, string + strlen(string)};
}

static inline long span_length(span s)
{
    return s.end - s.at;
}

static inline bool span_is_empty(span s)
{
    return s.at == s.end;
}

static inline bool span_equals(span s, span t)
{
    return span_length(s) == span_length(t) && memcmp(s.at, t.at, (size_t)span_length(s)) == 0;
}

static inline bool is_letter(char c)
{
    return (unsigned char)((c | ' ') - 'a') < 26;
}

/* Without regard to the case of ASCII letters. */
static inline bool same_letter(char a, char b)
{
    return a == b || (is_letter(a) && (a ^ b) == ' ');
}

static inline bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\r';
}

static inline bool is_one_of(char c, const char *set)
{
    return c != '\0' && strchr(set, c);
}

static inline const char *skip_blanks(const char *at, const char *end)
{
    while (at < end && is_blank(*at))
        at++;
    return at;
}

/* Without the blanks and no-break spaces at either end. */
span span_trim(span s);

/* These compare ASCII letters without regard to case. span_find gives NULL if there is none, and
 * span_skip drops the prefix if it is there. */
bool span_is(span s, const char *word);
bool span_is_among(span s, const char *const *words_then_null);
bool span_starts(span s, const char *prefix);
bool span_ends(span s, const char *suffix);
bool span_skip(span *s, const char *prefix);
const char *span_find(span s, const char *part);

/* Drops the first of these prefixes that is there. */
bool span_skip_any(span *s, const char *const *prefixes_then_null);

/* Takes the next run of characters other than blanks; it is empty at the end. */
span span_take_word(span *s);

/* Takes blanks and then a count of up to 18 digits, or returns false and takes nothing. */
static inline bool span_take_count(long *count, span *s)
{
    digit_run run = digits_scan(skip_blanks(s->at, s->end), s->end);
    if (digits_are_absent(run) || run.stop - run.first > WORD_DIGITS)
        return false;
    *count = (long)run.low;
    s->at = run.stop;
    return true;
}

brief span_brief(span s);

#endif
