/* Integers are sorted by their leading bits, with a radix sort. Only those that agree in all of
 * these are compared. */
#include "number/ranks.h"

#include "base/memory.h"
#include "base/sort.h"

#include <math.h>
#include <string.h>

typedef struct {
    uint64_t key;
    long place;
} keyed;

enum { RADIX_BITS = 11, RADIX = 1 << RADIX_BITS, KEY_BITS = 4 * RADIX_BITS };

/* A larger integer never has a smaller key: the bits of a double rise with its size. */
static uint64_t key_of(const fmpz_t x)
{
    slong exponent;
    double mantissa = fmpz_get_d_2exp(&exponent, x), size = scalbln(fabs(mantissa), exponent);
    uint64_t bits, sign = UINT64_C(1) << 63;
    memcpy(&bits, &size, sizeof bits);
    return (mantissa < 0 ? sign - bits : sign + bits) >> (64 - KEY_BITS);
}

static void sort_by_digit(keyed *sorted, const keyed *items, long count, int shift)
{
    long start[RADIX + 1] = {0};
    for (long i = 0; i < count; i++)
        start[(items[i].key >> shift) % RADIX + 1]++;
    for (long digit = 0; digit < RADIX; digit++)
        start[digit + 1] += start[digit];
    for (long i = 0; i < count; i++)
        sorted[start[(items[i].key >> shift) % RADIX]++] = items[i];
}

static keyed *sort_by_keys(const vector *v)
{
    keyed *items = allocate(v->length, sizeof *items);
    OWNED(deallocate) keyed *spare = allocate(v->length, sizeof *spare);
    for (long i = 0; i < v->length; i++)
        items[i] = (keyed){vector_is_rational(v) ? key_of(v->numerator + i) : 0, i};
    for (int shift = 0; shift < KEY_BITS; shift += 2 * RADIX_BITS) {
        sort_by_digit(spare, items, v->length, shift);
        sort_by_digit(items, spare, v->length, shift + RADIX_BITS);
    }
    return items;
}

/* Entries with one key, which take the positions from `first` on. */
typedef struct {
    const vector *v;
    const keyed *item;
    long first, count;
} group;

static emc_status compare_in_group(int *order, long i, long j, const void *data, emc_context *ctx)
{
    const group *g = data;
    return scalar_compare(order, vector_weight(g->v, g->item[i].place),
                          vector_weight(g->v, g->item[j].place), ctx);
}

static emc_status sort_group(long *index, const group *g, emc_context *ctx)
{
    int order = 0;
    index[0] = 0;
    for (long i = 1; i < g->count && order <= 0; i++) {
        index[i] = i;
        TRY(compare_in_group(&order, i - 1, i, g, ctx));
    }
    return order > 0 ? sort_indices(index, g->count, compare_in_group, g, ctx) : EMC_OK;
}

static emc_status rank_group(long *index, long *rank, const group *g, emc_context *ctx)
{
    TRY(sort_group(index, g, ctx));
    for (long tied_from = 0, end = 1; end <= g->count; end++) {
        int order = 1;
        if (end < g->count)
            TRY(compare_in_group(&order, index[end], index[end - 1], g, ctx));
        if (order == 0)
            continue;
        for (long i = tied_from; i < end; i++) {
            index[i] = g->item[index[i]].place;
            rank[index[i]] = 2 * g->first + tied_from + 1 + end;
        }
        tied_from = end;
    }
    return EMC_OK;
}

emc_status vector_ranks(long *index, long *rank, const vector *v, emc_context *ctx)
{
    OWNED(deallocate) keyed *items = sort_by_keys(v);
    for (long first = 0, end = 1; end <= v->length; end++)
        if (end == v->length || items[end].key != items[first].key) {
            group g = {v, items + first, first, end - first};
            TRY(rank_group(index + first, rank, &g, ctx));
            first = end;
        }
    return EMC_OK;
}
