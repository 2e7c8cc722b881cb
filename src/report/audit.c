/* The report of `audit`. */
#include "base/space.h"
#include "report/regress.h"
#include "report/table.h"

#include <math.h>

/* A pattern is shown from this many standard deviations up. */
#define NOTABLE_SIGMAS 4.0

static brief state_brief(const emc_space *states, long i)
{
    return label_brief(emc_space_label(states, i));
}

static void add_verdict(text_buffer *text, const emc_audit_result *result, const emc_space *states,
                        const fmpq_t alpha, const report_style *style)
{
    text_add_verdict(text, !result->rejected, style);
    text_printf(text, "%ld transition%s", result->transitions, plural(result->transitions, "s"));
    if (result->runs > 1)
        text_printf(text, " in %ld runs", result->runs);
    if (result->thin > 1)
        text_printf(text, ", of %ld steps each", result->thin);
    const char *finding = result->kernel_rejected ? "do not follow the chain"
                          : result->rejected      ? "fit the chain, but miss part of its target"
                                                  : "fit the chain";
    text_printf(text, "; the draws %s (alpha = %s)\n", finding,
                figure_brief(number_double(alpha), 6).text);

    if (result->impossible > 0)
        text_printf(text,
                    "Line %ld moves from %s to %s, which is impossible (probability 0); "
                    "%ld such in all.\n",
                    result->first_impossible.line,
                    state_brief(states, result->first_impossible.from).text,
                    state_brief(states, result->first_impossible.to).text, result->impossible);
    else if (result->kernel_rejected)
        text_printf(text, "The evidence against it was 10^%.1f to 1 after %ld transitions.\n",
                    floor(10 * result->log10_evidence) / 10, result->judged_after);
    if (result->missed.count > 0)
        text_printf(
            text,
            "The chain is reducible, and no run is in %ld of its %ld closed classes, such "
            "as that of %s.\nStart a run in each, or test the steps alone with --kernel-only.\n",
            result->missed.count, result->missed.classes,
            state_brief(states, result->missed.state).text);
}

static void add_clues(text_buffer *text, const emc_audit_result *result)
{
    if (result->memory[0])
        text_printf(
            text, "By then, %s.\nIs a seed or a random number used twice, or a value left stale?\n",
            result->memory);
    if (fabs(result->pattern.sigmas) >= NOTABLE_SIGMAS)
        text_printf(text, "In %ld steps %s, where %.0f were expected.\n", result->pattern.count,
                    result->pattern.description, result->pattern.expected);
    if (result->may_be_one_based)
        text_add(text, "The draws less 1 fit the chain: does the sampler use 1-based numbering?\n");
    if (result->impossible == 1 && result->first_impossible.line == 2)
        text_add(text, "If line 1 is a header and not a draw, give the columns names.\n");
}

static void add_worst(text_buffer *text, const emc_audit_result *result, const emc_space *states,
                      const report_style *style)
{
    report_table table = {.style = *style, .indent = 2};
    table_add_headers(
        &table, (const char *[]){"from", "to", "count", "out of", "seen", "exact", "sigmas", NULL});
    for (const emc_audit_transition *t = result->worst; t < result->worst + result->worst_count;
         t++) {
        char sigmas[32];
        snprintf(sigmas, sizeof sigmas, "%+.1f", t->sigmas);
        table_add_label(&table, emc_space_label(states, t->from));
        table_add_label(&table, emc_space_label(states, t->to));
        table_add_count(&table, t->count);
        table_add_count(&table, t->departures);
        table_add_markup(&table, figure_brief((double)t->count / (double)t->departures, 4).text,
                         CELL_NUMBER);
        table_add_markup(&table, figure_brief(t->probability, 4).text, CELL_NUMBER);
        table_add_markup(&table, sigmas, CELL_NUMBER);
    }
    text_add(text, "\nWorst transitions:\n");
    text_add_table(text, &table);
    table_clear(&table);
}

static void add_unvisited(text_buffer *text, const emc_audit_result *result,
                          const emc_space *states)
{
    if (result->unvisited_count == 0) {
        text_add(text, "\nEvery state was visited.\n");
        return;
    }
    text_printf(text,
                "\nNever visited, so not tested: %ld of %ld states: ", result->unvisited_count,
                emc_space_size(states));
    for (long k = 0; k < FLINT_MIN(result->unvisited_count, EMC_AUDIT_LISTED); k++)
        text_printf(text, "%s%s", k ? ", " : "", state_brief(states, result->unvisited[k]).text);
    text_add(text, result->unvisited_count > EMC_AUDIT_LISTED ? ", ...\n" : "\n");
}

