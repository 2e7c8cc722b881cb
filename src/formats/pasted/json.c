/* A JSON object: a matrix or a list under one key, with names under others; or else a number under
 * each key. A bare JSON array is a matrix in brackets like any other. */
#include "base/utf8.h"
#include "formats/names.h"
#include "formats/read.h"

#include <yajl/yajl_parse.h>

typedef enum { ENTRIES, STATES, ROW_NAMES, COLUMN_NAMES, UNUSED } key_role;

/* As exactmc writes a chain or a distribution, and as pandas does with orient="split". */
static const struct {
    const char *key;
    key_role role;
} known_keys[] = {{"matrix", ENTRIES},      {"data", ENTRIES},    {"probs", ENTRIES},
                  {"states", STATES},       {"index", ROW_NAMES}, {"values", ROW_NAMES},
                  {"columns", COLUMN_NAMES}};

typedef struct {
    grid *grid;
    source *in;
    const char *start; /* of the text that the parser was given */
    yajl_handle parser;
    emc_status status;
    long depth;    /* of arrays and objects, the outermost included */
    key_role role; /* of the present key */
    bool was_given[UNUSED];
    long length; /* of the open row of entries, or of the list */
    tuple_builder open_list[DEEPEST_NAME + 1];
    emc_label *names[UNUSED];
    /* These make the result if no value is an array or an object. */
    tuple_builder keys, values;
    bool is_nested;
} json_reader;

static void json_reader_clear(json_reader *r)
{
    yajl_free(r->parser);
    for (long k = 0; k <= DEEPEST_NAME; k++)
        tuple_builder_clear(&r->open_list[k]);
    for (key_role role = 0; role < UNUSED; role++)
        emc_label_release(r->names[role]);
    tuple_builder_clear(&r->keys);
    tuple_builder_clear(&r->values);
}

/* Brings the source to the end of the token that the parser has just read. */
static const char *here(json_reader *r)
{
    source_advance(r->in, r->start + yajl_get_bytes_consumed(r->parser));
    return r->in->rest.at - (r->in->rest.at > r->start);
}

/* The text may be the parser's own copy, so a fault is placed by the parser's position. */
static emc_status add_entry(json_reader *r, long row, long column, span text)
{
    const char *at = here(r);
    TRY(grid_reserve(r->grid, 1, r->in));
    if (!cell_parse(grid_next(r->grid), span_trim(text)))
        return fail_at(r->in, at, "\"%s\" is not a number", span_brief(text).text);
    grid_keep_dense(r->grid, row, column, r->in->line);
    return EMC_OK;
}

static emc_status add_scalar(json_reader *r, span text, bool is_string)
{
    if (r->depth == 1) {
        tuple_builder_give(&r->values, label_string(text.at, span_length(text)));
    } else if (r->role == ENTRIES) {
        if (r->depth == 2 && r->grid->rows > 0)
            return fail_at(r->in, here(r), "expected one row of numbers in brackets here");
        return add_entry(r, r->grid->rows, r->length++, text);
    } else if (r->role != UNUSED) {
        /* exactmc writes a number as a string. At the top, all the names decide together. */
        emc_label *value = is_string && r->depth == 2 ? NULL : value_from_name(text);
        if (value && is_string && label_kind(value) != EMC_LABEL_NUMBER)
            emc_label_release(TAKE(value));
        tuple_builder_give(&r->open_list[r->depth - 2],
                           value ? value : label_string(text.at, span_length(text)));
    }
    return EMC_OK;
}

static emc_status open_array(json_reader *r)
{
    r->is_nested = true;
    if (++r->depth == 1 || r->role == UNUSED)
        return EMC_OK;
    if (r->depth == 2 && r->was_given[r->role])
        return fail_at(r->in, here(r), "this list gives the %s a second time",
                       r->role == ENTRIES ? "numbers" : "names");
    r->was_given[r->role] = true;
    if (r->role == ENTRIES && (r->depth > 3 || r->length > 0))
        return fail_at(r->in, here(r), "expected a number here, not another bracket");
    if (r->depth - 2 > DEEPEST_NAME)
        return fail_at(r->in, here(r), "this name is nested too deeply");
    return EMC_OK;
}

