/* Conditional means, and the hypothesis of fresh draws against its definition. */
#include "estimate/fresh.h"

#include "reference/paths.h"
#include "support/chains.h"
#include "support/test.h"

static emc_partition *parse_partition(const char *text)
{
    emc_label *shown = parse_label(text);
    emc_partition *g = emc_partition_new(shown);
    emc_label_release(shown);
    return g;
}

START_TEST(conditional_moments_match_one_state_paths)
{
    static const chain_kind kinds[] = {CHAIN_DENSE, CHAIN_PERIODIC, CHAIN_WIDE};
    test_random.state += _i;
    emc_chain *P = draw_chain(kinds[_i % 3], 5);
    emc_partition *g = parse_partition("[7, 0, 7, \"b\", 0]");
    emc_vec *f = random_vec(5, 6), *means, *variances;
    assert_ok(emc_cond_mean(&means, P, f, g, test_ctx));
    assert_ok(emc_cond_variance(&variances, P, f, g, test_ctx));
    path_list paths;
    path_list_init(&paths, P, NULL, 1);
    emc_label *shown = path_summaries(&paths, g, (emc_schedule){1, 0, 1});
    emc_vec *expected = path_conditional_means(&paths, f, shown);
    assert_vec_eq(means, expected);
    for (long i = 0; i < 5; i++) {
        fmpq_sub(expected->entry + i, expected->entry + i, f->entry + i);
        fmpq_mul(expected->entry + i, expected->entry + i, expected->entry + i);
    }
    emc_vec *spread = path_conditional_means(&paths, expected, shown);
    assert_vec_eq(variances, spread);
    emc_vec *vectors[] = {f, means, variances, expected, spread};
    for (int i = 0; i < 5; i++)
        emc_vec_release(vectors[i]);
    emc_label_release(shown);
    path_list_clear(&paths);
    emc_partition_release(g);
    emc_chain_release(P);
}
END_TEST

static void block_chance(fmpq_t chance, const emc_mat *M, long i, long j, const emc_partition *g)
{
    fmpq_zero(chance);
    for (long k = 0; k < g->size; k++)
        if (g->block[k] == g->block[j])
            fmpq_add(chance, chance, mat_entry(M, i, k));
}

/* Whether rows i and k break the given half of the hypothesis at state j. */
static bool breaks(emc_verdict half, const emc_mat *M, const emc_partition *g, long i, long k,
                   long j)
{
    emc_vec *chance = emc_vec_new(2);
    block_chance(chance->entry, M, i, j, g);
    block_chance(chance->entry + 1, M, k, j, g);
    if (half == EMC_HYPOTHESIS_DRAW_DEPENDS) {
        fmpq_mul(chance->entry, chance->entry, mat_entry(M, k, j));
        fmpq_mul(chance->entry + 1, chance->entry + 1, mat_entry(M, i, j));
    }
    bool differ = !fmpq_equal(chance->entry, chance->entry + 1);
    emc_vec_release(chance);
    return differ && (half == EMC_HYPOTHESIS_DRAW_DEPENDS || g->block[i] == g->block[k]);
}

/* Every chain on three states whose entries are halves. */
START_TEST(fresh_agrees_with_its_definition)
{
    static const char *const rows[] = {"1 0 0",     "0 1 0",     "0 0 1",
                                       "1/2 1/2 0", "1/2 0 1/2", "0 1/2 1/2"};
    static const char *const summaries[] = {"[0, 1, 0]", "[0, 0, 0]", "[0, 1, 1]"};
    emc_partition *g = parse_partition(summaries[_i]);
    int verdicts = 0;
    for (int code = 0; code < 216; code++) {
        char text[64];
        snprintf(text, sizeof text, "%s; %s; %s", rows[code % 6], rows[code / 6 % 6],
                 rows[code / 36]);
        emc_chain *P = parse_chain(text);
        emc_mat *M = dense_matrix(P);
        bool holds = true;
        for (int t = 0; t < 27; t++)
            for (emc_verdict half = EMC_HYPOTHESIS_NOT_LUMPABLE;
                 half <= EMC_HYPOTHESIS_DRAW_DEPENDS; half++)
                holds &= !breaks(half, M, g, t % 3, t / 3 % 3, t / 9);
        FRESH_REPORT(report);
        assert_ok(fresh_check(&report, P, g, test_ctx));
        ck_assert(holds == (report.verdict == EMC_HYPOTHESIS_HOLDS));
        ck_assert(holds || (breaks(report.verdict, M, g, report.from, report.other, report.to) &&
                            !scalar_identical(report.chance, report.other_chance)));
        verdicts |= report.verdict == EMC_HYPOTHESIS_HOLDS          ? 1
                    : report.verdict == EMC_HYPOTHESIS_NOT_LUMPABLE ? 2
                                                                    : 4;
        emc_mat_release(M);
        emc_chain_release(P);
    }
    ck_assert_int_eq(verdicts, _i == 1 ? 5 : 7);
    emc_partition_release(g);
}
END_TEST

