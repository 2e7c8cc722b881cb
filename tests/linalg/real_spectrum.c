/* Eigenvalues of matrices with reals in them, against Arb's and against fractions in disguise. */
#include "linalg/dense/matrix.h"
#include "linalg/spectrum/ritz.h"
#include "linalg/spectrum/roots.h"
#include "linalg/spectrum/spectrum.h"
#include "linalg/spectrum/symmetric.h"
#include "number/real/computation.h"
#include "support/chains.h"
#include "support/test.h"

#if __FLINT_RELEASE >= 30000
#include <flint/acb_mat.h>
#else
#include <acb_mat.h>
#endif

enum { BITS = 300, PRECISION = 2 * BITS };

static void copy_ball(arb_ptr output, routine_arguments given, long precision)
{
    arb_set(output, given.input);
    arb_add_error_2exp_si(output, -precision);
}

/* The same number, known by inexact balls alone. */
static void disguise(scalar *x)
{
    static const routine copy = {.enclose = copy_ball};
    OWNED(computation_release)
    computation *c = computation_new((computation_plan){&copy, .inputs = 1, .outputs = 1});
    computation_set_inputs(c, 0, x, 1);
    computation_get_outputs(x, c, 0, 1);
}

/* Equal entries across the diagonal stay identical. */
static emc_mat *disguised(const emc_mat *A)
{
    long n = emc_mat_rows(A);
    emc_mat *B = submatrix(A, NULL, n, NULL, n);
    for (long i = 0; i < n; i++)
        for (long j = 0; j < n; j++)
            if (j < i && scalar_identical(*mat_at(A, i, j), *mat_at(A, j, i)))
                scalar_set(mat_at(B, i, j), *mat_at(B, j, i));
            else if (!scalar_is_zero(*mat_at(B, i, j)))
                disguise(mat_at(B, i, j));
    return B;
}

/* The balls of x hold y at each precision, and end narrow. */
static void assert_encloses(scalar x, scalar y, long last_precision)
{
    BALL(got);
    BALL(want);
    scalar_enclose(want, y, 2 * last_precision);
    for (long precision = 64; precision < 2 * last_precision; precision *= 2) {
        scalar_enclose(got, x, precision);
        ck_assert(arb_overlaps(got, want));
    }
    ck_assert_int_lt(mag_cmp_2exp_si(arb_radref(got), -BITS), 0);
}

static void check_symmetrisable(const emc_mat *A)
{
    SCOPED(spectrum_clear) spectrum S = {0};
    OWNED(emc_vec_release) emc_vec *exact = NULL, *enclosed = NULL;
    OWNED(emc_mat_release) emc_mat *B = disguised(A);
    assert_ok(spectrum_add_matrix(&S, A, test_ctx));
    assert_ok(spectrum_real_values(&exact, &S, test_ctx));
    enclosed = symmetric_eigenvalues(B);
    for (long k = 0; k < exact->length; k++)
        assert_encloses(enclosed->at[k], exact->at[k], PRECISION);
}

START_TEST(reversible_chains_in_disguise)
{
    OWNED(emc_chain_release) emc_chain *P = draw_chain(CHAIN_REVERSIBLE, 3 + _i);
    OWNED(emc_mat_release) emc_mat *A = dense_matrix(P);
    ck_assert(is_symmetrisable(A, test_ctx));
    check_symmetrisable(A);
}
END_TEST

static const char *const symmetric[] = {
    "0 1 1 1; 1 0 1 1; 1 1 0 1; 1 1 1 0",                     /* a triple eigenvalue */
    "0 -1 1; -1 0 1; 1 1 5",                                  /* signs matter */
    "1 1e-7 0; 1e-7 1 1e-7; 0 1e-7 1",                        /* one cluster, of everything */
    "1 1e-17 0 1; 1e-17 1 1e-40 0; 0 1e-40 1 0; 1 0 0 3",     /* closer than doubles can see */
    "1 1e-60 0; 1e-60 1 1e-90; 0 1e-90 1",                    /* and than the first steps */
    "1 2e-6 0; 2e-6 1 2e-6; 0 2e-6 1",                        /* barely apart */
    "1e30 3e30 0; 1e30 0 1e30; 0 2e30 -1e30",                 /* scaled down */
    "1e-400 1e-400 0; 1e-400 0 1e-400; 0 1e-400 0",           /* below the least double */
    "0 1 0 0 1; 1 0 1 0 0; 0 1 0 1 0; 0 0 1 0 1; 1 0 0 1 0"}; /* irrational and double */

