/* Labels, which name states and outcomes, and the sets and summaries made of them. Part of
 * <exactmc.h>. The mathematics works on indices into a space. */
#ifndef EXACTMC_LABEL_H
#define EXACTMC_LABEL_H

typedef enum {
    EMC_LABEL_NUMBER,
    EMC_LABEL_STRING,
    EMC_LABEL_BOOLEAN,
    EMC_LABEL_TUPLE,
    EMC_LABEL_OBJECT /* a value of the language, which only language.h takes or gives */
} emc_label_kind;

/* NULL for a denominator that is not positive, or a negative length. */
emc_label *emc_label_integer(long n);
emc_label *emc_label_number(const mpq_t x);
emc_label *emc_label_string(const char *text);
emc_label *emc_label_boolean(bool truth);
emc_label *emc_label_tuple(emc_label *const *items, long length);
emc_label *emc_label_retain(emc_label *a);
void emc_label_release(emc_label *a);

emc_label_kind emc_label_get_kind(const emc_label *a);

/* For a label of another kind, or an index out of range, these give false, NULL or -1; so does the
 * first for a number that is not held as a fraction. Strings and items are borrowed. */
bool emc_label_get_number(mpq_t x, const emc_label *a);
const char *emc_label_get_string(const emc_label *a);
bool emc_label_get_boolean(const emc_label *a);
long emc_label_length(const emc_label *a);
emc_label *emc_label_item(const emc_label *a, long i);

/* Labels of different kinds are unequal: true is not 1. */
bool emc_label_equal(const emc_label *a, const emc_label *b);

/* The label in the language's syntax, as text to free(). */
char *emc_label_text(const emc_label *a);

/* The items of a tuple, which must be distinct. Expected cost: linear in the tuple. */
emc_status emc_space_new(emc_space **S, emc_label *labels, emc_context *ctx);

/* The integers 0..size-1, which take no memory; NULL for a negative size. */
emc_space *emc_space_range(long size);
emc_space *emc_space_retain(emc_space *S);
void emc_space_release(emc_space *S);
long emc_space_size(const emc_space *S);

/* The label at an index, borrowed, or NULL; the index of a label, or -1. Expected cost: constant.
 */
emc_label *emc_space_label(const emc_space *S, long i);
long emc_space_find(const emc_space *S, const emc_label *a);

/* The names of the labels' coordinates, as a tuple of strings, borrowed; or NULL. */
emc_label *emc_space_names(const emc_space *S);

/* Groups the indices of a tuple by its items: state i shows item i. Blocks are numbered in
 * first-seen order. NULL for any other label. Expected cost: linear in the tuple. */
emc_partition *emc_partition_new(const emc_label *shown);
emc_partition *emc_partition_retain(emc_partition *g);
void emc_partition_release(emc_partition *g);

/* What each block shows, borrowed; the block of state i, or -1. */
emc_space *emc_partition_values(const emc_partition *g);
long emc_partition_block(const emc_partition *g, long i);

#endif
