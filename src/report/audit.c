/* The report of `audit`. */
#include "label/space.h"
#include "report/reports.h"

#include <math.h>

/* A pattern is shown from this many standard deviations up. */
#define NOTABLE_SIGMAS 4.0

/* Impossible steps that are this rare may be the seams between runs. */
enum { LEAST_JOINED_RUN = 200 };

static brief state_brief(const emc_space *states, long i)
{
    return label_brief(emc_space_label(states, i));
}

/* What the audits of finite and of normal models say alike. */
typedef struct {
    bool passes, independent;
    long transitions, runs, thin, judged_after;
    double log10_evidence;
} audit_totals;

#define TOTALS(result, passes)                                                                     \
    ((audit_totals){passes, (result)->independent, (result)->transitions, (result)->runs,          \
                    (result)->thin, (result)->judged_after, (result)->log10_evidence})

/* The finding is a verb, and what follows the name of the model. */
static void add_verdict(document *d, const audit_totals *result, const char *verb, const char *rest,
                        const fmpq_t alpha)
{
    doc_verdict(d, result->passes);
    doc_number(d, "alpha", alpha);
    doc_count(d, "transitions", result->transitions);
    doc_count(d, "runs", result->runs);
    doc_count(d, "thin", result->thin);
    doc_figure(d, "log10_evidence", result->log10_evidence, 4);
    doc_count(d, "judged_after", result->judged_after);
    if (result->independent)
        doc_truth(d, "independent", true);
    doc_printf(d, "%ld %s%s", result->transitions, result->independent ? "draw" : "transition",
               plural(result->transitions, "s"));
    if (result->runs > 1)
        doc_printf(d, " in %ld runs", result->runs);
    if (result->thin > 1)
        doc_printf(d, ", of %ld steps each", result->thin);
    doc_printf(d, "; %s %s the %s%s (alpha = %s)\n", result->independent ? "they" : "the draws",
               verb, result->independent ? "distribution" : "chain", rest,
               figure_brief(fraction_double(alpha), 6).text);
}

static void add_evidence(document *d, audit_totals totals)
{
    doc_printf(d, "The evidence against it was 10^%.1f to 1 after %ld %s.\n",
               floor(10 * totals.log10_evidence) / 10, totals.judged_after,
               totals.independent ? "draws" : "transitions");
}

static void add_recipe(document *d)
{
    doc_truth(d, "looks_like_run", true);
    doc_printf(d, "The draws look like one run of a chain, but should be independent. To test a\n"
                  "sampler, start it from each value of sample(d, count), take a few steps, and\n"
                  "audit the ends. Or name its chain in place of the distribution.\n");
}

static void add_impossible_line(document *d, long count, long line)
{
    doc_record(d, "impossible");
    doc_count(d, "count", count);
    doc_count(d, "line", line);
    doc_close(d);
    doc_printf(d, "The draw on line %ld is impossible (probability 0); %ld such in all.\n", line,
               count);
}

static void add_grounds(document *d, const emc_audit_result *result, const emc_space *states)
{
    if (result->impossible > 0 && result->independent) {
        add_impossible_line(d, result->impossible, result->first_impossible.line);
    } else if (result->impossible > 0) {
        long from = result->first_impossible.from, to = result->first_impossible.to;
        doc_record(d, "impossible");
        doc_count(d, "count", result->impossible);
        doc_label(d, "from", emc_space_label(states, from));
        doc_label(d, "to", emc_space_label(states, to));
        doc_count(d, "line", result->first_impossible.line);
        doc_close(d);
        doc_printf(d,
                   "Line %ld moves from %s to %s, which is impossible (probability 0); "
                   "%ld such in all.\n",
                   result->first_impossible.line, state_brief(states, from).text,
                   state_brief(states, to).text, result->impossible);
    } else if (result->kernel_rejected) {
        add_evidence(d, TOTALS(result, false));
    }
    if (result->missed.count > 0) {
        doc_record(d, "missed");
        doc_count(d, "count", result->missed.count);
        doc_count(d, "classes", result->missed.classes);
        doc_label(d, "state", emc_space_label(states, result->missed.state));
        doc_close(d);
        doc_printf(
            d,
            "The chain is reducible, and no run is in %ld of its %ld closed classes, such "
            "as that of %s.\nStart a run in each, or test the steps alone with --kernel-only.\n",
            result->missed.count, result->missed.classes,
            state_brief(states, result->missed.state).text);
    }
}

