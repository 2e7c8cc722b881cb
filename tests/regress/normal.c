/* Audits of a Gibbs sampler for two normal coordinates, with means 1 and -2, variances 1 and the
 * covariance 1/2. */
#include "support/test.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

typedef enum { RIGHT, VARIANCE_FOR_DEVIATION, STALE, UNIFORM_NOISE, SHIFTED, LOPSIDED } fault;

typedef struct {
    emc_scan_kind scan;
    fault fault;
    long steps;
    int places;
} sampler;

static double uniform(void)
{
    return ldexp((double)(random_word(&test_random) >> 11) + 0.5, -53);
}

static double noise(fault kind)
{
    double z = kind == UNIFORM_NOISE ? sqrt(12) * (uniform() - 0.5)
                                     : sqrt(-2 * log(uniform())) * cos(M_PI * uniform());
    return kind == VARIANCE_FOR_DEVIATION ? 0.75 * z : sqrt(0.75) * (z + 0.1 * (kind == SHIFTED));
}

static void write_run(FILE *file, sampler s)
{
    const double mean[] = {1, -2};
    double x[] = {0.5, 0.5};
    for (long t = 0; t <= s.steps; t++) {
        fprintf(file, "%.*f,%.*f\n", s.places, x[0], s.places, x[1]);
        double old[] = {x[0], x[1]};
        int chosen = uniform() < (s.fault == LOPSIDED ? 0.55 : 0.5);
        for (int i = 0; i < 2; i++)
            if (s.scan == EMC_SCAN_SYSTEMATIC || i == chosen)
                x[i] = mean[i] + ((s.fault == STALE ? old : x)[1 - i] - mean[1 - i]) / 2 +
                       noise(s.fault);
    }
}

static emc_normal_audit_result audit_sampler(sampler s, const char *level)
{
    OWNED(emc_vec_release) emc_vec *mean = parse_vec("1 -2");
    OWNED(emc_mat_release) emc_mat *covariance = parse_mat("1 1/2; 1/2 1");
    OWNED(emc_normal_release) emc_normal *law = NULL;
    OWNED(emc_gaussian_release) emc_gaussian *G = NULL;
    assert_ok(emc_normal_new(&law, mean, covariance, test_ctx));
    assert_ok(emc_gaussian_gibbs(&G, law, &(emc_scan){.kind = s.scan}, test_ctx));
    char path[] = "draws-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w");
    write_run(file, s);
    fclose(file);
    emc_normal_audit_result result;
    mpq_t alpha;
    mpq_init(alpha);
    parse_mpq(alpha, level);
    emc_status status =
        emc_audit_gaussian_file(&result, G, path, (emc_draw_layout){0}, alpha, test_ctx);
    mpq_clear(alpha);
    unlink(path);
    assert_ok(status);
    return result;
}

static const sampler wrong[] = {
    {EMC_SCAN_SYSTEMATIC, VARIANCE_FOR_DEVIATION, 20000, 6},
    {EMC_SCAN_SYSTEMATIC, VARIANCE_FOR_DEVIATION, 20000, 2},
    {EMC_SCAN_SYSTEMATIC, STALE, 20000, 6},
    {EMC_SCAN_SYSTEMATIC, UNIFORM_NOISE, 20000, 6},
    {EMC_SCAN_SYSTEMATIC, SHIFTED, 20000, 6},
    {EMC_SCAN_RANDOM, VARIANCE_FOR_DEVIATION, 20000, 6},
    {EMC_SCAN_RANDOM, LOPSIDED, 20000, 6},
};

START_TEST(faults_are_caught)
{
    emc_normal_audit_result result = audit_sampler(wrong[_i], "1e-6");
    ck_assert(result.rejected && result.impossible == 0);
}
END_TEST

/* At one place, rounding moves the share within 1/2 by 0.02, which a bet on the printed numbers
 * would find in a long run. */
START_TEST(right_samplers_pass_however_they_round)
{
    sampler s = {_i % 2 ? EMC_SCAN_RANDOM : EMC_SCAN_SYSTEMATIC, RIGHT, 50000, _i < 2 ? 1 : 17};
    ck_assert(!audit_sampler(s, "1e-3").rejected);
}
END_TEST

START_TEST(false_alarms_are_rare)
{
    long alarms = 0;
    for (long run = 0; run < 200; run++) {
        sampler s = {run % 2 ? EMC_SCAN_RANDOM : EMC_SCAN_SYSTEMATIC, RIGHT, 100 + 3 * run, 4};
        alarms += audit_sampler(s, "0.05").rejected;
    }
    printf("%ld false alarms in 200 audits\n", alarms);
    ck_assert_int_le(alarms, 10);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, faults_are_caught, 0, sizeof wrong / sizeof *wrong);
    tcase_add_loop_test(tests, right_samplers_pass_however_they_round, 0, 4);
    tcase_add_test(tests, false_alarms_are_rare);
}
