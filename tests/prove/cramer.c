/* Both of Cramer's routes solve the system, on seeded polynomials. */
#include "support/test.h"

#include "linalg/solve/polynomial.h"

/* Some entries are 0, and some coefficients long. The diagonal keeps the matrix regular. */
static emc_mat *random_system(long n, const scalar *t, long symbols, long bits)
{
    emc_mat *system = emc_mat_new(n, n + 1);
    SCALAR(term);
    for (long i = 0; i < n; i++)
        for (long j = 0; j <= n; j++) {
            for (long k = random_below(&test_random, 3); k > 0; k--) {
                scalar_clear(&term);
                random_integer(&term.fraction.num, bits);
                if (k == 1)
                    scalar_mul(&term, term, t[random_below(&test_random, symbols)]);
                scalar_add(mat_at(system, i, j), *mat_at(system, i, j), term);
            }
            if (j == (i + 1) % n)
                scalar_addmul(mat_at(system, i, j), t[0], t[0]);
        }
    return system;
}

static void assert_solves(const emc_mat *system, const emc_vec *y)
{
    long n = emc_mat_rows(system);
    ck_assert(y && !scalar_is_zero(y->at[n]));
    for (long i = 0; i < n; i++) {
        SCALAR(residual);
        for (long j = 0; j <= n; j++)
            (j < n ? scalar_addmul : scalar_submul)(&residual, *mat_at(system, i, j), y->at[j]);
        ck_assert(scalar_is_zero(residual));
    }
}

START_TEST(both_routes_solve_the_system)
{
    INDETERMINATE(p, "p", test_ctx);
    INDETERMINATE(q, "q", test_ctx);
    INDETERMINATE(r, "r", test_ctx);
    long n = 1 + _i % 6;
    OWNED(emc_mat_release)
    emc_mat *system = random_system(n, (scalar[]){p, q, r}, 1 + _i / 6 % 3, _i < 18 ? 3 : 130);
    OWNED(emc_vec_release) emc_vec *by_points = cramer_by_interpolation(system, ring_of(p), 2);
    OWNED(emc_vec_release) emc_vec *by_minors = cramer_by_minors(system);
    assert_solves(system, by_points);
    assert_solves(system, by_minors);
    ck_assert(formula_same(by_points->at[n], by_minors->at[n]));
}
END_TEST

/* A diagonal matrix attains the bounds on the degree and on the coefficients, whatever their size
 * is beside that of a prime. */
START_TEST(the_bounds_are_attained)
{
    INDETERMINATE(p, "p", test_ctx);
    OWNED(emc_mat_release) emc_mat *system = emc_mat_new(2, 3);
    SCALAR(c);
    fmpz_setbit(&c.fraction.num, 56 + _i);
    scalar_sub(&c, SCALAR_ONE, c);
    scalar_mul(mat_at(system, 0, 0), c, p);
    scalar_set(mat_at(system, 1, 1), p);
    scalar_set(mat_at(system, 1, 2), SCALAR_ONE);
    OWNED(emc_vec_release) emc_vec *y = cramer_by_interpolation(system, ring_of(p), 1);
    assert_solves(system, y);
    scalar_mul(&c, *mat_at(system, 0, 0), p);
    ck_assert(formula_same(y->at[2], c));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, both_routes_solve_the_system, 0, 36);
    tcase_add_loop_test(tests, the_bounds_are_attained, 0, 8);
}
