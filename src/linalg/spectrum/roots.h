/* The complex roots of an irreducible integer polynomial, in balls that are proved to hold them. */
#ifndef LINALG_SPECTRUM_ROOTS_H
#define LINALG_SPECTRUM_ROOTS_H

#include "base/arb.h"

#include <flint/fmpz_poly.h>

/* The balls are disjoint. The real roots come first, ascending, and they alone have an imaginary
 * part of exactly 0; the others may change places from one refinement to the next. */
typedef struct {
    fmpz_poly_t polynomial;
    long multiplicity; /* of each root as an eigenvalue */
    acb_ptr root;
    long precision; /* the relative precision of every ball; 0 until they are first needed */
    long working;   /* the precision that it took */
} conjugates;

static inline long conjugates_degree(const conjugates *roots)
{
    return fmpz_poly_degree(roots->polynomial);
}

/* Brings the balls to at least that precision, for a degree above 1. */
void conjugates_refine(conjugates *roots, long precision);

#endif
