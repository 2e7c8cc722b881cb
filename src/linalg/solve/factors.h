/* The factors of a matrix modulo p: sparse triangles around a dense core. */
#ifndef LINALG_SOLVE_FACTORS_H
#define LINALG_SOLVE_FACTORS_H

#include "linalg/solve/dense_lu.h"
#include "linalg/solve/layers.h"

/* The pairs are indexed by solve_side. */
typedef struct {
    run_mat forward[2], backward[2];
    dense_lu core;
    long core_size;
    int32_t *core_source[2]; /* where the core's right-hand side lies in the whole vector */
} modular_factors;

/* Sets *regular to whether the layer is invertible modulo p. Clear the factors in any case. The
 * fill is as in markowitz.h. */
emc_status factors_init(modular_factors *factors, bool *regular, const digit_layer *layer,
                        long size, const digit_field *field, double most_fill, emc_context *ctx);
void factors_clear(modular_factors *factors);

/* The time of a solve, counted in sparse terms. */
double factors_work(const modular_factors *factors);

/* Replaces b by the solution modulo p. The scratch has room for the core, in whole panels. */
void factors_solve(int32_t *b, int32_t *scratch, const modular_factors *factors, solve_side side,
                   const digit_field *field);

#endif
