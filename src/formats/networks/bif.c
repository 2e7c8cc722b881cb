/* The Bayesian Interchange Format, as bnlearn, pgmpy and JavaBayes write it:
 *
 *     variable wet { type discrete [ 2 ] { yes, no }; }
 *     probability ( rain ) { table 0.2, 0.8; }
 *     probability ( wet | rain ) { (yes) 0.9, 0.1; default 0.1, 0.9; }
 *
 * A `table` lists all rows at once, with the variable's own state slowest. */
#include "base/memory.h"
#include "formats/networks/network.h"
#include "formats/networks/statements.h"

bool is_bif(span bytes, const char *name)
{
    enum { HEAD_BYTES = 1 << 14 };
    span head = {bytes.at, bytes.at + FLINT_MIN(span_length(bytes), HEAD_BYTES)};
    return span_ends(span_of(name), ".bif") ||
           (span_find(head, "variable ") && span_find(head, "type discrete") &&
            span_find(head, "};"));
}

static brief variable_brief(const network *net, long i)
{
    return span_brief(span_of(emc_label_get_string(emc_space_label(net->names, i))));
}

static emc_status read_states(network_variable *v, span type, const source *in)
{
    const char *at = type.at;
    const char *close = memchr(type.at, ']', (size_t)span_length(type));
    long count;
    span names, name;
    if (!skip_keyword(&type, "discrete"))
        return fail_at(in, at, "only discrete variables can be read");
    span rest = trim_space((span){close ? close + 1 : type.end, type.end});
    if (!close || !span_skip(&type, "[") || !span_take_count(&count, &type) ||
        skip_blanks(type.at, type.end) != close || !take_bracketed(&names, &rest, '{', '}') ||
        !span_is_empty(rest))
        return fail_at(in, at, "expected a type like: discrete [ 2 ] { yes, no };");
    if (state_count(v) > 0)
        return fail_at(in, at, "the variable has two types");
    for (item_list list = item_list_of(names, count == 1); take_item(&name, &list);) {
        long before = state_count(v);
        if (span_is_empty(name) || name_set_add(&v->states, name) < before)
            return fail_at(in, name.at, "the state \"%s\" is empty, or is listed twice",
                           span_brief(name).text);
    }
    if (count != state_count(v))
        return fail_at(in, at, "the variable is said to have %ld states, but %ld are listed", count,
                       state_count(v));
    return EMC_OK;
}

static emc_status refuse_statement(span statement, const char *wanted, const source *in)
{
    return fail_at(in, statement.at, "expected %s, not \"%s\"", wanted, span_brief(statement).text);
}

/* The next statement that is no property. */
static emc_status take_content(span *statement, block_reader *r)
{
    do
        TRY(take_statement(statement, r));
    while (skip_keyword(statement, "property"));
    return EMC_OK;
}

/* A name, without its quotes. */
static emc_label *name_label(span text)
{
    span name = unquoted(text);
    return label_string(name.at, span_length(name));
}

static emc_status read_variable(network *net, span name, block_reader *r)
{
    OWNED(emc_label_release) emc_label *label = name_label(name);
    if (space_intern(net->names, label) < net->count)
        return fail_at(r->in, name.at, "the variable %s is declared twice", span_brief(name).text);
    net->variable = reserve(net->variable, &net->capacity, net->count + 1, sizeof *net->variable);
    network_variable *v = net->variable + net->count++;
    *v = (network_variable){.line = r->in->line};
    for (;;) {
        span statement;
        TRY(take_content(&statement, r));
        if (span_is_empty(statement))
            break;
        if (!skip_keyword(&statement, "type"))
            return refuse_statement(statement, "a type or a property", r->in);
        TRY(read_states(v, statement, r->in));
    }
    if (state_count(v) == 0)
        return fail_on(r->in, v->line, "the variable %s has no states", span_brief(name).text);
    return require_network_size(net, r->in);
}

/* The probability block that is being read. */
typedef struct {
    network *net;
    network_variable *v;
    long index;
    bool *is_given; /* for each row */
    span fallback;  /* the default row, if `at` is not NULL */
    long fallback_line;
} table_reader;

