#include "cli/workers.h"

#include "base/memory.h"
#include "cli/guard.h"
#include "cli/output.h"
#include "lang/eval/machine.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* A worker that ends with any other status has crashed, even if that status is 0. */
enum { WORKER_FINISHED = 77, READ_BYTES = 1 << 16 };

typedef struct {
    long tag, length;
} message_header;

typedef struct {
    pid_t process; /* 0 once it has ended */
    int pipe;
    int wait_status, start_error;
    bool is_examined; /* for a crash, once it has ended */
    text_buffer inbox;
    long complete; /* the bytes of the inbox that hold whole messages */
} worker;

typedef struct {
    const task_list *tasks;
    invocation *run;
    worker *workers;         /* one for each task */
    long delivered, started; /* those between are running, or waiting for their turn to report */
    long running;
    struct pollfd *polled;
    long *polled_task;
} worker_pool;

static int to_parent = -1;

bool worker_send(int tag, const void *bytes, long length)
{
    if (to_parent < 0)
        return false;
    message_header header = {tag, length};
    guard_hold();
    if (!write_fully(to_parent, &header, sizeof header) || !write_fully(to_parent, bytes, length))
        _exit(EMC_INVALID);
    guard_release();
    return true;
}

void relay_progress(const char *task, long done, long total)
{
    SCOPED(text_clear) text_buffer line = {0};
    text_add_escaped(&line, task, FORMAT_TEXT);
    text_printf(&line, ": %ld", done);
    if (total > 0)
        text_printf(&line, " of %ld (%d%%)", total, (int)(100.0 * (double)done / (double)total));
    if (!worker_send(MESSAGE_PROGRESS, line.bytes, line.length))
        progress_show(line.bytes, line.length);
}

static int work_on_task(void *data)
{
    const worker_pool *pool = data;
    pool->tasks->work(pool->tasks->data, pool->started);
    return WORKER_FINISHED;
}

static int stop_task(void *data, const emc_error *why)
{
    const worker_pool *pool = data;
    pool->tasks->stop(pool->tasks->data, why);
    return WORKER_FINISHED;
}

static _Noreturn void become_worker(worker_pool *pool, pid_t parent, const int ends[2])
{
    invocation *run = pool->run;
    close(ends[0]);
    for (long task = pool->delivered; task < pool->started; task++)
        if (pool->workers[task].process != 0)
            close(pool->workers[task].pipe);
    to_parent = ends[1];
    guard_serve(parent);
    long at_once = FLINT_MIN(pool->tasks->count, run->jobs);
    run->style.threads = (int)FLINT_MAX(1, run->style.threads / at_once);
    emc_context_set_threads(run->ctx, run->style.threads);
    int status = guard_run(&(guarded_job){work_on_task, stop_task, pool, run->timeout, run->ctx});
    if (pool->tasks->inherit_values)
        _exit(status);
    emc_context_free(run->ctx);
    emc_thread_cleanup();
    exit(status);
}

/* Returns 0 or an error number. */
static int start_worker(worker_pool *pool)
{
    int ends[2];
    if (pipe(ends) != 0)
        return errno;
    /* A program that a worker starts must not keep the pipe open after it. */
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    pid_t parent = getpid(), process = fork();
    if (process == 0)
        become_worker(pool, parent, ends);
    int error_number = process < 0 ? errno : 0;
    close(ends[1]);
    if (process < 0)
        close(ends[0]);
    else
        pool->workers[pool->started] = (worker){.process = process, .pipe = ends[0]};
    return error_number;
}

/* When the system has no room for another worker, fewer run at once. */
static void start_workers(worker_pool *pool)
{
    for (; pool->started < pool->tasks->count && pool->running < pool->run->jobs; pool->started++) {
        int error_number = start_worker(pool);
        if (error_number != 0 && pool->running > 0)
            return;
        pool->workers[pool->started].start_error = error_number;
        pool->running += error_number == 0;
    }
}

static void reap(worker_pool *pool, worker *w)
{
    close(w->pipe);
    while (waitpid(w->process, &w->wait_status, 0) < 0 && errno == EINTR)
        continue;
    w->process = 0;
    pool->running--;
}

/* The body of the message at *offset, which moves past it; NULL if it has not all come. */
static const char *next_message(message_header *header, const text_buffer *inbox, long *offset)
{
    long body = *offset + (long)sizeof *header;
    if (body > inbox->length)
        return NULL;
    memcpy(header, inbox->bytes + *offset, sizeof *header);
    if (header->length > inbox->length - body)
        return NULL;
    *offset = body + header->length;
    return inbox->bytes + body;
}

