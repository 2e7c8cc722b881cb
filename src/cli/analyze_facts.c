#include "cli/analyze.h"

#include "base/memory.h"
#include "base/number.h"
#include "chain/annotation.h"

/* A model checker's chain can have thousands of transient states and of closed classes. */
enum { LARGEST_ABSORPTION_TABLE = 100000 };

void analysis_init(analysis *a, emc_chain *P, const char *file)
{
    *a = (analysis){.file = file, .chain = P, .initial = -1};
    moment_facts *m = &a->moments;
    fmpq_init(m->mean);
    fmpq_init(m->variance);
    fmpq_init(m->asymptotic_variance);
    fmpq_init(m->iat);
    fmpq_init(m->average_variance);
    fmpq_init(m->ess);
}

static void moment_facts_clear(moment_facts *m)
{
    emc_vec_release(m->f);
    emc_vec_release(m->autocov);
    emc_vec_release(m->autocorr);
    fmpq_clear(m->mean);
    fmpq_clear(m->variance);
    fmpq_clear(m->asymptotic_variance);
    fmpq_clear(m->iat);
    fmpq_clear(m->average_variance);
    fmpq_clear(m->ess);
}

void analysis_clear(analysis *a)
{
    for (long k = 0; a->law && k < a->classes->closed_count; k++)
        emc_vec_release(a->law[k]);
    deallocate((void *)a->law);
    deallocate(a->absorption.from);
    emc_mat_release(a->absorption.probability);
    emc_vec_release(a->absorption.steps);
    for (long k = 0; k < a->label_count; k++) {
        emc_vec_release(a->label[k].probability);
        emc_vec_release(a->label[k].steps);
    }
    deallocate(a->label);
    moment_facts_clear(&a->moments);
}

static emc_status find_laws(analysis *a, emc_context *ctx)
{
    const scaled_vec *laws;
    emc_status status = chain_class_laws(&laws, a->chain, ctx);
    if (status)
        return status;
    a->law = allocate(a->classes->closed_count, sizeof *a->law);
    for (long k = 0; k < a->classes->closed_count; k++)
        a->law[k] = scaled_vec_to_vec(&laws[k]);
    return a->classes->count == 1 ? emc_reversible(&a->reversible, a->chain, ctx) : EMC_OK;
}

static emc_vec *start_at(const emc_chain *P, long state)
{
    emc_vec *start = emc_vec_new(P->size);
    fmpq_one(start->entry + state);
    return start;
}

static emc_status absorb_from_all(absorption_facts *facts, emc_chain *P, const bool *is_closed,
                                  emc_context *ctx)
{
    emc_vec *steps = NULL;
    emc_status status = emc_absorption(&facts->probability, P, ctx);
    if (!status)
        status = emc_hitting_time(&steps, P, is_closed, ctx);
    if (status)
        return status;
    facts->count = facts->transient;
    facts->steps = emc_vec_new(facts->count);
    for (long k = 0; k < facts->count; k++)
        fmpq_set(facts->steps->entry + k, steps->entry + facts->from[k]);
    emc_vec_release(steps);
    return EMC_OK;
}

/* The chance of ending in a class is the weight that the limit law gives it. */
static emc_status absorb_from_first(absorption_facts *facts, emc_chain *P, const bool *is_closed,
                                    emc_context *ctx)
{
    const chain_classes *classes = chain_get_classes(P);
    emc_vec *start = start_at(P, facts->from[0]), *limit = NULL;
    emc_status status = emc_hitting_time_from(&facts->steps, P, is_closed, start, ctx);
    if (!status)
        status = emc_limit_law(&limit, P, start, ctx);
    emc_vec_release(start);
    if (status)
        return status;
    facts->count = 1;
    facts->probability = emc_mat_new(1, classes->closed_count);
    for (long k = 0; k < classes->closed_count; k++) {
        fmpq *total = mat_entry(facts->probability, 0, k);
        long c = classes->closed[k];
        for (long i = 0; i < class_size(classes, c); i++)
            fmpq_add(total, total, limit->entry + class_members(classes, c)[i]);
    }
    emc_vec_release(limit);
    return EMC_OK;
}

static emc_status find_absorption(analysis *a, bool all_starts, emc_context *ctx)
{
    absorption_facts *facts = &a->absorption;
    long n = a->chain->size, ends = a->classes->closed_count;
    bool *is_closed = allocate(n, sizeof(bool));
    facts->from = allocate(n, sizeof(long));
    for (long i = 0; i < n; i++) {
        is_closed[i] = a->classes->is_closed[a->classes->class_of[i]];
        if (!is_closed[i])
            facts->from[facts->transient++] = i;
    }
    emc_status status = EMC_OK;
    if (!all_starts && ends > 2 && facts->transient > LARGEST_ABSORPTION_TABLE / ends) {
        if (a->initial >= 0 && !is_closed[a->initial])
            facts->from[0] = a->initial;
        status = absorb_from_first(facts, a->chain, is_closed, ctx);
    } else if (facts->transient > 0) {
        status = absorb_from_all(facts, a->chain, is_closed, ctx);
    }
    deallocate(is_closed);
    return status;
}

