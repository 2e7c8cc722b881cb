/* Built-ins on numbers. */
#include "dist/dist.h"
#include "lang/builtin.h"
#include "lang/eval/truth.h"
#include "lang/value/arithmetic.h"
#include "lang/value/compare.h"
#include "number/real/deferred.h"

#include <math.h>
#include <stdlib.h>

static emc_status run_sum(call *c)
{
    const emc_label *list = arg_list(c, 0);
    return c->status ? c->status : arg_check(c, 0, call_give(c, value_sum(list, c->ctx)));
}

static emc_status run_prod(call *c)
{
    const emc_label *list = arg_list(c, 0);
    return c->status ? c->status : arg_check(c, 0, call_give(c, value_product(list, c->ctx)));
}

/* The number that no other exceeds in this direction, printing as the first such item does. */
static emc_status give_extreme(call *c, int direction)
{
    const emc_label *list = c->count == 1 ? arg_list(c, 0) : NULL;
    if (c->status)
        return c->status;
    emc_label *const *item = list ? list->item : c->argument, *best = NULL;
    long count = list ? tuple_length(list) : c->count;
    if (count == 0)
        return arg_fail(c, 0, "an empty list has no %s item", direction > 0 ? "greatest" : "least");
    SCALAR(extreme);
    for (long i = 0; i < count; i++) {
        if (!value_is_scalar(item[i]))
            return arg_fail(c, list ? 0 : i, "item %ld is %s, not a number", i,
                            label_kind_name(item[i]));
        scalar x = value_scalar(item[i]);
        TRY((direction > 0 ? scalar_max : scalar_min)(&extreme, i > 0 ? extreme : x, x, c->ctx));
    }
    for (long i = 0; !best && i < count; i++)
        if (value_get_kind(item[i]) == VALUE_NUMBER &&
            scalar_identical(value_scalar(item[i]), extreme))
            best = label_retain(item[i]);
    return call_give(c, best ? best : label_take_scalar(&extreme));
}

static emc_status run_min(call *c)
{
    return give_extreme(c, -1);
}

static emc_status run_max(call *c)
{
    return give_extreme(c, 1);
}

/* A function of one finite number and one setting. It returns NULL after an error. */
typedef emc_label *number_map(emc_label *x, long setting, emc_context *ctx);

static emc_label *map_entries(call *c, emc_label *v, number_map *f, long setting)
{
    if (value_is_scalar(v))
        return value_is_inf(v) ? label_retain(v) : f(v, setting, c->ctx);
    if (label_kind(v) != EMC_LABEL_TUPLE) {
        arg_expected(c, 0, "a number or a list of numbers");
        return NULL;
    }
    emc_label *list = tuple_new(tuple_length(v));
    for (long i = 0; i < tuple_length(v); i++) {
        emc_label *item = map_entries(c, tuple_item(v, i), f, setting);
        if (!item) {
            emc_label_release(list);
            return NULL;
        }
        tuple_give(list, i, item);
    }
    return tuple_seal(list);
}

static emc_label *absolute_value(emc_label *x, long unused, emc_context *ctx)
{
    (void)unused;
    SCALAR(size);
    if (scalar_function(&size, REAL_ABS, value_scalar(x), ctx) != EMC_OK)
        return NULL;
    if (!value_get_style(x))
        return label_take_scalar(&size);
    if (value_get_style(x)->digits == 0)
        return scalar_identical(size, value_scalar(x)) ? label_retain(x) : number_negated(x);
    OWNED(emc_label_release) emc_label *plain = label_take_scalar(&size);
    return value_with_digits(plain, value_get_style(x)->digits);
}

static emc_label *floor_of(emc_label *x, long unused, emc_context *ctx)
{
    (void)unused;
    SCALAR(whole);
    return scalar_floor(&whole, value_scalar(x), ctx) == EMC_OK ? label_take_scalar(&whole) : NULL;
}

static emc_label *ceiling_of(emc_label *x, long unused, emc_context *ctx)
{
    (void)unused;
    SCALAR(whole);
    scalar_neg(&whole, value_scalar(x));
    if (scalar_floor(&whole, whole, ctx) != EMC_OK)
        return NULL;
    scalar_neg(&whole, whole);
    return label_take_scalar(&whole);
}

