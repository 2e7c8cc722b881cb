#include "analysis/analysis.h"

#include "base/memory.h"
#include "chain/annotation.h"
#include "estimate/estimator.h"

/* A model checker's chain can have thousands of transient states and of closed classes. */
enum { LARGEST_ABSORPTION_TABLE = 100000 };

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
    emc_vec_release(a->moments.value);
    emc_vec_release(a->moments.autocov);
    emc_vec_release(a->moments.autocorr);
}

/* emc_stationaries would give each law over all the states, which may be far too much. */
static emc_status find_laws(analysis *a, emc_chain *P, emc_context *ctx)
{
    const vector *laws;
    TRY(chain_class_laws(&laws, P, ctx));
    a->law = allocate(a->classes->closed_count, sizeof *a->law);
    for (long k = 0; k < a->classes->closed_count; k++)
        a->law[k] = vector_to_vec(&laws[k], NULL);
    return emc_irreducible(P) ? emc_reversible(&a->reversible, P, ctx) : EMC_OK;
}

static emc_vec *start_at(const emc_chain *P, long state)
{
    emc_vec *start = emc_vec_new(emc_chain_size(P));
    emc_vec_set_si(start, state, 1, 1);
    return start;
}

static emc_status absorb_from_all(absorption_facts *facts, emc_chain *P, const bool *is_closed,
                                  emc_context *ctx)
{
    OWNED(emc_vec_release) emc_vec *steps = NULL;
    TRY(emc_absorption(&facts->probability, P, ctx));
    TRY(emc_hitting_time(&steps, P, is_closed, ctx));
    facts->count = facts->transient;
    facts->steps = emc_vec_new(facts->count);
    for (long k = 0; k < facts->count; k++)
        scalar_set(facts->steps->at + k, steps->at[facts->from[k]]);
    return EMC_OK;
}

/* The chance of ending in a class is the weight that the limit law gives it. */
static emc_status absorb_from_first(absorption_facts *facts, emc_chain *P, const bool *is_closed,
                                    emc_context *ctx)
{
    const chain_classes *classes = chain_get_classes(P);
    OWNED(emc_vec_release) emc_vec *start = start_at(P, facts->from[0]);
    OWNED(emc_vec_release) emc_vec *limit = NULL;
    TRY(emc_hitting_time_from(&facts->steps, P, is_closed, start, ctx));
    TRY(emc_limit_law(&limit, P, start, ctx));
    facts->count = 1;
    facts->probability = emc_mat_new(1, classes->closed_count);
    for (long k = 0; k < classes->closed_count; k++) {
        scalar *total = mat_at(facts->probability, 0, k);
        long c = classes->closed[k];
        for (long i = 0; i < class_size(classes, c); i++)
            scalar_add(total, *total, limit->at[class_members(classes, c)[i]]);
    }
    return EMC_OK;
}

static emc_status find_absorption(analysis *a, emc_chain *P, bool all_starts, emc_context *ctx)
{
    absorption_facts *facts = &a->absorption;
    long n = emc_chain_size(P), ends = a->classes->closed_count;
    OWNED(deallocate) bool *is_closed = allocate(n, sizeof(bool));
    facts->from = allocate(n, sizeof(long));
    for (long i = 0; i < n; i++) {
        is_closed[i] = emc_class_is_closed(P, emc_class_of(P, i));
        if (!is_closed[i])
            facts->from[facts->transient++] = i;
    }
    if (all_starts || ends <= 2 || facts->transient <= LARGEST_ABSORPTION_TABLE / ends)
        return facts->transient > 0 ? absorb_from_all(facts, P, is_closed, ctx) : EMC_OK;
    if (a->initial >= 0 && !is_closed[a->initial])
        facts->from[0] = a->initial;
    return absorb_from_first(facts, P, is_closed, ctx);
}

