/* Lowest terms for every entry of a rational vector, on that many threads. */
#ifndef NUMBER_REDUCE_H
#define NUMBER_REDUCE_H

#include "number/vec.h"

void scaled_vec_reduce_each(fmpq *entries, const scaled_vec *v, int threads);

#endif
