/* A LaTeX matrix, array or tabular. The last two may name their rows and columns. */
#include "formats/names.h"
#include "formats/pasted/tex.h"
#include "formats/read.h"

enum { OPENING_WITHIN_BYTES = 1 << 14 };

typedef enum { NO_ENVIRONMENT, MATRIX, ARRAY, TABULAR } environment;

typedef struct {
    grid *grid;
    source *in;
    environment kind;
    text_buffer plain; /* of the last entry */
    tuple_builder top, side;
    bool named; /* each row starts with its name */
} latex_reader;

static void latex_reader_clear(latex_reader *r)
{
    text_clear(&r->plain);
    tuple_builder_clear(&r->top);
    tuple_builder_clear(&r->side);
}

/* Takes the name and the arguments of an environment, after its \begin{. */
static environment take_environment(span *text)
{
    span name = tex_take_to_brace(text);
    environment kind = span_ends(name, "matrix") || span_ends(name, "matrix*") ? MATRIX
                       : span_is(name, "array")                                ? ARRAY
                       : span_is(name, "tabular")                              ? TABULAR
                                                                               : NO_ENVIRONMENT;
    if (span_length(*text) >= 3 && text->at[0] == '[' && text->at[2] == ']')
        text->at += 3;
    if (kind >= ARRAY && span_skip(text, "{"))
        tex_take_to_brace(text);
    return kind;
}

/* Moves the text on to the body of the first environment that holds a matrix. */
static environment find_environment(const char **begin, span *text)
{
    span head = {text->at, text->at + FLINT_MIN(span_length(*text), OPENING_WITHIN_BYTES)};
    for (; (*begin = span_find(head, "\\begin{")); head.at = *begin + 1) {
        text->at = *begin + strlen("\\begin{");
        environment kind = take_environment(text);
        if (kind != NO_ENVIRONMENT)
            return kind;
    }
    return NO_ENVIRONMENT;
}

bool is_latex(const source *in)
{
    const char *begin;
    span text = in->text;
    return find_environment(&begin, &text) != NO_ENVIRONMENT;
}

/* Both borrow the reader's buffer. */
static span as_number(latex_reader *r, span entry)
{
    r->plain.length = 0;
    tex_add_number(&r->plain, entry);
    return span_trim(span_of_text(&r->plain));
}

static span as_name(latex_reader *r, span entry)
{
    r->plain.length = 0;
    tex_add_name(&r->plain, entry);
    return span_trim(span_of_text(&r->plain));
}

static void add_name(tuple_builder *names, latex_reader *r, span entry)
{
    span name = as_name(r, entry);
    tuple_builder_give(names, label_string(name.at, span_length(name)));
}

/* A header has an empty corner. In a tabular it may instead have no decimals, and start with a word
 * or stand above \midrule. */
static void take_header(latex_reader *r, span *text)
{
    span rest = *text, corner = tex_take_entry(&rest);
    add_name(&r->top, r, corner);
    bool has_decimals = false;
    while (span_skip(&rest, "&")) {
        span entry = tex_take_entry(&rest);
        cell_form kind = field_kind(as_number(r, entry));
        has_decimals |= kind == CELL_DECIMAL || kind == CELL_FRACTION;
        add_name(&r->top, r, entry);
    }
    tex_skip_row_end(&rest);
    span below = rest;
    tex_skip_space(&below);
    bool is_ruled = span_find((span){rest.at, below.at}, "\\midrule") != NULL;
    r->named = r->top.length > 1 && span_is_empty(as_number(r, corner));
    bool is_header = r->named || (r->kind == TABULAR && !has_decimals &&
                                  (is_ruled || field_kind(as_number(r, corner)) == CELL_WORD));
    if (r->grid->header == EMC_HEADER_AUTO ? is_header : r->grid->header == EMC_HEADER_PRESENT) {
        r->grid->header_line = r->in->line;
        *text = below;
    } else {
        tuple_builder_clear(&r->top);
        r->named = false;
    }
    rest = *text;
    span first = tex_take_entry(&rest);
    r->named |= r->kind == TABULAR && field_kind(as_number(r, first)) == CELL_WORD;
    r->named |= r->top.length > 1 &&
                names_agree(as_name(r, first), span_of(emc_label_get_string(r->top.item[1])));
}

/* pandas gives the title of the side a row of its own, with no entries. */
static void skip_side_title(latex_reader *r, span *text)
{
    span rest = *text;
    tex_take_entry(&rest);
    while (span_skip(&rest, "&"))
        if (!span_is_empty(as_number(r, tex_take_entry(&rest))))
            return;
    tex_skip_row_end(&rest);
    *text = rest;
}

static emc_status read_row(latex_reader *r, span *text)
{
    grid *g = r->grid;
    const char *start = text->at;
    long length = -(long)r->named;
    do {
        tex_skip_space(text);
        source_advance(r->in, text->at);
        span entry = tex_take_entry(text);
        if (length++ < 0) {
            add_name(&r->side, r, entry);
            continue;
        }
        TRY(grid_reserve(g, 1, r->in));
        if (!cell_parse(grid_next(g), as_number(r, entry)))
            return fail_at(r->in, entry.at, "\"%s\" is not a number",
                           span_brief(span_trim(entry)).text);
        grid_keep_dense(g, g->rows, length - 1, r->in->line);
    } while (span_skip(text, "&"));
    tex_skip_row_end(text);
    return grid_end_row(g, length, r->in, start);
}

