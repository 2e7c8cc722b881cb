/* Hitting, absorption and passage, against the limit and fundamental matrices of plain algebra. */
#include "base/memory.h"
#include "reference/chains.h"
#include "reference/powers.h"
#include "support/networks.h"
#include "support/test.h"

static bool *draw_target(long size)
{
    bool *target = allocate(size, sizeof *target);
    for (long k = random_below(&test_random, 3); k > 0; k--)
        target[random_below(&test_random, size)] = true;
    return target;
}

START_TEST(hitting_matches_the_stopped_chain)
{
    for (long round = 0; round < 400; round++) {
        emc_chain *P = draw_any_chain(round);
        emc_mat *A = dense_matrix(P);
        bool *target = draw_target(P->size);
        emc_vec *f = random_vec(P->size, 8), *h;
        assert_ok(emc_hitting_prob(&h, P, target, test_ctx));
        assert_same_vector(h, naive_hitting_prob(A, target));
        assert_ok(emc_hitting_time(&h, P, target, test_ctx));
        assert_same_vector(h, naive_hitting_reward(A, target, NULL));
        assert_ok(emc_hitting_reward(&h, P, target, f, test_ctx));
        assert_same_vector(h, naive_hitting_reward(A, target, f));
        assert_ok(emc_hitting_time_variance(&h, P, target, test_ctx));
        assert_same_vector(h, naive_hitting_variance(A, target));
        emc_vec_release(f);
        deallocate(target);
        emc_mat_release(A);
        emc_chain_release(P);
    }
}
END_TEST

/* The mean of h under the start, as a vector of one entry; releases h. */
static emc_vec *mean_under(const emc_vec *start, emc_vec *h)
{
    emc_vec *mean = emc_vec_new(1);
    for (long i = 0; i < h->length && !fraction_is_inf(mean->entry); i++) {
        if (!fraction_is_inf(h->entry + i))
            fmpq_addmul(mean->entry, start->entry + i, h->entry + i);
        else if (!fmpq_is_zero(start->entry + i))
            fraction_set_inf(mean->entry);
    }
    emc_vec_release(h);
    return mean;
}

/* The mean of the variances plus the variance of the means. */
static emc_vec *total_variance(const emc_mat *A, const bool *target, const emc_vec *start)
{
    emc_vec *h = naive_hitting_reward(A, target, NULL), *v = naive_hitting_variance(A, target);
    emc_vec *mean = mean_under(start, emc_vec_retain(h));
    for (long i = 0; i < h->length && !fraction_is_inf(mean->entry); i++) {
        if (!fraction_is_inf(h->entry + i)) {
            fmpq_sub(h->entry + i, h->entry + i, mean->entry);
            fmpq_addmul(v->entry + i, h->entry + i, h->entry + i);
        }
    }
    emc_vec_release(h);
    emc_vec_release(mean);
    return mean_under(start, v);
}

START_TEST(a_start_averages_over_the_states)
{
    for (long round = 0; round < 300; round++) {
        emc_chain *P = draw_any_chain(round);
        emc_mat *A = dense_matrix(P);
        bool *target = draw_target(P->size);
        emc_vec *f = random_vec(P->size, 8), *start = draw_start(P->size), *h;
        assert_ok(emc_hitting_prob_from(&h, P, target, start, test_ctx));
        assert_same_vector(h, mean_under(start, naive_hitting_prob(A, target)));
        assert_ok(emc_hitting_time_from(&h, P, target, start, test_ctx));
        assert_same_vector(h, mean_under(start, naive_hitting_reward(A, target, NULL)));
        assert_ok(emc_hitting_reward_from(&h, P, target, f, start, test_ctx));
        assert_same_vector(h, mean_under(start, naive_hitting_reward(A, target, f)));
        assert_ok(emc_hitting_time_variance_from(&h, P, target, start, test_ctx));
        assert_same_vector(h, total_variance(A, target, start));
        emc_vec_release(f);
        emc_vec_release(start);
        deallocate(target);
        emc_mat_release(A);
        emc_chain_release(P);
    }
}
END_TEST

