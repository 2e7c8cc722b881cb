/* The explicit transition files of PRISM and Storm. States count from 0.
 *
 * PRISM starts with "states transitions", and goes on with "i j x", or with "i x:j x:j ..." in its
 * row form; an action may follow. Storm starts with the model's type, and declares no size. */
#include "formats/models/model.h"
#include "formats/text/bulk.h"

#include <limits.h>

/* PRISM's comment "# Transitions (DTMC)" gives the type. The span is null if there is none. */
static span commented_type(source in)
{
    span line;
    while (source_next_line(&line, &in)) {
        line = span_trim(line);
        if (span_skip(&line, "# Transitions (") && span_ends(line, ")"))
            return (span){line.at, line.end - 1};
        if (!span_is_empty(line) && *line.at != '#')
            break;
    }
    return (span){0};
}

static bool is_storm_type(span line)
{
    static const char *const types[] = {"dtmc", "ctmc", "mdp", "ma", "pomdp", NULL};
    return span_is_among(line, types);
}

bool is_transition_file(const source *in)
{
    static const char *const types[] = {"dtmc", "ctmc", "mdp", NULL};
    source ahead = *in;
    span line, type = commented_type(*in);
    return span_ends(span_of(in->name), ".tra") || (type.at && is_storm_type(type)) ||
           (source_next_content(&line, &ahead, "#") && span_is_among(line, types));
}

static emc_status read_prism_size(grid *g, long *transitions, const source *in, span line)
{
    if (source_take_count(&g->rows, in, &line, "number of states") != EMC_OK)
        return hinted(in, EMC_INVALID,
                      "PRISM's files start with the numbers of states and of transitions, and "
                      "Storm's with dtmc");
    TRY(source_take_count(transitions, in, &line, "number of transitions"));
    long third;
    if (span_take_count(&third, &line) && span_is_empty(line))
        return hinted(
            in,
            fail_on(in, in->line, "a first line of three counts marks an MDP, not a Markov chain"),
            "a chain's file starts with the numbers of states and of transitions, or with dtmc");
    g->columns = g->rows;
    TRY(source_end_line(in, line));
    return grid_require_size(g, in);
}

/* An action is a name, so a further number shows that the line is of another form. Two actions may
 * lead from one state to the same other. */
static emc_status skip_action(grid *g, const source *in, span rest)
{
    span after = rest, action = span_take_word(&after);
    bool is_name = !span_is_empty(action) && (is_letter(*action.at) || is_one_of(*action.at, "_["));
    g->repeats_add |= is_name && g->for_chain;
    return source_end_line(in, is_name ? after : rest);
}

static emc_status read_row_form(grid *g, long i, long size, const source *in, span line)
{
    for (;;) {
        span after = line, word = span_take_word(&after);
        const char *colon = memchr(word.at, ':', (size_t)span_length(word));
        if (!colon)
            return skip_action(g, in, line);
        span value = {word.at, colon}, target = {colon + 1, word.end};
        long j;
        TRY(source_take_index(&j, in, &target, 0, size, "state"));
        TRY(grid_take_cell(g, i, j, in, &value));
        line.at = target.at;
    }
}

static emc_status read_line(grid *g, long size, const source *in, span line)
{
    long i, j;
    TRY(source_take_index(&i, in, &line, 0, size, "state"));
    span rest = line, second = span_take_word(&rest);
    if (memchr(second.at, ':', (size_t)span_length(second)))
        return read_row_form(g, i, size, in, line);
    TRY(source_take_index(&j, in, &line, 0, size, "state"));
    TRY(grid_take_cell(g, i, j, in, &line));
    return skip_action(g, in, line);
}

emc_status read_transition_lines(grid *g, long size, source *in)
{
    read_triples_in_bulk(g, in, 0, size, size, LONG_MAX);
    for (span line; source_next_content(&line, in, "#");)
        TRY(read_line(g, size, in, line));
    return EMC_OK;
}

static emc_status read_storm(grid *g, source *in)
{
    TRY(read_transition_lines(g, INT32_MAX, in));
    for (const cell *c = g->cells; c < g->cells + g->count; c++)
        g->rows = FLINT_MAX(g->rows, FLINT_MAX(c->row, c->column) + 1L);
    g->columns = g->rows;
    return grid_require_size(g, in);
}

static emc_status read_prism(grid *g, source *in, span first_line)
{
    long declared = 0, size_line = in->line;
    TRY(read_prism_size(g, &declared, in, first_line));
    TRY(read_transition_lines(g, g->rows, in));
    if (g->count != declared)
        return fail_on(in, size_line, "this line declares %ld transitions, but the file has %ld",
                       declared, g->count);
    return EMC_OK;
}

emc_status read_transition_file(grid *g, source *in)
{
    span line, type = commented_type(*in);
    if (!source_next_content(&line, in, "#"))
        return fail_on(in, 0, "the file holds no transitions");
    g->model = model_file_new(is_storm_type(line) ? STORM_TRA : PRISM_TRA);
    if (g->model->dialect == PRISM_TRA) {
        TRY(type.at ? read_model_type(g, in, type) : EMC_OK);
        return read_prism(g, in, line);
    }
    TRY(read_model_type(g, in, line));
    return read_storm(g, in);
}
