/* The solver's proofs take it that its vector kernels compute what they say. This checks each
 * solution again, in plain C and modulo a prime that they never use, so that a kernel which the
 * compiler got wrong gives an error and never a fraction. */
#ifndef LINALG_SOLVE_CHECK_H
#define LINALG_SOLVE_CHECK_H

#include "base/nmod.h"
#include "linalg/solve/solve.h"

/* 2^61 - 1. The kernels' primes have at most 52 bits. */
#define CHECK_PRIME ((UWORD(1) << 61) - 1)

/* A pseudorandom vector r, and by side r W and W r, for the weights W. It may be zeroed. */
typedef struct {
    ulong *probe, *image[2];
} solution_check;

void solution_check_init(solution_check *check, const sparse_mat *A);
void solution_check_clear(solution_check *check);

/* Fails unless r W x = r b, or x W r = b r. */
emc_status check_solution(const solution_check *check, solve_side side, const vector *x,
                          const fmpz *b, emc_context *ctx);

/* The error for any kernel that fails its check. */
emc_status refuse_faulty_kernel(emc_context *ctx);

#endif
