/* An order of elimination that causes little fill, and the pattern of the factors under it. Both
 * ignore the direction of each transition. */
#ifndef LINALG_SOLVE_FRONTS_H
#define LINALG_SOLVE_FRONTS_H

#include "base/context.h"

#include <stdint.h>

/* Row i of a square matrix has entries in column[start[i]..start[i + 1]), off the diagonal. */
typedef struct {
    long size;
    long *start;
    int32_t *column;
} sparse_pattern;

/* Consecutive pivots that share their later neighbours, which ascend. Together they span a dense
 * matrix. What is left of it once the pivots are eliminated lies within the parent's. */
typedef struct {
    int32_t first, pivots;
    int32_t neighbours;
    int32_t parent, child, sibling; /* or NO_FRONT; a parent comes after its children */
    long at;                        /* of the neighbours in `later` */
} front;

enum { NO_FRONT = -1 };

/* An entry of the pattern, as it is listed under the earlier of its row and its column. */
typedef struct {
    long place;
    int32_t other;  /* the rank of the later one */
    bool is_in_row; /* whether the earlier one is its row */
} ranked_entry;

typedef struct {
    long size, count;
    int32_t *rank; /* of each row */
    front *front;
    int32_t *later;
    long *entry_start; /* by rank */
    ranked_entry *entry;
    double cells, work; /* in the two factors; products to find them */
} front_tree;

enum { ANY_LAST = -1 };

typedef struct {
    long last;      /* the row that is eliminated last, or ANY_LAST */
    bool may_pad;   /* whether fronts may hold some zeros, so as to be fewer */
    long cell_bits; /* for the limit on memory */
} front_options;

/* By approximate minimum degree. Clear the result in any case. */
emc_status front_tree_init(front_tree *tree, const sparse_pattern *pattern, front_options options,
                           emc_context *ctx);
void front_tree_clear(front_tree *tree);

#endif
