/* Conversion between integers and their digits in base p, by halves. */
#ifndef LINALG_SOLVE_RADIX_H
#define LINALG_SOLVE_RADIX_H

#include "linalg/solve/digit.h"
#include "number/vec.h"

typedef struct {
    modulus p;
    int levels;
    fmpz power[FLINT_BITS]; /* p^(2^level) */
} radix_table;

/* For numbers of up to `digits` digits. */
void radix_init(radix_table *radix, modulus p, long digits);
void radix_clear(radix_table *radix);

/* Enough signed digits for any integer of `bits` bits. */
long radix_digits_for(long bits, modulus p);

/* power = p^digits. */
void radix_power(fmpz_t power, long digits, modulus p);

/* The `count` signed digits of x, lowest first; count is at least radix_digits_for its bits. */
void radix_expand(int32_t *digit, long count, const fmpz_t x, const radix_table *radix);

/* x = the sum over k < count of coefficient[k] p^k, for a positive count. */
void radix_evaluate(fmpz_t x, const int64_t *coefficient, long count, const radix_table *radix);

#endif
