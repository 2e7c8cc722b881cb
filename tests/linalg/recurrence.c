#include "linalg/recurrence/recurrence.h"

#include "reference/powers.h"
#include "support/operators.h"
#include "support/test.h"

#include <flint/fmpz_vec.h>
#include <flint/ulong_extras.h>
#include <math.h>

static recurrence *recurrence_from(const emc_vec *u, const linear_operator *A, const emc_vec *v)
{
    vector row = {0}, column = {0};
    vector_from_vec(&row, u);
    vector_from_vec(&column, v);
    recurrence *R = recurrence_new(&row, A, &column);
    vector_clear(&row);
    vector_clear(&column);
    return R;
}

static void parse_operator(linear_operator *A, const char *text)
{
    emc_mat *dense = parse_mat(text);
    sparse_mat *matrix = sparse_from_dense(dense);
    operator_init_sparse(A, matrix);
    sparse_release(matrix);
    emc_mat_release(dense);
}

static recurrence *parse_recurrence(const char *row, const char *matrix, const char *column)
{
    linear_operator A;
    parse_operator(&A, matrix);
    emc_vec *u = parse_vec(row), *v = parse_vec(column);
    recurrence *R = recurrence_from(u, &A, v);
    emc_vec_release(u);
    emc_vec_release(v);
    operator_clear(&A);
    return R;
}

static void assert_term(recurrence *R, recurrence_order order, long k, const fmpq_t expected)
{
    fmpq_t x;
    fmpq_init(x);
    assert_ok(recurrence_get((scalar *)x, R, order, k, test_ctx));
    ck_assert(fmpq_is_canonical(x));
    assert_fmpq_eq(x, expected);
    fmpq_clear(x);
}

static void assert_parsed_term(recurrence *R, recurrence_order order, long k, const char *text)
{
    fmpq_t x;
    fmpq_init(x);
    parse_number(x, text);
    assert_term(R, order, k, x);
    fmpq_clear(x);
}

/* The history of requests decides the method, so each is tried fresh and after others. */
START_TEST(requests_in_any_order_match_plain_powers)
{
    test_random.state += _i;
    long n = 1 + _i % 9, count = 120, bits = _i % 4 == 3 ? 70 : 4;
    linear_operator A;
    draw_operator(&A, n, bits);
    emc_mat *M = naive_operator_matrix(&A);
    emc_vec *u = random_vec(n, _i % 5 ? 3 : 90), *v = random_vec(n, 3);
    recurrence *R = recurrence_from(u, &A, v);
    for (int order = 0; order < 3; order++) {
        emc_vec *terms = naive_terms(u, M, v, bits > 4 ? count / 4 : count, order);
        recurrence *fresh = recurrence_from(u, &A, v);
        assert_term(fresh, order, terms->length - 1, terms->entry + terms->length - 1);
        assert_ok(recurrence_expect(fresh, 50, terms->length - 1, 3000, test_ctx));
        for (int request = 0; request < 8; request++) {
            long k = random_below(&test_random, terms->length);
            assert_term(R, order, k, terms->entry + k);
            assert_term(fresh, order, k, terms->entry + k);
        }
        recurrence_free(fresh);
        emc_vec_release(terms);
    }
    recurrence_free(R);
    emc_vec_release(u);
    emc_vec_release(v);
    emc_mat_release(M);
    operator_clear(&A);
}
END_TEST

static void assert_series_expands_to(const rational_sequence *s, const emc_vec *terms, bool lowest)
{
    fmpq_poly_t numerator, denominator, other;
    fmpq_poly_init(numerator);
    fmpq_poly_init(denominator);
    fmpq_poly_init(other);
    emc_vec *part[2];
    sequence_series(part, part + 1, s);
    for (int i = 0; i < 2; i++) {
        for (long j = 0; j < part[i]->length; j++)
            fmpq_poly_set_coeff_fmpq(i ? denominator : numerator, j, part[i]->entry + j);
        ck_assert_int_eq(part[i]->length, FLINT_MAX((i ? denominator : numerator)->length, 1));
        emc_vec_release(part[i]);
    }
    fmpq_poly_gcd(other, numerator, denominator);
    ck_assert(!lowest || fmpq_poly_is_one(other));
    fmpq_poly_div_series(other, numerator, denominator, terms->length);
    fmpq_t x;
    fmpq_init(x);
    for (long k = 0; k < terms->length; k++) {
        fmpq_poly_get_coeff_fmpq(x, other, k);
        assert_fmpq_eq(x, terms->entry + k);
        assert_ok(sequence_term(x, s, k, test_ctx));
        assert_fmpq_eq(x, terms->entry + k);
    }
    fmpq_clear(x);
    fmpq_poly_clear(numerator);
    fmpq_poly_clear(denominator);
    fmpq_poly_clear(other);
}

