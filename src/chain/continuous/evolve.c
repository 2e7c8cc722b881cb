/* What depends on the law at a time t. */
#include "chain/continuous/ctmc.h"

#include "chain/horizon.h"

/* The flow of x, whose limit for large t is given. */
static emc_status flow_around(vector *x, const emc_vec *limit, emc_ctmc *C, bool forward, scalar t,
                              emc_context *ctx)
{
    VECTOR(fixed);
    vector_from_vec(&fixed, limit);
    vector_subtract(x, &fixed);
    TRY(ctmc_flow(x, 1, C, forward, t, ctx));
    vector_add(x, &fixed);
    return EMC_OK;
}

emc_status ctmc_marginal(emc_vec **law, emc_ctmc *C, const emc_vec *start, scalar t,
                         emc_context *ctx)
{
    VECTOR(x);
    OWNED(emc_vec_release) emc_vec *limit = NULL;
    TRY(chain_start(&x, C->uniformised, start, ctx));
    if (ctmc_is_far(C, t))
        TRY(emc_limit_law(&limit, C->uniformised, start, ctx));
    TRY(limit ? flow_around(&x, limit, C, true, t, ctx) : ctmc_flow(&x, 1, C, true, t, ctx));
    *law = vector_to_vec(&x, ctx);
    return EMC_OK;
}

emc_status ctmc_hitting_prob_within(emc_vec **h, const emc_ctmc *C, const bool *target, scalar t,
                                    const emc_vec *start, emc_context *ctx)
{
    OWNED(emc_ctmc_release) emc_ctmc *S = NULL;
    OWNED(emc_vec_release) emc_vec *limit = NULL;
    TRY(require_start(ctx, start, C->uniformised));
    TRY(emc_ctmc_stopped(&S, C, target, ctx));
    VECTOR(x);
    vector_indicator(&x, target, C->exit->length);
    if (ctmc_is_far(S, t))
        TRY(emc_hitting_prob(&limit, S->uniformised, target, ctx));
    TRY(limit ? flow_around(&x, limit, S, false, t, ctx) : ctmc_flow(&x, 1, S, false, t, ctx));
    *h = from_each_or_start(&x, start, ctx);
    return EMC_OK;
}

/* The law at t less pi: from the start or, if that is NULL, from each state. */
static emc_status find_gaps(vector_array *gaps, const vector **pi, emc_ctmc *C,
                            const emc_vec *start, scalar t, emc_context *ctx)
{
    long n = C->exit->length;
    TRY(require_start(ctx, start, C->uniformised));
    TRY(require_room(ctx, start ? 1 : (double)n * (double)n, 8 * FLINT_BITS, "the laws"));
    TRY(chain_pi(pi, C->uniformised, ctx));
    *gaps = vector_array_new(start ? 1 : n);
    for (long i = 0; i < gaps->count; i++) {
        if (start)
            vector_from_vec(gaps->at, start);
        else
            vector_unit(gaps->at + i, n, i);
        vector_subtract(gaps->at + i, *pi);
    }
    return ctmc_flow(gaps->at, gaps->count, C, true, t, ctx);
}

emc_status ctmc_distance(scalar *distance, emc_ctmc *C, const emc_vec *start, scalar t,
                         emc_context *ctx)
{
    const vector *pi;
    SCOPED(vector_array_clear) vector_array gaps = {0};
    TRY(find_gaps(&gaps, &pi, C, start, t, ctx));
    SCALAR(excess);
    for (long i = 0; i < gaps.count; i++) {
        TRY(vector_excess(&excess, gaps.at + i, ctx));
        TRY(scalar_max(distance, i > 0 ? *distance : excess, excess, ctx));
    }
    return EMC_OK;
}

/* The largest -gap_j / pi_j over the recurrent states, which is at least 0. */
emc_status ctmc_separation(scalar *separation, emc_ctmc *C, const emc_vec *start, scalar t,
                           emc_context *ctx)
{
    const vector *pi;
    SCOPED(vector_array_clear) vector_array gaps = {0};
    TRY(find_gaps(&gaps, &pi, C, start, t, ctx));
    SCALAR(least);
    SCALAR(share);
    for (const vector *gap = gaps.at; gap < gaps.at + gaps.count; gap++)
        for (long j = 0; j < pi->length; j++) {
            if (scalar_is_zero(vector_weight(pi, j)))
                continue;
            vector_get(&share, gap, j);
            scalar_div(&share, share, vector_weight(pi, j));
            TRY(scalar_min(&least, least, share, ctx));
        }
    scalar_mul(separation, least, vector_scale(pi));
    scalar_neg(separation, *separation);
    return EMC_OK;
}

static emc_status centred(vector *x, const emc_vec *f, const vector *pi, emc_context *ctx)
{
    SCALAR(mean);
    TRY(require_vector(ctx, f, pi->length, "the observable"));
    vector_from_vec(x, f);
    vector_dot(&mean, pi, x);
    vector_subtract_constant(x, mean);
    return EMC_OK;
}

emc_status ctmc_crosscov(scalar *covariance, emc_ctmc *C, const emc_vec *f, const emc_vec *g,
                         scalar t, emc_context *ctx)
{
    const vector *pi;
    bool is_back;
    VECTOR(earlier);
    VECTOR(later);
    SCALAR(lag);
    TRY(chain_pi(&pi, C->uniformised, ctx));
    TRY(scalar_test(&is_back, t, NEGATIVE, ctx));
    scalar_mul_si(&lag, t, is_back ? -1 : 1);
    TRY(centred(&earlier, is_back ? g : f, pi, ctx));
    TRY(centred(&later, is_back ? f : g, pi, ctx));
    TRY(ctmc_flow(&later, 1, C, false, lag, ctx));
    vector_multiply(&earlier, &earlier, pi);
    vector_dot(covariance, &earlier, &later);
    return EMC_OK;
}
