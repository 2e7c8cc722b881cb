/* What MCMC packages report about draws, and what they report on average. */
#include "diagnostics/diagnostics.h"

#include "base/memory.h"
#include "builtins/estimator.h"
#include "builtins/gaussian.h"
#include "builtins/models.h"
#include "estimate/estimator.h"
#include "gaussian/sample.h"
#include "label/space.h"
#include "linalg/dense/matrix.h"

/* A statistic on the run of an average, as a random quantity. */
typedef struct {
    emc_statistic kind;
    emc_estimator *run;
    long size;
} statistic;

static void release_statistic(void *data)
{
    emc_estimator_release(((statistic *)data)->run);
    deallocate(data);
}

static emc_status describe_statistic(description *about, void *data, emc_context *ctx)
{
    static const char *const names[] = {"batch_means", "overlapping_batch_means", "lag_window",
                                        "sample_autocov"};
    const statistic *s = data;
    (void)ctx;
    about->function = names[s->kind];
    description_give(about, "estimator",
                     value_object(&estimator_type, emc_estimator_retain(s->run)), PART_POSITIONAL);
    description_give(about, s->kind == EMC_SAMPLE_AUTOCOV ? "k" : "b", emc_label_integer(s->size),
                     PART_VERBATIM);
    return EMC_OK;
}

static const value_type statistic_type = {
    .base = {"a statistic of a run", release_statistic},
    .describe = describe_statistic,
};

static emc_status give_statistic(call *c, emc_statistic kind)
{
    emc_estimator *e = arg_estimator(c, 0);
    long size = arg_long(c, 1, LONG_MIN, LONG_MAX);
    TRY(c->status);
    TRY(arg_check(c, 0, require_run_of_terms(c->ctx, e)));
    TRY(arg_check(c, 1, require_statistic(c->ctx, kind, size, e->times.N)));
    statistic *s = allocate(1, sizeof *s);
    *s = (statistic){kind, emc_estimator_retain(e), size};
    return call_give(c, value_object(&statistic_type, s));
}

static emc_status run_windows(call *c, emc_statistic kind)
{
    if (arg_is(c, 0, VALUE_MODEL))
        return give_statistic(c, kind);
    const emc_vec *run = arg_vec(c, 0);
    long size = arg_long(c, 1, LONG_MIN, LONG_MAX);
    TRY(c->status);
    TRY(arg_check(c, 1, require_statistic(c->ctx, kind, size, run->length)));
    return run_statistic(out_scalar(c), kind, run, size, c->ctx);
}

static emc_status run_batch_means(call *c)
{
    return run_windows(c, EMC_BATCH_MEANS);
}

static emc_status run_overlapping_batch_means(call *c)
{
    return run_windows(c, EMC_OVERLAPPING_BATCH_MEANS);
}

static emc_status run_lag_window(call *c)
{
    return run_windows(c, EMC_LAG_WINDOW);
}

static emc_status run_sample_autocov(call *c)
{
    return give_statistic(c, EMC_SAMPLE_AUTOCOV);
}

static emc_status run_mean(call *c)
{
    const statistic *s = arg_object(c, 0, &statistic_type);
    return c->status ? c->status : statistic_mean(out_scalar(c), s->kind, s->run, s->size, c->ctx);
}

static emc_status run_bias(call *c)
{
    const statistic *s = arg_object(c, 0, &statistic_type);
    return c->status ? c->status : statistic_bias(out_scalar(c), s->kind, s->run, s->size, c->ctx);
}

static emc_status run_initial_sequence(call *c)
{
    const emc_vec *run = arg_vec(c, 0);
    emc_sequence_kind kind = (emc_sequence_kind)arg_choice(c, 1, "positive|monotone|convex");
    return c->status ? c->status : initial_sequence(out_scalar(c), run, kind, c->ctx);
}

static emc_status run_windowed_iat(call *c)
{
    const emc_vec *run = arg_vec(c, 0);
    scalar factor = arg_scalar(c, 1);
    return c->status ? c->status : windowed_iat(out_scalar(c), run, factor, c->ctx);
}

static emc_status run_ar_ess(call *c)
{
    const emc_vec *run = arg_vec(c, 0);
    return c->status ? c->status : ar_ess(out_scalar(c), run, c->ctx);
}

/* A list of runs, or a single one, as their draws in a row. */
static const emc_vec *arg_runs(call *c, long i, long *runs)
{
    *runs = 1;
    if (!arg_is_nested(c, i))
        return arg_vec(c, i);
    const emc_mat *A = arg_mat(c, i);
    if (!A)
        return NULL;
    *runs = emc_mat_rows(A);
    emc_vec *draws = call_allocate(c, 1, sizeof *draws);
    draws->length = *runs * emc_mat_columns(A);
    draws->entry = A->entries->entries;
    return draws;
}

static emc_status run_rhat(call *c)
{
    long runs;
    const emc_vec *draws = arg_runs(c, 0, &runs);
    bool split = arg_boolean(c, 1), rank = arg_boolean(c, 2);
    return c->status ? c->status : rhat(out_scalar(c), draws, runs, split, rank, c->ctx);
}

static emc_status run_sample_ess(call *c)
{
    long runs;
    const emc_vec *draws = arg_runs(c, 0, &runs);
    emc_ess_kind kind = (emc_ess_kind)arg_choice(c, 1, "basic|bulk|tail");
    return c->status ? c->status : sample_ess(out_scalar(c), draws, runs, kind, c->ctx);
}

