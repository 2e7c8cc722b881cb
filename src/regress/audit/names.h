/* The names that coda, JAGS, posterior, ArviZ, CmdStan and CmdStanPy give to columns of draws. */
#ifndef REGRESS_AUDIT_NAMES_H
#define REGRESS_AUDIT_NAMES_H

#include "formats/text/span.h"

typedef enum {
    COLUMN_VARIABLE,
    COLUMN_RUN,
    COLUMN_ITERATION, /* counts within a run */
    COLUMN_SERIAL,    /* counts through all runs */
    COLUMN_OTHER      /* row names, and the sampler's own statistics */
} column_role;

/* For "2.z[1,3]", posterior's name in the second of several runs side by side, the run is 2, the
 * element is "z[1,3]", the variable is "z" and the indices are "[1,3]". */
typedef struct {
    span element, variable, indices;
    long run; /* or 0 */
    column_role role;
    bool is_plain_word; /* such as "chain", which could also be a variable's name */
} column_name;

column_name column_name_parse(span field);

/* Orders the elements of one variable as a flattened list has them: the last index runs fastest. */
int column_indices_compare(const column_name *a, const column_name *b);

#endif
