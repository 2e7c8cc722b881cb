#include "base/sort.h"

#include "base/memory.h"

#include <string.h>

/* Merges runs of rising length. */
emc_status sort_indices(long *index, long count, index_comparison *compare, const void *data,
                        emc_context *ctx)
{
    OWNED(deallocate) long *before = allocate(count, sizeof *before);
    for (long i = 0; i < count; i++)
        index[i] = i;
    for (long run = 1; run < count; run *= 2) {
        memcpy(before, index, count * sizeof *index);
        for (long first = 0; first + run < count; first += 2 * run) {
            long middle = first + run, end = middle + run < count ? middle + run : count;
            for (long k = first, left = first, right = middle; k < end; k++) {
                int order = left < middle ? -1 : 1;
                if (left < middle && right < end)
                    TRY(compare(&order, before[left], before[right], data, ctx));
                index[k] = before[order <= 0 ? left++ : right++];
            }
        }
    }
    return EMC_OK;
}
