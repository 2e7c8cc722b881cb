/* Samplers whose every step has the right law given the last state, but which misuse their random
 * numbers. The rows are those of the table in doc/algorithms/audit.md. */
#include "base/memory.h"
#include "regress/audit/history.h"
#include "support/chains.h"
#include "support/test.h"

typedef enum {
    NO_FAULT,
    BLOCKS_TWICE,  /* each block of `size` numbers is used twice */
    MIRRORED,      /* each number u is followed by 1 - u */
    SOME_REUSED,   /* one number in `size` is the last one again */
    CYCLE,         /* the generator has the period `size` */
    SUM_OF_TWO,    /* one number in `size` has the sum of the top bits of the last two */
    LEANS_BY_TURN, /* numbers lean up at even times and down at odd ones, by 1 / `size` */
    SAME_SEED,     /* the last run has the seed of the first */
    ANTITHETIC,    /* each other group of `size` runs uses 1 - u for the u of the group before */
    STRETCH        /* the last `size` numbers were used before, a third of the way in */
} fault_kind;

typedef struct {
    const char *chain;
    fault_kind kind;
    long size, runs, length;
} faulty_sampler;

static const char coin[] = "1/2 1/2; 1/2 1/2", three[] = "9/10 1/10 0; 0 1/2 1/2; 1/2 0 1/2",
                  sticky[] = "99/100 1/100; 1/100 99/100", ring[] = "a walk on a ring";

enum { RING = 100, TRIALS = 20 };

static double uniform(void)
{
    return (double)(random_word(&test_random) >> 11) * 0x1p-53;
}

static double faulty_uniform(const faulty_sampler *s, const double *u, long t)
{
    long total = s->runs * s->length;
    double fresh = uniform();
    switch (s->kind) {
    case BLOCKS_TWICE:
        return t / s->size % 2 ? u[t - s->size] : fresh;
    case MIRRORED:
        return t % 2 ? 1 - u[t - 1] : fresh;
    case SOME_REUSED:
        return t > 0 && random_below(&test_random, s->size) == 0 ? u[t - 1] : fresh;
    case CYCLE:
        return t >= s->size ? u[t - s->size] : fresh;
    case SUM_OF_TWO:
        return t > 1 && t % s->size == 0 ? (fresh + ((u[t - 1] < 0.5) != (u[t - 2] < 0.5))) / 2
                                         : fresh;
    case LEANS_BY_TURN:
        return random_below(&test_random, s->size) == 0 ? (fresh + (t % 2 == 0)) / 2 : fresh;
    case SAME_SEED:
        return t >= total - s->length ? u[t % s->length] : fresh;
    case ANTITHETIC:
        return t / (s->size * s->length) % 2 ? 1 - u[t - s->size * s->length] : fresh;
    case STRETCH:
        return t >= total - s->size ? u[total / 3 + t - (total - s->size)] : fresh;
    default:
        return fresh;
    }
}

static emc_chain *chain_of(const char *text)
{
    if (text != ring)
        return parse_chain(text);
    OWNED(emc_mat_release) emc_mat *A = emc_mat_new(RING, RING);
    for (long x = 0; x < RING; x++) {
        fmpq_set_si(mat_entry(A, x, (x + 1) % RING), 1, 2);
        fmpq_set_si(mat_entry(A, (x + 1) % RING, x), 1, 2);
    }
    emc_chain *P;
    assert_ok(emc_chain_new(&P, A, NULL, test_ctx));
    return P;
}

/* By inversion; but the walk adds a step of its own, so that runs with one seed never meet. */
static long next_state(const char *text, emc_mat *A, long x, double u)
{
    if (text == ring)
        return (x + (u < 0.5 ? 1 : RING - 1)) % RING;
    long y = 0;
    while (y + 1 < emc_mat_rows(A) && (u -= fmpq_get_d(mat_entry(A, x, y))) >= 0)
        y++;
    return y;
}

static emc_audit_result audit_once(const faulty_sampler *s, emc_chain *P, const char *level)
{
    OWNED(emc_mat_release) emc_mat *A = dense_matrix(P);
    OWNED(deallocate) double *u = allocate(s->runs * s->length, sizeof *u);
    OWNED(deallocate) long *path = allocate(s->length, sizeof *path);
    mpq_t alpha;
    emc_audit *audit;
    emc_audit_result result;
    mpq_init(alpha);
    parse_mpq(alpha, level);
    assert_ok(emc_audit_new(&audit, P, 1, alpha, test_ctx));
    for (long run = 0, t = 0; run < s->runs; run++) {
        for (long k = 0, x = run % P->size; k < s->length; k++, t++) {
            u[t] = faulty_uniform(s, u, t);
            path[k] = x = next_state(s->chain, A, x, u[t]);
        }
        assert_ok(emc_audit_add_run(audit, path, s->length, test_ctx));
    }
    assert_ok(emc_audit_conclude(&result, audit, test_ctx));
    emc_audit_free(audit);
    mpq_clear(alpha);
    return result;
}

