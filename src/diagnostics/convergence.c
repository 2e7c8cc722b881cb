/* R-hat and the effective sample size of several runs, with splitting, ranks and folding. */
#include "base/memory.h"
#include "diagnostics/diagnostics.h"
#include "diagnostics/scores.h"
#include "number/ranks.h"

static emc_status take_runs(vector *draws, const emc_vec *given, long runs, long least,
                            const char *name, emc_context *ctx)
{
    if (runs < 1 || given->length % runs != 0)
        return fail(ctx, "%ld draws do not make %ld runs of one length", given->length, runs);
    if (given->length / runs < least)
        return fail(ctx, "%s needs at least %ld draws in each run, not %ld", name, least,
                    given->length / runs);
    return take_draws(draws, given, least, name, ctx);
}

/* Each run becomes its two halves, without the middle draw if it has one. */
static void split_runs(vector *draws, long *runs)
{
    long length = draws->length / *runs, half = length / 2;
    *runs *= 2;
    if (length % 2 == 0)
        return;
    OWNED(deallocate) long *kept = allocate(*runs * half, sizeof *kept);
    for (long i = 0; i < *runs * half; i++)
        kept[i] = i / (2 * half) * length + i % (2 * half) + (i % (2 * half) >= half);
    vector_gather(draws, draws, kept, *runs * half);
}

/* Whether every stretch of that length, from the start on, is constant. */
static emc_status is_constant(bool *constant, const vector *x, long length, emc_context *ctx)
{
    *constant = true;
    for (long t = 1; t < x->length && *constant; t++)
        if (t % length > 0)
            TRY(scalar_equal(constant, vector_weight(x, t - 1), vector_weight(x, t), ctx));
    return EMC_OK;
}

static emc_status require_variation(emc_context *ctx, const vector *x, const char *what)
{
    bool constant;
    TRY(is_constant(&constant, x, x->length, ctx));
    return constant ? fail(ctx, "%s, so the diagnostic is 0/0", what) : EMC_OK;
}

static emc_status make_set(run_set *set, vector *draws, long runs, bool rank, emc_context *ctx)
{
    if (rank)
        return run_set_init_scores(set, draws, runs, ctx);
    run_set_init(set, draws, runs);
    return EMC_OK;
}

/* The mean variance within a run, and the estimate of the variance from all of them. */
static void find_variances(scalar *within, scalar *pooled, run_set *set)
{
    OWNED(emc_vec_release) emc_vec *means = emc_vec_new(set->count);
    SCALAR(centre);
    SCALAR(between);
    for (long j = 0; j < set->count; j++) {
        run_set_mean(means->at + j, set, j);
        scalar_add(&centre, centre, means->at[j]);
    }
    scalar_div_si(&centre, centre, set->count);
    for (long j = 0; j < set->count; j++) {
        scalar_sub(means->at + j, means->at[j], centre);
        scalar_addmul(&between, means->at[j], means->at[j]);
    }
    scalar_div_si(&between, between, set->count - 1);
    run_set_autocov(within, set, 0);
    scalar_add(pooled, *within, between);
    scalar_mul(within, *within, scalar_ratio(set->length, set->length - 1));
}

/* The draws are used up. */
static emc_status squared_rhat(scalar *ratio, vector *draws, long runs, bool split, bool rank,
                               const char *if_constant, emc_context *ctx)
{
    RUN_SET(set);
    SCALAR(within);
    bool is_stuck;
    if (split)
        split_runs(draws, &runs);
    TRY(require_variation(ctx, draws, if_constant));
    TRY(is_constant(&is_stuck, draws, draws->length / runs, ctx));
    if (is_stuck) {
        scalar_set(ratio, SCALAR_INFINITY);
        return EMC_OK;
    }
    TRY(make_set(&set, draws, runs, rank, ctx));
    find_variances(&within, ratio, &set);
    scalar_div(ratio, *ratio, within);
    return EMC_OK;
}

/* Twice the distance of each draw from the median of all. */
static emc_status fold(vector *folded, const vector *x, emc_context *ctx)
{
    long S = x->length;
    OWNED(deallocate) long *index = allocate(S, sizeof *index);
    OWNED(deallocate) long *rank = allocate(S, sizeof *rank);
    OWNED(emc_vec_release) emc_vec *distance = emc_vec_new(S);
    SCALAR(middle);
    TRY(vector_ranks(index, rank, x, ctx));
    scalar_add(&middle, vector_weight(x, index[(S - 1) / 2]), vector_weight(x, index[S / 2]));
    for (long t = 0; t < S; t++) {
        scalar_mul_si(distance->at + t, vector_weight(x, t), 2);
        scalar_sub(distance->at + t, distance->at[t], middle);
        if (rank[t] <= rank[index[(S - 1) / 2]])
            scalar_neg(distance->at + t, distance->at[t]);
    }
    vector_from_weights(folded, distance->at, S, SCALAR_ONE);
    return EMC_OK;
}

static const char all_equal[] = "the draws that count are all equal";

emc_status rhat(scalar *value, const emc_vec *draws, long runs, bool split, bool rank,
                emc_context *ctx)
{
    VECTOR(x);
    VECTOR(folded);
    SCALAR(of_folded);
    TRY(take_runs(&x, draws, runs, split ? 4 : 2, "R-hat", ctx));
    if (runs == 1 && !split)
        return fail(ctx, "R-hat compares runs, so a single one must be split");
    if (rank)
        TRY(fold(&folded, &x, ctx));
    TRY(squared_rhat(value, &x, runs, split, rank, all_equal, ctx));
    if (rank) {
        TRY(squared_rhat(&of_folded, &folded, runs, split, true,
                         "the draws are all equally far from their median", ctx));
        TRY(scalar_max(value, *value, of_folded, ctx));
    }
    return scalar_is_infinite(*value) ? EMC_OK : scalar_function(value, REAL_SQRT, *value, ctx);
}

