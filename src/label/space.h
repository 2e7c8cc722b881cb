/* Spaces and partitions from the inside. */
#ifndef LABEL_SPACE_H
#define LABEL_SPACE_H

#include "label/label.h"

/* A space is filled by its maker before it is shared: start from emc_space_range(0). This returns
 * the index of a plain label, which it retains and appends if it is new. */
long space_intern(emc_space *S, emc_label *a);
long space_intern_integer(emc_space *S, scalar n);

/* Its maker may also name the coordinates, once, by a tuple of strings; it retains that, or NULL.
 */
void space_set_names(emc_space *S, emc_label *names);

/* Checks that an argument, named by `what` ("the values"), is a tuple. */
emc_status require_tuple(emc_context *ctx, const emc_label *a, const char *what);

/* The same labels in the same order. */
bool space_equal(const emc_space *S, const emc_space *T);

/* Whether the labels are 0..size-1 in order. */
bool space_is_range(const emc_space *S);

/* Whether some label has the kinds and shape of `a`. If none has, asking for `a` is a slip. */
bool space_has_shape(const emc_space *S, const emc_label *a);

/* All the labels, or those at some indices, as a new tuple. */
emc_label *space_to_tuple(const emc_space *S);
emc_label *space_select(const emc_space *S, const long *indices, long count);

struct emc_partition {
    long references;
    long size;         /* of the state space */
    long *block;       /* of each state: an index into `values` */
    emc_space *values; /* what each block shows */
};

/* Whether the blocks are the same, whatever they show. */
bool partition_same_grouping(const emc_partition *g, const emc_partition *h);

/* Checks that a summary is over `size` states. */
emc_status require_partition(emc_context *ctx, const emc_partition *g, long size);

#endif