/* Entries of one bit give repeated roots, roots 0 and 1, and sequences that start with zeros. */
START_TEST(the_series_and_its_sums_expand_to_the_terms)
{
    test_random.state += _i;
    long n = 1 + _i % 7, bits = 1 + _i % 3;
    linear_operator A;
    draw_operator(&A, n, bits);
    emc_mat *M = naive_operator_matrix(&A);
    emc_vec *u = random_vec(n, bits), *v = random_vec(n, bits);
    recurrence *R = recurrence_from(u, &A, v);
    const rational_sequence *found;
    assert_ok(recurrence_sequence(&found, R, test_ctx));
    emc_vec *terms = naive_terms(u, M, v, 3 * n + 3, 0);
    assert_series_expands_to(found, terms, true);
    emc_vec_release(terms);
    rational_sequence sums;
    sequence_init_set(&sums, found);
    sequence_accumulate(&sums);
    sequence_accumulate(&sums);
    terms = naive_terms(u, M, v, 3 * n + 3, 2);
    assert_series_expands_to(&sums, terms, false);
    emc_vec_release(terms);
    sequence_clear(&sums);
    recurrence_free(R);
    emc_vec_release(u);
    emc_vec_release(v);
    emc_mat_release(M);
    operator_clear(&A);
}
END_TEST

static void init_cycle(linear_operator *A, long n)
{
    sparse_builder builder;
    sparse_builder_init(&builder, n, n);
    for (long i = 0; i < n; i++) {
        sparse_builder_add(&builder, (i + 1) % n, &(fmpz){1});
        sparse_builder_end_row(&builder, &(fmpz){1});
    }
    sparse_mat *matrix = sparse_builder_finish(&builder, n);
    operator_init_sparse(A, matrix);
    sparse_release(matrix);
}

/* The first 99 terms are all 1, which a guess would take for the whole sequence. */
START_TEST(a_relation_that_fits_the_first_terms_is_not_trusted)
{
    linear_operator A;
    init_cycle(&A, 100);
    emc_vec *u = emc_vec_new(100), *v = emc_vec_new(100);
    fmpq_one(u->entry);
    for (long i = 0; i < 99; i++)
        fmpq_one(v->entry + i);
    recurrence *R = recurrence_from(u, &A, v);
    assert_parsed_term(R, RECURRENCE_TERM, 1000000000099, "0");
    assert_parsed_term(R, RECURRENCE_TERM, 1000000000098, "1");
    assert_parsed_term(R, RECURRENCE_SUM, 999999999999, "990000000000");
    recurrence_free(R);
    emc_vec_release(u);
    emc_vec_release(v);
    operator_clear(&A);
}
END_TEST

/* The budget is far too small for twice as many terms as states. */
START_TEST(a_short_relation_is_proved_from_the_vector)
{
    linear_operator A;
    init_cycle(&A, 3000);
    emc_vec *spike = emc_vec_new(3000), *wave = emc_vec_new(3000);
    fmpq_one(spike->entry);
    for (long i = 0; i < 3000; i++)
        fmpq_set_si(wave->entry + i, i % 3, 1);
    for (int side = 0; side < 2; side++) {
        recurrence *R = side ? recurrence_from(spike, &A, wave) : recurrence_from(wave, &A, spike);
        assert_ok(recurrence_plan(R, 1e8, 1000000, test_ctx));
        ck_assert_ptr_nonnull(recurrence_relation(R));
        ck_assert_int_eq(fmpz_poly_degree(recurrence_relation(R)), 3);
        assert_parsed_term(R, RECURRENCE_TERM, 1000000, side ? "1" : "2");
        recurrence_free(R);
    }
    emc_vec_release(spike);
    emc_vec_release(wave);
    operator_clear(&A);
}
END_TEST

/* Each of the first primes that the search tries sees only the shorter relation t_(k+1) = t_k. */
START_TEST(unlucky_primes_are_passed_over)
{
    fmpz t[4] = {0};
    fmpz_t hidden;
    fmpz_init_set_ui(hidden, 1);
    ulong p = UWORD(1) << (FLINT_BITS - 2);
    for (int i = 0; i < 6; i++) {
        p = n_nextprime(p, 1);
        if (i != 3)
            fmpz_mul_ui(hidden, hidden, p);
    }
    for (int k = 0; k < 4; k++) {
        fmpz_mul_2exp(t + k, hidden, k);
        fmpz_add_ui(t + k, t + k, 1);
    }
    fmpz_poly_t f, expected;
    fmpz_poly_init(f);
    fmpz_poly_init(expected);
    fmpz_poly_set_str(expected, "3  2 -3 1");
    ck_assert(relation_find(f, t, 4, 2, INFINITY, 2));
    ck_assert(fmpz_poly_equal(f, expected));
    ck_assert(!relation_find(f, t, 4, 1, INFINITY, 2));
    _fmpz_vec_zero(t, 4);
    fmpz_clear(hidden);
    fmpz_poly_clear(f);
    fmpz_poly_clear(expected);
}
END_TEST

