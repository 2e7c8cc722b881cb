/* A derivation's closed forms against the moments that they claim to give. */
#include "estimate/estimator.h"

#include "base/status.h"
#include "support/chains.h"
#include "support/test.h"

static void evaluate(fmpq_t sum, const emc_closed_form *form, long n)
{
    fmpq_t term, power;
    fmpq_init(term);
    fmpq_init(power);
    fmpq_zero(sum);
    for (long i = 0; i < emc_mat_rows(form->terms); i++) {
        fmpq_pow_si(term, &(fmpq){n, 1}, fmpz_get_si(fmpq_numref(mat_entry(form->terms, i, 1))));
        fmpq_pow_si(power, mat_entry(form->terms, i, 2), n);
        fmpq_mul(term, term, power);
        fmpq_addmul(sum, term, mat_entry(form->terms, i, 0));
    }
    fmpq_clear(term);
    fmpq_clear(power);
}

/* The form is right from where it says, and wrong just before. */
static void check_form(const emc_closed_form *form, const emc_vec *terms)
{
    fmpq_t x;
    fmpq_init(x);
    ck_assert_ptr_nonnull(form->terms);
    ck_assert_int_lt(form->from, terms->length);
    for (long n = FLINT_MAX(form->from - 1, 0); n < terms->length; n++) {
        evaluate(x, form, n);
        ck_assert(fmpq_equal(x, terms->entry + n) == (n >= form->from));
    }
    fmpq_clear(x);
}

static emc_vec *variances_of_sums(emc_chain *P, const emc_vec *f, long thin)
{
    emc_vec *variances = emc_vec_new(12);
    for (long N = 1; N < variances->length; N++) {
        emc_estimator *e;
        assert_ok(emc_average(&e, P, f, (emc_schedule){N, 0, thin}, NULL, test_ctx));
        assert_ok(estimator_variance(variances->at + N, e, test_ctx));
        fmpq_mul_si(variances->entry + N, variances->entry + N, N * N);
        emc_estimator_release(e);
    }
    return variances;
}

/* Eigenvalues -1, 0, a repeated 0, and a repeated -1/4 that lacks an eigenvector. */
START_TEST(closed_forms_give_the_terms)
{
    static const char *const chains[] = {"3/4 1/4; 1/3 2/3", "0 1 0; 1/2 0 1/2; 0 1 0",
                                         "1/3 2/3 0 0; 0 0 1/3 2/3; 1/3 2/3 0 0; 0 0 1/3 2/3",
                                         "0 1 0; 0 1/2 1/2; 1/8 7/8 0", "1"};
    test_random.state += _i;
    emc_chain *P = parse_chain(chains[_i % 5]);
    emc_vec *f = random_vec(P->size, 4), *start = draw_start(P->size);
    emc_schedule times = {20, _i % 2, 1 + _i % 3};
    emc_estimator *e;
    emc_derivation *d;
    assert_ok(emc_average(&e, P, f, times, start, test_ctx));
    assert_ok(emc_explain(&d, e, NULL, test_ctx));
    emc_vec *variances = variances_of_sums(P, f, times.thin);
    check_form(&d->raw.covariance_form, d->raw.covariances);
    check_form(&d->raw.variance_form, variances);
    check_form(&d->raw.mean_form, d->raw.means);
    emc_vec_release(variances);
    emc_derivation_free(d);
    emc_estimator_release(e);
    emc_vec_release(f);
    emc_vec_release(start);
    emc_chain_release(P);
}
END_TEST

START_TEST(complex_eigenvalues_leave_only_the_series)
{
    emc_chain *P = parse_chain("0 1 0; 0 0 1; 1 0 0");
    emc_vec *f = parse_vec("3 0 0");
    emc_estimator *e;
    emc_derivation *d;
    assert_ok(emc_average(&e, P, f, (emc_schedule){4, 0, 1}, NULL, test_ctx));
    assert_ok(emc_explain(&d, e, NULL, test_ctx));
    ck_assert(!d->raw.covariance_form.terms && !d->raw.variance_form.terms && !d->termwise.f);
    assert_vec(d->raw.numerator, "2 1");
    assert_vec(d->raw.denominator, "1 1 1");
    emc_derivation_free(d);
    emc_estimator_release(e);
    emc_vec_release(f);
    emc_chain_release(P);
}
END_TEST

