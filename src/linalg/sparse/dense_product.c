#include "linalg/sparse/dense_product.h"

#include "base/costs.h"

#include <flint/fmpz_mat.h>
#include <flint/fmpz_vec.h>

bool dense_product_pays(const sparse_mat *A, const sparse_mat *B)
{
    if (FLINT_MIN(A->rows, FLINT_MIN(B->rows, B->columns)) < MIN_DENSE_PRODUCT_SIZE)
        return false;
    double terms = 0;
    for (long k = 0; k < sparse_entries(A); k++)
        terms += (double)(B->start[A->column[k] + 1] - B->start[A->column[k]]);
    return DENSE_PRODUCT_ADVANTAGE * terms >=
           (double)A->rows * (double)B->rows * (double)B->columns;
}

static sparse_mat *multiply_weights(const sparse_mat *A, const sparse_mat *B, const fmpz_t common)
{
    fmpz_mat_t left, right, product;
    sparse_init_weights(left, A, NULL);
    sparse_init_weights(right, B, common);
    fmpz_mat_init(product, A->rows, B->columns);
    fmpz_mat_mul(product, left, right);
    fmpz_mat_clear(left);
    fmpz_mat_clear(right);
    sparse_mat *AB = sparse_from_weights(product, A->denominator, common, &(fmpz){0});
    fmpz_mat_clear(product);
    return AB;
}

emc_status dense_product(sparse_mat **product, const sparse_mat *A, const sparse_mat *B,
                         emc_context *ctx)
{
    INTEGER(common);
    sparse_init_denominator(common, B);
    double bits = (double)(sparse_bits(A) + FLINT_MAX(sparse_bits(B), (long)fmpz_bits(common)));
    TRY(require_room(ctx, (double)A->rows * (double)B->columns, bits, "the matrix"));
    *product = multiply_weights(A, B, common);
    return EMC_OK;
}
