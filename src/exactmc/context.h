/* Contexts: limits, callbacks and errors. Part of <exactmc.h>. */
#ifndef EXACTMC_CONTEXT_H
#define EXACTMC_CONTEXT_H

typedef enum {
    EMC_MAX_BITS,    /* in one number: 2^30 */
    EMC_MAX_DIGITS,  /* in a rounded result: 10^7 */
    EMC_MAX_ITEMS,   /* in a list or matrix, and transitions in a chain: 10^8 */
    EMC_MAX_STATES,  /* in a chain: 10^7 */
    EMC_MAX_PATHS,   /* enumerated: 2^22 */
    EMC_MAX_NESTING, /* of labels, and of brackets in a text: 1000 */
    EMC_MAX_DEPTH,   /* of evaluation in the language: 10^5 */
    EMC_MAX_MEMORY,  /* bytes that a job can be foreseen to need: the machine's memory */
    EMC_LIMIT_COUNT
} emc_limit;

typedef struct {
    emc_status status;
    emc_limit limit;   /* the one that was reached, when the status is EMC_LIMIT */
    char message[512]; /* the cause */
    char hint[256];    /* what to do about it, or empty */
    char file[1024];   /* the file at fault, or empty */
    long line, column; /* in that file, from 1; 0 when unknown */
} emc_error;

/* Hears that `done` of `total` steps of a long task are finished; total is 0 when unknown. */
typedef void emc_progress_fn(void *data, const char *task, long done, long total);

/* Hears what a user should know about a call that succeeded, such as rows being normalised. */
typedef void emc_note_fn(void *data, const char *note);

const char *emc_version(void);

emc_context *emc_context_new(void);
void emc_context_free(emc_context *ctx);

/* Frees the caches that FLINT keeps for the calling thread. Call it before a thread ends. */
void emc_thread_cleanup(void);

/* The last failure; borrowed. */
const emc_error *emc_context_error(const emc_context *ctx);

/* A limit is held to what the library can bear: 2^35 bits, 2^32 digits, 2^31 - 1 states and 10^6
 * levels of nesting. One that is not of the enum reads as -1, and cannot be set. */
long emc_context_limit(const emc_context *ctx, emc_limit limit);
void emc_context_set_limit(emc_context *ctx, emc_limit limit, long value);

/* The most threads that a call may use; 0, the default, means one for each core. */
void emc_context_set_threads(emc_context *ctx, int threads);
void emc_context_on_progress(emc_context *ctx, emc_progress_fn *callback, void *data);
void emc_context_on_note(emc_context *ctx, emc_note_fn *callback, void *data);

#endif
