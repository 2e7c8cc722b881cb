/* Judging one of their numbers. All the arithmetic that a verdict rests on is here. */
#include "regress/compare.h"

#include "regress/rough.h"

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

/* Gives 0 for a doubtful zero, and then sets the flag. */
static emc_status rough_or_zero(scalar *rough, bool *is_doubtful, scalar x, emc_context *ctx)
{
    emc_status status = rough_fraction(rough, x, ctx);
    if (!is_undecided(ctx, status) || scalar_plainly_unequal(x, SCALAR_ZERO))
        return status;
    scalar_clear(rough);
    *is_doubtful = true;
    return EMC_OK;
}

emc_status survey_exact(comparison *c, emc_context *ctx)
{
    long columns = emc_mat_columns(c->exact);
    bool has_zero = false;
    c->rough = emc_mat_new(emc_mat_rows(c->exact), columns);
    for (long k = 0; k < exact_count(c); k++) {
        scalar *rough = mat_at(c->rough, k / columns, k % columns);
        TRY(rough_or_zero(rough, &c->has_doubtful_zero, matrix_scalar(c->exact, k), ctx));
        has_zero |= scalar_is_zero(*rough);
    }
    SCALAR(size);
    scalar *least = &c->zero_scale;
    for (long k = 0; has_zero && !c->has_doubtful_zero && k < exact_count(c); k++) {
        scalar rough = matrix_scalar(c->rough, k);
        if (scalar_is_zero(rough) || scalar_is_infinite(rough))
            continue;
        scalar_mul_si(&size, matrix_scalar(c->exact, k), fmpq_sgn(&rough.fraction));
        TRY(scalar_min(least, scalar_is_zero(*least) ? SCALAR_ONE : *least, size, ctx));
    }
    return rough_fraction(&c->rough_zero_scale, *least, ctx);
}

