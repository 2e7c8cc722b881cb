/* Judging another program's numbers, entry by entry and in exact arithmetic. */
#include "regress/compare.h"

#include <math.h>

enum { DEFAULT_RTOL_INVERSE = 1000000000 };

typedef struct {
    fmpq_t rtol, atol, ulps;
    bool by_rtol, by_ulps, by_digits;
} criteria;

static void import_optional(fmpq_t x, mpq_srcptr given)
{
    fmpq_init(x);
    if (given)
        fmpq_set_mpq(x, given);
}

static void criteria_init(criteria *tests, emc_tolerance tolerance)
{
    import_optional(tests->rtol, tolerance.rtol);
    import_optional(tests->atol, tolerance.atol);
    import_optional(tests->ulps, tolerance.ulps);
    tests->by_ulps = tolerance.ulps != NULL;
    tests->by_digits = tolerance.printed;
    tests->by_rtol = tolerance.rtol || !(tests->by_ulps || tests->by_digits);
    if (!tolerance.rtol)
        fmpq_set_si(tests->rtol, 1, DEFAULT_RTOL_INVERSE);
}

static void criteria_clear(criteria *tests)
{
    fmpq_clear(tests->rtol);
    fmpq_clear(tests->atol);
    fmpq_clear(tests->ulps);
}

void error_scale(fmpq_t scale, const comparison *c, const fmpq_t exact)
{
    fmpq_abs(scale, fmpq_is_zero(exact) ? c->largest : exact);
}

