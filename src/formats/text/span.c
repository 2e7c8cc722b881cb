#include "formats/text/span.h"

static bool same_letters(const char *a, const char *b, long length)
{
    for (long i = 0; i < length; i++)
        if (!same_letter(a[i], b[i]))
            return false;
    return true;
}

span span_trim(span s)
{
    do
        s.at = skip_blanks(s.at, s.end);
    while (s.at < s.end && (*s.at & 0x80) && span_skip(&s, NO_BREAK_SPACE));
    while (s.at < s.end) {
        if (is_blank(s.end[-1]))
            s.end--;
        else if ((s.end[-1] & 0x80) && span_ends(s, NO_BREAK_SPACE))
            s.end -= 2;
        else
            break;
    }
    return s;
}

bool span_is(span s, const char *word)
{
    return span_skip(&s, word) && span_is_empty(s);
}

bool span_is_among(span s, const char *const *words_then_null)
{
    for (const char *const *word = words_then_null; *word; word++)
        if (span_is(s, *word))
            return true;
    return false;
}

bool span_starts(span s, const char *prefix)
{
    return span_skip(&s, prefix);
}

bool span_ends(span s, const char *suffix)
{
    long length = (long)strlen(suffix);
    return length <= span_length(s) && same_letters(s.end - length, suffix, length);
}

bool span_skip(span *s, const char *prefix)
{
    const char *at = s->at;
    for (; *prefix; prefix++)
        if (at == s->end || !same_letter(*at++, *prefix))
            return false;
    s->at = at;
    return true;
}

bool span_skip_any(span *s, const char *const *prefixes_then_null)
{
    for (const char *const *prefix = prefixes_then_null; *prefix; prefix++)
        if (span_skip(s, *prefix))
            return true;
    return false;
}

const char *span_find(span s, const char *part)
{
    long length = (long)strlen(part);
    for (; length <= span_length(s); s.at++)
        if (same_letters(s.at, part, length))
            return s.at;
    return NULL;
}

span span_take_word(span *s)
{
    span word = {skip_blanks(s->at, s->end), NULL};
    for (s->at = word.at; s->at < s->end && !is_blank(*s->at);)
        s->at++;
    word.end = s->at;
    return word;
}

brief span_brief(span s)
{
    text_buffer text = {0};
    for (; s.at < s.end; s.at++)
        text_add_char(&text, (unsigned char)*s.at < ' ' ? ' ' : *s.at);
    return text_take_brief(&text);
}
