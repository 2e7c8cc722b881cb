/* The e-value of an audit, against its definition as a product of bets, one for each step. */
#include "regress/audit/audit.h"
#include "support/chains.h"
#include "support/test.h"

#include <math.h>

enum { N = 3, STEPS = 400, PATTERNS = 4 };

static const char kernel_text[] = "1/2 1/2 0; 1/5 3/10 1/2; 1/10 1/5 7/10";
static const double kernel[N][N] = {{0.5, 0.5, 0}, {0.2, 0.3, 0.5}, {0.1, 0.2, 0.7}};
static const double support[N] = {2, 3, 3};

/* The mean of the four families on counts, that of each family on memory, and the whole. */
typedef struct {
    double counts, repeats, contexts, whole;
} evalues;

static double midpoint(const arb_t ball)
{
    ck_assert_int_gt(arb_rel_accuracy_bits(ball), 90);
    return arf_get_d(arb_midref(ball), ARF_RND_NEAR);
}

static evalues evalues_of_runs(emc_chain *P, const long *path, long length, long runs)
{
    mpq_t alpha;
    OWNED(emc_audit_free) emc_audit *audit = NULL;
    SCOPED(arb_clear) arb_struct ball = zero_ball();
    SCOPED(text_clear) text_buffer finding = {0};
    evalues e;
    mpq_init(alpha);
    parse_mpq(alpha, "1e-300");
    assert_ok(emc_audit_new(&audit, P, 1, alpha, test_ctx));
    mpq_clear(alpha);
    for (long run = 0; run < runs; run++)
        assert_ok(emc_audit_add_run(audit, path + run * length, length, test_ctx));
    audit_evalue(&ball, &finding, audit, -INFINITY);
    e.whole = midpoint(&ball);
    counts_evalue(&ball, audit, -INFINITY);
    e.counts = midpoint(&ball) / 4;
    repeats_evalue(&ball, &finding, audit->repeats);
    e.repeats = midpoint(&ball);
    contexts_evalue(&ball, &finding, audit->contexts);
    e.contexts = midpoint(&ball);
    return e;
}

static evalues evalues_of(emc_chain *P, const long *path, long length)
{
    return evalues_of_runs(P, path, length, 1);
}

static bool has(int pattern, long x, long y)
{
    const bool holds[PATTERNS] = {x == y, y >= 1, y > x, x > y};
    return holds[pattern];
}

static double naive_tilts(const long *path, long length)
{
    double sum = 0;
    for (int tilt = 0; tilt < 24 * PATTERNS; tilt++) {
        double r = pow(1 + ldexp(1, -(tilt % 12)), tilt / 12 % 2 ? 1 : -1), wealth = 1;
        for (long t = 1; t < length; t++) {
            double mean = 0;
            for (long y = 0; y < N; y++)
                mean += kernel[path[t - 1]][y] * (has(tilt / 24, path[t - 1], y) ? r : 1);
            wealth *= (has(tilt / 24, path[t - 1], path[t]) ? r : 1) / mean;
        }
        sum += wealth;
    }
    return sum / (24 * PATTERNS);
}

/* Bets by Polya's urn: on row x alone (y < 0), on its cell y, or on all rows at a level (x < 0). */
static double naive_urn(const long *path, long length, long x, long y, int level)
{
    double count[N][N] = {{0}}, trials[N] = {0}, wealth = 1;
    for (long t = 1; t < length; t++) {
        long from = path[t - 1], to = path[t];
        double p = kernel[from][to], mass = ldexp(support[from], 2 * level);
        if (x < 0)
            wealth *= (count[from][to] + mass * p) / (trials[from] + mass) / p;
        else if (from == x && (y < 0 || y == to))
            wealth *= (count[x][to] + 0.5) / (trials[x] + (y < 0 ? support[x] / 2 : 1)) / p;
        else if (from == x)
            wealth *= (trials[x] - count[x][y] + 0.5) / (trials[x] + 1) / (1 - kernel[x][y]);
        count[from][to]++;
        trials[from]++;
    }
    return wealth;
}

