/* The explicit transition files of PRISM and Storm. States count from 0.
 *
 * PRISM starts with "states transitions", and goes on with "i j x", or with "i x:j x:j ..." in its
 * row form; an action may follow. Storm starts with the model's type, and declares no size. */
#include "formats/models/marking.h"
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

static emc_status read_prism_size(grid *s, long *transitions, const source *in, span line)
{
    emc_status status = source_take_count(&s->rows, in, &line, "number of states");
    if (status)
        context_hint(in->ctx, "PRISM's files start with the numbers of states and of transitions, "
                              "and Storm's with dtmc");
    else
        status = source_take_count(transitions, in, &line, "number of transitions");
    if (status)
        return status;
    long third;
    if (span_take_count(&third, &line) && span_is_empty(line)) {
        status =
            fail_on(in, in->line, "a first line of three counts marks an MDP, not a Markov chain");
        context_hint(in->ctx, "a chain's file starts with the numbers of states and of "
                              "transitions, or with dtmc");
        return status;
    }
    s->columns = s->rows;
    status = source_end_line(in, line);
    return status ? status : grid_require_size(s, in);
}

/* An action is a name, so a further number shows that the line is of another form. */
static emc_status skip_action(const source *in, span rest)
{
    span after = rest, action = span_take_word(&after);
    bool is_name = !span_is_empty(action) && (is_letter(*action.at) || strchr("_[", *action.at));
    return source_end_line(in, is_name ? after : rest);
}

static emc_status read_row_form(grid *s, long i, long size, const source *in, span line)
{
    for (;;) {
        span after = line, word = span_take_word(&after);
        const char *colon = memchr(word.at, ':', (size_t)span_length(word));
        if (!colon)
            return skip_action(in, line);
        span value = {word.at, colon}, target = {colon + 1, word.end};
        long j;
        emc_status status = source_take_index(&j, in, &target, 0, size, "state");
        if (!status)
            status = grid_take_cell(s, i, j, in, &value);
        if (status)
            return status;
        line.at = target.at;
    }
}

static emc_status read_transitions(grid *s, long size, const source *in, span line)
{
    long i, j;
    emc_status status = source_take_index(&i, in, &line, 0, size, "state");
    if (status)
        return status;
    span rest = line, second = span_take_word(&rest);
    if (memchr(second.at, ':', (size_t)span_length(second)))
        return read_row_form(s, i, size, in, line);
    status = source_take_index(&j, in, &line, 0, size, "state");
    if (!status)
        status = grid_take_cell(s, i, j, in, &line);
    return status ? status : skip_action(in, line);
}

static emc_status read_body(grid *s, long size, source *in)
{
    emc_status status = EMC_OK;
    read_triples_in_bulk(s, in, 0, size, size, LONG_MAX);
    for (span line; !status && source_next_content(&line, in, "#");)
        status = read_transitions(s, size, in, line);
    return status;
}

static emc_status read_storm(grid *s, source *in)
{
    emc_status status = read_body(s, INT32_MAX, in);
    for (const cell *c = s->cells; c < s->cells + s->count; c++)
        s->rows = FLINT_MAX(s->rows, FLINT_MAX(c->row, c->column) + 1L);
    s->columns = s->rows;
    return status ? status : grid_require_size(s, in);
}

static emc_status read_prism(grid *s, source *in, span first_line)
{
    long declared = 0, size_line = in->line;
    emc_status status = read_prism_size(s, &declared, in, first_line);
    if (!status)
        status = read_body(s, s->rows, in);
    if (!status && s->count != declared)
        return fail_on(in, size_line, "this line declares %ld transitions, but the file has %ld",
                       declared, s->count);
    return status;
}

emc_status read_transition_file(grid *s, source *in)
{
    span line, type = commented_type(*in);
    if (!source_next_content(&line, in, "#"))
        return fail_on(in, 0, "the file holds no transitions");
    s->marking = marking_new();
    s->marking->is_storm = is_storm_type(line);
    type = s->marking->is_storm ? line : type;
    emc_status status = type.at ? require_dtmc(in, type) : EMC_OK;
    if (status)
        return status;
    return s->marking->is_storm ? read_storm(s, in) : read_prism(s, in, line);
}
