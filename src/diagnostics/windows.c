/* Batch means, overlapping batch means and Bartlett's lag window. Each is a multiple of the squared
 * sums of the centred draws over some windows, so each takes one pass. */
#include "diagnostics/windows.h"
#include "diagnostics/diagnostics.h"
#include "diagnostics/runs.h"
#include "dist/dist.h"

emc_status require_statistic(emc_context *ctx, emc_statistic kind, long size, long draws)
{
    switch (kind) {
    case EMC_SAMPLE_AUTOCOV:
        return EMC_OK;
    case EMC_BATCH_MEANS:
        if (size >= 1 && size <= draws / 2)
            return EMC_OK;
        return fail(
            ctx, "batch means need two whole batches, but %ld draws do not hold two of length %ld",
            draws, size);
    case EMC_OVERLAPPING_BATCH_MEANS:
        if (size >= 1 && size < draws)
            return EMC_OK;
        return fail(ctx, "a batch has at least 1 draw and fewer than all %ld, not %ld", draws,
                    size);
    case EMC_LAG_WINDOW:
        if (size >= 1 && size <= draws)
            return EMC_OK;
        return fail(ctx, "a window has from 1 to all %ld draws, not %ld", draws, size);
    }
    return fail(ctx, "there is no statistic with the number %d", (int)kind);
}

window_plan plan_windows(emc_statistic kind, long size, long draws)
{
    if (kind == EMC_BATCH_MEANS)
        return (window_plan){draws - draws % size, size, size, draws / size, 0};
    return (window_plan){draws, size, 1, draws - size + 1, kind == EMC_LAG_WINDOW ? size - 1 : 0};
}

void finish_windows(scalar *value, emc_statistic kind, window_plan plan)
{
    scalar_div_si(value, *value, plan.length);
    if (kind == EMC_OVERLAPPING_BATCH_MEANS) {
        scalar_mul_si(value, *value, plan.draws);
        scalar_div_si(value, *value, plan.whole);
    }
    scalar_div_si(value, *value, kind == EMC_LAG_WINDOW ? plan.draws : plan.whole - 1);
}

void sum_squared_lengths(scalar *sum, window_plan plan)
{
    scalar_set_si(sum, plan.partial);
    scalar_mul_si(sum, *sum, plan.partial + 1);
    scalar_mul_si(sum, *sum, 2 * plan.partial + 1);
    scalar_div_si(sum, *sum, 3);
    SCALAR(square);
    scalar_square(&square, scalar_small(plan.length));
    scalar_addmul(sum, square, scalar_small(plan.whole));
}

/* For windows with the sums W and the lengths l, and the mean m, the sum of (W - l m)^2. */
static void sum_centred_squares(scalar *squares, const vector *x, window_plan plan)
{
    SCALAR(window);
    SCALAR(total);
    SCALAR(by_length);
    SCALAR(mean);
    scalar_clear(squares);
    long left = 0, right = 0;
    for (long j = -plan.partial; j < plan.whole + plan.partial; j++) {
        if (j * plan.stride >= right) {
            scalar_add(&total, total, window);
            scalar_clear(&window);
            left = right;
        }
        for (; left < j * plan.stride; left++) {
            scalar_sub(&window, window, vector_weight(x, left));
            scalar_add(&total, total, vector_weight(x, left));
        }
        for (; right < FLINT_MIN(j * plan.stride + plan.length, plan.draws); right++)
            scalar_add(&window, window, vector_weight(x, right));
        scalar_addmul(squares, window, window);
        scalar_addmul(&by_length, window, scalar_small(2 * (right - left)));
    }
    scalar_add(&total, total, window);
    scalar_div_si(&mean, total, plan.draws);
    sum_squared_lengths(&total, plan);
    scalar_submul(&by_length, total, mean);
    scalar_submul(squares, by_length, mean);
}

emc_status run_statistic(scalar *value, emc_statistic kind, const emc_vec *run, long size,
                         emc_context *ctx)
{
    TRY(require_statistic(ctx, kind, size, run->length));
    if (kind == EMC_SAMPLE_AUTOCOV)
        return sample_autocov(value, run, size, ctx);
    VECTOR(x);
    SCALAR(scale);
    TRY(take_draws(&x, run, 1, "a window", ctx));
    window_plan plan = plan_windows(kind, size, x.length);
    sum_centred_squares(value, &x, plan);
    scalar_square(&scale, vector_scale(&x));
    scalar_div(value, *value, scale);
    finish_windows(value, kind, plan);
    return EMC_OK;
}
