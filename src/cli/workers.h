/* Tasks in forked workers. Each streams tagged messages to the parent, which hands them on in the
 * order of the tasks, so that output does not depend on the number of jobs. */
#ifndef CLI_WORKERS_H
#define CLI_WORKERS_H

#include "cli/command.h"

/* Tags from 1 up are the caller's. */
enum { MESSAGE_PROGRESS = -2, MESSAGE_NOTE = -1, MESSAGE_FOR_STDERR = 0 };

typedef struct {
    long count;
    const char *name; /* of the tasks, for the progress line */
    void *data;
    bool inherit_values; /* from the parent, which frees them: workers end without tidying up */

    /* In the worker, with the limits in force; `stop` is as for a guarded job. */
    void (*work)(void *data, long task);
    void (*stop)(void *data, const emc_error *why);

    /* In the parent. A crash is announced at once, out of turn, and then given to `finish`, which
     * gets NULL if the worker came to its end or to its `stop`. Both return whether to go on. */
    bool (*announce)(void *data, long task, emc_error crash);
    void (*receive)(void *data, int tag, const char *bytes, long length);
    bool (*finish)(void *data, long task, const emc_error *crash);
} task_list;

/* Runs run->jobs tasks at a time, and prints what `receive` adds to run->out. */
void workers_run(const task_list *tasks, invocation *run);

/* From a worker to its parent. In any other process it does nothing, and returns false. */
bool worker_send(int tag, const void *bytes, long length);

/* In any process: to the progress line, through the parent if there is one. */
void relay_progress(const char *task, long done, long total);

#endif
