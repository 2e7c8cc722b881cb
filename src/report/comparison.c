/* The report of `compare`. */
#include "report/number.h"
#include "report/regress.h"

#include <math.h>

enum { EXACT_DIGITS = 17 };

static const struct {
    emc_slip slip;
    const char *name, *words;
} slips[] = {
    {EMC_SLIP_FEW_DIGITS, "too_few_digits",
     "printed to too few digits; those printed are right, so print 17 or use --printed"},
    {EMC_SLIP_MANY_DIGITS, "too_many_digits",
     "printed to more digits than a double holds; use --ulps or --rtol"},
    {EMC_SLIP_TRANSPOSED, "transposed", "the matrix is transposed"},
    {EMC_SLIP_REVERSED, "reversed", "the list is in reverse order"},
    {EMC_SLIP_LAG_AHEAD, "lag_ahead", "shifted by one lag: their entry k is exact entry k + 1"},
    {EMC_SLIP_LAG_BEHIND, "lag_behind", "shifted by one lag: their entry k + 1 is exact entry k"},
    {EMC_SLIP_FACTOR, "factor", "off by a constant factor: theirs is the exact value times "},
};

static const char *const matching_names[] = {
    [EMC_MATCHED_BY_NAME] = "name", [EMC_MATCHED_BY_POSITION] = "position"};

/* Of the whole file: by position if either its rows or its columns were, in spite of names. */
static emc_matching overall_matching(const emc_comparison *result)
{
    return FLINT_MAX(result->row_matching, result->column_matching);
}

static void add_matching(text_buffer *text, const emc_comparison *result)
{
    emc_matching rows = result->row_matching, columns = result->column_matching;
    if (!rows && !columns)
        return;
    text_add(text, "  matched         ");
    if (rows && columns && rows != columns)
        text_printf(text, "rows by %s, columns by %s", matching_names[rows],
                    matching_names[columns]);
    else
        text_printf(text, "by %s", matching_names[overall_matching(result)]);
    if (overall_matching(result) == EMC_MATCHED_BY_POSITION)
        text_add(text, ", as their names are not known to be the value's states");
    text_add_char(text, '\n');
}

static void add_shape(text_buffer *text, long rows, long columns)
{
    if (rows == 1 && columns == 1)
        text_add(text, "one number");
    else if (rows == 1 || columns == 1)
        text_printf(text, "a list of %ld", rows * columns);
    else
        text_printf(text, "a %ld by %ld matrix", rows, columns);
}

static void add_summary(text_buffer *text, const emc_comparison *result, const emc_mat *exact,
                        const char *criterion)
{
    long count = result->rows * result->columns;
    if (!result->same_shape) {
        text_add(text, "wrong shape: theirs is ");
        add_shape(text, result->rows, result->columns);
        text_add(text, ", but the exact value is ");
        add_shape(text, emc_mat_rows(exact), emc_mat_columns(exact));
    } else if (count == 1) {
        text_printf(text, "the number %s (%s)", result->agrees ? "agrees" : "differs", criterion);
    } else if (result->agrees) {
        text_printf(text, "all %ld numbers agree (%s)", count, criterion);
    } else {
        text_printf(text, "%ld of %ld numbers differ%s (%s)", result->mismatches, count,
                    result->mismatches == 1 ? "s" : "", criterion);
    }
    text_add_char(text, '\n');
}

/* With as many digits as it takes to see where theirs goes wrong. */
static void add_exact(text_buffer *text, const fmpq_t x, const report_style *style)
{
    report_style brief_style = *style, long_style = *style;
    brief_style.shorten = true;
    long_style.digits = EXACT_DIGITS;
    report_number_briefly(text, x, &brief_style);
    if (style->digits > 0 || number_is_inf(x) || fmpz_is_one(fmpq_denref(x)))
        return;
    text_buffer digits = {0};
    bool is_short = report_decimal(&digits, x, style);
    digits.length = is_short ? digits.length : 0;
    bool is_equal = is_short || report_decimal(&digits, x, &long_style);
    text_printf(text, " %s %s", is_equal ? "=" : "≈", text_view(&digits));
    text_clear(&digits);
}

