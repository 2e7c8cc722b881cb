#include "base/utf8.h"

#include <stdint.h>
#include <string.h>
#include <utf8proc.h>

/* Most files are all ASCII, and this passes over them a word at a time. */
static const char *skip_ascii(const char *at, const char *end)
{
    const uint64_t each_byte = UINT64_C(0x0101010101010101);
    for (uint64_t w; end - at >= 8; at += 8) {
        memcpy(&w, at, sizeof w);
        if ((w | (w - each_byte)) & 0x80 * each_byte)
            break;
    }
    while (at < end && *at != 0 && !(*at & 0x80))
        at++;
    return at;
}

const char *find_non_utf8(const char *at, const char *end)
{
    while ((at = skip_ascii(at, end)) < end) {
        utf8proc_int32_t code;
        long length = utf8proc_iterate((const utf8proc_uint8_t *)at, end - at, &code);
        if (length < 0 || code == 0)
            return at;
        at += length;
    }
    return NULL;
}
