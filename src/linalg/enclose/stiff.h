/* The route for chains that doubles cannot solve, as their entries span too wide a range or they
 * nearly fall apart: elimination without subtraction, with a wide exponent. Its error is bounded
 * beforehand, by the count of its operations alone. */
#ifndef LINALG_ENCLOSE_STIFF_H
#define LINALG_ENCLOSE_STIFF_H

#include "linalg/enclose/positive.h"
#include "linalg/enclose/problem.h"

/* What is kept from one solve with a matrix to the next. It starts zeroed. */
typedef struct {
    computation *elimination; /* of all states but the root; see solve/gth.h */
    long root;
    bool is_root_heavy;
    long precision;
    positive_field K;
    void *factors;
    mag_t error; /* a bound on the logarithm of the ratio of a solution to the true one */
} stiff_solver;

void stiff_solver_clear(stiff_solver *S);

/* For a problem whose operator is a matrix. It fails only at a limit. Where a weight's ball is too
 * wide, the solution's are not finite. */
emc_status enclose_stiff(arb_ptr x, const markov_problem *problem, stiff_solver *S, long precision,
                         emc_context *ctx);

#endif
