/* Chains whose probabilities, or whose time, are formulas. */
#include "chain/chain.h"

#include "linalg/recurrence/power.h"
#include "number/count.h"

emc_status require_numeric_chain(emc_context *ctx, const emc_chain *P, const char *what)
{
    for (const operator_link *link = P->step.link; link < P->step.link + P->step.links; link++) {
        const sparse_mat *A = link->factor;
        TRY(require_number(ctx, link->coefficient, what));
        for (long k = 0; !sparse_is_rational(A) && k < sparse_entries(A); k++)
            TRY(require_number(ctx, sparse_weight(A, k), what));
    }
    return EMC_OK;
}

emc_status chain_marginal(emc_vec **law, emc_chain *P, const emc_vec *start, scalar t,
                          emc_context *ctx)
{
    if (!scalar_is_formula(t))
        return emc_marginal(law, P, start, scalar_count(t), ctx);
    VECTOR(marginal);
    TRY(chain_start(&marginal, P, start, ctx));
    TRY(operator_power_by(&marginal, &P->step, true, t, ctx));
    *law = vector_to_vec(&marginal, ctx);
    return EMC_OK;
}

emc_status chain_distance_at(scalar *distance, emc_chain *P, const emc_vec *start, scalar t,
                             emc_context *ctx)
{
    const vector *pi;
    VECTOR(law);
    SCALAR(excess);
    TRY(chain_pi(&pi, P, ctx));
    scalar_clear(distance);
    for (long i = 0; i < (start ? 1 : P->size); i++) {
        vector_unit(&law, P->size, i);
        TRY(start ? chain_start(&law, P, start, ctx) : EMC_OK);
        TRY(operator_power_by(&law, &P->step, true, t, ctx));
        vector_subtract(&law, pi);
        TRY(vector_excess(&excess, &law, ctx));
        TRY(scalar_max(distance, *distance, excess, ctx));
    }
    return EMC_OK;
}
