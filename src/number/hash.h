/* For a cache of results, which scalar_identical then confirms. */
#ifndef NUMBER_HASH_H
#define NUMBER_HASH_H

#include "number/scalar.h"

/* It tells how two scalars are stored, so equal numbers may well differ in it. */
static inline uint64_t scalar_pair_hash(scalar x, scalar y)
{
    return mix_bits(mix_bits(x.fraction.num) + y.fraction.num + y.fraction.den);
}

#endif
