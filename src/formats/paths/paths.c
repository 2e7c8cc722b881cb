/* The paths in a file: one on each line, or one down a column, which another may cut into several.
 */
#include "formats/paths/words.h"

#include "base/memory.h"

/* The paths, with the number of its word in place of each state. */
typedef struct {
    tuple_builder *path;
    long count, capacity;
    bool *is_used; /* for each name */
} path_list;

static void path_list_clear(path_list *list)
{
    for (long k = 0; k < list->count; k++)
        tuple_builder_clear(list->path + k);
    deallocate(list->path);
    deallocate(list->is_used);
}

static long open_path(path_list *list)
{
    list->path = reserve(list->path, &list->capacity, list->count + 1, sizeof *list->path);
    list->path[list->count] = (tuple_builder){0};
    return list->count++;
}

static void extend_path(path_list *list, long k, long word)
{
    list->is_used[word] = true;
    tuple_builder_give(list->path + k, label_small(word));
}

static emc_status fail_gap(const word_table *t, long i)
{
    return hinted(t->in, fail_on(t->in, t->line[i].number, "a state is missing inside a path"),
                  "cut the path in two there, so that no step is counted across the gap; a state "
                  "named NA needs quotes");
}

static emc_status read_across(path_list *list, const word_table *t, path_layout layout)
{
    for (long i = layout.has_header; i < t->lines; i++) {
        long j = layout.has_index;
        while (j < t->line[i].count && word_at(t, i, j) < 0)
            j++;
        for (long k = j < t->line[i].count ? open_path(list) : 0; j < t->line[i].count; j++) {
            if (word_at(t, i, j) < 0)
                return fail_gap(t, i);
            extend_path(list, k, word_at(t, i, j));
        }
    }
    return EMC_OK;
}

static void note_twins(const word_table *t, const bool *is_used)
{
    SCOPED(name_set_clear) name_set used = {0};
    for (long word = 0; word < t->names.spellings.length; word++)
        if (is_used[word])
            name_set_add(&used, word_text(t, word));
    name_set_note_twins(&used, t->in);
}

/* Each plus 1: the index of a path, and the first line on which it had no state. */
typedef struct {
    long path, gap;
} path_place;

/* `by` is the column that tells the paths apart, or -1. */
static emc_status read_down(path_list *list, const word_table *t, long first, long column, long by)
{
    OWNED(deallocate) path_place *group = allocate(t->names.spellings.length, sizeof *group);
    OWNED(deallocate) bool *is_key = allocate(t->names.spellings.length, sizeof *is_key);
    for (long i = first; i < t->lines; i++) {
        long word = word_at(t, i, column), key = by < 0 ? 0 : word_at(t, i, by);
        if (key < 0)
            return fail_on(t->in, t->line[i].number, "this line does not say whose path it is on");
        if (word < 0 && group[key].path > 0 && group[key].gap == 0)
            group[key].gap = i + 1;
        if (word < 0)
            continue;
        if (group[key].gap > 0)
            return fail_gap(t, group[key].gap - 1);
        if (group[key].path == 0)
            group[key].path = open_path(list) + 1;
        extend_path(list, group[key].path - 1, word);
        is_key[key] = true;
    }
    note_twins(t, is_key);
    return EMC_OK;
}

/* A spreadsheet saves an empty cell of a lone column as an empty line, and people put one between
 * paths. Either way no step crosses it, unless all the lines are spaced so. */
static emc_status refuse_empty_line(const word_table *t, long first)
{
    long gap = 0;
    bool is_spaced = true;
    for (long i = t->lines - 1; i > first; i--) {
        gap = t->line[i].follows_blank ? t->line[i - 1].number + 1 : gap;
        is_spaced &= t->line[i].follows_blank;
    }
    if (gap == 0 || is_spaced)
        return EMC_OK;
    return hinted(t->in,
                  fail_on(t->in, gap, "an empty line may be a missing state, or the end of a path"),
                  "delete it if the path goes on; else write each path on a line of its own");
}

static emc_status find_column(long *column, const word_table *t, path_layout layout,
                              const char *name)
{
    enum { LONGEST_LIST = 150 };
    SCOPED(text_clear) text_buffer names = {0};
    for (long j = 0; j < t->line[0].count; j++) {
        span title = word_text(t, word_at(t, 0, j));
        *column = j + layout.header_lag;
        if (span_equals(title, span_of(name)))
            return EMC_OK;
        if (names.length < LONGEST_LIST)
            text_printf(&names, "%s\"%s\"", j > 0 ? ", " : "", span_brief(title).text);
    }
    return hinted(t->in,
                  fail_on(t->in, t->line[0].number, "no column is named \"%s\"",
                          span_brief(span_of(name)).text),
                  "the header has %s", text_view(&names));
}

