/* The exact moments against seeded floating-point runs of the samplers themselves. Each estimate
 * must be within 5 standard errors of the exact value, and outside them for a near miss. */
#include "support/normals.h"
#include "support/test.h"

#include <math.h>

enum { RUNS = 60000, D = 3 };

typedef struct {
    double count, sum, squares;
} tally;

static void tally_add(tally *t, double x)
{
    t->count++;
    t->sum += x;
    t->squares += x * x;
}

static void assert_estimates(const tally *t, double exact, double near_miss)
{
    double mean = t->sum / t->count;
    double tolerance = 5 * sqrt((t->squares / t->count - mean * mean) / t->count);
    ck_assert_double_eq_tol(mean, exact, tolerance);
    ck_assert_double_ne_tol(mean, near_miss, tolerance);
}

static const double precision[D][D] = {{2, -1, 0}, {-1, 2, -1}, {0, -1, 2}};
static const double center[D] = {1, 0, -2};
static const char covariance[] = "3/4 1/2 1/4; 1/2 1 1/2; 1/4 1/2 3/4";

static void draw_coordinate(double *x, int i)
{
    double pull = 0;
    for (int j = 0; j < D; j++)
        pull += j == i ? 0 : precision[i][j] * (x[j] - center[j]);
    x[i] = center[i] - pull / precision[i][i] + draw_standard_normal() / sqrt(precision[i][i]);
}

/* The random scan has the weights 1, 2, 1. */
static void take_step(double *x, emc_scan_kind kind)
{
    if (kind == EMC_SCAN_RANDOM) {
        draw_coordinate(x, (int)(random_below(&test_random, 4) + 1) / 2);
        return;
    }
    int order[D] = {0, 1, 2};
    for (int k = 0; k < D; k++) {
        long pick = kind == EMC_SCAN_PERMUTATION ? k + random_below(&test_random, D - k) : k;
        draw_coordinate(x, order[pick]);
        order[pick] = order[k];
    }
}

/* The mean of x_0 + 2 x_2 at the times 1, 3 and 5. */
static double simulated_average(emc_scan_kind kind)
{
    double x[D] = {5, 4, -6}, sum = 0;
    for (int t = 1; t <= 5; t++) {
        take_step(x, kind);
        sum += t % 2 ? x[0] + 2 * x[2] : 0;
    }
    return sum / 3;
}

static void exact_moments(double *mean, double *variance, emc_scan_kind kind)
{
    emc_normal *target = parse_normal("1 0 -2", covariance);
    emc_vec *f = parse_vec("1 0 2"), *point = parse_vec("5 4 -6"), *weights = parse_vec("1 2 1");
    emc_scan scan = {kind, NULL, kind == EMC_SCAN_RANDOM ? weights : NULL};
    emc_gaussian *G;
    emc_estimator *e;
    mpq_t value;
    mpq_init(value);
    assert_ok(emc_gaussian_gibbs(&G, target, &scan, test_ctx));
    assert_ok(emc_gaussian_average(&e, G, f, NULL, (emc_schedule){3, 1, 2},
                                   (emc_gaussian_start){.point = point}, test_ctx));
    assert_ok(emc_estimator_mean(value, e, test_ctx));
    *mean = emc_number_double(value);
    assert_ok(emc_estimator_variance(value, e, test_ctx));
    *variance = emc_number_double(value);
    mpq_clear(value);
    emc_estimator_release(e);
    emc_gaussian_release(G);
    emc_vec_release(weights);
    emc_vec_release(point);
    emc_vec_release(f);
    emc_normal_release(target);
}

START_TEST(moments_of_an_average)
{
    double mean, variance;
    exact_moments(&mean, &variance, (emc_scan_kind)_i);
    tally values = {0}, squares = {0};
    for (int run = 0; run < RUNS; run++) {
        double x = simulated_average((emc_scan_kind)_i);
        tally_add(&values, x);
        tally_add(&squares, (x - mean) * (x - mean));
    }
    assert_estimates(&values, mean, mean + sqrt(variance) / 20);
    assert_estimates(&squares, variance, variance * 1.08);
}
END_TEST

static double simulated_loss(int d, double tau2, double c)
{
    double theta[16], x[16], norm = 0, loss = 0;
    for (int i = 0; i < d; i++) {
        theta[i] = sqrt(tau2) * draw_standard_normal();
        x[i] = theta[i] + draw_standard_normal();
        norm += x[i] * x[i];
    }
    for (int i = 0; i < d; i++)
        loss += pow((1 - c / norm) * x[i] - theta[i], 2);
    return loss;
}

START_TEST(risk_of_shrinkage)
{
    static const struct {
        int d;
        double tau2, c;
    } models[] = {{10, 3, 8}, {8, 0.5, 8}, {7, 0, -1.5}, {2, 1, 0}};
    mpq_t tau2, c, risk;
    bool finite = false;
    mpq_inits(tau2, c, risk, NULL);
    mpq_set_d(tau2, models[_i].tau2);
    mpq_set_d(c, models[_i].c);
    assert_ok(emc_shrinkage_risk(risk, &finite, models[_i].d, tau2, c, test_ctx));
    ck_assert(finite);
    tally losses = {0};
    for (int run = 0; run < RUNS; run++)
        tally_add(&losses, simulated_loss(models[_i].d, models[_i].tau2, models[_i].c));
    assert_estimates(&losses, emc_number_double(risk), emc_number_double(risk) * 1.05);
    mpq_clears(tau2, c, risk, NULL);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, moments_of_an_average, EMC_SCAN_SYSTEMATIC,
                        EMC_SCAN_PERMUTATION + 1);
    tcase_add_loop_test(tests, risk_of_shrinkage, 0, 4);
}
