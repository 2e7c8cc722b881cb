/* Which states the items of a list stand for. stationary(P) is a plain list, but to hold it against
 * a file that names its entries one must know that item i belongs to state i of P. So a machine can
 * be asked to remember that of each list that it makes, through arithmetic, indexing and
 * comprehensions. Where in doubt it remembers nothing.
 *
 * An axis is a tuple with a state for each item. The functions that take a machine do nothing
 * unless it has a table, and take a NULL result. */
#ifndef LANG_EVAL_AXES_H
#define LANG_EVAL_AXES_H

#include "lang/eval/function.h"

typedef struct axis_table axis_table;

axis_table *axis_table_new(void);
void axis_table_free(axis_table *table);

/* The axis of a list, and the one that all its rows share; borrowed, and NULL if unknown. */
typedef struct {
    emc_label *outer, *inner;
} axes;

axes axes_of(const machine *m, const emc_label *value);

void axes_after_builtin(machine *m, emc_label *result, const char *name, const arguments *given);

/* `b` is `a` again for a prefix operator. */
void axes_after_operator(machine *m, emc_label *result, token_kind op, const emc_label *a,
                         const emc_label *b);

void axes_after_row(machine *m, emc_label *row, const emc_label *model);

/* The result has an item for each of these valid indices into the list. */
void axes_after_indexing(machine *m, emc_label *result, const emc_label *list,
                         const emc_label *indices);

#endif
