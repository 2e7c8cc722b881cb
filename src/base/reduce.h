/* Lowest terms for every entry of a rational vector, on that many threads. */
#ifndef BASE_REDUCE_H
#define BASE_REDUCE_H

#include "base/vec.h"

void scaled_vec_reduce_each(fmpq *entries, const scaled_vec *v, int threads);

#endif
