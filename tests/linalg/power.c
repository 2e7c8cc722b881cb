#include "linalg/recurrence/recurrence.h"

#include "linalg/recurrence/power.h"
#include "reference/chains.h"
#include "reference/powers.h"
#include "support/chains.h"
#include "support/operators.h"
#include "support/test.h"

static emc_vec *fast_power(const emc_vec *x, const linear_operator *A, long k, bool left)
{
    vector y = {0};
    vector_from_vec(&y, x);
    assert_ok((left ? operator_power_left : operator_power_right)(&y, A, k, test_ctx));
    emc_vec *power = vector_to_vec(&y, NULL);
    vector_clear(&y);
    return power;
}

static void check_powers(const emc_vec *x, const linear_operator *A, long k)
{
    emc_mat *M = naive_operator_matrix(A);
    for (int left = 0; left < 2; left++) {
        emc_vec *got = fast_power(x, A, k, left);
        emc_vec *want = left ? naive_power_left(x, M, k) : naive_power_right(M, x, k);
        assert_vec_eq(got, want);
        emc_vec_release(got);
        emc_vec_release(want);
    }
    emc_mat_release(M);
}

START_TEST(vector_powers_match_plain_ones)
{
    test_random.state += _i;
    static const long exponents[] = {0, 1, 7, 40, 300};
    long n = 1 + _i % 6;
    linear_operator A;
    draw_operator(&A, n, 1 + _i % 4);
    emc_vec *x = random_vec(n, 5);
    check_powers(x, &A, exponents[_i % 5]);
    emc_vec_release(x);
    operator_clear(&A);
}
END_TEST

START_TEST(chains_advance_as_plain_powers_do)
{
    test_random.state += _i;
    emc_chain *P = draw_chain(_i % CHAIN_KINDS, 4);
    emc_vec *start = draw_start(P->size);
    check_powers(start, &P->step, _i % CHAIN_KINDS == CHAIN_WIDE ? 30 : 250);
    emc_vec_release(start);
    emc_chain_release(P);
}
END_TEST

START_TEST(far_powers_are_given_if_small_and_refused_if_not)
{
    emc_chain *P = parse_chain("0 1/3 2/3; 1 0 0; 1 0 0"), *Q = parse_chain("3/4 1/4; 1/4 3/4");
    emc_vec *start = parse_vec("1 0 0"), *law = fast_power(start, &P->step, WORD_MAX, true);
    assert_vec(law, "0 1/3 2/3");
    vector x = {0};
    vector_zeros(&x, 2);
    fmpz_one(x.numerator);
    assert_limit(operator_power_left(&x, &Q->step, WORD_MAX, test_ctx), "a power of the step");
    ck_assert(fmpz_is_one(x.numerator) && fmpz_is_one(x.denominator));
    linear_operator power;
    assert_limit(operator_init_power(&power, &Q->step, WORD_MAX, 1, test_ctx), "a power");
    assert_ok(operator_init_power(&power, &P->step, WORD_MAX, 1, test_ctx));
    ck_assert(sparse_identical(operator_as_sparse(&power), operator_as_sparse(&P->step)));
    operator_clear(&power);
    vector_clear(&x);
    emc_vec_release(start);
    emc_vec_release(law);
    emc_chain_release(P);
    emc_chain_release(Q);
}
END_TEST

START_TEST(operator_powers_match_plain_ones)
{
    test_random.state += _i;
    long n = 1 + _i % 11, k = 1 + _i % 7 * (_i % 3 ? 1 : 9);
    linear_operator A, power;
    draw_operator(&A, n, 2);
    assert_ok(operator_init_power(&power, &A, k, _i % 2 ? 1 : 1000, test_ctx));
    emc_mat *M = naive_operator_matrix(&A);
    emc_vec *x = random_vec(n, 9);
    emc_vec *got = fast_power(x, &power, 1, true), *want = naive_power_left(x, M, k);
    assert_vec_eq(got, want);
    emc_vec_release(got);
    emc_vec_release(want);
    emc_vec_release(x);
    emc_mat_release(M);
    operator_clear(&A);
    operator_clear(&power);
}
END_TEST

