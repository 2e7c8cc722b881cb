/* Concluding an audit: the verdict, and the figures that explain it. */
#include "regress/audit/audit.h"

#include "chain/chain.h"

#include <math.h>

/* Keeps the list in descending order of |sigmas|. */
static void rank_transition(emc_audit_result *result, emc_audit_transition step)
{
    long place = result->worst_count;
    for (; place > 0 && fabs(step.sigmas) > fabs(result->worst[place - 1].sigmas); place--)
        if (place < EMC_AUDIT_LISTED)
            result->worst[place] = result->worst[place - 1];
    if (place < EMC_AUDIT_LISTED)
        result->worst[place] = step;
    result->worst_count = FLINT_MIN(result->worst_count + 1, EMC_AUDIT_LISTED);
}

static void rank_row(emc_audit_result *result, const emc_audit *audit, long from)
{
    const audit_kernel *kernel = &audit->kernel;
    long trials = audit->departures[from];
    for (long k = kernel_row(kernel, from); k < kernel_row(kernel, from + 1); k++) {
        double p = kernel_probability(kernel, k);
        double size = sqrt(2 * fmax(0, binomial_divergence(audit->count[k], trials, p)));
        double sigmas = (double)audit->count[k] < p * (double)trials ? -size : size;
        rank_transition(result, (emc_audit_transition){from, kernel_target(kernel, k),
                                                       audit->count[k], trials, p, sigmas});
    }
}

/* An error e in a probability near 1/2, where it shows least, adds 2 e^2 to the logarithm of the
 * e-value at each trial. That must pay for alpha, for the choice among `rivals` tests, and for not
 * knowing e beforehand. */
static double resolution(const emc_audit *audit, long trials, long rivals)
{
    double price = log_threshold(audit->alpha) + log((double)rivals / COUNT_FAMILY_WEIGHT) +
                   log(2 * (double)trials) / 2;
    return fmin(1, sqrt(price / (2 * (double)trials)));
}

static void survey_states(emc_audit_result *result, const emc_audit *audit)
{
    emc_audit_resolution *most = &result->most_visited, *least = &result->least_visited;
    for (long state = 0; state < audit->states; state++) {
        long trials = audit->departures[state];
        if (!audit->visited[state] && result->unvisited_count++ < EMC_AUDIT_LISTED)
            result->unvisited[result->unvisited_count - 1] = state;
        if (trials == 0)
            continue;
        emc_audit_resolution here = {state, trials, 1};
        if (audit->kernel.matrix) {
            rank_row(result, audit, state);
            here.size = resolution(audit, trials, kernel_entries(&audit->kernel));
        }
        *most = trials > most->departures ? here : *most;
        *least = least->departures == 0 || trials < least->departures ? here : *least;
    }
}

static void survey_patterns(emc_audit_result *result, const emc_audit *audit)
{
    long patterns;
    pattern_count seen = most_suspect_pattern(&patterns, audit);
    SCOPED(text_clear) text_buffer text = {0};
    describe_pattern(&text, seen.pattern, &audit->coordinates);
    snprintf(result->pattern.description, sizeof result->pattern.description, "%s",
             text_view(&text));
    result->pattern.count = seen.count;
    result->pattern.expected = seen.expected;
    result->pattern.sigmas =
        seen.variance > 0 ? ((double)seen.count - seen.expected) / sqrt(seen.variance) : 0;
    result->pattern_resolution = resolution(audit, result->transitions, patterns);
}

/* A pattern of whole steps is easier to read, so it stays unless the other is much plainer. */
static void survey_updates(emc_audit_result *result, const emc_audit *audit)
{
    emc_audit_result found = {0};
    long rivals = sweep_bets_survey(&found, audit->updates);
    result->by_updates = !audit->kernel.matrix;
    if (result->by_updates)
        result->pattern_resolution = resolution(audit, result->transitions, rivals);
    if (result->by_updates || fabs(found.pattern.sigmas) > 1.5 * fabs(result->pattern.sigmas))
        result->pattern = found.pattern;
}

/* No run leaves its closed class, so the draws miss all the target's mass in a class without one.
 */
static void survey_classes(emc_audit_result *result, const emc_audit *audit)
{
    const chain_classes *classes = chain_get_classes(audit->chain);
    result->missed.classes = classes->closed_count;
    for (long k = 0; k < classes->closed_count; k++) {
        const long *member = class_members(classes, classes->closed[k]);
        bool holds_run = false;
        for (long i = 0; i < class_size(classes, classes->closed[k]); i++)
            holds_run |= audit->visited[member[i]];
        if (!holds_run && result->missed.count++ == 0)
            result->missed.state = member[0];
    }
}

static emc_status passes_one_based(bool *passes, const emc_audit *audit, emc_context *ctx)
{
    OWNED(emc_audit_free) emc_audit *lowered = NULL;
    TRY(audit_replay(&lowered, audit, 0, -1, ctx));
    *passes = lowered && audit_passes(lowered);
    return EMC_OK;
}

emc_status require_enough_draws(emc_context *ctx, long transitions, long runs, bool independent)
{
    if (transitions >= EMC_AUDIT_LEAST_TRANSITIONS)
        return EMC_OK;
    if (independent)
        return fail(ctx, "an audit needs at least %d draws, not %ld", EMC_AUDIT_LEAST_TRANSITIONS,
                    transitions);
    context_set_invalid(ctx, "an audit needs at least %d transitions, and the draws hold %ld",
                        EMC_AUDIT_LEAST_TRANSITIONS, transitions);
    context_hint(ctx, runs > transitions + 1
                          ? "the rows of each run must stand together, in order"
                          : "run the sampler for longer, with a row for each step");
    return EMC_INVALID;
}

emc_status emc_audit_conclude(emc_audit_result *result, emc_audit *audit, emc_context *ctx)
{
    if (!result || !audit)
        return fail(ctx, "the audit and the place for its result cannot be NULL");
    if (!audit->so_far.kernel_rejected)
        TRY(require_enough_draws(ctx, audit->so_far.transitions, audit->so_far.runs,
                                 audit->so_far.independent));
    bool passes = audit_passes(audit);
    emc_audit_result summary = audit->so_far;
    if (!passes)
        TRY(passes_one_based(&summary.may_be_one_based, audit, ctx));
    survey_states(&summary, audit);
    if (audit->kernel.matrix)
        survey_patterns(&summary, audit);
    if (audit->updates)
        survey_updates(&summary, audit);
    summary.looks_like_run = audit->sides && side_bets_see_run(audit->sides);
    if (audit->chain->has_target)
        survey_classes(&summary, audit);
    summary.rejected = !passes || summary.missed.count > 0;
    *result = summary;
    return EMC_OK;
}
