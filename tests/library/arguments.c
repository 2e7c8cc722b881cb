/* Arguments that the language never passes, but a C program may. */
#include "support/test.h"

#include <limits.h>

START_TEST(no_limit_lets_gmp_abort)
{
    for (emc_limit limit = 0; limit < EMC_LIMIT_COUNT; limit++)
        emc_context_set_limit(test_ctx, limit, LONG_MAX);
    mpq_t x;
    mpq_init(x);
    assert_limit(emc_number_parse(x, "1e1000000000000", test_ctx), "34359738368 bits");
    ck_assert_int_eq(mpq_sgn(x), 0);
    mpq_clear(x);
}
END_TEST

START_TEST(a_null_scan_is_systematic_and_counts_are_checked)
{
    emc_vec *mean = parse_vec("0 0"), *f = parse_vec("1 0");
    emc_mat *covariance = parse_mat("1 1/2; 1/2 1");
    emc_normal *target = NULL;
    emc_gaussian *G = NULL;
    emc_estimator *e = NULL, *conditioned = NULL;
    mpq_t rate;
    mpq_init(rate);
    assert_ok(emc_normal_new(&target, mean, covariance, test_ctx));
    assert_ok(emc_gaussian_gibbs(&G, target, NULL, test_ctx));
    assert_ok(emc_gaussian_rate(rate, G, EMC_EXACT, test_ctx));
    assert_mpq(rate, "1/4");
    assert_ok(emc_gaussian_average(&e, G, f, NULL, (emc_schedule){2, 0, 1}, (emc_gaussian_start){0},
                                   test_ctx));
    assert_invalid(emc_gaussian_termwise(&conditioned, e, NULL, -1, test_ctx), "-1 coordinates");
    ck_assert_ptr_null(conditioned);
    mpq_clear(rate);
    emc_estimator_release(e);
    emc_gaussian_release(G);
    emc_normal_release(target);
    emc_mat_release(covariance);
    emc_vec_release(f);
    emc_vec_release(mean);
}
END_TEST

START_TEST(matrix_products_check_their_shapes)
{
    emc_mat *A = parse_mat("1 2 3; 4 5 6"), *B = emc_transpose(A), *product = NULL;
    assert_invalid(emc_matrix_product(&product, A, A, test_ctx), "3 columns");
    ck_assert_ptr_null(product);
    assert_ok(emc_matrix_product(&product, A, B, test_ctx));
    assert_mat(product, "14 32; 32 77");
    emc_mat_release(product);
    emc_mat_release(B);
    emc_mat_release(A);
}
END_TEST

START_TEST(bad_sizes_and_indices_give_nothing)
{
    OWNED(emc_vec_release) emc_vec *v = parse_vec("1 2");
    OWNED(emc_mat_release) emc_mat *A = parse_mat("1 2");
    OWNED(emc_label_release) emc_label *pair = parse_label("[\"a\", 1/2]");
    OWNED(emc_space_release) emc_space *S = emc_space_range(2);
    OWNED(emc_partition_release) emc_partition *g = emc_partition_new(pair);
    ck_assert(!emc_vec_new(-1) && !emc_mat_new(1, -1) && !emc_mat_new(-1, 1));
    ck_assert(!emc_space_range(-1) && !emc_label_tuple(&pair, -1));
    mpq_t x;
    mpq_init(x);
    for (long i = -1; i <= 2; i++) {
        bool inside = i == 0 || i == 1;
        ck_assert(emc_vec_get(x, v, i) == inside && emc_mat_get(x, A, 0, i) == inside);
        ck_assert((emc_vec_set(v, i, x) == EMC_OK) == inside);
        ck_assert((emc_mat_set_si(A, 0, i, 1, 2) == EMC_OK) == inside);
        ck_assert((emc_label_item(pair, i) != NULL) == inside);
        ck_assert((emc_space_label(S, i) != NULL) == inside);
        ck_assert_int_eq(emc_partition_block(g, i), inside ? i : -1);
    }
    mpq_clear(x);
}
END_TEST

START_TEST(a_label_of_the_wrong_kind_gives_nothing)
{
    OWNED(emc_label_release) emc_label *word = emc_label_string("rain");
    OWNED(emc_label_release) emc_label *number = emc_label_integer(3);
    emc_space *S = NULL;
    mpq_t x;
    mpq_init(x);
    ck_assert(!emc_label_get_number(x, word) && !emc_label_get_string(number));
    ck_assert(!emc_label_get_boolean(word) && emc_label_length(number) == -1);
    ck_assert(!emc_label_item(word, 0) && !emc_partition_new(number) && !emc_partition_new(word));
    assert_invalid(emc_space_new(&S, word, test_ctx), "the states");
    mpq_clear(x);
}
END_TEST

