/* Stepping modulo many primes at once, one in each lane of a vector register. It takes weights of
 * up to a few hundred bits, whatever their denominators, and gives the same integers as a walk. */
#ifndef LINALG_RECURRENCE_LANES_H
#define LINALG_RECURRENCE_LANES_H

#include "linalg/sparse/operator.h"

typedef enum { WALK_RIGHT, WALK_LEFT } walk_side;

typedef struct lane_program lane_program;

/* The steps of W = D A on one side; NULL if the weights or the processor do not suit. Freeing takes
 * NULL. */
lane_program *lanes_new(const linear_operator *A, walk_side side);
void lanes_free(lane_program *L);

/* The cycles for that many steps from numbers of `bits` bits; infinite if there are too few primes.
 */
double lanes_cost(const lane_program *L, double steps, double bits);

/* Sets out[0..last-first] to the coefficients of z^first..z^last in the sum of (u W^k v) z^k over
 * (1 - D z)^order, where the order is at most 2 and the side is the right. */
void lanes_terms(fmpz *out, const lane_program *L, const fmpz *u, const fmpz *v, int order,
                 long first, long last, emc_context *ctx);

/* Applies W^steps to x. */
void lanes_power(fmpz *x, const lane_program *L, long steps, emc_context *ctx);

#endif
