/* A formula as a sequence, in the count n of one integer variable. */
#ifndef FORMULA_SEQUENCE_H
#define FORMULA_SEQUENCE_H

#include "formula/ring.h"

/* x where the count is `count`, which may be a formula in the count itself. False as for
 * formula_substitute. */
bool formula_at_count(scalar *y, scalar x, ring *R, long variable, scalar count);

/* x where the count is times * n + plus. */
bool formula_shift(scalar *y, scalar x, ring *R, long variable, long times, long plus);

/* x as a sum of terms weight * base^n, with distinct bases. A weight is a polynomial in the
 * variable and in remainders of x^n. */
typedef struct {
    struct geometric {
        scalar base, weight;
    } * term;
    long count;
} expansion;

#define EXPANSION(name) SCOPED(expansion_clear) expansion name = {0}

/* False if x has no such form. */
bool formula_expand(expansion *e, scalar x, long variable);
void expansion_clear(expansion *e);

/* The remainders in x whose count is that of the variable. */
symbol_set remainders_in(scalar x, long variable);

/* The coefficients of a remainder's modulus, but for the leading 1. */
emc_vec *modulus_of(const ring *R, long s);

/* A step such that, taking every step-th term, no base is negative and no remainder just cycles. */
long formula_period(scalar x, long variable);

/* x as u . s(n), where s(n) lists monomials and s(n + 1) = A s(n). So x satisfies a monic linear
 * recurrence whose order is their number. False if x has no such form, or only a very long one. */
typedef struct {
    emc_vec *u, *monomials;
    emc_mat *A;
} linear_system;

bool formula_linearise(linear_system *system, scalar x, long variable);
void linear_system_clear(linear_system *system);

#endif
