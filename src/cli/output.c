#include "cli/output.h"

#include "base/utf8.h"
#include "cli/guard.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

static struct {
    bool is_wanted, is_shown;
    double due;
} progress;

static bool is_terminal(int descriptor)
{
    const char *kind = getenv("TERM");
    return isatty(descriptor) && !(kind && strcmp(kind, "dumb") == 0);
}

void output_install(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    progress.is_wanted = is_terminal(STDERR_FILENO);
    progress.due = clock_seconds() + 0.5;
}

report_style output_style(int descriptor)
{
    const char *no_colour = getenv("NO_COLOR");
    return (report_style){.format = FORMAT_TEXT,
                          .shorten = isatty(descriptor),
                          .colour = is_terminal(descriptor) && !(no_colour && *no_colour)};
}

bool write_fully(int descriptor, const void *bytes, long length)
{
    for (long done = 0; done < length;) {
        ssize_t written = write(descriptor, (const char *)bytes + done, length - done);
        if (written >= 0)
            done += written;
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            return false;
    }
    return true;
}

bool output_offer(text_buffer *text)
{
    if (text->length == 0)
        return true;
    guard_hold();
    progress_clear();
    bool is_taken = write_fully(STDOUT_FILENO, text->bytes, text->length);
    if (!is_taken && errno != EPIPE) {
        perror("exactmc: error: cannot write the output");
        _exit(EMC_INVALID);
    }
    guard_release();
    text->length = 0;
    return is_taken;
}

/* A reader that has left, as `head` does, needs no telling. */
void output_flush(text_buffer *text)
{
    if (!output_offer(text))
        _exit(EMC_INVALID);
}

void output_message(const char *bytes, long length)
{
    guard_hold();
    progress_clear();
    write_fully(STDERR_FILENO, bytes, length);
    guard_release();
}

bool progress_is_due(void)
{
    if (!progress.is_wanted || clock_seconds() < progress.due)
        return false;
    progress.due = clock_seconds() + 0.1;
    return true;
}

void progress_show(const char *line, long length)
{
    /* A line that wraps could not be erased. Its end has the figures. */
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    long room = (window.ws_col > 0 ? window.ws_col : 80) - 1;
    for (; length > room || (length > 0 && is_continuation(*line)); length--)
        line++;
    guard_hold();
    output_message(line, length);
    progress.is_shown = true;
    guard_release();
}

void progress_clear(void)
{
    if (progress.is_shown)
        write_fully(STDERR_FILENO, "\r\033[K", 4);
    progress.is_shown = false;
}
