/* Lowest terms for every entry of a rational vector, on that many threads. */
#ifndef NUMBER_REDUCE_H
#define NUMBER_REDUCE_H

#include "number/vec.h"

void reduce_entries(fmpq *entries, const vector *v, int threads);

#endif
