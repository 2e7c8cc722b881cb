/* Mean times and long-run variances, from the solves of the uniformised chain. */
#include "chain/continuous/ctmc.h"

void ctmc_steps_to_times(scalar *x, long count, const emc_ctmc *C)
{
    for (long i = 0; i < count; i++)
        if (!scalar_is_infinite(x[i]))
            scalar_div(x + i, x[i], C->rate);
}

static emc_status vec_to_times(emc_vec *steps, const emc_ctmc *C)
{
    ctmc_steps_to_times(steps->at, steps->length, C);
    return EMC_OK;
}

static emc_status mat_to_times(emc_mat *steps, const emc_ctmc *C)
{
    for (long i = 0; i < emc_mat_rows(steps); i++)
        ctmc_steps_to_times(mat_at(steps, i, 0), emc_mat_columns(steps), C);
    return EMC_OK;
}

static emc_status hitting_steps(emc_vec **h, emc_chain *P, const bool *target, const emc_vec *start,
                                emc_context *ctx)
{
    return start ? emc_hitting_time_from(h, P, target, start, ctx)
                 : emc_hitting_time(h, P, target, ctx);
}

emc_status emc_ctmc_hitting_time(emc_vec **h, const emc_ctmc *C, const bool *target, bool given_hit,
                                 const emc_vec *start, emc_context *ctx)
{
    TRY((given_hit ? emc_hitting_time_given_hit : hitting_steps)(h, C->uniformised, target, start,
                                                                 ctx));
    return vec_to_times(*h, C);
}

/* A sum of N exponential waits of mean 1 has the variance E N + Var N. */
emc_status emc_ctmc_hitting_time_variance(emc_vec **h, const emc_ctmc *C, const bool *target,
                                          const emc_vec *start, emc_context *ctx)
{
    emc_chain *P = C->uniformised;
    OWNED(emc_vec_release) emc_vec *mean = NULL;
    TRY(hitting_steps(&mean, P, target, start, ctx));
    TRY(start ? emc_hitting_time_variance_from(h, P, target, start, ctx)
              : emc_hitting_time_variance(h, P, target, ctx));
    for (long i = 0; i < mean->length; i++)
        if (!scalar_is_infinite(mean->at[i]))
            scalar_add((*h)->at + i, (*h)->at[i], mean->at[i]);
    vec_to_times(*h, C);
    return vec_to_times(*h, C);
}

emc_status emc_ctmc_hitting_reward(emc_vec **h, const emc_ctmc *C, const bool *target,
                                   const emc_vec *f, const emc_vec *start, emc_context *ctx)
{
    TRY(start ? emc_hitting_reward_from(h, C->uniformised, target, f, start, ctx)
              : emc_hitting_reward(h, C->uniformised, target, f, ctx));
    return vec_to_times(*h, C);
}

emc_status emc_ctmc_visits(emc_mat **N, const emc_ctmc *C, emc_context *ctx)
{
    TRY(emc_visits(N, C->uniformised, ctx));
    return mat_to_times(*N, C);
}

emc_status emc_ctmc_first_passage(emc_mat **M, const emc_ctmc *C, emc_context *ctx)
{
    TRY(emc_first_passage(M, C->uniformised, ctx));
    return mat_to_times(*M, C);
}

/* A state is entered at the rate pi_i exit_i. */
emc_status emc_ctmc_return_time(emc_vec **times, const emc_ctmc *C, emc_context *ctx)
{
    TRY(emc_return_time(times, C->uniformised, ctx));
    for (long i = 0; i < C->exit->length; i++) {
        scalar *time = (*times)->at + i;
        if (scalar_is_zero(C->exit->at[i]))
            scalar_set(time, SCALAR_INFINITY);
        else if (!scalar_is_infinite(*time))
            scalar_div(time, *time, C->exit->at[i]);
    }
    return EMC_OK;
}

emc_status emc_ctmc_poisson(emc_vec **u, const emc_ctmc *C, const emc_vec *f, emc_context *ctx)
{
    VECTOR(x);
    TRY(require_vector(ctx, f, C->exit->length, "the observable"));
    vector_from_vec(&x, f);
    TRY(chain_poisson(&x, C->uniformised, &x, ctx));
    *u = vector_to_vec(&x, ctx);
    return vec_to_times(*u, C);
}

/* Twice the integral of the autocovariance, which is Cov(f, u) for the Poisson solution u. */
emc_status ctmc_asymptotic_variance(scalar *variance, const emc_ctmc *C, const emc_vec *f,
                                    emc_context *ctx)
{
    VECTOR(x);
    TRY(require_vector(ctx, f, C->exit->length, "the observable"));
    vector_from_vec(&x, f);
    TRY(chain_poisson_form(variance, C->uniformised, &x, &x, ctx));
    scalar_mul_si(variance, *variance, 2);
    ctmc_steps_to_times(variance, 1, C);
    return EMC_OK;
}
