#include "formats/pasted/brackets.h"

#include "formats/names.h"
#include "formats/text/fields.h"

enum { OPENING_WITHIN_LINES = 20 };

/* R labels rows and columns as [1,] and [,1]. */
static bool is_r_index(span text)
{
    long index;
    if (span_starts(text, "[,"))
        return true;
    return span_skip(&text, "[") && span_take_count(&index, &text) && span_starts(text, ",]");
}

/* What may stand before the bracket: nothing, "P =", or a call such as "P = np.array(". */
static bool introduces_matrix(span before)
{
    before = span_trim(before);
    return span_is_empty(before) || span_ends(before, "=") || span_ends(before, "(") ||
           span_ends(before, "<-") || span_ends(before, ":");
}

/* The round bracket of a tuple, of R's c(1, 2) or of np.float64(0.5); or NULL. */
static const char *find_round_opening(span line)
{
    if (*line.at == '(')
        return line.end[-1] == ')' && (is_digit(line.at[1]) || line.at[1] == '(') ? line.at : NULL;
    if (span_starts(line, "np.float64("))
        return span_find(line, "(");
    const char *call = span_find(line, "c(");
    bool is_call = call && call + 2 < line.end && (is_digit(call[2]) || strchr("-.", call[2]));
    return is_call && introduces_matrix((span){line.at, call}) ? call + 1 : NULL;
}

/* The bracket that opens the matrix, or NULL. Lines above it can only be titles. */
static const char *find_opening(source *in)
{
    span line;
    for (long k = 0; k < OPENING_WITHIN_LINES && source_next_content(&line, in, "#"); k++) {
        if (span_starts(line, "%") || span_starts(line, "//"))
            continue;
        if (is_digit(*line.at) || strchr(".,;-\"", *line.at))
            return NULL;
        if (span_ends(line, " columns]"))
            return NULL; /* the foot of a table from pandas */
        const char *at = line.at;
        while (at < line.end && *at != '[' && *at != '{')
            at++;
        if (at == line.end && find_round_opening(line))
            return find_round_opening(line);
        if (at < line.end)
            return introduces_matrix((span){line.at, at}) && !is_r_index((span){at, line.end})
                       ? at
                       : NULL;
    }
    return NULL;
}

bool is_bracketed(const source *in)
{
    source ahead = *in;
    return find_opening(&ahead) != NULL;
}

static void skip_to_line_end(source *in)
{
    while (in->rest.at < in->rest.end && *in->rest.at != in->newline)
        in->rest.at++;
}

/* MATLAB continues a line that ends in three dots. */
static bool skip_continuation(source *in)
{
    span rest = in->rest;
    if (!span_skip(&rest, "..."))
        return false;
    rest.at = skip_blanks(rest.at, rest.end);
    if (!span_skip(&rest, "\n") || span_starts(span_trim(rest), "["))
        return false;
    in->rest = rest;
    in->line++;
    return true;
}

bool skip_bracket_space(source *in)
{
    bool new_line = false;
    for (;;) {
        char c = span_is_empty(in->rest) ? '\0' : *in->rest.at;
        if (c == in->newline) {
            new_line = true;
            in->line++;
            in->rest.at++;
        } else if (is_blank(c) || c == '\n') {
            in->rest.at++;
        } else if (c == '#' || c == '%') {
            skip_to_line_end(in);
        } else if (is_digit(c) ||
                   !(span_skip(&in->rest, NO_BREAK_SPACE) || skip_continuation(in))) {
            return new_line;
        }
    }
}

/* A factor or a transposing call in front of the matrix would change its meaning too. */
static emc_status check_introduction(const source *in, const char *opening)
{
    const char *at = opening;
    while (at > in->text.at && at[-1] != in->newline && at[-1] != '=' && at[-1] != ':')
        at--;
    span before = span_trim((span){at, opening});
    bool operates = span_find(before, "transpose") != NULL;
    for (at = before.at; at < before.end; at++)
        operates |= *at == '*' || *at == '/' || *at == '@' || *at == '+';
    if (!operates)
        return EMC_OK;
    return fail_at(in, before.at, "unexpected \"%s\" before the matrix", span_brief(before).text);
}

