/* Pasted matrices and lists: nested brackets or braces, and MATLAB's [a b; c d]. */
#include "formats/pasted/brackets.h"

/* NumPy wraps a list at 75 columns, so a line that it broke is at least this long. */
enum { WRAPPED_LINE = 50 };

typedef struct {
    grid *grid;
    source *in;  /* its `rest` is the text not yet read, and its `line` the one that starts on */
    long length; /* of the open row */
} bracket_reader;

static bool is_opening(char c)
{
    return c == '[' || c == '{' || c == '(';
}

static bool is_closing(char c)
{
    return c == ']' || c == '}' || c == ')';
}

/* The next character, or 0 at the end. */
static char peek(const bracket_reader *r)
{
    return span_is_empty(r->in->rest) ? '\0' : *r->in->rest.at;
}

static bool ends_entry(char c)
{
    return (unsigned char)c <= ' ' || c == ',' || c == ';' || is_closing(c);
}

/* Python's Fraction(1, 3) and SymPy's Rational(1, 3), after the bracket. */
static emc_status take_quotient(cell *c, source *in)
{
    span *rest = &in->rest;
    const char *at = rest->at, *close = memchr(at, ')', (size_t)span_length(*rest));
    SCOPED(text_clear) text_buffer quotient = {0};
    for (; close && rest->at < close; rest->at++)
        text_add_char(&quotient, *rest->at == ',' ? '/' : *rest->at);
    bool valid = span_skip(rest, ")") && cell_parse(c, span_of_text(&quotient));
    return valid ? EMC_OK : fail_at(in, at, "expected a numerator and a denominator here");
}

/* Where a slash that follows after blanks is, or NULL. */
static const char *spaced_slash(const char *at, const char *end)
{
    at = skip_blanks(at, end);
    return at < end && *at == '/' ? at : NULL;
}

/* Up to the end of an entry, which may have blanks round its slash. */
static const char *find_entry_end(const char *at, const char *end)
{
    for (bool after_slash = false; at < end; after_slash = *at++ == '/') {
        if (is_blank(*at) && (after_slash || spaced_slash(at, end)))
            at = skip_blanks(at, end);
        if (at == end || ends_entry(*at))
            break;
    }
    return at;
}

/* An entry that is not a bare number: a word such as nan, a string, or NumPy's np.float64(0.5). */
static emc_status take_spelt_entry(cell *c, source *in)
{
    span *rest = &in->rest;
    if (span_skip(rest, "Fraction(") || span_skip(rest, "Rational("))
        return take_quotient(c, in);
    char closer = 0;
    if (*rest->at == '"' || *rest->at == '\'')
        closer = *rest->at++;
    else if (span_skip_any(rest, (const char *[]){"np.float64(", "np.float32(", "np.int64(", NULL}))
        closer = ')';
    const char *close = closer ? memchr(rest->at, closer, (size_t)span_length(*rest)) : NULL;
    span field = {rest->at, close ? close : find_entry_end(rest->at, rest->end)};
    if (span_is_empty(field))
        return fail_at(in, field.at, "expected a number here");
    rest->at = field.end + (close != NULL);
    return source_cell(c, in, span_trim(field));
}

static emc_status read_entry(bracket_reader *r)
{
    grid *g = r->grid;
    span *rest = &r->in->rest;
    TRY(grid_reserve(g, 1, r->in));
    const char *stop = cell_scan(grid_next(g), rest->at, rest->end, '.');
    if (stop && (stop == rest->end || (ends_entry(*stop) && !spaced_slash(stop, rest->end)))) {
        rest->at = stop;
    } else {
        if (stop)
            cell_clear(grid_next(g));
        TRY(take_spelt_entry(grid_next(g), r->in));
    }
    grid_keep_dense(g, g->rows, r->length++, r->in->line);
    return EMC_OK;
}

static emc_status end_row(bracket_reader *r)
{
    long length = r->length;
    r->length = 0;
    return length > 0 ? grid_end_row(r->grid, length, r->in, r->in->rest.at) : EMC_OK;
}

static emc_status close_bracket(bracket_reader *r, const char *opening)
{
    char wanted = *opening == '(' ? ')' : *opening == '[' ? ']' : '}';
    if (peek(r) != wanted)
        return fail_at(r->in, opening, "this bracket is never closed");
    r->in->rest.at++;
    return EMC_OK;
}

/* The entries in one pair of brackets. Semicolons end rows, and so may the ends of lines. */
static emc_status read_entries(bracket_reader *r, bool lines_are_rows)
{
    const char *opening = r->in->rest.at++;
    for (bool after_entry = false;;) {
        bool new_line = skip_bracket_space(r->in);
        char c = peek(r);
        if (c == '\0' || is_closing(c))
            break;
        if (c == ',' && after_entry) {
            r->in->rest.at++;
            after_entry = false;
        } else if (c == ';' || (new_line && lines_are_rows && after_entry)) {
            TRY(end_row(r));
            r->in->rest.at += c == ';';
            after_entry = false;
        } else if (is_opening(c)) {
            return fail_at(r->in, r->in->rest.at, "expected a number here, not another bracket");
        } else {
            TRY(read_entry(r));
            after_entry = true;
        }
    }
    if (r->length == 0 && r->grid->rows == 0)
        return fail_at(r->in, opening, "there are no numbers in these brackets");
    if (is_closing(peek(r)))
        TRY(end_row(r));
    return close_bracket(r, opening);
}

static emc_status read_rows(bracket_reader *r)
{
    const char *opening = r->in->rest.at++;
    for (skip_bracket_space(r->in); peek(r) && !is_closing(peek(r)); skip_bracket_space(r->in)) {
        const char *at = r->in->rest.at;
        long rows = r->grid->rows;
        if (is_opening(*at))
            TRY(read_entries(r, false));
        else if (*at == '.')
            TRY(read_entry(r)); /* for its message about a print that leaves rows out */
        if (r->grid->rows != rows + 1)
            return fail_at(r->in, at, "expected one row of numbers in brackets here");
        skip_bracket_space(r->in);
        r->in->rest.at += peek(r) == ',' || peek(r) == ';';
    }
    return close_bracket(r, opening);
}

/* MATLAB ends a row at the end of a line, where NumPy only wraps a long list. */
static bool is_wrapped_list(const grid *g, const source *in)
{
    source ahead = *in;
    span line;
    bool starts_line = in->rest.at == in->text.at || in->rest.at[-1] == in->newline;
    return !g->for_chain && starts_line && source_next_line(&line, &ahead) &&
           span_length(line) >= WRAPPED_LINE && !span_find(in->rest, ";") && !span_find(line, ",");
}

emc_status read_bracketed(grid *g, source *in)
{
    long calls;
    TRY(read_before_matrix(&calls, in));
    source inside = *in;
    inside.rest.at++;
    skip_bracket_space(&inside);
    bool nested = !span_is_empty(inside.rest) && is_opening(*inside.rest.at);
    bracket_reader r = {.grid = g, .in = in};
    TRY(nested ? read_rows(&r) : read_entries(&r, !is_wrapped_list(g, in)));
    /* SymPy and Sage print each row in its own brackets, with none round them all. */
    if (!nested && g->rows == 1 && calls == 0)
        while (skip_bracket_space(in) && peek(&r) == '[')
            TRY(read_entries(&r, false));
    return read_after_matrix(g, calls, in);
}
