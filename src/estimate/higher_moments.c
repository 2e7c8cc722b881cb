/* E[e^k] for any integer k. */
#include "dist/dist.h"
#include "estimate/filter.h"

static emc_status moment_by_covariances(scalar *moment, emc_estimator *e, long k, emc_context *ctx)
{
    SCALAR(variance);
    TRY(estimator_mean(moment, e, ctx));
    if (k == 2)
        TRY(estimator_variance(&variance, e, ctx));
    TRY(scalar_power(moment, *moment, scalar_small(k), ctx));
    scalar_add(moment, *moment, variance);
    return EMC_OK;
}

static emc_status moment_by_filter(scalar *moment, const emc_estimator *e, long k, emc_context *ctx)
{
    FILTER(F);
    TRY(filter_init(&F, e, k, ctx));
    for (long t = 1; t < e->times.N; t++) {
        filter_advance(&F.first, &F);
        context_progress(ctx, "terms", t, e->times.N);
    }
    filter_moment(moment, &F.first, &F, k);
    return EMC_OK;
}

emc_status estimator_moment(scalar *moment, emc_estimator *e, long k, emc_context *ctx)
{
    enum { MOST_CARRIED = 64 }; /* carrying k moments costs k^2 at each step */
    if (k >= 0 && k <= 2)
        return moment_by_covariances(moment, e, k, ctx);
    if (k > 0 && e->f->model.type->moment)
        return e->f->model.type->moment(moment, e, k, ctx);
    TRY(require_finite_estimator(ctx, e, "this moment"));
    if (k > 0 && k <= MOST_CARRIED && !e->path_summary)
        return moment_by_filter(moment, e, k, ctx);
    OWNED(emc_dist_release) emc_dist *law = NULL;
    TRY(emc_law(&law, e, ctx));
    return dist_moment(moment, law, NULL, k, ctx);
}
