/* A LaTeX matrix or array. Each entry is rewritten as plain text and then read as any other cell.
 */
#include "formats/grid.h"

enum { OPENING_WITHIN_BYTES = 1 << 14 };

/* The text up to a closing brace, after an opening one that was already taken. */
static span take_to_brace(span *text)
{
    span inside = {text->at, text->at};
    for (long depth = 1; inside.end < text->end; inside.end++)
        if ((depth += (*inside.end == '{') - (*inside.end == '}')) == 0)
            break;
    text->at = inside.end + (inside.end < text->end);
    return inside;
}

/* Where the environment begins, or the text's end; *body is the text after its \begin{...}. */
static const char *find_environment(span *body, const source *in)
{
    span head = {in->text.at, in->text.at + FLINT_MIN(span_length(in->text), OPENING_WITHIN_BYTES)};
    for (const char *at; (at = span_find(head, "\\begin{")); head.at = at + 1) {
        *body = (span){at + strlen("\\begin{"), in->text.end};
        span name = take_to_brace(body);
        if (span_ends(name, "matrix"))
            return at;
        if (span_is(name, "array") && span_skip(body, "{")) {
            take_to_brace(body);
            return at;
        }
        if (span_ends(name, "matrix*")) {
            if (span_starts(*body, "[") && span_length(*body) >= 3)
                body->at += 3;
            return at;
        }
    }
    return in->text.end;
}

bool is_latex(const source *in)
{
    span body;
    return find_environment(&body, in) < in->text.end;
}

/* Skips white space, comments, and commands that change only the look. */
static void skip_space(span *text, source *in)
{
    static const char *const looks[] = {
        "\\,",         "\\;",          "\\!",     "\\:",     "\\ ",
        "~",           "\\quad",       "\\qquad", "\\hline", "\\displaystyle",
        "\\textstyle", NO_BREAK_SPACE, NULL};
    for (const char *before = NULL; text->at != before && !span_is_empty(*text);) {
        before = text->at;
        if (*before == '%') {
            while (text->at < text->end && *text->at != in->newline)
                text->at++;
        } else if (is_blank(*before) || *before == '\n') {
            in->line += *text->at++ == in->newline;
        } else if (!is_digit(*before)) {
            for (const char *const *look = looks; *look && !span_skip(text, *look);)
                look++;
        }
    }
}

/* A macro's argument is a group in braces, or else one character. */
static void add_argument(text_buffer *plain, span *text, source *in)
{
    skip_space(text, in);
    span argument = {text->at, text->at + !span_is_empty(*text)};
    if (span_skip(text, "{"))
        argument = span_trim(take_to_brace(text));
    else
        text->at = argument.end;
    text_add_bytes(plain, argument.at, span_length(argument));
}

static bool skip_fraction_command(span *text)
{
    static const char *const commands[] = {"\\frac",  "\\tfrac",    "\\dfrac",
                                           "\\sfrac", "\\nicefrac", "\\cfrac"};
    for (size_t k = 0; k < sizeof commands / sizeof *commands; k++)
        if (span_skip(text, commands[k]))
            return true;
    return false;
}

/* A fraction stands between spaces, so that 1\frac12 and \frac123 are refused and not misread. */
static void add_piece(text_buffer *plain, span *text, source *in)
{
    if (skip_fraction_command(text)) {
        if (plain->length > 0 && plain->bytes[plain->length - 1] != '-')
            text_add_char(plain, ' ');
        add_argument(plain, text, in);
        text_add_char(plain, '/');
        add_argument(plain, text, in);
        text_add_char(plain, ' ');
    } else if (span_skip(text, "\\times") || span_skip(text, "\\cdot")) {
        skip_space(text, in);
        bool is_power = span_skip(text, "10^");
        text_add(plain, is_power ? "e" : " * ");
        if (is_power)
            add_argument(plain, text, in);
    } else if (span_skip(text, "\\%")) {
        text_add_char(plain, '%');
    } else if (*text->at == '{' || *text->at == '}') {
        text->at++;
    } else {
        text_add_char(plain, *text->at++);
    }
}

