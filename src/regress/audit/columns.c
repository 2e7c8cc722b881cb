#include "regress/audit/columns.h"

#include "base/memory.h"
#include "regress/audit/names.h"

#include <strings.h>

enum { LONGEST_NAME_LIST = 100 };

/* The first row as names. They are all empty if it is a draw. */
typedef struct {
    const span *field;
    column_name *name;
    long count;
    bool is_there;
} header_row;

static bool is_some_value(span field, const state_coordinates *C)
{
    bool found = false;
    for (long i = 0; !found && i < C->dimension; i++) {
        OWNED(emc_label_release) emc_label *value = range_read(C->range + i, field);
        found = emc_space_find(C->range[i].values, value) >= 0;
    }
    return found;
}

static bool is_written_list(span field)
{
    return span_starts(field, "[") || span_starts(field, "(");
}

/* pandas names the columns 0, 1, 2, ... unless it is told otherwise. */
static bool counts_columns(const draw_row *row)
{
    for (long j = 0; j < row->count; j++) {
        span field = row->field[j];
        long number;
        if (!span_take_count(&number, &field) || number != j || !span_is_empty(field))
            return false;
    }
    return true;
}

/* A header has a word that no state has, or is empty over the row names. NA is not a word. */
static bool is_header(const draw_row *row, const state_coordinates *C)
{
    if (row->count > 1 && span_is_empty(row->field[0]))
        return true;
    for (long j = 0; j < row->count; j++) {
        span field = row->field[j];
        if (field_kind(field) == CELL_WORD && !is_written_list(field) && !is_some_value(field, C))
            return true;
    }
    return row->count > 2 && counts_columns(row) && !is_some_value(row->field[row->count - 1], C);
}

static emc_label *header_names(const draw_row *row)
{
    emc_label *names = tuple_new(row->count);
    for (long j = 0; j < row->count; j++)
        tuple_give(names, j, label_string(row->field[j].at, span_length(row->field[j])));
    return tuple_seal(names);
}

static void header_row_clear(header_row *header)
{
    deallocate(header->name);
}

static header_row header_row_of(const draw_row *first, bool is_there)
{
    header_row header = {first->field, allocate(first->count, sizeof(column_name)), first->count,
                         is_there};
    for (long j = 0; j < first->count; j++) {
        span none = span_of("");
        header.name[j] = is_there
                             ? column_name_parse(first->field[j])
                             : (column_name){.element = none, .variable = none, .indices = none};
    }
    return header;
}

/* Of several runs side by side, the first stands for all. */
static bool is_variable(const column_name *name)
{
    return name->role == COLUMN_VARIABLE && name->run <= 1;
}

/* Case counts only if it tells two columns apart. */
static long find_named(const header_row *header, span name)
{
    for (long j = 0; header->is_there && j < header->count; j++)
        if (span_equals(header->field[j], name) ||
            (is_variable(header->name + j) && span_equals(header->name[j].element, name)))
            return j;
    for (long j = 0; header->is_there && j < header->count; j++)
        if (span_length(header->field[j]) == span_length(name) &&
            strncasecmp(header->field[j].at, name.at, (size_t)span_length(name)) == 0)
            return j;
    return -1;
}

/* The names of the variables, as far as a hint has room. */
static void hint_with_names(emc_context *ctx, const char *lead, const header_row *header)
{
    SCOPED(text_clear) text_buffer names = {0};
    for (long j = 0; j < header->count && names.length < LONGEST_NAME_LIST; j++)
        if (is_variable(header->name + j) || header->name[j].is_plain_word)
            text_printf(&names, "%s%s", names.length > 0 ? ", " : "",
                        span_brief(header->name[j].element).text);
    context_hint(ctx, "%s %s%s", lead, text_view(&names),
                 names.length >= LONGEST_NAME_LIST ? ", ..." : "");
}