static void add_state_resolution(text_buffer *text, emc_audit_resolution resolution,
                                 const char *rank, const emc_space *states)
{
    text_printf(text, "  %-7s in one transition probability from %s, the %s visited state\n",
                resolution.size < 1 ? figure_brief(resolution.size, 2).text : "none",
                state_brief(states, resolution.state).text, rank);
}

static void add_resolution(text_buffer *text, const emc_audit_result *result,
                           const emc_space *states)
{
    text_add(text, "The smallest error that these draws could have shown is roughly\n");
    add_state_resolution(text, result->most_visited, "most", states);
    if (result->least_visited.state != result->most_visited.state)
        add_state_resolution(text, result->least_visited, "least", states);
    text_printf(text, "  %-7s in the overall chance of a kind of step, such as staying put\n",
                figure_brief(result->pattern_resolution, 2).text);
}

static json_t *state_json(const emc_space *states, long i)
{
    return json_from_label(emc_space_label(states, i));
}

static json_t *worst_json(const emc_audit_result *result, const emc_space *states)
{
    json_t *list = json_array();
    for (const emc_audit_transition *t = result->worst; t < result->worst + result->worst_count;
         t++)
        json_array_append_new(
            list, json_pack("{so so so so so so}", "from", state_json(states, t->from), "to",
                            state_json(states, t->to), "count", json_from_count(t->count),
                            "departures", json_from_count(t->departures), "probability",
                            json_from_figure(t->probability, 6), "sigmas",
                            json_from_figure(t->sigmas, 3)));
    return list;
}

static json_t *unvisited_json(const emc_audit_result *result, const emc_space *states)
{
    json_t *first = json_array();
    for (long k = 0; k < FLINT_MIN(result->unvisited_count, EMC_AUDIT_LISTED); k++)
        json_array_append_new(first, state_json(states, result->unvisited[k]));
    return json_pack("{so so}", "count", json_from_count(result->unvisited_count), "first", first);
}

static json_t *impossible_json(const emc_audit_result *result, const emc_space *states)
{
    return json_pack("{so so so so}", "count", json_from_count(result->impossible), "from",
                     state_json(states, result->first_impossible.from), "to",
                     state_json(states, result->first_impossible.to), "line",
                     json_from_count(result->first_impossible.line));
}

static json_t *missed_json(const emc_audit_result *result, const emc_space *states)
{
    return json_pack("{so so so}", "count", json_from_count(result->missed.count), "classes",
                     json_from_count(result->missed.classes), "state",
                     state_json(states, result->missed.state));
}

static json_t *resolution_json(const emc_audit_result *result)
{
    return json_pack("{so so so}", "most_visited", json_from_figure(result->most_visited.size, 2),
                     "least_visited", json_from_figure(result->least_visited.size, 2), "pattern",
                     json_from_figure(result->pattern_resolution, 2));
}

static json_t *audit_json(const emc_audit_result *result, const emc_space *states,
                          const fmpq_t alpha, const report_style *style)
{
    json_t *pattern =
        json_pack("{so so so so}", "description", json_from_text(result->pattern.description),
                  "count", json_from_count(result->pattern.count), "expected",
                  json_from_figure(result->pattern.expected, 6), "sigmas",
                  json_from_figure(result->pattern.sigmas, 3));
    return json_pack("{ss so so so so so so so* so so so so* so* so*}", "status",
                     result->rejected ? "fail" : "pass", "alpha", json_from_number(alpha, style),
                     "transitions", json_from_count(result->transitions), "runs",
                     json_from_count(result->runs), "thin", json_from_count(result->thin),
                     "log10_evidence", json_from_figure(result->log10_evidence, 4), "judged_after",
                     json_from_count(result->judged_after), "impossible",
                     result->impossible > 0 ? impossible_json(result, states) : NULL, "worst",
                     worst_json(result, states), "pattern", pattern, "unvisited",
                     unvisited_json(result, states), "resolution",
                     result->rejected ? NULL : resolution_json(result), "memory",
                     result->memory[0] ? json_from_text(result->memory) : NULL, "missed",
                     result->missed.count > 0 ? missed_json(result, states) : NULL);
}

void report_audit(text_buffer *text, const emc_audit_result *result, const emc_space *states,
                  const fmpq_t alpha, const report_style *style)
{
    if (style->format == FORMAT_JSON) {
        text_take_json(text, audit_json(result, states, alpha, style));
        text_add_char(text, '\n');
        return;
    }
    add_verdict(text, result, states, alpha, style);
    add_clues(text, result);
    if (result->worst_count > 0)
        add_worst(text, result, states, style);
    add_unvisited(text, result, states);
    if (!result->rejected)
        add_resolution(text, result, states);
}
