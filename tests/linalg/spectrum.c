/* Eigenvalues and spectral radii, on matrices whose spectra are known in closed form. */
#include "linalg/spectrum/spectrum.h"
#include "number/round.h"
#include "support/test.h"

#include <mpfr.h>

static const struct {
    const char *matrix;
    long digits;
    const char *values;
} real_spectra[] = {
    {"3/4 1/4; 1/4 3/4", EMC_EXACT, "1 1/2"},
    {"-1 1 0; 0 -1 0; 0 0 2/3", EMC_EXACT, "2/3 -1 -1"},
    {"0 1; 0 0", 3, "0 0"},
    {"1 1; 1 0", 12, "1.61803398875 -0.618033988750"},
    {"0.15 0; 7 -0.25", 1, "0.2 -0.2"},
    {"0 1 0 0 0; 2 0 0 0 0; 0 0 0 1 0; 0 0 2 0 0; 0 0 0 0 1", 3, "1.41 1.41 1 -1.41 -1.41"},
    {"0.25 1; 2e-80 0.25", 1, "0.3 0.2"},
};

START_TEST(eigenvalues_descend_with_multiplicity)
{
    emc_mat *A = parse_mat(real_spectra[_i].matrix);
    emc_vec *values;
    assert_ok(emc_eigenvalues(&values, A, real_spectra[_i].digits, test_ctx));
    assert_vec(values, real_spectra[_i].values);
    emc_vec_release(values);
    emc_mat_release(A);
}
END_TEST

/* The path on n vertices has the eigenvalues 2 cos(k pi / (n + 1)). */
START_TEST(eigenvalues_of_a_path)
{
    enum { N = 30, DIGITS = 40 };
    emc_mat *A = emc_mat_new(N, N);
    for (long i = 0; i + 1 < N; i++) {
        emc_mat_set_si(A, i, i + 1, 1, 1);
        emc_mat_set_si(A, i + 1, i, 1, 1);
    }
    emc_vec *values;
    assert_ok(emc_eigenvalues(&values, A, DIGITS, test_ctx));
    mpfr_t x;
    mpfr_init2(x, 400);
    for (long k = 1; k <= N; k++) {
        char text[64];
        mpfr_const_pi(x, MPFR_RNDN);
        mpfr_mul_si(x, x, k, MPFR_RNDN);
        mpfr_div_si(x, x, N + 1, MPFR_RNDN);
        mpfr_cos(x, x, MPFR_RNDN);
        mpfr_mul_si(x, x, 2, MPFR_RNDN);
        mpfr_snprintf(text, sizeof text, "%.*Re", DIGITS - 1, x);
        assert_fmpq(values->entry + k - 1, text);
    }
    mpfr_clear(x);
    emc_vec_release(values);
    emc_mat_release(A);
}
END_TEST

START_TEST(eigenvalues_are_real_or_refused)
{
    emc_mat *golden = parse_mat("1 1; 1 0"), *barely = parse_mat("1 1 0; -1e-80 1 0; 0 0 1");
    emc_mat *wide = parse_mat("1 2");
    emc_vec *values = NULL;
    assert_invalid(emc_eigenvalues(&values, golden, EMC_EXACT, test_ctx), "irrational");
    assert_invalid(emc_eigenvalues(&values, barely, 5, test_ctx), "2 of the 3 eigenvalues are not");
    assert_invalid(emc_eigenvalues(&values, wide, 5, test_ctx), "square");
    ck_assert_ptr_null(values);
    emc_mat_release(wide);
    emc_mat_release(barely);
    emc_mat_release(golden);
}
END_TEST

/* A monic polynomial, less its leading 1; its exact radius or NULL; its radius to `digits`. */
static const struct {
    const char *polynomial, *exact;
    long digits;
    const char *rounded;
} radii[] = {
    {"0 0", "0", 2, "0"},
    {"0.15", "0.15", 1, "0.2"},
    {"0.0625 0.1", "0.25", 1, "0.2"}, /* a conjugate pair, at a tie */
    {"0.0625000000000000000000000000000000000000000000000001 0.1", NULL, 1, "0.3"},
    {"-2 0", NULL, 5, "1.4142"},
    {"0 -2 0", NULL, 5, "1.4142"},
    {"1 -3", NULL, 5, "2.618"},            /* reciprocal, but off the circle */
    {"-1 -1", NULL, 5, "1.618"},           /* mean modulus 1, not reciprocal */
    {"1 1e-200 0 0", NULL, 5, "1"},        /* nor this, whose roots all but lie on the circle */
    {"1/16 1/8 1/4 1/2", "1/2", 3, "0.5"}, /* half the fifth roots of unity */
    {"1 -1 -1 -1", NULL, 6, "1.72208"},    /* Salem's: two on the circle, two off */
    {"1 1 0 -1 -1 -1 -1 -1 0 1", NULL, 9, "1.17628082"}, /* Lehmer's */
    {"3 -2 -3/2", "3/2", 1, "2"},                        /* 3/2 beats the square root of 2 */
    {"14/5 -2 -7/5", NULL, 3, "1.41"},                   /* and 7/5 does not */
    {"1 -2.000000000000000000000000000000000000000000000000000000000001", NULL, 31,
     "1.000000000000000000000000000001"},
    {"1 -1.999999999999999999999999999999999999999999999999999999999999", "1", 9, "1"},
};

static emc_mat *companion_of(const char *polynomial)
{
    emc_vec *low = parse_vec(polynomial);
    emc_mat *companion = emc_mat_new(low->length, low->length);
    for (long i = 0; i < low->length; i++) {
        fmpq_neg(mat_entry(companion, low->length - 1, i), low->entry + i);
        if (i > 0)
            emc_mat_set_si(companion, i - 1, i, 1, 1);
    }
    emc_vec_release(low);
    return companion;
}

START_TEST(radius_is_exact_just_when_rational)
{
    OWNED(emc_mat_release) emc_mat *A = companion_of(radii[_i].polynomial);
    SCALAR(radius);
    mpq_t rounded;
    mpq_init(rounded);
    assert_ok(matrix_spectral_radius(&radius, A, test_ctx));
    ck_assert_int_eq(scalar_is_rational(radius), radii[_i].exact != NULL);
    if (radii[_i].exact)
        assert_fmpq(&radius.fraction, radii[_i].exact);
    assert_ok(scalar_export_rounded(rounded, radius, radii[_i].digits, "", test_ctx));
    assert_mpq(rounded, radii[_i].rounded);
    mpq_clear(rounded);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, eigenvalues_descend_with_multiplicity, 0,
                        sizeof real_spectra / sizeof *real_spectra);
    tcase_add_test(tests, eigenvalues_of_a_path);
    tcase_add_test(tests, eigenvalues_are_real_or_refused);
    tcase_add_loop_test(tests, radius_is_exact_just_when_rational, 0, sizeof radii / sizeof *radii);
}
