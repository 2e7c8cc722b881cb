/* What may stand around a matrix in brackets. Anything else, such as a factor, a sign, a transpose
 * or a call of inv, may change its meaning, and is refused.
 *
 *     titles    [label =]    call( call( ...    MATRIX    , keyword=value ) ...    [;]
 */
#include "formats/names.h"
#include "formats/pasted/brackets.h"

#define ONE_MATRIX "a file holds one matrix, with no operation applied to it"

enum { OPENING_WITHIN_LINES = 20 };

/* These make a matrix of their argument as it stands. The empty name is a plain bracket. */
static const char *const constructors[] = {"",
                                           "array",
                                           "asarray",
                                           "matrix",
                                           "asmatrix",
                                           "mat",
                                           "ImmutableMatrix",
                                           "vector",
                                           "tensor",
                                           "DataFrame",
                                           "Series",
                                           "csr_matrix",
                                           "csr_array",
                                           "sparse",
                                           "list",
                                           "c",
                                           "chain",
                                           "ctmc",
                                           "single",
                                           "double",
                                           "float32",
                                           "float64",
                                           "constant",
                                           "MutableDenseMatrix",
                                           NULL};

/* These say nothing of the values. */
static const char *const keywords[] = {
    "dtype=", "dtype =", "device=", "requires_grad=", "grad_fn=", NULL};

/* R labels rows and columns as [1,] and [,1]. */
static bool is_r_index(span text)
{
    long index;
    if (span_starts(text, "[,"))
        return true;
    return span_skip(&text, "[") && span_take_count(&index, &text) && span_starts(text, ",]");
}

/* IPython's and Mathematica's prompts, such as Out[3]:, have brackets of their own. */
static span without_prompt(span line)
{
    span rest = line;
    long number;
    if (!span_skip_any(&rest, (const char *[]){"Out[", "In[", "In [", NULL}) ||
        !span_take_count(&number, &rest) ||
        !span_skip_any(&rest, (const char *[]){"]:=", "]:", "]=", NULL}))
        return line;
    return span_trim(rest);
}

/* A bracket after a word is part of a title or a name, as in x[1]. */
static bool may_open_matrix(span before)
{
    before = span_trim(before);
    return span_is_empty(before) || is_one_of(before.end[-1], "=(:>-+*/@");
}

/* The round bracket of a tuple, of R's c(1, 2) or of np.float64(0.5); or NULL. */
static const char *find_round_opening(span line)
{
    if (span_starts(line, "("))
        return line.end[-1] == ')' && (is_digit(line.at[1]) || is_one_of(line.at[1], "(-"))
                   ? line.at
                   : NULL;
    if (span_starts(line, "np.float64(") || span_starts(line, "np.float32("))
        return span_find(line, "(");
    const char *call = span_find(line, "c(");
    bool is_call = call && call + 2 < line.end && (is_digit(call[2]) || is_one_of(call[2], "-."));
    return is_call && may_open_matrix((span){line.at, call}) ? call + 1 : NULL;
}

/* The first bracket of the text, if it opens a matrix and no row of a table is above it. */
static const char *find_opening(source in)
{
    span line;
    for (long k = 0; k < OPENING_WITHIN_LINES && source_next_content(&line, &in, "#"); k++) {
        line = without_prompt(line);
        if (span_is_empty(line) || span_starts(line, "%") || span_starts(line, "//"))
            continue;
        if (is_digit(*line.at) || is_one_of(*line.at, ".,;\"|") || span_ends(line, " columns]"))
            return NULL;
        span rest = line;
        while (rest.at < rest.end && !is_one_of(*rest.at, "[{"))
            rest.at++;
        if (!span_is_empty(rest))
            return may_open_matrix((span){line.at, rest.at}) && !is_r_index(rest) ? rest.at : NULL;
        if (find_round_opening(line))
            return find_round_opening(line);
    }
    return NULL;
}

