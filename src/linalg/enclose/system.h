/* A linear system of a chain whose solutions are reals or deferred fractions: each is enclosed by a
 * route of routes.h when its digits are wanted. */
#ifndef LINALG_ENCLOSE_SYSTEM_H
#define LINALG_ENCLOSE_SYSTEM_H

#include "linalg/enclose/costs.h"
#include "linalg/enclose/problem.h"

/* The system of markov.h for a matrix, or for a network with one closed class. Neither holds a
 * formula. The context lends its limits and threads, as they are now. */
computation *enclosed_system_of_set(const markov_system *system, system_shape shape,
                                    const emc_context *ctx);
computation *enclosed_system_of_network(const linear_operator *P, long anchor,
                                        const emc_context *ctx);

/* Replaces a right-hand side by its solution, on the right if there is an anchor; and sets the law.
 * Without a method of their own, fractions are settled by the exact solver. */
void enclosed_solve(vector *x, computation *system, solve_side side, exact_method *exactly);
void enclosed_law(vector *law, computation *system, exact_method *exactly);

/* Whether these hold no formula. */
bool row_has_numbers(const sparse_mat *A, long i);
bool operator_has_numbers(const linear_operator *P);
bool vector_has_numbers(const vector *x);

#endif
