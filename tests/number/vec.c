#include "number/vector.h"
#include "support/test.h"

START_TEST(scaled_arithmetic_agrees_with_fractions)
{
    long length = _i % 7, bits = 1 + 9L * _i;
    emc_vec *u = random_vec(length, bits), *v = random_vec(length, bits), *c = random_vec(3, bits);
    fmpq *scale = c->entry, *got = c->entry + 1, *wanted = c->entry + 2;
    vector x = {0}, y = {0};
    vector_from_vec(&x, u);
    vector_from_vec(&y, v);
    ck_assert(vector_identical(&x, &y) == vec_equal(u, v));
    vector_dot(c->at + 1, &x, &y);
    vector_addmul(&x, &y, c->at[0]);
    vector_multiply(&x, &x, &y);
    fmpq_zero(wanted);
    for (long i = 0; i < length; i++) {
        fmpq_addmul(wanted, u->entry + i, v->entry + i);
        fmpq_addmul(u->entry + i, scale, v->entry + i);
        fmpq_mul(u->entry + i, u->entry + i, v->entry + i);
    }
    assert_fmpq_eq(got, wanted);
    vector_get_entries(v->at, &x, NULL);
    assert_vec_eq(v, u);
    vector_clear(&y);
    vector_from_vec(&y, u);
    ck_assert(vector_identical(&x, &y));
    vector_reduce(&x);
    ck_assert(fmpz_equal(x.denominator, y.denominator));
    vector_clear(&x);
    vector_clear(&y);
    emc_vec_release(u);
    emc_vec_release(v);
    emc_vec_release(c);
}
END_TEST

START_TEST(a_tree_sum_is_the_sum)
{
    emc_vec *terms = random_vec(_i, 70), *totals = emc_vec_new(2);
    SCALAR_SUM(sum);
    for (long i = 0; i < terms->length; i++) {
        scalar_sum_add(&sum, terms->at[i]);
        fmpq_add(totals->entry, totals->entry, terms->entry + i);
    }
    scalar_sum_take(totals->at + 1, &sum);
    assert_fmpq_eq(totals->entry + 1, totals->entry);
    emc_vec_release(terms);
    emc_vec_release(totals);
}
END_TEST

static emc_status check_probabilities(const char *text)
{
    emc_vec *p = parse_vec(text);
    emc_status status = require_probabilities(test_ctx, p, 2, "p");
    emc_vec_release(p);
    return status;
}

START_TEST(probabilities_are_checked)
{
    assert_ok(check_probabilities("0 1"));
    assert_invalid(check_probabilities("1"), "must have 2 entries, not 1");
    assert_invalid(check_probabilities("1 inf"), "entry 1 of p is infinite");
    assert_invalid(check_probabilities("3/2 -1/2"), "entry 1 of p is negative: -1/2");
    assert_invalid(check_probabilities("0 0"), "no entry of p is positive");
    assert_invalid(check_probabilities("1/2 1/3"), "sum to 5/6, not 1");
}
END_TEST

START_TEST(entries_pass_through_gmp)
{
    mpq_t x;
    mpq_init(x);
    emc_vec *v = emc_vec_new(2);
    emc_mat *A = emc_mat_new(1, 2);
    emc_vec_set_si(v, 0, -2, 4);
    ck_assert(emc_vec_get(x, v, 0) && emc_vec_length(v) == 2);
    emc_mat_set(A, 0, 1, x);
    emc_mat_set_si(A, 0, 0, 1, 0);
    ck_assert(emc_mat_get(x, A, 0, 1) && !emc_mat_get(x, A, 0, 0));
    emc_vec_set(v, 1, x);
    assert_vec(v, "-1/2 -1/2");
    assert_invalid(require_finite_matrix(test_ctx, A, "A"), "entry [0][0] of A is infinite");
    emc_mat_release(emc_mat_retain(A));
    emc_mat_release(A);
    emc_vec_release(v);
    mpq_clear(x);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, scaled_arithmetic_agrees_with_fractions, 0, 21);
    tcase_add_loop_test(tests, a_tree_sum_is_the_sum, 0, 18);
    tcase_add_test(tests, probabilities_are_checked);
    tcase_add_test(tests, entries_pass_through_gmp);
}
