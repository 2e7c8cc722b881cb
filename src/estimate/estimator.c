/* Making estimators, and what follows from their mean and variance. */
#include "estimate/estimator.h"

#include "base/memory.h"
#include "base/number.h"
#include "chain/chain.h"
#include "estimate/pathwise.h"
#include "linalg/recurrence/power.h"

start_law *start_law_new(const scaled_vec *law, const scaled_vec *products, sparse_mat *excess)
{
    start_law *start = allocate(1, sizeof *start);
    start->references = 1;
    scaled_vec_init_set(&start->law, law);
    if (products)
        scaled_vec_init_set(&start->products, products);
    else
        start->excess = sparse_retain(excess);
    return start;
}

void start_law_release(start_law *start)
{
    if (!start || --start->references > 0)
        return;
    scaled_vec_clear(&start->law);
    scaled_vec_clear(&start->products);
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
    fmpq_init(copy->mean);
    fmpq_init(copy->variance);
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
    *e = estimator_copy(&(emc_estimator){.chain = observable_finite_chain(f),
                                         .f = f,
                                         .original = f,
                                         .times = times,
                                         .start = start});
    return EMC_OK;
}

emc_status estimator_replace_terms(emc_estimator **conditioned, emc_estimator *e,
                                   const scaled_vec *h, emc_context *ctx)
{
    if (e->path_summary)
        return fail(ctx, "a pathwise estimator is not an average of terms that could be replaced");
    emc_observable *f = observable_new(e->f->model, h);
    *conditioned = estimator_copy(&(emc_estimator){.chain = e->chain,
                                                   .f = f,
                                                   .original = e->original,
                                                   .times = e->times,
                                                   .start = e->start,
                                                   .source = e});
    emc_observable_release(f);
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
    fmpq_clear(e->mean);
    fmpq_clear(e->variance);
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

emc_status emc_estimator_mean(mpq_t mean, emc_estimator *e, emc_context *ctx)
{
    fmpq_t x;
    fmpq_init(x);
    return number_export(mean, x, estimator_mean(x, e, ctx));
}

emc_status emc_estimator_variance(mpq_t variance, emc_estimator *e, emc_context *ctx)
{
    fmpq_t x;
    fmpq_init(x);
    return number_export(variance, x, estimator_variance(x, e, ctx));
}

static emc_status estimator_bias(fmpq_t bias, emc_estimator *e, emc_context *ctx)
{
    fmpq_t target;
    fmpq_init(target);
    emc_status status = observable_mean(target, e->original, ctx);
    if (!status)
        status = estimator_mean(bias, e, ctx);
    if (!status)
        fmpq_sub(bias, bias, target);
    fmpq_clear(target);
    return status;
}

emc_status emc_estimator_bias(mpq_t bias, emc_estimator *e, emc_context *ctx)
{
    fmpq_t x;
    fmpq_init(x);
    return number_export(bias, x, estimator_bias(x, e, ctx));
}

emc_status emc_estimator_mse(mpq_t mse, emc_estimator *e, emc_context *ctx)
{
    fmpq_t bias, x;
    fmpq_init(bias);
    fmpq_init(x);
    emc_status status = estimator_bias(bias, e, ctx);
    if (!status)
        status = estimator_variance(x, e, ctx);
    if (!status) {
        fmpq_pow_si(bias, bias, 2);
        fmpq_add(x, x, bias);
    }
    fmpq_clear(bias);
    return number_export(mse, x, status);
}

emc_status emc_estimator_ess(mpq_t ess, bool *finite, emc_estimator *e, emc_context *ctx)
{
    fmpq_t of_term, of_average;
    fmpq_init(of_term);
    fmpq_init(of_average);
    emc_status status = observable_variance(of_term, e->original, ctx);
    if (!status)
        status = estimator_variance(of_average, e, ctx);
    if (!status && fmpq_is_zero(of_term) && fmpq_is_zero(of_average))
        status = fail(ctx, "the effective sample size is 0/0: the observable is constant under the "
                           "stationary law");
    if (!status)
        *finite = !fmpq_is_zero(of_average);
    if (!status && *finite) {
        fmpq_div(of_term, of_term, of_average);
        fmpq_get_mpq(ess, of_term);
    }
    fmpq_clear(of_term);
    fmpq_clear(of_average);
    return status;
}

static emc_status require_path(emc_context *ctx, const emc_estimator *e, const long *path,
                               long length)
{
    if (length != e->times.N)
        return fail(ctx, "the path must have a state for each of the %ld terms, not %ld",
                    e->times.N, length);
    const scaled_vec *pi = NULL;
    emc_status status = e->has_gaps ? chain_pi(&pi, e->chain, ctx) : EMC_OK;
    for (long t = 0; t < length && !status; t++) {
        if (path[t] < 0 || path[t] >= e->chain->size)
            return fail(ctx, "item %ld of the path is not the index of a state", t);
        if (pi && fmpz_is_zero(pi->numerator + path[t]))
            return fail(ctx, "the estimate is not defined at %s, whose stationary probability is 0",
                        chain_state_brief(e->chain, path[t]).text);
    }
    return status;
}

emc_status emc_estimator_value(mpq_t value, emc_estimator *e, const long *path, long length,
                               emc_context *ctx)
{
    emc_status status = require_finite_estimator(ctx, e, "value");
    if (!status)
        status = require_path(ctx, e, path, length);
    if (status)
        return status;
    fmpq_t x;
    fmpq_init(x);
    if (e->path_summary)
        return number_export(value, x, pathwise_value(x, e, path, ctx));
    for (long t = 0; t < length; t++)
        fmpz_add(fmpq_numref(x), fmpq_numref(x), e->f->f->numerator + path[t]);
    fmpz_mul_si(fmpq_denref(x), e->f->f->denominator, length);
    fmpq_canonicalise(x);
    return number_export(value, x, EMC_OK);
}
