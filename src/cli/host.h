/* What the machine offers this process. Sizes are in bytes; one that has no bound is infinite. */
#ifndef CLI_HOST_H
#define CLI_HOST_H

/* The least of what the machine, the control group and `ulimit` allow. */
double host_memory_allowed(void);

/* The least memory limit on the way up from the control groups that `membership` lists, in the
 * layout of /proc/self/cgroup, to `root`, where their hierarchy is mounted. */
double cgroup_memory_limit(const char *membership, const char *root);

/* The resident size of this process, or 0 where the system does not tell. */
double host_memory_in_use(void);

void host_tune_allocator(void);

#endif
