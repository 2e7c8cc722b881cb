#include "formats/text/fields.h"

#include "base/memory.h"

#include <ctype.h>

enum { HEADER_WITHIN_LINES = 20, MOST_LINES_IN_A_ROW = 1000 };

void field_list_clear(field_list *fields)
{
    deallocate(fields->text);
    deallocate(fields->quoted);
    *fields = (field_list){0};
}

static bool ends_field(char c, char delimiter)
{
    return delimiter == ' ' ? is_blank(c) : c == delimiter;
}

static const char *skip_padding(const char *at, const char *end, char delimiter)
{
    while (at < end && is_blank(*at) && !ends_field(*at, delimiter))
        at++;
    return at;
}

/* The quote that closes the one before `at`, or NULL. */
static const char *closing_quote(const char *at, const char *end)
{
    while ((at = memchr(at, '"', (size_t)(end - at))) && end - at > 1 && at[1] == '"')
        at += 2;
    return at;
}

/* The apostrophe that keeps a spreadsheet from running '=x or '+ is no part of the text. */
static span without_guard(span field)
{
    field.at += span_length(field) > 1 && *field.at == '\'' && strchr("=+-@", field.at[1]) &&
                field.end[-1] != '\'';
    return field;
}

/* Markdown escapes a bar that is part of a field. */
static inline const char *find_delimiter(const char *at, const char *end, char delimiter)
{
    for (; at < end && !ends_field(*at, delimiter); at++)
        if (*at == '\\' && delimiter == '|' && end - at > 1)
            at++;
    return at;
}

/* A quote that is not closed just before a delimiter is an ordinary character. */
bool take_field(span *field, span *line, char delimiter)
{
    const char *end = line->end;
    const char *at =
        delimiter == ' ' ? skip_blanks(line->at, end) : skip_padding(line->at, end, delimiter);
    const char *close = at < end && *at == '"' ? closing_quote(at + 1, end) : NULL;
    const char *stop = close ? skip_padding(close + 1, end, delimiter) : at;
    bool quoted = close && (stop == end || ends_field(*stop, delimiter));
    if (!quoted)
        stop = find_delimiter(at, end, delimiter);
    *field = without_guard(span_trim(quoted ? (span){at + 1, close} : (span){at, stop}));
    line->at = stop + (stop < end);
    return quoted;
}

void split_fields(field_list *fields, span line, char delimiter)
{
    fields->count = 0;
    for (long i = 0; !span_is_empty(line); i++) {
        if (i == fields->capacity) {
            fields->text = reserve(fields->text, &fields->capacity, i + 1, sizeof(span));
            fields->quoted = reallocate(fields->quoted, fields->capacity, sizeof(bool));
        }
        fields->quoted[i] = take_field(&fields->text[i], &line, delimiter);
        if (!span_is_empty(fields->text[i]))
            fields->count = i + 1;
    }
}

span first_word(span line)
{
    span word = {line.at, line.at};
    while (word.end < line.end && !is_one_of(*word.end, DELIMITERS))
        word.end++;
    return word;
}

/* A spreadsheet's #N/A starts a row of data, not a comment. */
static bool starts_comment(span line, bool marked_names)
{
    if (*line.at != '#' && *line.at != '%' && !span_starts(line, "//"))
        return false;
    if (marked_names) {
        span mark = span_take_word(&line);
        return span_is_among(mark, (const char *[]){"#", "%", "//", NULL});
    }
    return field_kind(first_word(line)) == CELL_WORD;
}

/* Whether a line has the name as a field, other than its first. */
static bool lists_name(span line, span name)
{
    for (const char *at = line.at + 1; at < line.end; at++)
        if (is_one_of(at[-1], DELIMITERS) && span_equals(first_word((span){at, line.end}), name))
            return true;
    return false;
}

/* After data, a comment is a # between blanks, so that "State #1" stays a name. */
static void cut_comment(span *line)
{
    const char *hash = memchr(line->at, '#', (size_t)span_length(*line));
    if (!hash || hash == line->at || !is_blank(hash[-1]) || line->end - hash < 2 ||
        !is_blank(hash[1]))
        return;
    bool in_quotes = false;
    for (const char *at = line->at; at < hash; at++)
        in_quotes ^= *at == '"';
    if (!in_quotes)
        line->end = hash;
}

static bool keep_line(span *line, bool marked_names)
{
    const char *at = skip_blanks(line->at, line->end);
    if (at == line->end || starts_comment((span){at, line->end}, marked_names))
        return false;
    cut_comment(line);
    if (*at == '"' && span_is(span_trim(*line), "\"\""))
        return true; /* how pandas writes NaN in a lone column */
    while (at < line->end && !is_digit(*at) && strchr(DELIMITERS "\"\r", *at))
        at++;
    return !span_is_empty(span_trim((span){at, line->end}));
}

