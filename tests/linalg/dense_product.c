/* The dense route to a sparse product, against products of fractions. */
#include "linalg/sparse/dense_product.h"
#include "reference/chains.h"
#include "support/chains.h"
#include "support/operators.h"
#include "support/test.h"

START_TEST(it_matches_the_product_of_fractions)
{
    for (long round = 0; round < 40; round++) {
        long inner = 1 + round % 17, bits = 1 + round * 3;
        sparse_mat *A = draw_sparse(1 + round % 13, inner, 1 + round % 9, bits), *product;
        sparse_mat *B = draw_sparse(inner, 1 + round % 19, 1 + round % 11, bits);
        emc_mat *X = sparse_to_mat(A), *Y = sparse_to_mat(B);
        assert_ok(dense_product(&product, A, B, test_ctx));
        assert_same_matrix(sparse_to_mat(product), naive_matrix_product(X, Y));
        emc_mat_release(X);
        emc_mat_release(Y);
        sparse_release(product);
        sparse_release(A);
        sparse_release(B);
    }
}
END_TEST

START_TEST(it_is_for_full_matrices_within_the_limits)
{
    sparse_mat *full = draw_sparse(30, 30, 60, 8), *identity = sparse_identity(30), *product;
    ck_assert(dense_product_pays(full, full));
    ck_assert(!dense_product_pays(full, identity));
    emc_context_set_limit(test_ctx, EMC_MAX_ITEMS, 899);
    assert_limit(dense_product(&product, full, full, test_ctx), "the matrix");
    sparse_release(full);
    sparse_release(identity);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, it_matches_the_product_of_fractions);
    tcase_add_test(tests, it_is_for_full_matrices_within_the_limits);
}
