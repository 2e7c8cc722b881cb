/* How a user's text stays text in each format. */
#include "report/style.h"

#include <string.h>

/* What stands for each ASCII character that is not itself, and for other control characters: NULL
 * keeps them. */
typedef struct {
    const char *ascii[128], *control;
} escapes;

static const escapes text_escapes = {{['\n'] = "\\n", ['\r'] = "\\r", ['\t'] = "\\t"}, "\uFFFD"};
static const escapes line_escapes = {{['\n'] = " ", ['\r'] = " ", ['\t'] = " "}, "\uFFFD"};
static const escapes csv_escapes = {{['"'] = "\"\""}, NULL};
static const escapes tap_escapes = {
    {['\n'] = " ", ['\r'] = " ", ['\t'] = " ", ['#'] = "\\#", ['\\'] = "\\\\"}, "\uFFFD"};

/* clang-format off */
static const escapes json_escapes = {
    {['\b'] = "\\b", ['\f'] = "\\f", ['\n'] = "\\n", ['\r'] = "\\r", ['\t'] = "\\t",
     ['"'] = "\\\"", ['\\'] = "\\\\"}, NULL};

static const escapes xml_escapes = {
    {['\n'] = "&#10;", ['\r'] = "&#13;", ['\t'] = "&#9;", ['&'] = "&amp;", ['<'] = "&lt;",
     ['>'] = "&gt;", ['"'] = "&quot;"}, "\uFFFD"};

static const escapes markdown_escapes = {
    {['\n'] = " ", ['\r'] = " ", ['\t'] = " ", ['\\'] = "\\\\", ['`'] = "\\`", ['*'] = "\\*",
     ['_'] = "\\_", ['['] = "\\[", [']'] = "\\]", ['<'] = "\\<", ['>'] = "\\>", ['|'] = "\\|",
     ['&'] = "\\&", ['~'] = "\\~", ['$'] = "\\$", ['#'] = "\\#", ['^'] = "\\^"}, "\uFFFD"};
/* clang-format on */

static void add_characters(text_buffer *text, const char *string, const escapes *e)
{
    for (long left = (long)strlen(string); left > 0;) {
        character c = character_at(string, left);
        if (c.code < 128 && e->ascii[c.code])
            text_add(text, e->ascii[c.code]);
        else if (c.code < ' ' && e == &json_escapes)
            text_printf(text, "\\u%04lX", c.code);
        else if (e->control && (c.code < ' ' || (c.code >= 0x7F && c.code < 0xA0)))
            text_add(text, e->control);
        else if (c.code == REPLACEMENT)
            text_add(text, "\uFFFD");
        else
            text_add_bytes(text, string, c.length);
        string += c.length;
        left -= c.length;
    }
}

void text_add_escaped(text_buffer *text, const char *string, report_format format)
{
    if (format == FORMAT_LATEX) {
        SCOPED(text_clear) text_buffer line = {0};
        add_characters(&line, string, &line_escapes);
        text_add_latex(text, text_view(&line));
        return;
    }
    bool is_csv = format == FORMAT_CSV;
    bool is_quoted = is_csv ? !*string || strpbrk(string, ",;\"\n\r\t ") : format == FORMAT_JSON;
    text_add(text, is_quoted ? "\"" : "");
    /* A spreadsheet runs a field that starts like a formula, unless an apostrophe comes first. */
    text_add(text, is_csv && *string && strchr("=+-@\t\r", *string) ? "'" : "");
    add_characters(text, string,
                   is_csv                                 ? &csv_escapes
                   : format == FORMAT_JSON                ? &json_escapes
                   : format == FORMAT_MARKDOWN            ? &markdown_escapes
                   : format == FORMAT_TAP                 ? &tap_escapes
                   : format & (FORMAT_JUNIT | FORMAT_SVG) ? &xml_escapes
                                                          : &text_escapes);
    text_add(text, is_quoted ? "\"" : "");
}

void text_add_coloured(text_buffer *text, const char *words, text_colour colour,
                       const report_style *style)
{
    if (style->colour)
        text_printf(text, "\033[%dm", (int)colour);
    text_add_escaped(text, words, FORMAT_TEXT);
    text_add(text, style->colour ? "\033[0m" : "");
}