static bool ends_entry(span text)
{
    return span_is_empty(text) || *text.at == '&' || span_starts(text, "\\\\") ||
           span_starts(text, "\\end{") || span_starts(text, "\\cr");
}

static emc_status read_entry(grid *s, long column, span *text, source *in)
{
    const char *at = text->at;
    long line = in->line;
    text_buffer plain = {0};
    for (; !ends_entry(*text); skip_space(text, in))
        add_piece(&plain, text, in);
    emc_status status = grid_reserve(s, 1, in);
    if (!status && cell_parse(grid_next(s), span_trim(span_of_text(&plain))))
        grid_keep_dense(s, s->rows, column, line);
    else if (!status)
        status = fail_at(in, at, "\"%s\" is not a number",
                         span_brief(span_trim((span){at, text->at})).text);
    text_clear(&plain);
    return status;
}

/* A row's end may ask for more space, as in \\[2pt]. */
static void skip_row_end(span *text)
{
    if (span_skip(text, "\\cr") || !span_skip(text, "\\\\") || !span_starts(*text, "["))
        return;
    const char *close = memchr(text->at, ']', (size_t)span_length(*text));
    text->at = close ? close + 1 : text->at;
}

static emc_status read_rows(grid *s, span *text, source *in)
{
    for (skip_space(text, in); !span_is_empty(*text); skip_space(text, in)) {
        if (span_skip(text, "\\end{")) {
            take_to_brace(text);
            return EMC_OK;
        }
        const char *at = text->at;
        long length = 0;
        emc_status status;
        do {
            skip_space(text, in);
            status = read_entry(s, length++, text, in);
        } while (!status && span_skip(text, "&"));
        if (!status)
            status = grid_end_row(s, length, in, at);
        if (status)
            return status;
        skip_row_end(text);
    }
    return fail_on(in, in->line, "the matrix has no \\end");
}

/* A digit between the last equals or dollar sign and the matrix belongs to a factor, unless it is
 * in a comment or on a line of plain words. */
static const char *find_factor(const source *in, const char *begin)
{
    span before = {in->text.at, begin};
    while (!span_is_empty(before) && !strchr("=$0123456789", before.end[-1]) &&
           !span_ends(before, "\\[") && !span_ends(before, "\\begin{"))
        before.end--;
    if (span_is_empty(before) || !is_digit(before.end[-1]))
        return NULL;
    span line = {before.end, before.end};
    while (line.at > before.at && line.at[-1] != in->newline)
        line.at--;
    while (line.end < in->text.end && *line.end != in->newline)
        line.end++;
    bool is_formula = span_find(line, "\\") || span_find(line, "=");
    return is_formula && !span_starts(line, "%") ? before.end - 1 : NULL;
}

/* A power, a transpose or a second matrix after it changes its meaning too. */
static const char *find_operation(span rest, source *in)
{
    skip_space(&rest, in);
    if (span_skip(&rest, "\\right") && !span_is_empty(rest))
        rest.at++;
    skip_space(&rest, in);
    if (!span_is_empty(rest) && strchr("^'/", *rest.at))
        return rest.at;
    source after = {.text = rest};
    return is_latex(&after) ? find_environment(&rest, &after) : NULL;
}

emc_status read_latex(grid *s, source *in)
{
    span text = in->text;
    const char *begin = find_environment(&text, in);
    in->line = 1;
    for (const char *at = in->text.at; at < text.at; at++)
        in->line += *at == in->newline;
    emc_status status = read_rows(s, &text, in);
    if (status)
        return status;
    const char *factor = find_factor(in, begin);
    const char *operation = factor ? factor : find_operation(text, in);
    if (operation) {
        status = fail_at(in, operation,
                         factor ? "a factor stands before the matrix"
                                : "an operation or another matrix follows the matrix");
        context_hint(in->ctx, "a file holds one matrix, with no operation applied to it");
    }
    return status || s->rows > 0 ? status : fail_at(in, begin, "the matrix has no entries");
}
