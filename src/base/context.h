/* Reporting failures, checking limits and calling back, from inside the library. */
#ifndef BASE_CONTEXT_H
#define BASE_CONTEXT_H

#include "base/status.h"

/* The kernels do exact arithmetic in doubles, and costs and sizes may be infinite. */
#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__ || __FLT_EVAL_METHOD__ == 2
#error "exactmc needs IEEE doubles: build it without -ffast-math, -Ofast or -mfpmath=387"
#endif

/* GCC takes the address of an fmpq for that of its numerator, and then warns that it is short. */
#if __GNUC__ >= 11 && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wstringop-overflow"
#pragma GCC diagnostic ignored "-Wstringop-overread"
#endif

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

/* What later layers keep with a context. */
typedef enum {
    KEPT_EXACT_FIELD,
    KEPT_REAL_LABELS,
    KEPT_RING,
    KEPT_DATA_FILE,
    KEPT_COUNT
} kept_thing;

struct emc_context {
    emc_error error;
    long limit[EMC_LIMIT_COUNT];
    int threads;
    double patience; /* with fractions; see number/real/deferred.h */
    bool is_proving; /* then formulas are about, which need the fractions themselves */
    emc_progress_fn *on_progress;
    void *progress_data;
    emc_note_fn *on_note;
    void *note_data;
    struct {
        void *data;
        void (*release)(void *data);
    } kept[KEPT_COUNT];
};

/* A message is lower case, with no full stop. A new failure clears the hint and the place. */
void context_set_invalid(emc_context *ctx, const char *format, ...) PRINTF_LIKE(2);
void context_set_limit_reached(emc_context *ctx, emc_limit limit, const char *what);
void context_hint(emc_context *ctx, const char *format, ...) PRINTF_LIKE(2);
void context_place(emc_context *ctx, const char *file, long line, long column);

/* Records bad input and yields EMC_INVALID; a macro, so that compilers can see the status. */
#define fail(...) (context_set_invalid(__VA_ARGS__), EMC_INVALID)

/* Turns the bad input just recorded into a limit that no option raises. */
static inline emc_status mark_fixed_limit(emc_context *ctx)
{
    ctx->error.limit = EMC_LIMIT_COUNT;
    ctx->error.status = EMC_LIMIT;
    return EMC_LIMIT;
}

/* Refuses a job whose size, named by `what` ("the result of ^"), is past a limit. The amount is a
 * double so that an estimate, such as a product of counts, cannot wrap around. */
static inline emc_status require_within(emc_context *ctx, emc_limit limit, double amount,
                                        const char *what)
{
    if (amount <= (double)ctx->limit[limit])
        return EMC_OK;
    context_set_limit_reached(ctx, limit, what);
    return EMC_LIMIT;
}

/* Refuses `count` numbers of `bits` bits each, against the limits on items, bits and memory. */
emc_status require_room(emc_context *ctx, double count, double bits, const char *what);

/* Releases what was kept in that place. */
void context_keep(emc_context *ctx, kept_thing place, void *data, void (*release)(void *data));

int context_threads(const emc_context *ctx);
void context_progress(const emc_context *ctx, const char *task, long done, long total);
void context_note(const emc_context *ctx, const char *format, ...) PRINTF_LIKE(2);

#endif