/* The bracket after the first `key` in a text, or NULL. */
static const char *find_list(span text, const char *key)
{
    text.at = span_find(text, key);
    if (!text.at)
        return NULL;
    for (text.at += strlen(key); text.at < text.end && strchr(" \t\r\n:=", *text.at);)
        text.at++;
    return span_starts(text, "[") ? text.at : NULL;
}

emc_status open_brackets(source *in, bool *is_object)
{
    const char *opening = find_opening(in);
    source inside = *in;
    inside.rest.at = opening + 1;
    skip_bracket_space(&inside);
    *is_object = *opening == '{' && span_starts(inside.rest, "\"");
    in->rest.at = *is_object ? find_list(inside.rest, "\"matrix\"") : opening;
    if (!in->rest.at)
        return fail_at(in, opening, "this JSON object has no list named \"matrix\"");
    for (const char *at = opening; at < in->rest.at; at++)
        in->line += *at == in->newline;
    return check_introduction(in, opening);
}

/* A list of names, as exactmc prints a chain's states. It leaves the source after the list. */
static emc_status read_states(grid *s, source *in, const char *opening)
{
    const char *close = memchr(opening, ']', (size_t)(in->text.end - opening));
    span list = {opening + 1, close ? close : opening + 1};
    if (span_find(list, "[") || span_find(list, "\\"))
        return fail_at(in, opening, "the states must be numbers, or strings with no escapes");
    in->rest.at = list.end + (close != NULL);
    text_buffer line = {0};
    for (const char *at = list.at; at < list.end; at++)
        text_add_char(&line, *at == '\n' ? ' ' : *at);
    field_list names = {0};
    split_fields(&names, span_of_text(&line), ',');
    for (long i = 0; i < names.count; i++)
        names.text[i] = (span){list.at + (names.text[i].at - line.bytes),
                               list.at + (names.text[i].end - line.bytes)};
    emc_status status = EMC_OK;
    if (names.count != s->rows)
        status = fail_at(in, opening, "%ld states are named for %ld rows", names.count, s->rows);
    else if (s->for_chain && s->rows == s->columns && !s->states)
        status = name_states(s, NULL, names.text, in);
    field_list_clear(&names);
    text_clear(&line);
    return status;
}

static emc_status fail_after(const source *in)
{
    span line;
    source ahead = *in;
    source_next_line(&line, &ahead);
    emc_status status = fail_at(in, in->rest.at, "unexpected \"%s\" after the matrix",
                                span_brief(span_take_word(&line)).text);
    context_hint(in->ctx, "a file holds one matrix, with no operation applied to it");
    return status;
}

/* A transpose, a factor or a second matrix would change the meaning, so little may follow. */
emc_status close_brackets(grid *s, source *in, bool is_object)
{
    if (is_object) {
        const char *states = find_list(in->text, "\"states\"");
        return states ? read_states(s, in, states) : EMC_OK;
    }
    span *rest = &in->rest;
    emc_status status = EMC_OK;
    for (skip_bracket_space(in); !status && !span_is_empty(*rest); skip_bracket_space(in)) {
        if (span_starts(*rest, "states=[")) {
            status = read_states(s, in, rest->at + strlen("states="));
        } else if (span_skip(rest, "dtype=") || span_skip(rest, "// MatrixForm")) {
            while (rest->at < rest->end && !strchr("),\n", *rest->at))
                rest->at++;
        } else if (strchr(");,.`", *rest->at) && !span_starts(*rest, ".T")) {
            rest->at++;
        } else {
            status = fail_after(in);
        }
    }
    return status;
}