static emc_status read_rows(latex_reader *r, span *text)
{
    tex_skip_space(text);
    source_advance(r->in, text->at);
    if (r->kind != MATRIX)
        take_header(r, text);
    if (r->named && r->top.length > 0)
        skip_side_title(r, text);
    for (tex_skip_space(text); !span_skip(text, "\\end{"); tex_skip_space(text)) {
        if (span_is_empty(*text))
            return fail_on(r->in, r->in->line, "the matrix has no \\end");
        TRY(read_row(r, text));
    }
    tex_take_to_brace(text);
    return EMC_OK;
}

static emc_status use_names(latex_reader *r)
{
    grid *g = r->grid;
    if (r->named)
        g->row_names = tuple_builder_finish(&r->side);
    if (r->top.length == 0)
        return EMC_OK;
    if (r->top.length != g->columns + r->named)
        return fail_on(r->in, g->header_line, "the header has %ld entries, but the rows have %ld",
                       r->top.length, g->columns + r->named);
    g->column_names = tuple_new(g->columns);
    for (long j = 0; j < g->columns; j++)
        tuple_give(g->column_names, j, label_retain(r->top.item[j + r->named]));
    tuple_seal(g->column_names);
    return EMC_OK;
}

static bool drop_suffix(span *text, const char *const *suffixes)
{
    for (; *suffixes; suffixes++) {
        if (span_ends(*text, *suffixes)) {
            text->end -= strlen(*suffixes);
            return true;
        }
    }
    return false;
}

/* Whether a line ends in \begin{...} or \label{...}. */
static bool opens_formula(span line)
{
    span command = {line.end, line.end};
    while (command.at > line.at && command.at[-1] != '\\')
        command.at--;
    return (span_skip(&command, "begin{") || span_skip(&command, "label{")) &&
           tex_take_to_brace(&command).end + 1 == line.end;
}

/* Before a matrix and its bracket, the formula must start or have its equals sign. A line of plain
 * words above it starts it too. Returns whatever else stands there, or NULL. */
static const char *find_factor(span before, char newline)
{
    static const char *const looks[] = {
        "\\left(", "\\left[", "\\left\\{", "\\bigl(", "\\big(", "\\displaystyle",
        "\\,",     "\\;",     "~",         "&",       "{",      " ",
        "\t",      "\r",      "\n",        NULL};
    static const char *const starts[] = {"=", "\\approx", "$", "\\[", "\\(", NULL};
    const char *begin = before.end;
    span line;
    do {
        while (drop_suffix(&before, looks))
            continue;
        for (line.end = before.end; before.end > before.at && before.end[-1] != newline;)
            before.end--;
        line = span_trim((span){before.end, line.end});
    } while (span_starts(line, "%"));
    if (span_is_empty(line) || opens_formula(line) || drop_suffix(&line, starts))
        return NULL;
    bool is_above = memchr(line.end, newline, (size_t)(begin - line.end)) != NULL;
    bool is_words = !is_digit(*line.at) && !span_find(line, "\\") && !span_find(line, "=") &&
                    !is_one_of(line.end[-1], "+-*/(");
    return is_above && is_words ? NULL : line.at;
}

/* After a matrix, its bracket and punctuation, the formula must end, or words start on a new line.
 * Returns whatever else stands there, or NULL. */
static const char *find_operation(span rest, const latex_reader *r)
{
    static const char *const looks[] = {
        "\\right)", "\\right]", "\\right\\}", "\\right.", "\\bigr)", "\\big)", "\\nonumber",
        "\\notag",  "`",        "}",          ".",        ",",       ";",      NULL};
    static const char *const ends[] = {"$", "\\]", "\\)", NULL};
    static const char *const closings[] = {"\\end{", "\\label{", "\\tag{", "\\caption{", NULL};
    const char *end = rest.at, *second;
    for (bool is_closed = r->kind == TABULAR;;) {
        tex_skip_space(&rest);
        if (span_skip_any(&rest, closings)) {
            tex_take_to_brace(&rest);
            is_closed = true;
        } else if (span_skip_any(&rest, ends)) {
            is_closed = true;
        } else if (!span_skip_any(&rest, looks)) {
            bool is_words = !span_is_empty(rest) && is_letter(*rest.at) &&
                            memchr(end, r->in->newline, (size_t)(rest.at - end));
            if (!span_is_empty(rest) && (r->grid->no_notes || !(is_closed || is_words)))
                return rest.at;
            return find_environment(&second, &rest) == NO_ENVIRONMENT ? NULL : second;
        }
    }
}

emc_status read_latex(grid *g, source *in)
{
    span text = in->text;
    const char *begin;
    SCOPED(latex_reader_clear)
    latex_reader r = {.grid = g, .in = in, .kind = find_environment(&begin, &text)};
    if (r.kind == NO_ENVIRONMENT)
        return fail_on(in, 0, "the file holds no matrix, array or tabular environment");
    in->line = 1;
    TRY(read_rows(&r, &text));
    if (g->rows == 0 || g->columns == 0)
        return fail_at(in, begin, "the matrix has no entries");
    const char *factor =
        r.kind == TABULAR ? NULL : find_factor((span){in->text.at, begin}, in->newline);
    const char *extra = factor ? factor : find_operation(text, &r);
    if (extra)
        return hinted(in,
                      fail_at(in, extra,
                              factor ? "a factor or an operation stands before the matrix"
                                     : "an operation, text or another matrix follows the matrix"),
                      "a file holds one matrix, with no operation applied to it");
    TRY(use_names(&r));
    return grid_refuse_thousands(g, '&', in);
}
