/* The likely causes of a disagreement. A slip fits if, with it undone, every entry is right to the
 * digits printed or to about single precision. None of this bears on the verdict. */
#include "regress/compare.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* Relative errors are powers of 2: that of single precision, and that of a sum of doubles. */
enum { SINGLE_BITS = 21, DOUBLE_BITS = 44, EXACTLY = 0 };

/* A fraction counts as recognised if chance would give so simple a one this seldom. */
enum { ODDS = 200 };

/* Their entry k is paired with exact entry `first + k * step` or, if `transposed`, with its mirror
 * image; entries without a partner are skipped. */
typedef struct {
    long first, step;
    bool transposed;
    const fmpq *factor; /* of theirs over exact; NULL for 1 */
    int noise_bits;     /* of relative error allowed besides the printing */
} pairing;

/* How far a cell may be from its number. Only a decimal is taken to be rounded. */
static void allowance(fmpq_t slack, const comparison *c, const cell *theirs, const fmpq_t scale,
                      int noise_bits)
{
    SCOPED(fmpq_clear) fmpq printing = {0, 1};
    if (theirs->kind == CELL_DECIMAL)
        printing_error(&printing, c, theirs);
    fmpq_abs(slack, scale);
    fmpq_div_2exp(slack, slack, noise_bits);
    if (noise_bits == EXACTLY)
        fmpq_zero(slack);
    fmpq_add(slack, slack, &printing);
}

static bool entry_fits(const comparison *c, const cell *theirs, const fmpq_t exact, pairing how)
{
    if (!cell_is_finite(theirs) || fraction_is_inf(exact))
        return both_are_inf(theirs, exact);
    const fmpq_t one = {{1, 1}};
    const fmpq *factor = how.factor ? how.factor : one;
    SCOPED(fmpq_clear) fmpq error = {0, 1}, slack = {0, 1};
    rough_scale(&slack, c, exact);
    fmpq_mul(&slack, &slack, factor);
    allowance(&slack, c, theirs, &slack, how.noise_bits);
    cell_get_fmpq(&error, theirs);
    fmpq_submul(&error, factor, exact);
    fmpq_abs(&error, &error);
    return fmpq_cmp(&error, &slack) <= 0;
}

static bool fits(const comparison *c, pairing how)
{
    for (long k = 0; k < their_count(c); k++) {
        long partner = how.first + k * how.step;
        if (how.transposed)
            partner = k % c->theirs.columns * c->theirs.rows + k / c->theirs.columns;
        if (partner >= 0 && partner < exact_count(c) &&
            !entry_fits(c, c->theirs.cells + k, matrix_item(c->rough, partner), how))
            return false;
    }
    return true;
}

static bool fits_in_order(const comparison *c, long first, long step)
{
    return fits(c, (pairing){first, step, false, NULL, SINGLE_BITS});
}

typedef struct {
    fmpq low, high;
} interval;

static void interval_clear(interval *range)
{
    fmpq_clear(&range->low);
    fmpq_clear(&range->high);
}

/* The factors that carry a finite, nonzero exact entry to their cell. */
static void factor_range(interval *range, const comparison *c, long k, int noise_bits)
{
    SCOPED(fmpq_clear) fmpq theirs = {0, 1}, slack = {0, 1};
    cell_get_fmpq(&theirs, c->theirs.cells + k);
    allowance(&slack, c, c->theirs.cells + k, &theirs, noise_bits);
    fmpq_sub(&range->low, &theirs, &slack);
    fmpq_add(&range->high, &theirs, &slack);
    fmpq_div(&range->low, &range->low, matrix_item(c->rough, k));
    fmpq_div(&range->high, &range->high, matrix_item(c->rough, k));
    if (fmpq_cmp(&range->low, &range->high) > 0)
        fmpq_swap(&range->low, &range->high);
}

/* Finds the factors that fit all the nonzero entries, and counts those; 0 if no factor does. */
static long common_factors(interval *common, const comparison *c, int noise_bits)
{
    SCOPED(interval_clear) interval own = {{0, 1}, {0, 1}};
    long count = 0;
    for (long k = 0; k < exact_count(c); k++) {
        const fmpq *exact = matrix_item(c->rough, k);
        if (!cell_is_finite(c->theirs.cells + k) || fraction_is_inf(exact) || fmpq_is_zero(exact))
            continue;
        factor_range(&own, c, k, noise_bits);
        if (count == 0 || fmpq_cmp(&own.low, &common->low) > 0)
            fmpq_set(&common->low, &own.low);
        if (count++ == 0 || fmpq_cmp(&own.high, &common->high) < 0)
            fmpq_set(&common->high, &own.high);
        if (fmpq_cmp(&common->low, &common->high) > 0)
            return 0;
    }
    return count;
}