START_TEST(clusters_and_scales)
{
    OWNED(emc_mat_release) emc_mat *A = parse_mat(symmetric[_i]);
    check_symmetrisable(A);
}
END_TEST

START_TEST(only_balanced_matrices_are_symmetrised)
{
    static const char *const unbalanced[] = {"0 1 1; 1 0 1; 1.000000000000000000000000000001 1 0",
                                             "0 1 0; -1 0 1; 0 1 0", "0 1 1; 1 0 1; 0 1 0",
                                             "0 1 1; 1 0 1; 1 -1 0"};
    for (size_t k = 0; k < sizeof unbalanced / sizeof *unbalanced; k++) {
        OWNED(emc_mat_release) emc_mat *A = parse_mat(unbalanced[k]);
        ck_assert(!is_symmetrisable(A, test_ctx));
    }
}
END_TEST

/* [[0, 1], [1, 0]] beside [[1/2]], with each entry off by up to 2^-bits. */
static symmetric_problem *known_problem(long bits)
{
    symmetric_problem *P = symmetric_problem_new(3, 3);
    for (long k = 0; k < 3; k++) {
        P->start[k + 1] = k + 1;
        P->column[k] = k == 2 ? 2 : 1 - k;
        arb_set_d(P->entry + k, k == 2 ? 0.5 : 1);
        arb_add_error_2exp_si(P->entry + k, -bits);
    }
    return P;
}

START_TEST(the_width_of_the_entries_reaches_the_eigenvalues)
{
    long bits = 10 + 30 * _i;
    symmetric_problem *P = known_problem(bits);
    BALL(value);
    BALL(possible);
    arb_one(possible);
    arb_add_error_2exp_si(possible, -bits);
    for (long precision = 64; precision <= 256; precision *= 4) {
        symmetric_enclose(value, P, 0, precision);
        ck_assert(arb_contains(value, possible));
    }
    ck_assert_int_lt(mag_cmp_2exp_si(arb_radref(value), 8 - bits), 0);
    symmetric_problem_free(P);
}
END_TEST

/* A guess that leads to the wrong eigenvalue, or to none, must not be believed. */
START_TEST(spoiled_guesses_prove_nothing)
{
    symmetric_problem *P = known_problem(1000);
    BALL(value);
    symmetric_enclose(value, P, 0, 64);
    for (long i = 0; i < 3; i++)
        P->vectors[i] = _i == 0 ? P->vectors[3 + i] : _i == 1 ? P->vectors[6 + i] : i == 0;
    symmetric_enclose(value, P, 0, 256);
    ck_assert(arb_contains_si(value, 1));
    symmetric_problem_free(P);
}
END_TEST

static void check_radius(const emc_mat *A, long last_precision)
{
    OWNED(emc_mat_release) emc_mat *B = disguised(A);
    SCALAR(exact);
    SCALAR(enclosed);
    assert_ok(matrix_spectral_radius(&exact, A, test_ctx));
    assert_ok(matrix_spectral_radius(&enclosed, B, test_ctx));
    assert_encloses(enclosed, exact, last_precision);
}

START_TEST(radii_in_disguise)
{
    OWNED(emc_mat_release) emc_mat *A = emc_mat_new(1 + _i % 7, 1 + _i % 7);
    for (long i = 0; i < emc_mat_rows(A); i++)
        for (long j = 0; j < emc_mat_rows(A); j++)
            random_number(mat_entry(A, i, j), 1 + _i % 3);
    check_radius(A, PRECISION);
}
END_TEST

static const char *const defective[] = {
    "0 1; -1 2",                            /* 1, twice */
    "0 1 0; 0 0 1; 1 -3 3",                 /* three times */
    "0 1 0 0; 0 0 1 0; 0 0 0 1; -1 0 -2 0", /* i and -i, twice each */
    "1 1 3; 5 2 6; -2 -1 -3"};              /* nilpotent */

START_TEST(radii_converge_at_multiple_eigenvalues)
{
    OWNED(emc_mat_release) emc_mat *A = parse_mat(defective[_i]), *B = disguised(A);
    check_radius(A, 4 * BITS);
    SCOPED(spectrum_clear) spectrum S = {0};
    assert_limit(spectrum_add_matrix(&S, B, test_ctx), "undecided");
}
END_TEST

