/* Arithmetic on vectors, and comparing them. */
#include "number/vector.h"

#include "number/real/bulk.h"

#include <flint/fmpz_vec.h>

static bool both_rational(const vector *u, const vector *v)
{
    return !u->general && !v->general;
}

/* The factors that bring two denominators to their least common multiple. */
static void find_cofactors(fmpz_t for_u, fmpz_t for_v, const fmpz_t u, const fmpz_t v)
{
    fmpz_gcd(for_v, u, v);
    fmpz_divexact(for_u, v, for_v);
    fmpz_divexact(for_v, u, for_v);
}

static bool fractions_equal(const vector *u, const vector *v)
{
    INTEGER(for_u);
    INTEGER(for_v);
    INTEGER(left);
    INTEGER(right);
    find_cofactors(for_u, for_v, u->denominator, v->denominator);
    for (long i = 0; i < u->length && fmpz_equal(left, right); i++) {
        fmpz_mul(left, u->numerator + i, for_u);
        fmpz_mul(right, v->numerator + i, for_v);
    }
    return fmpz_equal(left, right);
}

static void addmul_fractions(vector *sum, const vector *v, const fmpq_t c)
{
    INTEGER(denominator);
    INTEGER(for_sum);
    INTEGER(for_v);
    fmpz_mul(denominator, v->denominator, fmpq_denref(c));
    find_cofactors(for_sum, for_v, sum->denominator, denominator);
    fmpz_mul(for_v, for_v, fmpq_numref(c));
    if (!fmpz_is_one(for_sum))
        _fmpz_vec_scalar_mul_fmpz(sum->numerator, sum->numerator, sum->length, for_sum);
    _fmpz_vec_scalar_addmul_fmpz(sum->numerator, v->numerator, sum->length, for_v);
    fmpz_mul(sum->denominator, sum->denominator, for_sum);
}

static bool is_bulk(const vector *u, const vector *v)
{
    return u->length >= BULK_LENGTH && !both_rational(u, v);
}

void vector_sum_weights(scalar *total, const vector *v)
{
    if (is_bulk(v, v)) {
        bulk_dot(total, v, NULL);
        return;
    }
    SCALAR_SUM(sum);
    for (long i = 0; v->general && i < v->length; i++)
        scalar_sum_add(&sum, v->general[i]);
    scalar_sum_take(total, &sum);
    if (!v->general)
        _fmpz_vec_sum(&total->fraction.num, v->numerator, v->length);
}

void vector_sum(scalar *sum, const vector *v)
{
    vector_sum_weights(sum, v);
    scalar_div(sum, *sum, vector_scale(v));
}

void vector_reduce(vector *v)
{
    if (!v->general)
        cancel_common_factor(v->numerator, v->length, v->denominator);
}

/* A lone weight becomes 1 at once, whatever it was. */
void vector_divide_by_sum(vector *v)
{
    if (!v->general) {
        _fmpz_vec_sum(v->denominator, v->numerator, v->length);
        return;
    }
    SCALAR(total);
    vector_sum_weights(&total, v);
    for (long i = 0; i < v->length; i++)
        if (scalar_identical(v->general[i], total)) {
            vector_unit(v, v->length, i);
            return;
        }
    vector_from_weights(v, v->general, v->length, total);
}

void vector_normalise(vector *v)
{
    vector_divide_by_sum(v);
    vector_reduce(v);
}

void vector_addmul(vector *sum, const vector *v, scalar c)
{
    if (both_rational(sum, v) && scalar_is_rational(c)) {
        addmul_fractions(sum, v, &c.fraction);
        return;
    }
    OWNED(emc_vec_release) emc_vec *weights = emc_vec_new(v->length);
    SCALAR(factor);
    scalar_div(&factor, vector_scale(sum), vector_scale(v));
    scalar_mul(&factor, c, factor);
    for (long i = 0; i < v->length; i++) {
        scalar_set(weights->at + i, vector_weight(sum, i));
        if (scalar_identical(factor, scalar_small(-1)))
            scalar_sub(weights->at + i, weights->at[i], vector_weight(v, i));
        else
            scalar_addmul(weights->at + i, factor, vector_weight(v, i));
    }
    vector_from_weights(sum, weights->at, v->length, vector_scale(sum));
}

void vector_add(vector *sum, const vector *v)
{
    vector_addmul(sum, v, SCALAR_ONE);
}

void vector_subtract(vector *difference, const vector *v)
{
    vector_addmul(difference, v, scalar_small(-1));
}

void vector_times(vector *v, scalar c)
{
    if (v->general || !scalar_is_rational(c)) {
        VECTOR(product);
        vector_zeros(&product, v->length);
        vector_addmul(&product, v, c);
        vector_swap(v, &product);
        return;
    }
    if (!fmpz_is_one(&c.fraction.num))
        _fmpz_vec_scalar_mul_fmpz(v->numerator, v->numerator, v->length, &c.fraction.num);
    fmpz_mul(v->denominator, v->denominator, &c.fraction.den);
}

