/* Making the symbols that are functions of others. The caller knows that they are defined, so
 * nothing here tests a sign. Operands are fractions or formulas. */
#ifndef FORMULA_FUNCTIONS_H
#define FORMULA_FUNCTIONS_H

#include "formula/ring.h"

void formula_exp(scalar *y, ring *R, scalar given);
void formula_apply(scalar *y, ring *R, real_function function, scalar x);

/* Whether symbol s is a square root; and a polynomial x as a + b s for such a one. */
bool symbol_is_root(const ring *R, long s);
void split_by_root(scalar *a, scalar *b, scalar x, long s);

/* A symbol of which nothing is known but its name and its operands. */
void formula_opaque(scalar *y, ring *R, int operation, const scalar *operands, long count);

/* base^exponent, for an exponent whose values are whole. False for 0 to a negative number. */
bool formula_whole_power(scalar *y, ring *R, scalar base, scalar exponent);

/* The count of an integer variable, to which powers are taken in this run. */
void variable_count(scalar *count, ring *R, long variable);

/* An exponent, as a whole number plus whole multiples of the counts of variables. */
enum { MOST_COUNTS = 4 };
typedef struct {
    long constant, counts;
    long variable[MOST_COUNTS], multiple[MOST_COUNTS];
    bool is_natural; /* whether no part of it can be negative */
} exponent_form;

/* False if it has no such form. Where a later origin would make it natural, and `wants_natural`,
 * the ring asks for another run. */
bool exponent_in_counts(exponent_form *form, ring *R, scalar exponent, bool wants_natural);

/* The d coefficients of x^exponent modulo x^d + m[d-1] x^(d-1) + ... + m[0]; NULL unless the
 * exponent is natural or the ring may invert. These take reals too, if the exponent is a number,
 * and then need no ring. */
emc_vec *remainder_of_power(ring *R, const scalar *m, long d, scalar exponent);
bool remainder_entry(scalar *y, ring *R, const scalar *m, long d, scalar exponent, long i);

#endif