static int count_alarms(faulty_sampler s, const char *alpha, int trials)
{
    OWNED(emc_chain_release) emc_chain *P = chain_of(s.chain);
    int alarms = 0;
    for (int trial = 0; trial < trials; trial++)
        alarms += audit_once(&s, P, alpha).rejected;
    return alarms;
}

static const faulty_sampler faults[] = {
    {ring, BLOCKS_TWICE, 1, 1, 500},    {three, BLOCKS_TWICE, 1, 1, 2000},
    {ring, BLOCKS_TWICE, 100, 1, 1000}, {coin, BLOCKS_TWICE, 1000, 1, 1200},
    {ring, MIRRORED, 0, 1, 500},        {ring, SOME_REUSED, 10, 1, 15000},
    {coin, CYCLE, 4, 1, 101},           {three, CYCLE, 10007, 1, 10500},
    {coin, SUM_OF_TWO, 5, 1, 4000},     {coin, LEANS_BY_TURN, 10, 1, 20000},
    {three, SAME_SEED, 0, 2, 300},      {ring, SAME_SEED, 0, 2, 200},
    {sticky, SAME_SEED, 0, 4, 3000},    {three, SAME_SEED, 0, 50, 500},
    {three, STRETCH, 500, 4, 10000},    {ring, ANTITHETIC, 1, 2, 200},
    {three, ANTITHETIC, 1, 2, 1500},    {three, ANTITHETIC, 2, 4, 2000},
    {sticky, ANTITHETIC, 1, 2, 2000},
};

START_TEST(the_fault_is_caught_and_its_absence_is_not)
{
    faulty_sampler s = faults[_i];
    ck_assert_int_eq(count_alarms(s, "1e-6", TRIALS), TRIALS);
    s.kind = NO_FAULT;
    ck_assert_int_eq(count_alarms(s, "1e-6", 2), 0);
}
END_TEST

START_TEST(false_alarms_over_several_runs_are_as_rare_as_alpha)
{
    static const char *const chains[] = {coin, three, sticky, ring};
    int alarms = 0;
    for (long runs = 1; runs <= 256; runs *= 4)
        for (int k = 0; k < 4; k++)
            alarms += count_alarms((faulty_sampler){chains[k], NO_FAULT, 0, runs, 2048 / runs},
                                   "0.01", 25);
    printf("%d false alarms in 500 audits\n", alarms);
    fflush(stdout);
    ck_assert_int_le(alarms, 5);
}
END_TEST

START_TEST(a_failure_says_what_was_found)
{
    static const struct {
        faulty_sampler sampler;
        const char *finding;
    } cases[] = {
        {{ring, BLOCKS_TWICE, 20, 1, 2000}, "made the same move as the step 20 earlier,"},
        {{ring, SAME_SEED, 0, 2, 250}, "the run before, at that time"},
        {{ring, SAME_SEED, 0, 3, 512}, "the run 2 earlier, at that time"},
        {{three, ANTITHETIC, 1, 2, 1500}, "depends on that of the run before"},
        {{coin, CYCLE, 1000, 1, 2000}, "an earlier stretch"},
        {{coin, LEANS_BY_TURN, 12, 1, 30000}, "a period of 2"},
    };
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        OWNED(emc_chain_release) emc_chain *P = chain_of(cases[k].sampler.chain);
        emc_audit_result result = audit_once(&cases[k].sampler, P, "1e-6");
        ck_assert_msg(strstr(result.memory, cases[k].finding), "case %zu: %s", k, result.memory);
    }
}
END_TEST

/* The history has wrapped around by then. */
START_TEST(long_runs_are_judged_rightly)
{
    faulty_sampler s = {ring, _i ? SAME_SEED : NO_FAULT, 0, 2, 2 * KEPT_DRAWS + 1000};
    ck_assert_int_eq(count_alarms(s, "1e-6", 1), _i);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_fault_is_caught_and_its_absence_is_not, 0,
                        sizeof faults / sizeof *faults);
    tcase_add_test(tests, false_alarms_over_several_runs_are_as_rare_as_alpha);
    tcase_add_test(tests, a_failure_says_what_was_found);
    tcase_add_loop_test(tests, long_runs_are_judged_rightly, 0, 2);
}
