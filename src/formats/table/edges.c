/* An edge list: a table whose header names the columns from, to and probability. */
#include "formats/names.h"

#include "base/memory.h"
#include "formats/text/fields.h"

#include <stdlib.h>

enum { HEADER_WITHIN_LINES = 20, LONGEST_HEADER = 1000 };

typedef struct {
    char delimiter;
    long count, from, to, weight; /* of the fields */
} edge_columns;

static long find_column(const field_list *header, const char *const *names)
{
    for (long j = 0; j < header->count; j++)
        if (span_is_among(header->text[j], names))
            return j;
    return -1;
}

static bool match_header(edge_columns *columns, const field_list *header)
{
    static const char *const from[] = {"from",       "source",     "src",   "origin",  "t0",
                                       "from_state", "from state", "state", "current", "var1",
                                       "row",        "i",          NULL};
    static const char *const to[] = {
        "to",         "target",     "dst",  "dest", "destination", "t1",     "to_state", "to state",
        "next_state", "next state", "next", "var2", "col",         "column", "j",        NULL};
    static const char *const probability[] = {"probability", "prob", "p", "pr", NULL};
    static const char *const weight[] = {"weight", "count", "freq", "frequency", "value",
                                         "data",   "n",     "x",    NULL};
    columns->count = header->count;
    columns->from = find_column(header, from);
    columns->to = find_column(header, to);
    columns->weight = find_column(header, probability);
    if (columns->weight < 0)
        columns->weight = find_column(header, weight);
    /* A title such as "probability from row to column" has other words in between. */
    return columns->from >= 0 && columns->to >= 0 && columns->weight >= 0 &&
           (columns->delimiter != ' ' || header->count <= 4);
}

/* Leaves the source after the header. */
static bool find_header(edge_columns *columns, source *in)
{
    field_list header = {0};
    bool found = false;
    span line;
    for (long k = 0; k < HEADER_WITHIN_LINES && !found && next_table_line(&line, in); k++) {
        for (const char *d = DELIMITERS; *d && !found && span_length(line) < LONGEST_HEADER; d++) {
            columns->delimiter = *d;
            split_fields(&header, line, *d);
            found = match_header(columns, &header);
        }
    }
    field_list_clear(&header);
    return found;
}

bool is_edge_list(const source *in)
{
    edge_columns columns;
    source ahead = *in;
    return find_header(&columns, &ahead);
}

static emc_status read_edge(grid *s, name_set *names, const field_list *fields,
                            const edge_columns *columns, const source *in)
{
    /* R prints row names with no header above them. */
    long shift = columns->delimiter == ' ' && fields->count == columns->count + 1;
    long last = FLINT_MAX(columns->weight, FLINT_MAX(columns->from, columns->to));
    if (fields->count <= last || fields->count > columns->count + shift)
        return fail_on(in, in->line, "this line has %ld %s, but the header has %ld", fields->count,
                       fields->count == 1 ? "field" : "fields", columns->count);
    const span *field = fields->text + shift;
    if (names_total(fields->text[0]) && span_is_empty(field[columns->to]))
        return EMC_OK;
    if (span_is_empty(field[columns->from]) || span_is_empty(field[columns->to]))
        return fail_on(in, in->line, "a state has no name");
    emc_status status = grid_reserve(s, 1, in);
    if (!status)
        status = source_cell(grid_next(s), in, field[columns->weight]);
    if (status)
        return status;
    long from = name_set_add(names, field[columns->from]);
    grid_keep(s, from, name_set_add(names, field[columns->to]), in->line);
    return EMC_OK;
}

typedef struct {
    fmpq key; /* a shallow copy */
    long name;
} ranked_name;

static int compare_ranks(const void *a, const void *b)
{
    return fmpq_cmp(&((const ranked_name *)a)->key, &((const ranked_name *)b)->key);
}

/* Numbers ascend. Other names come in the order in which they are first left, which is the order
 * of the rows if the list was written from a matrix. */
static void order_states(grid *s, const name_set *names)
{
    long n = names->count;
    ranked_name *ranked = allocate(n, sizeof *ranked);
    for (long i = 0; i < n; i++) {
        ranked[i].name = i;
        ranked[i].key = names->has_text ? (fmpq){s->count + i, 1}
                                        : label_view_number(emc_space_label(names->keys, i));
    }
    for (long k = s->count - 1; names->has_text && k >= 0; k--)
        ranked[s->cells[k].row].key.num = k;
    qsort(ranked, (size_t)n, sizeof *ranked, compare_ranks);
    long *order = allocate(2 * n, sizeof(long)), *state_of = order + n;
    for (long i = 0; i < n; i++) {
        order[i] = ranked[i].name;
        state_of[order[i]] = i;
    }
    for (cell *c = s->cells; c < s->cells + s->count; c++) {
        c->row = (int32_t)state_of[c->row];
        c->column = (int32_t)state_of[c->column];
    }
    s->rows = s->columns = n;
    s->seen.out_of_order = true;
    s->states = name_set_states(names, order);
    deallocate(order);
    deallocate(ranked);
}

/* A note is a single field, and may only come last. */
static bool only_notes_follow(source in, char delimiter)
{
    field_list fields = {0};
    for (span line; fields.count <= 1 && next_table_line(&line, &in);)
        split_fields(&fields, line, delimiter);
    bool only_notes = fields.count <= 1;
    field_list_clear(&fields);
    return only_notes;
}

emc_status read_edge_list(grid *s, source *in)
{
    edge_columns columns = {0};
    find_header(&columns, in);
    field_list fields = {0};
    name_set names;
    name_set_init(&names);
    emc_status status = EMC_OK;
    for (span line; !status && next_table_line(&line, in);) {
        split_fields(&fields, line, columns.delimiter);
        if (fields.count == 1 && only_notes_follow(*in, columns.delimiter))
            break;
        status = read_edge(s, &names, &fields, &columns, in);
    }
    if (!status && s->count == 0)
        status = fail_on(in, in->line, "the edge list has no edges");
    if (!status)
        status = grid_refuse_thousands(s, columns.delimiter, in);
    if (!status) {
        name_set_note_twins(&names, in);
        order_states(s, &names);
    }
    field_list_clear(&fields);
    name_set_clear(&names);
    return status;
}
