/* A derivation: the working for the raw and the termwise average, and the theorem between them. */
#include "base/memory.h"
#include "base/status.h"
#include "estimate/fresh.h"
#include "estimate/lag_shift.h"
#include "estimate/working.h"

#include <math.h>

/* Enumerating more paths of the summary than this is left to those who ask for it by name. */
static const double max_summary_paths = 1 << 14;

enum { MAX_FORMED = 4096 };

static emc_derivation *derivation_new(const emc_estimator *e)
{
    emc_derivation *d = allocate(1, sizeof *d);
    d->times = e->times;
    working_init(&d->raw);
    working_init(&d->termwise);
    mpq_inits(d->theta, d->hypothesis.chance, d->hypothesis.other_chance, d->pathwise_variance,
              d->residual_variance, NULL);
    if (e->chain)
        d->states = emc_space_retain(e->chain->states);
    if (e->chain && e->start)
        d->start = scaled_vec_to_vec(&e->start->law);
    return d;
}

void emc_derivation_free(emc_derivation *d)
{
    if (!d)
        return;
    working_clear(&d->raw);
    working_clear(&d->termwise);
    mpq_clears(d->theta, d->hypothesis.chance, d->hypothesis.other_chance, d->pathwise_variance,
               d->residual_variance, NULL);
    emc_space_release(d->states);
    emc_vec_release(d->pi);
    emc_vec_release(d->start);
    emc_partition_release(d->summary);
    emc_mat_release(d->blocks);
    deallocate(d);
}

static void tabulate_blocks(emc_derivation *d)
{
    const emc_partition *g = d->summary;
    d->blocks = emc_mat_new(emc_space_size(g->values), 3);
    fmpq_t deviation;
    fmpq_init(deviation);
    for (long i = 0; i < g->size; i++) {
        fmpq *row = mat_entry(d->blocks, g->block[i], 0);
        fmpq_add(row, row, d->pi->entry + i);
        fmpq_set(row + 1, d->termwise.f->entry + i);
        fmpq_sub(deviation, d->raw.f->entry + i, row + 1);
        fmpq_mul(deviation, deviation, deviation);
        fmpq_addmul(row + 2, d->pi->entry + i, deviation);
    }
    for (long b = 0; b < emc_mat_rows(d->blocks); b++) {
        fmpq *row = mat_entry(d->blocks, b, 0);
        if (!fmpq_is_zero(row))
            fmpq_div(row + 2, row + 2, row);
    }
    fmpq_clear(deviation);
}

/* A matrix that is too large to form leaves the hypothesis unchecked. */
static emc_status check_hypothesis(emc_derivation *d, const emc_estimator *raw, emc_context *ctx)
{
    const emc_chain *P = raw->chain;
    bool factored = !P->matrix && !P->augmented.base && P->step.links > 1;
    fresh_report report;
    if ((factored && P->size > MAX_FORMED) || fresh_check(&report, raw->chain, d->summary, ctx))
        return EMC_OK;
    emc_hypothesis *h = &d->hypothesis;
    scaled_vec first;
    emc_status status = estimator_first_law(&first, raw, ctx);
    if (!status) {
        bool covered = fresh_covers_law(&report, &first, d->summary);
        scaled_vec_clear(&first);
        h->verdict = report.verdict == FRESH_NOT_LUMPABLE   ? EMC_HYPOTHESIS_NOT_LUMPABLE
                     : report.verdict == FRESH_DRAW_DEPENDS ? EMC_HYPOTHESIS_DRAW_DEPENDS
                     : covered                              ? EMC_HYPOTHESIS_HOLDS
                                                            : EMC_HYPOTHESIS_FAILS_AT_START;
        h->from = report.from;
        h->other = report.other;
        h->to = report.to;
        fmpq_get_mpq(h->chance, report.chance);
        fmpq_get_mpq(h->other_chance, report.other_chance);
    }
    fresh_report_clear(&report);
    return status;
}