static emc_status find_column(long *column, const header_row *header, span name, emc_context *ctx)
{
    span rest = name;
    long position;
    *column = find_named(header, name);
    if (*column < 0 && span_take_count(&position, &rest) && span_is_empty(rest) &&
        position <= header->count)
        *column = position - 1;
    if (*column >= 0)
        return EMC_OK;
    context_set_invalid(ctx, "there is no column \"%s\"", span_brief(name).text);
    if (header->is_there)
        hint_with_names(ctx, "the columns are", header);
    else
        context_hint(ctx, "the file has no header, so give a position from 1 to %ld",
                     header->count);
    return EMC_INVALID;
}

/* There is room for one more column than a state can have, which is enough to refuse them. */
static void choose(draw_columns *columns, long column, long dimension)
{
    columns->state[FLINT_MIN(columns->count, dimension)] = column;
    columns->count++;
}

static bool is_element_of(const column_name *name, span variable)
{
    return is_variable(name) && !span_is_empty(name->indices) &&
           span_equals(name->variable, variable);
}

/* Chooses a variable's elements in the order of their indices, and says whether it has any. R and
 * Stan write a matrix by columns, but a state lists it by rows. */
static bool choose_elements(draw_columns *columns, const header_row *header, span variable,
                            long dimension)
{
    long first = columns->count, *chosen = columns->state;
    for (long j = 0; j < header->count; j++) {
        if (!is_element_of(header->name + j, variable))
            continue;
        long place = columns->count;
        choose(columns, j, dimension);
        for (; place > first && place < dimension &&
               column_indices_compare(header->name + chosen[place - 1], header->name + j) > 0;
             place--) {
            chosen[place] = chosen[place - 1];
            chosen[place - 1] = j;
        }
    }
    return columns->count > first;
}

/* Takes the text up to the next comma outside brackets, as in "x[1,2],y", and that comma. */
static span take_name(span *list)
{
    const char *at = list->at;
    for (long depth = 0; at < list->end && (*at != ',' || depth > 0); at++)
        depth += (*at == '[') - (*at == ']');
    span name = span_trim((span){list->at, at});
    list->at = at + (at < list->end);
    return name;
}

static emc_status choose_named(draw_columns *columns, const header_row *header, span list,
                               long dimension, emc_context *ctx)
{
    while (!span_is_empty(list)) {
        span name = take_name(&list);
        if (find_named(header, name) < 0 && choose_elements(columns, header, name, dimension))
            continue;
        long column;
        TRY(find_column(&column, header, name, ctx));
        choose(columns, column, dimension);
    }
    return EMC_OK;
}

/* If the header names one of the state's coordinates, it must name them all. */
static emc_status choose_by_coordinates(draw_columns *columns, const header_row *header,
                                        const emc_label *names, emc_context *ctx)
{
    bool names_one = false;
    for (long i = 0; names && i < tuple_length(names); i++)
        names_one |= find_named(header, span_of(emc_label_get_string(tuple_item(names, i)))) >= 0;
    for (long i = 0, column; names_one && i < tuple_length(names); i++) {
        TRY(find_column(&column, header, span_of(emc_label_get_string(tuple_item(names, i))), ctx));
        choose(columns, column, tuple_length(names));
    }
    return EMC_OK;
}

static bool is_chosen(const draw_columns *columns, long column)
{
    for (long i = 0; i < columns->count; i++)
        if (columns->state[i] == column)
            return true;
    return false;
}

/* A column with a plain name such as "draw" is a variable if the state needs just that too. */
static void choose_all(draw_columns *columns, header_row *header, long dimension)
{
    long variables = 0, plain_words = 0;
    for (long j = 0; j < header->count; j++) {
        variables += is_variable(header->name + j);
        plain_words += header->name[j].is_plain_word;
    }
    bool are_needed = variables + plain_words == dimension && (plain_words < 2 || variables == 0);
    for (long j = 0; are_needed && j < header->count; j++)
        if (header->name[j].is_plain_word)
            header->name[j].role = COLUMN_VARIABLE;
    for (long j = 0; j < header->count; j++) {
        const column_name *name = header->name + j;
        if (variables > dimension)
            columns->count = variables;
        else if (is_variable(name) && span_is_empty(name->indices))
            choose(columns, j, dimension);
        else if (is_variable(name) && !is_chosen(columns, j))
            choose_elements(columns, header, name->variable, dimension);
    }
}

