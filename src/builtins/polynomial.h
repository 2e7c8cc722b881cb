/* Functions of a state that is not finite. Each is applied to indeterminates, so that its result is
 * a formula from which the coefficients are read. The getters behave like those of lang/builtin.h.
 */
#ifndef BUILTINS_POLYNOMIAL_H
#define BUILTINS_POLYNOMIAL_H

#include "lang/builtin.h"

/* How a finite value x and the latent z make a state: z alone, [x, z], or [z, x...]. */
typedef struct {
    enum { LATENT_ALONE, LATENT_LAST, LATENT_FIRST } place;
    const emc_space *values; /* of x; NULL if z is alone */
} state_layout;

/* The coefficients in t of each value, padded with zeros. If one is no polynomial, *rows stays NULL
 * and *other is its index. */
emc_status coefficient_rows(emc_mat **rows, long *other, const emc_vec *values, scalar t,
                            emc_context *ctx);

/* A row of coefficients in z for each x: from a function, from those rows, or from a number for
 * each x. */
emc_mat *arg_polynomials(call *c, long i, state_layout layout);

/* A summary of x, from a function or a list. It is NULL, with no failure, for z itself. */
emc_partition *arg_latent_summary(call *c, long i, state_layout layout);

/* A predicate that does not depend on z, as a flag for each x. */
bool *arg_finite_predicate(call *c, long i, state_layout layout);

/* The upper triangular H for which a function of d numbers is (x, 1) H (x, 1). It takes a list of
 * them, or with `is_scalar` the only one. */
emc_mat *arg_quadratic(call *c, long i, long d, bool is_scalar);

#endif