static emc_status find_identity(emc_derivation *d, emc_estimator *raw, emc_context *ctx)
{
    double paths = pow((double)emc_space_size(d->summary->values), (double)d->times.N);
    if (d->hypothesis.verdict != EMC_HYPOTHESIS_HOLDS && d->form != EMC_FORM_PATHWISE &&
        paths > max_summary_paths)
        return EMC_OK;
    emc_estimator *pathwise = NULL;
    emc_status status = emc_pathwise(&pathwise, raw, d->summary, ctx);
    if (!status)
        status = emc_estimator_variance(d->pathwise_variance, pathwise, ctx);
    if (!status)
        status = emc_residual_variance(d->residual_variance, raw, d->summary, ctx);
    d->has_identity = !status;
    emc_estimator_release(pathwise);
    return status;
}

static emc_status derive_termwise(emc_derivation *d, const emc_estimator *raw,
                                  emc_estimator *termwise, emc_context *ctx)
{
    TRY(working_fill(&d->termwise, termwise, true, ctx));
    return check_lag_shift(&d->lag_shift, raw->f, termwise->f, d->times.thin, ctx);
}

static emc_status condition_on(emc_derivation *d, emc_estimator *raw, emc_partition *g,
                               emc_context *ctx)
{
    emc_estimator *termwise;
    emc_status status = emc_termwise(&termwise, raw, g, ctx);
    if (status)
        return status;
    status = derive_termwise(d, raw, termwise, ctx);
    emc_estimator_release(termwise);
    if (status)
        return status;
    d->summary = emc_partition_retain(g);
    tabulate_blocks(d);
    status = check_hypothesis(d, raw, ctx);
    return status ? status : find_identity(d, raw, ctx);
}

static emc_status derive_raw(emc_derivation *d, emc_estimator *raw, emc_context *ctx)
{
    bool has_pi = !raw->chain || chain_get_classes(raw->chain)->closed_count == 1;
    emc_status status = has_pi ? emc_observable_mean(d->theta, raw->f, ctx) : EMC_OK;
    if (!status && has_pi && raw->chain)
        status = emc_stationary(&d->pi, raw->chain, ctx);
    return status ? status : working_fill(&d->raw, raw, has_pi, ctx);
}

/* Blocks are numbered in first-seen order, so equal groupings have equal numbers. */
static bool same_grouping(const emc_partition *g, const emc_partition *h)
{
    bool same = g->size == h->size;
    for (long i = 0; i < g->size && same; i++)
        same = g->block[i] == h->block[i];
    return same;
}

/* A termwise estimator given some other summary is itself the raw average of that derivation. */
static emc_estimator_form form_of(const emc_estimator *e, const emc_partition *g)
{
    if (e->path_summary)
        return EMC_FORM_PATHWISE;
    if (e->term_summary && !e->source->source)
        return !g || same_grouping(g, e->term_summary) ? EMC_FORM_TERMWISE : EMC_FORM_PLAIN;
    return !e->chain && e->f != e->original ? EMC_FORM_TERMWISE : EMC_FORM_PLAIN;
}

emc_status emc_explain(emc_derivation **derivation, emc_estimator *e, emc_partition *g,
                       emc_context *ctx)
{
    if (g && require_finite_estimator(ctx, e, "a summary of states"))
        return EMC_INVALID;
    if (g && e->path_summary && !same_grouping(g, e->path_summary))
        return fail(ctx, "the estimator is already conditioned on the path of another summary");
    emc_derivation *d = derivation_new(e);
    d->form = form_of(e, g);
    if (!g && d->form != EMC_FORM_PLAIN)
        g = d->form == EMC_FORM_PATHWISE ? e->path_summary : e->term_summary;
    emc_estimator *raw = NULL;
    emc_status status = estimator_new(&raw, d->form == EMC_FORM_TERMWISE ? e->original : e->f,
                                      e->times, e->start, ctx);
    if (!status)
        status = derive_raw(d, raw, ctx);
    if (!status && g)
        status = condition_on(d, raw, g, ctx);
    else if (!status && d->form == EMC_FORM_TERMWISE)
        status = derive_termwise(d, raw, e, ctx);
    emc_estimator_release(raw);
    if (status)
        emc_derivation_free(d);
    else
        *derivation = d;
    return status;
}
