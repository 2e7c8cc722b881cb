/* Telling a header and an index from the paths. States may be any words, so this goes by what R and
 * pandas write, and by whether a word comes again. Where that leaves doubt, it asks. */
#include "formats/paths/words.h"

#include "base/memory.h"

static bool is_number(const word_table *t, long word)
{
    return word >= 0 && field_kind(word_text(t, word)) <= CELL_FRACTION;
}

/* Whether the word is a stem and then a count. */
static bool split_numbered(span *stem, long *count, span word)
{
    *stem = word;
    while (stem->end > stem->at && is_digit(stem->end[-1]))
        stem->end--;
    return span_take_count(count, &(span){stem->end, word.end});
}

static bool is_count(const word_table *t, long word, long count)
{
    span stem;
    long found;
    return split_numbered(&stem, &found, word_text(t, word)) && span_is_empty(stem) &&
           found == count;
}

/* Whether the words of the first line, from `first` on, number the times of a path: V1, V2, ... */
static bool numbers_times(const word_table *t, long first)
{
    static const char *const stems[] = {"",      "V",    "X",     "t",   "X_",   "t_", "time",
                                        "time_", "step", "step_", "day", "day_", NULL};
    span stem, other;
    long start, count;
    if (t->line[0].count < first + 2 ||
        !split_numbered(&stem, &start, word_text(t, word_at(t, 0, first))) || start > 1 ||
        !span_is_among(stem, stems))
        return false;
    for (long j = first; j < t->line[0].count; j++)
        if (!split_numbered(&other, &count, word_text(t, word_at(t, 0, j))) ||
            !span_equals(other, stem) || count != start + j - first)
            return false;
    return true;
}

/* What the lines after the first hold, from some column on. */
typedef struct {
    bool *occurs; /* for each name */
    bool has_words;
    long longest; /* name */
} body;

static void body_clear(body *b)
{
    deallocate(b->occurs);
}

static body survey(const word_table *t, long first_line, long first_column)
{
    body b = {allocate(t->names.spellings.length, sizeof(bool)), false, 0};
    for (long i = first_line; i < t->lines; i++)
        for (long j = first_column; j < t->line[i].count; j++)
            if (word_at(t, i, j) >= 0)
                b.occurs[word_at(t, i, j)] = true;
    for (long word = 0; word < t->names.spellings.length; word++)
        if (b.occurs[word]) {
            b.has_words |= !is_number(t, word);
            b.longest = FLINT_MAX(b.longest, span_length(word_text(t, word)));
        }
    return b;
}

/* Whether the lines from `first` on start with 0, 1, 2, ... or 1, 2, 3, ..., and these are no
 * states: most of them stand nowhere else, or several do beside one other column. */
static bool has_counting_index(const word_table *t, long first, long fewest)
{
    if (t->lines - first < fewest || t->widest < 2)
        return false;
    long start = is_count(t, word_at(t, first, 0), 1), absent = 0;
    for (long i = first; i < t->lines; i++)
        if (!is_count(t, word_at(t, i, 0), start + i - first))
            return false;
    SCOPED(body_clear) body b = survey(t, first, 1);
    for (long i = first; i < t->lines; i++)
        absent += !b.occurs[word_at(t, i, 0)];
    return 2 * absent > t->lines - first || (t->widest == 2 && absent >= 2);
}

static bool rows_are_numbered(const word_table *t)
{
    for (long i = 1; i < t->lines; i++)
        if (!is_count(t, word_at(t, i, 0), i))
            return false;
    return true;
}

/* Whether each line after the first starts with a quoted word of its own, and goes on. */
static bool rows_are_named(const word_table *t)
{
    OWNED(deallocate) bool *seen = allocate(t->names.spellings.length, sizeof *seen);
    for (long i = 1; i < t->lines; i++) {
        long word = word_at(t, i, 0);
        if (word < 0 || seen[word] || t->line[i].count < 2 || !t->line[i].starts_quoted)
            return false;
        seen[word] = true;
    }
    return true;
}

/* R's write.table: the header is one word short, and each row starts with its number or name. */
static bool header_lags(const word_table *t)
{
    bool is_default = numbers_times(t, 0) || is_column_title(word_text(t, word_at(t, 0, 0)));
    return t->widest == t->line[0].count + 1 &&
           (rows_are_numbered(t) || (is_default && rows_are_named(t)));
}

typedef enum { IS_PATH, IS_HEADER, IS_DOUBTFUL } first_line_kind;

/* pandas numbers its columns from 0, which a path may do too. */
static bool counts_from_zero(const word_table *t)
{
    long width = t->line[0].count;
    return t->lines > 1 && is_count(t, word_at(t, 0, 0), 0) && t->widest <= width &&
           (width == 1 || numbers_times(t, 0));
}