START_TEST(the_triangular_operator_has_its_blocks)
{
    emc_chain *P = parse_chain("1"), *Q = parse_chain("1/2 1/2; 1/3 2/3");
    emc_mat *corner = parse_mat("6 1/2");
    sparse_mat *C = sparse_from_dense(corner);
    linear_operator T;
    operator_init_triangular(&T, &P->step, C, &Q->step);
    emc_mat *M = naive_operator_matrix(&T);
    assert_mat(M, "1 19/6 10/3; 0 1/2 1/2; 0 1/3 2/3");
    emc_mat_release(M);
    emc_mat_release(corner);
    sparse_release(C);
    operator_clear(&T);
    emc_chain_release(P);
    emc_chain_release(Q);
}
END_TEST

/* Small exponents go by squaring, and from 256 + 16 n on by the characteristic polynomial. Weights
 * of a few bits share many factors with their denominators. */
START_TEST(matrix_powers_are_in_lowest_terms)
{
    sparse_mat *A = draw_sparse(1 + _i % 4, 1 + _i % 4, 2 + _i % 7, 2 + _i % 3);
    emc_mat *base = sparse_to_mat(A), *expected = emc_mat_retain(base);
    for (long k = 1; k <= 340; k++) {
        if (k <= 4 || k % 85 == 0) {
            sparse_mat *power, *canonical = sparse_from_dense(expected);
            assert_ok(sparse_power(&power, A, k, test_ctx));
            ck_assert(sparse_identical(power, canonical));
            assert_same_matrix(sparse_to_mat(power), emc_mat_retain(expected));
            emc_mat *dense;
            mpz_t exponent;
            mpz_init_set_si(exponent, k);
            assert_ok(emc_matrix_power(&dense, base, exponent, test_ctx));
            assert_same_matrix(dense, emc_mat_retain(expected));
            mpz_clear(exponent);
            sparse_release(canonical);
            sparse_release(power);
        }
        emc_mat *next = naive_matrix_product(expected, base);
        emc_mat_release(expected);
        expected = next;
    }
    emc_mat_release(expected);
    emc_mat_release(base);
    sparse_release(A);
}
END_TEST

/* A cycle of period 3, whose state 4 enters at two phases, beside enough absorbing states to be
 * raised by squaring. State 2 leads to 0 or, to make the denominators grow, partly to state 5. */
static sparse_mat *cycle_with_long_weights(bool grows)
{
    emc_mat *A = emc_mat_new(40, 40);
    for (long i = 5; i < 40; i++)
        emc_mat_set_si(A, i, i, 1, 1);
    const long p = (1L << 61) - 1, q = (1L << 31) - 1;
    emc_mat_set_si(A, 0, 1, 1, 1);
    emc_mat_set_si(A, 1, 2, 1, p);
    emc_mat_set_si(A, 1, 3, p - 1, p);
    emc_mat_set_si(A, 2, 0, 1, 1 + grows);
    emc_mat_set_si(A, 2, 5, grows, 2);
    emc_mat_set_si(A, 3, 0, 1, 1);
    emc_mat_set_si(A, 4, 0, 1, q);
    emc_mat_set_si(A, 4, 1, q - 1, q);
    sparse_mat *sparse = sparse_from_dense(A);
    emc_mat_release(A);
    return sparse;
}

START_TEST(denominators_that_only_rise_and_fall_are_not_refused)
{
    const long far = 3000000000000000 + _i;
    sparse_mat *A = cycle_with_long_weights(false), *B = cycle_with_long_weights(true);
    sparse_mat *power, *expected;
    assert_ok(sparse_power(&power, A, far, test_ctx));
    assert_ok(sparse_power(&expected, A, 6 + _i, test_ctx));
    ck_assert(sparse_identical(power, expected));
    assert_limit(sparse_power(&power, B, far, test_ctx), "a power of the step");
    sparse_release(expected);
    sparse_release(power);
    sparse_release(A);
    sparse_release(B);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, denominators_that_only_rise_and_fall_are_not_refused, 0, 3);
    tcase_add_loop_test(tests, matrix_powers_are_in_lowest_terms, 0, 16);
    tcase_add_loop_test(tests, vector_powers_match_plain_ones, 0, 60);
    tcase_add_loop_test(tests, chains_advance_as_plain_powers_do, 0, 2 * CHAIN_KINDS);
    tcase_add_test(tests, far_powers_are_given_if_small_and_refused_if_not);
    tcase_add_loop_test(tests, operator_powers_match_plain_ones, 0, 42);
    tcase_add_test(tests, the_triangular_operator_has_its_blocks);
}