static double naive_evalue(const long *path, long length)
{
    double sum = naive_tilts(path, length);
    for (int level = 0; level < 8; level++)
        sum += naive_urn(path, length, -1, -1, level) / 8;
    for (long x = 0; x < N; x++) {
        sum += naive_urn(path, length, x, -1, 0) / N;
        for (long y = 0; y < N; y++)
            sum += kernel[x][y] > 0 ? naive_urn(path, length, x, y, 0) / 8 : 0;
    }
    return sum / 4;
}

/* The urn of one mass, on the last few states and the phase. It finds its counts by searching. */
static double naive_context(const long *path, long length, long states, long period, double mass)
{
    double wealth = 1;
    for (long t = states; t < length; t++) {
        double total = 0, cell = 0, p = kernel[path[t - 1]][path[t]];
        for (long s = t - period; s >= states; s -= period)
            if (memcmp(path + s - states, path + t - states, states * sizeof *path) == 0) {
                total++;
                cell += path[s] == path[t];
            }
        wealth *= (cell + mass * p) / (total + mass) / p;
    }
    return wealth;
}

static double naive_contexts(const long *path, long length)
{
    static const long orders[] = {2, 3, 4, 5, 6, 8, 12}, periods[] = {2, 3, 4, 5, 6, 7, 8, 10, 12};
    double sum = 0;
    for (long mass = 2; mass <= 1024; mass *= 8) {
        for (int k = 0; k < 7; k++)
            sum += naive_context(path, length, orders[k], 1, (double)mass);
        for (int k = 0; k < 9; k++)
            sum += naive_context(path, length, 1, periods[k], (double)mass);
    }
    return (sum + 16) / 80; /* the urns on earlier runs keep their stakes */
}

/* The urn on the last state of the second run, and the step of the first at that time. */
static double naive_coupling(const long *first, const long *second, long length, double mass)
{
    double wealth = 1;
    for (long t = 1; t < length; t++) {
        double total = 0, cell = 0, p = kernel[second[t - 1]][second[t]];
        for (long s = 1; s < t; s++)
            if (second[s - 1] == second[t - 1] && first[s - 1] == first[t - 1] &&
                first[s] == first[t]) {
                total++;
                cell += second[s] == second[t];
            }
        wealth *= (cell + mass * p) / (total + mass) / p;
    }
    return wealth;
}

static double naive_guesses(const long *path, long length, long lag, int kind, double r)
{
    double wealth = 1;
    for (long t = lag + 1; t < length; t++) {
        long x = path[t - 1], a = path[t - lag - 1], b = path[t - lag];
        long guess = kind == 2 ? (x + b - a + N) % N : b;
        if (kind > 0 || x == a)
            wealth *= (path[t] == guess ? r : 1) / (1 + (r - 1) * kernel[x][guess]);
    }
    return wealth;
}

/* Of the 409 sources and kinds, these are those at a fixed lag. */
static double naive_repeats(const long *path, long length)
{
    double sum = 0;
    for (long bet = 0; bet < 3 * FLINT_MIN(length, 128); bet++)
        for (int k = 0; k < 32; k++)
            sum += naive_guesses(path, length, 1 + bet / 3, (int)(bet % 3),
                                 pow(1 + ldexp(1, 4 - k / 2), k % 2 ? 1 : -1));
    return sum / (409 * 32);
}

/* Each wrong kernel is caught best by another family. */
static const char *const samplers[] = {
    kernel_text,
    "9/10 1/10 0; 1/5 3/10 1/2; 1/10 1/5 7/10",
    "1/2 1/2 0; 1/5 3/10 1/2; 1/2 1/20 9/20",
    "1/4 3/4 0; 1/2 1/10 2/5; 1/50 1/2 12/25",
    "2/3 1/3 0; 3/20 1/2 7/20; 1/20 1/8 33/40",
};

START_TEST(evalue_is_the_mean_of_the_bets_or_less)
{
    emc_chain *P = parse_chain(kernel_text), *sampler = parse_chain(samplers[_i]);
    long path[STEPS];
    for (int trial = 0; trial < 10; trial++) {
        assert_ok(emc_simulate(path, sampler, NULL, STEPS, random_word(&test_random), test_ctx));
        double evalue = evalues_of(P, path, STEPS).counts, naive = naive_evalue(path, STEPS);
        ck_assert_double_le(evalue, naive * (1 + 1e-9));
        if (naive > 1e6)
            ck_assert_double_ge(evalue, naive / 2);
    }
    emc_chain_release(sampler);
    emc_chain_release(P);
}
END_TEST

