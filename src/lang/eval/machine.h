/* What a program shares with those that it collects from: the built-ins, the stack and the last
 * error. Inside the language, a function that returns a pointer or a bool reports a failure as NULL
 * or false, and leaves the details in the context. */
#ifndef LANG_EVAL_MACHINE_H
#define LANG_EVAL_MACHINE_H

#include "lang/syntax/source.h"

#include <stdatomic.h>

typedef struct {
    emc_context *ctx;
    const builtin_topic *const *topics;
    struct builtin_function *builtins; /* a hash of those in use */
    diagnostic last;                   /* the last error that was placed in a source text */

    long references; /* by its program, and by each value that is a function */
    void (*destroy)(void *owner);
    void *owner;
    atomic_bool is_cancelled;

    long depth;            /* of calls and definitions under way */
    uintptr_t stack_floor; /* frames go no lower */
    size_t stack_budget;   /* what may be used of a caller's stack */
    long extra_stacks;

    const struct node *looped_over; /* the call that gives a loop its items; see stream.h */

    const struct node *state_site; /* the latest indexing, if it took a state or a part of one */
    struct axis_table *axes;       /* NULL unless they are tracked; see axes.h */

    struct session *session; /* NULL unless parameters have values; see parameters.h */
    bool is_inadmissible;    /* whether the last error only says that a family's are not */

    struct closure *dying; /* see closure_destroy */
    bool reaping;

    struct collected_file *collected; /* a hash of the files that collect has read */
    bool collecting, wants_collect;
} machine;

/* The last release calls destroy(owner), which frees the machine. */
machine *machine_new(const builtin_topic *const *topics, emc_context *ctx,
                     void (*destroy)(void *owner), void *owner);
void machine_release(machine *m);

/* Records that the evaluation was cancelled, and returns false. */
bool machine_refuse_cancelled(machine *m);

/* Asked at each call and each turn of a loop. */
static inline bool machine_may_go_on(machine *m)
{
    return !atomic_load_explicit(&m->is_cancelled, memory_order_relaxed) ||
           machine_refuse_cancelled(m);
}

/* Gives the context's error this place, unless it has one. Returns NULL, for the caller to pass on.
 */
void *failed_at(machine *m, extent where);

/* Records bad input at a place, and returns NULL. context_hint may follow. */
void *fail_at(machine *m, extent where, const char *format, ...) PRINTF_LIKE(3);

/* The context's error, with its excerpt; and raising such an error again. */
diagnostic machine_diagnostic(const machine *m);
void *machine_raise(machine *m, const diagnostic *d);

/* Called on entry from outside the language, where it measures the caller's stack. */
void machine_claim_stack(machine *m);

static inline bool machine_stack_is_low(const machine *m)
{
    return (uintptr_t)__builtin_frame_address(0) < m->stack_floor;
}

/* Runs job(data) on a fresh stack and waits for it. It fails if there is no room for one. */
bool machine_on_new_stack(machine *m, void (*job)(void *data), void *data);

/* Counts a call or a definition, unless that is past the limit; its end is m->depth--. */
static inline bool machine_descend(machine *m)
{
    if (!machine_may_go_on(m) ||
        require_within(m->ctx, EMC_MAX_DEPTH, (double)m->depth, "the evaluation") != EMC_OK)
        return false;
    m->depth++;
    return true;
}

#endif
