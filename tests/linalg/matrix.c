/* Dense matrix functions, characteristic polynomials and the test for definiteness. */
#include "linalg/dense/matrix.h"
#include "support/test.h"

#include <flint/fmpq_poly.h>
#include <flint/ulong_extras.h>

static emc_mat *random_matrix(long rows, long columns, long bits)
{
    emc_mat *A = emc_mat_new(rows, columns);
    for (long i = 0; i < rows; i++)
        for (long j = 0; j < columns; j++)
            if (random_below(&test_random, 4) > 0)
                random_number(mat_entry(A, i, j), bits);
    return A;
}

static void assert_product(const emc_mat *A, const emc_mat *X, const emc_mat *B)
{
    emc_mat *product = emc_mat_new(emc_mat_rows(B), emc_mat_columns(B));
    fmpq_mat_mul(product->entries, A->entries, X->entries);
    ck_assert(fmpq_mat_equal(product->entries, B->entries));
    emc_mat_release(product);
}

static void check_solutions(const emc_mat *A)
{
    long n = emc_mat_rows(A);
    emc_mat *B = random_matrix(n, random_below(&test_random, 4), 9), *X, *identity, *inverse;
    emc_vec *b = random_vec(n, 80), *x;
    assert_ok(emc_identity(&identity, n, test_ctx));
    assert_ok(emc_inverse(&inverse, A, test_ctx));
    assert_ok(emc_solve_matrix(&X, A, B, test_ctx));
    assert_ok(emc_solve(&x, A, b, test_ctx));
    assert_product(A, inverse, identity);
    assert_product(A, X, B);
    emc_vec *image = matrix_times_vec(A, x);
    assert_vec_eq(image, b);
    emc_vec_release(image);
    emc_vec_release(x);
    emc_vec_release(b);
    emc_mat_release(X);
    emc_mat_release(B);
    emc_mat_release(inverse);
    emc_mat_release(identity);
}

START_TEST(solutions_multiply_back)
{
    mpq_t det;
    mpq_init(det);
    for (int trial = 0; trial < 100; trial++) {
        long n = trial < 96 ? trial % 8 : 24;
        emc_mat *A = random_matrix(n, n, trial % 3 || n > 8 ? 2 : 70), *inverse = NULL;
        assert_ok(emc_det(det, A, test_ctx));
        ck_assert((double)mpz_sizeinbase(mpq_numref(det), 2) <= minor_bits(A->entries) + 1);
        if (mpq_sgn(det) == 0)
            assert_invalid(emc_inverse(&inverse, A, test_ctx), "singular");
        else
            check_solutions(A);
        emc_mat_release(A);
    }
    mpq_clear(det);
}
END_TEST

/* The second matrix is the first modulo the prime that guesses, so the guess must be thrown out. */
START_TEST(short_solutions_are_proved)
{
    emc_mat *small = random_matrix(12, 12, 8), *inverse, *again;
    assert_ok(emc_inverse(&inverse, small, test_ctx));
    assert_ok(emc_inverse(&again, inverse, test_ctx));
    ck_assert(fmpq_mat_equal(again->entries, small->entries));
    fmpq_add_ui(mat_entry(inverse, 3, 4), mat_entry(inverse, 3, 4),
                n_nextprime(UWORD(1) << (FLINT_BITS - 5), 1));
    check_solutions(inverse);
    emc_mat_release(again);
    emc_mat_release(inverse);
    emc_mat_release(small);
}
END_TEST

static void check_charpoly(const emc_mat *A)
{
    emc_vec *coefficients;
    fmpq_poly_t expected;
    fmpq_t coefficient;
    fmpq_poly_init(expected);
    fmpq_init(coefficient);
    fmpq_mat_charpoly(expected, A->entries);
    assert_ok(emc_charpoly(&coefficients, A, test_ctx));
    ck_assert_int_eq(coefficients->length, emc_mat_rows(A) + 1);
    for (long i = 0; i < coefficients->length; i++) {
        fmpq_poly_get_coeff_fmpq(coefficient, expected, i);
        assert_fmpq_eq(coefficients->entry + i, coefficient);
    }
    fmpq_clear(coefficient);
    fmpq_poly_clear(expected);
    emc_vec_release(coefficients);
}

