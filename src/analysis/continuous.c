/* The facts about a continuous-time chain are those of its uniformised one, in units of time. */
#include "analysis/analysis.h"

#include "chain/continuous/ctmc.h"

static void to_times(emc_vec *steps, const emc_ctmc *C)
{
    if (steps)
        ctmc_steps_to_times(steps->at, steps->length, C);
}

emc_status analyze_ctmc(analysis *a, const emc_ctmc *C, bool all_starts, emc_context *ctx)
{
    TRY(analyze_chain(a, C->uniformised, all_starts, ctx));
    a->period = NULL;
    a->transitions = sparse_entries(C->rates);
    to_times(a->absorption.steps, C);
    for (long k = 0; k < a->label_count; k++)
        to_times(a->label[k].steps, C);
    return EMC_OK;
}

emc_status analyze_ctmc_values(moment_facts *m, emc_ctmc *C, const emc_vec *f, long last_lag,
                               emc_context *ctx)
{
    const vector *pi;
    VECTOR(values);
    TRY(require_room(ctx, (double)last_lag + 1, 1, "the list of lags"));
    TRY(chain_pi(&pi, C->uniformised, ctx));
    *m = (moment_facts){.value = emc_vec_new(MOMENT_COUNT), .autocov = emc_vec_new(last_lag + 1)};
    scalar *moment = m->value->at;
    for (long k = 0; k <= last_lag; k++)
        TRY(ctmc_crosscov(m->autocov->at + k, C, f, f, scalar_small(k), ctx));
    vector_from_vec(&values, f);
    vector_dot(moment + MOMENT_MEAN, pi, &values);
    scalar_set(moment + MOMENT_VARIANCE, m->autocov->at[0]);
    TRY(ctmc_asymptotic_variance(moment + MOMENT_ASYMPTOTIC_VARIANCE, C, f, ctx));
    bool varies;
    TRY(scalar_test(&varies, moment[MOMENT_VARIANCE], NONZERO, ctx));
    if (!varies)
        return EMC_OK;
    scalar_div(moment + MOMENT_IAT, moment[MOMENT_ASYMPTOTIC_VARIANCE], moment[MOMENT_VARIANCE]);
    m->autocorr = emc_vec_new(last_lag + 1);
    m->autocorr->at[0] = SCALAR_ONE;
    for (long k = 1; k <= last_lag; k++)
        scalar_div(m->autocorr->at + k, m->autocov->at[k], moment[MOMENT_VARIANCE]);
    return EMC_OK;
}
