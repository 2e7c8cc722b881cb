#include "support/chains.h"
#include "support/test.h"

#include <math.h>

enum { STATES = 4, STEPS = 40000 };

START_TEST(frequencies_match_the_matrix)
{
    static long path[STEPS];
    emc_chain *P = draw_chain(_i, STATES);
    emc_mat *matrix = dense_matrix(P);
    assert_ok(emc_simulate(path, P, NULL, STEPS, 1, test_ctx));
    double moves[STATES][STATES] = {{0}}, visits[STATES] = {0};
    for (long t = 1; t < STEPS; t++) {
        moves[path[t - 1]][path[t]]++;
        visits[path[t - 1]]++;
    }
    for (long i = 0; i < P->size; i++) {
        for (long j = 0; j < P->size; j++) {
            double p = fraction_double(mat_entry(matrix, i, j));
            ck_assert(fabs(moves[i][j] - visits[i] * p) <= 5 * sqrt(visits[i] * p * (1 - p)));
        }
    }
    emc_mat_release(matrix);
    emc_chain_release(P);
}
END_TEST

/* A short path of a product is drawn row by row, and a long one from the formed matrix. */
START_TEST(the_path_does_not_depend_on_the_storage)
{
    enum { SHORT = 9, LONG = 30 };
    emc_chain *P = draw_chain(CHAIN_SPARSE, 10), *Q = draw_chain(CHAIN_WIDE, 10), *product;
    assert_ok(emc_chain_product(&product, P, Q, test_ctx));
    emc_vec *start = draw_start(10);
    long by_rows[SHORT], by_matrix[LONG];
    assert_ok(emc_simulate(by_rows, product, start, SHORT, 7, test_ctx));
    ck_assert_ptr_null(product->matrix);
    assert_ok(emc_simulate(by_matrix, product, start, LONG, 7, test_ctx));
    ck_assert_mem_eq(by_rows, by_matrix, sizeof by_rows);
    assert_ok(emc_simulate(by_matrix, product, start, LONG, 8, test_ctx));
    ck_assert_mem_ne(by_rows, by_matrix, sizeof by_rows);
    emc_vec_release(start);
    emc_chain_release(product);
    emc_chain_release(P);
    emc_chain_release(Q);
}
END_TEST

START_TEST(a_path_needs_a_length_and_a_start)
{
    long path[2];
    emc_chain *P = parse_chain("1 0; 0 1");
    assert_invalid(emc_simulate(path, P, NULL, 0, 0, test_ctx), "at least 1 state");
    assert_invalid(emc_simulate(path, P, NULL, 2, 0, test_ctx), "closed classes");
    emc_chain_release(P);
}
END_TEST

START_TEST(a_refusal_leaves_the_path_alone)
{
    enum { SIZE = 4 };
    emc_chain *P = parse_chain("1/4 1/4 1/4 1/4; 0 1 0 0; 0 0 1 0; 0 0 0 1"), *product;
    assert_ok(emc_chain_product(&product, P, P, test_ctx));
    emc_vec *start = emc_vec_new(SIZE);
    emc_vec_set_si(start, 0, 1, 1);
    emc_context_set_limit(test_ctx, EMC_MAX_ITEMS, SIZE - 1);
    for (long length = 2; length <= SIZE; length++) {
        long path[SIZE] = {-1, -1, -1, -1};
        assert_limit(emc_simulate(path, product, start, length, 0, test_ctx), "matrix");
        ck_assert_int_eq(path[0], -1);
    }
    emc_vec_release(start);
    emc_chain_release(product);
    emc_chain_release(P);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_refusal_leaves_the_path_alone);
    tcase_add_loop_test(tests, frequencies_match_the_matrix, 0, CHAIN_UNICHAIN_KINDS);
    tcase_add_test(tests, the_path_does_not_depend_on_the_storage);
    tcase_add_test(tests, a_path_needs_a_length_and_a_start);
}
