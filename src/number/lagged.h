/* The sums of w[t] w[t + k] over t, for a stretch w of the weights of a vector, and many lags k. */
#ifndef NUMBER_LAGGED_H
#define NUMBER_LAGGED_H

#include "number/vector.h"

/* Start one as {&v, start, length}. The vector must outlast it, unchanged. */
typedef struct {
    const vector *of;
    long start, length;
    long digits;  /* that each integer is cut into; 0 until the first request */
    slong *plane; /* see lagged.c; NULL where that method does not serve */
    fmpz *all;    /* the sum at every lag, once so many were wanted that this was cheaper */
} lagged_products;

void lagged_products_clear(lagged_products *L);

/* The sums at `count` lags from `first` on, all below the length. Costs a few products of words for
 * each term, or one product of polynomials for all lags together. */
void lagged_products_get(scalar *sums, lagged_products *L, long first, long count);

#endif
