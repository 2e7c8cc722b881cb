/* Why a file's rows do not sum to 1, and the way out. Doubles are enough to choose a hint. */
#include "formats/decimals/stochastic.h"

#include "base/label.h"
#include "base/memory.h"

#include <math.h>

#define NORMALIZE "normalize=true (--normalize)"

typedef enum { SUMS_OFF, SUMS_ROUNDED, SUMS_ONE } sum_quality;

/* How near to 1 all the rows, or all the columns, come: within noise, or within what rounding to
 * the printed digits explains. */
static sum_quality judge_sums(const grid *s, bool of_columns, precision printed)
{
    double *sum = allocate(2 * s->rows, sizeof(double)), *slack = sum + s->rows;
    for (const cell *c = s->cells; c < s->cells + s->count; c++) {
        long k = of_columns ? c->column : c->row;
        sum[k] += cell_approximate(c);
        if (c->kind == CELL_DECIMAL && c->numerator != 0)
            slack[k] += 0.5 * pow(10, -(double)rounded_places(c, printed));
    }
    sum_quality worst = SUMS_ONE;
    for (long k = 0; k < s->rows; k++) {
        double error = fabs(sum[k] - 1) - 1e-12;
        sum_quality quality = error <= 0 ? SUMS_ONE : error <= slack[k] ? SUMS_ROUNDED : SUMS_OFF;
        worst = FLINT_MIN(worst, quality);
    }
    deallocate(sum);
    return worst;
}

/* A sum of decimals is shown as one. */
static brief sum_brief(const integer_row *row, precision printed)
{
    fmpq_t sum;
    fmpq_init(sum);
    fmpq_set_fmpz_frac(sum, row->sum, row->denominator);
    text_buffer text = {0};
    if (printed.places == 0 || fmpz_is_one(fmpq_denref(sum))) {
        text_add_number(&text, sum);
    } else {
        decimal d;
        fmpz_t ten = {10};
        decimal_init(&d);
        decimal_round_at(&d, sum, -FLINT_MAX(printed.places, 20));
        d.exponent += fmpz_remove(d.significand, d.significand, ten);
        text_add_decimal(&text, &d);
        decimal_clear(&d);
    }
    fmpq_clear(sum);
    return text_take_brief(&text);
}

static void hint_way_out(sum_quality rows, bool transposed, const emc_load_options *options,
                         const grid *s, emc_context *ctx)
{
    if (transposed)
        context_hint(ctx, options->columns ? "leave out columns=true (--columns)"
                                           : "read it transposed, with columns=true (--columns)");
    else if (rows != SUMS_OFF && options->decimals == EMC_DECIMALS_EXACT)
        context_hint(ctx, "leave out decimals=\"exact\" (--decimals exact), or use " NORMALIZE);
    else if (rows != SUMS_OFF && options->decimals == EMC_DECIMALS_AUTO)
        context_hint(ctx, "write more digits or fractions; or use decimals=\"nearest\" (--decimals "
                          "nearest) to read 0.333 as 1/3, or " NORMALIZE " to rescale the rows");
    else if (s->marking)
        context_hint(ctx, "if these are the rates of a continuous-time chain (CTMC), " NORMALIZE
                          " gives its embedded chain");
    else
        context_hint(ctx, "correct it, or use " NORMALIZE " to divide each row by its sum, as for "
                          "counts");
}

/* The line of a state's first transition or, if it has none, of one that leads to it; or 0. */
static long line_of_state(const grid *s, long i)
{
    if (s->start[i] < s->start[i + 1])
        return s->cells[s->start[i]].line;
    for (const cell *c = s->cells; c < s->cells + s->count; c++)
        if (c->column == i)
            return c->line;
    return 0;
}

emc_status fail_row_sum(const grid *s, long i, const integer_row *row, precision printed,
                        const emc_load_options *options, const source *in)
{
    const char *side = options->columns ? "column" : "row";
    brief state = label_brief(s->states ? emc_space_label(s->states, i) : label_small(i));
    long line = line_of_state(s, i);
    sum_quality rows = judge_sums(s, false, printed);
    bool transposed = !options->normalize && judge_sums(s, true, printed) > rows;
    if (fmpz_is_zero(row->sum) && !transposed) {
        emc_status status = fail_on(in, line, "the %s of state %s sums to 0: it has no transitions",
                                    side, state.text);
        context_hint(in->ctx, "give an absorbing state a transition to itself, of probability 1");
        return status;
    }
    const char *cause = "";
    if (transposed)
        cause = options->columns ? ", but the rows sum to 1" : ", but the columns sum to 1";
    else if (rows == SUMS_ROUNDED)
        cause = ": it is rounded, with too few digits to tell which fractions were meant";
    emc_status status = fail_on(in, line, "the %s of state %s sums to %s, not 1%s", side,
                                state.text, sum_brief(row, printed).text, cause);
    hint_way_out(rows, transposed, options, s, in->ctx);
    return status;
}
