/* From the digits of a solution and its denominator to its numerators. */
#ifndef LINALG_SOLVE_NUMERATORS_H
#define LINALG_SOLVE_NUMERATORS_H

#include "linalg/solve/lifting.h"

/* Sets each numerator of v to the integer of least size that is congruent to its denominator times
 * that entry of x, modulo power = p^places. Costs places^2 products of digits for each entry or,
 * for very long entries, a few multiplications. */
void numerators_from_digits(vector *v, const digit_vec *x, long places, const fmpz_t power,
                            const digit_field *field, int threads);

#endif
