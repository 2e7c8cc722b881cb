#include "linalg/recurrence/balls/ladder.h"

#include <math.h>

void ladder_begin(ladder *L)
{
    L->start = L->K->new_array(L->size * L->width, L->K);
    L->square[0] = L->K->new_array(L->size * L->size, L->K);
}

static void drop(void **array, long count, field *K)
{
    if (*array)
        K->free_array(TAKE(*array), count, K);
}

void ladder_clear(ladder *L)
{
    for (int j = 0; j < FLINT_BITS; j++) {
        drop(L->square + j, L->size * L->size, L->K);
        drop(L->partial + j, L->size * L->width, L->K);
    }
    drop(&L->start, L->size * L->width, L->K);
    L->last = 0;
}

void ladder_centre(ladder *L, long n)
{
    field *K = L->K;
    for (long j = 0; j < n; j++) {
        void *top = element(K, L->square[0], j);
        for (long i = 1; i < n; i++)
            K->sub(element(K, top, i * L->size), element(K, top, i * L->size), top, K);
        field_set_small(top, 0, K);
    }
}

static const void *rung(ladder *L, int j)
{
    long n = L->size;
    if (!L->square[j]) {
        const void *root = rung(L, j - 1);
        L->square[j] = L->K->new_array(n * n, L->K);
        L->K->product(L->square[j], root, root, n, n, n, L->K);
    }
    return L->square[j];
}

const void *ladder_power(ladder *L, long k)
{
    field *K = L->K;
    long n = L->size;
    const void *power = L->start;
    for (int j = FLINT_BITS - 2; j >= 0; j--) {
        if (k >> j != L->last >> j)
            drop(L->partial + j, n * L->width, K);
        if (!(k >> j & 1))
            continue;
        if (!L->partial[j]) {
            L->partial[j] = K->new_array(n * L->width, K);
            if (L->forward)
                K->product(L->partial[j], power, rung(L, j), L->width, n, n, K);
            else
                K->product(L->partial[j], rung(L, j), power, n, n, L->width, K);
        }
        power = L->partial[j];
    }
    L->last = k;
    return power;
}

/* In a large product of matrices, a term costs about a quarter of an operation by itself. */
double ladder_cost(long size, long width, long k, double memory)
{
    enum { BYTES_OF_A_BALL = 96, IN_A_PRODUCT = 6 };
    double n = (double)size, rungs = (double)FLINT_BIT_COUNT(k);
    if (BYTES_OF_A_BALL * n * (n * IN_A_PRODUCT + rungs * (n + (double)width)) > memory)
        return INFINITY;
    return rungs * (20 + n * n * (3 + (n + (double)width / 2) / 4));
}
