/* Several threads use the public API at once, each with its own context and handles, on jobs large
 * enough for the parallel kernels. They get what one thread gets, and leave no memory behind. */
#include "support/allocations.h"
#include "support/test.h"

#include <pthread.h>
#include <unistd.h>

enum { CALLERS = 4, STATES = 250, SMALL = 36, RESULTS = 7 };

typedef struct {
    uint64_t seed;
    int threads;
    bool is_right;
    mpq_t result[RESULTS];
} job;

static emc_mat *random_rows(long n, uint64_t seed, emc_context *ctx)
{
    emc_mat *rows = NULL;
    emc_random_weights(&rows, n, n, seed, ctx);
    return rows;
}

static emc_chain *random_dense_chain(long n, uint64_t seed, emc_context *ctx)
{
    emc_chain *P = NULL;
    emc_mat *rows = random_rows(n, seed, ctx);
    emc_chain_new(&P, rows, NULL, ctx);
    emc_mat_release(rows);
    return P;
}

static bool find_moments(job *j, emc_context *ctx)
{
    emc_chain *P = random_dense_chain(STATES, j->seed, ctx);
    emc_vec *f = emc_vec_new(STATES), *pi = NULL;
    for (long i = 0; i < STATES; i++)
        emc_vec_set_si(f, i, i % 7, 3);
    emc_observable *observable = NULL;
    emc_estimator *e = NULL;
    bool ok = !emc_stationary(&pi, P, ctx) && emc_vec_get(j->result[0], pi, 1) &&
              !emc_observable_new(&observable, P, f, ctx) &&
              !emc_asymptotic_variance(j->result[1], observable, ctx) &&
              !emc_average(&e, P, f, (emc_schedule){6, 0, 1}, NULL, ctx) &&
              !emc_estimator_variance(j->result[2], e, ctx);
    emc_estimator_release(e);
    emc_observable_release(observable);
    emc_vec_release(pi);
    emc_vec_release(f);
    emc_chain_release(P);
    return ok;
}

static bool find_spectrum(job *j, emc_context *ctx)
{
    emc_chain *P = random_dense_chain(SMALL, j->seed, ctx);
    emc_mat *A = random_rows(SMALL, j->seed, ctx);
    emc_vec *polynomial = NULL;
    bool ok = !emc_kemeny(j->result[3], P, ctx) && !emc_charpoly(&polynomial, A, ctx) &&
              emc_vec_get(j->result[4], polynomial, 1) &&
              !emc_convergence_rate(j->result[5], P, 20, ctx) &&
              !emc_log(j->result[6], j->result[3], 500, ctx);
    emc_vec_release(polynomial);
    emc_mat_release(A);
    emc_chain_release(P);
    return ok;
}

/* A failure goes to its own context. */
static bool fail_privately(const job *j, emc_context *ctx)
{
    char text[64];
    int length = snprintf(text, sizeof text, "1 0\n0 %d\n", (int)j->seed + 2);
    emc_chain *P = NULL;
    emc_status status = emc_load_text(&P, text, (size_t)length, "t.txt", NULL, ctx);
    snprintf(text, sizeof text, "sums to %d", (int)j->seed + 2);
    return status == EMC_INVALID && !P && strstr(emc_context_error(ctx)->message, text);
}

static void *run_job(void *data)
{
    job *j = data;
    emc_context *ctx = emc_context_new();
    emc_context_set_threads(ctx, j->threads);
    j->is_right = find_moments(j, ctx) && find_spectrum(j, ctx) && fail_privately(j, ctx);
    emc_context_free(ctx);
    emc_thread_cleanup();
    return NULL;
}

static void job_init(job *j, uint64_t seed, int threads)
{
    *j = (job){.seed = seed, .threads = threads};
    for (int k = 0; k < RESULTS; k++)
        mpq_init(j->result[k]);
}

static void check_against_one_thread(job *j)
{
    job alone;
    job_init(&alone, j->seed, 1);
    run_job(&alone);
    ck_assert(j->is_right && alone.is_right);
    for (int k = 0; k < RESULTS; k++) {
        ck_assert(mpq_sgn(j->result[k]) != 0 && mpq_equal(j->result[k], alone.result[k]));
        mpq_clears(j->result[k], alone.result[k], NULL);
    }
}

START_TEST(threads_share_nothing)
{
    long before = allocations_in_use();
    job jobs[CALLERS];
    pthread_t callers[CALLERS];
    for (int i = 0; i < CALLERS; i++) {
        job_init(jobs + i, (uint64_t)i, i + 1);
        ck_assert_int_eq(pthread_create(callers + i, NULL, run_job, jobs + i), 0);
    }
    for (int i = 0; i < CALLERS; i++)
        ck_assert_int_eq(pthread_join(callers[i], NULL), 0);
    for (int i = 0; i < CALLERS; i++)
        check_against_one_thread(jobs + i);
    ck_assert_int_eq(allocations_in_use(), before);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, threads_share_nothing);
}
