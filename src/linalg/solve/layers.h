/* An integer matrix in base p: A = A_0 + p A_1 + p^2 A_2 + ..., each layer a matrix of digits. */
#ifndef LINALG_SOLVE_LAYERS_H
#define LINALG_SOLVE_LAYERS_H

#include "base/costs.h"
#include "linalg/solve/panels.h"
#include "linalg/solve/runs.h"

/* A layer and its transpose, indexed by solve_side. One of the two forms is empty. */
typedef struct {
    panel_mat dense[2];
    run_mat sparse[2];
} digit_layer;

typedef struct {
    long size, count;
    digit_layer *layer;
} layered_mat;

static inline bool layer_is_dense(const digit_layer *layer)
{
    return layer->dense[SOLVE_RIGHT].rows > 0;
}

/* The weights of the square matrix A, none longer than `bits`; its denominators are ignored. */
void layered_mat_init(layered_mat *layers, const sparse_mat *A, long bits, modulus p);
void layered_mat_clear(layered_mat *layers);

/* The time of a pass over every layer, counted in sparse terms. */
double layered_mat_work(const layered_mat *layers);

/* sum + p carry += layer x, or x layer for SOLVE_LEFT. */
void layer_accumulate(int64_t *sum, int64_t *carry, const digit_layer *layer, solve_side side,
                      const int32_t *x, const digit_field *field);

#endif
