/* Root isolation, against Arb's. */
#include "linalg/spectrum/roots.h"
#include "support/test.h"

#include <flint/fmpz_poly_factor.h>

/* Each of Arb's balls meets just one of ours, and both agree on whether it is real. */
static void check_factor(const fmpz_poly_t p, long precision)
{
    long n = fmpz_poly_degree(p);
    OWNED(conjugates_release) conjugates *roots = conjugates_new(p);
    acb_ptr expected = _acb_vec_init(n);
    for (long i = 0; i < n; i++)
        conjugates_refine(roots, i, precision);
    arb_fmpz_poly_complex_roots(expected, p, 0, 2 * (precision + roots->lost_bits));
    for (long i = 0; i < n; i++) {
        long met = 0;
        for (long j = 0; j < n; j++)
            met += acb_overlaps(expected + i, roots->root + j);
        ck_assert_int_eq(met, 1);
        ck_assert_int_ge(acb_rel_accuracy_bits(roots->root + i), precision);
        ck_assert_int_eq(acb_is_real(roots->root + i), acb_is_real(expected + i));
        if (acb_is_real(expected + i))
            ck_assert(acb_overlaps(roots->root + i, expected + i));
    }
    _acb_vec_clear(expected, n);
}

static void check_polynomial(const fmpz_poly_t p)
{
    fmpz_poly_factor_t factors;
    fmpz_poly_factor_init(factors);
    fmpz_poly_factor(factors, p);
    for (long k = 0; k < factors->num; k++)
        if (fmpz_poly_degree(factors->p + k) > 1)
            check_factor(factors->p + k, 30 + random_below(&test_random, 300));
    fmpz_poly_factor_clear(factors);
}

/* Coefficients of very different sizes, and many zeros. */
START_TEST(random_polynomials)
{
    fmpz_poly_t p;
    fmpz_t c;
    fmpz_poly_init(p);
    fmpz_init(c);
    for (int trial = 0; trial < 120; trial++) {
        long degree = 2 + trial % 11;
        fmpz_poly_zero(p);
        for (long i = 0; i < degree; i++) {
            random_integer(c, 1 + random_below(&test_random, trial % 2 ? 2 : 150));
            fmpz_poly_set_coeff_fmpz(p, i, c);
        }
        fmpz_poly_set_coeff_si(p, degree, 1 + random_below(&test_random, 3));
        check_polynomial(p);
    }
    fmpz_clear(c);
    fmpz_poly_clear(p);
}
END_TEST

/* Mignotte's x^n -+ 2 (a x - 1)^2 has two roots about a^(-n/2 - 1) apart: real, or barely not. */
START_TEST(close_pairs)
{
    fmpz_poly_t p;
    fmpz_poly_init(p);
    fmpz_poly_set_coeff_si(p, 1, 1000003);
    fmpz_poly_set_coeff_si(p, 0, -1);
    fmpz_poly_sqr(p, p);
    fmpz_poly_scalar_mul_si(p, p, _i % 2 ? 2 : -2);
    fmpz_poly_set_coeff_si(p, 4 + 3 * _i, 1);
    check_polynomial(p);
    fmpz_poly_clear(p);
}
END_TEST

START_TEST(roots_of_unity)
{
    fmpz_poly_t p;
    fmpz_poly_init(p);
    fmpz_poly_set_coeff_si(p, 0, -1);
    fmpz_poly_set_coeff_si(p, 120, 1);
    check_polynomial(p);
    fmpz_poly_clear(p);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, random_polynomials);
    tcase_add_loop_test(tests, close_pairs, 0, 6);
    tcase_add_test(tests, roots_of_unity);
}
