/* Work on many long integers at once. With AVX-512 IFMA, eight of them share each instruction;
 * elsewhere, and for very long ones, these are plain loops over GMP. */
#ifndef NUMBER_BATCH_H
#define NUMBER_BATCH_H

#include "number/scalar.h"

/* A divisor of the positive d that every gcd(d, x[i]) with x[i] != 0 divides, and that has no odd
 * prime factor which none of them has. Costs a product modulo d for each x[i], and one gcd. */
void batch_shared_factor(fmpz_t shared, const fmpz *x, long count, const fmpz_t d, int threads);

/* mpz_get_str(text[i], 10, value[i]) for each i; the texts need the same room as they do there. */
void batch_get_decimal(char *const *text, const mpz_srcptr *value, long count, int threads);

#endif
