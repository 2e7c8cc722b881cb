/* A derivation on a chain with a latent. Its tables are over the finite part of the state, and with
 * a fresh draw the hypothesis of the variance theorem is that of the base chain. */
#include "latent/average.h"

static emc_status add_setting(derivation *d, const emc_estimator *raw, emc_context *ctx)
{
    emc_latent_chain *J = observable_space(raw->f)->chain;
    const vector *pi;
    VECTOR(means);
    VECTOR(variances);
    VECTOR(start);
    TRY(latent_chain_pi(&pi, J, ctx));
    TRY(moments_given_finite(&means, &variances, raw->f, ctx));
    d->states = emc_space_retain(J->values);
    d->pi = vector_to_vec(pi, ctx);
    d->latent.means = vector_to_vec(&means, ctx);
    d->latent.variances = vector_to_vec(&variances, ctx);
    d->latent.persists = J->target != NULL;
    if (raw->start) {
        latent_start_weights(&start, raw);
        d->start = vector_to_vec(&start, ctx);
    }
    return EMC_OK;
}

static emc_status add_identity(derivation *d, emc_estimator *raw, emc_context *ctx)
{
    OWNED(emc_estimator_release) emc_estimator *base = NULL;
    VECTOR(means);
    vector_from_vec(&means, d->latent.means);
    TRY(base_average(&base, raw, &means, ctx));
    TRY(derive_identity(d, base, ctx));
    if (!d->has_identity)
        return EMC_OK;
    return latent_residual_variance(&d->residual_variance, raw, d->summary, ctx);
}

static bool is_given_summary(const emc_estimator *e, const emc_partition *g)
{
    if (g && e->term_summary)
        return partition_same_grouping(g, e->term_summary);
    return !g && !e->term_summary;
}

/* An estimator that was conditioned on another summary is itself the raw average. */
emc_status latent_explain(derivation **derived, emc_estimator *e, bool is_given, emc_partition *g,
                          emc_context *ctx)
{
    bool conditioned = e->source && !e->source->source && (!is_given || is_given_summary(e, g));
    g = conditioned ? e->term_summary : g;
    OWNED(emc_estimator_release) emc_estimator *raw = NULL;
    OWNED(emc_estimator_release) emc_estimator *termwise = NULL;
    OWNED(derivation_free) derivation *d = NULL;
    raw = estimator_new_like(e, conditioned ? e->original : e->f, e->start);
    if (conditioned || is_given) {
        TRY(emc_latent_termwise(&termwise, raw, g, ctx));
        emc_partition_release(TAKE(termwise->term_summary)); /* it is of no finite chain */
    }
    TRY(estimator_explain(&d, termwise ? termwise : raw, NULL, ctx));
    d->form = conditioned ? EMC_FORM_TERMWISE : EMC_FORM_PLAIN;
    TRY(add_setting(d, raw, ctx));
    if (g) {
        d->summary = emc_partition_retain(g);
        TRY(moments_given_summary(&d->blocks, raw->f, g, ctx));
    }
    if (g && !d->latent.persists)
        TRY(add_identity(d, raw, ctx));
    *derived = TAKE(d);
    return EMC_OK;
}
