/* Sparse matrices and networks of them, against dense arithmetic. */
#include "linalg/sparse/operator.h"
#include "support/test.h"

static emc_mat *random_sparse(long rows, long columns, long bits)
{
    emc_mat *A = emc_mat_new(rows, columns);
    for (long i = 0; i < rows; i++)
        for (long j = 0; j < columns; j++)
            if (random_below(&test_random, 2))
                random_number(mat_entry(A, i, j), bits);
    return A;
}

/* A random network and its matrix: one factor, or a product or a sum of two smaller networks. */
static emc_mat *random_network(linear_operator *A, long rows, long columns, int depth, long bits)
{
    if (depth == 0) {
        emc_mat *dense = random_sparse(rows, columns, bits);
        sparse_mat *factor = sparse_from_dense(dense);
        operator_init_sparse(A, factor);
        sparse_release(factor);
        return dense;
    }
    bool is_product = random_below(&test_random, 2);
    long inner = 1 + random_below(&test_random, 5);
    linear_operator B, C;
    emc_mat *b = random_network(&B, rows, is_product ? inner : columns, depth - 1, bits);
    emc_mat *c = random_network(&C, is_product ? inner : rows, columns, depth / 2, bits);
    emc_mat *dense = emc_mat_new(rows, columns);
    emc_vec *weights = parse_vec(depth % 2 ? "1/3 1" : "-2/5 7");
    const linear_operator *parts[] = {&B, &C};
    if (is_product) {
        operator_init_product(A, parts, 2);
        fmpq_mat_mul(dense->entries, b->entries, c->entries);
    } else {
        operator_init_sum(A, parts, weights->at, 2);
        fmpq_mat_scalar_mul_fmpq(b->entries, b->entries, weights->entry);
        fmpq_mat_scalar_mul_fmpq(c->entries, c->entries, weights->entry + 1);
        fmpq_mat_add(dense->entries, b->entries, c->entries);
    }
    emc_vec_release(weights);
    emc_mat_release(b);
    emc_mat_release(c);
    operator_clear(&B);
    operator_clear(&C);
    return dense;
}

static void check_application(const linear_operator *A, const emc_mat *dense, bool left, long bits)
{
    long rows = emc_mat_rows(dense), columns = emc_mat_columns(dense);
    emc_vec *x = random_vec(left ? rows : columns, bits),
            *wanted = emc_vec_new(left ? columns : rows);
    for (long i = 0; i < rows; i++)
        for (long j = 0; j < columns; j++)
            fmpq_addmul(wanted->entry + (left ? j : i), mat_entry(dense, i, j),
                        x->entry + (left ? i : j));
    vector in = {0}, out = {0};
    vector_from_vec(&in, x);
    vector_zeros(&out, wanted->length);
    if (left)
        operator_apply_left(&out, &in, A);
    else
        operator_apply_right(&out, A, &in);
    emc_vec *got = vector_to_vec(&out, NULL);
    assert_vec_eq(got, wanted);
    vector_clear(&in);
    vector_clear(&out);
    emc_vec_release(x);
    emc_vec_release(got);
    emc_vec_release(wanted);
}

START_TEST(networks_act_as_their_matrices)
{
    for (int trial = 0; trial < 200; trial++) {
        long rows = 1 + trial % 4, columns = 1 + trial % 5, bits = trial % 3 ? 3 : 70;
        linear_operator A;
        emc_mat *dense = random_network(&A, rows, columns, trial % 7 / 2, bits);
        check_application(&A, dense, true, bits);
        check_application(&A, dense, false, bits);
        sparse_mat *formed, *wanted = sparse_from_dense(dense);
        assert_ok(operator_form(&formed, &A, test_ctx));
        ck_assert(sparse_identical(formed, wanted));
        sparse_release(formed);
        sparse_release(wanted);
        emc_mat_release(dense);
        operator_clear(&A);
    }
}
END_TEST

START_TEST(rows_are_sorted_merged_and_reduced)
{
    static const fmpz columns[] = {3, 0, 1, 3, 1}, weights[] = {2, 6, 5, 2, -5}, twelve = 12;
    sparse_builder builder;
    sparse_builder_init(&builder, 0, 0);
    for (int k = 0; k < 5; k++)
        sparse_builder_add(&builder, columns[k], weights + k);
    sparse_builder_end_row(&builder, &twelve);
    sparse_mat *A = sparse_builder_finish(&builder, 4);
    emc_mat *dense = sparse_to_mat(A);
    assert_mat(dense, "1/2 0 0 1/3");
    ck_assert(sparse_entries(A) == 2 && A->denominator[0] == 6);
    ck_assert(sparse_find(A, 0, 3) == 1 && sparse_find(A, 0, 1) == -1);
    emc_mat_release(dense);
    sparse_release(A);
}
END_TEST

START_TEST(a_matrix_past_the_limit_is_not_formed)
{
    sparse_mat *identity = sparse_identity(4), *formed;
    linear_operator A;
    operator_init_sparse(&A, identity);
    operator_add_link(&A, _i, _i + 1, SCALAR_ONE, identity); /* in parallel, or in series */
    emc_context_set_limit(test_ctx, EMC_MAX_ITEMS, 3);
    assert_limit(operator_form(&formed, &A, test_ctx), "items");
    operator_clear(&A);
    sparse_release(identity);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, networks_act_as_their_matrices);
    tcase_add_test(tests, rows_are_sorted_merged_and_reduced);
    tcase_add_loop_test(tests, a_matrix_past_the_limit_is_not_formed, 0, 2);
}
