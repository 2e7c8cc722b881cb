/* From the names in a file to the labels of states. */
#ifndef FORMATS_NAMES_H
#define FORMATS_NAMES_H

#include "base/space.h"
#include "formats/grid.h"

/* Distinct names in first-seen order. Two spellings of one number are one name. */
typedef struct {
    emc_space *keys;
    span *spelling;
    long count, capacity;
    bool has_text; /* some name is not a number */
} name_set;

void name_set_init(name_set *names);
void name_set_clear(name_set *names);

/* The index of a name, which is added if it is new; or -1 if it is not there. */
long name_set_add(name_set *names, span name);
long name_set_find(const name_set *names, span name);

/* The states: numbers if every name is one, and otherwise strings. State i is name order[i], or
 * name i if that is NULL. */
emc_space *name_set_states(const name_set *names, const long *order);

/* Notes the first two names that differ only in case, which are distinct but likely a slip. */
void name_set_note_twins(const name_set *names, const source *in);

/* A tuple of strings. */
emc_label *names_from_fields(const span *fields, long count);

/* Whether the names are 0..count-1 or 1..count. */
bool names_are_counting(const span *names, long count);

/* Whether a name is that of a row or column of sums. */
bool names_total(span name);

/* Names the states of a square grid after its top and side, either of which may be NULL. Columns
 * that are in another order than the rows are put in theirs. */
emc_status name_states(grid *s, const span *top, const span *side, const source *in);

#endif
