/* Judging another program's numbers, entry by entry and in exact arithmetic. */
#include "regress/compare.h"

#include "formats/text/source.h"
#include "label/label.h"

#include <math.h>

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

static emc_status judge_entries(emc_comparison *result, const comparison *c, emc_context *ctx)
{
    entry_verdict worst = {true, 0, 0, INFINITY};
    long worst_at = 0;
    result->correct_digits = INFINITY;
    for (long k = 0; k < exact_count(c); k++) {
        entry_verdict v;
        TRY(judge_entry(&v, c, k, ctx));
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

static bool has_same_shape(const comparison *c)
{
    long rows = emc_mat_rows(c->exact), columns = emc_mat_columns(c->exact);
    if (is_list_shape(rows, columns) && is_list_shape(c->theirs.rows, c->theirs.columns))
        return exact_count(c) == their_count(c);
    return rows == c->theirs.rows && columns == c->theirs.columns;
}

static emc_status check_states(emc_context *ctx, const emc_label *states, long count)
{
    if (states && (label_kind(states) != EMC_LABEL_TUPLE || !label_is_plain(states) ||
                   tuple_length(states) != count))
        return fail(ctx, "the states must be a list of %ld labels, one for each row or column",
                    count);
    return EMC_OK;
}

static emc_status check_request(emc_context *ctx, const emc_reference *exact,
                                emc_tolerance tolerance)
{
    const mpq_srcptr given[] = {tolerance.rtol, tolerance.atol, tolerance.ulps};
    for (int i = 0; i < 3; i++)
        if (given[i] && (mpq_sgn(given[i]) < 0 || mpz_sgn(mpq_denref(given[i])) <= 0))
            return fail(ctx, "a tolerance cannot be negative or infinite");
    long rows = emc_mat_rows(exact->value), columns = emc_mat_columns(exact->value);
    if (rows == 0 || columns == 0)
        return fail(ctx, "the exact value holds no numbers to compare");
    TRY(check_states(ctx, exact->row_states, rows));
    TRY(check_states(ctx, exact->column_states, columns));
    if (!exact->radius)
        return EMC_OK;
    if (emc_mat_rows(exact->radius) != rows || emc_mat_columns(exact->radius) != columns)
        return fail(ctx, "the radii must have the shape of the exact value");
    for (long k = 0; k < rows * columns; k++) {
        if (scalar_is_real(matrix_scalar(exact->value, k)) ||
            scalar_is_real(matrix_scalar(exact->radius, k)))
            return fail(ctx, "radii, and the values that they go with, must be fractions");
        if (fmpq_sgn(matrix_item(exact->radius, k)) < 0)
            return fail(ctx, "a radius cannot be negative");
    }
    return require_finite_matrix(ctx, exact->radius, "the radii");
}

static void comparison_clear(comparison *c)
{
    scalar_clear(&c->zero_scale);
    scalar_clear(&c->rough_zero_scale);
    emc_mat_release(c->rough);
    data_table_clear(&c->theirs);
}

emc_status emc_compare_reference(emc_comparison *result, emc_reference exact, const char *path,
                                 emc_tolerance tolerance, emc_context *ctx)
{
    if (!result || !exact.value || !path)
        return fail(ctx, "the result, the exact value and the path cannot be NULL");
    TRY(check_request(ctx, &exact, tolerance));
    SCOPED(criteria_clear) criteria tests;
    criteria_init(&tests, tolerance);
    SCOPED(comparison_clear)
    comparison c = {exact.value, exact.radius, .tests = &tests, .zero_scale = SCALAR_ZERO,
                    .rough_zero_scale = SCALAR_ZERO};
    TRY(data_table_read(&c.theirs, path, ctx));
    find_integer_names(&c, &exact, data_file_name(path), ctx);
    TRY(survey_exact(&c, ctx));
    for (long k = 0; k < their_count(&c); k++)
        c.has_decimals |= c.theirs.cells[k].kind == CELL_DECIMAL;

    emc_comparison found = {
        .same_shape = has_same_shape(&c), .rows = c.theirs.rows, .columns = c.theirs.columns};
    if (found.same_shape) {
        match_names(&found, &c, &exact);
        TRY(judge_entries(&found, &c, ctx));
    }
    if (!found.agrees)
        find_slips(&found, &c);
    *result = found;
    return EMC_OK;
}

emc_status emc_compare(emc_comparison *result, const emc_mat *exact, const emc_mat *radius,
                       const char *path, emc_tolerance tolerance, emc_context *ctx)
{
    return emc_compare_reference(result, (emc_reference){.value = exact, .radius = radius}, path,
                                 tolerance, ctx);
}
