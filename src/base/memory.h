/* Allocation goes through FLINT, so that one hook sees all of it. None of these returns NULL. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include "base/status.h"

/* `count` zeroed items. A zeroed fmpz is 0; a zeroed fmpq is not a number. */
void *allocate(long count, size_t size);
void *reallocate(void *items, long count, size_t size);
void deallocate(void *items);
DEFINE_OWNED(deallocate)

/* Makes room for `needed` items in an array that has room for *capacity, growing geometrically.
 * The new items are not zeroed. */
void *reserve(void *items, long *capacity, long needed, size_t size);

/* A copy of the first `length` bytes, with a terminator. */
char *copy_text(const char *text, size_t length);

#endif
