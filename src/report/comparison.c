/* The report of `compare`. */
#include "report/reports.h"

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

static void add_shape(document *d, const char *lead, long rows, long columns)
{
    if (rows == 1 && columns == 1)
        doc_printf(d, "%s one number", lead);
    else if (rows == 1 || columns == 1)
        doc_printf(d, "%s a list of %ld", lead, rows * columns);
    else
        doc_printf(d, "%s a %ld by %ld matrix", lead, rows, columns);
}

static void add_summary(document *d, const emc_comparison *result, const emc_mat *exact,
                        const char *criterion)
{
    long count = result->rows * result->columns;
    doc_verdict(d, result->agrees);
    doc_text(d, "criterion", criterion);
    doc_list(d, "shape");
    doc_count(d, NULL, result->rows);
    doc_count(d, NULL, result->columns);
    doc_close(d);
    doc_truth(d, "same_shape", result->same_shape);
    if (!result->same_shape) {
        add_shape(d, "wrong shape: theirs is", result->rows, result->columns);
        add_shape(d, ", but the exact value is", emc_mat_rows(exact), emc_mat_columns(exact));
    } else if (count == 1) {
        doc_printf(d, "the number %s (%s)", result->agrees ? "agrees" : "differs", criterion);
    } else if (result->agrees) {
        doc_printf(d, "all %ld numbers agree (%s)", count, criterion);
    } else {
        doc_printf(d, "%ld of %ld numbers differ%s (%s)", result->mismatches, count,
                   result->mismatches == 1 ? "s" : "", criterion);
    }
    doc_printf(d, "\n");
}

/* The whole file went by position if either its rows or its columns did, in spite of names. */
static void add_matching(document *d, emc_matching rows, emc_matching columns)
{
    static const char *const names[] = {
        [EMC_MATCHED_BY_NAME] = "name", [EMC_MATCHED_BY_POSITION] = "position"};
    emc_matching overall = FLINT_MAX(rows, columns);
    if (!overall)
        return;
    doc_text(d, "matched_by", names[overall]);
    if (rows && columns && rows != columns)
        doc_printf(d, "  matched         rows by %s, columns by %s", names[rows], names[columns]);
    else
        doc_printf(d, "  matched         by %s", names[overall]);
    if (overall == EMC_MATCHED_BY_POSITION)
        doc_printf(d, ", as their names are not known to be the value's states");
    doc_printf(d, "\n");
}

/* With as many digits as it takes to see where theirs goes wrong. */
static void add_exact(text_buffer *text, const fmpq_t x, report_style style)
{
    style.shorten = true;
    if (scalar_is_real(scalar_of_fraction(x)) && style.digits == 0) {
        report_number(text, x, style_with(style, NUMBER_RELATION, EXACT_DIGITS));
        return;
    }
    report_number(text, x, style_with(style, NUMBER_BRIEF, style.digits));
    if (style.digits > 0 || fraction_is_inf(x) || fmpz_is_one(fmpq_denref(x)))
        return;
    text_add_char(text, ' ');
    long start = text->length;
    report_number(text, x, style_with(style, NUMBER_RELATION, 0));
    if (text->bytes[start] != '=') {
        text->length = start;
        report_number(text, x, style_with(style, NUMBER_RELATION, EXACT_DIGITS));
    }
}

static void add_measures(document *d, const emc_comparison *result, const emc_mat *exact, int rank)
{
    const fmpq *x = mat_entry(exact, result->worst.row, result->worst.column);
    doc_count(d, "mismatches", result->mismatches);
    doc_figure(d, "correct_digits", result->correct_digits, 6);
    doc_figure(d, "relative_error", result->relative_error, 6);
    doc_figure(d, "ulps", result->ulps, 6);
    doc_record(d, "worst");
    doc_list(d, "index");
    for (int axis = 2 - rank; axis < 2; axis++)
        doc_count(d, NULL, axis == 0 ? result->worst.row : result->worst.column);
    doc_close(d);
    doc_count(d, "line", result->worst.line);
    doc_text(d, "theirs", result->worst.theirs);
    doc_number(d, "exact", x);
    doc_figure(d, "relative_error", result->worst.relative_error, 6);
    doc_close(d);
    if (!doc_is_page(d) || isinf(result->correct_digits)) {
        doc_printf(d, "  correct digits  all\n");
        return;
    }
    doc_printf(d, "  correct digits  %.0f\n", result->correct_digits);
    doc_printf(d, "  relative error  %s\n", figure_brief(result->relative_error, 3).text);
    doc_printf(d, "  ulps            %s\n", figure_brief(result->ulps, 3).text);
    if (rank > 0) {
        doc_printf(d, rank == 2 ? "  worst entry     [%ld]" : "  worst entry     ",
                   result->worst.row);
        doc_printf(d, "[%ld], on line %ld\n", result->worst.column, result->worst.line);
    }
    doc_printf(d, "  theirs          %s\n  exact           ", result->worst.theirs);
    add_exact(d->out, x, d->style);
    doc_printf(d, "\n");
}

static void add_causes(document *d, const emc_comparison *result)
{
    const char *lead = "likely cause";
    doc_list(d, "causes");
    for (size_t k = 0; k < sizeof slips / sizeof *slips; k++) {
        if (result->slips & slips[k].slip) {
            doc_text(d, NULL, slips[k].name);
            doc_printf(d, "  %-14s  %s%s\n", lead, slips[k].words,
                       slips[k].slip == EMC_SLIP_FACTOR ? result->factor : "");
            lead = "or";
        }
    }
    doc_close(d);
    if (result->slips & EMC_SLIP_FACTOR)
        doc_text(d, "factor", result->factor);
}

/* JSON has the causes before the measures, and a page after them. */
void report_comparison(document *d, const emc_comparison *result, const emc_mat *exact, int rank,
                       const char *criterion)
{
    add_summary(d, result, exact, criterion);
    if (!doc_is_page(d))
        add_causes(d, result);
    add_matching(d, result->row_matching, result->column_matching);
    if (result->same_shape)
        add_measures(d, result, exact, rank);
    if (doc_is_page(d))
        add_causes(d, result);
}
