#include "base/process.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

static double now(void)
{
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return (double)t.tv_sec + 1e-9 * (double)t.tv_nsec;
}

static bool spawn(pid_t *child, const char *const *arguments, int input, int output)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    int error = posix_spawnp(child, *arguments, &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error == 0;
}

static void read_until(text_buffer *output, int from, double deadline)
{
    enum { CHUNK = 4096 };
    struct pollfd source = {.fd = from, .events = POLLIN};
    for (ssize_t got = 1; got != 0 && now() < deadline;) {
        bool is_ready = poll(&source, 1, 1 + (int)(1e3 * (deadline - now()))) > 0;
        got = is_ready ? read(from, text_extend(output, CHUNK), CHUNK) : -1;
        output->length += got > 0 ? got : 0;
    }
    *text_extend(output, 0) = '\0';
}

DEFINE_OWNED(fclose)

/* The input goes through a file, so that writing it can neither block nor raise SIGPIPE. */
bool run_program(text_buffer *output, const char *const *arguments, const text_buffer *input,
                 double *seconds)
{
    OWNED(fclose) FILE *file = tmpfile();
    int channel[2];
    if (!file || fwrite(text_view(input), 1, input->length, file) != (size_t)input->length ||
        fseek(file, 0, SEEK_SET) != 0 || pipe(channel) != 0)
        return false;
    fcntl(channel[0], F_SETFD, FD_CLOEXEC);
    fcntl(channel[1], F_SETFD, FD_CLOEXEC);
    double start = now();
    pid_t child;
    bool has_started = spawn(&child, arguments, fileno(file), channel[1]);
    close(channel[1]);
    if (has_started) {
        read_until(output, channel[0], start + *seconds);
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
    }
    close(channel[0]);
    *seconds -= now() - start;
    return has_started;
}
