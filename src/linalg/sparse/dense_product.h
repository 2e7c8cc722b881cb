/* Products of sparse matrices that are nearly full, through FLINT's dense multiplication. */
#ifndef LINALG_SPARSE_DENSE_PRODUCT_H
#define LINALG_SPARSE_DENSE_PRODUCT_H

#include "linalg/sparse/sparse.h"

bool dense_product_pays(const sparse_mat *A, const sparse_mat *B);

/* A B, unless it is past a limit. */
emc_status dense_product(sparse_mat **product, const sparse_mat *A, const sparse_mat *B,
                         emc_context *ctx);

#endif
