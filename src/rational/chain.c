/* Chains, with GMP's fractions for numbers. */
#include "chain/horizon.h"

emc_status emc_distance(mpq_t distance, emc_chain *P, const emc_vec *start, long t,
                        emc_context *ctx)
{
    SCALAR(value);
    TRY(chain_distance(&value, P, start, t, ctx));
    return scalar_export(distance, value, ctx);
}

emc_status emc_worst_distance(mpq_t distance, emc_chain *P, long t, emc_context *ctx)
{
    SCALAR(value);
    TRY(chain_worst_distance(&value, P, t, ctx));
    return scalar_export(distance, value, ctx);
}

emc_status emc_path_prob(mpq_t p, emc_chain *P, const long *path, long length, const emc_vec *start,
                         emc_context *ctx)
{
    SCALAR(value);
    TRY(chain_path_prob(&value, P, path, length, start, ctx));
    return scalar_export(p, value, ctx);
}

emc_status emc_kemeny(mpq_t constant, emc_chain *P, emc_context *ctx)
{
    SCALAR(value);
    TRY(chain_kemeny(&value, P, ctx));
    return scalar_export(constant, value, ctx);
}

emc_status emc_mixing_time(mpz_t t, bool *finite, emc_chain *P, const mpq_t eps, emc_context *ctx)
{
    SCALAR(bound);
    SCALAR(time);
    TRY(scalar_import(&bound, eps, ctx));
    TRY(chain_mixing_time(&time, P, bound, ctx));
    *finite = !scalar_is_infinite(time);
    if (*finite)
        fmpz_get_mpz(t, &time.fraction.num);
    return EMC_OK;
}

emc_status emc_separation(mpq_t separation, emc_chain *P, const emc_vec *start, long t,
                          emc_context *ctx)
{
    SCALAR(value);
    TRY(chain_separation(&value, P, start, t, ctx));
    return scalar_export(separation, value, ctx);
}

emc_status emc_total_reward(emc_vec **total, emc_chain *P, const emc_vec *f, long steps,
                            const mpq_t discount, emc_context *ctx)
{
    SCALAR(factor);
    TRY(scalar_import(&factor, discount, ctx));
    if (steps == EMC_FOR_EVER)
        return chain_total_reward(total, P, f, SCALAR_INFINITY, factor, ctx);
    TRY(require_steps(ctx, steps));
    return chain_total_reward(total, P, f, scalar_small(steps), factor, ctx);
}

emc_status emc_hitting_prob_within(emc_vec **h, emc_chain *P, const bool *target, long steps,
                                   const emc_vec *start, emc_context *ctx)
{
    TRY(require_steps(ctx, steps));
    return chain_hitting_prob_within(h, P, target, scalar_small(steps), start, ctx);
}
