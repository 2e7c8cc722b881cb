/* Vectors and matrices: entry by entry in lowest terms, as users see them, and as weights over one
 * scale, as the mathematics wants them. */
#ifndef NUMBER_VEC_H
#define NUMBER_VEC_H

#include "number/scalar.h"

#include <flint/fmpq.h>
#include <flint/fmpq_mat.h>
#include <flint/fmpz.h>

struct emc_vec {
    long references;
    long length;
    union {
        scalar *at;
        fmpq *entry; /* the same, for code that has seen that they are all fractions */
    };
};

struct emc_mat {
    long references;
    fmpq_mat_t entries;
};

#define mat_entry(A, i, j) fmpq_mat_entry((A)->entries, i, j)

static inline scalar *mat_at(const emc_mat *A, long i, long j)
{
    return (scalar *)mat_entry(A, i, j);
}

emc_vec *vec_copy(const emc_vec *v);
bool mat_is_rational(const emc_mat *A);
bool matrix_holds_formula(const emc_mat *A);

/* Whether the entries are identical, as scalar_identical has it. */
bool vec_equal(const emc_vec *u, const emc_vec *v);

/* These name the argument by `what` ("the observable") in their messages. A vector has the given
 * length and finite entries; all but the first also need room for it over one scale. Weights are
 * nonnegative and not all 0, and scalar_is_zero then tells which are; probabilities sum to 1. */
emc_status require_finite_vector(emc_context *ctx, const emc_vec *v, long length, const char *what);
emc_status require_vector(emc_context *ctx, const emc_vec *v, long length, const char *what);
emc_status require_weights(emc_context *ctx, const emc_vec *w, long length, const char *what);
emc_status require_probabilities(emc_context *ctx, const emc_vec *p, long length, const char *what);
emc_status require_common_scale(emc_context *ctx, const emc_vec *v, const char *what);
emc_status require_finite_matrix(emc_context *ctx, const emc_mat *A, const char *what);

/* The entries numerator[i] / denominator, with a positive denominator and no gcd taken. Or, if some
 * entry is no fraction, `general` holds the weights and then the scale. See number/vector.h. */
typedef struct {
    long length;
    fmpz *numerator;
    fmpz_t denominator;
    scalar *general;
} vector;

/* The bits in the integer of the largest size. */
long max_bits(const fmpz *x, long length);

/* Makes `multiple` a multiple of d too; quick when it already is one. */
void include_denominator(fmpz_t multiple, const fmpz_t d);

/* Cancels the factor common to the denominator and all the numerators. */
void cancel_common_factor(fmpz *numerators, long length, fmpz_t denominator);

/* The same, and for one fraction, given that each prime of the denominator divides `base`, as all
 * divide 0. Its gcds are as long as the base and the factor that cancels, not as the numbers. */
void cancel_factors_of(fmpz *numerators, long length, fmpz_t denominator, const fmpz_t base);
void fraction_reduce(fmpq_t x, const fmpz_t base);

#endif
