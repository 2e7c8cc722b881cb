#include "cli/guard.h"

#include "cli/host.h"

#include <flint/flint.h>
#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { TICK_NANOSECONDS = 5000000, STACK_BASE = 16 << 20, STACK_PER_LEVEL = 2048 };

static struct {
    pthread_mutex_t lock;
    pthread_cond_t finished;
    const guarded_job *job; /* NULL when none runs */
    bool is_relaxed, is_done, is_stopping;
    int result;
    size_t memory_limit;
    double spent, charged_at;
    emc_error place;
    long parent;
} guard = {.lock = PTHREAD_MUTEX_INITIALIZER,
           .finished = PTHREAD_COND_INITIALIZER,
           .memory_limit = SIZE_MAX};

static _Thread_local int holds;

double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* A long gap between two looks at the clock means that the process was suspended. */
static void charge_time(void)
{
    double now = clock_seconds();
    guard.spent += fmin(now - guard.charged_at, 1);
    guard.charged_at = now;
}

void guard_hold(void)
{
    if (holds++ == 0) {
        pthread_mutex_lock(&guard.lock);
        charge_time();
    }
}

void guard_release(void)
{
    if (--holds == 0) {
        guard.charged_at = clock_seconds();
        pthread_mutex_unlock(&guard.lock);
    }
}

void guard_step(const char *file, long line, long column)
{
    guard_hold();
    guard.spent = 0;
    if (strcmp(guard.place.file, file) != 0)
        snprintf(guard.place.file, sizeof guard.place.file, "%s", file);
    guard.place.line = line;
    guard.place.column = column;
    guard_release();
}

void guard_relax(void)
{
    guard_hold();
    guard.is_relaxed = true;
    guard_release();
}

static _Noreturn void die(const char *message)
{
    ssize_t written = write(STDERR_FILENO, message, strlen(message));
    (void)written;
    _exit(EMC_LIMIT);
}

/* The lock is never given back, so the first reason to stop is the only one reported. */
static _Noreturn void stop(emc_limit limit, const char *message, const char *hint)
{
    guard_hold();
    if (!guard.job || guard.is_stopping)
        die("exactmc: error: out of memory\nhint: see --max-memory and `ulimit -v`\n");
    guard.is_stopping = true;
    emc_error why = guard.place;
    why.status = EMC_LIMIT;
    why.limit = limit;
    snprintf(why.message, sizeof why.message, "%s", message);
    snprintf(why.hint, sizeof why.hint, "%s", hint);
    _exit(guard.job->stop(guard.job->data, &why));
}

static _Noreturn void stop_for_memory(void)
{
    char message[100];
    snprintf(message, sizeof message, "this needs more memory than the limit of %.0f MiB",
             (double)guard.memory_limit / (1 << 20));
    stop(EMC_MAX_MEMORY, message, "");
}

static _Noreturn void stop_for_time(void)
{
    char message[100];
    snprintf(message, sizeof message, "this takes longer than the time limit of %g s",
             guard.job->seconds);
    stop(EMC_LIMIT_COUNT, message, "raise the limit with --timeout SECONDS, or 0 for none");
}

static _Noreturn void stop_for_threads(void)
{
    stop(EMC_LIMIT_COUNT, "the system has no room for another thread",
         "see `ulimit -u` and `ulimit -v`, or try fewer --jobs");
}

static size_t allowed(size_t size)
{
    if (size > guard.memory_limit)
        stop_for_memory();
    return size > 0 ? size : 1;
}

static void *granted(void *block)
{
    if (!block)
        stop(EMC_LIMIT_COUNT, "the system has no more memory to give",
             "see `ulimit -v`, or try a smaller --max-memory or fewer --jobs");
    return block;
}

static void *hook_malloc(size_t size)
{
    return granted(malloc(allowed(size)));
}

static void *hook_calloc(size_t count, size_t size)
{
    size_t total;
    if (__builtin_mul_overflow(count, size, &total))
        total = SIZE_MAX;
    return granted(calloc(allowed(total), 1));
}

static void *hook_realloc(void *block, size_t size)
{
    return granted(realloc(block, allowed(size)));
}

static void *hook_gmp_realloc(void *block, size_t old_size, size_t size)
{
    (void)old_size;
    return hook_realloc(block, size);
}

static void on_crash(int signal_number)
{
    if (signal_number == SIGXCPU)
        die("exactmc: error: the limit on CPU time was reached\nhint: see `ulimit -t`\n");
    die("exactmc: error: the computation crashed, which is a bug in exactmc\n");
}

/* A sanitizer's own handlers say more than ours, so a signal that is already caught is left. */
static void handle_crashes(void (*before)(int), void (*after)(int))
{
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGXCPU};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) {
        struct sigaction old, new = {.sa_handler = after, .sa_flags = SA_ONSTACK};
        if (sigaction(fatal[i], &new, &old) == 0 && old.sa_handler != before)
            sigaction(fatal[i], &old, NULL);
    }
}

void guard_install(void)
{
    host_tune_allocator();
    mp_set_memory_functions(hook_malloc, hook_gmp_realloc, NULL);
    __flint_set_memory_functions(hook_malloc, hook_calloc, hook_realloc, free);
    handle_crashes(SIG_DFL, on_crash);
}

void guard_serve(long parent)
{
    guard.parent = parent;
    handle_crashes(on_crash, SIG_DFL);
}

static void *run_job(void *unused)
{
    static char crash_stack[1 << 16];
    stack_t before;
    sigaltstack(&(stack_t){.ss_sp = crash_stack, .ss_size = sizeof crash_stack}, &before);
    int result = guard.job->work(guard.job->data);
    sigaltstack(&before, NULL);
    guard_hold();
    guard.result = result;
    guard.is_done = true;
    guard_release();
    pthread_cond_signal(&guard.finished);
    emc_thread_cleanup();
    return unused;
}

/* Walks over nested values recurse, so the stack grows with the limit on nesting. */
static pthread_t start_job(const emc_context *ctx)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes,
                              STACK_BASE + STACK_PER_LEVEL * (size_t)ctx->limit[EMC_MAX_NESTING]);
    pthread_t thread;
    if (pthread_create(&thread, &attributes, run_job, NULL) != 0)
        stop_for_threads();
    pthread_attr_destroy(&attributes);
    return thread;
}

static void wait_a_tick(void)
{
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += TICK_NANOSECONDS;
    until.tv_sec += until.tv_nsec / 1000000000;
    until.tv_nsec %= 1000000000;
    pthread_cond_timedwait(&guard.finished, &guard.lock, &until);
}

static void enforce_limits(void)
{
    charge_time();
    if (guard.parent != 0 && getppid() != guard.parent)
        _exit(EMC_INVALID);
    if (guard.job->seconds > 0 && guard.spent > guard.job->seconds)
        stop_for_time();
    if (host_memory_in_use() > (double)guard.memory_limit)
        stop_for_memory();
}

int guard_run(const guarded_job *job)
{
    guard_hold();
    guard.job = job;
    guard.is_relaxed = guard.is_done = false;
    guard.memory_limit = (size_t)job->ctx->limit[EMC_MAX_MEMORY];
    guard_step("", 0, 0);
    pthread_t thread = start_job(job->ctx);
    for (wait_a_tick(); !guard.is_done; wait_a_tick())
        if (!guard.is_relaxed)
            enforce_limits();
    guard.job = NULL;
    guard_release();
    pthread_join(thread, NULL);
    return guard.result;
}
