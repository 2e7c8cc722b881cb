/* Making vectors, and taking them apart. */
#include "number/vector.h"

#include "base/memory.h"
#include "base/random.h"
#include "number/reduce.h"

#include <flint/fmpz_vec.h>

long vector_bits(const vector *v)
{
    if (v->general)
        return FLINT_BITS;
    return FLINT_MAX(max_bits(v->numerator, v->length), (long)fmpz_bits(v->denominator));
}

void vector_clear(vector *v)
{
    if (v->general)
        scalars_free(v->general, v->length + 1);
    else
        _fmpz_vec_clear(v->numerator, v->length);
    fmpz_clear(v->denominator);
    *v = (vector){0};
}

vector_array vector_array_new(long count)
{
    return (vector_array){allocate(count, sizeof(vector)), count};
}

void vector_array_clear(vector_array *array)
{
    for (long k = 0; array->at && k < array->count; k++)
        vector_clear(array->at + k);
    deallocate(array->at);
    *array = (vector_array){0};
}

void vector_swap(vector *u, vector *v)
{
    vector kept = *u;
    *u = *v;
    *v = kept;
}

void vector_set(vector *v, const vector *source)
{
    if (source->general) {
        vector_from_weights(v, source->general, source->length, vector_scale(source));
        return;
    }
    if (v->general || v->length != source->length)
        vector_zeros(v, source->length);
    _fmpz_vec_set(v->numerator, source->numerator, source->length);
    fmpz_set(v->denominator, source->denominator);
}

void vector_zeros(vector *v, long length)
{
    vector_clear(v);
    *v = (vector){length, allocate(length, sizeof(fmpz)), {1}, NULL};
}

void vector_unit(vector *v, long length, long i)
{
    vector_zeros(v, length);
    v->numerator[i] = 1;
}

void vector_uniform(vector *v, long length)
{
    vector_zeros(v, length);
    for (long i = 0; i < length; i++)
        v->numerator[i] = 1;
    fmpz_set_si(v->denominator, length);
}

void vector_indicator(vector *v, const bool *flags, long length)
{
    vector_zeros(v, length);
    for (long i = 0; i < length; i++)
        v->numerator[i] = flags[i];
}

void vector_arbitrary(vector *v, long length)
{
    vector_zeros(v, length);
    for (long i = 0; i < length; i++)
        v->numerator[i] = (fmpz)(mix_bits(i + 1) % 65536);
}

static bool all_zero(const scalar *x, long length)
{
    for (long i = 0; i < length; i++)
        if (!scalar_is_zero(x[i]))
            return false;
    return true;
}

static void over_one_denominator(vector *v, const scalar *fractions, long length)
{
    vector_zeros(v, length);
    for (long i = 0; i < length; i++)
        include_denominator(v->denominator, &fractions[i].fraction.den);
    for (long i = 0; i < length; i++) {
        if (fmpq_is_zero(&fractions[i].fraction))
            continue;
        fmpz_divexact(v->numerator + i, v->denominator, &fractions[i].fraction.den);
        fmpz_mul(v->numerator + i, v->numerator + i, &fractions[i].fraction.num);
    }
}

/* This alone chooses the domain: a vector is general only if it has to be. */
void vector_from_weights(vector *v, const scalar *weights, long length, scalar scale)
{
    VECTOR(made);
    if (scalar_is_rational(scale) && scalars_are_rational(weights, length)) {
        over_one_denominator(&made, weights, length);
        fmpz_mul(made.denominator, made.denominator, &scale.fraction.num);
        if (!scalar_is_integer(scale))
            _fmpz_vec_scalar_mul_fmpz(made.numerator, made.numerator, length, &scale.fraction.den);
    } else if (all_zero(weights, length)) {
        vector_zeros(&made, length);
    } else {
        made = (vector){.length = length, .general = scalars_new(length + 1)};
        for (long i = 0; i < length; i++)
            if (!scalar_is_zero(weights[i]))
                scalar_set(made.general + i, weights[i]);
        scalar_set(made.general + length, scale);
    }
    vector_swap(v, &made);
}

