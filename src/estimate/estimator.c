/* Making estimators, and what follows from their mean and variance. */
#include "estimate/estimator.h"

#include "base/memory.h"
#include "chain/chain.h"
#include "estimate/pathwise.h"
#include "linalg/recurrence/power.h"

start_law *start_law_new(const vector *law)
{
    start_law *start = allocate(1, sizeof *start);
    start->references = 1;
    vector_set(&start->law, law);
    return start;
}

void start_law_release(start_law *start)
{
    if (!start || --start->references > 0)
        return;
    vector_clear(&start->law);
    vector_clear(&start->products);
    emc_vec_release(start->mean);
    emc_mat_release(start->covariance);
    sparse_release(start->excess);
    deallocate(start);
}

emc_estimator *estimator_copy(const emc_estimator *e)
{
    emc_estimator *copy = allocate(1, sizeof *copy);
    *copy = *e;
    copy->references = 1;
    emc_observable_retain(copy->f);
    emc_observable_retain(copy->original);
    if (copy->start)
        copy->start->references++;
    if (copy->path_summary)
        emc_partition_retain(copy->path_summary);
    if (copy->term_summary)
        emc_partition_retain(copy->term_summary);
    if (copy->term_coordinates)
        emc_label_retain(copy->term_coordinates);
    if (copy->source)
        emc_estimator_retain(copy->source);
    copy->knows_mean = copy->knows_variance = false;
    copy->mean = copy->variance = copy->count = copy->delay = SCALAR_ZERO;
    scalar_set(&copy->count, e->count);
    scalar_set(&copy->delay, e->delay);
    return copy;
}

emc_status estimator_new(emc_estimator **e, emc_observable *f, emc_schedule times, start_law *start,
                         emc_context *ctx)
{
    if (times.N < 1)
        return fail(ctx, "an average needs at least 1 term, not %ld", times.N);
    if (times.burn < 0)
        return fail(ctx, "the burn-in must be at least 0, not %ld", times.burn);
    if (times.thin < 1)
        return fail(ctx, "the thinning must be at least 1, not %ld", times.thin);
    SCALAR(count);
    SCALAR(delay);
    scalar_set_si(&count, times.N);
    scalar_set_si(&delay, times.burn);
    *e = estimator_new_like(&(emc_estimator){.times = times, .count = count, .delay = delay}, f,
                            start);
    return EMC_OK;
}

emc_estimator *estimator_new_like(const emc_estimator *e, emc_observable *f, start_law *start)
{
    return estimator_copy(&(emc_estimator){.chain = observable_finite_chain(f),
                                           .f = f,
                                           .original = f,
                                           .times = e->times,
                                           .count = e->count,
                                           .delay = e->delay,
                                           .start = start});
}

emc_status require_numeric_times(emc_context *ctx, const emc_estimator *e, const char *what)
{
    TRY(require_number(ctx, e->count, what));
    return require_number(ctx, e->delay, what);
}

emc_status estimator_last_term(scalar *x, const emc_estimator *e, recurrence *R,
                               recurrence_order order, emc_context *ctx)
{
    if (!scalar_is_formula(e->count))
        return recurrence_get(x, R, order, e->times.N - 1, ctx);
    SCALAR(last);
    scalar_sub(&last, e->count, SCALAR_ONE);
    return recurrence_at(x, R, order, last, ctx);
}

emc_status estimator_replace_terms(emc_estimator **conditioned, emc_estimator *e, const vector *h,
                                   emc_context *ctx)
{
    if (e->path_summary)
        return fail(ctx, "a pathwise estimator is not an average of terms that could be replaced");
    OWNED(emc_observable_release) emc_observable *f = observable_new(e->f->model, h);
    *conditioned = estimator_copy(&(emc_estimator){.chain = e->chain,
                                                   .f = f,
                                                   .original = e->original,
                                                   .times = e->times,
                                                   .count = e->count,
                                                   .delay = e->delay,
                                                   .start = e->start,
                                                   .source = e});
    return EMC_OK;
}