static first_line_kind judge_counts(const word_table *t, const body *b, long absent)
{
    long width = t->line[0].count;
    if (!counts_from_zero(t))
        return IS_PATH;
    if (t->has_floats && !t->has_other_numbers)
        return IS_HEADER;
    if (absent == width ? b->has_words : absent >= 3 && 2 * absent >= width)
        return IS_HEADER;
    if (width > 1 && t->delimiter == ' ')
        return IS_PATH;
    return width > 2 || absent == width ? IS_DOUBTFUL : IS_PATH;
}

static first_line_kind judge_first_line(const word_table *t)
{
    enum { LONGEST_CODE = 2 };
    long width = t->line[0].count, absent = 0, numbers = 0, longest = 0;
    if (t->lines == 1 || width == 0 || has_counting_index(t, 0, 3))
        return IS_PATH;
    if (word_at(t, 0, 0) == WORD_EMPTY)
        return IS_HEADER;
    SCOPED(body_clear) body b = survey(t, 1, 0);
    for (long j = 0; j < width; j++) {
        long word = word_at(t, 0, j);
        if (word < 0)
            return IS_PATH;
        absent += !b.occurs[word];
        numbers += is_number(t, word);
        longest = FLINT_MAX(longest, span_length(word_text(t, word)));
        b.occurs[word] = true; /* a header repeats no name */
    }
    if (numbers == width)
        return judge_counts(t, &b, absent);
    if (absent < width && !(numbers > 0 && absent >= width - numbers))
        return IS_PATH;
    if (!b.has_words || numbers_times(t, 0) || numbers_times(t, 1) || header_lags(t) ||
        (width == 1 && is_column_title(word_text(t, word_at(t, 0, 0)))))
        return IS_HEADER;
    bool are_codes = longest <= LONGEST_CODE && b.longest <= LONGEST_CODE;
    return are_codes && !has_counting_index(t, 1, 3) ? IS_PATH : IS_DOUBTFUL;
}

/* Lines of one word are no paths, so many of them among short ones suggest names with blanks. */
static emc_status refuse_split_names(const word_table *t, path_layout layout)
{
    enum { FEWEST_LINES = 4, MOST_WORDS_IN_A_NAME = 4 };
    long single = 0, split = 0;
    for (long i = t->lines - 1; i >= layout.has_header; i--) {
        single += t->line[i].count == 1;
        split = t->line[i].count > 1 ? t->line[i].number : split;
    }
    if (t->delimiter != ' ' || !t->names.has_words || t->lines < FEWEST_LINES || split == 0 ||
        t->widest > MOST_WORDS_IN_A_NAME || 4 * single < t->lines || single < 2)
        return EMC_OK;
    return hinted(t->in, fail_on(t->in, split, "this line may be a path, or one name with blanks"),
                  "put such names in quotes, or commas between the states of a path");
}

/* The two guesses that nothing in a file without a header can confirm. */
static void note_guesses(const word_table *t, path_layout layout, bool is_auto)
{
    if (layout.has_header)
        return;
    if (layout.has_index && !t->names.has_words)
        context_note(t->in->ctx, "%s: the first column counts up, so it was read as row numbers",
                     t->in->name);
    else if (is_auto && !layout.has_index && counts_from_zero(t) &&
             (t->line[0].count == 1 || t->delimiter != ' '))
        context_note(t->in->ctx,
                     "%s: the first line was read as states, but pandas writes such a header; "
                     "header=true or header=false settles it",
                     t->in->name);
}

static emc_status refuse_table(const word_table *t)
{
    return hinted(
        t->in,
        fail_on(t->in, t->line[0].number,
                "the file has named columns, so it is not known where its paths are"),
        "name the column of states with column=, and any that tells paths apart with by=; "
        "or give header=true if each line below is a path");
}

emc_status find_path_layout(path_layout *layout, const word_table *t,
                            const emc_path_options *options)
{
    bool is_auto = options->header == EMC_HEADER_AUTO && !options->column;
    first_line_kind kind = options->header == EMC_HEADER_ABSENT ? IS_PATH : IS_HEADER;
    kind = is_auto ? judge_first_line(t) : kind;
    if (kind == IS_DOUBTFUL)
        return hinted(
            t->in, fail_on(t->in, t->line[0].number, "this line may be a header, or hold states"),
            "give header=true or header=false; in a table, column= names the column of "
            "states");
    *layout = (path_layout){.has_header = kind == IS_HEADER};
    if (layout->has_header) {
        bool has_corner = word_at(t, 0, 0) == WORD_EMPTY;
        layout->header_lag = !has_corner && header_lags(t);
        layout->has_index =
            has_corner || layout->header_lag || (!numbers_times(t, 0) && numbers_times(t, 1));
    }
    layout->has_index = layout->has_index || has_counting_index(t, layout->has_header, 3);
    long first = layout->has_index - layout->header_lag, named = t->line[0].count - first;
    if (is_auto && layout->has_header && named > 1 && t->widest > 1 && !numbers_times(t, first))
        return refuse_table(t);
    note_guesses(t, *layout, is_auto);
    return options->column ? EMC_OK : refuse_split_names(t, *layout);
}