static emc_status require_count(emc_context *ctx, const header_row *header, long count,
                                long dimension)
{
    if (count == dimension || count == 1)
        return EMC_OK;
    context_set_invalid(ctx, "a state has %ld coordinate%s, but the draws have %ld columns",
                        dimension, dimension == 1 ? "" : "s", count);
    if (header->is_there)
        hint_with_names(ctx, "pick the state's with --columns, and the run's with --chain, from",
                        header);
    else
        context_hint(ctx, "give a row for each step; --columns picks by position, from 1");
    return EMC_INVALID;
}

/* A package's own name for it is preferred to a plain word. */
static long find_role(const draw_columns *columns, const header_row *header, column_role role)
{
    long found = -1;
    for (long j = header->count - 1; j >= 0; j--)
        if (header->name[j].role == role && !is_chosen(columns, j) &&
            (found < 0 || header->name[j].is_plain_word <= header->name[found].is_plain_word))
            found = j;
    return found;
}

/* Adds the same elements of the next run that stands beside the first, if all are there. */
static bool add_run_across(draw_columns *columns, const header_row *header)
{
    long run = columns->runs_across + 1;
    columns->state = reallocate(columns->state, run * columns->count, sizeof *columns->state);
    for (long i = 0; i < columns->count; i++) {
        const column_name *first = header->name + columns->state[i];
        long j = 0;
        while (j < header->count && !(header->name[j].run == run &&
                                      span_equals(header->name[j].element, first->element)))
            j++;
        if (first->run != 1 || j == header->count)
            return false;
        columns->state[(run - 1) * columns->count + i] = j;
    }
    return true;
}

emc_status draw_columns_init(draw_columns *columns, const draw_row *first, emc_draw_layout layout,
                             const state_coordinates *C, emc_context *ctx)
{
    SCOPED(header_row_clear) header_row header = header_row_of(first, is_header(first, C));
    *columns = (draw_columns){.header = header.is_there ? header_names(first) : NULL,
                              .may_be_header = !header.is_there && counts_columns(first),
                              .runs_across = 1,
                              .state = allocate(C->dimension + 1, sizeof *columns->state)};
    if (first->starts_with_iteration && C->dimension == 1)
        header.name[0].role = COLUMN_ITERATION;
    long run = -1;
    if (layout.chain) {
        TRY(find_column(&run, &header, span_of(layout.chain), ctx));
        header.name[run].role = COLUMN_RUN;
        header.name[run].is_plain_word = false;
    }
    if (layout.columns)
        TRY(choose_named(columns, &header, span_of(layout.columns), C->dimension, ctx));
    else
        TRY(choose_by_coordinates(columns, &header, C->names, ctx));
    if (!layout.columns && columns->count == 0)
        choose_all(columns, &header, C->dimension);
    TRY(require_count(ctx, &header, columns->count, C->dimension));
    columns->run = run >= 0 ? run : find_role(columns, &header, COLUMN_RUN);
    columns->iteration = find_role(columns, &header, COLUMN_ITERATION);
    columns->serial = find_role(columns, &header, COLUMN_SERIAL);
    while (add_run_across(columns, &header))
        columns->runs_across++;
    return EMC_OK;
}

void draw_columns_clear(draw_columns *columns)
{
    emc_label_release(columns->header);
    deallocate(columns->state);
}

bool draw_columns_repeat_header(const draw_columns *columns, const draw_row *row)
{
    for (long j = 0; columns->header && j < row->count; j++)
        if (!span_equals(row->field[j],
                         span_of(emc_label_get_string(tuple_item(columns->header, j)))))
            return false;
    return columns->header != NULL;
}