static void add_measures(text_buffer *text, const emc_comparison *result, const emc_mat *exact,
                         int rank, const report_style *style)
{
    if (isinf(result->correct_digits)) {
        text_add(text, "  correct digits  all\n");
        return;
    }
    text_printf(text, "  correct digits  %.0f\n", result->correct_digits);
    text_printf(text, "  relative error  %s\n", figure_brief(result->relative_error, 3).text);
    text_printf(text, "  ulps            %s\n", figure_brief(result->ulps, 3).text);
    if (rank > 0) {
        text_add(text, "  worst entry     ");
        if (rank == 2)
            text_printf(text, "[%ld]", result->worst.row);
        text_printf(text, "[%ld], on line %ld\n", result->worst.column, result->worst.line);
    }
    text_printf(text, "  theirs          %s\n  exact           ", result->worst.theirs);
    add_exact(text, mat_entry(exact, result->worst.row, result->worst.column), style);
    text_add_char(text, '\n');
}

static json_t *measures_json(const emc_comparison *result, const emc_mat *exact, int rank,
                             const report_style *style)
{
    json_t *index = json_array();
    if (rank == 2)
        json_array_append_new(index, json_from_count(result->worst.row));
    if (rank > 0)
        json_array_append_new(index, json_from_count(result->worst.column));
    json_t *worst = json_pack(
        "{so so ss so so}", "index", index, "line", json_from_count(result->worst.line), "theirs",
        result->worst.theirs, "exact",
        json_from_number(mat_entry(exact, result->worst.row, result->worst.column), style),
        "relative_error", json_from_figure(result->worst.relative_error, 6));
    return json_pack("{so so so so so}", "mismatches", json_from_count(result->mismatches),
                     "correct_digits", json_from_figure(result->correct_digits, 6),
                     "relative_error", json_from_figure(result->relative_error, 6), "ulps",
                     json_from_figure(result->ulps, 6), "worst", worst);
}

static json_t *comparison_json(const emc_comparison *result, const emc_mat *exact, int rank,
                               const char *criterion, const report_style *style)
{
    json_t *causes = json_array();
    for (size_t k = 0; k < sizeof slips / sizeof *slips; k++)
        if (result->slips & slips[k].slip)
            json_array_append_new(causes, json_string(slips[k].name));
    json_t *report = json_pack("{ss so s[oo] sb so}", "status", result->agrees ? "pass" : "fail",
                               "criterion", json_from_text(criterion), "shape",
                               json_from_count(result->rows), json_from_count(result->columns),
                               "same_shape", result->same_shape, "causes", causes);
    if (result->slips & EMC_SLIP_FACTOR)
        json_object_set_new(report, "factor", json_string(result->factor));
    if (overall_matching(result))
        json_object_set_new(report, "matched_by",
                            json_string(matching_names[overall_matching(result)]));
    if (result->same_shape)
        json_object_update_new(report, measures_json(result, exact, rank, style));
    return report;
}

void report_comparison(text_buffer *text, const emc_comparison *result, const emc_mat *exact,
                       int rank, const char *criterion, const report_style *style)
{
    if (style->format == FORMAT_JSON) {
        text_take_json(text, comparison_json(result, exact, rank, criterion, style));
        text_add_char(text, '\n');
        return;
    }
    text_add_verdict(text, result->agrees, style);
    add_summary(text, result, exact, criterion);
    add_matching(text, result);
    if (result->same_shape)
        add_measures(text, result, exact, rank, style);
    const char *lead = "likely cause";
    for (size_t k = 0; k < sizeof slips / sizeof *slips; k++)
        if (result->slips & slips[k].slip) {
            text_printf(text, "  %-14s  %s%s\n", lead, slips[k].words,
                        slips[k].slip == EMC_SLIP_FACTOR ? result->factor : "");
            lead = "or";
        }
}
