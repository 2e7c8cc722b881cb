/* The vectors that the mathematics works on: weights over one positive scale. While every entry is
 * a fraction, the weights and the scale are integers and no gcd is taken until the end; a function
 * here looks at the domain once, and then runs FLINT's loop or the general one.
 *
 * A zeroed vector is empty. A result replaces what its vector held, and may be an operand. */
#ifndef NUMBER_VECTOR_H
#define NUMBER_VECTOR_H

#include "number/sum.h"
#include "number/vec.h"

/* Declares an empty vector, which is cleared when its block is left. */
#define VECTOR(name) SCOPED(vector_clear) vector name = {0}

static inline bool vector_is_rational(const vector *v)
{
    return !v->general;
}

static inline bool vector_holds_formula(const vector *v)
{
    return v->general && scalars_hold_formula(v->general, v->length + 1);
}

/* Views. Entry i is its weight over the scale. */
static inline scalar vector_weight(const vector *v, long i)
{
    return v->general ? v->general[i] : scalar_of_integer(v->numerator + i);
}

static inline scalar vector_scale(const vector *v)
{
    return v->general ? v->general[v->length] : scalar_of_integer(v->denominator);
}

/* The bits in the longest weight, or in the scale. For limits on size. */
long vector_bits(const vector *v);

void vector_clear(vector *v);
void vector_swap(vector *u, vector *v);
void vector_set(vector *v, const vector *source);

/* Some vectors, empty at first. A zeroed array has none. */
typedef struct {
    vector *at;
    long count;
} vector_array;

vector_array vector_array_new(long count);
void vector_array_clear(vector_array *array);

void vector_zeros(vector *v, long length);
void vector_unit(vector *v, long length, long i);
void vector_uniform(vector *v, long length);
void vector_indicator(vector *v, const bool *flags, long length);

/* Small integers with no pattern, the same each time, to probe an operator with. */
void vector_arbitrary(vector *v, long length);

/* From finite numbers. The last empties the accumulators. */
void vector_from_weights(vector *v, const scalar *weights, long length, scalar scale);
void vector_from_vec(vector *v, const emc_vec *source);
void vector_from_accumulators(vector *v, accumulator *sums, long length);

/* Entry by entry, in lowest terms, for much less than a gcd each. A context lends its threads; it
 * may be NULL. */
void vector_get(scalar *x, const vector *v, long i);
void vector_get_entries(scalar *entries, const vector *v, const emc_context *ctx);
emc_vec *vector_to_vec(const vector *v, const emc_context *ctx);

/* y[i] = x[index[i]], or 0 where that index is negative; y[index[i]] = x[i], and 0 elsewhere. */
void vector_gather(vector *y, const vector *x, const long *index, long length);
void vector_scatter(vector *y, const vector *x, const long *index, long length);

/* `length` entries of x from `first` on; the entries of x and then those of y. */
void vector_slice(vector *part, const vector *x, long first, long length);
void vector_join(vector *both, const vector *x, const vector *y);

/* Sets the scale to 1, so that the entries are the weights. */
void vector_drop_scale(vector *v);

/* Sets to 0 each entry i whose group[i] is not `kept`. */
void vector_keep_group(vector *v, const long *group, long kept);

/* Tests the sign of every weight, so that scalar_is_zero then tells which are 0; and says whether
 * all are. */
emc_status vector_find_zeros(bool *is_zero, const vector *v, emc_context *ctx);

/* Cancels what the weights have in common with the scale. */
void vector_reduce(vector *v);

/* Turn nonnegative weights, not all 0, into probabilities. The second also reduces them. */
void vector_divide_by_sum(vector *v);
void vector_normalise(vector *v);

/* The operands of these have one length. */
void vector_add(vector *sum, const vector *v);
void vector_subtract(vector *difference, const vector *v);
void vector_addmul(vector *sum, const vector *v, scalar c);
void vector_multiply(vector *product, const vector *u, const vector *v); /* entry by entry */
void vector_add_product(vector *sum, const vector *u, const vector *v);
void vector_dot(scalar *dot, const vector *u, const vector *v);

void vector_times(vector *v, scalar c);
void vector_subtract_constant(vector *v, scalar c);
void vector_sum(scalar *sum, const vector *v);
void vector_sum_weights(scalar *total, const vector *v);

/* The sum of the positive entries. For the difference of two laws, that is their distance. */
emc_status vector_excess(scalar *excess, const vector *v, emc_context *ctx);

/* As scalar_equal, scalar_plainly_equal and scalar_identical, in every entry. */
emc_status vector_equal(bool *equal, const vector *u, const vector *v, emc_context *ctx);
bool vector_plainly_equal(const vector *u, const vector *v, emc_context *ctx);
bool vector_identical(const vector *u, const vector *v);

/* Whether some entries differ beyond doubt, at the least cost. */
bool vector_plainly_unequal(const vector *u, const vector *v);

#endif