static emc_derivation *explain_given(emc_chain *P, const emc_vec *f, long period,
                                     emc_schedule times)
{
    emc_label *shown[9];
    for (long i = 0; i < P->size; i++)
        shown[i] = emc_label_integer(i % period);
    OWNED(emc_label_release) emc_label *summary = emc_label_tuple(shown, P->size);
    OWNED(emc_partition_release) emc_partition *g = emc_partition_new(summary);
    OWNED(emc_estimator_release) emc_estimator *e = NULL;
    emc_derivation *d;
    assert_ok(emc_average(&e, P, f, times, NULL, test_ctx));
    assert_ok(emc_explain(&d, e, g, test_ctx));
    return d;
}

/* State 3 x + y has the weight w[3 x + y]. A sweep draws x given y, and then y given x. */
static emc_chain *two_block_sweep(const long *w)
{
    OWNED(emc_mat_release) emc_mat *A = emc_mat_new(9, 9);
    for (long i = 0; i < 9; i++) {
        for (long j = 0; j < 9; j++) {
            const long *row = w + j / 3 * 3, *column = w + i % 3;
            fmpq_set_si(mat_entry(A, i, j), row[i % 3] * w[j],
                        (column[0] + column[3] + column[6]) * (row[0] + row[1] + row[2]));
        }
    }
    emc_chain *P;
    assert_ok(emc_chain_new(&P, A, NULL, test_ctx));
    return P;
}

START_TEST(a_two_block_sweep_shifts_the_lags_of_one_block_only)
{
    test_random.state += _i;
    long w[9];
    OWNED(emc_vec_release) emc_vec *f = emc_vec_new(9);
    for (long i = 0; i < 9; i++) {
        w[i] = (i % 4 == 0 ? 30 : 1) + (long)random_below(&test_random, 9);
        fmpq_set_si(f->entry + i, i / 3 * (i / 3 + _i), 1);
    }
    OWNED(emc_chain_release) emc_chain *P = two_block_sweep(w);
    emc_schedule times = {1 + _i % 4, 0, 1 + _i % 3};
    emc_derivation *d = explain_given(P, f, 3, times);
    ck_assert_int_eq(d->lag_shift, EMC_SHIFT_HOLDS);
    ck_assert(mpq_cmp(d->termwise.variance, d->raw.variance) < 0);
    emc_derivation_free(d);
    fmpq_set_si(f->entry + 1, -100, 1);
    d = explain_given(P, f, 3, times);
    ck_assert_int_eq(d->lag_shift, EMC_SHIFT_FAILS);
    emc_derivation_free(d);
}
END_TEST

static emc_lag_shift shift_of(const char *chain, const char *values, long period, long thin)
{
    OWNED(emc_chain_release) emc_chain *P = parse_chain(chain);
    OWNED(emc_vec_release) emc_vec *f = parse_vec(values);
    emc_derivation *d = explain_given(P, f, period, (emc_schedule){2, 0, thin});
    emc_lag_shift verdict = d->lag_shift;
    emc_derivation_free(d);
    return verdict;
}

/* Around a cycle of 4, f has covariances 1, 0, -1, 0, ..., and H is 0. */
START_TEST(the_first_lag_is_not_enough)
{
    ck_assert_int_eq(shift_of("0 1 0 0; 0 0 1 0; 0 0 0 1; 1 0 0 0", "1 1 -1 -1", 1, 1),
                     EMC_SHIFT_FAILS);
}
END_TEST

/* State 2 x + y moves to 2 y + y', where y' = y with chance 1/4. Then x + y has the
 * covariances of its mean given y one lag on, and they alternate in sign. */
START_TEST(thinning_needs_covariances_that_never_rise)
{
    const char *chain = "1/4 3/4 0 0; 0 0 3/4 1/4; 1/4 3/4 0 0; 0 0 3/4 1/4";
    ck_assert_int_eq(shift_of(chain, "0 1 1 2", 2, 1), EMC_SHIFT_HOLDS);
    ck_assert_int_eq(shift_of(chain, "0 1 1 2", 2, 2), EMC_SHIFT_FAILS);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, closed_forms_give_the_terms, 0, 30);
    tcase_add_test(tests, complex_eigenvalues_leave_only_the_series);
    tcase_add_loop_test(tests, a_two_block_sweep_shifts_the_lags_of_one_block_only, 0, 24);
    tcase_add_test(tests, the_first_lag_is_not_enough);
    tcase_add_test(tests, thinning_needs_covariances_that_never_rise);
}
