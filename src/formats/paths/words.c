#include "formats/paths/words.h"

#include "base/memory.h"
#include "formats/text/fields.h"

void word_table_clear(word_table *t)
{
    name_set_clear(&t->names);
    deallocate(t->word);
    deallocate(t->line);
}

bool is_column_title(span name)
{
    static const char *const titles[] = {"x",    "V1",    "state", "states",   "value", "values",
                                         "path", "chain", "seq",   "sequence", NULL};
    return span_is_among(name, titles);
}

/* Unlike in a matrix, + and - may be states, so no line is taken for a rule unless it has bars. */
static bool keep_path_line(span *line, source *in)
{
    return memchr(line->at, '|', (size_t)span_length(*line)) ? keep_table_line(line, in)
                                                             : keep_data_line(line);
}

static bool next_line(span *line, source *in)
{
    while (source_next_line(line, in))
        if (keep_path_line(line, in))
            return true;
    return false;
}

/* Whether the delimiter stands in the line, outside quotes. */
static bool divides(char delimiter, span line)
{
    bool in_quotes = false;
    line = span_trim(line);
    for (const char *at = line.at; at < line.end; at++) {
        in_quotes ^= *at == '"';
        if (*at == delimiter && !in_quotes)
            return true;
    }
    return false;
}

/* The first that divides some line. Blanks do not, under the title of a lone column; then it is a
 * line's end. */
static char choose_delimiter(const source *in, const emc_path_options *options)
{
    span line, first;
    for (const char *d = DELIMITERS; *d != ' '; d++) {
        if (!memchr(in->rest.at, *d, (size_t)span_length(in->rest)))
            continue;
        for (source ahead = *in; next_line(&line, &ahead);)
            if (divides(*d, line))
                return *d;
    }
    source ahead = *in;
    if (!next_line(&line, &ahead) || options->header == EMC_HEADER_ABSENT)
        return ' ';
    bool is_quoted = take_field(&first, &line, '\n');
    bool is_title = options->column ? span_equals(first, span_of(options->column))
                                    : is_column_title(first) && span_length(first) > 1;
    return is_title && !is_quoted ? '\n' : ' ';
}

static bool is_missing(span field)
{
    static const char *const words[] = {"NA", "NaN", "nan", "<NA>", "N/A", "n/a", NULL};
    for (const char *const *word = words; span_length(field) > 1 && *word; word++)
        if (span_equals(field, span_of(*word)))
            return true;
    return span_starts(field, "#") && field_kind(field) == CELL_MISSING;
}

static bool is_arrow(span field)
{
    static const char *const arrows[] = {"->", "-->", "=>", "\xe2\x86\x92", NULL};
    return span_length(field) > 1 && span_is_among(field, arrows);
}

static void record_spelling(word_table *t, span field)
{
    const char *at = field.at;
    at += at < field.end && *at == '-';
    if (at == field.end || !is_digit(*at))
        return;
    while (at < field.end && is_digit(*at))
        at++;
    if (span_equals((span){at, field.end}, span_of(".0")))
        t->has_floats = true;
    else
        t->has_other_numbers = true;
}

static emc_status add_word(word_table *t, span field, bool is_quoted, text_buffer *buffer)
{
    if (!is_quoted && !span_is_empty(field) &&
        (is_one_of(*field.at, "[({") || span_starts(field, "c(")))
        return hinted(t->in, fail_at(t->in, field.at, "a state in brackets must stand in quotes"),
                      "write each path on a line, with commas or blanks between its states");
    if (!is_quoted && span_starts(field, "\""))
        return fail_at(t->in, field.at, "this quote is not closed at the end of its state");
    if (!is_quoted && is_arrow(field))
        return hinted(t->in, fail_at(t->in, field.at, "an arrow does not divide states"),
                      "put commas or blanks between them; a state of that name needs quotes");
    if (t->lines > 0)
        record_spelling(t, field);
    if (t->words == t->word_capacity) {
        TRY(source_blame(t->in, require_room(t->in->ctx, (double)t->words, 1, "the paths")));
        t->word = reserve(t->word, &t->word_capacity, t->words + 1, sizeof *t->word);
    }
    long word = WORD_EMPTY;
    if (!is_quoted && is_missing(field))
        word = WORD_MISSING;
    else if (!span_is_empty(field))
        word = name_set_add(&t->names, unescape_field(buffer, field, t->delimiter));
    t->word[t->words++] = (int32_t)word;
    return source_blame(t->in,
                        require_within(t->in->ctx, EMC_MAX_STATES, (double)word, "the paths"));
}

static emc_status add_line(word_table *t, span line, bool follows_blank, text_buffer *buffer)
{
    word_line added = {t->words, 0, t->in->line, follows_blank, span_starts(line, "\"")};
    line = t->delimiter == '\t' ? line : span_trim(line);
    span_skip(&line, t->delimiter == '|' ? "|" : "");
    for (span field; !span_is_empty(line);) {
        bool is_quoted = take_field(&field, &line, t->delimiter);
        TRY(add_word(t, field, is_quoted, buffer));
        if (t->word[t->words - 1] >= 0)
            added.count = t->words - added.first;
    }
    t->line = reserve(t->line, &t->line_capacity, t->lines + 1, sizeof *t->line);
    t->widest = t->lines > 0 ? FLINT_MAX(t->widest, added.count) : 0;
    t->line[t->lines++] = added;
    return EMC_OK;
}

emc_status word_table_read(word_table *t, source *in, const emc_path_options *options)
{
    SCOPED(text_clear) text_buffer buffer = {0};
    t->in = in;
    t->delimiter = choose_delimiter(in, options);
    bool follows_blank = false;
    for (span line; source_next_line(&line, in);) {
        if (span_is_empty(span_trim(line))) {
            follows_blank = true;
        } else if (keep_path_line(&line, in)) {
            TRY(add_line(t, line, follows_blank, &buffer));
            follows_blank = false;
        }
    }
    return t->names.spellings.length > 0 ? EMC_OK : fail_on(in, 0, "the file holds no path");
}
