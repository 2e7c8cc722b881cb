/* A file of paths, as lines of words. */
#ifndef FORMATS_PATHS_WORDS_H
#define FORMATS_PATHS_WORDS_H

#include "formats/names.h"

enum { WORD_EMPTY = -1, WORD_MISSING = -2 /* NA or NaN */ };

typedef struct {
    long first, count; /* of its words; the empty and missing ones at its end are left off */
    long number;       /* in the file */
    bool follows_blank, starts_quoted;
} word_line;

/* A zeroed table is empty. */
typedef struct {
    name_set names;
    int32_t *word; /* an index into the names, or one of the two above */
    word_line *line;
    long words, lines, word_capacity, line_capacity;
    long widest;            /* line after the first, in words */
    bool has_floats;        /* a line after the first has a whole number written as 2.0 */
    bool has_other_numbers; /* and one written otherwise */
    char delimiter;         /* a space for blanks */
    const source *in;
} word_table;

void word_table_clear(word_table *t);
emc_status word_table_read(word_table *t, source *in, const emc_path_options *options);

/* Word j of line i; WORD_EMPTY past its end. */
static inline long word_at(const word_table *t, long i, long j)
{
    return j < t->line[i].count ? t->word[t->line[i].first + j] : WORD_EMPTY;
}

static inline span word_text(const word_table *t, long word)
{
    return span_of(word < 0 ? "" : emc_label_get_string(t->names.spellings.item[word]));
}

/* Whether a name is one that programs give to a lone column. */
bool is_column_title(span name);

/* What the first line and the first column are. */
typedef struct {
    bool has_header;
    bool has_index;  /* the first word of each line only names it */
    long header_lag; /* 1 if the header has no word above that, as R's write.table leaves it */
} path_layout;

emc_status find_path_layout(path_layout *layout, const word_table *t,
                            const emc_path_options *options);

#endif
