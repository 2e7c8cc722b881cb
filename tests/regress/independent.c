/* Audits of draws that should be independent. */
#include "dist/dist.h"
#include "regress/audit/audit.h"
#include "support/test.h"

#include <math.h>

enum { MOST_DRAWS = 5000 };

static emc_dist *binomial(long n, long percent)
{
    SCALAR(p);
    emc_dist *d;
    scalar_div_si(&p, scalar_small(percent), 100);
    assert_ok(dist_binomial(&d, n, p, test_ctx));
    return d;
}

/* Each draw is the last one again with the chance `stuck` in 100. */
static emc_audit_result audit_draws(const emc_dist *d, const emc_dist *sampler, long count,
                                    long stuck, const char *level)
{
    long draws[MOST_DRAWS];
    assert_ok(emc_sample(draws, sampler, count, random_word(&test_random), test_ctx));
    for (long t = 1; t < count; t++)
        draws[t] = random_below(&test_random, 100) < stuck ? draws[t - 1] : draws[t];
    OWNED(emc_audit_free) emc_audit *audit = NULL;
    emc_audit_result result;
    mpq_t alpha;
    mpq_init(alpha);
    parse_mpq(alpha, level);
    assert_ok(emc_audit_new_independent(&audit, d, alpha, test_ctx));
    mpq_clear(alpha);
    assert_ok(emc_audit_add_run(audit, draws, count / 2, test_ctx));
    assert_ok(emc_audit_add_run(audit, draws + count / 2, count - count / 2, test_ctx));
    assert_ok(emc_audit_conclude(&result, audit, test_ctx));
    ck_assert_int_eq(result.transitions, count);
    return result;
}

START_TEST(false_alarms_are_rare)
{
    long alarms = 0;
    for (long run = 0; run < 200; run++) {
        OWNED(emc_dist_release) emc_dist *d = binomial(run % 9, 1 + run % 97);
        alarms += audit_draws(d, d, 100 + 5 * run, 0, "0.05").rejected;
    }
    printf("%ld false alarms in 200 audits\n", alarms);
    ck_assert_int_le(alarms, 10);
}
END_TEST

START_TEST(a_wrong_law_is_told_from_a_dependence)
{
    OWNED(emc_dist_release) emc_dist *d = binomial(4, 30);
    OWNED(emc_dist_release) emc_dist *other = binomial(4, 35);
    emc_audit_result result = audit_draws(d, other, MOST_DRAWS, 0, "1e-6");
    ck_assert(result.rejected && !result.looks_like_run);
    result = audit_draws(d, d, MOST_DRAWS, 20, "1e-6");
    ck_assert(result.rejected && result.looks_like_run);
}
END_TEST

/* A Bernoulli law has one side for each value, so the wealth has a closed form. */
START_TEST(the_bet_on_sides_has_the_right_chances)
{
    OWNED(emc_dist_release) emc_dist *d = binomial(1, 25);
    OWNED(emc_audit_free) emc_audit *audit = NULL;
    BALL(wealth);
    mpq_t alpha;
    mpq_init(alpha);
    parse_mpq(alpha, "0.01");
    assert_ok(emc_audit_new_independent(&audit, d, alpha, test_ctx));
    mpq_clear(alpha);
    assert_ok(emc_audit_add_run(audit, (long[]){1, 1, 1, 1}, 4, test_ctx));
    side_bets_evalue(wealth, audit->sides);
    double wanted = 0;
    for (int k = -11; k <= 4; k++)
        wanted += pow((1 + ldexp(1, k)) / (1 + ldexp(1, k) / 4), 3) / 32;
    ck_assert_double_eq_tol(arf_get_d(arb_midref(wealth), ARF_RND_NEAR), wanted, 1e-6);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_set_timeout(tests, 60);
    tcase_add_test(tests, false_alarms_are_rare);
    tcase_add_test(tests, a_wrong_law_is_told_from_a_dependence);
    tcase_add_test(tests, the_bet_on_sides_has_the_right_chances);
}