static emc_status run_tolerance(call *c)
{
    emc_estimator *e = arg_estimator(c, 0);
    scalar alpha = arg_scalar(c, 1);
    return c->status ? c->status : estimator_tolerance(out_scalar(c), e, alpha, c->ctx);
}

static emc_status run_normal_sample(call *c, const emc_normal *law)
{
    OWNED(emc_mat_release) emc_mat *draws = NULL;
    long count = arg_long(c, 1, 0, LONG_MAX);
    uint64_t seed = arg_seed(c, 2);
    TRY(c->status);
    TRY(normal_sample(&draws, law, count, seed, c->ctx));
    if (value_data(c->argument[0], &normal_type))
        return call_give(c, value_from_mat(draws));
    *out_vec(c) = column_to_vec(draws);
    return EMC_OK;
}

static emc_status run_sample(call *c)
{
    OWNED(emc_normal_release) emc_normal *law = value_get_normal(c->argument[0]);
    if (law)
        return run_normal_sample(c, law);
    if (!value_data(c->argument[0], &dist_type))
        return arg_expected(c, 0, "a finite distribution or a normal law");
    const emc_dist *d = arg_dist(c, 0);
    long count = arg_long(c, 1, 0, LONG_MAX);
    uint64_t seed = arg_seed(c, 2);
    TRY(c->status);
    TRY(arg_check(c, 1, require_room(c->ctx, (double)count, FLINT_BITS, "the sample")));
    long *draws = call_allocate(c, count, sizeof *draws);
    TRY(emc_sample(draws, d, count, seed, c->ctx));
    return call_give(c, space_select(dist_space(d), draws, count));
}

#define RUN "[1, 3, 2, 5, 4, 8, 6, 9]"
#define TWO_RUNS "[" RUN ", [2, 1, 4, 3, 2, 5, 7, 4]]"
#define AVERAGE(N) "average(chain([[3/4, 1/4], [1/4, 3/4]]), [0, 1], " #N ")"

static const builtin rows[] = {
    {"batch_means", "xs, b", NULL, run_batch_means,
     "The estimate of the asymptotic variance from the means of whole batches of b draws, taken "
     "from the start. Of an average, this and the next two are statistics, for mean and bias.",
     "batch_means(" RUN ", 2)", "73/6"},
    {"overlapping_batch_means", "xs, b", NULL, run_overlapping_batch_means,
     "The same from all N - b + 1 batches, with the factor N b / ((N - b) (N - b + 1)).",
     "overlapping_batch_means(" RUN ", 2)", "65/6"},
    {"lag_window", "xs, b", NULL, run_lag_window,
     "The same from the sample autocovariances, with Bartlett's weights 1 - |k| / b.",
     "lag_window(" RUN ", 2)", "1167/128"},
    {"sample_autocov", "e, k", &estimator_type, run_sample_autocov,
     "The sample autocovariance of the terms of an average, as a statistic.",
     "mean(sample_autocov(" AVERAGE(4) ", 1))", "-9/1024"},
    {"mean", "statistic", &statistic_type, run_mean, "The mean of a statistic, over all runs.",
     "mean(batch_means(" AVERAGE(4) ", 2))", "15/64"},
    {"bias", "statistic", &statistic_type, run_bias,
     "That less the asymptotic variance, or the autocovariance, of the run's terms.",
     "bias(batch_means(" AVERAGE(4) ", 2))", "-33/64"},
    {"initial_sequence", "xs, kind=\"positive\"", NULL, run_initial_sequence,
     "Geyer's estimate of the asymptotic variance, also \"monotone\" and \"convex\", as initseq in "
     "R's mcmc.",
     "initial_sequence(" RUN ")", "475/32"},
    {"windowed_iat", "xs, c=5", NULL, run_windowed_iat,
     "The integrated autocorrelation time with Sokal's window, as integrated_time in emcee.",
     "windowed_iat(" RUN ", c=1)", "475/222"},
    {"ar_ess", "xs", NULL, run_ar_ess,
     "The effective sample size from a fitted autoregression, as effectiveSize in R's coda.",
     "ar_ess(" RUN ")", "8"},
    {"rhat", "runs, split=true, rank=true", NULL, run_rhat,
     "R-hat, as rhat in R's posterior, or with rank=false as its rhat_basic.",
     "decimal(rhat(" TWO_RUNS "), 4)", "1.3209"},
    {"sample_ess", "runs, kind=\"basic\"", NULL, run_sample_ess,
     "The effective sample size, also \"bulk\" and \"tail\", as ess_basic, ess_bulk and ess_tail "
     "in R's posterior.",
     "decimal(sample_ess([k^2 % 19 for k in 1..20]), 4)", "13.6153"},
    {"tolerance", "e, alpha", NULL, run_tolerance,
     "A decimal t such that an estimate is further than t from mean(e) with a probability that is "
     "proved to be at most alpha.",
     "tolerance(" AVERAGE(10000) ", 1e-6)", "233/5000"},
    {"sample", "d, count, seed=0", NULL, run_sample,
     "Independent draws from a finite distribution, or as exact reals from a normal law. A seed "
     "gives the same ones everywhere.",
     "sample(binomial(3, 1/2), 5)", "[3, 1, 0, 3, 0]"},
    {0},
};

const builtin_topic diagnostics_topic = {"Diagnostics", rows};