/* Progress is shown as it comes, out of turn. */
static void read_from(worker_pool *pool, worker *w)
{
    ssize_t length = read(w->pipe, text_extend(&w->inbox, READ_BYTES), READ_BYTES);
    if (length > 0)
        w->inbox.length += length;
    else if (length == 0 || errno != EINTR)
        reap(pool, w);
    message_header header;
    for (const char *body; (body = next_message(&header, &w->inbox, &w->complete));)
        if (header.tag == MESSAGE_PROGRESS && progress_is_due())
            progress_show(body, header.length);
}

static void listen_to_workers(worker_pool *pool)
{
    long count = 0;
    for (long task = pool->delivered; task < pool->started; task++) {
        if (pool->workers[task].process != 0) {
            pool->polled[count] = (struct pollfd){.fd = pool->workers[task].pipe, .events = POLLIN};
            pool->polled_task[count++] = task;
        }
    }
    if (count == 0 || poll(pool->polled, count, 250) < 0)
        return;
    for (long i = 0; i < count; i++)
        if (pool->polled[i].revents != 0)
            read_from(pool, &pool->workers[pool->polled_task[i]]);
}

static void deliver_messages(const worker_pool *pool, worker *w)
{
    message_header header;
    long offset = 0;
    for (const char *body; (body = next_message(&header, &w->inbox, &offset));) {
        if (header.tag == MESSAGE_FOR_STDERR || header.tag == MESSAGE_NOTE)
            output_flush(&pool->run->out);
        if (header.tag == MESSAGE_FOR_STDERR)
            output_message(body, header.length);
        else if (header.tag == MESSAGE_NOTE)
            context_note(pool->run->ctx, "%s", body);
        else if (header.tag != MESSAGE_PROGRESS)
            pool->tasks->receive(pool->tasks->data, (int)header.tag, body, header.length);
    }
    if (offset > 0)
        memmove(w->inbox.bytes, w->inbox.bytes + offset, w->inbox.length - offset);
    w->inbox.length -= offset;
    w->complete = 0;
}

static const emc_error *find_crash(emc_context *ctx, const worker *w)
{
    int status = w->wait_status, signal_number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (w->start_error != 0)
        context_set_invalid(ctx, "cannot start a worker: %s", strerror(w->start_error));
    else if (signal_number == SIGKILL || signal_number == SIGXCPU)
        context_set_invalid(ctx,
                            "the worker was killed, perhaps for its use of memory or CPU time");
    else if (signal_number != 0)
        context_set_invalid(ctx, "the worker crashed: %s", strsignal(signal_number));
    else if (WEXITSTATUS(status) != WORKER_FINISHED)
        context_set_invalid(ctx, "the worker crashed with status %d", WEXITSTATUS(status));
    else
        return NULL;
    mark_fixed_limit(ctx);
    return &ctx->error;
}

/* These return whether to go on. */
static bool announce_crash(worker_pool *pool, long task)
{
    worker *w = &pool->workers[task];
    if (w->process != 0 || w->is_examined)
        return true;
    w->is_examined = true;
    const emc_error *crash = find_crash(pool->run->ctx, w);
    if (crash)
        output_flush(&pool->run->out);
    return !crash || pool->tasks->announce(pool->tasks->data, task, *crash);
}

static bool deliver_in_order(worker_pool *pool)
{
    const task_list *tasks = pool->tasks;
    for (; pool->delivered < pool->started; pool->delivered++) {
        worker *w = &pool->workers[pool->delivered];
        deliver_messages(pool, w);
        if (w->process != 0)
            break;
        text_clear(&w->inbox);
        if (!announce_crash(pool, pool->delivered) ||
            !tasks->finish(tasks->data, pool->delivered, find_crash(pool->run->ctx, w)))
            return false;
    }
    for (long task = pool->delivered; task < pool->started; task++)
        if (!announce_crash(pool, task))
            return false;
    return pool->delivered < tasks->count;
}

void workers_run(const task_list *tasks, invocation *run)
{
    worker_pool pool = {.tasks = tasks,
                        .run = run,
                        .workers = allocate(tasks->count, sizeof(worker)),
                        .polled = allocate(tasks->count, sizeof(struct pollfd)),
                        .polled_task = allocate(tasks->count, sizeof(long))};
    signal(SIGCHLD, SIG_DFL); /* if it came ignored, exit statuses would be lost */
    do {
        start_workers(&pool);
        output_flush(&run->out);
        long running = pool.running;
        listen_to_workers(&pool);
        if (tasks->name && pool.running < running && progress_is_due())
            relay_progress(tasks->name, pool.started - pool.running, tasks->count);
    } while (deliver_in_order(&pool));
    for (worker *w = pool.workers; w < pool.workers + pool.started; w++) {
        if (w->process != 0) {
            kill(w->process, SIGKILL);
            reap(&pool, w);
        }
        text_clear(&w->inbox);
    }
    deallocate(pool.workers);
    deallocate(pool.polled);
    deallocate(pool.polled_task);
}