/* Few cycles and long weights, so that long and short fractions meet in every order. */
static emc_chain *draw_nearly_acyclic(long size)
{
    sparse_builder builder;
    sparse_builder_init(&builder, size, size);
    fmpz_t weight, sum;
    fmpz_init(weight);
    fmpz_init(sum);
    for (long i = 0; i < size; i++) {
        fmpz_zero(sum);
        for (long k = random_below(&test_random, 4); k >= 0; k--) {
            fmpz_set_si(weight, 1 + random_below(&test_random, 6));
            fmpz_pow_ui(weight, weight, 1 + 30 * random_below(&test_random, 2));
            fmpz_add(sum, sum, weight);
            long j = i < 2 ? i : random_below(&test_random, FLINT_MIN(size, i + 2));
            sparse_builder_add(&builder, j, weight);
        }
        sparse_builder_end_row(&builder, sum);
    }
    fmpz_clear(weight);
    fmpz_clear(sum);
    sparse_mat *A = sparse_builder_finish(&builder, size);
    emc_chain *P = chain_from_stochastic(NULL, A, NULL);
    sparse_release(A);
    return P;
}

START_TEST(long_fractions_come_in_lowest_terms)
{
    for (long round = 0; round < 80; round++) {
        emc_chain *P = draw_nearly_acyclic(9);
        emc_mat *A = dense_matrix(P), *limit = naive_limit_matrix(A);
        emc_vec *start = draw_start(P->size), *h;
        const bool first[9] = {true}, both[9] = {true, true};
        assert_ok(emc_hitting_prob(&h, P, first, test_ctx));
        assert_same_vector(h, naive_hitting_prob(A, first));
        assert_ok(emc_hitting_time(&h, P, both, test_ctx));
        assert_same_vector(h, naive_hitting_reward(A, both, NULL));
        assert_ok(emc_limit_law(&h, P, start, test_ctx));
        assert_same_vector(h, naive_power_left(start, limit, 1));
        emc_vec_release(start);
        emc_mat_release(limit);
        emc_mat_release(A);
        emc_chain_release(P);
    }
}
END_TEST

static bool is_transient(emc_chain *P, long i)
{
    return !emc_class_is_closed(P, emc_class_of(P, i));
}

/* The rows of the transient states, with the columns of each group added up; -1 is no group. */
static emc_mat *transient_rows(emc_chain *P, emc_mat *M, const long *group, long groups)
{
    long rows = 0;
    for (long i = 0; i < P->size; i++)
        rows += is_transient(P, i);
    emc_mat *part = emc_mat_new(rows, groups);
    for (long i = 0, row = 0; i < P->size; row += is_transient(P, i++))
        for (long j = 0; is_transient(P, i) && j < P->size; j++)
            if (group[j] >= 0)
                fmpq_add(mat_entry(part, row, group[j]), mat_entry(part, row, group[j]),
                         mat_entry(M, i, j));
    emc_mat_release(M);
    return part;
}

START_TEST(visits_and_absorption_match)
{
    for (long round = 0; round < 400; round++) {
        emc_chain *P = round % 4 ? draw_any_chain(round) : draw_chain(CHAIN_REDUCIBLE, 12);
        emc_mat *A = dense_matrix(P), *X;
        long *group = allocate(P->size, sizeof *group), count = 0;
        for (long j = 0; j < P->size; j++)
            group[j] = is_transient(P, j) ? count++ : -1;
        assert_ok(emc_visits(&X, P, test_ctx));
        assert_same_matrix(X, transient_rows(P, naive_fundamental(A), group, count));
        count = P->classes->closed_count;
        for (long j = 0; j < P->size; j++)
            for (group[j] = count - 1;
                 group[j] >= 0 && P->classes->closed[group[j]] != emc_class_of(P, j);)
                group[j]--;
        assert_ok(emc_absorption(&X, P, test_ctx));
        assert_same_matrix(X, transient_rows(P, naive_limit_matrix(A), group, count));
        deallocate(group);
        emc_mat_release(A);
        emc_chain_release(P);
    }
}
END_TEST

static void check_first_passage(const emc_mat *M, const emc_mat *A)
{
    long n = emc_mat_rows(A);
    bool *target = allocate(n, sizeof *target);
    for (long j = 0; j < n; j += 1 + n / 8) {
        target[j] = true;
        emc_vec *h = naive_hitting_reward(A, target, NULL);
        for (long i = 0; i < n; i++)
            assert_fmpq_eq(mat_entry(M, i, j), h->entry + i);
        emc_vec_release(h);
        target[j] = false;
    }
    deallocate(target);
}

