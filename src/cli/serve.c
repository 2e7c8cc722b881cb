/* The engine of the Python and R packages: a conversation on the standard streams, under the
 * limits. */
#include "cli/guard.h"
#include "cli/output.h"
#include "cli/serve/client.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

enum { BLOCK_BYTES = 1 << 16, PATIENCE_MILLISECONDS = 500 };

typedef struct {
    const invocation *run;
    pid_t parent;
    int input;
    char block[BLOCK_BYTES];
    long at, end; /* the part of the block that no line has taken */
} engine;

/* The client may be gone while the pipe is still open, in a process that it forked. */
static bool read_block(engine *e)
{
    ssize_t length = -1;
    guard_hold();
    while (length < 0 && getppid() == e->parent) {
        if (poll(&(struct pollfd){.fd = e->input, .events = POLLIN}, 1, PATIENCE_MILLISECONDS) <= 0)
            continue;
        length = read(e->input, e->block, sizeof e->block);
        if (length < 0 && errno != EINTR && errno != EAGAIN)
            break;
    }
    guard_release();
    e->at = 0;
    e->end = FLINT_MAX(length, 0);
    return length > 0;
}

static bool read_line(text_buffer *line, void *data)
{
    engine *e = data;
    line->length = 0;
    while (e->at < e->end || read_block(e)) {
        const char *start = e->block + e->at, *stop = memchr(start, '\n', e->end - e->at);
        long length = stop ? stop - start : e->end - e->at;
        text_add_bytes(line, start, length);
        e->at += length + (stop != NULL);
        if (stop)
            return true;
    }
    return line->length > 0;
}

static void write_line(text_buffer *line, void *data)
{
    (void)data;
    text_add_char(line, '\n');
    output_flush(line);
}

static int serve(void *data)
{
    engine *e = data;
    converse(e->run, (line_channel){read_line, write_line, e});
    return EMC_OK;
}

static int stop_serving(void *data, const emc_error *why)
{
    SCOPED(text_clear) text_buffer line = {0};
    text_add_error_reply(&line, (diagnostic){.error = *why}, true);
    write_line(&line, data);
    return EMC_LIMIT;
}

/* The requests move off standard input, so that load("-") cannot read them. */
static int supervise_serving(invocation *run)
{
    engine e = {run, getppid(), .input = dup(STDIN_FILENO)};
    if (e.input < 0 || !freopen("/dev/null", "r", stdin)) {
        perror("exactmc: error: cannot read the requests");
        return EMC_INVALID;
    }
    guard_serve(e.parent);
    return guard_run(&(guarded_job){serve, stop_serving, &e, run->timeout, run->ctx});
}

const command serve_command = {
    .name = "serve",
    .usage = "[OPTION...]",
    .summary = "answer requests in JSON, as the engine for Python and R",
    .description = "Reads a request from each line of standard input, and writes a line in reply.\n"
                   "The limits hold for each request. It ends with its input, with its parent, or\n"
                   "when it passes the limit on time or memory.\n",
    .example = "echo '{\"call\": \"choose\", \"arguments\": [4, 2]}' | exactmc serve",
    .supervise = supervise_serving,
};