bool keep_data_line(span *line)
{
    return keep_line(line, false);
}

/* A header of spins such as +,- is no rule, and nor is the -- of a masked entry. A tibble has its
 * types in that place. */
static bool is_rule(span line)
{
    span text = {skip_blanks(line.at, line.end), line.end};
    if (*text.at == '<' && !span_find(text, ",") &&
        (span_find(text, "<dbl>") || span_find(text, "<int>")))
        return true;
    for (const char *at = line.at; at < line.end; at++)
        if (!is_one_of(*at, "-=+:|` "))
            return false;
    return span_find(line, "---") || span_find(line, "==") || span_find(line, "```") ||
           span_starts(line, "+--+") ||
           (span_find(line, "--") && span_find(line, "|") && !span_find(line, "+"));
}

/* Takes the 0 of `0,sun` or the "1" of `"1","sun"`, but not the comma. */
static bool take_row_number(span *line)
{
    span rest = *line;
    long number;
    bool is_quoted = span_skip(&rest, "\"");
    if (!span_take_count(&number, &rest) || (is_quoted && !span_skip(&rest, "\"")) ||
        !span_starts(rest, ","))
        return false;
    *line = rest;
    return true;
}

void detect_row_numbers(source *in)
{
    source ahead = *in;
    span line, name;
    if (!next_table_line(&line, &ahead) || !(span_starts(line, ",") || span_starts(line, "\"\",")))
        return;
    long rows = 0;
    for (; next_table_line(&line, &ahead); rows++) {
        if (!take_row_number(&line) || !span_skip(&line, ","))
            return;
        take_field(&name, &line, ',');
        if (field_kind(name) != CELL_WORD)
            return;
    }
    in->numbered_rows = rows > 1;
}

bool keep_table_line(span *line, const source *in)
{
    if (in->numbered_rows)
        take_row_number(line);
    return keep_line(line, in->marked_names) && !is_rule(*line);
}

/* Whether the line ends inside a field that opens with a quote. */
static bool ends_in_quotes(span line)
{
    for (const char *at = line.at; (at = memchr(at, '"', (size_t)(line.end - at))); at++) {
        if (at > line.at && !is_one_of(at[-1], ",;\t"))
            continue;
        if (!(at = closing_quote(at + 1, line.end)))
            return true;
    }
    return false;
}

/* A quote that is never closed before a delimiter is an ordinary character. */
static void join_quoted_lines(span *line, source *in)
{
    source ahead = *in;
    span whole = *line;
    for (long k = 0; k < MOST_LINES_IN_A_ROW && ends_in_quotes(whole); k++) {
        const char *close = closing_quote(ahead.rest.at, ahead.rest.end);
        if (!close || (close + 1 < ahead.rest.end && !is_one_of(close[1], ",;\t\r\n")))
            return;
        source_advance(&ahead, close);
        span rest;
        source_next_line(&rest, &ahead);
        whole.end = rest.end;
    }
    *line = whole;
    *in = ahead;
}

bool next_table_line(span *line, source *in)
{
    while (source_next_line(line, in)) {
        if (keep_table_line(line, in)) {
            if (ends_in_quotes(*line))
                join_quoted_lines(line, in);
            return true;
        }
    }
    return false;
}

void detect_marked_names(source *in)
{
    span above[HEADER_WITHIN_LINES], line;
    long count = 0;
    source ahead = *in;
    while (ahead.line < in->line + HEADER_WITHIN_LINES && source_next_line(&line, &ahead)) {
        span text = span_trim(line);
        if (span_is_empty(text) || starts_comment(text, true) || span_starts(text, "##") ||
            span_starts(text, "%%"))
            continue;
        for (long k = 0; k < count && starts_comment(text, false); k++)
            in->marked_names |= lists_name(above[k], first_word(text));
        above[count++] = line;
    }
}

span unescape_field(text_buffer *buffer, span field, char delimiter)
{
    char escape = delimiter == '|' ? '\\' : '"';
    if (!memchr(field.at, escape, (size_t)span_length(field)))
        return field;
    buffer->length = 0;
    for (const char *at = field.at; at < field.end; at++) {
        if (*at == escape && field.end - at > 1)
            at += escape == '"' ? at[1] == '"' : ispunct((unsigned char)at[1]) != 0;
        text_add_char(buffer, *at);
    }
    return span_of_text(buffer);
}
