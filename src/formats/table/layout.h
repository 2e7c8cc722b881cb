/* How a table is laid out, judged from its first lines. */
#ifndef FORMATS_LAYOUT_H
#define FORMATS_LAYOUT_H

#include "formats/text/fields.h"

typedef struct {
    char delimiter;
    long margin;         /* empty fields at the start of each row */
    long width;          /* fields after those; 0 if no line holds numbers */
    bool named;          /* the first of them names the row */
    bool quoted_numbers; /* so quotes do not mark a name */
} table_layout;

table_layout find_layout(const source *in, bool for_chain);

#endif
