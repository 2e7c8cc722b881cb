#include "support/allocations.h"

#include "support/test.h"

#include "exactmc.h"

#include <stdatomic.h>
#include <stdlib.h>

#include <flint/flint.h>

static atomic_long blocks;

static void *counted_malloc(size_t size)
{
    blocks++;
    return malloc(size);
}

static void *counted_calloc(size_t count, size_t size)
{
    blocks++;
    return calloc(count, size);
}

static void *counted_realloc(void *block, size_t size)
{
    blocks += block == NULL;
    return realloc(block, size);
}

static void counted_free(void *block)
{
    blocks -= block != NULL;
    free(block);
}

static void *counted_gmp_realloc(void *block, size_t old_size, size_t size)
{
    (void)old_size;
    return counted_realloc(block, size);
}

static void counted_gmp_free(void *block, size_t size)
{
    (void)size;
    counted_free(block);
}

long allocations_in_use(void)
{
    static bool is_counting;
    for (int place = 0; test_ctx && place < KEPT_COUNT; place++)
        context_keep(test_ctx, place, NULL, NULL);
    emc_thread_cleanup();
    if (!is_counting) {
        mp_set_memory_functions(counted_malloc, counted_gmp_realloc, counted_gmp_free);
        __flint_set_memory_functions(counted_malloc, counted_calloc, counted_realloc, counted_free);
        is_counting = true;
    }
    return blocks;
}