START_TEST(far_terms_are_given_if_small_and_refused_if_not)
{
    fmpq_t x;
    fmpq_init(x);
    recurrence *R = parse_recurrence("1 0", "1/3 2/3; 1/3 2/3", "0 1");
    assert_parsed_term(R, RECURRENCE_TERM, WORD_MAX, "2/3");
    assert_parsed_term(R, RECURRENCE_SUM, 3000000000000000000, "2000000000000000000");
    recurrence_free(R);
    R = parse_recurrence("1 0", "3/4 1/4; 1/4 3/4", "0 1");
    assert_limit(recurrence_get((scalar *)x, R, RECURRENCE_TERM, WORD_MAX, test_ctx),
                 "a power of the step");
    recurrence_free(R);
    emc_context_set_limit(test_ctx, EMC_MAX_BITS, 10000);
    R = parse_recurrence("1 0", "1 1; 1 0", "0 1");
    assert_parsed_term(R, RECURRENCE_TERM, 90, "2880067194370816120");
    assert_limit(recurrence_get((scalar *)x, R, RECURRENCE_TERM, 1000000, test_ctx),
                 "a power of the step");
    recurrence_free(R);
    fmpq_clear(x);
}
END_TEST

/* The corner of a Jordan block's k-th power is choose(k, 4), and its double sum choose(k + 2, 6).
 */
START_TEST(a_pole_of_high_order_gives_a_polynomial)
{
    recurrence *R = parse_recurrence(
        "1 0 0 0 0", "1 1 0 0 0; 0 1 1 0 0; 0 0 1 1 0; 0 0 0 1 1; 0 0 0 0 1", "0 0 0 0 1");
    assert_parsed_term(R, RECURRENCE_TERM, 1000000, "41666416667124999750000");
    assert_parsed_term(R, RECURRENCE_DOUBLE_SUM, 1000000, "1388884722215277798611116666650000");
    recurrence_free(R);
}
END_TEST

START_TEST(an_operator_with_no_entries_keeps_the_first_term)
{
    recurrence *R = parse_recurrence("1 2", "0 0; 0 0", "3 1/4");
    assert_parsed_term(R, RECURRENCE_TERM, 0, "7/2");
    assert_parsed_term(R, RECURRENCE_TERM, 1000000, "0");
    assert_parsed_term(R, RECURRENCE_DOUBLE_SUM, 999999, "3500000");
    recurrence_free(R);
}
END_TEST

START_TEST(a_long_relation_is_powered_exactly)
{
    long n = 70, k = 1001;
    linear_operator A;
    init_cycle(&A, n);
    operator_add_link(&A, 0, 1, scalar_ratio(1, 2), A.link[0].factor);
    emc_vec *u = emc_vec_new(n), *v = random_vec(n, 4);
    fmpq_one(u->entry);
    recurrence *R = recurrence_from(u, &A, v);
    const rational_sequence *s;
    assert_ok(recurrence_sequence(&s, R, test_ctx));
    fmpq_t x, expected;
    fmpq_init(x);
    fmpq_init(expected);
    fmpq_pow_si(expected, &(fmpq){3, 2}, k);
    fmpq_mul(expected, expected, v->entry + k % n);
    assert_ok(sequence_term(x, s, k, test_ctx));
    assert_fmpq_eq(x, expected);
    fmpq_clear(x);
    fmpq_clear(expected);
    recurrence_free(R);
    emc_vec_release(u);
    emc_vec_release(v);
    operator_clear(&A);
}
END_TEST

START_TEST(fractions_reduce_against_their_base)
{
    test_random.state += _i;
    fmpq_t x, expected;
    fmpq_init(x);
    fmpq_init(expected);
    fmpz_t power;
    fmpz_init(power);
    random_integer(fmpq_numref(x), 900);
    for (ulong p = 2; p <= 7; p = n_nextprime(p, 1))
        for (int part = 0; part < 2; part++) {
            fmpz *target = part ? fmpq_denref(x) : fmpq_numref(x);
            fmpz_set_ui(power, p);
            fmpz_pow_ui(power, power, random_below(&test_random, 400));
            fmpz_mul(target, target, power);
        }
    fmpq_set_fmpz_frac(expected, fmpq_numref(x), fmpq_denref(x));
    fraction_reduce(x, &(fmpz){420});
    ck_assert(fmpq_equal(x, expected));
    fmpz_clear(power);
    fmpq_clear(x);
    fmpq_clear(expected);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, requests_in_any_order_match_plain_powers, 0, 36);
    tcase_add_loop_test(tests, the_series_and_its_sums_expand_to_the_terms, 0, 105);
    tcase_add_test(tests, a_relation_that_fits_the_first_terms_is_not_trusted);
    tcase_add_test(tests, a_short_relation_is_proved_from_the_vector);
    tcase_add_test(tests, unlucky_primes_are_passed_over);
    tcase_add_test(tests, far_terms_are_given_if_small_and_refused_if_not);
    tcase_add_test(tests, a_pole_of_high_order_gives_a_polynomial);
    tcase_add_test(tests, an_operator_with_no_entries_keeps_the_first_term);
    tcase_add_test(tests, a_long_relation_is_powered_exactly);
    tcase_add_loop_test(tests, fractions_reduce_against_their_base, 0, 20);
}
