/* Loops whose passes are shared among threads. */
#ifndef BASE_PARALLEL_H
#define BASE_PARALLEL_H

#include <stdbool.h>

typedef void loop_body(void *data, long pass);

/* Runs the independent passes 0..passes-1 on the calling thread and up to threads - 1 helpers. The
 * caller starts at once and never waits for a helper that has not begun, and whoever waits sleeps.
 * So a busy machine, or one that will start no thread, loses nothing. A loop within a loop has one
 * thread. */
void parallel_for(long passes, int threads, loop_body *body, void *data);

/* Whether this thread is a helper. Those may not use the caller's context. */
bool parallel_is_helper(void);

/* Ends the calling thread's helpers, and waits for them. */
void parallel_dismiss(void);

/* OMP_NUM_THREADS if that is set, else the cores that the process may use. */
int parallel_cores(void);

#endif
