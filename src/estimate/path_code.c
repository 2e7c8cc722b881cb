#include "estimate/path_code.h"

#include "base/memory.h"
#include "estimate/summary_paths.h"

#include <limits.h>

static emc_status require_listable(emc_context *ctx, const emc_estimator *e)
{
    FILTER(F);
    TRY(filter_init(&F, e, 0, ctx));
    return count_summary_paths(&(long){0}, &F, e->path_summary, ctx);
}

static long radix(const emc_estimator *e)
{
    return emc_space_size(e->path_summary->values);
}

emc_status path_code_init(path_code *code, const emc_estimator *e, bool listed, emc_context *ctx)
{
    TRY(require_numeric_times(ctx, e, "the law of an average"));
    double N = (double)e->times.N, last = (double)e->times.burn + N * (double)e->times.thin;
    TRY(require_within(ctx, EMC_MAX_ITEMS, N, "the path"));
    if (last > (double)(LONG_MAX / 2)) {
        context_set_invalid(ctx, "the last time of the average is past the fixed limit of 2^62");
        return mark_fixed_limit(ctx);
    }
    *code = (path_code){.e = e, .range = SCALAR_ZERO, .place = SCALAR_ZERO};
    if (!e->path_summary) {
        TRY(sum_code_init(&code->sums, e->f->f, e->times.N, ctx));
        scalar_set(&code->range, code->sums.range);
        return EMC_OK;
    }
    if (listed)
        TRY(require_listable(ctx, e));
    TRY(scalar_power(&code->range, scalar_small(radix(e)), scalar_small(e->times.N), ctx));
    scalar_set(&code->place, code->range);
    return EMC_OK;
}

void path_code_clear(path_code *code)
{
    scalar_clear(&code->range);
    scalar_clear(&code->place);
    sum_code_clear(&code->sums);
}

long path_code_time(const path_code *code)
{
    emc_schedule times = code->e->times;
    return code->passed < times.N ? times.burn + code->passed * times.thin : LONG_MAX;
}

void path_code_pass(path_code *code, emc_vec *gain, scalar unit)
{
    const emc_partition *g = code->e->path_summary;
    SCALAR(worth);
    if (g)
        scalar_divexact(&code->place, code->place, scalar_small(radix(code->e)));
    scalar_mul(&worth, unit, g ? code->place : SCALAR_ONE);
    for (long i = 0; i < gain->length; i++)
        scalar_addmul(gain->at + i, g ? scalar_small(g->block[i]) : code->sums.of_entry->at[i],
                      worth);
    code->passed++;
}

static void conditional_mean(scalar *mean, path_filter *T, scalar coded)
{
    long N = T->F.e->times.N;
    OWNED(deallocate) long *block = allocate(N, sizeof *block);
    SCALAR(rest);
    scalar_set(&rest, coded);
    for (long t = N - 1; t >= 0; t--)
        block[t] = scalar_take_digit(&rest, radix(T->F.e));
    for (long t = 0; t < N; t++)
        path_filter_observe(T, t, block[t]);
    filter_mean(mean, T->ahead + N, &T->F);
}

emc_status path_code_estimates(emc_label **estimates, const path_code *code, const emc_vec *codes,
                               emc_context *ctx)
{
    const emc_estimator *e = code->e;
    PATH_FILTER(T);
    SCALAR(estimate);
    if (e->path_summary) {
        TRY(filter_init(&T.F, e, 1, ctx));
        TRY(path_filter_init(&T, e->path_summary, ctx));
    }
    OWNED(emc_label_release) emc_label *made = tuple_new(codes->length);
    for (long k = 0; k < codes->length; k++) {
        emc_label *outcome;
        if (e->path_summary) {
            conditional_mean(&estimate, &T, codes->at[k]);
        } else {
            sum_code_read(&estimate, &code->sums, codes->at[k]);
            scalar_div_si(&estimate, estimate, e->times.N);
        }
        TRY(label_intern_scalar(&outcome, estimate, ctx));
        tuple_give(made, k, outcome);
    }
    *estimates = tuple_seal(TAKE(made));
    return EMC_OK;
}