static emc_status reach_label(label_facts *label, const analysis *a, const bool *target,
                              emc_context *ctx)
{
    emc_vec *start = start_at(a->chain, a->initial);
    emc_status status = emc_hitting_prob_from(&label->probability, a->chain, target, start, ctx);
    if (!status)
        status = emc_hitting_time_from(&label->steps, a->chain, target, start, ctx);
    emc_vec_release(start);
    return status;
}

static emc_status find_labels(analysis *a, const chain_annotation *m, emc_context *ctx)
{
    long init = annotation_find_label(m, "init", sizeof "init" - 1);
    if (init >= 0 && m->labelled[init].count == 1)
        a->initial = m->labelled[init].state[0];
    a->label_count = emc_space_size(m->label_names);
    a->label = allocate(a->label_count, sizeof *a->label);
    emc_status status = EMC_OK;
    for (long k = 0; k < a->label_count && !status; k++) {
        label_facts *label = &a->label[k];
        bool *target = annotation_flags(m, k, a->chain->size);
        label->name = emc_label_get_string(emc_space_label(m->label_names, k));
        for (long i = 0; i < a->chain->size; i++)
            label->states += target[i];
        if (a->initial >= 0)
            status = reach_label(label, a, target, ctx);
        deallocate(target);
    }
    return status;
}

emc_status analyze_chain(analysis *a, bool all_starts, emc_context *ctx)
{
    sparse_mat *matrix;
    emc_status status = chain_matrix(&matrix, a->chain, ctx);
    if (status)
        return status;
    a->transitions = sparse_entries(matrix);
    a->classes = chain_get_classes(a->chain);
    a->period = chain_periods(a->chain);
    status = find_laws(a, ctx);
    if (!status && a->chain->annotation)
        status = find_labels(a, a->chain->annotation, ctx);
    return status ? status : find_absorption(a, all_starts, ctx);
}

typedef emc_status moment_fn(mpq_t moment, emc_observable *f, emc_context *ctx);

static emc_status find_moment(fmpq_t x, moment_fn *moment, emc_observable *f, emc_context *ctx)
{
    mpq_t value;
    mpq_init(value);
    emc_status status = moment(value, f, ctx);
    number_import(x, value);
    mpq_clear(value);
    return status;
}

static emc_status find_lags(moment_facts *m, emc_observable *f, long last, emc_context *ctx)
{
    emc_status status = require_room(ctx, (double)last + 1, 1, "the list of lags");
    if (status)
        return status;
    long *lags = allocate(last + 1, sizeof(long));
    for (long k = 0; k <= last; k++)
        lags[k] = k;
    status = emc_autocov(&m->autocov, f, lags, last + 1, ctx);
    if (!status && !fmpq_is_zero(m->variance))
        status = emc_autocorr(&m->autocorr, f, lags, last + 1, ctx);
    deallocate(lags);
    return status;
}

static emc_status find_average(moment_facts *m, emc_chain *P, emc_context *ctx)
{
    emc_estimator *average;
    emc_status status = emc_average(&average, P, m->f, (emc_schedule){m->N, 0, 1}, NULL, ctx);
    if (status)
        return status;
    mpq_t variance;
    mpq_init(variance);
    status = emc_estimator_variance(variance, average, ctx);
    number_import(m->average_variance, variance);
    if (fmpq_is_zero(m->average_variance))
        number_set_inf(m->ess);
    else
        fmpq_div(m->ess, m->variance, m->average_variance);
    mpq_clear(variance);
    emc_estimator_release(average);
    return status;
}

emc_status analyze_values(analysis *a, emc_vec *f, long lags, long N, emc_context *ctx)
{
    moment_facts *m = &a->moments;
    m->f = emc_vec_retain(f);
    m->N = N;
    emc_observable *observable;
    emc_status status = emc_observable_new(&observable, a->chain, f, ctx);
    if (status)
        return status;
    status = find_moment(m->mean, emc_observable_mean, observable, ctx);
    if (!status)
        status = find_moment(m->variance, emc_observable_variance, observable, ctx);
    if (!status)
        status = find_lags(m, observable, lags, ctx);
    if (!status)
        status = find_moment(m->asymptotic_variance, emc_asymptotic_variance, observable, ctx);
    if (!status && m->autocorr)
        fmpq_div(m->iat, m->asymptotic_variance, m->variance);
    emc_observable_release(observable);
    return status || N == 0 ? status : find_average(m, a->chain, ctx);
}