static void table_reader_clear(table_reader *t)
{
    deallocate(t->is_given);
}

static emc_status find_variable(long *index, const network *net, span name, const source *in)
{
    OWNED(emc_label_release) emc_label *label = name_label(name);
    *index = emc_space_find(net->names, label);
    if (*index >= 0)
        return EMC_OK;
    return fail_at(in, name.at, "no variable \"%s\" is declared before this",
                   span_brief(name).text);
}

static emc_status add_parent(table_reader *t, span name, const source *in)
{
    long parent;
    TRY(find_variable(&parent, t->net, name, in));
    bool repeats = parent == t->index;
    for (long k = 0; k < t->v->parents; k++)
        repeats |= t->v->parent[k] == parent;
    if (repeats)
        return fail_at(in, name.at, "%s comes twice in this table's heading",
                       span_brief(name).text);
    t->v->parent[t->v->parents++] = parent;
    t->v->rows *= state_count(t->net->variable + parent);
    return EMC_OK;
}

static bool is_variable(const network *net, span name)
{
    OWNED(emc_label_release) emc_label *label = name_label(name);
    return emc_space_find(net->names, label) >= 0;
}

/* "( child | parent, ... )", or the names alone. */
static emc_status read_family(table_reader *t, span header, const source *in)
{
    span family, child, parent;
    if (!take_bracketed(&family, &header, '(', ')') || !span_is_empty(header) ||
        span_is_empty(family))
        return refuse_statement(header, "( variable | parents )", in);
    const char *bar = memchr(family.at, '|', (size_t)span_length(family));
    span others = bar ? trim_space((span){bar + 1, family.end}) : family;
    item_list parents = item_list_of(others, is_variable(t->net, others));
    if (bar)
        child = trim_space((span){family.at, bar});
    else
        take_item(&child, &parents);
    TRY(find_variable(&t->index, t->net, child, in));
    t->v = t->net->variable + t->index;
    if (t->v->rows > 0)
        return fail_at(in, child.at, "%s has two tables", span_brief(child).text);
    t->v->line = in->line;
    t->v->first_row = t->net->tables.rows;
    t->v->rows = 1;
    t->v->parent = allocate(t->net->count, sizeof *t->v->parent);
    while (take_item(&parent, &parents))
        TRY(add_parent(t, parent, in));
    t->is_given = allocate(t->v->rows, sizeof *t->is_given);
    t->net->tables.rows += t->v->rows;
    t->net->tables.columns = FLINT_MAX(t->net->tables.columns, state_count(t->v));
    return EMC_OK;
}

/* "wet given rain = yes, hose = no". */
static void add_row_name(text_buffer *text, const network *net, long index, long row)
{
    const network_variable *v = net->variable + index;
    text_add(text, variable_brief(net, index).text);
    for (long k = 0, stride = v->rows; k < v->parents; k++) {
        const network_variable *parent = net->variable + v->parent[k];
        stride /= state_count(parent);
        const emc_label *state = parent->states.spellings.item[row / stride % state_count(parent)];
        text_printf(text, "%s%s = %s", k == 0 ? " given " : ", ",
                    variable_brief(net, v->parent[k]).text,
                    span_brief(span_of(emc_label_get_string(state))).text);
    }
}

static void name_row(text_buffer *text, const void *data, long row)
{
    const network *net = data;
    for (long i = 0; i < net->count; i++) {
        long place = row - net->variable[i].first_row;
        if (place >= 0 && place < net->variable[i].rows)
            add_row_name(text, net, i, place);
    }
}

static emc_status refuse_row(const table_reader *t, long row, const char *fault, long line,
                             const source *in)
{
    SCOPED(text_clear) text_buffer name = {0};
    add_row_name(&name, t->net, t->index, row);
    return fail_on(in, line, "the row for %s is %s", text_view(&name), fault);
}