/* The decimal that x was rounded to, as a value. */
static emc_label *rounded_value(const decimal *rounded, const emc_label *x, emc_context *ctx)
{
    SCALAR(value);
    if (decimal_get_fmpq(&value.fraction, rounded, ctx) != EMC_OK)
        return NULL;
    scalar given = value_scalar(x);
    bool is_exact = scalar_identical(value, given);
    if (scalar_is_deferred(given) && settling_cost(given) <= PATIENCE_FOR_REPORT &&
        scalar_equal(&is_exact, value, given, ctx) != EMC_OK)
        return NULL;
    return value_from_decimal(rounded, !is_exact);
}

static emc_label *rounded_to_places(emc_label *x, long places, emc_context *ctx)
{
    DECIMAL(rounded);
    return scalar_round_at(&rounded, value_scalar(x), -places, ctx) == EMC_OK
               ? rounded_value(&rounded, x, ctx)
               : NULL;
}

static emc_label *rounded_to_digits(emc_label *x, long digits, emc_context *ctx)
{
    DECIMAL(rounded);
    return scalar_round(&rounded, value_scalar(x), digits, ctx) == EMC_OK
               ? rounded_value(&rounded, x, ctx)
               : NULL;
}

static emc_status run_abs(call *c)
{
    return call_give(c, map_entries(c, c->argument[0], absolute_value, 0));
}

static emc_status run_floor(call *c)
{
    return call_give(c, map_entries(c, c->argument[0], floor_of, 0));
}

static emc_status run_ceil(call *c)
{
    return call_give(c, map_entries(c, c->argument[0], ceiling_of, 0));
}

/* `places` counts places or digits, whichever `round` takes. */
static emc_status give_rounded(call *c, number_map *round, long places)
{
    arg_check(c, 1, c->status ? c->status : require_digits(c->ctx, FLINT_MAX(labs(places), 1)));
    double bytes = (double)label_weight(c->argument[0]) * fabs((double)places) * M_LN10 / M_LN2 / 8;
    if (c->status == EMC_OK)
        arg_check(c, 1, require_within(c->ctx, EMC_MAX_MEMORY, bytes, "the rounded numbers"));
    return c->status ? c->status : call_give(c, map_entries(c, c->argument[0], round, places));
}

static emc_status run_decimal(call *c)
{
    return give_rounded(c, rounded_to_places, arg_long(c, 1, LONG_MIN, LONG_MAX));
}

static emc_status run_significant(call *c)
{
    return give_rounded(c, rounded_to_digits, arg_long(c, 1, 1, LONG_MAX));
}

static emc_status run_near(call *c)
{
    int sign;
    TRY(scalar_sign(&sign, arg_scalar(c, 2), c->ctx));
    if (sign < 0)
        arg_expected(c, 2, "at least 0");
    TRY(c->status);
    compared a = {c->argument[0], arg_is_written(c, 0)}, b = {c->argument[1], arg_is_written(c, 1)};
    bool near;
    TRY(values_near(&near, a.value, b.value, c->argument[2], c->ctx));
    return call_give(c, truth_new(near, comparison_is_vacuous(a, b)));
}

static emc_status run_factorial(call *c)
{
    long n = arg_long(c, 0, 0, LONG_MAX);
    double bits = (double)n * log2((double)n / M_E + 1);
    if (c->status || arg_check(c, 0, require_within(c->ctx, EMC_MAX_BITS, bits, "the factorial")))
        return c->status;
    fmpz_fac_ui(&out_scalar(c)->fraction.num, n);
    return EMC_OK;
}

/* For 0 <= k <= n / 2. The result has at most n bits, and at most k log2(e n / k). */
static emc_status give_binomial(call *c, const fmpz_t n, const fmpz_t k)
{
    if (fmpz_is_zero(k))
        return call_give(c, label_small(1));
    double steps = COEFF_IS_MPZ(*k) ? HUGE_VAL : (double)*k;
    double bits = steps * (1 + fmpz_dlog(n) - fmpz_dlog(k)) / M_LN2;
    if (!COEFF_IS_MPZ(*n))
        bits = fmin(bits, (double)*n);
    if (require_within(c->ctx, EMC_MAX_BITS, bits, "the binomial coefficient") != EMC_OK)
        return EMC_LIMIT;
    fmpz *result = &out_scalar(c)->fraction.num;
    if (COEFF_IS_MPZ(*n))
        mpz_bin_ui(_fmpz_promote(result), COEFF_TO_PTR(*n), *k);
    else
        fmpz_bin_uiui(result, *n, *k);
    return EMC_OK;
}

