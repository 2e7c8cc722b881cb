/* Solutions to any precision. bound.h gives about 80 bits; for more, the residual is found in Arb,
 * and solved for in the same way. */
#ifndef LINALG_ENCLOSE_REFINE_H
#define LINALG_ENCLOSE_REFINE_H

#include "linalg/enclose/approximate.h"

/* M is the problem's operator on its side. A positive solution has the precision in each entry, and
 * any other relative to its largest; less, if the data are balls. False if the solver is not good
 * enough, and then x means nothing. */
bool enclose_by_refinement(arb_ptr x, const markov_problem *problem, const float_system *M,
                           approximate_solver solver, long precision);

/* The last step of every route: from a solution of the singular equations, and for Poisson's their
 * constant, to the one that the problem asks for. */
void normalise_solution(arb_ptr x, const arb_t constant, const markov_problem *problem,
                        long precision, int threads);

#endif
