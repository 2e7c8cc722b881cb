/* Conditioning an average on the whole path of a summary: the two terms of the law of total
 * variance, each from its own definition. */
#include "estimate/pathwise.h"

#include "estimate/fresh.h"
#include "estimate/summary_paths.h"

typedef enum {
    VARIANCE_OF_MEAN = 1, /* the values are the orders of the moments that each needs */
    MEAN_OF_VARIANCE = 2
} variance_part;

/* A path's probability times its conditional variance, or its squared conditional mean. */
static void add_path_term(scalar_sum *sum, const path_filter *T, variance_part part)
{
    const vector_array *moments = T->ahead + T->F.e->times.N;
    SCALAR(term);
    SCALAR(moment);
    filter_moment(&term, moments, &T->F, 1);
    scalar_square(&term, term);
    filter_moment(&moment, moments, &T->F, 0);
    scalar_div(&term, term, moment);
    if (part == MEAN_OF_VARIANCE) {
        filter_moment(&moment, moments, &T->F, 2);
        scalar_sub(&term, moment, term);
    }
    scalar_sum_add(sum, term);
}

/* Moves on to the least later block that is possible at time t, or to -1. */
static emc_status next_block(long *block, const path_filter *T, long t, emc_context *ctx)
{
    const vector *law = T->ahead[t].at;
    TRY(vector_find_zeros(&(bool){0}, law, ctx));
    long next = -1;
    for (long i = 0; i < law->length; i++) {
        long b = T->g->block[i];
        if (b > *block && (next < 0 || b < next) && !scalar_is_zero(vector_weight(law, i)))
            next = b;
    }
    *block = next;
    return EMC_OK;
}

/* A depth-first walk over the `count` possible paths. */
static emc_status sum_over_paths(scalar *total, path_filter *T, variance_part part, long count,
                                 emc_context *ctx)
{
    enum { PATHS_BETWEEN_REPORTS = 4096 };
    SCALAR_SUM(sum);
    for (long t = 0, block = -1; t >= 0;) {
        TRY(next_block(&block, T, t, ctx));
        if (block < 0) {
            block = --t >= 0 ? T->block[t] : -1;
            continue;
        }
        path_filter_observe(T, t, block);
        if (t + 1 < T->F.e->times.N) {
            t++;
            block = -1;
            continue;
        }
        add_path_term(&sum, T, part);
        if (sum.count % PATHS_BETWEEN_REPORTS == 0)
            context_progress(ctx, "paths", (long)sum.count, count);
    }
    scalar_sum_take(total, &sum);
    return EMC_OK;
}

static emc_status part_by_paths(scalar *result, emc_estimator *e, const emc_partition *g,
                                variance_part part, emc_context *ctx)
{
    PATH_FILTER(T);
    SCALAR(mean);
    long count;
    TRY(filter_init(&T.F, e, part, ctx));
    TRY(count_summary_paths(&count, &T.F, g, ctx));
    if (part == VARIANCE_OF_MEAN)
        TRY(estimator_mean(&mean, e, ctx));
    TRY(path_filter_init(&T, g, ctx));
    TRY(sum_over_paths(result, &T, part, count, ctx));
    scalar_square(&mean, mean);
    scalar_sub(result, *result, mean);
    return EMC_OK;
}

/* With fresh draws the states are independent given the path, each with the law `draw` in its
 * block. So the conditional mean is the average of the block means, and the conditional variance
 * is the average of the block variances, over N. */
static emc_status part_by_terms(scalar *result, const emc_estimator *e, const emc_partition *g,
                                const vector *draw, variance_part part, emc_context *ctx)
{
    VECTOR(h);
    OWNED(emc_vec_release)
    emc_vec *by_block =
        (part == VARIANCE_OF_MEAN ? block_means : block_variances)(e->f->f, draw, g);
    spread_over_states(&h, by_block, g);
    OWNED(emc_observable_release) emc_observable *terms = observable_new(e->f->model, &h);
    OWNED(emc_estimator_release) emc_estimator *average = estimator_new_like(e, terms, e->start);
    if (part == VARIANCE_OF_MEAN)
        return estimator_variance(result, average, ctx);
    TRY(estimator_mean(result, average, ctx));
    scalar_div(result, *result, e->count);
    return EMC_OK;
}

/* Going through the paths is right whether or not the draws are fresh. */
static emc_status variance_part_of(scalar *result, emc_estimator *e, const emc_partition *g,
                                   variance_part part, emc_context *ctx)
{
    FRESH_REPORT(report);
    emc_status status = fresh_check_run(&report, e, g, ctx);
    if (status == EMC_OK && report.verdict == EMC_HYPOTHESIS_HOLDS)
        return part_by_terms(result, e, g, &report.draw, part, ctx);
    if (!is_undecided(ctx, status))
        TRY(status);
    return part_by_paths(result, e, g, part, ctx);
}

static emc_status require_conditionable(emc_context *ctx, const emc_estimator *e,
                                        const emc_partition *g, const char *what)
{
    TRY(require_finite_estimator(ctx, e, what));
    if (e->path_summary)
        return fail(ctx, "%s needs an average, and this one is conditioned on a path", what);
    return require_partition(ctx, g, e->chain->size);
}

emc_status emc_pathwise(emc_estimator **conditioned, emc_estimator *e, emc_partition *g,
                        emc_context *ctx)
{
    TRY(require_conditionable(ctx, e, g, "pathwise"));
    *conditioned = estimator_copy(e);
    (*conditioned)->path_summary = emc_partition_retain(g);
    return EMC_OK;
}

emc_status pathwise_variance(scalar *variance, emc_estimator *e, emc_context *ctx)
{
    return variance_part_of(variance, e, e->path_summary, VARIANCE_OF_MEAN, ctx);
}

emc_status estimator_residual_variance(scalar *residual, emc_estimator *e, const emc_partition *g,
                                       emc_context *ctx)
{
    TRY(require_conditionable(ctx, e, g, "residual_variance"));
    return variance_part_of(residual, e, g, MEAN_OF_VARIANCE, ctx);
}

emc_status pathwise_value(scalar *value, emc_estimator *e, const long *path, emc_context *ctx)
{
    FILTER(F);
    TRY(filter_init(&F, e, 1, ctx));
    for (long t = 0; t < e->times.N; t++) {
        if (t > 0)
            filter_advance(&F.first, &F);
        filter_observe(&F.first, e->path_summary, e->path_summary->block[path[t]]);
    }
    TRY(require_possible(ctx, F.first.at, "the summary's values on this path"));
    filter_mean(value, &F.first, &F);
    return EMC_OK;
}
