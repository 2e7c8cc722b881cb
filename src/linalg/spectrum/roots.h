/* The complex roots of a polynomial, in balls that are proved to hold them. */
#ifndef LINALG_SPECTRUM_ROOTS_H
#define LINALG_SPECTRUM_ROOTS_H

#include "number/arb.h"

#include <flint/fmpz_poly.h>

/* The roots of an irreducible integer polynomial of degree above 1. The balls are disjoint, and
 * their order depends on the polynomial alone. The real roots come first, ascending, and only they
 * have an imaginary part of exactly 0. */
typedef struct {
    long references;
    fmpz_poly_t polynomial;
    acb_ptr root;
    fmpz_poly_t centred; /* a multiple of polynomial(x + center) */
    arb_t center;
    long lost_bits; /* about how many of the working precision a root does not gain */
} conjugates;

conjugates *conjugates_new(const fmpz_poly_t polynomial);
void conjugates_release(conjugates *roots);
DEFINE_OWNED(conjugates_release)

static inline long conjugates_degree(const conjugates *roots)
{
    return fmpz_poly_degree(roots->polynomial);
}

/* Brings ball i to at least that relative precision, and lends it. */
acb_srcptr conjugates_refine(conjugates *roots, long i, long precision);

/* The same, narrow enough that Calcium can go on by Newton's method in balls. */
static inline acb_srcptr conjugates_pin(conjugates *roots, long i)
{
    return conjugates_refine(roots, i, 256 + 2 * roots->lost_bits);
}

/* Whether the ball meets any of the n others but number i. */
bool meets_another(const acb_t ball, acb_srcptr others, long n, long i);

/* For x^n + c[n-1] x^(n-1) + ... + c[0], with real c: each root lies in one of the n balls, and a
 * set of k balls that meets no others holds k roots. They shrink even around a multiple root. */
void cover_roots(acb_ptr ball, arb_srcptr c, long n, long precision);

/* Whether such balls are disjoint and show which roots are real. If so, they are put in the form
 * and the order of conjugates. */
bool isolate_roots(acb_ptr ball, long n);

#endif
