/* Audits of sweeps, whose matrix is never formed. */
#include "builtins/models.h"
#include "chain/chain.h"
#include "regress/audit/audit.h"
#include "support/language.h"

#include <math.h>

static emc_chain *chain_named(const char *format, long size)
{
    char text[400];
    snprintf(text, sizeof text, format, size);
    OWNED(emc_program_free)
    program *p = load_program(
        "equal(s) = sum([s[i] == s[i - 1 if i > 0 else len(s) - 1] for i in 0..len(s) - 1])\n"
        "ring(n) = dist(power_grid(0..1, n), s -> 2^equal(s))\n"
        "uneven = dist(power_grid(0..2, 3), s -> (1 + s[0] * s[1] + s[2]^2) * (sum(s) != 5))\n"
        "flip(d, i) = metropolis(d, s -> point([1 - s[j] if j == i else s[j] for j in 0..4]))");
    OWNED(emc_label_release) emc_label *value = NULL;
    assert_ok(emc_program_evaluate(&value, p, "<test>", text));
    return emc_chain_retain(value_data(value, &chain_type));
}

static emc_audit *audit_of(emc_chain *P, const char *level)
{
    emc_audit *audit;
    mpq_t alpha;
    mpq_init(alpha);
    parse_mpq(alpha, level);
    assert_ok(emc_audit_new(&audit, P, 1, alpha, test_ctx));
    mpq_clear(alpha);
    return audit;
}

static const struct {
    const char *text;
    long updates;
} small[] = {
    {"gibbs(ring(%ld))", 5},
    {"gibbs(uneven)", 3},
    {"gibbs(uneven, blocks=[[2, 0], [1]])", 2},
    {"gibbs(dist(support(ring(5)), s -> exp(equal(s) / 3)))", 5},
    {"flip(ring(5), 3) @ flip(ring(5), 0) @ gibbs(ring(5), blocks=[[1, 4]])", 3},
    {"gibbs(uneven, blocks=[[0, 1], [1, 2]])", 0},
    {"gibbs(uneven, scan=\"random\")", 0},
};

START_TEST(routes_give_the_matrix)
{
    OWNED(emc_chain_release) emc_chain *P = chain_named(small[_i].text, 5);
    OWNED(emc_audit_free) emc_audit *audit = audit_of(P, "0.01");
    const audit_kernel *K = &audit->kernel;
    ck_assert_int_eq(K->sweep.updates, small[_i].updates);
    for (long k = 0; K->sweep.updates > 0 && k < P->size * P->size; k++) {
        double p = kernel_chance(K, k / P->size, k % P->size);
        double by_route = sweep_chance(&K->sweep, k / P->size, k % P->size);
        ck_assert(p < 0 ? by_route < 0 : by_route > p && by_route < p * (1 + 0x1p-36));
    }
}
END_TEST

/* A fair wealth seldom reaches 100, and a bet that had a wrong chance would win far more. */
START_TEST(no_bet_on_updates_gains_on_a_right_sampler)
{
    enum { LENGTH = 4000 };
    OWNED(emc_chain_release) emc_chain *P = chain_named(small[_i].text, 5);
    OWNED(emc_audit_free) emc_audit *audit = audit_of(P, "0.01");
    OWNED(emc_vec_release) emc_vec *start = emc_vec_new(P->size);
    long path[LENGTH];
    BALL(wealth);
    start->at[1] = SCALAR_ONE;
    assert_ok(emc_simulate(path, P, start, LENGTH, random_word(&test_random), test_ctx));
    assert_ok(emc_audit_add_run(audit, path, LENGTH, test_ctx));
    sweep_bets_evalue(wealth, audit->updates);
    ck_assert(arb_is_positive(wealth) && arf_cmp_si(arb_midref(wealth), 100) < 0);
}
END_TEST

typedef enum { RIGHT, RAISED, FLATTENED, ALTERNATING, STICKY, STALE, FAULTS } fault;

/* All but the last are off by 0.02. Spin 0 is the highest bit of a state's index. */
static long sweep_ring(long state, long spins, fault kind)
{
    long before = state;
    for (long bit = spins - 1; bit >= 0; bit--) {
        long seen = kind == STALE ? before : state;
        long up = (seen >> (bit + 1) % spins & 1) + (seen >> (bit + spins - 1) % spins & 1);
        long error[FAULTS] = {0, 1, 1 - up, bit % 2 ? 1 : -1, state >> bit & 1 ? 1 : -1, 0};
        long is_up = random_below(&test_random, 50) < 10 + 15 * up + error[kind];
        state = (state & ~(1L << bit)) | is_up << bit;
    }
    return state;
}

static bool is_rejected(emc_chain *P, long spins, fault kind)
{
    enum { LENGTH = 20001 };
    static long path[LENGTH];
    for (long t = 1; t < LENGTH; t++)
        path[t] = sweep_ring(path[t - 1], spins, kind);
    OWNED(emc_audit_free) emc_audit *audit = audit_of(P, "1e-6");
    ck_assert_ptr_null(P->matrix);
    assert_ok(emc_audit_add_run(audit, path, LENGTH, test_ctx));
    return !audit_passes(audit);
}

START_TEST(small_errors_are_caught_among_16_spins)
{
    OWNED(emc_chain_release) emc_chain *P = chain_named("gibbs(ring(%ld))", 16);
    ck_assert(!is_rejected(P, 16, RIGHT));
    ck_assert(is_rejected(P, 16, RAISED));
}
END_TEST

START_TEST(other_errors_are_caught_among_10)
{
    OWNED(emc_chain_release) emc_chain *P = chain_named("gibbs(ring(%ld))", 10);
    ck_assert(is_rejected(P, 10, (fault)_i) == (_i != RIGHT));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, routes_give_the_matrix, 0, sizeof small / sizeof *small);
    tcase_add_loop_test(tests, no_bet_on_updates_gains_on_a_right_sampler, 0, 5);
    tcase_add_test(tests, small_errors_are_caught_among_16_spins);
    tcase_add_loop_test(tests, other_errors_are_caught_among_10, RIGHT, FAULTS);
}