void rough_scale(fmpq_t scale, const comparison *c, const fmpq_t rough)
{
    fmpq_abs(scale, fmpq_is_zero(rough) ? &c->rough_zero_scale.fraction : rough);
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
           fraction_is_inf(exact);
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

/* A finite exact value, with what an error in it is relative to. */
typedef struct {
    scalar exact, scale;
    const fmpq *rough;
} target;

/* The steps from one nearest double to the other. For an exact 0, where doubles crowd without end,
 * each step is as long as at its scale. */
static emc_status count_ulps(double *ulps, const fmpq_t theirs, target t, emc_context *ctx)
{
    bool is_zero = fmpq_is_zero(t.rough);
    double x = fraction_double(theirs), y;
    TRY(scalar_double(&y, is_zero ? t.scale : t.exact, ctx));
    uint64_t i = (uint64_t)double_rank(x), j = (uint64_t)double_rank(y);
    if (isinf(x) || isinf(y) || scalar_is_zero(t.scale))
        *ulps = INFINITY;
    else if (is_zero && y > 0)
        *ulps = ceil(fabs(x) / (y - nextafter(y, 0)));
    else
        *ulps = (double)(x > y ? i - j : j - i);
    return EMC_OK;
}

/* The largest k >= 0 with error <= 10^-k, for a positive error. */
static double whole_digits(const fmpq_t error)
{
    SCOPED(fmpz_clear) fmpz inverse = 0;
    fmpz_fdiv_q(&inverse, fmpq_denref(error), fmpq_numref(error));
    return fmpz_is_zero(&inverse) ? 0 : (double)fmpz_flog_ui(&inverse, 10);
}

/* An error too small to be told from 0 is reported as none. */
static emc_status measure(entry_verdict *v, const fmpq_t theirs, scalar error, target t,
                          emc_context *ctx)
{
    SCALAR(relative);
    bool has_scale = !scalar_is_zero(t.scale), is_doubtful = false;
    scalar_div(&relative, error, has_scale ? t.scale : SCALAR_ONE);
    TRY(rough_or_zero(&relative, &is_doubtful, relative, ctx));
    if (scalar_is_zero(relative)) {
        *v = (entry_verdict){.correct_digits = INFINITY};
        return EMC_OK;
    }
    v->relative_error = has_scale ? fraction_double(&relative.fraction) : INFINITY;
    v->correct_digits = has_scale ? whole_digits(&relative.fraction) : 0;
    return count_ulps(&v->ulps, theirs, t, ctx);
}

static bool within_ulps(double ulps, const fmpq_t most)
{
    return ulps < 0x1p63 && fmpq_cmp_ui(most, (ulong)ulps) >= 0;
}

/* Fails an entry that has passed so far, if its error is more than `allowed` and --atol. */
static emc_status require_error(bool *passes, const comparison *c, scalar error, scalar allowed,
                                emc_context *ctx)
{
    SCALAR(most);
    int order = 1;
    scalar_add(&most, allowed, scalar_of_fraction(&c->tests->atol));
    if (*passes)
        TRY(scalar_compare(&order, error, most, ctx));
    *passes = order <= 0;
    return EMC_OK;
}

static emc_status judge_point(entry_verdict *v, const comparison *c, const cell *theirs, target t,
                              emc_context *ctx)
{
    const criteria *tests = c->tests;
    SCALAR(x);
    SCALAR(error);
    SCALAR(allowed);
    cell_get_fmpq(&x.fraction, theirs);
    scalar_sub(&error, x, t.exact);
    TRY(scalar_function(&error, REAL_ABS, error, ctx));
    TRY(measure(v, &x.fraction, error, t, ctx));
    v->passes = true;
    if (tests->by_digits) {
        printing_error(&allowed.fraction, c, theirs);
        TRY(require_error(&v->passes, c, error, allowed, ctx));
    }
    if (tests->by_rtol) {
        scalar_mul(&allowed, scalar_of_fraction(&tests->rtol), t.scale);
        TRY(require_error(&v->passes, c, error, allowed, ctx));
    }
    if (tests->by_ulps && (scalar_is_zero(t.scale) || !within_ulps(v->ulps, &tests->ulps)))
        TRY(require_error(&v->passes, c, error, SCALAR_ZERO, ctx));
    return EMC_OK;
}

static emc_status judge_against(entry_verdict *v, const comparison *c, const cell *theirs,
                                scalar exact, const fmpq_t rough, emc_context *ctx)
{
    SCALAR(size);
    scalar_mul_si(&size, exact, fmpq_sgn(rough));
    bool is_zero = fmpq_is_zero(rough);
    TRY(judge_point(v, c, theirs, (target){exact, is_zero ? c->zero_scale : size, rough}, ctx));
    if (v->passes || !is_zero || !c->has_doubtful_zero)
        return EMC_OK;

    /* The scale is anywhere from 0 to 1, so a failure must stand at both ends. */
    entry_verdict lenient;
    TRY(judge_point(&lenient, c, theirs, (target){exact, SCALAR_ONE, rough}, ctx));
    if (!lenient.passes)
        return EMC_OK;
    context_set_invalid(ctx, "undecided: an exact entry can be neither told from 0 nor proved 0");
    return mark_fixed_limit(ctx);
}

/* The exact values that a cell passes for form an interval around it. So a verdict holds for all
 * within the radius if it holds at both ends, and a failed cell is not between them. */
static emc_status require_verdict_within(const comparison *c, long k, bool passes, emc_context *ctx)
{
    const cell *theirs = c->theirs.cells + k;
    SCALAR(x);
    SCALAR(end);
    cell_get_fmpq(&x.fraction, theirs);
    for (int side = -1; side <= 1; side += 2) {
        entry_verdict there;
        scalar_mul_si(&end, matrix_scalar(c->radius, k), side);
        scalar_add(&end, end, matrix_scalar(c->exact, k));
        TRY(judge_against(&there, c, theirs, end, &end.fraction, ctx));
        bool is_between = side * fmpq_cmp(&x.fraction, matrix_item(c->exact, k)) >= 0 &&
                          side * fmpq_cmp(&x.fraction, &end.fraction) <= 0;
        if (there.passes != passes || (!passes && is_between))
            return fail(ctx, "the exact value is rounded too coarsely to judge %s",
                        cell_brief(theirs).text);
    }
    return EMC_OK;
}

emc_status judge_entry(entry_verdict *v, const comparison *c, long k, emc_context *ctx)
{
    const cell *theirs = c->theirs.cells + k;
    const fmpq *rough = matrix_item(c->rough, k);
    if (!cell_is_finite(theirs) || fraction_is_inf(rough)) {
        *v = both_are_inf(theirs, rough) ? (entry_verdict){true, 0, 0, INFINITY}
                                         : (entry_verdict){false, INFINITY, INFINITY, 0};
        return EMC_OK;
    }
    emc_status status = judge_against(v, c, theirs, matrix_scalar(c->exact, k), rough, ctx);
    if (is_undecided(ctx, status))
        context_hint(ctx, "some room for their %s, such as --atol 1e-12, would decide it",
                     cell_brief(theirs).text);
    TRY(status);
    if (!c->radius || fmpq_is_zero(matrix_item(c->radius, k)))
        return EMC_OK;
    return require_verdict_within(c, k, v->passes, ctx);
}
