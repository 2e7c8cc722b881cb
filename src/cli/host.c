#include "cli/host.h"

#include <fcntl.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { PATH_ROOM = 4096 };

static double host_memory(void)
{
    return (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
}

static double resource_limit(int resource)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return INFINITY;
    return (double)limit.rlim_cur;
}

static double host_address_space(void)
{
    return fmin(resource_limit(RLIMIT_AS), resource_limit(RLIMIT_DATA));
}

/* The start of one of the kernel's files, or "". It allocates nothing. */
static char *read_start(char *text, size_t room, const char *path)
{
    int file = open(path, O_RDONLY);
    ssize_t length = file < 0 ? 0 : read(file, text, room - 1);
    text[length < 0 ? 0 : length] = '\0';
    if (file >= 0)
        close(file);
    return text;
}

/* A group is bound by the limits of all the groups above it. Cuts `group` short. */
static double least_limit_above(const char *root, const char *controller, char *group,
                                const char *name)
{
    double least = INFINITY;
    if (strcmp(group, "/") == 0)
        *group = '\0';
    for (;;) {
        char path[2 * PATH_ROOM], text[32];
        snprintf(path, sizeof path, "%s%s%s/%s", root, controller, group, name);
        double limit = strtod(read_start(text, sizeof text, path), NULL);
        if (limit > 0)
            least = fmin(least, limit);
        char *slash = strrchr(group, '/');
        if (!slash)
            return least;
        *slash = '\0';
    }
}

double cgroup_memory_limit(const char *membership, const char *root)
{
    char text[PATH_ROOM], *rest;
    double least = INFINITY;
    read_start(text, sizeof text, membership);
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        char *legacy = strstr(line, ":memory:");
        if (strncmp(line, "0::", 3) == 0)
            least = fmin(least, least_limit_above(root, "", line + 3, "memory.max"));
        else if (legacy)
            least = fmin(least, least_limit_above(root, "/memory", legacy + strlen(":memory:"),
                                                  "memory.limit_in_bytes"));
    }
    return least;
}

double host_memory_allowed(void)
{
    double group = cgroup_memory_limit("/proc/self/cgroup", "/sys/fs/cgroup");
    return fmin(fmin(host_memory(), host_address_space()), group);
}

/* Elsewhere than on Linux it is the most so far, in bytes on macOS and in KiB on the BSDs. */
double host_memory_in_use(void)
{
#ifdef __linux__
    char text[128];
    const char *resident = strchr(read_start(text, sizeof text, "/proc/self/statm"), ' ');
    return resident ? strtod(resident, NULL) * (double)sysconf(_SC_PAGESIZE) : 0;
#else
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return (double)usage.ru_maxrss;
#else
    return 1024 * (double)usage.ru_maxrss;
#endif
#endif
}

/* By default glibc grows a thread's heap a page at a time, and gives each of GMP's large
 * temporaries back to the kernel, to fault it in again a moment later. */
void host_tune_allocator(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
    mallopt(M_TOP_PAD, isinf(host_address_space()) ? 64 << 20 : 1 << 20);
#endif
}
