/* Why a file's rows do not sum to 1, and the way out. Doubles are enough to choose a hint. */
#include "formats/decimals/stochastic.h"

#include "base/memory.h"
#include "label/label.h"

#include <math.h>

#define NORMALIZE "normalize=true (--normalize)"

typedef enum { SUMS_OFF, SUMS_ROUNDED, SUMS_ONE } sum_quality;

/* How near to 1 all the rows, or all the columns, come: within noise, or within what rounding to
 * the printed digits explains. *first_off is the first that is further off, if one is. */
static sum_quality judge_sums(long *first_off, const grid *g, bool of_columns)
{
    OWNED(deallocate) double *sum = allocate(2 * g->rows, sizeof(double));
    double *slack = sum + g->rows;
    for (const cell *c = g->cells; c < g->cells + g->count; c++) {
        long k = of_columns ? c->column : c->row;
        sum[k] += cell_approximate(c);
        if (c->kind == CELL_DECIMAL && c->numerator != 0)
            slack[k] += 0.5 * pow(10, -(double)rounded_places(c, g->seen.printed));
    }
    sum_quality worst = SUMS_ONE;
    for (long k = 0; k < g->rows && worst != SUMS_OFF; k++) {
        double error = fabs(sum[k] - 1) - 1e-12;
        sum_quality quality = error <= 0 ? SUMS_ONE : error <= slack[k] ? SUMS_ROUNDED : SUMS_OFF;
        worst = FLINT_MIN(worst, quality);
        if (quality == SUMS_OFF && first_off)
            *first_off = k;
    }
    return worst;
}

/* A sum of decimals is shown as one. */
static brief sum_brief(const integer_row *row, precision printed)
{
    SCOPED(fmpq_clear) fmpq sum = {0, 1};
    fmpq_set_fmpz_frac(&sum, row->sum, row->denominator);
    text_buffer text = {0};
    if (printed.places == 0 || fmpz_is_one(fmpq_denref(&sum))) {
        text_add_fraction(&text, &sum);
    } else {
        SCOPED(decimal_clear) decimal d = {0};
        decimal_round_at(&d, &sum, -FLINT_MAX(printed.places, 20));
        d.exponent += fmpz_remove(d.significand, d.significand, (fmpz_t){10});
        text_add_decimal(&text, &d);
    }
    return text_take_brief(&text);
}

static void hint_way_out(sum_quality rows, bool transposed, const emc_load_options *options,
                         const grid *g, emc_context *ctx)
{
    if (transposed)
        context_hint(ctx, options->columns ? "leave out columns=true (--columns)"
                                           : "read it transposed, with columns=true (--columns)");
    else if (rows != SUMS_OFF && options->decimals == EMC_DECIMALS_EXACT)
        context_hint(ctx, "leave out decimals=\"exact\" (--decimals exact), or use " NORMALIZE);
    else if (rows != SUMS_OFF && options->decimals == EMC_DECIMALS_AUTO)
        context_hint(ctx, "write more digits or fractions; or use decimals=\"nearest\" (--decimals "
                          "nearest) to read 0.333 as 1/3, or " NORMALIZE " to rescale the rows");
    else if (g->model)
        context_hint(ctx, "if these are the rates of a continuous-time chain (CTMC), use "
                          "rates=true (--rates); " NORMALIZE " gives its embedded chain");
    else
        context_hint(ctx, "correct it, or use " NORMALIZE " to divide each row by its sum, as for "
                          "counts, or rates=true (--rates)");
}

/* The line of a state's first transition or, if it has none, of one that leads to it; or 0. */
static long line_of_state(const grid *g, long i)
{
    if (g->start[i] < g->start[i + 1])
        return g->cells[g->start[i]].line;
    for (const cell *c = g->cells; c < g->cells + g->count; c++)
        if (c->column == i)
            return c->line;
    return 0;
}

static const char too_few_digits[] =
    ": it is rounded, with too few digits to tell which fractions were meant";

static emc_status fail_law_sum(const grid *g, long i, const integer_row *row, sum_quality rows,
                               const source *in)
{
    SCOPED(text_clear) text_buffer name = {0};
    g->name_law(&name, g->laws, i);
    return hinted(in,
                  fail_on(in, line_of_state(g, i), "the row for %s sums to %s, not 1%s",
                          text_view(&name), sum_brief(row, g->seen.printed).text,
                          rows == SUMS_ROUNDED ? too_few_digits : ""),
                  rows == SUMS_ROUNDED
                      ? "use normalize=true to rescale the rows, or decimals=\"nearest\" to read "
                        "0.333 as 1/3"
                      : "correct it, or use normalize=true to divide each row by its sum");
}

/* One row that is far off stops the fractions of all the others from being recovered, so it is the
 * one to blame, and not an earlier row that is only rounded. */
emc_status fail_row_sum(const grid *g, long i, const emc_load_options *options, const source *in)
{
    sum_quality rows = judge_sums(options->normalize ? NULL : &i, g, false);
    bool transposed = !g->name_law && !options->normalize && judge_sums(NULL, g, true) > rows;
    SCOPED(integer_row_clear) integer_row row = {0};
    TRY(integer_row_from_grid(&row, g, i, in->ctx));
    if (g->name_law)
        return fail_law_sum(g, i, &row, rows, in);
    const char *side = options->columns ? "column" : "row";
    brief state = label_brief(g->states ? emc_space_label(g->states, i) : label_small(i));
    long line = line_of_state(g, i);
    if (fmpz_is_zero(row.sum) && !transposed)
        return hinted(in,
                      fail_on(in, line, "the %s of state %s sums to 0: it has no transitions", side,
                              state.text),
                      "give an absorbing state a transition to itself, of probability 1");
    const char *cause = "";
    if (transposed)
        cause = options->columns ? ", but the rows sum to 1" : ", but the columns sum to 1";
    else if (rows == SUMS_ROUNDED)
        cause = too_few_digits;
    emc_status status = fail_on(in, line, "the %s of state %s sums to %s, not 1%s", side,
                                state.text, sum_brief(&row, g->seen.printed).text, cause);
    hint_way_out(rows, transposed, options, g, in->ctx);
    return status;
}
