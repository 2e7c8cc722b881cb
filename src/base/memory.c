#include "base/memory.h"

#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include <gmp.h>

#include <flint/flint.h>

/* At least one byte, as FLINT takes NULL for failure; an overflow asks for more than there is. */
static size_t byte_count(long count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes))
        return PTRDIFF_MAX;
    return bytes > 0 ? bytes : 1;
}

/* Filling a large array costs more in page faults than in stores, unless its pages are huge. The
 * advice covers whole pages, so that it does not split the block's mapping. */
static void *prefer_huge_pages(void *block, size_t bytes)
{
#ifdef MADV_HUGEPAGE
    if (bytes >= (size_t)4 << 20) {
        size_t offset = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
        madvise((char *)block - offset, offset + bytes, MADV_HUGEPAGE);
    }
#else
    (void)bytes;
#endif
    return block;
}

void *allocate(long count, size_t size)
{
    size_t bytes = byte_count(count, size);
    return prefer_huge_pages(flint_calloc(1, bytes), bytes);
}

void *reallocate(void *items, long count, size_t size)
{
    size_t bytes = byte_count(count, size);
    return prefer_huge_pages(flint_realloc(items, bytes), bytes);
}

void deallocate(void *items)
{
    flint_free(items);
}

void *reserve(void *items, long *capacity, long needed, size_t size)
{
    if (needed <= *capacity)
        return items;
    *capacity = FLINT_MAX(needed, *capacity + *capacity / 2 + 4);
    return reallocate(items, *capacity, size);
}

char *copy_text(const char *text, size_t length)
{
    char *copy = allocate((long)length + 1, 1);
    memcpy(copy, text, length);
    return copy;
}
