/* A Gibbs scan, checked and spelt out, for finite and Gaussian targets alike. */
#ifndef SAMPLER_SCAN_H
#define SAMPLER_SCAN_H

#include "linalg/sparse/operator.h"

typedef struct {
    emc_scan_kind kind;
    long dimension, blocks;
    bool *member;            /* member[b * dimension + i]: block b holds coordinate i */
    emc_vec *weights;        /* positive, with sum 1; blocks of weight 0 are left out */
    linear_operator *update; /* room for that of each block, which the plan clears */
} scan_plan;

#define SCAN_PLAN(name) SCOPED(scan_plan_clear) scan_plan name = {0}

emc_status scan_plan_init(scan_plan *plan, const emc_scan *scan, long dimension, emc_context *ctx);
void scan_plan_clear(scan_plan *plan);

/* One step of the scan, given an operator for the update of each block, to be applied left to
 * right. A permutation scan becomes the lattice of subsets of the blocks. */
emc_status scan_operator_init(linear_operator *step, const scan_plan *plan,
                              const linear_operator *updates, emc_context *ctx);

#endif