void vector_from_vec(vector *v, const emc_vec *source)
{
    vector_from_weights(v, source->at, source->length, SCALAR_ONE);
}

/* A common denominator does not need lowest terms, and is found sooner without. */
void vector_from_accumulators(vector *v, accumulator *sums, long length)
{
    bool is_rational = true;
    for (long i = 0; i < length; i++)
        is_rational &= scalar_is_rational(sums[i].sum);
    scalar *entries = scalars_new(length);
    for (long i = 0; i < length; i++) {
        sums[i].untidy &= !is_rational || !COEFF_IS_MPZ(sums[i].sum.fraction.den);
        accumulator_take(entries + i, sums + i);
    }
    vector_from_weights(v, entries, length, SCALAR_ONE);
    scalars_free(entries, length);
}

void vector_get(scalar *x, const vector *v, long i)
{
    scalar_div(x, vector_weight(v, i), vector_scale(v));
}

void vector_get_entries(scalar *entries, const vector *v, const emc_context *ctx)
{
    for (long i = 0; i < v->length; i++)
        if (v->general)
            vector_get(entries + i, v, i);
        else if (scalar_is_real(entries[i]))
            scalar_clear(entries + i);
    if (!v->general)
        reduce_entries((fmpq *)entries, v, ctx ? context_threads(ctx) : 1);
}

emc_vec *vector_to_vec(const vector *v, const emc_context *ctx)
{
    emc_vec *entries = emc_vec_new(v->length);
    vector_get_entries(entries->at, v, ctx);
    return entries;
}

void vector_gather(vector *y, const vector *x, const long *index, long length)
{
    OWNED(deallocate) scalar *views = scalars_new(length);
    for (long i = 0; i < length; i++)
        if (index[i] >= 0)
            views[i] = vector_weight(x, index[i]);
    vector_from_weights(y, views, length, vector_scale(x));
}

void vector_scatter(vector *y, const vector *x, const long *index, long length)
{
    OWNED(deallocate) scalar *views = scalars_new(length);
    for (long i = 0; i < x->length; i++)
        views[index[i]] = vector_weight(x, i);
    vector_from_weights(y, views, length, vector_scale(x));
}

void vector_slice(vector *part, const vector *x, long first, long length)
{
    OWNED(deallocate) scalar *views = scalars_new(length);
    for (long i = 0; i < length; i++)
        views[i] = vector_weight(x, first + i);
    vector_from_weights(part, views, length, vector_scale(x));
}

void vector_join(vector *both, const vector *x, const vector *y)
{
    long length = x->length + y->length;
    OWNED(emc_vec_release) emc_vec *weights = emc_vec_new(length);
    SCALAR(scale);
    for (long i = 0; i < x->length; i++)
        scalar_mul(weights->at + i, vector_weight(x, i), vector_scale(y));
    for (long i = 0; i < y->length; i++)
        scalar_mul(weights->at + x->length + i, vector_weight(y, i), vector_scale(x));
    scalar_mul(&scale, vector_scale(x), vector_scale(y));
    vector_from_weights(both, weights->at, length, scale);
}

void vector_drop_scale(vector *v)
{
    if (v->general)
        vector_from_weights(v, v->general, v->length, SCALAR_ONE);
    else
        fmpz_one(v->denominator);
}

void vector_keep_group(vector *v, const long *group, long kept)
{
    for (long i = 0; i < v->length; i++) {
        if (group[i] == kept)
            continue;
        if (v->general)
            scalar_clear(v->general + i);
        else
            fmpz_zero(v->numerator + i);
    }
}

emc_status vector_find_zeros(bool *is_zero, const vector *v, emc_context *ctx)
{
    *is_zero = v->general || _fmpz_vec_is_zero(v->numerator, v->length);
    for (long i = 0; v->general && i < v->length; i++) {
        int sign;
        TRY(scalar_sign(&sign, v->general[i], ctx));
        *is_zero &= sign == 0;
    }
    return EMC_OK;
}
