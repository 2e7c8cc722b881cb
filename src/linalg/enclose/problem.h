/* The three linear problems of a stochastic operator P, as all of this folder sees them.
 * doc/algorithms/enclosures.md has the arguments. */
#ifndef LINALG_ENCLOSE_PROBLEM_H
#define LINALG_ENCLOSE_PROBLEM_H

#include "linalg/solve/markov.h"
#include "linalg/sparse/operator.h"

typedef enum {
    /* (I - P) x = b on either side. P is a matrix with one more column than it has rows, for the
     * ways out, and every state can get there. */
    PROBLEM_TRANSIENT,

    /* x (I - P) = 0, where x sums to 1. P has one closed class. */
    PROBLEM_LAW,

    /* (I - P) x + m 1 = b, where x is m at the anchor. P has one closed class. */
    PROBLEM_POISSON
} problem_kind;

typedef struct {
    problem_kind kind;
    const linear_operator *P; /* whose reals have their balls already */
    solve_side side;
    long size, anchor;
    arb_srcptr b;  /* NULL for the law */
    bool is_exact; /* whether the radii of b are far below the precision */
} markov_problem;

/* The ball that a real has; or that of a fraction at this precision, in `room`. */
static inline arb_srcptr known_ball(arb_t room, scalar x, long precision)
{
    if (scalar_is_real(x))
        return computation_of(x)->ball + output_index(x);
    if (scalar_is_integer(x))
        arb_set_round_fmpz(room, &x.fraction.num, precision);
    else
        arb_set_fmpq(room, &x.fraction, precision);
    return room;
}

#endif