START_TEST(charpoly_agrees_with_flint)
{
    for (int trial = 0; trial < 130; trial++) {
        long n = trial < 128 ? trial % 13 : 35;
        emc_mat *A = random_matrix(n, n, trial % 4 || n > 7 ? 1 + trial % 3 : 70);
        check_charpoly(A);
        emc_mat_release(A);
    }
}
END_TEST

START_TEST(charpoly_skips_primes_that_divide_a_denominator)
{
    emc_mat *A = parse_mat("1 2; 3 4");
    emc_mat_set_si(A, 0, 0, 1, n_nextprime(UWORD(1) << (FLINT_BITS - 5), 1));
    check_charpoly(A);
    emc_mat_release(A);
}
END_TEST

static long order_of_bad_minor(fmpq_t minor, const emc_mat *A)
{
    long order;
    assert_ok(first_nonpositive_minor(&order, (scalar *)minor, A, test_ctx));
    return order;
}

/* Hilbert's matrix is definite but needs several precisions; one less than its last pivot spoils
 * it. */
START_TEST(definiteness_is_exact_at_the_edge)
{
    enum { N = 40 };
    emc_mat *H = emc_mat_new(N, N), *inverse;
    for (long i = 0; i < N; i++)
        for (long j = 0; j < N; j++)
            emc_mat_set_si(H, i, j, 1, i + j + 1);
    fmpq_t minor, pivot;
    fmpq_init(minor);
    fmpq_init(pivot);
    ck_assert_int_eq(order_of_bad_minor(minor, H), 0);
    assert_ok(emc_inverse(&inverse, H, test_ctx));
    fmpq_inv(pivot, mat_entry(inverse, N - 1, N - 1));
    fmpq_sub(mat_entry(H, N - 1, N - 1), mat_entry(H, N - 1, N - 1), pivot);
    ck_assert_int_eq(order_of_bad_minor(minor, H), N);
    assert_fmpq(minor, "0");
    fmpq_neg(mat_entry(H, 1, 1), mat_entry(H, 1, 1));
    ck_assert_int_eq(order_of_bad_minor(minor, H), 2);
    assert_fmpq(minor, "-7/12");
    fmpq_clear(pivot);
    fmpq_clear(minor);
    emc_mat_release(inverse);
    emc_mat_release(H);
}
END_TEST

START_TEST(shapes_and_sizes_are_checked)
{
    emc_mat *wide = parse_mat("1 2 3; 4 5 6"), *square = parse_mat("1000 1; 1 1000");
    emc_mat *infinite = parse_mat("1 inf; 0 1"), *tall = emc_transpose(wide), *X = NULL;
    emc_vec *b = parse_vec("1 2 3"), *x = NULL;
    mpq_t det;
    mpq_init(det);
    assert_mat(tall, "1 4; 2 5; 3 6");
    assert_invalid(emc_inverse(&X, wide, test_ctx), "must be square, but it is 2 by 3");
    assert_invalid(emc_det(det, infinite, test_ctx), "the matrix");
    assert_invalid(emc_charpoly(&x, wide, test_ctx), "square");
    assert_invalid(emc_solve(&x, square, b, test_ctx), "the right side");
    assert_invalid(emc_solve_matrix(&X, square, tall, test_ctx), "the right side has 3");
    assert_invalid(emc_solve_matrix(&X, square, infinite, test_ctx), "the right side");
    assert_invalid(emc_identity(&X, -1, test_ctx), "cannot be -1");
    assert_limit(emc_identity(&X, 1L << 32, test_ctx), "the identity matrix");
    emc_context_set_limit(test_ctx, EMC_MAX_BITS, 12);
    assert_limit(emc_det(det, square, test_ctx), "the determinant");
    assert_limit(emc_inverse(&X, square, test_ctx), "the solution");
    assert_limit(emc_charpoly(&x, square, test_ctx), "the characteristic polynomial");
    ck_assert(!X && !x);
    mpq_clear(det);
    emc_vec_release(b);
    emc_mat_release(tall);
    emc_mat_release(infinite);
    emc_mat_release(square);
    emc_mat_release(wide);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, solutions_multiply_back);
    tcase_add_test(tests, short_solutions_are_proved);
    tcase_add_test(tests, charpoly_agrees_with_flint);
    tcase_add_test(tests, charpoly_skips_primes_that_divide_a_denominator);
    tcase_add_test(tests, definiteness_is_exact_at_the_edge);
    tcase_add_test(tests, shapes_and_sizes_are_checked);
}