static emc_status read_named_column(path_list *list, const word_table *t, path_layout layout,
                                    const emc_path_options *options)
{
    long column, by = -1;
    TRY(find_column(&column, t, layout, options->column));
    if (options->by)
        TRY(find_column(&by, t, layout, options->by));
    for (long i = 1; i < t->lines; i++)
        if (t->line[i].count > t->line[0].count + layout.header_lag)
            return fail_on(t->in, t->line[i].number, "this line has more fields than the header");
    return read_down(list, t, 1, column, by);
}

static emc_status read_paths(path_list *list, const word_table *t, const emc_path_options *options)
{
    path_layout layout;
    TRY(find_path_layout(&layout, t, options));
    long widest = layout.has_header ? t->widest : FLINT_MAX(t->widest, t->line[0].count);
    if (widest == 1)
        TRY(refuse_empty_line(t, layout.has_header));
    if (options->column)
        TRY(read_named_column(list, t, layout, options));
    else if (widest <= layout.has_index + 1)
        TRY(read_down(list, t, layout.has_header, layout.has_index, -1));
    else
        TRY(read_across(list, t, layout));
    return list->count > 0 ? EMC_OK : fail_on(t->in, 0, "the file holds no path");
}

/* As value_from_name, but R's 1e+05 and NumPy's 1.0e+00 are numbers too. */
static emc_label *value_of(span name)
{
    if (!span_find(name, "e+") && !span_find(name, "e-"))
        return value_from_name(name);
    emc_label *value = is_digit(*name.at) || *name.at == '-' ? take_literal(&name) : NULL;
    if (!span_is_empty(name))
        emc_label_release(TAKE(value));
    return value;
}

/* The state for each name that is used: its value if all have one, and otherwise the string. */
static void find_states(tuple_builder *states, const word_table *t, const bool *is_used)
{
    long other = -1; /* the first that has none */
    bool has_numbers = false;
    for (long word = 0; word < t->names.spellings.length; word++) {
        emc_label *value = is_used[word] ? value_of(word_text(t, word)) : NULL;
        other = other < 0 && is_used[word] && !value ? word : other;
        has_numbers |= value && label_kind(value) == EMC_LABEL_NUMBER;
        tuple_builder_give(states, value ? value : label_small(0));
    }
    if (other >= 0 && has_numbers)
        context_note(t->in->ctx, "%s: \"%s\" is no number, so all the states were read as strings",
                     t->in->name, span_brief(word_text(t, other)).text);
    for (long word = 0; other >= 0 && word < states->length; word++) {
        emc_label_release(states->item[word]);
        states->item[word] = label_retain(t->names.spellings.item[word]);
    }
}

static emc_label *name_paths(path_list *list, const word_table *t)
{
    SCOPED(tuple_builder_clear) tuple_builder states = {0};
    find_states(&states, t, list->is_used);
    emc_label *paths = tuple_new(list->count);
    for (long k = 0; k < list->count; k++) {
        tuple_builder *path = list->path + k;
        for (long i = 0; i < path->length; i++)
            path->item[i] = label_retain(states.item[label_small_value(path->item[i])]);
        tuple_give(paths, k, tuple_builder_finish(path));
        tuple_item(paths, k)->lists_states = true;
    }
    return tuple_seal(paths);
}

emc_status emc_load_paths_text(emc_label **paths, const char *text, size_t length, const char *name,
                               const emc_path_options *options, emc_context *ctx)
{
    emc_path_options chosen = options ? *options : (emc_path_options){0};
    if (!paths || !text || !name)
        return fail(ctx, "the result, the text and its name must not be NULL");
    if ((unsigned)chosen.header > EMC_HEADER_ABSENT)
        return fail(ctx, "%d is not an emc_header", (int)chosen.header);
    if ((chosen.by && !chosen.column) || (chosen.column && chosen.header == EMC_HEADER_ABSENT))
        return fail(ctx, "`by` needs `column`, and both name columns of a header");
    source in;
    SCOPED(word_table_clear) word_table t = {0};
    TRY(source_init(&in, (span){text, text + length}, name, ctx));
    TRY(word_table_read(&t, &in, &chosen));
    SCOPED(path_list_clear)
    path_list list = {.is_used = allocate(t.names.spellings.length, sizeof(bool))};
    TRY(read_paths(&list, &t, &chosen));
    note_twins(&t, list.is_used);
    *paths = name_paths(&list, &t);
    return EMC_OK;
}

emc_status emc_load_paths(emc_label **paths, const char *path, const emc_path_options *options,
                          emc_context *ctx)
{
    if (!path)
        return fail(ctx, "the path must not be NULL");
    SCOPED(text_clear) text_buffer bytes = {0};
    TRY(read_data_file(&bytes, path, ctx));
    return emc_load_paths_text(paths, text_view(&bytes), (size_t)bytes.length, data_file_name(path),
                               options, ctx);
}