bool is_bracketed(const source *in)
{
    return find_opening(*in) != NULL;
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

/* Takes a function's name from the end of a text, and says whether it is a constructor. */
static bool drop_constructor(span *before)
{
    span name = {before->end, before->end};
    while (name.at > before->at &&
           (is_letter(name.at[-1]) || is_digit(name.at[-1]) || is_one_of(name.at[-1], "._")))
        name.at--;
    span bare = name; /* without its module */
    for (const char *at = name.at; at < name.end; at++)
        bare.at = *at == '.' && at + 1 < name.end ? at + 1 : bare.at;
    if (!span_is_among(bare, constructors))
        return false;
    before->end = name.at;
    return true;
}

/* Takes the white space from the end of a text, and returns the last line of what is left. */
static span last_line(span *before, char newline)
{
    while (before->end > before->at && (is_blank(before->end[-1]) || before->end[-1] == '\n'))
        before->end--;
    span line = {before->end, before->end};
    while (line.at > before->at && line.at[-1] != newline)
        line.at--;
    return span_trim(line);
}

static bool is_comment(span line)
{
    return span_starts(line, "#") || span_starts(line, "%") || span_starts(line, "//");
}

/* An assignment, though not one such as P *= ..., a label with a colon, or a prompt. */
static bool introduces(span line)
{
    if (span_ends(line, " ...") || span_ends(line, "\\"))
        line = span_trim((span){line.at, line.end - (line.end[-1] == '.' ? 3 : 1)});
    if (span_ends(line, "="))
        return span_length(line) == 1 || !is_one_of(line.end[-2], "+-*/@^\\.=!<>");
    if (span_ends(line, ">"))
        return span_is_among(line, (const char *[]){">", ">>", ">>>", "julia>", NULL});
    return span_ends(line, "<-") || span_ends(line, ":");
}

/* On a line of its own, words may stand too, unless they end in an operator. */
static bool is_title(span line)
{
    return is_comment(line) || span_ends(line, "--") || span_ends(line, "==") ||
           span_ends(line, "**") || span_ends(line, "*/") ||
           !(is_one_of(line.end[-1], "+-*/@^\\,=(") || span_ends(line, "..."));
}

emc_status read_before_matrix(long *calls, source *in)
{
    const char *opening = find_opening(*in);
    if (!opening)
        return fail_on(in, 0, "the file holds no matrix in brackets");
    in->line = 1;
    source_advance(in, opening);
    span before = {in->text.at, opening};
    bool allowed = *opening != '(' || drop_constructor(&before);
    const char *expression = before.end;
    span line = last_line(&before, in->newline);
    for (*calls = 0; allowed && span_ends(line, "(") && !is_comment(line); ++*calls) {
        before.end--;
        allowed = drop_constructor(&before);
        expression = before.end;
        line = last_line(&before, in->newline);
    }
    bool is_above = memchr(before.end, in->newline, (size_t)(expression - before.end)) != NULL;
    if (allowed && (span_is_empty(line) || introduces(line) || (is_above && is_title(line))))
        return EMC_OK;
    return hinted(in,
                  fail_at(in, line.at, "unexpected \"%s\" before the matrix",
                          span_brief(span_trim((span){line.at, opening})).text),
                  ONE_MATRIX);
}

static emc_status fail_after(const source *in)
{
    span line;
    source ahead = *in;
    if (!source_next_line(&line, &ahead))
        return fail_at(in, in->rest.at, "a bracket before the matrix is never closed");
    return hinted(in,
                  fail_at(in, in->rest.at, "unexpected \"%s\" after the matrix",
                          span_brief(span_take_word(&line)).text),
                  ONE_MATRIX);
}

/* As exactmc prints a chain's states. */
static emc_status read_states(grid *g, source *in)
{
    span text = in->rest;
    OWNED(emc_label_release) emc_label *states = take_literal(&text);
    if (!states || label_kind(states) != EMC_LABEL_TUPLE)
        return fail_at(in, in->rest.at, "expected a list of numbers, strings or lists here");
    TRY(set_states(g, states, in));
    source_advance(in, text.at);
    return EMC_OK;
}

/* The further arguments of a call, and its closing bracket. */
static emc_status close_call(grid *g, source *in)
{
    span *rest = &in->rest;
    for (skip_bracket_space(in); span_skip(rest, ","); skip_bracket_space(in)) {
        skip_bracket_space(in);
        if (!g->states && span_skip(rest, "states="))
            TRY(read_states(g, in));
        else if (span_skip_any(rest, keywords))
            while (rest->at < rest->end && !is_one_of(*rest->at, "(),\r\n"))
                rest->at++;
    }
    return span_skip(rest, ")") ? EMC_OK : fail_after(in);
}

emc_status read_after_matrix(grid *g, long calls, source *in)
{
    static const char *const endings[] = {"// MatrixForm", "//MatrixForm", ";", ",", "`", NULL};
    for (; calls > 0; calls--)
        TRY(close_call(g, in));
    span *rest = &in->rest;
    if (span_starts(*rest, ".") && (span_length(*rest) == 1 || (signed char)rest->at[1] <= ' '))
        rest->at++;
    do
        skip_bracket_space(in);
    while (span_skip_any(rest, endings));
    return span_is_empty(*rest) ? EMC_OK : fail_after(in);
}