/* The autocorrelations of all the runs together, times their pooled variance. */
typedef struct {
    run_set *set;
    scalar pooled, shift;
} pooled_covariances;

static void pooled_covariances_clear(pooled_covariances *C)
{
    scalar_clear(&C->pooled);
    scalar_clear(&C->shift);
}

/* The covariance at an even lag, and its sum with the next. */
static emc_status find_pair(scalar *even, scalar *pair, int *sign, const pooled_covariances *C,
                            long lag, emc_context *ctx)
{
    run_set_autocov(even, C->set, lag);
    scalar_add(even, *even, C->shift);
    if (lag == 0)
        scalar_set(even, C->pooled);
    run_set_autocov(pair, C->set, lag + 1);
    scalar_add(pair, *pair, C->shift);
    scalar_add(pair, *pair, *even);
    return scalar_sign(sign, *pair, ctx);
}

/* Geyer's monotone sequence, and the even half of the pair that ends it. If the first pair ends it,
 * the time is 2, as R's posterior has it. */
static emc_status find_time(scalar *time, run_set *set, emc_context *ctx)
{
    SCOPED(pooled_covariances_clear) pooled_covariances C = {set, SCALAR_ZERO, SCALAR_ZERO};
    SCALAR(even);
    SCALAR(pair);
    SCALAR(least);
    int sign;
    find_variances(&C.shift, &C.pooled, set);
    scalar_sub(&C.shift, C.pooled, C.shift);
    TRY(find_pair(&even, &pair, &sign, &C, 0, ctx));
    scalar_set_si(time, 2);
    if (sign <= 0 || set->length <= 5)
        return EMC_OK;
    scalar_neg(time, C.pooled);
    least = SCALAR_INFINITY;
    for (long lag = 0; lag < set->length - 5 && sign > 0; lag += 2) {
        TRY(scalar_min(&least, least, pair, ctx));
        scalar_addmul(time, least, scalar_small(2));
        TRY(find_pair(&even, &pair, &sign, &C, lag + 2, ctx));
    }
    if (sign < 0)
        TRY(scalar_max(&even, even, SCALAR_ZERO, ctx));
    scalar_add(time, *time, even);
    scalar_div(time, *time, C.pooled);
    return EMC_OK;
}

/* The time is at least 1 / log10 S, for S draws. They are used up. */
static emc_status split_ess(scalar *ess, vector *draws, long runs, bool rank,
                            const char *if_constant, emc_context *ctx)
{
    RUN_SET(set);
    SCALAR(time);
    SCALAR(least);
    SCALAR(logarithm);
    split_runs(draws, &runs);
    long S = draws->length;
    TRY(require_variation(ctx, draws, if_constant));
    TRY(make_set(&set, draws, runs, rank, ctx));
    TRY(find_time(&time, &set, ctx));
    TRY(scalar_function(&least, REAL_LOG, scalar_small(10), ctx));
    TRY(scalar_function(&logarithm, REAL_LOG, scalar_small(S), ctx));
    scalar_div(&least, least, logarithm);
    scalar_simplify(&least, ctx);
    TRY(scalar_max(&time, time, least, ctx));
    scalar_div(ess, scalar_small(S), time);
    return EMC_OK;
}

/* The quantile lies between two neighbours in the order, so a draw is at most the quantile just
 * when it is at most the lower of them. */
static emc_status tail_ess(scalar *ess, const vector *x, long runs, emc_context *ctx)
{
    long S = x->length;
    OWNED(deallocate) long *index = allocate(S, sizeof *index);
    OWNED(deallocate) long *rank = allocate(S, sizeof *rank);
    OWNED(deallocate) bool *is_below = allocate(S, sizeof *is_below);
    TRY(vector_ranks(index, rank, x, ctx));
    scalar_set(ess, SCALAR_INFINITY);
    for (long twentieths = 1; twentieths < 20; twentieths += 18) {
        VECTOR(indicator);
        SCALAR(of_tail);
        for (long t = 0; t < S; t++)
            is_below[t] = rank[t] <= rank[index[(S - 1) * twentieths / 20]];
        vector_indicator(&indicator, is_below, S);
        TRY(split_ess(&of_tail, &indicator, runs, false,
                      "the draws all lie on one side of their 5% or 95% quantile", ctx));
        TRY(scalar_min(ess, *ess, of_tail, ctx));
    }
    return EMC_OK;
}

emc_status sample_ess(scalar *ess, const emc_vec *draws, long runs, emc_ess_kind kind,
                      emc_context *ctx)
{
    if (kind != EMC_ESS_BASIC && kind != EMC_ESS_BULK && kind != EMC_ESS_TAIL)
        return fail(ctx, "there is no effective sample size with the number %d", (int)kind);
    VECTOR(x);
    TRY(take_runs(&x, draws, runs, 6, "an effective sample size", ctx));
    return kind == EMC_ESS_TAIL ? tail_ess(ess, &x, runs, ctx)
                                : split_ess(ess, &x, runs, kind == EMC_ESS_BULK, all_equal, ctx);
}
