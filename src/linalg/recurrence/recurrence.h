/* The recurrence engine: the numbers u A^k v, their sums and their generating function, for a
 * square operator A. It chooses between stepping k times and powering modulo a minimal polynomial;
 * doc/algorithms/moments.md says why both are exact. */
#ifndef LINALG_RECURRENCE_RECURRENCE_H
#define LINALG_RECURRENCE_RECURRENCE_H

#include "linalg/recurrence/relation.h"
#include "linalg/sparse/operator.h"

/* The sequence t_k = u A^k v. It remembers what it has worked out, so that a run of requests costs
 * little more than the dearest of them. */
typedef struct recurrence recurrence;

/* Copies u and v and retains the factors of A. Freeing takes NULL. */
recurrence *recurrence_new(const vector *u, const linear_operator *A, const vector *v);
void recurrence_free(recurrence *R);
DEFINE_OWNED(recurrence_free)

/* What a caller knows of A, which makes balls cheaper. A zeroed shape says nothing. */
typedef struct {
    long blocks;     /* it is upper triangular, with this many stochastic blocks of one size */
    bool is_centred; /* it is stochastic, and the row vector sums to 0; this must be true */
} power_shape;

void recurrence_set_shape(recurrence *R, power_shape shape);

typedef enum {
    RECURRENCE_TERM,      /* t_k */
    RECURRENCE_SUM,       /* t_0 + t_1 + ... + t_k */
    RECURRENCE_DOUBLE_SUM /* (k + 1) t_0 + k t_1 + ... + t_k */
} recurrence_order;

/* The term or sum at k >= 0: the coefficient of z^k in the generating function over (1 - z)^order.
 * Costs k applications of A or, if that is less, twice the dimension of them and a few products of
 * polynomials whose coefficients are as long as the result. */
emc_status recurrence_get(scalar *x, recurrence *R, recurrence_order order, long k,
                          emc_context *ctx);

/* The same where k is an integer below 2^62, or a whole formula; it is not negative. */
emc_status recurrence_at(scalar *x, recurrence *R, recurrence_order order, scalar k,
                         emc_context *ctx);

/* Says that `count` requests will follow, with k <= last and `total` as the sum of the k, so that
 * they can be served together, or refused if all their answers would not fit. */
emc_status recurrence_expect(recurrence *R, long count, long last, double total, emc_context *ctx);

/* The sum of t_k z^k, as a quotient in lowest terms; constant terms first, the denominator's 1. */
emc_status recurrence_series(emc_vec **numerator, emc_vec **denominator, recurrence *R,
                             emc_context *ctx);

/* The same if that costs less than `budget` cycles and can be decided; else both stay NULL. */
emc_status recurrence_try_series(emc_vec **numerator, emc_vec **denominator, recurrence *R,
                                 double budget, emc_context *ctx);

/* The whole of a rational sequence as a fraction in lowest terms; borrowed. */
emc_status recurrence_sequence(const rational_sequence **sequence, recurrence *R, emc_context *ctx);

/* Looks for the minimal polynomial of D^k t_k, where D is the scale of a walk through A, if using
 * it to reach k could cost less than `direct` cycles. Then gives it, borrowed, or NULL,
 * as it always is with reals. */
emc_status recurrence_plan(recurrence *R, double direct, long k, emc_context *ctx);
const fmpz_poly_struct *recurrence_relation(const recurrence *R);

#endif
