/* libcsv does not fit here: it cannot split at runs of blanks or say where a field was, and its
 * splitting alone takes as long as finding and reading the numbers in one pass. */
#include "formats/text/fields.h"

#include "base/memory.h"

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
        for (stop = at; stop < end && !ends_field(*stop, delimiter);)
            stop++;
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

/* A spreadsheet's #N/A starts a row of data, not a comment. */
static bool starts_comment(span line)
{
    if (*line.at != '#')
        return *line.at == '%' || span_starts(line, "//");
    span word = {line.at, line.at};
    while (word.end < line.end && !strchr(DELIMITERS, *word.end))
        word.end++;
    return field_kind(word) == CELL_WORD;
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

bool keep_data_line(span *line)
{
    const char *at = skip_blanks(line->at, line->end);
    if (at == line->end || starts_comment((span){at, line->end}))
        return false;
    cut_comment(line);
    if (*at == '"' && span_is(span_trim(*line), "\"\""))
        return true; /* how pandas writes NaN in a lone column */
    while (at < line->end && !is_digit(*at) && strchr(DELIMITERS "\"\r", *at))
        at++;
    return !span_is_empty(span_trim((span){at, line->end}));
}

/* Such as |---|:--:|, but not a header of spins such as +,- */
static bool is_ruling(span line)
{
    for (const char *at = line.at; at < line.end; at++)
        if (!strchr("-=+:|` ", *at))
            return false;
    return span_find(line, "--") || span_find(line, "==") || span_find(line, "```");
}

bool keep_table_line(span *line)
{
    return keep_data_line(line) && !is_ruling(*line);
}

bool next_table_line(span *line, source *in)
{
    while (source_next_line(line, in))
        if (keep_table_line(line))
            return true;
    return false;
}

void text_add_field(text_buffer *text, span field)
{
    for (const char *at = field.at; at < field.end; at++) {
        text_add_char(text, *at);
        at += *at == '"' && field.end - at > 1 && at[1] == '"';
    }
}