/* At this length, the contexts and the short lags play every step. Each second stretch of the path
 * is a copy, where it can be. */
START_TEST(bets_on_memory_match_their_definitions)
{
    OWNED(emc_chain_release) emc_chain *P = parse_chain(kernel_text);
    long path[BLOCK_DRAWS], lag = _i;
    assert_ok(emc_simulate(path, P, NULL, BLOCK_DRAWS, random_word(&test_random), test_ctx));
    for (long t = 1; lag > 0 && t < BLOCK_DRAWS; t++) {
        path[t] = t / lag % 2 ? path[t - lag] : path[t];
        path[t] = kernel[path[t - 1]][path[t]] > 0 ? path[t] : 1;
    }
    evalues e = evalues_of(P, path, BLOCK_DRAWS);
    double contexts = naive_contexts(path, BLOCK_DRAWS), repeats = naive_repeats(path, BLOCK_DRAWS);
    ck_assert_double_le(e.contexts, contexts);
    ck_assert_double_ge(e.contexts, contexts * (1 - 1e-9));
    ck_assert_double_le(e.repeats, repeats * (1 + 1e-9));
    if (repeats > 1e12)
        ck_assert_double_ge(log(e.repeats), log(repeats) / 3);
    ck_assert_double_eq_tol(e.whole / (14 * e.counts + e.repeats + e.contexts), 1.0 / 16, 1e-9);
}
END_TEST

/* Each step of the second run is fixed by the context of this urn, which so outweighs the rest. */
START_TEST(the_bet_on_coupled_runs_matches_its_definition)
{
    OWNED(emc_chain_release) emc_chain *P = parse_chain(kernel_text);
    long path[2 * BLOCK_DRAWS], *second = path + BLOCK_DRAWS;
    assert_ok(emc_simulate(path, P, NULL, BLOCK_DRAWS, random_word(&test_random), test_ctx));
    second[0] = 0;
    for (long t = 1; t < BLOCK_DRAWS; t++) {
        long y = (path[t - 1] + path[t] + second[t - 1]) % N;
        second[t] = kernel[second[t - 1]][y] > 0 ? y : 1;
    }
    double naive = 0;
    for (long mass = 2; mass <= 1024; mass *= 8)
        naive += naive_coupling(path, second, BLOCK_DRAWS, (double)mass) / 80;
    ck_assert_double_eq_tol(evalues_of_runs(P, path, BLOCK_DRAWS, 2).contexts / naive, 1, 1e-9);
}
END_TEST

/* Over all paths of 7 steps from state 1. */
START_TEST(evalue_has_mean_at_most_one)
{
    emc_chain *P = parse_chain(kernel_text);
    double mean = 0, naive_mean = 0, contexts_mean = 0;
    for (long code = 0; code < 2187; code++) {
        long path[8] = {1};
        double probability = 1;
        for (long t = 1, rest = code; t < 8; t++, rest /= N) {
            path[t] = rest % N;
            probability *= kernel[path[t - 1]][path[t]];
        }
        if (probability > 0) {
            evalues e = evalues_of(P, path, 8);
            mean += probability * e.whole;
            contexts_mean += probability * e.contexts;
            naive_mean += probability * naive_evalue(path, 8);
        }
    }
    ck_assert_double_eq_tol(naive_mean, 1, 1e-9);
    ck_assert_double_eq_tol(contexts_mean, 1, 1e-9);
    ck_assert_double_le(contexts_mean, 1);
    ck_assert_double_le(mean, 1);
    ck_assert_double_ge(mean, 0.5);
    emc_chain_release(P);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, evalue_is_the_mean_of_the_bets_or_less, 0,
                        sizeof samplers / sizeof *samplers);
    tcase_add_loop_test(tests, bets_on_memory_match_their_definitions, 0, 9);
    tcase_add_test(tests, the_bet_on_coupled_runs_matches_its_definition);
    tcase_add_test(tests, evalue_has_mean_at_most_one);
}
