#include "report/characters.h"

#include "base/utf8.h"

#include <string.h>
#include <utf8proc.h>

/* XML forbids U+FFFE and U+FFFF. */
character character_at(const char *bytes, long length)
{
    if ((unsigned char)*bytes < 0x80)
        return (character){*bytes, 1, 1};
    utf8proc_int32_t code;
    long read = utf8proc_iterate((const utf8proc_uint8_t *)bytes, length, &code);
    if (read <= 0 || code == 0xFFFE || code == 0xFFFF)
        return (character){REPLACEMENT, 1, 1};
    return (character){code, read, utf8proc_charwidth(code)};
}

long text_width(const char *bytes, long length)
{
    long width = 0;
    for (long i = 0; i < length;) {
        character c = character_at(bytes + i, length - i);
        width += c.width;
        i += c.length;
    }
    return width;
}

void text_shorten(text_buffer *text, long start, long most)
{
    if (text->length - start <= most + 5)
        return;
    long head = start + most - most / 4, tail = text->length - most / 4, end = text->length;
    while (is_continuation(text->bytes[head]) && head > start)
        head--;
    while (tail < end && is_continuation(text->bytes[tail]))
        tail++;
    text->length = head;
    text_add(text, " ... ");
    memmove(text->bytes + text->length, text->bytes + tail, end - tail);
    text->length += end - tail;
}

void text_add_wrapped(text_buffer *text, const char *words, long column, long indent, long width)
{
    for (bool is_first = true; *(words += strspn(words, " ")); is_first = false) {
        long length = (long)strcspn(words, " "), room = text_width(words, length);
        bool fits = is_first || column + 1 + room <= width;
        long spaces = fits ? !is_first : indent;
        text_add(text, fits ? "" : "\n");
        text_add_repeated(text, ' ', spaces);
        text_add_bytes(text, words, length);
        column = (fits ? column : 0) + spaces + room;
        words += length;
    }
    text_add_char(text, '\n');
}
