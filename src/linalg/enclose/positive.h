/* Floating-point numbers that are not negative, with a wide exponent and no radius, as a field. It
 * has set, add, mul, div and addmul, and set_fraction for 0 and 1; a divisor is positive. */
#ifndef LINALG_ENCLOSE_POSITIVE_H
#define LINALG_ENCLOSE_POSITIVE_H

#include "number/real/field.h"

/* Each sum, product, quotient or conversion is within a factor exp(2^-bits) of the true one, and
 * addmul within the square of that. */
typedef struct {
    field field;
    long bits;
    void (*set_arf)(void *y, const arf_t x, field *K);
    void (*get_arf)(arf_t y, const void *x);
} positive_field;

/* The short kind is several times faster. Its exponents are words, so it is for numbers of which no
 * product can leave those. */
enum { SHORT_POSITIVE_BITS = 123 };
positive_field short_positive_field(void);
positive_field long_positive_field(long bits);

#endif
