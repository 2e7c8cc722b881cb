/* The fast paths under the diagnostics, each against the plain way. */
#include "base/memory.h"
#include "diagnostics/scores.h"
#include "number/ranks.h"
#include "number/real/computation.h"
#include "support/test.h"

#include <flint/fmpz_vec.h>

static const long sizes[] = {1, 44, 56, 57, 112, 113, 224, 225, 1100};

static void random_vector(vector *v, long length, long bits)
{
    vector_zeros(v, length);
    for (long t = 0; t < length; t++)
        random_integer(v->numerator + t, bits);
}

static void check_lags(lagged_products *L, long first, long count)
{
    const vector *v = L->of;
    OWNED(emc_vec_release) emc_vec *sums = emc_vec_new(count);
    INTEGER(wanted);
    lagged_products_get(sums->at, L, first, count);
    for (long k = first; k < first + count; k++) {
        _fmpz_vec_dot(wanted, v->numerator, v->numerator + k, v->length - k);
        ck_assert(scalar_identical(sums->at[k - first], scalar_of_integer(wanted)));
    }
}

/* The largest digits, all of one sign, try the room in a block's sum. */
START_TEST(lagged_products_are_dot_products)
{
    for (int extreme = 0; extreme < 2; extreme++) {
        VECTOR(v);
        random_vector(&v, sizes[_i] > 225 ? 1000 : 9000, sizes[_i]);
        for (long t = 0; extreme && t < v.length; t++) {
            fmpz_set_si(v.numerator + t, -1);
            fmpz_mul_2exp(v.numerator + t, v.numerator + t, sizes[_i]);
            fmpz_add_ui(v.numerator + t, v.numerator + t, 1);
        }
        SCOPED(lagged_products_clear) lagged_products L = {.of = &v, .length = v.length};
        check_lags(&L, 0, 3);
        check_lags(&L, 3, 2);
        ck_assert_ptr_null(L.all);
        check_lags(&L, v.length - 4, 4);
        ck_assert_ptr_nonnull(L.all);
        check_lags(&L, 1, 2);
    }
}
END_TEST

/* Some entries are equal, and some differ in their last bits alone. */
START_TEST(ranks_count_the_smaller_entries)
{
    enum { LENGTH = 300 };
    VECTOR(v);
    long index[LENGTH], rank[LENGTH];
    random_vector(&v, LENGTH, sizes[_i]);
    for (long t = LENGTH / 2; t < LENGTH; t++)
        fmpz_add_si(v.numerator + t, v.numerator + random_below(&test_random, 20),
                    random_below(&test_random, 3) - 1);
    assert_ok(vector_ranks(index, rank, &v, test_ctx));
    for (long t = 0; t < LENGTH; t++) {
        long doubled = 1;
        for (long s = 0; s < LENGTH; s++) {
            int order = fmpz_cmp(v.numerator + s, v.numerator + t);
            doubled += (order < 0) + (order <= 0);
        }
        ck_assert_int_eq(rank[t], doubled);
        ck_assert(t == 0 || rank[index[t - 1]] <= rank[index[t]]);
    }
}
END_TEST

START_TEST(scores_are_within_their_error)
{
    const long S = (long[]){2, 150, 1001, 60000}[_i], bits = (long[]){53, 109, 300, 53}[_i];
    OWNED(deallocate) bool *wanted = allocate(S + 2, sizeof *wanted);
    VECTOR(scores);
    BALL(error);
    vector_zeros(&scores, S + 2);
    for (long rank = 2; rank <= S + 1; rank++)
        wanted[rank] = true;
    lower_scores(scores.numerator, arb_radref(error), wanted, S, bits);
    ck_assert(mag_cmp_2exp_si(arb_radref(error), 3 - bits) < 0);
    for (long rank = S + 1; rank >= 2; rank -= 1 + random_below(&test_random, 1 + rank / 10)) {
        SCALAR(score);
        BALL(exact);
        BALL(rounded);
        scalar_div_si(&score, scalar_small(4 * rank - 3), 8 * S + 2);
        assert_ok(scalar_function(&score, REAL_NORMAL_QUANTILE, score, test_ctx));
        scalar_enclose(exact, score, bits + 64);
        arb_set_fmpz(rounded, scores.numerator + rank);
        arb_mul_2exp_si(rounded, rounded, -bits);
        arb_add_error(rounded, error);
        ck_assert(arb_contains(rounded, exact));
    }
}
END_TEST

START_TEST(the_rational_interface_gives_the_same)
{
    OWNED(emc_vec_release) emc_vec *run = parse_vec("1 3 2 5 4 8 6 9 2 1 4 3 2 5 7 4");
    OWNED(emc_vec_release) emc_vec *stuck = parse_vec("0 0 1 1");
    OWNED(emc_vec_release) emc_vec *f = parse_vec("0 1");
    OWNED(emc_mat_release) emc_mat *A = parse_mat("3/4 1/4; 1/4 3/4");
    OWNED(emc_chain_release) emc_chain *P = NULL;
    OWNED(emc_estimator_release) emc_estimator *e = NULL;
    bool finite;
    mpq_t x;
    mpq_init(x);
    assert_ok(emc_run_statistic(x, EMC_BATCH_MEANS, run, 8, test_ctx));
    assert_mpq(x, "25/4");
    assert_ok(emc_initial_sequence(x, stuck, EMC_SEQUENCE_CONVEX, test_ctx));
    assert_mpq(x, "3/8");
    assert_ok(emc_windowed_iat(x, stuck, x, test_ctx));
    assert_mpq(x, "3/2");
    assert_ok(emc_ar_ess(x, stuck, test_ctx));
    assert_mpq(x, "4");
    assert_ok(emc_rhat(x, &finite, run, 2, true, true, 3, test_ctx));
    assert_mpq(x, "1.32");
    assert_ok(emc_rhat(x, &finite, stuck, 2, false, false, 3, test_ctx));
    ck_assert(!finite);
    assert_ok(emc_sample_ess(x, run, 2, EMC_ESS_BULK, 3, test_ctx));
    assert_mpq(x, "8");
    assert_invalid(emc_sample_ess(x, run, 3, EMC_ESS_BULK, 3, test_ctx), "do not make 3 runs");
    assert_invalid(emc_sample_ess(x, run, 2, 3, 3, test_ctx), "number 3");
    assert_invalid(emc_initial_sequence(x, run, 3, test_ctx), "number 3");
    assert_invalid(emc_run_statistic(x, 4, run, 1, test_ctx), "number 4");

    assert_ok(emc_chain_new(&P, A, NULL, test_ctx));
    assert_ok(emc_average(&e, P, f, (emc_schedule){2, 0, 1}, NULL, test_ctx));
    assert_ok(emc_statistic_bias(x, EMC_BATCH_MEANS, e, 1, test_ctx));
    assert_mpq(x, "-5/8");
    assert_ok(emc_statistic_mean(x, EMC_BATCH_MEANS, e, 1, test_ctx));
    assert_mpq(x, "1/8");
    assert_ok(emc_estimator_tolerance(x, e, x, test_ctx));
    assert_mpq(x, "1/2");
    mpq_clear(x);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, lagged_products_are_dot_products, 0, sizeof sizes / sizeof *sizes);
    tcase_add_loop_test(tests, ranks_count_the_smaller_entries, 0, sizeof sizes / sizeof *sizes);
    tcase_add_loop_test(tests, scores_are_within_their_error, 0, 4);
    tcase_add_test(tests, the_rational_interface_gives_the_same);
}
