#include "lang/eval/machine.h"

#include "base/memory.h"

#include <pthread.h>
#include <stdarg.h>
#include <string.h>
#include <sys/resource.h>

enum {
    FIRST_STACK_BUDGET = 1 << 21, /* of the caller's stack; the rest is for the mathematics */
    EXTRA_STACK_SIZE = 1 << 26,
    EXTRA_STACK_BUDGET = EXTRA_STACK_SIZE - (1 << 23),
    BYTES_PER_LEVEL = 1 << 13 /* what a level of evaluation may take, on average */
};

machine *machine_new(const builtin_topic *const *topics, emc_context *ctx,
                     void (*destroy)(void *owner), void *owner)
{
    struct rlimit stack = {.rlim_cur = RLIM_INFINITY};
    getrlimit(RLIMIT_STACK, &stack);
    machine *m = allocate(1, sizeof *m);
    m->ctx = ctx;
    m->topics = topics;
    m->references = 1;
    m->destroy = destroy;
    m->owner = owner;
    m->stack_budget = FLINT_MIN(stack.rlim_cur / 4, FIRST_STACK_BUDGET);
    return m;
}

void machine_release(machine *m)
{
    if (--m->references == 0)
        m->destroy(m->owner);
}

bool machine_refuse_cancelled(machine *m)
{
    context_set_invalid(m->ctx, "the evaluation was cancelled");
    mark_fixed_limit(m->ctx);
    return false;
}

void *failed_at(machine *m, extent where)
{
    if (m->ctx->error.file[0] == '\0') {
        m->last.error = m->ctx->error;
        diagnostic_place(&m->last, where);
        m->ctx->error = m->last.error;
    }
    return NULL;
}

void *fail_at(machine *m, extent where, const char *format, ...)
{
    char message[sizeof m->ctx->error.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    context_set_invalid(m->ctx, "%s", message);
    return failed_at(m, where);
}

diagnostic machine_diagnostic(const machine *m)
{
    const emc_error *error = &m->ctx->error, *placed = &m->last.error;
    bool in_source = error->line == placed->line && error->column == placed->column &&
                     strcmp(error->file, placed->file) == 0;
    diagnostic d = in_source ? m->last : (diagnostic){.width = 1};
    d.error = *error;
    return d;
}

void *machine_raise(machine *m, const diagnostic *d)
{
    m->last = *d;
    m->ctx->error = d->error;
    return NULL;
}

void machine_claim_stack(machine *m)
{
    if (m->depth == 0) /* and not from inside an external function */
        m->stack_floor = (uintptr_t)__builtin_frame_address(0) - m->stack_budget;
}

typedef struct {
    machine *m;
    void (*job)(void *data);
    void *data;
} stack_job;

static void *run_stack_job(void *argument)
{
    stack_job *job = argument;
    job->m->stack_floor = (uintptr_t)__builtin_frame_address(0) - EXTRA_STACK_BUDGET;
    job->job(job->data);
    emc_thread_cleanup();
    return NULL;
}

/* A thread is the portable way to get a stack. Its maker sleeps, so nothing runs in parallel. */
bool machine_on_new_stack(machine *m, void (*job)(void *data), void *data)
{
    double levels = (double)m->extra_stacks * EXTRA_STACK_SIZE / BYTES_PER_LEVEL;
    if (require_within(m->ctx, EMC_MAX_DEPTH, levels, "the evaluation") != EMC_OK)
        return false;
    uintptr_t floor = m->stack_floor;
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, EXTRA_STACK_SIZE);
    m->extra_stacks++;
    stack_job work = {m, job, data};
    bool started = pthread_create(&thread, &attributes, run_stack_job, &work) == 0;
    if (started)
        pthread_join(thread, NULL);
    else
        context_set_limit_reached(m->ctx, EMC_MAX_MEMORY, "so deep an evaluation");
    pthread_attr_destroy(&attributes);
    m->extra_stacks--;
    m->stack_floor = floor;
    return started;
}