/* Whether the simplest fraction in a range is unlikely to be there by chance. One with denominator
 * q lies in about a share q^2 w of the ranges of width w. At the very middle it needs no rounding
 * to fit, as when 19 became 9.5, and that is no chance either. */
static bool is_recognised(const fmpq_t factor, const interval *range)
{
    SCOPED(fmpq_clear) fmpq middle = {0, 1}, chance = {0, 1};
    fmpq_add(&middle, &range->low, &range->high);
    fmpq_div_2exp(&middle, &middle, 1);
    fmpq_sub(&chance, &range->high, &range->low);
    fmpq_mul_fmpz(&chance, &chance, fmpq_denref(factor));
    fmpq_mul_fmpz(&chance, &chance, fmpq_denref(factor));
    fmpq_mul_si(&chance, &chance, ODDS);
    return fmpq_equal(&middle, factor) || fmpq_cmp_si(&chance, 1) < 0;
}

/* Six digits, or as many more as tell the factor from 1 and -1. */
static void write_factor(emc_comparison *result, const fmpq_t factor)
{
    double x = fraction_double(factor);
    int digits = 6;
    while (digits < DBL_DIG && fabs(fabs(x) - 1) < pow(10, 2 - digits))
        digits++;
    snprintf(result->factor, sizeof result->factor, "%.*g", digits, x);
}

/* A factor that is not a simple fraction says little, as any one entry is off by some factor and so
 * is rounding noise. It counts only if it fits several entries that are not close already. */
static bool find_factor(emc_comparison *result, const comparison *c, int noise_bits, bool is_close)
{
    SCOPED(interval_clear) interval range = {{0, 1}, {0, 1}};
    long count = common_factors(&range, c, noise_bits);
    if (count == 0 || fmpq_sgn(&range.low) * fmpq_sgn(&range.high) <= 0)
        return false;
    SCOPED(fmpq_clear) fmpq factor = {0, 1};
    fmpq_simplest_between(&factor, &range.low, &range.high);
    bool recognised = is_recognised(&factor, &range);
    if ((!recognised && (count == 1 || is_close)) || fmpq_is_one(&factor) ||
        !fits(c, (pairing){0, 1, false, &factor, noise_bits - 1}))
        return false;
    if (recognised)
        snprintf(result->factor, sizeof result->factor, "%s", fraction_brief(&factor).text);
    else
        write_factor(result, &factor);
    return true;
}

static unsigned rearrangements(const comparison *c)
{
    long rows = emc_mat_rows(c->exact), columns = emc_mat_columns(c->exact);
    if (!is_list_shape(rows, columns)) {
        bool mirrored = c->theirs.rows == columns && c->theirs.columns == rows &&
                        fits(c, (pairing){0, 1, true, NULL, SINGLE_BITS});
        return mirrored ? EMC_SLIP_TRANSPOSED : 0;
    }
    long exact = exact_count(c), theirs = their_count(c);
    if (!is_list_shape(c->theirs.rows, c->theirs.columns) || labs(exact - theirs) > 1)
        return 0;
    unsigned slips = 0;
    if (exact == theirs && exact > 1 && fits_in_order(c, exact - 1, -1))
        slips |= EMC_SLIP_REVERSED;
    if (FLINT_MIN(theirs, exact - 1) > 1 && fits_in_order(c, 1, 1))
        slips |= EMC_SLIP_LAG_AHEAD;
    if (FLINT_MIN(theirs - 1, exact) > 1 && fits_in_order(c, -1, 1))
        slips |= EMC_SLIP_LAG_BEHIND;
    return slips;
}

void find_slips(emc_comparison *result, const comparison *c)
{
    if (result->same_shape && fits(c, (pairing){0, 1, false, NULL, EXACTLY})) {
        result->slips = EMC_SLIP_FEW_DIGITS;
    } else if (result->same_shape && fits(c, (pairing){0, 1, false, NULL, DOUBLE_BITS})) {
        result->slips = c->tests->by_digits && result->ulps <= 1 ? EMC_SLIP_MANY_DIGITS : 0;
    } else {
        bool is_close = result->same_shape && fits_in_order(c, 0, 1);
        result->slips = is_close ? 0 : rearrangements(c);
        if (result->same_shape && (find_factor(result, c, DOUBLE_BITS, is_close) ||
                                   (!is_close && find_factor(result, c, SINGLE_BITS, false))))
            result->slips |= EMC_SLIP_FACTOR;
    }
}
