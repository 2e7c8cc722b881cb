/* From the names in a file to the labels of states. */
#ifndef FORMATS_NAMES_H
#define FORMATS_NAMES_H

#include "formats/grid.h"
#include "label/space.h"

/* How deeply the lists in a state may nest. */
enum { DEEPEST_NAME = 32 };

/* Takes a number, a boolean, a string in quotes or a list of these, in the language's syntax. It
 * returns a new label, or NULL if the text starts with none. */
emc_label *take_literal(span *text);

/* The number, boolean or list that a name spells, as a new label; NULL if it is just a word. */
emc_label *value_from_name(span name);

/* Whether two names are one, as with two spellings of a number. */
bool names_agree(span a, span b);

/* Tuples of strings, for a grid's names: from a table's fields, and from any labels. */
emc_label *names_from_fields(const span *fields, long count, char delimiter);
emc_label *names_from_labels(const emc_label *tuple);

static inline span name_at(const emc_label *names, long i)
{
    return span_of(emc_label_get_string(tuple_item(names, i)));
}

/* The index of a name in a space of names in lower case, to which it is added if it is new. */
long intern_caseless(emc_space *seen, span name);

/* Distinct names in first-seen order. A zeroed set is empty. */
typedef struct {
    emc_space *keys; /* the value of each name or, if it has none, the string */
    tuple_builder spellings;
    bool has_words; /* some name has no value */
} name_set;

void name_set_clear(name_set *names);

/* The index of a name, which is added if it is new; or -1 if it is not there. */
long name_set_add(name_set *names, span name);
long name_set_find(const name_set *names, span name);

/* The states: values if every name has one, and otherwise strings. State i is name order[i], or
 * name i if that is NULL. */
emc_space *name_set_states(const name_set *names, const long *order);

/* Notes the first two names that differ only in case, which are distinct but likely a slip. */
void name_set_note_twins(const name_set *names, const source *in);

/* Whether a name is that of a row or column of sums. */
bool names_total(span name);

/* Whether it is the title of a column of names. */
bool names_side(span name);

static inline bool is_year(long n)
{
    return n >= 1900 && n <= 2100;
}

/* Whether a tuple of names is of years, ascending. */
bool names_are_years(const emc_label *names);

/* Whether two tuples of names are the same but for case, and for what all the names of one start or
 * end with, as from_a and to_a do. If so, name j of the first is name row_of[j] of the second. */
bool match_stems(long *row_of, const emc_label *top, const emc_label *side);

/* Whether a tuple of names, which may be NULL, is 0..n-1 or 1..n. */
bool names_are_counting(const emc_label *names);

/* Drops the names that R makes up for a matrix that has none, such as [1,] and V1. */
void drop_default_names(grid *g);

/* Gives a square grid that has no states yet those of its names. Columns that are in another order
 * than the rows are put in theirs. */
emc_status name_states(grid *g, const source *in);

/* The same for a file that gives a tuple of the states themselves. */
emc_status set_states(grid *g, const emc_label *states, const source *in);

#endif
