/* The paths of a chain so far, merged by their last state and by an integer key that adds up along
 * them. Weights are proportional to probabilities. */
#ifndef ESTIMATE_PATH_TABLE_H
#define ESTIMATE_PATH_TABLE_H

#include "dist/dist.h"
#include "linalg/sparse/sparse.h"

/* A transition matrix, read by target state and over one denominator. */
typedef struct {
    sparse_mat *matrix;
    sparse_columns into;
    scaled_vec row_scale;
} inflow;

void inflow_init(inflow *step, sparse_mat *matrix);
void inflow_clear(inflow *step);

/* State i has the entries start[i]..start[i + 1] - 1. Weights are natural numbers, `width` limbs
 * apart in one array: they are so many and so short that an mpz each would cost more than the
 * arithmetic does. */
typedef struct {
    emc_space *keys;
    long *start;
    long entries, key_capacity, limb_capacity;
    int32_t *key; /* an index into `keys` */
    long width;
    mp_limb_t *weight;
    fmpz_t bound; /* on the total weight */
} path_layer;

typedef struct {
    path_layer present, spare;
} path_table;

/* The table holds the empty path, with key 0, in a state 0 before the chain's: so the first step is
 * through a matrix whose one row is the first law. */
void path_table_init(path_table *table, long states);
void path_table_clear(path_table *table);

/* Extends each path by a step. Arriving in j adds gain[j] to the key, or, if that is negative, ends
 * the path. */
emc_status path_table_step(path_table *table, const inflow *step, const fmpz *gain,
                           emc_context *ctx);

/* The bits that a weight is given. */
long path_table_bits(const path_table *table);

/* The law of the key, in a table that is not empty. */
emc_dist *path_table_keys(const path_table *table);

#endif