static emc_status close_array(json_reader *r)
{
    long depth = r->depth--, length = r->length;
    r->length = 0;
    if (r->role == ENTRIES && (depth == 3 || r->grid->rows == 0))
        return length > 0 ? grid_end_row(r->grid, length, r->in, here(r))
                          : fail_at(r->in, here(r), "there are no numbers in these brackets");
    if (r->role == ENTRIES || r->role == UNUSED)
        return EMC_OK;
    emc_label *list = tuple_builder_finish(&r->open_list[depth - 2]);
    if (depth == 2)
        r->names[r->role] = list;
    else
        tuple_builder_give(&r->open_list[depth - 3], list);
    return EMC_OK;
}

static emc_status open_object(json_reader *r)
{
    if (++r->depth > 2 && r->role != UNUSED)
        return fail_at(r->in, here(r), "expected a number or a name here, not an object");
    r->is_nested |= r->depth > 1;
    r->role = UNUSED;
    return EMC_OK;
}

/* The parser goes on while its callbacks return true. */
static int go_on(void *reader, emc_status status)
{
    return (((json_reader *)reader)->status = status) == EMC_OK;
}

static int on_null(void *r)
{
    return go_on(r, add_scalar(r, span_of("null"), false));
}

static int on_boolean(void *r, int truth)
{
    return go_on(r, add_scalar(r, span_of(truth ? "true" : "false"), false));
}

static int on_number(void *r, const char *text, size_t length)
{
    return go_on(r, add_scalar(r, (span){text, text + length}, false));
}

static int on_string(void *reader, const unsigned char *bytes, size_t length)
{
    json_reader *r = reader;
    span text = {(const char *)bytes, (const char *)bytes + length};
    if (find_non_utf8(text.at, text.end))
        return go_on(r, fail_at(r->in, here(r), "an escape in this string is no character"));
    return go_on(r, add_scalar(r, text, true));
}

static int on_key(void *reader, const unsigned char *bytes, size_t length)
{
    json_reader *r = reader;
    span key = {(const char *)bytes, (const char *)bytes + length};
    if (r->depth > 1)
        return true;
    tuple_builder_give(&r->keys, label_string(key.at, (long)length));
    r->role = UNUSED;
    for (size_t k = 0; k < sizeof known_keys / sizeof *known_keys; k++)
        if (span_is(key, known_keys[k].key))
            r->role = known_keys[k].role;
    return true;
}

static int on_object(void *r)
{
    return go_on(r, open_object(r));
}

static int on_object_end(void *r)
{
    ((json_reader *)r)->depth--;
    return true;
}

static int on_array(void *r)
{
    return go_on(r, open_array(r));
}

static int on_array_end(void *r)
{
    return go_on(r, close_array(r));
}

static emc_status parse(json_reader *r)
{
    span text = r->in->rest;
    if (yajl_parse(r->parser, (const unsigned char *)text.at, span_length(text)) ==
        yajl_status_ok) {
        if (yajl_complete_parse(r->parser) == yajl_status_ok)
            return EMC_OK;
        return fail_at(r->in, text.end, "the file ends before its JSON is complete");
    }
    TRY(r->status);
    unsigned char *cause = yajl_get_error(r->parser, 0, NULL, 0);
    context_set_invalid(r->in->ctx, "the JSON is malformed (%.*s)",
                        (int)strcspn((char *)cause, "\n"), cause);
    yajl_free_error(r->parser, cause);
    source_place(r->in, here(r));
    return EMC_INVALID;
}