static emc_status find_labels(analysis *a, emc_chain *P, const chain_annotation *m,
                              emc_context *ctx)
{
    long init = annotation_find_label(m, "init", sizeof "init" - 1), n = emc_chain_size(P);
    if (init >= 0 && m->labelled[init].count == 1)
        a->initial = m->labelled[init].state[0];
    OWNED(emc_vec_release) emc_vec *start = a->initial >= 0 ? start_at(P, a->initial) : NULL;
    a->label_count = emc_space_size(m->label_names);
    a->label = allocate(a->label_count, sizeof *a->label);
    for (long k = 0; k < a->label_count; k++) {
        label_facts *label = &a->label[k];
        OWNED(deallocate) bool *target = annotation_flags(m, k, n);
        label->name = emc_label_get_string(emc_space_label(m->label_names, k));
        for (long i = 0; i < n; i++)
            label->states += target[i];
        if (start) {
            TRY(emc_hitting_prob_from(&label->probability, P, target, start, ctx));
            TRY(emc_hitting_time_from(&label->steps, P, target, start, ctx));
        }
    }
    return EMC_OK;
}

emc_status analyze_chain(analysis *a, emc_chain *P, bool all_starts, emc_context *ctx)
{
    sparse_mat *matrix;
    TRY(chain_matrix(&matrix, P, ctx));
    *a = (analysis){.states = emc_chain_states(P),
                    .transitions = sparse_entries(matrix),
                    .classes = chain_get_classes(P),
                    .period = chain_periods(P),
                    .initial = -1};
    TRY(find_laws(a, P, ctx));
    if (P->annotation)
        TRY(find_labels(a, P, P->annotation, ctx));
    return find_absorption(a, P, all_starts, ctx);
}

static emc_status find_average(moment_facts *m, emc_chain *P, emc_vec *f, emc_context *ctx)
{
    OWNED(emc_estimator_release) emc_estimator *average = NULL;
    TRY(emc_average(&average, P, f, (emc_schedule){m->N, 0, 1}, NULL, ctx));
    TRY(estimator_variance(m->value->at + MOMENT_AVERAGE_VARIANCE, average, ctx));
    m->value->at[MOMENT_ESS] = SCALAR_INFINITY;
    return m->autocorr ? estimator_ess(m->value->at + MOMENT_ESS, average, ctx) : EMC_OK;
}

emc_status analyze_values(moment_facts *m, emc_chain *P, emc_vec *f, long last_lag, long N,
                          emc_context *ctx)
{
    TRY(require_room(ctx, (double)last_lag + 1, 1, "the list of lags"));
    OWNED(deallocate) long *lags = allocate(last_lag + 1, sizeof(long));
    for (long k = 0; k <= last_lag; k++)
        lags[k] = k;
    OWNED(emc_observable_release) emc_observable *observable = NULL;
    TRY(emc_observable_new(&observable, P, f, ctx));
    *m = (moment_facts){.value = emc_vec_new(MOMENT_COUNT), .N = N};
    scalar *value = m->value->at;
    int sign;
    TRY(observable_mean(value + MOMENT_MEAN, observable, ctx));
    TRY(observable_variance(value + MOMENT_VARIANCE, observable, ctx));
    TRY(scalar_sign(&sign, value[MOMENT_VARIANCE], ctx));
    TRY(emc_autocov(&m->autocov, observable, lags, last_lag + 1, ctx));
    TRY(observable_asymptotic_variance(value + MOMENT_ASYMPTOTIC_VARIANCE, observable, ctx));
    if (sign != 0) {
        TRY(emc_autocorr(&m->autocorr, observable, lags, last_lag + 1, ctx));
        TRY(observable_iat(value + MOMENT_IAT, observable, ctx));
    }
    return N > 0 ? find_average(m, P, f, ctx) : EMC_OK;
}

static bool is_plain(const emc_vec *v)
{
    for (long i = 0; v && i < v->length; i++)
        if (scalar_is_real(v->at[i]))
            return false;
    return true;
}

bool analysis_has_deferred(const analysis *a)
{
    const emc_mat *chances = a->absorption.probability;
    bool plain = (!chances || mat_is_rational(chances)) && is_plain(a->absorption.steps) &&
                 is_plain(a->moments.value) && (!a->period || is_plain(a->moments.autocov));
    for (long k = 0; k < a->classes->closed_count; k++)
        plain &= is_plain(a->law[k]);
    for (long k = 0; k < a->label_count; k++)
        plain &= is_plain(a->label[k].probability) && is_plain(a->label[k].steps);
    return !plain;
}
