/* An edge list: a table whose header names the columns from, to and probability. */
#include "formats/names.h"

#include "base/memory.h"
#include "formats/read.h"
#include "formats/text/fields.h"

#include <math.h>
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
    static const char *const rate[] = {"rate", "intensity", NULL};
    columns->from = find_column(header, from);
    columns->to = find_column(header, to);
    columns->weight = find_column(header, probability);
    if (columns->weight < 0)
        columns->weight = find_column(header, weight);
    if (columns->weight < 0)
        columns->weight = find_column(header, rate);
    /* A title such as "probability from row to column" has other words in between. */
    return columns->from >= 0 && columns->to >= 0 && columns->weight >= 0 &&
           (columns->delimiter != ' ' || header->count <= 4);
}

/* Leaves the source after the header. */
static bool find_header(edge_columns *columns, field_list *header, source *in)
{
    span line;
    for (long k = 0; k < HEADER_WITHIN_LINES && next_table_line(&line, in); k++) {
        for (const char *d = DELIMITERS; *d && span_length(line) < LONGEST_HEADER; d++) {
            columns->delimiter = *d;
            split_fields(header, line, *d);
            /* The last column may have no name, if it holds those of the rows. */
            columns->count =
                header->count + (*d != ' ' && (line.end[-1] == *d || span_ends(line, "\"\"")));
            if (match_header(columns, header))
                return true;
        }
    }
    return false;
}

/* Whether a line is a state's row of a matrix: it starts with the state's name, and has a number
 * for each of `size` states; or it has only those, and they sum to about 1. */
static bool is_matrix_row(const field_list *row, span name, long size)
{
    long first = row->count - size;
    double sum = 0;
    for (long j = FLINT_MAX(first, 0); j < row->count; j++) {
        cell c;
        if (!cell_parse(&c, row->text[j]))
            return false;
        sum += cell_is_finite(&c) ? fabs(cell_approximate(&c)) : INFINITY;
        cell_clear(&c);
    }
    if (first > 0 && !span_is_empty(row->text[first - 1]))
        return span_equals(row->text[first - 1], name);
    return first >= 0 && fabs(sum - 1) < 0.02;
}

/* The states of a matrix may be named i, j and x, or from, to and p. Then it has a row for each of
 * the last names of the header, in turn. */
static bool is_matrix(const field_list *header, char delimiter, source in)
{
    SCOPED(field_list_clear) field_list row = {0};
    long size = 0;
    span line;
    for (source ahead = in; size <= header->count && next_table_line(&line, &ahead);) {
        split_fields(&row, line, delimiter);
        size += row.count > 1;
    }
    for (long j = header->count - size; j >= 0 && next_table_line(&line, &in); j++) {
        split_fields(&row, line, delimiter);
        if (size < 3 || !is_matrix_row(&row, header->text[j], size))
            return false;
        if (j + 1 == header->count)
            return true;
    }
    return false;
}

bool is_edge_list(const source *in)
{
    SCOPED(field_list_clear) field_list header = {0};
    edge_columns columns;
    source ahead = *in;
    return find_header(&columns, &header, &ahead) && !is_matrix(&header, columns.delimiter, ahead);
}

static emc_status read_edge(grid *g, name_set *names, const field_list *fields,
                            const edge_columns *columns, const source *in)
{
    /* R prints row names with no header above them. */
    long shift = columns->delimiter == ' ' && fields->count == columns->count + 1;
    long last = FLINT_MAX(columns->weight, FLINT_MAX(columns->from, columns->to));
    if (fields->count <= last || fields->count > columns->count + shift)
        return fail_on(in, in->line, "this line has %ld %s, but the header has %ld", fields->count,
                       fields->count == 1 ? "field" : "fields", columns->count);
    const span *field = fields->text + shift;
    if (span_is_empty(field[columns->to]) && names_total(fields->text[0]))
        return EMC_OK;
    if (span_is_empty(field[columns->from]) || span_is_empty(field[columns->to]))
        return fail_on(in, in->line, "a state has no name");
    TRY(grid_reserve(g, 1, in));
    TRY(source_cell(grid_next(g), in, field[columns->weight]));
    SCOPED(text_clear) text_buffer buffer = {0};
    long i = name_set_add(names, unescape_field(&buffer, field[columns->from], columns->delimiter));
    long j = name_set_add(names, unescape_field(&buffer, field[columns->to], columns->delimiter));
    grid_keep(g, i, j, in->line);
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
static void order_states(grid *g, const name_set *names)
{
    long n = names->spellings.length;
    bool are_numbers = true;
    for (long i = 0; i < n; i++)
        are_numbers &= label_kind(emc_space_label(names->keys, i)) == EMC_LABEL_NUMBER;
    OWNED(deallocate) ranked_name *ranked = allocate(n, sizeof *ranked);
    for (long i = 0; i < n; i++) {
        ranked[i].name = i;
        ranked[i].key = are_numbers ? label_view_number(emc_space_label(names->keys, i))
                                    : (fmpq){g->count + i, 1};
    }
    for (long k = g->count - 1; !are_numbers && k >= 0; k--)
        ranked[g->cells[k].row].key.num = k;
    qsort(ranked, (size_t)n, sizeof *ranked, compare_ranks);
    OWNED(deallocate) long *order = allocate(2 * n, sizeof(long));
    long *state_of = order + n;
    for (long i = 0; i < n; i++) {
        order[i] = ranked[i].name;
        state_of[order[i]] = i;
    }
    for (cell *c = g->cells; c < g->cells + g->count; c++) {
        c->row = (int32_t)state_of[c->row];
        c->column = (int32_t)state_of[c->column];
    }
    g->rows = g->columns = n;
    g->seen.out_of_order = true;
    g->states = name_set_states(names, order);
}

/* A note is a single field, and may only come last. */
static bool only_notes_follow(source in, char delimiter)
{
    SCOPED(field_list_clear) field_list fields = {0};
    for (span line; fields.count <= 1 && next_table_line(&line, &in);)
        split_fields(&fields, line, delimiter);
    return fields.count <= 1;
}

emc_status read_edge_list(grid *g, source *in)
{
    SCOPED(field_list_clear) field_list fields = {0};
    SCOPED(name_set_clear) name_set names = {0};
    edge_columns columns;
    if (!g->for_chain)
        return fail_on(in, 0, "an edge list can only be read as a chain");
    if (!find_header(&columns, &fields, in))
        return fail_on(in, 0, "an edge list needs a header such as from,to,probability");
    for (span line; next_table_line(&line, in);) {
        split_fields(&fields, line, columns.delimiter);
        if (fields.count == 1 && only_notes_follow(*in, columns.delimiter))
            break;
        TRY(read_edge(g, &names, &fields, &columns, in));
    }
    if (g->count == 0)
        return fail_on(in, in->line, "the edge list has no edges");
    TRY(grid_refuse_thousands(g, columns.delimiter, in));
    name_set_note_twins(&names, in);
    order_states(g, &names);
    return EMC_OK;
}
