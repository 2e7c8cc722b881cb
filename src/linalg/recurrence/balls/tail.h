/* All the later vectors of an orbit, from a few that have come to rest.
 *
 * If A has d stochastic blocks on its diagonal and none below, the vectors tend to a polynomial in
 * the time, of degree below d. With D = A - I, Newton's formula is exact:
 *
 *     A^m x = sum_(i<d) C(m, i) D^i x + sum_(l<=m-d) C(m - 1 - l, d - 1) A^l D^d x.
 *
 * The coefficients of the last sum add up to C(m, d). For any z > 0 with |A| z <= r z and r >= 1,
 * A^l stretches the norm max |x_e| / z_e by at most r^m, and on the left the norm sum |x_e| z_e.
 * That r is computed, so the bound holds whatever A is; the blocks only guide the choice of z. */
#ifndef LINALG_RECURRENCE_BALLS_TAIL_H
#define LINALG_RECURRENCE_BALLS_TAIL_H

#include "linalg/recurrence/balls/ball_orbit.h"
#include "linalg/sparse/ball_operator.h"

typedef struct {
    long degree, length; /* d, and that of a vector */
    arb_ptr difference;  /* D^i x for i < d, and then a ball that holds each later A^l D^d x */
} tail;

/* From d + 1 successive vectors. Fails, and leaves the tail empty, unless D^d x is lost in the
 * rounding errors. It then serves for 2^horizon steps of A. All this holds as well for every other
 * vector, with A^2 in place of A, and the steps still counted singly. */
bool tail_find(tail *T, arb_srcptr const *recent, const orbit_problem *problem, long horizon,
               precisions at);

/* Replaces each vector by its product with the probe. */
void tail_project(tail *T, arb_srcptr probe, long precision);

/* A^m x, or the sum or the double sum of the vectors up to that. */
void tail_get(arb_ptr y, const tail *T, recurrence_order order, long m, long precision);

void tail_clear(tail *T);

#endif