void vector_subtract_constant(vector *v, scalar c)
{
    VECTOR(ones);
    SCALAR(opposite);
    vector_uniform(&ones, v->length);
    vector_drop_scale(&ones);
    scalar_neg(&opposite, c);
    vector_addmul(v, &ones, opposite);
}

void vector_multiply(vector *product, const vector *u, const vector *v)
{
    if (both_rational(u, v)) {
        if (product != u && product != v)
            vector_zeros(product, u->length);
        for (long i = 0; i < u->length; i++)
            fmpz_mul(product->numerator + i, u->numerator + i, v->numerator + i);
        fmpz_mul(product->denominator, u->denominator, v->denominator);
        return;
    }
    OWNED(emc_vec_release) emc_vec *weights = emc_vec_new(v->length);
    SCALAR(scale);
    for (long i = 0; i < v->length; i++)
        scalar_mul(weights->at + i, vector_weight(u, i), vector_weight(v, i));
    scalar_mul(&scale, vector_scale(u), vector_scale(v));
    vector_from_weights(product, weights->at, v->length, scale);
}

void vector_add_product(vector *sum, const vector *u, const vector *v)
{
    if (!sum->general && both_rational(u, v) && fmpz_is_one(v->denominator) &&
        fmpz_equal(sum->denominator, u->denominator)) {
        for (long i = 0; i < sum->length; i++)
            fmpz_addmul(sum->numerator + i, u->numerator + i, v->numerator + i);
        return;
    }
    VECTOR(product);
    vector_multiply(&product, u, v);
    vector_add(sum, &product);
}

void vector_dot(scalar *dot, const vector *u, const vector *v)
{
    if (both_rational(u, v)) {
        scalar_clear(dot);
        _fmpz_vec_dot(&dot->fraction.num, u->numerator, v->numerator, u->length);
        fmpz_mul(&dot->fraction.den, u->denominator, v->denominator);
        fmpq_canonicalise(&dot->fraction);
        return;
    }
    if (is_bulk(u, v)) {
        SCALAR(scale);
        scalar_mul(&scale, vector_scale(u), vector_scale(v));
        bulk_dot(dot, u, v);
        scalar_div(dot, *dot, scale);
        return;
    }
    VECTOR(products);
    vector_multiply(&products, u, v);
    vector_sum(dot, &products);
}

emc_status vector_excess(scalar *excess, const vector *v, emc_context *ctx)
{
    SCALAR_SUM(sum);
    SCALAR(positive_part);
    for (long i = 0; i < v->length; i++) {
        TRY(scalar_max(&positive_part, vector_weight(v, i), SCALAR_ZERO, ctx));
        scalar_sum_add(&sum, positive_part);
    }
    scalar_sum_take(excess, &sum);
    scalar_div(excess, *excess, vector_scale(v));
    return EMC_OK;
}

/* Two numbers that are equal just when the entries at i are. */
static void cross_multiply(scalar *left, scalar *right, const vector *u, const vector *v, long i)
{
    bool is_shared = scalar_identical(vector_scale(u), vector_scale(v));
    scalar_mul(left, vector_weight(u, i), is_shared ? SCALAR_ONE : vector_scale(v));
    scalar_mul(right, vector_weight(v, i), is_shared ? SCALAR_ONE : vector_scale(u));
}

bool vector_plainly_unequal(const vector *u, const vector *v)
{
    if (both_rational(u, v))
        return !fractions_equal(u, v);
    SCALAR(left);
    SCALAR(right);
    for (long i = 0; i < u->length; i++) {
        cross_multiply(&left, &right, u, v, i);
        if (scalar_plainly_unequal(left, right))
            return true;
    }
    return false;
}

bool vector_plainly_equal(const vector *u, const vector *v, emc_context *ctx)
{
    bool equal = !vector_plainly_unequal(u, v);
    SCALAR(left);
    SCALAR(right);
    for (long i = 0; equal && !both_rational(u, v) && i < u->length; i++) {
        cross_multiply(&left, &right, u, v, i);
        equal = scalar_plainly_equal(left, right, ctx);
    }
    return equal;
}

/* An entry that plainly differs settles it, even after one that would be undecided. */
emc_status vector_equal(bool *equal, const vector *u, const vector *v, emc_context *ctx)
{
    bool same = !vector_plainly_unequal(u, v);
    SCALAR(left);
    SCALAR(right);
    for (long i = 0; same && !both_rational(u, v) && i < u->length; i++) {
        cross_multiply(&left, &right, u, v, i);
        TRY(scalar_equal(&same, left, right, ctx));
    }
    *equal = same;
    return EMC_OK;
}

bool vector_identical(const vector *u, const vector *v)
{
    if (!u->general || !v->general)
        return both_rational(u, v) && fractions_equal(u, v);
    for (long i = 0; i <= u->length; i++)
        if (!scalar_identical(u->general[i], v->general[i]))
            return false;
    return true;
}