/* (x - 1)^2 + e for all small e: each root of each must be covered. */
START_TEST(a_cover_holds_every_polynomial_in_the_balls)
{
    arb_ptr c = _arb_vec_init(2);
    acb_ptr cover = _acb_vec_init(2);
    COMPLEX_BALL(root);
    arb_one(c);
    arb_add_error_2exp_si(c, -40);
    arb_set_si(c + 1, -2);
    cover_roots(cover, c, 2, 200);
    for (int k = 0; k < 4; k++) {
        double step = k % 2 ? 0x1p-20 : -0x1p-20;
        acb_set_d_d(root, k < 2 ? 1 + step : 1, k < 2 ? 0 : step);
        ck_assert(acb_contains(cover, root) || acb_contains(cover + 1, root));
    }
    ck_assert(!isolate_roots(cover, 2));
    _acb_vec_clear(cover, 2);
    _arb_vec_clear(c, 2);
}
END_TEST

static void assert_meets_one(const eigenvalue *z, acb_srcptr expected, bool *met, long n)
{
    COMPLEX_BALL(ball);
    BALL(modulus);
    BALL(given);
    scalar_enclose(acb_realref(ball), z->re, PRECISION);
    scalar_enclose(acb_imagref(ball), z->im, PRECISION);
    scalar_enclose(given, z->modulus, PRECISION);
    acb_abs(modulus, ball, PRECISION);
    ck_assert(arb_overlaps(given, modulus));
    ck_assert_int_gt(acb_rel_accuracy_bits(ball), BITS);
    long j = 0;
    while (j < n && !acb_overlaps(ball, expected + j))
        j++;
    ck_assert(j < n && !met[j]);
    met[j] = true;
}

/* In turn: fractions, their exponentials, and a symmetric matrix of those. */
START_TEST(spectra_agree_with_arb)
{
    enum { MOST = 9 };
    long n = 2 + _i / 3;
    OWNED(emc_mat_release) emc_mat *A = emc_mat_new(n, n), *table = NULL;
    acb_mat_t balls, vectors;
    acb_mat_init(balls, n, n);
    acb_mat_init(vectors, n, n);
    for (long k = 0; k < n * n; k++) {
        scalar *x = mat_at(A, k / n, k % n);
        scalar_div_si(x, scalar_small((long)random_below(&test_random, 2001) - 1000), 1009);
        if (_i % 3 == 2 && k % n < k / n)
            scalar_set(x, *mat_at(A, k % n, k / n));
        else if (_i % 3 > 0)
            assert_ok(scalar_function(x, REAL_EXP, *x, test_ctx));
        scalar_enclose(acb_realref(acb_mat_entry(balls, k / n, k % n)), *x, PRECISION);
    }
    acb_ptr guess = _acb_vec_init(2 * n), expected = guess + n;
    acb_mat_approx_eig_qr(guess, NULL, vectors, balls, NULL, 0, PRECISION);
    ck_assert(acb_mat_eig_simple(expected, NULL, NULL, balls, guess, vectors, PRECISION));
    SCOPED(spectrum_clear) spectrum S = {0};
    assert_ok(spectrum_add_matrix(&S, A, test_ctx));
    assert_ok(spectrum_table(&table, &S, test_ctx));
    ck_assert_int_eq(S.count, n);
    bool met[MOST] = {0};
    for (long k = 0; k < n; k++) {
        int order = 0;
        assert_meets_one(S.at + k, expected, met, n);
        if (k > 0)
            assert_ok(scalar_compare(&order, S.at[k - 1].modulus, S.at[k].modulus, test_ctx));
        ck_assert_int_ge(order, 0);
    }
    _acb_vec_clear(guess, 2 * n);
    acb_mat_clear(vectors);
    acb_mat_clear(balls);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, reversible_chains_in_disguise, 0, 12);
    tcase_add_loop_test(tests, clusters_and_scales, 0, sizeof symmetric / sizeof *symmetric);
    tcase_add_test(tests, only_balanced_matrices_are_symmetrised);
    tcase_add_loop_test(tests, the_width_of_the_entries_reaches_the_eigenvalues, 0, 5);
    tcase_add_loop_test(tests, spoiled_guesses_prove_nothing, 0, 3);
    tcase_add_loop_test(tests, radii_in_disguise, 0, 21);
    tcase_add_loop_test(tests, radii_converge_at_multiple_eigenvalues, 0,
                        sizeof defective / sizeof *defective);
    tcase_add_test(tests, a_cover_holds_every_polynomial_in_the_balls);
    tcase_add_loop_test(tests, spectra_agree_with_arb, 0, 24);
}
