/* Powers by squaring, in any field. A ladder keeps its squares, and the partial products of the
 * last power, so a run of ascending powers costs about one product each. */
#ifndef LINALG_RECURRENCE_BALLS_LADDER_H
#define LINALG_RECURRENCE_BALLS_LADDER_H

#include "number/real/field.h"

/* The powers X B^k if `forward`, and else B^k X, where X holds `width` vectors of that size. Set
 * the first four, zero the rest, and call ladder_begin. */
typedef struct {
    field *K;
    long size, width;
    bool forward;

    void *square[FLINT_BITS];  /* B^(2^j), or NULL */
    void *partial[FLINT_BITS]; /* for each 1 in `last`, the power up to that bit from the top */
    void *start;
    long last;
} ladder;

/* Makes `start` and square[0], as zeros, for the caller to set to X and B. */
void ladder_begin(ladder *L);
void ladder_clear(ladder *L);

/* Takes row 0 of the leading n by n block of B from each of its rows. For a stochastic block this
 * turns the eigenvalue 1 into 0, and changes nothing for a row vector that sums to 0; so powers
 * that tend to 0 are found with no cancellation. */
void ladder_centre(ladder *L, long n);

/* Borrowed until the next call. */
const void *ladder_power(ladder *L, long k);

/* In operations on balls, from the beginning; INFINITY if that needs more bytes than `memory`. */
double ladder_cost(long size, long width, long k, double memory);

#endif