static emc_status use_keys_as_names(json_reader *r)
{
    grid *g = r->grid;
    for (g->columns = 1; g->rows < r->values.length; g->rows++) {
        span text = span_of(emc_label_get_string(r->values.item[g->rows]));
        if (field_kind(span_trim(text)) == CELL_WORD)
            return fail_on(r->in, 0, "the value of %s is not a number",
                           label_brief(r->keys.item[g->rows]).text);
        TRY(grid_add_field(g, g->rows, 0, span_trim(text), r->in));
    }
    g->row_names = tuple_builder_finish(&r->keys);
    return EMC_OK;
}

static emc_status use_names(emc_label **names, const emc_label *list, long count, const char *side,
                            const source *in)
{
    if (!list)
        return EMC_OK;
    if (tuple_length(list) != count)
        return fail_on(in, 1, "there are %ld names for %ld %s", tuple_length(list), count, side);
    *names = names_from_labels(list);
    return EMC_OK;
}

static emc_status use_known_keys(json_reader *r)
{
    grid *g = r->grid;
    emc_label *states = r->names[STATES], *rows = states ? states : r->names[ROW_NAMES];
    if (rows && g->rows == 1 && tuple_length(rows) == g->columns && !r->names[COLUMN_NAMES])
        grid_transpose(g); /* a list with names is a column */
    TRY(use_names(&g->row_names, rows, g->rows, "rows", r->in));
    TRY(use_names(&g->column_names, r->names[COLUMN_NAMES], g->columns, "columns", r->in));
    g->header_line = 1;
    /* Strings stand for numbers if they all can; otherwise each state is what it is written as. */
    for (long i = 0; states && !g->column_names && i < g->rows; i++) {
        if (label_kind(tuple_item(states, i)) != EMC_LABEL_STRING)
            continue;
        OWNED(emc_label_release) emc_label *value = value_from_name(name_at(states, i));
        if (!value || label_kind(value) != EMC_LABEL_NUMBER)
            return set_states(g, states, r->in);
    }
    return EMC_OK;
}

/* Whether the text starts with these characters, with any white space among them. */
static bool opens_with(span text, const char *wanted)
{
    for (; *wanted; wanted++) {
        while (text.at < text.end && (is_blank(*text.at) || *text.at == '\n'))
            text.at++;
        if (text.at == text.end || *text.at++ != *wanted)
            return false;
    }
    return true;
}

/* Without the comment lines and Markdown's fences that pasting leaves around it. */
static span bare_text(source in)
{
    static const char *const marks[] = {"//", "```", NULL};
    span text = in.rest;
    for (span line; source_next_content(&line, &in, "#");) {
        text.at = line.at;
        if (!span_skip_any(&line, marks))
            break;
    }
    while (text.end > text.at && is_one_of(text.end[-1], "` \t\r\n"))
        text.end--;
    return text;
}

bool is_json(const source *in)
{
    span text = bare_text(*in);
    return opens_with(text, "{\"") || opens_with(text, "[{\"");
}

emc_status read_json(grid *g, source *in)
{
    static const yajl_callbacks callbacks = {on_null,       on_boolean, NULL,        NULL,
                                             on_number,     on_string,  on_object,   on_key,
                                             on_object_end, on_array,   on_array_end};
    span text = bare_text(*in);
    if (!is_json(in) && !opens_with(text, "{"))
        return read_bracketed(g, in);
    in->line = 1;
    source_advance(in, text.at);
    in->rest = text;
    SCOPED(json_reader_clear)
    json_reader r = {.grid = g, .in = in, .start = in->rest.at, .role = UNUSED};
    r.parser = yajl_alloc(&callbacks, NULL, &r);
    TRY(parse(&r));
    if (r.is_nested ? !r.was_given[ENTRIES] : r.values.length == 0)
        return hinted(in, fail_on(in, 1, "this JSON has no list named \"matrix\" at its top"),
                      "write {\"matrix\": [[...], ...], \"states\": [...]}; in pandas, use "
                      "to_json(orient=\"split\")");
    TRY(r.is_nested ? use_known_keys(&r) : use_keys_as_names(&r));
    return grid_refuse_thousands(g, ',', in);
}