void printing_error(fmpq_t error, const comparison *c, const cell *theirs)
{
    fmpq_zero(error);
    if (theirs->kind == CELL_DECIMAL || (theirs->kind == CELL_INTEGER && !c->has_decimals))
        cell_half_unit(error, theirs);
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
 * each step is as long as at the largest entry. */
static double ulps_apart(const comparison *c, const fmpq_t theirs, const fmpq_t exact)
{
    if (fmpq_equal(theirs, exact))
        return 0;
    double x = number_double(theirs), y = number_double(exact);
    if (isinf(x) || isinf(y))
        return INFINITY;
    double largest = fmpq_is_zero(exact) ? number_double(c->largest) : 0;
    if (largest > 0 && isfinite(largest))
        return ceil(fabs(x) / (largest - nextafter(largest, 0)));
    uint64_t i = (uint64_t)double_rank(x), j = (uint64_t)double_rank(y);
    return (double)(x > y ? i - j : j - i);
}

typedef struct {
    bool passes;
    double relative_error, ulps, correct_digits;
} entry_verdict;

/* The largest k >= 0 with error <= 10^-k, for a positive error. */
static double whole_digits(const fmpq_t error)
{
    fmpz_t inverse;
    fmpz_init(inverse);
    fmpz_fdiv_q(inverse, fmpq_denref(error), fmpq_numref(error));
    double digits = fmpz_is_zero(inverse) ? 0 : (double)fmpz_flog_ui(inverse, 10);
    fmpz_clear(inverse);
    return digits;
}

static void measure(entry_verdict *v, const fmpq_t error, const fmpq_t scale)
{
    v->relative_error = fmpq_is_zero(error) ? 0 : INFINITY;
    v->correct_digits = fmpq_is_zero(error) ? INFINITY : 0;
    if (fmpq_is_zero(error) || fmpq_is_zero(scale))
        return;
    fmpq_t relative;
    fmpq_init(relative);
    fmpq_div(relative, error, scale);
    v->relative_error = number_double(relative);
    v->correct_digits = whole_digits(relative);
    fmpq_clear(relative);
}

static bool within_ulps(double ulps, const fmpq_t most)
{
    return ulps < 0x1p63 && fmpq_cmp_ui(most, (ulong)ulps) >= 0;
}

static entry_verdict judge_finite(const comparison *c, const criteria *tests, const cell *theirs,
                                  const fmpq_t exact)
{
    fmpq_t error, scale, allowed;
    fmpq_init(error);
    fmpq_init(scale);
    fmpq_init(allowed);
    cell_get_fmpq(error, theirs);
    entry_verdict v = {.ulps = ulps_apart(c, error, exact)};
    fmpq_sub(error, error, exact);
    fmpq_abs(error, error);
    error_scale(scale, c, exact);
    measure(&v, error, scale);

    fmpq_sub(error, error, tests->atol);
    v.passes = !tests->by_ulps || fmpq_sgn(error) <= 0 || within_ulps(v.ulps, tests->ulps);
    fmpq_mul(allowed, tests->rtol, scale);
    v.passes &= !tests->by_rtol || fmpq_cmp(error, allowed) <= 0;
    if (tests->by_digits) {
        printing_error(allowed, c, theirs);
        v.passes &= fmpq_cmp(error, allowed) <= 0;
    }
    fmpq_clear(allowed);
    fmpq_clear(scale);
    fmpq_clear(error);
    return v;
}

static entry_verdict judge(const comparison *c, const criteria *tests, const cell *theirs,
                           const fmpq_t exact)
{
    if (cell_is_finite(theirs) && !number_is_inf(exact))
        return judge_finite(c, tests, theirs, exact);
    if (theirs->kind == CELL_INFINITE && fmpz_sgn(&theirs->numerator) > 0 && number_is_inf(exact))
        return (entry_verdict){true, 0, 0, INFINITY};
    return (entry_verdict){false, INFINITY, INFINITY, 0};
}

/* The exact values that a cell passes for form an interval around it. So a verdict holds for all
 * within the radius if it holds at both ends, and a failed cell is not between them. */
static bool is_decided(const comparison *c, const criteria *tests, const cell *theirs,
                       const fmpq_t center, const fmpq_t radius, bool passes)
{
    if (fmpq_is_zero(radius) || !cell_is_finite(theirs) || number_is_inf(center))
        return true;
    fmpq_t low, high, x;
    fmpq_init(low);
    fmpq_init(high);
    fmpq_init(x);
    fmpq_sub(low, center, radius);
    fmpq_add(high, center, radius);
    cell_get_fmpq(x, theirs);
    bool decided = judge(c, tests, theirs, low).passes == passes &&
                   judge(c, tests, theirs, high).passes == passes &&
                   (passes || fmpq_cmp(x, low) < 0 || fmpq_cmp(x, high) > 0);
    fmpq_clear(x);
    fmpq_clear(high);
    fmpq_clear(low);
    return decided;
}

static void set_worst(emc_comparison *result, const comparison *c, long k, entry_verdict v)
{
    result->worst.row = k / emc_mat_columns(c->exact);
    result->worst.column = k % emc_mat_columns(c->exact);
    result->worst.line = c->theirs.cells[k].line;
    result->worst.relative_error = v.relative_error;
    snprintf(result->worst.theirs, sizeof result->worst.theirs, "%s",
             cell_brief(c->theirs.cells + k).text);
}

/* A failure is worse than any pass. Digits still tell errors apart where doubles underflow. */
static bool is_worse(entry_verdict v, entry_verdict than)
{
    if (v.passes != than.passes)
        return !v.passes;
    return v.relative_error > than.relative_error || v.correct_digits < than.correct_digits;
}

static emc_status judge_entries(emc_comparison *result, const comparison *c, const emc_mat *radius,
                                const criteria *tests, emc_context *ctx)
{
    entry_verdict worst = {true, 0, 0, INFINITY};
    long worst_at = 0;
    result->correct_digits = INFINITY;
    for (long k = 0; k < exact_count(c); k++) {
        const cell *theirs = c->theirs.cells + k;
        const fmpq *exact = matrix_item(c->exact, k);
        entry_verdict v = judge(c, tests, theirs, exact);
        if (radius && !is_decided(c, tests, theirs, exact, matrix_item(radius, k), v.passes)) {
            context_set_invalid(ctx, "the expression is rounded too coarsely to judge %s",
                                cell_brief(theirs).text);
            context_hint(ctx, "ask for more digits, such as digits=30");
            return EMC_INVALID;
        }
        result->mismatches += !v.passes;
        result->relative_error = fmax(result->relative_error, v.relative_error);
        result->ulps = fmax(result->ulps, v.ulps);
        result->correct_digits = fmin(result->correct_digits, v.correct_digits);
        if (is_worse(v, worst)) {
            worst = v;
            worst_at = k;
        }
    }
    set_worst(result, c, worst_at, worst);
    result->agrees = result->mismatches == 0;
    return EMC_OK;
}

static void survey(comparison *c)
{
    fmpq_t size;
    fmpq_init(size);
    for (long k = 0; k < exact_count(c); k++) {
        fmpq_abs(size, matrix_item(c->exact, k));
        if (!number_is_inf(size) && fmpq_cmp(size, c->largest) > 0)
            fmpq_set(c->largest, size);
    }
    for (long k = 0; k < their_count(c); k++)
        c->has_decimals |= c->theirs.cells[k].kind == CELL_DECIMAL;
    fmpq_clear(size);
}

static bool has_same_shape(const comparison *c)
{
    long rows = emc_mat_rows(c->exact), columns = emc_mat_columns(c->exact);
    if (is_list_shape(rows, columns) && is_list_shape(c->theirs.rows, c->theirs.columns))
        return exact_count(c) == their_count(c);
    return rows == c->theirs.rows && columns == c->theirs.columns;
}

static emc_status check_request(emc_context *ctx, const emc_mat *exact, const emc_mat *radius,
                                emc_tolerance tolerance)
{
    const mpq_srcptr given[] = {tolerance.rtol, tolerance.atol, tolerance.ulps};
    for (int i = 0; i < 3; i++)
        if (given[i] && mpq_sgn(given[i]) < 0)
            return fail(ctx, "a tolerance cannot be negative");
    if (emc_mat_rows(exact) == 0 || emc_mat_columns(exact) == 0)
        return fail(ctx, "the exact value holds no numbers to compare");
    if (radius && (emc_mat_rows(radius) != emc_mat_rows(exact) ||
                   emc_mat_columns(radius) != emc_mat_columns(exact)))
        return fail(ctx, "the radii must have the shape of the exact value");
    return radius ? require_finite_matrix(ctx, radius, "the radii") : EMC_OK;
}

emc_status emc_compare(emc_comparison *result, const emc_mat *exact, const emc_mat *radius,
                       const char *path, emc_tolerance tolerance, emc_context *ctx)
{
    comparison c = {.exact = exact};
    emc_status status = check_request(ctx, exact, radius, tolerance);
    if (status == EMC_OK)
        status = data_table_read(&c.theirs, path, ctx);
    if (status != EMC_OK)
        return status;
    data_table_expect(&c.theirs, exact_count(&c), path, ctx);
    criteria tests;
    criteria_init(&tests, tolerance);
    fmpq_init(c.largest);
    survey(&c);
    emc_comparison found = {
        .same_shape = has_same_shape(&c), .rows = c.theirs.rows, .columns = c.theirs.columns};
    if (found.same_shape)
        status = judge_entries(&found, &c, radius, &tests, ctx);
    if (status == EMC_OK && !found.agrees)
        find_slips(&found, &c, tests.by_digits);
    if (status == EMC_OK)
        *result = found;
    fmpq_clear(c.largest);
    criteria_clear(&tests);
    data_table_clear(&c.theirs);
    return status;
}