static void check_kemeny(emc_chain *P, const emc_mat *M)
{
    mpq_t constant;
    mpq_init(constant);
    if (emc_irreducible(P)) {
        emc_vec *pi, *sum = emc_vec_new(1);
        assert_ok(emc_kemeny(constant, P, test_ctx));
        assert_ok(emc_stationary(&pi, P, test_ctx));
        for (long j = 0; j < P->size; j++)
            fmpq_addmul(sum->entry, pi->entry + j, mat_entry(M, 0, j));
        assert_mpq_eq_fmpq(constant, sum->entry);
        emc_vec_release(pi);
        emc_vec_release(sum);
    } else {
        assert_invalid(emc_kemeny(constant, P, test_ctx), "needs an irreducible chain");
    }
    mpq_clear(constant);
}

START_TEST(the_inverse_gives_passage_times)
{
    for (long round = 0; round < 200; round++) {
        emc_chain *P = draw_any_chain(round);
        emc_mat *A = dense_matrix(P), *M, *Z;
        assert_ok(emc_first_passage(&M, P, test_ctx));
        check_first_passage(M, A);
        check_kemeny(P, M);
        if (chain_get_classes(P)->closed_count == 1) {
            assert_ok(emc_fundamental(&Z, P, test_ctx));
            assert_same_matrix(Z, naive_fundamental(A));
        } else {
            assert_invalid(emc_fundamental(&Z, P, test_ctx), "closed classes");
        }
        emc_mat_release(M);
        emc_mat_release(A);
        emc_chain_release(P);
    }
}
END_TEST

/* More states than one batch of columns holds. */
START_TEST(a_larger_fundamental_matrix_inverts)
{
    emc_chain *P = draw_chain(CHAIN_DENSE, 66);
    emc_mat *system = dense_matrix(P), *Z, *M;
    emc_vec *pi;
    assert_ok(emc_fundamental(&Z, P, test_ctx));
    assert_ok(emc_stationary(&pi, P, test_ctx));
    for (long i = 0; i < P->size; i++) {
        for (long j = 0; j < P->size; j++)
            fmpq_sub(mat_entry(system, i, j), pi->entry + j, mat_entry(system, i, j));
        fmpq_add_si(mat_entry(system, i, i), mat_entry(system, i, i), 1);
    }
    assert_same_matrix(naive_matrix_product(system, Z), naive_matrix_power(Z, 0));
    assert_ok(emc_first_passage(&M, P, test_ctx));
    check_kemeny(P, M);
    emc_vec_release(pi);
    emc_mat_release(M);
    emc_mat_release(Z);
    emc_mat_release(system);
    emc_chain_release(P);
}
END_TEST

START_TEST(defaults_and_refusals)
{
    emc_chain *P = parse_chain("1/2 1/2; 1/4 3/4");
    const bool target[] = {true, false};
    emc_vec *h, *wrong = parse_vec("1 1 1");
    emc_mat *X;
    assert_ok(emc_hitting_time_from(&h, P, target, NULL, test_ctx));
    assert_same_vector(h, parse_vec("8/3"));
    assert_invalid(emc_hitting_reward(&h, P, target, wrong, test_ctx), "the reward");
    assert_invalid(emc_hitting_prob_from(&h, P, target, wrong, test_ctx), "the start");
    emc_context_set_limit(test_ctx, EMC_MAX_ITEMS, 3);
    assert_limit(emc_fundamental(&X, P, test_ctx), "fundamental matrix");
    assert_limit(emc_first_passage(&X, P, test_ctx), "matrix");
    emc_context_set_limit(test_ctx, EMC_MAX_BITS, 2);
    assert_limit(emc_hitting_time(&h, P, target, test_ctx), "solution");
    emc_vec_release(wrong);
    emc_chain_release(P);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, hitting_matches_the_stopped_chain);
    tcase_add_test(tests, a_start_averages_over_the_states);
    tcase_add_test(tests, long_fractions_come_in_lowest_terms);
    tcase_add_test(tests, visits_and_absorption_match);
    tcase_add_test(tests, the_inverse_gives_passage_times);
    tcase_add_test(tests, a_larger_fundamental_matrix_inverts);
    tcase_add_test(tests, defaults_and_refusals);
}
