/* Scalars that count something, such as a time that might have been a parameter. */
#ifndef NUMBER_COUNT_H
#define NUMBER_COUNT_H

#include "number/scalar.h"

/* For an integer that is known to be below 2^62 in size. */
static inline long scalar_count(scalar n)
{
    return n.fraction.num;
}

/* For any integer, in an estimate of size or cost. */
static inline double scalar_rough_count(scalar n)
{
    return fmpz_get_d(&n.fraction.num);
}

#endif
