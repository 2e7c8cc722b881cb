/* Stepping through the powers of a square operator A in integers: W = D A, for the least D that
 * clears every route through the factors. */
#ifndef LINALG_RECURRENCE_WALK_H
#define LINALG_RECURRENCE_WALK_H

#include "linalg/recurrence/lanes.h"

#include <flint/fmpz_poly.h>

typedef struct {
    linear_operator A;
    walk_side side;
    long size;
    fmpz_t scale;        /* D */
    double bits;         /* log2 D: what a step adds to each number */
    double entries;      /* multiplications in a step */
    double scale_limbs;  /* limbs that a step spends on row denominators, summed over the rows */
    lane_program *lanes; /* NULL until it is worth having, and if there can be none */
    bool tried_lanes;
} walk;

void walk_init(walk *W, const linear_operator *A, walk_side side);
void walk_clear(walk *W);

/* Applies W once to the numerators of x. */
void walk_step(vector *x, const walk *W);

/* Sets y to p(W) applied to the numerators of x, over the denominator of x. */
void walk_polynomial(vector *y, const fmpz_poly_t p, const vector *x, const walk *W);

/* Whether W^2 and D W agree on p(W) x, as they do if it is 0. */
bool walk_settles(const fmpz_poly_t p, const vector *x, const walk *W);

/* Costs are rough counts of processor cycles, which only ever choose between exact methods. These
 * are for steps `first` to `last` from numbers of `bits` bits, by walk_step; and for all steps up
 * to `last` in lanes, which is infinite where lanes cannot serve or could not pay. */
double walk_cost(const walk *W, double first, double last, double bits);
double walk_lane_cost(walk *W, double last, double bits);

#endif
