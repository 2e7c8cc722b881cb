/* Vectors and matrices of rationals: entry by entry in lowest terms, as users see them, and as
 * integers over one denominator, as the mathematics wants them. */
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

/* Whether the entries are identical, as scalar_identical has it. */
bool vec_equal(const emc_vec *u, const emc_vec *v);

/* These name the argument by `what` ("the observable") in their messages. A vector has the given
 * length and finite entries; all but the first also need room for it as a scaled_vec. Weights are
 * nonnegative and not all 0, and scalar_is_zero then tells which are; probabilities sum to 1. */
emc_status require_finite_vector(emc_context *ctx, const emc_vec *v, long length, const char *what);
emc_status require_vector(emc_context *ctx, const emc_vec *v, long length, const char *what);
emc_status require_weights(emc_context *ctx, const emc_vec *w, long length, const char *what);
emc_status require_probabilities(emc_context *ctx, const emc_vec *p, long length, const char *what);
emc_status require_common_scale(emc_context *ctx, const emc_vec *v, const char *what);
emc_status require_finite_matrix(emc_context *ctx, const emc_mat *A, const char *what);

/* The entries numerator[i] / denominator, with a positive denominator and no gcd taken. Or, if some
 * entry is no fraction, `general` holds the weights and then the scale; the functions below are for
 * the first kind alone, and those of number/vector.h for both. */
typedef struct {
    long length;
    fmpz *numerator;
    fmpz_t denominator;
    scalar *general;
} vector, scaled_vec;

void scaled_vec_init(scaled_vec *v, long length);
void scaled_vec_init_set(scaled_vec *v, const scaled_vec *source);
void scaled_vec_init_uniform(scaled_vec *v, long length);
void scaled_vec_clear(scaled_vec *v);
/* Clears and deallocates an array, which may be NULL. */
void scaled_vecs_free(scaled_vec *vectors, long count);
void scaled_vec_swap(scaled_vec *u, scaled_vec *v);

/* The bits in the integer of the largest size. */
long max_bits(const fmpz *x, long length);

/* Makes `multiple` a multiple of d too; quick when it already is one. */
void include_denominator(fmpz_t multiple, const fmpz_t d);

/* Over the least common denominator of finite entries. */
void scaled_vec_init_entries(scaled_vec *v, const fmpq *entries, long length);
void scaled_vec_init_vec(scaled_vec *v, const emc_vec *source);

/* Cancels the factor common to the denominator and all the numerators. */
void scaled_vec_reduce(scaled_vec *v);
void cancel_common_factor(fmpz *numerators, long length, fmpz_t denominator);
/* The same, and for one fraction, given that each prime of the denominator divides `base`, as all
 * divide 0. Costs gcds as long as the base and the factor that cancels, not as long as the numbers.
 */
void cancel_factors_of(fmpz *numerators, long length, fmpz_t denominator, const fmpz_t base);
void fraction_reduce(fmpq_t x, const fmpz_t base);

/* Turns nonnegative weights, not all 0, into probabilities, and reduces them. */
void scaled_vec_normalise(scaled_vec *v);

/* The operands of these have one length. */
bool scaled_vec_equal(const scaled_vec *u, const scaled_vec *v);
void scaled_vec_dot(fmpq_t dot, const scaled_vec *u, const scaled_vec *v);

/* sum += c * v. */
void scaled_vec_addmul(scaled_vec *sum, const scaled_vec *v, const fmpq_t c);
void scaled_vec_add(scaled_vec *sum, const scaled_vec *v);
void scaled_vec_subtract(scaled_vec *difference, const scaled_vec *v);
/* Takes x from every entry. */
void scaled_vec_subtract_constant(scaled_vec *v, const fmpq_t x);

/* product = u * v, entry by entry; it may be either operand. */
void scaled_vec_multiply(scaled_vec *product, const scaled_vec *u, const scaled_vec *v);

void scaled_vec_get(fmpq_t x, const scaled_vec *v, long i);
void scaled_vec_sum(fmpq_t sum, const scaled_vec *v);

/* Every entry in lowest terms, for much less than a gcd each. */
void scaled_vec_get_entries(fmpq *entries, const scaled_vec *v);
emc_vec *scaled_vec_to_vec(const scaled_vec *v);

#endif
