#include "base/context.h"

#include "base/memory.h"
#include "base/parallel.h"

#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <unistd.h>

#include <flint/flint.h>

/* Past a ceiling, GMP, the indices of states or the stack would give way. */
static const struct {
    long initial, ceiling;
    const char *unit;
} limits[EMC_LIMIT_COUNT] = {
    [EMC_MAX_BITS] = {1L << 30, 1L << 35, "bits in one number"},
    [EMC_MAX_DIGITS] = {10000000, 1L << 32, "digits"},
    [EMC_MAX_ITEMS] = {100000000, LONG_MAX, "items"},
    [EMC_MAX_STATES] = {10000000, INT32_MAX, "states"},
    [EMC_MAX_PATHS] = {1L << 22, LONG_MAX, "enumerated paths"},
    [EMC_MAX_NESTING] = {1000, 1000000, "levels of nesting"},
    [EMC_MAX_DEPTH] = {100000, LONG_MAX, "levels of evaluation"},
    [EMC_MAX_MEMORY] = {0, LONG_MAX, "bytes of memory"},
};

const char *emc_version(void)
{
    return PACKAGE_VERSION;
}

emc_context *emc_context_new(void)
{
    emc_context *ctx = allocate(1, sizeof *ctx);
    for (int limit = 0; limit < EMC_LIMIT_COUNT; limit++)
        ctx->limit[limit] = limits[limit].initial;
    ctx->limit[EMC_MAX_MEMORY] = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    ctx->patience = INFINITY;
    return ctx;
}

void context_keep(emc_context *ctx, kept_thing place, void *data, void (*release)(void *data))
{
    if (ctx->kept[place].data)
        ctx->kept[place].release(ctx->kept[place].data);
    ctx->kept[place].data = data;
    ctx->kept[place].release = release;
}

void emc_context_free(emc_context *ctx)
{
    for (int place = 0; ctx && place < KEPT_COUNT; place++)
        context_keep(ctx, place, NULL, NULL);
    deallocate(ctx);
}

void emc_thread_cleanup(void)
{
    parallel_dismiss();
    flint_cleanup();
}

const emc_error *emc_context_error(const emc_context *ctx)
{
    return &ctx->error;
}

long emc_context_limit(const emc_context *ctx, emc_limit limit)
{
    return (unsigned)limit < EMC_LIMIT_COUNT ? ctx->limit[limit] : -1;
}

void emc_context_set_limit(emc_context *ctx, emc_limit limit, long value)
{
    if ((unsigned)limit < EMC_LIMIT_COUNT)
        ctx->limit[limit] = FLINT_MIN(value, limits[limit].ceiling);
}

void emc_context_set_threads(emc_context *ctx, int threads)
{
    ctx->threads = threads;
}

void emc_context_on_progress(emc_context *ctx, emc_progress_fn *callback, void *data)
{
    ctx->on_progress = callback;
    ctx->progress_data = data;
}

void emc_context_on_note(emc_context *ctx, emc_note_fn *callback, void *data)
{
    ctx->on_note = callback;
    ctx->note_data = data;
}

/* The new record is made aside, so that the arguments may quote the old one. */
void context_set_invalid(emc_context *ctx, const char *format, ...)
{
    emc_error error = {.status = EMC_INVALID};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    ctx->error = error;
}

void context_set_limit_reached(emc_context *ctx, emc_limit limit, const char *what)
{
    context_set_invalid(ctx, "%s would exceed the limit of %ld %s", what, ctx->limit[limit],
                        limits[limit].unit);
    ctx->error.status = EMC_LIMIT;
    ctx->error.limit = limit;
}

void context_hint(emc_context *ctx, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(ctx->error.hint, sizeof ctx->error.hint, format, arguments);
    va_end(arguments);
}

void context_place(emc_context *ctx, const char *file, long line, long column)
{
    snprintf(ctx->error.file, sizeof ctx->error.file, "%s", file);
    ctx->error.line = line;
    ctx->error.column = column;
}

emc_status require_room(emc_context *ctx, double count, double bits, const char *what)
{
    TRY(require_within(ctx, EMC_MAX_ITEMS, count, what));
    TRY(require_within(ctx, EMC_MAX_BITS, bits, what));
    return require_within(ctx, EMC_MAX_MEMORY, count * (sizeof(long) + bits / 8), what);
}

int context_threads(const emc_context *ctx)
{
    return ctx->threads > 0 ? ctx->threads : parallel_cores();
}

void context_progress(const emc_context *ctx, const char *task, long done, long total)
{
    if (ctx->on_progress)
        ctx->on_progress(ctx->progress_data, task, done, total);
}

void context_note(const emc_context *ctx, const char *format, ...)
{
    if (!ctx->on_note)
        return;
    char note[sizeof ctx->error.file + sizeof ctx->error.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note, sizeof note, format, arguments);
    va_end(arguments);
    ctx->on_note(ctx->note_data, note);
}
