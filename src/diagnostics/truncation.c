/* Sums of autocovariances, up to a lag that the draws choose: Geyer's and Sokal's rules. */
#include "base/memory.h"
#include "diagnostics/diagnostics.h"
#include "diagnostics/runs.h"

/* The sums of the autocovariances at lags 2k and 2k + 1, until one is negative: that becomes 0. */
static emc_status find_initial_pairs(scalar *pair, long *count, run_set *set, emc_context *ctx)
{
    SCALAR(odd);
    int sign = 1;
    for (*count = 0; *count < set->length / 2 && sign >= 0; ++*count) {
        scalar *next = pair + *count;
        run_set_autocov(next, set, 2 * *count);
        run_set_autocov(&odd, set, 2 * *count + 1);
        scalar_add(next, *next, odd);
        TRY(scalar_sign(&sign, *next, ctx));
        if (sign < 0)
            scalar_clear(next);
    }
    return EMC_OK;
}

static void find_slope(scalar *slope, const scalar *y, long from, long to)
{
    scalar_sub(slope, y[to], y[from]);
    scalar_div_si(slope, *slope, to - from);
}

/* Replaces y by its greatest convex minorant: the lower hull of the points (k, y[k]). */
static emc_status make_convex(scalar *y, long count, emc_context *ctx)
{
    OWNED(deallocate) long *corner = allocate(count, sizeof *corner);
    SCALAR(before);
    SCALAR(after);
    long corners = 0;
    for (long k = 0; k < count; k++) {
        for (int order = 1; corners >= 2 && order > 0; corners -= order > 0) {
            find_slope(&before, y, corner[corners - 2], corner[corners - 1]);
            find_slope(&after, y, corner[corners - 1], k);
            TRY(scalar_compare(&order, before, after, ctx));
        }
        corner[corners++] = k;
    }
    for (long i = 1; i < corners; i++) {
        find_slope(&after, y, corner[i - 1], corner[i]);
        for (long k = corner[i - 1] + 1; k < corner[i]; k++)
            scalar_add(y + k, y[k - 1], after);
    }
    return EMC_OK;
}

emc_status initial_sequence(scalar *variance, const emc_vec *run, emc_sequence_kind kind,
                            emc_context *ctx)
{
    if (kind != EMC_SEQUENCE_POSITIVE && kind != EMC_SEQUENCE_MONOTONE &&
        kind != EMC_SEQUENCE_CONVEX)
        return fail(ctx, "there is no initial sequence with the number %d", (int)kind);
    VECTOR(draws);
    RUN_SET(set);
    TRY(take_draws(&draws, run, 2, "an initial sequence", ctx));
    run_set_init(&set, &draws, 1);
    OWNED(emc_vec_release) emc_vec *pairs = emc_vec_new(set.length / 2);
    long count;
    TRY(find_initial_pairs(pairs->at, &count, &set, ctx));
    for (long k = 1; k < count && kind != EMC_SEQUENCE_POSITIVE; k++)
        TRY(scalar_min(pairs->at + k, pairs->at[k], pairs->at[k - 1], ctx));
    if (kind == EMC_SEQUENCE_CONVEX)
        TRY(make_convex(pairs->at, count, ctx));
    run_set_autocov(variance, &set, 0);
    scalar_neg(variance, *variance);
    for (long k = 0; k < count; k++)
        scalar_addmul(variance, pairs->at[k], scalar_small(2));
    return EMC_OK;
}

/* The autocovariances at all lags, of both signs, sum to 0. So the last window always qualifies. */
emc_status windowed_iat(scalar *time, const emc_vec *run, scalar c, emc_context *ctx)
{
    VECTOR(draws);
    RUN_SET(set);
    SCALAR(variance);
    SCALAR(term);
    int sign;
    TRY(scalar_sign(&sign, c, ctx));
    if (sign <= 0)
        return fail(ctx, "the window's factor c must be positive, not %s", scalar_brief(c).text);
    TRY(take_draws(&draws, run, 2, "an autocorrelation time", ctx));
    run_set_init(&set, &draws, 1);
    run_set_autocov(&variance, &set, 0);
    TRY(scalar_sign(&sign, variance, ctx));
    if (sign == 0)
        return fail(ctx, "the draws are all equal, so their autocorrelations are 0/0");
    scalar_set(time, SCALAR_ONE);
    for (long window = 1; window < set.length && sign > 0; window++) {
        run_set_autocov(&term, &set, window);
        scalar_div(&term, term, variance);
        scalar_addmul(time, term, scalar_small(2));
        scalar_mul(&term, c, *time);
        TRY(scalar_compare(&sign, term, scalar_small(window), ctx));
    }
    return EMC_OK;
}
