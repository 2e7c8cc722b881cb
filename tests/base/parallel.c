/* The team of helpers. */
#include "base/parallel.h"
#include "support/test.h"

#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PASSES = 100 };

static void count_pass(void *counts, long pass)
{
    ((int *)counts)[pass]++;
}

static bool runs_each_pass_once(long passes, int threads)
{
    int counts[PASSES] = {0};
    parallel_for(passes, threads, count_pass, counts);
    for (long pass = 0; pass < PASSES; pass++)
        if (counts[pass] != (pass < passes))
            return false;
    return true;
}

static void run_inner_loop(void *failures, long pass)
{
    *(atomic_int *)failures += !runs_each_pass_once(pass, 3);
}

START_TEST(every_pass_runs_once)
{
    for (int round = 0; round < 2000; round++)
        ck_assert(runs_each_pass_once(round % PASSES, round % 7));
    atomic_int failures = 0;
    parallel_for(PASSES, 4, run_inner_loop, &failures);
    ck_assert_int_eq(failures, 0);
    parallel_dismiss();
}
END_TEST

/* Neither pass ends until both have begun. */
static void meet(void *arrivals, long pass)
{
    atomic_int *arrived = arrivals;
    (void)pass;
    arrived[parallel_is_helper()]++;
    while (arrived[0] + arrived[1] < 2)
        usleep(100);
}

static bool has_a_helper(void)
{
    atomic_int arrived[2] = {0};
    parallel_for(2, 2, meet, arrived);
    return arrived[0] == 1 && arrived[1] == 1;
}

START_TEST(a_forked_process_gets_helpers_of_its_own)
{
    ck_assert(has_a_helper());
    pid_t child = fork();
    if (child == 0)
        _exit(has_a_helper() ? 0 : 1);
    int status;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert_int_eq(status, 0);
    parallel_dismiss();
    ck_assert(has_a_helper());
    parallel_dismiss();
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_pass_runs_once);
    tcase_add_test(tests, a_forked_process_gets_helpers_of_its_own);
}