static void add_clues(document *d, const emc_audit_result *result)
{
    if (result->memory[0])
        doc_text(d, "memory", result->memory);
    if (result->looks_like_run) {
        add_recipe(d);
    } else if (result->memory[0]) {
        doc_printf(
            d, "By then, %s.\nIs a seed or a random number used twice, or a value left stale?\n",
            result->memory);
    }
    if (fabs(result->pattern.sigmas) >= NOTABLE_SIGMAS)
        doc_printf(d, "In %ld %s %s, where %.0f were expected.\n", result->pattern.count,
                   result->independent ? "draws" : "steps", result->pattern.description,
                   result->pattern.expected);
    if (result->may_be_one_based)
        doc_printf(d, "The draws less 1 fit the chain: does the sampler use 1-based numbering?\n");
    if (result->independent)
        return;
    if (result->impossible == 1 && result->first_impossible.line == 2)
        doc_printf(d, "If line 1 is a header and not a draw, give the columns names.\n");
    else if (result->impossible > 0 && result->impossible * LEAST_JOINED_RUN <= result->transitions)
        doc_printf(
            d, "If another run starts on such a line, number the runs in a column \"chain\".\n");
}

static void add_deviations(document *d, const emc_audit_result *result, const emc_space *states)
{
    if (result->worst_count > 0)
        doc_printf(d, "\nWorst %s:\n", result->independent ? "values" : "transitions");
    if (result->independent)
        DOC_TABLE(d, "worst", "value", "count", "out of", "seen", "exact", "sigmas", NULL);
    else
        DOC_TABLE(d, "worst", "from", "to", "count", "out of", "seen", "exact", "sigmas", NULL);
    for (const emc_audit_transition *t = result->worst; t < result->worst + result->worst_count;
         t++) {
        char sigmas[32];
        snprintf(sigmas, sizeof sigmas, "%+.1f", t->sigmas);
        if (!result->independent)
            doc_label(d, "from", emc_space_label(states, t->from));
        doc_label(d, result->independent ? "value" : "to", emc_space_label(states, t->to));
        doc_count(d, "count", t->count);
        doc_count(d, "departures", t->departures);
        doc_figure(d, NULL, (double)t->count / (double)t->departures, 4);
        doc_figure(d, "probability", t->probability, doc_is_page(d) ? 4 : 6);
        doc_markup(d, NULL, sigmas, CELL_NUMBER);
        doc_figure(d, "sigmas", t->sigmas, 3);
    }
    doc_end_table(d);
    doc_record(d, "pattern");
    doc_text(d, "description", result->pattern.description);
    doc_count(d, "count", result->pattern.count);
    doc_figure(d, "expected", result->pattern.expected, 6);
    doc_figure(d, "sigmas", result->pattern.sigmas, 3);
    doc_close(d);
}

static void add_unvisited(document *d, const emc_audit_result *result, const emc_space *states)
{
    long count = result->unvisited_count, listed = FLINT_MIN(count, EMC_AUDIT_LISTED);
    doc_record(d, "unvisited");
    doc_count(d, "count", count);
    doc_states(d, "first", states, result->unvisited, listed);
    doc_close(d);
    if (result->independent || result->by_updates) {
        doc_printf(d, "\n%ld of the %ld %s were seen.\n", emc_space_size(states) - count,
                   emc_space_size(states), result->independent ? "values" : "states");
        return;
    }
    if (count == 0)
        doc_printf(d, "\nEvery state was visited.");
    else
        doc_printf(d, "\nNever visited, so not tested: %ld of %ld states: ", count,
                   emc_space_size(states));
    for (long k = 0; k < listed; k++)
        doc_printf(d, "%s%s", k ? ", " : "", state_brief(states, result->unvisited[k]).text);
    doc_printf(d, count > listed ? ", ...\n" : "\n");
}

static void add_state_resolution(document *d, emc_audit_resolution resolution, const char *rank,
                                 const emc_space *states)
{
    doc_printf(d, "  %-7s in one transition probability from %s, the %s visited state\n",
               resolution.size < 1 ? figure_brief(resolution.size, 2).text : "none",
               state_brief(states, resolution.state).text, rank);
}

