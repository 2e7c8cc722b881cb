/* A derivation: the working for the raw and the termwise average, and the theorem between them. */
#include "estimate/derivation.h"

#include "base/memory.h"
#include "estimate/lag_shift.h"

#include <math.h>

/* Enumerating more paths of the summary than this is left to those who ask for it by name. */
static const double max_summary_paths = 1 << 14;

enum { MAX_FORMED = 4096 };

static derivation *derivation_new(const emc_estimator *e)
{
    derivation *d = allocate(1, sizeof *d);
    d->has_reals = !vector_is_rational(e->original->f) ||
                   !operator_is_rational(e->f->model.type->step(e->f->model.chain));
    d->is_affine = e->f->model.type->is_affine;
    d->times = e->times;
    d->count = d->delay = SCALAR_ZERO;
    scalar_set(&d->count, e->count);
    scalar_set(&d->delay, e->delay);
    d->raw = d->termwise = working_empty();
    d->hypothesis = FRESH_REPORT_EMPTY;
    d->theta = d->pathwise_variance = d->residual_variance = SCALAR_ZERO;
    if (e->chain)
        d->states = emc_space_retain(e->chain->states);
    if (e->chain && e->start)
        d->start = vector_to_vec(&e->start->law, NULL);
    return d;
}

void derivation_free(derivation *d)
{
    if (!d)
        return;
    working_clear(&d->raw);
    working_clear(&d->termwise);
    fresh_report_clear(&d->hypothesis);
    scalar_clear(&d->count);
    scalar_clear(&d->delay);
    scalar_clear(&d->theta);
    scalar_clear(&d->pathwise_variance);
    scalar_clear(&d->residual_variance);
    emc_space_release(d->states);
    emc_vec_release(d->pi);
    emc_vec_release(d->start);
    emc_vec_release(d->latent.means);
    emc_vec_release(d->latent.variances);
    emc_partition_release(d->summary);
    emc_mat_release(d->blocks);
    deallocate(d);
}

/* A matrix that is too large to form, or an undecided comparison, leaves the hypothesis unchecked.
 */
static void check_hypothesis(derivation *d, const emc_estimator *raw, emc_context *ctx)
{
    emc_chain *P = raw->chain;
    bool factored = !P->matrix && !P->augmented.base && P->step.links > 1;
    if ((!factored || P->size <= MAX_FORMED) &&
        fresh_check_run(&d->hypothesis, raw, d->summary, ctx) != EMC_OK)
        fresh_report_clear(&d->hypothesis);
}

emc_status derive_identity(derivation *d, emc_estimator *raw, emc_context *ctx)
{
    check_hypothesis(d, raw, ctx);
    double paths = pow((double)emc_space_size(d->summary->values), (double)d->times.N);
    if (d->hypothesis.verdict != EMC_HYPOTHESIS_HOLDS && d->form != EMC_FORM_PATHWISE &&
        paths > max_summary_paths)
        return EMC_OK;
    OWNED(emc_estimator_release) emc_estimator *pathwise = NULL;
    TRY(emc_pathwise(&pathwise, raw, d->summary, ctx));
    TRY(estimator_variance(&d->pathwise_variance, pathwise, ctx));
    TRY(estimator_residual_variance(&d->residual_variance, raw, d->summary, ctx));
    d->has_identity = true;
    return EMC_OK;
}

static emc_status derive_termwise(derivation *d, const emc_estimator *raw, emc_estimator *termwise,
                                  emc_context *ctx)
{
    TRY(working_fill(&d->termwise, termwise, true, ctx));
    return check_lag_shift(&d->lag_shift, raw->f, termwise->f, d->times.thin, ctx);
}

static emc_status condition_on(derivation *d, emc_estimator *raw, emc_partition *g,
                               emc_context *ctx)
{
    OWNED(emc_estimator_release) emc_estimator *termwise = NULL;
    const vector *pi;
    TRY(emc_termwise(&termwise, raw, g, ctx));
    TRY(derive_termwise(d, raw, termwise, ctx));
    TRY(chain_pi(&pi, raw->chain, ctx));
    d->summary = emc_partition_retain(g);
    d->blocks = block_moments(raw->f->f, pi, g);
    return derive_identity(d, raw, ctx);
}

static emc_status derive_raw(derivation *d, emc_estimator *raw, emc_context *ctx)
{
    bool has_pi = !raw->chain || chain_get_classes(raw->chain)->closed_count == 1;
    if (has_pi)
        TRY(observable_mean(&d->theta, raw->f, ctx));
    if (has_pi && raw->chain)
        TRY(emc_stationary(&d->pi, raw->chain, ctx));
    return working_fill(&d->raw, raw, has_pi, ctx);
}

/* A termwise estimator given some other summary is itself the raw average of that derivation. */
static emc_estimator_form form_of(const emc_estimator *e, const emc_partition *g)
{
    if (e->path_summary)
        return EMC_FORM_PATHWISE;
    if (e->term_summary && !e->source->source)
        return !g || partition_same_grouping(g, e->term_summary) ? EMC_FORM_TERMWISE
                                                                 : EMC_FORM_PLAIN;
    return !e->chain && e->f != e->original ? EMC_FORM_TERMWISE : EMC_FORM_PLAIN;
}

emc_status estimator_explain(derivation **derived, emc_estimator *e, emc_partition *g,
                             emc_context *ctx)
{
    if (g)
        TRY(require_finite_estimator(ctx, e, "a summary of states"));
    if (g && e->path_summary && !partition_same_grouping(g, e->path_summary))
        return fail(ctx, "the estimator is already conditioned on the path of another summary");
    OWNED(derivation_free) derivation *d = derivation_new(e);
    OWNED(emc_estimator_release) emc_estimator *raw = NULL;
    d->form = form_of(e, g);
    if (!g && d->form != EMC_FORM_PLAIN)
        g = d->form == EMC_FORM_PATHWISE ? e->path_summary : e->term_summary;
    raw = estimator_new_like(e, d->form == EMC_FORM_TERMWISE ? e->original : e->f, e->start);
    TRY(derive_raw(d, raw, ctx));
    if (g)
        TRY(condition_on(d, raw, g, ctx));
    else if (d->form == EMC_FORM_TERMWISE)
        TRY(derive_termwise(d, raw, e, ctx));
    *derived = TAKE(d);
    return EMC_OK;
}

void derivation_compare(derivation *d, emc_context *ctx)
{
    d->knows_order =
        d->termwise.f && d->hypothesis.verdict != EMC_HYPOTHESIS_HOLDS &&
        scalar_compare(&d->order, d->termwise.variance, d->raw.variance, ctx) == EMC_OK;
}