emc_estimator *emc_estimator_retain(emc_estimator *e)
{
    e->references++;
    return e;
}

void emc_estimator_release(emc_estimator *e)
{
    if (!e || --e->references > 0)
        return;
    emc_observable_release(e->f);
    emc_observable_release(e->original);
    start_law_release(e->start);
    emc_partition_release(e->path_summary);
    emc_partition_release(e->term_summary);
    emc_label_release(e->term_coordinates);
    emc_estimator_release(e->source);
    scalar_clear(&e->count);
    scalar_clear(&e->delay);
    scalar_clear(&e->mean);
    scalar_clear(&e->variance);
    deallocate(e);
}

emc_status require_finite_estimator(emc_context *ctx, const emc_estimator *e, const char *what)
{
    return e->chain ? EMC_OK : fail(ctx, "%s needs an estimator on a finite chain", what);
}

emc_status estimator_stride(linear_operator *stride, const emc_estimator *e, emc_context *ctx)
{
    chain_model model = e->f->model;
    return operator_init_power(stride, model.type->step(model.chain), estimator_thin(e), e->times.N,
                               ctx);
}

emc_status estimator_bias(scalar *bias, emc_estimator *e, emc_context *ctx)
{
    SCALAR(target);
    TRY(observable_mean(&target, e->original, ctx));
    TRY(estimator_mean(bias, e, ctx));
    scalar_sub(bias, *bias, target);
    return EMC_OK;
}

emc_status estimator_mse(scalar *mse, emc_estimator *e, emc_context *ctx)
{
    SCALAR(bias);
    TRY(estimator_bias(&bias, e, ctx));
    TRY(estimator_variance(mse, e, ctx));
    scalar_square(&bias, bias);
    scalar_add(mse, *mse, bias);
    return EMC_OK;
}

emc_status estimator_ess(scalar *ess, emc_estimator *e, emc_context *ctx)
{
    SCALAR(of_term);
    SCALAR(of_average);
    bool is_zero;
    TRY(observable_variance(&of_term, e->original, ctx));
    TRY(estimator_variance(&of_average, e, ctx));
    TRY(scalar_test(&is_zero, of_average, ZERO, ctx));
    if (!is_zero) {
        scalar_div(ess, of_term, of_average);
        return EMC_OK;
    }
    TRY(scalar_test(&is_zero, of_term, ZERO, ctx));
    if (is_zero)
        return fail(ctx, "the effective sample size is 0/0: the observable is constant under the "
                         "stationary law");
    scalar_set(ess, SCALAR_INFINITY);
    return EMC_OK;
}

static emc_status require_path(emc_context *ctx, const emc_estimator *e, const long *path,
                               long length)
{
    if (length != e->times.N)
        return fail(ctx, "the path must have a state for each of the %ld terms, not %ld",
                    e->times.N, length);
    const vector *pi = NULL;
    if (e->has_gaps)
        TRY(chain_pi(&pi, e->chain, ctx));
    for (long t = 0; t < length; t++) {
        if (path[t] < 0 || path[t] >= e->chain->size)
            return fail(ctx, "item %ld of the path is not the index of a state", t);
        if (pi && scalar_is_zero(vector_weight(pi, path[t])))
            return fail(ctx, "the estimate is not defined at %s, whose stationary probability is 0",
                        chain_state_brief(e->chain, path[t]).text);
    }
    return EMC_OK;
}

emc_status estimator_value(scalar *value, emc_estimator *e, const long *path, long length,
                           emc_context *ctx)
{
    TRY(require_finite_estimator(ctx, e, "value"));
    TRY(require_path(ctx, e, path, length));
    if (e->path_summary)
        return pathwise_value(value, e, path, ctx);
    VECTOR(terms);
    vector_gather(&terms, e->f->f, path, length);
    vector_sum(value, &terms);
    scalar_div_si(value, *value, length);
    return EMC_OK;
}