static void add_resolution(document *d, const emc_audit_result *result, const emc_space *states)
{
    doc_record(d, "resolution");
    doc_figure(d, "most_visited", result->most_visited.size, 2);
    doc_figure(d, "least_visited", result->least_visited.size, 2);
    doc_figure(d, "pattern", result->pattern_resolution, 2);
    doc_close(d);
    doc_printf(d, "The smallest error that these draws could have shown is roughly\n");
    if (result->independent || result->by_updates) {
        doc_printf(d, "  %-7s in %s\n",
                   figure_brief(result->independent ? result->most_visited.size
                                                    : result->pattern_resolution,
                                2)
                       .text,
                   result->independent ? "the probability of one value"
                                       : "the chance that an update gives one coordinate a value");
        return;
    }
    add_state_resolution(d, result->most_visited, "most", states);
    if (result->least_visited.state != result->most_visited.state)
        add_state_resolution(d, result->least_visited, "least", states);
    doc_printf(d, "  %-7s in the overall chance of a kind of step, such as staying put\n",
               figure_brief(result->pattern_resolution, 2).text);
}

bool audit_is_inconclusive(const emc_audit_result *result, const fmpq *resolution)
{
    return !result->rejected && resolution &&
           !(result->most_visited.size < 1 &&
             result->most_visited.size <= fraction_double(resolution));
}

/* The resolution goes with the inverse square root of the number of draws, very nearly. */
static void add_shortfall(document *d, const emc_audit_result *result, const fmpq_t resolution)
{
    double size = result->most_visited.size, times = pow(size / fraction_double(resolution), 2);
    doc_truth(d, "inconclusive", true);
    doc_printf(d, "They could not have shown an error of %s in one probability.\n",
               figure_brief(fraction_double(resolution), 6).text);
    if (result->by_updates)
        doc_printf(d, "A sweep over so many states is tested update by update, not row by row.\n");
    else if (size < 1)
        doc_printf(d, "That takes about %s times as many.\n", figure_brief(1.1 * times, 2).text);
}

void report_audit(document *d, const emc_audit_result *result, const emc_space *states,
                  const fmpq_t alpha, const fmpq *resolution)
{
    bool is_inconclusive = audit_is_inconclusive(result, resolution);
    const char *rest = is_inconclusive ? ", but that is inconclusive"
                       : result->rejected && !result->kernel_rejected
                           ? ", but miss part of its target"
                           : "";
    add_verdict(d, &TOTALS(result, !result->rejected && !is_inconclusive),
                result->kernel_rejected ? "do not follow" : "fit", rest, alpha);
    if (is_inconclusive)
        add_shortfall(d, result, resolution);
    add_grounds(d, result, states);
    add_clues(d, result);
    add_deviations(d, result, states);
    add_unvisited(d, result, states);
    if (!result->rejected)
        add_resolution(d, result, states);
}

void report_normal_audit(document *d, const emc_normal_audit_result *result, const fmpq_t alpha)
{
    add_verdict(d, &TOTALS(result, !result->rejected), result->rejected ? "do not follow" : "fit",
                "", alpha);
    if (result->impossible > 0)
        add_impossible_line(d, result->impossible, result->impossible_line);
    else if (result->rejected)
        add_evidence(d, TOTALS(result, false));
    if (result->looks_like_run)
        add_recipe(d);
    doc_record(d, "finding");
    doc_text(d, "description", result->finding.description);
    doc_figure(d, "seen", result->finding.seen, 4);
    doc_figure(d, "expected", result->finding.expected, 4);
    doc_figure(d, "sigmas", result->finding.sigmas, 3);
    doc_close(d);
    if (result->impossible > 0)
        return;
    doc_printf(d, "\nWorst, at %+.1f sigmas: %s\nis %s, where %s was expected.\n",
               result->finding.sigmas, result->finding.description,
               figure_brief(result->finding.seen, 4).text,
               figure_brief(result->finding.expected, 4).text);
    if (result->rejected)
        return;
    doc_figure(d, "resolution", result->resolution, 2);
    doc_printf(d,
               "The smallest shift of a draw that could have shown is roughly %s standard "
               "deviations.\n",
               figure_brief(result->resolution, 2).text);
}