static bool covers(emc_chain *P, const char *text, const emc_partition *g)
{
    OWNED(emc_vec_release) emc_vec *entries = parse_vec(text);
    VECTOR(law);
    FRESH_REPORT(report);
    vector_from_vec(&law, entries);
    assert_ok(fresh_check(&report, P, g, test_ctx));
    assert_ok(fresh_check_start(&report, &law, g, test_ctx));
    return report.verdict == EMC_HYPOTHESIS_HOLDS;
}

START_TEST(a_start_must_be_drawn_the_same_way)
{
    emc_chain *P = parse_chain("1/3 2/3 0 0; 1/3 2/3 0 0; 1/3 2/3 0 0; 1/3 2/3 0 0");
    emc_partition *g = parse_partition("[0, 0, 1, 1]");
    ck_assert(covers(P, "1/3 2/3 0 0", g));
    ck_assert(!covers(P, "1/2 1/2 0 0", g));
    ck_assert(!covers(P, "1 0 0 0", g));
    ck_assert(!covers(P, "0 0 1/2 1/2", g));
    emc_partition_release(g);
    emc_chain_release(P);
}
END_TEST

START_TEST(a_value_of_probability_zero_is_never_conditioned_on)
{
    emc_chain *P = parse_chain("1/2 1/2 0; 1/2 1/2 0; 0 1 0");
    emc_partition *g = parse_partition("[0, 0, \"gone\"]"), *short_g = parse_partition("[0]");
    emc_vec *f = parse_vec("1 3 9"), *start = parse_vec("0 0 1"), *means;
    emc_estimator *e, *conditioned, *twice;
    mpq_t x;
    mpq_init(x);
    bool fresh;
    assert_invalid(emc_cond_mean(&means, P, f, g, test_ctx), "\"gone\"");
    assert_invalid(emc_fresh(&fresh, P, short_g, test_ctx), "3");
    assert_ok(emc_average(&e, P, f, (emc_schedule){2, 0, 1}, start, test_ctx));
    assert_invalid(emc_termwise(&conditioned, e, g, test_ctx), "probability is 0");
    emc_estimator_release(e);
    assert_ok(emc_average(&e, P, f, (emc_schedule){2, 0, 1}, NULL, test_ctx));
    assert_invalid(emc_termwise(&conditioned, e, short_g, test_ctx), "3");
    assert_ok(emc_termwise(&conditioned, e, g, test_ctx));
    assert_ok(emc_estimator_value(x, conditioned, (long[]){0, 0}, 2, test_ctx));
    assert_mpq(x, "2");
    assert_invalid(emc_estimator_value(x, conditioned, (long[]){2, 1}, 2, test_ctx), "not defined");
    emc_estimator_release(conditioned);
    assert_ok(emc_pathwise(&conditioned, e, g, test_ctx));
    assert_invalid(emc_termwise(&twice, conditioned, g, test_ctx), "pathwise");
    emc_estimator_release(conditioned);
    emc_estimator_release(e);
    mpq_clear(x);
    emc_vec_release(f);
    emc_vec_release(start);
    emc_partition_release(g);
    emc_partition_release(short_g);
    emc_chain_release(P);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, conditional_moments_match_one_state_paths, 0, 9);
    tcase_add_loop_test(tests, fresh_agrees_with_its_definition, 0, 3);
    tcase_add_test(tests, a_start_must_be_drawn_the_same_way);
    tcase_add_test(tests, a_value_of_probability_zero_is_never_conditioned_on);
}
