/* The paths of a chain so far, merged by their last state and by an integer key that adds up along
 * them. Weights are proportional to probabilities. */
#ifndef ESTIMATE_PATH_TABLE_H
#define ESTIMATE_PATH_TABLE_H

#include "dist/dist.h"
#include "linalg/sparse/sparse.h"
#include "number/packed.h"

/* A transition matrix with positive weights, read by target state and over one scale. */
typedef struct {
    sparse_mat *matrix;
    sparse_columns into;
    vector row_scale;
} inflow;

void inflow_init(inflow *step, sparse_mat *matrix);
void inflow_clear(inflow *step);

/* State i has the entries start[i]..start[i + 1] - 1. */
typedef struct {
    emc_space *keys;
    long *start;
    long entries, key_capacity;
    int32_t *key; /* an index into `keys` */
    packed_list weights;
} path_layer;

typedef struct {
    path_layer present, spare;
} path_table;

/* The table holds the empty path, with key 0, in a state 0 before the chain's: so the first step is
 * through a matrix whose one row is the first law. */
void path_table_init(path_table *table, long states);
void path_table_clear(path_table *table);

/* Extends each path by a step. Arriving in j adds gain j to the key or, if that is infinite, ends
 * the path. */
emc_status path_table_step(path_table *table, const inflow *step, const emc_vec *gain,
                           emc_context *ctx);

/* The law of the key, in a table that is not empty. */
emc_dist *path_table_keys(const path_table *table);

#endif