/* Reads the probabilities of `count` rows from `first` on, with the row fastest. */
static emc_status read_rows(table_reader *t, span numbers, long first, long count, long line,
                            const source *in)
{
    grid *g = &t->net->tables;
    long wanted = count * state_count(t->v), k = 0;
    for (long row = first; row < first + count; row++) {
        if (t->is_given[row])
            return refuse_row(t, row, "given twice", line, in);
        t->is_given[row] = true;
    }
    span number;
    for (item_list list = item_list_of(numbers, false); take_item(&number, &list); k++) {
        if (k >= wanted)
            continue;
        TRY(grid_reserve(g, 1, in));
        TRY(source_cell(grid_next(g), in, number));
        grid_keep(g, t->v->first_row + first + k % count, k / count, line);
        const cell *c = grid_next(g) - 1;
        if (!cell_is_finite(c) || fmpz_sgn(&c->numerator) < 0)
            return fail_at(in, number.at, "%s is not a probability", span_brief(number).text);
    }
    if (k == wanted)
        return EMC_OK;
    return fail_on(in, line, "%s needs %ld probabilities here, but %ld are given",
                   variable_brief(t->net, t->index).text, wanted, k);
}

static emc_status find_row(long *row, const table_reader *t, span states, const source *in)
{
    item_list list = item_list_of(states, t->v->parents == 1);
    span name;
    long k = *row = 0;
    for (; k < t->v->parents && take_item(&name, &list); k++) {
        const network_variable *parent = t->net->variable + t->v->parent[k];
        long state = name_set_find(&parent->states, name);
        if (state < 0)
            return fail_at(in, name.at, "%s has no state \"%s\"",
                           variable_brief(t->net, t->v->parent[k]).text, span_brief(name).text);
        *row = *row * state_count(parent) + state;
    }
    if (k == t->v->parents && span_is_empty(list.rest))
        return EMC_OK;
    return fail_at(in, states.at, "a row needs a state for each parent of %s, which has %ld",
                   variable_brief(t->net, t->index).text, t->v->parents);
}

static emc_status read_entry(table_reader *t, span statement, const source *in)
{
    span states;
    long row;
    if (skip_keyword(&statement, "table"))
        return read_rows(t, statement, 0, t->v->rows, in->line, in);
    if (!t->fallback.at && skip_keyword(&statement, "default")) {
        t->fallback = statement;
        t->fallback_line = in->line;
        return EMC_OK;
    }
    if (!take_bracketed(&states, &statement, '(', ')'))
        return refuse_statement(statement, "a row (states), a table, or one default", in);
    TRY(find_row(&row, t, states, in));
    return read_rows(t, statement, row, 1, in->line, in);
}

static emc_status read_probabilities(network *net, span header, block_reader *r)
{
    SCOPED(table_reader_clear) table_reader t = {.net = net};
    TRY(read_family(&t, header, r->in));
    for (;;) {
        span statement;
        TRY(take_content(&statement, r));
        if (span_is_empty(statement))
            break;
        TRY(read_entry(&t, statement, r->in));
    }
    for (long row = 0; row < t.v->rows; row++)
        if (!t.is_given[row])
            TRY(t.fallback.at ? read_rows(&t, t.fallback, row, 1, t.fallback_line, r->in)
                              : refuse_row(&t, row, "missing", t.v->line, r->in));
    return EMC_OK;
}

static emc_status read_block(network *net, span header, block_reader *r)
{
    span statement;
    if (skip_keyword(&header, "variable"))
        return read_variable(net, header, r);
    if (skip_keyword(&header, "probability"))
        return read_probabilities(net, header, r);
    if (!skip_keyword(&header, "network"))
        return refuse_statement(header, "network, variable or probability", r->in);
    TRY(take_content(&statement, r));
    return span_is_empty(statement) ? EMC_OK : refuse_statement(statement, "a property", r->in);
}

emc_status read_bif(network *net, source *in)
{
    block_reader r = {in, in->rest.at};
    net->names = emc_space_range(0);
    net->tables = (grid){.name_law = name_row, .laws = net};
    for (;;) {
        span header;
        TRY(take_header(&header, &r));
        if (span_is_empty(header))
            break;
        TRY(read_block(net, header, &r));
    }
    if (net->count == 0)
        return fail_on(in, 0, "the network has no variables");
    for (long i = 0; i < net->count; i++)
        if (net->variable[i].rows == 0)
            return fail_on(in, net->variable[i].line, "the variable %s has no probability block",
                           variable_brief(net, i).text);
    return EMC_OK;
}
