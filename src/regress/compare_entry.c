/* Judging one of their numbers. All the arithmetic that a verdict rests on is here. It sees an
 * exact value only as a rational interval, which is a point if the value is rational. */
#include "regress/compare.h"

#include <math.h>

enum { DEFAULT_RTOL_INVERSE = 1000000000 };

void criteria_init(criteria *tests, emc_tolerance tolerance)
{
    *tests = (criteria){.rtol = {1, DEFAULT_RTOL_INVERSE},
                        .atol = {0, 1},
                        .ulps = {0, 1},
                        .by_rtol = tolerance.rtol || !(tolerance.ulps || tolerance.printed),
                        .by_ulps = tolerance.ulps != NULL,
                        .by_digits = tolerance.printed};
    if (tolerance.rtol)
        fmpq_set_mpq(&tests->rtol, tolerance.rtol);
    if (tolerance.atol)
        fmpq_set_mpq(&tests->atol, tolerance.atol);
    if (tolerance.ulps)
        fmpq_set_mpq(&tests->ulps, tolerance.ulps);
}

void criteria_clear(criteria *tests)
{
    fmpq_clear(&tests->rtol);
    fmpq_clear(&tests->atol);
    fmpq_clear(&tests->ulps);
}

void find_zero_scale(fmpq_t scale, const comparison *c)
{
    SCOPED(fmpq_clear) fmpq size = {0, 1};
    fmpq_zero(scale);
    for (long k = 0; k < exact_count(c); k++) {
        fmpq_abs(&size, matrix_item(c->exact, k));
        if (!fmpq_is_zero(&size) && !number_is_inf(&size) &&
            (fmpq_is_zero(scale) || fmpq_cmp(&size, scale) < 0))
            fmpq_set(scale, &size);
    }
    if (fmpq_cmp_si(scale, 1) > 0)
        fmpq_one(scale);
}

void error_scale(fmpq_t scale, const comparison *c, const fmpq_t exact)
{
    fmpq_abs(scale, fmpq_is_zero(exact) ? &c->zero_scale : exact);
}

void printing_error(fmpq_t error, const comparison *c, const cell *theirs)
{
    fmpq_zero(error);
    if (theirs->kind == CELL_DECIMAL)
        cell_half_unit(error, theirs);
    else if (theirs->kind == CELL_INTEGER && !c->has_decimals)
        decimal_get_bounded(error, &(decimal){{5}, bare_integer_exponent(&theirs->numerator) - 1});
}

bool both_are_inf(const cell *theirs, const fmpq_t exact)
{
    return theirs->kind == CELL_INFINITE && fmpz_sgn(&theirs->numerator) > 0 &&
           number_is_inf(exact);
}

/* Finite doubles, numbered in order from 0. */
static int64_t double_rank(double x)
{
    union {
        double value;
        int64_t bits;
    } magnitude = {fabs(x)};
    return x < 0 ? -magnitude.bits : magnitude.bits;
}

/* The steps from one nearest double to the other. For an exact 0, where doubles crowd without end,
 * each step is as long as at its scale. */
static double ulps_apart(const comparison *c, const fmpq_t theirs, const fmpq_t exact)
{
    if (fmpq_equal(theirs, exact))
        return 0;
    double x = number_double(theirs), y = number_double(exact);
    if (isinf(x) || isinf(y) || (fmpq_is_zero(exact) && fmpq_is_zero(&c->zero_scale)))
        return INFINITY;
    double scale = fmpq_is_zero(exact) ? number_double(&c->zero_scale) : 0;
    if (scale > 0)
        return ceil(fabs(x) / (scale - nextafter(scale, 0)));
    uint64_t i = (uint64_t)double_rank(x), j = (uint64_t)double_rank(y);
    return (double)(x > y ? i - j : j - i);
}

/* The largest k >= 0 with error <= 10^-k, for a positive error. */
static double whole_digits(const fmpq_t error)
{
    SCOPED(fmpz_clear) fmpz inverse = 0;
    fmpz_fdiv_q(&inverse, fmpq_denref(error), fmpq_numref(error));
    return fmpz_is_zero(&inverse) ? 0 : (double)fmpz_flog_ui(&inverse, 10);
}

static void measure(entry_verdict *v, const fmpq_t error, const fmpq_t scale)
{
    v->relative_error = fmpq_is_zero(error) ? 0 : INFINITY;
    v->correct_digits = fmpq_is_zero(error) ? INFINITY : 0;
    if (fmpq_is_zero(error) || fmpq_is_zero(scale))
        return;
    SCOPED(fmpq_clear) fmpq relative = {0, 1};
    fmpq_div(&relative, error, scale);
    v->relative_error = number_double(&relative);
    v->correct_digits = whole_digits(&relative);
}

static bool within_ulps(double ulps, const fmpq_t most)
{
    return ulps < 0x1p63 && fmpq_cmp_ui(most, (ulong)ulps) >= 0;
}

static entry_verdict judge_point(const comparison *c, const cell *theirs, const fmpq_t exact)
{
    const criteria *tests = c->tests;
    SCOPED(fmpq_clear) fmpq error = {0, 1}, scale = {0, 1}, allowed = {0, 1};
    cell_get_fmpq(&error, theirs);
    entry_verdict v = {.ulps = ulps_apart(c, &error, exact)};
    fmpq_sub(&error, &error, exact);
    fmpq_abs(&error, &error);
    error_scale(&scale, c, exact);
    measure(&v, &error, &scale);

    fmpq_sub(&error, &error, &tests->atol);
    v.passes = !tests->by_ulps || fmpq_sgn(&error) <= 0 || within_ulps(v.ulps, &tests->ulps);
    fmpq_mul(&allowed, &tests->rtol, &scale);
    v.passes &= !tests->by_rtol || fmpq_cmp(&error, &allowed) <= 0;
    if (tests->by_digits) {
        printing_error(&allowed, c, theirs);
        v.passes &= fmpq_cmp(&error, &allowed) <= 0;
    }
    return v;
}

/* The exact values that a cell passes for form an interval around it. So a verdict holds for all
 * within the radius if it holds at both ends, and a failed cell is not between them. */
static bool holds_within(const comparison *c, const cell *theirs, const fmpq_t center,
                         const fmpq_t radius, bool passes)
{
    SCOPED(fmpq_clear) fmpq low = {0, 1}, high = {0, 1}, x = {0, 1};
    fmpq_sub(&low, center, radius);
    fmpq_add(&high, center, radius);
    cell_get_fmpq(&x, theirs);
    return judge_point(c, theirs, &low).passes == passes &&
           judge_point(c, theirs, &high).passes == passes &&
           (passes || fmpq_cmp(&x, &low) < 0 || fmpq_cmp(&x, &high) > 0);
}

bool judge_entry(entry_verdict *v, const comparison *c, long k)
{
    const cell *theirs = c->theirs.cells + k;
    const fmpq *exact = matrix_item(c->exact, k);
    if (!cell_is_finite(theirs) || number_is_inf(exact)) {
        *v = both_are_inf(theirs, exact) ? (entry_verdict){true, 0, 0, INFINITY}
                                         : (entry_verdict){false, INFINITY, INFINITY, 0};
        return true;
    }
    *v = judge_point(c, theirs, exact);
    const fmpq *radius = c->radius ? matrix_item(c->radius, k) : NULL;
    return !radius || fmpq_is_zero(radius) || holds_within(c, theirs, exact, radius, v->passes);
}
