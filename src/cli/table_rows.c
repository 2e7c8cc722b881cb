/* Rows are computed in this process, with every core for their kernels, until that has taken a
 * while. Only then are workers forked, so that they inherit all that has been computed. */
#include "cli/table_job.h"

#include "cli/guard.h"
#include "cli/invocation.h"
#include "cli/workers.h"

#include <string.h>

enum { MESSAGE_CELLS = 1, MESSAGE_POINTS, MESSAGE_ROW_DONE, MESSAGE_FAILED };
enum { SLICES_PER_JOB = 6 };
static const double worth_forking = 0.03; /* seconds */

static int complain_in_row(table_job *job, diagnostic d)
{
    int status = complain(&d);
    if (job->is_in_row) {
        SCOPED(text_clear) text_buffer values = {0};
        for (long i = 0; i < loops_name_count(&job->loops); i++)
            text_printf(&values, "%s%s = %s", i > 0 ? ", " : "", loops_name(&job->loops, i),
                        value_brief(loops_value(&job->loops, i)).text);
        context_note(job->run->ctx, "in the row where %s", text_view(&values));
    }
    return status;
}

static int stop_here(void *data, const emc_error *why)
{
    return complain_in_row(data, (diagnostic){.error = *why});
}

static void count_rows(table_job *job, long count)
{
    job->rows_done += count;
    context_progress(job->run->ctx, "rows", job->rows_done, job->rows);
}

/* What depends on an outer loop would be computed again by each worker that shares one of its
 * values. So workers get whole blocks of the outermost loop that has enough of them. The loops
 * outside that one stay as they are, and this process moves them on afterwards. */
static bool plan_split(table_job *job)
{
    const table_loops *loops = &job->loops;
    long jobs = FLINT_MIN(job->run->jobs, job->rows), end = job->end_row;
    for (long k = 0; k < loops->count && end - job->next_row > 1; k++) {
        long blocks = 0;
        for (long row = job->next_row; row < end && blocks < SLICES_PER_JOB * jobs; blocks++)
            row = loops_block_end(loops, row, k);
        job->split.end = end;
        job->split.loop = k;
        job->split.slices = blocks;
        end = FLINT_MIN(end, loops_block_end(loops, job->next_row - 1, k));
        if (blocks > 1 && blocks >= FLINT_MIN(2 * jobs, end - job->next_row))
            return true;
    }
    return false;
}

static long slice_start(const table_job *job, long slice)
{
    long first = job->next_row, end = job->split.end;
    long row = first + row_share(end - first, slice, job->split.slices);
    return slice == 0 ? first
                      : FLINT_MIN(end, loops_block_end(&job->loops, row - 1, job->split.loop));
}

static emc_status add_rows_until_split(table_job *job)
{
    if (!job->run->program)
        TRY(table_prepare(job));
    for (double start = clock_seconds(); job->next_row < job->end_row;) {
        TRY(columns_add_row(job, job->next_row++));
        count_rows(job, 1);
        if (job->run->jobs > 1 && clock_seconds() - start > worth_forking && plan_split(job))
            break;
    }
    return EMC_OK;
}

static int compute_here(void *data)
{
    table_job *job = data;
    emc_status status = add_rows_until_split(job);
    guard_relax();
    return status == EMC_OK ? EMC_OK : complain_in_row(job, invocation_diagnostic(job->run));
}

static void send_failure(table_job *job, diagnostic d)
{
    int status = complain_in_row(job, d);
    worker_send(MESSAGE_FAILED, &status, sizeof status);
}

static void send_rows(table_job *job, long count)
{
    worker_send(MESSAGE_CELLS, job->drafts.bytes, job->drafts.length);
    worker_send(MESSAGE_POINTS, job->points.bytes, job->points.length);
    worker_send(MESSAGE_ROW_DONE, &count, sizeof count);
    job->drafts.length = job->points.length = 0;
}

static void compute_slice(void *data, long slice)
{
    table_job *job = data;
    job->drafts = job->points = (text_buffer){0}; /* the rows so far are the parent's */
    long sent = slice_start(job, slice), end = slice_start(job, slice + 1);
    double sent_at = clock_seconds();
    for (long row = sent; row < end; row++) {
        if (columns_add_row(job, row) != EMC_OK) {
            guard_relax();
            send_failure(job, invocation_diagnostic(job->run));
            return;
        }
        if (row + 1 == end || clock_seconds() - sent_at > 0.1) {
            send_rows(job, row + 1 - sent);
            sent = row + 1;
            sent_at = clock_seconds();
        }
    }
}

static void stop_slice(void *data, const emc_error *why)
{
    send_failure(data, (diagnostic){.error = *why});
}

static void receive(void *data, int tag, const char *bytes, long length)
{
    table_job *job = data;
    if (tag == MESSAGE_FAILED) {
        memcpy(&job->exit_status, bytes, sizeof job->exit_status);
    } else if (tag == MESSAGE_ROW_DONE) {
        long count;
        memcpy(&count, bytes, sizeof count);
        count_rows(job, count);
    } else {
        text_add_bytes(tag == MESSAGE_CELLS ? &job->drafts : &job->points, bytes, length);
    }
}

static bool stop_all(void *data, long slice, emc_error crash)
{
    (void)slice;
    ((table_job *)data)->exit_status = complain(&(diagnostic){.error = crash});
    return false;
}

static bool finish_slice(void *data, long slice, const emc_error *crash)
{
    (void)slice;
    return !crash && ((table_job *)data)->exit_status == EMC_OK;
}

int table_compute(table_job *job)
{
    invocation *run = job->run;
    do {
        job->exit_status =
            guard_run(&(guarded_job){compute_here, stop_here, job, run->timeout, run->ctx});
        if (job->exit_status != EMC_OK || job->next_row == job->end_row)
            break;
        workers_run(&(task_list){.count = job->split.slices,
                                 .data = job,
                                 .inherit_values = true,
                                 .work = compute_slice,
                                 .stop = stop_slice,
                                 .announce = stop_all,
                                 .receive = receive,
                                 .finish = finish_slice},
                    run);
        job->next_row = job->split.end;
    } while (job->exit_status == EMC_OK && job->next_row < job->end_row);
    return job->exit_status;
}