/* n (n - 1) ... (n - k + 1) / k!, which also vanishes for 0 <= n < k. */
static emc_status choose_from_formula(call *c)
{
    enum { MOST_FACTORS = 1000 };
    scalar n = arg_count(c, 0, LONG_MIN);
    long k = arg_long(c, 1, LONG_MIN, MOST_FACTORS);
    bool is_natural;
    SCALAR(factor);
    TRY(c->status ? c->status : scalar_test(&is_natural, n, NONNEGATIVE, c->ctx));
    scalar *product = out_scalar(c);
    scalar_set_si(product, is_natural && k >= 0);
    for (long i = 0; i < k; i++) {
        scalar_sub(&factor, n, scalar_small(i));
        scalar_mul(product, *product, factor);
        scalar_div_si(product, *product, i + 1);
    }
    return EMC_OK;
}

static emc_status run_choose(call *c)
{
    if (value_is_whole_formula(c->argument[0]))
        return choose_from_formula(c);
    const fmpz *n = arg_fmpz(c, 0), *k = arg_fmpz(c, 1);
    if (c->status)
        return c->status;
    if (fmpz_sgn(k) < 0 || fmpz_cmp(k, n) > 0)
        return call_give(c, label_small(0));
    INTEGER(rest);
    fmpz_sub(rest, n, k);
    return give_binomial(c, n, fmpz_cmp(k, rest) < 0 ? k : rest);
}

static emc_status run_sample_autocov(call *c)
{
    const emc_vec *x = arg_vec(c, 0);
    if (!arg_is(c, 1, VALUE_LIST)) {
        long lag = arg_long(c, 1, LONG_MIN, LONG_MAX);
        return c->status ? c->status : sample_autocov(out_scalar(c), x, lag, c->ctx);
    }
    long count, *lags = arg_longs(c, 1, LONG_MIN, LONG_MAX, &count);
    emc_vec *results = *out_vec(c) = emc_vec_new(count);
    for (long i = 0; i < count; i++)
        TRY(arg_check(c, 0, sample_autocov(results->at + i, x, lags[i], c->ctx)));
    return c->status;
}

static const builtin rows[] = {
    {"sum", "list", NULL, run_sum,
     "The sum of numbers, or of lists of one shape; 0 if there are none.", "sum([1/2, 1/3, true])",
     "11/6"},
    {"prod", "list", NULL, run_prod, "The product of numbers; 1 if there are none.", "prod(1..5)",
     "120"},
    {"min", "x, ...", NULL, run_min, "The least number in a list, or among several arguments.",
     "min([3, 1/2, inf])", "1/2"},
    {"max", "x, ...", NULL, run_max, "The greatest number in a list, or among several arguments.",
     "max(3, 1/2)", "3"},
    {"abs", "x", NULL, run_abs, "The absolute value of a number, or of each in a list.",
     "abs(-2/3)", "2/3"},
    {"floor", "x", NULL, run_floor, "The greatest integer not above a number, or each in a list.",
     "floor(-7/2)", "-4"},
    {"ceil", "x", NULL, run_ceil, "The least integer not below a number, or each in a list.",
     "ceil(-7/2)", "-3"},
    {"factorial", "n", NULL, run_factorial, "The product of 1..n.", "factorial(6)", "720"},
    {"choose", "n, k", NULL, run_choose, "The binomial coefficient; 0 for k outside 0..n.",
     "choose(5, 2)", "10"},
    {"decimal", "x, places", NULL, run_decimal,
     "A number, or each in a list, rounded to that many places, ties to even. It prints as a "
     "decimal.",
     "decimal([1/8, 1/2], 2)", "[0.12, 0.50]"},
    {"significant", "x, digits", NULL, run_significant,
     "A number, or each in a list, rounded to that many significant digits, ties to even. It "
     "prints as a "
     "decimal.",
     "significant([1/8, 200/3], 2)", "[0.12, 67]"},
    {"near", "a, b, tolerance", NULL, run_near,
     "Whether a and b differ by at most the tolerance, entry by entry.",
     "near([1/3, 2/3], [0.33, 0.67], 0.01)", "true"},
    {"sample_autocov", "xs, k", NULL, run_sample_autocov,
     "The sample autocovariance with divisor N, at a lag or a list of lags.",
     "sample_autocov([1, 2, 3, 4], 1)", "5/16"},
    {0},
};

const builtin_topic numbers_topic = {"Numbers", rows};