START_TEST(a_fraction_over_zero_is_refused)
{
    OWNED(emc_vec_release) emc_vec *v = parse_vec("1");
    emc_dist *d = NULL;
    char *text = NULL;
    mpq_t x;
    mpq_init(x);
    mpz_set_ui(mpq_numref(x), 1);
    mpz_set_ui(mpq_denref(x), 0);
    ck_assert(emc_vec_set(v, 0, x) == EMC_INVALID && !emc_label_number(x));
    assert_invalid(emc_bernoulli(&d, x, test_ctx), "denominator");
    assert_invalid(emc_sqrt(x, x, 5, test_ctx), "denominator");
    assert_invalid(emc_number_decimal(&text, x, 5, test_ctx), "denominator");
    mpq_clear(x);
}
END_TEST

START_TEST(values_outside_an_enum_are_refused)
{
    enum { STRAY = 99 };
    OWNED(emc_vec_release) emc_vec *x = parse_vec("1 2 3");
    OWNED(emc_mat_release) emc_mat *half = parse_mat("1/2 1/2; 1/2 1/2");
    OWNED(emc_label_release) emc_label *pairs = parse_label("[[0, 0], [0, 1], [1, 0]]");
    OWNED(emc_dist_release) emc_dist *target = NULL;
    OWNED(emc_chain_release) emc_chain *P = NULL;
    OWNED(emc_program_free) emc_program *p = emc_program_new(test_ctx);
    emc_chain *K = NULL, **family = NULL;
    emc_vec *estimate = NULL;
    assert_ok(emc_dist_new(&target, pairs, x, test_ctx));
    assert_ok(emc_chain_new(&P, half, NULL, test_ctx));
    assert_invalid(emc_gibbs(&K, target, &(emc_scan){.kind = (emc_scan_kind)STRAY}, test_ctx),
                   "99");
    assert_invalid(emc_random_chains(&family, 1, 2, (emc_family)STRAY, 0, test_ctx), "99");
    assert_invalid(emc_empirical_bayes(&estimate, x,
                                       (emc_shrinkage){.rule = (emc_shrink_rule)STRAY}, test_ctx),
                   "99");
    assert_invalid(emc_program_load_text(p, "t", "", 0, (emc_load_mode)STRAY), "");
    assert_invalid(emc_load_text(&K, "1", 1, "t",
                                 &(emc_load_options){.format = (emc_file_format)STRAY}, test_ctx),
                   "");
    OWNED(emc_dist_release) emc_dist *coin = NULL;
    mpq_t chance;
    mpq_init(chance);
    assert_ok(emc_bernoulli(&coin, chance, test_ctx));
    mpq_clear(chance);
    assert_invalid(emc_metropolis_chain(&K, coin, P, (emc_acceptance)STRAY, test_ctx), "99");
    emc_context_set_limit(test_ctx, (emc_limit)STRAY, 1);
    ck_assert(!K && !family && !estimate && emc_context_limit(test_ctx, (emc_limit)STRAY) == -1);
}
END_TEST

START_TEST(a_law_keeps_its_own_copy_of_a_matrix)
{
    OWNED(emc_vec_release) emc_vec *mean = parse_vec("0");
    OWNED(emc_mat_release) emc_mat *covariance = parse_mat("2");
    OWNED(emc_normal_release) emc_normal *law = NULL;
    assert_ok(emc_normal_new(&law, mean, covariance, test_ctx));
    assert_ok(emc_mat_set_si(covariance, 0, 0, -1, 1));
    assert_ok(emc_vec_set_si(mean, 0, 5, 1));
    assert_mat(emc_normal_covariance(law), "2");
    assert_vec(emc_normal_mean(law), "0");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, bad_sizes_and_indices_give_nothing);
    tcase_add_test(tests, a_label_of_the_wrong_kind_gives_nothing);
    tcase_add_test(tests, a_fraction_over_zero_is_refused);
    tcase_add_test(tests, values_outside_an_enum_are_refused);
    tcase_add_test(tests, a_law_keeps_its_own_copy_of_a_matrix);
    tcase_add_test(tests, no_limit_lets_gmp_abort);
    tcase_add_test(tests, a_null_scan_is_systematic_and_counts_are_checked);
    tcase_add_test(tests, matrix_products_check_their_shapes);
}
