/* The rows of a table: every combination of its loops, the last loop fastest. As a loop's list may
 * depend on the loops before it, the lists are found once and kept, and any row can then be set. */
#ifndef CLI_TABLE_LOOPS_H
#define CLI_TABLE_LOOPS_H

#include "cli/command.h"

/* The numbers that were typed in a loop's list, and how each first was. */
typedef struct {
    emc_space *values;
    tuple_builder numerals;
} typed_numbers;

/* Start it zeroed. */
typedef struct {
    loop **loop;
    long count, rows;

    /* A run is the rows that differ in the last loop alone. For each there are `count` labels: the
     * items of the earlier loops, and the list of the last. */
    tuple_builder runs;
    long *first_row, run_count, run_capacity;

    emc_label **current; /* the item that each loop is set to, or NULL */
    typed_numbers *typed;
    long *longest; /* of each loop's lists */
} table_loops;

/* Adds each --for to the program. Then parse the columns, and only then list the rows. */
emc_status loops_declare(table_loops *loops, invocation *run);
emc_status loops_list_rows(table_loops *loops, invocation *run);
void loops_clear(table_loops *loops);

/* The first row after this one in which one of the loops 0..k moves. */
long loops_block_end(const table_loops *loops, long row, long k);

/* Sets only the loops that change, so that what depends on the others is not computed again. */
emc_status loops_set_row(table_loops *loops, long row, invocation *run);

/* The loops' names, and their values in the present row, numbered across all loops. */
long loops_name_count(const table_loops *loops);
const char *loops_name(const table_loops *loops, long i);
emc_label *loops_value(const table_loops *loops, long i);

/* Whether the name's loop ever has more than one item. */
bool loops_name_varies(const table_loops *loops, long i);

/* How a name's value was typed, or NULL. */
const char *loops_numeral(const table_loops *loops, long i);

/* The same as plain text in any case, with a string in quotes only if `quoted`. */
emc_status loops_spell(text_buffer *text, const table_loops *loops, long i, bool quoted,
                       emc_context *ctx);

/* The number of a loop's name, given in an option. */
emc_status loops_find_name(long *i, const table_loops *loops, const invocation *run,
                           const char *option);

#endif
